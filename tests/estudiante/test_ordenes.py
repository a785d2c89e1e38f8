import hashlib
import json
import signal
import subprocess
import sys
import zipfile
from functools import partial
from pathlib import Path

import nbformat
import pytest

from autograder import cargar
from autograder.cli import main
from autograder.correccion import corrector
from autograder.docente.autoria import catalogo, sinteticas
from autograder.docente.autoria.catalogo import Variante
from autograder.entrega.archivos import Archivos
from autograder.entrega.trabajo import Trabajo
from autograder.estudiante.terminal import completo
from autograder.estudiante.vigilar import Vigia
from tests.instalacion import escribir

SUMA = Variante("", "perdida", "", "def perdida(p, y):\n    p = np.clip(p, 1e-12, 1 - 1e-12)\n    return -np.sum(y * np.log(p) + (1 - y) * np.log(1 - p))")  # fmt: skip
E1 = Path("ejercicios/e1_perdida.py")


@pytest.fixture
def orden(tmp_path, monkeypatch, capsys):
    def orden(texto):
        codigo = main(texto.split())
        return codigo, "".join(capsys.readouterr())

    monkeypatch.chdir(tmp_path)
    orden("iniciar .")
    return orden


def resolver(*variantes, pendientes=(), formato="py"):
    escribir(Path("ejercicios"), sinteticas.entrega(cargar(), variantes, pendientes, formato))


def estados(orden, que="--solo e1_perdida"):
    funciones = json.loads(orden(f"comprobar --json {que}")[1])["funciones"]
    return [funcion["estado"] for funcion in funciones.values()]


def test_la_terminal_cabe_en_80_columnas_y_no_lleva_color(orden):
    ultimos = {error.funcion: error for error in catalogo.errores(cargar())}
    sin_apoyos = ["error_cuadratico", "gradiente_numerico", "diverge", "carga_limpia", "predecir"]
    resolver(SUMA, *(ultimos[f] for f in sin_apoyos if f in ultimos), formato="ipynb")
    codigo, texto = orden("comprobar")
    assert codigo == 1
    assert max(map(len, texto.splitlines())) <= 80
    assert "\033" not in texto
    assert "Se apoya en perdida" in texto
    assert texto.endswith("autograder pista perdida\n")


def test_un_archivo_del_kit_se_comprueba_con_sus_vecinos(orden):
    resolver()
    assert estados(orden, "ejercicios/e2_gradiente.py") == ["bien", "bien"]


@pytest.mark.parametrize(
    ("texto", "mensaje"),
    [
        ("comprobar nada", "No existe nada"),
        ("comprobar --vigilar nada", "No existe nada"),
        ("comprobar --solo sigmoid", "¿Querías decir sigmoide?"),
        ("comprobar roto.ipynb", "no es un cuaderno"),
        ("entregar roto.ipynb", "no es un cuaderno"),
        ("pista e1_perdida", "es una unidad"),
        ("restaurar nada", "No hay ninguna unidad ni función"),
        ("iniciar roto.ipynb", "no es una carpeta"),
    ],
)
def test_un_mal_uso_da_una_linea_y_sale_con_2(orden, texto, mensaje):
    Path("roto.ipynb").write_text('{"cells": [')
    codigo, salida = orden(texto)
    assert (codigo, salida.count("\n")) == (2, 1)
    assert mensaje in salida


def test_las_pistas_avanzan_y_se_recuerdan(orden, monkeypatch):
    assert "Pista 2" not in orden("pista perdida")[1]
    monkeypatch.chdir("ejercicios")
    assert "Pista 2 de 3" in orden("pista Perdida")[1]
    assert "Pista 2" not in orden("pista sigmoide")[1]
    assert orden("pista perdida") == orden("pista perdida")


def test_el_recibo_dice_que_se_entrega_y_que_falta(orden):
    resolver(SUMA, pendientes=["predecir"])
    codigo, recibo = orden("entregar")
    assert codigo == 0
    for ruta in (Path("entrega.zip"), *Path("ejercicios").iterdir()):
        assert f"{ruta.name}\n    {hashlib.sha256(ruta.read_bytes()).hexdigest()}" in recibo
    assert "Mal: perdida." in recibo
    assert "Pendientes: predecir." in recibo
    assert estados(orden, "entrega.zip") == estados(orden, "")
    assert orden("entregar .")[1].endswith("entrega-2.zip\n")
    assert not any(".zip" in nombre for nombre in zipfile.ZipFile("entrega-2.zip").namelist())


