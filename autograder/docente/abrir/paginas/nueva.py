"""Una tarea nueva: lo que se ha reconocido en sus archivos, su nombre y sus ajustes."""

from __future__ import annotations

import re
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from flask import request

from autograder.docente.abrir import carpetas
from autograder.docente.abrir.formulario import Valores, editar, leer_formulario, valores_de
from autograder.docente.abrir.llegadas import Llegada
from autograder.docente.abrir.paginas.ajustes import del_formulario
from autograder.docente.abrir.paginas.comun import pagina, sesion, sin_rutas
from autograder.docente.abrir.reconocer import Reconocido, reconocer
from autograder.docente.autoria.generar import al_dia
from autograder.docente.calificacion.ajustes import AJUSTES, Ajustes, interpretar_ajustes, plantilla
from autograder.docente.calificacion.escala import ESCALAS
from autograder.docente.tarea.hechos import Tarea
from autograder.docente.tarea.orden import Orden
from autograder.docente.tarea.registro import leer_tarea
from autograder.errores import ErrorDeUso
from autograder.temario import Temario

_SE_RECUERDAN = ("escala", "intentos", "plazo.zona", "plazo.descuento_maximo")
"""Los ajustes de una tarea que se proponen para la siguiente."""


def ver(llegada: Llegada, enviado: Valores | None = None, problemas: Sequence[str] = ()) -> str:
    """El formulario, con lo ya enviado si hay que corregir algo."""
    temario = al_dia(llegada.orden.temario)
    visto = reconocer(llegada.orden, temario)
    tareas: dict[Path, Tarea] = {}
    for carpeta in carpetas.buscar(sesion().raiz).tareas:
        with suppress(ErrorDeUso):
            tareas[carpeta] = leer_tarea(carpeta)
    tareas = {carpeta: tarea for carpeta, tarea in tareas.items() if not tarea.opciones.curso}
    valores = _propuestos(visto, temario) | {"nombre": _nombre(llegada.orden, len(tareas) + 1)}
    if llegada.orden.edicion:  # ya se llenó una vez
        with suppress(ErrorDeUso):
            escritos = interpretar_ajustes(llegada.orden.edicion[1], Path(AJUSTES), temario)
            valores = valores_de(escritos, temario) | {"nombre": llegada.orden.salida.name}
    listas = [visto.lista] if visto.lista else []
    return pagina(
        "nueva.html",
        **del_formulario(valores | (enviado or {}), temario, listas),
        llegada=llegada,
        visto=visto,
        tareas={carpeta: visto.repite_a(tarea) for carpeta, tarea in tareas.items()},
        problemas=[sin_rutas(problema) for problema in (*llegada.problemas, *problemas)],
    )


def _nombre(orden: Orden, numero: int) -> str:
    """Moodle llama al zip como el curso y la tarea, con su número al final."""
    de_moodle = re.fullmatch(r"(.+)-\d+( ?\(\d+\))?", orden.entregas.stem if orden.entregas else "")
    return de_moodle[1] if de_moodle else f"Tarea {numero}"


def _propuestos(visto: Reconocido, temario: Temario) -> Valores:
    valores = valores_de(Ajustes(temario.titulo), temario)
    valores |= sesion().recuerdos.leer("ajustes") or {}
    valores |= {"titulo": None, "preguntas": visto.con_preguntas}
    if not temario.de_cuadernos:
        mayoria = [unidad for unidad, cuantos in visto.trabajadas.items() if cuantos >= 50]
        valores["unidades"] = [u for u in mayoria if not temario.unidades[u].opcional]
    if visto.hoja and ESCALAS[valores["escala"]].maxima != visto.hoja.maxima:
        iguales = (nombre for nombre, e in ESCALAS.items() if e.maxima == visto.hoja.maxima)
        valores["escala"] = next(iguales, valores["escala"])
    return valores


def recibir(llegada: Llegada) -> str | None:
    """Pone el formulario en la orden de la llegada. Si no vale, lo devuelve con la causa."""
    nombre = request.form["nombre"].strip()
    temario, valores = al_dia(llegada.orden.temario), Valores()
    try:
        leer_formulario(request.form, valores)
        salida = carpetas.carpeta_nueva(sesion().raiz, nombre)
        if any(x.confirmada and x.orden.salida == salida for x in sesion().llegadas().values()):
            raise ErrorDeUso(f"Ya se está calificando una tarea «{nombre}»: ponle otro nombre.")
        molde = plantilla(temario)
        texto = editar(molde, {}, valores | {"titulo": valores.get("titulo") or nombre})
        interpretar_ajustes(texto, Path("Los ajustes"), temario)
    except ErrorDeUso as error:
        return ver(llegada, valores | {"nombre": nombre}, [str(error)])
    sesion().recuerdos.guardar("ajustes", {c: valores[c] for c in _SE_RECUERDAN if valores.get(c)})
    if (subido := llegada.orden.temario) and subido.is_relative_to(llegada.carpeta):
        # La tarea lo necesita cada vez que se califica, y la carpeta de la llegada se borra.
        copia = (
            sesion().raiz / carpetas.DE_CUADERNOS / f"{salida.name}-{llegada.id[:4]}" / subido.name
        )
        llegada.cambiar(temario=shutil.copytree(subido, copia, dirs_exist_ok=True))
    llegada.problemas = []
    llegada.cambiar(salida=salida, edicion=(molde, texto))
    return None
