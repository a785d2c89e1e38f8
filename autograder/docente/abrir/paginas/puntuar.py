"""Una pregunta, respuesta a respuesta por toda la clase, con su rúbrica."""

from __future__ import annotations

import secrets
from dataclasses import asdict
from decimal import Decimal
from typing import Any

from flask import Blueprint, abort, request

from autograder.docente.abrir import manuales
from autograder.docente.abrir.abierta import Abierta, Desfasada
from autograder.docente.abrir.cambios import efectos
from autograder.docente.abrir.formulario import numero_escrito
from autograder.docente.abrir.manuales import PreguntaManual, Respuesta
from autograder.docente.abrir.paginas.comun import abrir, pagina, sesion
from autograder.docente.decisiones.archivo import como_comentario, leer_decision
from autograder.docente.decisiones.historial import Entrada
from autograder.docente.informes.formato import cifra, con_signo
from autograder.docente.marcas import Criterio, Marca
from autograder.errores import ErrorDeUso

rutas = Blueprint("puntuar", __name__)


def _pregunta(abierta: Abierta) -> PreguntaManual:
    """La que nombra la dirección o, sin ella, la primera que tiene algo por puntuar."""
    todas = manuales.preguntas(abierta.clase)
    if nombre := request.args.get("pregunta"):
        return todas.get(nombre) or abort(404)
    return max(todas.values(), key=lambda p: _esperan(abierta, p) > 0, default=None) or abort(404)


def _respuestas(abierta: Abierta, pregunta: PreguntaManual) -> list[Respuesta]:
    with abierta.candado:
        return manuales.respuestas(abierta.clase, abierta.acta, pregunta.nombre)


def _esperan(abierta: Abierta, pregunta: PreguntaManual) -> int:
    return sum(respuesta.espera for respuesta in _respuestas(abierta, pregunta))


@rutas.get("/tareas/<tarea>/puntuar")
def ver(tarea: str) -> str:
    """La pantalla."""
    abierta = abrir(tarea)
    pregunta, todas = _pregunta(abierta), manuales.preguntas(abierta.clase).values()
    esperan = {otra: _esperan(abierta, otra) for otra in todas}
    return pagina("puntuar.html", pregunta=pregunta, esperan=esperan, datos=estado(tarea))


@rutas.get("/tareas/<tarea>/puntuar/estado")
def estado(tarea: str) -> dict[str, Any]:
    """La rúbrica, y cómo está puntuada cada respuesta."""
    abierta = abrir(tarea)
    pregunta, acta = _pregunta(abierta), abierta.acta
    respuestas, rubrica = _respuestas(abierta, pregunta), abierta.clase.decisiones.historial.rubrica
    return {
        "pregunta": pregunta.nombre,
        "maximo": pregunta.maximo,
        "criterios": [
            {
                "id": c.id,
                "puntos": con_signo(c.a_escala(pregunta.maximo).puntos),
                "comentario": c.comentario,
            }
            for c in rubrica.values()
            if c.celda == pregunta.nombre
        ],
        "deOtras": [
            {"puntos": con_signo(c.puntos), "comentario": c.comentario}
            for c in rubrica.values()
            if c.celda != pregunta.nombre
        ],
        "respuestas": [
            {
                "estudiantes": [fila.entrega.estudiante for fila in respuesta.filas],
                "nombres": ", ".join(map(acta.nombre_de, respuesta.filas)),
                "intento": respuesta.intento,
                "numero": respuesta.numero,
                "enBlanco": respuesta.en_blanco,
                "marca": _a_json(respuesta.marca),
                "cuenta": _la_cuenta(respuesta.marca, pregunta.maximo),
                "total": respuesta.marca and cifra(respuesta.marca.total(pregunta.maximo) or 0),
            }
            for respuesta in respuestas
        ],
    }


def _la_cuenta(marca: Marca | None, maximo: float) -> str:
    """Lo que hay que saber cuando el total no es la suma de lo marcado."""
    if marca and marca.suma(maximo) != marca.total(maximo):
        return f"Lo marcado suma {cifra(marca.suma(maximo))}, y no cabe entre 0 y {cifra(maximo)}."
    return (
        "Solo has marcado descuentos: se restan del máximo." if marca and marca.solo_resta else ""
    )


def _a_json(marca: Marca | None) -> dict[str, Any]:
    marca = marca or Marca("")
    return {
        "criterios": [criterio.id for criterio in marca.criterios],
        "puntos": "" if marca.puntos is None else cifra(marca.puntos),
        "comentario": marca.comentario,
    }


@rutas.get("/tareas/<tarea>/puntuar/respuesta")
def respuesta(tarea: str) -> dict[str, Any]:
    """El texto y las figuras de una."""
    abierta, quien = abrir(tarea), request.args["estudiante"]
    fila = next((f for f in abierta.acta.filas if f.entrega.estudiante == quien), None) or abort(
        404
    )
    leida = manuales.leer(abierta.clase, _pregunta(abierta).nombre, fila, request.args["intento"])
    return {"texto": leida.respuesta, "figuras": leida.figuras} if leida else abort(404)


