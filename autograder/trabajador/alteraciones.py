"""Altera lo que no se sabe leyendo un código, para ver si un resultado depende de ello.

Es el orden de un `set` o de un empate, que no está definido; el redondeo, porque a mano `2 // 0.2`
da 10 y `round(2.5)` da 3, y en Python, 9 y 2; y lo que hace un booleano en el lugar de una máscara.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from hashlib import blake2s
from typing import Any

import numpy as np

from autograder.trabajador import limites

_DE_MENOR_A_MAYOR, _DE_MAYOR_A_MENOR = 1, 2
"""Las semillas de los dos órdenes que supondría un lector. Las demás dan uno cualquiera."""
_DENOMINADOR = 63 * 10**4
"""Vale para los números de cuatro decimales, y para los tercios, los séptimos y los novenos."""
_MARGEN = 5e-13
"""Abarca el error de unas pocas cuentas, y no un recorte de 1e-12."""


class Alterador:
    """Devuelve cada valor tal cual, salvo un conjunto o un decimal, que dependen de la semilla."""

    def __init__(self, semilla: int) -> None:
        self.semilla, self.usado = semilla, False

    def __call__(self, valor: Any) -> Any:
        if type(valor) in (float, np.float64):
            return self._decimal(valor)
        es_serie = type(valor).__name__ == "Series"
        if (es_serie or type(valor) is np.ndarray) and valor.dtype == float:
            self._decimales(valor.iloc if es_serie else valor, np.asarray(valor))
        if type(valor) not in _BARAJADOS:
            return valor
        self.usado, barajado = True, _BARAJADOS[type(valor)](valor)
        barajado.semilla = self.semilla
        return barajado

    def al_redondear(self, valor: Any) -> Any:
        """Aleja un poco del cero lo que se va a redondear: a mano, un 5 redondea hacia arriba."""
        if type(valor) in (tuple, list):
            return type(valor)(map(self.al_redondear, valor))
        if type(valor).__name__ == "DataFrame":
            return valor.apply(self.al_redondear)
        es_decimal = isinstance(valor, float) or getattr(valor, "dtype", None) == "float64"
        return valor * (1 + _MARGEN) if es_decimal else valor

    def al_ordenar(self, valor: Any) -> Any:
        """Deshace los empates de `argsort` en un sentido o en el otro, según la semilla."""
        numeros = np.asarray(valor)
        if numeros.dtype.kind not in "biuf" or len(np.unique(numeros)) == numeros.size:
            return valor
        self.usado, posiciones = True, np.arange(numeros.size).reshape(numeros.shape)
        return valor + (-1) ** self.semilla * 1e-9 * posiciones

    def al_indexar(self, indice: Any) -> Any:
        """Un booleano vale 0 o 1, como en una lista. A un array le añadiría un eje."""
        return int(indice) if isinstance(indice, bool | np.bool_) else indice

    def al_operar(self, valor: Any) -> Any:
        """A mano, una cuenta con un array vacío falla. NumPy da otro array vacío."""
        if isinstance(valor, np.ndarray) and not valor.size:
            raise ValueError
        return valor

    def al_recortar(self, topes: tuple[Any, ...]) -> tuple[Any, ...]:
        """A mano, no se recorta con un mínimo mayor que el máximo. NumPy da el máximo."""
        if all(isinstance(tope, int | float) for tope in topes) and sorted(topes) != [*topes]:
            raise ValueError
        return topes

    def al_desplazar(self, indice: Any) -> Any:
        """A mano, a una máscara no se le suma nada. NumPy la convierte en posiciones."""
        if getattr(indice, "ndim", 0) and getattr(indice, "dtype", None) == "bool":
            raise TypeError
        return indice

    def al_buscar(self, trozo: Any) -> Any:
        """A mano, el texto vacío no está en ningún sitio. Python lo halla entre cada dos letras."""
        return "\0" if isinstance(trozo, str) and not trozo else trozo

    def al_negar(self, valor: Any) -> Any:
        """`~False` da `True`, como en un array, y no -1."""
        return np.bool_(valor) if isinstance(valor, bool) else valor

    def _decimales(self, destino: Any, numeros: np.ndarray) -> None:
        """Los cambia en su sitio: una copia dejaría de ser la vista de otro array."""
        if 0 < numeros.size <= limites.ELEMENTOS_OBSERVADOS and numeros.ndim:
            antes = numeros.ravel().tolist()
            if (ahora := list(map(self._decimal, antes))) != antes:
                with suppress(ValueError):  # es de solo lectura
                    destino[:] = np.reshape(ahora, numeros.shape)

    def _decimal(self, valor: float) -> float:
        """El que saldría a mano o, si no es exacto en coma flotante, uno de sus vecinos."""
        if not 1e-5 < abs(valor) < 1e5 or (valor * 2**10).is_integer():
            return valor
        if abs((a_mano := round(valor * _DENOMINADOR) / _DENOMINADOR) - valor) > _MARGEN:
            return valor
        if not (a_mano * 2**10).is_integer():
            self.usado = True
            a_mano += (-2, -1, 1, 2)[_sorteo(a_mano, self.semilla)[0] % 4] * math.ulp(a_mano)
        return type(valor)(a_mano)


def _sorteo(valor: Any, semilla: int) -> bytes:
    """Es el mismo para dos valores iguales, así que siguen siéndolo al alterarlos."""
    return blake2s(f"{semilla} {valor!a}".encode()).digest()


def _en_orden(elementos: Iterator[Any], semilla: int) -> Iterator[Any]:
    if semilla in (_DE_MENOR_A_MAYOR, _DE_MAYOR_A_MENOR):
        return iter(sorted(elementos, key=repr, reverse=semilla == _DE_MAYOR_A_MENOR))
    return iter(sorted(elementos, key=lambda elemento: _sorteo(elemento, semilla)))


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
