"""Leer y comparar lo que escribe una persona: texto, nombres, números y fechas."""

from __future__ import annotations

import re
import unicodedata
from datetime import datetime, time
from decimal import Decimal
from functools import lru_cache

from dateutil import parser


def palabras(texto: str) -> list[str]:
    """Las palabras del texto, sin mayúsculas, tildes ni signos."""
    letras = unicodedata.normalize("NFKD", texto).casefold()
    return re.findall(r"[^\W_]+", "".join(c for c in letras if not unicodedata.combining(c)))


@lru_cache(maxsize=50_000)
def clave(texto: str) -> str:
    """Lo que tienen en común dos formas de escribir el mismo nombre."""
    return " ".join(palabras(texto))


def junto(texto: str) -> str:
    """Como `clave`, y sin espacios: «O'Neil» y «ONeil» dan lo mismo."""
    return clave(texto).replace(" ", "")


def sin_numero_de_copia(nombre: str) -> str:
    """El nombre sin el «(1)» con que Drive y los navegadores distinguen los que se repiten."""
    return re.sub(r" ?\(\d{1,4}\)(?=(\.\w+)?$)", "", nombre)


def a_numero(valor: object) -> Decimal:
    """Un número con punto o coma decimal. Lanza `ValueError` con la causa."""
    if isinstance(valor, str):
        texto = valor.strip().replace("−", "-").replace(",", ".")
        if re.fullmatch(r"[+-]?[1-9]\d{0,2}\.\d{3}", texto):
            raise ValueError(f"«{valor}» puede llevar decimales o miles; usa dos decimales")
        if re.fullmatch(r"[+-]?\d{0,9}\.?\d{1,9}", texto):
            return Decimal(texto)
    elif isinstance(valor, int | float) and not isinstance(valor, bool) and abs(valor) < 1e9:
        return Decimal(str(valor))
    raise ValueError(f"«{valor}» no es un número")


_MESES = "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"
_DIAS = "lunes martes miércoles jueves viernes sábado domingo miercoles sabado"


class _Bilingue(parser.parserinfo):
    JUMP = [*parser.parserinfo.JUMP, "de", "del", "las", "la", *_DIAS.split()]
    MONTHS = [
        (*ingles, mes, mes[:3], *(("setiembre", "set") if mes == "septiembre" else ()))
        for ingles, mes in zip(parser.parserinfo.MONTHS, _MESES.split(), strict=True)
    ]


def a_fecha(valor: object, sin_hora: time = time.min) -> datetime:
    """Una fecha en español, en inglés o en cifras. Lanza `ValueError` si es dudosa."""
    texto = re.sub(
        r"(?i)\b([ap])\.\s?m\.", r"\1m", " ".join(unicodedata.normalize("NFC", str(valor)).split())
    )
    texto = re.sub(r"(?i) a las? ", " ", texto)
    ejemplo = "escríbela como 2026-10-25 23:59"
    # Siglas como «PET» o «GMT-5» no significan lo mismo en todos los programas.
    if not re.search(r"\d{4}", texto) or re.search(r"(?i)(gmt|utc)\s*[+-]", texto):
        raise ValueError(f"no entiendo la fecha «{valor}»; {ejemplo}")

    def zona(siglas: str | None, desfase: int | None) -> int | None:
        if siglas and desfase is None:
            raise ValueError(siglas)
        return desfase

    # Si el texto es completo y claro, no cambia con el relleno ni con el orden de día y mes.
    try:
        una, otra = (
            parser.parse(texto, _Bilingue(), default=relleno, dayfirst=dia, tzinfos=zona)
            for relleno, dia in (
                (datetime(2000, 1, 1), False),
                (datetime(2004, 3, 3), not re.match(r"\d{4}", texto)),
            )
        )
        una.utcoffset()
    except (ValueError, OverflowError):
        raise ValueError(f"no entiendo la fecha «{valor}»; {ejemplo}") from None
    if una != otra or not 1970 < una.year < 3000:
        raise ValueError(f"la fecha «{valor}» está incompleta o admite dos lecturas; {ejemplo}")
    de_tarde = parser.parse(texto, _Bilingue(), default=una.replace(hour=23), tzinfos=zona)
    if de_tarde.hour != una.hour:
        return datetime.combine(una.date(), sin_hora, una.tzinfo)
    return una
