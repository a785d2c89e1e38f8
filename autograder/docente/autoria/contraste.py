"""Más casos públicos, solo para el diagnóstico de las funciones que trabajan con datos sencillos.

Con pocos casos de sí o no, algún retoque acierta de casualidad: estos lo descartan. Los más
pequeños sirven además para enseñar un fallo. Nunca dan ni quitan puntos.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, islice, zip_longest
from typing import Any

from autograder.diagnostico.sencillos import es_sencillo, tamano
from autograder.docente.autoria.soluciones import SEMILLA_PUBLICA, generar, resolver_caso
from autograder.temario import Temario
from autograder.temario.casos import Caso

_SEMILLAS = range(-1, -7, -1)
"""Negativas: ni la de los casos fijos ni la de un curso lo son."""
_POR_GRUPO, _REDUCIDOS, _TAMANO = 30, 30, 100


def de(funcion: str, temario: Temario) -> dict[str, list[Caso]]:
    """Por grupo, los que da su generador con otras semillas, y los básicos con menos elementos."""
    publicos = generar(SEMILLA_PUBLICA, funcion, temario)
    basicos = publicos.grupos["valores"]
    if not all(map(es_sencillo, basicos)):
        return {}
    vistos = {repr(caso.argumentos) for caso in publicos.todos}

    def nuevos(casos: Iterator[Caso | None]) -> Iterator[Caso]:
        for caso in filter(None, casos):
            if (
                es_sencillo(caso)
                and tamano(caso) <= _TAMANO
                and repr(caso.argumentos) not in vistos
            ):
                vistos.add(repr(caso.argumentos))
                yield caso

    otros = [generar(semilla, funcion, temario).grupos for semilla in _SEMILLAS]
    grupos = {
        grupo: list(islice(nuevos(c for suyos in otros for c in suyos.get(grupo, ())), _POR_GRUPO))
        for grupo in publicos.grupos
        if grupo not in publicos.a_demanda
    }
    por_turnos = (caso for fila in zip_longest(*map(_reducidos, basicos)) for caso in fila)
    for caso in islice(nuevos(por_turnos), _REDUCIDOS):
        with suppress(Exception):  # la solución no admite esa entrada
            if es_sencillo(
                resuelto := replace(caso, esperado=resolver_caso(funcion, caso, temario))
            ):
                grupos["valores"].append(resuelto)
    return {grupo: casos for grupo, casos in grupos.items() if casos}


def _reducidos(caso: Caso) -> Iterator[Caso]:
    """El caso con solo dos o tres elementos de su secuencia más larga, en el mismo orden.

    Si hay otra de igual longitud, pierde los mismos. Se descarta la reducción que cambia alguna
    relación entre los argumentos, porque el enunciado podría darla por supuesta.
    """
    largo = max((len(a) for a in caso.argumentos if isinstance(a, list | tuple)), default=0)
    if not es_sencillo(caso) or largo > _TAMANO:
        return
    subconjuntos = (combinations(range(largo), cuantos) for cuantos in (2, 3) if cuantos < largo)
    for cuales in filter(None, (c for par in islice(zip_longest(*subconjuntos), 40) for c in par)):
        argumentos = tuple(
            type(a)(a[i] for i in cuales) if isinstance(a, list | tuple) and len(a) == largo else a
            for a in caso.argumentos
        )
        if _relaciones(argumentos) == _relaciones(caso.argumentos):
            yield Caso(argumentos, nombres=caso.nombres)


def _relaciones(argumentos: tuple[Any, ...]) -> list[object]:
    """De cada secuencia: si es cuadrada o suma 1, y si cada argumento cabe o aparece en ella."""
    relaciones: list[object] = []
    for secuencia in (a for a in argumentos if isinstance(a, list | tuple)):
        filas = [parte for parte in secuencia if isinstance(parte, list | tuple)]
        sueltos = [*secuencia, *(valor for fila in filas for valor in fila)]
        relaciones.append(all(type(f) is list and len(f) == len(secuencia) for f in secuencia))
        relaciones.append(abs(sum(v for v in secuencia if isinstance(v, float)) - 1) < 1e-9)
        for otro in (a for a in argumentos if a is not secuencia):
            largo = otro if type(otro) is int else -1
            relaciones += [otro in sueltos, 0 <= largo < len(secuencia), largo == len(secuencia)]
    return relaciones
