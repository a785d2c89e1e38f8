import contextlib
import json
from datetime import datetime
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from autograder import cargar, caso
from autograder.comprobaciones.comparar import diferencias
from autograder.trabajador.ejecucion import materializar
from autograder.trabajador.respuesta import leer_respuesta
from autograder.valores import (
    Archivo,
    DatosInvalidos,
    Opaco,
    Tabla,
    codificar,
    como_json,
    decodificar,
)

ETIQUETAS = [
    "array",
    "tupla",
    "objetos",
    "dict",
    "tabla",
    "fecha",
    "archivo",
    "semilla",
    "curva",
    "opaco",
    "<f8",
    "<i8",
    "|b1",
    "|O",
]
PALABRAS = st.sampled_from([*ETIQUETAS, "AAAAAAAAAAA=", "", "2024-01-02"]) | st.text(max_size=3)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | PALABRAS,
    lambda dentro: st.lists(dentro, max_size=3) | st.dictionaries(PALABRAS, dentro, max_size=1),
    max_leaves=12,
)
ARRAYS = arrays.arrays(
    st.sampled_from(["f8", "i8", "?"]), arrays.array_shapes(min_dims=0, min_side=0)
)


def ida_y_vuelta(valor):
    return decodificar(json.loads(como_json(codificar(valor))))


@given(ARRAYS)
def test_un_array_llega_igual(array):
    np.testing.assert_array_equal(ida_y_vuelta(array), array, strict=True)


def test_una_tabla_llega_sin_indice_y_con_un_solo_tipo_de_hueco():
    tabla = pd.DataFrame(
        {
            "f": pd.to_datetime(["2024-03-01", None]).as_unit("s"),
            "n": pd.array([1, None], "Int64"),
            "c": pd.Categorical(["a", None]),
        },
        index=[7, 7],
    )
    esperada = Tabla({"f": [datetime(2024, 3, 1), None], "n": [1, None], "c": ["a", None]})
    assert ida_y_vuelta(tabla) == esperada


@pytest.mark.parametrize("valor", [object(), iter([1]), 1j, np.array(["a"]), np.zeros(10**6)])
def test_lo_que_no_es_un_dato_plano_viaja_opaco(valor):
    assert isinstance(ida_y_vuelta(valor), Opaco)


@pytest.mark.parametrize(
    "datos",
    [
        {"array": ["|O", [1], "AAAAAAAAAAA="]},
        {"array": ["<f8", [10**12], ""]},
        {"pickle": ""},
        {},
        [b""],
    ],
)
def test_rechaza_lo_que_no_produjo_codificar(datos):
    with pytest.raises(DatosInvalidos):
        decodificar(datos)


@given(JSON | ARRAYS.map(codificar), JSON, JSON)
def test_cualquier_respuesta_se_juzga_mal_o_se_rechaza(valor, argumento, excepcion):
    mensaje = {"valores": [valor], "orden": [0], "modificados": [[0, argumento]], "avisos": []}
    mensaje |= {"excepcion": excepcion} if excepcion else {}
    with contextlib.suppress(DatosInvalidos):
        respuesta = leer_respuesta(mensaje, caso(1), lambda *_: None)
        for funcion in ("perdida", "gradiente", "prepara", "atras"):
            assert diferencias(
                respuesta.valores[0], cargar().publicos(funcion).grupos["valores"][0].esperado
            )


@pytest.mark.parametrize("campo", ["impreso", "modificados", "usadas"])
def test_se_rechaza_la_respuesta_con_un_campo_de_otro_tipo(campo):
    with pytest.raises(DatosInvalidos):
        leer_respuesta({"valores": [1], "orden": [0], campo: 7}, caso(1), lambda *_: None)


def test_dos_archivos_de_una_misma_llamada_no_se_pisan(tmp_path):
    rutas = [materializar(Archivo(texto), tmp_path) for texto in ("uno", "dos")]
    assert [Path(ruta).read_text() for ruta in rutas] == ["uno", "dos"]
