"""Cuánto más probable es lo que comparten dos trabajos si uno copia al otro que por azar.

Cada función da una razón de probabilidades. Coincidir en una forma que casi nadie usa la sube;
coincidir en la forma de todos no dice nada, y diferir la baja. El peso de un par es el logaritmo
del producto, y el par se lista si supera un umbral que crece con el tamaño de la clase.
"""

from __future__ import annotations

import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

_DISTINTAS, _IGUALES = 0.5, 0.85
"""Entre estas dos semejanzas, una coincidencia pasa de no contar a contar entera."""
_CORRIENTE = 0.35
"""Lo que escribe igual más de esta parte de la clase no es un indicio."""
_COMPANEROS_SUPUESTOS = 4
"""Con pocos estudiantes no se ve qué es raro: se suponen estos más, y se juzga por la longitud."""
_PARTES_COPIADAS = (0.2, 0.5, 0.9)
_RASGOS_DE_UNA_CORTA, _RASGOS_DE_UNA_LARGA = 20, 100
_UMBRAL_POR_FUNCION = 0.2
"""Dos personas con el mismo estilo coinciden un poco en cada función."""
_UMBRAL_DE_LA_REFERENCIA = 1.5
"""La referencia es la respuesta más natural, así que el umbral se multiplica por esto."""
_FIEL = 0.75
"""Es fiel la copia que tiene esta parte de su código en funciones iguales a las originales."""


@dataclass(frozen=True)
class Fragmento:
    """Una función de un trabajo, sin lo que ya traía la plantilla."""

    unidad: str
    rasgos: array[int]
    senas: frozenset[str] = frozenset()
    """Sus errores reconocidos, sus comentarios y sus mensajes."""


PiezasPorFuncion = dict[str, Fragmento]


@dataclass(slots=True)
class Coincidencia:
    """Lo que tienen en común dos trabajos en una función."""

    funcion: str
    unidad: str
    semejanza: float
    rasgos: int
    """Cuántos comparten."""
    otros: int = 0
    """Cuántos trabajos más la escriben así, aproximadamente."""
    razon: float = 0
    senas: list[str] = field(default_factory=list)
    """Las poco frecuentes que tienen los dos."""


@dataclass(frozen=True)
class Indicios:
    peso: float
    coincidencias: list[Coincidencia]
    """Las funciones que cuentan como indicio, de más a menos."""
    comparadas: int


