"""Repite con los casos públicos lo que falló con los secretos, para poder mostrar la entrada."""

from __future__ import annotations

from typing import Any

from autograder.comprobaciones.ejercicio import Ejercicio, Fallo
from autograder.diagnostico.hallazgo import MODIFICA


def repetir(fallos: list[Fallo], secreto: Ejercicio, publico: Ejercicio) -> list[Fallo]:
    """Repite con los casos públicos solo las comprobaciones cuya entrada se puede llegar a mostrar.

    De las siguientes basta la causa que ya demostraron con los secretos.
    """
    pruebas: dict[Fallo | None, Any] = {f: prueba for prueba, f in secreto.comprobadas.items()}
    repetidos: list[Fallo] = []
    for fallo in fallos:
        if fallo.diagnostico == MODIFICA or all(f.diagnostico == MODIFICA for f in repetidos):
            repetidos += filter(None, [pruebas[fallo].pasar(publico)])
        elif fallo.diagnostico:
            repetidos.append(fallo)
    publico.comprobadas = secreto.comprobadas | publico.comprobadas
    return repetidos
