"""Qué carpeta es un curso de nbgrader, cuya configuración se ejecuta, y cuál es de entregas."""

import json
import shlex

import pytest

from autograder import calificar
from autograder.cli import main
from autograder.docente.tarea.cursos import entrega_suelta, es_un_curso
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


@pytest.mark.parametrize("imitacion", ["source/t/a.ipynb", "submitted/x/t/a.py", "f/t/a.ipynb"])
@pytest.mark.parametrize(
    "de_otra", ["ana.py", "ana.IPYNB", "ana.zip", "ana/e1.py", "ana/ejercicios/e1.ipynb"]
)
def test_un_curso_imitado_entre_las_entregas_no_se_ejecuta(tmp_path, capsys, imitacion, de_otra):
    clase = {"nbgrader_config.py": con_testigo(tmp_path), imitacion: cuaderno(), de_otra: "1"}
    entregas = crear(tmp_path / "entregas", clase)
    assert main(["calificar", str(entregas), "--salida", str(tmp_path / "notas")]) == 2
    assert f"«{de_otra.split('/')[0]}», que puede ser una entrega" in capsys.readouterr().err
    assert not (tmp_path / "ejecutada").exists()


def test_si_el_curso_es_del_docente_basta_con_la_orden_que_se_le_da(tmp_path, capsys):
    suyo = {"nbgrader_config.py": con_testigo(tmp_path), "source/t/a.ipynb": "{}", "guion.py": ""}
    orden = ["calificar", str(crear(tmp_path / "mi curso", suyo)), "--salida", str(tmp_path / "n")]
    main(orden)
    assert main(shlex.split(capsys.readouterr().err.splitlines()[-1])[1:]) == 0
    assert not (tmp_path / "ejecutada").exists()
    main(orden)
    assert "no tiene generada ninguna tarea" in capsys.readouterr().err
    assert (tmp_path / "ejecutada").exists()


@pytest.mark.parametrize(("respuesta", "veces"), [("s", 1), ("", 2), ("no", 2)])
def test_en_una_terminal_se_pregunta_antes_de_ejecutar_un_curso_desconocido(
    tmp_path, monkeypatch, respuesta, veces
):
    preguntas = []
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda texto: preguntas.append(texto) or respuesta)
    suyo = {"nbgrader_config.py": con_testigo(tmp_path), "source/t/a.ipynb": "{}"}
    orden = ["calificar", str(crear(tmp_path / "ana", suyo)), "--salida", str(tmp_path / "n")]
    main(orden)
    main(orden)
    assert len(preguntas) == veces
    assert (tmp_path / "ejecutada").exists() == (respuesta == "s")


@pytest.mark.parametrize("temario", ["tarea.ipynb", "curso/tarea.ipynb", "curso/t/tarea.ipynb"])
def test_un_cuaderno_no_se_lee_con_una_configuracion_descargada(tmp_path, capsys, temario):
    bajado = {"nbgrader_config.py": con_testigo(tmp_path), "ana.ipynb": "{}", temario: cuaderno()}
    descargas = crear(tmp_path / "Descargas", bajado)
    assert main(["iniciar", str(tmp_path / "kit"), "--temario", str(descargas / temario)]) == 2
    assert "autograder confiar" in capsys.readouterr().err
    assert not (tmp_path / "ejecutada").exists()


def test_lo_que_suele_haber_en_un_curso_no_parece_una_entrega(tmp_path):
    suyo = ["source/header.ipynb", "fuentes/t/a.ipynb", "entregado/ana/t/a.ipynb", "notas.csv"]
    suyo += ["exchange/c/inbound/ana+t/a.py", "n/.calificar/x", "n/subir/paginas.zip", ".git/a.py"]
    suyo += ["mio/temario.toml", "mio/u1.py", "env/pyvenv.cfg", "env/lib/a.py", "datos/a.csv"]
    nombres = "c.CourseDirectory.release_directory = 'fuentes'\n"
    nombres += 'c.CourseDirectory.submitted_directory="entregado"'
    curso = dict.fromkeys(suyo, cuaderno()) | {"nbgrader_config.py": nombres}
    assert entrega_suelta(crear(tmp_path, curso)) is None


@pytest.mark.parametrize("molde", ["{}/t/a.ipynb", "seccion/{}/a.ipynb"])
@pytest.mark.parametrize("configuracion", ["", "c.CourseDirectory.source_directory = 'ana'"])
def test_una_clase_no_pasa_por_las_carpetas_de_nbgrader(tmp_path, molde, configuracion):
    clase = {molde.format(quien): cuaderno() for quien in ("ana", "eva")}
    assert entrega_suelta(crear(tmp_path, clase | {"nbgrader_config.py": configuracion}))


def test_confiar_en_un_curso_vale_para_su_copia_y_no_para_lo_que_ocupe_su_sitio(tmp_path):
    suyo = {"nbgrader_config.py": con_testigo(tmp_path), "source/t/a.ipynb": "{}", "ana.py": "1"}
    assert main(["confiar", str(curso := crear(tmp_path / "curso", suyo))]) == 0
    movido = curso.rename(tmp_path / "movido")
    for carpeta in (crear(curso, suyo), movido):
        main(["calificar", str(carpeta), "--salida", str(tmp_path / "notas")])
        assert (tmp_path / "ejecutada").exists() == (carpeta == movido)


def test_un_cuaderno_no_se_lee_con_una_configuracion_ajena_que_trae_codigo(tmp_path, capsys):
    bajado = {"nbgrader_config.py": con_testigo(tmp_path), "mio/tarea.ipynb": cuaderno()}
    temario = crear(tmp_path / "Descargas", bajado) / "mio/tarea.ipynb"
    assert main(["iniciar", str(tmp_path / "kit"), "--temario", str(temario)]) == 2
    assert "autograder confiar" in capsys.readouterr().err
    assert not (tmp_path / "ejecutada").exists()
