"""Por qué partes de un código no se pregunta, porque habría dos respuestas defendibles."""

from __future__ import annotations

import ast
import re
from collections import Counter

from autograder.control.listado import MODIFICAN, Listado, analizar
from autograder.control.sitios import Sitio, anotado
from autograder.diagnostico.retoques.retoque import llamada_a, nombres

_CABECERA = re.compile(r"\s*(for|while|else|def|try|except|with)\b")


def sitios_claros(listado: Listado) -> list[Sitio]:
    """Los de sus líneas propias que solo se pueden entender de una manera."""
    todos, raiz = anotado(listado.texto, listado.preambulo)[1], analizar(listado.texto)
    veces = Counter(sitio.clave for sitio in todos)
    recursivas, dobles = lineas_recursivas(raiz), _cambian_dos_variables(raiz)

    def es_claro(sitio: Sitio) -> bool:
        if sitio.clase in ("cuenta", "indice"):
            return sitio.linea not in recursivas
        # En `for x in xs: total += x` hay dos sentencias.
        comparte = _CABECERA.match(listado.lineas[sitio.linea - 1])
        va_sola = veces[Sitio("sentencia", sitio.linea).clave] == 1 and not comparte
        return va_sola and (sitio.clase == "sentencia" or sitio.linea not in recursivas | dobles)

    return [s for s in todos if veces[s.clave] == 1 and listado.es_propia(s.linea) and es_claro(s)]


def _simples(nodo: ast.AST) -> list[ast.stmt]:
    return [n for n in ast.walk(nodo) if isinstance(n, ast.stmt) and not hasattr(n, "body")]


def lineas_recursivas(raiz: ast.Module) -> set[int]:
    """En una línea que vuelve a su función, la primera vez que empieza es la última que acaba."""
    funciones = [nodo for nodo in ast.walk(raiz) if isinstance(nodo, ast.FunctionDef)]

    def alcanzadas(nodo: ast.AST) -> set[str]:
        cola = [nodo]
        for actual in cola:  # la lista crece mientras se recorre
            usadas = nombres(actual) | set(map(llamada_a, ast.walk(actual)))
            cola += [f for f in funciones if f.name in usadas and f not in cola]
        return {f.name for f in funciones if f in cola}

    return {
        linea
        for funcion in funciones
        for sentencia in _simples(funcion)
        if funcion.name in alcanzadas(sentencia)
        for linea in range(sentencia.lineno, (sentencia.end_lineno or 0) + 1)
    }


def _cambian_dos_variables(raiz: ast.Module) -> set[int]:
    """Como `salida.append(pila.pop())`."""
    return {
        sentencia.lineno
        for sentencia in _simples(raiz)
        for nodo in ast.walk(sentencia)
        if llamada_a(nodo) in MODIFICAN and not re.match(r"(np|pd)\.", ast.unparse(nodo))
        if not (isinstance(sentencia, ast.Expr) and nodo is sentencia.value)
    }
