"""El código de los archivos de un intento, para mostrarlo o compararlo. No ejecuta nada."""

from __future__ import annotations

from contextlib import suppress

from autograder.docente.modelo import Intento
from autograder.entrega.celdas import leer_celdas
from autograder.errores import EntregaIlegible


def codigo_entregado(intento: Intento | None) -> dict[str, str]:
    """El código de cada archivo que se puede leer, por su nombre."""
    codigos = {}
    # Lo que no se puede leer ya tiene su causa en la corrección.
    with suppress(Exception):
        for nombre, datos in intento.leer().contenido.items() if intento else ():
            with suppress(EntregaIlegible):
                celdas = leer_celdas(nombre, datos)
                codigos[nombre] = "\n\n".join(c.texto for c in celdas if c.es_codigo)
    return codigos
