"""Del libro de nbgrader a la clase que muestran los informes, con todo lo puesto a mano."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC
from decimal import Decimal
from functools import partial
from typing import Any

from dateutil.tz import gettz
from nbgrader.api import Gradebook, MissingEntry
from nbgrader.coursedir import CourseDirectory

from autograder.correccion.veredicto import sin_puntos
from autograder.docente.calificacion.ajustes import Ajustes
from autograder.docente.calificacion.plazo import Plazo
from autograder.docente.cuadernos.manuales import con_puntos
from autograder.docente.decisiones.historial import Decisiones
from autograder.docente.decisiones.reparto import repartir
from autograder.docente.descargas import Clase
from autograder.docente.informes.formato import cifra
from autograder.docente.integraciones.nbgrader.curso import abrir_libro, zona_del_curso
from autograder.docente.integraciones.nbgrader.fuentes import PRUEBA, SOLUCION, funcion_de
from autograder.docente.integraciones.nbgrader.libro import (
    dias_de_retraso,
    por_revisar,
    puntuacion,
    sin_puntuar,
)
from autograder.docente.integraciones.nbgrader.tarea import TareaDeNbgrader
from autograder.docente.modelo import (
    NBGRADER,
    Anotado,
    Correccion,
    Decision,
    Entrega,
    Fechas,
    Intento,
)
from autograder.docente.motivos import Causa, motivo
from autograder.docente.tarea.hechos import Envio, Tarea
from autograder.resultado import Resultado, ResultadoFuncion
from autograder.temario import Temario
from autograder.texto import enumerar

Hechas = dict[TareaDeNbgrader, dict[str, Correccion]]


@dataclass(frozen=True)
class CursoCorregido:
    """Un curso cuyas correcciones ya están en su libro."""

    curso: CourseDirectory
    hechas: Hechas
    ajustes: Ajustes
    temario: Temario
    avisos: list[str]

    def clase(self, tarea: Tarea, decisiones: Decisiones) -> Clase:
        """La clase, con lo que su libro dice ahora."""
        with abrir_libro(self.curso) as libro:
            entregas, correcciones, del_libro = _entregas(libro, self.hechas, self.ajustes.plazo)
        validos = [a for a in decisiones.archivos if all(map(solo_acepta, a.decisiones))]
        avisos = self.avisos + [
            f"{archivo.nombre} no se aplica: en un curso de nbgrader, las notas, las prórrogas y "
            "los comentarios se ponen en Formgrader."
            for archivo in decisiones.archivos
            if archivo not in validos
        ]
        # Lo que se puntúa en la aplicación se escribe en el libro, y solo cuenta desde allí.
        historial = decisiones.del_historial
        historial = replace(historial, decisiones=list(filter(solo_acepta, historial.decisiones)))
        reparto = repartir(entregas, (), [*validos, historial], tarea)
        for decision in del_libro:
            reparto.decisiones[decision.estudiante].append(decision)
        comun = tarea, self.ajustes, self.temario, entregas, correcciones, decisiones, reparto
        return Clase(*comun, avisos, curso=self)


def solo_acepta(decision: Decision) -> bool:
    """Si no cambia nada de lo que guarda el libro de nbgrader."""
    con_cifra = decision.nota is not None or decision.puntos is not None or decision.celdas
    return not (con_cifra or decision.exenta or decision.prorroga or decision.comentario)


def avisos_del_plazo(tareas: Sequence[TareaDeNbgrader], plazo: Plazo) -> list[str]:
    """Lo que puede hacer que el descuento por retraso no sea el que espera el docente."""
    avisos = []
    for tarea in tareas:
        if plazo.descuento_por_dia and tarea.limite is None:
            avisos.append(
                f"Hay un descuento por retraso, pero {tarea.nombre} no tiene fecha límite en "
                "nbgrader."
            )
        # No toda fecha límite mal leída se delata por su hora.
        if tarea.limite and (zona := zona_del_curso(tarea.curso.config)) != "UTC":
            local = tarea.limite.replace(tzinfo=UTC).astimezone(gettz(zona))
            avisos.append(
                f"Según nbgrader, {tarea.nombre} vence el {local:%Y-%m-%d a las %H:%M}, hora de "
                f"{zona}. Si no es así, corrige la fecha límite en Formgrader."
            )
    return avisos


def _entregas(
    libro: Gradebook, hechas: Hechas, plazo: Plazo
) -> tuple[list[Entrega], dict[Envio, Correccion], list[Decision]]:
    """Cada estudiante, con todas sus tareas como un solo intento, y lo puesto en Formgrader."""
    entregas, correcciones, decisiones = [], {}, list[Decision]()
    maximo = sum(libro.find_assignment(tarea.nombre).max_score for tarea in hechas)
    fichas = {ficha.id: ficha for ficha in libro.students}
    for quien in sorted({*fichas, *(e for suyas in hechas.values() for e in suyas)}):
        entrega = Entrega(quien, estudiante=quien)
        if ficha := fichas.get(quien):
            nombre = " ".join(filter(None, (ficha.first_name, ficha.last_name))) or quien
            codigos = tuple(filter(None, [ficha.lms_user_id]))
            entrega = Entrega(nombre, codigos, ficha.email or "", estudiante=quien)
        if tareas := [tarea for tarea, suyas in hechas.items() if quien in suyas]:
            guardadas = {}
            for tarea in (tarea for tarea in tareas if not hechas[tarea][quien].fallo):
                with suppress(MissingEntry):
                    guardadas[tarea] = libro.find_submission(tarea.nombre, quien)
                    decisiones += _de_formgrader(guardadas[tarea], tarea, quien)
            correccion = _unir({tarea: suyas.get(quien) for tarea, suyas in hechas.items()})
            _con_lo_puntuado(correccion, guardadas)
            entrega = _con_su_intento(entrega, correccion, tareas[-1], guardadas, maximo, plazo)
            correcciones[entrega.intentos[0].envio] = correccion
        entregas.append(entrega)
    return entregas, correcciones, decisiones


def _con_lo_puntuado(correccion: Correccion, guardadas: dict[TareaDeNbgrader, Any]) -> None:
    """Pasa al resultado los puntos de las celdas que los esperaban, si ya están en Formgrader."""
    filas = correccion.resultado.funciones if correccion.resultado else {}
    for tarea, guardada in guardadas.items():
        for cuaderno in guardada.notebooks:
            puntos = {nota.name: nota.manual_score for nota in cuaderno.grades}
            for celda in tarea.cuadernos[cuaderno.name].con_puntos:
                fila = filas.get(nombre := tarea.fila_de(celda))
                if fila and fila.por_puntuar and puntos[celda.grade_id] is not None:
                    filas[nombre] = con_puntos(fila, puntos[celda.grade_id])


def _con_su_intento(
    entrega: Entrega,
    correccion: Correccion,
    ultima: TareaDeNbgrader,
    guardadas: dict[TareaDeNbgrader, Any],
    maximo: float,
    plazo: Plazo,
) -> Entrega:
    cuadernos = [cuaderno for guardada in guardadas.values() for cuaderno in guardada.notebooks]
    notas = [nota for cuaderno in cuadernos for nota in cuaderno.grades]
    pendientes = sorted(c.name for c in cuadernos if any(map(por_revisar, c.grades)))
    retrasos = {g: dias_de_retraso(g, plazo, t.curso.config) for t, g in guardadas.items()}
    tardia: Any = max(retrasos, key=retrasos.__getitem__, default=None)
    anotado = Anotado(
        sum(map(puntuacion, notas)),
        sum(cuaderno.late_submission_penalty or 0 for cuaderno in cuadernos),
        maximo,
        max(retrasos.values(), default=0),
        a_mano=any(nota.manual_score is not None for nota in notas),
        completo=not pendientes,
        fechas=Fechas(tardia.duedate, tardia.timestamp, "UTC") if any(retrasos.values()) else None,
    )
    fecha = [None, *filter(None, (guardada.timestamp for guardada in guardadas.values()))][-1]
    # Sus archivos se quedan en el curso, así que la huella sale de lo que se corrigió.
    funciones = correccion.resultado.funciones.values() if correccion.resultado else []
    senas = ascii([entrega.estudiante, str(fecha), [funcion.codigo for funcion in funciones]])
    envio = Envio(hashlib.sha256(senas.encode()).hexdigest())
    intento = Intento(envio, partial(ultima.leer, entrega.estudiante), fecha=fecha, anotado=anotado)
    # Un cuaderno ilegible tampoco tiene puntos, pero no hay en él ninguna respuesta que leer.
    se_leyo = correccion.resultado and not correccion.resultado.ilegibles
    causa = (
        Causa.MANUAL_SIN_PUNTUAR if se_leyo and any(map(sin_puntuar, notas)) else Causa.SIN_PUNTUAR
    )
    falta = [motivo(causa, cuadernos=enumerar(pendientes))] if pendientes else []
    return replace(entrega, intentos=(intento,), motivos=tuple(falta))


def _de_formgrader(guardada: Any, tarea: TareaDeNbgrader, quien: str) -> Iterator[Decision]:
    """Todo lo que alguien puso a mano. Los puntos del libro ya lo incluyen."""

    def decision(texto: str, puntos: float | None = None) -> Decision:
        extra = Decimal(str(puntos)) if puntos else None
        return Decision(texto, quien, NBGRADER, "Formgrader", puntos=extra, comentario=texto)

    if guardada.extension and guardada.assignment.duedate:
        yield decision(
            f"Prórroga en {guardada.name} hasta el {guardada.duedate:%Y-%m-%d %H:%M} UTC."
        )
    for cuaderno in sorted(guardada.notebooks, key=lambda cuaderno: cuaderno.name):
        for nota in sorted(cuaderno.grades, key=lambda nota: nota.name):
            nombre = _nombre(nota.name, cuaderno.name)
            sobre = f"de {cifra(nota.max_score)}."
            if nota.manual_score is not None:
                yield decision(f"Puntuado a mano, {nombre}: {cifra(nota.manual_score)} {sobre}")
            elif nota.auto_score and tarea.funciones and not funcion_de(nota.name, tarea.temario):
                yield decision(f"Prueba del docente, {nombre}: {cifra(nota.auto_score)} {sobre}")
            if extra := nota.extra_credit:
                yield decision(f"Puntos extra en {nombre}: {cifra(extra)}.", extra)
        for comentario in sorted(cuaderno.comments, key=lambda comentario: comentario.name):
            if texto := comentario.manual_comment:
                yield decision(f"Comentario en {_nombre(comentario.name, cuaderno.name)}: {texto}")


def _nombre(celda: str, cuaderno: str) -> str:
    if celda.startswith((SOLUCION, PRUEBA)):
        return celda.removeprefix(SOLUCION).removeprefix(PRUEBA)
    return f"{celda} de {cuaderno}"


def _unir(por_tarea: dict[TareaDeNbgrader, Correccion | None]) -> Correccion:
    """Un solo resultado con las funciones de cada tarea, tal como se corrigieron en ella."""
    suyas = [correccion for correccion in por_tarea.values() if correccion]
    if fallidas := [correccion for correccion in suyas if correccion.fallo]:
        return fallidas[0]
    if not any(correccion.resultado for correccion in suyas):
        return Correccion(causa=" ".join(dict.fromkeys(correccion.causa for correccion in suyas)))
    total = Resultado({})
    for tarea, correccion in por_tarea.items():
        if correccion and (parte := correccion.resultado):
            total.funciones |= {f: r for f, r in parte.funciones.items() if f in tarea.cuentan}
            total.avisos += [aviso for aviso in parte.avisos if aviso not in total.avisos]
            total.ilegibles += parte.ilegibles
            total.dudas += parte.dudas
            total.senales += parte.senales
            continue
        motivo = correccion.causa if correccion else f"No hay entrega de {tarea.nombre}."
        total.funciones |= {f: _sin_entregar(f, tarea, motivo) for f in tarea.cuentan}
        total.ilegibles += [f"{tarea.nombre} no se pudo leer. {motivo}"] if correccion else []
    return Correccion(total)


def _sin_entregar(nombre: str, tarea: TareaDeNbgrader, causa: str) -> ResultadoFuncion:
    if tarea.funciones:
        return sin_puntos(nombre, "pendiente", tarea.temario, causa)
    celda = tarea.celdas.funciones[nombre]
    return ResultadoFuncion(celda.unidad, "pendiente", 0, celda.puntos or 0, causa)
