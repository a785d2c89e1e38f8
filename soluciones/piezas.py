"""Piezas con las que se arman los casos.

Los números llevan dos decimales para que una entrada se pueda leer en un mensaje, y nunca son
cero, que escondería errores. Las puntuaciones quedan lejos de la saturación salvo donde se busca.
"""

from collections.abc import Callable

import numpy as np

from autograder import Semilla
from autograder import caso as caso

Azar = np.random.Generator

# Con un margen de 1e-12 o menor, errar con total seguridad cuesta al menos esto.
COSTO_MINIMO_SATURADO = 26.5


def decimales(rng: Azar, *forma: int, tope: float = 1.5) -> np.ndarray:
    return (rng.uniform(0.1 * tope, tope, forma) * rng.choice([-1, 1], forma)).round(2)


def numero(rng: Azar, tope: float = 1.5) -> float:
    return float(decimales(rng, 1, tope=tope)[0])


def enteros(rng: Azar, *forma: int, tope: int = 3) -> np.ndarray:
    return rng.integers(1, tope + 1, forma) * rng.choice([-1, 1], forma)


def entre(rng: Azar, minimo: int, maximo: int) -> int:
    return int(rng.integers(minimo, maximo + 1))


def tasa(rng: Azar) -> float:
    """Lejos de las que alguien dejaría escritas en su código: 0.1, 0.5 o 1."""
    return round(float(rng.uniform(0.21, 0.44)), 2)


def binarias(rng: Azar, n: int) -> np.ndarray:
    """Las dos clases, y nunca mitad y mitad: así el sesgo tiene gradiente."""
    return rng.permutation(np.arange(n) < max(1, (n - 1) // 2 - n // 8)).astype(int)


def datos_enteros(rng: Azar) -> tuple[np.ndarray, np.ndarray]:
    """`X` e `y` que mueven los pesos: si se quedaran en cero, no se vería que se truncan."""
    while True:
        X, y = enteros(rng, 5, 2, tope=2), binarias(rng, 5)
        if (X.T @ (y - 0.5)).any():
            return X, y


def clases(rng: Azar, n: int, k: int) -> np.ndarray:
    """Etiquetas con todas las clases que quepan, y desordenadas."""
    etiquetas = rng.permutation(np.arange(n) % k)
    while n > 2 and k > 1 and (np.diff(etiquetas) >= 0).all():
        etiquetas = rng.permutation(etiquetas)
    return etiquetas


def semilla(rng: Azar) -> Semilla:
    return Semilla(int(rng.integers(2**32)))


def derivada(f: Callable[[], float], parametro: np.ndarray, h: float = 1e-3) -> np.ndarray:
    """El gradiente de `f` respecto del array que lee, con cinco puntos: el error ronda 1e-12."""
    gradiente = np.zeros(parametro.shape)
    for i in np.ndindex(parametro.shape):
        original = parametro[i]
        for pasos, peso in ((-2, 1), (-1, -8), (1, 8), (2, -1)):
            parametro[i] = original + pasos * h
            gradiente[i] += peso * f() / (12 * h)
        parametro[i] = original
    return gradiente
