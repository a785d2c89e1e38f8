import numpy as np

from autograder import Caso, Casos, Curva

from ..piezas import (
    Azar,
    binarias,
    caso,
    decimales,
    derivada,
    enteros,
    entre,
    numero,
)


def _neurona(rng: Azar, n: int, d: int) -> Caso:
    return caso(
        decimales(rng, n, d), binarias(rng, n), decimales(rng, d, tope=0.8), numero(rng, 0.8)
    )


def _con_derivada_numerica(base: Caso) -> Caso:
    X, y, w, b = base.argumentos
    pesos, sesgo = w.copy(), np.array(b)

    def perdida_exacta() -> float:
        z = X @ pesos + sesgo
        return float(np.mean(np.logaddexp(0, z) - y * z))

    base.esperado = (derivada(perdida_exacta, pesos), float(derivada(perdida_exacta, sesgo)))
    return base


def _saturada(rng: Azar, peso: float) -> Caso:
    """Acierta y falla con total seguridad, en los dos sentidos."""
    X = np.column_stack([[1, 1, -1, -1, 1], decimales(rng, 5)])
    return caso(X, np.array([1, 0, 1, 0, 0]), np.array([peso, numero(rng)]), numero(rng))


def gradiente(rng: Azar) -> Casos:
    formas = [(3, 2), (entre(rng, 6, 9), 4), (entre(rng, 35, 45), 3)]
    return Casos(
        {
            "valores": [_neurona(rng, n, d) for n, d in formas],
            "numerico": [_con_derivada_numerica(_neurona(rng, n, d)) for n, d in [(7, 3), (4, 5)]],
            "extremos": [_saturada(rng, 1000.0), _saturada(rng, 40.0), _saturada(rng, 11.0)],
            "una_fila": [_neurona(rng, 1, 3)],
            "una_columna": [_neurona(rng, 5, 1)],
            "cuadrada": [_neurona(rng, 3, 3)],
            "enteros": [
                caso(enteros(rng, 5, 2, tope=2), binarias(rng, 5), enteros(rng, 2, tope=1), b)
                for b in (1, numero(rng))
            ]
            + [caso(enteros(rng, 5, 2, tope=2), binarias(rng, 5), decimales(rng, 2), 1)],
        },
        partes=("dw", "db"),
    )


def _con_paso(rng: Azar, w: np.ndarray) -> Caso:
    """Con un paso tan grande, cada esquema de diferencias da un valor distinto."""
    return caso(Curva(decimales(rng, *w.shape, tope=3)), w, round(float(rng.uniform(0.11, 0.4)), 2))


def gradiente_numerico(rng: Azar) -> Casos:
    return Casos(
        {
            "valores": [_con_paso(rng, decimales(rng, d)) for d in (2, entre(rng, 4, 6))],
            "matriz": [_con_paso(rng, decimales(rng, *forma)) for forma in [(2, 3), (3, 1, 2)]],
            "un_elemento": [_con_paso(rng, decimales(rng, 1))],
            "enteros": [_con_paso(rng, enteros(rng, 3))],
            # Tan ondulada que el resultado delata qué h se usó.
            "por_defecto": [
                caso(Curva(decimales(rng, 3), 5000.0), decimales(rng, 3)),
                caso(Curva(decimales(rng, 2)), np.array([0.0, numero(rng)])),
            ],
        }
    )
