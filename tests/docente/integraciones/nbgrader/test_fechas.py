from datetime import UTC, datetime

import pytest
from dateutil.tz import gettz
from nbgrader import coursedir, utils

from autograder.docente.integraciones.nbgrader.fechas import (
    en_utc,
    leer_bien_las_fechas,
    otras_lecturas,
    parse_utc,
)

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


@pytest.mark.parametrize("hora", ["23:59:00", "23:59:59", "18:00:00", "08:30:00", "23:55:00"])
def test_una_hora_corriente_no_tiene_otra_lectura(hora):
    assert otras_lecturas(datetime.fromisoformat(f"2026-10-05 {hora}")) == []


@pytest.mark.parametrize("zona", "-03 -0300 -04 -0400 -05 -0500 -06 -0600 +0100 +02 +0530".split())  # noqa: SIM905
@pytest.mark.parametrize("hora", ["23:59:00", "18:00:00", "08:30:00"])
def test_de_una_fecha_mal_leida_se_recupera_la_que_se_escribio(hora, zona):
    escrita = f"2026-10-05 {hora} {zona}"
    assert en_utc(escrita) in otras_lecturas(parse_utc(escrita))


@pytest.mark.parametrize(
    ("zona", "hora"), [("-03", 15), ("+0200", 10), ("CEST", 10), ("CET", 10), ("UTC", 12)]
)
def test_nbgrader_pasa_a_leer_bien_una_fecha_limite(zona, hora):
    leer_bien_las_fechas("UTC")
    assert utils.parse_utc(f"2026-07-01 12:00:00 {zona}") == datetime(2026, 7, 1, hora)
    assert utils.parse_utc(None) is None


def test_una_zona_ambigua_no_vale_de_limite_ni_impide_recoger():
    leer_bien_las_fechas("UTC")
    with pytest.raises(ValueError, match="no se sabe de qué zona horaria es CST"):
        utils.parse_utc("2026-01-15 12:00:00 CST")
    assert coursedir.parse_utc("2026-01-15 12:00:00 CST") == datetime(2026, 1, 15, 12)
