"""Distingue un curso de nbgrader de una carpeta de entregas, sin ejecutar su configuración."""

from __future__ import annotations

import re
from contextlib import suppress
from pathlib import Path

CONFIGURACION = "nbgrader_config.py"
_CELDA_CON_PUNTOS = re.compile(rb'"grade_id"\s*:')
_PUBLICADO = re.compile(rb'"checksum"\s*:')


def es_un_curso(carpeta: Path) -> bool:
    """No basta su configuración ni su libro: un estudiante puede llamar así a su archivo.

    Hacen falta además sus tareas, en las carpetas de siempre o en otras que tengan sus fuentes.
    """
    if not any((carpeta / marca).is_file() for marca in (CONFIGURACION, "gradebook.db")):
        return False
    if any(carpeta.glob("source/*/*.ipynb")) or any(carpeta.glob("submitted/*/*/")):
        return True
    cuadernos = (ruta for nivel in (2, 3, 4) for ruta in carpeta.glob("*/" * nivel + "*.ipynb"))
    return any(map(_es_una_fuente, cuadernos))


def _es_una_fuente(cuaderno: Path) -> bool:
    """El que recibe un estudiante no lleva las soluciones, y sí la huella de sus celdas."""
    with suppress(OSError):
        if cuaderno.is_file() and _CELDA_CON_PUNTOS.search(texto := cuaderno.read_bytes()):
            return b"BEGIN SOLUTION" in texto or not _PUBLICADO.search(texto)
    return False
