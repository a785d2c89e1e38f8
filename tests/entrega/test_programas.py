"""Entregas enteras: se corrige el programa que el estudiante escribió, o se pide una revisión."""

import json
import sys

import pytest

from autograder.docente.secreto import calificar_entrega
from autograder.entrega.archivos import leer_ruta
from autograder.errores import EntregaIlegible
from autograder.temario import Temario
from tests.accidentes import E1, N1, PY, codigo, escribir

NP = "import numpy as np\n"
BUENA = """def perdida(p, y):
    p = np.clip(p, 1e-12, 1 - 1e-12)
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))
"""
MALA = BUENA.replace("np.mean", "np.sum")
SIN_RECORTE = BUENA.replace("    p = np.clip(p, 1e-12, 1 - 1e-12)\n", "")
PLANTILLA = "def perdida(p, y):\n    '''Enunciado.'''\n    raise NotImplementedError\n"
GRADIENTE = "def gradiente(X, y, w, b):\n    e = sigmoide(X @ w + b) - y\n    return X.T @ e / len(y), e.mean()\n"
SIGMOIDE = "def sigmoide(z):\n    return 0.5 + np.tanh(z / 2) / 2\n"
EXPERIMENTO = "from datos import cargar_dos_escalas\nX, y = cargar_dos_escalas()"
BUCLE = "while True:\n    pass\n"


def con_piso(piso):
    return BUENA.replace("1e-12", piso)


def py(*partes):
    return {E1: "\n".join([NP, *partes]).encode()}


def nb(*celdas, nombre=N1):
    todas = [codigo(c) if isinstance(c, str) else c for c in [NP, *celdas]]
    return {nombre: json.dumps({"cells": todas, "nbformat": 4}).encode()}


@pytest.fixture
def calificar(tmp_path):
    def calificar(archivos, funcion="perdida"):
        resultado = calificar_entrega(leer_ruta(escribir(tmp_path, archivos)), 3, (funcion,))
        return resultado, resultado.funciones[funcion]

    return calificar


