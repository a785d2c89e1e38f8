"""Retoques que solo tienen sentido con arrays: ejes, formas y productos de matrices."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from autograder.diagnostico.retoques.retoque import (
    Ambito,
    Cambios,
    Retoque,
    como,
    con,
    en,
    llamada_a,
)

_CON_EJE = ("sum", "mean", "max", "min", "std", "var", "argmax", "argmin", "median", "concatenate")
_EJES = {
    0: "axis=0 avanza de fila en fila: de una suma queda un valor por columna.",
    -1: "axis=-1 avanza a lo largo de cada fila: de una suma queda un valor por fila.",
}
_PRODUCTOS = "* multiplica elemento a elemento, y no es el producto de matrices."


def de(ambito: Ambito) -> Iterator[Retoque]:
    """Los que admite esa definición."""
    for nodo in ambito.nodos:
        for clase, nuevo, *consejo in _de_un_nodo(nodo):
            yield Retoque(clase, nodo, nuevo, nodo, *consejo)


def _de_un_nodo(nodo: ast.AST) -> Cambios:
    match nodo:
        case ast.BinOp():
            yield from _de_una_cuenta(nodo)
        case ast.Call():
            yield from _de_una_llamada(nodo, llamada_a(nodo))
        case ast.Attribute(dueno, "T"):
            yield "trasposicion", dueno
        case ast.Attribute(_, "shape"):
            yield "forma_como_tamano", como("{}[0]", nodo)
        case ast.Attribute(dueno, "size"):
            yield "tamano_de_otro_eje", como("len({})", dueno), "size cuenta todas las celdas."
        case ast.Subscript(ast.Attribute(_, "shape"), ast.Constant(0 | 1 as eje)):
            consejo = "shape[0] son las filas, y shape[1], las columnas."
            yield "tamano_de_otro_eje", con(nodo, slice=con(nodo.slice, value=1 - eje)), consejo
        case ast.Subscript(_, ast.Name() | ast.Call() as indice):
            yield "fila_por_columna", con(nodo, slice=como("a[:, {}]", indice).slice)


def _de_una_cuenta(nodo: ast.BinOp) -> Cambios:
    if isinstance(nodo.op, ast.Mult | ast.MatMult):
        otro = ast.MatMult() if isinstance(nodo.op, ast.Mult) else ast.Mult()
        yield "operador_equivocado", con(nodo, op=otro), _PRODUCTOS
    for campo, parte in (("left", nodo.left), ("right", nodo.right)):
        if isinstance(nodo.op, ast.MatMult):
            yield "trasposicion", con(nodo, **{campo: como("{}.T", parte)})
        elif isinstance(nodo.op, ast.Mult | ast.Div) and not isinstance(parte, ast.Constant):
            consejo = f"Dale a {getattr(parte, 'id', 'ese vector')} forma de columna."
            yield "vector_sin_alinear", con(nodo, **{campo: como("{}[:, None]", parte)}), consejo


def _de_una_llamada(llamada: ast.Call, nombre: str) -> Cambios:
    if nombre in ("ones", "empty"):
        yield "valor_inicial", con(llamada, func=como("np.zeros")), f"Mira qué crea {nombre}."
    elif nombre == "len" and llamada.args:
        yield "tamano_de_otro_eje", como("{}.shape[1]", llamada.args[0]), "len cuenta las filas."
    elif nombre in ("zeros_like", "empty_like", "copy", "array"):
        consejo = "Hereda el tipo de sus datos: con enteros, trunca lo que guardes en él."
        yield "falta_convertir", como("{}.astype(float)", llamada), consejo
    elif nombre in ("dot", "matmul"):
        for i, factor in enumerate(llamada.args):
            yield "trasposicion", con(llamada, args=en(llamada.args, i, como("{}.T", factor)))
    elif nombre in _CON_EJE and isinstance(llamada.func, ast.Attribute):
        yield from _de_sus_ejes(llamada)


def _de_sus_ejes(llamada: ast.Call) -> Cambios:
    opciones = {opcion.arg: opcion.value for opcion in llamada.keywords}
    demas = [opcion for opcion in llamada.keywords if opcion.arg != "axis"]
    for eje, consejo in _EJES.items():
        if getattr(opciones.get("axis"), "value", None) != eje:
            con_eje = [*demas, *como(f"f(axis={eje})").keywords]
            yield "eje_equivocado", con(llamada, keywords=con_eje), consejo
    if "axis" in opciones and "keepdims" not in opciones:
        con_todos = [*llamada.keywords, *como("f(keepdims=True)").keywords]
        yield "falta_keepdims", con(llamada, keywords=con_todos)
