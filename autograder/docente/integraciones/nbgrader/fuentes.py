"""Los cuadernos de `source/`: cada lección con los metadatos de nbgrader."""

from __future__ import annotations

from typing import Any

import nbformat
from nbformat.v4 import new_markdown_cell

from autograder.correccion.pruebas import pruebas_de
from autograder.docente.autoria import fuentes, lecciones
from autograder.docente.calificacion.escritas import PUNTOS_POR_PREGUNTA
from autograder.docente.cuadernos.corregido import MARCA, VERSION
from autograder.temario import Temario

PRUEBA = "cuesta-abajo-"
"""Seguido del nombre de una función, es el `grade_id` de la celda que lleva sus puntos."""
SOLUCION = "solucion-"


def fuente(unidad: str, temario: Temario, con_pregunta: bool = False) -> bytes:
    """El cuaderno de una unidad. Si es opcional, se corrige igual, pero sus celdas valen 0."""
    opcional = temario.unidades[unidad].opcional
    cuaderno = lecciones.cuaderno(unidad, temario)
    cuaderno.metadata[MARCA] = {"version": VERSION, "unidad": unidad}
    for celda in cuaderno.cells:
        papel, _, funcion = celda.id.partition("-")
        if papel == "preparacion":
            _marcar(celda, locked=True)
        elif papel == "solucion":
            _marcar(celda, solution=True)
        elif papel == "comprobar":
            celda.id = PRUEBA + funcion
            celda.source = (
                f"from autograder.estudiante.cuaderno import exigir\n\n{llamada(funcion)}"
            )
            puntos = 0 if opcional else sum(p.puntos for p in pruebas_de(funcion, temario))
            _marcar(celda, grade=True, locked=True, points=puntos)
    if con_pregunta and not opcional and (textos := fuentes.pregunta(unidad, temario)):
        pregunta = new_markdown_cell(f"## Con tus palabras\n\n{textos['pregunta']}", id="pregunta")
        respuesta = new_markdown_cell(textos["respuesta"], id="respuesta")
        _marcar(pregunta, locked=True)
        _marcar(respuesta, grade=True, solution=True, points=PUNTOS_POR_PREGUNTA)
        cuaderno.cells += [pregunta, respuesta]
    return (nbformat.writes(cuaderno) + "\n").encode()


def funcion_de(grade_id: str, temario: Temario) -> str | None:
    """La función cuyos puntos lleva esa celda, si es una de nuestras pruebas."""
    funcion = grade_id.removeprefix(PRUEBA)
    return funcion if funcion != grade_id and funcion in temario.funciones else None


def llamada(funcion: str) -> str:
    """Lo que ejecuta la celda de prueba de una función."""
    return f'exigir("{funcion}")'


def marcas(grade_id: str, **propias: Any) -> dict[str, Any]:
    """Los metadatos de nbgrader de una celda; las opciones que no se indican van apagadas."""
    comunes = dict.fromkeys(("grade", "solution", "locked", "task"), False)
    return {"schema_version": 3, "grade_id": grade_id, **comunes, **propias}


def _marcar(celda: Any, **propias: Any) -> None:
    celda.metadata["nbgrader"] = marcas(celda.id, **propias)
