"""Un cambio, en palabras: qué ajustes toca, a quién alcanza y cómo le queda la nota."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from autograder.docente.calificacion.claves import leer_texto
from autograder.docente.informes.acta import Acta
from autograder.docente.informes.formato import cifra
from autograder.docente.modelo import Calificacion
from autograder.docente.tarea.hechos import Publicada, Tarea

_NOMBRES = {
    "dispensas": "Comprobaciones de {} dadas por buenas",
    "puntos": "Puntos de {}",
    "pesos": "Peso de {}",
    "plazo": "Plazo, {}",
    "escala": "Escala, {}",
    "unidades": "Unidades que cuentan",
    "preguntas": "Cuentan las preguntas escritas",
    "intentos": "Intento que cuenta",
}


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


def en_los_ajustes(antes: str, despues: str) -> list[str]:
    """Una frase por cada valor que cambia de un texto a otro."""
    viejos, nuevos = (dict(_valores(leer_texto(t, Path(), dict))) for t in (antes, despues))
    frases = []
    for cual in (cual for cual in viejos | nuevos if viejos.get(cual) != nuevos.get(cual)):
        bloque, _, nombre = cual.partition(".")
        que = _NOMBRES.get(bloque, f"{bloque} {{}}").format(nombre)
        de = f" (antes, {viejos[cual]})" if cual in viejos else ""
        frases.append(f"{que.strip(' ,')}: {nuevos.get(cual, 'se quita')}{de}.")
    return frases or ["Cambia el texto de los ajustes."]


def _valores(datos: dict[str, Any], prefijo: str = "") -> Iterator[tuple[str, str]]:
    for nombre, valor in datos.items():
        if isinstance(valor, dict):
            yield from _valores(valor, f"{prefijo}{nombre.lower()}.")
        else:
            yield prefijo + nombre.lower(), _escrito(valor)


def _escrito(valor: object) -> str:
    if isinstance(valor, dict):
        return " ".join(f"{nombre} {_escrito(suyo)}" for nombre, suyo in valor.items())
    if isinstance(valor, list):
        return "; ".join(map(_escrito, valor))
    if isinstance(valor, bool):
        return "sí" if valor else "no"
    return f"«{valor}»" if isinstance(valor, str) else str(valor)


def _situacion(fila: Calificacion | Publicada, sobre: str) -> str:
    if fila.nota is None:
        return "sin nota, por revisar" if fila.estado == "revisar" else fila.estado
    return cifra(fila.nota) + sobre + ", por revisar" * (fila.estado == "revisar")
