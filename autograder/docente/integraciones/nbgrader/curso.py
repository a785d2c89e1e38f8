"""La configuración, el libro y los ajustes de un curso de nbgrader."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import Any

from nbgrader.api import Gradebook
from nbgrader.apps.baseapp import NbGrader
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import ClearHiddenTests, IgnorePattern
from traitlets.config import Config
from traitlets.utils.importstring import import_item

from autograder.docente.calificacion.ajustes import AJUSTES, Ajustes, leer_ajustes
from autograder.docente.confianza import CURSO, es_propia
from autograder.docente.tarea.cursos import CONFIGURACION
from autograder.errores import ErrorDeUso
from autograder.temario import VARIABLE, Temario
from autograder.texto import recortado
from autograder.trabajador import limites

SQLITE = "sqlite:///"
_SIN_PLAZO = 3600.0


@contextmanager
def _sin_cambiar_de_temario() -> Iterator[None]:
    """La configuración de un curso fija `VARIABLE` para las órdenes de nbgrader."""
    antes = os.environ.get(VARIABLE, "")
    try:
        yield
    finally:
        os.environ[VARIABLE] = antes


@contextmanager
def _con_sus_modulos(raiz: Path) -> Iterator[None]:
    """Como nbgrader, deja importar de un curso propio. Un trabajador no debe heredar esa ruta."""
    antes = list(sys.path)
    sys.path += [str(raiz.resolve())] * es_propia(raiz, CURSO)
    try:
        yield
    finally:
        sys.path[:] = antes


def cargar_curso(raiz: Path) -> CourseDirectory:
    """Con la configuración que verían las órdenes de nbgrader en esa carpeta."""
    with _con_sus_modulos(raiz), chdir(raiz), _sin_cambiar_de_temario():
        aplicacion = NbGrader(log_level="CRITICAL", raise_config_file_errors=True)
        try:
            aplicacion.load_config_file(suppress_errors=False)
            tardias = aplicacion.config.AssignLatePenalties
            if isinstance(tardias.get("plugin_class"), str):  # después no se hallaría su módulo
                tardias.plugin_class = import_item(tardias.plugin_class)
        except Exception as error:
            raise ErrorDeUso(
                f"No se puede cargar {CONFIGURACION}: {recortado(repr(error))}"
            ) from None
        curso = CourseDirectory(config=aplicacion.config)
        curso.root = curso.root  # si no está fijada, es la carpeta actual: la de ahora
        archivo = curso.db_url.removeprefix(SQLITE)
        if archivo != curso.db_url and not os.path.isabs(archivo):
            curso.db_url = SQLITE + os.path.abspath(archivo)
    return curso


def abrir_libro(curso: CourseDirectory) -> Gradebook:
    """El libro de calificaciones del curso. Se cierra con `with`."""
    return Gradebook(curso.db_url, curso.course_id)


def zona_del_curso(configuracion: Config) -> str:
    """La zona horaria en que el intercambio fecha las entregas."""
    return str(configuracion.Exchange.get("timezone", "UTC"))


def como_ejecuta(curso: CourseDirectory) -> dict[str, Any]:
    """Lo que su configuración dice de ejecutar una celda. Si no le pone límite, tiene una hora."""
    heredados = curso.config.ExecutePreprocessor.get("timeout", limites.SEGUNDOS_POR_CELDA)
    segundos = curso.config.Execute.get("timeout", heredados)
    filtro = IgnorePattern(config=curso.config)
    return {
        "segundos_por_celda": segundos if segundos and segundos > 0 else _SIN_PLAZO,
        "avisos_ignorados": filtro.pattern if filtro.enabled else "",
    }


def lineas_ocultas(completa: str, publicada: str, curso: CourseDirectory) -> list[int]:
    """Las que faltan en la publicada y las que están entre las marcas de nbgrader."""
    marcas, visibles = ClearHiddenTests(config=curso.config), publicada.split("\n")
    ocultas, dentro = [], False
    for numero, linea in enumerate(completa.split("\n"), 1):
        dentro |= marcas.begin_test_delimeter in linea
        ocultas += [numero] * (dentro or linea not in visibles)
        dentro &= marcas.end_test_delimeter not in linea
    return ocultas


def ajustes_del_curso(curso: CourseDirectory, temario: Temario) -> Ajustes:
    """Solo los que el libro de nbgrader puede reflejar: con otros habría dos notas distintas."""
    ruta = Path(curso.root, AJUSTES)
    ajustes = leer_ajustes(ruta, temario) if ruta.exists() else Ajustes(temario.titulo)
    for sobra, remedio in (
        (ajustes.unidades, "«unidades»: quita de source/ los cuadernos que no cuenten"),
        (ajustes.pesos, "«pesos»: cambia en source/ los puntos de las celdas"),
        (ajustes.puntos, "«puntos»: cambia en source/ los puntos de las celdas"),
        (ajustes.dispensas, "«dispensas»: pon esos puntos en Formgrader"),
        (ajustes.preguntas, "«preguntas»: se añaden con «autograder curso --preguntas»"),
        (ajustes.intentos != "ultimo", "«intentos»: nbgrader solo recoge el último"),
        (ajustes.en_grupo, "«en_grupo»: nbgrader no tiene grupos"),
        (ajustes.excepciones, "[[excepcion]]: pon las notas y las prórrogas en nbgrader"),
        (ajustes.plazo.limite, "«limite»: pon la fecha límite de cada tarea en nbgrader"),
    ):
        if sobra:
            raise ErrorDeUso(f"{ruta}: en un curso de nbgrader no se usa {remedio}.")
    return ajustes
