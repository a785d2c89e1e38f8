import shutil

import pytest

from autograder.docente.integraciones.nbgrader.crear import crear_curso
from tests.docente.integraciones.nbgrader.apoyo import generar
from tests.instalacion import SIN_IRI


@pytest.fixture(autouse=True)
def arranque_rapido(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", SIN_IRI)


@pytest.fixture(scope="session")
def curso_generado(tmp_path_factory):
    raiz = tmp_path_factory.mktemp("semanal")
    crear_curso(raiz, None, unidades=["e1", "e2", "e3"])
    generar(raiz, "*")
    return raiz


@pytest.fixture
def curso(curso_generado, tmp_path):
    """Un curso semanal con sus tres primeras tareas ya generadas."""
    return shutil.copytree(curso_generado, tmp_path, dirs_exist_ok=True)
