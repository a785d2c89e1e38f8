"""A quién alcanza un cambio, y cómo le queda la nota."""

from __future__ import annotations

import difflib
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from autograder.docente.informes.acta import Acta
from autograder.docente.informes.formato import cifra
from autograder.docente.modelo import Calificacion
from autograder.docente.tarea.hechos import Publicada, Tarea
from autograder.texto import recortado


@dataclass(frozen=True)
class Efecto:
    """Lo que le pasa a un estudiante."""

    nombre: str
    antes: str
    """Vacío si es nuevo en la clase."""
    ahora: str
    revisar: list[str]
    """Por qué su nota aún no saldría."""


def efectos(
    antes: Tarea, filas: Iterable[Calificacion], acta: Acta, aunque_no_cambien: Collection[str] = ()
) -> list[Efecto]:
    """Los de quienes cambian de nota, de estado o de entrega respecto a lo anotado en `antes`."""
    todos, escala = [], antes.ultima("escala")
    otra_escala = escala is not None and escala.maxima != acta.ajustes.escala.maxima
    for fila in filas:
        tenia = antes.notas.get(quien := fila.entrega.estudiante)
        de = (
            _situacion(tenia, f" sobre {cifra(escala.maxima)}" if otra_escala else "")
            if tenia
            else ""
        )
        a = _situacion(fila, f" sobre {cifra(acta.ajustes.escala.maxima)}" * otra_escala)
        reentrega = tenia is not None and tenia.huella not in ("", fila.entrega.huella)
        if de != a or reentrega or quien in aunque_no_cambien:
            nombre = acta.nombre_de(fila) + ", con otro intento" * reentrega
            todos.append(Efecto(nombre, de, a, fila.revisar))
    return todos


def lineas_cambiadas(antes: str, despues: str) -> list[str]:
    """Las de los ajustes que se quitan y las que se ponen, cada una con su signo."""
    lineas = difflib.ndiff(antes.splitlines(), despues.splitlines())
    return [f"`{recortado(linea)}`" for linea in lineas if linea[0] in "+-" and linea[2:].strip()]


def _situacion(fila: Calificacion | Publicada, sobre: str) -> str:
    if fila.nota is None:
        return "sin nota, por revisar" if fila.estado == "revisar" else fila.estado
    return cifra(fila.nota) + sobre + ", por revisar" * (fila.estado == "revisar")