@pytest.mark.parametrize(
    "codigo",
    [
        "def perdida(p, y):\n    return 1",
        "def perdida(p, y):\n    return (1 +",
        "@np.vectorize\ndef perdida(p, y):\n    return 1\n\n\ndef perdida(p, y):\n    return 2",
        "perdida = lambda p, y: 1",
        "# la borré",
    ],
)
@pytest.mark.parametrize("formato", ["py", "ipynb"])
def test_restaurar_cambia_solo_esa_funcion_y_guarda_copia(orden, codigo, formato):
    for ruta in Path("ejercicios").iterdir():
        ruta.unlink()
    resolver(Variante("", "perdida", "", codigo), formato=formato)
    ruta = E1.with_suffix(f".{formato}")
    if formato == "py":
        ruta.write_bytes((b"# a\xf1o\n" + ruta.read_bytes()).replace(b"\n", b"\r\n"))
    antes = ruta.read_bytes()
    assert orden("restaurar perdida")[0] == 0
    assert [copia.read_bytes() for copia in Path(".cuesta-abajo/copias").iterdir()] == [antes]
    assert estados(orden) == ["bien", "pendiente", "bien"]
    assert ruta.read_bytes().count(b"def perdida") == 1
    if formato == "py":
        assert ruta.read_bytes().startswith(b"# a\xf1o\r\n")
    else:
        nbformat.validate(nbformat.read(ruta, 4))


def test_restaurar_una_unidad_o_un_archivo_borrado(orden):
    resolver()
    orden("restaurar e1_perdida")
    assert E1.read_text("utf-8") == cargar().plantilla("e1_perdida", "py")
    E1.unlink()
    orden("restaurar sigmoide")
    assert E1.read_text("utf-8") == cargar().plantilla("e1_perdida", "py")


def test_vigilar_sobrevive_a_un_archivo_a_medias(orden):
    def hasta(texto):
        assert any(texto in linea for linea in proceso.stdout)

    argumentos = [sys.executable, "-m", "autograder", "comprobar", "--vigilar"]
    # Si las pruebas corren en segundo plano, el hijo heredaría un Ctrl+C ignorado.
    con_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        argumentos, stdout=subprocess.PIPE, text=True, preexec_fn=con_ctrl_c
    ) as proceso:
        try:
            hasta("Siguiente: sigmoide")
            E1.write_bytes(b"def sigmoide(z):\n    return 1 / (1 +")
            hasta("✗ sigmoide")
            E1.write_bytes(b"")
            hasta("está vacío")
            E1.write_bytes(sinteticas.entrega(cargar(), [SUMA])[E1.name])
            hasta("Siguiente: perdida")
        finally:
            proceso.send_signal(signal.SIGINT)
            proceso.communicate()
    assert proceso.returncode == 0


def test_el_vigia_repite_solo_lo_que_cambio_y_dice_lo_mismo(lanzador, comprobar, monkeypatch):
    funciones = cargar().seleccion(["e1_perdida", "e2_gradiente", "e3_paso"])
    vigia, juzgadas, juzgar = Vigia(lanzador, funciones), [], corrector.juzgar
    monkeypatch.setattr(corrector, "juzgar", lambda e: juzgadas.append(e.funcion) or juzgar(e))
    del_reves = Variante("", "sigmoide", "", "def sigmoide(z):\n\n\n    return 1 / (1 + np.exp(z))")
    diverge = Variante("", "diverge", "", "def diverge(historial):\n    return True")
    for variantes, pendientes, actual in [
        ([], ["sigmoide"], "sigmoide"),
        ([SUMA], [], "perdida"),
        ([SUMA, del_reves], [], "sigmoide"),
        ([], ["paso"], "paso"),
        ([diverge], ["paso"], "diverge"),
    ]:
        archivos = sinteticas.entrega(cargar(), variantes, pendientes)
        de_cero = comprobar(archivos, *funciones)
        juzgadas.clear()
        assert completo(
            vigia.corregir(Trabajo(Archivos(archivos), cargar())), cargar()
        ) == completo(de_cero, cargar())
        assert vigia.actual == actual
    assert set(juzgadas) == {"entrenar", "escalar", "diverge"}  # solo las del archivo editado
