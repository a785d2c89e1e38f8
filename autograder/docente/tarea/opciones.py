"""Junta las opciones de una orden con las que la carpeta recuerda."""

from __future__ import annotations

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from autograder.docente.calificacion.ajustes import (
    AJUSTES,
    Ajustes,
    con_unidades,
    interpretar_ajustes,
    plantilla,
)
from autograder.docente.recepcion.textos import a_texto
from autograder.docente.tarea.hechos import Opciones, Tarea
from autograder.docente.tarea.orden import Orden, pregunta
from autograder.errores import ErrorDeUso
from autograder.temario import Temario, cargar


def recordar(ruta: Path, carpeta: Path) -> tuple[str, ...]:
    """Dos formas de volver a esa ruta: una vale si se mueve la carpeta, y otra si se mueve todo."""
    with suppress(ValueError):  # en Windows pueden estar en discos distintos
        return Path(os.path.relpath(ruta.resolve(), carpeta.resolve())).as_posix(), str(
            ruta.resolve()
        )
    return (str(ruta.resolve()),)


def hallar(rutas: tuple[str, ...], carpeta: Path, que: str) -> Path:
    """La primera de las rutas de `recordar` que sigue existiendo."""
    for ruta in rutas:
        if (hallada := (carpeta / ruta).resolve()).exists():
            return hallada
    raise ErrorDeUso(f"{carpeta} se calificó con {rutas[-1]}, que ya no está ahí: indica {que}.")


def opciones_en_vigor(orden: Orden, tarea: Tarea) -> tuple[Opciones, Ajustes, Temario]:
    """Las que valen para calificar una descarga, con los ajustes y el temario que nombran."""
    antes, temario = tarea.opciones, _temario(orden, tarea)
    opciones = _con_sus_ajustes(orden, tarea, temario)
    ajustes = interpretar_ajustes(
        opciones.ajustes, orden.ajustes or orden.salida / AJUSTES, temario
    )
    unidades = orden.unidades
    if not unidades and ajustes.unidades in ((), _unidades_de(antes.ajustes, temario)):
        unidades = antes.unidades  # si no, se acaban de escribir otras en los ajustes
    ajustes = con_unidades(ajustes, unidades, temario)
    propio = temario.carpeta != cargar().carpeta
    opciones = replace(
        opciones,
        unidades=ajustes.unidades if unidades else (),
        temario=recordar(temario.carpeta, orden.salida) if propio else (),
        tarea=orden.tarea or antes.tarea,
    )
    return opciones, ajustes, temario


def _temario(orden: Orden, tarea: Tarea) -> Temario:
    if orden.temario:
        return cargar(orden.temario)
    if tarea.opciones.temario:
        return cargar(hallar(tarea.opciones.temario, orden.salida, "su carpeta con --temario"))
    if tarea.recien_migrada and set(tarea.ultima("funciones") or ()) - cargar().funciones.keys():
        raise ErrorDeUso(
            f"{orden.salida} se calificó con otro temario, y no consta cuál. Indícalo una vez con "
            "--temario DIR, y lo recordará."
        )
    return cargar()


def _unidades_de(texto: str, temario: Temario) -> tuple[str, ...]:
    with suppress(ErrorDeUso):  # pueden ser de otro temario
        return interpretar_ajustes(texto, Path(AJUSTES), temario).unidades
    return ()


def _con_sus_ajustes(orden: Orden, tarea: Tarea, temario: Temario) -> Opciones:
    """Mandan los últimos que dio el docente, con `--ajustes` o editando los de la carpeta.

    El archivo de la carpeta muestra los que están en vigor, salvo que lo haya escrito él.
    """
    antes, archivo = tarea.opciones, orden.salida / AJUSTES
    suyos = a_texto(archivo.read_bytes()) if archivo.exists() else None
    editados = suyos not in (None, antes.ajustes_de_la_carpeta)
    if orden.ajustes:
        texto = a_texto(orden.ajustes.read_bytes())
    elif tarea.recien_migrada and tarea.legado and tarea.legado.sin_ajustes:
        raise ErrorDeUso(
            f"{orden.salida} se calificó con un --ajustes del que no guarda copia. Indícalo una "
            "vez más, y lo recordará."
        )
    elif suyos is None or not editados:
        texto = antes.ajustes if tarea.ultima("opciones") else plantilla(temario)
    elif antes.ajustes == antes.ajustes_de_la_carpeta:
        texto = suyos
    else:
        raise pregunta(
            f"Has editado {archivo}, pero esta tarea usa los ajustes de otro archivo.",
            {
                "Para usar los editados": replace(orden, ajustes=archivo),
                "Para seguir con los otros": replace(orden, ajustes=Path("SU_ARCHIVO.toml")),
            },
        )
    es_copia = suyos is None or (antes.es_copia and not editados)
    de_la_carpeta = texto if es_copia or suyos is None else suyos
    return Opciones(texto, de_la_carpeta, es_copia)
