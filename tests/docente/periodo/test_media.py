"""La nota del periodo: descartes, exenciones, notas de fuera y lo que se sube."""

import re
from fractions import Fraction
from itertools import combinations
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.docente.abrir.formulario import editar
from autograder.docente.periodo.ajustes import leer_ajustes, plantilla
from autograder.docente.periodo.libro import llevar_libro
from autograder.docente.periodo.notas import _las_mejores, _media
from autograder.errores import ErrorDeUso
from tests.docente.apoyo import foto, leer_csv
from tests.docente.moodle import resumen
from tests.docente.recepcion.test_canvas import CLASE, libro

LISTA = "codigo,nombre,correo\n017,Ana Paz,ana@example.org\n018,Luis Soto,luis@example.org"
PERU = "escala = 'peru'"


def para_moodle(periodo):
    filas = leer_csv(periodo.salida / "subir/moodle.csv")
    return {fila["Dirección de correo"]: [*fila.values()][-1] for fila in filas}


def entregas(periodo, *logros):
    for logro in logros:
        periodo.entrega({"Ana Paz.py": logro, "Luis Soto.py": "0.5"}, lista=LISTA, ajustes=PERU)


@pytest.mark.parametrize("ultima", ["0.5", "0"])
def test_se_descarta_lo_que_mas_ayuda(periodo, ultima):
    entregas(periodo, "0.45", "1", ultima)
    ana = periodo.libro("pesos = {s1 = 1, s2 = 1, s3 = 2}\ndescartar = 1")["Ana Paz"]
    assert (ana["nota"], ana["descartadas"]) == ("14.5", "s3")


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(st.integers(0, 20), st.integers(1, 9)), min_size=1, max_size=7), st.data()
)
def test_ningun_otro_descarte_da_mas_nota(casillas, datos):
    notas, pesos = (dict(enumerate(map(Fraction, lado))) for lado in zip(*casillas, strict=True))
    cuantas = datos.draw(st.integers(1, len(notas)))
    posibles = (_media(dict(quedan), pesos) for quedan in combinations(notas.items(), cuantas))
    assert _media(_las_mejores(notas, pesos, cuantas), pesos) == max(posibles)


@pytest.mark.parametrize("quien", ["Ana Paz", "paz, ana", "017", "ANA@example.org"])
def test_una_exencion_saca_esa_entrega_de_su_media(periodo, quien):
    entregas(periodo, "ilegible", "1", "0.5")
    filas = periodo.libro(f"[[excepcion]]\nestudiante = '{quien}'\nexento = ['S1']")
    assert resumen(filas, "s1", "nota", "estado") == {
        "Ana Paz": ("exento", "15", "calificada"),
        "Luis Soto": ("10", "10", "calificada"),
    }


@pytest.mark.parametrize("resto", ["", "exento = ['s1', 's2']"])
def test_una_nota_puesta_en_los_ajustes_es_la_que_se_sube(periodo, resto):
    entregas(periodo, "0.5", "0.5")
    filas = periodo.libro(f"[[excepcion]]\nestudiante = '017'\nnota = '10,5'\n{resto}")
    assert ("su media es 10." in filas["Ana Paz"]["causa"]) == (not resto)
    assert para_moodle(periodo) == {"ana@example.org": "10.5", "luis@example.org": "10"}


def test_una_nota_puesta_no_espera_a_una_entrega_que_ya_no_la_cambia(periodo):
    entregas(periodo, "ilegible")
    filas = periodo.libro("[[excepcion]]\nestudiante = '017'\nnota = 9")
    assert resumen(filas, "nota", "estado")["Ana Paz"] == ("9", "calificada")


def test_una_nota_puesta_se_revisa_si_despues_cambia_su_media(periodo):
    def de_ana(ajustes):
        fila = periodo.libro(f"[[excepcion]]\nestudiante = '017'\n{ajustes}")["Ana Paz"]
        assert (fila["estado"] == "calificada") == ("ana@example.org" in para_moodle(periodo))
        return fila["causa"] if fila["estado"] == "revisar" else fila["nota"]

    entregas(periodo, "0.5")
    assert de_ana("nota = 11") == de_ana("nota = 11\nmotivo = 'Participó'") == "11"
    entregas(periodo, "1")
    for _ in range(2):
        assert "un 11 cuando su media era 10, y ahora es 15." in de_ana("nota = 11")
    assert "un 11 con `media = 51`, y ahora es 15." in de_ana("nota = 11\nmedia = 51")
    assert de_ana("nota = 11\nmedia = '15,0'") == de_ana("nota = 11") == "11"
    entregas(periodo, "0")
    assert "su media era 15, y ahora es 10." in de_ana("nota = 11")
    assert de_ana("nota = 12") == "12"
    with pytest.raises(ErrorDeUso, match="solo confirma una «nota»"):
        de_ana("exento = ['s1']\nmedia = 10")


