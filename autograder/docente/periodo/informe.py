"""Lo que deja el libro: sus tablas, su página y su resumen en la terminal."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any
from urllib.parse import quote

from autograder.docente.calificacion.escala import Escala, redondear
from autograder.docente.informes.acta import ColumnaDeCanvas, nombres_de_archivo
from autograder.docente.informes.entorno import plantilla
from autograder.docente.informes.escritura import CANVAS_CSV, MOODLE_CSV
from autograder.docente.informes.planilla import Celda, tabla_csv, tabla_xlsx
from autograder.docente.informes.subida import libro_de_canvas
from autograder.docente.informes.terminal import listado, rutas
from autograder.docente.periodo.ajustes import AjustesDelPeriodo
from autograder.docente.periodo.notas import FilaDelPeriodo, NotaEnTarea, Repetido
from autograder.docente.periodo.tareas import TareaDelPeriodo
from autograder.docente.personas import CANVAS
from autograder.texto import limpio

_COLUMNAS = (
    *("estudiante", "puntos", "nota", "causa", "estado", "nombre", "codigo", "correo", "seccion"),
    *("sin_entregar", "descartadas", "atraso"),
)


@dataclass
class Libro:
    """Un periodo calificado."""

    tareas: list[TareaDelPeriodo]
    filas: list[FilaDelPeriodo]
    ajustes: AjustesDelPeriodo
    escala: Escala
    avisos: list[str] = field(default_factory=list)
    seccion: str = ""
    """Si el libro es solo de una sección, cuál."""


def archivos(libro: Libro, carpeta: Path) -> Iterator[tuple[str, bytes]]:
    """Los del libro entero y, si hay varias secciones, los de cada una."""
    secciones = {fila.persona.secciones for fila in libro.filas}
    partes = {"": libro}
    nombres = {seccion for suyas in secciones for seccion in suyas} if len(secciones) > 1 else ()
    for seccion, nombre in nombres_de_archivo(nombres).items():
        suyas = [fila for fila in libro.filas if seccion in fila.persona.secciones]
        partes[f"secciones/{nombre}/"] = replace(libro, filas=suyas, seccion=seccion)
    for prefijo, parte in partes.items():
        tabla = _tabla(parte)
        suyos = {"notas.csv": tabla_csv(tabla), "notas.xlsx": tabla_xlsx({"Notas": tabla})}
        suyos |= dict(subidas(parte))
        suyos["informe.html"] = _pagina(parte, carpeta, list(suyos))
        yield from ((prefijo + nombre, datos) for nombre, datos in suyos.items())


def subidas(libro: Libro) -> Iterator[tuple[str, bytes]]:
    """Las notas ya decididas. Moodle reconoce a cada uno por su correo, y Canvas, por su número."""
    personas = [fila.persona for fila in libro.filas]
    notas = [(f.persona, f.nota) for f in libro.filas if f.nota is not None and not f.revisar]
    if any(persona.correo for persona in personas):
        filas: list[Sequence[Celda]] = [
            ("Dirección de correo", "Nombre completo", libro.ajustes.titulo)
        ]
        filas += [(quien.correo, quien.nombre, nota) for quien, nota in notas if quien.correo]
        yield MOODLE_CSV, tabla_csv(filas)
    if any(persona.plataforma == CANVAS for persona in personas):
        columna = ColumnaDeCanvas(libro.ajustes.titulo, libro.escala.maxima)
        yield CANVAS_CSV, libro_de_canvas(columna, [n for n in notas if n[0].plataforma == CANVAS])


def _nota(casilla: NotaEnTarea) -> Decimal | None:
    return None if casilla.nota is None or casilla.falta else redondear(casilla.nota, 4)


def _tabla(libro: Libro) -> list[Sequence[Celda]]:
    nombres = [f"entrega {t.nombre}" if t.nombre in _COLUMNAS else t.nombre for t in libro.tareas]
    tabla: list[Sequence[Celda]] = [(*_COLUMNAS, *nombres)]
    for fila in libro.filas:
        quien, faltan = fila.persona, ", ".join(c.tarea.nombre for c in fila.casillas if c.falta)
        frases = [*fila.revisar, fila.puesta, f"No entregó {faltan}." * bool(faltan)]
        causa = " ".join(filter(None, frases))
        tabla.append(
            [
                *(fila.estudiante, fila.puntos, fila.nota, causa),
                "revisar" if fila.revisar else "calificada",
                *(quien.nombre, quien.codigo, quien.correo, quien.seccion, faltan),
                ", ".join(c.tarea.nombre for c in fila.casillas if c.descartada),
                " ".join(fila.atraso),
                *(
                    "sin entrega" if c.falta else "exento" if c.exenta else _nota(c)
                    for c in fila.casillas
                ),
            ]
        )
    return tabla


def _pagina(libro: Libro, carpeta: Path, enlazados: list[str]) -> bytes:
    def hasta(tarea: TareaDelPeriodo) -> str:
        # La página de una sección viaja sola, sin las carpetas de las entregas.
        with suppress(ValueError):  # en Windows pueden estar en discos distintos
            desde = Path(os.path.relpath(tarea.ruta, carpeta)).as_posix()
            return "" if libro.seccion else quote(f"{desde}/", errors="replace")
        return ""

    datos = del_libro(libro, hasta, "informe.html")
    return plantilla("libro.html").render(datos, enlazados=enlazados).encode()


def del_libro(
    libro: Libro, hasta: Callable[[TareaDelPeriodo], str], informe: str = ""
) -> dict[str, Any]:
    """Lo que recibe su plantilla. `hasta` da la dirección de la carpeta de una entrega, o nada."""
    errores: dict[str, list[tuple[FilaDelPeriodo, Repetido]]] = defaultdict(list)
    for fila in libro.filas:
        for error in fila.repetidos:
            errores[error.diagnostico].append((fila, error))
    medias = []
    for columna in zip(*(fila.casillas for fila in libro.filas), strict=True):
        notas = [c.nota for c in columna if c.nota is not None and not c.falta]
        medias.append(redondear(sum(notas, Fraction(0)) / len(notas)) if notas else None)
    carpetas = {tarea: "" if tarea.de_fuera else hasta(tarea) for tarea in libro.tareas}

    def enlace(casilla: NotaEnTarea) -> str:
        carpeta, pagina = carpetas[casilla.tarea], casilla.guardada and casilla.guardada.pagina
        es_suya = pagina and pagina.startswith("estudiantes/")
        return carpeta + quote(str(pagina), errors="replace") if carpeta and es_suya else ""

    def ficha(casilla: NotaEnTarea) -> str:
        if not (carpeta := carpetas[casilla.tarea]) or not casilla.guardada:
            return ""
        quien = quote(casilla.guardada.persona.estudiante, safe="", errors="replace")
        return f"{carpeta}{informe}#ficha={quien}"

    return {
        "libro": libro,
        "medias": medias,
        "errores": sorted(errores.values(), key=len, reverse=True),
        "nota": _nota,
        "alto": lambda casilla: round(100 * libro.escala.proporcion(casilla.nota)),
        "enlace": enlace,
        "ficha": ficha,
    }


def contar(libro: Libro, carpeta: Path) -> int:
    """Resume el libro en la terminal y devuelve el código de salida."""
    revisar = [(fila.estudiante, fila.revisar[0]) for fila in libro.filas if fila.revisar]
    atras = [(fila.estudiante, " ".join(fila.atraso)) for fila in libro.filas if fila.atraso]
    lineas = [
        *(f"Atención: {aviso}" for aviso in libro.avisos),
        *(f"{fila.estudiante}: {fila.puesta}" for fila in libro.filas if fila.puesta),
        f"Entregas: {len(libro.tareas)}. Estudiantes: {len(libro.filas)}. Con nota: "
        f"{sum(fila.nota is not None for fila in libro.filas)}. Por revisar: {len(revisar)}.",
        *listado(revisar),
        *([f"Se quedan atrás: {len(atras)}."] if atras else []),
        *listado(atras),
        *rutas(carpeta),
    ]
    print(limpio("\n".join(lineas)))
    return 0
