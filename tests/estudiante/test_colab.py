"""El cuaderno único, ejecutado en un Python que no tiene este paquete."""

import json
import os
import re
import subprocess
import sys
import sysconfig

import nbformat
import pytest

from autograder import cargar
from autograder.cli import main
from autograder.docente.autoria import fuentes
from autograder.docente.secreto import calificar_entrega
from autograder.entrega.archivos import leer_ruta
from autograder.estudiante import colab

# Con -S no se leen los `.pth`, así que no se ve la instalación editable.
EJECUTAR = f"""
import io, json, sys
sys.path.append({sysconfig.get_path("purelib")!r})
sys.modules.update(dict.fromkeys(["psutil", "watchfiles", "landlock", "pyseccomp", "jupytext", "nbformat", "nbgrader", "soluciones"]))
from IPython.core.interactiveshell import InteractiveShell

import matplotlib.pyplot as plt

def mostrar():
    plt.gcf().savefig(io.BytesIO(), format="raw", dpi=30)
    plt.close()
    print("<figura>")

plt.show = mostrar

def ejecutar(ruta):
    consola = InteractiveShell.instance()
    for celda in json.load(open(ruta))["cells"]:
        if celda["cell_type"] == "code":
            consola.run_cell("".join(celda["source"]), store_history=True).raise_error()

ejecutar(sys.argv[1])
"""


def iniciar(carpeta, *unidades):
    opciones = ["--unidades", *unidades] if unidades else []
    assert main(["iniciar", str(carpeta), "--formato", "colab", *opciones]) == 0
    return carpeta / colab.ARCHIVO


def leer(ruta):
    return json.loads(ruta.read_bytes())


def ejecutar(ruta):
    entorno = os.environ | {"MPLBACKEND": "agg", "PYTHONUTF8": "1", "OPENBLAS_NUM_THREADS": "1"}
    entorno |= {"TMPDIR": str(ruta.parent), "IPYTHONDIR": str(ruta.parent), "PYTHONPATH": ""}
    orden = [sys.executable, "-S", "-c", EJECUTAR, ruta]
    hecho = subprocess.run(orden, cwd=ruta.parent, env=entorno, capture_output=True, text=True)
    assert hecho.returncode == 0, hecho.stdout[-3000:] + hecho.stderr[-3000:]
    return hecho.stdout


def resolver(ruta, destino, *otras_celdas, **cambios):
    cuaderno, temario = leer(ruta), cargar()
    for celda in cuaderno["cells"]:
        if (funcion := celda["id"].removeprefix("solucion-")) in temario.funciones:
            textos = (t for _, t in fuentes.celdas_de(temario.funciones[funcion].unidad, cargar()))
            celda["source"] = cambios.get(funcion) or next(
                t for t in textos if f"def {funcion}(" in t
            )
    cuaderno["cells"] += map(nbformat.v4.new_code_cell, otras_celdas)
    destino.write_text(json.dumps(cuaderno))
    return destino


@pytest.fixture(scope="module")
def entero(tmp_path_factory):
    ruta = iniciar(tmp_path_factory.mktemp("colab"))
    assert list(ruta.parent.iterdir()) == [ruta]
    nbformat.validate(leer(ruta))
    return ruta


def test_sin_tocar_corre_entero_y_no_trae_soluciones(entero, tmp_path):
    (copia := tmp_path / "c.ipynb").write_bytes(entero.read_bytes())
    salida = ejecutar(copia)
    assert "Llevas 0 / 100 puntos" in salida
    assert salida.count(": pendiente") == len(cargar().funciones)
    (instalado,) = tmp_path.glob("autograder-*")
    archivos = [ruta for ruta in [entero, *instalado.rglob("*")] if ruta.is_file()]
    assert not [
        ruta for ruta in archivos if ruta.match("publico/*/casos.py") or "docente" in ruta.parts
    ]
    assert not [ruta for ruta in archivos if b"X.T @ error / len(y)" in ruta.read_bytes()]
    assert "X.T @ error / len(y)" in fuentes.leccion("e2_gradiente", cargar())


