"""Si un `nbgrader_config.py` solo da valores a unas opciones, de modo que ejecutarlo no hace más.

Se admite una lista cerrada de sentencias, nombres y atributos. Todo lo demás cuenta como código.
"""

from __future__ import annotations

import ast
import re

from nbgrader.apps.baseapp import NbGrader

_IMPORTACIONES = {
    "import os": "os",
    "import os.path": "os",
    "from os import path": "path",
    "import pathlib": "pathlib",
    "from pathlib import Path": "Path",
    "from autograder.docente.integraciones.nbgrader.configuracion import configurar": "configurar",
    "from autograder.docente.curso.configuracion import configurar": "configurar",
}
"""Cada una, con el nombre que define."""
_NOMBRES = {"c", "get_config", "__file__", "str", "dict"}
_ATRIBUTOS = {"path", "join", "dirname", "abspath", "realpath", "normpath", "expanduser", "getcwd"}
_ATRIBUTOS |= {"Path", "parent", "parents", "resolve", "absolute", "home", "cwd", "as_posix"}
"""Los que sirven para escribir una ruta."""
_VALORES = (
    *(ast.Constant, ast.List, ast.Tuple, ast.Set, ast.Dict, ast.JoinedStr, ast.FormattedValue),
    *(ast.UnaryOp, ast.BinOp, ast.Call, ast.keyword, ast.unaryop, ast.operator, ast.Load),
    ast.Subscript,
)
_OPCION = re.compile(r"c\.([A-Z][A-Za-z]*)\.([a-z]\w*)")
_NOMBRA_CODIGO = re.compile(r".*(_class|_hook|preprocessors)")
_DE_LA_APLICACION = {clase.__name__ for clase in NbGrader.__mro__}
"""Con las opciones de estas secciones se abren archivos y se importan módulos."""


def primera_linea_con_codigo(texto: bytes) -> int | None:
    """Su número, o `None` si no hay ninguna. Lo que no compila no llega a ejecutarse."""
    try:
        sentencias = ast.parse(texto).body
    except (SyntaxError, ValueError):
        return None
    nombres = set(_NOMBRES)
    for sentencia in sentencias:
        match sentencia:
            case ast.Import() | ast.ImportFrom() if ast.unparse(sentencia) in _IMPORTACIONES:
                nombres.add(_IMPORTACIONES[ast.unparse(sentencia)])
            case ast.ImportFrom("os.path", piezas, 0) if {p.name for p in piezas} <= _ATRIBUTOS:
                nombres |= {pieza.asname or pieza.name for pieza in piezas}
            case ast.Assign([ast.Name(variable)], valor) if _es_simple(valor, nombres):
                nombres.add(variable)
            case (
                ast.Assign([destino], valor)
                | ast.AugAssign(destino, _, valor)
                | ast.Expr(ast.Call(ast.Attribute(destino, "append" | "extend"), [valor], []))
            ) if _es_opcion(destino) and _es_simple(valor, nombres):
                pass
            case ast.Expr(valor) if _es_simple(valor, nombres):
                pass
            case _:
                return sentencia.lineno
    return None


def _es_opcion(destino: ast.expr) -> bool:
    if not (partes := _OPCION.fullmatch(ast.unparse(destino))):
        return False
    seccion, opcion = partes.groups()
    if seccion in _DE_LA_APLICACION:
        return opcion == "log_level"
    return not _NOMBRA_CODIGO.fullmatch(opcion)


def _es_simple(valor: ast.expr, nombres: set[str]) -> bool:
    return all(
        isinstance(nodo, _VALORES)
        or (isinstance(nodo, ast.Name) and nodo.id in nombres)
        or (isinstance(nodo, ast.Attribute) and nodo.attr in _ATRIBUTOS)
        for nodo in ast.walk(valor)
    )
