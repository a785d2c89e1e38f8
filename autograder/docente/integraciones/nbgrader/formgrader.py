"""Las celdas manuales de un curso, para puntuarlas en la aplicación con las notas de Formgrader.

Los puntos y los comentarios solo cuentan desde el libro de nbgrader. El historial recuerda qué
criterios los dieron, y eso deja de valer en cuanto alguien pone allí otros puntos.
"""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from nbgrader.api import Gradebook, MissingEntry

from autograder.docente.cuadernos.eleccion import celdas_de
from autograder.docente.cuadernos.manuales import figuras_guardadas, por_puntuar
from autograder.docente.cuadernos.original import CeldaOriginal, Original
from autograder.docente.decisiones.historial import Historial
from autograder.docente.informes.formato import con_signo
from autograder.docente.integraciones.nbgrader.clase import CursoCorregido
from autograder.docente.integraciones.nbgrader.curso import abrir_libro
from autograder.docente.integraciones.nbgrader.libro import penalizar, sin_puntuar
from autograder.docente.integraciones.nbgrader.tarea import TareaDeNbgrader
from autograder.docente.marcas import Marca
from autograder.errores import EntregaIlegible
from autograder.resultado import ResultadoFuncion

_Marcas = Mapping[tuple[str, str], Marca]
"""Por estudiante y celda."""
_VINETA = "▸ "
"""Distingue, en un comentario, las líneas que escribe la aplicación."""


@dataclass(frozen=True)
class CeldaManual:
    """Una celda que se puntúa a mano, con su cuaderno y su tarea."""

    tarea: TareaDeNbgrader
    cuaderno: Original
    celda: CeldaOriginal

    def nota(self, libro: Gradebook, estudiante: str) -> Any:
        """Su `Grade`, o `None` si ese estudiante no está calificado en la tarea."""
        with suppress(MissingEntry):
            return libro.find_grade(*self._senas, estudiante)
        return None

    def comentario(self, libro: Gradebook, estudiante: str) -> Any:
        """Su `Comment`."""
        return libro.find_comment(*self._senas, estudiante)

    @property
    def _senas(self) -> tuple[str, str, str]:
        return self.celda.grade_id, self.cuaderno.nombre, self.tarea.nombre


def celdas_manuales(corregido: CursoCorregido) -> dict[str, CeldaManual]:
    """Las de las tareas calificadas, por su nombre."""
    return {
        tarea.fila_de(celda): CeldaManual(tarea, cuaderno, celda)
        for tarea in corregido.hechas
        for cuaderno in tarea.cuadernos.values()
        for celda in cuaderno.con_puntos
        if celda.es_manual
    }


def puntuadas(
    corregido: CursoCorregido, nombre: str, historial: Historial
) -> dict[str, tuple[Marca | None, bool]]:
    """De cada estudiante que tiene esa celda, cómo está puntuada y si la dejó en blanco."""
    manual, marcas, todas = celdas_manuales(corregido)[nombre], _marcas(historial), {}
    with abrir_libro(corregido.curso) as libro:
        for quien in corregido.hechas[manual.tarea]:
            if (nota := manual.nota(libro, quien)) is None:
                continue
            marca = marcas.get((quien, nombre))
            if _total(marca, manual) != nota.manual_score:
                puntos = None if nota.manual_score is None else Decimal(str(nota.manual_score))
                marca = Marca(nombre, puntos)
            todas[quien] = None if nota.manual_score is None else marca, nota.auto_score == 0
    return todas


def respuesta_de(corregido: CursoCorregido, nombre: str, estudiante: str) -> ResultadoFuncion:
    """La de su corrección. La de una lección, que no se ejecuta, se lee de `autograded/`."""
    manual = celdas_manuales(corregido)[nombre]
    resultado = corregido.hechas[manual.tarea][estudiante].resultado
    if resultado and nombre in resultado.funciones:
        return resultado.funciones[nombre]
    celda = ResultadoFuncion(manual.cuaderno.nombre, "pendiente", 0, manual.celda.puntos)
    carpeta = manual.tarea.carpeta(corregido.curso.autograded_directory, estudiante)
    with suppress(OSError, EntregaIlegible):
        ruta = carpeta / f"{manual.cuaderno.nombre}.ipynb"
        for suya in celdas_de(ruta.name, ruta.read_bytes()):
            if suya.grade_id == manual.celda.grade_id:
                figuras = figuras_guardadas(suya.texto, list(suya.salidas), suya.adjuntos)
                return por_puntuar(celda, suya.texto, figuras)
    return por_puntuar(celda, "No encuentro esta celda en su cuaderno: mírala en Formgrader.", [])


def la_sabe(historial: Historial, estudiante: str, celda: str, marca: Marca | None) -> bool:
    """Si una marca de `puntuadas` es la del historial, y no una puesta después en Formgrader."""
    sabida = _marcas(historial).get((estudiante, celda))
    return sabida == marca or (marca is None and sabida is not None and sabida.vacia)


def escribir(corregido: CursoCorregido, antes: Historial, ahora: Historial) -> None:
    """Lleva al libro lo que cambia de un historial a otro, salvo donde allí hay otros puntos."""
    manuales, viejas, nuevas = celdas_manuales(corregido), _marcas(antes), _marcas(ahora)
    with abrir_libro(corregido.curso) as libro:
        for quien, nombre in viejas.keys() | nuevas.keys():
            vieja, nueva = viejas.get((quien, nombre)), nuevas.get((quien, nombre))
            if vieja == nueva or not (manual := manuales.get(nombre)):
                continue
            nota = manual.nota(libro, quien)
            if nota is None or nota.manual_score != _total(vieja, manual):
                continue
            puntos = _total(nueva, manual)  # al borrar un criterio pueden quedar unos negativos
            nota.manual_score = None if puntos and puntos < 0 else puntos
            nota.needs_manual_grade = sin_puntuar(nota)
            # Lo que alguien escribió en Formgrader se conserva, debajo de lo nuestro.
            comentario = manual.comentario(libro, quien)
            suyas = (comentario.manual_comment or "").splitlines()
            lineas = _lineas(nueva) + [linea for linea in suyas if not linea.startswith(_VINETA)]
            comentario.manual_comment = "\n".join(lineas) or None
            penalizar(nota.notebook, corregido.ajustes.plazo, corregido.curso.config)
        libro.db.commit()


def _marcas(historial: Historial) -> _Marcas:
    decisiones = (d for entrada in historial.vigentes for d in historial.decisiones[entrada.id])
    return {(d.estudiante, marca.celda): marca for d in decisiones for marca in d.celdas}


def _total(marca: Marca | None, manual: CeldaManual) -> float | None:
    return marca.total(manual.celda.puntos) if marca else None


def _lineas(marca: Marca | None) -> list[str]:
    if marca is None:
        return []
    textos = [f"{c.comentario} ({con_signo(c.puntos)})" for c in marca.criterios]
    return [
        _VINETA + linea for texto in (*textos, marca.comentario) for linea in texto.splitlines()
    ]
