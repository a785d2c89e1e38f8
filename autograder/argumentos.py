"""Los tipos que pierde un dato al viajar, y que recupera al llegar a una función.

Un `date` viaja como `datetime`, con el que no se puede comparar ni restar. Un array viaja con 64
bits, y una imagen de `uint8` dejaría de desbordarse. Los resultados sí se comparan así.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from datetime import date, datetime
from typing import Any

import numpy as np

_CONTENEDORES = (list, tuple, set)
_SE_CONSERVAN = {"date", "int8", "uint8", "int16", "uint16"}


def tipo_de(argumento: Any) -> str:
    """El de todas sus fechas y todos sus arrays de enteros, si es el mismo y se perdería."""
    tipos = set(_tipos(argumento))
    return tipos.pop() if len(tipos) == 1 and tipos <= _SE_CONSERVAN else ""


def tipos_mezclados(argumento: Any) -> set[str]:
    """Los de sus fechas y sus arrays de enteros, si por ir juntos se perdería alguno."""
    tipos = set(_tipos(argumento))
    return tipos if len(tipos) > 1 and tipos & _SE_CONSERVAN else set()


def _tipos(valor: Any) -> Iterator[str]:
    if isinstance(valor, date):
        yield type(valor).__name__
    elif type(valor) is np.ndarray and valor.dtype.kind in "iu":
        yield valor.dtype.name
    elif type(valor) in (*_CONTENEDORES, dict):
        for parte in valor.items() if type(valor) is dict else valor:
            yield from _tipos(parte)


def con_sus_tipos(argumentos: Sequence[Any], tipos: Sequence[str]) -> list[Any]:
    """Los de un caso, con sus `Caso.tipos`."""
    return list(map(con_su_tipo, argumentos, tipos) if tipos else argumentos)


def con_su_tipo(valor: Any, tipo: str) -> Any:
    """El dato plano, con el tipo que dio `tipo_de`."""
    if not tipo:
        return valor
    if type(valor) in _CONTENEDORES:
        return type(valor)(con_su_tipo(parte, tipo) for parte in valor)
    if type(valor) is dict:
        return dict(con_su_tipo(par, tipo) for par in valor.items())
    if tipo == "date":
        return valor.date() if type(valor) is datetime else valor
    return valor.astype(tipo) if type(valor) is np.ndarray and valor.dtype.kind == "i" else valor