@rutas.post("/tareas/<tarea>/puntuar/marca")
def marcar(tarea: str) -> dict[str, Any]:
    """Puntúa una respuesta, si sigue como la tenía la página."""
    enviado = request.get_json()
    with (abierta := abrir(tarea)).candado:
        pregunta, quienes = _pregunta(abierta), set(enviado["estudiantes"])
        suyas = [
            (fila.entrega, respuesta.marca)
            for respuesta in _respuestas(abierta, pregunta)
            for fila in respuesta.filas
            if respuesta.intento == enviado["intento"] and fila.entrega.estudiante in quienes
        ]
        if len(suyas) != len(quienes) or any(_a_json(m) != enviado["antes"] for _, m in suyas):
            raise Desfasada

        def decision(estudiante: str, huella: str, marca: dict[str, Any]) -> dict[str, Any]:
            # En nbgrader mandan los puntos del libro, que no cambian con los de la celda.
            sobre = 0 if abierta.clase.curso else pregunta.maximo
            return {
                "id": secrets.token_hex(8),
                "estudiante": estudiante,
                "huella": huella,
                "accion": "pendiente",
                "sustituye": sorted(abierta.acta.conocidas.get(estudiante, ())),
                "celdas": {
                    pregunta.nombre: marca | {"intento": enviado["intento"], "sobre": sobre}
                },
            }

        escritos = str(enviado["marca"].get("puntos", ""))
        marcada = enviado["marca"] | {"puntos": float(_puntos(escritos)) if escritos else None}
        nuevas = [decision(quien.estudiante, quien.huella, marcada) for quien, _ in suyas]
        _exigir_que_quepa(nuevas[0], pregunta, abierta)
        entradas = [sesion().entrada(decisiones=nuevas)]
        if abierta.clase.curso:
            from autograder.docente.integraciones.nbgrader.formgrader import la_sabe

            # Lo puesto en Formgrader pasa al historial: deshacer la marca nueva vuelve a ello.
            ((quien, marca),) = suyas
            if not la_sabe(
                abierta.clase.decisiones.historial, quien.estudiante, pregunta.nombre, marca
            ):
                puntos = marca and marca.total(pregunta.maximo)
                ajena = decision(quien.estudiante, quien.huella, {"puntos": puntos})
                entradas.insert(0, sesion().entrada(autor="Formgrader", decisiones=[ajena]))
        abierta.guardar(*entradas)
        return estado(tarea)


def _puntos(texto: str) -> Decimal:
    try:
        return numero_escrito(texto)
    except ValueError as error:
        raise ErrorDeUso(f"En los puntos, {error}.") from None


def _exigir_que_quepa(cruda: dict[str, Any], pregunta: PreguntaManual, abierta: Abierta) -> None:
    (marca,) = leer_decision(cruda, "", abierta.clase.decisiones.historial.rubrica).celdas
    if marca.vacia and marca.comentario:
        raise ErrorDeUso("Para guardar el comentario, marca algún criterio o escribe sus puntos.")
    if not 0 <= (marca.total(pregunta.maximo) or 0) <= pregunta.maximo:
        raise ErrorDeUso(f"Esta pregunta vale de 0 a {cifra(pregunta.maximo)} puntos.")


@rutas.post("/tareas/<tarea>/puntuar/criterio")
def criterio(tarea: str) -> dict[str, Any]:
    """Crea, edita o borra un criterio. Con `ensayo`, solo dice a quién le cambiaría la nota."""
    enviado = request.get_json()
    with (abierta := abrir(tarea)).candado:
        entrada = _con_el_criterio(enviado, _pregunta(abierta), abierta)
        if enviado.get("ensayo"):
            # En nbgrader las notas salen de su libro, en el que un ensayo no escribe.
            filas = [] if abierta.clase.curso else abierta.ensayar(entrada)
            return {"efectos": list(map(asdict, efectos(abierta.acta.tarea, filas, abierta.acta)))}
        abierta.guardar(entrada)
        return estado(tarea)


def _con_el_criterio(
    enviado: dict[str, Any], pregunta: PreguntaManual, abierta: Abierta
) -> Entrada:
    cual = enviado.get("id") or secrets.token_hex(4)
    if enviado.get("id") and cual not in abierta.clase.decisiones.historial.rubrica:
        raise Desfasada
    if enviado.get("borrar"):
        return sesion().entrada(criterios={cual: None})
    if not (comentario := como_comentario(str(enviado["comentario"]))):
        raise ErrorDeUso("Escribe lo que leerá el estudiante.")
    if abs(puntos := _puntos(str(enviado["puntos"]))) > Decimal(str(pregunta.maximo)):
        raise ErrorDeUso(f"Esta pregunta solo vale {cifra(pregunta.maximo)} puntos.")
    sobre = 0 if abierta.clase.curso else pregunta.maximo
    criterio = Criterio(cual, pregunta.nombre, puntos, comentario, sobre)
    return sesion().entrada(criterios={cual: criterio})