BUENAS = {
    "alias_de_la_anterior": py(SIN_RECORTE, "_basica = perdida", "def perdida(p, y):\n    return _basica(np.clip(p, 1e-12, 1 - 1e-12), y)"),
    "estado_anidado": py("AJUSTES = {'log': {}}", "AJUSTES['log']['piso'] = 1e-12", con_piso("AJUSTES['log']['piso']")),
    "decorador_que_registra": py("T = {}\ndef anota(f):\n    T[f.__name__] = f\n    return f", "@anota\ndef piso(): return 1e-12", con_piso("T['piso']()")),
    "morsa": py("print(piso := 1e-12)", con_piso("piso")),
    "if_false": py(BUENA, "if False:\n    def perdida(p, y): return 0"),
    "atributo_de_la_funcion": py(con_piso("perdida.piso"), "perdida.piso = 1e-12"),
    "objeto_invocable": py(con_piso("self.piso").replace("def perdida(", "def llamar(self, "), "class P:\n    piso = 0.1\n    __call__ = llamar", "perdida = P()\nperdida.piso = 1e-12"),
    "por_globals": py(BUENA.replace("perdida", "mia"), "globals()['perdida'] = mia"),
    "importlib": py("import importlib\nutil = importlib.import_module('util')", con_piso("util.PISO")) | {"util.py": b"PISO = 1e-12"},
    "exec_de_un_archivo": py("exec(open('util.py').read())", con_piso("PISO")) | {"util.py": b"PISO = 1e-12"},
    "paquete_propio": py("from mio.cosas import PISO", con_piso("PISO")) | {"mio/__init__.py": b"#", "mio/cosas.py": b"from . import base\nPISO = base.P", "mio/base.py": b"P = 1e-12"},
    "en_otro_archivo": py("from util import perdida") | {"util.py": (NP + BUENA).encode()},
    "junto_a_file": py("from pathlib import Path", BUENA.replace("y)", "y, r=Path(__file__).parent / 'v.csv')", 1)),
    "config_json": {f"tarea/{n}": d for n, d in (py("import json\nPISO = json.load(open('config.json'))['piso']", con_piso("PISO")) | {"config.json": b'{"piso": 1e-12}'}).items()},
    "config_dentro_de_la_funcion": py("import json", con_piso("json.load(open('config.json'))")) | {"config.json": b"1e-12"},
    "datos_del_curso": py("from datos import RUTA_VENTAS", BUENA.replace("y)", "y, r=RUTA_VENTAS)", 1)),
    "importado_en_un_experimento": nb("import matplotlib.pyplot as plt", BUENA.replace("    p =", "    plt.close()\n    p =")),
    "estado_que_sale_de_un_experimento": nb(EXPERIMENTO, "A = {'piso': 0.1}", "A['piso'] = 1e-12 * (len(X) == 500)", con_piso("A['piso']")),
    "constante_que_sale_de_un_experimento": nb(EXPERIMENTO, "PISO = 0.1", "PISO = 1e-12 * (len(X) == 500)", con_piso("PISO")),
    "defecto_que_sale_de_un_experimento": nb(EXPERIMENTO, MALA, BUENA.replace("y)", "y, datos=X)", 1)),
    "pylab": nb("%pylab inline", BUENA.replace("np.", "")),
    "variable_de_entorno": nb("%env PISO=1e-12", "import os", con_piso("float(os.environ['PISO'])")),
    "pegada_de_una_consola": nb(">>> " + "\n... ".join(BUENA.splitlines())),
    "argparse": py("import argparse\nA = argparse.ArgumentParser()\nA.add_argument('-p', default=1e-12)\nA = A.parse_args()", con_piso("A.p")),
    "por_su_modulo": nb("import sys", BUENA.replace("perdida", "mia"), "setattr(sys.modules[__name__], 'perdida', mia)"),
    "reconfigura_la_salida": py("import sys", BUENA.replace("    p =", "    sys.stdout.reconfigure(encoding='utf-8')\n    p =")),
    "magia_de_linea": nb("%time PISO = 1e-12", con_piso("PISO")),
    "run_de_un_guion": nb("%run -i util.py", con_piso("PISO")) | {"util.py": b"if __name__ == '__main__':\n    PISO = 1e-12"},
    "writefile_de_datos": nb("%%writefile piso.txt\n1e-12", "PISO = float(open('piso.txt').read())", con_piso("PISO")),
    "timeit_no_define": nb(BUENA, "%%timeit\n" + MALA),
    "exportado": py(f"get_ipython().run_cell_magic('time', '', {BUENA!r})"),
    "borrador_tras_comprobar": nb(BUENA, "comprobar(perdida)", MALA),
    "borrador_tras_exigir": nb(MALA, BUENA, "exigir('perdida')", MALA),
    "borrador_sin_comprobacion": nb(PLANTILLA, BUENA, MALA),
    "arreglada_tras_comprobar": nb(MALA, "comprobar(perdida)", BUENA),
    "constante_estropeada_despues": nb("A = {'piso': 1e-12}", con_piso("A['piso']"), "comprobar(perdida)", "A['piso'] = 0.1"),
    "seterr_despues": nb(BUENA.replace("    p =", "    np.log(0.0)\n    p ="), "comprobar(perdida)", "np.seterr(all='raise')"),
    "cambio_antes_de_definir": py("A['piso'] = 0.1", "A = {'piso': 1e-12}", con_piso("A['piso']")),
    "celdas_cambiadas_de_orden": nb("A['piso'] = 1e-12", "A = {'piso': 0.1}", con_piso("A['piso']")),
    "muchos_bucles_antes": py(*[BUCLE] * 6, "import time\ntime.sleep(99)", "PISO = float('1e-12')", con_piso("PISO")),
    "calculo_sin_fin_en_c": py("sum(range(10**14))", BUENA),
    "bucle_que_lo_atrapa_todo": py("while True:\n    try:\n        while True: pass\n    except: pass", BUENA),
    "json": nb(BUENA, nombre="e1_perdida.json"),
    "nbformat_3": {N1: json.dumps({"nbformat": 3, "worksheets": [{"cells": [{"cell_type": "heading", "source": ["a"]}, {"cell_type": "code", "input": [NP, BUENA]}]}]}).encode()},
    "guion_como_ipynb": {N1: (NP + BUENA).encode()},
    "latin_1": {E1: ("# coding: latin-1\n" + NP + "año = 1e-12 * (ord('ñ') - 240)\n" + con_piso("año")).encode("latin-1")},
    "largo_con_una_magia": py("%matplotlib inline", "x = 1\n" * 5000, BUENA),
    "lista_sin_sangria_y_magia": py("!ls", "L = [\n" + "1e-12,\n" * 100 + "]", con_piso("L[0]")),
}  # fmt: skip


