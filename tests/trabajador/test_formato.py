"""Lo que escribe un trabajador llega entero, y nunca se lee como un pickle."""

import pickle
import socket

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.trabajador.canal import Canal, CanalRoto
from autograder.trabajador.formato import DeRespuestas
from autograder.valores import codificar, decodificar

MENSAJES = st.recursive(
    st.none() | st.integers() | st.text() | st.binary(),
    lambda dentro: st.lists(dentro) | st.dictionaries(st.text("ab"), dentro),
    max_leaves=12,
)


@given(MENSAJES)
def test_una_respuesta_llega_igual_con_sus_bytes(mensaje):
    assert DeRespuestas().leer(DeRespuestas().escribir(mensaje)) == mensaje


def test_un_array_viaja_sin_crecer():
    array = np.arange(10_000.0)
    paquete = DeRespuestas().escribir(codificar(array))
    assert len(paquete) < array.nbytes + 100
    np.testing.assert_array_equal(decodificar(DeRespuestas().leer(paquete)), array)


def test_un_texto_que_no_es_utf8_llega_igual():
    assert DeRespuestas().leer(DeRespuestas().escribir(["\ud800\0"])) == ["\ud800\0"]


def test_los_mismos_bytes_no_sirven_para_dos_adjuntos():
    assert DeRespuestas().leer(b'[{"\\u0000":3},{"\\u0000":3}]\0abc') == [b"abc", b""]


@pytest.mark.parametrize(
    "paquete", [pickle.dumps({"listo": True}), b"[]", b"[" * 5000], ids=["pickle", "lista", "hondo"]
)
def test_quien_corrige_rechaza_lo_que_no_es_una_respuesta(paquete):
    nuestro, suyo = socket.socketpair()
    with nuestro, suyo:
        suyo.sendall(len(paquete).to_bytes(8) + paquete)
        with pytest.raises(CanalRoto):
            Canal(nuestro).esperar()
