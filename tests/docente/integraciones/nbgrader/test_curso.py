"""Cursos semanales, ajenos y modificados por el docente, por los dos caminos."""

import json
import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from nbgrader.validator import Validator

import autograder
from autograder.cli import main
from autograder.docente.integraciones.nbgrader.crear import crear_curso
from autograder.docente.integraciones.nbgrader.fuentes import marcas
from autograder.errores import ErrorDeUso
from tests.docente.integraciones.nbgrader.apoyo import (
    PUNTOS_SIN_RECORTE,
    SIN_RECORTE,
    autograde,
    editar,
    entregar,
    exportar,
    generar,
    libro,
    numeros,
    resolver,
    tabla,
)

pytestmark = pytest.mark.recorrido

E1, E2 = "e1_perdida", "e2_gradiente"


def calificar(raiz, tarea=None):
    autograder.calificar(raiz, raiz / "notas", tarea=tarea)


por_los_dos_caminos = pytest.mark.parametrize("corregir", [autograde, calificar])


def celda(codigo, nombre, **propias):
    return new_code_cell(codigo, metadata={"nbgrader": marcas(nombre, **propias)})


def puntos(curso, tarea=E1):
    return numeros(exportar(curso, tarea), "score")


@por_los_dos_caminos
def test_cada_semana_se_apoya_en_lo_entregado_antes(curso, corregir):
    auxiliar = "def media(v):\n    return v.mean(axis=0)\n\ndef error_cuadratico(p, y):\n    return media((p - y) ** 2)"
    gradiente = "from e1_perdida import media\n\ndef gradiente(X, y, w, b):\n    e = sigmoide(X @ w + b) - y\n    return media(X * e[:, None]), media(e)"
    entregar(curso, "constante", E1, error_cuadratico=auxiliar)
    entregar(curso, "constante", E2, gradiente=gradiente)
    entregar(curso, "nueva", E2)
    shutil.copy(entregar(curso, "colada", E2) / f"{E2}.ipynb", entregar(curso, "colada", E1))
    shutil.copy(curso / f"release/{E2}/{E2}.ipynb", curso / f"submitted/colada/{E2}")
    entregar(curso, "ilegible", E1)
    (entregar(curso, "ilegible", E2) / f"{E2}.ipynb").write_text("{")
    corregir(curso, E2)
    assert puntos(curso, E2) == {"constante": 12, "nueva": 12, "colada": 0, "ilegible": None}


def test_el_informe_de_un_curso_semanal_suma_las_tareas_con_entregas(curso):
    for estudiante, tarea in (("ana", E1), ("ana", E2), ("luis", E2)):
        entregar(curso, estudiante, tarea)
    with libro(curso) as abierto:
        abierto.add_student("eva")
    assert main(["calificar", str(curso), "--salida", str(curso / "notas")]) == 0
    notas = tabla(curso / "notas/notas.csv", "estudiante")
    assert numeros(notas, "nota") == {"ana": 100, "luis": 50, "eva": None}


def test_en_un_curso_semanal_el_cuaderno_ve_los_de_las_carpetas_hermanas(curso):
    resolver(curso / "release" / E2)
    cuaderno = str(curso / f"release/{E2}/{E2}.ipynb")
    assert "Se apoya en sigmoide" in Validator().validate(cuaderno)["failed"][0]["raw_error"]
    resolver(curso / "release" / E1)
    assert Validator().validate(cuaderno) == {}


@por_los_dos_caminos
def test_las_pruebas_del_docente_se_ejecutan_y_sus_puntos_se_respetan(curso, corregir):
    def retocar(celdas):
        next(c for c in celdas if c["id"] == "cuesta-abajo-perdida")["metadata"]["nbgrader"][
            "points"
        ] = 10
        celdas.append(
            celda(
                "assert perdida(np.ones(1), np.ones(1)) < 1",
                "mia",
                grade=True,
                locked=True,
                points=7,
            )
        )

    editar(curso / f"source/{E1}/{E1}.ipynb", retocar)
    generar(curso, E1)
    editar(entregar(curso, "bien", E1) / f"{E1}.ipynb", list.pop)
    entregar(curso, "parcial", E1, perdida=SIN_RECORTE)
    corregir(curso, E1)
    assert puntos(curso) == {"bien": 24, "parcial": 7 + 2 * PUNTOS_SIN_RECORTE}
    if corregir is calificar:
        assert numeros(tabla(curso / "notas/notas.csv", "estudiante"), "puntos_finales") == puntos(
            curso
        )


