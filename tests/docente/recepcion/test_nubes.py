"""Lo que se descarga de Teams, de Google Forms y de una carpeta de Drive."""

import pytest

from autograder.errores import ErrorDeUso
from tests.docente.apoyo import comprimir
from tests.docente.moodle import resumen

TEAMS = {
    "Submitted files/Ana Ruiz/Tarea 1/Version 1/t.py": "1",
    "Submitted files/Ana Ruiz/Tarea 1/Version 2/t.py": "0.25",
    "Submitted files/Ana Ruiz/Tarea 1/Version 10/t.py": "0.5",
    "Submitted files/Luis Soto/Tarea 1/Version 1/t.py": "0.75",
    "Working files/Ana Ruiz/Tarea 1/t.py": "0",
    "Working files/Eva Mora/Tarea 1/t.py": "0",
}
FORMS = "Entrega (File responses)/"


@pytest.fixture(params=["entregas", "entregas.zip"])
def como(request):
    return request.param


@pytest.mark.parametrize("envoltorio", ["", "Student Work/"])
def test_en_teams_cada_version_es_un_intento(aula, como, envoltorio):
    filas = aula.calificar({envoltorio + ruta: texto for ruta, texto in TEAMS.items()}, como)
    assert resumen(filas, "nota", "intentos", "estado") == {
        "Ana Ruiz": ("50", "3", "calificada"),
        "Luis Soto": ("75", "1", "calificada"),
    }
    assert aula.calificar(ajustes="intentos = 'mejor'")["Ana Ruiz"]["nota"] == "100"


def test_de_una_biblioteca_con_varias_tareas_se_elige_una_y_se_recuerda(aula):
    biblioteca = TEAMS | {"Submitted files/Ana Ruiz/Tarea 2/Version 1/t.py": "0.125"}
    with pytest.raises(ErrorDeUso, match="varias tareas.*--tarea"):
        aula.calificar(biblioteca)
    for opciones in ({"tarea": "tarea 2"}, {}):
        assert resumen(aula.calificar(biblioteca, **opciones)) == {"Ana Ruiz": "12.5"}
    with pytest.raises(ErrorDeUso, match="--misma-tarea"):
        aula.calificar(biblioteca, tarea="Tarea 1")
    with pytest.raises(ErrorDeUso, match="no trae «tarea 2»"):
        aula.calificar(TEAMS)


@pytest.mark.parametrize(
    ("descarga", "donde"),
    [(TEAMS, ""), (TEAMS, "Submitted files/"), ({f"{FORMS}t - Ana Ruiz.py": "1"}, "")],
)
def test_lo_que_se_anade_a_mano_tambien_se_califica(aula, como, descarga, donde):
    filas = aula.calificar(descarga | {f"{donde}Eva/t.py": "0.25", f"{donde}Paz.py": "0"}, como)
    assert (filas["Eva"]["nota"], filas["Paz"]["nota"], "Ana Ruiz" in filas) == ("25", "0", True)


def test_en_forms_cuenta_el_nombre_que_anade(aula, como):
    clase = {
        f"{FORMS}entrega - Ana Ruiz.zip": comprimir({"t.py": "1"}),
        f"{FORMS}mi tarea - final - Luis Soto.py": "0.5",
    }
    filas = aula.calificar(clase, como, lista='nombre,codigo\n"Ruiz, Ana",1\nLuis Soto,2')
    assert resumen(filas, "codigo", "nota", "estado") == {
        "Ana Ruiz": ("1", "100", "calificada"),
        "Luis Soto": ("2", "50", "calificada"),
    }


@pytest.mark.parametrize("otro", ["entrega - Ana Ruiz(1).zip", "entrega (1) - Ana Ruiz.zip"])
def test_dos_envios_de_forms_son_dos_intentos_sin_orden(aula, otro):
    clase = {"entrega - Ana Ruiz.zip": "1", otro: "0.5"}
    filas = aula.calificar({FORMS + n: comprimir({"t.py": texto}) for n, texto in clase.items()})
    assert resumen(filas, "intentos", "estado") == {"Ana Ruiz": ("2", "revisar")}
    filas = aula.calificar(ajustes="intentos = 'mejor'")
    assert resumen(filas, "nota", "estado") == {"Ana Ruiz": ("100", "calificada")}


@pytest.mark.parametrize("envoltorio", ["", "Tarea 1/"])
@pytest.mark.parametrize("unidades", [["e1_perdida"], ["e1_perdida", "e2_gradiente"], ["tarea"]])
def test_unas_copias_numeradas_nunca_son_un_estudiante_con_100(aula, como, envoltorio, unidades):
    copias = {"": "1", "(1)": "0.5", " (2)": "0.25"}
    clase = {
        f"{envoltorio}{u}{copia}.py": texto for u in unidades for copia, texto in copias.items()
    }
    try:
        filas = aula.calificar(clase, como)
    except ErrorDeUso as error:
        assert len(unidades) > 1 and "no sé de quién es" in str(error)
    else:
        assert {fila["estado"] for fila in filas.values()} == {"revisar"}


@pytest.mark.parametrize("copias", [["", "-1", "-2"], ["", "_2"], [" - Ana Ruiz", " - Luis Soto"]])
def test_tampoco_con_otra_forma_de_distinguir_las_copias(aula, copias):
    clase = {f"Tarea 1/e1_perdida{copia}.py": f"1#{copia}" for copia in copias}
    assert {fila["estado"] for fila in aula.calificar(clase, "entregas").values()} == {"revisar"}
