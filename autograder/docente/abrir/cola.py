"""Lo que tarda, o ejecuta código de estudiantes, se hace aparte y de uno en uno.

Así no depende de la pestaña que lo pidió, y el corrector nunca se usa desde dos hilos.
"""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from typing import Any, TypeVar

T = TypeVar("T")


class Cerrando(Exception):
    """La aplicación se cierra. Lo ya corregido queda guardado, y se retoma al abrirla."""


@dataclass
class Encargo:
    """Algo que se ha pedido, y por dónde va."""

    clave: str
    titulo: str
    cerrando: threading.Event
    futuro: Future[Any] = field(default_factory=Future)
    hechas: int = 0
    total: int = 0
    participio: str = "Corregidas"

    def avisar(self, hechas: int, total: int) -> None:
        """Anota cuántas entregas van corregidas."""
        if self.cerrando.is_set():
            raise Cerrando
        self.hechas, self.total = hechas, total

    @property
    def avance(self) -> str:
        """Por dónde va, en una frase."""
        if not (self.futuro.running() or self.futuro.done()):
            return "Espera a que termine otra calificación."
        if not self.total:
            return "Leyendo las entregas."
        if self.hechas == self.total:
            return "Terminando."
        return f"{self.participio} {self.hechas} de {self.total}."


class EnCurso(Exception):
    """El encargo aún no ha terminado."""

    def __init__(self, encargo: Encargo) -> None:
        self.encargo = encargo


class Cola:
    """Los encargos cuyo resultado nadie ha recogido todavía, por su clave."""

    def __init__(self) -> None:
        self.encargos: dict[str, Encargo] = {}
        self.segundos_sin_avisar: float | None = 1.5
        """Lo que acaba antes no llega a mostrar su avance. Con `None`, se espera a que acabe."""
        self._hilo = ThreadPoolExecutor(1)
        self._cerrando, self._candado = threading.Event(), threading.Lock()

    def encargar(self, clave: str, titulo: str, hacer: Callable[[Encargo], object]) -> Encargo:
        """Lo pone a la cola, salvo que ya haya uno con esa clave."""
        with self._candado:
            if clave not in self.encargos:
                encargo = Encargo(clave, titulo, self._cerrando)
                encargo.futuro = self._hilo.submit(hacer, encargo)
                self.encargos[clave] = encargo
            return self.encargos[clave]

    def resultado(self, clave: str, titulo: str, hacer: Callable[[Encargo], T]) -> T:
        """Lo que devuelve o lanza `hacer`. Si tarda, lanza `EnCurso`: hay que pedirlo otra vez."""
        encargo = self.encargar(clave, titulo, hacer)
        if not wait([encargo.futuro], self.segundos_sin_avisar).done:
            raise EnCurso(encargo)
        self.encargos.pop(clave, None)
        return encargo.futuro.result()

    def cerrar(self) -> None:
        """Corta lo que se está corrigiendo, y descarta lo que esperaba."""
        self._cerrando.set()
        self._hilo.shutdown(cancel_futures=True)
