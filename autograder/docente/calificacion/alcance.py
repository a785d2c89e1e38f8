"""Qué funciones entran en una tarea, cuánto vale cada una y qué se les dispensa."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

from autograder.docente.calificacion.ajustes import TODAS
from autograder.docente.modelo import Correccion
from autograder.docente.tarea.orden import Orden, Pregunta
from autograder.entrega.trabajo import SIN_FUNCIONES
from autograder.errores import ErrorDeUso
from autograder.resultado import Comprobacion, ResultadoFuncion
from autograder.texto import enumerar


def recortar(
    correccion: Correccion, funciones: Sequence[str], puntos: Mapping[str, Decimal]
) -> Correccion:
    """La corrección con solo esas funciones, cada una sobre los puntos que le dan los ajustes."""
    if (resultado := correccion.resultado) is None:
        return correccion
    if faltan := [nombre for nombre in funciones if nombre not in resultado.funciones]:
        return Correccion(
            causa=f"Su resultado guardado no incluye {faltan[0]}: califica de nuevo su descarga."
        )
    suyas = {
        nombre: _ajustada(resultado.funciones[nombre], puntos.get(nombre), funciones)
        for nombre in funciones
    }
    return Correccion(replace(resultado, funciones=suyas))


def dispensar(correccion: Correccion, dispensas: Mapping[str, Collection[str]]) -> Correccion:
    """La corrección con esas comprobaciones dadas por buenas, en las funciones que escribió."""
    if not dispensas or (resultado := correccion.resultado) is None:
        return correccion
    nuevas = {
        nombre: _dispensada(funcion, dispensas[nombre])
        for nombre, funcion in resultado.funciones.items()
        if nombre in dispensas and funcion.escrita and funcion.puntos < funcion.maximo
    }
    # Una duda dice que podría merecer más puntos, y con todos ya no puede.
    resueltas = {
        duda for n, f in nuevas.items() if not f.dudas for duda in resultado.funciones[n].dudas
    }
    funciones = resultado.funciones | nuevas
    resueltas -= {duda for funcion in funciones.values() for duda in funcion.dudas}
    dudas = [duda for duda in resultado.dudas if duda not in resueltas]
    return Correccion(replace(resultado, funciones=funciones, dudas=dudas))


def _dispensada(funcion: ResultadoFuncion, etiquetas: Collection[str]) -> ResultadoFuncion:
    # La prueba de un cuaderno es una sola comprobación, sin partes.
    partes = funcion.comprobaciones or [Comprobacion(TODAS, funcion.puntos, funcion.maximo)]
    dadas = [p for p in partes if p.etiqueta in etiquetas and p.puntos < p.maximo]
    if not dadas:
        return funcion
    partes = [replace(p, puntos=p.maximo) if p in dadas else p for p in partes]
    cuales = enumerar(f"«{parte.etiqueta.removesuffix('.')}»" for parte in dadas)
    aviso = "Tu docente ha dado por buena esta prueba a toda la clase."
    if funcion.comprobaciones:
        aviso = f"Tu docente ha dado a toda la clase los puntos de {cuales}."
        funcion = replace(funcion, comprobaciones=partes)
    if any(parte.puntos < parte.maximo for parte in partes):
        puntos = sum(parte.puntos for parte in partes)
        return replace(funcion, puntos=puntos, consejos=[*funcion.consejos, aviso])
    return ResultadoFuncion(
        *(funcion.unidad, "bien", funcion.maximo, funcion.maximo, aviso),
        lugar=funcion.inicio,
        codigo=funcion.codigo,
        inicio=funcion.inicio,
        comprobaciones=funcion.comprobaciones,
        consejos=[f"Sin esa dispensa fallaría: {funcion.explicacion}"],
    )


def _ajustada(
    funcion: ResultadoFuncion, maximo: Decimal | None, funciones: Sequence[str]
) -> ResultadoFuncion:
    # A nadie se le manda a trabajar en una función que no entra en la tarea.
    funcion = replace(funcion, bloqueada_por=[f for f in funcion.bloqueada_por if f in funciones])
    if maximo is None:
        return funcion

    def escalar(puntos: float) -> float:
        if not funcion.maximo:  # una celda de nbgrader puede valer 0
            return float(maximo) * (funcion.estado == "bien")
        return float(maximo) * (puntos / funcion.maximo)

    partes = [
        replace(parte, puntos=escalar(parte.puntos), maximo=escalar(parte.maximo))
        for parte in funcion.comprobaciones
    ]
    return replace(
        funcion, puntos=escalar(funcion.puntos), maximo=float(maximo), comprobaciones=partes
    )


def alertas(correcciones: Collection[Correccion]) -> list[str]:
    """Si nadie trabaja nada de lo que cuenta, lo probable es que falte o sobre una opción."""
    if any(map(_trabajadas, correcciones)):
        return []
    if any(correccion.resultado for correccion in correcciones):
        return [
            "La clase no ha trabajado ninguna de las unidades que cuentan: ¿son las de la tarea?"
        ]
    if any(correccion.causa == SIN_FUNCIONES for correccion in correcciones):
        return [
            "Ninguna entrega trae funciones de este curso. Si la tarea es de otro temario, "
            "indícalo con --temario DIR."
        ]
    return []


def duda_de_unidades(correcciones: Collection[Correccion], orden: Orden) -> ErrorDeUso | None:
    """La pregunta, si más de la mitad de quienes trabajaron dejan en blanco una misma unidad.

    Cuando el docente no ha dicho cuáles cuentan, lo probable es que esa no se pidiera.
    """
    trabajos = list(filter(None, map(_trabajadas, correcciones)))
    veces = Counter(unidad for trabajadas in trabajos for unidad in trabajadas)
    todas = next((list(c.resultado.por_unidad()) for c in correcciones if c.resultado), [])
    if not (en_blanco := [unidad for unidad in todas if 2 * veces[unidad] < len(trabajos)]):
        return None
    hechas = [u for u in todas if u not in en_blanco] or [u for u in todas if veces[u]]
    return Pregunta(
        f"No has dicho qué unidades cuentan, y la mayoría no ha tocado {enumerar(en_blanco)}.",
        {
            "Si solo cuenta lo que han trabajado": replace(orden, unidades=tuple(hechas)),
            "Si cuenta el curso entero": replace(orden, unidades=(TODAS,)),
        },
    )


def _trabajadas(correccion: Correccion) -> set[str]:
    funciones = correccion.resultado.funciones if correccion.resultado else {}
    return {funcion.unidad for funcion in funciones.values() if funcion.escrita}
