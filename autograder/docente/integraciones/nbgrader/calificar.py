"""`autograder calificar CURSO`: corrige `submitted/` en paralelo y llena el libro de nbgrader."""

from __future__ import annotations

import json
import os
import shutil
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from nbgrader.api import Gradebook, MissingEntry
from nbgrader.coursedir import CourseDirectory
from nbgrader.utils import rmtree

from autograder.disco import PRIVADA
from autograder.docente.aislamiento import exigir_permiso
from autograder.docente.calificacion.ajustes import Ajustes
from autograder.docente.calificacion.correccion import corregir_clase
from autograder.docente.calificacion.salida import Salida
from autograder.docente.confianza import CURSO, es_propia, exigir_que_solo_sea_un_curso
from autograder.docente.cuadernos.corregido import MARCA
from autograder.docente.cuadernos.temario import TemarioDeCuadernos
from autograder.docente.decisiones.historial import Decisiones
from autograder.docente.descargas import Clase
from autograder.docente.integraciones.nbgrader import libro
from autograder.docente.integraciones.nbgrader.ajeno import cargar_para_calificar
from autograder.docente.integraciones.nbgrader.clase import CursoCorregido, avisos_del_plazo
from autograder.docente.integraciones.nbgrader.curso import (
    abrir_libro,
    ajustes_del_curso,
)
from autograder.docente.integraciones.nbgrader.enlace import como_enlazar, enlazado
from autograder.docente.integraciones.nbgrader.reconstruir import poner_resultados, reconstruir
from autograder.docente.integraciones.nbgrader.tarea import TareaDeNbgrader, juntar, tareas_de
from autograder.docente.modelo import Correccion
from autograder.docente.tarea import hechos
from autograder.docente.tarea.cursos import LIBRO_DEL_CURSO, PASOS
from autograder.docente.tarea.opciones import recordar, ubicar
from autograder.docente.tarea.orden import Orden
from autograder.docente.tarea.pertenencia import duda, otra_tarea
from autograder.entrega.archivos import Archivos
from autograder.errores import EntregaIlegible, ErrorDeUso
from autograder.temario import Temario
from autograder.texto import enumerar


def clase_del_curso(
    orden: Orden,
    antes: hechos.Tarea,
    decisiones: Decisiones,
    salida: Salida,
    procesos: int,
) -> Clase:
    """Corrige el curso y lo anota en su libro. Con varias tareas, suma las que tienen entregas."""
    assert orden.entregas
    recordado = antes.opciones.curso and ubicar(antes.opciones.curso, orden.salida)
    if recordado != orden.entregas.resolve():
        exigir_que_solo_sea_un_curso(orden.entregas)
    curso = cargar_para_calificar(orden.entregas, orden.temario)
    temario = enlazado(Path(curso.root))
    _exigir_sus_opciones(orden, curso, temario.carpeta)
    ajustes = ajustes_del_curso(curso, temario)
    solo = orden.tarea or antes.opciones.tarea
    with abrir_libro(curso) as abierto:
        todas = tareas_de(curso, abierto, temario)
    tareas = _elegir(todas, solo or None)
    if ajustes.titulo == temario.titulo and not any(tarea.funciones for tarea in tareas):
        ajustes = replace(ajustes, titulo=enumerar(tarea.nombre for tarea in tareas))
    temario = _con_las_demas(temario, tareas)
    sin_aislar = ajustes.sin_aislar and es_propia(orden.entregas, CURSO)
    permiso = exigir_permiso(orden, antes.opciones, sin_aislar)
    rutas = recordar(orden.entregas, orden.salida)
    opciones = hechos.Opciones(curso=rutas, tarea=solo, sin_aislar=permiso)
    cuentan = {funcion for tarea in tareas for funcion in tarea.cuentan}
    _exigir_su_carpeta(orden, antes, opciones, cuentan)

    hechas, vetadas = {}, (Path(curso.root), salida.carpeta)
    for tarea in tareas:
        lectores = {quien: partial(tarea.leer, quien) for quien in tarea.entregadas()}
        partes = [
            corregir_clase(lectores, salida, tarea.semilla(ajustes), *parte, vetadas, procesos)
            for parte in tarea.partes()
        ]
        suyas = {quien: juntar([parte[quien] for parte in partes]) for quien in lectores}
        with abrir_libro(curso) as abierto:
            hechas[tarea] = {e: _registrar(abierto, tarea, e, c, ajustes) for e, c in suyas.items()}

    avisos = avisos_del_plazo(tareas, ajustes.plazo)
    avisos += [
        f"{tarea.nombre} no entra: es de {tarea.otro_lenguaje}, y solo sé ejecutar Python."
        for tarea in todas.values()
        if tarea.otro_lenguaje and not solo
    ]
    unidades = {temario.funciones[funcion].unidad for funcion in cuentan}
    ajustes = replace(ajustes, unidades=tuple(u for u in temario.unidades if u in unidades))
    ahora = antes.con(hechos.Paso(opciones if opciones != antes.opciones else None))
    return CursoCorregido(curso, hechas, ajustes, temario, avisos).clase(ahora, decisiones)


