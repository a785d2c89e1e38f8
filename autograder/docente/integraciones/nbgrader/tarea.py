"""Una tarea tal como consta en el libro de nbgrader, y cómo leer y corregir sus entregas."""

from __future__ import annotations

import glob
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any

from nbgrader.api import Gradebook
from nbgrader.coursedir import CourseDirectory

from autograder.disco import PRIVADA
from autograder.docente.calificacion.ajustes import Ajustes
from autograder.docente.calificacion.semilla import semilla_secreta
from autograder.docente.cuadernos.adjuntos import adjuntos_de
from autograder.docente.cuadernos.original import CeldaOriginal
from autograder.docente.cuadernos.temario import TemarioDeCuadernos, portada_de
from autograder.docente.integraciones.nbgrader.curso import como_ejecuta, zona_del_curso
from autograder.docente.integraciones.nbgrader.enlace import como_enlazar
from autograder.docente.integraciones.nbgrader.fechas import en_utc
from autograder.docente.integraciones.nbgrader.fuentes import PRUEBA, llamada
from autograder.docente.integraciones.nbgrader.limite import otras_lecturas
from autograder.docente.integraciones.nbgrader.originales import original_de
from autograder.docente.modelo import Correccion
from autograder.entrega.archivos import Archivos, leer_ruta
from autograder.entrega.celdas import leer_celdas
from autograder.entrega.trabajo import Trabajo
from autograder.errores import EntregaIlegible, ErrorDeUso
from autograder.resultado import Resultado
from autograder.temario import Temario, instalado
from autograder.texto import a_texto, enumerar, recortado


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
        self.cuadernos = {c.name: original_de(c, curso, temario) for c in cuadernos}
        self.funciones = [f for cuaderno in self.cuadernos.values() for f in cuaderno.funciones]
        self.desconocidas = [f for f in exigidas(guardada) if f not in self.temario.funciones]
        celdas = (celda for cuaderno in cuadernos for celda in cuaderno.grade_cells)
        con_puntos = {celda.name.removeprefix(PRUEBA) for celda in celdas if celda.max_score}
        con_puntos.update(self.temario.seleccion())
        self._con_puntos = con_puntos
        self.anteriores: list[TareaDeNbgrader] = []
        """En un curso semanal, las tareas en cuyas funciones se apoya."""

    @property
    def cuentan(self) -> list[str]:
        """Sus funciones, menos las opcionales sin puntos. Si no tiene ninguna, sus celdas."""
        if self.funciones:
            return [funcion for funcion in self.funciones if funcion in self._con_puntos]
        return list(self.celdas.nombres.values())

    @property
    def otro_lenguaje(self) -> str:
        """El de un cuaderno suyo que no es de Python, y que un trabajador no puede ejecutar."""
        return next((c.lenguaje for c in self.cuadernos.values() if not c.es_de_python), "")

    @cached_property
    def celdas(self) -> TemarioDeCuadernos:
        """El temario de las celdas que escribió el docente."""
        fuente = self.carpeta(self.curso.source_directory, ".")
        originales = list(self.cuadernos.values())
        return TemarioDeCuadernos(
            fuente,
            originales,
            adjuntos_de(fuente, originales, self.curso.ignore) if fuente.is_dir() else {},
            portada_de(fuente, originales, como_ejecuta(self.curso)),
            self.curso.config.Autograde.get("exclude_overwriting", {}).get(self.nombre, []),
            self.temario if self.funciones else None,
        )

    def partes(self) -> list[tuple[Temario, tuple[str, ...]]]:
        """Con qué temario se corrige cada parte de una entrega, y qué se le pide."""
        partes = [(self.temario, tuple(self.funciones))] if self.funciones else []
        if cuadernos := [c for c in self.cuadernos.values() if c.hay_que_ejecutarlo]:
            partes.append((self.celdas, tuple(map(self.celdas.unidad_de, cuadernos))))
        return partes

    def fila_de(self, celda: CeldaOriginal) -> str:
        """Con qué nombre figura en un resultado esa celda con puntos."""
        return celda.funcion or self.celdas.nombres[celda]

    def exigir_su_temario(self) -> None:
        """Con otro temario, sus pruebas fallarían y toda la clase tendría un 0."""
        if self.desconocidas:
            raise ErrorDeUso(
                f"La tarea {self.nombre} pide {recortado(enumerar(self.desconocidas))}, y eso no "
                f"está en el temario {self.temario.carpeta}. Indica el suyo: "
                + como_enlazar(Path(self.curso.root))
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
        if (resultado := correccion.resultado) and (duda := self._duda_de_fecha(estudiante)):
            return Correccion(replace(resultado, dudas=[*resultado.dudas, duda]))
        return correccion

    def _duda_de_fecha(self, estudiante: str) -> str:
        if not self.limite:
            return ""
        try:
            fecha = self._fecha(estudiante)
        except ValueError as causa:
            return f"No lleva descuento por retraso porque, en timestamp.txt, {causa}."
        if fecha and self._otros_limites and fecha > min(self.limite, *self._otros_limites):
            return (
                f"No se sabe si llega tarde, ni cuánto: la fecha límite ({self.limite:%H:%M:%S} "
                "UTC) parece escrita con una zona como «-05» o «-0300», que nbgrader toma por "
                "segundos. Si no es esa hora, ponla otra vez en Formgrader."
            )
        return ""

    @cached_property
    def _otros_limites(self) -> list[datetime]:
        return otras_lecturas(self.limite, Path(self.curso.root)) if self.limite else []

    def _fecha(self, estudiante: str) -> datetime | None:
        ruta = self.carpeta(self.curso.submitted_directory, estudiante) / "timestamp.txt"
        escrita = a_texto(ruta.read_bytes()).strip() if ruta.is_file() else ""
        return en_utc(escrita, zona_del_curso(self.curso.config)) if escrita else None

    def semilla(self, ajustes: Ajustes) -> int:
        """La de los ajustes o, si no la fijan, la secreta del curso."""
        privada = Path(self.curso.root, PRIVADA)
        return semilla_secreta(privada) if ajustes.semilla is None else ajustes.semilla


def juntar(partes: Sequence[Correccion]) -> Correccion:
    """Una sola corrección con las de las `partes` de una tarea. Sin la primera, no hay nota."""
    if fallida := next((parte for parte in partes if parte.fallo), None):
        return fallida
    if len(partes) < 2 or not (funciones := partes[0].resultado):
        return partes[0] if partes else Correccion(Resultado({}))
    celdas = partes[1].resultado or Resultado({}, ilegibles=[partes[1].causa])
    return Correccion(
        replace(
            funciones,
            funciones=funciones.funciones | celdas.funciones,
            ilegibles=list(dict.fromkeys(funciones.ilegibles + celdas.ilegibles)),
            senales=funciones.senales + celdas.senales,
            dudas=funciones.dudas + celdas.dudas,
            cuadernos=celdas.cuadernos,
        )
    )


def _se_lee(nombre: str, datos: bytes) -> bool:
    try:
        leer_celdas(nombre, datos)
    except EntregaIlegible:
        return False
    return True


def tareas_de(
    curso: CourseDirectory, libro: Gradebook, temario: Temario
) -> dict[str, TareaDeNbgrader]:
    """Primero las que no son del temario, y después las suyas, en su orden."""
    orden = list(temario.funciones)
    todas = [TareaDeNbgrader(curso, guardada, temario) for guardada in libro.assignments]
    # Un calentamiento puede acompañar a cualquier tarea, y no dice cuál va antes.
    posiciones = {
        t: sorted(map(orden.index, t.cuentan or t.funciones)) for t in todas if t.funciones
    }
    for tarea, suyas in posiciones.items():
        tarea.anteriores = [otra for otra, de_otra in posiciones.items() if de_otra[-1] < suyas[0]]
    return {t.nombre: t for t in sorted(todas, key=lambda t: (posiciones.get(t, []), t.nombre))}
