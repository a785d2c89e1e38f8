"""Mutación mecánica de las soluciones: cada mutante cambia una sola cosa de una función."""

from __future__ import annotations

import ast
import copy
from collections import Counter
from collections.abc import Iterator

from autograder import cargar
from autograder.docente.autoria import fuentes
from autograder.docente.autoria.catalogo import Variante

_OPERADORES: dict[type, list[type]] = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add, ast.Mult],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.Or: [ast.And],
    ast.And: [ast.Or],
}
_PAREJAS = "mean:sum sum:mean max:min maximum:minimum argmax:argmin std:var median:mean log:log2 \
zeros:ones all:any isna:notna lower:upper strip:lstrip strip:rstrip isfinite:isnan normal:uniform"
_NOMBRES = [pareja.split(":") for pareja in _PAREJAS.split()]


def _cambios(nodo: ast.AST) -> Iterator[ast.AST]:
    def con(**campos: object) -> ast.AST:
        nuevo = copy.copy(nodo)
        vars(nuevo).update(campos)
        return nuevo

    match nodo:
        case ast.BinOp(izquierdo, operador, derecho):
            yield from (con(op=otro()) for otro in _OPERADORES.get(type(operador), []))
            yield from (izquierdo, derecho)
        case ast.BoolOp(operador, valores):
            yield from [*(con(op=otro()) for otro in _OPERADORES[type(operador)]), *valores]
        case ast.Compare(_, operadores):
            for i, comparador in enumerate(operadores):
                for otro in _OPERADORES.get(type(comparador), []):
                    yield con(ops=[*operadores[:i], otro(), *operadores[i + 1 :]])
        case ast.UnaryOp(_, operando) | ast.Attribute(operando, "T"):
            yield operando
        case ast.Attribute(_, nombre):
            yield from (con(attr=nuevo) for viejo, nuevo in _NOMBRES if viejo == nombre)
        case ast.Constant(bool(valor)):
            yield ast.Constant(not valor)
        case ast.Constant(int(numero)):
            yield from (ast.Constant(numero + 1), ast.Constant(numero - 1))
        case ast.Constant(float(decimal)):
            yield from (ast.Constant(decimal * 10 or 1.0), ast.Constant(decimal / 2 or -1.0))
        case ast.Call(_, argumentos, nombrados):
            yield from (con(keywords=[k for k in nombrados if k is not sin]) for sin in nombrados)
            if len(argumentos) > 1:
                yield con(args=[argumentos[1], argumentos[0], *argumentos[2:]])
        case ast.Name("entrena", ast.Load()):
            yield ast.Name("prueba", ast.Load())


def _mutados(nodo: ast.AST) -> Iterator[tuple[ast.AST, str]]:
    """El nodo con un solo cambio en su interior, y la descripción del cambio."""
    for cambio in _cambios(nodo):
        yield cambio, f"{ast.unparse(nodo)} → {ast.unparse(cambio)}"
    for campo, valor in ast.iter_fields(nodo):
        if campo in ("annotation", "returns"):
            continue
        hijos = valor if isinstance(valor, list) else [valor]
        for i, hijo in enumerate(hijos):
            for mutado, que in _mutados(hijo) if isinstance(hijo, ast.AST) else ():
                nuevo = copy.copy(nodo)
                lista = [*hijos[:i], mutado, *hijos[i + 1 :]]
                setattr(nuevo, campo, lista if isinstance(valor, list) else mutado)
                if isinstance(hijo, ast.Constant):
                    que = f"{ast.unparse(nodo)} → {ast.unparse(nuevo)}"
                yield nuevo, que


def mutantes() -> list[Variante]:
    """Cada uno se llama como su cambio, numerado si este se repite en la función."""
    todos = []
    veces: Counter[tuple[str, str]] = Counter()
    for unidad in cargar().unidades:
        for nodo in ast.parse(fuentes.solo_codigo(unidad, cargar())).body:
            if isinstance(nodo, ast.FunctionDef) and nodo.name in cargar().seleccion():
                for mutado, que in _mutados(nodo):
                    veces[nodo.name, que] += 1
                    vez = veces[nodo.name, que]
                    nombre = f"{que} ({vez})" if vez > 1 else que
                    todos.append(Variante(unidad, nodo.name, nombre, ast.unparse(mutado)))
    return todos
