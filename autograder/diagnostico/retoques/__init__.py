"""Los cambios pequeños que deshacen los descuidos más comunes, sea cual sea el ejercicio."""

from __future__ import annotations

import ast
from dataclasses import replace

from autograder.diagnostico.retoques import (
    arrays,
    bloques,
    expresiones,
    llamadas,
    sentencias,
    variables,
)
from autograder.diagnostico.retoques.retoque import CLASES, Ambito, Arbol, Retoque, llamada_a

_SE_REPITEN = {
    *["eje_equivocado", "falta_keepdims", "fila_por_columna", "formato_de_fecha"],
    *["indexa_con_parentesis", "indice_equivocado", "corchetes_de_mas", "compara_con_otro_tipo"],
    "funcion_equivocada",
}
"""Quien comete uno de estos descuidos suele cometerlo igual en toda la función."""
_TURNO = {clase: i for i, clase in enumerate(CLASES)}


def retoques(arbol: Arbol, del_temario: dict[str, int], con_arrays: bool) -> list[Retoque]:
    """Todos los que admite el código, con los más probables delante.

    `del_temario` son las funciones a las que puede llamar, con su número de parámetros.
    """
    propias = {d.name: len(d.args.args) for d in arbol.raiz.body if isinstance(d, ast.FunctionDef)}
    modulos = [bloques, sentencias, expresiones, llamadas, variables, *[arrays] * con_arrays]
    todos: list[Retoque] = []
    for definicion in arbol.raiz.body:
        ambito = Ambito(definicion, del_temario | propias, con_arrays)
        todos += [r for modulo in modulos for r in modulo.de(ambito) if r.senala.lineno]
    iguales: dict[object, list[Retoque]] = {}
    for retoque in (retoque for retoque in todos if retoque.clase in _SE_REPITEN):
        indice = getattr(getattr(retoque.nuevo, "slice", None), "value", None)
        funcion = retoque.clase == "funcion_equivocada" and llamada_a(retoque.nuevo)
        iguales.setdefault((retoque.clase, retoque.consejo, indice, funcion), []).append(retoque)
    todos += [replace(uno, ademas=tuple(otros)) for uno, *otros in iguales.values() if otros]
    return sorted(todos, key=lambda retoque: _TURNO[retoque.clase])
