"""Lee una fecha como las que el intercambio escribe en la zona de `Exchange.timezone`.

nbgrader las lee mal: toma `-05` por cinco segundos, y una abreviatura como `CEST`, por UTC.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo, available_timezones

from dateutil import parser, tz

_CON_NOMBRE = re.compile(r"(.*\d) +([A-Za-z][\w+-]*/[\w/+-]+|[A-Za-z]{3,})")
_ANTES_DEL_DESFASE = re.compile(r"(?i)(?<= )(UTC|GMT)(?=[+-]\d)")
"""En `UTC-5`, dateutil entendería cinco horas al este."""


def en_utc(escrita: str, zona: str = "UTC") -> datetime:
    """Ese instante en UTC y sin zona, como lo guarda nbgrader. `zona` es la del curso.

    Lanza `ValueError`, con la causa, si el texto no señala un único instante.
    """
    escrita = _ANTES_DEL_DESFASE.sub("", escrita.strip())
    partes = _CON_NOMBRE.fullmatch(escrita)
    try:
        fecha = parser.parse(partes[1] if partes else escrita)
    except (ValueError, OverflowError):
        raise ValueError("no se entiende la fecha") from None
    if partes and fecha.tzinfo is None:
        return fecha - _desfase(fecha, partes[2], zona)
    return fecha.astimezone(UTC).replace(tzinfo=None) if fecha.tzinfo else fecha


def dice_su_zona(escrita: str) -> bool:
    """De una fecha que `en_utc` entiende, si trae su zona o su desfase."""
    return bool(_CON_NOMBRE.fullmatch(escrita) or parser.parse(escrita).tzinfo)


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
    suyas = (f for f in locales if str(f.tzname()).lower() == abreviatura.lower())
    return {f.utcoffset() or timedelta() for f in suyas}
