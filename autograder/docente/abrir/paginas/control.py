"""El control en papel de una tarea: imprimirlo, anotar las letras y llevarlo al libro."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from flask import Blueprint, Response, abort, redirect, request, url_for
from werkzeug import Response as Redireccion

from autograder.docente.abrir import carpetas
from autograder.docente.abrir.cola import Encargo
from autograder.docente.abrir.llegadas import guardar_subidos
from autograder.docente.abrir.paginas import libro
from autograder.docente.abrir.paginas.comun import (
    abrir,
    carpeta_de,
    descarga,
    direccion_de,
    pagina,
    sesion,
    sin_rutas,
)
from autograder.docente.control import carpeta, guardado, respuestas
from autograder.docente.control.guardado import Control
from autograder.docente.control.orden import CONVOCATORIAS, poner_al_dia
from autograder.errores import ErrorDeUso

rutas = Blueprint("control", __name__)
_UNO = f"/tareas/<tarea>/control/<int(min=1, max={CONVOCATORIAS}):numero>"


@rutas.get("/tareas/<tarea>/control")
def ver(tarea: str) -> str | Redireccion:
    """La última convocatoria o, si no hay ninguna, qué es un control."""
    if hechos := carpetas.controles(abrir(tarea).carpeta):
        return _a_su_pantalla(tarea, max(hechos))
    return pagina("sin_control.html")


@rutas.post(_UNO)
def preparar(tarea: str, numero: int) -> Redireccion:
    """Empieza a hacer las hojas que faltan."""
    sesion().cola.encargar(*_encargo(tarea, numero))
    return _a_su_pantalla(tarea, numero)


@rutas.get(_UNO)
def uno(tarea: str, numero: int) -> str:
    """Su pantalla, en cuanto están las hojas."""
    clave, titulo, hacer = _encargo(tarea, numero)
    avisos = (
        sesion().cola.resultado(clave, titulo, hacer) if clave in sesion().cola.encargos else []
    )
    return _pagina(tarea, numero, avisos)


def _encargo(tarea: str, numero: int) -> tuple[str, str, Callable[[Encargo], list[str]]]:
    abierta, procesos = abrir(tarea), sesion().procesos
    salida = carpetas.del_control(abierta.carpeta, numero)

    def hacer(encargo: Encargo) -> list[str]:
        encargo.participio = "Preparadas"
        return poner_al_dia(
            abierta.acta, abierta.carpeta, salida, numero, procesos, encargo.avisar
        )[1]

    return carpetas.identificador(salida), "Preparando las hojas", hacer


def _carpeta(tarea: str, numero: int) -> Path:
    return carpetas.controles(carpeta_de(tarea)).get(numero) or abort(404)


def _a_su_pantalla(tarea: str, numero: int) -> Redireccion:
    return redirect(direccion_de("control.uno", carpeta_de(tarea), numero=numero), 303)


def _pagina(tarea: str, numero: int, problemas: list[str]) -> str:
    suya, hechos = _carpeta(tarea, numero), carpetas.controles(abrir(tarea).carpeta)
    return pagina(
        "papel.html",
        **carpeta.del_control(respuestas.abrir(suya)),
        numeros=list(hechos),
        siguiente=max(hechos) + 1 if max(hechos) < CONVOCATORIAS else None,
        en_el_libro=libro.cuenta(suya),
        problemas=problemas,
    )


@rutas.get(f"{_UNO}/<any{carpeta.HOJAS, carpeta.CLAVE, respuestas.TABLA, carpeta.NOTAS}:nombre>")
def archivo(tarea: str, numero: int, nombre: str) -> Response:
    """Las hojas, para imprimirlas, o una de sus tablas."""
    suya = _carpeta(tarea, numero)
    contenido = carpeta.archivo(respuestas.abrir(suya), nombre)
    return (
        Response(contenido)
        if nombre == carpeta.HOJAS
        else descarga(f"{suya.name} - {nombre}", contenido)
    )


def _cambiar(suya: Path, cambio: Callable[[Control], None]) -> Control:
    with carpeta.reservada(suya):
        cambio(control := respuestas.abrir(suya))
        carpeta.escribir(control, suya, con_hojas=False)
    return control


@rutas.post(f"{_UNO}/letras")
def anotar(tarea: str, numero: int) -> dict[str, Any]:
    """Guarda las de un estudiante, y dice cómo queda."""
    enviado = request.get_json()
    estudiante, escrito = (str(enviado.get(campo, "")) for campo in ("estudiante", "letras"))

    def suyo(control: Control) -> guardado.Examinado:
        return next(
            (q for q in control.clase if q.persona.estudiante == estudiante), None
        ) or abort(404)

    def poner(control: Control) -> None:
        quien = suyo(control)
        try:
            letras = respuestas.leer_letras(escrito, quien)
        except ValueError as causa:
            raise ErrorDeUso(f"No se ha guardado: {causa}.") from None
        if quien.letras not in (letras, enviado.get("antes", quien.letras)):
            raise ErrorDeUso(
                "No se ha guardado: sus letras han cambiado en otro sitio. Recarga la página."
            )
        quien.anotar(letras)

    control = _cambiar(_carpeta(tarea, numero), poner)
    partes = pagina("papel_anotado.html", **carpeta.del_control(control), quien=suyo(control))
    return {"letras": suyo(control).letras, "html": partes}


@rutas.post(f"{_UNO}/tabla")
def con_una_tabla(tarea: str, numero: int) -> str | Redireccion:
    """Anota las que trae, si se entiende entera."""
    avisos: list[str] = []
    with tempfile.TemporaryDirectory() as temporal:

        def poner(control: Control) -> None:
            for ruta in guardar_subidos(request.files.getlist("archivos"), Path(temporal)):
                avisos.extend(respuestas.anotar_una_tabla(ruta, control))

        try:
            _cambiar(_carpeta(tarea, numero), poner)
        except ErrorDeUso as error:
            return _pagina(tarea, numero, [sin_rutas(error).replace(temporal + os.sep, "")])
    return _pagina(tarea, numero, avisos) if avisos else _a_su_pantalla(tarea, numero)


@rutas.post(f"{_UNO}/libro")
def al_libro(tarea: str, numero: int) -> str | Redireccion:
    """Hace que cuente en el libro del periodo, o que deje de contar."""
    suya = _carpeta(tarea, numero)
    if "quitar" in request.form:
        return libro.sin_el_control(suya)
    (suya / carpetas.EN_EL_LIBRO).touch()
    return redirect(url_for("libro.ver"), 303)  # al abrirlo se guarda, o pide los pesos
