from datetime import UTC, datetime

import pytest
from dateutil.tz import gettz

from autograder.docente.integraciones.nbgrader.fechas import en_utc

ZONAS = """
    UTC America/Lima America/Mexico_City America/Havana America/Santiago America/St_Johns
    America/Los_Angeles Europe/Madrid Atlantic/Canary Europe/Dublin Europe/London Asia/Kolkata
    Asia/Kathmandu Asia/Shanghai Asia/Manila Australia/Lord_Howe Pacific/Guam Etc/GMT+5 EST5EDT
""".split()  # noqa: SIM905
# Invierno, verano, y las dos veces que en Madrid son las 2:30 del 25 de octubre.
INSTANTES = ["2026-01-15 03:00", "2026-07-15 23:30", "2026-10-25 00:30", "2026-10-25 01:30"]


@pytest.mark.parametrize("zona", ZONAS)
@pytest.mark.parametrize("formato", ["%Y-%m-%d %H:%M:%S.%f %Z", "%Y-%m-%d %H:%M:%S %z"])
def test_se_lee_lo_que_el_intercambio_escribe_en_cualquier_zona(zona, formato):
    for instante in map(datetime.fromisoformat, INSTANTES):
        escrita = instante.replace(tzinfo=UTC).astimezone(gettz(zona)).strftime(formato)
        assert en_utc(escrita, zona) == instante, escrita


@pytest.mark.parametrize(
    "escrita",
    [
        "2026-10-06 02:00:00.000000 -05",
        "2026-10-06T02:00:00-05:00",
        "2026-10-06 02:00:00 America/Lima",
        "2026-10-06 09:00:00.000000 CEST",
        "2026-10-06 12:30:00.000000 +0530",
        "2026-10-06 07:00:00.000000 GMT",
        "2026-10-06 07:00:00",
    ],
)
def test_si_no_hay_duda_no_hace_falta_la_zona_del_curso(escrita):
    assert en_utc(escrita) == datetime(2026, 10, 6, 7)


@pytest.mark.parametrize(
    ("escrita", "causa"),
    [
        ("2026-10-06 02:00:00 CST", "de qué zona horaria es CST"),
        ("2026-10-06 02:00:00 Marte/Olimpo", "de qué zona horaria"),
        ("ayer", "no se entiende"),
    ],
)
def test_lo_ambiguo_no_se_adivina(escrita, causa):
    with pytest.raises(ValueError, match=causa):
        en_utc(escrita, "America/Lima")
