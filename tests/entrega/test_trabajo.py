"""Qué definición se toma, y qué se ejecuta con ella."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder import cargar
from autograder.entrega.archivos import Archivos, leer_ruta
from autograder.entrega.trabajo import Trabajo
from autograder.errores import EntregaIlegible
from autograder.trabajador.formato import DePedidos
from autograder.trabajador.plan import es_experimento, plan_de
from tests.accidentes import E1, PY, celdas, codigo
from tests.test_valores import JSON

CUERPO = "    e = {}(X @ w + b) - y\n    return X.T @ e / len(y), e.mean()\n"
SIGMOIDE = "1 / (1 + np.exp(-np.asarray(z, float)))"
LINEAS = ["def sigmoide(z):", "    return z", "return 1", "  x = (", ")", '"""', "%%time", "!ls", "@d", "else:"]  # fmt: skip
LINEAS += ["\0", "from . import *", "sigmoide = sigmoide", "if __name__ == '__main__':", "\x0c", "global z"]  # fmt: skip


def gradiente(antes, nombre="sigmoide", dentro=""):
    return f"{antes}\ndef gradiente(X, y, w, b):\n{dentro}{CUERPO.format(nombre)}".encode()


@pytest.mark.parametrize(
    "e2",
    [
        gradiente("from e1_perdida import sigmoide as s", "s"),
        gradiente("from e1_perdida import *"),
        gradiente("import e1_perdida", "e1_perdida.sigmoide"),
        gradiente("import ejercicios.e1_perdida as e1", "e1.sigmoide"),
        gradiente("import ejercicios.e1_perdida", "ejercicios.e1_perdida.sigmoide"),
        gradiente("from ejercicios import e1_perdida", "e1_perdida.sigmoide"),
        gradiente("from . import e1_perdida", "e1_perdida.sigmoide"),
        gradiente("from .e1_perdida import sigmoide"),
        gradiente("from ipynb.fs.full.e1_perdida import sigmoide"),
        gradiente("from tarea_uno import sigmoide, no_existe"),
        gradiente("%run e1_perdida.ipynb"),
        gradiente("", dentro="    from e1_perdida import sigmoide\n"),
        gradiente(
            "try:\n    from e1_perdida import sigmoide\nexcept ImportError:\n    sigmoide = None"
        ),
        gradiente("import e1_perdida as e1\nsigmoide = e1.sigmoide"),
    ],
)
def test_las_formas_de_traer_una_funcion_anterior(comprobar, e2):
    resultado = comprobar({"uno.py": PY[E1], "e2_gradiente.py": e2}, "gradiente")
    assert resultado.funciones["gradiente"].mensaje == "Pasa todas las comprobaciones."


@pytest.mark.parametrize(
    "texto",
    [
        f"sigmoide = lambda z: {SIGMOIDE}",
        f"def otra(z): return {SIGMOIDE}\nsigmoide = otra",
        "from scipy.special import expit as sigmoide",
        "from scipy import special\nsigmoide = special.expit",
        f"def sigmoide(z):\n    return float({SIGMOIDE})\nsigmoide = np.vectorize(sigmoide)",
        f"@np.vectorize\ndef sigmoide(z):\n    return float({SIGMOIDE})\nx = = 1",
        f"def sigmoide(z: Tipo) -> Otro:\n    return {SIGMOIDE}\nsigmoide = sigmoide(0)",
        f"def sigmoide(z, uno=UNO):\n    return uno * {SIGMOIDE}\nUNO = 1",
        f"def sigmoide(z):\n    return T['u'] * {SIGMOIDE}\nT = {{}}\nT['u'] = 1",
        f"def poner():\n    global U\n    U = 1\nponer()\ndef sigmoide(z):\n    return U * {SIGMOIDE}",
        f"paso = 1\ndef sigmoide(z):\n    return paso * {SIGMOIDE}",
        f"U = 1\ndef sigmoide(z):\n    return U * {SIGMOIDE}\nif __name__ == '__main__':\n    U = 2",
        f"try:\n    from nada import sigmoide\nexcept ImportError:\n    def sigmoide(z): return {SIGMOIDE}",
        f"from numpy import *\ndef sigmoide(z):\n    return exp(0) * {SIGMOIDE}",
        f"def rota(:\n    pass\ndef sigmoide(z):\n    '''Hola\nsin sangría'''\n    return {SIGMOIDE}",
        f"U = 1\nU = __import__('os')._exit(1)\ndef sigmoide(z):\n    return U * {SIGMOIDE}",
        f"import dataclasses\n@dataclasses.dataclass\nclass C:\n    u: int = 1\ndef sigmoide(z):\n    return C().u * {SIGMOIDE}",
    ],
)
def test_las_formas_de_definir_una_funcion(comprobar, texto):
    resultado = comprobar({E1: f"import numpy as np\n{texto}\n".encode()}, "sigmoide")
    assert resultado.funciones["sigmoide"].estado == "bien", resultado.funciones["sigmoide"].mensaje


