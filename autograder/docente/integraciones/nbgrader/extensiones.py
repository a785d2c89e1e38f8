"""Las piezas que nbgrader ejecuta dentro de sus propias órdenes."""

from __future__ import annotations

import shutil
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import partial
from pathlib import Path
from typing import Any

import nbformat
from nbconvert.exporters import NotebookExporter
from nbgrader.converters import NbGraderException
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import ClearSolutions, NbGraderPreprocessor
from traitlets import Type
from traitlets.config import Config

from autograder.docente import secreto
from autograder.docente.autoria.lecciones import RELLENO
from autograder.docente.calificacion.ajustes import Ajustes
from autograder.docente.calificacion.correccion import corregir_entrega, sin_resultado
from autograder.docente.integraciones.nbgrader import libro
from autograder.docente.integraciones.nbgrader.fuentes import MARCA
from autograder.docente.integraciones.nbgrader.reconstruir import poner_resultados, reconstruir
from autograder.docente.integraciones.nbgrader.tarea import (
    Cuaderno,
    TareaDeNbgrader,
    abrir_libro,
    ajustes_del_curso,
    con_temario,
    exigidas,
    funcion_de,
    tareas_nuestras,
)
from autograder.docente.modelo import Correccion
from autograder.entrega.archivos import Archivos
from autograder.errores import EntregaIlegible, ErrorDeUso, FalloDelCorrector

Paso = tuple[Any, dict[str, Any]]
"""Un cuaderno y los recursos que nbconvert pasa con él."""


class _Envoltorio(NbGraderPreprocessor):
    original = Type(None, allow_none=True, help="El paso al que sustituye.").tag(config=True)

    def como_siempre(self, nb: Any, resources: dict[str, Any]) -> Paso:
        paso = self.original and self.original(parent=self.parent)
        return paso(nb, resources) if paso else (nb, resources)


class QuitarSoluciones(_Envoltorio):
    """Deja la plantilla en español, sin cambiar la de las otras tareas."""

    def preprocess(self, nb: Any, resources: dict[str, Any]) -> Paso:
        if MARCA not in nb.metadata:
            return self.como_siempre(nb, resources)
        paso = ClearSolutions(code_stub={"python": RELLENO}, text_stub="ESCRIBE TU RESPUESTA AQUÍ")
        return paso.preprocess(nb, resources)


@dataclass
class _EnCurso:
    cuaderno: Cuaderno
    correccion: Correccion
    ajustes: Ajustes


class Lector(NotebookExporter):
    """Abre los cuadernos de `nbgrader autograde`. Los nuestros los corrige y los rehace."""

    def __init__(self, **opciones: Any) -> None:
        super().__init__(**opciones)
        self.curso: CourseDirectory = opciones["parent"].coursedir
        try:
            self.tareas = self._tareas()
        except ErrorDeUso as error:
            self.log.error(str(error))
            raise NbGraderException(str(error)) from None
        self._ultima: tuple[Any, Archivos, Correccion] | None = None
        self._fechada: tuple[TareaDeNbgrader, str] | None = None
        for tarea in self.tareas.values():
            self._completar(opciones["parent"].assignments, tarea)

    def _tareas(self) -> dict[str, TareaDeNbgrader]:
        """Las nuestras, de entre las que se corrigen. Para las demás no hace falta el temario."""
        with abrir_libro(self.curso) as abierto:
            patron = self.curso.assignment_id
            if not any(exigidas(g) for g in abierto.assignments if fnmatch(g.name, patron)):
                return {}
            todas = tareas_nuestras(self.curso, abierto)
        tareas = {nombre: tarea for nombre, tarea in todas.items() if fnmatch(nombre, patron)}
        for tarea in tareas.values():
            tarea.exigir_su_temario()
        return tareas

    def _completar(self, por_corregir: dict[str, list[str]], tarea: TareaDeNbgrader) -> None:
        """nbgrader solo busca los cuadernos por su nombre, y pone un 0 al que no encuentra."""
        nuestros = [
            n
            for n, c in tarea.cuadernos.items()
            if c.funciones and fnmatch(n, self.curso.notebook_id)
        ]
        for estudiante in tarea.entregadas(self.curso.student_id) if nuestros else ():
            carpeta = self.curso.format_path(
                self.curso.submitted_directory, estudiante, tarea.nombre
            )
            esperados = {str(Path(carpeta, f"{nombre}.ipynb")) for nombre in nuestros}
            por_corregir[carpeta] = sorted({*por_corregir.get(carpeta, []), *esperados})

    def from_filename(self, filename: str, resources: Any = None, **opciones: Any) -> Any:
        quien = resources["nbgrader"]
        tarea = self.tareas.get(quien["assignment"])
        cuaderno = tarea.cuadernos.get(quien["notebook"]) if tarea else None
        if tarea and self._fechada != (tarea, quien["student"]):
            self._fechada = (tarea, quien["student"])
            with abrir_libro(self.curso) as abierto:
                tarea.fechar(abierto.find_submission(tarea.nombre, quien["student"]))
                abierto.db.commit()
        if not (tarea and cuaderno and cuaderno.funciones):
            return super().from_filename(filename, resources, **opciones)
        ajustes = ajustes_del_curso(self.curso, tarea.temario)
        archivos, correccion = self._corregir(tarea, quien["student"], ajustes)
        # Cada cuaderno pasa dos veces: al sanear el entregado, y al corregir el saneado.
        if Path(filename).parent == tarea.carpeta(self.curso.submitted_directory, quien["student"]):
            return self.from_notebook_node(reconstruir(cuaderno, archivos, correccion), resources)
        resources[MARCA] = _EnCurso(cuaderno, correccion, ajustes)
        return super().from_filename(filename, resources, **opciones)

    def _corregir(
        self, tarea: TareaDeNbgrader, estudiante: str, ajustes: Ajustes
    ) -> tuple[Archivos, Correccion]:
        if self._ultima is None or self._ultima[0] != (tarea, estudiante):
            motor = partial(
                secreto.calificar_entrega,
                semilla=tarea.semilla(ajustes),
                unidades=tuple(tarea.funciones),
                vetadas=(Path(self.curso.root),),
                temario=tarea.temario,
            )
            try:
                archivos = tarea.leer(estudiante)
                correccion = corregir_entrega(motor, archivos)
            except EntregaIlegible as error:
                archivos, correccion = Archivos(), sin_resultado(error)
            if correccion.fallo:  # nbgrader lo cuenta, sigue con la clase y lo reintenta otra vez
                raise FalloDelCorrector(correccion.causa)
            correccion = tarea.con_dudas_de_fecha(estudiante, correccion)
            resultado = correccion.resultado
            for causa in resultado.ilegibles + resultado.dudas if resultado else [correccion.causa]:
                self.log.warning("Revisa a mano la entrega de %r: %s", estudiante, causa)
            for ausente in secreto.protecciones_ausentes() if self._ultima is None else ():
                self.log.warning("Protección ausente: %s", ausente)
            self._ultima = ((tarea, estudiante), archivos, correccion)
        return self._ultima[1:]


