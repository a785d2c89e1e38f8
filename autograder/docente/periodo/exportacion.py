"""La columna del libro, tal como sale en una exportación de Moodle o de Canvas."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path

import msgspec

from autograder.docente.calificacion.claves import sugerencia
from autograder.docente.personas import CANVAS, MOODLE, Persona
from autograder.docente.recepcion.lista import (
    TAREA_DE_CANVAS,
    TITULOS,
    leer_casilla,
    leer_lista,
    numero_de_tarea,
)
from autograder.docente.recepcion.tablas import leer_tabla
from autograder.docente.recepcion.textos import clave
from autograder.docente.tarea.hechos import Casilla, Columna
from autograder.errores import ErrorDeUso

TITULOS_DE_LA_FECHA = (
    "Última descarga de este curso",
    "Último descargado desde este curso",
    "Last downloaded from this course",
)
"""Así llama Moodle a la fecha de una exportación en español, en el de México y en inglés."""
_NOTA_DE_MOODLE = re.compile(r"(.*) \(real\)", re.I | re.S)


@dataclass(frozen=True)
class Exportada:
    """Lo que tenía cada cuenta en esa columna."""

    plataforma: str
    casillas: dict[str, Casilla]
    cabecera: str = ""
    """En Canvas, la de la columna, si no hay otra que se llame igual."""
    maxima: Decimal | None = None
    fechas: dict[str, int] = field(default_factory=dict)
    """En Moodle, cuándo se exportó cada casilla, en segundos desde 1970."""


def cuentas(persona: Persona) -> dict[str, str]:
    """Por plataforma, con qué la reconoce al importar: su correo en Moodle, y su número."""
    senas = {MOODLE: persona.correo, CANVAS: persona.id_plataforma * (persona.plataforma == CANVAS)}
    return {plataforma: _cuenta(plataforma, sena) for plataforma, sena in senas.items() if sena}


def _cuenta(plataforma: str, sena: str) -> str:
    return f"{plataforma} {sena.casefold()}"


def huella(columnas: Mapping[str, Columna]) -> str:
    """Distingue un libro de Canvas de los demás."""
    return hashlib.sha256(msgspec.json.encode(columnas)).hexdigest()[:16]


def de_canvas(columnas: Mapping[str, Columna], titulo: str, sabida: str) -> Iterator[Exportada]:
    """La que tiene el número de la cabecera `sabida` o, si no está, las que se llaman así."""
    suyas = [c for c in columnas if numero_de_tarea(c) == numero_de_tarea(sabida)] or [
        c for c in columnas if clave(titulo) in (clave(c), clave(TAREA_DE_CANVAS.sub(r"\1", c)))
    ]
    for cabecera in suyas:
        casillas = {_cuenta(CANVAS, n): suya for n, suya in columnas[cabecera].casillas.items()}
        yield Exportada(CANVAS, casillas, cabecera * (len(suyas) == 1), columnas[cabecera].maxima)


def leer_exportacion(ruta: Path, titulo: str, sabida: str) -> list[Exportada]:
    """Las columnas del libro en ese archivo. Los otros argumentos son los de `de_canvas`."""
    if not ruta.is_file():
        raise ErrorDeUso(f"No existe el archivo {ruta}.")
    if columnas := leer_lista(ruta).columnas:
        halladas = list(de_canvas(columnas, titulo, sabida))
        nombres = [TAREA_DE_CANVAS.sub(r"\1", cabecera) for cabecera in columnas]
    else:
        halladas, nombres = _de_moodle(ruta, titulo)
    if not halladas:
        raise ErrorDeUso(
            f"{ruta} no trae las notas de «{titulo}»{sugerencia(titulo, nombres)}. Si esa columna "
            "se llama de otro modo, escribe su nombre en «titulo», en los ajustes. Si aún no "
            "existe, no hace falta ninguna exportación."
        )
    return halladas


def _de_moodle(ruta: Path, titulo: str) -> tuple[list[Exportada], list[str]]:
    """Moodle titula cada nota «Nombre (Real)» o «Tarea: Nombre (Real)». Da también esos nombres."""
    tabla = leer_tabla(
        ruta,
        {"correo": TITULOS["correo"], "fecha": "|".join(map(clave, TITULOS_DE_LA_FECHA))},
        lambda datos: "correo" in datos,
        "los correos de una exportación de Moodle, ni las tareas de una de Canvas",
    )
    filas = {_cuenta(MOODLE, tabla.valor(f, "correo")): f for f in tabla.filas.values()}
    escritas = {cuenta: tabla.valor(fila, "fecha") for cuenta, fila in filas.items()}
    fechas = {cuenta: int(f) for cuenta, f in escritas.items() if re.fullmatch("[0-9]{10}", f)}
    nombres = {i: m[1] for i, c in enumerate(tabla.cabecera) if (m := _NOTA_DE_MOODLE.fullmatch(c))}
    suyas = [i for i, nombre in nombres.items() if clave(nombre) == clave(titulo)] or [
        i for i, nombre in nombres.items() if clave(nombre.partition(":")[2]) == clave(titulo)
    ]
    halladas = [
        Exportada(MOODLE, {c: leer_casilla(fila[i]) for c, fila in filas.items()}, fechas=fechas)
        for i in suyas
    ]
    return halladas, list(nombres.values())
