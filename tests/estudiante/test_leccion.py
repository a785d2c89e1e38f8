"""Lo que rodea a los ejercicios: experimentos que esperan, preguntas y ofertas de repaso."""

import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from autograder import cargar
from autograder.cli import main
from autograder.estudiante import repaso
from autograder.estudiante.leccion import experimento
from autograder.resultado import ResultadoFuncion


@pytest.fixture
def orden(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "Agg")
    return lambda texto: (main(texto.split()), " ".join("".join(capsys.readouterr()).split()))


def test_un_experimento_nombra_la_funcion_que_falta_y_no_deja_figuras_a_medias(capsys):
    import matplotlib.pyplot as plt

    def de_dentro():
        raise NotImplementedError

    plt.switch_backend("Agg")
    ajena = plt.figure()
    antes = plt.get_fignums()
    with experimento():
        plt.figure()
        (lambda: de_dentro())()
    assert "de_dentro está sin escribir" in capsys.readouterr().out
    assert plt.get_fignums() == antes
    plt.close(ajena)


def test_un_experimento_no_esconde_un_error_que_no_es_de_ninguna_funcion():
    with pytest.raises(ValueError, match="mío"), experimento():
        raise ValueError("mío")


def test_un_script_sin_tocar_llega_al_final(orden):
    orden("iniciar .")
    proceso = subprocess.run(
        [sys.executable, "-X", "utf8", "ejercicios/e6_softmax.py"],
        capture_output=True,
        encoding="utf-8",
    )
    assert (proceso.returncode, proceso.stderr) == (0, "")
    assert re.findall(r"(\w+) está sin escribir", proceso.stdout) == [
        "softmax",
        "one_hot",
        "softmax",
    ]


def test_un_cuaderno_sin_tocar_llega_al_final_y_su_comprobacion_ofrece_el_repaso(orden):
    orden("iniciar . --formato ipynb")
    cuaderno = nbformat.read("ejercicios/e3_paso.ipynb", 4)
    cuaderno.cells.append(nbformat.v4.new_code_cell(f"{SIN_EJE}\ncomprobar(escalar)"))
    # El núcleo puede enviar un mismo `print` en dos trozos.
    carpeta = {"metadata": {"path": "ejercicios"}}
    NotebookClient(cuaderno, resources=carpeta, coalesce_streams=True).execute()
    esperas = [c.outputs for c in cuaderno.cells if c.source.startswith("with experimento")]
    assert len(esperas) > 5
    for (salida,) in esperas:
        assert re.search(r"espera.*\b(gradiente|sigmoide|escalar) está sin escribir", salida.text)
    assert "e0_numpy" in cuaderno.cells[-1].outputs[0].data["text/plain"]


SIN_EJE = "def escalar(X, referencia):\n    return (X - referencia.mean()) / referencia.std()"


def test_el_siguiente_paso_ofrece_el_calentamiento(orden):
    orden("iniciar .")
    assert "e0_numpy" not in orden("comprobar --solo escalar")[1]
    Path("ejercicios/e3_paso.py").write_text(SIN_EJE)
    assert re.search("Siguiente: escalar.*e0_numpy", orden("comprobar --solo escalar")[1])


@pytest.mark.parametrize(
    ("funcion", "diagnostico", "unidad"),
    [
        ("softmax", "sin_keepdims", "e0_numpy"),
        ("softmax", "modifica_argumento", "e0_numpy"),
        ("prepara", "modifica_argumento", "e4b_pandas"),
        ("carga_limpia", "mes_antes_que_dia", "e4b_pandas"),
        ("perdida", "signo_invertido", None),
        ("perdida", None, None),
        ("repartir_filas", "sin_keepdims", None),
    ],
)
def test_solo_se_ofrece_la_unidad_anterior_que_lo_ensena(funcion, diagnostico, unidad):
    resultado = ResultadoFuncion(cargar().funciones[funcion].unidad, "mal", 0, 1, "", diagnostico)
    frase = repaso.oferta(cargar(), funcion, resultado)
    assert unidad in frase if unidad else frase == ""


@pytest.mark.parametrize(
    ("respuesta", "codigo", "texto"),
    [
        ("e1_perdida 1 c", 0, "Eso es. A lo que ocurrió"),
        ("E1_perdida.py 1 C)", 0, "Eso es."),
        ("e1_perdida 1 b", 1, "No. Dudar cuesta"),
        ("e1_perdida 2 b", 0, "se compensan"),
        ("e1_perdida 0 a", 2, "No hay pregunta 0 en e1_perdida, que tiene 2"),
        ("e1_perdida 1 LETRA", 2, "Están a, b y c"),
        ("e1_perdda 1 a", 2, "¿Querías decir e1_perdida?"),
    ],
)
def test_responder(orden, respuesta, codigo, texto):
    salida = orden(f"responder {respuesta}")
    assert salida[0] == codigo
    assert texto in salida[1]
