"""Más casos públicos, solo para el diagnóstico de las funciones que trabajan con datos sencillos.

Con pocos casos de sí o no, algún retoque acierta de casualidad: estos lo descartan. Los más
pequeños sirven además para enseñar un fallo. Nunca dan ni quitan puntos.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import combinations, islice, zip_longest
from typing import Any, TypeVar

from autograder.diagnostico.sencillos import es_sencillo, tamano
from autograder.docente.autoria.soluciones import SEMILLA_PUBLICA, generar, resolver_caso
from autograder.temario import Temario
from autograder.temario.casos import Caso

T = TypeVar("T")
_SEMILLAS = range(-1, -7, -1)
"""Negativas: ni la de los casos fijos ni la de un curso lo son."""
_DE_CADA_CLASE, _TAMANO = 30, 100


def de(funcion: str, temario: Temario) -> dict[str, list[Caso]]:
    """Por grupo: los del generador con otras semillas, y los públicos reducidos o combinados."""
    publicos = generar(SEMILLA_PUBLICA, funcion, temario)
    if not all(map(es_sencillo, publicos.grupos["valores"])):
        return {}
    grupos = {
        grupo: list(filter(_sirve, casos))
        for grupo, casos in publicos.grupos.items()
        if grupo not in publicos.a_demanda
    }
    vistos = {repr(caso.argumentos) for caso in publicos.todos}

    def nuevos(casos: Iterable[Caso]) -> Iterator[Caso]:
        for caso in casos:
            if repr(caso.argumentos) not in vistos and _sirve(caso):
                vistos.add(repr(caso.argumentos))
                yield caso

    def resueltos(casos: Iterable[Caso]) -> Iterator[Caso]:
        for caso in islice(nuevos(casos), _DE_CADA_CLASE):
            with suppress(Exception):  # la solución no admite esa entrada
                caso.esperado = resolver_caso(funcion, caso, temario)
                yield caso

    otros = [generar(semilla, funcion, temario).grupos for semilla in _SEMILLAS]
    contraste = {}
    for grupo, casos in grupos.items():
        sorteados = nuevos(caso for suyos in otros for caso in suyos.get(grupo, ()))
        suyos = [
            *islice(sorteados, _DE_CADA_CLASE),
            *resueltos(_por_turnos(map(_reducidos, casos))),
            *resueltos(_combinados(casos, grupos["valores"])),
        ]
        contraste[grupo] = list(filter(_sirve, suyos))
    return {grupo: casos for grupo, casos in contraste.items() if casos}


def _sirve(caso: Caso) -> bool:
    return es_sencillo(caso) and tamano(caso) <= _TAMANO


def _por_turnos(listas: Iterable[Iterable[T]]) -> Iterator[T]:
    return (uno for fila in zip_longest(*listas) for uno in fila if uno is not None)


def _combinados(casos: list[Caso], basicos: list[Caso]) -> Iterator[Caso]:
    """Un caso con el primer argumento de otro, si se relaciona con los demás como en el grupo."""
    admitidas = [_relaciones(caso.argumentos) for caso in casos]
    todos = [caso for caso in [*casos, *basicos][:_DE_CADA_CLASE] if not caso.nombres]
    for salto in range(1, len(todos)):
        for uno, otro in zip(todos, todos[salto:] + todos[:salto], strict=True):
            argumentos = (*uno.argumentos[:1], *otro.argumentos[1:])
            hay_secuencias = any(isinstance(a, list | tuple) for a in argumentos)
            if hay_secuencias and _relaciones(argumentos) in admitidas:
                yield Caso(argumentos, tipos=otro.tipos)


def _reducidos(caso: Caso) -> Iterator[Caso]:
    """El caso con solo dos o tres elementos de su secuencia más larga, en el mismo orden.

    Si hay otra de igual longitud, pierde los mismos. Se descarta la reducción que cambia alguna
    relación entre los argumentos, porque el enunciado podría darla por supuesta.
    """
    largo = max((len(a) for a in caso.argumentos if isinstance(a, list | tuple)), default=0)
    subconjuntos = (combinations(range(largo), cuantos) for cuantos in (2, 3) if cuantos < largo)
    for cuales in islice(_por_turnos(subconjuntos), 3 * _DE_CADA_CLASE):
        argumentos = tuple(
            type(a)(a[i] for i in cuales) if isinstance(a, list | tuple) and len(a) == largo else a
            for a in caso.argumentos
        )
        if _relaciones(argumentos) == _relaciones(caso.argumentos):
            yield Caso(argumentos, nombres=caso.nombres, tipos=caso.tipos)


def _relaciones(argumentos: tuple[Any, ...]) -> list[object]:
    """Lo que un enunciado puede dar por supuesto de cada secuencia.

    Si está vacía, repite algo, es cuadrada o suma 1, y si cada otro argumento está o cabe en ella.
    """
    relaciones: list[object] = []
    for secuencia in (a for a in argumentos if isinstance(a, list | tuple)):
        filas = [parte for parte in secuencia if isinstance(parte, list | tuple)]
        sueltos = [*secuencia, *(valor for fila in filas for valor in fila)]
        relaciones += [bool(secuencia), len(set(map(repr, secuencia))) < len(secuencia)]
        relaciones.append(all(type(f) is list and len(f) == len(secuencia) for f in secuencia))
        relaciones.append(abs(sum(v for v in secuencia if isinstance(v, float)) - 1) < 1e-9)
        for otro in (a for a in argumentos if a is not secuencia):
            largo = len(otro) if isinstance(otro, list | tuple) else otro
            largo = largo if type(largo) is int else -1
            relaciones += [otro in sueltos, 0 <= largo < len(secuencia), largo == len(secuencia)]
    return relaciones
