"""Lo que se anota en el libro de calificaciones de nbgrader. Lo manual no se toca nunca."""

from __future__ import annotations

from dataclasses import replace
from datetime import UTC
from typing import Any

from dateutil.tz import gettz
from nbgrader.preprocessors import AssignLatePenalties
from nbgrader.utils import compute_checksum, determine_grade, is_grade, is_solution
from traitlets.config import Config

from autograder.docente.calificacion.plazo import Plazo
from autograder.docente.cuadernos.corregido import MARCA
from autograder.docente.cuadernos.original import Original
from autograder.docente.integraciones.nbgrader.curso import zona_del_curso
from autograder.docente.integraciones.nbgrader.fuentes import SOLUCION
from autograder.docente.integraciones.nbgrader.tarea import TareaDeNbgrader
from autograder.docente.modelo import Correccion

A_REVISAR = "Para revisar a mano:"


def puntos_de(correccion: Correccion, funcion: str, maximo: float) -> float | None:
    """En proporción a lo que vale la celda. `None` si los tiene que poner una persona."""
    if (resultado := correccion.resultado) is None or funcion not in resultado.funciones:
        return None
    if (suyo := resultado.funciones[funcion]).por_puntuar:
        return None
    if not (maximo and suyo.maximo):
        return 0.0
    if suyo.estado == "pendiente" and not suyo.codigo and resultado.ilegibles:
        return None
    return float(min(round(suyo.puntos * maximo / suyo.maximo, 6), maximo))


def dudas_de(correccion: Correccion, funcion: str) -> list[str]:
    """Las que hay que resolver al puntuar esa función. Toda duda recae en alguna."""
    if (resultado := correccion.resultado) is None:
        return []
    funciones = resultado.funciones
    propias = funciones[funcion].dudas if funcion in funciones else []
    # La que no es de ninguna función, como una fecha ilegible, recae en la primera prueba.
    primera = min(funciones, key=lambda nombre: funciones[nombre].a_mano, default=None)
    de_alguna = {duda for suya in funciones.values() for duda in suya.dudas}
    sueltas = set(resultado.dudas) - de_alguna if funcion == primera else set()
    return [duda for duda in resultado.dudas if duda in propias or duda in sueltas]


def anotar(
    entregado: Any,
    cuaderno: Any,
    original: Original,
    tarea: TareaDeNbgrader,
    correccion: Correccion,
) -> None:
    """Pasa a un `SubmittedNotebook` su corrección, y lo que dice su cuaderno ya corregido."""
    celdas = {celda.metadata.get("nbgrader", {}).get("grade_id"): celda for celda in cuaderno.cells}
    originales = {celda.grade_id: celda for celda in original.celdas}
    for nota in entregado.grades:
        suya = originales[nota.name]
        if suya.funcion or original.hay_que_ejecutarlo:
            nota.auto_score = puntos_de(correccion, tarea.fila_de(suya), suya.puntos)
        elif cuaderno.metadata[MARCA]["archivo"] is None and _hay_ilegibles(correccion):
            nota.auto_score = None
        else:
            nota.auto_score = (
                determine_grade(celda)[0] if is_grade(celda := celdas[nota.name]) else None
            )
        en_duda = bool(dudas_de(correccion, tarea.fila_de(suya)))
        nota.needs_manual_grade = sin_puntuar(nota) or (en_duda and nota.manual_score is None)
    for comentario in entregado.comments:
        if is_solution(celda := celdas[comentario.name]):
            sin_tocar = celda.metadata.nbgrader.checksum == compute_checksum(celda)
            comentario.auto_comment = "Sin respuesta." if sin_tocar else None
            if dudas := dudas_de(correccion, comentario.name.removeprefix(SOLUCION)):
                comentario.auto_comment = " ".join([A_REVISAR, *dudas])


def _hay_ilegibles(correccion: Correccion) -> bool:
    return not correccion.resultado or bool(correccion.resultado.ilegibles)


def sin_puntuar(nota: Any) -> bool:
    """Si la celda no tiene nota automática ni manual."""
    return nota.auto_score is None and nota.manual_score is None


def por_revisar(nota: Any) -> bool:
    """Si espera a una persona: no tiene puntos, o los que tiene están en duda."""
    return sin_puntuar(nota) or (nota.needs_manual_grade and nota.manual_score is None)


def puntuacion(nota: Any) -> float:
    """Como `Grade.score`, que solo se pone al día tras guardar."""
    base = nota.auto_score if nota.manual_score is None else nota.manual_score
    return 0.0 if base is None else float(base + (nota.extra_credit or 0))


def dias_de_retraso(entrega: Any, plazo: Plazo, configuracion: Config) -> int:
    """Los de un `SubmittedAssignment`, contados en la zona de los ajustes o en la del curso."""
    if not (entrega.timestamp and entrega.duedate):
        return 0
    zona = plazo.zona or gettz(zona_del_curso(configuracion))
    plazo = replace(plazo, limite=entrega.duedate.replace(tzinfo=UTC), zona=zona)
    return plazo.dias_de_retraso(entrega.timestamp.replace(tzinfo=UTC))


def penalizar(entregado: Any, plazo: Plazo, configuracion: Config) -> None:
    """Con el descuento de los ajustes o, si no lo hay, con el plugin que use el curso."""
    entrega, penalizacion = entregado.assignment, None
    puntos = max(sum(map(puntuacion, entregado.grades)), 0)
    if (segundos := entrega.total_seconds_late) and plazo.descuento_por_dia:
        descuento = plazo.descuento(dias_de_retraso(entrega, plazo, configuracion))
        penalizacion = round(puntos * float(descuento) / 100, 6)
    elif segundos:
        plugin = AssignLatePenalties(config=configuracion).plugin_class(config=configuracion)
        penalizacion = plugin.late_submission_penalty(entrega.student.id, puntos, segundos)
    entregado.late_submission_penalty = penalizacion and min(max(penalizacion, 0), puntos)
