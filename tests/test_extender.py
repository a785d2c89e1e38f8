"""Un segundo temario, escrito como dice `docs/extender.md`, con el paquete instalado aparte."""

import json
import re
import shutil
from pathlib import Path

import pytest

from autograder.docente.secreto import protecciones_ausentes
from tests.docente.autoria.apoyo import BIEN
from tests.docente.integraciones.nbgrader import apoyo
from tests.instalacion import RAIZ, del_proyecto, ejecutar, escribir, instalar

pytestmark = pytest.mark.recorrido

GUIA = (RAIZ / "docs/extender.md").read_text("utf-8")
ARCHIVOS = [(r, t.encode()) for r, t in re.findall(r"(?ms)^`(\S+)`\n\n```\w+\n(.*?)^```", GUIA)]
EN_MINUSCULAS = "def iniciales(nombre):\n    return ''.join([p[:1] for p in nombre.split()])\n"
INICIALES = EN_MINUSCULAS.replace("p[:1]", "p[:1].upper()")


@pytest.fixture(scope="module")
def carpeta(tmp_path_factory):
    return tmp_path_factory.mktemp("docente")


@pytest.fixture(scope="module")
def orden(carpeta, tmp_path_factory):
    entorno = del_proyecto(tmp_path_factory)

    def orden(texto, en=".", codigo=0, entorno=entorno):
        hecho = ejecutar(texto, carpeta / en, entorno)
        assert hecho.returncode == codigo, hecho.stdout + hecho.stderr
        return hecho.stdout

    orden("autograder temario mio --vacio")
    escribir(carpeta, dict(ARCHIVOS[:2]))
    assert re.search("u2_textos +4 puntos: iniciales", orden("autograder generar --temario mio"))
    escribir(carpeta, dict(ARCHIVOS))  # lo regenera la siguiente orden
    return orden


def test_el_kit_instalado_conoce_su_temario(orden, carpeta):
    orden("autograder iniciar kit --temario mio")
    suyo = {"en": "kit", "entorno": instalar(carpeta / "kit", carpeta / "del_estudiante")}
    vacio = json.loads(orden("autograder comprobar --json", codigo=1, **suyo))
    assert (vacio["puntos"], vacio["maximo"]) == (0, 14)
    ejercicios = carpeta / "kit/ejercicios"
    escribir(
        ejercicios, {"u1_temperaturas.py": BIEN.encode(), "u2_textos.py": EN_MINUSCULAS.encode()}
    )
    assert "están en minúscula" in orden("autograder comprobar", codigo=1, **suyo)
    assert "Corta primero" in orden("autograder pista", **suyo)
    assert "2 failed, 4 passed" in orden("python -m pytest -q", codigo=1, **suyo)
    vacia = INICIALES.replace("p[:1]", "p[0]").replace("split()", "split(' ')")
    escribir(ejercicios, {"u2_textos.py": vacia.encode()})
    assert "de una palabra vacía" in orden("autograder comprobar", codigo=1, **suyo)
    escribir(ejercicios, {"u2_textos.py": INICIALES.encode()})
    assert "14 / 14" in orden("autograder comprobar kit")


def test_se_califica_una_clase(orden, carpeta):
    entregas = {"ana": BIEN + INICIALES, "luis": BIEN.replace("< 0", "<= 0") + EN_MINUSCULAS}
    escribir(carpeta, {f"clase/{quien}.py": codigo.encode() for quien, codigo in entregas.items()})
    orden("autograder calificar clase --salida notas --temario mio --procesos 2")
    notas = apoyo.tabla(carpeta / "notas/notas.csv", "estudiante")
    assert apoyo.numeros(notas, "puntos") == {"ana": 14, "luis": 8}
    informe = (carpeta / "notas/informe.html").read_text("utf-8")
    assert "El tiempo con Python" in informe and "Cuentas como helada" in informe


@pytest.mark.skipif(bool(protecciones_ausentes()), reason="sin confinamiento")
def test_una_entrega_no_lee_el_temario_ni_junto_a_las_bibliotecas(orden, carpeta, tmp_path_factory):
    entorno = Path(del_proyecto(tmp_path_factory)["VIRTUAL_ENV"])
    (paquetes,) = entorno.glob("lib/python*/site-packages")
    oculto = shutil.copytree(carpeta / "mio", paquetes / "oculto")
    lee = INICIALES.replace("    return", "    open({!r}).read()\n    return")
    rutas = {"temario": oculto / "u2_textos.py", "biblioteca": paquetes / "bibliotecas.pth"}
    escribir(carpeta, {f"leen/{n}.py": lee.format(str(ruta)).encode() for n, ruta in rutas.items()})
    orden(
        f"autograder calificar leen --salida leidas --temario {oculto} --procesos 1 --unidades todas"
    )
    notas = apoyo.tabla(carpeta / "leidas/notas.csv", "estudiante")
    assert apoyo.numeros(notas, "puntos") == {"temario": 0, "biblioteca": 4}


def test_nbgrader_lo_reparte_y_lo_califica(orden, carpeta):
    def resolver(celdas):
        (celda,) = (c for c in celdas if c["id"] == "solucion-iniciales")
        assert "upper" not in "".join(celda["source"])
        celda["source"] = INICIALES

    orden("autograder curso curso --temario mio --tarea semana")
    orden("python -m nbgrader generate_assignment semana", "curso")
    curso = carpeta / "curso"
    entrega = shutil.copytree(curso / "release/semana", curso / "submitted/ana/semana")
    apoyo.editar(entrega / "u2_textos.ipynb", resolver)
    orden("python -m nbgrader autograde semana", "curso")
    orden("python -m nbgrader export", "curso")
    fila = apoyo.tabla(curso / "grades.csv", "student_id")["ana"]
    assert (float(fila["score"]), float(fila["max_score"])) == (4, 14)
