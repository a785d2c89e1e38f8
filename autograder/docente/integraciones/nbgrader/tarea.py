"""Una tarea nuestra tal como consta en el libro de nbgrader, y cómo leer sus entregas."""

from __future__ import annotations

import glob
import json
import os
import re
from collections.abc import Iterator
from contextlib import chdir, contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any

from nbformat.v4 import new_code_cell, new_markdown_cell, new_raw_cell
from nbgrader.api import Gradebook
from nbgrader.apps.baseapp import NbGrader
from nbgrader.coursedir import CourseDirectory

from autograder.disco import PRIVADA
from autograder.docente.calificacion.ajustes import AJUSTES, Ajustes, leer_ajustes
from autograder.docente.calificacion.semilla import semilla_secreta
from autograder.docente.integraciones.nbgrader.enlace import enlazado
from autograder.docente.integraciones.nbgrader.fechas import en_utc
from autograder.docente.integraciones.nbgrader.fuentes import PRUEBA, llamada, marcas
from autograder.docente.modelo import Correccion
from autograder.entrega.archivos import Archivos, leer_ruta
from autograder.entrega.celdas import leer_celdas
from autograder.entrega.trabajo import Trabajo
from autograder.errores import EntregaIlegible, ErrorDeUso
from autograder.temario import VARIABLE, Temario, instalado
from autograder.texto import a_texto, enumerar, recortado

CONFIGURACION = "nbgrader_config.py"
CELDAS = {"code": new_code_cell, "markdown": new_markdown_cell, "raw": new_raw_cell}


@contextmanager
def con_temario(carpeta: Path | str) -> Iterator[None]:
    """Fija `VARIABLE` solo durante el bloque."""
    antes, os.environ[VARIABLE] = os.environ.get(VARIABLE, ""), str(carpeta)
    try:
        yield
    finally:
        os.environ[VARIABLE] = antes


def cargar_curso(raiz: Path) -> CourseDirectory:
    """Con la configuración que verían las órdenes de nbgrader en esa carpeta."""
    with chdir(raiz), con_temario(os.environ.get(VARIABLE, "")):  # la configuración lo cambia
        aplicacion = NbGrader(log_level="CRITICAL", raise_config_file_errors=True)
        try:
            aplicacion.load_config_file(suppress_errors=False)
        except Exception as error:
            raise ErrorDeUso(
                f"No se puede cargar {CONFIGURACION}: {recortado(repr(error))}"
            ) from None
        curso = CourseDirectory(config=aplicacion.config)
        curso.root = curso.root  # si no está fijada, es la carpeta actual: la de ahora
    return curso


def abrir_libro(curso: CourseDirectory) -> Gradebook:
    """El libro de calificaciones del curso. Se cierra con `with`."""
    return Gradebook(curso.db_url, curso.course_id)


def zona_del_curso(curso: CourseDirectory) -> str:
    """La zona horaria en que el intercambio fecha las entregas."""
    return str(curso.config.Exchange.get("timezone", "UTC"))


def ajustes_del_curso(curso: CourseDirectory, temario: Temario) -> Ajustes:
    """Solo los que el libro de nbgrader puede reflejar: con otros habría dos notas distintas."""
    ruta = Path(curso.root, AJUSTES)
    ajustes = leer_ajustes(ruta, temario) if ruta.exists() else Ajustes(temario.titulo)
    for sobra, remedio in (
        (ajustes.unidades, "«unidades»: quita de source/ los cuadernos que no cuenten"),
        (ajustes.pesos, "«pesos»: cambia en source/ los puntos de las celdas"),
        (ajustes.puntos, "«puntos»: cambia en source/ los puntos de las celdas"),
        (ajustes.intentos != "ultimo", "«intentos»: nbgrader solo recoge el último"),
        (ajustes.en_grupo, "«en_grupo»: nbgrader no tiene grupos"),
        (ajustes.excepciones, "[[excepcion]]: pon las notas y las prórrogas en nbgrader"),
        (ajustes.plazo.limite, "«limite»: pon la fecha límite de cada tarea en nbgrader"),
    ):
        if sobra:
            raise ErrorDeUso(f"{ruta}: en un curso de nbgrader no se usa {remedio}.")
    return ajustes


