"""Lo que lleva la hoja de un estudiante, y cuánto ocupa en el papel."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass

from autograder.control.listado import Bloque
from autograder.control.pregunta import Pregunta

RENGLONES, RENGLONES_CON_LETRA_MINIMA = 56, 72
"""Los que caben bajo la cabecera, en A4 y en carta, con la letra normal y con la más pequeña."""
_PUNTOS = 9.0
_ANCHO, _ANCHO_AL_PARTIR = 88, 70
"""Los caracteres que caben en un renglón con la letra normal: si va entero, y si se parte."""


@dataclass(frozen=True)
class Hoja:
    """El código que se le muestra, y las preguntas."""

    bloques: tuple[Bloque, ...]
    preguntas: tuple[Pregunta, ...]

    def los_que_usa(self, funcion: str) -> list[Bloque]:
        """Su bloque y los que nombra, directamente o no, en el orden de la hoja."""
        usados = [bloque for bloque in self.bloques if bloque.nombre == funcion]
        for actual in usados:  # la lista crece mientras se recorre
            nombres = {"*", *re.findall(r"\w+", " ".join(actual.lineas))}
            usados += [b for b in self.bloques if b.nombre in nombres and b not in usados]
        return [bloque for bloque in self.bloques if bloque in usados]

    @property
    def renglones(self) -> float:
        """Una cota de los que ocupa. `hojas.css` debe respetar estas medidas."""
        codigo = sum(sum(map(_renglones, bloque.lineas)) + 0.5 for bloque in self.bloques)
        return codigo + sum(map(_de_una_pregunta, self.preguntas))

    @property
    def puntos(self) -> float:
        """El tamaño de letra con que cabe en una página."""
        return math.floor(10 * _PUNTOS * RENGLONES / max(RENGLONES, self.renglones)) / 10


def columnas(pregunta: Pregunta) -> int:
    """Cuántas de sus opciones van en un renglón."""
    largo = max(len(opcion.texto) for opcion in pregunta.opciones) + 5
    return next(n for n in (4, 2, 1) if n == 1 or n * largo <= _ANCHO)


def _renglones(texto: str) -> int:
    return 1 if len(texto) <= _ANCHO else math.ceil(len(texto) / _ANCHO_AL_PARTIR)


def _de_una_pregunta(pregunta: Pregunta) -> float:
    cambio = [f"línea nueva: {pregunta.cambio}"] * bool(pregunta.cambio)
    textos = [pregunta.enunciado, *cambio, *(f"llamada:     {t}" for t in pregunta.llamadas)]
    opciones = sum(_renglones(f"a)  {opcion.texto}") for opcion in pregunta.opciones)
    return sum(map(_renglones, textos)) + opciones / columnas(pregunta) + 0.9
