"""Retoques de una sentencia: qué asigna, qué recorre y qué devuelve."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from autograder.diagnostico.retoques.retoque import (
    DAN_NONE,
    Ambito,
    Cambios,
    Retoque,
    como,
    con,
    llamada_a,
    nombres,
    suelta,
)

_CONTRARIOS: dict[type, type] = {ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Div}
_COPIAS = ("sorted", "reversed", "list", "tuple")


def de(ambito: Ambito) -> Iterator[Retoque]:
    """Los que admite esa definición."""
    for nodo in (nodo for nodo in ambito.nodos if isinstance(nodo, ast.stmt)):
        for cambios in (_de_una_asignacion, _de_una_suelta, _del_control):
            for clase, nuevo, *consejo in cambios(nodo, ambito):
                yield Retoque(clase, nodo, nuevo, nodo, *consejo)
    for funcion in (nodo for nodo in ambito.nodos if isinstance(nodo, ast.FunctionDef)):
        if not isinstance(funcion.body[-1], ast.Return):
            yield from _con_un_return_al_final(funcion, ambito)
    bucles = [n for n in ambito.nodos if isinstance(n, ast.For)]
    for bucle in [*bucles, *(g for n in ambito.nodos for g in getattr(n, "generators", ()))]:
        con_dos = isinstance(bucle.target, ast.Tuple)
        for clase, nuevo, *consejo in _recorridos(bucle.iter, con_dos, ambito.con_arrays):
            yield Retoque(clase, bucle.iter, nuevo, bucle.iter, *consejo)


def _con_un_return_al_final(funcion: ast.FunctionDef, ambito: Ambito) -> Iterator[Retoque]:
    textos = [s for s in funcion.body if isinstance(getattr(s, "value", None), ast.Constant)]
    ultima = next((s for s in funcion.body[::-1] if s not in textos), funcion.body[-1])
    tras = "del bucle" if isinstance(ultima, ast.For | ast.While) else "de todo lo demás"
    causa = f"Falta un return al final de {funcion.name}, después {tras}."
    for valor in _respuestas(ambito):
        completa = con(funcion, body=[*funcion.body, como(f"return {valor}")])
        yield Retoque("falta_return", funcion, completa, ultima, causa=causa)


def _respuestas(ambito: Ambito) -> list[str]:
    """Lo que una función suele devolver."""
    if ambito.con_arrays:
        return [*ambito.nace, "False"]
    return [*ambito.nace, *(f"len({p})" for p in ambito.parametros), "False", "True", "[]"]


def _de_una_asignacion(nodo: ast.stmt, ambito: Ambito) -> Cambios:
    match nodo:
        case ast.Assign([ast.Name() | ast.Subscript() as destino], valor):
            en_un_bloque = nodo not in getattr(ambito.definicion, "body", [nodo])
            if en_un_bloque and not nombres(destino) <= nombres(valor):
                yield "pisa_en_vez_de_acumular", con(nodo, value=como("{} + {}", destino, valor))
                yield "pisa_en_vez_de_acumular", suelta(como("{}.append({})", destino, valor))
                if isinstance(valor, ast.Constant | ast.Call):
                    otra = con(nodo, value=como("{} or {}", destino, valor))
                    yield "pisa_en_vez_de_acumular", otra
            if isinstance(valor, ast.Name):
                yield "falta_copiar", con(nodo, value=como("{}.copy()", valor))
            if llamada_a(valor) in DAN_NONE:
                yield "guarda_un_none", suelta(valor)
        case ast.AugAssign(destino, operador, valor):
            yield "acumula_en_vez_de_asignar", como("{} = {}", destino, valor)
            if contrario := _CONTRARIOS.get(type(operador)):
                yield "operador_equivocado", con(nodo, op=contrario()), "Revisa su operador."
            consejo = "+= le une otra secuencia: no sirve para añadirle un elemento suelto."
            yield "operador_equivocado", con(nodo, value=como("({},)", valor)), consejo


def _de_una_suelta(nodo: ast.stmt, ambito: Ambito) -> Cambios:
    """Una expresión sola en su línea."""
    if not isinstance(nodo, ast.Expr):
        return
    match nodo.value:
        case ast.Call(ast.Name("print"), [valor]):
            consejo = "print lo muestra, pero no lo devuelve."
            yield "falta_return", como("return {}", valor), consejo
        case ast.Attribute():
            yield "falta_llamar", suelta(como("{}()", nodo.value))
        case ast.Compare(ast.Name() | ast.Subscript() as destino, [ast.Eq()], [valor]):
            consejo = "Dos signos = comparan, y no asignan."
            yield "resultado_sin_guardar", como("{} = {}", destino, valor), consejo
        case ast.BinOp(ast.Name() as destino):
            yield "resultado_sin_guardar", como("{} = {}", destino, nodo.value)
        case ast.Call(ast.Attribute(dueno, metodo), argumentos) if metodo != "append":
            de_modulo = argumentos and getattr(dueno, "id", "") in ("np", "rng")
            if isinstance(dato := argumentos[0] if de_modulo else dueno, ast.Name | ast.Subscript):
                yield "resultado_sin_guardar", como("{} = {}", dato, nodo.value)
        case ast.Call(ast.Name(funcion), [ast.Name() as dato, *_]) if funcion in _COPIAS:
            yield "resultado_sin_guardar", como("{} = list({})", dato, nodo.value)
    if isinstance(nodo.value, ast.Name) or llamada_a(nodo.value) in (*ambito.hermanas, *_COPIAS):
        yield "falta_return", como("return {}", nodo.value), "Lo calculas, pero no lo devuelves."


def _del_control(nodo: ast.stmt, ambito: Ambito) -> Cambios:
    match nodo:
        case ast.Return(error) | ast.Expr(error) if llamada_a(error).endswith("Error"):
            yield "falta_raise", como("raise {}", error)
        case ast.Raise(ast.expr() as valor) if "Error" not in ast.unparse(valor):
            yield "raise_en_vez_de_return", como("return {}", valor)
        case ast.Return(valor):
            if isinstance(valor, ast.Name | ast.Call) and not ambito.con_arrays:
                for molde in ("return {} + 1", "return {} - 1"):
                    yield "limite_equivocado", como(molde, valor), "Revisa lo que devuelve."
            for otro in _respuestas(ambito) if not isinstance(valor, ast.Name) else ():
                yield "devuelve_otra_cosa", como(f"return {otro}")
        case ast.Break() | ast.Continue():
            contrario = como("continue" if isinstance(nodo, ast.Break) else "break")
            consejo = "break termina el bucle, y continue pasa a la vuelta siguiente."
            yield "control_equivocado", contrario, consejo
        case ast.If(ast.Compare(uno, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()], [otro]), _, []):
            yield from _sin_actualizar(nodo, uno, otro)


def _sin_actualizar(decision: ast.If, uno: ast.expr, otro: ast.expr) -> Cambios:
    """Quien busca un extremo lo compara con cada candidato, y puede olvidarse de guardarlo."""
    for extremo, candidato in ((uno, otro), (otro, uno)):
        if isinstance(extremo, ast.Name) and extremo.id not in nombres(decision, ast.Store):
            cuerpo = [como("{} = {}", extremo, candidato), *decision.body]
            consejo = f"Cuando se cumple esa condición, {extremo.id} se queda como estaba."
            yield "falta_actualizar", con(decision, body=cuerpo), consejo


def _recorridos(datos: ast.expr, con_dos_variables: bool, con_arrays: bool) -> Cambios:
    clase = "recorre_otra_cosa"
    if isinstance(datos, ast.Tuple):
        yield clase, como("zip(*{})", datos), "Para recorrer varias cosas a la vez está zip."
    elif llamada_a(datos) not in ("range", "zip", "enumerate", "reversed"):
        yield clase, como("range(len({}))", datos), "Así obtienes sus valores, no sus posiciones."
        yield clase, como("range({})", datos), "Para contar hasta un número está range."
        if con_dos_variables:
            yield clase, como("enumerate({})", datos), "Así obtienes sus valores, sin su posición."
    match datos:
        case ast.Name():
            consejo = "Al quitar o añadir elementos, el bucle se salta unos o repite otros."
            yield "cambia_la_lista_que_recorre", como("list({})", datos), consejo
        case ast.Call(ast.Name("range"), [ast.Call(ast.Name("len"), [secuencia])]):
            yield clase, secuencia, "Así obtienes sus posiciones, no sus valores."
    if llamada_a(datos) in ("range", "enumerate", "zip") and con_arrays:
        yield clase, como("reversed(list({}))", datos), "", "Mira en qué sentido avanza ese bucle."
