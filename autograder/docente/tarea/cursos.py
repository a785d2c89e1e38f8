"""Distingue un curso de nbgrader de una carpeta de entregas, sin ejecutar su configuración."""

from __future__ import annotations

import re
from contextlib import suppress
from pathlib import Path

from autograder.docente.calificacion.salida import INTERNA
from autograder.entrega.archivos import CODIGO
from autograder.texto import a_texto

CONFIGURACION, LIBRO_DEL_CURSO = "nbgrader_config.py", "gradebook.db"
PASOS = ("source", "release", "submitted", "autograded", "feedback")
"""Las carpetas por las que pasa una tarea, con sus nombres de siempre."""
_CARPETAS = (*PASOS, "downloaded")
_SENAS_DE_QUE_NO_ES_UNA_ENTREGA = (INTERNA, "temario.toml", "pyvenv.cfg", "*/inbound")
"""Lo que tienen unos resultados, un temario, un entorno de Python y el intercambio de nbgrader."""
_OTRO_NOMBRE = re.compile(r"""(?m)^[^#\n]*\.(\w+)_directory *= *["']([^"'/]+)""")
_CELDA_CON_PUNTOS = re.compile(rb'"grade_id"\s*:')
_PUBLICADO = re.compile(rb'"checksum"\s*:')


def es_un_curso(carpeta: Path) -> bool:
    """No basta su configuración ni su libro: un estudiante puede llamar así a su archivo.

    Hacen falta además sus tareas, en las carpetas de siempre o en otras que tengan sus fuentes.
    """
    if not any((carpeta / marca).is_file() for marca in (CONFIGURACION, LIBRO_DEL_CURSO)):
        return False
    if any(carpeta.glob("source/*/*.ipynb")) or any(carpeta.glob("submitted/*/*/")):
        return True
    cuadernos = (ruta for nivel in (2, 3, 4) for ruta in carpeta.glob("*/" * nivel + "*.ipynb"))
    return any(map(_es_una_fuente, cuadernos))


def entrega_suelta(raiz: Path, temario: Path | None = None) -> Path | None:
    """Algo de esa carpeta que no es del curso ni el `temario`, y que valdría como una entrega.

    Quien imita un curso entre las entregas no puede quitar las de los demás: basta con ver una.
    """
    sueltas = [
        ruta
        for ruta in sorted(raiz.iterdir())
        if ruta.name not in (CONFIGURACION, *_CARPETAS) and not ruta.name.startswith(".")
        if not (temario and temario.is_relative_to(ruta)) and _parece_una_entrega(ruta)
    ]
    renombradas = [raiz / nombre for nombre in _otros_nombres(raiz).values()]
    return next((r for r in sueltas if not (r in renombradas and _guarda_tareas(r))), None)


def carpeta_de_entregas(raiz: Path) -> Path:
    """La `submitted/` de un curso, se llame como se llame."""
    return raiz / _otros_nombres(raiz).get("submitted", "submitted")


def _otros_nombres(raiz: Path) -> dict[str, str]:
    """Los que da la configuración a las carpetas de nbgrader."""
    ruta = raiz / CONFIGURACION
    dados = _OTRO_NOMBRE.findall(a_texto(ruta.read_bytes())) if ruta.is_file() else []
    return {paso: nombre for paso, nombre in dados if paso in _CARPETAS}


def _guarda_tareas(carpeta: Path) -> bool:
    """Si tiene cuadernos de nbgrader en sus subcarpetas."""
    cuadernos = filter(Path.is_file, carpeta.glob("*/**/*.ipynb"))
    return any(_CELDA_CON_PUNTOS.search(cuaderno.read_bytes()) for cuaderno in cuadernos)


def _parece_una_entrega(ruta: Path) -> bool:
    if not ruta.is_dir():
        return bool(CODIGO.search(ruta.name)) or ruta.suffix.lower() == ".zip"
    if any(any(ruta.glob(sena)) for sena in _SENAS_DE_QUE_NO_ES_UNA_ENTREGA):
        return False
    return any(_parece_una_entrega(suya) for suya in ruta.rglob("*") if not suya.is_dir())


def _es_una_fuente(cuaderno: Path) -> bool:
    """El que recibe un estudiante no lleva las soluciones, y sí la huella de sus celdas."""
    with suppress(OSError):
        if cuaderno.is_file() and _CELDA_CON_PUNTOS.search(texto := cuaderno.read_bytes()):
            return b"BEGIN SOLUTION" in texto or not _PUBLICADO.search(texto)
    return False
