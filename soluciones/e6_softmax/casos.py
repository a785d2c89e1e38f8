import numpy as np

from autograder import Caso, Casos, referencia

from ..piezas import (
    COSTO_MINIMO_SATURADO,
    Azar,
    caso,
    clases,
    decimales,
    derivada,
    enteros,
    entre,
)


def _formas(rng: Azar) -> list[tuple[int, int]]:
    return [(3, 2), (entre(rng, 5, 7), 4), (entre(rng, 13, 19), 11)]


def softmax(rng: Azar) -> Casos:
    alturas = np.array([[1000], [-1000]])
    return Casos(
        {
            "valores": [
                caso(decimales(rng, *forma, tope=3)) for forma in [(2, 3), (entre(rng, 5, 7), 4)]
            ],
            "vector": [caso(decimales(rng, k, tope=3)) for k in (3, 5, 1)],
            "extremos": [
                caso(decimales(rng, 2, 3) + alturas),
                caso(decimales(rng, 3) + 1000),
                caso(decimales(rng, 3) - 1000),
                caso(np.array([[1000.0, -1000.0, 0.0], [-20.0, -8.0, 4.0]])),
            ],
            "una_fila": [caso(decimales(rng, 1, 3))],
            "una_columna": [caso(decimales(rng, 3, 1))],
            "cuadrada": [caso(decimales(rng, 3, 3))],
            "enteros": [caso(enteros(rng, 2, 4)), caso(rng.permutation(3))],
        }
    )


def one_hot(rng: Azar) -> Casos:
    return Casos(
        {
            "valores": [caso(clases(rng, n, k), k) for n, k in [(4, 3), *_formas(rng)]],
            "clase_ausente": [
                caso(clases(rng, 4, 2), 3),
                caso(clases(rng, 4, 2) * 2, 3),
                caso(clases(rng, 3, 3) + 1, 5),
            ],
            "una_fila": [caso(np.array([entre(rng, 0, 3)]), 4)],
            "una_columna": [caso(np.zeros(3, int), 1)],
        }
    )


def _probabilidades(rng: Azar, n: int, k: int) -> np.ndarray:
    """Milésimas que suman 1 en cada fila."""
    return (rng.multinomial(1000 - 30 * k, rng.dirichlet(np.ones(k), n)) + 30) / 1000


def _clasificacion(rng: Azar, n: int, k: int) -> Caso:
    return caso(_probabilidades(rng, n, k), clases(rng, n, k))


def _comunes(rng: Azar) -> dict[str, list[Caso]]:
    return {
        "valores": [_clasificacion(rng, n, k) for n, k in _formas(rng)],
        "una_fila": [caso(_probabilidades(rng, 1, 3), np.array([2]))],
        "clase_ausente": [
            caso(_probabilidades(rng, 4, 3), clases(rng, 4, 2)),
            caso(_probabilidades(rng, 2, 4), np.array([3, 1])),
        ],
    }


def entropia_cruzada(rng: Azar) -> Casos:
    segura = np.eye(3, dtype=int)[[2, 0, 1, 0]]
    etiquetas = np.array([2, 0, 1, 0])
    falla = {"esperado": (COSTO_MINIMO_SATURADO / 4, np.inf), "regla": "entre"}
    mezcla = np.vstack([segura[:3], _probabilidades(rng, 1, 3)])

    def casi_seguro(p: float) -> Caso:
        limites = (float(-np.log(p + 1.001e-12)), float(-np.log(p)))
        S = np.array([[p, 0.5, 0.5 - p], [0.5 - p, 0.5, p], [0.5, p, 0.5 - p], [p, 0.5, 0.5 - p]])
        return caso(S, np.array([0, 2, 1, 0]), esperado=limites, regla="entre")

    return Casos(
        {
            **_comunes(rng),
            "cuadrada": [_clasificacion(rng, 3, 3)],
            "vector": [caso(_probabilidades(rng, 1, 4)[0], clase) for clase in (3, 0, 1)],
            "ceros_y_unos": [
                caso(mezcla, etiquetas),
                caso(segura * 1.0, np.array([2, 0, 1, 1]), **falla),
                caso(
                    np.array([0.0, 1.0]), 0, esperado=(COSTO_MINIMO_SATURADO, np.inf), regla="entre"
                ),
            ],
            "casi_seguro": [casi_seguro(entre(rng, 20, 40) * e) for e in (1e-13, 1e-8)],
            # El producto de estas probabilidades ya no cabe en un float.
            "muchos_fallos": [caso(np.tile([1e-4, 0.9999], (100, 1)), np.zeros(100, int))],
            "enteros": [caso(segura, etiquetas), caso(segura, np.array([2, 0, 1, 1]), **falla)],
        }
    )


def _con_derivada_numerica(rng: Azar, n: int, k: int) -> Caso:
    Z, etiquetas = decimales(rng, n, k), clases(rng, n, k)
    esperado = derivada(lambda: referencia.entropia_cruzada(referencia.softmax(Z), etiquetas), Z)
    return caso(referencia.softmax(Z), etiquetas, esperado=esperado)


def gradiente_softmax(rng: Azar) -> Casos:
    segura, etiquetas = np.eye(3, dtype=int)[clases(rng, 4, 3)], np.array([2, 2, 0, 1])
    etiquetas[0] = (segura[0].argmax() + 1) % 3
    etiquetas[1] = (etiquetas[0] + 1) % 3
    etiquetas[2] = (etiquetas[0] + 2) % 3
    return Casos(
        {
            **_comunes(rng),
            "numerico": [_con_derivada_numerica(rng, n, k) for n, k in [(5, 3), (4, 4)]],
            "ceros_y_unos": [caso(segura * 1.0, etiquetas)],
            "enteros": [caso(segura, etiquetas)],
        }
    )
