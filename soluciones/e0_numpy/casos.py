"""Los casos del calentamiento de NumPy."""

import numpy as np

from autograder import Caso, Casos

from ..piezas import Azar, caso, decimales, enteros, entre, numero, semilla


def _positivos(rng: Azar, *forma: int) -> np.ndarray:
    return np.abs(decimales(rng, *forma, tope=9))


def _de_una_matriz(rng: Azar) -> Casos:
    """La cuadrada delata un eje equivocado que, con otras formas, daría un error."""
    formas = [(2, 3), (3, 3), (entre(rng, 5, 7), 4)]
    return Casos(
        {
            "valores": [caso(_positivos(rng, *forma)) for forma in formas],
            "una_fila": [caso(_positivos(rng, 1, 3))],
            "una_columna": [caso(_positivos(rng, 4, 1))],
            "enteros": [caso(np.array([[1, 2, 4], [2, 5, 9]]) + entre(rng, 0, 5))],
        }
    )


def pesos_en_cero(rng: Azar) -> Casos:
    casos = _de_una_matriz(rng)
    casos.grupos["valores"].append(caso(_positivos(rng, 2, entre(rng, 5, 12))))
    return casos


def distancia_media(rng: Azar) -> Casos:
    def par(n: int) -> Caso:
        b = decimales(rng, n)
        return caso((b + _positivos(rng, n) * (-1) ** np.arange(n)).round(2), b)

    return Casos(
        {
            "valores": [par(3), par(entre(rng, 5, 9))],
            "un_elemento": [par(1)],
            "enteros": [caso(enteros(rng, 3, tope=9), enteros(rng, 3, tope=9))],
        }
    )


def centrar_columnas(rng: Azar) -> Casos:
    return _de_una_matriz(rng)


def repartir_filas(rng: Azar) -> Casos:
    return _de_una_matriz(rng)


def cuenta_por_cliente(rng: Azar) -> Casos:
    def compra(n: int, d: int) -> Caso:
        return caso(_positivos(rng, n, d), _positivos(rng, d), abs(numero(rng, 9)))

    return Casos(
        {
            "valores": [compra(2, 3), compra(3, 3), compra(entre(rng, 5, 7), 4)],
            "una_fila": [compra(1, 3)],
            "una_columna": [compra(4, 1)],
            "enteros": [caso(abs(enteros(rng, 3, 2)), abs(enteros(rng, 2, tope=9)), 2.5)],
        }
    )


def lista_de_compras(rng: Azar) -> Casos:
    def cocina(n: int, d: int) -> Caso:
        return caso(_positivos(rng, n, d), rng.integers(2, 9, n))

    return Casos(
        {
            "valores": [cocina(2, 3), cocina(3, 3), cocina(entre(rng, 5, 7), 4)],
            "una_fila": [cocina(1, 3)],
            "una_columna": [cocina(4, 1)],
            "enteros": [caso(abs(enteros(rng, 3, 2)), rng.integers(2, 9, 3))],
        }
    )


def con_tope(rng: Azar) -> Casos:
    def a_los_dos_lados(n: int, tope: float) -> Caso:
        return caso((tope + _positivos(rng, n) * (-1) ** np.arange(n)).round(2), tope)

    return Casos(
        {
            "valores": [a_los_dos_lados(3, abs(numero(rng, 5))), a_los_dos_lados(6, numero(rng))],
            "un_elemento": [a_los_dos_lados(1, numero(rng)), caso(_positivos(rng, 1), 10.0)],
            "enteros": [caso(rng.permutation([1, 6, 9]), entre(rng, 2, 5) + 0.5)],
        }
    )


def uno_por_fila(rng: Azar) -> Casos:
    def eleccion(k: int, *columnas: int) -> Caso:
        sin_repetir = rng.choice(900, (len(columnas), k), replace=False) + 1
        return caso(sin_repetir / 10, np.array(columnas))

    return Casos(
        {
            "valores": [
                eleccion(3, 2, 0),
                eleccion(3, 1, 2, 0),
                eleccion(4, *rng.permutation([0, 1, 1, 3, 3, 2])),
            ],
            "una_fila": [eleccion(3, 1)],
            "una_columna": [eleccion(1, 0, 0, 0)],
        }
    )


def tirar_dados(rng: Azar) -> Casos:
    misma = semilla(rng)
    return Casos(
        {
            "valores": [caso(n, semilla(rng), regla="libre") for n in (entre(rng, 3, 9), 1)],
            "muchos": [caso(1200, semilla(rng), regla="libre")],
            "repetidos": [caso(30, misma, regla="libre", veces=2) for _ in range(2)],
        }
    )
