"""Lo que llama la atención en una llamada a quien no ha visto el código.

Una lista vacía o un infinito anuncian un fallo; con un argumento a cero, casi todo sale bien.
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterator
from typing import Any

import numpy as np

from autograder.control import escritura
from autograder.temario.casos import Caso

_GRANDE = 100
_VARIOS = 2
"""Solo se distingue entre ninguno, uno y varios."""


def aspecto(caso: Caso, esperado: Any) -> tuple[Hashable, ...]:
    """Sus rasgos. Cuantos más comparten dos llamadas, menos se sabe cuál es más difícil."""
    colecciones = [a for a in caso.argumentos if _ejes(a) and not isinstance(a, str)]
    elementos = [elemento for coleccion in colecciones for elemento in _elementos(coleccion)]
    sueltos = [a for a in caso.argumentos if isinstance(a, int | float | str)]
    return (
        *(rasgo for argumento in caso.argumentos for rasgo in _rarezas(argumento)),
        *(_puesto(suelto, elementos) for suelto in sueltos),
        _es_nulo(esperado),
        escritura.valor(esperado) in map(escritura.valor, colecciones),
    )


def _rarezas(dato: Any) -> tuple[Hashable, ...]:
    numeros = [*escritura.numeros(dato)]
    sin_valor = not escritura.es_finito(dato)
    grandes = any(_GRANDE <= abs(numero) < math.inf for numero in numeros)
    constante = len(numeros) > 1 and len(set(numeros)) == 1
    return _ejes(dato), _es_nulo(dato), sin_valor, grandes, constante


def _puesto(suelto: float | str, elementos: list[Any]) -> Hashable:
    """Cuántas veces está entre los `elementos`, y si hay alguno menor y alguno mayor."""
    numeros = [e for e in elementos if isinstance(e, int | float) and not isinstance(suelto, str)]
    lados = frozenset(numero < float(suelto) for numero in numeros if numero != suelto)
    return min(_VARIOS, elementos.count(suelto)), lados


def _es_nulo(dato: Any) -> bool:
    return all(isinstance(e, int | float | str | None) and not e for e in _elementos(dato))


def _ejes(dato: Any) -> tuple[int, ...]:
    if isinstance(dato, list | tuple | set | dict | str):
        return (min(1 if isinstance(dato, str) else _VARIOS, len(dato)),)
    return tuple(min(_VARIOS, eje) for eje in getattr(dato, "shape", ()))


def _elementos(dato: Any) -> Iterator[Any]:
    if isinstance(dato, np.ndarray):
        yield from dato.ravel().tolist()
    elif isinstance(dato, list | tuple | set | dict):
        for parte in dato:
            yield from _elementos(parte)
    else:
        yield dato
