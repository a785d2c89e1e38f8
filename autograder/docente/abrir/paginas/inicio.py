"""La portada: las tareas del periodo, y qué le falta a cada una."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug import Response

from autograder.docente.abrir import carpetas
from autograder.docente.abrir.paginas.comun import (
    a_la_llegada,
    carpeta_de,
    direccion_de,
    pagina,
    sesion,
    sin_rutas,
)
from autograder.docente.confianza import (
    CURSO,
    RESULTADOS,
    curso_de,
    dar_por_propia,
    es_propia,
)
from autograder.docente.personas import MOODLE
from autograder.docente.tarea.cursos import carpeta_de_entregas
from autograder.docente.tarea.hechos import Tarea
from autograder.docente.tarea.orden import Orden
from autograder.docente.tarea.registro import leer_tarea
from autograder.errores import ErrorDeUso
from autograder.texto import contar

rutas = Blueprint("inicio", __name__)


@dataclass
class Resumen:
    """Una tarea, según las últimas notas que anotó."""

    carpeta: Path
    tarea: Tarea = field(default_factory=Tarea)
    cifras: str = ""
    faltas: list[tuple[str, str]] = field(default_factory=list)
    """Lo que aún necesita, con la dirección en que se hace."""


@rutas.get("/")
def ver() -> str:
    """La portada."""
    halladas = carpetas.buscar(sesion().raiz)
    tareas = [_resumir(carpeta) for carpeta in halladas.tareas]
    # Un cambio de ajustes que no se confirmó no es algo que falte.
    llegadas = [x for x in sesion().llegadas().values() if x.confirmada or x.trae_archivos]
    cursos = [
        (c, nombre, es_propia(c, CURSO)) for c, nombre in _sin_calificar(halladas.cursos, tareas)
    ]
    return pagina(
        "inicio.html", tareas=tareas, llegadas=llegadas, cursos=cursos, apartadas=halladas.apartadas
    )


def _resumir(carpeta: Path) -> Resumen:
    try:
        tarea = leer_tarea(carpeta)
    except (ErrorDeUso, OSError) as error:
        return Resumen(carpeta, cifras=sin_rutas(error))
    estados, faltas = Counter(nota.estado for nota in tarea.notas.values()), []
    cifras = (
        f"{contar(len(tarea.notas), 'estudiante')} · {estados['calificada']} con su nota decidida"
    )
    cifras += f" · {estados['sin entrega']} sin entrega" * bool(estados["sin entrega"])
    if cuantas := estados["revisar"]:
        texto = f"Revisar o puntuar {contar(cuantas, 'entrega')}"
        faltas.append((texto, direccion_de("informe.ver", carpeta)))
    de_moodle = any(nota.persona.plataforma == MOODLE for nota in tarea.notas.values())
    cambian = sesion().recuerdos.cambian_las_subidas(sesion().nombre_de(carpeta), tarea)
    if de_moodle and not tarea.ultima("hoja"):
        faltas.append(("Añadir la hoja de Moodle", direccion_de("llegada.anadir", carpeta)))
    elif estados["calificada"] and not tarea.opciones.curso and cambian is not False:
        texto = "Subir las notas que han cambiado" if cambian else "Subir las notas"
        faltas.append((texto, direccion_de("subir.ver", carpeta)))
    return Resumen(carpeta, tarea, cifras, faltas)


def _sin_calificar(cursos: list[Path], tareas: list[Resumen]) -> Iterator[tuple[Path, str]]:
    """Cada tarea de un curso de nbgrader que tiene entregas, y ninguna carpeta de resultados."""
    hechas = {
        ((resumen.carpeta / ruta).resolve(), resumen.tarea.opciones.tarea)
        for resumen in tareas
        for ruta in resumen.tarea.opciones.curso
    }
    for curso in cursos:
        nombres = {ruta.name for ruta in carpeta_de_entregas(curso).glob("*/*") if ruta.is_dir()}
        yield from ((curso, n) for n in sorted(nombres) if not {(curso, n), (curso, "")} & hechas)


@rutas.post("/tareas/<tarea>/apartar")
def apartar(tarea: str) -> Response:
    """Quita una tarea de la portada y del libro, o la devuelve a ellos. No borra nada."""
    halladas = carpetas.buscar(sesion().raiz)
    todas = {carpetas.identificador(c): c for c in (*halladas.tareas, *halladas.apartadas)}
    marca = (todas.get(tarea) or abort(404)) / carpetas.APARTADA
    if "devolver" in request.form:
        marca.unlink(missing_ok=True)
    else:
        marca.touch()
    return redirect(url_for("inicio.ver"), 303)


@rutas.post("/tareas/<tarea>/confiar")
def confiar(tarea: str) -> Response:
    """Abre una tarea que se calificó en otra cuenta o con otra versión."""
    dar_por_propia(carpeta := carpeta_de(tarea), RESULTADOS)
    if curso := curso_de(carpeta):
        dar_por_propia(curso, CURSO)
    return redirect(direccion_de("informe.ver", carpeta), 303)


@rutas.post("/cursos/<tarea>")
def calificar_curso(tarea: str) -> Response:
    """Califica una tarea de un curso de nbgrader en una carpeta nueva."""
    raiz, nombre = sesion().raiz, request.form["tarea"]
    cursos = {carpetas.identificador(curso): curso for curso in carpetas.buscar(raiz).cursos}
    curso = cursos.get(tarea) or abort(404)
    if "confiar" in request.form:
        dar_por_propia(curso, CURSO)
    if not es_propia(curso, CURSO):  # lo ha encontrado la aplicación, y puede venir en una entrega
        return redirect(url_for("inicio.ver"), 303)
    try:
        salida = carpetas.carpeta_nueva(raiz, f"notas de {nombre}")
    except ErrorDeUso:  # otro curso tiene una tarea que se llama igual
        salida = carpetas.carpeta_nueva(raiz, f"notas de {nombre} ({curso.name})")
    orden = Orden(curso, salida, tarea=nombre)
    sesion().confirmar(llegada := sesion().llegada(orden))
    return a_la_llegada(llegada.id)
