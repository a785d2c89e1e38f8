"""De los retoques del diagnóstico, los que cambian una sola línea, ya escritos en ella."""

from __future__ import annotations

import ast
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import islice
from random import Random

from autograder.control.listado import Listado, analizar
from autograder.control.verosimiles import Tipos, es_verosimil
from autograder.diagnostico.retoques import retoques
from autograder.diagnostico.retoques.retoque import Arbol, Retoque, llamada_a

_QUITAN = ("sobra_una_linea", "sobra_una_operacion")
_OTRO_TROZO = "sobra_otro_trozo"
"""Solo sirve para no ofrecer su línea como opción falsa de una guarda."""
_CLASES = {
    *_QUITAN,
    *["comparacion_equivocada", "limite_equivocado", "operador_equivocado", "union_equivocada"],
    *["eje_equivocado", "falta_keepdims", "tamano_de_otro_eje", "trasposicion", "valor_inicial"],
    *["funcion_equivocada", "orden_de_los_operandos", "parentesis_mal_puestos", "texto_equivocado"],
    *["variable_equivocada", "indice_equivocado", "corte_mal_escrito", "fila_por_columna"],
    *["acumula_en_vez_de_asignar", "pisa_en_vez_de_acumular", "control_equivocado"],
    *["falta_una_operacion", "orden_equivocado", "sobra_un_indice", "recorre_otra_cosa"],
}
"""Los descuidos que alguien cometería también al revés, partiendo de un código correcto."""
_PROTEGEN = {"clip", "max", "min", "maximum", "minimum", "where", "nan_to_num", "abs", "float"}
_PROTEGEN |= {"asarray", "array", "atleast_1d", "atleast_2d", "list", "tuple"}
_SIN_SENTIDO = r"return [\w.]+|(\w+)\.sort\(.*\b\1\b.*"
"""Devolver solo un nombre no deja nada que seguir, y una lista está vacía mientras se ordena."""
_MAXIMO = 60


@dataclass(frozen=True)
class Cambio:
    """El listado con otra línea en lugar de esa."""

    linea: int
    nueva: str
    texto: str
    quita_una_guarda: bool = False
    """Si lo que quita es de lo que se escribe por un caso límite, y no parte de la cuenta."""


def cambios_de(listado: Listado, con_arrays: bool, azar: Random, tipos: Tipos) -> list[Cambio]:
    """Una muestra variada de los que admiten sus líneas propias."""
    arbol = _propias(listado.texto, listado)
    posibles = [r for r in retoques(arbol, {}, con_arrays) if r.clase in _CLASES and not r.ademas]
    posibles = [r for r in posibles if es_verosimil(r, arbol, listado.texto, tipos)]
    turnos, por_clase = {}, Counter[str]()
    for retoque in azar.sample(posibles, len(posibles)):
        por_clase[retoque.clase] += 1
        turnos[retoque] = por_clase[retoque.clase]
    escritos = _escritos(sorted(turnos, key=turnos.__getitem__), arbol, listado)
    con_sentido = (c for c in escritos if not re.fullmatch(_SIN_SENTIDO, c.nueva))
    return list(islice(con_sentido, _MAXIMO))


def supresiones_de(listado: Listado) -> list[Cambio]:
    """Todos los que quitan una línea, o un trozo de ella."""
    arbol = _propias(listado.texto, listado)
    posibles = [retoque for retoque in retoques(arbol, {}, False) if retoque.clase in _QUITAN]
    for nodo in ast.walk(arbol.raiz):  # también los que no serían el arreglo de nada
        match nodo:
            case ast.UnaryOp(_, resto) | ast.Call(_, [resto, *_]):
                posibles.append(Retoque("sobra_una_operacion", nodo, resto, nodo))
    for nodo in ast.walk(arbol.raiz):
        posibles += [Retoque(_OTRO_TROZO, nodo, resto, nodo) for resto in _sin_un_trozo(nodo)]
        if isinstance(nodo, ast.If):  # su bloque se queda, sin la condición
            posibles.append(Retoque(_OTRO_TROZO, nodo.test, ast.Constant(True), nodo))
    return list(_escritos(posibles, arbol, listado))


