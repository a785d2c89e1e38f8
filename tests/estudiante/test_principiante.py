"""Los tropiezos de un principiante en un cuaderno, con un núcleo de Jupyter de verdad."""

import json
import re

import nbformat
import pytest
from nbclient import NotebookClient

from autograder import comprobar
from autograder.cli import main
from tests.estudiante.test_colab import ejecutar, iniciar, leer, resolver

PREPARAR = """import numpy as np, json
from autograder.estudiante.cuaderno import comprobar, pista, progreso
from autograder.estudiante.leccion import experimento
from autograder.trabajador import limites
limites.SEGUNDOS_POR_LLAMADA = 0.5
p, y = np.array([0.2, 0.7]), np.array([0, 1])"""
SIGMOIDE = "def sigmoide(z):\n    e = np.exp(-z)\n    return 1 / (1 + e)\n"
GUARDAR = f"""import time; time.sleep(0.1)  # la hora de un archivo tiene poca resolución
celda = {{"cell_type": "code", "metadata": {{}}, "source": {SIGMOIDE!r}}}
with open("e1_perdida.ipynb", "w") as archivo:
    json.dump({{"cells": [celda]}}, archivo)"""
CELDAS = {
    "preparar": PREPARAR,
    "sin_definir": "comprobar(sigmoide)",
    "pista_sin_nada": "pista()",
    "plantilla": "def sigmoide(z):\n    raise NotImplementedError",
    "sin_escribir": "comprobar()",
    "guardar": GUARDAR,
    "sin_ejecutar": "comprobar(sigmoide)",
    "con_tilde": "def pérdida(p, y):\n    return 1\ncomprobar(perdida)",
    "la_de_la_tilde": "comprobar(pérdida)",
    "raise": SIGMOIDE.replace("return", "raise") + "comprobar(sigmoide)",
    "dentro_del_raise": "def sigmoide(z):\n    raise NotImplementedError(1 / (1 + np.exp(-z)))\ncomprobar(sigmoide)",
    "corchetes": SIGMOIDE.replace("(1 + e)", "[1 + e]") + "comprobar(sigmoide)",
    "signo": "# Mi intento\n" + SIGMOIDE.replace("1 + e", "1 - e"),
    "sin_nombre": "comprobar()",
    "pista": "pista()",
    "teclado": "def error_cuadratico(p, y):\n    return float(input('¿Cuánto? '))\ncomprobar(error_cuadratico)",
    "teclado_en_un_experimento": "with experimento():\n    error_cuadratico(p, y)",
    "lanza": "def error_cuadratico(p, y):\n    return np.media((p - y) ** 2)",
    "experimento": "with experimento():\n    error_cuadratico(p, y)",
    "sin_return": "def error_cuadratico(p, y):\n    np.mean((p - y) ** 2)",
    "con_none": "with experimento():\n    error_cuadratico(p, y) + 1",
    "sin_fin": "def error_cuadratico(p, y):\n    i = total = 0\n    while i < len(p):\n        total += (p[i] - y[i]) ** 2\n    return total / len(p)",
    "colgado": "with experimento():\n    error_cuadratico(p, y)",
    "lento": "import time\nwith experimento():\n    fin = time.process_time() + 1\n    while time.process_time() < fin: pass\n    print('acabado')",
}  # fmt: skip


def textos(celdas, carpeta):
    cuaderno = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, celdas)])
    NotebookClient(cuaderno, resources={"metadata": {"path": carpeta}}).execute()
    return [
        (
            " ".join(" ".join(s.get("text") or s.data["text/plain"] for s in c.outputs).split()),
            "".join(s.get("data", {}).get("text/html", "") for s in c.outputs),
        )
        for c in cuaderno.cells
    ]


@pytest.fixture(scope="module")
def salidas(tmp_path_factory):
    """Si alguna celda lanzara, como al parar «Run All», fallaría aquí."""
    return dict(zip(CELDAS, textos(CELDAS.values(), tmp_path_factory.mktemp("c")), strict=True))


