"""Junta las opciones de una orden con las que la carpeta recuerda."""

from __future__ import annotations

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from autograder.docente.autoria.generar import al_dia
from autograder.docente.calificacion.ajustes import (
    AJUSTES,
    Ajustes,
    con_unidades,
    interpretar_ajustes,
    plantilla,
)
from autograder.docente.tarea.hechos import Opciones, Tarea
from autograder.docente.tarea.orden import Orden
from autograder.errores import ErrorDeUso
from autograder.temario import Temario, instalado
from autograder.texto import a_texto


def recordar(ruta: Path, carpeta: Path) -> tuple[str, ...]:
    """Dos formas de volver a esa ruta: una vale si se mueve la carpeta, y otra si se mueve todo."""
    with suppress(ValueError):  # en Windows pueden estar en discos distintos
        return Path(os.path.relpath(ruta.resolve(), carpeta.resolve())).as_posix(), str(
            ruta.resolve()
        )
    return (str(ruta.resolve()),)


def ubicar(rutas: tuple[str, ...], carpeta: Path) -> Path:
    """La primera de las rutas de `recordar` que sigue existiendo o, si no hay, la primera."""
    enteras = [(carpeta / ruta).resolve() for ruta in rutas]
    return next(filter(Path.exists, enteras), enteras[0])


def hallar(rutas: tuple[str, ...], carpeta: Path, que: str) -> Path:
    """Como `ubicar`, pero debe existir."""
    if (hallada := ubicar(rutas, carpeta)).exists():
        return hallada
    raise ErrorDeUso(f"{carpeta} se calificó con {rutas[-1]}, que ya no está ahí: indica {que}.")


def opciones_en_vigor(orden: Orden, tarea: Tarea) -> tuple[Opciones, Ajustes, Temario]:
    """Las que valen para calificar una descarga, con los ajustes y el temario que nombran."""
    antes, temario = tarea.opciones, _temario(orden, tarea)
    if not orden.ajustes and tarea.recien_migrada and tarea.legado and tarea.legado.sin_ajustes:
        raise ErrorDeUso(
            f"{orden.salida} se calificó con un --ajustes del que no guarda copia. Indícalo una "
            "vez más, y lo recordará."
        )
    opciones = elegir_ajustes(
        orden.ajustes, orden.salida, tarea.ultima("opciones"), plantilla(temario)
    )
    opciones = con_la_edicion(opciones, *orden.edicion) if orden.edicion else opciones
    ajustes = interpretar_ajustes(
        opciones.ajustes, orden.ajustes or orden.salida / AJUSTES, temario
    )
    unidades = orden.unidades
    if not unidades and ajustes.unidades in ((), _unidades_de(antes.ajustes, temario)):
        unidades = antes.unidades  # si no, se acaban de escribir otras en los ajustes
    ajustes = con_unidades(ajustes, unidades, temario)
    propio = temario.carpeta != instalado().carpeta
    opciones = replace(
        opciones,
        unidades=ajustes.unidades if unidades else (),
        temario=recordar(temario.carpeta, orden.salida) if propio else (),
        tarea=orden.tarea or antes.tarea,
    )
    return opciones, ajustes, temario


def ajustes_de(carpeta: Path) -> str:
    """El texto de su `ajustes.toml`. Vacío si no tiene."""
    return a_texto((carpeta / AJUSTES).read_bytes()) if (carpeta / AJUSTES).exists() else ""


def con_la_edicion(opciones: Opciones, antes: str, despues: str) -> Opciones:
    """Las opciones con el texto editado, si nadie ha cambiado entretanto el que se editó."""
    if opciones.ajustes not in (antes, despues):
        raise ErrorDeUso(
            "Los ajustes han cambiado mientras los editabas. Ábrelos otra vez, y repite tu cambio."
        )
    # Si regían los de `--ajustes` y el archivo de la carpeta tiene otros, ese no se toca.
    regian = opciones.ajustes == opciones.ajustes_de_la_carpeta
    suyos = despues if regian else opciones.ajustes_de_la_carpeta
    return replace(opciones, ajustes=despues, ajustes_de_la_carpeta=suyos, es_copia=False)


def _temario(orden: Orden, tarea: Tarea) -> Temario:
    if orden.temario:
        return al_dia(orden.temario)
    if tarea.opciones.temario:
        return al_dia(hallar(tarea.opciones.temario, orden.salida, "su carpeta con --temario"))
    if tarea.recien_migrada and set(tarea.ultima("funciones") or ()) - instalado().funciones.keys():
        raise ErrorDeUso(
            f"{orden.salida} se calificó con otro temario, y no consta cuál. Indícalo una vez con "
            "--temario DIR, y lo recordará."
        )
    return instalado()


def _unidades_de(texto: str, temario: Temario) -> tuple[str, ...]:
    with suppress(ErrorDeUso):  # pueden ser de otro temario
        return interpretar_ajustes(texto, Path(AJUSTES), temario).unidades
    return ()


def elegir_ajustes(
    dados: Path | None, carpeta: Path, antes: Opciones | None, molde: str
) -> Opciones:
    """Mandan los últimos que dio el docente, con `--ajustes` o editando los de la carpeta.

    El archivo de la carpeta muestra los que están en vigor, salvo que lo haya escrito él. Si hay
    que perder lo que escribió en uno de los dos, se le pregunta.
    """
    antes, archivo = antes or Opciones(molde, molde), carpeta / AJUSTES
    suyos = a_texto(archivo.read_bytes()) if archivo.exists() else None
    editados = suyos not in (None, antes.ajustes_de_la_carpeta)
    regian = antes.ajustes == antes.ajustes_de_la_carpeta
    if dados:
        texto = a_texto(dados.read_bytes())
        propios = editados or (regian and suyos is not None and not antes.es_copia)
        se_pierde_algo = antes.con_otros and propios and texto != suyos
    else:
        texto = suyos if editados and suyos is not None else antes.ajustes
        se_pierde_algo = editados and not regian
    if se_pierde_algo:
        raise ErrorDeUso(
            f"Has editado {archivo}, y también has dado otros ajustes con --ajustes. No he "
            "cambiado nada. Para usar los editados, indica ese archivo en --ajustes; para "
            "descartarlos, bórralo y repite la orden."
        )
    es_copia = suyos is None or (antes.es_copia and not editados)
    con_otros = antes.con_otros or bool(dados and dados.resolve() != archivo.resolve())
    return Opciones(texto, texto if es_copia or suyos is None else suyos, es_copia, con_otros)
