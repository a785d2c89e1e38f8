"""Lo generado está al día. Si algo falla aquí: `autograder generar`."""

import json

import pytest

from autograder import cargar
from autograder.comprobaciones.comparar import iguales
from autograder.docente.autoria import generar, lecciones
from autograder.docente.autoria.soluciones import resolver


@pytest.mark.parametrize("unidad", cargar().unidades)
def test_las_plantillas_salen_de_las_soluciones(unidad):
    plantilla = lecciones.plantilla(unidad, cargar())
    assert (generar.EJERCICIOS / f"{unidad}.py").read_text("utf-8") == plantilla
    assert cargar().plantilla(unidad, "py") == plantilla
    assert json.loads(cargar().plantilla(unidad, "ipynb")) == json.loads(
        lecciones.plantilla_de_cuaderno(unidad, cargar())
    )
    assert plantilla.count("raise NotImplementedError") == len(cargar().unidades[unidad].funciones)


def test_el_temario_y_los_casos_congelados_estan_al_dia():
    for unidad in cargar().unidades:
        guardada = json.loads(cargar().generado(unidad, "unidad").read_bytes())
        assert guardada["datos"] == generar.ficha(unidad, cargar())
    assert generar.desfasadas(cargar()) == []


@pytest.mark.parametrize("funcion", cargar().funciones)
def test_los_valores_congelados_son_los_de_la_referencia(funcion):
    for caso in (caso for grupo in cargar().publicos(funcion).grupos.values() for caso in grupo):
        assert caso.regla != "igual" or iguales(resolver(funcion, *caso.argumentos), caso.esperado)