@por_los_dos_caminos
def test_lo_manual_y_las_prorrogas_sobreviven_a_otra_correccion(tmp_path, corregir):
    crear_curso(tmp_path, None, preguntas=True, unidades=[E1])
    (tmp_path / "ajustes.toml").write_text("[plazo]\ndescuento_por_dia = 10")
    generar(tmp_path, E1)
    assert "Solo la segunda" not in (tmp_path / f"release/{E1}/{E1}.ipynb").read_text("utf-8")
    carpeta = entregar(tmp_path, "ana", E1, perdida=SIN_RECORTE, respuesta="No tiene tope.")
    entregar(tmp_path, "sin_responder", E1, fecha="2026-09-01 00:00:00 UTC")
    (entregar(tmp_path, "solo_py", E1) / f"{E1}.ipynb").rename(
        carpeta.parents[1] / f"solo_py/{E1}/mio.py"
    )
    with libro(tmp_path) as abierto:
        abierto.update_or_create_assignment(E1, duedate="2026-09-29 00:00:00 UTC")
    corregir(tmp_path, E1)
    assert puntos(tmp_path) == {"ana": 7.7, "sin_responder": 12, "solo_py": 8.4}
    assert exportar(tmp_path, E1)["ana"]["needs_manual_grade"] == "True"
    with libro(tmp_path) as abierto:
        abierto.find_grade("respuesta", E1, E1, "ana").manual_score = 1.5
        abierto.find_grade("cuesta-abajo-perdida", E1, E1, "ana").manual_score = 4
        abierto.find_grade("cuesta-abajo-sigmoide", E1, E1, "ana").extra_credit = 1.5
        abierto.find_comment("solucion-perdida", E1, E1, "ana").manual_comment = "<b>Casi</b>"
        abierto.grant_extension(E1, "ana", days=2)
    corregir(tmp_path, E1)
    assert puntos(tmp_path)["ana"] == 12.6
    calificar(tmp_path)
    fila = tabla(tmp_path / "notas/notas.csv", "estudiante")["ana"]
    assert (fila["nota"], fila["estado"], fila["descuento"]) == ("90", "calificada", "10")
    pagina = (tmp_path / "notas/estudiantes/ana.html").read_text("utf-8")
    for texto in (
        "&lt;b&gt;Casi",
        "4 de 5",
        "1.5 de 2",
        "Puntos extra",
        "Prórroga",
        "12.6 de 14",
    ):
        assert texto in pagina


