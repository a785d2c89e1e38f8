"""Escalas, pesos, retrasos y ajustes manuales."""

from decimal import Decimal
from fractions import Fraction

import pytest

from autograder.docente.calificacion.ajustes import Ajustes
from autograder.docente.calificacion.escala import ESCALAS
from autograder.docente.calificacion.notas import calcular_nota
from autograder.docente.modelo import Calificacion, Correccion, Entrega
from autograder.errores import ErrorDeUso
from autograder.resultado import Resultado, ResultadoFuncion
from tests.docente.apoyo import hoja

PLAZO = """
[plazo]
limite = 2026-10-24
zona = "Europe/Madrid"
descuento_por_dia = 10
descuento_maximo = 30
"""


def excepcion(quien, *lineas):
    return "\n".join(["", "[[excepcion]]", f"estudiante = '{quien}'", *lineas, ""])


@pytest.mark.parametrize(
    ("escala", "notas"),
    [
        ("0-100", {"0": "0", "62.345": "62.35", "100": "100"}),
        ("peru", {"0": "0", "52.25": "10.5", "87.5": "17.5", "100": "20"}),
        ("espana", {"0": "0", "49.5": "5", "62.5": "6.3", "100": "10"}),
        ("colombia", {"0": "0", "57": "2.9", "60": "3", "100": "5"}),
        ("chile", {"0": "1", "30": "2.5", "59": "4", "60": "4", "90": "6.3", "100": "7"}),
    ],
)
def test_escalas(escala, notas):
    for puntos, nota in notas.items():
        assert ESCALAS[escala].nota(Fraction(puntos) / 100) == Decimal(nota)


def nota(puntos, **ajustes):
    funciones = {str(i): ResultadoFuncion(u, "mal", p, m) for i, (u, p, m) in enumerate(puntos)}
    fila = Calificacion(Entrega("a"), correccion=Correccion(Resultado(funciones)))
    return calcular_nota(fila, Ajustes(**ajustes))


def test_el_error_de_coma_flotante_no_baja_una_nota():
    puntos = [("u", 0.1, 1)] * 9 + [("u", 0.35, 1)]
    assert sum([0.1] * 9 + [0.35]) <= 1.25
    assert nota(puntos, escala=ESCALAS["espana"]).nota == Decimal("1.3")


def test_los_pesos_cambian_la_nota_y_no_los_puntos():
    fila = nota([("u", 5, 10), ("v", 30, 30)], pesos={"u": Decimal(3), "v": Decimal(1)})
    assert (fila.puntos, fila.finales, fila.nota) == (35, 25, Decimal("62.5"))


def test_con_menos_unidades_el_maximo_es_el_de_esas(aula):
    ana = aula.calificar({"ana.py": "0.5"}, ajustes="unidades = ['e1_perdida']")["ana"]
    assert (ana["puntos"], ana["nota"], ana["e1_perdida"]) == ("6", "50", "6")
    assert "e2_gradiente" not in ana


@pytest.mark.parametrize(
    ("cuando", "dias", "esperada"),
    [
        ("24-23-59-59", "0", "80"),
        ("25-00-00-00", "1", "72"),
        ("25-23-59-30", "1", "72"),  # ese día se atrasa el reloj, y dura 25 horas
        ("26-00-00-00", "2", "64"),
        ("31-12-00-00", "7", "56"),
    ],
)
def test_retraso(aula, cuando, dias, esperada):
    ana = aula.calificar({f"T_ana_attempt_2026-10-{cuando}_t.py": "0.8"}, ajustes=PLAZO)["ana"]
    assert (ana["puntos"], ana["dias_de_retraso"], ana["nota"]) == ("80", dias, esperada)


@pytest.mark.parametrize(
    ("limite", "entrega", "dias"),
    [
        ("2026-10-20 23:59", "2026-10-20-23-59-30", "0"),
        ("2026-10-20 23:59", "2026-10-21-23-59-59", "1"),
        ("2026-03-28 23:59", "2026-03-30-00-30-00", "2"),  # al adelantar el reloj pasan 23.5 horas
    ],
)
def test_el_retraso_se_cuenta_en_el_reloj_y_sin_segundos(aula, limite, entrega, dias):
    ajustes = PLAZO.replace("2026-10-24", f'"{limite}"')
    filas = aula.calificar({f"T_ana_attempt_{entrega}_t.py": "1"}, ajustes=ajustes)
    assert filas["ana"]["dias_de_retraso"] == dias


