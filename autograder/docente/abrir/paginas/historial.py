"""Quién cambió qué en una tarea, y cómo deshacerlo."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug import Response

from autograder.docente.abrir.abierta import Abierta
from autograder.docente.abrir.cambios import en_los_ajustes
from autograder.docente.abrir.paginas.comun import a_la_llegada, abrir, direccion_de, pagina, sesion
from autograder.docente.decisiones.historial import Entrada
from autograder.docente.informes.formato import con_signo
from autograder.docente.marcas import Criterio
from autograder.docente.modelo import Decision
from autograder.docente.tarea.orden import Orden
from autograder.errores import ErrorDeUso
from autograder.texto import enumerar, recortado

rutas = Blueprint("historial", __name__)
_POR_PAGINA = 200


@dataclass(frozen=True)
class Linea:
    """Una entrada del historial, o una decisión que llegó en un archivo."""

    id: str
    fecha: str
    autor: str
    frases: list[str]
    deshecha: Entrada | None
    """La entrada que la deshace."""
    es_firme: bool = False
    """Si no se puede deshacer."""


@rutas.get("/tareas/<tarea>/historial")
def ver(tarea: str) -> str:
    """De lo último a lo primero."""
    lineas = sorted(_lineas(abrir(tarea)), key=lambda linea: linea.fecha)[::-1]
    if buscado := request.args.get("buscar", "").strip().casefold():
        lineas = [x for x in lineas if buscado in " ".join([x.autor, *x.frases]).casefold()]
    desde = max(request.args.get("desde", 0, int), 0)
    siguiente = desde + _POR_PAGINA if lineas[desde + _POR_PAGINA :] else None
    datos = {"lineas": lineas[desde : desde + _POR_PAGINA], "siguiente": siguiente}
    return pagina("historial.html", **datos, buscado=request.args.get("buscar", ""))


def _lineas(abierta: Abierta) -> Iterator[Linea]:
    acta, decisiones = abierta.acta, abierta.clase.decisiones
    historial, nombres = (
        decisiones.historial,
        {f.entrega.estudiante: acta.nombre_de(f) for f in acta.filas},
    )
    pares = {
        par.clave: enumerar(
            nombres.get(quien, quien) for quien in par.uno.estudiantes + par.otro.estudiantes
        )
        for par in acta.parecidos
    }

    def frase(decision: Decision) -> str:
        return f"{nombres.get(decision.estudiante, decision.estudiante)}: {decision}."

    vistas = {anulada for archivo in decisiones.archivos for anulada in archivo.anuladas}
    for archivo in decisiones.archivos:
        autor = f"{archivo.autor}, en {archivo.nombre}" if archivo.autor else archivo.nombre
        for d in (d for d in archivo.decisiones if d.id not in vistas):
            vistas.add(d.id)
            yield Linea(d.id, archivo.fecha, autor, [frase(d)], historial.deshechas.get(d.id))
    criterios: dict[str, Criterio] = {}
    for entrada in historial.entradas:
        frases = list(map(frase, historial.decisiones[entrada.id]))
        for par, veces in entrada.parecidos.items():
            que = "Par visto" if veces % 2 else "Par devuelto a la lista"
            frases.append(f"{que}: {pares.get(par, 'ya no se parecen')}.")
        for cual, criterio in entrada.criterios.items():
            verbo = "Crea" if cual not in criterios else "Edita" if criterio else "Borra"
            criterios[cual] = suyo = criterio or criterios[cual]
            que = f"«{suyo.comentario}», {con_signo(suyo.puntos)}"
            frases.append(f"{verbo} un criterio de {suyo.celda}: {que}.")
        if cambio := entrada.ajustes:
            frases += en_los_ajustes(cambio.antes, cambio.despues)
        if entrada.archivos:
            frases.append(f"Añade {enumerar(entrada.archivos)}.")
        if not entrada.deshace:
            fecha, deshecha = f"{entrada.fecha:%Y-%m-%d %H:%M}", historial.deshechas.get(entrada.id)
            yield Linea(entrada.id, fecha, entrada.autor, frases, deshecha, bool(entrada.archivos))


@rutas.post("/tareas/<tarea>/deshacer")
def deshacer(tarea: str) -> Response | dict[str, Any]:
    """Deshace una entrada, o una decisión de un archivo. Rehacer es deshacer lo que la deshizo."""
    cual = (request.get_json() if request.is_json else request.form)["cual"]
    with (abierta := abrir(tarea)).candado:
        decisiones = abierta.clase.decisiones
        entrada = next((e for e in decisiones.historial.entradas if e.id == cual), None)
        if not entrada and all(d.id != cual for a in decisiones.archivos for d in a.decisiones):
            abort(404)
        if entrada and entrada.ajustes:
            return _volver_a_sus_ajustes(abierta, entrada)
        if cual not in decisiones.historial.deshechas:
            abierta.guardar(sesion().entrada(deshace=cual))
    return {} if request.is_json else redirect(direccion_de("historial.ver", abierta.carpeta), 303)


def _volver_a_sus_ajustes(abierta: Abierta, entrada: Entrada) -> Response:
    """Pasa por un ensayo, como cualquier otro cambio de ajustes."""
    cambio = entrada.ajustes
    assert cambio
    if abierta.acta.tarea.opciones.ajustes != cambio.despues:
        raise ErrorDeUso(
            "Los ajustes han vuelto a cambiar desde entonces. Deshaz antes los posteriores, "
            "o cambia ese valor en Ajustes."
        )
    orden = Orden(
        None, abierta.carpeta, unidades=cambio.unidades, edicion=(cambio.despues, cambio.antes)
    )
    llegada = sesion().llegada(orden, deshace=entrada.id)
    return a_la_llegada(llegada.id)


@rutas.post("/tareas/<tarea>/autor")
def firmar(tarea: str) -> Response:
    """Cambia el nombre con que se anota lo que se haga desde ahora."""
    sesion().recuerdos.autor = recortado(request.form["autor"], 80)
    return redirect(url_for("historial.ver", tarea=tarea), 303)
