from collections.abc import Iterator
from itertools import combinations, pairwise, product
from typing import Any

import numpy as np

from autograder import Caso, Casos, referencia

from ..piezas import (
    Azar,
    caso,
    clases,
    decimales,
    derivada,
    enteros,
    entre,
    semilla,
    tasa,
)

Capas = list[tuple[np.ndarray, np.ndarray]]
Red = tuple[Capas, np.ndarray]
"""Las capas y los datos que entran."""


def iniciar_red(rng: Azar) -> Casos:
    def red(*tamanos: int, veces: int = 1) -> Caso:
        return caso(list(tamanos), semilla(rng), regla="libre", veces=veces)

    return Casos(
        {
            # Con 40 pesos o más entre todas las llamadas, ni los de ±1 coinciden por azar.
            "valores": [
                red(3, 5, 2, veces=6),
                red(entre(rng, 6, 9), 4, veces=3),
                red(5, 3, 1, 6, 2, veces=16),
            ],
            "grande": [red(2, entre(rng, 4000, 4100), 3), red(90, 90, 90)],
        }
    )


def _red(rng: Azar, n: int, *tamanos: int) -> Red:
    capas = [(decimales(rng, a, b), decimales(rng, b, tope=0.8)) for a, b in pairwise(tamanos)]
    return capas, decimales(rng, n, tamanos[0])


def _de_enteros(rng: Azar, n: int) -> Red:
    capas = [(enteros(rng, a, b, tope=2), enteros(rng, b, tope=1)) for a, b in [(2, 4), (4, 3)]]
    return capas, enteros(rng, n, 2)


def _con_sesgos_decimales(rng: Azar, red: Red) -> Red:
    return [(W, decimales(rng, len(b))) for W, b in red[0]], red[1]


def _saturada(rng: Azar) -> Red:
    """Puntuaciones de ±1000 en la capa oculta, y filas de logits en +1000 y en −1000."""
    oculta = (np.array([[1000.0, -1000.0]]), decimales(rng, 2))
    ultima = (np.array([[1000.0], [-1000.0]]) + [[0, 1, 3], [0, 4, 2]], decimales(rng, 3, tope=0.4))
    return [oculta, ultima], np.array([[1.0], [-1.0], [1.0], [-1.0]])


def _redes(rng: Azar) -> dict[str, list[Red]]:
    return {
        "valores": [
            _red(rng, 5, 2, 4, 3),
            _red(rng, entre(rng, 7, 9), 3, 5, 4),
            _red(rng, 3, 3, 3, 3),
        ],
        "una_capa": [_red(rng, 4, 2, 3)],
        "varias_ocultas": [_red(rng, 6, 2, 5, 4, 3), _red(rng, 5, 4, 3, 3, 3, 2)],
        "una_fila": [_red(rng, 1, 2, 4, 3)],
        "una_columna": [_red(rng, 4, 1, 1, 3)],
        "enteros": [_de_enteros(rng, 5), _con_sesgos_decimales(rng, _de_enteros(rng, 2))],
        "extremos": [_saturada(rng)],
    }


def adelante(rng: Azar) -> Casos:
    return Casos({grupo: [caso(*red) for red in redes] for grupo, redes in _redes(rng).items()})


def _hacia_atras(rng: Azar, red: Red, numerico: bool = False, faltan: int = 0) -> Caso:
    capas, X = red
    etiquetas = clases(rng, len(X), len(capas[-1][1]) - faltan)

    def perdida() -> float:
        return referencia.entropia_cruzada(referencia.adelante(capas, X)[-1], etiquetas)

    esperado = [tuple(derivada(perdida, p) for p in capa) for capa in capas] if numerico else None
    return caso(capas, referencia.adelante(capas, X), etiquetas, esperado=esperado)


def atras(rng: Azar) -> Casos:
    numericos = ("valores", "varias_ocultas")
    grupos = {
        grupo: [_hacia_atras(rng, red, grupo in numericos) for red in redes]
        for grupo, redes in _redes(rng).items()
    }
    grupos["clase_ausente"] = [_hacia_atras(rng, _red(rng, 5, 2, 4, 3), faltan=1)]
    return Casos(grupos, partes=("dW", "db"))


def _entrenamiento(rng: Azar, red: Red, epocas: int, tamano: int, **opciones: Any) -> Caso:
    capas, X = red
    etiquetas = clases(rng, len(X), len(capas[-1][1]))
    return caso(capas, X, etiquetas, 0.4 + tasa(rng), epocas, tamano, semilla(rng), **opciones)


