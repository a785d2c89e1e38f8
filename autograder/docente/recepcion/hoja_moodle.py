"""La hoja de calificaciones de Moodle: quién está en la tarea, cuándo entregó y qué nota tiene."""

from __future__ import annotations

import re
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from autograder.docente.personas import MOODLE, Persona
from autograder.docente.recepcion.estado_moodle import leer_estado
from autograder.docente.recepcion.lista import SECCION, separar
from autograder.docente.recepcion.tablas import HojaLeida, buscar_cabeceras, leer_tabla
from autograder.docente.recepcion.textos import a_fecha, a_numero, clave
from autograder.docente.tarea.hechos import Casilla, Hoja, Participante
from autograder.errores import ErrorDeUso

SIN_LIMITE = datetime(2999, 1, 1)
"""La fecha de entrega de quien tiene la suya desactivada."""

_TITULOS = {
    "id": "identifier|identificador",
    "nombre": "full name|nombre completo",
    "correo": "email address|direccion de correo( electronico)?|direccion email",
    "codigo": "id number|numero (de )?id",
    "estado": "status|estado|estatus",
    "grupo": "group|grupo",
    "seccion": SECCION,
    "limite": "due date|fecha de entrega",
    "nota": "grade|calificacion",
    "maxima": "maximum grade|calificacion maxima",
    "cambiable": "grade can be changed|la calificacion (puede ser cambiada|se puede cambiar)",
    "fecha": r"last modified submission|ultima modificacion (entrega|envio)",
    "fecha_de_nota": r"last modified grade|ultima modificacion calificacion",
    "comentarios": r"feedback comments|comentarios( de retroalimentacion)?",
}
_DE_UN_EVALUADOR = re.compile(r".*\b(marker|evaluador|calificador) \d+\b.*")


def es_una_hoja(ruta: Path) -> bool:
    """Si su cabecera es la de una hoja de Moodle, y no la de una lista."""
    return bool(buscar_cabeceras(ruta, _TITULOS, {"id", "nota"}.issubset))


def leer_hoja(ruta: Path) -> Hoja:
    """Lee la hoja, o dice en qué fila deja de serlo."""
    tabla = leer_tabla(
        ruta,
        _TITULOS,
        {"id", "nota", "maxima"}.issubset,
        "las columnas «Identificador», «Calificación» y «Calificación máxima». Debe ser la hoja "
        "de calificaciones de una tarea de Moodle con nota numérica, en español o en inglés",
    )
    for primera, *otras in tabla.columnas.values():
        if otras:
            raise ErrorDeUso(f"{ruta} tiene dos columnas «{tabla.cabecera[primera]}».")
    devueltas = _columnas_que_vuelven(tabla)
    secciones = separar(tabla.valor(fila, "seccion") for fila in tabla.filas.values())
    participantes: dict[str, Participante] = {}
    maximas, ilegibles = set(), []
    for linea, fila in tabla.filas.items():
        donde, celdas = f"{ruta}, fila {linea}", {d: tabla.valor(fila, d) for d in _TITULOS}
        if not (hallado := re.fullmatch(r"\D*(\d+)", celdas["id"])):
            if celdas["nombre"] or celdas["correo"]:
                raise ErrorDeUso(f"{donde}: falta el número de participante.")
            continue
        if hallado[1] in participantes:
            raise ErrorDeUso(f"{donde}: se repite el participante {hallado[1]}.")
        try:
            maximas.add(a_numero(celdas["maxima"]))
            nota = a_numero(celdas["nota"]) if celdas["nota"].strip("-") else None
        except ValueError as error:
            raise ErrorDeUso(f"{donde}: {error}, o usa la hoja tal como la da Moodle.") from None
        fechas: dict[str, datetime] = {}
        for dato in ("fecha", "limite", "fecha_de_nota"):
            try:
                fechas |= {dato: a_fecha(celdas[dato])} if re.search(r"\d", celdas[dato]) else {}
            except ValueError as error:
                ilegibles += [f"{ruta.name}, fila {linea}: {error}"] * (dato != "fecha_de_nota")
        persona = Persona(
            celdas["nombre"],
            codigos=(celdas["codigo"],) * bool(celdas["codigo"]),
            correo=celdas["correo"],
            secciones=secciones[celdas["seccion"]],
            grupos=(celdas["grupo"],) * bool(celdas["grupo"]),
            plataforma=MOODLE,
            id_plataforma=hallado[1],
        )
        participantes[hallado[1]] = Participante(
            persona,
            leer_estado(celdas["estado"]),
            fechas.get("fecha"),
            fechas.get("limite", SIN_LIMITE if celdas["limite"] == "-" else None),
            Casilla(nota, fechas.get("fecha_de_nota")),
            bloqueada=celdas["cambiable"].lower() == "no",
            celdas=tuple(fila[i] for i in devueltas),
        )
    if not participantes:
        raise ErrorDeUso(f"{ruta} no tiene ningún participante.")
    if len(maximas) > 1 or min(maximas) <= 0:
        raise ErrorDeUso(f"En {ruta}, la calificación máxima debe ser positiva e igual en todos.")
    con_plazo = any(quien.estado.con_plazo for quien in participantes.values())
    return Hoja(
        {
            n: replace(p, estado=replace(p.estado, con_plazo=con_plazo))
            for n, p in participantes.items()
        },
        maximas.pop(),
        tuple(tabla.cabecera[i] for i in devueltas),
        devueltas.index(tabla.columnas["nota"][0]),
        ilegibles[0] if ilegibles else "",
    )


def _columnas_que_vuelven(tabla: HojaLeida) -> list[int]:
    """Las que Moodle puede recibir sin cambiar nada más que la nota.

    Toma un comentario vacío por la orden de borrar el que hubiera, y a uno lleno le quita el
    formato. También importa la columna de cada evaluador.
    """
    propias = (i for dato, (i,) in tabla.columnas.items() if dato not in ("comentarios", "seccion"))
    return [
        i
        for i in range(max(propias) + 1)
        if [i] != tabla.columnas.get("comentarios")
        and not _DE_UN_EVALUADOR.fullmatch(clave(tabla.cabecera[i]))
    ]
