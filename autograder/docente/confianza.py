"""Qué carpetas de resultados son de quien usa esta cuenta.

Una carpeta nombra su temario o su curso, que son código, y puede dar permiso para no aislar. La
aplicación abre las que encuentra, y una puede venir en una entrega: por eso se anota fuera de ella.
"""

from __future__ import annotations

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from autograder import disco
from autograder.errores import ErrorDeUso

_anotadas: set[Path] = set()
"""Las de este proceso, que valen aunque no se haya podido escribir su constancia."""


class Ajena(ErrorDeUso):
    """No se ha abierto una carpeta, porque no consta que sea propia."""

    def __init__(self, carpeta: Path) -> None:
        self.carpeta = carpeta
        super().__init__(
            f"No consta que hayas calificado tú en «{carpeta}», y abrirla puede ejecutar código "
            "con tus permisos. Si es tuya o de un colega, ábrela: no volveré a preguntarlo. Si "
            "venía en una entrega, no la abras."
        )


def dar_por_propia(carpeta: Path) -> None:
    """Vale mientras no cambie de sitio."""
    if (constancia := _constancia(carpeta)) not in _anotadas:
        _anotadas.add(constancia)
        with suppress(OSError):
            disco.reemplazar(constancia, b"")


def exigir_que_sea_propia(carpeta: Path) -> None:
    """Lo es si esta cuenta ha calificado en ella, o la ha dado por propia."""
    if (constancia := _constancia(carpeta)) not in _anotadas and not constancia.exists():
        raise Ajena(carpeta)


def _constancia(carpeta: Path) -> Path:
    return disco.en_la_cache("tareas", hashlib.sha256(os.fsencode(carpeta.resolve())).hexdigest())
