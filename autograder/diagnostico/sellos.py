"""Resume en cuatro bytes lo que devuelve una función: así caben en el kit miles de parejas."""

from __future__ import annotations

import struct
import zlib
from binascii import a2b_base64, b2a_base64
from typing import Any

import numpy as np

from autograder.comprobaciones.comparar import como_array, es_numero
from autograder.valores import Tabla

TODOS = "*"
"""La clave de los sellos que abarcan todos los grupos."""
_REGISTRO = struct.Struct("<IH")
# Con un factor irracional, los números de pocos decimales no caen justo donde cambia el redondeo.
_FINURA = np.pi * 1e5


def sello(salidas: list[list[Any] | None]) -> int:
    """El de las salidas de varios casos, que son `None` donde la función acierta."""
    resumen = [None if suyas is None else list(map(_resumen, suyas)) for suyas in salidas]
    return zlib.crc32(repr(resumen).encode())


def _resumen(valor: Any) -> Any:
    if isinstance(valor, Tabla):
        return sorted((n, list(map(_resumen, celdas))) for n, celdas in valor.columnas.items())
    if isinstance(valor, set):
        return sorted(map(repr, valor))
    if isinstance(valor, dict):  # de una excepción, solo el tipo: el texto cambia con la versión
        return sorted((repr(c), _resumen(v)) for c, v in valor.items() if c != "texto")
    if es_numero(valor) or isinstance(valor, np.ndarray | list | tuple):
        if (array := como_array(valor)) is not None:
            return (np.round(np.arcsinh(array.astype(float)) * _FINURA) + 0.0).tolist()
    return list(map(_resumen, valor)) if isinstance(valor, list | tuple) else repr(valor)


def empaquetar(tabla: dict[int, int]) -> str:
    """Los sellos, cada uno con la posición de un error, como un solo texto."""
    datos = b"".join(_REGISTRO.pack(*par) for par in tabla.items())
    return b2a_base64(datos, newline=False).decode()


def buscar(paquete: str, buscada: int) -> int | None:
    """La posición que `empaquetar` guardó con ese sello."""
    posicion: int | None = dict(_REGISTRO.iter_unpack(a2b_base64(paquete))).get(buscada)
    return posicion
