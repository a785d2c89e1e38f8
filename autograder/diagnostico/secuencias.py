"""Compara con la esperada una lista de datos sencillos: qué le falta, qué le sobra y su orden."""

from __future__ import annotations

from collections import Counter
from typing import Any

from autograder.comprobaciones.ejercicio import Ejercicio
from autograder.diagnostico.evidencia import mostrar
from autograder.diagnostico.hallazgo import Hallazgo
from autograder.temario.casos import Caso
from autograder.texto import enumerar, recortado


def _visto(nombre: str, causa: str, observado: str = "") -> Hallazgo:
    return Hallazgo(nombre, causa, "", observado or causa, evidente=True, vago=True)


EN_OTRO_ORDEN = _visto("elementos_en_otro_orden", "Los elementos son los correctos, en otro orden.")


def comparar(ejercicio: Ejercicio, caso: Caso) -> Hallazgo | None:
    """Lo que se ve al mirar sus elementos; nada, si son otros distintos o no son dos listas."""
    tuyo, bueno = ejercicio.responder(caso).valores[0], caso.esperado
    if not (isinstance(tuyo, list | tuple) and isinstance(bueno, list | tuple)):
        return None
    tuyos, buenos = (list(map(_clave, lista)) for lista in (tuyo, bueno))
    sobran, faltan = Counter(tuyos) - Counter(buenos), Counter(buenos) - Counter(tuyos)
    if tuyos == buenos:
        return None
    if not (sobran or faltan):
        if tuyos[::-1] == buenos:
            return _visto("orden_invertido", "Los elementos son los correctos, pero van al revés.")
        return EN_OTRO_ORDEN
    if sobran and faltan:
        return None
    if not tuyos:
        return _visto("resultado_vacio", "Tu resultado no tiene ningún elemento.")
    de = dict(zip([*tuyos, *buenos], [*tuyo, *bueno], strict=True))
    cuales = [recortado(mostrar(de[clave]), 40) for clave in (sobran or faltan).elements()]
    lista = enumerar([*cuales[:3], *[f"{len(cuales) - 3} más"] * bool(cuales[3:])])
    observado = (
        f"A tu resultado le {'sobra' if sobran else 'falta'}{'n' * bool(cuales[1:])} {lista}."
    )
    if sobran:
        return _visto("sobra_un_elemento", "Tu resultado tiene elementos de más.", observado)
    extremos = {"falta_el_primero": buenos[1:], "falta_el_ultimo": buenos[:-1]}
    nombre = next((n for n, resto in extremos.items() if resto == tuyos), "faltan_elementos")
    return _visto(nombre, "A tu resultado le faltan elementos.", observado)


def _clave(valor: Any) -> str:
    """Igual para los valores que la corrección da por iguales, como una lista y una tupla."""
    if isinstance(valor, list | tuple):
        return f"[{', '.join(map(_clave, valor))}]"
    return f"{valor + 0.0:.7g}" if isinstance(valor, float) else repr(valor)
