"""Partes de una función que no intervienen en su resultado con ninguno de los casos."""

from __future__ import annotations

import ast
from collections.abc import Iterable

from autograder.diagnostico.fuente import Fuente
from autograder.diagnostico.hallazgo import Hallazgo
from autograder.diagnostico.recorrido import Recorrido
from autograder.diagnostico.retoques.retoque import nombres


def argumento(fuente: Fuente, cuantos: int) -> Hallazgo | None:
    """De los primeros parámetros, uno que el código no lee, o que cambia antes de leerlo."""
    if not (funcion := fuente.funcion):
        return None
    for nombre in (parametro.arg for parametro in funcion.args.args[:cuantos]):
        primera = next((s for s in funcion.body if nombre in nombres(s)), None)
        if primera is None:
            causa = f"Tu función no usa {nombre}, así que su resultado no depende de ese argumento."
            consejo = "Busca en el enunciado para qué hace falta."
            return Hallazgo(f"ignora_{nombre.lower()}", causa, consejo)
        match primera:
            case ast.Assign([destino], valor) | ast.For(destino, valor):
                if nombre in nombres(destino, ast.Store) - nombres(valor):
                    return Hallazgo(
                        "pisa_un_argumento",
                        "Das otro valor a un argumento antes de usarlo, y pierdes el que traía.",
                        "Si necesitas otra variable, llámala de otra manera.",
                        f"Mira {nombre}, en {fuente.donde(primera)}.",
                        lineas=(fuente.linea(primera.lineno),),
                    )
    return None


def condicion(fuente: Fuente, recorridos: Iterable[Recorrido]) -> Hallazgo | None:
    """Un `if` que nunca se cumple. No cuenta el que solo aparta un caso especial, como el vacío."""
    vistas: dict[ast.If, set[bool]] = {}
    for recorrido in recorridos:
        for si, suyas in recorrido.decisiones().items():
            vistas.setdefault(si, set()).update(suyas)
    for si, suyas in vistas.items():
        padre = fuente.arbol.padres[si]
        decide = isinstance(padre, ast.For | ast.While) or len(vistas) == 1
        es_suyo = si.lineno <= (fuente.arbol.raiz.body[0].end_lineno or 0)  # y no de un ayudante
        if suyas == {False} and decide and es_suyo and si.body[0].lineno > si.lineno:
            return Hallazgo(
                "condicion_que_no_se_cumple",
                "Esa condición no se cumple ni una vez, con ninguno de los casos que he probado.",
                "Mira qué vale cada cosa que compara.",
                f"Mira «{fuente.trozo(si.test)}», en {fuente.donde(si)}.",
                lineas=(fuente.linea(si.lineno),),
            )
    return None
