"""Los ajustes de un periodo: los pesos de las entregas, los descartes y quién es quién."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import partial
from pathlib import Path
from string import Template
from typing import Any

from autograder.docente.calificacion import claves
from autograder.docente.calificacion.ajustes import leer_escala
from autograder.docente.calificacion.escala import Escala
from autograder.docente.recepcion.textos import a_numero
from autograder.texto import codificable


@dataclass(frozen=True)
class ExcepcionDelPeriodo:
    """Un bloque `[[excepcion]]`."""

    estudiante: str
    exento: tuple[str, ...] = ()
    """Las entregas que no cuentan en su media."""
    nota: Decimal | None = None
    """La del periodo, en lugar de esa media."""
    media: Decimal | None = None
    """La que tenía delante el docente al confirmar esa `nota`."""
    subir: bool = True
    bloque: int | None = None
    """Tras `repartir`, la posición del bloque que trae la `nota`."""


@dataclass(frozen=True)
class AjustesDelPeriodo:
    """El `ajustes.toml` de la carpeta del libro."""

    titulo: str = "Libro del periodo"
    pesos: dict[str, Decimal] = field(default_factory=dict)
    descartar: int = 0
    escala: Escala | None = None
    personas: tuple[tuple[str, ...], ...] = ()
    """En cada una, los `estudiante` con que figura en las entregas."""
    excepciones: tuple[ExcepcionDelPeriodo, ...] = ()


def plantilla(tareas: Sequence[str]) -> str:
    """El archivo con todo comentado, y con los nombres de esas entregas."""
    pesos = ", ".join(f"{json.dumps(tarea, ensure_ascii=False)} = 1" for tarea in tareas)
    primera = json.dumps(tareas[0], ensure_ascii=False)
    molde = Template(Path(__file__).with_name("ajustes.toml").read_text("utf-8"))
    return codificable(molde.substitute(PESOS=pesos, PRIMERA=primera))


def leer_ajustes(texto: str, ruta: Path, tareas: Sequence[str]) -> AjustesDelPeriodo:
    """Los ajustes de ese texto, para un libro con esas entregas. `ruta` es para los errores."""
    return claves.leer_texto(texto, ruta, partial(_ajustes, tareas=tareas))


def _ajustes(datos: dict[str, Any], tareas: Sequence[str]) -> AjustesDelPeriodo:
    leidos = claves.bloque(
        datos,
        titulo=claves.texto,
        pesos=claves.cifras_de(tareas),
        descartar=claves.entero(0, 1000),
        escala=lambda escala: leer_escala(escala) if escala != {} else None,
        persona=lambda bloques: tuple(map(_persona, claves.lista(bloques))),
        excepcion=lambda bloques: tuple(_excepcion(b, tareas) for b in claves.lista(bloques)),
    )
    personas, excepciones = leidos.pop("persona", ()), leidos.pop("excepcion", ())
    ajustes = AjustesDelPeriodo(personas=personas, excepciones=excepciones, **leidos)
    if ajustes.pesos and (faltan := [tarea for tarea in tareas if tarea not in ajustes.pesos]):
        raise ValueError(f"a «pesos» le falta {', '.join(faltan)}")
    cuentan = sum(ajustes.pesos.get(tarea) != 0 for tarea in tareas)
    if ajustes.descartar >= cuentan:
        raise ValueError("con esos «pesos» y ese «descartar» no queda ninguna entrega que cuente")
    return ajustes


def _persona(datos: object) -> tuple[str, ...]:
    leidos = claves.bloque(datos, es=lambda es: tuple(map(claves.texto, claves.lista(es))))
    if not leidos.get("es"):
        raise ValueError("a un bloque le falta «es»")
    return tuple(leidos["es"])


def _excepcion(datos: object, tareas: Sequence[str]) -> ExcepcionDelPeriodo:
    def entregas(nombres: object) -> tuple[str, ...]:
        return tuple(
            claves.elegir(nombre, tareas, "la entrega") for nombre in claves.lista(nombres)
        )

    leidos = claves.bloque(
        datos,
        estudiante=claves.texto,
        exento=entregas,
        nota=a_numero,
        media=a_numero,
        subir=claves.si_o_no,
        motivo=claves.texto,
    )
    if "estudiante" not in leidos:
        raise ValueError("a un bloque le falta «estudiante»")
    if not leidos.keys() & {"exento", "nota", "subir"}:
        raise ValueError("a un bloque le falta «exento», «nota» o «subir»")
    if "media" in leidos and "nota" not in leidos:
        raise ValueError("«media» solo confirma una «nota», y a su bloque le falta")
    leidos.pop("motivo", None)
    return ExcepcionDelPeriodo(**leidos)
