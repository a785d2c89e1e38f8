"""Qué carpeta es un curso de nbgrader, cuya configuración se ejecuta, y cuál es de entregas."""

import json

import pytest

from autograder import calificar
from autograder.docente.tarea.cursos import es_un_curso
from autograder.errores import ErrorDeUso
from tests.docente.apoyo import crear
from tests.docente.moodle import resumen


def cuaderno(texto="x = 1", **marcas):
    celda = {"source": texto, "metadata": {"nbgrader": {"grade_id": "x", **marcas}}}
    return json.dumps({"cells": [celda]})


def con_testigo(tmp_path):
    return f"1 # vale como entrega\nopen({str(tmp_path / 'ejecutada')!r}, 'w')"


@pytest.mark.parametrize(
    "nombres", [["nbgrader_config.py"], ["gradebook.db"], ["nbgrader_config.py", "gradebook.db"]]
)
@pytest.mark.parametrize("otra", ["eva.py", "source/t.py", "submitted/t.py"])
def test_una_entrega_con_el_nombre_de_un_archivo_del_curso_es_una_mas(
    aula, tmp_path, nombres, otra
):
    clase = {"ana.py": "0.5", otra: "1"} | dict.fromkeys(nombres, con_testigo(tmp_path))
    filas = resumen(aula.calificar(clase, "entregas"))
    assert (filas["ana"], len(filas)) == ("50", len(clase))
    assert not (tmp_path / "ejecutada").exists()


def test_tampoco_es_la_configuracion_de_un_temario_que_esta_a_su_lado(tmp_path):
    clase = {"nbgrader_config.py": con_testigo(tmp_path), "tarea.ipynb": cuaderno()}
    entregas = crear(tmp_path / "entregas", clase)
    with pytest.raises(ErrorDeUso, match="está entre las entregas"):
        calificar(entregas, tmp_path / "notas", temario=entregas / "tarea.ipynb")
    assert not (tmp_path / "ejecutada").exists()


@pytest.mark.parametrize("marca", ["nbgrader_config.py", "gradebook.db"])
@pytest.mark.parametrize(
    ("resto", "lo_es"),
    [
        ({"source/t/a.ipynb": "{}", "guion.py": ""}, True),
        ({"submitted/ana/t/": ""}, True),
        ({"fuentes/t/a.ipynb": cuaderno()}, True),
        ({"curso/fuentes/t/a.ipynb": cuaderno("### BEGIN SOLUTION", checksum="1")}, True),
        ({}, False),
        ({"ana/t/a.ipynb": cuaderno(checksum="1"), "eva/ejercicios/a.ipynb": "{}"}, False),
    ],
)
def test_un_curso_tiene_ademas_sus_tareas(tmp_path, marca, resto, lo_es):
    assert not es_un_curso(crear(tmp_path, resto))
    assert es_un_curso(crear(tmp_path, {marca: ""})) == lo_es
