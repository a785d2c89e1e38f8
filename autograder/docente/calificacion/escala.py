"""De la proporción de puntos a la nota: dos tramos rectos que se unen en el aprobado."""

from __future__ import annotations

import math
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction


def redondear(valor: Fraction, decimales: int = 2) -> Decimal:
    """Con la mitad hacia arriba y sin pasar por coma flotante: 6.25 es 6.3."""
    return Decimal(math.floor(valor * 10**decimales + Fraction(1, 2))).scaleb(-decimales)


@dataclass(frozen=True)
class Escala:
    """El bloque `[escala]` de los ajustes."""

    minima: Decimal
    aprobado: Decimal
    maxima: Decimal
    decimales: int
    exigencia: Decimal | None = None
    """El porcentaje de los puntos que da el aprobado. Sin él, la escala es una sola recta."""

    def nota(self, proporcion: Fraction) -> Decimal:
        """La que corresponde a esa proporción de los puntos."""
        return redondear(self.exacta(proporcion), self.decimales)

    def exacta(self, proporcion: Fraction) -> Fraction:
        """La nota sin redondear."""
        minima, aprobado, maxima, corte = self._vertices()
        if proporcion < corte:
            return minima + (aprobado - minima) * proporcion / corte
        return aprobado + (maxima - aprobado) * (proporcion - corte) / (1 - corte)

    def por_que_no_cabe(self, nota: Decimal | None, quien: str) -> str:
        """La causa, si hay una nota y queda fuera de la escala. Si no, nada."""
        if nota is None or self.minima <= nota <= self.maxima:
            return ""
        return (
            f"la nota {nota} de «{quien}» queda fuera de la escala, que va de "
            f"{self.minima} a {self.maxima}"
        )

    def proporcion(self, nota: Fraction) -> Fraction:
        """La inversa de `exacta`."""
        minima, aprobado, maxima, corte = self._vertices()
        if nota < aprobado:
            return corte * (nota - minima) / (aprobado - minima)
        return corte + (1 - corte) * (nota - aprobado) / (maxima - aprobado)

    def sobre(self, nota: Decimal, maxima: Decimal) -> Decimal:
        """La nota en proporción a otro máximo, con los dos decimales que guarda Moodle."""
        return min(maxima, redondear(Fraction(nota) / Fraction(self.maxima) * Fraction(maxima)))

    def _vertices(self) -> tuple[Fraction, Fraction, Fraction, Fraction]:
        minima, aprobado, maxima = map(Fraction, (self.minima, self.aprobado, self.maxima))
        if self.exigencia is None:
            return minima, aprobado, maxima, (aprobado - minima) / (maxima - minima)
        return minima, aprobado, maxima, Fraction(self.exigencia) / 100


ESCALAS = {
    "0-100": Escala(Decimal(0), Decimal(60), Decimal(100), 2),
    "peru": Escala(Decimal(0), Decimal(11), Decimal(20), 1),
    "espana": Escala(Decimal(0), Decimal(5), Decimal(10), 1),
    "colombia": Escala(Decimal(0), Decimal(3), Decimal(5), 1),
    "chile": Escala(Decimal(1), Decimal(4), Decimal(7), 1, exigencia=Decimal(60)),
}
