"""Los ajustes de una tarea. Un cambio no se aplica hasta ver a quién le mueve la nota."""

from __future__ import annotations

import zoneinfo
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from flask import Blueprint, request
from werkzeug import Response

from autograder.docente.abrir.abierta import Abierta
from autograder.docente.abrir.formulario import Valores, editar, leer_formulario, valores_de
from autograder.docente.abrir.paginas.comun import a_la_llegada, abrir, pagina, sesion
from autograder.docente.calificacion.ajustes import TODAS, interpretar_ajustes
from autograder.docente.calificacion.escala import ESCALAS
from autograder.docente.informes.acta import Acta
from autograder.docente.motivos import Causa
from autograder.docente.tarea.hechos import Lista
from autograder.docente.tarea.orden import Orden
from autograder.errores import ErrorDeUso
from autograder.temario import Temario
from autograder.texto import con_saltos_simples

rutas = Blueprint("ajustes", __name__)


@dataclass
class Ejercicio:
    """Una función, una celda o una pregunta, y cuántos fallan cada comprobación suya."""

    maximo: float | None = None
    fallos: Counter[str] = field(default_factory=Counter)


def del_formulario(valores: Valores, temario: Temario, listas: Sequence[Lista]) -> dict[str, Any]:
    """Lo que necesita `campos.html`."""
    return {
        "valores": valores,
        "temario": temario,
        "escalas": ESCALAS,
        "zonas": _zonas(),
        "con_grupos": any(persona.grupos for lista in listas for persona in lista.personas),
        "columnas": [cabecera for lista in listas[-1:] for cabecera in lista.columnas],
    }


@cache
def _zonas() -> list[str]:
    return sorted(zona for zona in zoneinfo.available_timezones() if "/" in zona)


@rutas.get("/tareas/<tarea>/ajustes")
def ver(tarea: str) -> str:
    """El formulario."""
    return _formulario(abrir(tarea), {})


def _ya_dichos(acta: Acta) -> Valores:
    """Los valores que no hace falta escribir. No lo es el que alguna entrega espera para salir."""
    valores = valores_de(acta.ajustes, acta.temario)
    causas = {motivo.causa for fila in acta.filas for motivo in fila.motivos}
    if Causa.PREGUNTAS_SIN_CONFIRMAR not in causas:
        valores["preguntas"] = bool(valores["preguntas"])
    return valores | ({"unidades": None} if Causa.SIN_UNIDADES in causas else {})


def _formulario(abierta: Abierta, enviado: Valores, *problemas: str) -> str:
    acta = abierta.acta
    valores = valores_de(acta.ajustes, acta.temario) | {"texto": acta.tarea.opciones.ajustes}
    valores["preguntas"] = _ya_dichos(acta)["preguntas"] is not False
    return pagina(
        "ajustes.html",
        **del_formulario(valores | enviado, acta.temario, list(acta.tarea.todas("lista"))),
        acta=acta,
        ejercicios=_ejercicios(abierta),
        problemas=problemas,
    )


def _ejercicios(abierta: Abierta) -> dict[str, Ejercicio]:
    """Los que cuentan, y los que los ajustes han dejado en 0."""
    acta = abierta.acta
    ejercicios = {nombre: Ejercicio() for nombre in (*acta.funciones, *acta.ajustes.puntos)}
    for resultado in filter(None, (fila.correccion.resultado for fila in acta.filas)):
        for nombre, funcion in resultado.funciones.items():
            ejercicio, ficha = ejercicios[nombre], acta.temario.funciones.get(nombre)
            ejercicio.maximo = funcion.maximo
            if ficha is None or ficha.a_mano or funcion.a_mano:
                continue
            partes = {c.etiqueta: c.puntos < c.maximo for c in funcion.comprobaciones}
            for etiqueta, falla in (partes or {TODAS: funcion.puntos < funcion.maximo}).items():
                ejercicio.fallos[etiqueta] += falla and funcion.escrita
    for nombre in ejercicios.keys() & acta.ajustes.dispensas.keys():  # aunque nadie las traiga
        ejercicios[nombre].fallos.update(dict.fromkeys(acta.ajustes.dispensas[nombre], 0))
    return ejercicios


@rutas.post("/tareas/<tarea>/ajustes")
def cambiar(tarea: str) -> str | Response:
    """Prepara el cambio, y lleva a su ensayo."""
    abierta, valores = abrir(tarea), Valores()
    acta, base = abierta.acta, con_saltos_simples(request.form["base"])
    antes = acta.tarea.opciones.ajustes
    try:
        if "texto" in request.form:
            texto = valores["texto"] = con_saltos_simples(request.form["texto"])
        else:
            leer_formulario(request.form, valores)
            texto = editar(antes, _ya_dichos(acta), valores)
        if base.strip() != con_saltos_simples(antes).strip():
            valores = {}
            raise ErrorDeUso(
                "Los ajustes han cambiado mientras los editabas. Estos son los de ahora."
            )
        interpretar_ajustes(texto, Path("Los ajustes"), acta.temario)
    except ErrorDeUso as error:
        return _formulario(abierta, valores, str(error))
    if texto == antes and valores.get("unidades") in (None, _ya_dichos(acta)["unidades"]):
        return _formulario(abierta, {}, "No has cambiado nada.")
    # Unas unidades dadas con `--unidades` mandan sobre el texto hasta que se dan otras.
    unidades = tuple(valores.get("unidades", ())) if acta.tarea.opciones.unidades else ()
    llegada = sesion().llegada(
        Orden(None, abierta.carpeta, unidades=unidades, edicion=(antes, texto))
    )
    return a_la_llegada(llegada.id)
