import pytest

from tests.docente.informes.apoyo import AulaConCodigo


@pytest.fixture(scope="module")
def calificada(tmp_path_factory):
    """La carpeta de resultados de la clase de `apoyo`, para quien solo la lee."""
    with pytest.MonkeyPatch.context() as parches:
        aula = AulaConCodigo(tmp_path_factory.mktemp("clase"), parches)
        aula.la_clase()
    return aula.salida


@pytest.fixture(params=[1280, 375], ids=["escritorio", "telefono"])
def pagina(navegador, request):
    """Nada de lo que se haga en ella puede dar errores, abrir una alerta ni pedir otro recurso."""
    pagina = navegador.new_page(offline=True, viewport={"width": request.param, "height": 700})
    problemas = []
    pagina.on("pageerror", lambda error: problemas.append(error))
    pagina.on("dialog", lambda dialogo: (problemas.append(dialogo), dialogo.dismiss()))
    pagina.on("request", lambda r: r.is_navigation_request() or problemas.append(r.url))
    yield pagina
    pagina.close()
    assert problemas == []


@pytest.fixture
def informe(pagina, calificada):
    pagina.goto((calificada / "informe.html").as_uri())
    return pagina
