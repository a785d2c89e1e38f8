"""Lo que llama `nbgrader_config.py`: pone las `extensiones` en los puntos que nbgrader ofrece."""

from __future__ import annotations

import os
import shutil
import sysconfig
from contextlib import suppress
from pathlib import Path
from typing import Any

from nbgrader.converters import Autograde, GenerateAssignment
from nbgrader.preprocessors import ClearSolutions, Execute
from traitlets.config import Config
from traitlets.config.loader import LazyConfigValue
from traitlets.utils.importstring import import_item

from autograder.docente.confianza import CURSO, dar_por_propia
from autograder.docente.integraciones.nbgrader import extensiones
from autograder.docente.integraciones.nbgrader.enlace import carpeta_enlazada
from autograder.docente.integraciones.nbgrader.exportar import ExportarCsv
from autograder.docente.integraciones.nbgrader.limite import en_una_orden, leer_bien_las_fechas
from autograder.docente.integraciones.nbgrader.retroalimentacion import Pagina
from autograder.docente.tarea.cursos import CONFIGURACION
from autograder.errores import ErrorDeUso
from autograder.temario import VARIABLE


def configurar(c: Config) -> None:
    """Respeta lo que el curso ya tuviera: lo que no es nuestro pasa por la pieza original."""
    if not shutil.which("alembic"):  # nbgrader lo busca en PATH, y el entorno puede no estar activo
        os.environ["PATH"] = os.pathsep.join([*os.get_exec_path(), sysconfig.get_path("scripts")])
    with suppress(ErrorDeUso):  # se dirá al corregir: las otras tareas no lo necesitan
        if temario := carpeta_enlazada(Path(c.CourseDirectory.get("root", "."))):
            os.environ[VARIABLE] = str(temario)
    if en_una_orden() and Path(CONFIGURACION).exists():  # nbgrader la ejecuta, sea de quien sea
        dar_por_propia(Path(), CURSO)
    leer_bien_las_fechas(c)
    _envolver(c, GenerateAssignment, "preprocessors", ClearSolutions, extensiones.QuitarSoluciones)
    _envolver(c, Autograde, "autograde_preprocessors", Execute, extensiones.Corregir)
    if extensiones.Anotar not in c.Autograde.autograde_preprocessors:
        c.Autograde.autograde_preprocessors.append(extensiones.Anotar)
    c.Autograde.exporter_class = extensiones.Lector
    c.ExportApp.setdefault("plugin_class", ExportarCsv)
    c.GenerateFeedback.setdefault("exporter_class", Pagina)
    c.GenerateFeedback.setdefault("post_convert_hook", extensiones.Renombrar(c))


def _envolver(c: Config, convertidor: Any, opcion: str, suyo: type, nuestro: type) -> None:
    seccion, de_serie = c[convertidor.__name__], convertidor.class_traits()[opcion].default()
    pasos = seccion.get(opcion, de_serie)
    pasos = pasos.get_value(de_serie) if isinstance(pasos, LazyConfigValue) else pasos
    pasos = [import_item(paso) if isinstance(paso, str) else paso for paso in pasos]
    if nuestro not in pasos:
        iguales = [i for i, p in enumerate(pasos) if isinstance(p, type) and issubclass(p, suyo)]
        if iguales:
            c[nuestro.__name__].original, pasos[iguales[0]] = pasos[iguales[0]], nuestro
        else:
            c[nuestro.__name__].original = None
            pasos.insert(0, nuestro)
    seccion[opcion] = pasos
