"""La práctica con el propio código, en la terminal y en un núcleo de Jupyter de verdad."""

import io
import re

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbclient import NotebookClient

from autograder.cli import main
from tests.docente.control.apoyo import BUENA


@pytest.fixture
def orden(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("secrets.token_hex", lambda cuantos: "fija")

    def orden(codigo, *argumentos, teclas=""):
        (tmp_path / "e1_perdida.py").write_text(codigo, "utf-8")
        monkeypatch.setattr("sys.stdin", io.StringIO(teclas))
        return main(list(argumentos)), " ".join("".join(capsys.readouterr()).split())

    return orden


def test_se_ofrece_solo_con_la_unidad_bien(orden):
    mala = BUENA.replace("np.mean(cuadrados)", "np.sum(cuadrados)")
    assert "autograder practicar e1_perdida" in orden(BUENA, "comprobar")[1]
    assert "practicar" not in orden(mala, "comprobar")[1]
    assert orden(mala, "practicar", "e1") == (
        2,
        "Para practicar con e1_perdida, termina antes error_cuadratico.",
    )
    assert "cuando estén bien" in orden(mala, "practicar")[1]


def test_en_la_terminal_da_la_razon_de_cada_respuesta(orden):
    estado, dicho = orden(BUENA, "practicar", teclas="z\nA)\na\n\n")
    preguntas = len(re.findall(r" d\) ", dicho))
    assert (estado, "COMENTARIO" in dicho) == (0, False) and preguntas >= 4
    assert dicho.count("✓ Sí. ") + dicho.count("✗ No. ") == 2
    assert dicho.count("✓ Sí. ") + dicho.count("La correcta es la ") == preguntas
    assert f"Aciertos: {dicho.count('✓ Sí. ')} de {preguntas}." in dicho


def test_en_el_cuaderno_usa_lo_que_hay_en_memoria(tmp_path):
    celdas = [
        "from autograder.estudiante.cuaderno import comprobar, practicar",
        "practicar()",
        "import secrets\nsecrets.token_hex = lambda cuantos: 'fija'\nfrom math import fsum\nDOS = 2",
        "def error_cuadratico(p, y):\n    return 'vieja'",
        BUENA.replace("** 2", "** DOS").replace("np.mean(cuadrados)", "fsum(cuadrados) / len(p)"),
        "comprobar(error_cuadratico)",
        "practicar()",
        "assert error_cuadratico(np.ones(1), np.zeros(1)) == 1",
    ]
    cuaderno = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, celdas)])
    NotebookClient(cuaderno, resources={"metadata": {"path": tmp_path}}).execute()
    pronto, oferta, practica = (cuaderno.cells[i].outputs[-1].data for i in (1, 5, 6))
    assert "cuando estén bien" in pronto["text/plain"]
    assert 'practicar("e1_perdida")' in oferta["text/plain"]
    pagina = BeautifulSoup(practica["text/html"], "html.parser")
    assert (
        "DOS = 2" in pagina.text
        and "from math import fsum" in pagina.text
        and "vieja" not in pagina.text
    )
    veredictos = [opcion.p.b.text for opcion in pagina.select("details")]
    assert len(veredictos) == 4 * veredictos.count("✓ Sí.") >= 16
