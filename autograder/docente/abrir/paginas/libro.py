"""La pantalla del libro del periodo, con todas las tareas de la carpeta y las notas de fuera."""

from __future__ import annotations

import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug import Response

from autograder.docente.abrir import carpetas
from autograder.docente.abrir.formulario import Valores, con_excepcion, editar, leer_formulario
from autograder.docente.abrir.llegadas import guardar_subidos
from autograder.docente.abrir.paginas.comun import descarga, direccion_de, pagina, sesion, sin_rutas
from autograder.docente.abrir.periodo import DE_FUERA, Periodo
from autograder.docente.periodo.informe import Libro, archivos, del_libro
from autograder.docente.periodo.subida import subidas
from autograder.docente.periodo.tareas import TareaDelPeriodo, de_un_archivo
from autograder.errores import ErrorDeUso
from autograder.texto import con_saltos_simples

rutas = Blueprint("libro", __name__)


@rutas.get("/libro/")
def ver() -> str:
    """La pantalla. Deja el libro escrito en su carpeta."""
    return _pagina(Periodo(sesion()), {})


def _pagina(periodo: Periodo, enviado: Valores, *errores: Exception) -> str:
    if not periodo.columnas:
        return pagina("sin_libro.html", periodo=None)
    libro, problemas = None, list(errores)
    try:
        libro, recuerdo = periodo.calcular()
        if not periodo.por_confirmar:
            periodo.guardar(libro, recuerdo)
    except ErrorDeUso as error:
        problemas = problemas or [error]
    datos = {"periodo": periodo, "valores": periodo.valores() | enviado}
    datos |= {"problemas": list(map(sin_rutas, problemas)), "de_fuera": periodo.carpeta / DE_FUERA}
    if libro is None:
        return pagina("sin_libro.html", **datos)

    def hasta(tarea: TareaDelPeriodo) -> str:
        return direccion_de("informe.ver", tarea.ruta) if tarea.ruta in periodo.tareas else ""

    datos["subidas"] = [
        nombre for nombre, _ in subidas(libro.filas, libro.plataforma, libro.escala)
    ]
    datos["recien_comparado"] = "exportacion" in request.args
    datos["visto"] = _lo_pendiente(libro)
    tablas = ["notas.csv", "notas.xlsx"]
    return pagina("periodo.html", **datos, **del_libro(libro, hasta), enlazados=tablas)


@rutas.post("/libro/")
def cambiar() -> str | Response:
    """Guarda los pesos y los descartes, o el texto entero de los ajustes."""
    periodo, valores = Periodo(sesion()), Valores()
    try:
        if "texto" in request.form:
            texto = valores["texto"] = con_saltos_simples(request.form["texto"])
        else:
            leer_formulario(request.form, valores)
            antes = periodo.valores()
            # Con todos los pesos iguales no se escribe ninguno: una tarea nueva entra sin más.
            iguales = {valor for c, valor in valores.items() if c.startswith("pesos.")} == {1}
            nuevos = {c: None for c in antes if c.startswith("pesos.")}
            nuevos |= {c: v for c, v in valores.items() if not (iguales and c.startswith("pesos."))}
            texto = editar(periodo.texto, antes, nuevos)
        periodo.editar(texto)
    except ErrorDeUso as error:
        return _pagina(periodo, valores, error)
    return redirect(url_for("libro.ver"), 303)


@rutas.post("/libro/de-fuera")
def con_notas_de_fuera() -> str | Response:
    """Añade o sustituye un archivo de notas, si se puede leer; o quita uno."""
    periodo = Periodo(sesion())
    carpeta = periodo.carpeta / DE_FUERA
    try:
        if "quitar" in request.form:
            if not (ruta := periodo.columnas.get(nombre := request.form["quitar"])):
                abort(404)
            (ruta if ruta.parent == carpeta else abort(404)).unlink()
            periodo.quitar(nombre)
            return redirect(url_for("libro.ver"), 303)
        with tempfile.TemporaryDirectory() as temporal:
            for ruta in guardar_subidos(request.files.getlist("archivos"), Path(temporal)):
                with _sin_su_carpeta(temporal):
                    de_un_archivo(ruta.stem, ruta, periodo.libro().escala)
                carpeta.mkdir(parents=True, exist_ok=True)
                shutil.copy(ruta, carpeta)
    except ErrorDeUso as error:
        return _pagina(periodo, {}, error)
    return redirect(url_for("libro.ver"), 303)


