"""Entregas en grupo y secciones."""

import zipfile

import pytest

from autograder.docente.recepcion.plataformas import reconocer
from autograder.errores import ErrorDeUso
from tests.docente.apoyo import foto, leer_csv
from tests.docente.moodle import AUSENTE, PLAZO, TARDE, descarga, fila, hoja, resumen, subir

GRUPOS = descarga(**{"Grupo 1_1": "1", "Los Ñandúes ONeil_2": "0.5"})
NANDUES = "Los Ñandúes_O'Neil"


def paginas(aula):
    with zipfile.ZipFile(aula.salida / "subir/retroalimentacion.zip") as paquete:
        return {n.partition("_assign")[0]: paquete.read(n).decode() for n in paquete.namelist()}


@pytest.mark.parametrize("nombres", [("Eva Ríos", "Ana Paz", "Luis Soto", "Paz León"), [""] * 4])
def test_cada_miembro_recibe_la_nota_y_la_pagina_de_su_grupo(aula, nombres):
    """Los números de los grupos, 1 y 2, son también los de dos participantes."""
    moodle = hoja(
        fila(1, nombres[0], grupo="Grupo predeterminado", **AUSENTE),
        fila(2, nombres[1], grupo="Grupo 1"),
        fila(3, nombres[2], grupo="Grupo 1"),
        fila(4, nombres[3], grupo=NANDUES, **TARDE),
    )
    filas = aula.calificar(GRUPOS, moodle=moodle, ajustes=PLAZO)
    assert {n: nota for n, (nota, _) in subir(aula, {}).items()} == {
        1: "",
        2: "100",
        3: "100",
        4: "40",
    }
    assert sorted(f["estado"] for f in filas.values()) == [*["calificada"] * 3, "sin entrega"]
    assert len(aula.llamadas) == 2
    assert len(list(aula.salida.glob("estudiantes/*.html"))) == 3
    assert sorted(nombre.rpartition("_")[2] for nombre in paginas(aula)) == ["1", "2"]


def test_la_pagina_que_ve_todo_el_grupo_no_lleva_el_ajuste_de_uno(aula):
    moodle = hoja(fila(5, "Ana Paz", grupo="Grupo 1"), fila(6, "Luis Soto", grupo="Grupo 1"))
    ajustes = "[[excepcion]]\nestudiante='Luis Soto'\nnota=10\nmotivo='No participó'\n"
    ajustes += "[[excepcion]]\nestudiante='grupo 1'\npuntos=5\nmotivo='Buena exposición'\n"
    filas = aula.calificar(descarga(**{"Grupo 1_1": "0.5"}), moodle=moodle, ajustes=ajustes)
    assert resumen(filas) == {"Ana Paz_5": "55", "Luis Soto_6": "10"}
    (pagina,) = paginas(aula).values()
    assert "Buena exposición" in pagina
    assert "No participó" not in pagina


def test_el_grupo_predeterminado_se_revisa_y_su_pagina_no_va_a_otro(aula):
    moodle = hoja(fila(1, "Ana Paz", grupo="Grupo predeterminado"), fila(7, "Eva", grupo="Grupo 1"))
    clase = descarga(**{"Grupo predeterminado": "0.5", "Grupo 1_1": "1"})
    filas = aula.calificar(clase, moodle=moodle)
    assert resumen(filas, "nota", "estado") == {
        "Ana Paz_1": ("50", "revisar"),
        "Eva_7": ("100", "calificada"),
    }
    assert list(paginas(aula)) == ["Grupo 1_1"]


def test_sin_la_columna_de_grupos_el_numero_de_uno_no_es_de_nadie(aula):
    with pytest.raises(ErrorDeUso, match="Ninguna entrega coincide"):
        aula.calificar(GRUPOS, moodle=hoja(fila(1), fila(2)))


def test_dar_la_hoja_despues_no_deja_filas_de_grupo(aula):
    aula.calificar(GRUPOS)
    moodle = hoja(fila(2, "Ana", grupo="Grupo 1"), fila(1, "Eva", grupo=NANDUES))
    assert resumen(aula.calificar(GRUPOS, moodle=moodle)) == {"Ana_2": "100", "Eva_1": "50"}
    assert resumen(aula.calificar(GRUPOS)) == {"Ana_2": "100", "Eva_1": "50"}