def _repartos(filas: list[int], tamano: int) -> Iterator[list[list[int]]]:
    if len(filas) <= tamano:
        yield [filas]
        return
    for lote in combinations(filas, tamano):
        for resto in _repartos([fila for fila in filas if fila not in lote], tamano):
            yield [list(lote), *resto]


def _cualquier_reparto(base: Caso) -> Caso:
    """Enumera el resultado de cada sucesión posible de épocas."""
    inicial, X, etiquetas, ritmo, epocas, tamano, _ = base.argumentos
    base.regla, base.esperado = "uno_de", []
    cualquiera = np.random.default_rng(0)
    for repartos in product(_repartos(list(range(len(X))), tamano), repeat=epocas):
        capas = inicial
        for lote in (lote for reparto in repartos for lote in reparto):
            datos = X[lote], etiquetas[lote]
            capas = referencia.entrenar_red(capas, *datos, ritmo, 1, len(lote), cualquiera)
        base.esperado.append(capas)
    return base


def entrenar_red(rng: Azar) -> Casos:
    def sorteado(n: int, epocas: int, tamano: int, veces: int, *tamanos: int) -> list[Caso]:
        red = _red(rng, n, *tamanos)
        return [_cualquier_reparto(_entrenamiento(rng, red, epocas, tamano, veces=veces))]

    return Casos(
        {
            "valores": [
                _entrenamiento(rng, _red(rng, 5, 2, 4, 3), 1, 5),
                _entrenamiento(rng, _red(rng, 6, 3, 2, 4), entre(rng, 3, 5), 6),
            ],
            # Lotes de 3 y 1 filas: quien los iguala, con 2 y 2, no acierta.
            "una_epoca": sorteado(4, 1, 3, 6, 2, 3, 2),
            "lote_de_una_fila": sorteado(2, 1, 1, 2, 2, 3),
            "tres_lotes": sorteado(5, 1, 2, 26, 2, 3),
            "dos_epocas": sorteado(3, 2, 2, 32, 2, 3),
            "una_capa": [_entrenamiento(rng, _red(rng, 4, 2, 3), 2, 4)],
            "varias_ocultas": [_entrenamiento(rng, _red(rng, 5, 2, 4, 3, 2), 2, 5)],
            "lote_mayor": [_entrenamiento(rng, _red(rng, 4, 2, 3, 2), 2, 7)],
            "cero_vueltas": [_entrenamiento(rng, _red(rng, 4, 2, 3, 2), 0, 3)],
            "enteros": [_entrenamiento(rng, _de_enteros(rng, 5), 2, 5)],
        },
        partes=("W", "b"),
    )


def _sin_empates(rng: Azar, n: int, *tamanos: int, con_enteros: bool = False) -> Caso:
    """Una red que elige con claridad y que usa todas sus clases."""
    while True:
        capas, X = _de_enteros(rng, n) if con_enteros else _red(rng, n, *tamanos)
        if not con_enteros:
            capas = [(3 * W, 2 * b) for W, b in capas]
        S = referencia.adelante(capas, X)[-1]
        segunda, primera = np.sort(S, axis=1)[:, -2:].T
        if (primera - segunda).min() > 1e-3 and len(set(S.argmax(axis=1))) == min(n, S.shape[1]):
            return caso(capas, X)


def _casi_empate(rng: Azar) -> Caso:
    """Las mismas clases ganadoras, con probabilidades muy parecidas."""
    (*ocultas, (W, b)), X = _sin_empates(rng, 12, 2, 4, 3).argumentos
    return caso([*ocultas, (W / 1000, b / 1000)], X)


def predecir(rng: Azar) -> Casos:
    # Muchas filas: una clase dice poco de los números que la eligieron.
    return Casos(
        {
            "valores": [_sin_empates(rng, n, 2, 4, 3) for n in (5, 60, 61)]
            + [_sin_empates(rng, 62, 3, 5, 4), _sin_empates(rng, 20, 3, 4, 2)],
            "una_capa": [_sin_empates(rng, 40, 2, 3)],
            "varias_ocultas": [_sin_empates(rng, 40, 2, 5, 4, 3)],
            "una_fila": [_sin_empates(rng, 1, 2, 4, 3)],
            "enteros": [_sin_empates(rng, 12, con_enteros=True)],
            "extremos": [caso(*_saturada(rng))],
            "casi_empate": [_casi_empate(rng)],
        }
    )
