"""La columna del libro, tal como sale en una exportación de Moodle o de Canvas."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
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
    huella: str
    """La distingue de otra exportación, aunque esa columna sea igual en las dos."""
    cabecera: str = ""
    """En Canvas, la de la columna, si no hay otra que se llame igual."""
    maxima: Decimal | None = None
    fecha: int = 0
    """En Moodle, cuándo se hizo, en segundos desde 1970."""


def cuentas(persona: Persona) -> dict[str, str]:
    """Por plataforma, con qué la reconoce al importar: su correo en Moodle, y su número."""
    senas = {MOODLE: persona.correo, CANVAS: persona.id_plataforma * (persona.plataforma == CANVAS)}
    return {plataforma: _cuenta(plataforma, sena) for plataforma, sena in senas.items() if sena}


def _cuenta(plataforma: str, sena: str) -> str:
    return f"{plataforma} {sena.casefold()}"


def _huella(plataforma: str, *datos: object) -> str:
    return f"{plataforma} {hashlib.sha256(msgspec.json.encode(datos)).hexdigest()[:16]}"


def se_llama(cabecera: str, titulo: str) -> bool:
    """Si esa cabecera de Canvas es la de ese título, con su número o sin él."""
    return clave(titulo) in (clave(cabecera), clave(TAREA_DE_CANVAS.sub(r"\1", cabecera)))


def de_canvas(columnas: Mapping[str, Columna], titulo: str, sabida: str) -> Iterator[Exportada]:
    """La que tiene el número de la cabecera `sabida` o, si no está, las que se llaman así."""
    suyas = [c for c in columnas if numero_de_tarea(c) == numero_de_tarea(sabida)]
    suyas = suyas or [cabecera for cabecera in columnas if se_llama(cabecera, titulo)]
    for cabecera in suyas:
        columna, huella = columnas[cabecera], _huella(CANVAS, cabecera, columnas)
        casillas = {_cuenta(CANVAS, numero): suya for numero, suya in columna.casillas.items()}
        yield Exportada(CANVAS, casillas, huella, cabecera * (len(suyas) == 1), columna.maxima)


def leer_exportacion(ruta: Path, titulo: str, sabida: str) -> Exportada:
    """La columna del libro en ese archivo. Los otros argumentos son los de `de_canvas`."""
    if not ruta.is_file():
        raise ErrorDeUso(f"«{ruta}» no existe, o no es un archivo.")
    if columnas := leer_lista(ruta).columnas:
        halladas = list(de_canvas(columnas, titulo, sabida))
        nombres = [TAREA_DE_CANVAS.sub(r"\1", cabecera) for cabecera in columnas]
    else:
        halladas, nombres = _de_moodle(ruta, titulo)
    if not halladas:
        raise ErrorDeUso(
            f"{ruta} no trae las notas de «{titulo}»{sugerencia(titulo, nombres)}. Si esa columna "
            "se llama de otro modo, escribe su nombre en «titulo», en los ajustes del libro. Si "
            "aún no existe, créala, o repite sin ninguna exportación."
        )
    if halladas[1:]:
        raise ErrorDeUso(f"{ruta} trae más de una columna «{titulo}»: deja ese nombre solo a una.")
    # Dos exportaciones de Canvas pueden ser idénticas, con un cambio y su vuelta atrás entre ellas.
    return replace(halladas[0], huella=f"{halladas[0].huella} {ruta.stat().st_mtime_ns}")


def fecha_de_canvas(ruta: Path) -> float:
    """Cuándo se exportó. Canvas lo pone en el nombre, que no cambia al descargarlo otra vez."""
    fechas = [ruta.stat().st_mtime]
    for escrita in re.findall(r"\d{4}-\d\d-\d\dT\d{4}", ruta.name):
        with suppress(ValueError, OSError):  # no es una fecha
            fechas.append(datetime.strptime(escrita, "%Y-%m-%dT%H%M").timestamp())
    return min(fechas)


def _de_moodle(ruta: Path, titulo: str) -> tuple[list[Exportada], list[str]]:
    """Moodle titula cada nota «Nombre (Real)» o «Tarea: Nombre (Real)». Da también esos nombres."""
    tabla = leer_tabla(
        ruta,
        {"correo": TITULOS["correo"], "fecha": "|".join(map(clave, TITULOS_DE_LA_FECHA))},
        lambda datos: "correo" in datos,
        "los correos de una exportación de Moodle, ni las tareas de una de Canvas",
    )
    nombres = {i: m[1] for i, c in enumerate(tabla.cabecera) if (m := _NOTA_DE_MOODLE.fullmatch(c))}
    suyas = _las_de(titulo, nombres)
    sin_el_tipo = {i: cabecera.rpartition(" (")[0] for i, cabecera in enumerate(tabla.cabecera)}
    if not nombres or (not suyas and _las_de(titulo, sin_el_tipo)):
        raise ErrorDeUso(
            f"{ruta} no trae «{titulo}» como nota de tipo «Real». En Moodle, exporta las "
            "calificaciones del curso con ese tipo, y no la hoja de una tarea."
        )
    filas = {_cuenta(MOODLE, tabla.valor(f, "correo")): f for f in tabla.filas.values()}
    filas.pop(_cuenta(MOODLE, ""), None)
    fechas = {tabla.valor(fila, "fecha") for fila in filas.values()}
    if not fechas or not all(re.fullmatch("[0-9]{10}", fecha) for fecha in fechas):
        raise ErrorDeUso(
            f"A {ruta} le falta la columna «{TITULOS_DE_LA_FECHA[0]}», o se ha alterado. Expórtalo "
            "otra vez, y no lo abras en una hoja de cálculo."
        )
    columnas = ({cuenta: leer_casilla(fila[i]) for cuenta, fila in filas.items()} for i in suyas)
    huella, fecha = _huella(MOODLE, filas), int(min(fechas))
    halladas = [Exportada(MOODLE, c, huella, fecha=fecha) for c in columnas]
    return halladas, list(nombres.values())


def _las_de(titulo: str, nombres: Mapping[int, str]) -> list[int]:
    return [i for i, nombre in nombres.items() if clave(nombre) == clave(titulo)] or [
        i for i, nombre in nombres.items() if clave(nombre.partition(":")[2]) == clave(titulo)
    ]
