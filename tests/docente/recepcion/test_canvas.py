"""El libro de calificaciones de Canvas como lista: su columna, su escala y sus notas."""

import pytest

from tests.docente.apoyo import leer_csv
from tests.docente.moodle import resumen

CLASE = {"ruizana_3101_50_t.py": "0.5", "sotoluis_3102_51_t.py": "1", "moraeva_3103_52_t.py": "1"}


def libro(ana="", luis="19,00", eva="EX", otra=""):
    """Con `otra`, lleva una segunda tarea con ese nombre."""
    filas = [
        ("Student;ID;SIS User ID;SIS Login ID;Section;Tarea 1 (8801)", f"{otra} (8802)"),
        (";;;;;Manual Posting", ""),
        ("    Points Possible;;;;;20,00", "5,00"),
        (f"Ruiz, Ana;3101;20260001;aruiz;Sección A;{ana}", ""),
        (f"Soto, Luis;3102;20260002;lsoto;Sección A y Sección B;{luis}", ""),
        (f"Mora, Eva;3103;20260003;emora;Sección B;{eva}", ""),
        ("Student, Test;3199;;a1b2;Sección A;", ""),
    ]
    return "\n".join(f"{una};{segunda}" if otra else una for una, segunda in filas)


def subida(aula):
    cabecera, maxima, *filas = aula.texto("subir/canvas.csv").splitlines()
    notas = {
        fila["ID"]: list(fila.values())[-1] for fila in leer_csv(aula.salida / "subir/canvas.csv")
    }
    del notas[""]
    return cabecera.split(",", 3)[3], maxima.rpartition(",")[2], notas


def test_se_escribe_en_su_columna_y_su_escala_sin_tocar_lo_puesto_a_mano(aula):
    filas = aula.calificar(CLASE, lista=libro())
    assert subida(aula) == ("Tarea 1 (8801)", "20", {"3101": "10"})
    assert resumen(filas, "nota", "estado") == {
        "moraeva_3103": ("", "exenta"),
        "ruizana_3101": ("50", "calificada"),
        "sotoluis_3102": ("95", "calificada"),
    }
    aula.calificar(sobrescribir=True)
    assert subida(aula)[2] == {"3101": "10", "3102": "20"}


def test_el_orden_de_las_columnas_no_cambia_la_escala(aula):
    aula.calificar(
        CLASE, lista="\n".join(";".join(f.split(";")[::-1]) for f in libro().split("\n"))
    )
    assert subida(aula) == ("Tarea 1 (8801)", "20", {"3101": "10"})


@pytest.mark.parametrize("antes", [False, True])
def test_sin_la_fila_de_los_maximos_no_se_supone_la_escala_de_la_columna(aula, antes):
    if antes:
        aula.calificar(CLASE, lista=libro(luis=""))
    filas = aula.calificar(CLASE, lista=libro().replace("    Points Possible;;;;;20,00\n", ""))
    assert not (aula.salida / "subir/canvas.csv").exists()
    assert "«Points Possible»" in aula.acta.alertas[0]
    assert filas["sotoluis_3102"]["estado"] == "revisar"
    assert aula.calificar(lista=libro())["sotoluis_3102"]["nota"] == "95"
    assert subida(aula) == ("Tarea 1 (8801)", "20", {"3101": "10"})


def test_una_nota_que_salio_de_aqui_se_pone_al_dia(aula):
    aula.calificar(CLASE, lista=libro())
    aula.calificar(CLASE | {"ruizana_3101_50_t.py": "0.75"}, lista=libro(ana="10,00"))
    assert subida(aula)[2] == {"3101": "15"}


def test_una_nota_que_no_cambio_con_la_subida_se_volvio_a_escribir(aula):
    aula.calificar(CLASE, lista=libro(luis=""))
    aula.calificar(
        lista=libro("10", "20"),
        ajustes="[puntos]\n[[excepcion]]\nestudiante='aruiz'\nnota=40\nmotivo='.'\n[[excepcion]]\nestudiante='lsoto'\nnota=80\nmotivo='.'",
    )
    assert subida(aula)[2] == {"3101": "8", "3102": "16"}
    luis = aula.calificar(lista=libro("8", "20"))["sotoluis_3102"]
    assert (luis["nota"], luis["estado"], subida(aula)[2]) == ("100", "revisar", {"3101": "8"})


