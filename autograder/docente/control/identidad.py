"""De qué tarea es un control. Su ruta no basta: se renombra, y otra puede ocupar su sitio."""

from __future__ import annotations

import secrets
from pathlib import Path

from autograder import disco
from autograder.docente.calificacion.salida import INTERNA
from autograder.docente.control.guardado import Control

_ARCHIVO = f"{INTERNA}/identidad.json"


def dar(tarea: Path) -> str:
    """La de esa carpeta de resultados. La primera llamada la crea."""
    if not (identidad := _leer(tarea)):
        disco.guardar_estado(tarea / _ARCHIVO, {"identidad": (identidad := secrets.token_hex(8))})
    return identidad


def puede_ser_de(control: Control, tarea: Path) -> bool:
    """Si esa carpeta tiene su identidad. De un control guardado sin ella no se sabe."""
    return control.identidad in ("", _leer(tarea))


def _leer(tarea: Path) -> str:
    return str(disco.leer_estado(tarea / _ARCHIVO).get("identidad", ""))
