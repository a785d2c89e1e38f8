"""Convierte una respuesta válida, como una lista, al tipo que devuelve la solución de referencia.

Un molde describe ese tipo con datos planos: `"f"`, `"i"` o `"b"` para un array de esa clase,
`"numero"`, `["tupla", …]` o `["lista", …]` con el molde de cada parte, `"libre"` si no hay un
valor esperado del que sacarlo, y `None` para dejarlo como está.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from autograder.valores import etiquetas_de

_CLASES = {"f": np.float64, "i": np.int64, "b": np.bool_}
_NOMBRES = {"list": "una lista", "tuple": "una tupla", "float16": "float16", "float32": "float32"}


def molde_de(esperado: Any) -> Any:
    if (etiquetas := etiquetas_de(esperado)) and etiquetas.con_sentido:
        return None
    if isinstance(esperado, np.ndarray) and esperado.ndim:
        return esperado.dtype.kind
    if isinstance(esperado, list | tuple) and esperado:
        partes = [molde_de(parte) for parte in esperado]
        return ["tupla", *partes] if isinstance(esperado, tuple) else ["lista", partes[0]]
    return "numero" if isinstance(esperado, float) else None


def convertir(valor: Any, molde: Any, tipos_inusuales: set[str]) -> Any:
    """El valor con los tipos del molde. Añade a `tipos_inusuales` qué tenía de distinto."""
    try:
        return _convertir(valor, molde, tipos_inusuales)
    except Exception:
        return valor


def _convertir(valor: Any, molde: Any, tipos_inusuales: set[str]) -> Any:
    match molde:
        case ["tupla", *moldes]:
            return tuple(
                _convertir(*par, tipos_inusuales) for par in zip(valor, moldes, strict=True)
            )
        case ["lista", suyo]:
            if type(valor) is not list:
                tipos_inusuales.add("otro tipo")
            return [_convertir(parte, suyo, tipos_inusuales) for parte in valor]
        case "libre" if isinstance(valor, list | tuple) and not np.isscalar(valor[0]):
            if type(valor) is not list:
                tipos_inusuales.add("otro tipo")
            return [_lo_mas_compacto(parte, tipos_inusuales) for parte in valor]
        case "libre":
            return _lo_mas_compacto(valor, tipos_inusuales)
        case "numero" | "f" | "i" | "b":
            return _array(valor, _CLASES.get(molde, np.float64), tipos_inusuales)
    return valor


def _lo_mas_compacto(valor: Any, tipos_inusuales: set[str]) -> Any:
    """Un array si es rectangular y de números; si no, una tupla de lo mismo."""
    try:
        clase = np.asarray(valor).dtype.kind
    except ValueError:
        return tuple(_lo_mas_compacto(parte, tipos_inusuales) for parte in valor)
    return _array(valor, _CLASES[clase.replace("u", "i")], tipos_inusuales)


def _array(valor: Any, clase: Any, tipos_inusuales: set[str]) -> Any:
    tipo = getattr(valor, "dtype", None)
    if type(valor) in (float, int) or (type(valor) in (np.ndarray, clase) and tipo == clase):
        return valor
    tipos_inusuales.add(_NOMBRES.get(str(tipo)) or _NOMBRES.get(type(valor).__name__, "otro tipo"))
    return np.asarray(valor, clase)[()]
