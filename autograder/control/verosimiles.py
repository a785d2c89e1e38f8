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

from autograder.control.listado import analizar
from autograder.control.sitios import partes_de
from autograder.control.traza import Traza
from autograder.diagnostico.retoques.retoque import Retoque
from autograder.valores import Opaco, Tabla

_SUSTITUYEN_UN_DATO = ("variable_equivocada", "sobra_un_indice")
_ORDENAN = ast.Lt | ast.LtE | ast.Gt | ast.GtE
_PRODUCTO_DE_MATRICES = re.compile(r"\s@|\w@|\b(dot|matmul|outer|einsum)\(")


class Tipos:
    """De qué clase fue cada nombre y cada trozo de un código, en unas trazas `con_nombres`."""

    def __init__(self, trazas: Iterable[Traza]) -> None:
        self._por_texto: dict[str, set[str]] = defaultdict(set)
        for clave, dato in (visto for traza in trazas for visto in traza.vistos):
            clase, _, codigo = partes_de(clave)
            if clase in ("nombre", "indice", "cuenta") and (tipo := _tipo(dato)):
                self._por_texto[codigo].add(tipo)
        for codigo, tipos in [*self._por_texto.items()]:
            with suppress(SyntaxError):  # se busca por el nodo, y no por cómo estaba escrito
                self._por_texto[ast.unparse(analizar(f"({codigo})"))] |= tipos

    def de(self, nodo: ast.AST) -> set[str]:
        """Vacío, si no se ha visto."""
        return self._por_texto.get(ast.unparse(nodo), set())


def es_verosimil(retoque: Retoque, texto: str, tipos: Tipos) -> bool:
    """`texto` es el código sin retocar."""
    viejo, nuevo = retoque.viejo, retoque.nuevo
    if retoque.clase in _SUSTITUYEN_UN_DATO:
        antes, ahora = tipos.de(viejo), tipos.de(nuevo)
        return not (antes and ahora) or bool(antes & ahora)
    if isinstance(viejo, ast.Compare) and isinstance(nuevo, ast.Compare):
        # Qué texto va antes depende del código de cada letra, con sus tildes y sus mayúsculas.
        de_textos = any("texto" in tipos.de(lado) for lado in (viejo.left, *viejo.comparators))
        return not (de_textos and _ordena(nuevo) and not _ordena(viejo))
    con_producto = any(isinstance(nodo, ast.MatMult) for nodo in ast.walk(nuevo))
    return not con_producto or bool(_PRODUCTO_DE_MATRICES.search(texto))


def _ordena(comparacion: ast.Compare) -> bool:
    return any(isinstance(signo, _ORDENAN) for signo in comparacion.ops)


def _tipo(dato: Any) -> str:
    """Una lista es como un vector, y una de listas, como una matriz. Vacío, si no se sabe."""
    match dato:
        case np.ndarray():
            return "varios " * dato.ndim or "número"
        case list() | tuple() | set():
            anida = any(isinstance(parte, list | tuple | np.ndarray) for parte in dato)
            return "varios " * (1 + anida)
        case int() | float():
            return "número"
        case str():
            return "texto"
        case Tabla():
            return "tabla"
        case None | Opaco("grande"):
            return ""
    return dato.tipo if isinstance(dato, Opaco) else type(dato).__name__
