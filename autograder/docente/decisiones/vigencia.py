"""Qué queda en pie de las decisiones del informe sobre un estudiante.

Una decisión solo supera a las que sustituye, y solo en lo que nombra: la nota, una celda, la
prórroga, el comentario o la revisión. Si dos que no se conocían se contradicen, no vale ninguna.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import combinations

from autograder.docente.calificacion.escala import Escala
from autograder.docente.marcas import Marca
from autograder.docente.modelo import Decision
from autograder.docente.motivos import Causa, Motivo, motivo
from autograder.texto import recortado


def nombre_de(escala: Escala) -> str:
    """Lo que da su sentido a una nota: un 15 sobre 20 no puede pasar a ser un 15 sobre 100."""
    return f"{escala.minima.normalize():f} a {escala.maxima.normalize():f}"


def no_se_aplica(decision: Decision, causa: str, sobre: str = "") -> Motivo:
    """El motivo de revisión de una decisión que se deja sin efecto."""
    datos = {"origen": decision.origen, "decision": str(decision), "causa": causa}
    return motivo(Causa.NO_SE_APLICA, f"{decision.id} {sobre}", **datos)


def vigentes(
    decisiones: Sequence[Decision], huella: str, escala: Escala
) -> tuple[list[Decision], list[Motivo]]:
    """Las que valen en algo, cada una con solo eso, y por qué otras no se aplican.

    `huella` es la de lo último que entregó el estudiante.
    """
    if not decisiones:
        return [], []
    todas = _con_sus_antecesoras(decisiones)
    motivos = [no_se_aplica(d, d.reparo) for d in _ultimas(todas, _no_solo_puntua) if d.reparo]
    todas = [decision for decision in todas if not decision.reparo]
    caducadas = {d: causa for d in todas if (causa := _por_que_caduco(d, huella, escala))}

    con_valor, rivales, de_la_nota = _sobre_la_nota(todas, caducadas)
    con_prorroga = _ultimas(todas, lambda d: bool(d.prorroga) or d.quita_la_prorroga)
    if len({decision.prorroga for decision in con_prorroga}) > 1:
        motivos.append(_conflicto(con_prorroga))
        con_prorroga = []
    sin_efecto = list(filter(_toca_la_nota, [*caducadas, *rivales]))
    comentadas = [
        d for d in _ultimas(todas, lambda d: d.comentario is not None) if d not in sin_efecto
    ]
    reabiertas = {anterior for d in todas if d.reabre for anterior in d.sustituye}

    celdas, de_las_celdas = _sobre_las_celdas(todas, huella)

    quedan = []
    for d in todas:
        revisa = d.huella == huella and d not in caducadas and d.id not in reabiertas
        resto = replace(
            d
            if d in con_valor
            else replace(d, nota=None, puntos=None, deshace=False, exenta=False),
            no_entregada=d.no_entregada and revisa,
            prorroga=d.prorroga if d in con_prorroga else None,
            quita_la_prorroga=False,
            celdas=tuple(celdas[d]),
            comentario=d.comentario if d in comentadas else None,
            resuelve=d.resuelve if revisa else None,
        )
        dice_algo = resto.prorroga or resto.comentario or resto.celdas
        if d in con_valor or dice_algo or resto.resuelve is not None:
            quedan.append(resto)
    return quedan, de_la_nota + motivos + de_las_celdas


def _sobre_la_nota(
    todas: list[Decision], caducadas: dict[Decision, str]
) -> tuple[list[Decision], list[Decision], list[Motivo]]:
    """Las que fijan la nota o le suman puntos, las que se contradicen en eso, y los motivos."""
    con_valor = _ultimas(todas, _toca_la_nota)
    if all(decision.puntos is not None for decision in con_valor):
        con_valor += _ultimas(todas, lambda d: _toca_la_nota(d) and d.puntos is None)  # su base
    # Aceptar una nota sin saber que otra persona la cambiaba también es contradecirla.
    firmes = _ultimas(todas, lambda d: d.resuelve is not None or d.reabre)
    firmes = list(dict.fromkeys(d for d in (*con_valor, *firmes) if not d.reabre))
    motivos = [no_se_aplica(d, caducadas[d]) for d in firmes if d in caducadas]
    for una, otra in combinations((d for d in firmes if d not in caducadas), 2):
        se_conocen = una.id in otra.sustituye or otra.id in una.sustituye
        if _efecto(una) != _efecto(otra) and not se_conocen:
            return [], [una, otra], [*motivos, _conflicto([una, otra])]
    return list({_efecto(d): d for d in con_valor if d not in caducadas}.values()), [], motivos


def _sobre_las_celdas(
    todas: list[Decision], huella: str
) -> tuple[dict[Decision, list[Marca]], list[Motivo]]:
    """Las marcas que conserva cada decisión, y los conflictos entre ellas.

    La que dice de qué intento es sigue valiendo aunque lleguen otros.
    """
    marcas = [(d, m) for d in todas for m in d.celdas if m.intento or d.huella == huella]
    ultimas = [
        (d, marca)
        for d, marca in marcas
        if not any(d.id in otra.sustituye and _compiten(marca, suya) for otra, suya in marcas)
    ]
    vigentes: dict[Decision, list[Marca]] = defaultdict(list)
    motivos = []
    for decision, marca in ultimas:
        rivales = [(d, suya) for d, suya in ultimas if _compiten(marca, suya)]
        if len({suya.total(math.inf) for _, suya in rivales}) > 1:
            motivos.append(_conflicto(d for d, _ in rivales))
        elif rivales[0][0] is decision:
            vigentes[decision].append(marca)
    return vigentes, motivos


def _compiten(una: Marca, otra: Marca) -> bool:
    """Si pueden ser de la misma celda del mismo intento."""
    return una.celda == otra.celda and len({una.intento, otra.intento} - {""}) < 2


def _con_sus_antecesoras(decisiones: Sequence[Decision]) -> list[Decision]:
    """Cada una sustituye también a las que sustituían aquellas a las que ella sustituye."""
    completas = []
    for decision in decisiones:
        sabidas, nuevas = set[str](), set(decision.sustituye)
        while nuevas:
            sabidas |= nuevas
            nuevas = {
                n for otra in decisiones if otra.id in nuevas for n in otra.sustituye
            } - sabidas
        completas.append(replace(decision, sustituye=tuple(sorted(sabidas - {decision.id}))))
    return completas


def _ultimas(
    decisiones: list[Decision], nombra: Callable[[Decision], bool] = lambda _: True
) -> list[Decision]:
    """De las que nombran algo, aquellas a las que no sustituye otra que también lo nombre."""
    suyas = list(filter(nombra, decisiones))
    return [d for d in suyas if not any(d.id in otra.sustituye for otra in suyas)]


def _no_solo_puntua(decision: Decision) -> bool:
    """Quien puntúa una respuesta no tiene delante las decisiones que siguen sin aplicarse."""
    return bool(decision.reparo) or not decision.celdas or decision.resuelve is not None


def _toca_la_nota(decision: Decision) -> bool:
    con_cifra = decision.nota is not None or decision.puntos is not None
    return con_cifra or decision.deshace or decision.exenta


def _efecto(decision: Decision) -> tuple[object, ...]:
    """Dos sumas iguales con distinto comentario pueden ser la misma, o pueden ser dos."""
    comentario = decision.comentario if decision.puntos else None
    return decision.nota, decision.puntos, comentario, decision.exenta


def _por_que_caduco(decision: Decision, huella: str, escala: Escala) -> str:
    con_cifra = decision.nota is not None or decision.puntos is not None
    aceptaba = decision.huella and decision.resuelve is not None and not decision.deshace
    if decision.huella != huella and (con_cifra or aceptaba):
        return "la entrega ha cambiado desde entonces"
    if decision.nota is None:
        return ""
    if decision.escala != nombre_de(escala):
        return f"se puso en otra escala ({recortado(decision.escala, 30)})"
    if not escala.minima <= decision.nota <= escala.maxima:
        return f"queda fuera de la escala, que va de {nombre_de(escala)}"
    return ""


def _conflicto(decisiones: Iterable[Decision]) -> Motivo:
    versiones = {f"{decision.origen} dice {decision}": decision.id for decision in decisiones}
    sobre = " ".join(sorted(versiones.values()))
    return motivo(Causa.CONFLICTO, sobre, versiones="; ".join(versiones))