class Corregir(_Envoltorio):
    """En lugar de `Execute`. Un cuaderno nuestro solo se ejecuta si trae pruebas del docente."""

    def preprocess(self, nb: Any, resources: dict[str, Any]) -> Paso:
        if MARCA not in resources:
            return self.como_siempre(nb, resources)
        temario = resources[MARCA].cuaderno.temario
        if resources[MARCA].cuaderno.hay_que_ejecutarlo:
            nuestras = {
                posicion: celda.source
                for posicion, celda in enumerate(nb.cells)
                if funcion_de(celda.metadata.get("nbgrader", {}).get("grade_id", ""), temario)
            }
            for posicion in nuestras:
                nb.cells[posicion].source = ""
            with con_temario(temario.carpeta):
                nb, resources = self.como_siempre(nb, resources)
            for posicion, texto in nuestras.items():
                nb.cells[posicion].source = texto
        poner_resultados(nb, resources[MARCA].correccion, temario)
        return nb, resources


class Anotar(NbGraderPreprocessor):
    """Al final: lo que `SaveAutoGrades` no sabe decir, como «sin nota», y el descuento."""

    def preprocess(self, nb: Any, resources: dict[str, Any]) -> Paso:
        if en_curso := resources.get(MARCA):
            quien = [resources["nbgrader"][c] for c in ("notebook", "assignment", "student")]
            with abrir_libro(self.parent.curso) as abierto:
                entregado = abierto.find_submission_notebook(*quien)
                libro.anotar(entregado, nb, en_curso.correccion, en_curso.cuaderno.temario)
                libro.penalizar(entregado, en_curso.ajustes.plazo, self.config)
                abierto.db.commit()
        return nb, resources


class Renombrar:
    """`fetch_feedback` busca cada página por el nombre que el estudiante dio a su cuaderno."""

    def __init__(self, configuracion: Config) -> None:
        self.opciones = configuracion.CourseDirectory

    def __call__(self, assignment: str, student: str, notebooks: list[str]) -> None:
        curso = CourseDirectory(config=Config(CourseDirectory=self.opciones))
        for corregido in map(Path, notebooks):
            suyo = Path(nbformat.read(corregido, 4).metadata.get(MARCA, {}).get("archivo") or "")
            if suyo.suffix == ".ipynb" and suyo.parent == Path():
                partes = corregido.with_suffix(".html").relative_to(curso.root).as_posix()
                pagina = Path(
                    curso.root,
                    partes.replace(curso.autograded_directory, curso.feedback_directory, 1),
                )
                if not (copia := pagina.with_stem(suyo.stem)).exists():
                    shutil.copy(pagina, copia)
