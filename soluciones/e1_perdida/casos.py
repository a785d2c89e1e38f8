import numpy as np

from autograder import Caso, Casos

from ..piezas import (
    COSTO_MINIMO_SATURADO,
    Azar,
    binarias,
    caso,
    decimales,
    enteros,
    entre,
    numero,
)


def sigmoide(rng: Azar) -> Casos:
    lejos = np.outer([8, 12, 16, 40, 720], [1, -1]).ravel() + decimales(rng, 10, tope=0.5)
    return Casos(
        {
            "valores": [
                caso(np.sort(np.abs(decimales(rng, 3, tope=3))) * [-1, 1, 1]),
                caso(np.append(decimales(rng, entre(rng, 6, 9), tope=5), [0.0, -4.5, 4.5])),
            ],
            "matriz": [
                caso(decimales(rng, 2, 3, tope=3)),
                caso(decimales(rng, 3, 1)),
                caso(decimales(rng, 2, 4, 3)),
                caso(decimales(rng, 1)),
            ],
            "numero": [caso(abs(numero(rng, 3))), caso(-abs(numero(rng, 3))), caso(0.0)],
            "extremos": [
                caso(np.array([-1000.0, numero(rng), 1000.0])),
                caso(1000.0),
                caso(-1000.0),
                caso(lejos),
            ],
            "enteros": [
                caso(enteros(rng, 4)),
                caso(entre(rng, -3, -1)),
                caso(np.array([[-1000, 0, 2], [1000, 1, -3]])),
            ],
        }
    )


def _probabilidades(rng: Azar, n: int) -> np.ndarray:
    return (0.5 + decimales(rng, n, tope=0.45)).round(2)


def _comunes(rng: Azar) -> dict[str, list[Caso]]:
    filas = (3, entre(rng, 5, 9), entre(rng, 35, 45))
    etiquetas = (binarias(rng, 3), binarias(rng, filas[1]) * 1.0, 1 - binarias(rng, filas[2]))
    return {
        "valores": [caso(_probabilidades(rng, len(y)), y) for y in etiquetas],
        "una_fila": [caso(_probabilidades(rng, 1), np.array([y])) for y in (1, 0)],
    }


def _saturado(p: list[float] | list[int], y: list[int]) -> Caso:
    """Cualquier margen admitido da al menos este costo; cuánto más, no se juzga."""
    fallos = sum(abs(pi - yi) == 1 for pi, yi in zip(p, y, strict=True))
    minimo = COSTO_MINIMO_SATURADO * fallos / len(y)
    return caso(np.array(p), np.array(y), esperado=(minimo, np.inf), regla="entre")


def _casi_seguro(diminuta: float, y: int) -> Caso:
    """Admite desde no tocar la probabilidad hasta sumarle 1e-12."""
    p = diminuta if y else 1 - diminuta
    real = p if y else 1 - p
    limites = (float(-np.log(real + 1.001e-12)), float(-np.log(real - 1e-15)))
    return caso(np.array([p, p]), np.array([y, y]), esperado=limites, regla="entre")


def perdida(rng: Azar) -> Casos:
    media = float(_probabilidades(rng, 1)[0])
    diminuta = round(float(rng.uniform(2, 4)), 1)
    return Casos(
        {
            **_comunes(rng),
            "clase_ausente": [caso(_probabilidades(rng, 4), np.full(4, y)) for y in (1, 0)],
            "ceros_y_unos": [
                caso(np.array([1.0, 0.0, media]), np.array([1, 0, 1])),
                _saturado([0.0, media], [1, 1]),
                _saturado([1.0, media], [0, 1]),
            ],
            "casi_seguro": [
                _casi_seguro(diminuta * escala, y) for escala in (1e-12, 1e-7) for y in (1, 0)
            ],
            # El producto de estas probabilidades ya no cabe en un float.
            "muchos_fallos": [caso(np.tile([1e-4, 0.9999, media], 50), np.tile([1, 0, 1], 50))],
            "enteros": [
                caso(np.array([1, 0, 0]), np.array([1, 0, 0])),
                _saturado([0, 1, 1], [1, 0, 1]),
            ],
        }
    )


def error_cuadratico(rng: Azar) -> Casos:
    y = binarias(rng, 7)
    fallan = np.arange(7) < entre(rng, 2, 5)
    return Casos(
        {
            **_comunes(rng),
            "ceros_y_unos": [caso(np.array([1.0, 0.0, 1.0, 0.0, 0.0]), np.array([1, 0, 0, 1, 0]))],
            "enteros": [caso(y ^ fallan, y)],
        }
    )
