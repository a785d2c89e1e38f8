"""De unos archivos a sus notas: qué se reconoce, qué falta saber, a quién cambia y la espera."""

from __future__ import annotations

import hashlib
import secrets
from dataclasses import replace

from flask import Blueprint, abort, g, redirect, request, url_for
from werkzeug import Response

from autograder.docente.abrir.cambios import efectos, en_los_ajustes
from autograder.docente.abrir.cola import Cerrando, Encargo, EnCurso
from autograder.docente.abrir.llegadas import Llegada, guardar_subidos
from autograder.docente.abrir.paginas import nueva
from autograder.docente.abrir.paginas.comun import (
    a_la_llegada,
    abrir,
    carpeta_de,
    direccion_de,
    pagina,
    sesion,
    sin_rutas,
)
from autograder.docente.abrir.paginas.errores import explicar
from autograder.docente.abrir.reconocer import Reconocido, reconocer
from autograder.docente.aislamiento import SinAislamiento
from autograder.docente.confianza import Ajena
from autograder.docente.informes.acta import Acta
from autograder.docente.recepcion.nubes import VariasTareas
from autograder.docente.tarea.orden import Orden, Pregunta
from autograder.docente.tarea.registro import leer_tarea

rutas = Blueprint("llegada", __name__)


def _llegada(cual: str) -> Llegada:
    return sesion().llegadas().get(cual) or abort(404)


@rutas.get("/tareas/<tarea>/anadir")
def anadir(tarea: str) -> str:
    """Dónde soltar los reenvíos, la hoja o las decisiones de un ayudante."""
    return pagina("anadir.html", acta=abrir(tarea).acta)


@rutas.post("/llegadas")
@rutas.post("/tareas/<tarea>/anadir")
def crear(tarea: str = "") -> Response:
    """Empieza una llegada. Sin archivos, vuelve a corregir lo que ya guarda la tarea."""
    sobrescribir, sin_aislar = (opcion in request.form for opcion in ("sobrescribir", "sin_aislar"))
    if tarea:
        orden = Orden(None, carpeta_de(tarea), sobrescribir=sobrescribir, sin_aislar=sin_aislar)
        llegada = sesion().llegada(orden)
    else:
        llegada = sesion().llegada(Orden(None, sesion().raiz, temario=sesion().temario), nueva=True)
    return subir(llegada.id)


@rutas.post("/llegadas/<cual>/archivos")
def subir(cual: str) -> Response:
    """Añade unos archivos a la llegada."""
    llegada = _sin_confirmar(cual)
    llegada.problemas = llegada.recibir(request.files.getlist("archivos"))
    suya = llegada.carpeta / secrets.token_hex(4) / "tu cuaderno"
    if cuaderno := guardar_subidos(request.files.getlist("temario"), suya):
        if any(ruta.suffix.lower() == ".ipynb" for ruta in cuaderno):
            llegada.cambiar(temario=suya)
        else:
            llegada.problemas.append("Entre esos archivos no hay ningún cuaderno .ipynb.")
    llegada.guardar()
    return a_la_llegada(llegada.id)


def _sin_confirmar(cual: str) -> Llegada:
    if (llegada := _llegada(cual)).confirmada:
        abort(a_la_llegada(llegada.id))
    return llegada


@rutas.get("/llegadas/<cual>")
def ver(cual: str) -> str | Response:
    """El paso en que está."""
    llegada = sesion().llegadas().get(cual)
    try:
        if llegada and llegada.confirmada:
            sesion().cumplir(llegada)
        elif llegada:
            return nueva.ver(llegada) if llegada.nueva else _ensayo(llegada)
    except (EnCurso, Cerrando, Ajena):
        raise
    except Exception as error:
        assert llegada
        llegada.confirmada = False
        return _parada(llegada, error)
    carpeta = sesion().cumplidas.get(cual)
    return redirect(direccion_de("informe.ver", carpeta) if carpeta else url_for("inicio.ver"), 303)


