"""Retoques que cambian un dato por otro de los que la función ya tiene a mano."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from autograder.diagnostico.retoques.retoque import Ambito, Retoque, como, con, llamada_a, nombres

_SIN_PARTES = ("len", "range", "zip", "enumerate", "print")


def de(ambito: Ambito) -> Iterator[Retoque]:
    """Los que admite esa definición."""
    nodos, nace = ambito.nodos, ambito.nace
    todas = sorted((n for n in nodos if isinstance(n, ast.Name)), key=lambda n: n.lineno)
    usos = [uso for uso in todas if isinstance(uso.ctx, ast.Load) and uso.id in nace]
    cortes = [nodo for nodo in nodos if isinstance(nodo, ast.Subscript)]
    for nodo in nodos:
        if isinstance(nodo, ast.Call) and nodo.func in usos and nodo.args:
            corte = como(f"{{}}[{', '.join(['{}'] * len(nodo.args))}]", nodo.func, *nodo.args)
            yield Retoque("indexa_con_parentesis", nodo, corte, nodo)
    yield from _partes(usos, cortes, ambito)
    yield from _un_extremo(nodos)
    yield from _textos(cortes)
    yield from _otra_variable(todas, ambito)
    yield from _una_operacion_mas(ambito) if ambito.con_arrays else ()


def _otra_variable(todas: list[ast.Name], ambito: Ambito) -> Iterator[Retoque]:
    nace = ambito.nace
    # Un nombre de fuera solo cuenta si se usa como un dato: no, si es una función o un módulo.
    duenos = {getattr(n, "value", None) for n in ambito.nodos if isinstance(n, ast.Attribute)}
    duenos |= {n.func for n in ambito.nodos if isinstance(n, ast.Call)}
    lecturas = [
        n for n in todas if isinstance(n.ctx, ast.Load) and (n.id in nace or n not in duenos)
    ]
    escrituras = [n for n in todas if isinstance(n.ctx, ast.Store) and nace.get(n.id)]
    # Cambiar el destino de `a = f(a)` solo anula esa línea.
    for asignacion in (n for n in ambito.nodos if isinstance(n, ast.Assign)):
        propias = [d for d in asignacion.targets if nombres(d) <= nombres(asignacion.value)]
        escrituras = [escritura for escritura in escrituras if escritura not in propias]
    veces = Counter(uso.id for uso in lecturas)
    # Una variable que se calcula y apenas se lee suele ser la que se quería usar.
    for otra in sorted(nace, key=veces.__getitem__):
        seguidos: dict[str, Retoque] = {}
        for uso in [*lecturas, *escrituras]:
            if uso.id == otra or nace[otra] > uso.lineno:
                continue
            consejo = f"Ahí no va {uso.id}."
            retoque = Retoque("variable_equivocada", uso, con(uso, id=otra), uso, consejo)
            yield retoque
            # La misma confusión, en dos líneas seguidas.
            if (previo := seguidos.get(uso.id)) and 0 <= uso.lineno - previo.senala.lineno < 2:
                yield replace(previo, ademas=(retoque,))
            seguidos[uso.id] = retoque


def _partes(usos: list[ast.Name], cortes: list[ast.Subscript], ambito: Ambito) -> Iterator[Retoque]:
    """Aplica a una variable el índice que ya se aplica a otra, o la usa ella misma de índice."""
    indices = sorted({corte.slice.id for corte in cortes if isinstance(corte.slice, ast.Name)})
    indexadas = {corte.value for corte in cortes}
    for uso in (uso for uso in usos if uso not in indexadas):
        for indice in indices if uso.id not in indices else ():
            if ambito.nace.get(indice, 0) <= uso.lineno:
                consejo = f"Mira qué parte de {uso.id} hace falta."
                yield Retoque("falta_elegir", uso, como(f"{{}}[{indice}]", uso), uso, consejo)
        if not ambito.con_arrays and uso.id not in ambito.parametros:
            for molde in ("{}[0]", "{}[1]"):
                consejo = f"Mira qué parte de {uso.id} hace falta."
                yield Retoque("falta_elegir", uso, como(molde, uso), uso, consejo)
            for parametro in ambito.parametros:
                consejo = f"{uso.id} es una posición, y ahí hace falta lo que hay en ella."
                elemento = como(f"{parametro}[{{}}]", uso)
                yield Retoque("variable_equivocada", uso, elemento, uso, consejo)


def _un_extremo(nodos: list[ast.AST]) -> Iterator[Retoque]:
    """Toma el primer elemento o el último de lo que da una llamada o un índice."""
    for nodo in nodos:
        match nodo:
            case ast.Call(ast.Name()) if llamada_a(nodo) not in _SIN_PARTES:
                dato: ast.expr = nodo
            case ast.Attribute(ast.Subscript() as dato):
                pass
            case ast.Subscript(ast.Name(), ast.Name() | ast.Constant(), ast.Load()):
                dato = nodo
            case _:
                continue
        for molde in ("{}[0]", "{}[-1]"):
            consejo = "Eso trae varias cosas: elige la que necesitas."
            yield Retoque("falta_elegir", dato, como(molde, dato), dato, consejo)


def _textos(cortes: list[ast.Subscript]) -> Iterator[Retoque]:
    """Cambia la columna que se lee por otra cuyo nombre aparece en la misma línea."""
    claves = [(c, c.slice.value) for c in cortes if isinstance(c.slice, ast.Constant)]
    claves = [(corte, texto) for corte, texto in claves if isinstance(texto, str)]
    for corte, texto in (par for par in claves if isinstance(par[0].ctx, ast.Load)):
        vecinas = [str(otra) for c, otra in claves if c.lineno == corte.lineno and otra != texto]
        for otra in [*vecinas, *(vecina.partition("_")[2] for vecina in vecinas)]:
            if otra and otra != texto:
                nuevo = con(corte, slice=con(corte.slice, value=otra))
                yield Retoque("texto_equivocado", corte, nuevo, corte, f"Ahí no va {texto!s}.")


def _una_operacion_mas(ambito: Ambito) -> Iterator[Retoque]:
    """Le cambia el signo a una cuenta, la promedia o le aplica un parámetro que no se usa."""
    leidas = {n.id for n in ambito.nodos if isinstance(n, ast.Name)}
    sin_usar = [parametro for parametro in ambito.parametros if parametro not in leidas]
    moldes = ["-{}", *(f"{{}} / len({p})" for p in ambito.parametros[:1])]
    moldes += [f"{{}} {operador} {p}" for p in sin_usar for operador in "+*/"]
    productos = [n for n in ambito.nodos if isinstance(getattr(n, "op", None), ast.MatMult)]
    valores = [n.value for n in ambito.nodos if isinstance(n, ast.Assign | ast.Return) and n.value]
    for valor in dict.fromkeys([*productos, *valores]):
        for cuenta in getattr(valor, "elts", [valor]):
            for molde in moldes if isinstance(cuenta, ast.BinOp | ast.Call) else ():
                yield Retoque("falta_una_operacion", cuenta, como(molde, cuenta), cuenta)
