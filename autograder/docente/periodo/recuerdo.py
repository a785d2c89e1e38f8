"""Lo que un libro recuerda de una vez a otra, en `.calificar/libro`."""

from __future__ import annotations

from pathlib import Path
from typing import Literal

import msgspec

from autograder.docente.calificacion.salida import LIBRO
from autograder.docente.periodo.excepciones import AlPonerla
from autograder.docente.periodo.plataforma import Plataforma
from autograder.docente.tarea.hechos import Opciones
from autograder.errores import ErrorDeUso


class Recuerdo(msgspec.Struct):
    """La versión 1 estaba vacía, la 2 solo traía `opciones`, y la 3, también `notas`."""

    opciones: Opciones | None = None
    notas: list[tuple[str, ...]] = []
    """Las rutas de cada carpeta y cada archivo con que se hizo."""
    plataforma: Plataforma = msgspec.field(default_factory=Plataforma)
    puestas: dict[str, AlPonerla] = {}
    version: Literal[2, 3, 4] = 4


def leer_recuerdo(carpeta: Path) -> Recuerdo:
    """Vacío, si en esa carpeta aún no hay ningún libro."""
    datos = (carpeta / LIBRO).read_bytes() if (carpeta / LIBRO).exists() else b""
    try:
        return msgspec.json.decode(datos, type=Recuerdo) if datos else Recuerdo()
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise ErrorDeUso(f"{carpeta / LIBRO} está dañado o es de otra versión.") from None
