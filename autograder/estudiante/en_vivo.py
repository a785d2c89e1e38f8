"""Presenta al corrector el cuaderno abierto, con sus funciones tal como están en memoria."""

from __future__ import annotations

import linecache
import os
import re
import sys
from contextlib import closing
from types import FunctionType
from typing import Any

from autograder.correccion.corrector import Corrector
from autograder.correccion.veredicto import Veredicto, sin_puntos
from autograder.diagnostico.excepciones import de_sintaxis
from autograder.diagnostico.hallazgo import Dictamen
from autograder.entrega.celdas import Celda
from autograder.entrega.modulo import Modulo
from autograder.entrega.sintaxis import Roto
from autograder.entrega.trabajo import Trabajo
from autograder.errores import ErrorDeUso
from autograder.estudiante.importador import caducar, consola, vecinos
from autograder.resultado import POR_ESCRIBIR, ResultadoFuncion
from autograder.texto import recortado
from autograder.trabajador.apoyos import enlace
from autograder.trabajador.local import Local
from autograder.trabajador.sesion import original

_antes: dict[str, Any] = {}
_fallidas: dict[str, tuple[Any, str, BaseException]] = {}
"""De cada función cuya celda falló sin redefinirla: lo que valía, la celda y el error."""


def variables() -> dict[str, Any]:
    """Las del cuaderno abierto."""
    ipython = consola()
    return ipython.user_ns if ipython else vars(sys.modules["__main__"])


def seguir_las_celdas() -> None:
    """Anota las que fallan: tras una de ellas, en memoria sigue la definición anterior."""

    def al_empezar(*_: object) -> None:
        _antes.update({nombre: variables().get(nombre) for nombre in vecinos().temario.funciones})

    def al_acabar(hecho: Any) -> None:
        error = hecho and (hecho.error_before_exec or hecho.error_in_exec)
        for nombre in re.findall(r"\bdef\s+(\w+)", hecho.info.raw_cell if hecho else ""):
            _fallidas.pop(nombre, None)
            if error and nombre in _antes and variables().get(nombre) is _antes[nombre]:
                _fallidas[nombre] = _antes[nombre], hecho.info.raw_cell, error

    if ipython := consola():
        ipython.events.register("pre_run_cell", al_empezar)
        ipython.events.register("post_run_cell", al_acabar)


def nombre_de(funcion: Any) -> str:
    """De qué ejercicio se trata, también si se escribió como `f = lambda x: …`."""
    propio, funciones = getattr(funcion, "__name__", None), vecinos().temario.funciones
    nombres = [n for n in funciones if variables().get(n, variables) is funcion]
    if propio in funciones or nombres:
        return str(propio) if propio in funciones else nombres[0]
    raise ErrorDeUso(
        "Eso no es una función del curso. Escribe solo su nombre, sin llamarla: "
        f"por ejemplo, comprobar({next(iter(funciones))})."
    )


def evaluar(funcion: Any, nombre: str | None = None) -> ResultadoFuncion:
    """Corrige en este proceso, con los casos públicos."""
    nombre, vivas = nombre or nombre_de(funcion), variables()
    if resultado := sin_definir(nombre, funcion):
        return resultado
    caducar()
    anterior, vivas[nombre] = {n: v for n, v in vivas.items() if n == nombre}, funcion
    try:
        abierto = _Abierto(vivas)
        if abierto.plantilla(nombre):
            return sin_puntos(nombre, "pendiente", vecinos().temario, POR_ESCRIBIR)
        trabajo = Trabajo(vecinos().archivos(), vecinos().temario, abierto)
        with closing(Local(vecinos().carpeta, vivas)) as transporte:
            resultado = Corrector(trabajo, transporte).funcion(nombre)
    finally:
        del vivas[nombre]
        vivas.update(anterior)
    if any(apoyo not in abierto.posibles for apoyo in resultado.bloqueada_por):
        resultado.consejos.append("De los otros cuadernos cuenta lo último que guardaste.")
    return resultado


def sin_definir(nombre: str, funcion: Any) -> ResultadoFuncion | None:
    """Por qué lo que hay en memoria no es lo que el estudiante escribió, si no lo es."""
    resultado = sin_puntos(nombre, "mal", temario=vecinos().temario)
    if nombre in _fallidas and _fallidas[nombre][0] is funcion:
        _, texto, error = _fallidas[nombre]
        if isinstance(error, SyntaxError):
            linea = error.lineno or 1
            roto = Roto(1, linea, linea, error.msg)
            causa, lugar = de_sintaxis(roto, Celda(texto).lugar(linea), error.text or "")
            Veredicto(resultado).anotar(Dictamen(causa, lugar=lugar), Celda(texto).citar)
        else:
            resultado.explicacion = f"Su celda falló con «{recortado(repr(error))}» sin definirla."
        resultado.consejos.append("Corrige esa celda y ejecútala otra vez antes de comprobar.")
        return resultado
    if funcion is None and nombre not in variables():
        raise ErrorDeUso(f"Ejecuta antes, sin errores, la celda que define {nombre}.")
    resultado.explicacion = (
        f"Ahora {nombre} no es una función: alguna celda usó ese nombre para una variable. "
        "Llámala de otra manera y ejecuta de nuevo la celda de la función."
    )
    return None if callable(funcion) else resultado


class _Abierto(Modulo):
    """Las definiciones que siguen vivas, con el texto que IPython guarda de sus celdas."""

    def __init__(self, vivas: dict[str, Any]) -> None:
        del_curso = {n: vivas[n] for n in vecinos().temario.funciones if callable(vivas.get(n))}
        propias = {n: valor for n, valor in del_curso.items() if valor is not enlace(n)}
        funciones = [
            v for v in vivas.values() if isinstance(v, FunctionType) and v.__globals__ is vivas
        ]
        codigos = [getattr(original(f), "__code__", None) for f in [*funciones, *propias.values()]]
        origenes = {c.co_filename for c in codigos if c and "-packages" not in c.co_filename}
        super().__init__("", [_celda(origen) for origen in sorted(origenes)], "")
        lineas = {(c.co_filename, c.co_firstlineno) for c in codigos if c}

        def sigue_viva(sentencia: Any) -> bool:
            decoradores = [nodo.lineno for nodo in getattr(sentencia.nodo, "decorator_list", [])]
            desde, hasta = min([sentencia.lineas[0], *decoradores]), sentencia.lineas[1]
            return any((sentencia.celda.origen, n) in lineas for n in range(desde, hasta + 1))

        self.sentencias = list(filter(sigue_viva, self.sentencias))
        self.escritas = {n: [s] for s in self.sentencias for n in s.escribe if n in propias}
        self.posibles = set(propias)


def _celda(origen: str) -> Celda:
    # IPython nombra sus celdas como archivos, pero solo los guiones acaban en un nombre así.
    es_guion = os.path.isfile(origen) and not os.path.basename(origen)[:-3].isdigit()
    archivo = os.path.basename(origen) if es_guion else ""
    return Celda("".join(linecache.getlines(origen)), archivo=archivo, compilada_como=origen)
