"""Junta todas las decisiones sobre un estudiante. La que es dudosa no se aplica: va a revisión."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

from autograder.docente.calificacion.plazo import Plazo
from autograder.docente.decisiones.vigencia import no_se_aplica
from autograder.docente.modelo import (
    AJUSTES,
    INFORME,
    NBGRADER,
    PLATAFORMA,
    AjusteManual,
    Decidido,
    Decision,
    Entrega,
)
from autograder.docente.motivos import Causa, Motivo, motivo
from autograder.docente.tarea.hechos import HEREDADO, Contexto

_SIN_COMENTARIO = "Decisión de tu docente."
_EXENTA = "Tu docente te exime de esta tarea."


def con_sus_fechas(decisiones: Sequence[Decision], entrega: Entrega, plazo: Plazo) -> Decidido:
    """La prórroga y la fecha de entrega, de las que depende qué intento cuenta."""
    prorroga, entregado, motivos = entrega.prorroga, None, []
    for decision in sorted(decisiones, key=_rango):
        entregado = decision.entregado or entregado
        if not decision.prorroga:
            continue
        recorta = prorroga and plazo.en_el_reloj(decision.prorroga) < plazo.en_el_reloj(prorroga)
        if recorta and decision.fuente == INFORME:
            datos = {"fecha": f"{prorroga:%Y-%m-%d %H:%M}", "origen": decision.origen}
            motivos.append(motivo(Causa.PRORROGA_MAS_CORTA, decision.id, **datos))
        else:
            prorroga = decision.prorroga
    return Decidido(prorroga=prorroga, entregado=entregado, motivos=tuple(motivos))


def con_su_nota(
    decidido: Decidido,
    decisiones: Sequence[Decision],
    contextos: Mapping[str, Contexto],
    entrega: Entrega,
    puntos: Mapping[str, str],
) -> Decidido:
    """Aplica las decisiones en el orden en que aparecieron.

    Una nota sustituye a todo lo anterior, y unos puntos se suman a lo que haya. `puntos` dice
    cuántos da hoy el corrector a cada intento, por su huella.
    """
    motivos, manda, sumas = list(decidido.motivos), None, list[Decision]()
    fijada = _de_los_ajustes(decisiones)
    for decision in _en_orden(decisiones, contextos):
        motivos += _entrego_despues(decision, contextos[decision.clave], entrega)
        if decision.deshace:
            manda = manda if manda and manda.fuente == AJUSTES else None
        elif decision.fuente == PLATAFORMA:
            if manda:
                motivos.append(motivo(Causa.NOTA_CAMBIADA, decision.id, plataforma=decision.origen))
            manda = decision
        elif decision.nota is not None or decision.exenta:
            if fijada is None or fijada.nota == decision.nota:
                manda, sumas = decision, []
            elif decision.fuente == INFORME:
                causa = f"los ajustes fijan su nota en {fijada.nota}"
                motivos.append(no_se_aplica(decision, causa))
        elif decision.puntos:
            sumas.append(decision)
    if manda and manda.fuente == PLATAFORMA:
        motivos += [
            motivo(Causa.PUNTOS_SOBRE_NOTA_AJENA, f"{d.id} {manda.id}", plataforma=manda.origen)
            for d in sumas
        ]
        sumas = []
    for suma in list(sumas) if manda is None else ():
        if duda := _ya_no_compensa(suma, contextos[suma.clave], puntos):
            motivos.append(duda)
            sumas.remove(suma)
    return replace(
        decidido,
        ajustes=_a_la_vista(decisiones, manda, sumas),
        exenta=bool(manda and manda.exenta),
        manda=manda,
        motivos=tuple(motivos),
    )


def _rango(decision: Decision) -> int:
    """Entre las que aparecen a la vez, cuál va antes. La de la plataforma queda la última."""
    if decision.fuente == AJUSTES:
        return 0 if decision.de_grupo else 1
    if decision.fuente == PLATAFORMA:
        return 4
    return 3 if decision.puntos else 2


def _en_orden(decisiones: Sequence[Decision], contextos: Mapping[str, Contexto]) -> list[Decision]:
    """Unos puntos van siempre tras la nota que conocían, o que tienen encima en los ajustes."""
    pasos, de_la_nota = dict[Decision, int](), dict[str, int]()
    por_rango = sorted(decisiones, key=_rango)
    for decision in por_rango:
        paso = contextos[decision.clave].paso
        if decision.nota is not None:
            de_la_nota[decision.fuente] = paso
        pasos[decision] = max(paso, de_la_nota.get(decision.fuente, 0)) if decision.puntos else paso
    return sorted(por_rango, key=pasos.__getitem__)


def _de_los_ajustes(decisiones: Sequence[Decision]) -> Decision | None:
    """El bloque que fija su nota: el suyo, antes que el de su grupo."""
    fijadas = (d for d in decisiones if d.fuente == AJUSTES and d.nota is not None)
    return max(fijadas, key=_rango, default=None)


def _entrego_despues(decision: Decision, contexto: Contexto, entrega: Entrega) -> list[Motivo]:
    dato = "nota" if decision.nota is not None else "entregado" if decision.entregado else ""
    dato = dato or "celdas" * bool(decision.celdas)
    if decision.fuente != AJUSTES or not dato or contexto.huella in (HEREDADO, entrega.huella):
        return []
    return [motivo(Causa.ENTREGO_DESPUES, decision.id, dato=dato)]


def _ya_no_compensa(suma: Decision, contexto: Contexto, puntos: Mapping[str, str]) -> Motivo | None:
    """Unos puntos pueden suplir a una comprobación injusta. Si se arregla, contarían dos veces."""
    antes, ahora = contexto.puntos, puntos.get(contexto.puntuada)
    if not antes or ahora in (None, antes):
        return None
    if suma.fuente == NBGRADER:
        return motivo(Causa.EXTRA_EN_DUDA, ahora, antes=antes, ahora=ahora)
    remedio = "cambia algo en su [[excepcion]]" if suma.fuente == AJUSTES else "súmalos otra vez"
    causa = f"sus funciones sacaban {antes}, y ahora sacan {ahora}. Si aún le tocan, {remedio}"
    return no_se_aplica(suma, causa, f"{ahora}")


def _a_la_vista(
    decisiones: Sequence[Decision], manda: Decision | None, sumas: Sequence[Decision]
) -> tuple[AjusteManual, ...]:
    """Lo que lee el estudiante. No lleva el comentario de lo superado ni de lo que está en duda."""
    con_cifra = [manda] if manda else []
    con_cifra += [suma for suma in sumas if suma.fuente != NBGRADER]
    comentarios = {
        d.comentario: d.fuente
        for d in decisiones
        if d.comentario and d not in con_cifra and d.nota is None and d.fuente != PLATAFORMA
        if manda or not d.puntos or d.fuente == NBGRADER
    }
    ajustes = []
    for decision in con_cifra:
        # El informe tiene un solo comentario por estudiante, que explica su nota o sus puntos.
        suelto = next((c for c, fuente in comentarios.items() if fuente == decision.fuente), None)
        texto = decision.comentario or suelto or (_EXENTA if decision.exenta else _SIN_COMENTARIO)
        comentarios.pop(texto, None)
        ajustes.append(AjusteManual(texto, decision.puntos or Decimal(0), decision.nota))
    return (*ajustes, *map(AjusteManual, comentarios))
