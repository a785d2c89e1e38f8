import gc
import os
import sys
import sysconfig
import tempfile

# Como en `cli.main`, y antes de importar NumPy: los hilos de BLAS gastan CPU mientras esperan.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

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
gc.set_threshold(20_000)

CON_LECCIONES = ("test_citas", "test_didactica", "test_lecciones")

settings.register_profile("sembrado", derandomize=True, database=None, deadline=None)
settings.load_profile("sembrado")


def pytest_configure(config):
    """Las pruebas tienen su propia caché, que heredan los procesos de xdist y los que lancen."""
    if not hasattr(config, "workerinput"):
        cache = tempfile.TemporaryDirectory(prefix="cache-", ignore_cleanup_errors=True)
        config.add_cleanup(cache.cleanup)
        os.environ["XDG_CACHE_HOME"] = cache.name


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """Uno más que núcleos: muchas pruebas pasan un rato esperando a un navegador o a un plazo."""
    return (os.cpu_count() or 1) + 1


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Cada archivo va entero a un proceso. Los que ejecutan las lecciones comparten uno."""
    for item in items:
        grupo = "lecciones" if item.path.stem in CON_LECCIONES else item.module.__name__
        item.add_marker(pytest.mark.xdist_group(grupo))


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
