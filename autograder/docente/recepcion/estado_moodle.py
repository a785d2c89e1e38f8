"""La columna «Estado» de la hoja de Moodle, que junta con guiones todo lo que sabe de una entrega.

Por ejemplo: `Enviado para calificar - 1 día 1 hora después - Calificado -  - `.
"""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, time

from autograder.docente.recepcion.textos import a_fecha, clave

_PRORROGA = re.compile(r"extension|prorroga|amplia")
_VENCIDA = re.compile(r"overdue|retrasada|vencida")
_UNIDADES = {"ano|year": 365 * 86400, "dia|day": 86400, "hora|hour": 3600, "min": 60, "se[gc]": 1}


@dataclass(frozen=True)
class Estado:
    """Lo que dice una celda de esa columna."""

    borrador: bool = False
    reabierta: bool = False
    con_plazo: bool = False
    """Si consta que la tarea tiene fecha límite en Moodle."""
    retraso: int = 0
    """En segundos, redondeados hacia abajo."""
    precision: int = 60
    """Cuánto puede faltarle a `retraso`: Moodle solo escribe sus dos unidades mayores."""
    prorrogada: bool = False
    prorroga: datetime | None = None


def leer_estado(celda: str) -> Estado:
    """Entiende el español internacional, el de México y el inglés."""
    estado = Estado()
    for parte in re.split(r"\s[-–](?=\s|$)", celda):
        texto = clave(parte)
        if re.match("borrador|draft", texto):
            estado = replace(estado, borrador=True)
        elif re.match("reabiert|reopened", texto):
            estado = replace(estado, reabierta=True)
        if _PRORROGA.search(texto):
            estado = replace(estado, con_plazo=True, prorrogada=True)
            with suppress(ValueError):
                fecha = re.sub(r"(?i)^.*?(\b(hasta( el)?|until)\b:?|:)", "", parte)
                estado = replace(estado, prorroga=a_fecha(fecha, sin_hora=time.max))
        elif _VENCIDA.search(texto):
            estado = replace(estado, con_plazo=True)
        elif tramos := _duracion(texto):
            estado = replace(
                estado,
                con_plazo=True,
                retraso=sum(unidad * cuantas for unidad, cuantas in tramos.items()),
                precision=max(60, *(u for u in _UNIDADES.values() if u < max(tramos)), 0),
            )
    return estado


def _duracion(texto: str) -> dict[int, int]:
    """Los segundos de cada unidad que aparece, y cuántas hay de ella."""
    return {
        segundos: int(hallado[1])
        for unidad, segundos in _UNIDADES.items()
        if (hallado := re.search(rf"\b(\d{{1,9}}) (?:{unidad})", texto))
    }
