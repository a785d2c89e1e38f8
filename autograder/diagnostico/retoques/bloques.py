"""Retoques que quitan, añaden o mueven líneas: a un bucle, fuera de él o a otro sitio."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import Any

from autograder.diagnostico.retoques.retoque import (
    DAN_NONE,
    Ambito,
    Retoque,
    como,
    con,
    en,
    llamada_a,
    nombres,
    suelta,
)

Bloques = Iterator[tuple[Any, ...]]
"""La clase, la línea que se señala, el bloque nuevo y, si los hay, el consejo y la causa."""

_BUCLE = ast.For | ast.While


def de(ambito: Ambito) -> Iterator[Retoque]:
    """Los que admite esa definición."""
    for nodo in ambito.nodos:
        for campo in ("body", "orelse"):
            if not isinstance(bloque := getattr(nodo, campo, None), list):
                continue
            for i in range(len(bloque)):
                for cambios in (_de_una_linea, _de_un_compuesto, _de_un_bucle):
                    for clase, linea, otro, *consejo in cambios(bloque, i, ambito):
                        nuevo = con(nodo, **{campo: otro or [como("pass")]})
                        yield Retoque(clase, nodo, nuevo, linea, *consejo)


def _de_una_linea(bloque: list[ast.stmt], i: int, ambito: Ambito) -> Bloques:
    actual = bloque[i]
    if isinstance(actual, ast.If):
        yield (
            "sobra_una_linea",
            actual,
            en(bloque, i, *actual.orelse),
            "",
            "Ese caso no necesita un if aparte, y así queda mal tratado.",
        )
    elif _cambia_algo(actual, ambito):
        unica = "Eso no debe hacerse en ese caso: sobra, con su bloque." if not bloque[1:] else ""
        yield "sobra_una_linea", actual, en(bloque, i), "", unica
    if i and not isinstance(actual, ast.Return) and nombres(actual) & nombres(bloque[i - 1]):
        al_reves = en(bloque, i - 1, actual, bloque[i - 1], cuantos=2)
        if hasattr(bloque[i - 1], "body"):
            causa = "Eso se hace demasiado tarde: debería ir antes del bloque que tiene encima."
            yield "lineas_en_otro_orden", actual, al_reves, "", causa
        else:
            yield "lineas_en_otro_orden", bloque[i - 1], al_reves
    match bloque[i : i + 2]:
        case [ast.Assign([uno], otro), ast.Assign([destino], valor)] if ast.unparse(
            uno
        ) == ast.unparse(valor) and ast.unparse(otro) == ast.unparse(destino):
            a_la_vez = como("{}, {} = {}, {}", uno, destino, otro, valor)
            yield "intercambio_que_pisa", actual, en(bloque, i, a_la_vez, cuantos=2)
    match actual:
        case ast.Return(ast.Call(ast.Attribute(dueno, metodo)) as llamada) if metodo in DAN_NONE:
            yield "guarda_un_none", actual, en(bloque, i, suelta(llamada), como("return {}", dueno))


def _cambia_algo(linea: ast.stmt, ambito: Ambito) -> bool:
    """Si la línea actúa sobre algo que ya existía, y por eso la función corre también sin ella."""
    if isinstance(linea, ast.Assign):
        return all(ambito.nace.get(n, 0) < linea.lineno for n in nombres(linea, ast.Store))
    if isinstance(linea, ast.Return):
        return linea is not getattr(ambito.definicion, "body", [None])[-1]
    actua = isinstance(linea, ast.Expr) and llamada_a(linea.value) not in ("", "print")
    salta = isinstance(linea, ast.Break | ast.Continue | ast.Raise)
    return actua or salta or isinstance(linea, ast.AugAssign | ast.Delete)


def _de_un_compuesto(bloque: list[ast.stmt], i: int, ambito: Ambito) -> Bloques:
    """Cambia dónde termina el cuerpo de un `if` o de un bucle."""
    if not isinstance(actual := bloque[i], ast.If | _BUCLE):
        return
    campo = "orelse" if actual.orelse else "body"
    cuerpo = getattr(actual, campo)
    for k in (1, 2, 3):
        if len(cuerpo) > k:
            corto = con(actual, **{campo: cuerpo[:-k]})
            sobra = f"{_cuales(cuerpo[-k:])} ir después de su bloque: sobra sangría."
            yield "sangria_de_mas", cuerpo[-k], en(bloque, i, corto, *cuerpo[-k:]), "", sobra
        siguen = bloque[i + 1 : i + 1 + k]
        if len(siguen) == k and not isinstance(siguen[-1], ast.Return):
            largo = con(actual, **{campo: cuerpo + siguen})
            falta = f"{_cuales(siguen)} ir dentro del bloque anterior: falta sangría."
            yield "falta_sangria", siguen[0], en(bloque, i, largo, cuantos=k + 1), "", falta
    if isinstance(actual, ast.If) and actual.orelse:
        partido = en(bloque, i, con(actual, orelse=[]), *actual.orelse)
        consejo = "Eso debe hacerse también cuando se cumple el if de arriba."
        yield "control_equivocado", actual.orelse[0], partido, consejo


def _cuales(sentencias: list[ast.stmt]) -> str:
    """El sujeto y el verbo de la frase que manda mover esas sentencias."""
    siguientes = (sentencias[-1].end_lineno or 0) - sentencias[0].lineno
    demas = f"las {siguientes} siguientes" if siguientes > 1 else "la siguiente"
    return f"Esa línea y {demas} deberían" if siguientes > 0 else "Esa línea debería"


def _de_un_bucle(bloque: list[ast.stmt], i: int, ambito: Ambito) -> Bloques:
    if not isinstance(bucle := bloque[i], _BUCLE):
        return
    for j, linea in enumerate(bucle.body[:-1][:3]):
        sin_ella = con(bucle, body=en(bucle.body, j))
        causa = f"{_cuales([linea])} ir antes del bucle, sin repetirse en cada vuelta."
        yield "va_antes_del_bucle", linea, en(bloque, i, linea, sin_ella), "", causa
    for linea in (anterior for anterior in bloque[:i] if isinstance(anterior, ast.Assign)):
        for con_ella in _al_empezar_cada_vuelta(bucle, linea):
            yield "va_dentro_del_bucle", linea, en(bloque, i, con_ella)
    for salida, cuerpo in _sin_su_ultimo_return(bucle.body):
        consejo = "Mira si esa respuesta se puede dar sin haber acabado de recorrerlo."
        despues = en(bloque, i, con(bucle, body=cuerpo), salida)
        yield "return_dentro_del_bucle", salida, despues, consejo
    for j, linea in enumerate(bucle.body):
        if isinstance(linea, ast.If) and not isinstance(linea.body[-1], ast.Return | ast.Break):
            parado = con(linea, body=[*linea.body, como("break")])
            otro = en(bloque, i, con(bucle, body=en(bucle.body, j, parado)))
            yield (
                "control_equivocado",
                linea.body[-1],
                otro,
                "",
                "Tras esa línea el bucle sigue, y ya debería parar.",
            )
    if isinstance(bucle, ast.While):
        for nombre in sorted(nombres(bucle.test) & ambito.nace.keys()):
            for molde in (f"{nombre} += 1", f"{nombre} -= 1"):
                otro = en(bloque, i, con(bucle, body=[*bucle.body, como(molde)]))
                yield "falta_actualizar", bucle, otro, f"Mira cómo avanza {nombre} en cada vuelta."


def _al_empezar_cada_vuelta(bucle: ast.For | ast.While, linea: ast.stmt) -> Iterator[ast.stmt]:
    """El bucle con la línea al principio de su cuerpo, o del de un bucle que contiene."""
    yield con(bucle, body=[linea, *bucle.body])
    for j, interior in enumerate(bucle.body):
        if isinstance(interior, _BUCLE):
            for con_ella in _al_empezar_cada_vuelta(interior, linea):
                yield con(bucle, body=en(bucle.body, j, con_ella))


def _sin_su_ultimo_return(cuerpo: list[ast.stmt]) -> Iterator[tuple[ast.stmt, list[ast.stmt]]]:
    """Cada `return` con que puede acabar una vuelta, y el cuerpo sin él."""
    match cuerpo:
        case [*antes, ast.Return() as salida]:
            yield salida, antes or [como("pass")]
        case [*antes, ast.If(_, si, si_no) as decision] if si_no:
            # La rama del `if` solo cuenta si con el `else` forma un sí o un no.
            dos_salidas = len(si_no) == 1 and isinstance(si_no[0], ast.Return)
            for campo, rama in [("orelse", si_no), *[("body", si)] * dos_salidas]:
                for interior, resto in _sin_su_ultimo_return(rama):
                    yield interior, [*antes, con(decision, **{campo: resto})]
