"""El cuaderno abierto, con un núcleo de Jupyter de verdad."""

import nbformat
import pytest
from nbclient import NotebookClient

from autograder import cargar
from autograder.docente.autoria import catalogo, sinteticas
from autograder.estudiante.vista_html import html
from autograder.resultado import Evidencia, Linea, Lugar, ResultadoFuncion

GRADIENTE = """def gradiente(X, y, w, b):
    error = sigmoide(X @ w + b) - y
    return X.T @ error / len(y), error.mean()
"""
CELDAS = {
    "preparar": "from autograder.estudiante.cuaderno import comprobar, pista\nimport numpy as np, shutil",
    "importar": "from e1_perdida import perdida, sigmoide\nfrom e5_ventas import CATEGORICAS\nprint(CATEGORICAS[0])",
    "plantilla": "def gradiente(X, y, w, b):\n    raise NotImplementedError\ncomprobar(gradiente)",
    "bloqueada": GRADIENTE + "comprobar(gradiente)",
    "rota": "comprobar(perdida)",
    "guardar": "shutil.copy('.resuelta', 'e1_perdida.ipynb');",
    "bien": "comprobar(gradiente)",
    "suma": GRADIENTE.replace(" / len(y)", "").replace("mean", "sum") + "comprobar(gradiente)",
    "excepcion": GRADIENTE.replace("X.T", "Xt") + "comprobar(gradiente)",
    "global": "n = 7\n" + GRADIENTE.replace("len(y)", "n") + "comprobar(gradiente)",
    "lambda": "sigmoide = lambda z: 1 / (1 + np.exp(z))\ncomprobar(sigmoide)",
    "llamada": "comprobar(sigmoide(0))",
    "buena": GRADIENTE,
    "con_errata": GRADIENTE.replace("b):", "b)"),
    "tras_la_errata": "comprobar(gradiente)",
    "sin_llegar": "1 / 0\n" + GRADIENTE,
    "tras_el_fallo": "comprobar(gradiente)",
    "en_listas": "def sigmoide(z):\n    return (0.5 + np.tanh(z / 2) / 2).tolist()\n" + GRADIENTE.replace("sigmoide(X @ w + b) - y", "-(-sigmoide(X @ w + b) + y)") + "comprobar(gradiente)",
    "sin_fin": "def diverge(historial):\n    while True: pass\ncomprobar(diverge)",
    "intacto": "assert type(sigmoide).__name__ == type(gradiente).__name__ == 'function'",
    "pista": "pista(gradiente)\npista('gradiente')",
}  # fmt: skip


@pytest.fixture(scope="module")
def salidas(tmp_path_factory):
    carpeta = tmp_path_factory.mktemp("cuadernos")
    rota = catalogo.Variante("e1_perdida", "perdida", "", "def perdida(p, y):\n    return (p")
    for nombre, datos in sinteticas.entrega(cargar(), [rota], ["sigmoide"], "ipynb").items():
        (carpeta / nombre).write_bytes(datos)
    (carpeta / ".resuelta").write_bytes(
        sinteticas.entrega(cargar(), formato="ipynb")["e1_perdida.ipynb"]
    )
    (carpeta / "e1_perdida.py").write_text(cargar().plantilla("e1_perdida", "py"), "utf-8")
    cuaderno = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, CELDAS.values())])
    NotebookClient(cuaderno, allow_errors=True, resources={"metadata": {"path": carpeta}}).execute()
    return {nombre: celda.outputs for nombre, celda in zip(CELDAS, cuaderno.cells, strict=True)}


def test_una_sesion_con_errores(salidas):
    esperado = {
        "plantilla": "gradiente: pendiente",
        "bloqueada": "Se apoya en sigmoide",
        "rota": "perdida: mal",
        "bien": "gradiente: bien",
        "suma": "gradiente: mal",
        "excepcion": "celda «def gradiente», línea 3",
        "global": "n no es un argumento",
        "lambda": "sigmoide: mal",
        "llamada": "sin llamarla",
        "tras_la_errata": "faltan los dos puntos",
        "tras_el_fallo": "Su celda falló",
        "en_listas": "gradiente: bien",
        "sin_fin": "no termina",
        "pista": "Pista 2 de 3",
    }
    for celda, texto in esperado.items():
        assert texto in salidas[celda][-1].data["text/plain"]
    fallan = [nombre for nombre, celda in salidas.items() if any("ename" in s for s in celda)]
    assert fallan == ["con_errata", "sin_llegar"]
    assert "<img" in salidas["suma"][0].data["text/html"]
    assert [s.text for celda in salidas.values() for s in celda if "text" in s] == ["ciudad\n"]


def test_el_html_escapa_todo_el_texto():
    marca = '<script>"$x$'
    evidencia = Evidencia([marca], [[marca] * 3], marca, [1, None, 1e308], [1, 2, 3])
    resultado = ResultadoFuncion("u", "mal", 0, 1, marca, evidencia=evidencia, consejos=[marca])
    resultado.lineas = [Linea(Lugar(marca, 2), marca)]
    evidencia.bucle, evidencia.vueltas = marca, [[marca]]
    pagina = html(marca, resultado)
    assert "<script>" not in pagina
    assert pagina.count("&lt;script&gt;") == 12
