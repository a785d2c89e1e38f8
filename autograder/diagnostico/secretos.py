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
    # Una comprobación que no dio sus puntos no debe figurar como cumplida.
    publico.comprobadas = secreto.comprobadas | {p: f for p, f in publico.comprobadas.items() if f}
    return repetidos


def basico_que_el_kit_no_ve(
    fallos: list[Fallo], secreto: Ejercicio, publico: Ejercicio
) -> Fallo | None:
    """El fallo con un caso básico secreto de una función que acierta todos los básicos públicos."""
    fallados = [caso for caso in secreto.grupos["valores"] if not secreto.acierta(caso)]
    fallo = next((fallo for fallo in fallos if fallo.caso in fallados), None)
    return fallo if fallo and all(map(publico.acierta, publico.grupos["valores"])) else None
