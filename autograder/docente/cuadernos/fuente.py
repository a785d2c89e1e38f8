"""Lee los cuadernos de un docente con los mismos pasos que `nbgrader generate_assignment`."""

from __future__ import annotations

import json
import logging
import os
import re
from contextlib import chdir
from copy import deepcopy
from pathlib import Path
from typing import Any

import nbformat
from nbgrader.converters import GenerateAssignment
from nbgrader.nbgraderformat import MetadataValidator
from nbgrader.preprocessors import ClearSolutions, SaveCells
from traitlets.config.loader import LazyConfigValue
from traitlets.utils.importstring import import_item

from autograder.docente.confianza import exigir_que_solo_sea_un_curso
from autograder.docente.cuadernos.adjuntos import adjuntos_de, apartados, reservados
from autograder.docente.cuadernos.original import CeldaOriginal, Original
from autograder.docente.cuadernos.temario import TemarioDeCuadernos, cuadernos_de, portada_de
from autograder.docente.integraciones.nbgrader.ajeno import exigir_una_configuracion_de_fiar
from autograder.docente.integraciones.nbgrader.curso import (
    cargar_curso,
    como_ejecuta,
    lineas_ocultas,
)
from autograder.docente.tarea.cursos import CONFIGURACION
from autograder.errores import ErrorDeUso, mostrar_traza
from autograder.texto import a_texto, recortado

_MARCA_SIN_EFECTO = re.compile(
    r"(?im)^\s*#+ *(begin|inicio)[\W_]*(de[ _]+)?(hidden|solu[ct]i|(pruebas|tests)[ _]*ocult).*"
)
_CAUSAS = {
    "Duplicate grade id": "dos celdas llevan el mismo identificador",
    "non-solution cell": "hay una solución en una celda que no está marcada como respuesta",
    "Hidden test region": "hay pruebas ocultas en una celda que no está marcada como prueba",
    "No end|no end|nested": "a una marca BEGIN le falta su END",
    "autotests.yml": "usa AUTOTEST, y no encuentro su autotests.yml",
    "language|kernel": "no es un cuaderno de Python, o pide un núcleo que aquí no hay",
}


def leer(ruta: Path) -> TemarioDeCuadernos:
    """El temario de ese cuaderno o de esa carpeta. Si está en un curso, vale su configuración."""
    if not ruta.exists():
        raise ErrorDeUso(f"No existe {ruta}.")
    carpeta = ruta if ruta.is_dir() else ruta.parent
    raiz = next((r for r in [carpeta, *carpeta.parents][:3] if (r / CONFIGURACION).exists()), None)
    # Quien da la carpeta de la configuración, o una tarea de su `source/`, ya dice que es suya.
    if raiz and raiz != ruta and carpeta.parent != raiz / "source":
        exigir_que_solo_sea_un_curso(raiz, ruta)
        exigir_una_configuracion_de_fiar(raiz)
    curso = cargar_curso(raiz or carpeta)
    originales, publicados = [], {}
    for cuaderno in cuadernos_de(ruta):
        with chdir(raiz or carpeta):
            original, publicados[cuaderno.name] = _generar(cuaderno, curso)
        originales.append(original)
    if not any(original.con_puntos for original in originales):
        raise ErrorDeUso(
            f"{ruta} no tiene ninguna celda con puntos de nbgrader. Márcalas con «Create "
            "Assignment», en JupyterLab."
        )
    adjuntos = adjuntos_de(ruta, originales, curso.ignore)
    fuera = apartados(carpeta, originales, adjuntos)
    temario = TemarioDeCuadernos(
        ruta,
        originales,
        {nombre: archivo for nombre, archivo in adjuntos.items() if nombre not in fuera},
        portada_de(carpeta, originales, como_ejecuta(curso)),
        propios=curso.config.Autograde.get("exclude_overwriting", {}).get(carpeta.name, []),
    )
    temario.publicados, temario.apartados = publicados, sorted(fuera)
    if ruta.is_file():
        temario.reservados = reservados(ruta, originales[0], temario.adjuntos)
    return temario


