"""Lee un JSON guardado que lleva su versión."""

from __future__ import annotations

from pathlib import Path
from typing import TypeVar

import msgspec

from autograder.errores import ErrorDeUso

T = TypeVar("T")


class ConVersion(msgspec.Struct):
    version: int


def leer_versionado(ruta: Path, tipo: type[T], version: int, remedio: str) -> T:
    """Su contenido, si es de esa `version`. `remedio` dice qué hacer si está dañado."""
    datos = ruta.read_bytes()
    try:
        if (suya := msgspec.json.decode(datos, type=ConVersion).version) != version:
            raise ErrorDeUso(f"{ruta} es de la versión {suya}: actualiza el corrector.")
        return msgspec.json.decode(datos, type=tipo)
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise ErrorDeUso(f"{ruta} está dañado. {remedio}") from None
