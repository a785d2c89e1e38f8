"""Qué queda en pie de las decisiones del informe sobre un estudiante.

Una decisión solo supera a las que sustituye, y solo en lo que nombra: la nota, la prórroga, el
comentario o la revisión. Si dos que no se conocían se contradicen, no vale ninguna.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from autograder.docente.calificacion.escala import Escala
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
    todas, motivos = _Cadena(decisiones), []
    ajenas = [d for d in decisiones if d.de_otra_tarea and not (d.huella and d.huella == huella)]
    for decision in (d for d in todas.ultimas() if d in ajenas):
        motivos.append(no_se_aplica(decision, "el archivo parece de otra tarea"))
    cadena = _Cadena([decision for decision in decisiones if decision not in ajenas])

    con_valor = cadena.ultimas(_toca_la_nota)
    if con_valor and all(decision.puntos is not None for decision in con_valor):
        con_valor += cadena.ultimas(lambda d: d.nota is not None or d.deshace)  # se suman a esa
    firmes = cadena.ultimas(lambda d: d.resuelve is not None or d.reabre)
    caducadas = {d: causa for d in (*con_valor, *firmes) if (causa := _causa(d, huella, escala))}
    motivos += [no_se_aplica(decision, causa) for decision, causa in caducadas.items()]
    con_valor = [decision for decision in con_valor if decision not in caducadas]
    # Aceptar una nota sin saber que otro la cambiaba también es contradecirle.
    rivales = [d for d in (*firmes, *cadena.ultimas(_toca_la_nota)) if d not in caducadas]
    rivales = [d for d in dict.fromkeys(rivales) if not d.reabre]
    en_disputa = next(
        (
            (una, otra)
            for grupo in (rivales, con_valor)
            for una in grupo
            for otra in grupo
            if _efecto(una) != _efecto(otra) and not cadena.se_conocen(una, otra)
        ),
        (),
    )
    if en_disputa:
        motivos.append(_conflicto(en_disputa))
        con_valor = []
    con_valor = list({_efecto(decision): decision for decision in con_valor}.values())

    con_prorroga = cadena.ultimas(lambda d: bool(d.prorroga) or d.quita_la_prorroga)
    if len({decision.prorroga for decision in con_prorroga}) > 1:
        motivos.append(_conflicto(con_prorroga))
        con_prorroga = []
    sin_efecto = [
        d for d in filter(_toca_la_nota, decisiones) if d in en_disputa or _causa(d, huella, escala)
    ]
    comentadas = [
        d for d in cadena.ultimas(lambda d: d.comentario is not None) if d not in sin_efecto
    ]

    quedan, reabiertas = [], cadena.ultimas(lambda d: d.reabre)
    for d in cadena.decisiones:
        vista = d.huella == huella and not any(cadena.supera(otra, d) for otra in reabiertas)
        resto = replace(
            d if d in con_valor else replace(d, nota=None, puntos=None, deshace=False),
            prorroga=d.prorroga if d in con_prorroga else None,
            quita_la_prorroga=False,
            comentario=d.comentario if d in comentadas else None,
            resuelve=d.resuelve if vista and d not in caducadas else None,
        )
        if d in con_valor or resto.prorroga or resto.comentario or resto.resuelve is not None:
            quedan.append(resto)
    return quedan, motivos


@dataclass(frozen=True)
class _Cadena:
    """Las decisiones sobre una persona, ordenadas solo por lo que cada una dice sustituir."""

    decisiones: Sequence[Decision]

    def supera(self, una: Decision, otra: Decision) -> bool:
        """Si `una` sustituye a `otra`, por sí misma o a través de las que sustituye."""
        sabidas = set(una.sustituye)
        while (
            nuevas := {i for d in self.decisiones if d.id in sabidas for i in d.sustituye} - sabidas
        ):
            sabidas |= nuevas
        return otra.id in sabidas and otra.id != una.id

    def se_conocen(self, una: Decision, otra: Decision) -> bool:
        return self.supera(una, otra) or self.supera(otra, una)

    def ultimas(self, nombra: Callable[[Decision], bool] = lambda _: True) -> list[Decision]:
        """De las que nombran algo, aquellas a las que no supera otra que también lo nombre."""
        suyas = list(filter(nombra, self.decisiones))
        return [d for d in suyas if not any(self.supera(otra, d) for otra in suyas)]


def _toca_la_nota(decision: Decision) -> bool:
    return decision.nota is not None or decision.puntos is not None or decision.deshace


def _efecto(decision: Decision) -> tuple[object, ...]:
    """Dos sumas iguales con distinto comentario pueden ser la misma, o pueden ser dos."""
    return decision.nota, decision.puntos, decision.comentario if decision.puntos else None


def _causa(decision: Decision, huella: str, escala: Escala) -> str:
    """Por qué ya no se puede aplicar, si no se puede."""
    con_cifra = decision.nota is not None or decision.puntos is not None
    aceptaba = decision.huella and not (decision.deshace or decision.reabre)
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
    return motivo(
        Causa.CONFLICTO, " ".join(sorted(versiones.values())), versiones="; ".join(versiones)
    )
