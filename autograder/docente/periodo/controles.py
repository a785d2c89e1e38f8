"""Los controles en papel como columnas del libro, cada uno en su propia escala."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from autograder.docente.control import respuestas
from autograder.docente.control.guardado import AUSENTE, EXENTO, Control, Examinado
from autograder.docente.periodo.tareas import TareaDelPeriodo
from autograder.docente.tarea.hechos import Publicada
from autograder.docente.tarea.opciones import ubicar

_ESTADOS = {"": "sin nota", AUSENTE: "sin entrega", EXENTO: "exenta"}


def de_los_controles(carpetas: Mapping[str, Path]) -> dict[str, TareaDelPeriodo]:
    """De las convocatorias de una tarea, a cada uno solo le cuenta la última que contestó."""
    por_tarea: dict[Path, dict[str, Control]] = {}
    for nombre, carpeta in carpetas.items():
        control = respuestas.abrir(carpeta)
        por_tarea.setdefault(ubicar(control.tarea, carpeta), {})[nombre] = control
    columnas = {}
    for controles in por_tarea.values():
        cuentan = _las_que_cuentan(list(controles.values()))
        for nombre, control in controles.items():
            filas = [
                _fila(quien, control)
                if suyo is control
                else Publicada(quien.persona, estado="exenta")
                for suyo, quien in cuentan
            ]
            columnas[nombre] = TareaDelPeriodo(
                nombre, carpetas[nombre], filas, control.escala, True
            )
    return columnas


def _las_que_cuentan(controles: list[Control]) -> list[tuple[Control, Examinado]]:
    """Una por estudiante. Si no contestó ninguna, la última en que se anotó algo."""
    todas = [(control, quien) for control in controles for quien in control.clase]
    todas.sort(
        key=lambda par: (par[1].aciertos is not None, bool(par[1].letras), par[0].convocatoria)
    )
    return list({quien.persona.estudiante: (control, quien) for control, quien in todas}.values())


def _fila(quien: Examinado, control: Control) -> Publicada:
    causa = "Anota sus respuestas, o" if quien.hoja else "No tuvo hoja:"
    causa += " escribe NP si no se presentó o EX si no le cuenta."
    estado = _ESTADOS.get(quien.letras, "calificada")
    return Publicada(quien.persona, control.nota(quien), estado, "" if quien.letras else causa)