def _ensayo(llegada: Llegada) -> str:
    """A quién le cambia la nota lo que llega a una tarea que ya existe."""
    orden, la_sesion = llegada.orden, sesion()

    def ensayar(encargo: Encargo) -> tuple[Reconocido, Acta]:
        acta = la_sesion.ensayar(llegada, encargo)
        return reconocer(replace(orden, tarea=acta.tarea.opciones.tarea), acta.temario), acta

    # Un ensayo que nadie llegó a ver ya no sirve si la orden o la tarea han cambiado.
    senas = [llegada.id, orden, len(leer_tarea(orden.salida).pasos)]
    clave = hashlib.sha256(ascii(senas).encode()).hexdigest()[:16]
    visto, acta = sesion().cola.resultado(clave, "Calculando cómo quedan las notas", ensayar)
    antes = acta.tarea.sin_el_ultimo()
    g.carpeta = orden.salida if antes.pasos else None
    cambian = efectos(antes, acta.filas, acta)
    datos = {"llegada": llegada, "visto": visto, "acta": acta, "efectos": cambian}
    datos["pasos"] = len(antes.pasos)
    datos["lineas"] = en_los_ajustes(*orden.edicion) if orden.edicion else []
    return pagina("ensayo.html", **datos, problemas=list(map(sin_rutas, llegada.problemas)))


@rutas.post("/llegadas/<cual>/tarea")
def nombrar(cual: str) -> str | Response:
    """Recibe el formulario de una tarea nueva, y empieza a calificarla."""
    llegada = _sin_confirmar(cual)
    if por_corregir := nueva.recibir(llegada):
        return por_corregir
    sesion().confirmar(llegada)
    return a_la_llegada(llegada.id)


@rutas.post("/llegadas/<cual>/destino")
def dirigir(cual: str) -> Response:
    """Los archivos no eran de una tarea nueva, sino de una que ya existe."""
    llegada = _sin_confirmar(cual)
    llegada.nueva = False
    llegada.cambiar(salida=carpeta_de(request.form["tarea"]), temario=None, edicion=None)
    return a_la_llegada(llegada.id)


def _parada(llegada: Llegada, error: Exception) -> str:
    """Lo que pararía la orden en una terminal, con un botón para cada respuesta."""
    texto, respuestas, orden = explicar(error), {}, llegada.orden
    if isinstance(error, Pregunta):
        texto, respuestas = error.duda, error.respuestas
    elif isinstance(error, SinAislamiento):
        texto = error.riesgo
        respuestas = {"Calificar aquí de todos modos": replace(orden, sin_aislar=True)}
    elif isinstance(error, VariasTareas):
        texto = "La descarga de Teams trae varias tareas. ¿Cuál es esta?"
        respuestas = {tarea: replace(orden, tarea=tarea) for tarea in error.tareas}
    llegada.respuestas = respuestas
    llegada.guardar()
    problemas = list(map(sin_rutas, llegada.problemas))
    return pagina("parada.html", llegada=llegada, texto=sin_rutas(texto), problemas=problemas)


@rutas.post("/llegadas/<cual>/respuesta")
def responder(cual: str) -> Response:
    """Sigue con la orden de la respuesta elegida."""
    llegada = _sin_confirmar(cual)
    if orden := llegada.respuestas.get(request.form["respuesta"]):
        if orden.salida != llegada.orden.salida:  # es otra tarea, y hay que ponerle nombre
            llegada.nueva, orden = True, replace(orden, temario=sesion().temario, edicion=None)
        llegada.orden, llegada.respuestas = orden, {}
        llegada.guardar()
        if orden.es_de_un_curso or (llegada.nueva and orden.edicion):
            sesion().confirmar(llegada)
    return a_la_llegada(llegada.id)


@rutas.post("/llegadas/<cual>/confirmar")
def confirmar(cual: str) -> Response:
    """Aplica lo que mostró el ensayo. Si la tarea ha cambiado desde entonces, lo repite."""
    if (llegada := sesion().llegadas().get(cual)) and not (llegada.nueva or llegada.confirmada):
        if len(leer_tarea(llegada.orden.salida).pasos) == request.form.get("pasos", type=int):
            sesion().confirmar(llegada)
        else:
            llegada.problemas = [
                "No lo he aplicado, porque la tarea acaba de cambiar. Míralo otra vez."
            ]
            llegada.guardar()
    return a_la_llegada(cual)


@rutas.post("/llegadas/<cual>/descartar")
def descartar(cual: str) -> Response:
    """La olvida, sin haber cambiado ninguna nota."""
    (llegada := _sin_confirmar(cual)).borrar()
    if llegada.nueva or llegada.orden.es_de_un_curso:
        return redirect(url_for("inicio.ver"), 303)
    return redirect(direccion_de("informe.ver", llegada.orden.salida), 303)
