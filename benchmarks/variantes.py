"""Corrige una sola función escrita de otra manera, con el resto de la entrega bien.

Pasa por el mismo `Corrector` que califica. Solo se ahorra juzgar las demás, que son la solución.
"""

from __future__ import annotations

import ast
import atexit
from collections.abc import Sequence
from functools import cache, partial

from autograder import cargar
from autograder.correccion.corrector import Corrector
from autograder.correccion.veredicto import Veredicto, sin_puntos
from autograder.docente.autoria import sinteticas
from autograder.docente.autoria.catalogo import Variante
from autograder.docente.autoria.soluciones import SEMILLA_FIJA, generar
from autograder.entrega.archivos import Archivos
from autograder.entrega.trabajo import Trabajo
from autograder.resultado import ResultadoFuncion
from autograder.temario.casos import Proveedor
from autograder.trabajador.procesos import Lanzador
from autograder.trabajador.transporte import Remoto


@cache
def _transporte() -> Remoto:
    lanzador = Lanzador()
    atexit.register(lanzador.close)
    return Remoto(lanzador, ["pandas"])


def _corrector(trabajo: Trabajo, funcion: str, casos: Proveedor | None = None) -> Corrector:
    fijos = casos and partial(generar, SEMILLA_FIJA, temario=trabajo.temario)
    corrector = Corrector(trabajo, _transporte(), casos, casos_fijos=fijos)
    sana = Veredicto(ResultadoFuncion("", "bien", 0, 0))
    corrector.veredictos = {otra: sana for otra in trabajo.temario.funciones if otra != funcion}
    return corrector


def _trabajo(variante: Variante) -> Trabajo:
    try:
        ast.parse(variante.codigo)
    except SyntaxError:  # en la entrega mínima, contaría en su lugar la solución que va delante
        return Trabajo(Archivos(sinteticas.entrega(cargar(), [variante])), cargar())
    return Trabajo(Archivos(sinteticas.entrega_minima(variante, cargar())), cargar())


def corregir(variante: Variante, semilla: int | None = None) -> ResultadoFuncion:
    """Con diagnóstico, y con los casos de esa semilla o, sin ella, con los públicos."""
    casos = None if semilla is None else partial(generar, semilla, temario=cargar())
    return _corrector(_trabajo(variante), variante.funcion, casos).funcion(variante.funcion)


def puntos(variante: Variante, semillas: Sequence[int]) -> list[float]:
    """Los que recibe con cada una de esas semillas secretas."""
    if len(semillas) > 10:  # el mismo trabajador para todas acabaría agotando su límite de CPU
        _transporte().close()
    trabajo, funcion = _trabajo(variante), variante.funcion
    return [
        _corrector(trabajo, funcion, partial(generar, semilla, temario=cargar())).puntos(funcion)
        for semilla in semillas
    ]


def semillas_que_aprueba(variante: Variante, semillas: Sequence[int]) -> list[int]:
    """Con cuáles de esas semillas secretas recibe todos los puntos."""
    maximo = sin_puntos(variante.funcion, "mal", cargar()).maximo
    pares = zip(semillas, puntos(variante, semillas), strict=True)
    return [semilla for semilla, suyos in pares if suyos == maximo]
