"""Un curso con otro temario, repartido por partes, o escrito por la versión 1.0."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from nbgrader.converters import NbGraderException

from autograder import calificar, cargar
from autograder.cli import main
from autograder.docente.autoria import sinteticas
from autograder.docente.integraciones.nbgrader.crear import crear_curso
from autograder.errores import ErrorDeUso
from autograder.estudiante import colab
from tests.docente.integraciones.nbgrader.apoyo import (
    autograde,
    editar,
    entregar,
    exportar,
    generar,
    numeros,
    tabla,
)
from tests.instalacion import escribir

pytestmark = pytest.mark.recorrido

E1, E2 = "e1_perdida", "e2_gradiente"


def cuadernos(carpeta):
    return sorted(ruta.stem for ruta in carpeta.glob("*.ipynb"))


def puntos(curso, tarea):
    filas = exportar(curso, tarea)
    return {quien: (float(f["score"]), float(f["max_score"])) for quien, f in filas.items()}


def test_el_curso_recuerda_su_temario_aunque_se_muevan(tmp_path):
    antes, ahora = tmp_path / "antes", tmp_path / "ahora"
    assert main(["temario", str(antes / "t"), "--vacio"]) == 0
    assert main(["curso", str(antes / "c"), "--tarea", "t1", "--temario", str(antes / "t")]) == 0
    antes.rename(ahora)
    curso, temario = ahora / "c", cargar(ahora / "t")
    assert main(["curso", str(curso), "--tarea", "t1"]) == 0
    assert cuadernos(curso / "source/t1") == list(temario.unidades)
    (fuente,) = curso.glob("source/t1/*.ipynb")
    orden = [sys.executable, "-m", "nbgrader", "validate", fuente]
    assert "Success" in subprocess.run(orden, cwd=curso, capture_output=True, text=True).stdout
    generar(curso, "t1")
    shutil.copytree(curso / "release/t1", curso / "submitted/blanco/t1")
    escribir(curso / "submitted/ana/t1", sinteticas.entrega(formato="ipynb", temario=temario))
    autograde(curso, "t1")
    maximo = puntos(curso, "t1")["ana"][1]
    assert puntos(curso, "t1") == {"ana": (maximo, maximo), "blanco": (0, maximo)}
    calificar(curso, tmp_path / "notas")
    notas = tabla(tmp_path / "notas/notas.csv", "estudiante")
    assert numeros(notas, "nota") == {"ana": 100, "blanco": 0}

    with pytest.raises(ErrorDeUso, match="unidades de otro temario"):
        crear_curso(curso, "t2", temario=cargar())
    (ahora / "t").rename(ahora / "lejos")
    with pytest.raises(NbGraderException, match="ya no está"):
        autograde(curso, "t1")
    (curso / ".cuesta-abajo/temario.json").unlink()
    with pytest.raises(ErrorDeUso, match="no está en el temario"):
        calificar(curso, tmp_path / "notas")
    assert puntos(curso, "t1")["ana"] == (maximo, maximo)


def test_repetir_la_orden_suma_unidades_y_conserva_lo_editado(tmp_path):
    assert main(["curso", str(tmp_path), "--tarea", "t", "--unidades", "e1"]) == 0
    assert cuadernos(tmp_path / "source/t") == [E1]
    editar(tmp_path / f"source/t/{E1}.ipynb", list.pop)
    editado = (tmp_path / f"source/t/{E1}.ipynb").read_bytes()
    assert main(["curso", str(tmp_path), "--tarea", "t", "--unidades", E2]) == 0
    assert cuadernos(tmp_path / "source/t") == [E1, E2]
    assert (tmp_path / f"source/t/{E1}.ipynb").read_bytes() == editado


def test_una_unidad_opcional_se_corrige_y_no_vale_nada(tmp_path):
    crear_curso(tmp_path, "t", unidades=["e0_numpy", E1])
    generar(tmp_path, "t")
    entregar(tmp_path, "todo", "t")
    shutil.copy(tmp_path / "release/t/e0_numpy.ipynb", entregar(tmp_path, "sin_opcional", "t"))
    calificar(tmp_path, tmp_path / "notas")
    assert puntos(tmp_path, "t") == {"todo": (12, 12), "sin_opcional": (12, 12)}
    for fila in tabla(tmp_path / "notas/notas.csv", "estudiante").values():
        assert (fila["puntos"], fila["nota"], fila["estado"]) == ("12", "100", "calificada")
    assert ": bien" in (tmp_path / "autograded/todo/t/e0_numpy.ipynb").read_text()
    assert "ya tiene entregas calificadas" in crear_curso(tmp_path, "t", unidades=[E2])


def test_un_curso_de_la_version_1_se_pone_al_dia_y_acepta_el_cuaderno_unico(tmp_path):
    shutil.unpack_archive(Path(__file__).parents[3] / "version_1/curso.zip", tmp_path)
    curso = tmp_path / "curso"
    configuracion = (curso / "nbgrader_config.py").read_bytes()
    entregar(curso, "ana", E1)
    unico = colab.iniciar(curso / f"submitted/en_colab/{E1}", cargar(), unidades=[E1])
    resuelto = json.loads((curso / f"submitted/ana/{E1}/{E1}.ipynb").read_bytes())
    escritas = {c["id"]: c["source"] for c in resuelto["cells"] if c["id"].startswith("solucion-")}
    editar(
        unico, lambda celdas: [c.update(source=escritas.get(c["id"], c["source"])) for c in celdas]
    )
    crear_curso(curso, None)
    autograde(curso, E1)
    assert puntos(curso, E1) == {"ana": (12, 12), "en_colab": (12, 12)}
    assert (curso / "nbgrader_config.py").read_bytes() == configuracion
    assert "_instalar" not in (curso / f"autograded/en_colab/{E1}/{E1}.ipynb").read_text()
