"""Hace las hojas de una clase ya calificada. El código de cada entrega corre confinado."""

from __future__ import annotations

import multiprocessing
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random

from autograder.control.hoja import MINIMO, Examinador
from autograder.control.pagina import Hoja
from autograder.docente import secreto
from autograder.docente.autoria.soluciones import resolver_caso
from autograder.docente.calificacion.correccion import atar_al_padre, sin_resultado
from autograder.docente.control.guardado import EXENTO, Examinado
from autograder.docente.informes.acta import Acta
from autograder.docente.modelo import Calificacion
from autograder.docente.motivos import DE_DUENO_DUDOSO, Causa
from autograder.entrega.archivos import Archivos
from autograder.entrega.trabajo import Trabajo
from autograder.errores import EntregaIlegible, ErrorDeUso, mostrar_traza
from autograder.resultado import ResultadoFuncion
from autograder.temario import Temario
from autograder.trabajador.transporte import Remoto

_VECINOS = 5
"""Entre quienes entregaron lo mismo, con cuántos de los anteriores no se comparte una pregunta."""
_POCAS = (
    f"De su código no salen {MINIMO} preguntas que se puedan seguir a mano y quepan en una página. "
    "Pídele que te lo explique."
)


@dataclass(frozen=True)
class Convocatoria:
    """Lo que es igual para toda la clase."""

    numero: int
    semilla: int
    temario: Temario
    vetadas: tuple[Path, ...]
    aislada: bool

    def semilla_de(self, estudiante: str, numero: int) -> str:
        return f"{self.semilla} {numero} {estudiante}"


@dataclass(frozen=True)
class _Entregado:
    """Unos archivos, y todos los que los entregaron."""

    archivos: Archivos
    resultados: dict[str, ResultadoFuncion]
    estudiantes: list[str]


def temario_de_funciones(acta: Acta) -> Temario | None:
    """El de la tarea o, en un curso de nbgrader con otras, el de sus lecciones."""
    temario = getattr(acta.temario, "lecciones", acta.temario)
    return temario if temario and temario.funciones.keys() & set(acta.funciones) else None


def examinado(fila: Calificacion, acta: Acta, convocatoria: Convocatoria) -> Examinado:
    """El de esa fila, aún sin hoja. Si no va a tenerla, ya trae la causa."""
    persona = fila.entrega.persona
    azar = Random(convocatoria.semilla_de(persona.estudiante, convocatoria.numero))
    codigo = f"H{azar.randint(100, 999)}{''.join(azar.choices('BCDFGHJKLMNPQRSTVWXZ', k=2))}"
    quien = Examinado(persona, acta.nombre_de(fila), codigo)
    quien.puntos, quien.maximo = fila.puntos, fila.maximo
    quien.exento, quien.letras = fila.decidido.exenta, EXENTO * fila.decidido.exenta
    quien.huella = fila.intento.envio.huella if fila.intento else ""
    if fila.decidido.exenta or not (fila.intento and fila.correccion.resultado):
        quien.causa = fila.causa
    elif dudas := [motivo.texto for motivo in fila.motivos if motivo.causa in DE_DUENO_DUDOSO]:
        quien.causa = f"Falta revisar si ese código es suyo. {dudas[0]}"
    return quien


def dar_hojas(
    pendientes: Sequence[tuple[Calificacion, Examinado]],
    convocatoria: Convocatoria,
    procesos: int,
    avisar: Callable[[int, int], None],
) -> None:
    """Pone a cada uno su hoja, o la causa de no tenerla."""
    por_huella, entregados = defaultdict(list), []
    for fila, quien in pendientes:
        por_huella[quien.huella].append((fila, quien))
    for iguales in por_huella.values():
        fila = iguales[0][0]
        assert fila.intento and fila.correccion.resultado
        funciones = fila.correccion.resultado.funciones
        resultados = {f: funciones[f] for f in convocatoria.temario.funciones if f in funciones}
        try:
            archivos = Archivos(fila.intento.leer().codigo)
        except ErrorDeUso as error:
            for _, quien in iguales:
                quien.causa = str(error)
        else:
            estudiantes = [quien.persona.estudiante for _, quien in iguales]
            entregados.append(_Entregado(archivos, resultados, estudiantes))
    if pendientes:
        avisar(0, len(pendientes))
    clase, hechas = {quien.persona.estudiante: quien for _, quien in pendientes}, 0
    for hojas in _en_paralelo(partial(_hojas, convocatoria), entregados, procesos):
        for estudiante, hoja in hojas.items():
            if isinstance(hoja, str):
                clase[estudiante].causa = hoja
            else:
                clase[estudiante].hoja = hoja
        avisar(hechas := hechas + len(hojas), len(pendientes))


def _en_paralelo(
    hacer: Callable[[_Entregado], dict[str, Hoja | str]],
    entregados: list[_Entregado],
    procesos: int,
) -> Iterator[dict[str, Hoja | str]]:
    if min(procesos, len(entregados)) < 2:
        yield from map(hacer, entregados)
        return
    grupo = ProcessPoolExecutor(procesos, multiprocessing.get_context("spawn"), atar_al_padre)
    try:
        yield from grupo.map(hacer, entregados)
    finally:
        grupo.shutdown(cancel_futures=True)


def _hojas(convocatoria: Convocatoria, entregado: _Entregado) -> dict[str, Hoja | str]:
    """Un error con una entrega no detiene a la clase."""
    try:
        return _sin_repetir(convocatoria, entregado)
    except EntregaIlegible as error:
        causa = str(error)
    except Exception as error:
        mostrar_traza()
        causa = Causa.FALLO.value.format(causa=sin_resultado(error).causa)
    return dict.fromkeys(entregado.estudiantes, causa)


def _sin_repetir(convocatoria: Convocatoria, entregado: _Entregado) -> dict[str, Hoja | str]:
    """Rehace las convocatorias anteriores, para no volver a preguntar lo mismo."""
    temario, vetadas = convocatoria.temario, (*convocatoria.vetadas, convocatoria.temario.carpeta)
    if all(resultado.estado == "pendiente" for resultado in entregado.resultados.values()):
        return dict.fromkeys(entregado.estudiantes, "No ha escrito ninguna de las funciones.")
    trabajo, solucion = (
        Trabajo(entregado.archivos, temario),
        partial(resolver_caso, temario=temario),
    )
    suyas: dict[str, list[Hoja]] = {estudiante: [] for estudiante in entregado.estudiantes}
    lanzador = secreto.lanzador_para(vetadas, None, convocatoria.aislada, False)
    with closing(Remoto(lanzador)) as transporte:
        examinador = Examinador(trabajo, entregado.resultados, transporte, solucion)
        for numero in range(1, convocatoria.numero + 1):
            de_hoy: list[Hoja] = []
            for estudiante, anteriores in suyas.items():
                vistas = [p for hoja in (*anteriores, *de_hoy[-_VECINOS:]) for p in hoja.preguntas]
                de_hoy.append(examinador.hoja(convocatoria.semilla_de(estudiante, numero), vistas))
                anteriores.append(de_hoy[-1])
    return {e: h[-1] if len(h[-1].preguntas) >= MINIMO else _POCAS for e, h in suyas.items()}
