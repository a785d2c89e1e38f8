"""Una carpeta de resultados recuerda sus opciones, y se para si no sabe qué unidades cuentan."""

import shlex
import shutil

import pytest

import autograder
from autograder import cargar
from autograder.cli import main
from autograder.errores import ErrorDeUso
from tests.docente import apoyo
from tests.docente.apoyo import crear, foto, notas
from tests.docente.moodle import PLAZO, TARDE, descarga, fila, hoja, resumen

CLASE = descarga(Ana_1="1", Luis_2="0.5")
OPCIONES = {
    "ajustes": "escala = 'peru'" + PLAZO,
    "lista": "nombre,seccion\nAna,A\nLuis,B\nEva,B",
    "moodle": hoja(fila(1, "Ana", **TARDE), fila(2, "Luis")),
    "unidades": ["e1"],
}


@pytest.mark.parametrize("clase", [CLASE, None])
def test_repetir_con_menos_opciones_o_sin_la_descarga_no_cambia_nada(aula, clase):
    assert resumen(aula.calificar(CLASE, **OPCIONES)) == {"Ana_1": "16", "Eva": "", "Luis_2": "10"}
    antes = foto(aula.salida)
    for ruta in aula.carpeta.glob("*.*"):
        ruta.unlink()
    aula.salida = aula.salida.rename(aula.carpeta / "movida")
    aula.calificar(clase)
    assert foto(aula.salida) == antes


def test_la_orden_no_necesita_las_entregas_si_la_carpeta_las_tiene(aula, capsys):
    assert main(["calificar", "--salida", str(aula.salida)]) == 2
    assert "no guarda ninguna entrega" in capsys.readouterr().err and not aula.salida.exists()
    aula.calificar(CLASE)
    aula.huella = "otro corrector"
    assert main(["calificar", "--salida", str(aula.salida), "--procesos", "1"]) == 0
    assert resumen(notas(aula.salida)) == {"Ana_1": "100", "Luis_2": "50"}


def test_los_ajustes_de_otro_archivo_se_pueden_editar_despues_en_la_carpeta(aula):
    aula.calificar(CLASE)
    aula.calificar(ajustes="escala = 'peru'")
    archivo = aula.salida / "ajustes.toml"
    archivo.unlink()
    assert aula.calificar()["Ana_1"]["nota"] == "20"
    archivo.write_text(aula.texto("ajustes.toml").replace("peru", "chile"), encoding="utf-8")
    assert aula.calificar()["Ana_1"]["nota"] == "7"


def test_unos_ajustes_escritos_en_la_carpeta_no_se_pisan_ni_se_ignoran(aula):
    crear(aula.salida, {"ajustes.toml": "escala = 'chile'"})
    for opciones in ({"ajustes": "escala = 'peru'"}, {}):
        assert aula.calificar(CLASE, **opciones)["Ana_1"]["nota"] == "20"
    assert aula.texto("ajustes.toml") == "escala = 'chile'"
    crear(aula.salida, {"ajustes.toml": "escala = 'espana'"})
    with pytest.raises(ErrorDeUso, match="Has editado"):
        aula.calificar()


def test_mandan_las_ultimas_unidades_que_se_dieron(aula):
    for opciones, cuentan in [
        ({"ajustes": "unidades = 'e3'", "unidades": ["e1"]}, ["e1_perdida"]),
        ({"ajustes": "unidades = 'e3'\nescala = 'peru'"}, ["e1_perdida"]),
        ({"ajustes": "unidades = ['e1', 'e2']"}, ["e1_perdida", "e2_gradiente"]),
    ]:
        aula.calificar(CLASE, **opciones)
        assert [unidad.nombre for unidad in aula.acta.unidades] == cuentan


def test_el_temario_se_recuerda_aunque_se_mueva_todo(tmp_path):
    assert main(["temario", str(tmp_path / "a/mio"), "--vacio"]) == 0
    (funcion, *_) = cargar(tmp_path / "a/mio").seleccion()
    crear(tmp_path / "a/clase", {"ana.py": f"def {funcion}(*a):\n    return 0"})
    antes = autograder.calificar(
        tmp_path / "a/clase", tmp_path / "a/notas", temario=tmp_path / "a/mio"
    )
    (tmp_path / "a").rename(tmp_path / "b")
    assert autograder.calificar(None, tmp_path / "b/notas").filas[0].pasos == antes.filas[0].pasos
    shutil.rmtree(tmp_path / "b/mio")
    with pytest.raises(ErrorDeUso, match="ya no está ahí: indica su carpeta con --temario"):
        autograder.calificar(None, tmp_path / "b/notas")


@pytest.fixture
def semana_1(monkeypatch):
    """Quien entrega «1» solo ha hecho la primera unidad, y quien entrega «0», ninguna."""
    original, funciones = apoyo.resultado, cargar().seleccion()

    def resultado(logro):
        pendientes = {0: funciones, 1: funciones[3:]}.get(logro, [])
        return original(logro, **dict.fromkeys(pendientes, {"estado": "pendiente", "puntos": 0}))

    monkeypatch.setattr(apoyo, "resultado", resultado)


@pytest.mark.parametrize(("respuesta", "nota"), [(0, "100"), (1, "12")])
def test_sin_unidades_se_para_y_da_las_dos_ordenes(aula, semana_1, capsys, respuesta, nota):
    clase = {"ana.py": "1", "eva.py": "1#", "luis.py": "0.5", "paz.py": "0", "zoe.py": "0#"}
    entregas = crear(aula.carpeta / "mis $entregas.zip", clase)
    assert main(["calificar", str(entregas), "--salida", str(aula.salida), "--procesos", "1"]) == 2
    assert not aula.salida.exists()
    ordenes = [linea for linea in capsys.readouterr().err.splitlines() if linea.startswith("  ")]
    assert [orden.split()[-1] for orden in ordenes] == ["e1_perdida", "todas"]
    assert main([*shlex.split(ordenes[respuesta])[1:], "--procesos", "1"]) == 0
    assert aula.calificar()["ana"]["nota"] == nota


def test_que_la_mitad_no_llegue_al_final_no_es_motivo_para_parar(aula, semana_1):
    assert resumen(aula.calificar({"ana.py": "1", "luis.py": "0.5"})) == {"ana": "12", "luis": "50"}
    antes = foto(aula.salida)
    with pytest.raises(ErrorDeUso, match="--unidades todas"):
        aula.calificar({"ana.py": "1", "luis.py": "0.5", "eva.py": "1#"})
    assert foto(aula.salida) == antes


def test_un_registro_danado_no_se_toma_por_uno_vacio(aula):
    aula.calificar(CLASE)
    for texto, causa in (("{", "tarea.json está dañado"), ('{"version": 3}', "actualiza")):
        (aula.salida / ".calificar/tarea.json").write_text(texto, encoding="utf-8")
        with pytest.raises(ErrorDeUso, match=causa):
            aula.calificar(CLASE)


def test_repetir_la_primera_orden_no_descarta_lo_editado_en_la_carpeta(aula):
    aula.calificar(CLASE, ajustes="escala = 'peru'")
    crear(aula.salida, {"ajustes.toml": "escala = 'chile'"})
    for _ in range(2):
        with pytest.raises(ErrorDeUso, match="Has editado"):
            aula.calificar(CLASE, ajustes="escala = 'peru'")
        assert aula.calificar()["Ana_1"]["nota"] == "7"
    (aula.salida / "ajustes.toml").unlink()
    assert aula.calificar(CLASE, ajustes="escala = 'peru'")["Ana_1"]["nota"] == "20"
