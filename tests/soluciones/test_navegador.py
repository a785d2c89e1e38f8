"""El cuaderno único en JupyterLab, con Chromium. Deja capturas en su carpeta."""

import json
import re

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

from autograder import comprobar
from tests.docente.integraciones.nbgrader.test_jupyterlab import CHROMIUM, ESPERA, jupyterlab, menu
from tests.estudiante.test_colab import iniciar, leer, resolver

pytestmark = [pytest.mark.recorrido, pytest.mark.skipif(not CHROMIUM, reason="hace falta Chromium")]

HUELLA = "imagen => { const c = new OffscreenCanvas(200, 100).getContext('2d'); c.drawImage(imagen, 0, 0, 200, 100); return c.getImageData(0, 0, 200, 100).data.join() }"


def test_cada_deslizador_redibuja_el_cerro_y_una_pregunta_se_responde_con_un_clic(tmp_path):
    ruta = iniciar(tmp_path, "e4")
    # Las celdas siguientes reutilizan esos nombres, y el deslizador debe seguir sirviendo.
    cuaderno = leer(resolver(ruta, ruta, "X = y = cerro = None"))
    cuaderno["cells"] = [
        celda
        for celda in cuaderno["cells"]
        if ".explorar(" in (texto := celda["source"])
        or "<details>" in texto
        or (celda["cell_type"] == "code" and not texto.startswith(("with", "comprobar", "progr")))
    ]
    ruta.write_text(json.dumps(cuaderno))

    with sync_playwright() as motor:
        navegador = motor.chromium.launch(executable_path=CHROMIUM)
        with jupyterlab(tmp_path, tmp_path / "casa", navegador) as pagina:
            pagina.goto("lab/tree/curso.ipynb")
            pagina.get_by_text("| Idle").wait_for()
            razon = pagina.get_by_text("Ninguna semilla es mejor que otra").last
            expect(razon).to_be_hidden()
            pagina.locator("summary", has_text="La semilla debería").click()
            expect(razon).to_be_visible()
            pagina.screenshot(path=tmp_path / "pregunta.png")

            menu(pagina, "Run", "Run All Cells")
            imagen = pagina.locator(".widget-html img")
            imagen.scroll_into_view_if_needed()
            vistas = []
            for mando in (None, 0, 1):
                if mando is not None:
                    antes = imagen.get_attribute("src")
                    pagina.locator(".noUi-handle").nth(mando).press("ArrowLeft")
                    expect(imagen).not_to_have_attribute("src", antes, timeout=ESPERA)
                imagen.evaluate("imagen => imagen.decode()")
                vistas.append(imagen.evaluate(HUELLA))
            pagina.screenshot(path=tmp_path / "deslizadores.png")
            assert len(set(vistas)) == 3
            assert pagina.locator(".widget-readout").all_inner_texts() == ["0.5", "4"]


SIN_FIN = """def entrenar(X, y, tasa, vueltas):
    w, b, vuelta = np.zeros(X.shape[1]), 0.0, 0
    historial = [perdida(sigmoide(X @ w + b), y)]
    while vuelta < vueltas:
        w, b = paso(w, b, *gradiente(X, y, w, b), tasa)
    return w, b, historial"""
CON_TASAS_PEQUENAS = """def paso(w, b, dw, db, tasa):
    assert tasa != 6, "no me gusta esa tasa"
    return w - tasa * dw, b - tasa * db"""


def ejecutar_todas(pagina, vez):
    """Espera a la última celda, y guarda."""
    pagina.get_by_text("| Idle").wait_for()
    menu(pagina, "Run", "Run All Cells")
    pagina.get_by_text(f"Fin de la vez {vez}", exact=True).wait_for(timeout=3 * ESPERA)
    menu(pagina, "File", "Save Notebook")
    pagina.get_by_text("Saving completed").wait_for()


def test_quien_deja_una_funcion_que_lanza_y_otra_que_no_termina_vuelve_y_lo_ejecuta_todo(tmp_path):
    ruta = iniciar(tmp_path, "e3")
    cambios = {"entrenar": SIN_FIN, "paso": CON_TASAS_PEQUENAS}
    cambios["diverge"] = "def diverge(historial):\n    return historial.ultimo > historial[0]"
    fin = "print('Fin de la vez', open('vez').read())"
    cuaderno = leer(resolver(ruta, ruta, "pista(entrenar)", fin, **cambios))
    # De los experimentos que llaman a `entrenar` bastan dos: cada uno espera su plazo.
    sobran = [c for c in cuaderno["cells"] if re.search(r"(?s)^with.* entrenar\(", c["source"])][2:]
    cuaderno["cells"] = [celda for celda in cuaderno["cells"] if celda not in sobran]
    prueba = nbformat.v4.new_code_cell("with experimento():\n    diverge([1.0, 2.0])")
    cuaderno["cells"].insert(-3, prueba)
    ruta.write_text(json.dumps(cuaderno))
    guardado = comprobar(ruta)

    with sync_playwright() as motor:
        navegador = motor.chromium.launch(executable_path=CHROMIUM)
        for vez in (1, 2):
            (tmp_path / "vez").write_text(str(vez))
            with jupyterlab(tmp_path, tmp_path / "casa", navegador) as pagina:
                pagina.goto("lab/tree/curso.ipynb?reset")
                cerro = pagina.locator(".jp-CodeCell", has_text="cerro.explorar")
                if vez == 2:
                    pagina.get_by_text("| Idle").wait_for()
                    ir_a(pagina, cerro)
                    expect(cerro.locator("img")).to_be_visible(timeout=ESPERA)
                    aviso = cerro.get_by_text("Error displaying widget")
                    aviso.wait_for(state="attached")
                    expect(aviso).to_be_hidden()
                    pagina.screenshot(path=tmp_path / "al_volver.png")
                ejecutar_todas(pagina, vez)
                pagina.screenshot(path=tmp_path / f"final_{vez}.png")
                salidas = json.dumps(
                    [c.get("outputs") for c in leer(ruta)["cells"]], ensure_ascii=False
                )
                assert '"output_type": "error"' not in salidas
                assert "tu función entrenar lleva más de 4 segundos" in salidas
                assert "depende de vuelta y vueltas, que en las últimas no cambian" in salidas
                assert "se detiene en tu función diverge: salta «AttributeError" in salidas
                assert f"Llevas {guardado.puntos:g} / {guardado.maximo:g} puntos" in salidas
                assert "Pista 1 de 3" in salidas and "Pista 2" not in salidas
                if vez == 2:
                    ir_a(pagina, cerro)
                    expect(cerro.locator("img:visible")).to_have_count(1)
                    cerro.locator(".noUi-handle").press("ArrowRight")
                    expect(cerro.get_by_text("no me gusta esa tasa")).to_be_visible(timeout=ESPERA)
                    expect(cerro.locator("img:visible")).to_have_count(0)
                    pagina.screenshot(path=tmp_path / "deslizador.png")
    assert 0 < guardado.puntos < guardado.maximo == 39


def ir_a(pagina, celda):
    """JupyterLab solo dibuja las celdas que están a la vista."""
    pagina.locator(".jp-WindowedPanel-outer").evaluate("panel => panel.scrollTo(0, 0)")
    for _ in range(300):
        if celda.is_visible():
            break
        pagina.locator(".jp-WindowedPanel-outer").evaluate("panel => panel.scrollBy(0, 400)")
        pagina.wait_for_timeout(100)
    celda.locator(".jp-Cell-outputWrapper").scroll_into_view_if_needed()
