"""La aplicación como proceso, y lo que se le exige a cada una de sus pantallas."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe


@contextmanager
def en_marcha(carpeta, *opciones):
    """`autograder abrir`, como proceso. Da su dirección, y el proceso."""
    orden = [sys.executable, "-m", "autograder", "abrir", carpeta, "--sin-navegador", *opciones]
    with subprocess.Popen(orden, stdout=subprocess.PIPE, text=True) as proceso:
        try:
            yield next(linea.strip() for linea in proceso.stdout if "http" in linea), proceso
        finally:
            proceso.send_signal(signal.SIGTERM)


def mirar(pagina, nombre):
    """Exige que la pantalla quepa a lo ancho y pase axe, en claro y en oscuro.

    Con la variable `CAPTURAS`, deja además sus imágenes en esa carpeta.
    """
    assert pagina.evaluate("document.documentElement.scrollWidth <= innerWidth"), nombre
    for tema in ("dark", "light"):
        pagina.emulate_media(color_scheme=tema)
        if carpeta := os.environ.get("CAPTURAS"):
            ruta = Path(carpeta, f"{nombre}-{pagina.viewport_size['width']}-{tema}.png")
            pagina.screenshot(path=ruta, full_page=not pagina.locator("dialog[open]").count())
        fallos = Axe().run(pagina, options={"iframes": False}).response["violations"]
        assert not fallos, (nombre, [(f["id"], f["nodes"][0]["html"]) for f in fallos])
