"""Lo que se escribe igual en la terminal y en el cuaderno."""

from __future__ import annotations

import textwrap

from autograder.resultado import MARCAS, Resultado, ResultadoFuncion

ANCHO = 79


def puntos(resultado: Resultado | ResultadoFuncion) -> str:
    return f"{resultado.puntos:g} / {resultado.maximo:g} puntos"


def texto(nombre: str, resultado: ResultadoFuncion) -> str:
    """El resultado de una función, sin maquetar."""
    lineas = [f"{MARCAS[resultado.estado]} {nombre}: {resultado.estado} · {puntos(resultado)}"]
    if resultado.estado == "mal" and resultado.lugar:
        lineas.append(f"Dónde: {resultado.lugar}")
    lineas += [textwrap.fill(linea, ANCHO) for linea in resultado.mensaje.split("\n")]
    return "\n".join(lineas)
