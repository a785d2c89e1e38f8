"""El cuaderno único, resuelto, en JupyterLab, con Chromium. Deja capturas en su carpeta."""

import json

import pytest
from playwright.sync_api import expect, sync_playwright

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
