"""Una respuesta aceptada nunca le cuesta puntos a otra función."""

import os
import random

import pytest

from autograder import cargar
from autograder.docente.autoria import catalogo, sinteticas
from autograder.docente.secreto import calificar_entrega
from autograder.entrega.archivos import Archivos
from tests.accidentes import PY, TODAS


def envuelta(unidad, funcion, expresion):
    """La solución, con lo que devuelve esa función pasado por `expresion`."""
    extra = (
        f"\n_buena = {funcion}\ndef {funcion}(*a):\n    r = _buena(*a)\n    return {expresion}\n"
    )
    return PY | {f"{unidad}.py": PY[f"{unidad}.py"] + extra.encode()}


def perdidas(resultado):
    return {n: f.mensaje for n, f in resultado.funciones.items() if f.estado != "bien"}


@pytest.mark.parametrize(
    ("unidad", "funcion", "expresion", "la_usan"),
    [
        ("e6_softmax", "softmax", "r.tolist()", "adelante entrenar_red predecir"),
        ("e6_softmax", "gradiente_softmax", "r.tolist()", "atras entrenar_red"),
        ("e1_perdida", "sigmoide", "np.asarray(r).tolist()", "gradiente entrenar entrenar_con_lotes probabilidad_de_compra e7_red"),
        ("e2_gradiente", "gradiente", "[tuple(r[0]), r[1]]", "entrenar entrenar_con_lotes probabilidad_de_compra"),
        ("e3_paso", "escalar", "r.tolist()", "a_matrices probabilidad_de_compra"),
        ("e4_lotes", "sacar_lote", "tuple(r)", "entrenar_con_lotes"),
        ("e4_lotes", "lotes_de_epoca", "[tuple(lote) for lote in r]", "entrenar_red"),
        ("e7_red", "adelante", "[A.tolist() for A in r]", "entrenar_red predecir"),
        ("e7_red", "atras", "[[W.tolist(), b.tolist()] for W, b in r]", "entrenar_red"),
    ],
)  # fmt: skip
def test_con_listas_o_tuplas_todo_esta_bien_y_el_consejo_va_en_el_apoyo(
    comprobar, unidad, funcion, expresion, la_usan
):
    archivos = envuelta(unidad, funcion, expresion)
    funciones = cargar().seleccion([funcion, *la_usan.split()])
    calificada = calificar_entrega(Archivos(archivos), 5, tuple(funciones))
    for resultado in (comprobar(archivos, *funciones), calificada):
        assert perdidas(resultado) == {}
        assert "no te cuesta puntos" in resultado.funciones[funcion].mensaje


@pytest.mark.parametrize("expresion", ["np.float32(r)", "np.float64(np.float32(r))"])
def test_con_float32_el_kit_dice_que_no_se_cobrara_y_no_se_cobra(comprobar, expresion):
    archivos = envuelta("e1_perdida", "sigmoide", expresion)
    assert perdidas(calificar_entrega(Archivos(archivos), 5)) == {}
    en_el_kit = comprobar(archivos)
    assert {f.estado for f in en_el_kit.funciones.values()} == {"bien", "bloqueada"}
    assert all("no perderás puntos" in mensaje for mensaje in perdidas(en_el_kit).values())
    assert "float32" in en_el_kit.funciones["sigmoide"].mensaje


def test_un_apoyo_con_listas_no_tapa_ni_agrava_un_error_propio():
    suma = b"\ndef gradiente(X, y, w, b):\n    e = -(-sigmoide(X @ w + b) + y)\n    return X.T @ e, e.mean()"
    puntos = []
    for archivos in (PY, envuelta("e1_perdida", "sigmoide", "np.asarray(r).tolist()")):
        archivos = archivos | {"e2_gradiente.py": PY["e2_gradiente.py"] + suma}
        funcion = calificar_entrega(Archivos(archivos), 5, ("gradiente",)).funciones["gradiente"]
        puntos.append((funcion.estado, funcion.puntos, funcion.diagnostico))
    assert puntos[0] == puntos[1]
    assert puntos[0][0] == "mal"


def mezclas():
    """Cada alternativa sale en alguna de cada ronda. `RONDAS=5 pytest …` prueba más."""
    azar = random.Random(0)
    suyas = [[a for a in catalogo.alternativas(cargar()) if a.funcion == f] for f in TODAS]
    for _ in range(int(os.environ.get("RONDAS", 1))):
        for alternativas in suyas:
            azar.shuffle(alternativas)
        yield from ([a[i % len(a)] for a in suyas] for i in range(max(map(len, suyas))))


@pytest.mark.parametrize(("numero", "mezcla"), list(enumerate(mezclas())))
def test_cualquier_mezcla_de_alternativas_saca_100(numero, mezcla):
    archivos = sinteticas.entrega(cargar(), mezcla, formato=("py", "ipynb")[numero % 2])
    resultado = calificar_entrega(Archivos(archivos), 5)
    assert (perdidas(resultado), resultado.dudas) == ({}, [])


def test_un_apoyo_correcto_no_disculpa_una_llamada_que_la_solucion_tampoco_admite():
    archivos = envuelta("e3_paso", "entrenar", "gradiente(a[0].tolist(), a[1], *r[:2]) and r")
    assert calificar_entrega(Archivos(archivos), 5, ("entrenar",)).puntos == 0