def funcion_de(grade_id: str, temario: Temario) -> str | None:
    """La función cuyos puntos lleva esa celda, si es una de nuestras pruebas."""
    funcion = grade_id.removeprefix(PRUEBA)
    return funcion if funcion != grade_id and funcion in temario.funciones else None


@dataclass
class Cuaderno:
    """Un cuaderno de una tarea, tal como se publicó."""

    nombre: str
    celdas: list[Any]
    """Las que nbgrader guardó al generar la tarea, con sus metadatos."""
    nucleo: dict[str, str]
    temario: Temario

    @cached_property
    def funciones(self) -> list[str]:
        """Las que tienen en él su celda de prueba."""
        nombres = (celda.metadata.nbgrader.grade_id for celda in self.celdas)
        return [f for nombre in nombres if (f := funcion_de(nombre, self.temario))]

    @cached_property
    def hay_que_ejecutarlo(self) -> bool:
        """Si no es nuestro, o el docente le añadió sus propias pruebas."""
        pruebas = [
            celda.metadata.nbgrader
            for celda in self.celdas
            if celda.cell_type == "code" and celda.metadata.nbgrader.grade
        ]
        ajenas = [m for m in pruebas if not m.solution and not funcion_de(m.grade_id, self.temario)]
        return bool(ajenas) or not self.funciones


def _cuaderno(guardado: Any, temario: Temario) -> Cuaderno:
    puntos = {celda.name: celda.max_score for celda in guardado.grade_cells + guardado.task_cells}
    tareas = {celda.name for celda in guardado.task_cells}
    soluciones = {celda.name for celda in guardado.solution_cells}
    celdas = []
    for celda in guardado.source_cells:
        suyas = marcas(
            celda.name,
            grade=celda.name in puntos.keys() - tareas,
            solution=celda.name in soluciones,
            task=celda.name in tareas,
            locked=celda.locked,
            checksum=celda.checksum,
            cell_type=celda.cell_type,
            **({"points": puntos[celda.name]} if celda.name in puntos else {}),
        )
        celdas.append(CELDAS[celda.cell_type](celda.source, metadata={"nbgrader": suyas}))
    return Cuaderno(guardado.name, celdas, json.loads(guardado.kernelspec or "{}"), temario)


def exigidas(guardada: Any) -> list[str]:
    """Las funciones que pide un `Assignment` del libro, sean del temario que sean."""
    return [
        funcion
        for cuaderno in guardada.notebooks
        for celda in cuaderno.source_cells
        if (funcion := celda.name.removeprefix(PRUEBA)) != celda.name
        and (llamada(funcion) in celda.source or funcion in instalado().funciones)
    ]


