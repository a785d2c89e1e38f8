"""Lo que se decide en la aplicación: quién cambió qué, y cuándo. Solo se le añaden entradas.

Para calificar, el historial es un archivo de decisiones más. La rúbrica también sale de él, así
que un criterio editado cambia los puntos de todos los que lo llevan.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import msgspec

from autograder.disco import reemplazar
from autograder.docente.calificacion.salida import INTERNA
from autograder.docente.decisiones.archivo import ArchivoDeDecisiones, leer_archivos, leer_decision
from autograder.docente.marcas import Criterio
from autograder.docente.modelo import Decision
from autograder.errores import ErrorDeUso

HISTORIAL = f"{INTERNA}/historial.json"


class CambioDeAjustes(msgspec.Struct):
    """El texto de los ajustes antes y después, y las unidades que contaban."""

    antes: str
    despues: str
    unidades: tuple[str, ...]


class Entrada(msgspec.Struct, omit_defaults=True):
    """Lo que alguien guardó de una vez. Cambiar un campo pide otra versión y su migración."""

    id: str
    autor: str
    fecha: datetime
    decisiones: list[dict[str, Any]] = []
    """Como las de un archivo de decisiones."""
    parecidos: dict[str, int] = {}
    criterios: dict[str, Criterio | None] = {}
    """Los que crea o edita, por su identificador. `None` si lo borra."""
    ajustes: CambioDeAjustes | None = None
    archivos: list[str] = []
    """Los nombres de los que añadió. Lo que traen está en el registro, y no se deshace."""
    deshace: str = ""
    """El identificador de otra entrada, o el de una decisión de un archivo."""


class _Guardado(msgspec.Struct):
    version: Literal[1]
    entradas: tuple[Entrada, ...]


@dataclass(frozen=True)
class Historial:
    """Las entradas, de la primera a la última, y lo que queda en vigor tras ellas."""

    entradas: tuple[Entrada, ...] = ()

    def con(self, *entradas: Entrada) -> Historial:
        """El historial con esas entradas más."""
        nuevo = Historial((*self.entradas, *entradas))
        if list(nuevo.rubrica.values()) == list(self.rubrica.values()):
            # Con miles de entradas, leerlas todas otra vez se notaría en cada tecla.
            vars(nuevo)["decisiones"] = self.decisiones | self._leer(entradas)
        return nuevo

    @cached_property
    def deshechas(self) -> dict[str, Entrada]:
        """De cada cosa deshecha, la entrada que la deshace. Deshacer esa entrada la rehace."""
        deshechas = {}
        for entrada in reversed(self.entradas):
            if entrada.deshace and entrada.id not in deshechas:
                deshechas[entrada.deshace] = entrada
        return deshechas

    @property
    def vigentes(self) -> list[Entrada]:
        """Las entradas que nadie ha deshecho."""
        return [entrada for entrada in self.entradas if entrada.id not in self.deshechas]

    @cached_property
    def rubrica(self) -> dict[str, Criterio]:
        """Los criterios de todas las preguntas, en el orden en que se crearon."""
        criterios: dict[str, Criterio | None] = {}
        creadores: dict[str, str] = {}
        for entrada in self.entradas:
            for cual, criterio in entrada.criterios.items():
                creadores.setdefault(cual, entrada.id)
                if entrada.id not in self.deshechas:
                    criterios[cual] = criterio
        return {n: c for n, c in criterios.items() if c and creadores[n] not in self.deshechas}

    @cached_property
    def decisiones(self) -> dict[str, list[Decision]]:
        """Las de cada entrada, con los criterios como están hoy."""
        return self._leer(self.entradas)

    def _leer(self, entradas: Sequence[Entrada]) -> dict[str, list[Decision]]:
        return {
            e.id: [
                leer_decision(d, f"{e.autor} en la aplicación", self.rubrica) for d in e.decisiones
            ]
            for e in entradas
        }

    def guardar(self, carpeta: Path) -> None:
        """Lo escribe de una vez en esa carpeta de resultados, que hay que tener reservada."""
        datos = msgspec.json.encode(_Guardado(1, self.entradas))
        reemplazar(carpeta / HISTORIAL, datos, secreto=True)


@dataclass(frozen=True)
class Decisiones:
    """Todo lo decidido sobre una tarea fuera de sus ajustes: en archivos y en la aplicación."""

    archivos: Sequence[ArchivoDeDecisiones] = ()
    historial: Historial = Historial()

    @cached_property
    def del_historial(self) -> ArchivoDeDecisiones:
        """El historial, visto como un archivo en el que lo deshecho está anulado."""
        historial = self.historial
        anuladas = [
            *historial.deshechas,
            *(d.id for cual in historial.deshechas for d in historial.decisiones.get(cual, ())),
        ]
        pares = {par: veces for e in historial.vigentes for par, veces in e.parecidos.items()}
        todas = [decision for suyas in historial.decisiones.values() for decision in suyas]
        return ArchivoDeDecisiones("El historial", b"", todas, tuple(anuladas), pares, ())

    @property
    def todos(self) -> list[ArchivoDeDecisiones]:
        """Los archivos y el historial."""
        return [*self.archivos, self.del_historial]

    @property
    def parecidos(self) -> dict[str, int]:
        """De cada par, cuántas veces ha cambiado de lista."""
        veces = (par for archivo in self.todos for par in archivo.parecidos.items())
        return dict(sorted(veces))


def leer_decisiones(carpeta: Path, otros: Sequence[Path] = ()) -> Decisiones:
    """Las de esa carpeta de resultados, y las de esos otros archivos."""
    return Decisiones(leer_archivos(carpeta, otros), _leer_historial(carpeta / HISTORIAL))


def _leer_historial(ruta: Path) -> Historial:
    if not ruta.exists():
        return Historial()
    try:
        historial = Historial(msgspec.json.decode(ruta.read_bytes(), type=_Guardado).entradas)
        historial.decisiones  # noqa: B018
    except (msgspec.DecodeError, ValueError):
        raise ErrorDeUso(
            f"{ruta} está dañado o es de una versión más nueva. Guarda las decisiones tomadas en "
            "la aplicación: restáuralo, o actualiza el corrector."
        ) from None
    return historial
