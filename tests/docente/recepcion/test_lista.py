"""La lista de la clase y la hoja de Moodle."""

import openpyxl
import pytest

from autograder.docente.personas import Persona
from autograder.docente.recepcion.hoja_moodle import leer_hoja
from autograder.docente.recepcion.lista import leer_lista
from autograder.errores import ErrorDeUso
from tests.docente.apoyo import hoja

ESPERADA = [
    Persona("Ana María Pérez", ("0017",), "ana@example.org"),
    Persona("Íñigo Soto", ("0018",), ""),
]
FILAS = [
    "Código,Nombres,Apellidos,Correo",
    "0017,Ana María,Pérez,ana@example.org",
    "0018,Íñigo,Soto,",
]


def moodle(*nombres):
    return {f"{n}_{i}_assignsubmission_file/t.py": "1" for i, n in enumerate(nombres, 1)}


@pytest.mark.parametrize("codificacion", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("separador", ",;\t")
def test_la_lista_como_la_guarda_una_hoja_de_calculo(tmp_path, separador, codificacion):
    filas = ["Estudiantes,,,", ",,,", FILAS[0].upper(), FILAS[1], "", " " + FILAS[2], FILAS[2]]
    (tmp_path / "l.csv").write_bytes(
        "\r\n".join(filas).replace(",", separador).encode(codificacion)
    )
    assert list(leer_lista(tmp_path / "l.csv").personas) == ESPERADA


def test_la_lista_en_xlsx(tmp_path):
    libro = openpyxl.Workbook()
    libro.active.append(["Instrucciones"])
    alumnos = libro.create_sheet()
    for fila in ["Curso 2026", "", *FILAS]:
        alumnos.append([None, *fila.split(",")])
    alumnos.append([None, 19.0, "Eva", "Paz"])
    libro.save(tmp_path / "l.xlsx")
    assert list(leer_lista(tmp_path / "l.xlsx").personas) == [
        *ESPERADA,
        Persona("Eva Paz", ("19",)),
    ]


def test_una_lista_con_una_hoja_por_seccion_no_pierde_la_segunda(tmp_path):
    libro = openpyxl.Workbook()
    for pestana, quien in (
        (libro.create_sheet("A"), "Ana Paz"),
        (libro.create_sheet("B"), "Eva Sol"),
    ):
        pestana.append(["nombre", "codigo"])
        pestana.append([quien])
    libro.save(tmp_path / "l.xlsx")
    with pytest.raises(ErrorDeUso, match="en las hojas «A» y «B»"):
        leer_lista(tmp_path / "l.xlsx")
    libro["A"].append(["Eva Sol"])
    libro.save(tmp_path / "l.xlsx")
    assert len(leer_lista(tmp_path / "l.xlsx").personas) == 2


@pytest.mark.parametrize(
    ("nombre", "texto", "causa"),
    [
        ("l.csv", "Ana\nLuis", "cabecera"),
        ("l.csv", "nombre\n", "ningún estudiante"),
        ("l.csv", "nombre,codigo\nPérez, Ana,17", "fila 2.*comillas"),
        ("l.csv", 'nombre,codigo\n"Ana,17\nLuis,18\n', "fila 2.*comillas"),
        ("l.xlsx", "PK roto", "No puedo abrir"),
    ],
)
def test_una_lista_inservible_dice_por_que(tmp_path, nombre, texto, causa):
    (tmp_path / nombre).write_text(texto, encoding="utf-8")
    with pytest.raises(ErrorDeUso, match=causa):
        leer_lista(tmp_path / nombre)


def test_una_sola_columna_con_comas(tmp_path):
    (tmp_path / "l.csv").write_text('Alumno\nPérez, Ana\n"Soto, Luis"\n', encoding="utf-8")
    assert [p.nombre for p in list(leer_lista(tmp_path / "l.csv").personas)] == [
        "Pérez, Ana",
        "Soto, Luis",
    ]


@pytest.mark.parametrize(
    "archivo",
    ["PEREZ Ana Maria.py", "17.py", "ana.py", "ana@example.org/t.py", "perezanamaria_3_20_t.py"]
    + ["Ana María Pérez_18_assignsubmission_file/t.py", "T_0017_attempt_2026-10-05-10-00-00_t.py"],
)
def test_quien_no_entrego_tiene_fila_y_no_tiene_nota(aula, archivo):
    ana, inigo = aula.calificar({archivo: "1"}, lista="\n".join(FILAS)).values()
    assert (ana["codigo"], ana["nota"], ana["estado"]) == ("0017", "100", "calificada")
    assert (inigo["estudiante"], inigo["puntos"], inigo["nota"]) == ("Íñigo Soto", "", "")
    assert (inigo["estado"], inigo["causa"]) == ("sin entrega", "No entregó.")


def test_el_libro_de_canvas_sirve_de_lista(aula):
    lista = 'Student,ID,Section,T\n    Points Possible,,,10\n"Paz, Eva",7,A,\n"Paz, Eva",8,A,\n'
    filas = aula.calificar({"pazeva_8_20_t.py": "1"}, lista=lista)
    assert {f["codigo"]: f["nota"] for f in filas.values()} == {"7": "", "8": "100"}


def test_un_numero_de_orden_no_se_toma_por_el_de_canvas(aula):
    filas = aula.calificar({"pazeva_1_20_t.py": "1"}, lista="id,nombre\n1,Luis Soto\n2,Eva Paz")
    assert {f["nombre"]: f["nota"] for f in filas.values()} == {"Luis Soto": "", "Eva Paz": "100"}


def test_entre_homonimos_no_se_adivina(aula):
    lista = "codigo,nombre\nA,Eva Paz\nB,Eva Paz"
    filas = aula.calificar(moodle("Eva Paz", "Eva Paz", "Otro"), lista=lista)
    assert [(f["codigo"], f["estado"]) for f in filas.values()] == [("", "revisar")] * 3
    aula.salida = aula.carpeta / "otra"
    filas = aula.calificar(moodle("Eva Paz"), lista=lista)
    assert {f["codigo"]: f["nota"] for f in filas.values()} == {"A": "", "B": "", "": "100"}
    assert {f["estado"] for f in filas.values()} == {"revisar"}


def test_la_hoja_de_moodle_hace_de_lista_tambien_para_una_carpeta(aula):
    filas = aula.calificar({"paz eva.py": "1"}, moodle=hoja((1, "Eva Paz"), (2, "Luis")))
    assert [(f["id_plataforma"], f["nota"]) for f in filas.values()] == [("1", "100"), ("2", "")]


def test_el_numero_de_un_grupo_no_pasa_por_el_de_un_participante(aula):
    filas = aula.calificar(moodle("Grupo Azul", "ONeil"), moodle=hoja((1, "Eva"), (2, "O'Neil")))
    assert (filas["Eva_1"]["nota"], filas["ONeil_2"]["estado"]) == ("", "calificada")
    assert "No tiene fila" in filas["Grupo Azul_1"]["causa"]


def test_la_hoja_de_otra_tarea(aula):
    with pytest.raises(ErrorDeUso, match="otra tarea"):
        aula.calificar(moodle("Eva"), moodle=hoja((9, "Eva")))


@pytest.mark.parametrize(
    ("texto", "causa"),
    [
        ("nombre,nota\nEva,3", "«Identificador»"),
        (hoja((1, "Eva"), (1, "Luis")), "fila 3: se repite"),
        (hoja(("", "Eva")), "fila 2: falta el número"),
        (hoja((1, "Eva"), maxima="Apto"), "«Apto» no es un número"),
        (hoja((1, "Eva"), maxima="1.000"), "decimales o miles"),
    ],
)
def test_una_hoja_inservible_dice_por_que(tmp_path, texto, causa):
    (tmp_path / "h.csv").write_text(texto, encoding="utf-8")
    with pytest.raises(ErrorDeUso, match=causa):
        leer_hoja(tmp_path / "h.csv")


def test_un_codigo_con_puntos_de_miles_y_una_fila_de_adorno(aula):
    filas = aula.calificar({"12345678.py": "1"}, lista="DNI;Alumno\n-;-\n12.345.678;Eva Paz")
    assert [(f["nombre"], f["estado"]) for f in filas.values()] == [("Eva Paz", "calificada")]


def test_un_nombre_de_pila_no_pasa_por_el_correo_de_otra(aula):
    lista = "nombre,correo\nAna Paz,ana@example.org\nAna Soto,asoto@example.org"
    ana = aula.calificar({"ana.py": "1"}, lista=lista)["ana"]
    assert (ana["correo"], ana["estado"]) == ("", "revisar")


def test_quien_entrego_despues_de_la_descarga_se_revisa(aula):
    filas = aula.calificar(moodle("Eva"), moodle=hoja((1, "Eva"), (2, "Luis", "2026-10-25 10:00")))
    assert (filas["Luis_2"]["nota"], filas["Luis_2"]["estado"]) == ("", "revisar")
