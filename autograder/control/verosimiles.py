"""Qué cambios de una línea puede seguir quien solo conoce el Python de su propio código.

Poner un número donde iba un array, o una tabla donde iba una columna, suele dar algún resultado,
pero por una regla que nadie enseña.
"""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import numpy as np

from autograder.control import escritura
from autograder.control.listado import analizar
from autograder.control.sitios import partes_de
from autograder.control.traza import Traza
from autograder.diagnostico.retoques.retoque import Arbol, Retoque
from autograder.valores import Opaco, Tabla

_SUSTITUYEN_UN_DATO = ("variable_equivocada", "sobra_un_indice")
_ORDENAN = ast.Lt | ast.LtE | ast.Gt | ast.GtE
_PRODUCTO_DE_MATRICES = re.compile(r"\s@|\w@|\b(dot|matmul|outer|einsum)\(")
_OPCIONES_CLARAS = ("reverse", "ascending", "keepdims", "inplace", "drop", "endpoint", "replace")
"""Se sabe qué hace su valor contrario sin mirar el manual. Con el `adjust` de `ewm`, no."""


class Tipos:
    """De qué clase fue cada nombre y cada trozo de un código, en unas trazas `con_nombres`."""

    def __init__(self, trazas: Iterable[Traza]) -> None:
        self._datos: dict[str, list[Any]] = defaultdict(list)
        for clave, dato in (visto for traza in trazas for visto in traza.vistos):
            clase, _, codigo = partes_de(clave)
            if clase in ("nombre", "indice", "cuenta"):
                self._datos[codigo].append(dato)
        for codigo, datos in [*self._datos.items()]:
            with suppress(SyntaxError):  # se busca por el nodo, y no por cómo estaba escrito
                self._datos.setdefault(ast.unparse(analizar(f"({codigo})")), datos)

    def de(self, nodo: ast.AST) -> set[str]:
        """Vacío, si no se ha visto."""
        return set(map(_tipo, self._valores(nodo))) - {""}

    def trae_decimales(self, nodo: ast.AST) -> bool:
        """Si alguna vez tuvo un número que no es entero."""
        return any(n % 1 for dato in self._valores(nodo) for n in escritura.numeros(dato))

    def _valores(self, nodo: ast.AST) -> list[Any]:
        if isinstance(nodo, ast.UnaryOp) and isinstance(nodo.operand, ast.Constant):
            return [nodo.operand.value]
        if isinstance(nodo, ast.Constant):
            return [nodo.value]
        return self._datos.get(ast.unparse(nodo), [])


def es_verosimil(retoque: Retoque, arbol: Arbol, texto: str, tipos: Tipos) -> bool:
    """`texto` es el código sin retocar, y `arbol`, el de sus líneas propias."""
    viejo, nuevo = retoque.viejo, retoque.nuevo
    if retoque.clase in _SUSTITUYEN_UN_DATO:
        antes, ahora = tipos.de(viejo), tipos.de(nuevo)
        return not (antes and ahora) or bool(antes & ahora)
    if isinstance(viejo, ast.Compare) and isinstance(nuevo, ast.Compare):
        # Qué texto va antes depende del código de cada letra, con sus tildes y sus mayúsculas.
        de_textos = any("texto" in tipos.de(lado) for lado in (viejo.left, *viejo.comparators))
        return not (de_textos and _ordena(nuevo) and not _ordena(viejo))
    if (lados := _de_una_division_entera(nuevo)) and not _de_una_division_entera(viejo):
        return not any(map(tipos.trae_decimales, lados))
    if isinstance(viejo, ast.Constant) and isinstance(viejo.value, bool):
        padre = arbol.padres.get(viejo)
        return not isinstance(padre, ast.keyword) or padre.arg in _OPCIONES_CLARAS
    con_producto = any(isinstance(nodo, ast.MatMult) for nodo in ast.walk(nuevo))
    return not con_producto or bool(_PRODUCTO_DE_MATRICES.search(texto))


def _de_una_division_entera(nodo: ast.AST) -> list[ast.expr]:
    """Sus dos lados, o nada si es otra cosa."""
    match nodo:
        case ast.BinOp(uno, ast.FloorDiv() | ast.Mod(), otro):
            return [uno, otro]
        case ast.AugAssign(uno, ast.FloorDiv() | ast.Mod(), otro):
            return [uno, otro]
    return []


def _ordena(comparacion: ast.Compare) -> bool:
    return any(isinstance(signo, _ORDENAN) for signo in comparacion.ops)


def _tipo(dato: Any) -> str:
    """Una lista es como un vector, y una de listas, como una matriz. Vacío, si no se sabe."""
    match dato:
        case np.ndarray() if dato.ndim and dato.dtype == bool:
            return "máscara"
        case np.ndarray():
            return "varios " * dato.ndim or "número"
        case list() | tuple() if any(isinstance(parte, np.ndarray) for parte in dato):
            return "arrays"  # como una capa, `(W, b)`, que no es una matriz
        case list() | tuple() | set():
            return "varios " * (1 + any(isinstance(parte, list | tuple) for parte in dato))
        case int() | float():
            return "número"
        case str():
            return "texto"
        case Tabla():
            return "tabla"
        case None | Opaco("grande"):
            return ""
    return dato.tipo if isinstance(dato, Opaco) else type(dato).__name__
