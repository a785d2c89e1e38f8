"""Un `Resultado` en la terminal: en 80 columnas, y tan claro sin color como con él."""

from __future__ import annotations

import os
import sys
import textwrap

from autograder.estudiante import practica, repaso
from autograder.estudiante.frases import ANCHO, puntos
from autograder.resultado import AUSENTE, MARCAS, POR_ESCRIBIR, Resultado, ResultadoFuncion
from autograder.temario import Temario
from autograder.texto import enumerar, limpio

_MARGEN = " " * 6
_ESTILOS = {"bien": "32", "mal": "31", "pendiente": "2", "bloqueada": "33", "titulo": "1"}
_DE_SIEMPRE = POR_ESCRIBIR, AUSENTE


def completo(resultado: Resultado, temario: Temario) -> str:
    lineas = _avisos(resultado)
    for nombre, unidad in resultado.por_unidad().items():
        lineas.append(_cabecera(nombre, unidad))
        funciones = unidad.funciones
        if resultado.siguiente not in funciones and all(map(_sin_empezar, funciones.values())):
            lineas += parrafo(f"pendientes: {', '.join(funciones)}", "  · ", "    ", "pendiente")
        else:
            lineas += [linea for par in funciones.items() for linea in _funcion(*par)]
    siguiente = _siguiente(resultado, resultado.siguiente, temario)
    return "\n".join([*lineas, "", _avance(resultado), *siguiente])


def actual(resultado: Resultado, funcion: str | None, temario: Temario) -> str:
    """El avance del curso y la unidad de `funcion`, con el detalle solo de ella."""
    lineas = [_avance(resultado), "", *_avisos(resultado)]
    for nombre, unidad in resultado.por_unidad().items():
        if funcion in unidad.funciones:
            lineas.append(_cabecera(nombre, unidad))
            for otra, suyo in unidad.funciones.items():
                lineas += _funcion(otra, suyo, detalle=otra == funcion)
    return "\n".join([*lineas, "", *_siguiente(resultado, funcion, temario)])


def parrafo(texto: str, primera: str = "", resto: str | None = None, estilo: str = "") -> list[str]:
    resto = primera if resto is None else resto
    opciones = textwrap.TextWrapper(ANCHO, primera, resto, break_on_hyphens=False)
    return [_pintar(linea, estilo) for linea in opciones.wrap(limpio(texto))]


def _sin_empezar(resultado: ResultadoFuncion) -> bool:
    return resultado.estado == "pendiente" and resultado.explicacion in _DE_SIEMPRE


def _avisos(resultado: Resultado) -> list[str]:
    avisos = [*resultado.ilegibles, *resultado.avisos, *resultado.dudas]
    return [linea for aviso in avisos for linea in parrafo(aviso, "! ", "  ", "bloqueada")]


def _cabecera(nombre: str, unidad: Resultado) -> str:
    return _pintar(nombre + puntos(unidad).rjust(ANCHO - len(nombre)), "titulo")


def _funcion(nombre: str, resultado: ResultadoFuncion, detalle: bool = True) -> list[str]:
    estado = resultado.estado
    titulo = f"  {MARCAS[estado]} {nombre:<23} {estado}"
    archivo = resultado.inicio.archivo if resultado.inicio else ""
    lugar = limpio(str(resultado.lugar or archivo)) if estado == "mal" else ""
    cabe = len(titulo) + len(lugar) < ANCHO
    lineas = [_pintar(titulo, estado) + (lugar.rjust(ANCHO - len(titulo)) if cabe else "").rstrip()]
    if not detalle or _sin_empezar(resultado):
        return lineas
    if not cabe:
        lineas += parrafo(lugar, _MARGEN)
    if estado != "bien":
        for texto in resultado.explicacion.split("\n"):
            lineas += parrafo(texto, _MARGEN)
        evidencia = resultado.evidencia.lineas() if resultado.evidencia else []
        for textos, estilo in ((resultado.citadas, "mal"), (evidencia, "")):
            for linea in textos:
                lineas += parrafo(linea, _MARGEN, _MARGEN * 2 + "  ", estilo)
    for consejo in resultado.consejos:
        lineas += parrafo(consejo, _MARGEN, estilo="pendiente")
    return lineas


def _avance(resultado: Resultado) -> str:
    hechas = sum(funcion.estado == "bien" for funcion in resultado.funciones.values())
    llenos = 25 * hechas // len(resultado.funciones)
    barra = f"[{_pintar('#' * llenos, 'bien')}{'-' * (25 - llenos)}]"
    return f"{barra} {hechas} de {len(resultado.funciones)} bien · {puntos(resultado)}"


def _siguiente(resultado: Resultado, funcion: str | None, temario: Temario) -> list[str]:
    oferta = _oferta_de_practica(resultado, funcion, temario)
    if funcion is None:
        return [*oferta, _pintar("¡Todo bien!", "bien")]
    pregunta, orden = f"Siguiente: {funcion}. ¿Una pista?", f"autograder pista {funcion}"
    lineas = [f"{pregunta}  {orden}"] if len(pregunta + orden) + 2 <= ANCHO else [pregunta, orden]
    if not temario.funciones[funcion].pistas:
        lineas = [f"Siguiente: {funcion}."]
    if suyo := resultado.funciones.get(funcion):
        lineas += parrafo(repaso.oferta(temario, funcion, suyo))
    return [*oferta, *lineas]


def _oferta_de_practica(resultado: Resultado, funcion: str | None, temario: Temario) -> list[str]:
    """Con la última unidad terminada, mientras no se empieza la función que sigue."""
    terminadas = practica.terminadas(resultado.funciones, temario)
    if not terminadas or (funcion and resultado.funciones[funcion].estado != "pendiente"):
        return []
    return parrafo(f"¿Sabrías seguir tu código a mano?  autograder practicar {terminadas[-1]}")


def por_terminar(resultado: Resultado) -> list[str]:
    lineas = []
    for estado, titulo in (
        ("mal", "Mal"),
        ("bloqueada", "Bloqueadas"),
        ("pendiente", "Pendientes"),
    ):
        if nombres := [n for n, f in resultado.funciones.items() if f.estado == estado]:
            lineas += parrafo(f"{titulo}: {enumerar(nombres)}.", "", "  ")
    return [*_avisos(resultado), *(lineas or ["No queda nada pendiente."])]


def admite_escapes() -> bool:
    # La consola clásica de Windows los mostraría tal cual; Windows Terminal los entiende.
    moderna = sys.platform != "win32" or "WT_SESSION" in os.environ
    return sys.stdout.isatty() and moderna and os.environ.get("TERM") != "dumb"


def _pintar(texto: str, estilo: str) -> str:
    if estilo and admite_escapes() and not os.environ.get("NO_COLOR"):
        return f"\033[{_ESTILOS[estilo]}m{texto}\033[0m"
    return texto