@pytest.mark.parametrize(
    ("nombres", "esperados"),
    [
        (["grupo_1_3143_207743_e1_perdida.py"], [("grupo_1", "3143")]),
        (["grupo_2026_3143_207743_t.py"], [("grupo_2026", "3143")]),
        (["grupo_1_LATE_3143_207743_t.py"], [("grupo_1", "3143")]),
        (["grupo_1_3143_text.html"], [("grupo_1", "3143")]),
        (["12_3143_207743_t.py"], [("12", "3143")]),
        (
            ["azul_2_3143_207743_t.py", "azul_3_77_207750_t.py"],
            [("azul_2", "3143"), ("azul_3", "77")],
        ),
        (["azul_2026_3143_207743_a.py", "azul_2026_3143_207744_b.py"], [("azul_2026", "3143")] * 2),
        (["pazana_7_207743_1_t.py"], [("pazana", "7")]),
        (["pazana_3143_207743_20261234_t.py"], [("pazana", "3143")]),
        (["pazana_7_2077_20261234_t.py", "eva_8_2080_t.py"], [("pazana", "7"), ("eva", "8")]),
    ],
)
def test_en_canvas_un_numero_del_grupo_o_del_archivo_no_pasa_por_el_id(nombres, esperados):
    assert [(pieza.nombre, pieza.id) for pieza in reconocer(nombres).values()] == esperados


@pytest.mark.parametrize("grupo", ["Grupo 1", "grupo_1", "1", "01", "1.0"])
def test_en_canvas_la_lista_da_los_miembros(aula, grupo):
    lista = f'Student,ID,Section,Group\n"Paz, Ana",3143,A,{grupo}\n"Soto, Luis",3150,B,{grupo}\nEva,1,A,2'
    filas = aula.calificar({"grupo_1_3143_207743_e1_perdida.py": "0.5"}, lista=lista)
    assert aula.texto("subir/canvas.csv").splitlines()[2:] == [
        '"Paz, Ana",3143,A,50',
        '"Soto, Luis",3150,B,50',
    ]
    assert [f["estado"] for f in filas.values()] == ["sin entrega", "calificada", "calificada"]


@pytest.mark.parametrize(
    ("clase", "ajustes", "de_luis"),
    [
        ({"Equipo Azul.py": "1"}, "", ("100", "calificada")),
        ({"Ana.py": "1"}, "", ("", "revisar")),
        ({"Ana.py": "1"}, "en_grupo = true", ("100", "calificada")),
        ({"Ana.py": "1"}, "en_grupo = 'No'", ("", "sin entrega")),
        ({"Ana.py": "1", "Eva.py": "1"}, "", ("", "sin entrega")),  # «grupo» era la sección
        ({"Ana.py": "1", "Eva.py": "1"}, "en_grupo = true", ("", "revisar")),
    ],
)
def test_los_grupos_de_la_lista_no_regalan_una_nota_en_silencio(aula, clase, ajustes, de_luis):
    lista = "Nombre;N.º de equipo\nAna;Azul\nLuis;azul\nEva;AZUL\nPaz;-"
    filas = resumen(aula.calificar(clase, lista=lista, ajustes=ajustes), "nota", "estado")
    assert (filas["Luis"], filas["Paz"]) == (de_luis, ("", "sin entrega"))


def test_cada_seccion_puede_numerar_sus_grupos(aula):
    lista = "nombre,seccion,grupo\nAna,A,1\nLuis,A,1\nEva,B,1\nPaz,B,1"
    filas = aula.calificar({"Ana.py": "1", "Eva.py": "0.5"}, lista=lista, ajustes="en_grupo=true")
    assert resumen(filas) == {"Ana": "100", "Luis": "100", "Eva": "50", "Paz": "50"}


@pytest.mark.parametrize("de_la_lista", [True, False])
def test_quien_lleva_una_seccion_solo_recibe_la_suya(aula, de_la_lista):
    gente = [(1, "Anabel Paz", "A/1"), (2, "Luisa Soto", "B"), (3, "Evelyn Ríos", "B")]
    extra = {"lista": "Nombre,Sección\n" + "\n".join(f"{n},{s}" for _, n, s in gente)}
    moodle = hoja(*(fila(i, n, **({} if de_la_lista else {"seccion": s})) for i, n, s in gente))
    clase = descarga(**{f"{nombre}_{i}": "0.5" for i, nombre, _ in gente})
    aula.calificar(clase, moodle=moodle, **(extra if de_la_lista else {}))
    suya = aula.salida / "secciones/B"
    assert [f["nombre"] for f in leer_csv(suya / "notas.csv")] == ["Evelyn Ríos", "Luisa Soto"]
    assert [f["Calificación"] for f in leer_csv(suya / "subir/moodle.csv")] == ["50", "50"]
    assert not [n for n, datos in foto(suya).items() if "Anabel" in n or b"Anabel" in datos]
    assert len(list(aula.salida.glob("secciones/*"))) == 2
    aula.calificar(lista="Nombre,Sección\n" + "\n".join(f"{n},B" for _, n, _ in gente))
    assert not (aula.salida / "secciones").exists()


