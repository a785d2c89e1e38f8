"""Ninguna entrega corre con los permisos del docente, ni sin que él sepa qué la frena."""

import os

import pytest

from autograder import calificar
from autograder.cli import main
from autograder.docente.aislamiento import SinAislamiento
from autograder.docente.confianza import Ajena
from autograder.docente.informes.terminal import contar
from tests import testigos
from tests.docente.apoyo import crear
from tests.instalacion import SIN_IRI
from tests.trabajador.maquina import NUCLEO_CONFINA, sin_bibliotecas

LOGRADO = "leer tus archivos"


@pytest.mark.recorrido
@pytest.mark.parametrize("confina", [True, False], ids=["con_landlock", "sin_landlock"])
@pytest.mark.parametrize("camino", testigos.CAMINOS)
def test_una_entrega_no_sale_de_su_carpeta(camino, confina, tmp_path, tmp_path_factory):
    if confina and not NUCLEO_CONFINA:
        pytest.skip("el núcleo no confina")
    rutas = [SIN_IRI] + [sin_bibliotecas(tmp_path_factory.mktemp("sin"))] * (not confina)
    testigos.recorrer(camino, tmp_path, {"PYTHONPATH": os.pathsep.join(rutas)}, confina)


def test_el_permiso_se_da_una_vez_y_solo_vale_en_esa_maquina(aula, monkeypatch, capsys):
    aula.ausentes = [LOGRADO]
    with pytest.raises(SinAislamiento, match=f"(?s){LOGRADO}.*--sin-aislar"):
        aula.calificar({"ana.py": "1"})
    assert (aula.llamadas, list(aula.salida.glob("*"))) == ([], [])
    aula.calificar({"ana.py": "1"}, sin_aislar=True)
    assert aula.calificar()["ana"]["nota"] == "100"
    contar(aula.acta, aula.salida)
    assert LOGRADO in capsys.readouterr().out and LOGRADO in aula.texto("informe.html")
    monkeypatch.setattr("platform.node", lambda: "la de un colega")
    with pytest.raises(SinAislamiento):
        aula.calificar()


@pytest.mark.parametrize("permiso", [{"sin_aislar": True}, {"ajustes": "sin_aislar = true"}])
def test_no_vale_el_permiso_que_traen_unos_resultados_ajenos(aula, monkeypatch, permiso):
    aula.ausentes = [LOGRADO]
    aula.calificar({"ana.py": "1"}, **permiso)
    monkeypatch.setenv("XDG_CACHE_HOME", str(aula.carpeta / "otra cuenta"))
    with pytest.raises(Ajena):
        aula.calificar({"ana.py": "0.5"})
    assert aula.llamadas == []
    assert aula.calificar(sin_aislar=True)["ana"]["nota"] == "100"


def test_no_vale_el_permiso_que_alguien_dejo_en_una_carpeta_sin_estrenar(aula):
    aula.ausentes = [LOGRADO]
    crear(aula.salida, {"ajustes.toml": "sin_aislar = true"})
    with pytest.raises(SinAislamiento):
        aula.calificar({"ana.py": "1"})
    assert aula.llamadas == []
    aula.calificar({"ana.py": "1"}, sin_aislar=True)
    assert aula.calificar()["ana"]["nota"] == "100"


def test_un_permiso_que_no_hacia_falta_no_se_guarda(aula):
    aula.calificar({"ana.py": "1"}, sin_aislar=True)
    assert aula.llamadas[0]["aislada"]
    aula.ausentes = [LOGRADO]
    with pytest.raises(SinAislamiento):
        calificar(None, aula.salida)


@pytest.mark.parametrize(("respuesta", "estado"), [("Sí", 0), ("s", 0), ("", 2), ("no", 2)])
def test_en_una_terminal_se_pregunta(aula, monkeypatch, capsys, respuesta, estado):
    aula.ausentes = [LOGRADO]
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda pregunta: respuesta)
    entregas = crear(aula.carpeta / "entregas.zip", {"ana.py": "1"})
    assert main(["calificar", str(entregas), "--salida", str(aula.salida)]) == estado
    assert LOGRADO in capsys.readouterr().out
    assert bool(aula.llamadas) == (estado == 0)


@pytest.mark.recorrido
def test_la_demo_no_pregunta_ni_deja_dado_el_permiso(tmp_path, monkeypatch):
    monkeypatch.setattr("autograder.docente.secreto.protecciones_ausentes", lambda: [LOGRADO])
    temario, salida = str(tmp_path / "t"), tmp_path / "demo"
    assert main(["temario", temario, "--vacio"]) == 0
    assert main(["demo", "--salida", str(salida), "--temario", temario, "--procesos", "1"]) == 0
    with pytest.raises(SinAislamiento):
        calificar(None, salida)