def test_cambiar_el_plazo_conserva_los_ajustes_y_no_corrige_de_nuevo(aula):
    clase = {f"T_{quien}_attempt_2026-10-25-12-00-00_t.py": "0.5" for quien in "abcd"}
    clase["T_e_attempt_2026-10-20-12-00-00_t.pdf"] = "%PDF"
    ajustes = (
        PLAZO
        + excepcion("A", "prorroga = 2026-10-25")
        + excepcion("b", "puntos = 2.5", "motivo = 'Errata'")
        + excepcion("b", "puntos = -1", "motivo = 'Formato'")
        + excepcion("c", "puntos = 90", "motivo = 'Tope'")
        + excepcion("e", "nota = 70", "motivo = 'A mano'")
    )
    filas = aula.calificar(clase, ajustes=ajustes)
    assert [fila["nota"] for fila in filas.values()] == ["50", "46.5", "100", "45", "70"]
    assert (filas["e"]["estado"], filas["e"]["puntos"]) == ("calificada", "")
    filas = aula.calificar(clase, ajustes=ajustes.replace("10-24", "10-26"))
    assert [fila["nota"] for fila in filas.values()] == ["50", "51.5", "100", "50", "70"]
    assert aula.llamadas == []
    assert "+2.5 puntos: Errata" in aula.texto("estudiantes/b.html")


def test_una_prorroga_nunca_adelanta_el_plazo(aula):
    ajustes = PLAZO + excepcion("ana", "prorroga = 2026-10-20")
    filas = aula.calificar({"T_ana_attempt_2026-10-22-12-00-00_t.py": "1"}, ajustes=ajustes)
    assert filas["ana"]["nota"] == "100"


def test_sin_fecha_no_se_inventa_el_retraso(aula):
    clase = {"ana_LATE_1_20_t.py": "1", "luis_2_21_t.py": "1"}
    filas = aula.calificar(clase, ajustes=PLAZO)
    assert [(f["nota"], f["estado"]) for f in filas.values()] == [
        ("100", "revisar"),
        ("100", "calificada"),
    ]
    assert "No consta la fecha" in aula.texto("informe.html")
    filas = aula.calificar(clase, ajustes=PLAZO + excepcion(1, "entregado = '2026-10-25 08:00'"))
    assert (filas["ana_1"]["nota"], filas["ana_1"]["estado"]) == ("90", "calificada")


def test_la_hoja_de_moodle_da_la_fecha_y_delata_una_prorroga(aula):
    clase = {"Ana_1_assignsubmission_file/t.py": "1"}
    moodle = hoja((1, "Ana", "domingo, 25 de octubre de 2026, 00:01"))
    moodle = moodle.replace("para calificar", "para calificar - 2 minutos después")
    ana = aula.calificar(clase, ajustes=PLAZO, moodle=moodle)["Ana_1"]
    assert (ana["nota"], ana["estado"]) == ("90", "calificada")
    moodle = moodle.replace("calificar", "calificar - Prórroga concedida hasta el lunes")
    assert "prórroga" in aula.calificar(clase, ajustes=PLAZO, moodle=moodle)["Ana_1"]["causa"]


@pytest.mark.parametrize(
    ("bloques", "causa"),
    [
        (excepcion("ana perez", "nota = 5", "motivo = 'x'"), "«Ana Pérez_1» y «Ana Pérez_2»"),
        (excepcion("Luis Sotto", "prorroga = 2026-10-30"), "decir «Luis Soto»"),
        (excepcion("Nadie", "nota = 5", "motivo = 'x'"), "«Nadie», que no está"),
        (excepcion(3, "nota = 5", "motivo = 'x'") * 2, "dos veces «nota»"),
    ],
)
def test_un_ajuste_no_cae_en_quien_no_es(aula, bloques, causa):
    nombres = enumerate(["Ana Pérez", "Ana Pérez", "Luis Soto"], 1)
    clase = {f"{nombre}_{i}_assignsubmission_file/t.py": "1" for i, nombre in nombres}
    with pytest.raises(ErrorDeUso, match=causa):
        aula.calificar(clase, ajustes=PLAZO + bloques)
    assert not aula.salida.exists()


def test_la_prorroga_de_quien_aun_no_entrega_solo_se_avisa(aula):
    aula.calificar({"ana.py": "1"}, ajustes=PLAZO + excepcion("Luis", "prorroga = 2026-10-30"))
    assert "no se aplicó a nadie" in aula.acta.avisos[0]