class TareaDeNbgrader:
    """Una tarea generada: sus cuadernos, sus funciones y sus entregas."""

    def __init__(self, curso: CourseDirectory, guardada: Any, temario: Temario) -> None:
        self.curso = curso
        self.temario = temario
        self.nombre: str = guardada.name
        self.limite: datetime | None = guardada.duedate
        cuadernos = sorted(guardada.notebooks, key=lambda cuaderno: cuaderno.name)
        self.cuadernos = {
            cuaderno.name: _cuaderno(cuaderno, self.temario) for cuaderno in cuadernos
        }
        self.funciones = [f for cuaderno in self.cuadernos.values() for f in cuaderno.funciones]
        self.desconocidas = [f for f in exigidas(guardada) if f not in self.temario.funciones]
        celdas = (celda for cuaderno in cuadernos for celda in cuaderno.grade_cells)
        con_puntos = {celda.name.removeprefix(PRUEBA) for celda in celdas if celda.max_score}
        con_puntos.update(self.temario.seleccion())
        self.cuentan = [funcion for funcion in self.funciones if funcion in con_puntos]
        """Todas menos las opcionales a las que el docente no dio puntos."""
        self.anteriores: list[TareaDeNbgrader] = []
        """En un curso semanal, las tareas en cuyas funciones se apoya."""

    def exigir_su_temario(self) -> None:
        """Con otro temario, sus pruebas fallarían y toda la clase tendría un 0."""
        if self.desconocidas:
            raise ErrorDeUso(
                f"La tarea {self.nombre} pide {recortado(enumerar(self.desconocidas))}, y eso no "
                f"está en el temario {self.temario.carpeta}. Indica el suyo: "
                "autograder curso . --temario DIR"
            )

    def carpeta(self, paso: str, estudiante: str) -> Path:
        """La de ese estudiante en `submitted`, `autograded` u otro paso de nbgrader."""
        return Path(self.curso.format_path(paso, estudiante, self.nombre))

    def entregadas(self, patron: str = "*") -> dict[str, Path]:
        """La carpeta de cada estudiante que entregó, tenga lo que tenga."""
        molde = str(self.carpeta(self.curso.submitted_directory, "\0"))
        antes, _, despues = molde.partition("\0")
        rutas = sorted(glob.glob(glob.escape(antes) + patron + glob.escape(despues)))
        excluidos = self.curso.student_id_exclude.split(",")
        carpetas = {r.removeprefix(antes).removesuffix(despues): Path(r) for r in rutas}
        return {e: ruta for e, ruta in carpetas.items() if ruta.is_dir() and e not in excluidos}

    def leer(self, estudiante: str) -> Archivos:
        """Su entrega y, como apoyo, lo que entregó en las tareas anteriores."""
        archivos = leer_ruta(self.carpeta(self.curso.submitted_directory, estudiante))
        if self.anteriores:
            Trabajo(archivos, self.temario)  # si es ilegible, lo de otras semanas no debe taparlo
        # Lo que toca esta semana no se puede colar, fuera de plazo, en la entrega de otra.
        propias = re.compile(
            rf"(def\s+|\b(?=\w+\s*=\s*lambda))({'|'.join(self.funciones)})\b".encode()
        )
        for anterior in self.anteriores:
            with suppress(ErrorDeUso):
                carpeta = anterior.carpeta(self.curso.submitted_directory, estudiante)
                for nombre, datos in leer_ruta(carpeta).contenido.items():
                    if not propias.search(datos) and _se_lee(nombre, datos):
                        archivos.contenido[f"{anterior.nombre}/{nombre}"] = datos
        return archivos

    def fechar(self, entrega: Any) -> None:
        """Pone a un `SubmittedAssignment` su fecha en UTC, o ninguna si no se entiende."""
        try:
            entrega.timestamp = self._fecha(entrega.student.id) or entrega.timestamp
        except ValueError:
            entrega.timestamp = None

    def con_dudas_de_fecha(self, estudiante: str, correccion: Correccion) -> Correccion:
        """Manda a revisión la entrega cuyo retraso no se puede saber."""
        try:
            self._fecha(estudiante)
        except ValueError as causa:
            if self.limite and (resultado := correccion.resultado):
                duda = f"No lleva descuento por retraso porque, en timestamp.txt, {causa}."
                return Correccion(replace(resultado, dudas=[*resultado.dudas, duda]))
        return correccion

    def _fecha(self, estudiante: str) -> datetime | None:
        ruta = self.carpeta(self.curso.submitted_directory, estudiante) / "timestamp.txt"
        escrita = a_texto(ruta.read_bytes()).strip() if ruta.is_file() else ""
        return en_utc(escrita, zona_del_curso(self.curso)) if escrita else None

    def semilla(self, ajustes: Ajustes) -> int:
        """La de los ajustes o, si no la fijan, la secreta del curso."""
        privada = Path(self.curso.root, PRIVADA)
        return semilla_secreta(privada) if ajustes.semilla is None else ajustes.semilla


def _se_lee(nombre: str, datos: bytes) -> bool:
    try:
        leer_celdas(nombre, datos)
    except EntregaIlegible:
        return False
    return True


def tareas_nuestras(
    curso: CourseDirectory, libro: Gradebook, temario: Temario | None = None
) -> dict[str, TareaDeNbgrader]:
    """En el orden del temario, que por defecto es el que recuerda el curso."""
    temario = temario or enlazado(Path(curso.root))
    orden = list(temario.funciones)
    todas = [TareaDeNbgrader(curso, guardada, temario) for guardada in libro.assignments]
    # Un calentamiento puede acompañar a cualquier tarea, y no dice cuál va antes.
    posiciones = {
        t: sorted(map(orden.index, t.cuentan or t.funciones)) for t in todas if t.funciones
    }
    for tarea, suyas in posiciones.items():
        tarea.anteriores = [otra for otra, de_otra in posiciones.items() if de_otra[-1] < suyas[0]]
    nuestras = [t for t in todas if t.funciones or t.desconocidas]
    return {t.nombre: t for t in sorted(nuestras, key=lambda t: (posiciones.get(t, []), t.nombre))}
