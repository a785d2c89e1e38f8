"""Corta, dentro de este mismo proceso, un código de Python que tarda demasiado.

Un hilo marca el pulso y el hilo principal, al atenderlo, descuenta lo gastado. No cuenta lo que
se tarda en importar, ni la espera por un turno de CPU. Lo que no vuelve a Python, como un cálculo
enorme en C, solo lo corta quien vigila al trabajador desde fuera (`procesos`).
"""

from __future__ import annotations

import _thread
import math
import signal
import sys
import threading
import time
from collections.abc import Callable, Container
from types import FrameType

from autograder.trabajador import limites

_PULSO = 0.02
_SENAL = getattr(signal, "SIGBREAK", None) or signal.SIGUSR2
_CPU_DE_QUIEN_DUERME = 0.0005
_dormir = time.sleep


class Agotado(BaseException):
    """No hereda de `Exception` para que un `except` del estudiante no la atrape."""


class Cronometro:
    """Unos segundos para una acción. Si se anidan dos plazos, solo corre el de dentro."""

    en_cada_pulso: Callable[[], None] = staticmethod(lambda: None)
    _abiertos: list[Cronometro] = []
    _en_marcha = threading.Event()
    _hilo: threading.Thread | None = None

    def __init__(
        self,
        segundos: float,
        veces_al_entrenar: int = limites.VECES_AL_ENTRENAR,
        apremiadas: Container[str] | None = None,
    ) -> None:
        """Con `apremiadas`, solo cuenta entero el tiempo que pasa dentro de esas funciones."""
        self.segundos, self.veces_al_entrenar = segundos, veces_al_entrenar
        self.apremiadas, self.gastado = apremiadas, 0.0

    @property
    def agotado(self) -> bool:
        return self.gastado > self.segundos

    def ejecutar(self, accion: Callable[[], object]) -> None:
        """Lanza `Agotado` si se acaba el plazo y la acción no atrapa la excepción."""
        with self:
            accion()

    def __enter__(self) -> None:
        if math.isinf(self.segundos) or threading.current_thread() is not threading.main_thread():
            return
        if Cronometro._hilo is None:
            signal.signal(_SENAL, _descontar)
            Cronometro._hilo = threading.Thread(target=_latir, daemon=True)
            Cronometro._hilo.start()
        self._marco, self._antes = sys._getframe(1), _ahora()
        Cronometro._abiertos.append(self)
        Cronometro._en_marcha.set()

    def __exit__(self, *_: object) -> None:
        if self in Cronometro._abiertos:
            Cronometro._abiertos.remove(self)
            del self._marco  # retendría, en un ciclo, todo lo que calculó la acción
            for exterior in Cronometro._abiertos:
                exterior._antes = _ahora()


def en_curso() -> bool:
    """Si ahora mismo se ejecuta algo con plazo."""
    return bool(Cronometro._abiertos)


def dormir(segundos: float) -> None:
    """`time.sleep`, a ratos, para que entre uno y otro se pueda agotar un plazo."""
    fin = time.monotonic() + segundos
    while (falta := fin - time.monotonic()) > 0:
        _dormir(min(falta, _PULSO))


def _ahora() -> tuple[float, float]:
    return time.thread_time(), time.monotonic()


def _latir() -> None:
    while Cronometro._en_marcha.wait():
        _dormir(_PULSO)
        Cronometro._en_marcha.clear()
        if Cronometro._abiertos:
            Cronometro._en_marcha.set()
            Cronometro.en_cada_pulso()
            _thread.interrupt_main(_SENAL)


def _descontar(senal: int, marco: FrameType | None) -> None:
    if not Cronometro._abiertos or marco is None or marco.f_code.co_filename == __file__:
        return
    plazo = Cronometro._abiertos[-1]
    antes, plazo._antes = plazo._antes, _ahora()
    veces, apremia = 1, plazo.apremiadas is None
    while marco and marco is not plazo._marco:
        if "importlib._bootstrap" in marco.f_code.co_filename:
            return
        if str(marco.f_globals.get("__name__")).startswith(limites.DE_ENTRENAR):
            veces = plazo.veces_al_entrenar
        apremia = apremia or marco.f_code.co_name in (plazo.apremiadas or ())
        marco = marco.f_back
    veces *= 1 if apremia else limites.VECES_EN_UN_EXPERIMENTO
    cpu, reloj = (ahora - entonces for ahora, entonces in zip(plazo._antes, antes, strict=True))
    plazo.gastado += (reloj if cpu < _CPU_DE_QUIEN_DUERME else cpu) / veces
    if plazo.agotado and (marco or plazo.apremiadas is not None):
        raise Agotado