def _generar(ruta: Path, curso: Any) -> tuple[Original, bytes]:
    """Su original, y el cuaderno que se publica."""
    try:
        cuaderno = nbformat.reads(a_texto(ruta.read_bytes()), 4)
    except Exception:
        raise ErrorDeUso(f"{ruta} está incompleto o no es un cuaderno.") from None
    original = Original(ruta.stem, [], dict(cuaderno.metadata.get("kernelspec", {})))
    if not original.es_de_python:
        raise ErrorDeUso(
            f"{ruta} es un cuaderno de {original.lenguaje}, y solo sé ejecutar Python."
        )
    try:
        resuelto, completo, publicado = _pasar_por_nbgrader(cuaderno, ruta, curso)
    except Exception as error:
        mostrar_traza()
        causa = next((c for patron, c in _CAUSAS.items() if re.search(patron, str(error))), "")
        raise ErrorDeUso(
            f"{ruta}: {causa or 'nbgrader no puede generarlo'} («{recortado(str(error))}»)."
        ) from None
    celdas = [
        CeldaOriginal(
            *(celda.cell_type, celda.source, entera.source, resuelta.source),
            json.loads(json.dumps(entera.metadata.get("nbgrader", {}))),
            celda.get("id", ""),
            ocultas=lineas_ocultas(entera.source, celda.source, curso),
        )
        for celda, entera, resuelta in zip(
            publicado.cells, completo.cells, resuelto.cells, strict=True
        )
    ]
    for numero, celda in enumerate(celdas, 1):
        if celda.tipo == "code" and (marca := _MARCA_SIN_EFECTO.search(celda.publicada)):
            raise ErrorDeUso(
                f"{ruta}, celda {numero}: nbgrader no reconoce «{recortado(marca[0], 60)}», y el "
                "estudiante vería lo que sigue. Escribe BEGIN SOLUTION o BEGIN HIDDEN TESTS, o "
                f"deja el cuaderno en el curso cuyo {CONFIGURACION} define esa marca."
            )
    original.celdas = celdas
    return original, (nbformat.writes(publicado) + "\n").encode()


def _pasar_por_nbgrader(cuaderno: Any, ruta: Path, curso: Any) -> tuple[Any, Any, Any]:
    """El cuaderno con sus soluciones, el que nbgrader guardaría en su libro y el que publica."""
    cuaderno = resuelto = MetadataValidator().upgrade_notebook_metadata(cuaderno)
    MetadataValidator().validate_nb(cuaderno)  # el paso que lo hace después no dice la causa
    de_serie = GenerateAssignment.class_traits()["preprocessors"].default()
    pasos = curso.config.GenerateAssignment.get("preprocessors", de_serie)
    pasos = pasos.get_value(de_serie) if isinstance(pasos, LazyConfigValue) else pasos
    recursos = {
        "metadata": {"path": os.fspath(ruta.parent), "name": ruta.stem},
        "nbgrader": {"assignment": ruta.parent.name, "notebook": ruta.stem, "student": "."},
    }
    registro = logging.Logger("nbgrader", logging.CRITICAL)  # sus errores llevan las soluciones
    completo = None
    for paso in (import_item(p) if isinstance(p, str) else p for p in pasos):
        if issubclass(paso, SaveCells):
            completo = deepcopy(cuaderno)
            continue
        if issubclass(curso.config[paso.__name__].get("original") or paso, ClearSolutions):
            resuelto = deepcopy(cuaderno)
        cuaderno, recursos = paso(config=curso.config, log=registro)(cuaderno, recursos)
    if completo is None:
        raise ValueError("GenerateAssignment.preprocessors no incluye SaveCells")
    return resuelto, completo, cuaderno