@pytest.mark.recorrido
def test_resuelto_corre_entero_y_vale_100(entero, tmp_path):
    resuelto = resolver(entero, tmp_path / "Copia de curso (1).ipynb")
    salida = ejecutar(resuelto)
    assert "Llevas 100 / 100 puntos" in salida
    assert salida.count(": bien") == len(cargar().funciones)
    assert salida.count("<figura>") == 30 and "Este experimento" not in salida
    assert [r for r in tmp_path.iterdir() if r.is_file()] == [resuelto]
    resultado = calificar_entrega(leer_ruta(resuelto), 1)
    assert (resultado.puntos, resultado.dudas, resultado.senales) == (100, [], [])


def test_cada_titulo_tiene_su_celda_porque_el_indice_de_colab_solo_toma_uno(entero):
    textos = [c["source"] for c in leer(entero)["cells"] if c["cell_type"] == "markdown"]
    assert [texto for texto in textos if re.search(r"\n#+ ", texto)] == []


def test_una_unidad_suelta_trae_solo_los_enunciados_de_lo_que_usa(tmp_path):
    ruta = iniciar(tmp_path, "e2")
    codigo = "\n".join(c["source"] for c in leer(ruta)["cells"] if c["cell_type"] == "code")
    assert re.findall(r"(?m)^comprobar\((\w+)", codigo) == ["gradiente", "gradiente_numerico"]
    assert "def sigmoide(" in codigo and "def paso(" not in codigo
    mala = (
        "def gradiente(X, y, w, b):\n    e = sigmoide(X @ w + b) - y\n    return X.T @ e, e.sum()"
    )
    celdas = ["pista(gradiente)", "from e1_perdida import sigmoide as s\nprint('vale', s(0))"]
    salida = ejecutar(resolver(ruta, tmp_path / "mio.ipynb", *celdas, gradiente=mala))
    for texto in ("gradiente: mal", "Siguiente: gradiente.", "Pista 1 de 3", "vale 0.5"):
        assert texto in salida
    assert not list(tmp_path.glob("autograder-*/**/e3_paso"))


@pytest.mark.parametrize("desde_colab", [False, True])
def test_repetir_la_orden_anade_unidades_y_conserva_el_trabajo(tmp_path, desde_colab):
    ruta = iniciar(tmp_path, "e1")
    antes = leer(resolver(ruta, ruta, "# mis apuntes"))
    if desde_colab:
        antes["nbformat_minor"], antes["metadata"] = 0, {"colab": {}}
        for celda in antes["cells"]:
            celda.pop("id")
            celda["source"] = celda["source"].splitlines(keepends=True)
        ruta.write_text(json.dumps(antes))
    despues = leer(iniciar(tmp_path, "e2"))
    nbformat.validate(despues)
    conservadas = [c for c in despues["cells"] if c["metadata"].get("unidad") != "e2_gradiente"]
    assert [
        i for i, (a, d) in enumerate(zip(antes["cells"], conservadas, strict=True)) if a != d
    ] == [1]
    nombres = [celda["metadata"].get("id") for celda in despues["cells"]]
    orden = ["comprobar-error_cuadratico", "solucion-gradiente", "entrega"]
    assert [nombre for nombre in nombres if nombre in orden] == orden
    assert leer(iniciar(tmp_path, "e2")) == despues


def test_unos_datos_que_no_caben_se_rechazan_sin_escribir_nada(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(colab, "MAXIMO", 100_000)
    assert main(["iniciar", str(tmp_path), "--formato", "colab", "--unidades", "e1"]) == 2
    assert "en un cuaderno caben 100." in " ".join(capsys.readouterr().err.split())
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("contenido", ["{", '{"cells": []}'])
def test_no_pisa_un_cuaderno_ajeno(tmp_path, contenido):
    (tmp_path / colab.ARCHIVO).write_text(contenido)
    assert main(["iniciar", str(tmp_path), "--formato", "colab"]) == 2
    assert (tmp_path / colab.ARCHIVO).read_text() == contenido
