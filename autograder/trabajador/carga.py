"""Una entrega dentro del trabajador: ejecuta cada archivo cuando hace falta, con un presupuesto."""

from __future__ import annotations

import linecache
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from autograder.trabajador import apoyos, ejecucion, limites
from autograder.trabajador.apoyos import Vigilada
from autograder.trabajador.espacio import Espacio, SentenciaCompilada
from autograder.trabajador.reloj import Agotado, Cronometro


class Carga:
    """`plan` viene de `plan.plan_de`. `anunciar` dice qué sentencia empieza, o `None` al acabar."""

    def __init__(
        self, plan: dict[str, Any], carpeta: Path, anunciar: Callable[[Any], None]
    ) -> None:
        self.archivos, self.unidades = plan["archivos"], plan["unidades"]
        self.funciones, self.importados = plan["funciones"], plan["importados"]
        self.descartadas = {tuple(donde) for donde in plan.get("descartadas", ())}
        self.carpeta, self.anunciar = carpeta, anunciar
        self.espacios: dict[tuple[int, Any], Espacio] = {}
        self._halladas: dict[tuple[str, Any], Vigilada] = {}
        self.restante = limites.SEGUNDOS_POR_ENTREGA
        for origen, texto in plan["fuentes"].items():  # para las trazas, `inspect` y el depurador
            linecache.cache[origen] = (0, None, texto.splitlines(True), origen)

    def espacio(self, numero: int, version: Any = None) -> Espacio:
        """El archivo ya ejecutado, en una `programa.Version` o como `"__main__"`."""
        if (numero, version) not in self.espacios:
            archivo = self.archivos[numero]
            principal = archivo["cuaderno"] or version == "__main__"
            modulo = ModuleType("__main__" if principal else f"entrega.{numero}")
            modulo.__file__, modulo.__package__ = str(self.carpeta / archivo["archivo"]), "entrega"
            sys.modules[f"entrega.{numero}"] = modulo  # ahí lo buscan `dataclasses` y `pickle`
            espacio = self.espacios[numero, version] = Espacio(self, numero, modulo)
            pasos = [
                p
                for p in map(SentenciaCompilada._make, archivo["pasos"])
                if principal or not p.bajo_main
            ]
            if isinstance(version, int):
                pasos = [paso for paso in pasos if paso.sentencia <= version]
                espacio.respaldo = self.espacio(numero).variables
            quieto = np.errstate(all="warn", under="ignore")  # lo que cambie, solo para él
            aqui = chdir(self.carpeta_de(numero))
            with aqui, quieto, apoyos.aparte(), ejecucion.en_silencio(), _con_su_nombre(modulo):
                espacio.ejecutar(pasos, reordenar=version == "reordenado")
            self.anunciar(None)
        return self.espacios[numero, version]

    def carpeta_de(self, numero: int) -> Path:
        suya = (self.carpeta / self.archivos[numero]["archivo"]).parent
        return suya if os.path.isdir(suya) else self.carpeta

    def donde(self, funcion: str, version: Any = None) -> Espacio | None:
        """El primer archivo que, al ejecutarlo, define esa función del curso."""
        for numero in self.funciones[funcion]["archivos"]:
            if funcion in (entero := self.espacio(numero)).propias:
                return self.espacio(numero, version)
            if funcion in self.archivos[numero]["escribe"]:  # la escribió ahí, y no llega a existir
                return entero
        return None

    def funcion(self, nombre: str, version: Any = None) -> Vigilada | None:
        """Se pide en cada llamada de una unidad a otra, así que se recuerda."""
        if (nombre, version) not in self._halladas:
            espacio = self.donde(nombre, version)
            if espacio is None or not espacio.terminado or nombre not in espacio.propias:
                return None if espacio is None else espacio.propias.get(nombre)
            self._halladas[nombre, version] = espacio.propias[nombre]
        return self._halladas[nombre, version]

    def archivo_llamado(self, nombre: str) -> int | None:
        """Las plataformas y los navegadores numeran las copias: `util-1.py`, `util (2).py`."""
        patron = re.compile(rf"{re.escape(nombre)}(-\d+| ?\(\d+\))?", re.IGNORECASE)
        iguales = [i for i, a in enumerate(self.archivos) if patron.fullmatch(a["nombre"])]
        return min(iguales, key=lambda i: len(self.archivos[i]["nombre"]), default=None)

    def con_limite(
        self, accion: Callable[[], None], donde: tuple[int, int]
    ) -> BaseException | None:
        """Ejecuta una sentencia y devuelve lo que lance. La que mató al trabajador no corre."""
        if donde in self.descartadas:
            return Agotado()
        plazo = Cronometro(
            max(
                min(limites.SEGUNDOS_POR_SENTENCIA, self.restante), limites.SEGUNDOS_SIN_PRESUPUESTO
            )
        )
        self.anunciar(donde)
        try:
            plazo.ejecutar(accion)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            return error
        finally:
            self.restante -= plazo.gastado
        return Agotado() if plazo.agotado else None


@contextmanager
def _con_su_nombre(modulo: ModuleType) -> Iterator[None]:
    """Mientras se ejecuta un cuaderno, `sys.modules["__main__"]` es él."""
    anterior = sys.modules[modulo.__name__]
    sys.modules[modulo.__name__] = modulo
    try:
        yield
    finally:
        sys.modules[modulo.__name__] = anterior
