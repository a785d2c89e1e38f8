"""Las órdenes que muestran las guías de la versión 1.0 se siguen entendiendo."""

import pytest

from autograder.cli import analizador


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
