"""Lo que ha pasado en las celdas del cuaderno abierto, que no se deduce de sus variables."""

from __future__ import annotations

import re
import sys
import time
from dataclasses import dataclass
from typing import Any

from autograder.estudiante.importador import consola, vecinos

_CON_UN_NOMBRE = re.compile(r"^(comprobar|pista)\( *(\w+) *\)")


@dataclass
class Definicion:
    """La última vez que se ejecutó una celda con el `def` de una función del curso."""

    celda: str
    hora: float
    funcion: Any
    """Lo que quedó en memoria con su nombre."""
    error: BaseException | None
    """El de la celda, si falló sin redefinirla: en memoria sigue la definición anterior."""


definiciones: dict[str, Definicion] = {}
"""De la más antigua a la más reciente."""
celdas: list[object] = []
"""Cuál es cada una de las que se han ejecutado: su identificador o, si no lo trae, su texto."""
_antes: dict[str, Any] = {}


def variables() -> dict[str, Any]:
    """Las del cuaderno abierto."""
    ipython = consola()
    return ipython.user_ns if ipython else vars(sys.modules["__main__"])


def seguir_las_celdas() -> None:
    """Desde ahora se anota cada celda que se ejecuta."""
    if ipython := consola():
        ipython.events.register("pre_run_cell", _al_empezar)
        ipython.events.register("post_run_cell", _al_acabar)
        ipython.input_transformers_post.append(lambda lineas: list(map(_por_su_nombre, lineas)))


def _al_empezar(celda: Any) -> None:
    celdas.append(getattr(celda, "cell_id", None) or celda.raw_cell)
    _antes.update({nombre: variables().get(nombre) for nombre in vecinos().temario.funciones})


def _al_acabar(hecho: Any) -> None:
    texto = hecho.info.raw_cell if hecho else ""
    for nombre in filter(_antes.__contains__, re.findall(r"(?m)^\s*def\s+(\w+)", texto)):
        funcion = variables().get(nombre)
        error = hecho.error_before_exec or hecho.error_in_exec
        definiciones.pop(nombre, None)
        sigue_igual = funcion is _antes[nombre]
        definiciones[nombre] = Definicion(
            texto, time.time(), funcion, error if sigue_igual else None
        )


def _por_su_nombre(linea: str) -> str:
    """Si `f` aún no existe, `comprobar(f)` daría un `NameError` antes de poder explicar por qué."""
    llamada = _CON_UN_NOMBRE.match(linea)
    if not llamada or llamada[2] in variables() or llamada[2] not in vecinos().temario.funciones:
        return linea
    return f'{llamada[1]}("{llamada[2]}"){linea[llamada.end() :]}'
