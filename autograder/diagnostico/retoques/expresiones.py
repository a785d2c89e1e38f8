"""Retoques dentro de una línea: operadores, condiciones, índices y constantes."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator
from typing import Any

from autograder.diagnostico.retoques.retoque import (
    OTRO_SENTIDO,
    Ambito,
    Cambios,
    Retoque,
    como,
    con,
    en,
    llamada_a,
)

_OPERADORES: dict[type, tuple[str, list[type]]] = {
    ast.Add: ("esa suma", [ast.Sub, ast.Mult]),
    ast.Sub: ("esa resta", [ast.Add]),
    ast.Mult: ("ese producto", [ast.Div, ast.Add, ast.Sub]),
    ast.Div: ("esa división", [ast.Mult, ast.FloorDiv]),
    ast.FloorDiv: ("esa división entera", [ast.Div, ast.Mod]),
    ast.Mod: ("ese resto", [ast.FloorDiv]),
    ast.Pow: ("esa potencia", [ast.Mult]),
    ast.BitAnd: ("ese &", [ast.BitOr]),
    ast.BitOr: ("ese |", [ast.BitAnd]),
}
_SE_CUMPLE: dict[type, str] = {
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Eq: "=",
    ast.NotEq: "<>",
}
"""En cuáles de los tres casos (menor, igual o mayor) es cierta cada comparación."""
_CONTRARIAS: dict[type, list[type]] = {
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.Eq],
    ast.IsNot: [ast.NotEq],
}
_CASOS = {"<": "es menor que", ">": "es mayor que", "=": "es igual a"}
_FECHAS = [("%M", "%m"), ("%y", "%Y"), ("%D", "%d"), ("%m/%d", "%d/%m"), ("%d-%m", "%m-%d")]
_POSICIONES = "Las posiciones van de 0 al tamaño menos 1."


def de(ambito: Ambito) -> Iterator[Retoque]:
    """Los que admite esa definición."""
    for nodo in ambito.nodos:
        if cambios := _POR_TIPO.get(type(nodo)):
            for clase, nuevo, *consejo in cambios(nodo):
                yield Retoque(clase, nodo, nuevo, nodo, *consejo)
        if isinstance(nodo, ast.BinOp):
            for parte, resto in ((nodo.left, nodo.right), (nodo.right, nodo.left)):
                yield Retoque("sobra_una_operacion", nodo, resto, nodo, _sobra(parte))
        elif isinstance(nodo, ast.BoolOp):
            for i, parte in enumerate(nodo.values):
                demas = en(nodo.values, i)
                sin_ella = con(nodo, values=demas) if demas[1:] else demas[0]
                aviso = "Esa parte de la condición sobra, o no dice lo que debe."
                yield Retoque("sobra_una_operacion", nodo, sin_ella, parte, causa=aviso)
        elif isinstance(nodo, ast.If | ast.While | ast.IfExp):
            if isinstance(nodo.test, ast.Name | ast.Call):
                al_reves, aviso = como("not {}", nodo.test), "Mira si la has puesto al revés."
                yield Retoque("comparacion_equivocada", nodo.test, al_reves, nodo.test, aviso)


def _sobra(parte: ast.expr) -> str:
    nombre = getattr(parte, "id", None) or (isinstance(parte, ast.Constant) and repr(parte.value))
    return f"¿Hace falta {nombre}?" if nombre else ""


def _de_una_cuenta(nodo: ast.BinOp) -> Cambios:
    uno, operador, otro = nodo.left, nodo.op, nodo.right
    cual, distintos = _OPERADORES.get(type(operador), ("", []))
    for distinto in distintos:
        yield "operador_equivocado", con(nodo, op=distinto()), f"Revisa {cual}."
    if isinstance(operador, ast.Mult) and getattr(otro, "value", None) == 2:
        yield "operador_equivocado", con(nodo, op=ast.Pow()), "Un solo * multiplica, y no eleva."
    if isinstance(operador, ast.Sub | ast.Div | ast.MatMult | ast.FloorDiv | ast.Mod):
        yield "orden_de_los_operandos", con(nodo, left=otro, right=uno)
    if isinstance(operador, ast.Add) and {type(uno), type(otro)} & {ast.List, ast.Tuple}:
        yield "orden_de_los_operandos", con(nodo, left=otro, right=uno)
    if isinstance(uno, ast.BinOp):
        yield "parentesis_mal_puestos", con(uno, right=con(nodo, left=uno.right))
    if isinstance(otro, ast.BinOp):
        yield "parentesis_mal_puestos", con(otro, left=con(nodo, right=otro.left))
    if isinstance(uno, ast.Call) and len(uno.args) == 1:
        yield "parentesis_mal_puestos", con(uno, args=[con(nodo, left=uno.args[0])])


def _de_un_signo(nodo: ast.UnaryOp) -> Cambios:
    if isinstance(operando := nodo.operand, ast.Constant):
        return
    yield "sobra_una_operacion", operando, "Mira el signo o la negación."
    if isinstance(operando, ast.BinOp):
        yield "parentesis_mal_puestos", con(operando, left=con(nodo, operand=operando.left))
    if isinstance(operando, ast.BoolOp):
        dentro = con(operando, values=en(operando.values, 0, con(nodo, operand=operando.values[0])))
        yield "parentesis_mal_puestos", dentro, "Mira hasta dónde llega el not."


def _de_una_union(nodo: ast.BoolOp) -> Cambios:
    yield "union_equivocada", con(nodo, op=ast.Or() if isinstance(nodo.op, ast.And) else ast.And())


def _de_una_comparacion(nodo: ast.Compare) -> Cambios:
    for i, comparador in enumerate(nodo.ops):
        lados = [nodo.left, *nodo.comparators][i : i + 2]
        for distinto, consejo in _otras_comparaciones(type(comparador), *map(ast.unparse, lados)):
            yield "comparacion_equivocada", con(nodo, ops=en(nodo.ops, i, distinto())), consejo
    if len(nodo.ops) > 1:
        return
    uno, otro = nodo.left, nodo.comparators[0]
    if isinstance(otro, ast.List | ast.Tuple) and not otro.elts:
        consejo = "Esa comparación solo reconoce una de las dos: mira qué le llega."
        vacia = con(nodo, left=como("len({})", uno), comparators=[como("0")])
        yield "compara_con_otro_tipo", vacia, consejo
    elif not isinstance(otro, ast.Constant):
        for molde in ("{}[0]", "{}[1]", "{}[-1]"):
            campos = con(nodo, left=como(molde, uno), comparators=[como(molde, otro)])
            yield (
                "falta_elegir",
                campos,
                "",
                "Comparas dos elementos completos, y solo cuenta una parte de cada uno.",
            )
    elif type(otro.value) is int and isinstance(nodo.ops[0], ast.Lt | ast.GtE | ast.Gt | ast.LtE):
        # Para un entero, `n >= 2` es `n > 1`: también se prueba a cambiarle el signo a esa otra.
        vecino = otro.value + (1 if isinstance(nodo.ops[0], ast.Gt | ast.LtE) else -1)
        for signo in (ast.Eq(), ast.NotEq()):
            exacta = con(nodo, ops=[signo], comparators=[con(otro, value=vecino)])
            yield "comparacion_equivocada", exacta, "Mira con qué valores se cumple, uno a uno."
    for molde in ("{} + 1", "{} - 1") if llamada_a(otro) == "len" else ():
        yield "limite_equivocado", con(nodo, comparators=[como(molde, otro)]), _POSICIONES


def _otras_comparaciones(tipo: type, izquierda: str, derecha: str) -> list[tuple[type, str]]:
    """Primero, las que solo se distinguen de ella en un caso: el consejo dice en cuál."""
    if tipo not in _SE_CUMPLE:
        return [(otro, "Revisa su operador.") for otro in _CONTRARIAS.get(tipo, [])]
    cambian = {otro: set(casos) ^ set(_SE_CUMPLE[tipo]) for otro, casos in _SE_CUMPLE.items()}
    piensa = {
        caso: f"Piensa qué debe pasar cuando {izquierda[:40]} {relacion} {derecha[:40]}."
        for caso, relacion in _CASOS.items()
    }
    return [
        (otro, OTRO_SENTIDO if len(casos) > 1 else piensa[min(casos)])
        for otro, casos in sorted(cambian.items(), key=lambda par: (len(par[1]), "=" in par[1]))
        if casos
    ]


def _de_una_constante(nodo: ast.Constant) -> Cambios:
    match nodo.value:
        case bool(valor):
            yield "comparacion_equivocada", con(nodo, value=not valor), "", f"Ahí no va {valor}."
        case int(numero):
            for paso in (-1, 1):
                yield "limite_equivocado", con(nodo, value=numero + paso), f"Revisa ese {numero}."
        case str(texto):
            for malo, bueno in (par for par in _FECHAS if par[0] in texto):
                otro = con(nodo, value=texto.replace(malo, bueno))
                yield "formato_de_fecha", otro, f"{malo} no es lo mismo que {bueno}."


def _de_una_secuencia(nodo: ast.Tuple | ast.List) -> Cambios:
    if isinstance(nodo, ast.Tuple) and len(nodo.elts) == 2:
        yield "orden_de_los_operandos", con(nodo, elts=nodo.elts[::-1])
    if isinstance(nodo, ast.Tuple) and len(nodo.elts) > 2:
        yield "sobra_una_operacion", con(nodo, elts=nodo.elts[:-1]), "", "Ahí sobra un elemento."
    if isinstance(nodo, ast.List) and len(nodo.elts) == 1 and isinstance(nodo.ctx, ast.Load):
        yield "corchetes_de_mas", nodo.elts[0]


def _de_un_indice(nodo: ast.Subscript) -> Cambios:
    se_lee = isinstance(nodo.ctx, ast.Load)
    match nodo.slice:
        case ast.Slice() as corte:
            yield from _de_un_corte(nodo, corte)
        case ast.Tuple([desde, hasta]) if se_lee and ast.Slice not in (type(desde), type(hasta)):
            consejo = "Un tramo se escribe con dos puntos, y no con una coma."
            yield "corte_mal_escrito", como("{}[{}:{}]", nodo.value, desde, hasta), consejo
        case ast.Name() | ast.Call() as indice:
            for molde in ("{} + 1", "{} - 1"):
                yield "limite_equivocado", con(nodo, slice=como(molde, indice)), _POSICIONES
            if se_lee:
                consejo = "Sin dos puntos eliges un solo elemento."
                yield "corte_mal_escrito", como("{}[:{}]", nodo.value, indice), consejo
        case ast.Constant(int(posicion)) if getattr(nodo.value, "attr", "") != "shape":
            for otra in {0: (1, -1), 1: (0, -1)}.get(posicion, ()):
                distinto = con(nodo, slice=con(nodo.slice, value=otra))
                yield "indice_equivocado", distinto, f"Mira qué hay en la posición {posicion}."
    if isinstance(nodo.slice, ast.Constant | ast.UnaryOp):
        yield "sobra_un_indice", con(nodo.value, ctx=nodo.ctx)


def _de_un_corte(nodo: ast.Subscript, corte: ast.Slice) -> Cambios:
    desde, hasta = corte.lower, corte.upper
    if isinstance(nodo.ctx, ast.Load):
        yield "corte_mal_escrito", nodo.value, "¿Hace falta cortar?"
    if desde and hasta:
        mas_lejos = con(corte, upper=como("{} + {}", desde, hasta))
        consejo = "Tras los dos puntos va la posición en que acaba, no su longitud."
        yield "corte_mal_escrito", con(nodo, slice=mas_lejos), consejo
    elif (desde or hasta) and not corte.step:
        consejo = "Mira a qué lado de los dos puntos va el límite."
        yield "corte_mal_escrito", con(nodo, slice=con(corte, lower=hasta, upper=desde)), consejo
    for campo, limite in (("lower", desde), ("upper", hasta)):
        if isinstance(limite, ast.Constant | ast.Name):
            negativo = con(nodo, slice=con(corte, **{campo: como("-{}", limite)}))
            yield "corte_mal_escrito", negativo, "Mira desde qué extremo cuentas."
        for molde in ("{} + 1", "{} - 1") if isinstance(limite, ast.Name | ast.Call) else ():
            movido = con(nodo, slice=con(corte, **{campo: como(molde, limite)}))
            yield "limite_equivocado", movido, "Un corte incluye su principio, y no su final."


_POR_TIPO: dict[type, Callable[[Any], Cambios]] = {
    ast.BinOp: _de_una_cuenta,
    ast.UnaryOp: _de_un_signo,
    ast.BoolOp: _de_una_union,
    ast.Compare: _de_una_comparacion,
    ast.Constant: _de_una_constante,
    ast.Tuple: _de_una_secuencia,
    ast.List: _de_una_secuencia,
    ast.Subscript: _de_un_indice,
}
