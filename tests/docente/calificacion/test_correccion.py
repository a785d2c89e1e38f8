"""Una ejecución: qué repite, qué conserva y qué pasa si se interrumpe."""

import json
import os
import subprocess
import sys
import time

import psutil
import pytest

from autograder import calificar, cargar
from autograder.docente.calificacion.salida import abrir_salida
from autograder.docente.demo import generar_clase, zip_de_moodle
from autograder.docente.informes.terminal import contar
from autograder.errores import ErrorDeUso
from tests.docente.apoyo import crear, foto, motor_falso, notas

CLASE = {"ana/t.py": "1", "luis.py": "0.5", "eva.py": "ilegible", "paz.pdf": "%PDF"}


def test_sin_opciones(aula):
    filas = aula.calificar(CLASE | {"ana/otro.ipynb": ""}, como="entregas")
    assert {
        quien: list(fila.values())[1:3] + [fila["estado"]] for quien, fila in filas.items()
    } == {
        "ana": ["100", "100", "revisar"],
        "eva": ["", "", "revisar"],
        "luis": ["50", "50", "calificada"],
        "paz": ["", "", "revisar"],
    }
    assert list(filas["ana"])[:4] == ["estudiante", "puntos", "nota", "causa"]
    assert "otro.ipynb está vacío" in filas["ana"]["causa"]
    assert (aula.json("luis")["puntos"], aula.json("eva")["puntos"]) == (50, None)
    assert contar(aula.acta, aula.salida) == 0
    assert set(foto(aula.carpeta / "entregas")) == {*CLASE, "ana/otro.ipynb"}


def test_solo_se_corrige_lo_que_cambia(aula):
    aula.calificar(CLASE)
    antes = foto(aula.salida)
    aula.calificar(dict(reversed(CLASE.items())))
    assert (aula.llamadas, foto(aula.salida)) == ([], antes)
    assert aula.calificar(CLASE | {"luis.py": "0.75"})["luis"]["nota"] == "75"
    assert len(aula.llamadas) == 2  # con los casos de todos, y con los de control
    aula.huella = "otra comprobación"
    aula.calificar(CLASE)
    assert len(aula.llamadas) == 5  # esas dos, el primer intento de Luis, Ana y Eva
    aula.salida = aula.carpeta / "otra"
    for ajustes in ("semilla = 7", "semilla = 7\nunidades = ['e3_paso']"):
        aula.calificar(CLASE, ajustes=ajustes)
        assert [llamada["semilla"] for llamada in aula.llamadas] == [7, 7, 7]


def test_lo_guardado_que_se_dana_se_rehace(aula):
    aula.calificar(CLASE)
    antes = foto(aula.salida)
    for guardado in aula.salida.glob(".calificar/resultados/*"):
        guardado.write_text("{", encoding="utf-8")
    aula.calificar(CLASE)
    assert foto(aula.salida) == antes


def test_la_semilla_no_sale_ni_se_cambia_en_silencio(aula):
    aula.calificar({"Ana_1_assignsubmission_file/t.py": "0.5"})
    archivo = aula.salida / ".calificar" / "semilla.json"
    semilla = json.loads(archivo.read_bytes())["semilla"]
    assert aula.llamadas[0]["semilla"] == semilla
    con_semilla = [n for n, datos in foto(aula.salida).items() if str(semilla).encode() in datos]
    assert con_semilla == [".calificar/semilla.json"]
    for secreto in (archivo, aula.carpeta / "entregas.zip"):
        assert any(secreto.resolve().is_relative_to(v) for v in aula.llamadas[0]["vetadas"])
    archivo.write_bytes(b"")
    with pytest.raises(ErrorDeUso, match="está dañado"):
        aula.calificar()


def test_los_ajustes_de_la_carpeta_se_usan_y_no_se_pisan(aula):
    aula.calificar(CLASE)
    ajustes = aula.texto("ajustes.toml").replace('# nombre = "peru"', 'nombre = "peru"')
    (aula.salida / "ajustes.toml").write_text(ajustes, encoding="utf-8")
    assert aula.calificar(CLASE)["luis"]["nota"] == "10"
    assert aula.texto("ajustes.toml") == ajustes


