"""Los archivos con que se sube la nota del periodo."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta

from autograder.docente.calificacion.escala import Escala
from autograder.docente.informes.acta import ColumnaDeCanvas
from autograder.docente.informes.escritura import CANVAS_CSV, MOODLE_CSV
from autograder.docente.informes.planilla import Celda, tabla_csv
from autograder.docente.informes.subida import libro_de_canvas
from autograder.docente.periodo.exportacion import TITULOS_DE_LA_FECHA, cuentas
from autograder.docente.periodo.notas import FilaDelPeriodo
from autograder.docente.periodo.plataforma import Plataforma
from autograder.docente.personas import CANVAS, MOODLE


def subidas(
    filas: Sequence[FilaDelPeriodo], plataforma: Plataforma, escala: Escala
) -> Iterator[tuple[str, bytes]]:
    """El de cada plataforma en que figura alguien, con las notas ya decididas."""
    destinos = {destino for fila in filas for destino in cuentas(fila.persona)}
    if MOODLE in destinos:
        yield MOODLE_CSV, _para_moodle([f for f in filas if MOODLE in f.subida], plataforma)
    if CANVAS in destinos and not plataforma.falta_para_canvas:
        cabecera, maxima = plataforma.cabecera or plataforma.titulo, plataforma.maxima
        notas = [(fila.persona, fila.subida[CANVAS]) for fila in filas if CANVAS in fila.subida]
        yield CANVAS_CSV, libro_de_canvas(ColumnaDeCanvas(cabecera, maxima or escala.maxima), notas)


def _para_moodle(filas: Sequence[FilaDelPeriodo], plataforma: Plataforma) -> bytes:
    """Cada fila dice cuándo se vio su casilla, y Moodle rechaza el archivo si cambió después.

    Solo lee la fecha que lleva el título de su idioma, y no admite una de hace más de un año. Una
    casilla que no se ha visto lleva la de hace unos nueve meses, que solo cambia cada mes.
    """
    antigua = datetime.now(UTC) - timedelta(days=270)
    sin_ver = int(datetime(antigua.year, antigua.month, 1, tzinfo=UTC).timestamp())
    tabla: list[Sequence[Celda]] = [
        ("Dirección de correo", "Nombre completo", *TITULOS_DE_LA_FECHA, plataforma.titulo)
    ]
    for fila in filas:
        quien = fila.persona
        fecha = max(sin_ver, plataforma.celda(cuentas(quien)[MOODLE]).fecha)
        fechas = [fecha] * len(TITULOS_DE_LA_FECHA)
        tabla.append((quien.correo, quien.nombre, *fechas, fila.subida[MOODLE]))
    return tabla_csv(tabla)
