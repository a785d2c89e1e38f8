"""Hace que nbgrader lea bien una fecha límite, y reconoce las que ya guardó mal leídas."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from dateutil import tz
from nbgrader import coursedir, utils
from nbgrader.apps import api, zipcollectapp
from nbgrader.apps.baseapp import NbGrader
from nbgrader.exchange.default import collect
from nbgrader.utils import parse_utc
from traitlets.config import Application, Config

from autograder import disco
from autograder.docente.calificacion.ajustes import AJUSTES, leer_ajustes
from autograder.docente.integraciones.nbgrader.curso import zona_del_curso
from autograder.docente.integraciones.nbgrader.enlace import enlazado
from autograder.docente.integraciones.nbgrader.fechas import dice_su_zona, en_utc
from autograder.errores import ErrorDeUso

_BIEN_LEIDAS = f"{disco.PRIVADA}/limites.json"
_DIA_Y_MES = re.compile(r"(\d\d?)[/.-](\d\d?)[/.-]")
_DESFASES = [minutos for minutos in range(-12 * 60, 14 * 60 + 1, 30) if minutos]
_DESFASES_DE_MINUTOS_JUSTOS = [-6 * 60, -3 * 60]
"""`-0600` y `-0300`, que mal leídos suman 10 y 5 minutos. Son los de México y el Cono Sur."""


def leer_bien_las_fechas(c: Config) -> None:
    """Sustituye `parse_utc` en este proceso: nbgrader no deja configurarlo, ni guarda el texto."""
    carpeta = Path.cwd()

    def limite(escrita: datetime | str | None) -> datetime | None:
        if not isinstance(escrita, str):
            return parse_utc(escrita)
        raiz = carpeta / c.CourseDirectory.get("root", ".")
        fecha, ruta = _leer(escrita.strip(), zona_del_curso(c), raiz), raiz / _BIEN_LEIDAS
        disco.guardar_estado(ruta, disco.leer_estado(ruta) | {fecha.isoformat(): escrita})
        return fecha

    def de_una_entrega(escrita: datetime | str | None) -> datetime | None:
        with suppress(ValueError):  # no debe impedir recoger las demás: al corregirla, se revisa
            if isinstance(escrita, str):
                return en_utc(escrita, zona_del_curso(c))
        return parse_utc(escrita)

    utils.parse_utc = limite
    for modulo in (api, collect, coursedir, zipcollectapp):
        modulo.parse_utc = de_una_entrega


def _leer(escrita: str, zona: str, raiz: Path) -> datetime:
    with suppress(ValueError, ErrorDeUso):
        if not _vale_en_dos_ordenes(escrita):
            if _nombra_su_zona(escrita):
                return parse_utc(escrita)
            fecha = en_utc(escrita, zona)
            # Para un programa que usa `Gradebook`, sin zona es UTC. Quien la teclea usa la suya.
            es_clara = dice_su_zona(escrita) or not en_una_orden()
            if es_clara or (zona == "UTC" and _ajustes_en_utc(raiz)):
                return fecha
    causa = (
        f"No sé qué instante es «{escrita}». Escríbela como «2026-10-05 23:59:00 -06» o como "
        "«2026-10-05 23:59:00 America/Mexico_City»."
    )
    # Una orden de nbgrader mostraría toda la traza. El servidor de Formgrader no debe cerrarse.
    raise (SystemExit if en_una_orden() else ValueError)(causa)


def en_una_orden() -> bool:
    """Si este proceso es el de una orden de nbgrader."""
    return Application.initialized() and isinstance(Application.instance(), NbGrader)


def _ajustes_en_utc(raiz: Path) -> bool:
    """Si dan otra `zona`, una hora escrita sin ella puede ser la local."""
    ruta = raiz / AJUSTES
    zona = leer_ajustes(ruta, enlazado(raiz)).plazo.zona if ruta.exists() else None
    return zona is None or str(zona) == "UTC"


def _vale_en_dos_ordenes(escrita: str) -> bool:
    """`05/01/2027` es de enero para quien la escribe, y de mayo para nbgrader."""
    numeros = set(map(int, par.groups())) if (par := _DIA_Y_MES.match(escrita)) else set()
    return len(numeros) == 2 and max(numeros) <= 12


def _nombra_su_zona(escrita: str) -> bool:
    """Es lo único que nbgrader lee bien tras la hora. Para él, `CET` tiene horario de verano."""
    partes = escrita.split(" ")
    return len(partes) == 3 and partes[2][:1].isalpha() and tz.gettz(partes[2]) is not None


def otras_lecturas(limite: datetime, raiz: Path) -> list[datetime]:
    """Qué pudo querer decir una fecha límite que nbgrader guardó sin `leer_bien_las_fechas`.

    La delata una hora rara, como las 23:59:05, que es corriente al deshacer el error.
    """
    if _es_corriente(limite) or limite.isoformat() in disco.leer_estado(raiz / _BIEN_LEIDAS):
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
