"""La fila de un estudiante: qué intento cuenta, qué se decidió, su nota y qué falta revisar."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from autograder.docente.calificacion.ajustes import Ajustes
from autograder.docente.calificacion.escala import redondear
from autograder.docente.calificacion.notas import calcular_nota, exacto
from autograder.docente.decisiones.aplicacion import con_su_nota, con_sus_fechas
from autograder.docente.decisiones.celdas import con_sus_celdas
from autograder.docente.decisiones.plataforma import Puesta
from autograder.docente.decisiones.vigencia import vigentes
from autograder.docente.informes.formato import cifra
from autograder.docente.modelo import (
    AJUSTES,
    INFORME,
    PLATAFORMA,
    Calificacion,
    Conservada,
    Correccion,
    Decidido,
    Decision,
    Entrega,
)
from autograder.docente.motivos import POR_PUNTUAR, Causa, Motivo, motivo
from autograder.docente.tarea.hechos import HEREDADO, Contexto, Envio, Publicada, Tarea

_DEL_ORDEN = (Causa.SIN_ORDEN, Causa.VUELVE_ATRAS)
"""Los motivos que dan igual si cuenta el mejor intento."""


def calificar_fila(
    entrega: Entrega,
    correcciones: Mapping[Envio, Correccion],
    decisiones: Sequence[Decision],
    puesta: Puesta | None,
    tarea: Tarea,
    ajustes: Ajustes,
) -> Calificacion:
    """`puesta` es la nota que alguien le puso en la plataforma, si tiene una."""
    del_informe, dudas = vigentes(
        [d for d in decisiones if d.fuente == INFORME], entrega.huella, ajustes.escala
    )
    en_pie = [d for d in decisiones if d.fuente != INFORME] + del_informe
    base = con_sus_fechas(en_pie, entrega, ajustes.plazo)
    base = replace(base, del_informe=tuple(del_informe), motivos=(*dudas, *base.motivos))
    intentos = _intentos(entrega, correcciones, base, ajustes)
    cuenta = _cual_cuenta(intentos, ajustes)
    if any(decision.celdas for decision in en_pie):
        suyas = {intento.envio: correcciones[intento.envio] for intento in entrega.intentos}
        suyas, base = con_sus_celdas(suyas, intentos[cuenta].correccion, base, en_pie)
        intentos = _intentos(entrega, suyas, base, ajustes)
        cuenta = _cual_cuenta(intentos, ajustes)
    elegida = intentos[cuenta]
    contextos = _contextos(decisiones, elegida, tarea)
    puntos = {f.intento.envio.huella: _puntos(f) for f in intentos if f.intento and f.maximo}

    def con(ajena: Puesta | None) -> Calificacion:
        """La fila, contando o no con la nota de la plataforma."""
        todas, cuando = list(en_pie), dict(contextos)
        if ajena:
            todas.append(ajena.decision(entrega.estudiante, ajustes.escala))
            cuando[todas[-1].clave] = Contexto(ajena.paso, "")
        decidido = con_su_nota(base, todas, cuando, entrega, puntos)
        filas = [calcular_nota(_sin_calcular(f, decidido), ajustes) for f in intentos]
        motivos = [*filas[cuenta].motivos, *entrega.motivos, *decidido.motivos]
        if decidido.manda is None:
            motivos += _de_los_intentos(intentos, cuenta, ajustes)
        elif ajena and decidido.manda.fuente == PLATAFORMA:
            motivos += ajena.dudas(entrega)
        elif decidido.manda.fuente == INFORME:
            motivos += entrega.motivos_de_orden  # se puso viendo unos archivos, y puede haber otros
        fila = replace(filas[cuenta], intentos=tuple(filas) if len(filas) > 1 else ())
        return _revisada(fila, motivos, contextos, tarea)

    fila = con(None)
    if puesta is None:
        return fila
    maxima = puesta.maxima or ajustes.escala.maxima
    calculada = None if fila.nota is None else ajustes.escala.sobre(fila.nota, maxima)
    if calculada is not None and calculada == puesta.casilla.nota:
        if not (fila.motivos or puesta.desaparecida):
            return fila  # mientras coincidan, da igual quién la puso
    fila = con(puesta)
    se_queda = fila.decidido.manda is not None and fila.decidido.manda.fuente == PLATAFORMA
    return replace(fila, conservada=Conservada(puesta.texto, calculada)) if se_queda else fila


def _sin_calcular(fila: Calificacion, decidido: Decidido) -> Calificacion:
    return Calificacion(fila.entrega, fila.intento, fila.correccion, decidido)


def _intentos(
    entrega: Entrega, correcciones: Mapping[Envio, Correccion], base: Decidido, ajustes: Ajustes
) -> list[Calificacion]:
    """Lo que vale cada uno antes de poner o sumar nada. Si no entregó, una fila vacía."""
    intentos = list(entrega.intentos)
    if intentos and base.entregado:
        ultimo = intentos[-1]
        estado = ultimo.estado if ultimo.fecha == base.entregado else None
        intentos[-1] = replace(ultimo, fecha=base.entregado, estado=estado, fecha_prestada=False)
    filas = [Calificacion(entrega, i, correcciones[i.envio], base) for i in intentos]
    return [
        calcular_nota(fila, ajustes) for fila in filas or [Calificacion(entrega, decidido=base)]
    ]


def _cual_cuenta(intentos: list[Calificacion], ajustes: Ajustes) -> int:
    """En un empate, el último. Uno heredado no compite con los que pasaron el corrector de hoy."""

    def merito(n: int) -> tuple[object, ...]:
        intento, finales = intentos[n].intento, intentos[n].finales
        de_hoy = intento is None or intento.envio.huella != HEREDADO
        return finales is not None, de_hoy, finales or 0, n

    numeros = range(len(intentos))
    return max(numeros, key=merito) if ajustes.intentos == "mejor" else numeros[-1]


def _de_los_intentos(intentos: list[Calificacion], cuenta: int, ajustes: Ajustes) -> list[Motivo]:
    """Por qué el que cuenta podría ser otro."""
    elegida, el_mejor = intentos[cuenta], ajustes.intentos == "mejor"
    motivos = [
        m for m in elegida.entrega.motivos_de_orden if not (el_mejor and m.causa in _DEL_ORDEN)
    ]
    if elegida.intento and elegida.intento.es_borrador:
        motivos.append(motivo(Causa.BORRADOR))
    if not el_mejor or elegida.finales is None or elegida.finales == elegida.maximo:
        return motivos
    for n, fila in enumerate(intentos):
        if fila.finales is not None and fila.finales > elegida.finales:
            motivos.append(motivo(Causa.INTENTO_HEREDADO, n, numero=n + 1))
        elif n != cuenta and any(m.causa in POR_PUNTUAR for m in fila.motivos):
            motivos.append(motivo(Causa.RIVAL_SIN_PUNTUAR, n, numero=n + 1))
        elif n != cuenta and fila.motivos:
            motivos.append(motivo(Causa.INTENTO_RIVAL, n, numero=n + 1, motivo=fila.revisar[0]))
    return motivos


def _puntos(fila: Calificacion | Publicada) -> str:
    """Los que le da el corrector. Puntuar a mano una respuesta no arregla ninguna comprobación."""
    if fila.puntos is None or not fila.maximo:
        return ""
    resultado = fila.correccion.resultado if isinstance(fila, Calificacion) else None
    a_mano = sum(f.puntos for f in resultado.funciones.values() if f.a_mano) if resultado else 0
    puntos = redondear(exacto(resultado.puntos - a_mano)) if resultado else fila.puntos
    return f"{cifra(puntos)} de {cifra(fila.maximo)}"


def _contextos(
    decisiones: Sequence[Decision], fila: Calificacion, tarea: Tarea
) -> dict[str, Contexto]:
    """El de cada decisión. Un bloque al que solo se le corrige el motivo conserva su turno."""
    contextos, claves = {}, {decision.clave for decision in decisiones}
    for decision in decisiones:
        if (contexto := tarea.contextos.get(decision.clave)) is None:
            contexto = _contexto(decision, fila, tarea)
            if decision.fuente == AJUSTES:
                efecto = f"{fila.entrega.estudiante} {decision.nota} {decision.puntos}"
                borrados = (c for clave, c in tarea.contextos.items() if clave not in claves)
                paso = next((c.paso for c in borrados if c.efecto == efecto), contexto.paso)
                contexto = replace(contexto, paso=paso, efecto=efecto)
        contextos[decision.clave] = contexto
    return contextos


def _contexto(decision: Decision, fila: Calificacion, tarea: Tarea) -> Contexto:
    """El de una decisión nueva. Se tomó viendo la última nota, si era de esta misma entrega."""
    paso, huella = len(tarea.pasos) - 1, fila.entrega.huella
    if tarea.legado and paso == tarea.legado.pasos:
        paso, huella = 0, tarea.legado.excepciones.get(decision.id, huella)
    vista = tarea.notas.get(fila.entrega.estudiante)
    if vista and vista.puntuada and (vista.huella, vista.maximo) == (huella, fila.maximo):
        sigue_igual = vista.puntos == fila.puntos  # los de la vista incluyen lo puntuado a mano
        return Contexto(paso, huella, vista.puntuada, _puntos(fila if sigue_igual else vista))
    return Contexto(paso, huella, fila.intento.envio.huella if fila.intento else "", _puntos(fila))


def _revisada(
    fila: Calificacion, motivos: list[Motivo], contextos: dict[str, Contexto], tarea: Tarea
) -> Calificacion:
    """Aparta los motivos que el docente ya dio por vistos."""
    contextos, vistos = dict(contextos), set[str]()
    for decision in (d for d in fila.decidido.del_informe if d.resuelve is not None):
        nombrados = set(decision.resuelve or ())
        if decision.clave not in tarea.contextos:
            # La versión 1 los nombraba por su texto, que puede cambiar: se anotan sus claves.
            claves = tuple(m.clave for m in motivos if m.texto in nombrados)
            contextos[decision.clave] = replace(contextos[decision.clave], resueltos=claves)
        vistos |= nombrados | set(contextos[decision.clave].resueltos)
    # Un fallo del corrector se arregla repitiendo la orden, o con una nota. Y aceptar sin más una
    # respuesta sin puntuar sería ponerle un 0 sin querer.
    firmes = {Causa.FALLO, *POR_PUNTUAR}
    resueltos = [m for m in motivos if m.clave in vistos and m.causa not in firmes]
    pendientes = [m for m in dict.fromkeys(motivos) if m not in resueltos]
    return replace(fila, motivos=tuple(pendientes), resueltos=tuple(resueltos), contextos=contextos)