@pytest.mark.parametrize(
    ("celda", "dice"),
    [
        ("sin_definir", "no has ejecutado, sin errores, la celda que define sigmoide"),
        ("pista_sin_nada", "Di de cuál quieres una pista"),
        ("sin_escribir", "Si ya la has escrito, falta ejecutar su celda"),
        ("sin_ejecutar", "has guardado otra versión de sigmoide, pero no has ejecutado su celda"),
        ("con_tilde", "Hay una función pérdida y la que se corrige se llama perdida"),
        ("la_de_la_tilde", "se llama perdida"),
        ("raise", "Un resultado se devuelve con return"),
        ("dentro_del_raise", "Un resultado se devuelve con return"),
        ("corchetes", "Esos corchetes no agrupan"),
        ("sin_nombre", "sigmoide: mal"),
        ("pista", "Vas por sigmoide. Pista 1 de 3"),
        ("teclado", "pide datos con input()"),
        ("teclado_en_un_experimento", "en tu función error_cuadratico: salta «EOFError"),
        ("experimento", "en tu función error_cuadratico: salta «AttributeError"),
        ("experimento", "2 | return np.media((p - y) ** 2)"),
        ("con_none", "Aún no está bien error_cuadratico."),
        ("colgado", "tu función error_cuadratico lleva más de 0.5 segundos"),
        ("colgado", "depende de i y p, que en las últimas no cambian"),
        ("lento", "acabado"),
    ],
)
def test_cada_tropiezo_se_nombra_y_el_cuaderno_sigue(salidas, celda, dice):
    assert dice in salidas[celda][0]


def test_se_dice_la_celda_y_se_cita_la_linea(salidas):
    pagina = salidas["sin_nombre"][1]
    assert "Dónde: celda «def sigmoide», línea 4." in pagina
    assert "4 | return 1 / (1 - e)" in pagina


def test_solo_pedir_otra_pista_la_descubre(tmp_path):
    todas = [PREPARAR, SIGMOIDE, "pista(sigmoide)", "comprobar(sigmoide)"]

    def vistas(celdas):
        con_pistas = (texto for texto, _ in textos(celdas, tmp_path) if "Pista 1" in texto)
        return [len(re.findall(r"Pista \d", texto)) for texto in con_pistas]

    assert vistas([*todas, *todas, "pista(sigmoide)", "pista(sigmoide)"]) == [1, 1, 1, 2]
    assert vistas([*todas, *todas]) == [2, 2]


def test_el_cuaderno_de_una_unidad_acaba_con_el_progreso_del_kit(tmp_path):
    main(["iniciar", str(tmp_path), "--formato", "ipynb"])
    carpeta = tmp_path / "ejercicios"
    resolver(carpeta / "e1_perdida.ipynb", carpeta / "e1_perdida.ipynb")
    celdas = ["".join(c["source"]) for c in leer(carpeta / "e2_gradiente.ipynb")["cells"]]
    assert f"Llevas {comprobar(carpeta).puntos:g} / 100" in textos(celdas[1::len(celdas) - 2], carpeta)[1][0]  # fmt: skip
    assert comprobar(carpeta).puntos == 12


def test_un_cuaderno_de_tres_unidades_tiene_un_solo_total(tmp_path):
    ruta = iniciar(tmp_path, "e0", "e1", "e2", "e3")
    cuaderno = leer(resolver(ruta, ruta))
    cuaderno["cells"] = [c for c in cuaderno["cells"] if not c["id"].startswith("experimento")]
    ruta.write_text(json.dumps(cuaderno))
    assert (comprobar(ruta).puntos, comprobar(ruta).maximo, comprobar(tmp_path).maximo) == (39,) * 3
    assert "Llevas 39 / 39 puntos" in ejecutar(ruta)
