"""Qué se le pide a un trabajador: una función de una entrega, y con qué apoyos."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from autograder.entrega.trabajo import Trabajo

Version = int | str | None
"""Cómo se ejecuta el archivo de la función: entero (`None`), hasta esa sentencia, o
`"reordenado"`: con los experimentos que eche en falta cualquier sentencia, y repitiendo al final
lo que falló por un nombre que aún no existía."""


@dataclass(frozen=True)
class Programa:
    trabajo: Trabajo
    funcion: str
    version: Version = None
    prestadas: frozenset[str] = frozenset()
    """Las funciones del curso que presta quien corrige, en lugar de las de la entrega."""
    exactas: frozenset[str] = frozenset()
    """De esas, las que estaban bien: reciben sus argumentos tal cual, sin convertir las listas."""
    convertidas: dict[str, Any] = field(default_factory=dict)
    """Las que se usan en su mejor `Version`, y convirtiendo lo que devuelven al tipo habitual."""
