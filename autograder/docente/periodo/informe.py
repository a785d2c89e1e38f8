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
from autograder.docente.informes.acta import nombres_de_archivo
from autograder.docente.informes.entorno import plantilla
from autograder.docente.informes.formato import cifra
from autograder.docente.informes.planilla import Celda, tabla_csv, tabla_xlsx
from autograder.docente.informes.terminal import listado, rutas
from autograder.docente.periodo.ajustes import AjustesDelPeriodo
from autograder.docente.periodo.notas import FilaDelPeriodo, NotaEnTarea, Repetido
from autograder.docente.periodo.plataforma import Plataforma
from autograder.docente.periodo.subida import subidas
from autograder.docente.periodo.tareas import TareaDelPeriodo
from autograder.texto import limpio

_COLUMNAS = (
    *("estudiante", "puntos", "nota", "causa", "estado", "nombre", "codigo", "correo", "seccion"),
    *("sin_entregar", "descartadas", "atraso"),
)
_COMO_DECIDIR = (
    "Para conservar lo que alguien tiene en la plataforma, ponle eso en una [[excepcion]] de los "
    "ajustes. Para sustituir lo demás, ahora que lo has visto, repite con --sobrescribir."
)
_ANTES_DE_SUBIR = (
    "Si esa columna de la plataforma ha cambiado desde la última exportación que diste, también "
    "por una subida, da otra con --plataforma ARCHIVO antes de subir."
)


@dataclass
class Libro:
    """Un periodo calificado."""

    tareas: list[TareaDelPeriodo]
    filas: list[FilaDelPeriodo]
    ajustes: AjustesDelPeriodo
    escala: Escala
    plataforma: Plataforma
    avisos: list[str] = field(default_factory=list)
    sustituidas: list[str] = field(default_factory=list)
    """Las notas de la plataforma a las que el docente acaba de renunciar, y de quién eran."""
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
        suyos |= dict(subidas(parte.filas, libro.plataforma, libro.escala))
        suyos["informe.html"] = _pagina(parte, carpeta, list(suyos))
        yield from ((prefijo + nombre, datos) for nombre, datos in suyos.items())


def _nota(casilla: NotaEnTarea) -> Decimal | None:
    return None if casilla.nota is None or casilla.falta else redondear(casilla.nota, 4)


def _tabla(libro: Libro) -> list[Sequence[Celda]]:
    nombres = [f"entrega {t.nombre}" if t.nombre in _COLUMNAS else t.nombre for t in libro.tareas]
    tabla: list[Sequence[Celda]] = [(*_COLUMNAS, *nombres)]
    for fila in libro.filas:
        quien, faltan = fila.persona, ", ".join(c.tarea.nombre for c in fila.casillas if c.falta)
        frases = [*fila.revisar, fila.puesta, fila.retenida, f"No entregó {faltan}." * bool(faltan)]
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


def _como_conservar(fila: FilaDelPeriodo) -> str:
    ajuste = "subir = false" if fila.propuesta is None else f"nota = {cifra(fila.propuesta)}"
    return f" Se conserva con `{ajuste}`." * bool(fila.en_la_plataforma)


def contar(libro: Libro, carpeta: Path, con_exportacion: bool = False) -> int:
    """Resume el libro en la terminal y devuelve el código de salida."""
    revisar = [(f.estudiante, f.revisar[0] + _como_conservar(f)) for f in libro.filas if f.revisar]
    atras = [(fila.estudiante, " ".join(fila.atraso)) for fila in libro.filas if fila.atraso]
    lineas = [
        *(f"Atención: {aviso}" for aviso in libro.avisos),
        *(
            f"{f.estudiante}: {frase}"
            for f in libro.filas
            for frase in (f.puesta, f.retenida)
            if frase
        ),
        *(f"Se sustituye lo que tenía en la plataforma {quien}." for quien in libro.sustituidas),
        f"Entregas: {len(libro.tareas)}. Estudiantes: {len(libro.filas)}. Con nota: "
        f"{sum(fila.nota is not None for fila in libro.filas)}. Por revisar: {len(revisar)}.",
        *listado(revisar),
        *[_COMO_DECIDIR] * any(fila.en_la_plataforma for fila in libro.filas),
        *([f"Se quedan atrás: {len(atras)}."] if atras else []),
        *listado(atras),
        *rutas(carpeta),
        *[_ANTES_DE_SUBIR] * (len(libro.plataforma.subidas) > 1 and not con_exportacion),
    ]
    print(limpio("\n".join(lineas)))
    return 0
