"""Anota por qué líneas pasa una llamada, y cómo cambian sus variables en cada una."""

from __future__ import annotations

import reprlib
import sys
from collections.abc import Hashable
from types import FrameType
from typing import Any

import numpy as np

from autograder.trabajador.ejecucion import clave_de
from autograder.trabajador.traza import retrato

_BREVE = reprlib.Repr()
_BREVE.maxlist = _BREVE.maxtuple = _BREVE.maxset = 8
_BREVE.maxlevel = 3
_DATOS = (int, float, str, list, tuple, dict, set, range, type(None), np.ndarray, np.generic)
_MAXIMO_DE_ELEMENTOS = 5000


class Seguimiento:
    """Cada paso es `[llamada, evento, línea, cambios, argumentos]`.

    Los `cambios` son las variables que ya no valen lo que en el paso anterior de esa llamada, cada
    una con su texto y su longitud. Los `argumentos`, las posiciones de los que se han modificado.
    """

    def __init__(self) -> None:
        self.pasos: list[list[Any]] = []
        self.argumentos: list[Any] = []
        self._al_llegar: list[Hashable] = []
        self._llamadas: dict[FrameType, tuple[int, dict[str, Hashable]]] = {}

    def anotar(self, marco: FrameType, evento: str, valor: Any) -> None:
        """Lo que recibe una función de `sys.settrace`."""
        if not marco.f_code.co_name.isidentifier():  # una comprensión o una lambda
            return
        numero, antes = self._llamadas.setdefault(marco, (len(self._llamadas), {}))
        variables = dict(marco.f_locals) | ({"return": valor} if evento == "return" else {})
        cambios = {}
        for nombre, suyo in variables.items():
            if (huella := _huella(suyo)) is not None and huella != antes.get(nombre):
                antes[nombre] = huella
                cambios[nombre] = [abreviado(suyo), _longitud(suyo)]
        ahora = list(map(_huella, self.argumentos))
        self._al_llegar = self._al_llegar or ahora
        modificados = [i for i, huella in enumerate(ahora) if huella != self._al_llegar[i]]
        self.pasos.append([numero, evento, marco.f_lineno or 0, cambios, modificados])


def _huella(valor: Any) -> Hashable:
    """Cambia si cambia el valor. Es `None` si no es un dato, como una función o un iterador."""
    pd = sys.modules.get("pandas")
    if isinstance(valor, np.ndarray) or (pd and isinstance(valor, pd.DataFrame | pd.Series)):
        return clave_de(valor) if valor.size <= _MAXIMO_DE_ELEMENTOS else (id(valor), valor.shape)
    if not isinstance(valor, _DATOS):
        return None
    if (_longitud(valor) or 0) > _MAXIMO_DE_ELEMENTOS // 50:
        return len(valor), abreviado(valor)  # type: ignore[arg-type]
    return clave_de(valor) if isinstance(valor, list | tuple | int) else repr(valor)


def _longitud(valor: Any) -> int | None:
    return len(valor) if isinstance(valor, list | tuple | dict | set | str) else None


def abreviado(valor: Any) -> str:
    """El valor como se muestra en la tabla de un recorrido."""
    if isinstance(valor, np.generic) or (isinstance(valor, np.ndarray) and valor.size <= 6):
        valor = valor.tolist()
    if isinstance(valor, float):
        return repr(float(f"{valor:.4g}"))
    if type(valor) in (list, tuple) and any(isinstance(v, float | np.generic) for v in valor[:8]):
        dentro = ", ".join(map(abreviado, valor[:6])) + ", ..." * (len(valor) > 6)
        return f"[{dentro}]" if isinstance(valor, list) else f"({dentro})"
    if isinstance(valor, np.ndarray) or not isinstance(valor, _DATOS):
        clase, forma = retrato(valor)
        return f"{clase.partition(' ')[0]} {tuple(forma or ())}"
    return (
        "un entero enorme" if isinstance(valor, int) and abs(valor) > 1e99 else _BREVE.repr(valor)
    )
