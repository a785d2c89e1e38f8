"""Los pasos de `autograder control`, y lo que cuenta al terminar."""

from __future__ import annotations

import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from autograder.docente.calificacion.casos import derivar
from autograder.docente.calificacion.salida import INTERNA, LIBRO
from autograder.docente.calificacion.semilla import semilla_secreta
from autograder.docente.calificar import corregida
from autograder.docente.control import carpeta, guardado, identidad, preparar, respuestas
from autograder.docente.control.guardado import Control
from autograder.docente.control.juntar import juntar
from autograder.docente.informes.acta import Acta
from autograder.docente.informes.formato import sin_aislar
from autograder.docente.informes.terminal import listado
from autograder.docente.motivos import Causa
from autograder.docente.tarea.opciones import recordar, ubicar
from autograder.docente.tarea.orden import Orden
from autograder.docente.tarea.registro import leer_tarea
from autograder.errores import ErrorDeUso
from autograder.texto import enumerar, limpio

CONVOCATORIAS = 9
Avisar = Callable[[int, int], None]


def hacer_el_control(
    notas: Path,
    salida: Path,
    convocatoria: int | None = None,
    tabla: Path | None = None,
    procesos: int = 1,
) -> tuple[Control, list[str]]:
    """Con las notas que da ahora la tarea, que no cambia. Devuelve también los avisos."""
    if (notas / LIBRO).exists() or not (notas.is_dir() and leer_tarea(notas).notas):
        raise ErrorDeUso(f"{notas} no es una tarea calificada: indica la --salida de calificar.")
    if tabla and not tabla.is_file():
        raise ErrorDeUso(f"No existe {tabla}.")
    formato = "Preparando las hojas {bar} {n_fmt}/{total_fmt}, faltan {remaining}"
    with (
        corregida(Orden(None, notas), procesos) as (_, _, acta),
        tqdm(bar_format=formato, disable=None, leave=False, delay=0.5) as barra,
    ):

        def avisar(hechas: int, total: int) -> None:
            if barra.disable and not hechas:
                print(f"Preparo las hojas que faltan: {total}…", file=sys.stderr)
            barra.total = total
            barra.update(hechas - barra.n)

        return poner_al_dia(acta, notas, salida, convocatoria, procesos, avisar, tabla)


def poner_al_dia(
    acta: Acta,
    notas: Path,
    salida: Path,
    numero: int | None,
    procesos: int,
    avisar: Avisar,
    tabla: Path | None = None,
) -> tuple[Control, list[str]]:
    """Da hoja a quien aún no la tiene. Una ya hecha no cambia nunca, porque puede estar impresa."""
    if numero is not None and not 1 <= numero <= CONVOCATORIAS:
        raise ErrorDeUso(f"La convocatoria es un número de 1 a {CONVOCATORIAS}.")
    if not (temario := preparar.temario_de_funciones(acta)):
        raise ErrorDeUso(
            "El control pregunta por las funciones de un temario, y esta tarea solo tiene celdas "
            "de nbgrader."
        )
    with carpeta.reservada(salida):
        control = _el_de_la_carpeta(acta, notas, salida, numero)
        semilla = (
            semilla_secreta(notas / INTERNA)
            if acta.ajustes.semilla is None
            else acta.ajustes.semilla
        )
        vetadas, aislada = (notas.resolve(), salida.resolve()), not acta.protecciones_ausentes
        comun = preparar.Convocatoria(
            control.convocatoria, derivar(semilla, "hojas"), temario, vetadas, aislada
        )
        ahora = [preparar.examinado(fila, acta, comun) for fila in acta.filas]
        control.clase, avisos = juntar(ahora, control.clase)
        pares = zip(acta.filas, control.clase, strict=False)
        pendientes = [(fila, quien) for fila, quien in pares if not (quien.hoja or quien.causa)]
        habia_hojas = bool(control.con_hoja)
        preparar.dar_hojas(pendientes, comun, procesos, avisar)
        if habia_hojas and (nuevas := [quien.nombre for _, quien in pendientes if quien.hoja]):
            avisos.append(f"Hay hojas nuevas que imprimir: {enumerar(nuevas)}.")
        if tabla:
            avisos += respuestas.anotar_una_tabla(tabla, control)
        carpeta.escribir(control, salida)
    return control, avisos if aislada else [*avisos, sin_aislar(acta.protecciones_ausentes)]


def _el_de_la_carpeta(acta: Acta, notas: Path, salida: Path, numero: int | None) -> Control:
    rutas = recordar(notas, salida)
    nuevo = Control(rutas, numero or 1, acta.ajustes.titulo, acta.ajustes.escala)
    if not guardado.es_un_control(salida):
        return replace(nuevo, identidad=identidad.dar(notas))
    control = respuestas.abrir(salida)
    if not identidad.puede_ser_de(control, notas):
        raise ErrorDeUso(f"{salida} tiene el control de otra tarea: elige otra carpeta.")
    antigua = ubicar(control.tarea, salida)
    if set(control.tarea).isdisjoint(rutas) and identidad.puede_ser_de(control, antigua):
        raise ErrorDeUso(f"{salida} tiene el control de {antigua}: elige otra carpeta.")
    if numero not in (None, control.convocatoria):
        raise ErrorDeUso(
            f"{salida} tiene la convocatoria {control.convocatoria}: elige otra carpeta."
        )
    return replace(control, tarea=rutas, titulo=nuevo.titulo, escala=nuevo.escala)


def contar(control: Control, avisos: list[str], salida: Path) -> int:
    """Resume el control en la terminal y devuelve el código de salida."""
    sin_hoja = [(quien.nombre, quien.causa) for quien in control.clase if not quien.hoja]
    lineas = [
        f"Hojas: {len(control.con_hoja)}. Sin hoja: {len(sin_hoja)}.",
        *listado(sin_hoja),
        *avisos,
    ]
    if anotadas := sum(bool(quien.letras) for quien in control.con_hoja):
        conversar = sum(quien.conviene_conversar for quien in control.clase)
        lineas += [
            f"Con sus respuestas: {anotadas}. Con quienes conviene conversar: {conversar}.",
            f"Informe: {salida / carpeta.INFORME}",
            f"Notas:   {salida / carpeta.NOTAS}",
            f"Para que cuenten, añade {salida} a las carpetas de autograder libro.",
        ]
    elif control.con_hoja:
        lineas += [
            f"Imprime: {salida / carpeta.HOJAS}",
            f"Clave:   {salida / carpeta.CLAVE}",
            f"Después, anota sus letras en {salida / respuestas.TABLA} y repite la orden.",
        ]
    print(limpio("\n".join(lineas)))
    return 2 * any(causa.startswith(Causa.FALLO.value.format(causa="")) for _, causa in sin_hoja)
