"""El plugin con el que `pytest`, a secas, comprueba los ejercicios de un kit."""

from __future__ import annotations

import tempfile
from collections.abc import Generator, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import pytest

from autograder.comprobaciones.ejercicio import Ejercicio
from autograder.correccion.corrector import Corrector
from autograder.correccion.pruebas import MARCA, modulo_de, prueba_de
from autograder.entrega.archivos import leer_ruta
from autograder.entrega.programa import Programa
from autograder.entrega.trabajo import Trabajo
from autograder.errores import ErrorDeUso
from autograder.temario import instalado
from autograder.trabajador.ejecucion import argumentos_de, materializar
from autograder.trabajador.llamador import Llamador
from autograder.trabajador.local import Local
from autograder.trabajador.procesos import Lanzador
from autograder.trabajador.transporte import Remoto

_CORRECTOR = pytest.StashKey[Corrector]()


def pytest_configure(config: pytest.Config) -> None:
    """Pedir el kit, `ejercicios/` o una unidad es pedir sus comprobaciones."""
    config.addinivalue_line("markers", MARCA)

    temario = instalado()

    def traducir(argumento: str) -> list[str]:
        ruta = (config.invocation_params.dir / argumento).resolve()
        if ruta in (config.rootpath.resolve(), config.rootpath.resolve() / "ejercicios"):
            unidades = [nombre for nombre, u in temario.unidades.items() if not u.opcional]
        else:
            unidades = [nombre for nombre in temario.unidades if nombre == ruta.stem]
        return [str(temario.comprobaciones(unidad)) for unidad in unidades] or [argumento]

    config.args = [archivo for argumento in config.args for archivo in traducir(argumento)]


def pytest_pycollect_makemodule(
    module_path: Path, parent: pytest.Collector
) -> pytest.Module | None:
    return modulo_de(module_path, parent, instalado())


@pytest.fixture(scope="session")
def corrector(request: pytest.FixtureRequest) -> Iterator[Corrector]:
    """El mismo de `autograder comprobar`: de él salen los mensajes."""
    try:
        trabajo = Trabajo(leer_ruta(request.config.rootpath / "ejercicios"), instalado())
    except ErrorDeUso as error:
        pytest.exit(str(error), returncode=2)
    with Lanzador() as lanzador, closing(Remoto(lanzador)) as transporte:
        request.config.stash[_CORRECTOR] = Corrector(trabajo, transporte)
        yield request.config.stash[_CORRECTOR]


@pytest.fixture
def ejercicio(request: pytest.FixtureRequest, corrector: Corrector) -> Ejercicio:
    """Con `--pdb`, el código corre en este proceso, donde el depurador puede verlo."""
    prueba = prueba_de(request.node)
    assert prueba
    corregido = corrector.veredicto(prueba.funcion).ejercicio
    programa = corregido.programa if corregido else Programa(corrector.trabajo, prueba.funcion)
    transporte = corrector.transporte
    if request.config.getoption("usepdb"):
        transporte = Local(request.config.rootpath / "ejercicios", silencio=False)
        request.addfinalizer(transporte.close)
    llamador = Llamador(transporte, programa)
    return Ejercicio(prueba.funcion, corrector.casos(prueba.funcion), llamador, corrector.temario)


@pytest.hookimpl(wrapper=True)
def pytest_pyfunc_call(pyfuncitem: pytest.Function) -> Generator[None, Any, Any]:
    try:
        return (yield)
    except AssertionError as fallo:
        ejercicio = pyfuncitem.funcargs.get("ejercicio")
        if not isinstance(ejercicio, Ejercicio):
            raise
        caso = getattr(fallo, "caso", None)
    if caso and isinstance(local := ejercicio.llamador.transporte, Local):
        respuesta = ejercicio.responder(caso)
        if respuesta.excepcion and respuesta.excepcion.original:
            raise respuesta.excepcion.original
        carpeta = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        pyfuncitem.addfinalizer(carpeta.cleanup)
        argumentos = [
            materializar(valor, Path(carpeta.name)) for valor in argumentos_de(caso.llamada)
        ]
        _depurar(local.funcion, argumentos, respuesta.valores[0], caso.esperado)
    raise AssertionError


def _depurar(funcion: Any, argumentos: list[Any], tuyo: Any, esperado: Any) -> None:
    raise AssertionError("Mira argumentos, tuyo y esperado, o escribe: debug funcion(*argumentos)")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    """En lugar de la traza del corrector, lo que diría `autograder comprobar`."""
    informe = yield
    prueba = prueba_de(item)
    if prueba and call.when == "call" and call.excinfo:
        depurando = item.config.getoption("usepdb")
        if depurando or call.excinfo.errisinstance(AssertionError):
            suyo = item.config.stash[_CORRECTOR].funcion(prueba.funcion)
            lineas = [f"{prueba.funcion} ({suyo.lugar or suyo.unidad}): {suyo.estado}"]
            lineas += [f"Comprobación: {prueba.etiqueta}", suyo.mensaje]
            if depurando and call.excinfo.errisinstance(AssertionError):
                lineas.append(str(call.excinfo.value))
            informe.longrepr = "\n".join(lineas)
    return informe