def test_volver_en_canvas_a_una_nota_anterior_gana_a_la_que_se_iba_a_subir(aula):
    for ana in ("5", "9"):
        aula.calificar(CLASE, lista=libro(ana))
    aula.calificar(ajustes="[[excepcion]]\nestudiante='aruiz'\nnota=60\nmotivo='Reclamo'")
    assert subida(aula)[2] == {"3101": "12"}
    assert (aula.calificar(lista=libro("5"))["ruizana_3101"]["nota"], subida(aula)[2]) == ("25", {})


def test_una_nota_que_no_es_un_numero_no_se_toca(aula):
    ana = aula.calificar(CLASE, lista=libro(ana="completa"))["ruizana_3101"]
    assert (ana["estado"], subida(aula)[2]) == ("revisar", {})


@pytest.mark.parametrize(
    ("titulo", "esperada"),
    [("tarea 1", ("Tarea 1 (8801)", "20")), ("Práctica (8802)", ("Práctica (8802)", "5"))],
)
def test_entre_varias_columnas_vale_la_que_nombra_el_titulo(aula, titulo, esperada):
    aula.calificar(CLASE, lista=libro(otra="Práctica"))
    assert not (aula.salida / "subir/canvas.csv").exists()
    assert "«Práctica (8802)»" in aula.acta.alertas[0]
    aula.calificar(ajustes=f"titulo = '{titulo}'")
    assert subida(aula)[:2] == esperada


def test_la_columna_que_era_la_unica_se_recuerda(aula):
    aula.calificar(CLASE, lista=libro())
    filas = aula.calificar(lista=libro(otra="Práctica").replace("Tarea 1", "Semana 1"))
    assert (subida(aula)[0], filas["moraeva_3103"]["estado"]) == ("Semana 1 (8801)", "exenta")
    filas = aula.calificar(lista=libro().replace("Tarea 1 (8801)", "Tarea 2 (8802)"))
    assert not (aula.salida / "subir/canvas.csv").exists()
    assert [f["estado"] for f in filas.values()] == ["revisar", "calificada", "revisar"]


def test_una_nota_que_se_ve_a_la_vez_que_un_reenvio_se_revisa(aula):
    aula.calificar(CLASE, lista=libro())
    clase = CLASE | {"ruizana_3101_50_t.py": "1"}
    ana = aula.calificar(clase, lista=libro(ana="11"))["ruizana_3101"]
    assert (ana["nota"], ana["estado"]) == ("55", "revisar")


def test_sin_el_libro_dos_tareas_no_van_a_una_misma_columna(aula):
    titulos = []
    for carpeta, adjunto in (("s1", 20), ("s2", 90)):
        aula.salida = aula.carpeta / carpeta
        aula.calificar({f"ana_1_{adjunto}_t.py": "1"})
        titulos.append(subida(aula)[0])
    aula.calificar({"ana_1_95_t.py": "0.5"}, misma_tarea=True, unidades=["e1"])
    assert titulos[0] != titulos[1] == subida(aula)[0]


@pytest.mark.parametrize("nombre", ["ruizdepazana", "sotoluis"])
def test_el_numero_gana_a_un_nombre_cambiado(aula, nombre):
    filas = aula.calificar({f"{nombre}_3101_50_t.py": "1"}, lista=libro(luis="", eva=""))
    assert {f["nombre"]: f["estado"] for f in filas.values()} == {
        "Mora, Eva": "sin entrega",
        "Ruiz, Ana": "calificada",
        "Soto, Luis": "sin entrega",
    }


@pytest.mark.parametrize("union", [" y ", " and ", ", "])
def test_quien_esta_en_dos_secciones_sale_en_las_dos(aula, union):
    aula.calificar(CLASE, lista=libro().replace("A y Secc", f"A{union}Secc"))
    secciones = {
        ruta.name: leer_csv(ruta / "notas.csv") for ruta in aula.salida.glob("secciones/*")
    }
    assert {
        seccion: [f["id_plataforma"] for f in filas] for seccion, filas in secciones.items()
    } == {
        "Sección A": ["3101", "3102"],
        "Sección B": ["3103", "3102"],
    }
