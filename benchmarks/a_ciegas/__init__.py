"""Respuestas que un modelo escribió con solo los enunciados a la vista, por tandas.

Cada respuesta mala dice su `error`. Un modelo comparó con él cada mensaje que recibió, y anotó sus
diagnósticos en `ciertos`, `vagos` (no dicen nada falso, ni tampoco la causa) o `falsos`. Si un
nombre solo acierta cuando el mensaje señala el sitio, `dice` es el texto que debe traer.

Desde la tanda 5, cada una dice además cuántos `errores` tiene y si `lanza` una excepción, y en
`al_estrenarse`, si su mensaje fue vago o falso la primera vez que se corrigió.
"""

from __future__ import annotations

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from autograder import cargar
from autograder.docente.autoria.catalogo import Variante
from autograder.resultado import ResultadoFuncion

CARPETA = Path(__file__).parent


@dataclass(frozen=True)
class Respuesta(Variante):
    """Una respuesta, con lo que se ha juzgado de sus diagnósticos."""

    ciertos: tuple[str, ...] = ()
    vagos: tuple[str, ...] = ()
    dice: str = ""
    errores: int | None = None
    lanza: bool = False

    def juicio(self, resultado: ResultadoFuncion) -> Literal["concreto", "vago", "falso"]:
        """Un solo diagnóstico falso, o aún sin juzgar, hace falso todo el mensaje."""
        if set(resultado.diagnosticos) - {*self.ciertos, *self.vagos}:
            return "falso"
        acierta = resultado.diagnostico in self.ciertos and self.dice in resultado.explicacion
        return "concreto" if acierta else "vago"


def tandas() -> list[int]:
    """Los números de las que hay."""
    return sorted(int(ruta.stem.partition("_")[2]) for ruta in CARPETA.glob("errores_*.toml"))


def respuestas(ruta: Path) -> list[Respuesta]:
    """Las de un archivo de respuestas buenas o malas."""
    return [
        Respuesta(
            cargar().funciones[funcion].unidad,
            funcion,
            nombre,
            datos["codigo"],
            datos.get("error", ""),
            ciertos=tuple(datos.get("ciertos", ())),
            vagos=tuple(datos.get("vagos", ())),
            dice=datos.get("dice", ""),
            errores=datos.get("errores"),
            lanza=datos.get("lanza", False),
        )
        for funcion, suyas in tomllib.loads(ruta.read_text("utf-8")).items()
        for nombre, datos in suyas.items()
    ]
