"""Lo que ofrecía la versión 1.0 se sigue pudiendo importar y llamar igual.

`nombres.txt` lista sus módulos, salvo las pruebas de pytest y los del docente, con sus nombres
públicos y sus parámetros; «=» señala los opcionales. Los que empiezan por «-» eran piezas internas de
mecanismos que ya no existen, y ninguna guía los mencionaba.
"""

import inspect
import re
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

from autograder.cli import analizador

TEXTO = Path(__file__).with_name("nombres.txt").read_text("utf-8")
MODULOS = dict(re.findall(r"(?m)^(\w\S*)\n((?:[ -] .*\n)*)", TEXTO))


def cambio(modulo, nombre, parametros):
    """Por qué ya no sirve el nombre; `None` si sirve."""
    *ruta, final = nombre.split(".")
    try:
        dueno = reduce(getattr, ruta, modulo)
        if final in getattr(dueno, "__dataclass_fields__", ()):
            return None
        objeto = getattr(dueno, final)
        if parametros:
            posicionales, _, por_nombre = parametros[1:-1].partition("*")
            todos, firma = re.findall(r"\w+", posicionales), inspect.signature(objeto)
            firma.bind(*re.findall(r"\b\w+\b(?!=)", posicionales))
            dados = firma.bind(*todos, **{n: n for n in re.findall(r"\w+", por_nombre)}).arguments
            if any(isinstance(valor, str) and valor != n for n, valor in dados.items()):
                return f"ahora es {firma}"
    except (AttributeError, TypeError) as error:
        return str(error)
    return None


@pytest.mark.parametrize("nombre", MODULOS)
def test_el_modulo_conserva_sus_nombres_y_sus_parametros(nombre):
    modulo = import_module(nombre)
    cambios = {
        n: cambio(modulo, n, p) for n, p in re.findall(r"(?m)^  ([\w.]+)(.*)", MODULOS[nombre])
    }
    assert {n: motivo for n, motivo in cambios.items() if motivo} == {}


@pytest.mark.parametrize(
    "orden",
    [
        "iniciar kit --formato ipynb",
        "comprobar ruta --solo a --solo b --json --vigilar",
        "pista perdida",
        "restaurar perdida ruta",
        "entregar ruta",
        "calificar e --salida s --ajustes a --lista l --moodle m --tarea t --procesos 2",
        "curso c --tarea t --preguntas",
        "curso c --semanal",
        "demo --salida s --procesos 2",
        "generar --todo",
    ],
)
def test_la_orden_admite_las_mismas_opciones(orden):
    assert callable(analizador().parse_args(orden.split()).ejecutar)