@pytest.mark.parametrize("nombre", BUENAS)
def test_un_programa_correcto_recibe_todos_los_puntos(calificar, nombre):
    resultado, funcion = calificar(BUENAS[nombre])
    assert (funcion.estado, resultado.dudas) == ("bien", []), funcion.mensaje


@pytest.mark.parametrize(
    "archivos",
    [
        py(BUENA, MALA),
        py(BUENA, "if True:\n    def perdida(p, y): return 0"),
        py("PISO = 1e-12", con_piso("PISO"), "PISO = 0.1"),
        nb(BUENA, MALA, "comprobar(perdida)"),
        nb("from google.colab import drive\nimport no_instalada", BUCLE, MALA, "# " + BUENA.replace("\n", "\n# ")),
        py(BUENA.replace("y):", "y)")),
    ],
)  # fmt: skip
def test_uno_incorrecto_pierde_puntos_sin_pedir_revision(calificar, archivos):
    resultado, funcion = calificar(archivos)
    assert (funcion.estado, resultado.dudas) == ("mal", [])


def test_si_hay_dos_versiones_se_dice_cual_cuenta_y_donde_esta(calificar):
    (aviso,) = calificar(nb(BUENA, "comprobar(perdida)", MALA))[0].avisos
    assert "e1_perdida.ipynb, celda 2 «def perdida», línea 1" in aviso
    (aviso,) = calificar(nb(MALA, "comprobar(perdida)", BUENA))[0].avisos
    assert "cuenta la última, en e1_perdida.ipynb, celda 4" in aviso


@pytest.mark.parametrize(
    "archivos",
    [
        py(SIGMOIDE) | nb("%run e1_perdida.py", GRADIENTE, nombre="e2_gradiente.ipynb"),
        nb(SIGMOIDE, "comprobar(sigmoide)", "sigmoide = np.exp") | nb("from e1_perdida import sigmoide", GRADIENTE, nombre="e2_gradiente.ipynb"),
        nb(SIGMOIDE, "comprobar(sigmoide)", "sigmoide = np.exp", GRADIENTE, nombre="todo.ipynb"),
    ],
)  # fmt: skip
def test_un_apoyo_se_usa_en_la_version_que_se_corrige(calificar, comprobar, archivos):
    for resultado in (calificar(archivos, "gradiente")[0], comprobar(archivos, "gradiente")):
        assert resultado.funciones["gradiente"].estado == "bien"


def test_una_celda_suelta_no_hace_que_se_ejecute_un_experimento_intacto(comprobar, monkeypatch):
    pedidos = []
    monkeypatch.setattr(Temario, "archivos_de_datos", lambda temario: pedidos.append(temario) or {})
    assert comprobar(nb(EXPERIMENTO, MALA, "print(X.shape)"), "perdida").siguiente == "perdida"
    assert not pedidos
    comprobar(nb(EXPERIMENTO, con_piso("X.min()")), "perdida")
    assert pedidos