def test_un_fallo_del_corrector_no_se_guarda_ni_se_le_achaca(aula):
    for _ in range(2):
        ana = aula.calificar({"ana.py": "fallo", "luis.py": "1"})["ana"]
        assert aula.llamadas
    assert (ana["nota"], contar(aula.acta, aula.salida)) == ("", 2)
    assert "Falló el corrector" in ana["causa"]
    assert "no es un problema de tu trabajo" in aula.texto("estudiantes/ana.html")


def test_un_proceso_que_muere_solo_deja_sin_nota_a_su_entrega(aula, monkeypatch):
    monkeypatch.setattr("autograder.docente.secreto.calificar_entrega", motor_falso)
    clase = {f"{i}.py": "muere" if i == 1 else f"0.{i}" for i in range(7)}
    calificar(crear(aula.carpeta / "e.zip", clase), aula.salida, procesos=2)
    filas = notas(aula.salida)
    assert [fila["nota"] for fila in filas.values()] == ["0", "", "20", "30", "40", "50", "60"]


def test_una_fila_que_cambia_de_nombre_no_deja_archivos(aula):
    aula.calificar({"sin nombre.py": "1"}, lista="nombre\nluis")
    (aula.salida / "estudiantes" / "mis notas.txt").touch()
    aula.calificar({"luis.py": "1"}, misma_tarea=True)
    assert set(foto(aula.salida / "estudiantes")) == {"luis.html", "luis.json", "mis notas.txt"}


@pytest.mark.parametrize(
    ("entregas", "salida", "causa"),
    [
        ("e", "e", "no escribo nada"),
        ("e", "e/notas", "no escribo nada"),
        ("mia/estudiantes", "mia", "muévelo"),
        ("e", "mia", "ya contiene notas.csv"),
        ("e", "mia/notas.csv", "es un archivo"),
        ("nada", "s", "No existe"),
    ],
)
def test_no_se_pisa_nada_del_docente(tmp_path, entregas, salida, causa):
    crear(tmp_path, {"e/ana.py": "1", "mia/notas.csv": "mías", "mia/estudiantes/ana.py": "1"})
    antes = foto(tmp_path)
    with pytest.raises(ErrorDeUso, match=causa):
        calificar(tmp_path / entregas, tmp_path / salida)
    assert foto(tmp_path) == antes


def test_dos_a_la_vez(aula):
    with abrir_salida(aula.salida), pytest.raises(ErrorDeUso, match="Ya se está calificando"):
        aula.calificar(CLASE)
    assert aula.calificar(CLASE)["ana"]["nota"] == "100"


@pytest.mark.recorrido
def test_matar_y_retomar_da_lo_mismo_que_de_una_vez(tmp_path):
    """Con el motor de verdad, y con distinto número de procesos."""
    (tmp_path / "e.zip").write_bytes(zip_de_moodle(generar_clase(6, cargar())))
    (tmp_path / "a.toml").write_text("semilla = 5\nunidades = ['e1', 'e2', 'e3']", encoding="utf-8")

    def orden(salida, procesos):
        opciones = f"e.zip --ajustes a.toml --salida {salida} --procesos {procesos}"
        return [sys.executable, "-m", "autograder", "calificar", *opciones.split()]

    proceso = psutil.Popen(orden("cortada", 2), cwd=tmp_path)
    while not list(tmp_path.glob("cortada/.calificar/resultados/*")):
        assert proceso.poll() is None
        time.sleep(0.005)
    hijos = proceso.children()
    proceso.kill()
    proceso.wait()
    assert not (tmp_path / "cortada" / "notas.csv").exists()
    subprocess.run(orden("cortada", 2), cwd=tmp_path, check=True)
    subprocess.run(orden("entera", 1), cwd=tmp_path, check=True)
    assert foto(tmp_path / "cortada") == foto(tmp_path / "entera")
    assert not [h for h in hijos if h.is_running() and h.status() != psutil.STATUS_ZOMBIE]


def test_nombres_con_tildes_en_una_configuracion_regional_sin_utf8(tmp_path):
    crear(tmp_path / "e", {"Núñez/t.pdf": "%PDF", os.fsdecode(b"Jos\xe9/t.pdf"): "%PDF"})
    subprocess.run(
        [sys.executable, "-m", "autograder", "calificar", "e", "--salida", "s"],
        cwd=tmp_path,
        env=os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
        check=True,
    )
    assert set(notas(tmp_path / "s")) == {"Núñez", "Jos\ufffd"}
    assert (tmp_path / "s" / "estudiantes" / "Núñez.json").is_file()
