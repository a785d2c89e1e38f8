"""Cada carpeta calificada, o cada archivo con notas de fuera, vista como una columna del libro."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from autograder.docente.calificacion.escala import Escala
from autograder.docente.calificacion.salida import A_MEDIAS, LIBRO
from autograder.docente.personas import Persona, nombre_libre
from autograder.docente.recepcion.lista import NO_SE_PRESENTO, SE_EXIME, TITULOS, leer_personas
from autograder.docente.recepcion.tablas import leer_tabla
from autograder.docente.recepcion.textos import a_numero, clave
from autograder.docente.tarea.hechos import Columna, Publicada
from autograder.docente.tarea.registro import leer_tarea
from autograder.errores import ErrorDeUso


@dataclass(frozen=True, eq=False)
class TareaDelPeriodo:
    """Una entrega del periodo, con las notas de toda la clase."""

    nombre: str
    ruta: Path
    filas: list[Publicada]
    escala: Escala
    de_fuera: bool = False
    libros_de_canvas: tuple[dict[str, Columna], ...] = ()
    """Las columnas de cada uno de los que recibió como lista."""


def nombrar(rutas: Sequence[Path]) -> dict[str, Path]:
    """El nombre de cada una o, si se repite, su ruta desde la carpeta que las contiene a todas."""
    enteras = [ruta.resolve() for ruta in rutas]
    for ruta, entera in zip(rutas, enteras, strict=True):
        if not ruta.exists():
            raise ErrorDeUso(f"No existe {ruta}.")
        if enteras.count(entera) > 1:
            raise ErrorDeUso(f"{ruta} está dos veces.")
    cortos = {ruta.stem if ruta.is_file() else ruta.name: ruta for ruta in enteras}
    if len(cortos) == len(enteras):
        return cortos
    comun = os.path.commonpath(enteras)
    return {ruta.relative_to(comun).as_posix(): ruta for ruta in enteras}


def de_una_carpeta(nombre: str, carpeta: Path, del_libro: Escala | None) -> TareaDelPeriodo:
    """Las últimas notas que dio esa carpeta, sea de esta versión o de una anterior."""
    if (carpeta / A_MEDIAS).exists():
        raise ErrorDeUso(f"La calificación de {carpeta} se interrumpió: repítela antes.")
    if (carpeta / LIBRO).exists():
        raise ErrorDeUso(f"{carpeta} es otro libro: indica las carpetas de sus entregas.")
    if not (tarea := leer_tarea(carpeta)).notas:
        raise ErrorDeUso(f"{carpeta} no es una carpeta calificada.")
    if not (escala := tarea.ultima("escala") or del_libro):
        raise ErrorDeUso(
            f"No sé en qué escala están las notas de {carpeta}: califícala de nuevo o, si es la "
            "del curso, indica «escala» en los ajustes del libro."
        )
    filas, libros = list(tarea.notas.values()), tuple(tarea.libros_de_canvas)
    return _en_su_escala(TareaDelPeriodo(nombre, carpeta, filas, escala, libros_de_canvas=libros))


def de_un_archivo(nombre: str, ruta: Path, escala: Escala) -> TareaDelPeriodo:
    """Notas puestas en otra parte, como las de un examen en papel, en la escala del libro."""
    tabla = leer_tabla(
        ruta,
        TITULOS | {"nota": "nota( final)?|calificacion|grade"},
        lambda datos: "nota" in datos and bool(datos - {"nota", "seccion", "grupo"}),
        "la cabecera: necesito una columna «nota» y otra como «nombre», «codigo» o «correo»",
        trae_notas=True,
    )
    if len(tabla.columnas["nota"]) > 1:
        raise ErrorDeUso(f"{ruta} tiene más de una columna de notas: deja solo una.")
    filas, usados, vistas = [], set[str](), dict[tuple[Persona, str], None]()
    for linea, persona in leer_personas(tabla).items():
        escrita = tabla.valor(tabla.filas[linea], "nota")
        if (persona, escrita) in vistas and (persona.codigos or persona.correo):
            continue  # la misma fila, repetida
        vistas[persona, escrita] = None
        persona = replace(
            persona, id_plataforma="", estudiante=nombre_libre(persona.nombre, usados)
        )
        if clave(escrita) in NO_SE_PRESENTO + SE_EXIME:
            filas.append(
                Publicada(persona, estado="exenta" if clave(escrita) in SE_EXIME else "sin entrega")
            )
        elif not clave(escrita):
            causa = (
                "Su casilla está vacía: escribe su nota, NP si no se presentó o EX si no le cuenta."
            )
            filas.append(Publicada(persona, estado="sin nota", causa=causa))
        else:
            try:
                filas.append(Publicada(persona, a_numero(escrita)))
            except ValueError as error:
                raise ErrorDeUso(f"{ruta}, fila {linea}: {error}; valen también NP y EX.") from None
    return _en_su_escala(TareaDelPeriodo(nombre, ruta, filas, escala, de_fuera=True))


def _en_su_escala(columna: TareaDelPeriodo) -> TareaDelPeriodo:
    for fila in columna.filas:
        if causa := columna.escala.por_que_no_cabe(fila.nota, fila.persona.estudiante):
            raise ErrorDeUso(f"En {columna.ruta}, {causa}.")
    return columna
