"""Cada lección se ejecuta entera, se importa en silencio y no regala su solución."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import soluciones
from tests.soluciones.lectura import con, ejecutada

CARPETA = Path(soluciones.__file__).parent
UNIDADES = sorted(CARPETA.glob("e[0-9]*_*.py"))
SOLUCION = re.compile(r"### BEGIN SOLUTION\n(.*?)### END SOLUTION", re.DOTALL)

cada_unidad = pytest.mark.parametrize("unidad", UNIDADES, ids=lambda ruta: ruta.stem)


def python(*argumentos, desde, rutas=()):
    """Devuelve lo que imprime un Python nuevo, que debe terminar bien y sin avisos numéricos."""
    entorno = os.environ | {
        "MPLBACKEND": "Agg",
        "PYTHONUTF8": "1",
        "PYTHONPATH": os.pathsep.join(map(str, [*rutas, CARPETA.parent])),
    }
    proceso = subprocess.run(
        [sys.executable, "-W", "error::RuntimeWarning", *argumentos],
        cwd=desde,
        env=entorno,
        capture_output=True,
        encoding="utf-8",
    )
    assert proceso.returncode == 0, proceso.stderr
    return proceso.stdout


@cada_unidad
def test_se_ejecuta_de_principio_a_fin(unidad):
    salida = "".join(experimento.salida for experimento in ejecutada(unidad.stem)[1])
    assert salida
    assert not re.search(r"\bnan\b", salida)
    assert "Este experimento" not in salida


def test_la_estrella_del_cerro_esta_donde_acaba_el_descenso():
    e = con("e4_lotes", "cerro")
    w = e.cerro.inicio
    for _ in range(500):
        w = e.tantear(e.cerro.X, e.cerro.y, w, 1, 500)
    assert e.cerro.fondo == pytest.approx(w, abs=0.02)


def test_las_ventas_no_necesitan_scikit_learn(tmp_path):
    (tmp_path / "sklearn.py").write_text("raise ImportError")
    salida = python(CARPETA / "e5_ventas.py", desde=tmp_path, rutas=[tmp_path])
    assert "3000 vueltas: AUC 0.7167" in salida
    assert "pip install scikit-learn" in salida


def test_importarlas_no_ejecuta_experimentos(tmp_path):
    todas = ", ".join(unidad.stem for unidad in UNIDADES)
    codigo = f"import sys, {todas}; assert not {{'matplotlib', 'datos'}} & set(sys.modules)"
    assert python("-c", codigo, desde=tmp_path, rutas=[CARPETA]) == ""


@cada_unidad
def test_no_copia_ninguna_linea_de_las_soluciones(unidad):
    cuerpos = [cuerpo for ruta in UNIDADES for cuerpo in SOLUCION.findall(ruta.read_text("utf-8"))]
    lineas = {linea.strip() for cuerpo in cuerpos for linea in cuerpo.splitlines()}
    leccion = SOLUCION.sub("", unidad.read_text("utf-8"))
    assert [linea for linea in lineas if len(linea) > 15 and linea in leccion] == []


def test_la_referencia_no_se_mezcla_con_los_archivos_del_estudiante(tmp_path):
    (tmp_path / "e1_perdida.py").write_text("sigmoide = None")
    codigo = """
import sys
import e1_perdida
from autograder import referencia

rutas = list(sys.path)
print(referencia.gradiente.__globals__["sigmoide"](0), hasattr(referencia, "inventada"))
assert sys.path == rutas
assert sys.modules["e1_perdida"] is e1_perdida
assert "e2_gradiente" not in sys.modules
"""
    assert python("-c", codigo, desde=tmp_path).split() == ["0.5", "False"]
