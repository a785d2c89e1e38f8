"""Cómo se escriben un valor y su forma en una opción, y si un número sale sin calculadora.

Una lista, una tupla y un array con los mismos números se escriben igual: así nunca hay dos
opciones que solo se distingan por el tipo.
"""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Iterable, Iterator
from datetime import datetime
from fractions import Fraction
from typing import Any

import numpy as np

from autograder.valores import Objetos, Tabla

_LARGO_DE_UNA_OPCION = 62
_DEMASIADOS_ESPACIOS = " " * 4
"""Tantos seguidos no se cuentan bien en el papel."""
_DECIMALES, _FRACCIONES = (1, 2, 4, 5, 8, 10, 16, 20), (3, 6, 7, 9, 12)
"""Los denominadores de los números que se escriben con decimales, y con una barra."""


def valor(dato: Any, aproximado: bool = False) -> str | None:
    """`None` si no se lee bien, si no es un dato o si, sin `aproximado`, no se puede dar exacto."""
    try:
        texto = _escrito(dato, aproximado)
    except ValueError:
        return None
    se_lee = len(texto) <= _LARGO_DE_UNA_OPCION and _DEMASIADOS_ESPACIOS not in texto
    return texto if se_lee and not any(map(_se_confunde, texto)) else None


def _se_confunde(letra: str) -> bool:
    """Una tilde suelta se imprime sobre la letra anterior, y de otro alfabeto no se lee nada."""
    return letra > "\u024f" and unicodedata.category(letra)[0] in "LM"


def _escrito(dato: Any, aproximado: bool) -> str:
    match dato.tolist() if isinstance(dato, np.ndarray) else dato:
        case None | bool() | str() as simple:
            return repr(simple)
        case int(entero) if abs(entero) < 10_000:
            return str(entero)
        case float(numero):
            return _numero(numero, aproximado)
        case datetime() as fecha:
            return fecha.isoformat(" ").removesuffix(" 00:00:00")
        case tuple([unica]) if not isinstance(unica, float | np.ndarray):
            return f"({_escrito(unica, aproximado)},)"
        case list(partes) | tuple(partes):
            abre, cierra = "()" if isinstance(dato, tuple) else "[]"
            return abre + ", ".join(_escrito(parte, aproximado) for parte in partes) + cierra
        case set(partes) if partes:
            return "{" + ", ".join(_escrito(parte, aproximado) for parte in _en_orden(partes)) + "}"
        case dict(pares):
            escritos = (
                f"{_escrito(c, False)}: {_escrito(pares[c], aproximado)}" for c in _en_orden(pares)
            )
            return "{" + ", ".join(escritos) + "}"
    raise ValueError


def _en_orden(elementos: Iterable[Any]) -> list[Any]:
    """Los números, de menor a mayor; lo demás, por cómo se escribe."""
    return sorted(elementos, key=lambda e: (0, e) if isinstance(e, int | float) else (1, repr(e)))


def _numero(numero: float, aproximado: bool) -> str:
    if not math.isfinite(numero):
        return str(numero)
    if exacto := _fraccion(numero):
        return exacto
    if veces := _fraccion(numero / math.log(2)):  # sale de los logaritmos de 0.5 y 0.25
        return {"1": "log(2)", "-1": "-log(2)"}.get(veces, f"{veces}*log(2)")
    if not aproximado:
        raise ValueError
    numero *= 1 + 1e-14  # como a mano, un 5 redondea hacia arriba
    if 1 <= abs(numero) < 1e6:
        return f"{numero:.2f}".rstrip("0").rstrip(".")
    return f"{numero:.3g}"


def _fraccion(numero: float) -> str:
    """El número, si es una fracción sencilla; si no, nada."""
    fraccion = Fraction(numero if abs(numero) < 10_000 else 0).limit_denominator(100)
    if abs(fraccion - numero) > 5e-16 * min(10_000, max(1, abs(numero))):
        return ""
    corta = abs(fraccion.numerator) <= 20
    if fraccion.denominator in _DECIMALES and (corta or fraccion.denominator <= 4):
        return f"{float(fraccion):.10g}"
    return str(fraccion) if fraccion.denominator in _FRACCIONES and corta else ""


def llave(texto: str) -> str:
    """Es la misma para dos opciones que alguien podría dar por iguales, como `True` y `1`."""
    iguales = texto.replace("True", "1").replace("False", "0").replace("None", "nan")
    iguales = iguales.replace(",)", ")").translate(str.maketrans("(){}", "[][]"))
    return "[]" if iguales and not iguales.strip("[], ") else iguales


def forma(dato: Any) -> str | None:
    """La de `np.shape` o, si es una lista o una tupla de arrays, la de cada uno."""
    match dato:
        case np.ndarray():
            return str(dato.shape)
        case Tabla():
            return str((dato.filas, len(dato.columnas)))
        case int() | float():
            return "()"
        case list() | tuple() if dato and not isinstance(dato, Objetos):
            if all(isinstance(parte, int | float) for parte in dato):
                return f"({len(dato)},)" if isinstance(dato, list) else None
            formas = [forma(parte) or "?" for parte in dato]
            texto = f"[{', '.join(formas)}]"
            return texto if "?" not in texto and len(texto) <= _LARGO_DE_UNA_OPCION else None
    return None


def numeros(dato: Any) -> Iterator[float]:
    """Todos los que contiene, menos los de una tabla."""
    if isinstance(dato, np.ndarray):
        yield from dato.ravel().tolist()
    elif isinstance(dato, list | tuple | set | dict):
        for parte in dato.values() if isinstance(dato, dict) else dato:
            yield from numeros(parte)
    elif isinstance(dato, int | float):
        yield dato


def es_finito(dato: Any) -> bool:
    """Si no contiene ningún nan ni ningún infinito."""
    return all(map(math.isfinite, numeros(dato)))


def sale_a_mano(numero: float) -> bool:
    """Si es una fracción sencilla o su logaritmo. Un valor recortado a 1e-12 pasa por 0."""
    if not math.isfinite(numero):
        return True
    formas = [numero, numero / math.log(2), math.exp(numero) if abs(numero) < 5 else numero]
    multiplos = (forma * denominador for forma in formas for denominador in (80, 252))
    return abs(numero) < 1e5 and any(abs(m - round(m)) < 1e-7 for m in multiplos)
