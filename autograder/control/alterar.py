"""Reescribe un código para repetirlo con `alteraciones`. Solo se pregunta lo que sale igual."""

from __future__ import annotations

import ast
import re
from typing import Any

from autograder.control.listado import analizar
from autograder.diagnostico.retoques.retoque import llamada_a
from autograder.trabajador.observacion import ALTERAR, VER

_REDONDEAN = ("round", "around", "rint")
_CON_DECIMALES = re.compile(r"\.\d+[f%]")
_TABLA_DE_UNOS = re.compile(r"pd\.DataFrame\(1\.0, index=range\((\d+)\), columns=(\[.*?\])\)")


def alterada(llamada: str) -> str:
    """El texto de la llamada, con sus argumentos pasados por `ALTERAR`.

    De una tabla de unos solo debe importar la forma, y no que sus filas caigan en un mismo grupo.
    """
    distintas = r"pd.DataFrame(dict.fromkeys(\2, np.arange(\1) + 1.0))"
    return ast.unparse(Altera().visit(analizar(_TABLA_DE_UNOS.sub(distintas, llamada))))


class Altera(ast.NodeTransformer):
    """Pasa por `ALTERAR` todo lo que puede ser un conjunto o un decimal."""

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.pattern):
            return node
        llamada, redondeados = llamada_a(node), _lo_que_redondea(node)
        match node:
            case ast.Call(ast.Name("round"), [numero, ast.UnaryOp()]):  # un entero, a las decenas
                node.args[0] = ast.BinOp(numero, ast.Mult(), ast.Constant(1.0))
        self.generic_visit(node)
        for dueno, campo in redondeados:
            _desempatar(dueno, campo)
        match node:
            case ast.Name(nombre, ast.Load()) if nombre != VER:
                pass
            case ast.Call(keywords=opciones) if llamada in ("argsort", "sort_values"):
                # A mano, los empates quedan en su orden. En NumPy depende del procesador.
                if not {opcion.arg for opcion in opciones} & {"kind", "stable"}:
                    opciones.append(ast.keyword("kind", ast.Constant("stable")))
            case ast.Set() | ast.SetComp() | ast.BinOp() | ast.Call() | ast.Constant(float()):
                pass
            case ast.Subscript(ctx=ast.Load()):
                pass
            case _:
                return node
        assert isinstance(node, ast.expr)
        return ast.copy_location(ast.Call(ast.Name(ALTERAR, ast.Load()), [node], []), node)


def _lo_que_redondea(nodo: ast.AST) -> list[tuple[Any, str | int]]:
    """Dónde está cada valor que redondea ese nodo: en un campo de otro, o en una lista."""
    match nodo:
        case ast.Call(ast.Attribute(ast.Constant(str(molde)), "format"), argumentos):
            hay = _CON_DECIMALES.search(molde)
            return [(argumentos, i) for i in range(len(argumentos)) if hay]
        case ast.Call(ast.Name() | ast.Attribute(ast.Name("np" | "numpy")), [_, *_]):
            return [(nodo.args, 0)] * (llamada_a(nodo) in _REDONDEAN)
        case ast.Call(ast.Attribute(_, "round") as metodo):
            return [(metodo, "value")]
        case ast.FormattedValue(_, _, ast.JoinedStr() as formato):
            return [(nodo, "value")] * bool(_CON_DECIMALES.search(ast.unparse(formato)))
        case ast.BinOp(ast.Constant(str(molde)), ast.Mod()) if _CON_DECIMALES.search(molde):
            return [(nodo, "right")]
    return []


def _desempatar(dueno: Any, campo: str | int) -> None:
    funcion = ast.Attribute(ast.Name(ALTERAR, ast.Load()), "desempatar", ast.Load())
    if isinstance(campo, str):
        setattr(dueno, campo, ast.Call(funcion, [getattr(dueno, campo)], []))
    elif not isinstance(dueno[campo], ast.Starred):
        dueno[campo] = ast.Call(funcion, [dueno[campo]], [])