def comentado(texto):
    return "# " + texto.replace("\n", "\n# ")


POR_REVISAR = {
    "biblioteca_ausente": (py("import tensorflou as tf", BUENA.replace("np.log", "tf.log")), "no está instalado"),
    "biblioteca_dentro": (py(BUENA.replace("    p =", "    import tensorflou\n    p =")), "no está instalado"),
    "biblioteca_en_cadena": (py("from tensorflou import piso", "PISO = piso()", con_piso("PISO")), "no está instalado"),
    "biblioteca_con_asterisco": (py("from tensorflou import *", con_piso("piso")), "no está instalado"),
    "decorador_ausente": (py("from numbo import jit", "@jit\n" + BUENA), "no está instalado"),
    "es_de_una_biblioteca": (py("from tensorflou import bce as perdida", SIGMOIDE), "no está instalado"),
    "archivo_ausente": (py("A = {}\nA.update(eval(open('/content/drive/a').read()))", con_piso("A['p']")), "no está al corregir"),
    "archivo_que_no_cabe": (py(con_piso("float(open('piso.dat').readline())")) | {"piso.dat": b"1e-12\n" * 2**20}, "no está al corregir"),
    "constante_lenta": (py("import time\nPISO = time.sleep(9) or 1e-12", con_piso("PISO")), "no termina a tiempo"),
    "await_suelto": (nb("async def f(): return 1e-12", "PISO = await f()", con_piso("PISO")), "usa await"),
    "constante_que_aqui_falla": (nb("1e-12", "PISO = _", con_piso("PISO")), "aquí falla con NameError"),
    "comentada": (py(PLANTILLA, comentado(BUENA)), "comentado"),
    "cuerpo_comentado": (py(PLANTILLA.replace("    raise", "    # return -np.mean(y)\n    raise")), "comentado"),
    "entre_comillas": (py(SIGMOIDE, f'"""\n{BUENA}"""'), "comentado"),
    "en_markdown": (nb(PLANTILLA, {"cell_type": "markdown", "source": f"```python\n{BUENA}```"}), "Markdown"),
    "bajo_main": (py("if __name__ == '__main__':\n    " + BUENA.replace("\n", "\n    ")), "__main__"),
    "dentro_de_otra": (py(SIGMOIDE + "    " + BUENA.replace("\n", "\n    ")), "sangría"),
    **{n: (py(PLANTILLA) | {n: (NP + BUENA).encode()}, n) for n in ("e1_perdida.txt", "tarea", "e1.py.bak", ".e1.py")},
}  # fmt: skip
if sys.version_info < (3, 12):
    POR_REVISAR |= {
        "comillas_anidadas": (py(BUENA.replace("    p =", '    print(f"{", ".join("ab")}")\n    p =')), "sintaxis posterior"),
        "genericos": (py(BUENA.replace("perdida(", "perdida[T](")), "sintaxis posterior"),
        "ayudante_nuevo": (py("def piso[T](): return 1e-12", con_piso("piso()")), "sintaxis posterior"),
        "reescrita_nueva": (nb(MALA, BUENA.replace("perdida(", "perdida[T](")), "sintaxis posterior"),
    }  # fmt: skip


@pytest.mark.parametrize("nombre", POR_REVISAR)
def test_lo_que_no_se_pudo_ejecutar_o_encontrar_queda_por_revisar(calificar, nombre):
    archivos, causa = POR_REVISAR[nombre]
    resultado, funcion = calificar(archivos)
    assert funcion.puntos < funcion.maximo
    assert causa in " ".join(resultado.dudas)


def test_si_solo_hay_codigo_con_otra_extension_se_nombra(calificar):
    with pytest.raises(EntregaIlegible, match="tarea.txt parece código"):
        calificar({"tarea.txt": PY[E1]})
