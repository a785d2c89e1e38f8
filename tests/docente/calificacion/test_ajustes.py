"""El archivo de ajustes, y las fechas tal como se escriben."""

import re
from datetime import UTC, datetime, time
from decimal import Decimal

import pytest

from autograder import cargar
from autograder.docente.calificacion.ajustes import Ajustes, leer_ajustes, plantilla
from autograder.docente.calificacion.escala import ESCALAS
from autograder.docente.recepcion.textos import a_fecha
from autograder.errores import ErrorDeUso


@pytest.fixture
def leer(tmp_path):
    def leer(texto, codificacion="utf-8"):
        (tmp_path / "a.toml").write_bytes(texto.encode(codificacion))
        return leer_ajustes(tmp_path / "a.toml", cargar())

    return leer


def test_la_plantilla_no_cambia_nada_y_sus_ejemplos_valen(leer):
    texto = plantilla(cargar())
    assert leer(texto + "\n") == leer("") == Ajustes()
    ajustes = leer(re.sub(r"(?m)^# (?=\w+ = |\[\[)", "", texto))
    assert ajustes.pesos == {"e1_perdida": 40, "e2_gradiente": 60}
    assert (ajustes.plazo.descuento_maximo, len(ajustes.excepciones)) == (50, 4)


@pytest.mark.parametrize("codificacion", ["utf-8-sig", "cp1252", "utf-16"])
def test_como_lo_escribe_una_persona(leer, codificacion):
    texto = (
        'Título = "Año 1"\nescala = "PERÚ"\nunidades = "E1_Perdida"\n[Plazo]\n'
        '"Límite" = "25/10/2026 23:59"\nzona = "america/lima"\ndescuento_por_dia = "7,5 %"\n'
    ).replace("Título", '"Título"')
    ajustes = leer(texto.replace("\n", "\r\n").replace("= ", "=\xa0"), codificacion)
    assert (ajustes.titulo, ajustes.unidades) == ("Año 1", ("e1_perdida",))
    assert (ajustes.escala, ajustes.plazo.descuento_por_dia) == (ESCALAS["peru"], Decimal("7.5"))
    en_lima = [datetime(2026, 10, 26, *hora, tzinfo=UTC) for hora in ((4, 59, 30), (5, 0, 0))]
    assert [ajustes.plazo.dias_de_retraso(fecha) for fecha in en_lima] == [0, 1]


@pytest.mark.parametrize(
    ("texto", "causa"),
    [
        ("[plazo]\ndescuento_por_dya = 1", "«descuento_por_dya».*«descuento_por_dia»"),
        ("[escala]\ntitulo = 'x'", "en «escala», no conozco la clave «titulo»"),
        ("version = 2\nnueva = 1", "versión 2"),
        ("unidades = ['e1_perdia']", "«e1_perdia».*«e1_perdida»"),
        ("unidades = []", "al menos una"),
        ("pesos = {e1_perdida = 2}", "faltan e2_gradiente"),
        ("unidades = ['e1_perdida']\npesos = {e1_perdida = 0}", "son cero"),
        ("escala = 'marte'", "«marte»; valen 0-100, peru"),
        ("[escala]\nmaxima = 20", "«aprobado»"),
        ("[escala]\nmaxima = nan", "no es un número"),
        ("[plazo]\nlimite = 2026-10-25", "falta la zona"),
        ("[plazo]\nlimite = '05/10/2026'", "dos lecturas"),
        ("[plazo]\nzona = 'Lima'", "America/Lima"),
        ("[plazo]\ndescuento_por_dia = 0.1", '"10 %" o "0.1 %"'),
        ("[plazo]\ndescuento_por_dia = -10", "entre 0 y 100"),
        ("\n[plazo]\ndescuento_por_dia = 7,5", "línea 3.*7,5"),
        ("[[excepcion]]\nestudiante = 'a'\npuntos = 1", "«motivo»"),
        ("[[excepcion]]\npuntos = 1", "«estudiante»"),
        ("[[excepcion]]\nestudiante = 'a'\nnota = 101\nmotivo = 'x'", "fuera de la escala"),
        ("[[excepcion]]\nestudiante = 'a'\nprorroga = 2026-10-25", "«zona»"),
    ],
)
def test_un_error_se_nombra(leer, texto, causa):
    with pytest.raises(ErrorDeUso, match=causa):
        leer(texto)


@pytest.mark.parametrize(
    "escrita",
    [
        "lunes, 5 de octubre de 2026, 22:30",
        "Lunes, 5 de Octubre de 2026, 10:30 p. m.",
        "Monday, 5 October 2026, 10:30 PM",
        "Monday, October 5, 2026, 10:30\u202fPM",
        "5 oct 2026 a las 22:30",
        "2026-10-05T22:30:00",
        "2026/10/05 22:30",
    ],
)
def test_formas_de_escribir_una_fecha(escrita):
    assert a_fecha(escrita, time.max) == datetime(2026, 10, 5, 22, 30)


def test_la_hora_que_falta_no_se_confunde_con_la_medianoche():
    assert a_fecha("2026-10-05", time.max).time() == time.max
    assert a_fecha("2026-10-05 00:00", time.max).time() == time.min


@pytest.mark.parametrize(
    "escrita",
    ["05/10/2026", "25/10/26", "octubre de 2026", "5 de octubre", "2026-02-30", "46300", "mañana"]
    + ["2026-10-05 10:00 PET", "2026-10-05 10:00 GMT-5", "20262026202620262026"],
)
def test_una_fecha_dudosa_no_se_adivina(escrita):
    with pytest.raises(ValueError, match="escríbela como"):
        a_fecha(escrita)
