"""Descuidos que se ven en el texto de la función, y que ningún resultado delata por sí solo."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from autograder.comprobaciones.ejercicio import Ejercicio
from autograder.diagnostico.fuente import Fuente
from autograder.diagnostico.hallazgo import Hallazgo
from autograder.diagnostico.retoques.retoque import llamada_a
from autograder.valores import Semilla

_DAN_UNA_COPIA = {
    *["append", "astype", "assign", "clip", "copy", "drop", "drop_duplicates", "dropna", "fillna"],
    *["flatten", "lower", "map", "maximum", "minimum", "permutation", "rename", "replace", "where"],
    *["reset_index", "reshape", "round", "sort_values", "sorted", "strip", "to_datetime", "apply"],
}


def sin_leer(funcion: ast.FunctionDef) -> list[int]:
    """Las posiciones de los parámetros cuyo nombre no aparece en el cuerpo."""
    nombres = {nodo.id for nodo in ast.walk(funcion) if isinstance(nodo, ast.Name)}
    return [i for i, parametro in enumerate(funcion.args.args) if parametro.arg not in nombres]


def descuidos(ejercicio: Ejercicio, fuente: Fuente) -> list[Hallazgo]:
    """Un hallazgo por cada clase de descuido."""
    return list({hallazgo.nombre: hallazgo for hallazgo in _descuidos(ejercicio, fuente)}.values())


def crea_un_error(funcion: ast.FunctionDef | None) -> bool:
    """Si escribe una excepción sin `raise`: con `return`, o suelta en su línea."""
    lineas = ast.walk(funcion) if funcion else ()
    valores = (linea.value for linea in lineas if isinstance(linea, ast.Return | ast.Expr))
    return any(isinstance(v, ast.Call) and ast.unparse(v.func).endswith("Error") for v in valores)


def sin_ningun_return(funcion: ast.FunctionDef | None) -> list[Hallazgo]:
    """Un error seguro, aunque una excepción no lo deje ver todavía."""
    if funcion and not any(
        isinstance(n, ast.Return | ast.Yield | ast.Raise) for n in ast.walk(funcion)
    ):
        causa = "Tu función no tiene ningún return."
        imprime = any(llamada_a(nodo) == "print" for nodo in ast.walk(funcion))
        consejo = "Mostrar un valor con print no lo devuelve." if imprime else "Así devuelve None."
        return [Hallazgo("falta_return", causa, consejo)]
    return []


def _descuidos(ejercicio: Ejercicio, fuente: Fuente) -> Iterator[Hallazgo]:
    def visto(nombre: str, causa: str, consejo: str, nodo: ast.expr) -> Hallazgo:
        observado, linea = f"Mira «{fuente.trozo(nodo)}».", fuente.linea(nodo.lineno)
        return Hallazgo(nombre, causa, consejo, observado, lineas=(linea,))

    for nodo in ast.walk(fuente.arbol.raiz):
        match nodo:
            case ast.Expr(ast.Compare(_, [ast.Eq()]) as valor):
                causa = "Comparas en vez de asignar, así que esa línea no cambia nada."
                consejo = "Para asignar se escribe un solo =."
                yield visto("resultado_sin_guardar", causa, consejo, valor)
            case ast.Expr(valor) if _se_pierde(ejercicio, valor):
                causa = "Calculas algo y no lo guardas, así que esa línea no cambia nada."
                consejo = "Esa operación devuelve un valor nuevo: asígnalo a una variable."
                yield visto("resultado_sin_guardar", causa, consejo, valor)
            case ast.Compare(_, [ast.Eq() | ast.NotEq()], [ast.Attribute(_, "nan" | "NaT")]):
                causa = "Comparas con nan, que no es igual a nada, ni a sí mismo."
                consejo = "Para reconocerlo están np.isnan y el método isna."
                yield visto("compara_con_nan", causa, consejo, nodo)


def _se_pierde(ejercicio: Ejercicio, valor: ast.expr) -> bool:
    if not isinstance(valor, ast.Call):
        return isinstance(valor, ast.BinOp | ast.Compare)
    if any(argumento.arg in ("inplace", "out") for argumento in valor.keywords):
        return False
    llamada = ast.unparse(valor.func)
    if llamada in ejercicio.temario.funciones:  # con azar, llamarla puede servir para validar
        caso = ejercicio.temario.publicos(llamada).grupos["valores"][0]
        return not any(isinstance(argumento, Semilla) for argumento in caso.argumentos)
    nombre = llamada.rpartition(".")[2]
    return nombre in _DAN_UNA_COPIA and (nombre != "append" or llamada == "np.append")