def _sin_un_trozo(nodo: ast.AST) -> Iterator[ast.expr]:
    """Sin un argumento, un método, un índice, un filtro o una rama. Cualquiera lo probaría."""
    match nodo:
        case ast.Call(funcion, argumentos, opciones):
            for sobra in [*argumentos[1:], *opciones]:
                quedan = [a for a in argumentos if a is not sobra]
                yield ast.Call(funcion, quedan, [o for o in opciones if o is not sobra])
            if isinstance(funcion, ast.Attribute):
                yield funcion.value
        case ast.Subscript(entero, _, ast.Load()):
            yield entero
        case ast.IfExp(_, una, otra):
            yield from (una, otra)
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            sin_filtros = deepcopy(nodo)
            for recorrido in sin_filtros.generators:
                recorrido.ifs = []
            yield sin_filtros


def _propias(texto: str, listado: Listado) -> Arbol:
    return Arbol(ast.Module([n for n in analizar(texto).body if listado.es_propia(n.lineno)], []))


def _escritos(posibles: list[Retoque], arbol: Arbol, listado: Listado) -> Iterator[Cambio]:
    vistos = {listado.texto}
    for retoque in posibles:
        if (cambio := _escrito(retoque, arbol, listado)) and cambio.texto not in vistos:
            vistos.add(cambio.texto)
            yield cambio


def _quita_una_guarda(retoque: Retoque) -> bool:
    """Una línea entera, una condición, un recorte, un máximo o un margen como `1e-12`."""
    viejo = retoque.viejo
    if isinstance(viejo, ast.BinOp):
        viejo = viejo.right if retoque.nuevo is viejo.left else viejo.left
    es_un_margen = isinstance(getattr(viejo, "value", None), float)
    es_entera = retoque.clase == "sobra_una_linea" or isinstance(viejo, ast.BoolOp)
    return (es_entera or es_un_margen or _protege(viejo)) and retoque.clase != _OTRO_TROZO


def _protege(llamada: ast.AST) -> bool:
    """No el máximo de una lista, que no recorta; ni `list(map(...))`, sin el que algo se agota."""
    match llamada_a(llamada), getattr(llamada, "args", []):
        case (("max" | "min"), [_]) | (("list" | "tuple"), [ast.Call() | ast.GeneratorExp()]):
            return False
    return llamada_a(llamada) in _PROTEGEN


def _escrito(retoque: Retoque, arbol: Arbol, listado: Listado) -> Cambio | None:
    """`None` si no se puede escribir en una línea."""
    if retoque.clase == "sobra_una_linea":
        retoque = replace(retoque, viejo=retoque.senala, nuevo=ast.Pass())
        if isinstance(retoque.senala, ast.If):
            retoque = replace(retoque, viejo=retoque.senala.test, nuevo=ast.Constant(False))
    viejo = retoque.viejo
    if not isinstance(viejo, ast.expr | ast.stmt) or viejo.lineno != viejo.end_lineno:
        return None
    linea = listado.lineas[viejo.lineno - 1].encode()
    antes, despues = linea[: viejo.col_offset].decode(), linea[viejo.end_col_offset :].decode()
    nuevo, buscado = ast.unparse(retoque.nuevo), ast.unparse(arbol.con(retoque).raiz)
    # Vale la primera que significa lo mismo que el retoque: así no sobran ni faltan paréntesis.
    formas = [antes + nuevo + despues, f"{antes}({nuevo}){despues}"]
    if antes.endswith("(") and despues.startswith(")"):
        formas.insert(0, antes[:-1] + nuevo + despues[1:])
    for nueva in formas if "\n" not in nuevo else ():
        texto = "\n".join(
            [*listado.lineas[: viejo.lineno - 1], nueva, *listado.lineas[viejo.lineno :]]
        )
        with suppress(SyntaxError):
            if ast.unparse(_propias(texto, listado).raiz) == buscado:
                return Cambio(viejo.lineno, nueva.strip(), texto, _quita_una_guarda(retoque))
    return None
