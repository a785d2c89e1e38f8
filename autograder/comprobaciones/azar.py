"""Juzga sorteos por sus propiedades, sin suponer cómo consume `rng` la función."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from autograder.comprobaciones import credito
from autograder.comprobaciones.comparar import aplanado, como_array, iguales, mas_parecidos
from autograder.comprobaciones.ejercicio import Ejercicio, Fallo
from autograder.temario.casos import Caso
from autograder.trabajador.ejecucion import clave_de
from autograder.valores import Opaco

FALSA_ALARMA = 1e-10
"""La probabilidad máxima de que una prueba estadística rechace un sorteo correcto."""


def sesgado(resultados: Sequence[Hashable] | np.ndarray, posibles: int) -> bool:
    """Si es inverosímil que `posibles` resultados equiprobables salgan con estas frecuencias.

    Usa una cota que vale para cualquier tamaño de muestra, a diferencia de la χ²: con k
    resultados y t = n·KL > k − 1, la probabilidad no pasa de e^(−t)·(e·t/(k − 1))^(k − 1).
    """
    n, libres = len(resultados), posibles - 1
    if isinstance(resultados, np.ndarray):
        frecuencias = np.unique(resultados, return_counts=True)[1].tolist()
    else:
        frecuencias = Counter(resultados).values()
    t = sum(veces * math.log(veces * posibles / n) for veces in frecuencias)
    return t > libres and libres * (1 + math.log(t / libres)) - t < math.log(FALSA_ALARMA)


def _rechazar_generador(valor: Any, caso: Caso, pedido: str) -> None:
    if isinstance(valor, Opaco) and valor.tipo == "iterador":
        raise Fallo(f"Devuelves un generador, y se pide {pedido}.", "devuelve_generador", caso)


def exigir_lista(valor: Any, caso: Caso, de: str) -> list[Any]:
    _rechazar_generador(valor, caso, f"una lista de {de}")
    if not isinstance(valor, list | tuple) and not getattr(valor, "ndim", 0):
        raise Fallo(f"Lo que devuelves no es una lista de {de}.", caso=caso)
    return list(valor)


def indices(valor: Any, caso: Caso) -> list[int]:
    """El valor como lista de enteros, si de verdad son índices de las `n` filas del caso."""
    n, array = caso.argumentos[0], como_array(valor)
    _rechazar_generador(valor, caso, "un array de índices")
    if isinstance(valor, set):
        texto = "Devuelves un conjunto, con el que no se pueden elegir filas: se pide un array."
        raise Fallo(texto, "devuelve_conjunto", caso)
    if array is None or array.ndim != 1:
        raise Fallo("Se pide un array de índices de una sola dimensión.", caso=caso)
    if array.size and array.dtype.kind == "b":
        texto = "Devuelves una máscara de True y False, y se piden los índices de las filas."
        raise Fallo(texto, "mascara_en_vez_de_indices", caso)
    if array.size and array.dtype.kind == "f":
        texto = "Tus índices son decimales, y solo con enteros se pueden elegir filas."
        raise Fallo(texto, "indices_no_enteros", caso)
    filas: list[int] = array.tolist()
    if filas and not 0 <= min(filas) <= max(filas) < n:
        fuera = min(filas) if min(filas) < 0 else max(filas)
        texto = f"Sale el índice {fuera}, y con {n} filas los índices van de 0 a {n - 1}."
        raise Fallo(texto, "indices_fuera_de_rango", caso)
    return filas


def en_orden(filas: Sequence[int]) -> bool:
    """Si las filas avanzan a saltos iguales, como las de quien no sortea."""
    return len({b - a for a, b in zip(filas, filas[1:], strict=False)}) <= 1


def exigir_variedad(resultados: Sequence[Any], caso: Caso, ordenado: bool = False) -> None:
    """Falla si todas las llamadas dan lo mismo. `ordenado`: eso que dan es no haber sorteado."""
    if any(not iguales(otro, resultados[0]) for otro in resultados[1:]):
        return
    if ordenado:
        raise Fallo("Tomas siempre las filas por orden, sin sortearlas.", "sin_barajar", caso)
    raise Fallo(
        f"{len(resultados)} llamadas seguidas con un mismo rng dan exactamente lo mismo: el "
        "sorteo no sale del rng que recibes, sino de algo fijo, como una semilla propia.",
        "semilla_fija",
        caso,
    )


def exigir_azar_de_rng(ejercicio: Ejercicio, caso: Caso) -> None:
    """La misma semilla debe repetir los mismos resultados."""
    primeros = ejercicio.valores(caso)
    segundos = ejercicio.valores(replace(caso, veces=min(caso.veces, 12)))
    for uno, otro in zip(primeros, segundos, strict=False):
        if clave_de(uno) != clave_de(otro) and not iguales(aplanado(uno), aplanado(otro)):
            raise Fallo(
                "Con dos generadores de la misma semilla das resultados distintos: parte de tu "
                "azar no sale del rng que recibes, sino de np.random o de otro generador.",
                "azar_fuera_de_rng",
                caso,
            )


def exigir_que_sortee(ejercicio: Ejercicio, caso: Caso) -> None:
    """Las llamadas deben dar resultados distintos, sean buenos o no, y solo por `rng`."""
    primero, *demas = map(aplanado, ejercicio.valores(caso))
    if all(iguales(otro, primero) for otro in demas):
        raise Fallo(caso=caso)
    exigir_azar_de_rng(ejercicio, caso)


def exigir_que_acepte(
    ejercicio: Ejercicio,
    caso: Caso,
    que: str,
    basico: str = "valores",
    diagnostico: str = "rechaza_entrada_valida",
) -> None:
    """Falla si la función, que sirve con el grupo `basico`, rechaza un caso válido."""
    excepcion = ejercicio.responder(caso).excepcion
    sirve = ejercicio.responder(ejercicio.grupos[basico][0]).termino
    if sirve and excepcion and excepcion.tipo in ("ValueError", "AssertionError"):
        raise Fallo(f"Lanzas {excepcion.tipo} con {que}, que es válido.", diagnostico, caso)


def exigir_rechazo(ejercicio: Ejercicio, grupo: str, diagnostico: str, que: str) -> None:
    for caso in ejercicio.grupos[grupo]:
        respuesta = ejercicio.responder(caso)
        if respuesta.excepcion is None:
            hace = "no termina" if respuesta.corte else "sigue adelante"
            texto = f"Con {que} hay que lanzar ValueError, y tu función {hace}."
            raise Fallo(texto, diagnostico, caso)
        if "ValueError" not in respuesta.excepcion.tipos:
            texto = f"Con {que} hay que lanzar ValueError, y sale {respuesta.excepcion.tipo}."
            deliberada = respuesta.excepcion.tipo not in ("ZeroDivisionError", "NameError")
            raise Fallo(texto, "excepcion_equivocada" if deliberada else diagnostico, caso)


def cuales(ejercicio: Ejercicio, grupo: str) -> list[int]:
    """Cuál de los resultados posibles dio cada llamada. Falla si alguna no dio ninguno."""
    credito.valores(ejercicio, grupo)
    caso = ejercicio.grupos[grupo][0]
    recolocados = [recolocado.valor for recolocado in ejercicio.recolocados(caso)]
    ids = map(id, ejercicio.responder(caso).distintos)
    posiciones = dict(zip(ids, mas_parecidos(recolocados, caso), strict=True))
    return [posiciones[id(valor)] for valor in ejercicio.valores(caso)]
