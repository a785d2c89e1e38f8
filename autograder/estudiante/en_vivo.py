"""Presenta al corrector el cuaderno abierto, con sus funciones tal como están en memoria."""

from __future__ import annotations

import linecache
import os
from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace
from types import CodeType, FunctionType
from typing import Any

from autograder.correccion.corrector import Corrector
from autograder.correccion.veredicto import Veredicto, sin_puntos
from autograder.diagnostico.excepciones import de_sintaxis
from autograder.diagnostico.hallazgo import Dictamen
from autograder.entrega import rastros
from autograder.entrega.celdas import Celda
from autograder.entrega.modulo import Modulo
from autograder.entrega.sintaxis import Roto
from autograder.entrega.trabajo import Trabajo
from autograder.errores import ErrorDeUso
from autograder.estudiante.historial import Definicion, definiciones, variables
from autograder.estudiante.importador import caducar, vecinos
from autograder.resultado import POR_ESCRIBIR, ResultadoFuncion
from autograder.texto import recortado
from autograder.trabajador.apoyos import enlace
from autograder.trabajador.local import Local
from autograder.trabajador.sesion import original

_SI_YA_ESTA = "Si ya la has escrito, falta ejecutar su celda, con Mayús+Intro."
_ultimos: dict[str, tuple[list[object], ResultadoFuncion]] = {}
"""El último resultado de cada función, con la `_version` que tenía entonces."""


def nombre_de(funcion: Any) -> str:
    """De qué ejercicio se trata, también si se escribió como `f = lambda x: …`."""
    propio, funciones = getattr(funcion, "__name__", None), vecinos().temario.funciones
    nombres = [n for n in funciones if variables().get(n, variables) is funcion]
    if propio in funciones or nombres:
        return str(propio) if propio in funciones else nombres[0]
    if parecidas := [n for n in funciones if rastros.se_parecen(str(propio), n)]:
        raise ErrorDeUso(rastros.mal_escrita(str(propio), parecidas[0]))
    raise ErrorDeUso(
        "Eso no es una función del curso. Escribe solo su nombre, sin llamarla: "
        f"por ejemplo, comprobar({next(iter(funciones))})."
    )


def evaluar(funcion: Any, nombre: str) -> ResultadoFuncion:
    """Corrige en este proceso, con los casos públicos, como si `nombre` fuera esa función."""
    vivas = variables()
    if funcion is None and nombre not in vivas and not _fallo_de(nombre):
        raise ErrorDeUso(por_que_falta(nombre))
    anterior, vivas[nombre] = {n: v for n, v in vivas.items() if n == nombre}, funcion
    try:
        resultado = evaluar_todas([nombre])[nombre]
    finally:
        del vivas[nombre]
        vivas.update(anterior)
    if resultado.estado != "bien" and (aviso := _sin_ejecutar(nombre)):
        resultado = replace(resultado, explicacion=f"{aviso}\n{resultado.explicacion}")
    elif resultado.explicacion == POR_ESCRIBIR:
        resultado = replace(resultado, explicacion=f"{POR_ESCRIBIR} {_SI_YA_ESTA}")
    return replace(resultado, consejos=[*resultado.consejos])


def evaluar_todas(nombres: list[str]) -> dict[str, ResultadoFuncion]:
    """Las que no están en memoria se toman de los archivos guardados, como al calificar."""
    caducar()
    vivas, temario = variables(), vecinos().temario
    abierto, resultados = _Abierto(vivas), {}
    trabajo = Trabajo(vecinos().archivos(), temario, abierto)
    with closing(Local(vecinos().carpeta, vivas)) as transporte:
        corrector = Corrector(trabajo, transporte)
        for nombre in nombres:
            resultado = _sin_definir(nombre) if nombre in vivas else None
            if not resultado and abierto.plantilla(nombre):
                explicacion = _con_otro_nombre(nombre) or POR_ESCRIBIR
                resultado = sin_puntos(nombre, "pendiente", temario, explicacion)
            resultados[nombre] = resultado or corrector.funcion(nombre)
    for nombre, resultado in resultados.items():
        if any(apoyo not in abierto.posibles for apoyo in resultado.bloqueada_por):
            resultado.consejos.append("De los otros cuadernos cuenta lo último que guardaste.")
        _ultimos[nombre] = _version(nombre), resultado
    return resultados