def _con_las_demas(temario: Temario, tareas: list[TareaDeNbgrader]) -> Temario:
    """El que muestran los informes: con una unidad más por cada cuaderno que no es suyo."""
    if not (otras := [tarea for tarea in tareas if not tarea.funciones]):
        return temario
    originales = [original for tarea in otras for original in tarea.cuadernos.values()]
    portada = {"titulo": temario.titulo}
    return TemarioDeCuadernos(Path(otras[0].curso.root), originales, {}, portada, (), temario)


def _exigir_sus_opciones(orden: Orden, curso: CourseDirectory, temario: Path) -> None:
    if orden.ajustes or orden.lista or orden.moodle or orden.unidades or orden.sobrescribir:
        raise ErrorDeUso(
            "Un curso de nbgrader trae sus estudiantes, sus tareas y su ajustes.toml: quita "
            "--ajustes, --lista, --moodle, --unidades y --sobrescribir."
        )
    if orden.temario and orden.temario.expanduser().resolve() != temario:
        raise ErrorDeUso(  # `nbgrader autograde` daría otras notas
            f"El curso usa el temario {temario}. Quita --temario, o cambia el del curso: "
            + como_enlazar(Path(curso.root))
        )
    for paso in PASOS:
        if orden.salida.resolve().is_relative_to(
            Path(curso.root, getattr(curso, f"{paso}_directory"))
        ):
            raise ErrorDeUso(
                f"{orden.salida} está en una carpeta de nbgrader: elige otra para --salida."
            )


def _exigir_su_carpeta(
    orden: Orden, antes: hechos.Tarea, opciones: hechos.Opciones, funciones: set[str]
) -> None:
    if antes.descargas:
        raise otra_tarea(f"{orden.salida} tiene una tarea que no viene de nbgrader.", orden)
    if orden.misma_tarea:
        return
    if antes.opciones.curso and set(antes.opciones.curso).isdisjoint(opciones.curso):
        raise duda(f"{orden.salida} tiene las notas del curso {antes.opciones.curso[-1]}.", orden)
    if funciones.isdisjoint(antes.ultima("funciones") or funciones):
        raise duda(f"{orden.salida} ya tiene una tarea, y es de otras unidades.", orden)


def _elegir(tareas: dict[str, TareaDeNbgrader], solo: str | None) -> list[TareaDeNbgrader]:
    if not tareas:
        raise ErrorDeUso(
            "El curso no tiene generada ninguna tarea: ejecuta «nbgrader generate_assignment»."
        )
    if solo and solo not in tareas:
        raise ErrorDeUso(f"No hay ninguna tarea «{solo}»; las generadas son {enumerar(tareas)}.")
    elegidas = [t for t in tareas.values() if solo in (None, t.nombre) and t.entregadas()]
    if not elegidas:
        raise ErrorDeUso("Aún no hay ninguna entrega: recógelas con «nbgrader collect».")
    for tarea in elegidas:
        tarea.exigir_su_temario()
    if all(tarea.otro_lenguaje for tarea in elegidas):
        raise ErrorDeUso(
            f"{elegidas[0].nombre} es de {elegidas[0].otro_lenguaje}, y solo sé ejecutar Python."
        )
    elegidas = [t for t in elegidas if (t.funciones or t.cuentan) and not t.otro_lenguaje]
    if not (veces := Counter(f for tarea in elegidas for f in tarea.cuentan)):
        raise ErrorDeUso(
            "Solo hay entregas de unidades opcionales, o sin celdas con puntos. Para devolver sus "
            "diagnósticos, usa «nbgrader autograde»."
        )
    if max(veces.values()) > 1:
        nombres = enumerar(tarea.nombre for tarea in elegidas)
        raise ErrorDeUso(f"Hay funciones repetidas entre {nombres}: elige una con --tarea.")
    return elegidas


