"""Encuentra en unos archivos la respuesta a cada pregunta escrita de un kit. No ejecuta nada.

Es respuesta todo lo que sigue a la pregunta y no venía en la plantilla, hasta la unidad siguiente:
da igual que esté en su celda, en otra nueva o en unos comentarios. Si ahí no hay nada, lo es
cualquier otra prosa suya. Solo está en blanco la de quien no escribió ninguna.
"""

from __future__ import annotations

import base64
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from autograder.docente.cuadernos.manuales import figuras_guardadas
from autograder.entrega.archivos import HUECO, Archivos, puede_ser_una_respuesta
from autograder.entrega.celdas import celdas_crudas, es_cuaderno, fuente_de
from autograder.estudiante import colab, preguntas
from autograder.temario import Temario
from autograder.texto import a_texto, con_saltos_simples

_FUERA_DE_SITIO = "No escribió en el sitio de la respuesta. Esto es lo que hay en otras partes:"


@dataclass
class _Linea:
    texto: str
    celda: dict[str, Any]
    """En un cuaderno, en cuál está."""
    unidad: str = ""
    """La de la pregunta a la que sigue, si sigue a alguna."""


@dataclass
class Escrito:
    """Una respuesta. Sin texto, está en blanco."""

    texto: str = ""
    figuras: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Plantillas:
    """Lo que cualquier kit de un temario trae ya escrito."""

    lineas: frozenset[str]
    titulos: dict[str, str]
    """La unidad que empieza con cada encabezado. Vacía si no es el de una lección."""
    senas: dict[str, str]
    """La unidad de cada texto que delata a su pregunta."""
    sena: re.Pattern[str]
    adorno: re.Pattern[str]


def _sin_marcas(linea: str) -> str:
    return linea.lstrip("# ").strip()


@lru_cache(maxsize=8)
def _plantillas(temario: Temario) -> _Plantillas:
    senas: dict[str, str] = {}
    textos, adornos = colab.textos_propios(temario), [HUECO, '"{3}', "'{3}"]
    titulos = {_sin_marcas(texto.partition("\n")[0]): "" for texto in textos}
    for unidad in temario.unidades:
        celdas = list(map(fuente_de, celdas_crudas(temario.plantilla(unidad, "ipynb"))))
        textos += [*celdas, temario.plantilla(unidad, "py")]
        titulos[_sin_marcas(celdas[0].partition("\n")[0])] = unidad
    for unidad in temario.preguntas:
        textos += preguntas.textos_de_cuaderno(unidad, temario).values()
        textos.append(preguntas.texto_de_guion(unidad, temario))
        rotulo, variable = preguntas.rotulo(unidad), preguntas.variable(unidad)
        senas |= dict.fromkeys([preguntas.titulo(unidad), rotulo, variable], unidad)
        adornos += [rf"{variable} *= *r?['\"]*", rf"\**{re.escape(rotulo)}\**"]
    return _Plantillas(
        frozenset(_sin_marcas(linea) for texto in textos for linea in texto.split("\n")) - {""},
        titulos,
        senas,
        re.compile(rf"({'|'.join(map(re.escape, senas))})(?!\w)"),
        re.compile("|".join([*adornos, r"^# In\[.*"])),
    )


def respuestas(archivos: Archivos, temario: Temario) -> dict[str, Escrito]:
    """Las de las preguntas que aparecen, por su unidad. Si dos archivos contestan, van los dos."""
    if not temario.preguntas:
        return {}
    textos = {nombre: a_texto(datos) for nombre, datos in archivos.codigo.items()}
    # Casi ninguna tarea lleva preguntas, y así no se leen las plantillas.
    if not any(re.search("tus palabras|Tu respuesta de|RESPUESTA_", t) for t in textos.values()):
        return {}
    plantillas = _plantillas(temario)
    lineas = {
        n: _lineas(t, es_cuaderno(archivos.contenido[n]), plantillas) for n, t in textos.items()
    }
    halladas = {}
    for unidad in temario.preguntas:
        tramos = {n: [x for x in suyas if x.unidad == unidad] for n, suyas in lineas.items()}
        if tramos := {nombre: tramo for nombre, tramo in tramos.items() if tramo}:
            escrito = _lo_suyo(tramos, plantillas)
            if not escrito.texto:
                escrito = _lo_suyo({n: _prosa_suelta(lineas[n]) for n in tramos}, plantillas)
                escrito = _con_lo_adjunto(escrito, archivos)
            halladas[unidad] = escrito
    return halladas


