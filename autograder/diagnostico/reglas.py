"""Las relaciones que se buscan entre lo obtenido y lo esperado, con su nombre y su explicación."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from autograder.comprobaciones.comparar import como_array, elementos, iguales
from autograder.comprobaciones.credito import filas as filas_del_caso
from autograder.temario.casos import Caso
from autograder.valores import Opaco

Relacion = Callable[[Any, Any], bool]
"""Recibe lo obtenido y lo esperado de una parte del resultado."""


def _arrays(relacion: Callable[[np.ndarray, np.ndarray], Any]) -> Relacion:
    def entre_arrays(obtenido: Any, esperado: Any) -> bool:
        t, e = como_array(obtenido), como_array(esperado)
        return t is not None and e is not None and t.size > 0 and bool(relacion(t * 1.0, e * 1.0))

    return entre_arrays


def _secuencias(relacion: Callable[[list[Any], list[Any]], bool]) -> Relacion:
    def entre_secuencias(obtenido: Any, esperado: Any) -> bool:
        t, e = elementos(obtenido), elementos(esperado)
        return t is not None and e is not None and relacion(t, e)

    return entre_secuencias


def _al_juntar(juntar: Callable[..., Any]) -> Relacion:
    """Sale lo esperado al juntar las filas o las columnas, y no porque sean todas iguales."""
    return _arrays(
        lambda t, e: (
            t.ndim == e.ndim + 1
            and any(
                iguales(juntar(t, axis=k), e) and (t.shape[k] == 1 or np.ptp(t, axis=k).any())
                for k in (0, -1)
            )
        )
    )


DE_FORMA = {
    "devuelve_dataframe": (
        "Devuelves un DataFrame, y se pide un array de NumPy.",
        "Conviértelo antes de devolverlo.",
    ),
    "tipo_de_resultado": (
        "Devuelves un diccionario en lugar de lo que pide el enunciado.",
        "Devuelve los valores tal cual, en el orden indicado.",
    ),
    "dimension_de_mas": (
        "El resultado tiene una dimensión de más, de tamaño 1.",
        "Busca un reshape, un keepdims o unos corchetes que sobren.",
    ),
    "pierde_la_forma": (
        "El resultado ha perdido alguna dimensión.",
        "Busca un ravel, un flatten o un squeeze, y devuelve la forma que pide el enunciado.",
    ),
    "resultado_traspuesto": (
        "El resultado está traspuesto: tiene las filas por columnas.",
        "Revisa el orden de los factores y qué lleva la T.",
    ),
    "orden_invertido": (
        "Los elementos van del último al primero.",
        "Invierte su orden antes de devolverlos.",
    ),
    "par_intercambiado": (
        "Devuelves las partes del resultado en otro orden.",
        "Mira en el enunciado cuál va primero.",
    ),
    "partes_agrupadas": (
        "Las partes del resultado vienen agrupadas de otra manera.",
        "Mira en el enunciado qué va junto con qué.",
    ),
    "filas_en_otro_orden": (
        "Las filas de tu tabla no están en el orden pedido.",
        "Mira en el enunciado cómo deben quedar, y comprueba que guardas la tabla ordenada.",
    ),
    "falta_una_parte": (
        "Devuelves solo una parte de lo que se pide.",
        "Mira en el enunciado todo lo que hay que devolver.",
    ),
    "falta_el_primero": (
        "Falta el primer elemento.",
        "Mira con qué empieza la secuencia antes de entrar en el bucle.",
    ),
    "falta_el_ultimo": (
        "Falta el último elemento.",
        "Mira dónde termina el bucle y qué queda por añadir o por devolver.",
    ),
    "sobra_un_elemento": (
        "Devuelves más elementos de los que se piden.",
        "Cuenta cuántos pide el enunciado.",
    ),
}
"""La causa y el consejo de cada arreglo de `formas.ajustar`."""

DE_ARRAYS = {
    *["dimension_de_mas", "pierde_la_forma", "resultado_traspuesto", "falta_promediar"],
    *["falta_sumar", "falta_el_eje", "trunca_a_enteros"],
}
"""Los diagnósticos cuyo consejo habla de arrays, y no sirve con datos sencillos."""

DE_CADA_PARTE: list[tuple[Relacion, str, str, str]] = [
    (
        lambda t, e: t is None and e is not None and not isinstance(e, list),
        "falta_return",
        "Una parte de lo que devuelves es None.",
        "Alguna función de las que usas no tiene return, o modifica su dato sin devolverlo.",
    ),
    (
        lambda t, e: isinstance(t, Opaco) and t.tipo == "iterador",
        "devuelve_generador",
        "Devuelves un generador o un iterador, que solo se puede recorrer una vez.",
        "Conviértelo en una lista.",
    ),
    (
        lambda t, e: (
            isinstance(t, Opaco) and t.tipo in ("function", "method", "builtin_function_or_method")
        ),
        "falta_llamar",
        "Devuelves una función o un método en lugar de su resultado.",
        "Sin paréntesis, solo lo nombras, y no llega a ejecutarse.",
    ),
    (
        lambda t, e: isinstance(t, str) and como_array(e) is not None,
        "tipo_de_resultado",
        "Devuelves un texto en lugar de lo que pide el enunciado.",
        "Devuelve los valores tal cual, sin comillas ni formato.",
    ),
    (
        _al_juntar(np.mean),
        "falta_promediar",
        "Devuelves un valor por fila, y se pide su media.",
        "Falta juntar las filas al final.",
    ),
    (
        _al_juntar(np.sum),
        "falta_sumar",
        "Devuelves lo que aporta cada fila, y se pide el total.",
        "Falta sumar a lo largo de las filas.",
    ),
    (
        _arrays(
            lambda t, e: (
                t.ndim == 0 < min(e.ndim, e.size) and (iguales(t, e.sum()) or iguales(t, e.mean()))
            )
        ),
        "falta_el_eje",
        "Reduces todo a un solo número donde se pide un array.",
        "Una suma o una media sin axis junta todos los elementos.",
    ),
    (
        _secuencias(lambda t, e: iguales(t, tuple(e[1:]))),
        "falta_el_primero",
        *DE_FORMA["falta_el_primero"],
    ),
    (
        _secuencias(lambda t, e: iguales(t, tuple(e[:-1]))),
        "falta_el_ultimo",
        *DE_FORMA["falta_el_ultimo"],
    ),
    (
        _secuencias(lambda t, e: iguales(t[:-1], tuple(e)) or iguales(t[1:], tuple(e))),
        "sobra_un_elemento",
        *DE_FORMA["sobra_un_elemento"],
    ),
    (
        _secuencias(
            lambda t, e: (
                len(t) == len(e) > 2
                and (iguales(t[1:], tuple(e[:-1])) or iguales(t[:-1], tuple(e[1:])))
            )
        ),
        "elementos_corridos",
        "Los elementos están corridos una posición.",
        "Mira desde dónde cuentas, y si guardas cada uno antes o después de calcularlo.",
    ),
    (
        _arrays(lambda t, e: iguales(t, np.trunc(e)) and np.any(t)),
        "trunca_a_enteros",
        "El resultado pierde sus decimales.",
        "Un array de enteros trunca lo que se guarda en él: créalo de tipo float.",
    ),
    (
        _arrays(lambda t, e: np.any(t) and any(iguales(t, e.round(k)) for k in range(8))),
        "redondea",
        "El resultado sale redondeado.",
        "Devuélvelo con todos sus decimales; redondea solo al mostrarlo.",
    ),
    (
        _arrays(lambda t, e: iguales(t, np.abs(e))),
        "valor_absoluto",
        "El resultado pierde el signo.",
        "Sobra un valor absoluto.",
    ),
    (
        _arrays(lambda t, e: iguales(t, 1 - e) and len(np.unique(e)) > 2),
        "complemento_a_uno",
        "Das 1 menos el valor esperado.",
        "Revisa un signo o el sentido de una comparación.",
    ),
]


def _filas_de(caso: Caso) -> float:
    return filas_del_caso(caso) or math.nan


def _decimal(caso: Caso) -> float:
    """El último argumento del caso que es un número decimal."""
    return next((a for a in reversed(caso.argumentos) if isinstance(a, float)), math.nan)


FACTORES: list[tuple[Callable[[Caso], float], str, str]] = [
    (_filas_de, "suma_en_vez_de_media", "Sumas las filas, y lo que se pide es su media."),
    (
        lambda c: 1 / _filas_de(c),
        "divide_dos_veces",
        "Divides entre el número de filas una vez de más.",
    ),
    (
        lambda c: _filas_de(c) / (_filas_de(c) - 1 or math.nan),
        "divide_entre_n_menos_1",
        "Divides entre el número de filas menos 1, y es entre el número de filas.",
    ),
    (lambda c: 2, "factor_2_de_mas", "Sobra un factor 2, o falta dividir entre 2."),
    (lambda c: 0.5, "falta_un_factor_2", "Divides entre 2 una vez de más."),
    (
        lambda c: 1 / math.log(10),
        "logaritmo_en_base_10",
        "Usas el logaritmo en base 10, y es el natural.",
    ),
    (
        lambda c: 1 / math.log(2),
        "logaritmo_en_base_2",
        "Usas el logaritmo en base 2, y es el natural.",
    ),
    (
        _decimal,
        "multiplica_por_un_argumento",
        "Sobra multiplicar por el último argumento decimal, o falta dividir entre él.",
    ),
    (
        lambda c: 1 / _decimal(c),
        "divide_entre_un_argumento",
        "Falta multiplicar por el último argumento decimal, o sobra dividir entre él.",
    ),
]
