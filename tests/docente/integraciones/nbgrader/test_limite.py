"""Cómo lee nbgrader una fecha límite con nuestro bloque, y qué delata a una leída sin él."""

from datetime import datetime

import pytest
from nbgrader import coursedir, utils
from nbgrader.apps import api
from traitlets.config import Config

from autograder.docente.integraciones.nbgrader.fechas import en_utc
from autograder.docente.integraciones.nbgrader.limite import (
    leer_bien_las_fechas,
    otras_lecturas,
    parse_utc,
)

ZONAS = "-03 -0300 -04 -0400 -05 -0500 -06 -0600 +0100 +02 +0530".split()  # noqa: SIM905


@pytest.fixture
def configuracion(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    leer_bien_las_fechas(c := Config())
    return c


@pytest.mark.parametrize("hora", ["23:59:00", "23:59:59", "18:00:00", "08:30:00", "23:55:00"])
def test_una_hora_corriente_no_tiene_otra_lectura(hora, tmp_path):
    assert otras_lecturas(datetime.fromisoformat(f"2026-10-05 {hora}"), tmp_path) == []


@pytest.mark.parametrize("zona", ZONAS)
@pytest.mark.parametrize("hora", ["23:59:00", "18:00:00", "08:30:00"])
def test_de_una_fecha_mal_leida_se_recupera_la_que_se_escribio(hora, zona, tmp_path):
    escrita = f"2026-10-05 {hora} {zona}"
    assert en_utc(escrita) in otras_lecturas(parse_utc(escrita), tmp_path)


def test_una_hora_rara_deja_de_estar_en_duda_al_ponerla_otra_vez(configuracion, tmp_path):
    assert otras_lecturas(datetime(2027, 1, 2, 4, 50), tmp_path)
    assert not otras_lecturas(utils.parse_utc("2027-01-01 23:50:00 -05"), tmp_path)


@pytest.mark.parametrize(
    ("escrita", "hora"),
    [
        *[(f"2026-07-13 12:00:00 {zona}", 10) for zona in ("+0200", "CEST", "CET", "UTC+2")],
        *[(f"2026-07-13 12:00:00{zona}", 12) for zona in ("", " UTC", " utc")],
        ("2026-07-13 12:00:00 America/Lima ", 17),
        ("2026-07-13T12:00 -0500", 17),
        ("2026-07-13T12:00:00 UTC-5", 17),
        ("13/07/2026 12:00 PM GMT-5", 17),
    ],
)
def test_nbgrader_pasa_a_leer_bien_una_fecha_limite(configuracion, escrita, hora):
    assert utils.parse_utc(escrita) == datetime(2026, 7, 13, hora)
    assert utils.parse_utc(None) is None


@pytest.mark.parametrize(
    "escrita", ["2026-01-15 12:00:00 CST", "2026-01-15 12:00 America/Limma", "05/01/2027 23:59 -05"]
)
def test_una_fecha_limite_ambigua_se_rechaza(configuracion, escrita):
    with pytest.raises((ValueError, SystemExit), match="Escríbela como"):
        utils.parse_utc(escrita)


@pytest.mark.parametrize("modulo", [api, coursedir])
def test_la_de_una_entrega_se_lee_en_la_zona_del_curso_y_nunca_se_rechaza(configuracion, modulo):
    assert modulo.parse_utc("2026-01-15 12:00:00 CST") == datetime(2026, 1, 15, 12)
    configuracion.Exchange.timezone = "America/Mexico_City"  # puede ir después del bloque
    assert modulo.parse_utc("2026-01-15 12:00:00 CST") == datetime(2026, 1, 15, 18)


@pytest.mark.parametrize("en_los_ajustes", [True, False])
def test_si_el_curso_tiene_zona_una_fecha_limite_debe_decir_la_suya(
    configuracion, tmp_path, monkeypatch, en_los_ajustes
):
    monkeypatch.setattr(
        "autograder.docente.integraciones.nbgrader.limite.en_una_orden", lambda: True
    )
    assert utils.parse_utc("2026-07-13 12:00:00") == datetime(2026, 7, 13, 12)
    if en_los_ajustes:
        (tmp_path / "ajustes.toml").write_text("[plazo]\nzona = 'America/Lima'")
    else:
        configuracion.Exchange.timezone = "America/Lima"
    with pytest.raises(SystemExit, match="Escríbela como"):
        utils.parse_utc("2026-07-13 12:00:00")
    for zona in (" UTC", "Z", " +00", "+00:00"):
        assert utils.parse_utc(f"2026-07-13 12:00:00{zona}") == datetime(2026, 7, 13, 12)
