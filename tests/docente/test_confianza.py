"""La terminal no ejecuta el temario ni el curso que nombra una carpeta de resultados ajena."""

import shutil

import pytest

from autograder import calificar
from autograder.cli import main
from autograder.docente import confianza
from tests.docente.apoyo import crear, foto

ORDENES = [
    "calificar --salida todo/notas",
    "calificar todo/entregas --salida todo/notas",
    "control todo/notas --salida hojas",
]


@pytest.fixture(scope="module")
def calificada(tmp_path_factory):
    """Una carpeta con su temario al lado, y ya calificada."""
    todo = tmp_path_factory.mktemp("calificada")
    assert main(["temario", str(todo / "temario"), "--vacio"]) == 0
    crear(todo / "entregas", {"ana.py": (todo / "temario/u1_temperaturas.py").read_text("utf-8")})
    calificar(todo / "entregas", todo / "notas", temario=todo / "temario")
    return todo


@pytest.fixture
def todo(calificada, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(confianza, "_anotadas", set())
    return shutil.copytree(calificada, tmp_path / "todo")


@pytest.mark.parametrize("orden", ORDENES)
def test_la_de_otra_cuenta_se_para_hasta_que_se_confia_en_ella(todo, orden, monkeypatch, capsys):
    monkeypatch.setenv("XDG_CACHE_HOME", str(todo.parent / "otra cuenta"))
    with (todo / "temario/u1_temperaturas/casos.py").open("a") as casos:
        casos.write(f"\nopen({str(todo / 'ejecutado')!r}, 'w').close()\n")
    antes = foto(todo)
    assert main(orden.split()) == 2
    assert capsys.readouterr().err.endswith("autograder confiar todo/notas\n")
    assert foto(todo) == antes

    assert main(["confiar", "todo/notas"]) == 0
    assert main(orden.split()) == 0
    assert (todo / "ejecutado").exists()


def test_quien_nombra_el_temario_no_tiene_que_confiar_ni_confia_en_las_copias(todo, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(todo.parent / "otra cuenta"))
    shutil.copytree(todo, todo.parent / "copia")
    assert main([*ORDENES[0].split(), "--temario", "todo/temario"]) == 0
    assert main(["calificar", "--salida", "copia/notas"]) == 2


def test_una_propia_sigue_siendolo_al_moverla_aunque_la_use_un_colega(todo, monkeypatch):
    with monkeypatch.context() as del_colega:
        del_colega.setenv("XDG_CACHE_HOME", str(todo.parent / "otra cuenta"))
        assert main(["confiar", "todo/notas"]) == main(ORDENES[0].split()) == 0
    assert main(ORDENES[0].split()) == 0


def test_un_enlace_no_presta_el_sello_de_otra_carpeta(todo, calificada):
    shutil.rmtree(sellos := todo / "notas" / confianza.RESULTADOS)
    sellos.symlink_to(calificada / "notas" / confianza.RESULTADOS)
    assert main(ORDENES[0].split()) == main(["confiar", "todo/notas"]) == 2


def test_confiar_dice_si_no_ha_podido(todo, monkeypatch):
    assert main(["confiar", "todo/entregas"]) == 2
    monkeypatch.setenv("XDG_CACHE_HOME", str(todo / "entregas/ana.py"))
    assert main(["confiar", "todo/notas"]) == 2
