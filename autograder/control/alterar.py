"""Reescribe un código para repetirlo con `alteraciones`. Solo se pregunta lo que sale igual."""

from __future__ import annotations

import ast
import re
from typing import Any

from autograder.control.listado import analizar
from autograder.diagnostico.retoques.retoque import llamada_a
from autograder.trabajador.observacion import ALTERAR, VER

_METODOS = dict.fromkeys(("round", "around", "rint"), "al_redondear") | {"argsort": "al_ordenar"}
_CON_DECIMALES = re.compile(r"\.\d+[f%]")
_ENTEROS_CORTOS = re.compile(r", np\.u?int\d+\)")
_TABLA_DE_UNOS = re.compile(r"pd\.DataFrame\(1\.0, index=range\((\d+)\), columns=(\[.*?\])\)")


def alterada(llamada: str) -> str:
    """El texto de la llamada, con sus argumentos pasados por `ALTERAR`.

    De una tabla de unos solo debe importar la forma, y no que sus filas caigan en un mismo grupo.
    Y a mano un `uint8` no se desborda.
    """
    llamada = _ENTEROS_CORTOS.sub(")", llamada)
    distintas = r"pd.DataFrame(dict.fromkeys(\2, np.arange(\1) + 1.0))"
    return ast.unparse(Altera().visit(analizar(_TABLA_DE_UNOS.sub(distintas, llamada))))


class Altera(ast.NodeTransformer):
    """Pasa por `ALTERAR` todo lo que puede ser un conjunto o un decimal.

    Lo que se redondea, se ordena, se busca, se opera o sirve de índice pasa por un método suyo.
    """

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.pattern):
            return node
        _como_se_haria_a_mano(node)
        operandos = _operandos(node)
        self.generic_visit(node)
        for dueno, campo, metodo in operandos:
            _pasar_por(metodo, dueno, campo)
        match node:
            case ast.Name(nombre, ast.Load()) if nombre != VER:
                pass
            case ast.Set() | ast.SetComp() | ast.BinOp() | ast.Call() | ast.Constant(float()):
                pass
            case ast.Subscript(ctx=ast.Load()):
                pass
            case _:
                return node
        assert isinstance(node, ast.expr)
        return ast.copy_location(ast.Call(ast.Name(ALTERAR, ast.Load()), [node], []), node)


def _como_se_haria_a_mano(nodo: ast.AST) -> None:
    match nodo:
        case ast.Call(ast.Name("round"), [numero, ast.UnaryOp()]):  # un entero, a las decenas
            nodo.args[0] = ast.BinOp(numero, ast.Mult(), ast.Constant(1.0))
        case ast.Call(ast.Attribute(_, "sort_values")) if not _elige_el_algoritmo(nodo):
            nodo.keywords.append(ast.keyword("kind", ast.Constant("stable")))
        case ast.Call(ast.Attribute(_, "argpartition") as metodo):  # no promete ningún orden
            del nodo.args[_es_una_funcion(nodo) : _es_una_funcion(nodo) + 1]
            metodo.attr, nodo.keywords = "argsort", [o for o in nodo.keywords if o.arg != "kth"]
        case ast.Call(ast.Attribute(_, "clip"), datos) if len(datos) == 2 + _es_una_funcion(nodo):
            datos[-2:] = [ast.Starred(ast.Tuple(datos[-2:], ast.Load()), ast.Load())]
            _pasar_por("al_recortar", datos[-1], "value")


def _elige_el_algoritmo(llamada: ast.Call) -> bool:
    return any(opcion.arg in ("kind", "stable") for opcion in llamada.keywords)


def _es_una_funcion(llamada: ast.Call) -> bool:
    """Como `round(x)` y `np.round(x)`, y no como `x.round()`."""
    return bool(re.fullmatch(r"((np|numpy)\.)?\w+", ast.unparse(llamada.func)))


def _operandos(nodo: ast.AST) -> list[tuple[Any, str | int, str]]:
    """De cada uno, el nodo o la lista que lo guarda, su campo o su posición, y el método."""
    match nodo:
        case ast.Call(ast.Attribute(ast.Constant(str(molde)), "format"), argumentos):
            cuantos = len(argumentos) * bool(_CON_DECIMALES.search(molde))
            return [(argumentos, i, "al_redondear") for i in range(cuantos)]
        case ast.Call() if llamada_a(nodo) in _METODOS and not _elige_el_algoritmo(nodo):
            metodo = _METODOS[llamada_a(nodo)]
            if _es_una_funcion(nodo):
                return [(nodo.args, 0, metodo)] * bool(nodo.args)
            return [(nodo.func, "value", metodo)]
        case ast.Call(ast.Attribute(_, "count" | "find" | "rfind" | "replace"), [_, *_]):
            return [(nodo.args, 0, "al_buscar")]
        case ast.FormattedValue(_, _, ast.JoinedStr() as formato):
            redondea = _CON_DECIMALES.search(ast.unparse(formato))
            return [(nodo, "value", "al_redondear")] * bool(redondea)
        case ast.BinOp(ast.Constant(str(molde)), ast.Mod()) if _CON_DECIMALES.search(molde):
            return [(nodo, "right", "al_redondear")]
        case ast.BinOp():
            return [(nodo, "left", "al_operar"), (nodo, "right", "al_operar")]
        case ast.UnaryOp(ast.Invert()):
            return [(nodo, "operand", "al_negar")]
        case ast.Subscript(_, ast.BinOp(_, ast.Add() | ast.Sub()) as suma):
            return [(suma, "left", "al_desplazar"), (nodo, "slice", "al_indexar")]
        case ast.Subscript(_, indice) if not isinstance(indice, ast.Slice | ast.Tuple):
            return [(nodo, "slice", "al_indexar")]
    return []


def _pasar_por(metodo: str, dueno: Any, campo: str | int) -> None:
    funcion = ast.Attribute(ast.Name(ALTERAR, ast.Load()), metodo, ast.Load())
    if isinstance(campo, str):
        setattr(dueno, campo, ast.Call(funcion, [getattr(dueno, campo)], []))
    elif not isinstance(dueno[campo], ast.Starred):
        dueno[campo] = ast.Call(funcion, [dueno[campo]], [])
