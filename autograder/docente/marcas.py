"""Cómo se puntúa a mano una respuesta: los criterios de la rúbrica, y lo que suman."""

from __future__ import annotations

from dataclasses import dataclass, replace
from decimal import Decimal

from autograder.texto import recortado


@dataclass(frozen=True)
class Criterio:
    """Un elemento de la rúbrica de una pregunta. Sus puntos pueden ser negativos."""

    id: str
    celda: str
    puntos: Decimal
    comentario: str
    sobre: float = 0
    """Lo que valía la pregunta cuando se escribió."""

    def a_escala(self, maximo: float) -> Criterio:
        """El mismo, en proporción a lo que vale ahora."""
        return replace(self, puntos=_a_escala(self.puntos, self.sobre, maximo), sobre=maximo)


def _a_escala(puntos: Decimal, sobre: float, maximo: float) -> Decimal:
    if sobre in (0, maximo):
        return puntos
    return round(puntos * Decimal(str(maximo)) / Decimal(str(sobre)), 4)


@dataclass(frozen=True)
class Marca:
    """Cómo puntuó alguien una respuesta: con criterios de la rúbrica, con puntos o con ambos."""

    celda: str
    puntos: Decimal | None = None
    intento: str = ""
    """La `version` del que se leyó. Si no consta, era el que mostraba el informe."""
    criterios: tuple[Criterio, ...] = ()
    comentario: str = ""
    sobre: float = 0
    """Lo que valía la pregunta al ponerle esos `puntos`. Con 0, no cambian si cambia ella."""

    def a_escala(self, maximo: float) -> Marca:
        """La misma, en proporción a lo que vale ahora la pregunta."""
        puntos = self.puntos and _a_escala(self.puntos, self.sobre, maximo)
        criterios = tuple(criterio.a_escala(maximo) for criterio in self.criterios)
        return replace(self, puntos=puntos, criterios=criterios, sobre=maximo)

    @property
    def vacia(self) -> bool:
        """Si deja la respuesta sin puntuar."""
        return self.puntos is None and not self.criterios

    @property
    def solo_resta(self) -> bool:
        """Si todo lo marcado son descuentos. Entonces se parte del máximo, y no de 0."""
        return not self.vacia and self.puntos is None and all(c.puntos < 0 for c in self.criterios)

    def suma(self, maximo: float) -> float:
        """La de sus criterios y sus puntos, que puede quedar fuera de lo que vale la pregunta."""
        base = Decimal(str(maximo)) if self.solo_resta else self.puntos or Decimal(0)
        return float(sum((criterio.puntos for criterio in self.criterios), base))

    def total(self, maximo: float) -> float | None:
        """`None` si la deja sin puntuar. Los criterios no sacan la suma de entre 0 y el máximo."""
        if not self.criterios:
            return None if self.puntos is None else float(self.puntos)
        return min(max(self.suma(maximo), 0.0), maximo)

    def __str__(self) -> str:
        partes = [f"«{recortado(c.comentario, 40)}»" for c in self.criterios]
        partes += [] if self.puntos is None else [str(self.puntos)]
        return f"{self.celda} {' + '.join(partes) or 'sin puntuar'}"