@pytest.mark.parametrize("logro", ["0.5", "0", "ilegible"])
def test_una_nota_puesta_se_revisa_si_despues_cambia_la_escala(periodo, logro):
    def de_ana(escala, ajustes):
        bloque = f"[[excepcion]]\nestudiante = '017'\n{ajustes}"
        return periodo.libro(f"escala = '{escala}'\n{bloque}")["Ana Paz"]

    entregas(periodo, logro)
    assert de_ana("0-100", "nota = 17")["estado"] == "calificada"
    for _ in range(2):
        assert (
            "un 17 sobre 100, y ahora el libro va sobre 20: equivale a `nota = 3.4`."
            in (de_ana("peru", "nota = 17")["causa"])
        )
        assert "ana@example.org" not in para_moodle(periodo)
    assert de_ana("0-100", "nota = 17")["estado"] == "calificada"
    de_ana("peru", "nota = 3.4")
    assert para_moodle(periodo)["ana@example.org"] == "3.4"


def test_la_pagina_de_una_seccion_no_dice_la_nota_puesta_en_otra(periodo):
    lista = "codigo,nombre,seccion\n017,Ana Paz,A\n018,Luis Soto,B"
    periodo.entrega({"Ana Paz.py": "1", "Luis Soto.py": "1"}, lista=lista, ajustes=PERU)
    periodo.libro("[[excepcion]]\nestudiante = '017'\nnota = 9")
    suya, otra = ((periodo.salida / f"secciones/{s}/informe.html").read_text("utf-8") for s in "AB")
    assert "su media es 20." in suya and "Ana Paz" not in otra and "su media es" not in otra


def test_ni_con_exenciones_se_descarta_todo_ni_sale_una_nota_de_la_nada(periodo):
    entregas(periodo, "1", "0.25")
    bloque = "descartar = 1\n[[excepcion]]\nestudiante = 'Ana Paz'\nexento = "
    assert periodo.libro(bloque + "'s1'")["Ana Paz"]["nota"] == "5"
    assert resumen(periodo.libro(bloque + "['s1', 's2']"), "nota", "estado")["Ana Paz"] == (
        "",
        "revisar",
    )


@pytest.mark.parametrize(
    ("bloque", "causa"),
    [
        ("estudiante = 'Ana Pas'\nexento = 's1'", "decir «Ana Paz»"),
        ("estudiante = 'Ana Paz'\nexento = 'examen'", "no conozco la entrega «examen»"),
        ("estudiante = 'Ana Paz'", "falta «exento», «nota» o «subir»"),
        ("estudiante = 'Ana Paz'\nnota = 21", "fuera de la escala"),
        (
            "estudiante = '017'\nnota = 9\n[[excepcion]]\nestudiante = 'Ana Paz'\nnota = 8",
            "deja uno",
        ),
    ],
)
def test_una_exencion_imposible_dice_por_que(periodo, bloque, causa):
    entregas(periodo, "1")
    with pytest.raises(ErrorDeUso, match=causa):
        periodo.libro(f"[[excepcion]]\n{bloque}")


@pytest.mark.parametrize(
    "texto",
    [
        "nombre,nota\nAna Paz,15.5\nLuis Soto,NP",
        "Examen parcial\n\nAlumno;NOTA\nPAZ, Ana;15,5\n;\nSoto, Luis;ausente\nPromedio;7,75",
        "codigo,nota\n17,15.5\n17,15.5",
        "Correo\tCalificación\nAna@example.org\t15.50",
        "estudiante,nota\n017,15.5",
    ],
)
def test_las_notas_de_fuera_cuentan_como_una_entrega(periodo, texto):
    entregas(periodo, "1")
    periodo.de_fuera("examen.csv", texto)
    assert resumen(periodo.libro("pesos = {s1 = 1, examen = 3}"), "examen", "nota", "estado") == {
        "Ana Paz": ("15.5", "16.6", "calificada"),
        "Luis Soto": ("sin entrega", "2.5", "calificada"),
    }


