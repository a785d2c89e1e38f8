"""El libro del periodo, con todas las tareas de la carpeta y las notas de fuera."""

from __future__ import annotations

import hashlib
import os
import shutil
import tempfile
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug import Response

from autograder.docente.abrir import carpetas
from autograder.docente.abrir.formulario import Valores, con_excepcion, editar, leer_formulario
from autograder.docente.abrir.llegadas import guardar_subidos
from autograder.docente.abrir.paginas.comun import descarga, direccion_de, pagina, sesion, sin_rutas
from autograder.docente.periodo.informe import Libro, archivos, del_libro
from autograder.docente.periodo.libro import (
    calcular_libro,
    entradas_del_libro,
    escribir_libro,
    opciones_del_libro,
)
from autograder.docente.periodo.recuerdo import Recuerdo
from autograder.docente.periodo.subida import subidas
from autograder.docente.periodo.tareas import TareaDelPeriodo, de_un_archivo, nombrar
from autograder.docente.recepcion.textos import clave
from autograder.errores import ErrorDeUso
from autograder.texto import con_saltos_simples

rutas = Blueprint("libro", __name__)
_DE_FUERA = "notas de fuera"
"""La carpeta del libro en que se guardan las que se suben."""


class _Periodo:
    """La carpeta del libro, y sus columnas: las que ya tenía y, tras ellas, las nuevas."""

    def __init__(self) -> None:
        raiz, halladas = sesion().raiz, carpetas.buscar(sesion().raiz)
        libres = (raiz / f"{carpetas.DEL_LIBRO}{f'-{n}' * (n > 1)}" for n in count(1))
        self.carpeta = next(iter(halladas.libros), None) or next(
            r for r in libres if not r.exists()
        )
        self.tareas = halladas.tareas
        es_de_aqui = sesion().recuerdos.leer("libro") == self._senas()
        controles = [c for tarea in self.tareas for c in carpetas.controles(tarea).values()]
        cuentan = [control for control in controles if (control / carpetas.EN_EL_LIBRO).exists()]
        quitadas = [r for t in halladas.apartadas for r in (t, *carpetas.controles(t).values())]
        tenia = [ruta for ruta in entradas_del_libro(self.carpeta) if ruta not in quitadas]
        de_fuera = sorted(ruta for ruta in self.carpeta.glob(f"{_DE_FUERA}/*") if ruta.is_file())
        columnas = dict.fromkeys([*filter(Path.exists, tenia), *self.tareas, *cuentan, *de_fuera])
        self.columnas = nombrar(list(columnas)) if columnas else {}
        es_ajeno = bool(halladas.libros) and not es_de_aqui and tenia != list(columnas)
        self.por_confirmar = es_ajeno or not set(tenia) <= columnas.keys()
        """Si lo hizo la orden con otras columnas, o falta alguna: no se pisa sin preguntar."""

    def _senas(self) -> list[str]:
        """Cambian si la orden lo reescribe con otras columnas."""
        rutas = [self.carpeta, *entradas_del_libro(self.carpeta)]
        return [ruta.name for ruta in rutas]

    @property
    def texto(self) -> str:
        """El de los ajustes en vigor."""
        return opciones_del_libro(self.carpeta, list(self.columnas)).ajustes

    def valores(self) -> Valores:
        """Los del formulario, aunque les falte una columna nueva y el libro aún no salga."""
        datos: dict[str, Any] = {}
        with suppress(tomllib.TOMLDecodeError):
            datos = {clave(c): valor for c, valor in tomllib.loads(self.texto).items()}
        pesos = datos["pesos"] if isinstance(datos.get("pesos"), dict) else {}
        suyos = {f"pesos.{nombre}": peso for nombre, peso in pesos.items()}
        return suyos | {"descartar": datos.get("descartar"), "texto": self.texto}

    def calcular(self, texto: str | None = None) -> tuple[Libro, Recuerdo]:
        """El libro con las notas de este momento, y con esos ajustes o con los que tiene."""
        edicion = None if texto is None else (self.texto, texto)
        return calcular_libro(list(self.columnas.values()), self.carpeta, None, edicion)

    def libro(self) -> Libro:
        """Con los ajustes que tiene."""
        return self.calcular()[0]

    def editar(self, texto: str) -> None:
        """Lo guarda con esos ajustes."""
        self.guardar(*self.calcular(texto), editadas=True)

    def cotejar(self, exportaciones: Sequence[Path] = (), sobrescribir: bool = False) -> None:
        """Lo guarda, como la orden con `--plataforma` o con `--sobrescribir`."""
        rutas = list(self.columnas.values())
        self.guardar(*calcular_libro(rutas, self.carpeta, None, None, exportaciones, sobrescribir))

    def exigir_que_este_guardado(self) -> None:
        """Cambiarlo lo escribiría, y con `por_confirmar` eso lo decide antes el docente."""
        if self.por_confirmar:
            raise ErrorDeUso("No he cambiado nada: revisa y guarda antes este libro.")

    def quitar(self, nombre: str) -> None:
        """Lo guarda sin esa columna, y sin su peso."""
        del self.columnas[nombre]
        self.editar(editar(self.texto, self.valores(), {f"pesos.{nombre}": None}))

    def guardar(self, libro: Libro, recuerdo: Recuerdo, editadas: bool = False) -> None:
        """Lo escribe en su carpeta."""
        escribir_libro(libro, recuerdo, self.carpeta, editadas=editadas)
        sesion().recuerdos.guardar("libro", self._senas())


@rutas.get("/libro/")
def ver() -> str:
    """La pantalla. Deja el libro escrito en su carpeta."""
    return _pagina(_Periodo(), {})


def _pagina(periodo: _Periodo, enviado: Valores, *errores: Exception) -> str:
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
    datos |= {"problemas": list(map(sin_rutas, problemas)), "de_fuera": periodo.carpeta / _DE_FUERA}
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
    periodo, valores = _Periodo(), Valores()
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
    periodo = _Periodo()
    carpeta = periodo.carpeta / _DE_FUERA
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
    periodo = _Periodo()
    try:
        periodo.exigir_que_este_guardado()
        with tempfile.TemporaryDirectory() as temporal, _sin_su_carpeta(temporal):
            periodo.cotejar(guardar_subidos(request.files.getlist("archivos"), Path(temporal)))
    except ErrorDeUso as error:
        return _pagina(periodo, {}, error)
    return redirect(url_for("libro.ver", exportacion=1), 303)


@rutas.post("/libro/decidir")
def decidir() -> str | Response:
    """Elige entre la nota del libro y la que se puso a mano, aquí o en la plataforma."""
    periodo, accion = _Periodo(), request.form["accion"]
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
        return control.resolve() in _Periodo().columnas.values()
    return False


def sin_el_control(control: Path) -> str | Response:
    """Quita su columna, y muestra el libro."""
    periodo = _Periodo()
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
    periodo = _Periodo()
    libro, recuerdo = periodo.calcular()
    contenido = dict(archivos(libro, periodo.carpeta)).get(nombre) or abort(404)
    if "subir/" in nombre and not periodo.por_confirmar:  # debe recordar lo que se va a subir
        periodo.guardar(libro, recuerdo)
    return descarga(f"libro - {Path(nombre).name}", contenido)
