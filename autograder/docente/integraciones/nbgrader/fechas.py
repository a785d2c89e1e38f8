"""Las fechas de un curso: las de las entregas, en la zona de `Exchange.timezone`, y la límite.

nbgrader las lee mal: toma `-05` por cinco segundos, y una abreviatura como `CEST`, por UTC.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo, available_timezones

from dateutil import parser, tz
from nbgrader import coursedir, utils
from nbgrader.exchange.default import collect
from nbgrader.utils import parse_utc

_CON_NOMBRE = re.compile(r"(.*\d) +([A-Za-z][\w+-]*/[\w/+-]+|[A-Za-z]{3,})")
_DESFASES = [minutos for minutos in range(-12 * 60, 14 * 60 + 1, 30) if minutos]
_DESFASES_DE_MINUTOS_JUSTOS = [-6 * 60, -3 * 60]
"""`-0600` y `-0300`, que mal leídos suman 10 y 5 minutos. Son los de México y el Cono Sur."""


def leer_bien_las_fechas(zona: str) -> None:
    """Sustituye `parse_utc` en este proceso: nbgrader no deja configurarlo, ni guarda el texto."""

    def limite(fecha: datetime | str | None) -> datetime | None:
        if not isinstance(fecha, str) or _la_entiende_nbgrader(fecha):
            return parse_utc(fecha)
        return en_utc(fecha, zona)

    def de_una_entrega(fecha: str) -> datetime:
        with suppress(ValueError):  # no debe impedir recoger las demás: al corregirla, se revisa
            return en_utc(fecha, zona)
        return parse_utc(fecha)

    utils.parse_utc = limite
    collect.parse_utc = coursedir.parse_utc = de_una_entrega


def _la_entiende_nbgrader(escrita: str) -> bool:
    partes = escrita.split(" ")
    return len(partes) == 3 and partes[2][:1].isalpha() and tz.gettz(partes[2]) is not None


def otras_lecturas(limite: datetime) -> list[datetime]:
    """Qué pudo querer decir una fecha límite que nbgrader guardó sin `leer_bien_las_fechas`.

    La delata una hora rara, como las 23:59:05, que es corriente al deshacer el error.
    """
    if _es_corriente(limite):
        return []
    escritas = [
        (limite + timedelta(seconds=segundos), timedelta(minutes=minutos))
        for minutos in (_DESFASES if limite.second else _DESFASES_DE_MINUTOS_JUSTOS)
        for segundos in _como_lo_lee_nbgrader(minutos)
    ]
    posibles = [(hora, desfase) for hora, desfase in escritas if _es_corriente(hora)]
    if not posibles and limite.second not in (0, 59):
        posibles = [(hora, desfase) for hora, desfase in escritas if hora.second in (0, 59)]
    return [hora - desfase for hora, desfase in posibles]


def _como_lo_lee_nbgrader(minutos: int) -> list[int]:
    """Los segundos por los que toma ese desfase, escrito como `-0500` y como `-05`."""
    horas, resto = divmod(abs(minutos), 60)
    signo = -1 if minutos < 0 else 1
    return [signo * (100 * horas + resto), *([] if resto else [signo * horas])]


def _es_corriente(hora: datetime) -> bool:
    minutos = {0: (0, 15, 30, 45, 55, 59), 59: (14, 29, 44, 59)}
    return hora.minute in minutos.get(hora.second, ())


def en_utc(escrita: str, zona: str = "UTC") -> datetime:
    """Ese instante en UTC y sin zona, como lo guarda nbgrader. `zona` es la del curso.

    Lanza `ValueError`, con la causa, si el texto no señala un único instante.
    """
    partes = _CON_NOMBRE.fullmatch(escrita)
    try:
        fecha = parser.parse(partes[1] if partes else escrita)
    except (ValueError, OverflowError):
        raise ValueError("no se entiende la fecha") from None
    if partes and fecha.tzinfo is None:
        return fecha - _desfase(fecha, partes[2], zona)
    return fecha.astimezone(UTC).replace(tzinfo=None) if fecha.tzinfo else fecha


def _desfase(fecha: datetime, nombre: str, zona: str) -> timedelta:
    if "/" in nombre and (nombrada := tz.gettz(nombre)):
        return nombrada.utcoffset(fecha) or timedelta()
    desfases = _desfases(fecha, nombre, [tz.gettz(zona), UTC]) or _desfases(
        fecha, nombre, map(ZoneInfo, available_timezones())
    )
    if len(desfases) != 1:
        raise ValueError(
            f"no se sabe de qué zona horaria es {nombre}: pon en nbgrader_config.py el mismo "
            "Exchange.timezone que usan los estudiantes"
        )
    return desfases.pop()


def _desfases(fecha: datetime, abreviatura: str, zonas: Iterable[tzinfo | None]) -> set[timedelta]:
    """Los que tiene esa abreviatura en esas zonas. Al atrasar el reloj se repite una hora."""
    locales = (fecha.replace(tzinfo=z, fold=vez) for z in zonas if z for vez in (0, 1))
    return {f.utcoffset() or timedelta() for f in locales if f.tzname() == abreviatura}