def test_un_archivo_escrito_desde_el_cuaderno(comprobar):
    nuevas = [codigo("%%writefile util.py\n" + PY[E1].decode()), codigo(gradiente("from util import *").decode())]  # fmt: skip
    cuaderno = celdas(lambda _: nuevas, {"t.ipynb": b'{"cells": []}'})
    assert comprobar(cuaderno, "gradiente").siguiente is None


def test_un_ayudante_roto_se_explica_con_su_linea(comprobar):
    texto = b"def ayuda(z)\n    return z\n\ndef sigmoide(z):\n    return ayuda(z)\n"
    funcion = comprobar({E1: texto}, "sigmoide").funciones["sigmoide"]
    assert (funcion.diagnostico, funcion.lugar.linea) == ("error_de_sintaxis", 1)


def test_un_return_sin_sangria_es_un_error_de_sintaxis(comprobar):
    funcion = comprobar({E1: b"def sigmoide(z):\n    s = z\nreturn s\n"}).funciones["sigmoide"]
    assert (funcion.diagnostico, funcion.lugar.linea) == ("error_de_sintaxis", 3)


CODIGO = st.lists(st.sampled_from(LINEAS) | st.text(max_size=5), max_size=8).map("\n".join)
CELDA = st.fixed_dictionaries(
    {"source": CODIGO | JSON}, optional={"cell_type": st.just("code") | JSON}
)
CUADERNO = st.fixed_dictionaries({"cells": st.lists(CELDA | JSON, max_size=4)}) | JSON


@given(st.binary(max_size=40) | CUADERNO.map(lambda c: json.dumps(c).encode()), CODIGO)
def test_cualquier_cuaderno_se_lee_o_se_rechaza_sin_danar_a_los_demas(cuaderno, guion):
    sueltos = {"a.ipynb": cuaderno, "b.py": guion.encode()}
    try:
        enviado = DePedidos().escribir(plan_de(Trabajo(Archivos(sueltos), cargar())))
        assert "sigmoide" in DePedidos().leer(enviado)["funciones"]
    except EntregaIlegible as causa:
        assert str(causa).endswith(".")
    assert Trabajo(Archivos(sueltos | {E1: PY[E1]}), cargar()).elegidos["sigmoide"].archivo == E1


def test_los_experimentos_del_kit_de_la_version_1_tampoco_se_ejecutan():
    kit = Trabajo(leer_ruta(Path(__file__).parents[1] / "version_1/kit.zip"), cargar())
    suyas = [s for modulo in kit.modulos for s in modulo.sentencias if s.experimento]
    assert suyas
    assert all(es_experimento(sentencia, kit.temario) for sentencia in suyas)


def test_en_unos_cuadernos_sin_tocar_ninguna_funcion_parece_estar_con_otro_nombre():
    temario = cargar()
    cuadernos = {f"{u}.ipynb": temario.plantilla(u, "ipynb").encode() for u in temario.unidades}
    trabajo = Trabajo(Archivos(cuadernos), temario)
    assert "cuadratico" in {nombre for modulo in trabajo.modulos for nombre in modulo.escritas}
    assert [funcion for funcion in temario.funciones if trabajo.rastro(funcion)] == []
