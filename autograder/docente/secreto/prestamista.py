"""Presta funciones sanas a un trabajador sin que el código de la solución entre en él.

Las soluciones corren en otro trabajador, igual de confinado: los argumentos los elige el
estudiante, y podrían pedir un cálculo sin fin.
"""

from __future__ import annotations

from collections.abc import Collection
from functools import cache
from typing import Any

import numpy as np

from autograder.comprobaciones.formas import hojas
from autograder.docente.autoria import sinteticas
from autograder.entrega.archivos import Archivos
from autograder.entrega.trabajo import Trabajo
from autograder.temario import Temario
from autograder.trabajador import limites
from autograder.trabajador.procesos import Corte, Lanzador
from autograder.trabajador.transporte import Ayudante, Remoto, sin_ayuda

_MAXIMO_DE_RECORDADAS, _MAXIMO_DE_CARACTERES = 10_000, 2000


class _Sanas:
    """Solo recibe datos y no guarda nada de nadie, así que sirve a una entrega tras otra."""

    def __init__(self, lanzador: Lanzador, temario: Temario) -> None:
        resuelta = Archivos(sinteticas.entrega(temario=temario, opcionales=True))
        self.temario = temario
        self.transporte = Remoto(lanzador)
        self.transporte.usar(Trabajo(resuelta, temario))
        # El estado del azar va en la llamada, así que la misma llamada da siempre lo mismo.
        self.recordadas: dict[tuple[str, str], dict[str, Any]] = {}

    def responder(self, funcion: str, llamada: str) -> dict[str, Any]:
        if (respuesta := self.recordadas.get((funcion, llamada))) is None:
            pedido = {
                "orden": "ayudar",
                "funcion": funcion,
                "llamada": llamada,
                "sin_arrays": _sin_arrays(funcion, self.temario),
            }
            respuesta = self.transporte.pedir(pedido, limites.SEGUNDOS_POR_LLAMADA)
            if respuesta.get("corte") == "caida":  # pudo caer por todo lo que atendió antes
                respuesta = self.transporte.pedir(pedido, limites.SEGUNDOS_POR_LLAMADA)
            if "corte" in respuesta:
                raise Corte(respuesta["corte"])
            cabe = len(llamada) + len(str(respuesta)) < _MAXIMO_DE_CARACTERES
            if cabe and len(self.recordadas) < _MAXIMO_DE_RECORDADAS:
                self.recordadas[funcion, llamada] = respuesta
        return respuesta


_sanas = cache(_Sanas)


@cache
def _sin_arrays(funcion: str, temario: Temario) -> list[int | str]:
    """La posición y el nombre de cada parámetro al que ningún caso le pasa un array."""
    casos = [caso for grupo in temario.publicos(funcion).grupos.values() for caso in grupo]
    claves: list[int | str] = []
    for posicion, nombre in enumerate(temario.funciones[funcion].parametros):
        partes = hojas([caso.argumentos[posicion : posicion + 1] for caso in casos]).values()
        if not any(isinstance(parte, np.ndarray) for parte in partes):
            claves += [posicion, nombre]
    return claves


def ayudante(lanzador: Lanzador, permitidas: Collection[str], temario: Temario) -> Ayudante:
    """Atiende las llamadas a esas funciones, y rechaza las demás."""

    def atender(pedido: dict[str, Any]) -> dict[str, Any]:
        funcion, llamada = pedido["ayuda"], pedido.get("llamada")
        if not (isinstance(funcion, str) and isinstance(llamada, str) and funcion in permitidas):
            return sin_ayuda(pedido)
        return _sanas(lanzador, temario).responder(funcion, llamada)

    return atender
