"""Qué es igual cuando lo devuelto no son números."""

import json
from decimal import Decimal

import numpy as np
import pytest

from autograder.comprobaciones.comparar import iguales, indistinguibles
from autograder.valores import codificar, como_json, decodificar


class Punto:
    pass


def viajado(valor):
    return decodificar(json.loads(como_json(codificar(valor))))


@pytest.mark.parametrize(
    "uno, otro",
    [
        ({1, 2}, {3}),
        (Punto(), Punto()),
        (1j, 2j),
        (b"a", b"b"),
        (np.array(["a"]), np.array(["b"])),
        ((1.0, {1}), (1.0, {2})),
        ({"a": {1}}, {"a": {2}}),
        ({Punto(): 1}, {Punto(): 1}),
        (2**200, 2**201),
        (10**9, 10**9 + 1),
        (10**25, 10**25 + 1),
        ({1: "a"}, {"1": "a"}),
        ({"a": 1}, {"a": 1, "b": 2}),
        ({"a": 1}, {"a": 2}),
        ("1", 1),
        ("", []),
    ],
)
def test_lo_distinto_o_desconocido_nunca_es_igual(uno, otro):
    assert not iguales(viajado(uno), viajado(otro))
    assert not iguales(viajado(otro), viajado(uno))


@pytest.mark.parametrize(
    "uno, otro",
    [
        ({"a": 1, "b": [0.3]}, {"b": (0.1 + 0.2,), "a": 1.0}),
        ({1: "a", (2, 3): None}, {np.int64(1): "a", (2, 3): None}),
        (["a", "b"], ("a", "b")),
        (Decimal("0.5"), 0.5),
    ],
)
def test_los_textos_y_los_diccionarios_se_comparan_por_su_contenido(uno, otro):
    assert iguales(viajado(uno), viajado(otro))


def test_para_reconocer_un_error_basta_el_tipo_desconocido():
    assert indistinguibles(viajado((1.0, 1j)), viajado((1.0, 2j)))
    assert not indistinguibles(viajado(1j), np.array([1.0, 2.0]))
