import math
from random import Random

import numpy as np
import pytest

from autograder import cargar
from autograder.control import escritura
from autograder.control.entradas import entradas
from autograder.control.listado import Bloque, Listado


@pytest.mark.parametrize(
    ("dato", "texto"),
    [
        (-0.0, "0"),
        (0.1 + 0.2, "0.3"),
        (1 / 3, "1/3"),
        (-math.log(0.25), "2*log(2)"),
        (np.array([[1.0, 0.5]]), "[[1, 0.5]]"),
        ((np.array([1]), 2.0), "([1], 2)"),
        ([("F", 30)], "[('F', 30)]"),
        (0.7310585, None),
        (1e-12, None),
        (1 - 1e-15, None),
        (list(range(40)), None),
        ("a   b", "'a   b'"),
        ("a       b", None),
        ("ñá€", "'ñá€'"),
        ("a\u0301", None),
    ],
)
def test_un_valor_se_escribe_exacto_o_no_se_pregunta(dato, texto):
    assert escritura.valor(dato) == texto


@pytest.mark.parametrize(
    ("uno", "otro"),
    [
        (True, 1.0),
        ((1, 2), np.array([1.0, 2.0])),
        ([3], (3,)),
        ({"a": 1, "b": 2}, {"b": 2, "a": 1}),
    ],
)
def test_dos_opciones_no_se_distinguen_solo_por_el_tipo(uno, otro):
    assert escritura.llave(escritura.valor(uno)) == escritura.llave(escritura.valor(otro))


def reducidas(funcion):
    listado = Listado(funcion, (Bloque(funcion, (f"def {funcion}(*a): pass",)),), frozenset(), "")
    return entradas(cargar().publicos(funcion), listado, Random(0), 30)


def test_al_reducir_un_caso_las_probabilidades_suman_1_y_las_etiquetas_caben():
    assert len(todas := reducidas("gradiente_softmax")) == 30
    for S, etiquetas in (entrada.caso.argumentos for entrada in todas):
        assert (S.sum(axis=1) == 1).all() and S.size <= 16
        assert len(etiquetas) == len(S) and etiquetas.max() < S.shape[1]


def test_el_texto_de_una_llamada_da_sus_mismos_argumentos():
    for entrada in reducidas("gradiente"):
        recibidos = eval(entrada.texto, {"np": np, "gradiente": lambda *argumentos: argumentos})
        np.testing.assert_equal(recibidos, entrada.caso.argumentos)
        X, y, w, _ = recibidos
        assert X.shape == (len(y), len(w))


def test_un_conjunto_no_pasa_por_distinto_de_su_lista_ordenada():
    assert escritura.llave(escritura.valor({11, 7})) == escritura.llave(escritura.valor([7, 11]))
    assert escritura.valor({10: "a", "x": 1, 2: "b"}) == "{2: 'b', 10: 'a', 'x': 1}"
