"""Qué carpetas de resultados y qué cursos de nbgrader son de quien usa esta cuenta.

Una carpeta de resultados nombra su temario o su curso, que son código y corren sin confinar. Como
puede venir dentro de una entrega, que es propia se anota fuera de ella.
"""

from __future__ import annotations

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from autograder import disco
from autograder.docente.tarea.cursos import CONFIGURACION, LIBRO, entrega_suelta
from autograder.docente.tarea.orden import escrita
from autograder.docente.tarea.registro import REGISTRO
from autograder.errores import ErrorDeUso

_anotadas: set[Path] = set()
"""Las de este proceso, que valen aunque no se haya podido escribir su constancia."""


class Ajena(ErrorDeUso):
    """No se ha abierto una carpeta de resultados, porque no consta que sea propia."""

    def __init__(self, carpeta: Path) -> None:
        self.carpeta = carpeta
        self.riesgo = (
            f"No consta que hayas calificado tú en «{carpeta}», y abrirla puede ejecutar código "
            "con tus permisos. Si venía en una entrega, no la abras."
        )
        super().__init__(f"{self.riesgo}\nSi es tuya o de un colega, {_como_confiar(carpeta)}")


def dar_por_propia(carpeta: Path) -> None:
    """Vale mientras siga en su sitio. Una de resultados, también si se mueve sin cambiarla."""
    for constancia in _constancias(carpeta) - _anotadas:
        _anotadas.add(constancia)
        with suppress(OSError):
            disco.reemplazar(constancia, b"")


def confiar(carpeta: Path) -> None:
    """`autograder confiar`. Solo sirve si queda escrito, así que no calla un error."""
    if not carpeta.is_dir():
        raise ErrorDeUso(f"No existe la carpeta {carpeta}.")
    for constancia in _constancias(carpeta):
        disco.reemplazar(constancia, b"")


def es_propia(carpeta: Path) -> bool:
    """Lo es si esta cuenta ha calificado en ella, o la ha dado por propia."""
    return any(c in _anotadas or c.exists() for c in _constancias(carpeta))


def exigir_que_sea_propia(carpeta: Path) -> None:
    """Antes de ejecutar el temario o el curso que recuerda una carpeta de resultados."""
    if not es_propia(carpeta):
        raise Ajena(carpeta)


def exigir_que_solo_sea_un_curso(raiz: Path, temario: Path | None = None) -> None:
    """Antes de ejecutar su configuración, que entre unas entregas puede ser de un estudiante.

    Quien da una carpeta que solo tiene un curso quiere ejecutarlo, como con nbgrader.
    """
    if not es_propia(raiz) and (suelta := entrega_suelta(raiz, temario)):
        raise ErrorDeUso(
            f"No he ejecutado nada: {raiz} parece un curso de nbgrader, pero también tiene "
            f"«{suelta.name}», que puede ser una entrega. La configuración de un curso corre con "
            f"tus permisos.\nSi son entregas, saca de ahí {CONFIGURACION} y {LIBRO}.\n"
            f"Si es tu curso, {_como_confiar(raiz)}"
        )
    dar_por_propia(raiz)


def _como_confiar(carpeta: Path) -> str:
    return f"escribe esto una vez y repite la orden:\n  {escrita('confiar', str(carpeta))}"


def _constancias(carpeta: Path) -> set[Path]:
    """Una por su ruta y, si guarda una tarea, otra por su registro, que nadie puede adivinar."""
    senas = [os.fsencode(carpeta.resolve())]
    with suppress(OSError):
        senas.append(b"\0" + (carpeta / REGISTRO).read_bytes())
    return {disco.en_la_cache("tareas", hashlib.sha256(sena).hexdigest()) for sena in senas}
