import numpy as np

from autograder import Caso, Casos

from ..piezas import (
    Azar,
    binarias,
    caso,
    datos_enteros,
    decimales,
    enteros,
    entre,
    numero,
    tasa,
)


def _un_paso(rng: Azar, d: int, tope: float = 1.5) -> Caso:
    dw, db = decimales(rng, d, tope=tope), numero(rng, tope)
    return caso(decimales(rng, d), numero(rng), dw, db, tasa(rng))


def paso(rng: Azar) -> Casos:
    w, dw = decimales(rng, 2, entre(rng, 5, 8)) / 7.3  # con todos los decimales: delata un redondeo
    return Casos(
        {
            "valores": [
                _un_paso(rng, 2),
                _un_paso(rng, 3),
                caso(w, numero(rng) / 7.3, dw, numero(rng), tasa(rng)),
            ],
            "un_elemento": [_un_paso(rng, 1)],
            "enteros": [
                caso(enteros(rng, 3), entre(rng, 1, 3), enteros(rng, 3), -2, tasa(rng)),
                caso(enteros(rng, 2), numero(rng), decimales(rng, 2), numero(rng), 2),
            ],
            "pasos_grandes": [_un_paso(rng, 3, tope=900)],
        },
        partes=("w", "b"),
    )


def _entrenamiento(rng: Azar, n: int, d: int, vueltas: int) -> Caso:
    return caso(decimales(rng, n, d), binarias(rng, n), tasa(rng), vueltas)


def entrenar(rng: Azar) -> Casos:
    formas = [(3, 2, 2), (entre(rng, 6, 9), 4, 5), (entre(rng, 35, 40), 3, entre(rng, 11, 14))]
    x = round(float(rng.uniform(0.9, 1.1)), 2)
    iguales = np.full((3, 1), x)
    return Casos(
        {
            "valores": [_entrenamiento(rng, *forma) for forma in formas],
            "cero_vueltas": [_entrenamiento(rng, 5, 2, 0)],
            # La pérdida sube y baja sin que las puntuaciones pasen de ±8.
            "perdida_sube": [caso(iguales, np.array([1, 0, 1]), 7.0, v) for v in (4, 3)],
            "estancado": [
                caso(np.full((2, 3), x), np.array([1, 0]), tasa(rng), 4),
                caso(iguales, np.array([1, 0, 1]), 2.0, 25),
            ],
            "una_fila": [_entrenamiento(rng, 1, 3, 2)],
            "una_columna": [_entrenamiento(rng, 5, 1, 2)],
            "enteros": [caso(*datos_enteros(rng), tasa(rng), 2)],
            # Se satura acertando: la pérdida es 0 con cualquier margen, y `nan` sin ninguno.
            "extremos": [caso(np.array([[60 * x], [-70 * x]]), np.array([1, 0]), 0.5, 2)],
        },
        partes=("w", "b", "historial"),
    )


def _columnas(rng: Azar, n: int, d: int) -> np.ndarray:
    """Cada columna con su centro y su escala, y sin valores repetidos."""
    base = np.array([rng.choice(400, n, replace=False) for _ in range(d)]).T / 100
    return (base * (1 + 3 * np.arange(d)) + decimales(rng, d, tope=9)).round(2)


def escalar(rng: Azar) -> Casos:
    def par(n: int, m: int, d: int) -> Caso:
        return caso(_columnas(rng, n, d), _columnas(rng, m, d))

    propia, constante, diminuta = _columnas(rng, 5, 3), _columnas(rng, 4, 3), _columnas(rng, 5, 2)
    constante[:, 1] = entre(rng, 2, 9)
    plana = _columnas(rng, 3, 2)
    plana[:, 0] = entre(rng, 2, 9)
    diminuta[:, 0] *= 1e-4
    sin_repetir = np.column_stack([rng.permutation(9)[:5] for _ in range(2)])
    return Casos(
        {
            "valores": [
                par(3, 4, 2),
                par(entre(rng, 5, 6), entre(rng, 7, 11), 4),
                caso(propia, propia),
            ],
            "columna_constante": [
                caso(_columnas(rng, 2, 3), constante),
                caso(constante, constante),
                caso(plana, _columnas(rng, 4, 2)),
            ],
            "una_fila": [par(1, 4, 3), par(2, 1, 3)],
            "una_columna": [par(3, 5, 1)],
            "enteros": [caso(enteros(rng, 3, 2, tope=9), sin_repetir)],
            "escala_pequena": [caso(diminuta[:3], diminuta)],
        }
    )


def diverge(rng: Azar) -> Casos:
    a = round(float(rng.uniform(0.55, 0.65)), 2)

    def curvas(*formas: list[float]) -> list[Caso]:
        return [caso([round(a * punto, 11) for punto in forma]) for forma in formas]

    nan, inf = float("nan"), float("inf")
    k = entre(rng, 3, 6)
    return Casos(
        {
            "valores": curvas(
                [1, 0.8, 0.5],
                [1, 1.5, 3],
                [1, 3, 0.7],  # un pico pasajero
                [1, 0.4, 0.6],  # sube al final, pero sin llegar al principio
                [1, 4, 2],  # baja al final, pero queda por encima
                [1, 0.5, 0.4, 1.2],
                [1, 1 + 1e-9],
                [1, 1 - 1e-9],
                [1, 1.02],
                [1, 0.5, 30],
                [9, 7, 5, 4],
                [0.1, 0.1, 0.2],
                [1, 3000, 200, 0.9],
                [9e6, 8e6],
            ),
            "no_finitos": curvas(
                [1, 2, nan],
                [1, 2, inf],
                [1, 0.5, -inf],
                [1, 0.5, nan],
                [1, inf, 0.5],
                [1, nan, 0.5],
            ),
            "empate": curvas([1, 1], [1, 2, 1]),
            "un_elemento": curvas([1], [nan]),
            "como_array": [caso(a * np.array(forma)) for forma in ([1, 0.8, 0.5], [1, 0.8, 2])],
            "enteros": [caso([k, 9, k - 1]), caso([k, 1, k + 1])],
        }
    )
