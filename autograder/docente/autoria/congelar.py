"""Reduce a números los casos públicos y los errores del catálogo: así viajan en el kit."""

from __future__ import annotations

from contextlib import closing
from dataclasses import replace
from typing import Any

from autograder.comprobaciones.ejercicio import Ejercicio
from autograder.diagnostico.conocidos import (
    MAXIMO_DE_SALIDAS,
    dicen_poco,
    juzgados,
    misma_salida,
    salidas_de,
)
from autograder.docente.autoria import catalogo, contraste, parejas, sinteticas, vocabulario
from autograder.docente.autoria.soluciones import SEMILLA_PUBLICA, generar
from autograder.entrega.archivos import Archivos
from autograder.entrega.programa import Programa
from autograder.entrega.trabajo import Trabajo
from autograder.temario import Temario
from autograder.temario.casos import Caso, ErrorConocido
from autograder.trabajador.llamador import Llamador
from autograder.trabajador.procesos import Lanzador
from autograder.trabajador.transporte import Remoto
from autograder.valores import Semilla, codificar

_SORTEOS = 400


def casos(unidad: str, temario: Temario) -> dict[str, Any]:
    """Los casos públicos de cada función de la unidad, como datos planos."""
    todos = {f: generar(SEMILLA_PUBLICA, f, temario) for f in temario.unidades[unidad].funciones}
    return {
        funcion: replace(
            suyos,
            vocabulario=vocabulario.de(unidad, suyos.grupos, temario),
            contraste=contraste.de(funcion, temario),
        ).a_json()
        for funcion, suyos in todos.items()
    }


def errores(unidad: str, temario: Temario) -> dict[str, list[Any]]:
    """Lo que devuelve cada error conocido de la unidad, como datos planos."""
    congelados = {}
    with (
        Lanzador([temario.carpeta]) as lanzador,
        closing(Remoto(lanzador, ["pandas"])) as transporte,
    ):
        for funcion in temario.unidades[unidad].funciones:
            variantes = [v for v in catalogo.errores(temario) if v.funcion == funcion]
            completos = [_observar(variante, transporte, temario) for variante in variantes]
            justos = [_lo_justo(error, completos) for error in completos]
            juntos = parejas.de(funcion, completos, temario, transporte)
            for error, suyas in zip(justos, juntos, strict=True):
                error.parejas = suyas
            congelados[funcion] = [codificar(vars(error)) for error in justos]
    return congelados


def _observar(variante: catalogo.Variante, transporte: Remoto, temario: Temario) -> ErrorConocido:
    trabajo = Trabajo(Archivos(sinteticas.entrega_minima(variante, temario)), temario)
    llamador = Llamador(transporte, Programa(trabajo, variante.funcion))
    ejercicio = Ejercicio(variante.funcion, temario.publicos(variante.funcion), llamador, temario)
    error = ErrorConocido(variante.nombre, variante.causa, variante.consejo, {})
    for grupo in juzgados(ejercicio):
        salidas = [_salidas(ejercicio, caso) for caso in ejercicio.grupos[grupo]]
        if any(salida is not None for salida in salidas):
            error.salidas[grupo] = salidas
    return error


def _salidas(ejercicio: Ejercicio, caso: Caso) -> list[Any] | None:
    if any(isinstance(argumento, Semilla) for argumento in caso.argumentos):
        sorteos = _SORTEOS if caso.regla == "uno_de" else 1
        caso = replace(caso, veces=12)
        if len(salidas_de(ejercicio.responder(caso))) > 1 and not ejercicio.acierta(caso):
            if sorteos == 1:
                return []
            caso = replace(caso, veces=sorteos)
    if ejercicio.acierta(caso):
        return None
    salidas = salidas_de(ejercicio.responder(caso))
    return salidas if len(salidas) <= MAXIMO_DE_SALIDAS else []


def _lo_justo(error: ErrorConocido, todos: list[ErrorConocido]) -> ErrorConocido:
    """Sin los grupos que siguen a aquel en que ya se distingue de los demás errores."""
    rivales = [otro for otro in todos if otro.nombre != error.nombre]
    salidas = {}
    for grupo, suyas in error.salidas.items():
        salidas[grupo] = suyas
        rivales = [otro for otro in rivales if _se_confunden(suyas, otro.salidas.get(grupo))]
        if not rivales and not dicen_poco(s for caso in suyas for s in caso or ()):
            break
    return replace(error, salidas=salidas)


def _se_confunden(unas: list[Any], otras: list[Any] | None) -> bool:
    def en_un_caso(a: list[Any] | None, b: list[Any] | None) -> bool:
        if a is None or b is None:
            return not (a or b)
        return not (a and b) or any(misma_salida(x, y, False) for x in a for y in b)

    return all(map(en_un_caso, unas, otras or [None] * len(unas)))