@rutas.post("/libro/plataforma")
def con_la_plataforma() -> str | Response:
    """Coteja el libro con las exportaciones que se suben."""
    periodo = Periodo(sesion())
    try:
        periodo.exigir_que_este_guardado()
        with tempfile.TemporaryDirectory() as temporal, _sin_su_carpeta(temporal):
            exportaciones = guardar_subidos(request.files.getlist("archivos"), Path(temporal))
            # La fecha del más antiguo en el equipo del docente: subirlo no lo pone al día.
            if milisegundos := request.form.get("fecha", type=int):
                for ruta in exportaciones:
                    os.utime(ruta, ns=(milisegundos * 10**6,) * 2)
            periodo.cotejar(exportaciones)
    except ErrorDeUso as error:
        return _pagina(periodo, {}, error)
    return redirect(url_for("libro.ver", exportacion=1), 303)


@rutas.post("/libro/decidir")
def decidir() -> str | Response:
    """Elige entre la nota del libro y la que se puso a mano, aquí o en la plataforma."""
    periodo, accion = Periodo(sesion()), request.form["accion"]
    try:
        periodo.exigir_que_este_guardado()
        if request.form["visto"] != _lo_pendiente(libro := periodo.libro()):
            raise ErrorDeUso("El libro ha cambiado entretanto, y no he guardado nada: míralo.")
        if accion == "sobrescribir":
            periodo.cotejar(sobrescribir=True)
        else:
            filas = {fila.estudiante: fila for fila in libro.filas}
            fila = filas.get(request.form["estudiante"]) or abort(404)
            cambios: dict[str, Valores] = {
                "conservar": {"nota": fila.propuesta, "media": fila.media},
                "media": {"nota": None, "media": None},
                "no subir": {"subir": False},
            }
            suyos = cambios.get(accion) or abort(404)
            periodo.editar(con_excepcion(periodo.texto, fila.bloque, fila.estudiante, suyos))
    except ErrorDeUso as error:
        return _pagina(periodo, {}, error)
    return redirect(url_for("libro.ver"), 303)


def _lo_pendiente(libro: Libro) -> str:
    """Una huella de lo que la página muestra por revisar."""
    motivos = [(fila.estudiante, fila.revisar) for fila in libro.filas if fila.revisar]
    return hashlib.sha256(ascii(motivos).encode()).hexdigest()[:16]


@contextmanager
def _sin_su_carpeta(temporal: str) -> Iterator[None]:
    """Un error nombra un archivo subido como lo conoce el docente, y no por su copia."""
    try:
        yield
    except ErrorDeUso as error:
        raise ErrorDeUso(str(error).replace(temporal + os.sep, "")) from None


def cuenta(control: Path) -> bool:
    """Si ese control es una columna, se añadiera aquí o con la orden."""
    with suppress(ErrorDeUso):  # un libro dañado no impide anotar las letras
        return control.resolve() in Periodo(sesion()).columnas.values()
    return False


def sin_el_control(control: Path) -> str | Response:
    """Quita su columna, y muestra el libro."""
    periodo = Periodo(sesion())
    if periodo.por_confirmar:
        aviso = "No he quitado el control: revisa y guarda antes este libro."
        return _pagina(periodo, {}, ErrorDeUso(aviso))
    (control / carpetas.EN_EL_LIBRO).unlink(missing_ok=True)
    try:
        for nombre in [n for n, ruta in periodo.columnas.items() if ruta == control.resolve()]:
            periodo.quitar(nombre)
    except ErrorDeUso as error:
        return _pagina(periodo, {}, error)
    return redirect(url_for("libro.ver"), 303)


@rutas.get("/libro/<path:nombre>")
def descargar(nombre: str) -> Response:
    """Una de sus tablas, o un archivo para subir."""
    periodo = Periodo(sesion())
    libro, recuerdo = periodo.calcular()
    contenido = dict(archivos(libro, periodo.carpeta)).get(nombre) or abort(404)
    if "subir/" in nombre and not periodo.por_confirmar:  # debe recordar lo que se va a subir
        periodo.guardar(libro, recuerdo)
    return descarga(f"libro - {Path(nombre).name}", contenido)
