"""Los controles en papel como columnas del libro, cada uno en su propia escala.

Un control solo pone las letras. Quién está en la clase y a quién se exime lo dice su tarea, que
puede haber cambiado desde que se imprimió.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from autograder.docente.control import identidad, respuestas
from autograder.docente.control.guardado import AUSENTE, EXENTO, Control, Examinado
from autograder.docente.control.juntar import es_otra, parejas
from autograder.docente.periodo.tareas import TareaDelPeriodo
from autograder.docente.personas import Persona
from autograder.docente.tarea.hechos import Publicada, Tarea
from autograder.docente.tarea.opciones import ubicar
from autograder.docente.tarea.registro import leer_tarea

_ESTADOS = {AUSENTE: "sin entrega", EXENTO: "exenta"}
_COMO_SEGUIR = "escribe NP si no se presentó o EX si no le cuenta."


@dataclass
class _Estudiante:
    persona: Persona
    exento: bool | None = None
    """De la tarea. `None` si no figura en ella."""
    convocado: list[tuple[Control, Examinado]] = field(default_factory=list)

    def letras(self, quien: Examinado) -> str:
        """El `EXENTO` que puso una exención de la tarea deja de valer al retirarla."""
        retirada = quien.exento and quien.letras == EXENTO and self.exento is False
        return "" if retirada else quien.letras

    def la_que_cuenta(self) -> tuple[Control, Examinado] | None:
        """La última que contestó o, si no contestó ninguna, la última en que se anotó algo."""

        def orden(par: tuple[Control, Examinado]) -> tuple[bool, bool, int]:
            return par[1].aciertos is not None, bool(self.letras(par[1])), par[0].convocatoria

        return max(self.convocado[::-1], key=orden, default=None)


def de_los_controles(
    carpetas: Mapping[str, Path], del_libro: Sequence[Path]
) -> dict[str, TareaDelPeriodo]:
    """De las convocatorias de una tarea, a cada uno solo le cuenta una.

    Si la tarea ya no está donde estaba, se busca entre las carpetas `del_libro`.
    """
    por_tarea: dict[str | Path, dict[str, Control]] = {}
    donde: dict[str | Path, Path | None] = {}
    for nombre, carpeta in carpetas.items():
        control = respuestas.abrir(carpeta)
        antigua = ubicar(control.tarea, carpeta)
        suyas = (r for r in (antigua, *del_libro) if identidad.puede_ser_de(control, r))
        cual = control.identidad or antigua
        por_tarea.setdefault(cual, {})[nombre] = control
        donde[cual] = donde.get(cual) or next(suyas, None)
    columnas = {}
    for cual, controles in por_tarea.items():
        tarea = leer_tarea(ruta) if (ruta := donde[cual]) and ruta.is_dir() else Tarea()
        clase = _clase(tarea, list(controles.values()))
        for nombre, control in controles.items():
            filas = [_fila(estudiante, control) for estudiante in clase]
            columnas[nombre] = TareaDelPeriodo(
                nombre, carpetas[nombre], filas, control.escala, True
            )
    return columnas


def _clase(tarea: Tarea, controles: list[Control]) -> list[_Estudiante]:
    """La de la tarea, y quienes solo figuran en un control."""
    clase = [_Estudiante(fila.persona, fila.estado == "exenta") for fila in tarea.notas.values()]
    for control in controles:
        cuales = parejas([e.persona for e in clase], [quien.persona for quien in control.clase])
        for i, j in cuales.items():
            if es_otra(clase[i].persona, (quien := control.clase[j]).persona):
                # Con los datos de quien lo hizo, el libro preguntará si es la misma persona.
                clase[i].persona, clase[i].exento = quien.persona, None
            clase[i].convocado.append((control, quien))
        for j in sorted({*range(len(control.clase))} - {*cuales.values()}):
            if (quien := control.clase[j]).hoja or quien.letras or not tarea.notas:
                clase.append(_Estudiante(quien.persona, convocado=[(control, quien)]))
    return clase


def _fila(estudiante: _Estudiante, control: Control) -> Publicada:
    persona, cuenta = estudiante.persona, estudiante.la_que_cuenta()
    if estudiante.exento or (cuenta and cuenta[0] is not control):
        return Publicada(persona, estado="exenta")
    if not cuenta:
        causa = f"Llegó después del control: añade las hojas que falten, y {_COMO_SEGUIR}"
        return Publicada(persona, estado="sin nota", causa=causa)
    if letras := estudiante.letras(quien := cuenta[1]):
        return Publicada(persona, control.nota(quien), _ESTADOS.get(letras, "calificada"))
    causa = "Anota sus respuestas, o" if quien.hoja else "No tuvo hoja:"
    return Publicada(persona, estado="sin nota", causa=f"{causa} {_COMO_SEGUIR}")
