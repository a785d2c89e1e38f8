"""Lee una lección como quien la estudia, y ejecuta sus experimentos."""

import io
import re
import sys
import warnings
from contextlib import redirect_stdout
from functools import cache
from types import ModuleType, SimpleNamespace
from unittest.mock import patch

import matplotlib

from autograder import cargar
from autograder.docente.autoria import fuentes

matplotlib.use("Agg")

UNIDADES = cargar().unidades


def celdas_de_texto(unidad):
    return [
        re.sub(r"(?m)^# ?", "", t)
        for tipo, t in fuentes.celdas_de(unidad, cargar())
        if tipo == "markdown"
    ]


@cache
def ejecutada(unidad):
    """El módulo de la lección, y las variables y la `salida` de cada experimento."""
    import matplotlib.pyplot as plt

    anteriores = {otra: ejecutada(otra)[0] for otra in fuentes.apoyos(unidad, cargar())[:-1]}
    modulo, experimentos = ModuleType("__main__"), []
    celdas = [texto for tipo, texto in fuentes.celdas_de(unidad, cargar()) if tipo == "code"]
    with patch.object(plt, "show", lambda: plt.close("all")), warnings.catch_warnings():
        warnings.simplefilter("error", RuntimeWarning)
        sys.modules.update(anteriores)
        try:
            for celda in celdas:
                es_experimento = "with experimento():" in celda
                # Cada experimento parte de cero: ninguno puede depender de otro que esté esperando.
                variables = dict(vars(modulo)) if es_experimento else vars(modulo)
                with redirect_stdout(io.StringIO()) as salida:
                    exec(celda, variables)
                if es_experimento:
                    nuevas = {n: v for n, v in variables.items() if v is not vars(modulo).get(n)}
                    experimentos.append(SimpleNamespace(**nuevas | {"salida": salida.getvalue()}))
        finally:
            for otra in anteriores:
                del sys.modules[otra]
    return modulo, experimentos


def con(unidad, variable):
    """El primer experimento de la unidad que define esa variable."""
    return next(e for e in ejecutada(unidad)[1] if hasattr(e, variable))
