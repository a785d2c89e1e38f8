"""Programas al azar, ejecutados de verdad por IPython o por Python: se corrige la misma función.

El oráculo no comparte código con el corrector. `PROGRAMAS=2000 pytest …` prueba más.
"""

import contextlib
import io
import json
import os
import random
import sys
from collections import Counter

import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from autograder import cargar, caso
from autograder.entrega.archivos import Archivos
from autograder.entrega.programa import Programa
from autograder.entrega.trabajo import Trabajo
from autograder.trabajador.llamador import Llamador
from autograder.trabajador.transporte import Remoto
from tests.accidentes import codigo, escribir

PROGRAMAS = int(os.environ.get("PROGRAMAS", 80))
F = "error_cuadratico"
P, Y = np.array([0.25, 0.5]), np.array([1, 0])
ECM = "np.mean((p - y) ** 2)"
BASE = ["import numpy as np", "K = 1", "A = {'a': {'k': 1}}", "T = {'h': lambda: 1}", f"def {F}(p, y):\n    return {ECM} * K * A['a']['k'] * T['h']()"]  # fmt: skip
ANEXOS = {
    "util.py": b"UNO = 1\nDOS = 2\ndef doble(f):\n    return lambda p, y: 2 * f(p, y)\n",
    "otro.py": b"K = 1 if __name__ == '__main__' else 5\n",
    "config.json": b'{"1": 1, "2": 2, "3": 3}',
}
# `{n}` es 1, que deja bien la función, o un número que la estropea de una forma reconocible.
FORMAS = [
    f"def {F}(p, y):\n    return {ECM} * {{n}}",
    f"def {F}(p, y):\n    return {ECM} * K",
    f"def {F}(p, y, k=K):\n    return {ECM} * k",
    f"def {F}(p, y):\n    return {ECM} * A['a']['k'] * T['h']()",
    f"{F} = lambda p, y: {ECM} * {{n}}",
    f"_v{{i}} = {F}\ndef {F}(p, y):\n    return _v{{i}}(p, y) * {{n}}",
    f"def otra{{i}}(p, y):\n    return {ECM} * {{n}}\n{F} = otra{{i}}",
    f"if K == {{n}}:\n    def {F}(p, y): return {ECM}\nelse:\n    def {F}(p, y): return 7.0",
    f"if False:\n    def {F}(p, y): return 0.0",
    f"try:\n    from no_existe import {F}\nexcept ImportError:\n    def {F}(p, y): return {ECM} * {{n}}",
    f"for k in (9, {{n}}):\n    def {F}(p, y, k=k): return {ECM} * k",
    f"import functools\n{F} = functools.partial(lambda k, p, y: {ECM} * k, {{n}})",
    f"import util\n{F} = util.doble({F})",
    f"exec('def {F}(p, y): return {ECM} * {{n}}')",
    "K = {n}",
    "print(K := {n})",
    "K *= {n}",
    "A['a']['k'] = {n}",
    "B = A['a']\nB.update(k={n})",
    "def anota(f):\n    T[f.__name__] = f\n@anota\ndef h(): return {n}",
    "def poner(k):\n    global K\n    K = k\nponer({n})",
    "class C:\n    k = {n}\nK = C.k",
    "from util import DOS as K",
    "import importlib\nK = importlib.import_module('util').UNO",
    "import json\nwith open('config.json') as f:\n    K = json.load(f)['{n}']",
    "if __name__ == '__main__':\n    K = {n}",
    "K = 1 / 0",
    "import no_existe",
    "raise SystemExit",
    "print(sin_definir)",
]
DE_IPYTHON = [
    f"%%time\ndef {F}(p, y):\n    return {ECM} * {{n}}",
    f"get_ipython().run_cell_magic('time', '', 'def {F}(p, y): return {ECM} * {{n}}')",
    "%%capture\nK = {n}",
    "%time K = {n}",
    "%%timeit -n1 -r1\nK = 9",
    "%run otro.py",
    "%pwd\nK = {n}",
    "K = = 2",
    *[f"comprobar({F})"] * 3,
]


def programa(semilla):
    azar = random.Random(semilla)
    formas = FORMAS + DE_IPYTHON * (semilla % 2)
    elegidas = azar.choices(formas, k=azar.randint(2, 7))
    numeradas = enumerate(elegidas)
    return BASE + [
        f.replace("{i}", str(i)).replace("{n}", azar.choice("11123")) for i, f in numeradas
    ]


def valor(variables):
    return float(variables[F](P, Y))


def en_python(trozos):
    variables = {"__name__": "e1_perdida"}
    for trozo in trozos:
        with contextlib.suppress(Exception, SystemExit):
            exec(trozo, variables)
    return [valor(variables)]


def en_ipython(consola, trozos):
    """El valor al final, y en la última comprobación o tras la primera definición."""
    consola.reset()
    vistos = []
    consola.user_ns["comprobar"] = lambda f: vistos.append(valor(consola.user_ns))
    for i, trozo in enumerate(trozos):
        consola.run_cell(trozo)
        if i == len(BASE) - 1:
            vistos.append(valor(consola.user_ns))
    return [valor(consola.user_ns), vistos[-1]]


@pytest.fixture
def consola(tmp_path, monkeypatch):
    monkeypatch.chdir(escribir(tmp_path, ANEXOS))
    monkeypatch.syspath_prepend(tmp_path)
    for nombre in ("__main__", "util"):  # se reponen al acabar
        monkeypatch.setitem(sys.modules, nombre, sys.modules.get(nombre))
    del sys.modules["util"]
    ajustes = Config({"HistoryManager": {"enabled": False}})
    consola = InteractiveShell.instance(config=ajustes, ipython_dir=str(tmp_path))
    consola.showtraceback = consola.showsyntaxerror = lambda *_, **__: None
    yield consola
    InteractiveShell.clear_instance()


@pytest.mark.filterwarnings("ignore:To exit")
def test_se_corrige_la_funcion_que_deja_el_interprete(consola, comprobar, lanzador):
    bueno, veredictos = float(np.mean((P - Y) ** 2)), Counter()
    for semilla in range(PROGRAMAS):
        trozos = programa(semilla)
        with contextlib.redirect_stdout(io.StringIO()):
            valores = en_ipython(consola, trozos) if semilla % 2 else en_python(trozos)
        cuaderno = json.dumps({"cells": list(map(codigo, trozos))})
        nombre, texto = (
            ("e1_perdida.ipynb", cuaderno) if semilla % 2 else ("e1_perdida.py", "\n".join(trozos))
        )
        archivos = ANEXOS | {nombre: texto.encode()}
        with contextlib.closing(Remoto(lanzador)) as transporte:
            llamador = Llamador(transporte, Programa(Trabajo(Archivos(archivos), cargar()), F))
            assert llamador.llamar([caso(P, Y)])[0].valores == valores[:1], "\n# %%\n".join(trozos)
        estado = comprobar(archivos, F).funciones[F].estado
        assert (estado == "bien") == (bueno in valores), "\n# %%\n".join(trozos)
        veredictos[estado] += 1
    assert min(veredictos["bien"], veredictos["mal"]) > PROGRAMAS / 10
