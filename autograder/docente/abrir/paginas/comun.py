"""Lo que usan todas las pantallas: la sesión, la tarea de la dirección y las plantillas."""

from __future__ import annotations

import io
import os
import re
from functools import cache
from pathlib import Path
from typing import Any

from flask import Response, abort, g, redirect, request, send_file, url_for
from jinja2 import ChoiceLoader, Environment, FileSystemLoader
from werkzeug import Response as Redireccion

from autograder.docente.abrir import manuales
from autograder.docente.abrir.abierta import Abierta
from autograder.docente.abrir.carpetas import identificador
from autograder.docente.abrir.sesion import PROPIA, Sesion
from autograder.docente.control.preparar import temario_de_funciones
from autograder.docente.informes.acta import nombre_de_archivo
from autograder.docente.informes.entorno import entorno_de_jinja
from autograder.texto import contar, enumerar

MAXIMO_DE_MB, MAXIMO_DE_ARCHIVOS = 1024, 2000
"""Lo que se puede subir de una vez."""
DEMASIADO = (
    f"Se pueden subir de una vez hasta {MAXIMO_DE_MB} MB y {MAXIMO_DE_ARCHIVOS} archivos. Descarga "
    "las entregas en varios zips, y añádelos uno a uno."
)


def sesion() -> Sesion:
    """La de esta aplicación."""
    return g.sesion


def carpeta_de(tarea: str) -> Path:
    """La que lleva ese identificador. Desde aquí, la página muestra sus pestañas."""
    g.carpeta = sesion().tarea(tarea) or abort(404)
    return g.carpeta


def abrir(tarea: str) -> Abierta:
    """La tarea que lleva ese identificador, al día."""
    g.abierta = sesion().abierta(carpeta_de(tarea))
    return g.abierta


def direccion_de(pantalla: str, carpeta: Path, **datos: Any) -> str:
    """La de una pantalla de esa tarea."""
    return url_for(pantalla, tarea=identificador(carpeta), **datos)


def a_la_llegada(cual: str) -> Redireccion:
    """Lleva al paso en que está."""
    return redirect(url_for("llegada.ver", cual=cual), 303)


def pagina(nombre: str, /, **datos: Any) -> str:
    """Una de `plantillas/`, con lo que necesita su marco."""
    abierta = g.get("abierta")
    marco = {
        "nonce": g.nonce,
        "sesion": sesion(),
        "pantalla": request.blueprint,
        "carpeta": g.get("carpeta"),
        "abierta": abierta,
        "con_manuales": bool(abierta and manuales.preguntas(abierta.clase)),
        "con_control": bool(abierta and temario_de_funciones(abierta.acta)),
        "problemas": [],
    }
    return _entorno().get_template(nombre).render(marco | datos)


@cache
def _entorno() -> Environment:
    informes = entorno_de_jinja()
    assert informes.loader
    propias = FileSystemLoader(Path(__file__).parents[1] / "plantillas")
    entorno = informes.overlay(loader=ChoiceLoader([propias, informes.loader]), cache_size=100)
    entorno.globals = informes.globals | {
        "url_for": url_for,
        "direccion_de": direccion_de,
        "identificador": identificador,
        "LIMITES": {
            "bytes": MAXIMO_DE_MB * 2**20,
            "archivos": MAXIMO_DE_ARCHIVOS,
            "aviso": DEMASIADO,
        },
    }
    entorno.filters = informes.filters | {"contar": contar, "enumerar": enumerar}
    entorno.filters["en_su_casilla"] = _en_su_casilla
    entorno.filters["mayuscula"] = lambda texto: texto[:1].upper() + texto[1:]
    return entorno


def _en_su_casilla(valor: float | str | None) -> str:
    """Con todos sus decimales: redondeado, guardar el formulario sin tocarlo lo cambiaría."""
    if isinstance(valor, str):
        return valor.removesuffix(" %")
    return "" if valor is None else f"{valor:.9f}".rstrip("0").rstrip(".")


def sin_rutas(error: Exception | str) -> str:
    """Su texto, con cada archivo nombrado como lo conoce el docente, y no por su copia."""
    raiz, barra = re.escape(f"{sesion().raiz}{os.sep}"), re.escape(os.sep)
    return re.sub(rf"{raiz}({re.escape(PROPIA)}({barra}\w+){{2}}{barra})?", "", str(error))


def descarga(nombre: str, contenido: bytes) -> Response:
    """Un archivo que el navegador guarda, y nunca muestra."""
    tipo, nombre = "application/octet-stream", nombre_de_archivo(nombre)
    return send_file(io.BytesIO(contenido), tipo, as_attachment=True, download_name=nombre)
