"""El código que se imprime: el suyo, entero y sin nada que dé una respuesta."""

import json
from random import Random

import pytest

from autograder.control import dudas
from autograder.control.cambios import cambios_de, supresiones_de
from autograder.control.listado import listado_de, numerados
from autograder.control.verosimiles import Tipos
from tests.control.apoyo import GRADIENTE, NP, SIGMOIDE, trabajo_de


def listado(archivos, funcion="sigmoide"):
    return listado_de(funcion, trabajo_de(archivos), {})


def test_no_deja_comentarios_ni_docstrings_y_respeta_lo_demas():
    codigo = '''def sigmoide(z):
    """Da 0.5 con z = 0.

    Es la del enunciado."""
    # exp(0) vale 1

    marca = "# no es un comentario"  # este sí
    "forma (n,)"
    return 1/(1+np.exp(-z))
'''
    esperado = [
        "def sigmoide(z):",
        '    marca = "# no es un comentario"',
        "    return 1/(1+np.exp(-z))",
    ]
    assert listado(codigo).lineas == esperado


@pytest.mark.parametrize(
    "cuerpo",
    [
        '    "vale 0.5"; return 1 / (1 + np.exp(-z))',
        '    if z is None:\n        "vale 0.5"\n    return 1 / (1 + np.exp(-z))',
        "\tif True:\n\t    return 1 / (1 + np.exp(-z))  # vale 0.5",
        "    x = '\u202e'  # vale 0.5\n    return 1 / (1 + np.exp(-z))",
    ],
)
def test_un_codigo_dificil_de_limpiar_sigue_siendo_el_mismo(cuerpo):
    suyo = listado(f"def sigmoide(z):\n{cuerpo}\n")
    variables = {}
    exec(NP + suyo.texto, variables)
    assert variables["sigmoide"](0) == 0.5
    assert "0.5" not in suyo.texto and all(map(str.isprintable, suyo.lineas))


def test_trae_lo_que_usa_y_nada_mas():
    archivos = {
        "e1_perdida.py": f"{NP}from math import e\nUNO = 1\nOTRA = 2\ndef _baja(z):\n    return e ** -z\n"
        "def sigmoide(z):\n    return UNO / (1 + _baja(z))\ndef perdida(p, y):\n    return 0",
        "e2_gradiente.py": f"{NP}from e1_perdida import sigmoide\n{GRADIENTE}",
    }
    suyo = listado(archivos, "gradiente")
    assert {bloque.nombre for bloque in suyo.bloques} == {
        "e",
        "UNO",
        "_baja",
        "sigmoide",
        "gradiente",
    }
    assert suyo.propios == {"gradiente"}
    assert listado(archivos).propios == {"sigmoide", "_baja"}


def test_sigue_a_una_funcion_llamada_por_su_archivo():
    con_archivo = GRADIENTE.replace("sigmoide(", "e1.sigmoide(")
    archivos = {
        "e1_perdida.py": NP + SIGMOIDE,
        "e2_gradiente.py": f"{NP}import e1_perdida as e1\n{con_archivo}",
    }
    suyo, variables = listado(archivos, "gradiente"), {}
    exec(f"{suyo.preambulo}\n{suyo.texto}", variables)
    ceros = variables["np"].zeros
    assert variables["gradiente"](ceros((1, 1)), ceros(1), ceros(1), 0)[1] == 0.5


def test_un_apoyo_que_falta_no_se_rellena_con_la_solucion():
    assert [b.nombre for b in listado(GRADIENTE, "gradiente").bloques] == ["gradiente"]


def test_de_un_cuaderno_se_muestra_la_version_que_se_corrigio():
    celdas = [NP + SIGMOIDE, "comprobar(sigmoide)", "def sigmoide(z):\n    return 7"]
    trabajo = trabajo_de({"a.ipynb": json.dumps({"cells": [{"source": c} for c in celdas]})})
    primera = trabajo.elegidos["sigmoide"].escritas["sigmoide"][0]
    assert listado_de("sigmoide", trabajo, {"sigmoide": primera}).texto == SIGMOIDE.strip()


