"""Ejecuta seguidas muchas variantes del código del estudiante, para el diagnóstico.

El trabajo se mide en pasos, que son líneas y llamadas de Python, y no en segundos: así un bucle sin
fin se corta enseguida, y lo que se llega a probar no depende de la máquina. Aquí no se juzga nada.
"""

from __future__ import annotations

import marshal
import sys
from collections.abc import Hashable
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import Any

from autograder.trabajador import limites
from autograder.trabajador.ejecucion import (
    argumentos_de,
    clave_de,
    con_sus_interiores,
    copia,
    en_silencio,
    materializar,
    plano,
)
from autograder.trabajador.reloj import Agotado, Cronometro
from autograder.trabajador.seguimiento import Seguimiento

ARCHIVO = "<ensayo>"
"""El nombre con que se compila cada variante."""


class SinFin(BaseException):
    """No hereda de `Exception` para que un `except` del estudiante no la atrape."""


def definir_aparte(codigo: CodeType, globales: dict[str, Any]) -> dict[str, Any]:
    """Ejecuta el código en una copia de las globales, y la devuelve.

    Los datos que nombra también se copian: una variante que los cambiara estropearía otra función.
    """
    aparte, codigos = dict(globales), con_sus_interiores(codigo)
    for nombre in {nombre for actual in codigos for nombre in actual.co_names} & globales.keys():
        if not (callable(valor := globales[nombre]) or isinstance(valor, ModuleType)):
            with suppress(Exception):  # como un archivo abierto
                aparte[nombre] = copia(valor)
    exec(codigo, aparte)
    return aparte


class Tanda:
    """Un pedido de `Llamador.ensayar`. Cada variante redefine la función `nombre`."""

    segundos = limites.SEGUNDOS_POR_ENSAYO
    """Los que tiene cada variante."""

    def __init__(
        self, nombre: str, globales: dict[str, Any], pedido: dict[str, Any], carpeta: Path
    ) -> None:
        self.nombre, self.globales, self.pedido, self.carpeta = nombre, globales, pedido, carpeta
        self.argumentos = list(map(argumentos_de, pedido["llamadas"]))
        self.finales: list[dict[str, Any]] = []
        """Cómo acabó alguna llamada. Muchas acaban igual, y cada final viaja una sola vez."""
        self.pasos = self._lineas = self._tope = 0
        self._vistos: dict[Hashable, int] = {}
        self._seguimiento = Seguimiento() if pedido["seguir"] else None

    def hacer(self) -> dict[str, Any]:
        """Por cada variante que da tiempo a probar, el final y las líneas de cada llamada."""
        filas: list[list[list[int]]] = []
        plazo, anterior = Cronometro(self.segundos), sys.gettrace()

        def todas() -> None:
            total = 0.0
            for variante in self.pedido["variantes"]:
                total, plazo.gastado = total + plazo.gastado, 0.0
                if self.pasos > self.pedido["pasos"] or total > limites.SEGUNDOS_POR_TANDA:
                    return
                filas.append(self._probar(marshal.loads(variante), plazo))

        with en_silencio(), suppress(Agotado):
            try:
                plazo.ejecutar(todas)
            finally:
                sys.settrace(anterior)
        return {
            "filas": filas,
            "finales": self.finales,
            "pasos": self.pasos,
            "colgada": plazo.agotado,
            "recorrido": self._seguimiento.pasos if self._seguimiento else [],
        }

    def _probar(self, codigo: Any, plazo: Cronometro) -> list[list[int]]:
        fila = []
        for llamada, argumentos in zip(self.pedido["llamadas"], self.argumentos, strict=True):
            self._lineas, self._tope, valores = 0, llamada["lineas"], list[Any]()
            try:
                self._llamar(codigo, llamada, argumentos, valores)
                clave: Hashable = tuple(map(clave_de, valores))
                final = partial(_con_valores, valores)
            except (KeyboardInterrupt, Agotado):
                raise
            except BaseException as error:
                clave = f"{type(error).__name__} {_ultima_linea(error)}"
                final = partial(dict, error=type(error).__name__)
            if plazo.agotado:  # lo atrapó un `except` del estudiante
                raise Agotado
            if clave not in self._vistos:
                self._vistos[clave] = len(self.finales)
                self.finales.append(final())
            self.pasos += self._lineas + limites.PASOS_POR_LLAMADA
            fila.append([self._vistos[clave], self._lineas])
        return fila

    def _llamar(
        self, codigo: Any, llamada: dict[str, Any], originales: list[Any], valores: list[Any]
    ) -> None:
        globales, nombres = definir_aparte(codigo, self.globales), llamada["nombres"]
        argumentos = [materializar(copia(valor), self.carpeta) for valor in originales]
        posicionales = len(argumentos) - len(nombres)
        nombrados = dict(zip(nombres, argumentos[posicionales:], strict=True))
        if self._seguimiento:
            self._seguimiento.argumentos = argumentos
        sys.settrace(self._al_entrar)
        try:
            for _ in range(llamada["veces"]):
                valores.append(globales[self.nombre](*argumentos[:posicionales], **nombrados))
        finally:
            sys.settrace(None)

    def _al_entrar(self, marco: FrameType, evento: str, valor: Any) -> Any:
        self.pasos += 1
        return self._al_avanzar if marco.f_code.co_filename == ARCHIVO else None

    def _al_avanzar(self, marco: FrameType, evento: str, valor: Any) -> Any:
        self._lineas += 1
        if self._seguimiento:
            self._seguimiento.anotar(marco, evento, valor)
        if self._lineas > self._tope:
            raise SinFin
        return self._al_avanzar


def _con_valores(valores: list[Any]) -> dict[str, Any]:
    return {"valores": list(map(plano, valores))}


def _ultima_linea(error: BaseException) -> int:
    linea, traza = 0, error.__traceback__
    while traza and not isinstance(error, SinFin):
        linea = traza.tb_lineno if traza.tb_frame.f_code.co_filename == ARCHIVO else linea
        traza = traza.tb_next
    return linea