def recientes(cuales: Iterable[str] = ()) -> dict[str, ResultadoFuncion]:
    """El resultado de esas funciones, o de todas, si están en memoria. Corrige las que cambian."""
    vivas = [n for n in cuales or vecinos().temario.funciones if callable(variables().get(n))]
    if faltan := [n for n in vivas if n not in _ultimos or _ultimos[n][0] != _version(n)]:
        evaluar_todas(faltan)
    return {nombre: _ultimos[nombre][1] for nombre in vivas}


def _version(nombre: str) -> list[object]:
    """Cambia al redefinir la función o algo que llama, o al guardar el cuaderno del que viene."""
    funcion = original(variables().get(nombre))
    usadas = nombradas(funcion.__code__) if isinstance(funcion, FunctionType) else []
    return [getattr(original(variables().get(n)), "__code__", None) for n in (nombre, *usadas)]


def nombradas(*codigos: CodeType) -> list[str]:
    """Las funciones del cuaderno que nombran esos códigos, directamente o a través de otra."""
    pendientes, nombres = list(codigos), list[str]()
    for codigo in pendientes:  # la lista crece mientras se recorre
        pendientes += [interior for interior in codigo.co_consts if isinstance(interior, CodeType)]
        for nombre in (n for n in codigo.co_names if n not in nombres):
            if isinstance(funcion := original(variables().get(nombre)), FunctionType):
                nombres.append(nombre)
                pendientes.append(funcion.__code__)
    return nombres


def por_que_falta(nombre: str) -> str:
    """Qué decir de una función del curso que no está en memoria."""
    sin_ejecutar = f"Aún no has ejecutado, sin errores, la celda que define {nombre}: ejecútala."
    return _con_otro_nombre(nombre) or sin_ejecutar


def _con_otro_nombre(nombre: str) -> str:
    vivas, temario = variables(), vecinos().temario
    suyas = [n for n, v in vivas.items() if isinstance(v, FunctionType) and v.__globals__ is vivas]
    parecida = rastros.la_parecida(suyas, nombre, temario)
    return rastros.mal_escrita(parecida, nombre) if parecida else ""


def _sin_ejecutar(nombre: str) -> str:
    """El aviso para quien guardó la función, con otro código, después de ejecutar su celda."""
    if not (ejecutada := definiciones.get(nombre)) or ejecutada.error:
        return ""
    trabajo = Trabajo(vecinos().archivos(), vecinos().temario, Modulo("", []))
    if not (modulo := trabajo.elegidos.get(nombre)) or not modulo.es_cuaderno:
        return ""
    guardada, en_memoria = (
        "".join(texto.split()) for texto in (modulo.escritas[nombre][-1].texto, ejecutada.celda)
    )
    ruta = vecinos().carpeta / modulo.archivo
    if guardada in en_memoria or not ruta.is_file() or ruta.stat().st_mtime < ejecutada.hora:
        return ""
    return (
        f"En {modulo.archivo} has guardado otra versión de {nombre}, pero no has ejecutado su "
        "celda. Ejecútala y comprueba de nuevo: lo que sigue es de la versión anterior."
    )


def _fallo_de(nombre: str) -> Definicion | None:
    ultima = definiciones.get(nombre)
    return ultima if ultima and ultima.error and ultima.funcion is variables().get(nombre) else None


def _sin_definir(nombre: str) -> ResultadoFuncion | None:
    """Por qué lo que hay en memoria no es lo que el estudiante escribió, si no lo es."""
    resultado = sin_puntos(nombre, "mal", temario=vecinos().temario)
    if fallida := _fallo_de(nombre):
        texto, error = fallida.celda, fallida.error
        if isinstance(error, SyntaxError):
            linea = error.lineno or 1
            roto = Roto(1, linea, linea, error.msg)
            causa, lugar = de_sintaxis(roto, Celda(texto).lugar(linea), error.text or "")
            Veredicto(resultado).anotar(Dictamen(causa, lugar=lugar), Celda(texto).citar)
        else:
            resultado.explicacion = f"Su celda falló con «{recortado(repr(error))}» sin definirla."
        resultado.consejos.append("Corrige esa celda y ejecútala otra vez antes de comprobar.")
        return resultado
    resultado.explicacion = (
        f"Ahora {nombre} no es una función: alguna celda usó ese nombre para una variable. "
        "Llámala de otra manera y ejecuta de nuevo la celda de la función."
    )
    return None if callable(variables()[nombre]) else resultado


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
