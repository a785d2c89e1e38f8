import os
import sys
import sysconfig

import pytest
from hypothesis import settings

from autograder import cargar
from autograder.correccion.corrector import corregir
from autograder.entrega.archivos import Archivos
from autograder.entrega.trabajo import Trabajo
from autograder.trabajador.procesos import Lanzador

# Como con el entorno activado.
os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])

sys.modules.setdefault("rfc3987_syntax", None)  # como en `cli.main`: tarda segundos en importarse

settings.register_profile("sembrado", derandomize=True, database=None, deadline=None)
settings.load_profile("sembrado")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """Uno más que núcleos: muchas pruebas pasan un rato esperando a un navegador o a un plazo."""
    return (os.cpu_count() or 1) + 1


@pytest.fixture(scope="session")
def lanzador():
    with Lanzador() as lanzador:
        yield lanzador


@pytest.fixture
def comprobar(lanzador):
    """Corrige unos archivos con los casos públicos, como en el kit del estudiante."""

    def comprobar(archivos, *funciones):
        return corregir(Trabajo(Archivos(archivos), cargar()), lanzador, list(funciones))

    return comprobar
