"""Cuánto tarda en verse un cambio en `autograder abrir`: `python -m benchmarks.aplicacion [N]`.

La clase es sintética, del curso entero y con una pregunta escrita. Cada tiempo va del clic o de la
tecla a la página ya pintada, en Chromium. Se mide con la pregunta sin puntuar, y ya puntuada.
"""

from __future__ import annotations

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from autograder import calificar, cargar
from autograder.docente.abrir import manuales
from autograder.docente.abrir.sesion import Sesion
from autograder.docente.demo import generar_clase, hoja_de_moodle, zip_de_moodle
from autograder.estudiante import preguntas

VECES, PREGUNTA = 20, "pregunta_e1_perdida"
_PINTADA = """async ([selector, patron]) => {
  const fotograma = () => new Promise(requestAnimationFrame);
  while (!new RegExp(patron).test(document.querySelector(selector).textContent)) await fotograma();
  await fotograma();
  await fotograma();
}"""


def preparar(raiz: Path, cuantos: int) -> Path:
    """Califica la clase, y devuelve su carpeta."""
    temario, tarea = cargar(), raiz / "periodo/tarea"
    clase = list(generar_clase(cuantos, temario, "py", con_estilo=True))
    for quien in clase:
        texto = preguntas.texto_de_guion("e1_perdida", temario)
        respuesta = f"Respuesta sintética {quien.participante}. " * 10
        quien.archivos["e1_perdida.py"] += texto.replace(preguntas.HUECO, respuesta).encode()
    otras = ", ".join(f"pregunta_{u} = 0" for u in temario.preguntas if u != "e1_perdida")
    (raiz / "ajustes.toml").write_text(
        f'unidades = "todas"\npreguntas = true\npuntos = {{{otras}}}'
    )
    (raiz / "entregas.zip").write_bytes(zip_de_moodle(clase))
    (raiz / "hoja.csv").write_bytes(hoja_de_moodle(clase))
    calificar(raiz / "entregas.zip", tarea, 2, raiz / "ajustes.toml", moodle=raiz / "hoja.csv")
    return tarea


def puntuar_a_todos(tarea: Path) -> None:
    """Deja el historial como quien ha puntuado, una a una, las respuestas que faltaban."""
    sesion = Sesion(tarea.parent)
    sesion.cola.segundos_sin_avisar = None
    abierta = sesion.abierta(tarea)
    for respuesta in manuales.respuestas(abierta.clase, abierta.acta, PREGUNTA):
        if respuesta.espera:
            quien, marca = respuesta.filas[0].entrega, {"puntos": 1, "intento": respuesta.intento}
            decision = {"id": quien.estudiante, "estudiante": quien.estudiante}
            decision |= {"huella": quien.huella, "accion": "pendiente"}
            abierta.guardar(sesion.entrada(decisiones=[decision | {"celdas": {PREGUNTA: marca}}]))
    sesion.cerrar()


def _cronometrar(pagina: Page, hacer: Callable[[], object], selector: str, patron: str) -> float:
    inicio = time.perf_counter()
    hacer()
    pagina.evaluate(_PINTADA, [selector, patron])
    return time.perf_counter() - inicio


def medir(pagina: Page, direccion: str, desde: int) -> dict[str, list[float]]:
    """Los segundos de cada clase de cambio. Las decisiones se guardan una tras otra, sin pausa."""
    tiempos: dict[str, list[float]] = {"Ver la nota antes de guardar": [], "Guardar": []}
    pagina.goto(direccion)
    inicio = time.perf_counter()
    pagina.click(".tareas h2 a")
    pagina.wait_for_selector("#tabla", timeout=600_000)
    tiempos["Abrir la tarea, la primera vez"] = [time.perf_counter() - inicio]
    pagina.locator("#tabla tbody a").nth(desde).click()
    for _ in range(VECES):
        escribir = partial(pagina.fill, "#decidir [name=puntos]", "-1")
        tiempos["Ver la nota antes de guardar"].append(
            _cronometrar(pagina, escribir, "#ensayo", "→")
        )
        guardar = partial(pagina.keyboard.press, "Enter")
        tiempos["Guardar"].append(_cronometrar(pagina, guardar, "#ficha-estado", "Guardado"))
        pagina.keyboard.press("ArrowRight")
    pagina.click("#cerrar")
    pagina.click("text=Puntuar >> nth=0")
    pagina.click("#nuevo")
    pagina.fill("#editor [name=puntos]", "0.5")
    pagina.fill("#editor textarea", "Un criterio.")
    pagina.keyboard.press("Enter")
    pagina.wait_for_selector("#editor", state="hidden")
    tiempos["Marcar un criterio"] = []
    for _ in range(VECES):
        marcar = partial(pagina.keyboard.press, "1")
        tiempos["Marcar un criterio"].append(_cronometrar(pagina, marcar, "#total", "^(?!Guard)"))
        pagina.keyboard.press("ArrowRight")
    return tiempos


def _con_la_aplicacion(pagina: Page, tarea: Path, titulo: str, desde: int) -> None:
    orden = [sys.executable, "-m", "autograder", "abrir", str(tarea.parent), "--sin-navegador"]
    with subprocess.Popen(orden, stdout=subprocess.PIPE, text=True) as proceso:
        try:
            direccion = next(linea.strip() for linea in proceso.stdout or () if "http" in linea)
            tiempos = medir(pagina, direccion, desde)
        finally:
            proceso.terminate()
    print(titulo)
    for que, suyos in tiempos.items():
        print(f"  {que}: mediana {statistics.median(suyos):.2f} s, máximo {max(suyos):.2f} s")


def main() -> None:
    cuantos = int(sys.argv[1]) if sys.argv[1:] else 500
    with tempfile.TemporaryDirectory() as temporal, sync_playwright() as playwright:
        tarea = preparar(Path(temporal).resolve(), cuantos)
        pagina = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        _con_la_aplicacion(pagina, tarea, f"{cuantos} estudiantes, por puntuar", 0)
        puntuar_a_todos(tarea)
        _con_la_aplicacion(pagina, tarea, f"{cuantos} estudiantes, ya puntuados", VECES)


if __name__ == "__main__":
    main()
