"""`autograder libro`: leer las carpetas, unir sus filas, calcular las notas y escribirlas."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import msgspec

from autograder.docente.calificacion.ajustes import AJUSTES
from autograder.docente.calificacion.escala import ESCALAS
from autograder.docente.calificacion.salida import LIBRO, abrir_salida
from autograder.docente.control.guardado import es_un_control
from autograder.docente.periodo.ajustes import leer_ajustes, plantilla
from autograder.docente.periodo.controles import de_los_controles
from autograder.docente.periodo.cotejo import cotejar
from autograder.docente.periodo.excepciones import repartir, revisar_las_puestas
from autograder.docente.periodo.informe import Libro, archivos
from autograder.docente.periodo.notas import calcular_fila
from autograder.docente.periodo.personas import Identidad, identificar
from autograder.docente.periodo.recuerdo import Recuerdo, leer_recuerdo
from autograder.docente.periodo.tareas import (
    TareaDelPeriodo,
    de_un_archivo,
    de_una_carpeta,
    nombrar,
)
from autograder.docente.personas import MOODLE, Persona, nombre_libre
from autograder.docente.recepcion.textos import clave
from autograder.docente.tarea.hechos import Opciones
from autograder.docente.tarea.opciones import con_la_edicion, elegir_ajustes, recordar, ubicar
from autograder.errores import ErrorDeUso


def llevar_libro(
    carpetas: Sequence[Path],
    carpeta: Path,
    ajustes: Path | None = None,
    exportaciones: Sequence[Path] = (),
    sobrescribir: bool = False,
) -> Libro:
    """Junta esas carpetas y esos archivos de notas, de la primera entrega a la última."""
    libro, recuerdo = calcular_libro(carpetas, carpeta, ajustes, None, exportaciones, sobrescribir)
    escribir_libro(libro, recuerdo, carpeta, [ajustes or carpeta / AJUSTES, *exportaciones])
    return libro


def escribir_libro(
    libro: Libro,
    recuerdo: Recuerdo,
    carpeta: Path,
    leidos: Sequence[Path] = (),
    editadas: bool = False,
) -> None:
    """Deja en la carpeta lo que dio `calcular_libro`. `editadas` si recibió una edición.

    `leidos` son los archivos del docente que no debe pisar, además de las entregas.
    """
    entradas, opciones = [tarea.ruta for tarea in libro.tareas], recuerdo.opciones or Opciones()
    with abrir_salida(carpeta, [*entradas, *leidos], libro=True) as salida:
        if opciones.es_copia or (editadas and opciones.ajustes == opciones.ajustes_de_la_carpeta):
            salida.escribir(AJUSTES, opciones.ajustes.encode())
        salida.escribir(LIBRO, msgspec.json.encode(recuerdo))
        salida.publicar(archivos(libro, salida.carpeta))


def calcular_libro(
    carpetas: Sequence[Path],
    carpeta: Path,
    ajustes: Path | None = None,
    edicion: tuple[str, str] | None = None,
    exportaciones: Sequence[Path] = (),
    sobrescribir: bool = False,
) -> tuple[Libro, Recuerdo]:
    """El libro, y lo que debe recordar. No escribe nada.

    `edicion` es el texto de los ajustes, antes y después de editarlos en la aplicación.
    `exportaciones` y `sobrescribir` son `--plataforma` y `--sobrescribir`.
    """
    if ajustes and not ajustes.exists():
        raise ErrorDeUso(f"No existe {ajustes}.")
    ya_es_un_libro = (carpeta / LIBRO).exists()
    if (carpeta / "notas.csv").exists() and not ya_es_un_libro:
        raise ErrorDeUso(f"{carpeta} ya tiene otras notas: elige otra carpeta para --salida.")
    # Con `notas/*`, la carpeta del propio libro viene entre las demás.
    carpetas = [c for c in carpetas if not (ya_es_un_libro and c.resolve() == carpeta.resolve())]
    # El `notas.csv` de un control puede estar en otra escala, y su carpeta dice en cuál.
    carpetas = [
        c.parent if c.name == "notas.csv" and es_un_control(c.parent) else c for c in carpetas
    ]
    if not carpetas:
        raise ErrorDeUso("Indica al menos una carpeta calificada, además de la del libro.")
    rutas, archivo = nombrar(carpetas), ajustes or carpeta / AJUSTES
    opciones = opciones_del_libro(carpeta, list(rutas), ajustes)
    opciones = con_la_edicion(opciones, *edicion) if edicion else opciones
    curso = leer_ajustes(opciones.ajustes, archivo, list(rutas))
    en_papel = {n: ruta for n, ruta in rutas.items() if es_un_control(ruta)}
    carpetas_de_tareas = {n: r for n, r in rutas.items() if r.is_dir() and n not in en_papel}
    leidas = {n: de_una_carpeta(n, ruta, curso.escala) for n, ruta in carpetas_de_tareas.items()}
    controles = de_los_controles(en_papel, list(carpetas_de_tareas.values()))
    leidas = controles | leidas
    deciden = [tarea for tarea in leidas.values() if not tarea.de_fuera] or [*controles.values()]
    escalas = Counter(tarea.escala for tarea in reversed(deciden))
    escala = curso.escala or max(escalas, key=escalas.__getitem__, default=ESCALAS["0-100"])
    tareas = [leidas.get(n) or de_un_archivo(n, ruta, escala) for n, ruta in rutas.items()]
    personas = identificar(tareas, curso.personas)
    personas.sort(key=lambda p: (clave(p.persona.nombre), p.persona.correo, p.persona.codigo))
    fichas = _con_su_estudiante([persona.persona for persona in personas])
    clase = [[f, *p.fichas] for f, p in zip(fichas, personas, strict=True)]
    filas = [
        calcular_fila(persona, tareas, suya, curso, escala)
        for persona, suya in zip(personas, repartir(curso.excepciones, clase, escala), strict=True)
    ]
    antes = leer_recuerdo(carpeta)
    puestas = revisar_las_puestas(filas, curso.excepciones, escala, antes.puestas)
    libro = Libro(tareas, filas, curso, escala, antes.plataforma, _avisos(tareas, personas))
    cotejar(libro, exportaciones, sobrescribir)
    if otras := [tarea.nombre for tarea in tareas if tarea.escala != escala]:
        libro.avisos.append(
            f"Se pasan a la escala del libro, de {escala.minima.normalize():f} a "
            f"{escala.maxima.normalize():f}, las notas de {', '.join(otras)}."
        )
    entradas = [recordar(tarea.ruta, carpeta) for tarea in tareas]
    return libro, Recuerdo(opciones, entradas, libro.plataforma, puestas)


def opciones_del_libro(carpeta: Path, tareas: list[str], ajustes: Path | None = None) -> Opciones:
    """Las que rigen en esa carpeta, para un libro con esas entregas."""
    return elegir_ajustes(ajustes, carpeta, leer_recuerdo(carpeta).opciones, plantilla(tareas))


def entradas_del_libro(carpeta: Path) -> list[Path]:
    """Las carpetas y los archivos con que se hizo la última vez. Puede que alguno ya no exista."""
    return [ubicar(rutas, carpeta) for rutas in leer_recuerdo(carpeta).notas]


def _con_su_estudiante(personas: Sequence[Persona]) -> list[Persona]:
    """Cada una con un `estudiante` distinto: su nombre y, si se repite, su correo o su código."""
    veces, usados, fichas = Counter(persona.nombre for persona in personas), set[str](), []
    for persona in personas:
        sena = veces[persona.nombre] > 1 and (persona.correo or persona.codigo)
        nombre = f"{persona.nombre} ({sena})" if sena else persona.nombre
        fichas.append(replace(persona, estudiante=nombre_libre(nombre, usados)))
    return fichas


def _avisos(tareas: Sequence[TareaDelPeriodo], personas: Sequence[Identidad]) -> list[str]:
    avisos = []
    for una, otra in combinations([tarea for tarea in tareas if not tarea.de_fuera], 2):
        comunes = [
            (p.filas[una].persona, p.filas[otra].persona)
            for p in personas
            if {una, otra} <= p.filas.keys()
        ]
        if comunes and all(
            a.plataforma == b.plataforma == MOODLE and a.id_plataforma == b.id_plataforma != ""
            for a, b in comunes
        ):
            avisos.append(f"{una.nombre} y {otra.nombre} parecen la misma tarea de Moodle.")
    fichas = [persona.persona for persona in personas]
    for destino, dato, tienen in (
        ("moodle.csv", "correo", sum(bool(ficha.correo) for ficha in fichas)),
        ("canvas.csv", "número de Canvas", sum(bool(ficha.plataforma) for ficha in fichas)),
    ):
        if 0 < tienen < len(fichas):
            avisos.append(
                f"Estudiantes sin {dato}, que no van en subir/{destino}: {len(fichas) - tienen}."
            )
    return avisos
