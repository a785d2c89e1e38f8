"""Una clase con todos los accidentes a la vez, calificada como lo haría el docente."""

import csv
import json
import os
import subprocess
import sys

import pytest

from tests.accidentes import ACCIDENTES, cotejar, escribir

pytestmark = pytest.mark.recorrido


@pytest.fixture(scope="module")
def salida(tmp_path_factory):
    raiz = tmp_path_factory.mktemp("clase") / "Año académico"
    for nombre, accidente in ACCIDENTES.items():
        escribir(raiz / "entregas" / nombre, accidente.archivos)
    orden = ["calificar", raiz / "entregas", "--salida", raiz / "salida", "--procesos", "2"]
    sin_utf8 = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    hecho = subprocess.run(
        [sys.executable, "-m", "autograder", *orden], capture_output=True, env=os.environ | sin_utf8
    )
    assert hecho.returncode == 0, hecho.stderr
    assert b"Traceback" not in hecho.stderr
    return raiz / "salida"


@pytest.mark.parametrize("nombre", ACCIDENTES)
def test_cada_entrega_recibe_su_resultado(salida, nombre):
    accidente = ACCIDENTES[nombre]
    with (salida / "notas.csv").open(encoding="utf-8", newline="") as notas:
        (fila,) = (fila for fila in csv.DictReader(notas) if fila["estudiante"] == nombre)
    if accidente.puntos is None:
        assert (fila["puntos"], fila["nota"]) == ("", "")
        assert accidente.dice in " ".join(fila.values())
    else:
        assert float(fila["puntos"]) == accidente.puntos
        cotejar(json.loads((salida / "estudiantes" / f"{nombre}.json").read_bytes()), accidente)
