"""Retoques de una llamada: a qué función se llama, y con qué argumentos."""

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

_PARECIDAS = dict.fromkeys(
    [
        *[("sum", "mean"), ("max", "min"), ("max", "argmax"), ("maximum", "minimum")],
        *[("argmax", "argmin"), ("std", "var"), ("mean", "median"), ("any", "all")],
        *[("isna", "notna"), ("dot", "outer"), ("log", "log10"), ("log", "log2")],
        *[("floor", "ceil"), ("hstack", "vstack"), ("lower", "upper"), ("sum", "cumsum")],
        *[("index", "count"), ("sum", "len"), ("startswith", "endswith"), ("isnan", "isfinite")],
    ],
    "",
) | {
    ("max", "maximum"): "max da el mayor de un array; maximum compara dos, elemento a elemento.",
    ("min", "minimum"): "min da el menor de un array; minimum compara dos, elemento a elemento.",
    ("shuffle", "permutation"): "shuffle cambia su dato y da None; permutation da otro array.",
    ("append", "extend"): "append añade un solo elemento; extend, cada uno de los que recibe.",
    ("remove", "pop"): "remove busca un valor; pop recibe una posición.",
}
"""Las funciones que se confunden, y en qué se distinguen si no lo dice su nombre."""
_DE_PYTHON = ("sum", "len", "max", "min", "any", "all")
_NO_SOBRAN = ("len", "range", "append", "zeros", "enumerate", "zip")
_RANGE = "range incluye su principio, y no su final."


def de(ambito: Ambito) -> Iterator[Retoque]:
    """Los que admite esa definición."""
    for nodo in ambito.nodos:
        if isinstance(nodo, ast.Call) and (nombre := llamada_a(nodo)) != "print":
            for clase, nuevo, *consejo in (
                *_otra_funcion(nodo, nombre, ambito),
                *_de_sus_argumentos(nodo, nombre),
                *_de_su_orden(nodo, nombre),
            ):
                yield Retoque(clase, nodo, nuevo, nodo, *consejo)


def _otra_funcion(llamada: ast.Call, nombre: str, ambito: Ambito) -> Cambios:
    funcion, revisa = llamada.func, f"Mira qué hace {nombre}."
    for par, nota in ((par, nota) for par, nota in _PARECIDAS.items() if nombre in par):
        otra = par[par[0] == nombre]
        if isinstance(funcion, ast.Attribute):
            yield "funcion_equivocada", con(llamada, func=con(funcion, attr=otra)), nota or revisa
        elif otra in _DE_PYTHON or ambito.con_arrays:
            nueva = como(otra if otra in _DE_PYTHON else f"np.{otra}")
            yield "funcion_equivocada", con(llamada, func=nueva), nota or revisa
    if isinstance(funcion, ast.Name) and nombre in ambito.hermanas:
        for otra, parametros in ambito.hermanas.items():
            if otra != nombre and parametros == len(llamada.args):
                yield "funcion_equivocada", con(llamada, func=con(funcion, id=otra)), revisa
    if not isinstance(funcion, ast.Attribute) and len(llamada.args) == 1 and not nombre.isalpha():
        consejo = "Entre dos factores hay que escribir el *."
        yield "operador_equivocado", como("{} * {}", funcion, llamada.args[0]), consejo
    if llamada.args and nombre not in _NO_SOBRAN:
        yield "sobra_una_operacion", llamada.args[0], f"Mira para qué llamas a {nombre}."


def _de_sus_argumentos(llamada: ast.Call, nombre: str) -> Cambios:
    argumentos = llamada.args
    if any(isinstance(argumento, ast.Starred) for argumento in argumentos):
        return

    def cambiando(i: int, molde: str) -> ast.AST:
        return con(llamada, args=en(argumentos, i, como(molde, argumentos[i])))

    for i, argumento in enumerate(argumentos):
        if nombre in ("range", "arange") and not isinstance(argumento, ast.Constant):
            for molde in ("{} + 1", "{} - 1"):
                yield "limite_equivocado", cambiando(i, molde), _RANGE
            consejo = "range solo admite enteros, y le llega un decimal."
            yield "falta_convertir", cambiando(i, "int({})"), consejo
            consejo = "range necesita un número, y le llega una secuencia."
            yield "falta_convertir", cambiando(i, "len({})"), consejo
        if nombre in ("insert", "pop") and not i and isinstance(argumento, ast.Name):
            for molde in ("{} + 1", "{} - 1"):
                yield "limite_equivocado", cambiando(i, molde), "Revisa esa posición."
        if nombre == "exp":
            yield "falta_una_operacion", cambiando(i, "-{}"), "", "Mira el signo de ese exponente."
        if i:
            al_reves = en(argumentos, i - 1, argumento, argumentos[i - 1], cuantos=2)
            yield "orden_de_los_operandos", con(llamada, args=al_reves)
    if nombre == "choice" and "replace" not in [opcion.arg for opcion in llamada.keywords]:
        sin_repetir = con(llamada, keywords=[*llamada.keywords, *como("f(replace=False)").keywords])
        yield "funcion_equivocada", sin_repetir, "", "Ese sorteo puede repetir elementos."
    if nombre == "range" and len(argumentos) == 1:
        consejo = "Mira desde dónde debe empezar."
        yield "limite_equivocado", con(llamada, args=[como("1"), *argumentos]), consejo


def _de_su_orden(llamada: ast.Call, nombre: str) -> Cambios:
    """Añade a una ordenación el sentido o el criterio que no dice."""
    if nombre not in ("sort", "sorted", "max", "min"):
        return
    opciones = {opcion.arg for opcion in llamada.keywords}
    sentido = [""] + ["reverse=True"] * (nombre.startswith("sort") and "reverse" not in opciones)
    criterios = [""] + [f"key=lambda e: e[{i}]" for i in (0, 1) if "key" not in opciones]
    for criterio in criterios if not opciones & {"axis", "keepdims"} else ():
        for al_reves in (s for s in sentido if s or criterio):
            nuevas = como(f"f({', '.join(filter(None, [criterio, al_reves]))})").keywords
            que = ["por qué campo compara"] * bool(criterio) + ["en qué sentido"] * bool(al_reves)
            otra = con(llamada, keywords=[*llamada.keywords, *nuevas])
            yield "orden_equivocado", otra, f"Mira {' y '.join(que)}."
