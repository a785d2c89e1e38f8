"""Los casos de la unidad de mejoras."""

import numpy as np

from autograder import Caso, Casos

from ..piezas import Azar, caso, decimales, derivada, enteros, entre, tasa


def _alternos(rng: Azar, *forma: int) -> np.ndarray:
    """Un positivo y un negativo por turno, todos a más de 1 del cero."""
    signos = (-1) ** np.arange(np.prod(forma)).reshape(forma)
    return (1 + np.abs(decimales(rng, *forma, tope=4))).round(2) * signos


def activar_relu(rng: Azar) -> Casos:
    return Casos(
        {
            "valores": [caso(_alternos(rng, 3) * [1, 1, 0.1]), caso(_alternos(rng, 2, 4))],
            "enteros": [caso(np.array([-entre(rng, 1, 9), 0, entre(rng, 2, 9)]))],
            "extremos": [caso(1000 * _alternos(rng, 2))],
        }
    )


def atras_relu(rng: Azar) -> Casos:
    def medido(dA: np.ndarray, Z: np.ndarray) -> Caso:
        return caso(dA, Z, esperado=derivada(lambda: np.sum(dA * Z.clip(0)), Z).round(9))

    return Casos(
        {
            "valores": [
                medido(_alternos(rng, 4) * [1, 1, -1, -1], _alternos(rng, 4)),
                medido(decimales(rng, 2, 3), _alternos(rng, 2, 3)),
            ],
            "en_cero": [caso(decimales(rng, 3), np.array([0.0, 2.0, -1.0]))],
            "enteros": [
                caso(decimales(rng, 2), np.array([2, -3])),
                caso(enteros(rng, 2), _alternos(rng, 2)),
            ],
        }
    )


def mejor_epoca(rng: Azar) -> Casos:
    escala = round(float(rng.uniform(0.11, 0.19)), 2)

    def curva(paciencia: int, *alturas: int, antes: int = 0) -> Caso:
        bajada = range(9 + antes, 9, -1)
        return caso([round(escala * altura, 2) for altura in (*bajada, *alturas)], paciencia)

    return Casos(
        {
            "valores": [
                curva(2, 8, 5, 6, 7, 3),
                curva(3, 8, 5, 6, 7, 3),
                curva(2, 9, 4, 8, 6, 7, 9, antes=entre(rng, 1, 4)),  # baja sin llegar a mejorar
                curva(2, 8, 9, 6, 7, 4, 5, 6, 1, antes=entre(rng, 1, 4)),  # tropiezos sueltos
                curva(1, 7, 5, 6, 7, 8, 2, antes=entre(rng, 0, 5)),
            ],
            "sin_parar": [curva(2, 7, 5, 2, antes=entre(rng, 0, 3)), curva(9, 7, 4, 5, 6)],
            "nunca_mejora": [curva(2, 3, 5, 8, 1), curva(1, 4)],
            "empate": [curva(3, 7, 4, 4, 6), curva(2, 7, 4, 4, 4, 1)],
        }
    )


def penalizacion_l2(rng: Azar) -> Casos:
    def medido(W: np.ndarray, fuerza: float) -> Caso:
        def castigo() -> float:
            return fuerza * float(np.vdot(W, W)) / 2

        return caso(W, fuerza, esperado=(castigo(), derivada(castigo, W).round(9)))

    return Casos(
        {
            "valores": [medido(_alternos(rng, *forma), tasa(rng)) for forma in ((2,), (3, 4))],
            "enteros": [caso(enteros(rng, 2, 3), tasa(rng))],
            "sin_fuerza": [caso(decimales(rng, 3), 0.0)],
        },
        partes=("castigo", "dW"),
    )


def paso_con_momento(rng: Azar) -> Casos:
    def un_paso(*forma: int) -> Caso:
        w, dw, v = decimales(rng, 3, *forma)
        return caso(w, dw, v, tasa(rng), round(float(rng.uniform(0.6, 0.85)), 2))

    return Casos(
        {
            "valores": [un_paso(2), un_paso(3, 4)],
            "sin_inercia": [caso(*decimales(rng, 3, 2), tasa(rng), 0.0)],
            "enteros": [caso(*enteros(rng, 2, 3), np.zeros(3, dtype=int), tasa(rng), 0.9)],
        },
        partes=("w", "v"),
    )


def paso_adam(rng: Azar) -> Casos:
    def un_paso(t: int, *forma: int) -> Caso:
        w, dw, q = decimales(rng, 3, *forma)
        return caso(w, dw, np.abs(decimales(rng, *forma)) * np.sign(dw), abs(q), t, tasa(rng))

    def primero(w: np.ndarray, dw: np.ndarray) -> Caso:
        return caso(w, dw, np.zeros_like(w), np.zeros_like(w), 1, tasa(rng))

    return Casos(
        {
            "valores": [un_paso(2, 2), un_paso(entre(rng, 4, 9), 3, 4)],
            "primer_paso": [primero(decimales(rng, 3), 10 * _alternos(rng, 3))],
            "enteros": [primero(enteros(rng, 3), enteros(rng, 3))],
            "gradiente_diminuto": [primero(decimales(rng, 2), np.array([0, 1e-7]))],
        },
        partes=("w", "u", "q"),
    )
