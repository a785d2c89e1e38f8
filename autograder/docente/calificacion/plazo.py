"""La fecha límite y lo que cuesta pasarse de ella.

El retraso se mide como lo lee el estudiante en su reloj: sin segundos, y de una hora de un día a
la misma hora del siguiente, aunque esa noche cambie la hora.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from decimal import Decimal

from autograder.docente.recepcion.estado_moodle import Estado


@dataclass(frozen=True)
class Plazo:
    """El bloque `[plazo]` de los ajustes."""

    limite: datetime | None = None
    zona: tzinfo | None = None
    """La de las fechas que no traen la suya."""
    descuento_por_dia: Decimal = Decimal(0)
    descuento_maximo: Decimal = Decimal(100)
    segun: str = ""
    """Qué manda si discrepan: la `fecha` de la entrega o la marca de `moodle`."""

    def dias_de_retraso(self, fecha: datetime, prorroga: datetime | None = None) -> int:
        """Los días empezados desde el límite, o desde la prórroga si es posterior."""
        return _dias(self.en_el_reloj(fecha) - self.fin(prorroga)) if self.limite else 0

    def dias_segun(self, estado: Estado, fecha: datetime, prorroga: datetime | None) -> int:
        """Los que se deducen de la marca de Moodle; los de la fecha, si es compatible con ella."""
        if not (marcados := estado.retraso // 60 * 60):
            return 0
        desde = self.fin(estado.prorroga)
        pasados = (self._en_utc(self.en_el_reloj(fecha)) - self._en_utc(desde)).total_seconds()
        if marcados - 60 <= pasados <= marcados + estado.precision + 60:
            return self.dias_de_retraso(fecha, prorroga)
        marcados += estado.precision > 60  # «1 día» es algo más de un día
        return _dias(desde + timedelta(seconds=marcados) - self.fin(prorroga))

    def descuento(self, dias: int) -> Decimal:
        """El porcentaje de los puntos obtenidos que se pierde con ese retraso."""
        return min(self.descuento_maximo, self.descuento_por_dia * dias)

    def en_el_reloj(self, fecha: datetime) -> datetime:
        """La hora y el minuto que marcaba un reloj en la zona del curso."""
        local = fecha.astimezone(self.zona or UTC) if fecha.tzinfo else fecha
        return local.replace(second=0, microsecond=0, tzinfo=None)

    def fin(self, prorroga: datetime | None) -> datetime:
        """Cuándo vence para quien tiene esa prórroga, en el reloj del curso."""
        return max(self.en_el_reloj(fecha) for fecha in (self.limite, prorroga) if fecha)

    def _en_utc(self, fecha: datetime) -> datetime:
        return fecha.replace(tzinfo=self.zona or UTC).astimezone(UTC)


def _dias(retraso: timedelta) -> int:
    return max(0, math.ceil(retraso / timedelta(days=1)))
