"""Conjuntos que se recorren en un orden elegido, para ver si un resultado depende de él.

El orden de un `set` no se sabe leyendo el código, y con textos cambia de una ejecución a otra.
"""

from __future__ import annotations

from collections.abc import Iterator
from hashlib import blake2s
from typing import Any

_DE_MENOR_A_MAYOR, _DE_MAYOR_A_MENOR = 1, 2
"""Las semillas de los dos órdenes que supondría un lector. Las demás dan uno cualquiera."""


class Barajador:
    """Cambia cada conjunto que recibe por otro igual, que se recorre según la semilla."""

    def __init__(self, semilla: int) -> None:
        self.semilla, self.usado = semilla, False

    def __call__(self, valor: Any) -> Any:
        if type(valor) not in _BARAJADOS:
            return valor
        self.usado, barajado = True, _BARAJADOS[type(valor)](valor)
        barajado.semilla = self.semilla
        return barajado


def _en_orden(elementos: Iterator[Any], semilla: int) -> Iterator[Any]:
    if semilla in (_DE_MENOR_A_MAYOR, _DE_MAYOR_A_MENOR):
        return iter(sorted(elementos, key=repr, reverse=semilla == _DE_MAYOR_A_MENOR))
    return iter(sorted(elementos, key=lambda e: blake2s(f"{semilla} {e!a}".encode()).digest()))


class _Conjunto(set[Any]):
    semilla = 0

    def __iter__(self) -> Iterator[Any]:
        return _en_orden(super().__iter__(), self.semilla)

    def pop(self) -> Any:
        if not self:
            return super().pop()  # lanza su `KeyError`
        self.remove(primero := next(iter(self)))
        return primero


class _Congelado(frozenset[Any]):
    semilla = 0

    def __iter__(self) -> Iterator[Any]:
        return _en_orden(super().__iter__(), self.semilla)


_BARAJADOS: dict[type, Any] = {set: _Conjunto, frozenset: _Congelado}