class Frecuencias:
    """Cuántos trabajos de la clase escriben cada función, y cuántos tienen cada rasgo o seña."""

    def __init__(self, trabajos: Sequence[PiezasPorFuncion]) -> None:
        self.trabajos = len(trabajos)
        self.umbral = math.log(max(len(trabajos), 30))
        self.escritas: Counter[str] = Counter()
        self.veces: dict[str, Counter[int | str]] = defaultdict(Counter)
        for trabajo in trabajos:
            self.escritas.update(trabajo.keys())
            for funcion, pieza in trabajo.items():
                self.veces[funcion].update(pieza.rasgos)
                self.veces[funcion].update(pieza.senas)

    def indicios(self, uno: PiezasPorFuncion, otro: PiezasPorFuncion) -> Indicios | None:
        """Los de dos trabajos de la clase, o `None` si no bastan para listarlos."""
        return self._sumar(self._comparar(uno, otro, en_la_clase=2))

    def de_unos_mismos_archivos(self, trabajo: PiezasPorFuncion, veces: int) -> Indicios | None:
        """Los de un trabajo entregado tal cual varias veces. Se lista por corto que sea.

        No si es una sola función, ni si lo entrega tanta gente que es la respuesta corriente.
        """
        if len(trabajo) < 2 or veces - 2 > max(_CORRIENTE * (self.trabajos - 2), 2):
            return None
        todas = self._comparar(trabajo, trabajo, en_la_clase=2)
        return Indicios(max(_peso(todas, _PARTES_COPIADAS[-1]), 0), todas, len(todas))

    def con_la_referencia(
        self, trabajo: PiezasPorFuncion, referencia: PiezasPorFuncion
    ) -> Indicios | None:
        """Como `indicios`, pero una copia fiel se lista aunque la entregue toda la clase."""
        todas = self._comparar(trabajo, referencia, en_la_clase=1)
        iguales = sum(c.rasgos for c in todas if c.semejanza >= _IGUALES)
        if iguales >= _FIEL * sum(len(pieza.rasgos) for pieza in trabajo.values()):
            sin_clase = Frecuencias([])
            solas = zip(sin_clase._comparar(trabajo, referencia, 0), todas, strict=True)
            if fiel := sin_clase._sumar([replace(sola, otros=c.otros) for sola, c in solas]):
                return fiel
        return self._sumar(todas, _UMBRAL_DE_LA_REFERENCIA)

    def _sumar(self, todas: list[Coincidencia], exigencia: float = 1) -> Indicios | None:
        # Se copian funciones sueltas, pocas o muchas, o se copian unas unidades y no otras.
        unidades = [_peso(suyas, 0.9) for _, suyas in groupby(todas, lambda c: c.unidad)]
        sueltas = [_peso(todas, parte) for parte in _PARTES_COPIADAS]
        peso = max(*sueltas, sum(_a_medias(suyo) for suyo in unidades))
        if peso < exigencia * (self.umbral + _UMBRAL_POR_FUNCION * len(todas)):
            return None
        raras = sorted((c for c in todas if c.razon > 1), key=lambda c: -c.razon)
        if len(raras) == 1 and raras[0].rasgos < _RASGOS_DE_UNA_LARGA:
            return None
        return Indicios(peso, raras, len(todas))

    def _comparar(
        self, uno: PiezasPorFuncion, otro: PiezasPorFuncion, en_la_clase: int
    ) -> list[Coincidencia]:
        return [self._coincidencia(f, uno[f], otro[f], en_la_clase) for f in uno if f in otro]

    def _coincidencia(
        self, funcion: str, una: Fragmento, otra: Fragmento, propios: int
    ) -> Coincidencia:
        comunes = set(una.rasgos).intersection(otra.rasgos)
        semejanza = len(comunes) / math.sqrt(len(una.rasgos) * len(otra.rasgos))
        grado = min((semejanza - _DISTINTAS) / (_IGUALES - _DISTINTAS), 1)
        if grado <= 0:
            return Coincidencia(funcion, una.unidad, semejanza, len(comunes))
        veces, resto = self.veces[funcion], self.escritas[funcion] - propios

        def por_azar(otros: int, supuesta: float) -> float:
            if otros > max(_CORRIENTE * resto, 2):
                return 1
            return (otros + _COMPANEROS_SUPUESTOS * supuesta) / (resto + _COMPANEROS_SUPUESTOS)

        # Un solo rasgo raro en común puede ser casualidad: se mira el que deja atrás al 10 %.
        otros = sorted(map(veces.__getitem__, comunes))[len(comunes) // 10] - propios
        largo = len(comunes) / _RASGOS_DE_UNA_CORTA
        # Hay pocas formas de escribir una función corta, por rara que parezca en esta clase.
        azar = max(por_azar(otros, min(0.9, largo**-2)), (1 + largo) ** -2.5)
        azares = {s: por_azar(veces[s] - propios, 0.1) for s in una.senas & otra.senas}
        razon = grado * (azar * min(azares.values(), default=1)) ** -grado
        senas = sorted(sena for sena, suyo in azares.items() if suyo < 1)
        return Coincidencia(funcion, una.unidad, semejanza, len(comunes), otros, razon, senas)


def _peso(coincidencias: Iterable[Coincidencia], parte: float) -> float:
    """Si quien copia lo hace en esa parte de las funciones."""
    return sum(math.log(1 - parte + parte * c.razon) for c in coincidencias)


def _a_medias(peso: float) -> float:
    """El peso de algo que pudo copiarse o no: log((1 + e^peso) / 2), sin desbordar."""
    return max(peso, 0) + math.log((1 + math.exp(-abs(peso))) / 2)