def test_las_notas_de_fuera_en_xlsx(periodo):
    entregas(periodo, "1")
    hoja = openpyxl.Workbook()
    for fila in (["Código", "Nota"], [17, 12.5], [18, "EX"]):
        hoja.active.append(fila)
    periodo.carpetas.insert(0, periodo.aula.carpeta / "examen.xlsx")
    hoja.save(periodo.carpetas[0])
    assert resumen(periodo.libro()) == {"Ana Paz": "16.3", "Luis Soto": "10"}


@pytest.mark.parametrize("de_ana", ["Ana Paz,", "Anita,15", "Ana Paz,15\nAna Paz,12"])
def test_una_nota_de_fuera_dudosa_no_es_un_cero_ni_se_sube(periodo, de_ana):
    entregas(periodo, "1")
    periodo.de_fuera("examen.csv", f"nombre,nota\n{de_ana}\nLuis Soto,20")
    filas = resumen(periodo.libro(), "nota", "estado")
    assert filas.pop("Luis Soto") == ("15", "calificada")
    assert set(filas.values()) == {("", "revisar")}
    assert para_moodle(periodo) == {"luis@example.org": "15"}


@pytest.mark.parametrize(
    ("texto", "causa"),
    [
        ("nombre,nota\nAna Paz,85", "fuera de la escala"),
        ("nombre,nota\nAna Paz,notable", "fila 2"),
        ("nombre,puntos\nAna Paz,3", "«nota»"),
    ],
)
def test_un_archivo_de_notas_inservible_dice_por_que(periodo, texto, causa):
    entregas(periodo, "1")
    periodo.de_fuera("examen.csv", texto)
    with pytest.raises(ErrorDeUso, match=causa):
        periodo.libro()


def test_la_nota_del_periodo_se_sube_a_canvas_y_respeta_su_ex(periodo):
    periodo.entrega(CLASE, lista=libro())
    periodo.entrega(
        {
            "ruizana_3101_80_t.py": "1",
            "moraeva_3103_81_t.py": "0.25",
            "sotoluis_3102_82_t.pdf": "%PDF",
        }
    )
    periodo.libro("titulo = 'Nota final'")
    assert (periodo.salida / "subir/canvas.csv").read_text("utf-8").splitlines() == [
        "Student,ID,Section,Nota final",
        "Points Possible,,,100",
        '"Mora, Eva",3103,Sección B,25',
        '"Ruiz, Ana",3101,Sección A,75',
    ]
    assert 'href="subir/canvas.csv"' in (periodo.salida / "informe.html").read_text("utf-8")


def test_el_libro_recuerda_sus_ajustes(periodo):
    entregas(periodo, "1", "0")
    assert periodo.libro("descartar = 1")["Ana Paz"]["nota"] == "20"
    antes = foto(periodo.salida)
    llevar_libro(periodo.carpetas, periodo.salida)
    assert foto(periodo.salida) == antes


@pytest.mark.parametrize(
    "archivos",
    [
        ["nombre,nota\nAna Paz,15", "nombre,nota\nLuis Soto,9"],
        ["nombre,correo,nota\nAna Paz,luis@example.org,15"],
    ],
)
def test_un_examen_por_seccion_o_con_un_correo_cambiado_no_reparte_ceros(periodo, archivos):
    entregas(periodo, "1")
    for numero, texto in enumerate(archivos):
        periodo.de_fuera(f"examen{numero}.csv", texto)
    assert set(resumen(periodo.libro(), "nota", "estado").values()) == {("", "revisar")}


def test_lo_que_guarda_el_formulario_no_estropea_el_ejemplo_de_una_excepcion():
    texto = editar(plantilla(["s1", "s2"]), {}, {"descartar": 1, "pesos.s1": 2, "pesos.s2": 1})
    sin_comentar = re.sub(r"(?m)^# (\[\[excepcion|(estudiante|exento|nota|subir) =)", r"\1", texto)
    ajustes = leer_ajustes(sin_comentar, Path("ajustes.toml"), ["s1", "s2"])
    assert (ajustes.descartar, ajustes.pesos["s1"], ajustes.excepciones[1].nota) == (1, 2, 14)
    assert [excepcion.subir for excepcion in ajustes.excepciones] == [True, True, False]
