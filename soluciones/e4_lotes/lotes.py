"""Las propiedades que deben cumplir los lotes de la unidad 4."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import chain, combinations, product
from math import comb, factorial
from typing import Any

import numpy as np

from autograder import Caso, Ejercicio, Fallo
from autograder.comprobaciones import aplanado, azar, como_array, credito

Lote = Sequence[int]


exigir_que_acepte = partial(azar.exigir_que_acepte, diagnostico="rechaza_lote_valido")


@contextmanager
def culpando_antes(exigir: Callable[..., None], *argumentos: Any) -> Iterator[None]:
    """Si falla el bloque y también `exigir`, la causa es la de este: un error, un solo nombre."""
    try:
        yield
    except Fallo:
        exigir(*argumentos)
        raise


def _son_filas_distintas(sorteos: np.ndarray | None, n: int, tamano: int) -> bool:
    """Si cada fila de la matriz tiene `tamano` índices distintos, de 0 a n - 1."""
    if sorteos is None or sorteos.dtype.kind != "i" or sorteos.shape[1:] != (tamano,):
        return False
    return bool(sorteos.min() >= 0 and sorteos.max() < n and np.diff(np.sort(sorteos)).all())


def _sorteos(ejercicio: Ejercicio, caso: Caso) -> np.ndarray:
    """Un lote por fila. Se revisan todos a la vez, y uno a uno solo para decir qué falla."""
    n, tamano, _ = caso.argumentos
    matriz = como_array(ejercicio.valores(caso))
    if matriz is not None and _son_filas_distintas(matriz, n, tamano):
        return matriz
    sorteos = ejercicio.leidos(caso, azar.indices)
    distintos = {id(lote): lote for lote in sorteos}.values()
    for lote in distintos:
        if len(set(lote)) < len(lote):
            raise Fallo(f"En el lote {lote} hay una fila repetida.", "con_reemplazo", caso)
    for lote in distintos:
        if len(lote) != tamano:
            texto = f"Se piden {tamano} índices y sale un lote de {len(lote)}."
            raise Fallo(texto, "tamano_de_lote_incorrecto", caso)
    return np.array(sorteos)


def exigir_lotes(ejercicio: Ejercicio, *grupos: str) -> None:
    for grupo in grupos:
        for caso in ejercicio.grupos[grupo]:
            n, tamano, _ = caso.argumentos
            if grupo == "limites":
                if tamano == n:  # quien olvida una fila tampoco puede sacarlas todas
                    _exigir_todas_las_filas(ejercicio)
                exigir_que_acepte(ejercicio, caso, f"un lote de {tamano} entre {n} filas")
            sorteos = _sorteos(ejercicio, caso).tolist()
            if caso is ejercicio.grupos["valores"][0]:
                if len({*map(tuple, sorteos)}) > 1 and max(map(max, sorteos)) < tamano:
                    texto = f"Solo sorteas entre las {tamano} primeras filas, y hay {n}."
                    raise Fallo(texto, "solo_las_primeras_filas", caso)
                if len({*map(frozenset, sorteos)}) == 1:
                    grandes = [_sorteos(ejercicio, c)[0] for c in ejercicio.a_tiempo("grande")]
                    ordenado = azar.en_orden(list((grandes or sorteos)[0]))
                    azar.exigir_variedad(list(map(sorted, sorteos)), caso, ordenado)


def _exigir_todas_las_filas(ejercicio: Ejercicio) -> None:
    caso = ejercicio.grupos["muchos"][0]
    _salen_todas(_sorteos(ejercicio, caso), caso.argumentos[0], caso)


def _salen_todas(sorteos: np.ndarray, n: int, caso: Caso) -> None:
    if ausentes := set(range(n)).difference(np.unique(sorteos).tolist()):
        texto = f"En {len(sorteos)} sorteos, la fila {min(ausentes)} no sale nunca."
        # Si faltan muchas, la causa no es un extremo mal puesto.
        raise Fallo(texto, "fila_nunca_sale" if len(ausentes) == 1 else "sorteo_sesgado", caso)


def _sin_sesgo(sorteos: np.ndarray, n: int, caso: Caso) -> None:
    grupos = (2**sorteos).sum(axis=1)  # un bit por fila: con pocas filas, identifica al grupo
    con_las_siguientes = (2 ** ((sorteos + 1) % n) & grupos[:, None]) > 0
    if ((~con_las_siguientes).sum(axis=1) <= 1).all():
        raise Fallo("Las filas de cada lote salen siempre seguidas.", "lote_contiguo", caso)
    _salen_todas(sorteos, n, caso)
    posibles = comb(n, sorteos.shape[1])
    if azar.sesgado(grupos, posibles):
        veces = [0] * (posibles - len(set(grupos))) + sorted(Counter(grupos).values())
        texto = (
            f"En {len(grupos)} sorteos, un grupo de filas sale {veces[-1]} veces y otro, "
            f"{veces[0]}; cada uno debería salir unas {len(grupos) // posibles}."
        )
        raise Fallo(texto, "sorteo_sesgado", caso)


def exigir_lotes_sin_sesgo(ejercicio: Ejercicio) -> None:
    for caso in ejercicio.grupos["muchos"]:
        _sin_sesgo(_sorteos(ejercicio, caso), caso.argumentos[0], caso)
    for caso in ejercicio.a_tiempo("grande"):
        _sin_zonas(_sorteos(ejercicio, caso), caso)


def _sin_zonas(filas: np.ndarray, caso: Caso) -> None:
    """Hay sesgos que solo se ven con muchas filas. La cota vale también sin reemplazo."""
    n = caso.argumentos[0]
    if azar.sesgado(filas.ravel() * 4 // n, 4):
        texto = (
            f"Con {n} filas, las de una zona de los datos entran en el lote mucho más que otras."
        )
        raise Fallo(texto, "sorteo_sesgado", caso)


def exigir_rechazo(ejercicio: Ejercicio, grupo: str) -> None:
    diagnostico, que = {
        "no_cabe": ("acepta_lote_mayor", "un lote mayor que los datos"),
        "vacio": ("acepta_lote_vacio", "un tamaño menor que 1"),
    }[grupo]
    azar.exigir_rechazo(ejercicio, grupo, diagnostico, que)


def exigir_rechazos(ejercicio: Ejercicio) -> None:
    exigir_rechazo(ejercicio, "no_cabe")
    exigir_rechazo(ejercicio, "vacio")


def exigir_filas_al_azar(ejercicio: Ejercicio) -> None:
    """No mira cuántas salen ni si se repiten: eso lo cobran otras comprobaciones."""
    caso = ejercicio.grupos["valores"][0]
    filas = aplanado(ejercicio.valores(caso))
    if not np.isin(filas, range(-1, caso.argumentos[0] + 1)).all():
        raise Fallo(caso=caso)
    azar.exigir_que_sortee(ejercicio, caso)


def exigir_tamanos(ejercicio: Ejercicio) -> None:
    """No mira si las filas están barajadas, pero sí que estén todas."""
    for caso in ejercicio.grupos["valores"] + ejercicio.grupos["resto"]:
        _epocas(ejercicio, caso)


def _epoca(valor: Any, caso: Caso) -> list[list[int]]:
    n, tamano, _ = caso.argumentos
    lista = azar.exigir_lista(valor, caso, "lotes")
    if lista and (primero := como_array(lista[0])) is not None and primero.ndim == 0:
        texto = "Devuelves los índices sueltos, y se pide una lista con un array por lote."
        raise Fallo(texto, "no_corta_en_lotes", caso)
    epoca = [azar.indices(lote, caso) for lote in lista]
    filas = list(chain(*epoca))
    if len(set(filas)) < len(filas):
        raise Fallo(f"En la época {epoca} hay filas repetidas.", "filas_repetidas", caso)
    tamanos = [tamano] * (n // tamano) + [n % tamano] * (n % tamano > 0)
    if (tuyos := [len(lote) for lote in epoca]) != tamanos:
        texto = f"Tus lotes tienen {tuyos} filas, y deberían tener {tamanos}."
        raise Fallo(texto, _por_que_esos_tamanos(tuyos, tamanos, tamano), caso)
    return epoca


def _epocas(ejercicio: Ejercicio, caso: Caso) -> list[list[list[int]]]:
    return ejercicio.leidos(caso, _epoca)


def _por_que_esos_tamanos(tuyos: list[int], buenos: list[int], tamano: int) -> str | None:
    if tuyos == buenos[:-1]:
        return "pierde_ultimo_lote"
    if tuyos == buenos[1:]:
        return "pierde_primer_lote"
    if tuyos[-1:] == [0] and [t for t in tuyos if t] == buenos and len(tuyos) != tamano:
        return "lote_vacio_al_final"
    if sum(tuyos) == sum(buenos) - 1 and tuyos[:-1] == buenos[:-1]:
        return "fila_nunca_sale"
    if tuyos == [t - 1 for t in buenos]:
        return "lotes_con_una_fila_menos"
    if sum(tuyos) != sum(buenos):
        return None
    if len(tuyos) == 1 and len(buenos) > 2:
        return "no_corta_en_lotes"
    if len(tuyos) == tamano and max(tuyos) - min(tuyos) <= 1:
        return "tamano_como_numero_de_lotes"
    if sorted(tuyos) == sorted(buenos):
        return "lote_corto_no_es_el_ultimo"
    if tuyos == [*buenos[:-2], sum(buenos[-2:])]:
        return "resto_unido_al_ultimo"
    return "lotes_repartidos" if max(tuyos) - min(tuyos) <= 1 and buenos[-1] < tamano else None


def exigir_epocas(ejercicio: Ejercicio, *grupos: str) -> None:
    for grupo in grupos:
        for caso in ejercicio.grupos[grupo]:
            n, tamano, _ = caso.argumentos
            if grupo == "limites":
                exigir_que_acepte(ejercicio, caso, f"lotes de {tamano} entre {n} filas")
            epocas = _epocas(ejercicio, caso)
            if n > 1:
                ordenes = [[fila for lote in epoca for fila in lote] for epoca in epocas]
                azar.exigir_variedad(ordenes, caso, azar.en_orden(ordenes[0]))
            if grupo == "valores":
                _exigir_que_mezcle(epocas, caso)


def _exigir_que_mezcle(epocas: list[list[list[int]]], caso: Caso) -> None:
    if len({frozenset(map(frozenset, epoca)) for epoca in epocas}) == 1:
        texto = "Cada lote junta siempre las mismas filas: hay que barajar antes de cortar."
        raise Fallo(texto, "baraja_tras_cortar", caso)


def exigir_epocas_sin_sesgo(ejercicio: Ejercicio) -> None:
    for caso in ejercicio.grupos["muchos"]:
        n = caso.argumentos[0]
        epocas = _epocas(ejercicio, caso)
        repartos = [tuple(frozenset(lote) for lote in epoca) for epoca in epocas]
        _exigir_que_mezcle(epocas, caso)
        posibles = factorial(n)
        for lote in epocas[0]:
            posibles //= factorial(len(lote))
        ultimos = [reparto[-1] for reparto in repartos]
        if azar.sesgado(repartos, posibles) or azar.sesgado(ultimos, comb(n, len(ultimos[0]))):
            texto = f"En {len(epocas)} épocas, unos repartos salen mucho más que otros."
            raise Fallo(texto, "sorteo_sesgado", caso)
    for caso in ejercicio.a_tiempo("grande"):
        for lotes in _por_turno(ejercicio, caso):
            _sin_zonas(lotes, caso)


def _por_turno(ejercicio: Ejercicio, caso: Caso) -> np.ndarray:
    """Los primeros lotes de todas las épocas, los segundos… Aquí no sobra ninguna fila."""
    n, tamano, _ = caso.argumentos
    epocas = como_array(ejercicio.valores(caso))
    bien_cortadas = epocas is not None and epocas.shape[1:] == (n // tamano, tamano)
    if epocas is None or not (bien_cortadas and _son_filas_distintas(epocas.reshape(-1, n), n, n)):
        epocas = np.array(_epocas(ejercicio, caso))
    return epocas.swapaxes(0, 1)


def _lotes_usados(ejercicio: Ejercicio, grupo: str) -> tuple[Caso, list[list[Lote]]]:
    """Los lotes de cada vuelta en cada llamada, deducidos del resultado.

    Los resultados posibles del caso siguen el orden de `product(combinations(…))`.
    """
    caso = ejercicio.grupos[grupo][0]
    X, _, _, vueltas, tamano, _ = caso.argumentos
    posibles = list(product(combinations(range(len(X)), tamano), repeat=vueltas))
    return caso, [list(posibles[cual]) for cual in azar.cuales(ejercicio, grupo)]


def exigir_pasos_con_lotes(ejercicio: Ejercicio) -> None:
    credito.valores(ejercicio, "un_paso", "lote_de_una_fila")
    caso, usados = _lotes_usados(ejercicio, "dos_pasos")
    # Un solo caso no basta: con una semilla fija pueden tocar justo las primeras filas.
    primeros = [_lotes_usados(ejercicio, g)[1][0][0] for g in ("un_paso", "lote_de_una_fila")]
    por_orden = primeros == [(0, 1), (0,)] and usados[0] in ([(0, 1), (0, 1)], [(0, 1), (2, 3)])
    azar.exigir_variedad(usados, caso, por_orden)


def exigir_lote_nuevo_cada_vuelta(ejercicio: Ejercicio) -> None:
    exigir_pasos_con_lotes(ejercicio)
    caso, usados = _lotes_usados(ejercicio, "dos_pasos")
    if all(primero == segundo for primero, segundo in usados):
        raise Fallo("Todas las vueltas usan el mismo lote.", "mismo_lote_siempre", caso)
    if all(set(primero).isdisjoint(segundo) for primero, segundo in usados):
        texto = "Un lote nunca repite una fila del anterior, así que no es un sorteo nuevo."
        raise Fallo(texto, "recorre_por_epocas", caso)
    _sin_sesgo(np.concatenate(usados), len(caso.argumentos[0]), caso)
