import threading

import pytest

from autograder.docente.abrir.servidor import crear_servidor
from autograder.docente.abrir.sesion import Sesion
from tests.docente.abrir.cliente import Cliente


@pytest.fixture(params=[1280, 375], ids=["escritorio", "telefono"])
def pagina(navegador, request):
    """Nada de lo que se haga en ella puede dar errores, abrir una alerta ni salir de la máquina."""
    pagina = navegador.new_page(viewport={"width": request.param, "height": 800})
    problemas = []
    pagina.on("pageerror", lambda error: problemas.append(error))
    pagina.on("dialog", lambda dialogo: (problemas.append(dialogo), dialogo.dismiss()))
    pagina.on("request", lambda r: r.url.startswith("http://127.0.0.1:") or problemas.append(r.url))
    yield pagina
    pagina.close()
    assert problemas == []


@pytest.fixture
def cliente(tmp_path):
    """La aplicación sobre `tmp_path`, sin servidor. Con `aula` o `clase`, su motor es el falso."""
    cliente = Cliente(tmp_path)
    yield cliente
    cliente.sesion.cerrar()


@pytest.fixture
def puerta(tmp_path):
    """Como `cliente`, pero servida en un puerto de esta máquina."""
    sesion = Sesion(tmp_path)
    servidor, puerta = crear_servidor(sesion)
    hilo = threading.Thread(target=servidor.run, daemon=True)
    hilo.start()
    yield puerta
    sesion.cerrar()
    servidor.task_dispatcher.shutdown()
    servidor.trigger.pull_trigger(lambda: [c.close() for c in list(servidor._map.values())])
    hilo.join()
