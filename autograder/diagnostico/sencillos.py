"""Los casos hechos solo de datos de Python: números, textos, listas, tuplas y diccionarios.

Con ellos no se habla de arrays ni de ejes, y sus valores se muestran enteros.
"""

from __future__ import annotations

from datetime import date
from typing import Any

import numpy as np

from autograder.temario.casos import Caso
from autograder.valores import Tabla


def es_sencillo(caso: Caso) -> bool:
    """Si sus argumentos y su único resultado válido son datos de Python."""
    return caso.regla == "igual" and _es_dato([*caso.argumentos, caso.esperado])


def _es_dato(valor: Any) -> bool:
    if type(valor) in (list, tuple, set):
        return all(map(_es_dato, valor))
    if type(valor) is dict:
        return _es_dato(list(valor.values()))
    return valor is None or isinstance(valor, int | float | str | date)


def longitud(caso: Caso) -> int:
    """Cuántos elementos suman las secuencias y los arrays que recibe."""
    sueltos = sum(len(a) for a in caso.argumentos if isinstance(a, list | tuple | dict | set | str))
    return sueltos + sum(a.size for a in caso.argumentos if isinstance(a, np.ndarray))


def tamano(caso: Caso) -> int:
    """Cuántos valores sueltos hay entre sus argumentos y lo esperado."""
    return _cuantos([*caso.argumentos, caso.esperado if caso.regla == "igual" else None])


def _cuantos(valor: Any) -> int:
    match valor:
        case list() | tuple() | set():
            return sum(map(_cuantos, valor))
        case dict() | str():
            return max(1, len(valor) // 4 if isinstance(valor, str) else len(valor))
        case Tabla():
            return valor.filas
    return valor.size if isinstance(valor, np.ndarray) else 1