@por_los_dos_caminos
def test_un_curso_que_ya_existe_conserva_sus_tareas_y_sus_ajustes(tmp_path, corregir):
    propia = (
        "c.CourseDirectory.source_directory = 'fuentes'\n"
        "c.ClearSolutions.code_stub = {'python': 'pass  # mi plantilla'}\n"
        "c.LateSubmissionPlugin.penalty_method = 'zero'\n"
        "c.Autograde.autograde_preprocessors.append('nbgrader.preprocessors.LimitOutput')"
    )
    (tmp_path / "nbgrader_config.py").write_text(propia)
    (tmp_path / "fuentes/otra").mkdir(parents=True)
    celdas = [
        celda("### BEGIN SOLUTION\nx = 1\n### END SOLUTION", "x", solution=True),
        celda("x + 1", "p", grade=True, locked=True, points=3),
    ]
    nucleo = {"kernelspec": {"name": "python3", "display_name": "3", "language": "python"}}
    nbformat.write(new_notebook(cells=celdas, metadata=nucleo), tmp_path / "fuentes/otra/a.ipynb")
    with pytest.raises(ErrorDeUso, match="otra tarea"):
        crear_curso(tmp_path, "otra")
    crear_curso(tmp_path, None, unidades=[E1])
    crear_curso(tmp_path, None, unidades=[E1])
    ahora = (tmp_path / "nbgrader_config.py").read_text()
    assert (ahora.startswith(propia), ahora.count("configurar("), "Exchange" in ahora) == (
        True,
        1,
        False,
    )
    generar(tmp_path, "otra")
    generar(tmp_path, E1)
    assert "mi plantilla" in (tmp_path / "release/otra/a.ipynb").read_text()
    assert "ESCRIBE TU CÓDIGO" in (tmp_path / f"release/{E1}/{E1}.ipynb").read_text("utf-8")
    ajena = shutil.copytree(tmp_path / "release/otra", tmp_path / "submitted/ana/otra")
    editar(ajena / "a.ipynb", lambda celdas: celdas[0].update(source="x = 1"))
    entregar(tmp_path, "ana", E1, fecha="2026-09-01 00:00:00 UTC")
    entregar(tmp_path, "tarde", E1)
    with libro(tmp_path) as abierto:
        abierto.update_or_create_assignment(E1, duedate="2026-09-29 00:00:00 UTC")
    autograde(tmp_path, "otra")
    corregir(tmp_path, E1)
    assert (puntos(tmp_path, "otra")["ana"], puntos(tmp_path)) == (2, {"ana": 12, "tarde": 0})


def test_repetir_curso_no_deshace_nada_del_docente(tmp_path):
    crear_curso(tmp_path, "t")
    editar(tmp_path / f"source/t/{E1}.ipynb", list.pop)
    (tmp_path / "source/t/e7_red.ipynb").unlink()
    (tmp_path / "ajustes.toml").write_text("titulo = 'Mío'", "utf-8")
    antes = {ruta: ruta.read_bytes() for ruta in tmp_path.rglob("*") if ruta.is_file()}
    assert f"source/t/{E1}.ipynb" in crear_curso(tmp_path, "t")
    assert antes == {ruta: ruta.read_bytes() for ruta in tmp_path.rglob("*") if ruta.is_file()}


@pytest.mark.parametrize(
    "celdas",
    [
        [{"source": "def sigmoide(z):\n    return 1 / (1 + 2.718281828459045**-z)  # \ud800"}],
        [
            {"cell_type": 3, "source": None, "metadata": []},
            {"cell_type": "markdown", "attachments": 1},
        ],
        [
            {
                "cell_type": "code",
                "id": [],
                "metadata": {"nbgrader": {"schema_version": 9, "grade_id": {}}},
            }
        ],
    ],
)
def test_un_cuaderno_fuera_de_norma_no_detiene_a_la_clase(curso, celdas):
    ruta = entregar(curso, "rara", E1) / f"{E1}.ipynb"
    ruta.write_text(json.dumps({"cells": celdas + json.loads(ruta.read_bytes())["cells"]}))
    autograde(curso, E1)
    assert puntos(curso) == {"rara": 12}


@pytest.mark.parametrize(
    ("ajustes", "opciones", "mensaje"),
    [
        ("", "--tarea nada", "las generadas son e1_perdida"),
        ("", "", "nbgrader collect"),
        ("", "--unidades e1", "quita --ajustes"),
        ("unidades = ['e1_perdida']", "", "no se usa «unidades»"),
        ("[plazo]\nlimite = '2026-10-25'\nzona = 'UTC'", "", "no se usa «limite»"),
    ],
)
def test_calificar_explica_lo_que_falta_o_sobra(curso, capsys, ajustes, opciones, mensaje):
    (curso / "ajustes.toml").write_text(ajustes)
    assert main(["calificar", str(curso), "--salida", str(curso / "notas"), *opciones.split()]) == 2
    assert mensaje in capsys.readouterr().err
