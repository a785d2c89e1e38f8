"""La carpeta de un control: las hojas, la clave, la tabla por rellenar y las notas."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from autograder.control.pagina import columnas
from autograder.control.pregunta import LETRAS, NOTACION
from autograder.disco import reemplazar
from autograder.docente.control import guardado
from autograder.docente.control.guardado import CONTROL_BAJO, PUNTOS_ALTOS, Control
from autograder.docente.control.respuestas import TABLA
from autograder.docente.informes.entorno import plantilla
from autograder.docente.informes.planilla import Celda, tabla_csv
from autograder.errores import ErrorDeUso

HOJAS, CLAVE, INFORME, NOTAS = "hojas.html", "clave.csv", "informe.html", "notas.csv"
_ESPERA = 5


@contextmanager
def reservada(carpeta: Path) -> Iterator[None]:
    """Con un solo escritor, y sin pisar nada que no sea de un control."""
    if carpeta.exists() and not carpeta.is_dir():
        raise ErrorDeUso(f"{carpeta} es un archivo: --salida debe ser una carpeta.")
    ajenos = [n for n in (NOTAS, INFORME, HOJAS, CLAVE, TABLA) if (carpeta / n).exists()]
    if ajenos and not guardado.es_un_control(carpeta):
        raise ErrorDeUso(f"{carpeta} ya contiene {ajenos[0]}: elige otra carpeta para el control.")
    carpeta.mkdir(parents=True, exist_ok=True)
    try:
        candado = FileLock(carpeta / ".candado").acquire(timeout=_ESPERA)
    except Timeout:
        raise ErrorDeUso(f"Ya se está escribiendo en {carpeta}: espera a que termine.") from None
    with candado:
        yield


def escribir(control: Control, carpeta: Path, con_hojas: bool = True) -> None:
    """Guarda el control antes que nada. La tabla no se toca si el docente ha escrito en ella."""
    nueva = not (tabla := carpeta / TABLA).exists()
    if con_hojas and not nueva:
        antes = guardado.leer(carpeta)
        antes.clase = [replace(quien, letras=quien.en_la_tabla) for quien in antes.clase]
        nueva = tabla.read_bytes() == archivo(antes, TABLA)
    guardado.guardar(control, carpeta)
    for nombre in [*[HOJAS, CLAVE] * con_hojas, INFORME, NOTAS, *[TABLA] * nueva]:
        try:
            reemplazar(carpeta / nombre, archivo(control, nombre))
        except PermissionError:
            raise ErrorDeUso(
                f"No puedo escribir {carpeta / nombre}: ciérralo si está abierto en Excel. Las "
                "respuestas están guardadas."
            ) from None
    if nueva:
        for quien in control.clase:
            quien.en_la_tabla = quien.letras
        guardado.guardar(control, carpeta)


def archivo(control: Control, nombre: str) -> bytes:
    """El contenido de uno de ellos."""
    if nombre in (HOJAS, INFORME):
        pagina = plantilla(HOJAS if nombre == HOJAS else "control.html")
        return pagina.render(del_control(control)).encode()
    return tabla_csv(list({CLAVE: _clave, TABLA: _respuestas, NOTAS: _notas}[nombre](control)))


def del_control(control: Control) -> dict[str, Any]:
    """Lo que reciben sus plantillas."""
    umbrales = {"altos": round(100 * PUNTOS_ALTOS), "bajo": round(100 * CONTROL_BAJO)}
    fijos = {"LETRAS": LETRAS, "NOTACION": NOTACION, "columnas": columnas}
    return fijos | {"control": control, "umbrales": umbrales}


def _clave(control: Control) -> Iterator[Sequence[Celda]]:
    yield "estudiante", "pregunta", "respuesta", "nombre", "hoja", "tipo", "funcion", "razon"
    for quien in control.clase:
        for numero, pregunta in enumerate(quien.hoja.preguntas if quien.hoja else (), 1):
            yield (
                *(quien.persona.estudiante, numero, pregunta.letra, quien.nombre, quien.codigo),
                *(pregunta.tipo, pregunta.funcion, pregunta.opciones[pregunta.correcta].razon),
            )


def _respuestas(control: Control) -> Iterator[Sequence[Celda]]:
    yield "estudiante", "nombre", "hoja", "preguntas", "respuestas"
    for quien in control.clase:
        persona, hoja = quien.persona, quien.codigo if quien.hoja else ""
        yield persona.estudiante, persona.nombre, hoja, len(quien.clave), quien.letras


def _notas(control: Control) -> Iterator[Sequence[Celda]]:
    yield "nombre", "codigo", "correo", "nota", "aciertos", "preguntas", "causa"
    for quien in control.clase:
        persona, nota = quien.persona, control.nota(quien)
        yield (
            persona.nombre,
            persona.codigo,
            persona.correo,
            quien.letras if nota is None else nota,
            quien.aciertos,
            len(quien.clave),
            quien.causa,
        )
