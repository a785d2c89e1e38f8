"""Decide si una descarga o una hoja son de la tarea de la carpeta. Sin una prueba, se para."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from autograder.docente.personas import CANVAS, MOODLE, Persona, anonimo, emparejar, es_el_de_antes
from autograder.docente.recepcion.textos import junto
from autograder.docente.tarea.hechos import Descarga, Hoja, Paso, Recibida, Tarea
from autograder.docente.tarea.orden import Orden, Pregunta
from autograder.errores import ErrorDeUso


def exigir_que_sea_suyo(paso: Paso, funciones: Collection[str], tarea: Tarea, orden: Orden) -> None:
    """Lanza `ErrorDeUso`, con las órdenes entre las que elegir, si lo nuevo puede ser de otra."""
    if not tarea.descargas:
        if tarea.pasos:
            raise otra_tarea(f"{orden.salida} tiene las notas de un curso de nbgrader.", orden)
        return
    if paso.hoja and (quien := _con_otro_numero(paso.hoja, tarea)):
        raise otra_tarea(
            f"{quien} ya está en {orden.salida} con otro número, así que la hoja es de otra tarea "
            "de Moodle, y ni --misma-tarea las une. Júntalas después en el libro del periodo.",
            orden,
        )
    if orden.misma_tarea or not orden.entregas:
        return
    contaban = set(tarea.ultima("funciones") or funciones)
    if contaban.isdisjoint(funciones):
        raise duda(f"{orden.salida} ya tiene una tarea, y es de otras unidades.", orden)
    if paso.descarga and not _es_suya(paso, paso.descarga, tarea, set(funciones) <= contaban):
        raise duda(
            f"Nada prueba que {orden.entregas} sea de la tarea que ya hay en {orden.salida}.", orden
        )


def duda(causa: str, orden: Orden) -> ErrorDeUso:
    """El error de cuando solo el docente sabe si es la misma tarea."""
    return Pregunta(
        causa,
        {
            "Si es la misma tarea": replace(orden, misma_tarea=True),
            "Si es otra": orden.en_otra_carpeta(),
        },
    )


def otra_tarea(causa: str, orden: Orden) -> ErrorDeUso:
    """El error de cuando consta que es otra."""
    aparte = {"Califícala aparte": orden.en_otra_carpeta()}
    return Pregunta(causa, aparte if orden.entregas else {})


def _con_otro_numero(hoja: Hoja, tarea: Tarea) -> str:
    """Moodle da a cada persona un número distinto en cada tarea."""
    nuevos = [p.persona for n, p in hoja.participantes.items() if n not in tarea.participantes]
    # Dos homónimos sin correo solo se distinguen si la hoja comparte algún número con las otras.
    basta_el_nombre = len(nuevos) == len(hoja.participantes)
    sabidos = {(p.persona.nombre, p.persona.correo) for p in tarea.participantes.values()}
    for quien in nuevos:
        if (quien.nombre, quien.correo) in sabidos and (quien.correo or basta_el_nombre):
            return quien.nombre
    return ""


def _es_suya(paso: Paso, descarga: Descarga, tarea: Tarea, mismas_unidades: bool) -> bool:
    """Decide la prueba más firme de las que hay, sea a favor o en contra."""
    if _fechados([descarga]) & _fechados(tarea.descargas):
        return True
    if descarga.tarea and (nombres := {anterior.tarea for anterior in tarea.descargas} - {""}):
        return descarga.tarea in nombres
    if (adjuntos := _adjuntos(tarea.descargas)) and (nuevos := _adjuntos([descarga])):
        return bool(adjuntos & nuevos)
    if (segun_moodle := _segun_moodle(paso, descarga, tarea)) is not None:
        return segun_moodle
    return _repite_el_trabajo(descarga, tarea, mismas_unidades)


def _repite_el_trabajo(descarga: Descarga, tarea: Tarea, mismas_unidades: bool) -> bool:
    sabidas: dict[tuple[str, str], set[str]] = defaultdict(set)
    for recibida in _recibidas(tarea.descargas):
        sabidas[recibida.clave] |= {envio.huella for envio in recibida.envios}
    comunes = [(r.envios[-1], sabidas[r.clave]) for r in descarga.entregas if r.clave in sabidas]
    iguales = [e for e, huellas in comunes if e.es_el_heredado or e.huella in huellas]
    # De un resultado heredado solo se puede comparar el código de las unidades que contaban.
    if len(iguales) == len(descarga.entregas) and not any(e.es_el_heredado for e in iguales):
        return True
    # Una entrega en blanco o ilegible es igual todas las semanas, así que no prueba nada.
    notas = (nota for paso in tarea.pasos for nota in paso.notas.values() if nota)
    vacias = {nota.huella.partition("+")[0] for nota in notas if not nota.puntos}
    a_favor = sum(envio.huella not in vacias for envio in iguales)
    # Quien no avanzó puede entregar lo mismo dos semanas seguidas: hace falta que sean la mitad.
    return mismas_unidades and a_favor >= max(1, len(comunes) - len(iguales))


def _recibidas(descargas: Iterable[Descarga]) -> Iterator[Recibida]:
    return (recibida for descarga in descargas for recibida in descarga.entregas)


def _fechados(descargas: Iterable[Descarga]) -> set[object]:
    """Los envíos que traen su fecha, como los de Blackboard."""
    return {(e.fecha, e.huella) for r in _recibidas(descargas) for e in r.envios if e.fecha}


def _adjuntos(descargas: Iterable[Descarga]) -> set[int]:
    """Canvas numera cada archivo que recibe, y ninguno está en dos tareas."""
    de_canvas = (r for r in _recibidas(descargas) if r.autor.plataforma == CANVAS)
    return {numero for r in de_canvas for envio in r.envios for numero in envio.numeros}


def _segun_moodle(paso: Paso, descarga: Descarga, tarea: Tarea) -> bool | None:
    """Lo que prueban los números de Moodle, a favor o en contra; `None` si no prueban nada.

    El de una persona solo vale para una tarea. El de un grupo es el mismo en todas, y en el zip no
    se distinguen: hace falta que una hoja o la lista digan que ese nombre es de una persona.
    """
    autores = (recibida.autor for recibida in _recibidas(tarea.descargas))
    antes = {a.id_plataforma: a for a in autores if a.plataforma == MOODLE}
    antes |= {numero: quien.persona for numero, quien in tarea.participantes.items()}
    con_todo = tarea.con(paso)
    participantes = {numero: quien.persona for numero, quien in con_todo.participantes.items()}
    grupos = {junto(quien.grupo) for quien in participantes.values()} - {""}
    nuevos = [r.autor for r in descarga.entregas if r.autor.plataforma == MOODLE]
    nuevos = [autor for autor in nuevos if junto(autor.nombre) not in grupos]
    comunes = [a for a in nuevos if _ya_estaba(a, antes)]
    de_la_lista = [[p] for lista in con_todo.todas("lista") for p in lista.personas]
    cruce = emparejar([[autor] for autor in comunes], de_la_lista)
    if cruce.parejas or cruce.posibles or any(a.id_plataforma in participantes for a in comunes):
        return True
    nombres = {junto(quien.nombre) for quien in antes.values() if not anonimo(quien.nombre)}
    if not comunes and any(junto(autor.nombre) in nombres for autor in nuevos):
        return False
    # Con grupos o con archivos sueltos, la prueba es una hoja nueva de los mismos participantes.
    if paso.hoja and tarea.participantes:
        return any(_ya_estaba(quien.persona, antes) for quien in paso.hoja.participantes.values())
    return None


def _ya_estaba(quien: Persona, antes: dict[str, Persona]) -> bool:
    numero = quien.id_plataforma
    return numero in antes and es_el_de_antes(quien.nombre, antes[numero].nombre)
