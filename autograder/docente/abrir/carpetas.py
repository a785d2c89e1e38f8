"""Qué hay bajo la carpeta del periodo: tareas, libros y cursos de nbgrader. No ejecuta nada."""

from __future__ import annotations

import hashlib
import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from autograder.docente.calificacion.salida import INTERNA, LIBRO, PRODUCTOS
from autograder.docente.control.guardado import es_un_control
from autograder.docente.informes.acta import nombre_de_archivo
from autograder.docente.tarea.cursos import CONFIGURACION, LIBRO_DEL_CURSO, PASOS
from autograder.docente.tarea.registro import REGISTRO
from autograder.errores import ErrorDeUso

DEL_LIBRO, DE_CUADERNOS = "libro", "cuadernos"
"""Las que crea la aplicación para el libro, y para los cuadernos de nbgrader que se le suben."""
APARTADA = f"{INTERNA}/apartada"
_CONTROLES, EN_EL_LIBRO = "controles", ".en_el_libro"
"""Dónde guarda una tarea sus controles, y el archivo que tiene el que cuenta en el libro."""
_NIVELES, _MAXIMO_DE_CARPETAS = 3, 5000
_DE_UNA_TAREA = {*PRODUCTOS, "anteriores", _CONTROLES}
_DE_UN_CURSO = {*PASOS, "intercambio"}


@dataclass
class Carpetas:
    """Las que se han encontrado. Las tareas van de la más antigua a la más nueva."""

    tareas: list[Path] = field(default_factory=list)
    apartadas: list[Path] = field(default_factory=list)
    """Las tareas que el docente ha quitado de la portada y del libro."""
    libros: list[Path] = field(default_factory=list)
    cursos: list[Path] = field(default_factory=list)


def buscar(raiz: Path) -> Carpetas:
    """Las que hay en `raiz`, o hasta tres niveles por debajo."""
    halladas, por_mirar = Carpetas(), [raiz]
    for carpeta in por_mirar:  # la lista crece mientras se recorre
        with suppress(OSError), os.scandir(carpeta) as contenido:
            dentro = {cosa.name: cosa.is_dir(follow_symlinks=False) for cosa in contenido}
            ajenas = _clasificar(carpeta, dentro, halladas)
            if len(carpeta.parts) - len(raiz.parts) < _NIVELES and "pyvenv.cfg" not in dentro:
                suyas = (n for n in sorted(dentro) if dentro[n] and n[0] != "." and n not in ajenas)
                por_mirar += [carpeta / n for n in suyas][: _MAXIMO_DE_CARPETAS - len(por_mirar)]
    halladas.tareas.sort(key=_antiguedad)
    return halladas


def _clasificar(carpeta: Path, dentro: dict[str, bool], halladas: Carpetas) -> set[str]:
    """Anota qué es, y devuelve las subcarpetas en las que no hay que entrar."""
    ajenas = set()
    if {CONFIGURACION, LIBRO_DEL_CURSO} <= dentro.keys():
        halladas.cursos.append(carpeta)
        ajenas |= _DE_UN_CURSO
    if INTERNA in dentro:
        if (carpeta / LIBRO).exists():
            halladas.libros.append(carpeta)
        elif es_una_tarea(carpeta):
            apartada = (carpeta / APARTADA).exists()
            (halladas.apartadas if apartada else halladas.tareas).append(carpeta)
        ajenas |= _DE_UNA_TAREA
    return ajenas


def es_una_tarea(carpeta: Path) -> bool:
    """Si ya se ha calificado en ella, con esta versión o con otra."""
    return (carpeta / "notas.csv").exists() or (carpeta / REGISTRO).exists()


def del_control(tarea: Path, numero: int) -> Path:
    """La carpeta de esa convocatoria, exista o no. Su nombre es el de su columna en el libro."""
    return controles(tarea).get(numero) or tarea / _CONTROLES / f"control {numero} de {tarea.name}"


def controles(tarea: Path) -> dict[int, Path]:
    """Los que ha preparado la aplicación para esa tarea, por su convocatoria."""
    carpetas = sorted((tarea / _CONTROLES).glob("control [1-9] de *"))
    return {int(carpeta.name.split()[1]): carpeta for carpeta in carpetas if es_un_control(carpeta)}


def _antiguedad(carpeta: Path) -> float:
    """La del más antiguo de sus archivos que no se reescriben."""
    fechas = [carpeta.stat().st_mtime]
    with suppress(OSError):
        fijos = [*carpeta.glob(f"{INTERNA}/semilla.json"), *carpeta.glob(f"{INTERNA}/intentos/*")]
        fechas += [ruta.stat().st_mtime for ruta in fijos]
    return min(fechas)


def identificador(carpeta: Path) -> str:
    """El que lleva en las direcciones. Con él no se puede nombrar ninguna otra carpeta."""
    return hashlib.sha256(os.fsencode(carpeta)).hexdigest()[:12]


def carpeta_nueva(raiz: Path, nombre: str) -> Path:
    """La de una tarea con ese nombre, que no debe ser la de otra cosa."""
    if not (inicio := re.search(r"\w", nombre)):  # con un punto delante quedaría oculta
        raise ErrorDeUso("Ponle un nombre a la tarea.")
    carpeta = raiz / nombre_de_archivo(nombre[inicio.start() :].replace("/", "-"))
    usados = {ruta.name.casefold() for ruta in raiz.iterdir() if not _sin_estrenar(ruta)}
    if carpeta.name.casefold() in {*usados, *_DE_UNA_TAREA, *_DE_UN_CURSO, DEL_LIBRO, DE_CUADERNOS}:
        raise ErrorDeUso(f"Ya hay algo que se llama «{carpeta.name}»: ponle otro nombre.")
    return carpeta


def _sin_estrenar(ruta: Path) -> bool:
    """Una calificación que se cortó y se descartó solo deja en su carpeta lo ya corregido."""
    with suppress(OSError):
        return set(os.listdir(ruta)) <= {INTERNA} and not (ruta / REGISTRO).exists()
    return False
