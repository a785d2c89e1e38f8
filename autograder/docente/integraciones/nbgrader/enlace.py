"""El temario que recuerda la carpeta de un curso de nbgrader."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

from autograder import disco
from autograder.docente.autoria.generar import al_dia
from autograder.docente.tarea.orden import escrita
from autograder.errores import ErrorDeUso
from autograder.temario import Temario

ENLACE = f"{disco.PRIVADA}/temario.json"


def enlazar(raiz: Path, temario: Temario) -> None:
    """Anota su ruta relativa y la absoluta: el curso se puede mover solo, o con su temario."""
    if not temario.propio:  # el del paquete cambia de sitio al reinstalarlo
        (raiz / ENLACE).unlink(missing_ok=True)
        return
    rutas = [str(temario.carpeta)]
    with suppress(ValueError):  # en Windows no hay ruta relativa entre dos discos
        rutas.insert(0, Path(os.path.relpath(temario.carpeta, raiz.resolve())).as_posix())
    disco.guardar_estado(raiz / ENLACE, {"rutas": rutas})


def enlazado(raiz: Path) -> Temario:
    """El temario de ese curso; si no tiene ninguno anotado, el que trae el paquete."""
    return al_dia(carpeta_enlazada(raiz))


def carpeta_enlazada(raiz: Path) -> Path | None:
    """Dónde está ese temario, sin cargarlo; `None` si es el del paquete."""
    if not (rutas := disco.leer_estado(raiz / ENLACE).get("rutas")):
        return None
    for ruta in rutas:
        if (raiz / ruta).is_dir():
            return Path(raiz, ruta).resolve()
    raise ErrorDeUso(
        f"El temario del curso ya no está en {rutas[-1]}. Indica dónde está ahora: "
        + como_enlazar(raiz)
    )


def como_enlazar(raiz: Path) -> str:
    """La orden que cambia el temario de ese curso."""
    return escrita("curso", str(raiz), "--temario", "DIR")
