from itertools import combinations, product
from typing import Any

import numpy as np

from autograder import Caso, Casos, referencia

from ..piezas import (
    Azar,
    binarias,
    caso,
    datos_enteros,
    decimales,
    entre,
    semilla,
    tasa,
)


def _sorteo(rng: Azar, n: int, tamano: int, veces: int = 1) -> Caso:
    return caso(n, tamano, semilla(rng), regla="libre", veces=veces)


def sacar_lote(rng: Azar) -> Casos:
    n = entre(rng, 6, 9)
    return Casos(
        {
            "valores": [_sorteo(rng, 12, 5, 30), _sorteo(rng, entre(rng, 50, 70), 32, 2)],
            "limites": [_sorteo(rng, n, n, 5), _sorteo(rng, n, 1, 5), _sorteo(rng, 1, 1)],
            "muchos": [_sorteo(rng, 6, 4, 1500)],
            "grande": [_sorteo(rng, 1000, 200, 3), _sorteo(rng, 240, 60, 250)],
            "no_cabe": [_sorteo(rng, n, n + 1), _sorteo(rng, 500, 600)],
            "vacio": [_sorteo(rng, n, 0), _sorteo(rng, n, -2)],
        }
    )


def lotes_de_epoca(rng: Azar) -> Casos:
    n = entre(rng, 5, 8)
    return Casos(
        {
            "valores": [_sorteo(rng, 12, 3, 6), _sorteo(rng, 40, 8, 2)],
            "resto": [
                _sorteo(rng, 17, 5, 3),
                _sorteo(rng, 13, 4, 3),
                _sorteo(rng, entre(rng, 97, 127), 32, 2),
            ],
            "limites": [
                _sorteo(rng, n, n + 3, 8),
                _sorteo(rng, n, n, 8),
                _sorteo(rng, n, 1, 8),
                _sorteo(rng, 1, 1),
            ],
            "muchos": [_sorteo(rng, 4, 2, 200), _sorteo(rng, 3, 2, 100)],
            "grande": [_sorteo(rng, 600, 200), _sorteo(rng, 240, 80, 230)],
        }
    )


def _con_lotes(rng: Azar, n: int, d: int, vueltas: int, tamano: int, **opciones: Any) -> Caso:
    # Sin filas iguales, cada lote deja una huella distinta en los pesos.
    X = decimales(rng, n, d)
    while np.abs(X[:, None, 0] - X[:, 0])[np.triu_indices(min(n, 5), 1)].min(initial=1) < 0.1:
        X = decimales(rng, n, d)
    return caso(X, binarias(rng, n), tasa(rng), vueltas, tamano, semilla(rng), **opciones)


def _cualquier_sorteo(base: Caso) -> Caso:
    """Enumera el resultado de cada sucesión posible de lotes."""
    X, y, ritmo, vueltas, tamano, _ = base.argumentos
    base.regla, base.esperado = "uno_de", []
    for lotes in product(map(list, combinations(range(len(X)), tamano)), repeat=vueltas):
        w, b = np.zeros(X.shape[1]), 0.0
        for lote in lotes:
            w, b = referencia.paso(w, b, *referencia.gradiente(X[lote], y[lote], w, b), ritmo)
        base.esperado.append((w, b))
    return base


def entrenar_con_lotes(rng: Azar) -> Casos:
    n = entre(rng, 6, 9)
    con_enteros = (*datos_enteros(rng), tasa(rng), 2, 5, semilla(rng))
    return Casos(
        {
            "valores": [_con_lotes(rng, 3, 2, 2, 3), _con_lotes(rng, n, 4, entre(rng, 11, 14), n)],
            "un_paso": [_cualquier_sorteo(_con_lotes(rng, 4, 3, 1, 2, veces=20))],
            "lote_de_una_fila": [_cualquier_sorteo(_con_lotes(rng, 3, 2, 3, 1, veces=4))],
            "dos_pasos": [_cualquier_sorteo(_con_lotes(rng, 5, 3, 2, 2, veces=100))],
            "cero_vueltas": [_con_lotes(rng, 5, 2, 0, 3)],
            "una_columna": [_con_lotes(rng, 4, 1, 2, 4)],
            "enteros": [caso(*con_enteros)],
            "no_cabe": [_con_lotes(rng, 5, 2, 3, 6, regla="libre")],
            "vacio": [_con_lotes(rng, 5, 2, 3, tamano, regla="libre") for tamano in (0, -2)],
        },
        partes=("w", "b"),
    )