@pytest.mark.parametrize("clase", [{"00123.py": "1", "123.py": "0.5"}, {"00123.py": "1"}])
def test_un_codigo_exacto_gana_al_que_solo_difiere_en_los_ceros(aula, clase):
    filas = aula.calificar(clase, lista="codigo,nombre\n123,Luis\n00123,Ana")
    notas = {f["nombre"]: f["nota"] for f in filas.values()}
    assert notas == {"Ana": "100", "Luis": "50" if len(clase) > 1 else ""}


def test_se_avisa_de_quien_no_esta_en_ninguna_seccion(aula):
    aula.calificar({"ana.py": "1", "eva.py": "1"}, lista="nombre,seccion\nana,A\neva,\n")
    assert any("sin sección" in aviso for aviso in aula.acta.avisos)


def test_ninguna_pagina_muestra_el_trabajo_de_un_grupo_sin_confirmar(aula):
    """Aquí «grupo» es la sección, y solo Ana ha entregado."""
    filas = aula.calificar({"Ana.py": "1"}, lista="nombre,grupo\nAna,A\nLuis,A\nEva,A")
    assert resumen(filas, "nota", "estado", "informe", "grupo") == {
        "Ana": ("100", "calificada", "estudiantes/Ana.html", ""),
        **dict.fromkeys(("Eva", "Luis"), ("", "revisar", "", "")),
    }
    assert set(foto(aula.salida / "estudiantes")) == {"Ana.html", "Ana.json"}


@pytest.mark.parametrize(
    "de_ana",
    [
        "1,Ana,G1\n1,Ana,G2",
        "1,Ana Paz,G1\n1,Paz Ana M.,G2",
        ",Ana,G1\n,ANA,G2",
        '1,Ana,"G1, G2"',
        "1,Ana,G1 y G2",
    ],
)
@pytest.mark.parametrize(
    "clase", [{"G1.py": "1", "G2.py": "0.5"}, {"Luis.py": "1", "Eva.py": "0.5"}]
)
def test_quien_figura_en_dos_grupos_se_revisa_y_no_recibe_el_trabajo_de_ninguno(
    aula, de_ana, clase
):
    lista = f"codigo,nombre,grupo\n{de_ana}\n2,Luis,G1\n3,Eva,G2"
    filas = resumen(aula.calificar(clase, lista=lista, ajustes="en_grupo=true"), "nota", "estado")
    assert (filas.pop("Luis"), filas.pop("Eva")) == (("100", "calificada"), ("50", "calificada"))
    assert list(filas.values()) == [("", "revisar")] * (2 if de_ana[0] == "," else 1)


def test_el_grupo_1_de_una_seccion_no_recibe_lo_del_grupo_1_de_otra(aula):
    lista = "nombre,seccion,grupo\nAna,A,1\nLuis,A,1\nEva,B,1\nPaz,B,1"
    filas = aula.calificar({"Ana.py": "1"}, lista=lista, ajustes="en_grupo=true")
    assert resumen(filas, "nota", "estado") == {
        **dict.fromkeys(("Ana", "Luis"), ("100", "calificada")),
        **dict.fromkeys(("Eva", "Paz"), ("", "revisar")),
    }


def test_la_pagina_de_un_grupo_espera_a_que_se_revise_a_todos(aula):
    gente = [fila(5, "Ana", grupo="Grupo 1"), fila(7, "Eva", grupo=NANDUES)]
    moodle = hoja(*gente, fila(6, "Luis", grupo="Grupo 1", nota="9", calificada="2026-12-01"))
    aula.calificar(GRUPOS, moodle=moodle)
    assert [nombre.rpartition("_")[2] for nombre in paginas(aula)] == ["2"]
    assert [nota for nota, _ in subir(aula, {}).values()] == ["100", "50", ""]


@pytest.mark.parametrize(
    ("entrega", "con_nota"), [("Grupo 1", set()), ("Grupo 1 (A)", {"Ana", "Luis"})]
)
def test_una_entrega_a_nombre_del_grupo_1_tampoco_pasa_a_dos_secciones(aula, entrega, con_nota):
    lista = "nombre,seccion,grupo\nAna,A,1\nLuis,A,1\nEva,B,1\nPaz,B,1"
    filas = aula.calificar({f"{entrega}.py": "1"}, lista=lista)
    assert {quien for quien, f in filas.items() if f["estado"] == "calificada"} == con_nota
    assert filas["Eva"]["informe"] == ""
