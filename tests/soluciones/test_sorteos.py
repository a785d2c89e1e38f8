"""Las muestras de los sorteos deben bastar para ver un fallo que solo sale de vez en cuando."""

import pytest

from autograder.docente.autoria.catalogo import Variante
from benchmarks.variantes import puntos

SEMILLAS = range(2, 42)
SACAR_LOTE = """
def sacar_lote(n, tamano, rng):
    if not 1 <= tamano <= n:
        raise ValueError("no cabe")
    lote = rng.choice(n, size=tamano, replace=False)
    if {falla} and 3 < tamano < n and (np.diff(lote) == 1).all():
        return lote[1:]
    return lote
"""
LOTES_DE_EPOCA = """
def lotes_de_epoca(n, tamano, rng):
    orden = rng.permutation(n)
    if {falla} and n > 3 and (orden == np.arange(n)).all():
        orden = rng.integers(n, size=n)
    return [orden[i : i + tamano] for i in range(0, n, tamano)]
"""


@pytest.mark.parametrize(
    ("funcion", "codigo"),
    [("sacar_lote", SACAR_LOTE), ("lotes_de_epoca", LOTES_DE_EPOCA)],
    ids=["un_lote_de_cada_120", "una_epoca_de_cada_24"],
)
def test_no_aprueba_quien_sortea_como_la_solucion_salvo_alguna_vez(funcion, codigo):
    buena, mala = (Variante("e4_lotes", funcion, "", codigo.format(falla=f)) for f in (False, True))
    assert puntos(buena, SEMILLAS[:1]) == [4]
    assert max(puntos(mala, SEMILLAS)) < 4
