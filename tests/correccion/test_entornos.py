"""Lo que funciona en el entorno del estudiante, y aquí no, no pierde puntos en silencio."""

import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output, writes

from autograder import cargar
from autograder.correccion import versiones
from autograder.docente.autoria import sinteticas
from autograder.docente.autoria.catalogo import Variante
from autograder.docente.secreto import calificar_entrega
from autograder.entrega.archivos import Archivos
from autograder.temario import Temario
from benchmarks.variantes import corregir, puntos

RELLENAR = "def rellenar_dias(tabla):\n    t = tabla.copy()\n    media = t['dias'].mean()\n    {}\n    return t"
DE_PANDAS_2 = {
    "applymap": "t[['dias']] = t[['dias']].applymap(lambda d: media if d != d else d)",
    "inplace": "t['dias'].fillna(media, inplace=True)",
    "variable": "col = t['dias']\n    col.fillna(media, inplace=True)",
    "variable_asignada": "col = t['dias']\n    col[col.isna()] = media",
    "encadenada": "t['dias'][t['dias'].isna()] = media",
    "object": "t = t.fillna({'dias': media}) if t['lector'].dtype == object else t",
    "solo_lectura": "d = t['dias'].to_numpy(); d[d != d] = media",
    "dayfirst": "t = t.fillna({'dias': media}) if pd.to_datetime(pd.Series(['2024-03-04']), format='mixed', dayfirst=True)[0].month == 3 else t",
}


def rellenar(linea):
    return Variante("e4b_pandas", "rellenar_dias", "", RELLENAR.format(linea))


@pytest.mark.parametrize("linea", DE_PANDAS_2.values(), ids=DE_PANDAS_2)
def test_lo_que_depende_de_la_version_de_pandas_acierta_o_se_revisa(linea):
    resultado = corregir(rellenar(linea), 7)
    if versiones.pandas_instalado() < 3:
        assert (resultado.estado, resultado.dudas) == ("bien", [])
    else:
        assert resultado.estado == "mal"
        assert "pudo funcionar con pandas 2" in resultado.dudas[0]


@pytest.mark.parametrize(
    "linea",
    [
        "t.fillna({'dias': 0}, inplace=True)",
        "col = t['dias']\n    col.fillna(0, inplace=True)\n    t['dias'] = col",
    ],
)
def test_un_error_corriente_con_pandas_no_se_revisa(linea):
    resultado = corregir(rellenar(linea), 7)
    assert (resultado.estado, resultado.dudas) == ("mal", [])


@pytest.mark.parametrize(("guardado", "se_revisa"), [("✓ {}: bien", True), ("✗ {}: mal", False)])
def test_un_cambio_desconocido_se_revisa_si_el_cuaderno_la_dio_por_buena(
    guardado, se_revisa, monkeypatch
):
    monkeypatch.setattr(versiones, "pandas_instalado", lambda: 3)
    salida = new_output("display_data", {"text/plain": guardado.format("rellenar_dias")})
    celdas = [
        new_code_cell(RELLENAR.format("t = t.fillna({'dias': t[['dias']].mean()[7]})")),
        new_code_cell("comprobar(rellenar_dias)", outputs=[salida]),
    ]
    archivos = Archivos({"e4b_pandas.ipynb": writes(new_notebook(cells=celdas)).encode()})
    resultado = calificar_entrega(archivos, 7, ("rellenar_dias",))
    assert resultado.puntos == 0
    assert ["la salida guardada" in duda for duda in resultado.dudas] == [True] * se_revisa


@pytest.mark.parametrize(("aqui", "avisa"), [(2, True), (3, False)])
@pytest.mark.parametrize("nombre", sorted(DE_PANDAS_2.keys() - {"solo_lectura"}))
def test_quien_comprueba_con_otra_version_lo_sabe_antes(nombre, aqui, avisa, monkeypatch):
    monkeypatch.setattr(Temario, "pandas", 3)
    monkeypatch.setattr(versiones, "pandas_instalado", lambda: aqui)
    linea = f"return t.fillna({{'dias': media}})\n    {DE_PANDAS_2[nombre]}"
    resultado = corregir(rellenar(linea))
    assert resultado.estado == "bien"
    assert ("al calificar se usa pandas 3" in resultado.mensaje) == avisa


SIGMOIDE = "def sigmoide(z):\n    return 1 / (1 + np.exp(-np.asarray(z, float)))\n"
NP = "import numpy as np\n"
COLAB = "# Commented out IPython magic to ensure Python compatibility.\n# %%time\n"


def con(prefijo, codigo):
    return "".join(prefijo + linea for linea in codigo.splitlines(True))


@pytest.mark.parametrize(
    ("codigo", "editor"),
    [
        (f"# Databricks notebook source\n# MAGIC %run ./comun\n\n# COMMAND ----------\n\n{SIGMOIDE}", "Databricks"),
        (f"import marimo\napp = marimo.App()\n\n@app.cell\ndef _():\n{con('    ', NP + SIGMOIDE)}    return (sigmoide,)\n", "marimo"),
        (f"import marimo\napp = marimo.App()\nwith app.setup:\n    {NP}\n@app.function\n{SIGMOIDE}", "marimo"),
        (f"{NP}\n{COLAB}{con('# ', SIGMOIDE)}", "Colab"),
        (f"{COLAB}# {NP}\n{SIGMOIDE}", "Colab"),
    ],
)  # fmt: skip
def test_lo_que_exporta_otro_editor_se_revisa_con_su_causa(codigo, editor):
    resultado = calificar_entrega(Archivos({"e1_perdida.py": codigo.encode()}), 7, ("sigmoide",))
    (duda,) = resultado.dudas
    mensaje = resultado.funciones["sigmoide"].mensaje
    assert editor in duda and editor in mensaje
    assert "sangría" not in mensaje


def test_un_archivo_exportado_que_funciona_no_se_revisa():
    codigo = f"{NP}{SIGMOIDE}\n{COLAB}# sigmoide(0)\n"
    resultado = calificar_entrega(Archivos({"e1_perdida.py": codigo.encode()}), 7, ("sigmoide",))
    assert (resultado.puntos, resultado.dudas) == (4, [])


def test_los_puntos_parciales_no_cambian_con_la_semilla():
    codigo = "def error_cuadratico(p, y):\n    return np.mean(p - y) ** 2"
    variante = Variante("e1_perdida", "error_cuadratico", "", codigo)
    (unicos,) = set(puntos(variante, range(1, 31)))
    entrega = Archivos(sinteticas.entrega_minima(variante, cargar()))
    assert calificar_entrega(entrega, 31, ("error_cuadratico",)).puntos == unicos < 3
