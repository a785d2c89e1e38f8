"""Lo que hacen un estudiante y un docente, con el Python de Windows: `make windows`."""

import csv
import json
import os
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

from autograder.trabajador import sonda
from autograder.trabajador.procesos import Lanzador
from tests import testigos
from tests.accidentes import E1, PY, SUMA, ec, escribir
from tests.docente.abrir.cliente import Cliente
from tests.docente.apoyo import comprimir

RAIZ = Path(__file__).parents[2]


def python(carpeta, *argumentos, **entorno):
    hecho = subprocess.run(
        [sys.executable, *argumentos],
        cwd=carpeta,
        input=b"",
        capture_output=True,
        env=os.environ | entorno,
    )
    assert b"Traceback" not in hecho.stderr, hecho.stderr.decode()
    return hecho.returncode, hecho.stdout.decode()


def del_docente(carpeta, *argumentos):
    return python(carpeta, "-m", "autograder", *argumentos, PYTHONPATH=str(RAIZ))


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    assert sys.platform == "win32"
    carpeta = tmp_path_factory.mktemp("kit") / "Año 1"
    assert del_docente(carpeta.parent, "iniciar", carpeta.name)[0] == 0
    return carpeta


def test_las_ordenes_del_estudiante(kit):
    def orden(*argumentos):
        return python(kit, "-m", "autograder", *argumentos)

    escribir(kit / "ejercicios", {E1: (PY[E1] + SUMA.encode()).replace(b"\n", b"\r\n")})
    codigo, salida = orden("comprobar", "--solo", "e1_perdida")
    assert codigo == 1
    assert "✓ sigmoide" in salida
    assert "✗ error_cuadratico" in salida
    assert "Pista 1 de 3" in orden("pista", "error_cuadratico")[1]
    escribir(kit / "ejercicios", PY)
    codigo, salida = orden("comprobar", "--json")
    assert (codigo, json.loads(salida)["puntos"]) == (0, 100)
    assert "La correcta es la" in orden("practicar", "e1")[1]
    assert orden("entregar")[0] == 0
    assert list(kit.glob("entrega*.zip"))


def test_la_comprobacion_del_cuaderno(kit):
    celdas = [
        "import numpy as np\nfrom autograder.estudiante.cuaderno import comprobar",
        "def sigmoide(z):\n    return 1 / (1 + np.exp(-z))\ncomprobar(sigmoide)",
        "def carga_limpia(ruta):\n    f = open(ruta)\n    return 1 / 0\ncomprobar(carga_limpia)",
        "def diverge(historial):\n    while True: pass\ncomprobar(diverge)",
    ]
    guion = (
        "from IPython import InteractiveShell\n"
        f"for celda in {celdas!r}:\n"
        "    InteractiveShell.instance().run_cell(celda, store_history=True).raise_error()"
    )
    codigo, salida = python(kit / "ejercicios", "-c", guion, PYTHONPATH=str(kit), PYTHONUTF8="1")
    assert codigo == 0
    for texto in ("sigmoide: bien", "carga_limpia: mal", "ZeroDivisionError", "no termina"):
        assert texto in salida
    assert "WinError" not in salida


def test_una_clase_pequena(tmp_path):
    clase = {
        "Ñusta": PY,
        "bucle": ec("while True:\n    pass", "while True:\n    pass"),
        "caida": ec("import os\nos._exit(0)"),
        "pdf": {"tarea.pdf": b"%PDF-1.7"},
    }
    for nombre, archivos in clase.items():
        escribir(tmp_path / "entregas" / nombre, archivos)
    orden = ["calificar", "entregas", "--salida", "notas", "--unidades", "e1_perdida"]
    assert del_docente(tmp_path, *orden, "--procesos", "2", "--sin-aislar")[0] == 0
    with (tmp_path / "notas/notas.csv").open(encoding="utf-8", newline="") as notas:
        puntos = {fila["estudiante"]: fila["puntos"] for fila in csv.DictReader(notas)}
    assert {n: p and float(p) for n, p in puntos.items()} == {
        "Ñusta": 12,
        "bucle": 9,
        "caida": 9,
        "pdf": "",
    }
    assert (tmp_path / "notas/informe.html").is_file()
    codigo, salida = del_docente(tmp_path, "control", "notas", "--salida", "control")
    assert (codigo, "Hojas: 3. Sin hoja: 1." in salida) == (0, True), salida


def test_la_aplicacion_del_docente(tmp_path):
    cliente = Cliente(tmp_path)
    cliente.ver("/")
    cliente.subir({"entregas.zip": comprimir({f"Iván/{E1}": PY[E1]})})
    assert "no le impide a su código" in cliente.pulsar("Calificar", nombre="salida")
    cliente.pulsar("Calificar aquí de todos modos")
    cliente.decidir("Iván", "puntos", -3)
    cliente.sesion.cerrar()
    assert "Iván,12,75," in (tmp_path / "salida/notas.csv").read_text("utf-8")
    assert not list(tmp_path.glob(".abrir/*/"))

    orden = [sys.executable, "-m", "autograder", "abrir", tmp_path, "--sin-navegador"]
    with subprocess.Popen(
        orden, cwd=RAIZ, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as proceso:
        try:
            direccion = next(linea for linea in proceso.stdout if b"http" in linea).decode().strip()
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
                direccion
            ) as portada:
                assert "1 con su nota decidida" in portada.read().decode()
        finally:
            proceso.terminate()


def test_el_objeto_de_trabajo_se_crea_y_no_aisla_los_archivos():
    """Wine admite sus límites pero no los aplica, así que aquí no se ve si frenan un proceso."""
    import ctypes

    from autograder.trabajador.confinamiento import windows

    medidas = (
        ctypes.sizeof(windows._Limites),
        windows._Limites.procesos.offset,
        windows._Limites.memoria.offset,
    )
    assert medidas == (144, 40, 112)  # las de winnt.h en 64 bits
    with Lanzador() as lanzador:
        assert sonda.sondear(lanzador)[:3] == [sonda.LEER, sonda.ESCRIBIR, sonda.CONECTAR]
        trabajador, dentro, nucleo = lanzador.nuevo(), ctypes.c_int(), ctypes.WinDLL("kernel32")
        nucleo.IsProcessInJob(
            nucleo.OpenProcess(0x400, False, trabajador.pid), None, ctypes.byref(dentro)
        )
        trabajador.terminar()
    assert dentro.value


@pytest.mark.parametrize("camino", testigos.CAMINOS)
def test_una_entrega_no_sale_de_su_carpeta(camino, tmp_path, monkeypatch):
    # Para crear su libro, nbgrader llama a alembic.exe, que pip no escribe desde Linux.
    monkeypatch.setattr("nbgrader.api.get_alembic_version", lambda: "prueba")
    variables = {"PYTHONPATH": str(RAIZ), "PYTHONUTF8": "1"}
    testigos.recorrer(camino, tmp_path, variables, confina=False)