@pytest.mark.parametrize(
    "despues", ["UNO[0] = 1", "UNO += [1]", "if True:\n    UNO.insert(0, 1)", "if True: UNO.pop()"]
)
def test_no_se_muestra_una_constante_que_despues_cambia(despues):
    codigo = "UNO = [2]\ndef sigmoide(z):\n    return UNO[0] / (1 + np.exp(-z))\n"
    assert listado(f"{codigo}print(UNO[0] == 2)") and not listado(codigo + despues)


@pytest.mark.parametrize("relleno", ["for i in range(2):\n    UNO.append(i)", "UNO[0] = 1"])
def test_una_constante_se_muestra_con_lo_que_la_llena_justo_despues(relleno):
    definicion, funcion = f"UNO = [2]\n{relleno}", "def sigmoide(z):\n    return UNO[0] * z"
    assert listado(f"{definicion}  # pista\n{funcion}\ni = 7").texto == f"{definicion}\n{funcion}"


def test_no_pregunta_por_una_linea_que_admite_dos_lecturas():
    suyo = listado("""def sigmoide(z):
    clara = z + 1
    resto = sigmoide(z[1:])
    resto.append(z.pop())
    ultimo = z.pop()
    a = 1; b = 2
    for x in z: a += x
    resto.append(np.append(z, 1))
""")
    assert [s.linea for s in dudas.sitios_claros(suyo) if s.clase == "variable"] == [2, 8]


def test_tampoco_por_la_que_vuelve_a_su_funcion_pasando_por_otra():
    otra = "def otra(z):\n    resto = sigmoide(z - 1)\n    doble = 2 * resto\n    return doble\n"
    suyo = listado(f"{otra}def sigmoide(z):\n    return otra(z) if z else 0")
    assert [s.linea for s in dudas.sitios_claros(suyo) if s.clase == "variable"] == [3]


@pytest.mark.parametrize(
    ("cuenta", "sin_un_trozo"),
    [
        ("[x for x in z if x > 0]", "[x for x in z]"),
        ("max(z, key=abs)", "max(z)"),
        ("z.strip()", "z"),
        ("z[1:]", "z"),
        ("z if z else 1", "z"),
    ],
)
def test_una_linea_con_un_trozo_que_se_puede_quitar_no_es_ajena_a_una_guarda(cuenta, sin_un_trozo):
    suyo = listado(f"def sigmoide(z):\n    a = {cuenta}\n    return a")
    assert f"a = {sin_un_trozo}" in [cambio.nueva for cambio in supresiones_de(suyo)]


def test_cada_linea_lleva_un_solo_numero_en_toda_la_hoja():
    trabajo = trabajo_de(SIGMOIDE + GRADIENTE)
    una, otra = numerados(
        [listado_de(f, trabajo, {}) for f in ("sigmoide", "gradiente")], Random(0)
    )
    assert una.bloques[0] == otra.bloques[0]
    assert len({otra.donde(n) for n in range(1, 9)}) == 8


def test_un_cambio_toca_una_sola_linea_y_pone_sus_parentesis():
    suyo = listado("def sigmoide(z):\n    'ñ'\n    ñ = 1 + np.exp(-z)\n    return 1 / (ñ * 1)\n")
    cambios = cambios_de(suyo, True, Random(0), Tipos([]))
    for cambio in cambios:
        distintas = [
            (a, b) for a, b in zip(suyo.lineas, cambio.texto.split("\n"), strict=True) if a != b
        ]
        assert distintas == [(suyo.lineas[cambio.linea - 1], f"    {cambio.nueva}")]
    assert {"return 1 / (ñ + 1)", "return 1 / ñ", "ñ = 1 - np.exp(-z)"} <= {
        c.nueva for c in cambios
    }
