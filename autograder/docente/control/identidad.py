"""De qué tarea es un control. Su ruta no basta: se renombra, y otra puede ocupar su sitio."""

from __future__ import annotations

import secrets
from pathlib import Path

from autograder import disco
from autograder.docente.calificacion.salida import INTERNA

_ARCHIVO = f"{INTERNA}/identidad.json"


def de(tarea: Path) -> str:
    """La de esa carpeta de resultados. Vacía si nunca ha tenido un control."""
    return str(disco.leer_estado(tarea / _ARCHIVO).get("identidad", ""))


def dar(tarea: Path) -> str:
    """Como `de`, pero la crea si falta."""
    if not de(tarea):
        disco.guardar_estado(tarea / _ARCHIVO, {"identidad": secrets.token_hex(8)})
    return de(tarea)