def _lineas(texto: str, de_un_cuaderno: bool, plantillas: _Plantillas) -> list[_Linea]:
    """Todas las del archivo. Una pregunta dura hasta el título de otra unidad, o hasta otra."""
    lineas, unidad = [], ""
    for linea, celda in _con_su_celda(texto, de_un_cuaderno):
        if sena := plantillas.sena.search(linea):
            unidad = plantillas.senas[sena[1]]
        elif linea.startswith("#") and plantillas.titulos.get(_sin_marcas(linea), unidad) != unidad:
            unidad = ""
        lineas.append(_Linea(linea, celda, unidad))
    return lineas


def _con_su_celda(texto: str, de_un_cuaderno: bool) -> Iterator[tuple[str, dict[str, Any]]]:
    if not de_un_cuaderno:
        yield from ((linea, {}) for linea in con_saltos_simples(texto).split("\n"))
        return
    with suppress(ValueError, TypeError, KeyError, AttributeError, RecursionError):
        for celda in celdas_crudas(texto):
            yield from ((linea, celda) for linea in [*fuente_de(celda).splitlines(), ""])


def _prosa_suelta(lineas: list[_Linea]) -> list[_Linea]:
    """La de las celdas de texto, y los comentarios que hay entre una función y una pregunta."""
    sueltas, tras_la_funcion = list[_Linea](), list[_Linea]()
    for linea in lineas:
        if linea.unidad:
            sueltas, tras_la_funcion = sueltas + tras_la_funcion, []
        elif linea.celda.get("cell_type", "code") != "code":
            sueltas.append(linea)
        elif linea.texto.startswith("def "):
            tras_la_funcion = []
        elif re.match(r"#?\W*(\w+[,.;:]? +){2}[^=(]*$", linea.texto) and linea.texto[0] != " ":
            tras_la_funcion.append(linea)
    return sueltas + tras_la_funcion


def _lo_suyo(tramos: dict[str, list[_Linea]], plantillas: _Plantillas) -> Escrito:
    """El texto de esas líneas de cada archivo, sin lo que traía la plantilla."""
    de_cada_texto, figuras = {}, []
    for archivo, tramo in tramos.items():
        suyas = [linea for linea in tramo if _sin_marcas(linea.texto) not in plantillas.lineas]
        textos = (
            plantillas.adorno.sub("", x.texto).removeprefix("#" * (not x.celda)) for x in suyas
        )
        if texto := re.sub(r"\n{3,}", "\n\n", "\n".join(map(str.strip, textos))).strip():
            de_cada_texto[texto] = archivo
            for c in {id(x.celda): x.celda for x in suyas if x.celda and x.texto}.values():
                figuras += figuras_guardadas(fuente_de(c), c.get("outputs"), c.get("attachments"))
    if len(de_cada_texto) > 1:
        return Escrito("\n\n".join(f"En {n}:\n{t}" for t, n in de_cada_texto.items()), figuras)
    return Escrito("".join(de_cada_texto), figuras)


def _con_lo_adjunto(suelto: Escrito, archivos: Archivos) -> Escrito:
    """La prosa suelta, y los textos y las fotos que vienen junto al código."""
    partes, figuras = [suelto.texto], list(suelto.figuras)
    for nombre, datos in archivos.contenido.items():
        if puede_ser_una_respuesta(nombre):
            extension = nombre.lower().rpartition(".")[2].replace("jpg", "jpeg")
            if extension in ("txt", "md"):
                partes.append(f"En {nombre}:\n{con_saltos_simples(a_texto(datos))}")
            else:
                partes.append(f"La imagen {nombre}.")
                figuras.append(f"data:image/{extension};base64,{base64.b64encode(datos).decode()}")
    if not any(partes):
        return Escrito()
    return Escrito("\n\n".join(filter(None, [_FUERA_DE_SITIO, *partes])), figuras)