def _registrar(
    abierto: Gradebook,
    tarea: TareaDeNbgrader,
    estudiante: str,
    correccion: Correccion,
    ajustes: Ajustes,
) -> Correccion:
    """Deja el libro y `autograded/` como los dejaría `nbgrader autograde --force`."""
    if correccion.fallo:
        return correccion
    correccion = tarea.con_dudas_de_fecha(estudiante, correccion)
    try:
        if not tarea.curso.config.Autograde.get("create_student", True):
            abierto.find_student(estudiante)
        _anotar(abierto, tarea, estudiante, correccion, ajustes)
    except MissingEntry:
        return Correccion(
            causa="No está entre los estudiantes de nbgrader, y el curso tiene "
            "Autograde.create_student = False. Si es de la clase, dale de alta y repite la orden."
        )
    except (OSError, ValueError) as error:
        abierto.db.rollback()
        return Correccion(causa=f"no se pudo anotar en nbgrader ({error}).", fallo=True)
    return correccion


def _anotar(
    abierto: Gradebook,
    tarea: TareaDeNbgrader,
    estudiante: str,
    correccion: Correccion,
    ajustes: Ajustes,
) -> None:
    curso = tarea.curso
    origen = tarea.carpeta(curso.submitted_directory, estudiante)
    destino = tarea.carpeta(curso.autograded_directory, estudiante)
    archivos = Archivos()
    with suppress(EntregaIlegible):
        archivos = tarea.leer(estudiante)
    abierto.update_or_create_student(estudiante)
    with abierto.db.no_autoflush:  # si no, SQLAlchemy avisa en cada entrega nueva
        entrega = abierto.update_or_create_submission(tarea.nombre, estudiante)
    tarea.fechar(entrega)
    _apartar_lo_de_nbgrader(destino, curso)
    # `nbgrader autograde` da por hecha una carpeta que existe: solo aparece cuando está completa.
    borrador = destino.with_name(f".{destino.name}")
    for vieja in filter(Path.exists, (borrador, destino)):
        rmtree(str(vieja))
    shutil.copytree(origen, borrador, ignore=partial(_sobrantes, curso.ignore))
    for entregado in entrega.notebooks:
        original = tarea.cuadernos[entregado.name]
        cuaderno = reconstruir(original, archivos, correccion)
        poner_resultados(cuaderno, original, tarea, correccion)
        (borrador / f"{entregado.name}.ipynb").write_text(json.dumps(cuaderno), "ascii")
        libro.anotar(entregado, cuaderno, original, tarea, correccion)
        libro.penalizar(entregado, ajustes.plazo, curso.config)
    abierto.db.commit()
    borrador.rename(destino)


def _apartar_lo_de_nbgrader(carpeta: Path, curso: CourseDirectory) -> None:
    """Lo que ejecutó nbgrader, con red y sin límites, puede no repetirse aquí: no se borra."""
    if all(MARCA.encode() in ruta.read_bytes() for ruta in carpeta.glob("*.ipynb")):
        return
    apartado, libro = Path(curso.root, PRIVADA, "de_nbgrader"), Path(curso.root, LIBRO_DEL_CURSO)
    copia = apartado / carpeta.relative_to(curso.root)
    if not copia.exists():
        shutil.copytree(carpeta, copia, symlinks=True)
    if libro.exists() and not (apartado / libro.name).exists():
        shutil.copy(libro, apartado)


def _sobrantes(patrones: list[str], carpeta: str, nombres: list[str]) -> set[str]:
    """Un enlace podría apuntar a las soluciones, y acabaría en la retroalimentación."""
    enlaces = {nombre for nombre in nombres if os.path.islink(os.path.join(carpeta, nombre))}
    return enlaces | shutil.ignore_patterns("*.ipynb", *patrones)(carpeta, nombres)
