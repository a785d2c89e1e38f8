"""Importa los archivos de Python de un temario, esté donde esté su carpeta.

Cada temario es un paquete con un nombre privado: sus archivos se importan entre sí con
`from . import apoyo`, y no se confunden con los del estudiante ni con los de otro temario.
"""

from __future__ import annotations

import ast
import sys
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module, invalidate_caches
from itertools import count
from pathlib import Path
from types import ModuleType

from autograder.temario import Temario

_NUMEROS = count()


@cache
def _paquete(carpeta: Path, temario: Temario) -> str:
    if carpeta == temario.carpeta or not carpeta.is_relative_to(temario.carpeta):
        nombre = f"_temario_{next(_NUMEROS)}"
    else:
        nombre = f"{_paquete(carpeta.parent, temario)}.{carpeta.name}"
    sys.modules[nombre] = ModuleType(nombre)
    sys.modules[nombre].__path__ = [str(carpeta)]
    invalidate_caches()
    return nombre


def con_sus_apoyos(ruta: Path) -> list[Path]:
    """Ese archivo, si existe, y los que trae con imports relativos, directamente o no."""
    hallados = [ruta] if ruta.exists() else []
    for archivo in hallados:  # la lista crece mientras se recorre
        for nodo in ast.walk(ast.parse(archivo.read_bytes(), archivo)):
            if isinstance(nodo, ast.ImportFrom) and nodo.level:
                base = archivo.parents[nodo.level - 1].joinpath(*(nodo.module or "").split("."))
                posibles = [base.with_suffix(".py")] if nodo.module else []
                posibles += [base / f"{nombre.name}.py" for nombre in nodo.names]
                hallados += [r for r in posibles if r.is_file() and r not in hallados]
    return hallados


def importar(ruta: Path, temario: Temario) -> ModuleType:
    """El módulo de ese archivo del temario. Se ejecuta una sola vez."""
    with _importando():
        return import_module(f"{_paquete(ruta.parent, temario)}.{ruta.stem}")


@contextmanager
def _importando() -> Iterator[None]:
    # Un .pyc no distingue dos versiones del mismo tamaño guardadas en el mismo segundo.
    antes, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        with warnings.catch_warnings():  # las marcas del temario no están registradas en pytest
            warnings.filterwarnings("ignore", "Unknown pytest.mark")
            yield
    finally:
        sys.dont_write_bytecode = antes


def donde(error: BaseException, temario: Temario) -> str:
    """El último archivo del temario, con su línea, por el que pasó una excepción; o nada."""
    lineas = [(m.filename, m.lineno) for m in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        lineas.append((error.filename, error.lineno))
    suyas = [f"{ruta}:{n}" for ruta, n in lineas if Path(ruta).is_relative_to(temario.carpeta)]
    return suyas[-1] if suyas else ""
