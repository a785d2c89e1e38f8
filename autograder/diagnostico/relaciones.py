"""Relaciones entre lo obtenido y lo esperado que delatan errores que nadie catalogó.

Una relación solo cuenta si se cumple en todas las diferencias que se le pasan.
"""

from __future__ import annotations

import math
from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np

from autograder.comprobaciones.comparar import Diferencia, como_array, iguales
from autograder.comprobaciones.credito import factor, filas
from autograder.comprobaciones.ejercicio import Ejercicio
from autograder.diagnostico.evidencia import nombre_de_parte
from autograder.diagnostico.hallazgo import Hallazgo
from autograder.diagnostico.reglas import DE_ARRAYS, DE_CADA_PARTE, FACTORES
from autograder.diagnostico.sencillos import es_sencillo
from autograder.temario.casos import Caso

Fallos = list[tuple[Caso, Diferencia]]

_DE_LAS_FILAS = ("suma_en_vez_de_media", "divide_dos_veces", "divide_entre_n_menos_1")
_SIGNO = Hallazgo(
    "signo_invertido",
    "El valor sale con el signo cambiado.",
    "Revisa el orden de una resta, o un signo menos que falte o que sobre.",
)


def relacionar(ejercicio: Ejercicio, fallos: Fallos) -> list[Hallazgo]:
    """Una o dos transformaciones sencillas que llevan de lo esperado a lo obtenido."""
    fallos = [(caso, _numerica(diferencia)) for caso, diferencia in fallos]
    if any(d.clase == "sobra" for _, d in fallos):
        return []
    if any(_es_booleano(v) for _, d in fallos for v in (d.obtenido, d.esperado)):
        return []  # un sí no es 1 más que un no
    with np.errstate(all="ignore"):
        for deshacer, hallazgos in _previas():
            pares = [(deshacer(d.obtenido, caso), d.esperado) for caso, d in fallos]
            if any(aciertos := [iguales(*par) for par in pares]):
                if all(aciertos) and hallazgos == [_SIGNO]:
                    return hallazgos
                continue
            for relacion, nombre, causa, consejo in DE_CADA_PARTE:
                if nombre == "complemento_a_uno" and hallazgos:  # -(1 - x) es solo restar 1
                    continue
                if nombre in DE_ARRAYS and es_sencillo(fallos[0][0]):
                    continue
                if all(relacion(*par) for par in pares):
                    return [Hallazgo(nombre, causa, consejo), *hallazgos]
        return _por_factores(ejercicio, fallos) or _por_una_suma(ejercicio, fallos)


def _es_booleano(valor: Any) -> bool:
    return isinstance(valor, np.ndarray) and valor.dtype.kind == "b"


def _previas() -> list[tuple[Any, list[Hallazgo]]]:
    """Lo que se prueba a deshacer antes de buscar otra relación: nada, el signo o una suma."""

    def entre(valor: Any, divisor: float) -> Any:
        return valor if (array := como_array(valor)) is None else array / divisor

    return [
        (lambda valor, caso: valor, []),
        (lambda valor, caso: entre(valor, -1), [_SIGNO]),
        (lambda valor, caso: entre(valor, filas(caso) or 1), [Hallazgo(*FACTORES[0][1:])]),
    ]


def _numerica(diferencia: Diferencia) -> Diferencia:
    """Una columna de números como array, sin las filas vacías en las dos tablas."""
    if diferencia.donde is None or not isinstance(diferencia.obtenido, list):
        return diferencia
    celdas = zip(diferencia.obtenido, diferencia.esperado, strict=True)
    array = como_array([par for par in celdas if par != (None, None)])
    if array is None or array.ndim != 2:
        return diferencia
    return replace(diferencia, obtenido=array[:, 0], esperado=array[:, 1])


def proporcion(ejercicio: Ejercicio, caso: Caso) -> str:
    """Una frase, si lo obtenido es lo esperado por el número de filas, con signo o sin él."""
    diferencias = ejercicio.sin_forma(caso) if caso.regla == "igual" else []
    razon = factor(diferencias[0]) if diferencias else None
    if razon is None or filas(caso) < 2 or not math.isclose(abs(razon), filas(caso), rel_tol=1e-5):
        return ""
    return f"{_veces(ejercicio, diferencias[0], razon)}, y hay {filas(caso)} filas."


def _veces(ejercicio: Ejercicio, diferencia: Diferencia, razon: float) -> str:
    parte = nombre_de_parte(ejercicio, diferencia.ruta)
    return f"Tu {parte} es exactamente {razon:.4g} veces el esperado"


def _por_factores(ejercicio: Ejercicio, fallos: Fallos) -> list[Hallazgo]:
    razones = [(caso, razon) for caso, d in fallos if (razon := factor(d)) is not None]
    if len(razones) < len(fallos) or sum(np.size(d.esperado) for _, d in fallos) < 2:
        return []
    caso, primera = razones[0]
    observado = _veces(ejercicio, fallos[0][1], primera)
    signo = [_SIGNO] if primera < 0 else []
    for cuantos in (1, 2):
        encajan = [
            reglas
            for reglas in combinations(FACTORES, cuantos)
            if all(
                math.isclose(
                    r, math.copysign(math.prod(f(c) for f, *_ in reglas), primera), rel_tol=1e-5
                )
                for c, r in razones
            )
        ]
        if len(encajan) == 1:
            hallazgos = [Hallazgo(*regla[1:]) for regla in encajan[0]]
            if any(hallazgo.nombre in _DE_LAS_FILAS for hallazgo in hallazgos):
                observado += f", y hay {filas(caso)} filas"
            return [replace(hallazgos[0], observado=f"{observado}."), *hallazgos[1:], *signo]
        if encajan:
            return []
    if all(math.isclose(razon, primera, rel_tol=1e-5) for _, razon in razones):
        causa = "El resultado sale multiplicado por un mismo número."
        return [
            Hallazgo("factor_constante", causa, "Busca ese factor.", f"{observado}.", vago=True)
        ]
    if all(
        np.size(d.esperado) > 1 and razon > 0
        for (_, d), (_, razon) in zip(fallos, razones, strict=True)
    ):
        causa = "Las proporciones son las correctas, pero no la escala, que cambia con los datos."
        consejo = "Revisa entre qué divides, o por qué multiplicas, al final."
        return [Hallazgo("escala_incorrecta", causa, consejo, f"{observado}.", vago=True)]
    return []


def _por_una_suma(ejercicio: Ejercicio, fallos: Fallos) -> list[Hallazgo]:
    if any(d.clase != "valores" or not isinstance(d.obtenido, np.ndarray) for _, d in fallos):
        return []
    restas = np.concatenate([np.ravel(d.obtenido * 1.0 - d.esperado) for _, d in fallos])
    if restas.size < 2 or not np.allclose(restas, restas[0], rtol=1e-5, atol=0):
        return []
    parte = nombre_de_parte(ejercicio, fallos[0][1].ruta)
    sentido = "más" if restas[0] > 0 else "menos"
    return [
        Hallazgo(
            "desplazamiento_constante",
            "Al resultado le sobra o le falta siempre una misma cantidad.",
            "Busca un término suelto, o mira desde dónde empiezas a contar.",
            f"Tu {parte} vale {abs(restas[0]):.4g} {sentido} que el esperado.",
            evidente=True,
            vago=True,
        )
    ]
