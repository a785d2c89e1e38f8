"""Combina de dos en dos los errores de una función, y guarda el sello de lo que devuelven."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import combinations
from typing import Any

from autograder.comprobaciones.comparar import juzgar
from autograder.comprobaciones.ejercicio import Ejercicio
from autograder.diagnostico.conocidos import dicen_poco, fallos_de, sin_azar
from autograder.diagnostico.hallazgo import MODIFICA
from autograder.diagnostico.sellos import TODOS, empaquetar, sello
from autograder.docente.autoria import catalogo, sinteticas
from autograder.entrega.archivos import Archivos
from autograder.entrega.programa import Programa
from autograder.entrega.trabajo import Trabajo
from autograder.temario import Temario
from autograder.temario.casos import ErrorConocido
from autograder.trabajador.llamador import Llamador
from autograder.trabajador.transporte import Transporte

VARIANTES_POR_ERROR = 4
"""Solo se combinan las primeras de cada error: las parejas crecen con el cuadrado."""
_PIEZAS = re.compile(r"\d+\.?\d*(?:e-?\d+)?|\w+|\*\*|//|[-+*/<>=!]=|\n *| +|.")

Cambio = tuple[int, int, str]
"""Desde qué pieza de la base hasta cuál, y qué se pone en su lugar."""


def cambios(base: str, codigo: str) -> list[Cambio]:
    """Los cambios mínimos de la base al código, se hayan escrito como se hayan escrito."""
    antes, despues = _PIEZAS.findall(base), _PIEZAS.findall(codigo)
    pasos = SequenceMatcher(None, antes, despues, autojunk=False).get_opcodes()
    return [(i, j, "".join(despues[k:m])) for paso, i, j, k, m in pasos if paso != "equal"]


def mezclar(base: str, unos: list[Cambio], otros: list[Cambio]) -> str | None:
    """La base con los cambios de dos errores; `None` si se pisan."""
    piezas, trozos, hasta = _PIEZAS.findall(base), [], 0
    for desde, fin, texto in sorted(dict.fromkeys(unos + otros), key=lambda cambio: cambio[:2]):
        if desde < hasta:
            return None
        trozos += [*piezas[hasta:desde], texto]
        hasta = fin
    return "".join(trozos + piezas[hasta:])


@dataclass
class _Error:
    posicion: int
    nombre: str
    cambios: list[Cambio]
    salidas: dict[str, list[list[Any] | None]]
    """Las de cada grupo sin azar, también si acierta."""
    grupo: str
    """El primero en que falla."""
    partes: set[Any]
    """Las partes del resultado que estropea en ese grupo."""

    @property
    def primeras(self) -> list[Any]:
        return [salida for salidas in self.salidas[self.grupo] for salida in salidas or ()]


def de(
    funcion: str, errores: list[ErrorConocido], temario: Temario, transporte: Transporte
) -> list[dict[str, str]]:
    """El campo `parejas` de cada error. `errores` debe traer las salidas de todos los grupos."""
    base = next((v for v in catalogo.bases(temario) if v.funcion == funcion), None)
    tablas: list[dict[str, dict[int, int]]] = [{} for _ in errores]
    if base:
        combinador = _Combinador(base, errores, temario, transporte)
        primeras = {error.nombre: i for i, error in reversed(list(enumerate(errores)))}
        for (clave, suya, _), (uno, otro) in combinador.parejas().items():
            tablas[primeras[uno.nombre]].setdefault(clave, {})[suya] = otro.posicion
    return [{clave: empaquetar(tabla) for clave, tabla in suyas.items()} for suyas in tablas]


class _Combinador:
    def __init__(
        self,
        base: catalogo.Variante,
        errores: list[ErrorConocido],
        temario: Temario,
        transporte: Transporte,
    ) -> None:
        self.base, self.temario = base, temario
        trabajo = Trabajo(Archivos(sinteticas.entrega_minima(base, temario)), temario)
        self.llamador = Llamador(transporte, Programa(trabajo, base.funcion))
        self.casos = temario.publicos(base.funcion)
        self.grupos = sin_azar(self._ejercicio(base.codigo))
        codigos = [v.codigo for v in catalogo.errores(temario) if v.funcion == base.funcion]
        todos = [
            self._error(*datos) for datos in zip(range(len(errores)), errores, codigos, strict=True)
        ]
        self.errores = [error for error in todos if error]
        self.solos = {
            (clave, sello(self._en(clave, error.salidas)), nombre)
            for error in self.errores
            for clave in [*self.grupos, TODOS]
            for nombre in (error.nombre, "")
        }

    def _error(self, posicion: int, error: ErrorConocido, codigo: str) -> _Error | None:
        grupo = next(iter(error.salidas), None)
        # Mezclado con otro cambio, un `while` podría agotar su plazo en cada pareja.
        if grupo not in self.grupos or re.search(r"\bwhile\b", codigo):
            return None
        casos = self.casos.grupos
        salidas = {g: error.salidas.get(g) or [None] * len(casos[g]) for g in self.grupos}
        if error.nombre == MODIFICA or [] in self._en(TODOS, salidas):
            return None
        pares = zip(casos[grupo], salidas[grupo], strict=True)
        partes = {d.ruta for caso, suyas in pares for d in juzgar(suyas or [], caso)}
        return _Error(
            posicion, error.nombre, cambios(self.base.codigo, codigo), salidas, grupo, partes
        )

    def _en(self, clave: str, salidas: dict[str, list[Any]]) -> list[Any]:
        return [s for grupo in (self.grupos if clave == TODOS else [clave]) for s in salidas[grupo]]

    def parejas(self) -> dict[tuple[str, int, str], tuple[_Error, _Error]]:
        """Si dos parejas dan lo mismo, se queda la de los errores que van antes en el catálogo."""
        vistos: Counter[str] = Counter()
        elegidos = []
        for error in self.errores:
            vistos[error.nombre] += 1
            lanza = any(isinstance(s, dict) and "tipo" in s for s in error.primeras)
            if vistos[error.nombre] <= VARIANTES_POR_ERROR and not (
                lanza and error.grupo == "valores"
            ):
                elegidos.append(error)
        halladas: dict[tuple[str, int, str], tuple[_Error, _Error]] = {}
        for par in sorted(combinations(elegidos, 2), key=lambda p: p[0].posicion + p[1].posicion):
            uno, otro = sorted(par, key=lambda e: (self.grupos.index(e.grupo), e.cambios[:1]))
            if uno.nombre != otro.nombre and (clave := self._combinar(uno, otro)):
                halladas.setdefault(clave, (uno, otro))
        return halladas

    def _combinar(self, uno: _Error, otro: _Error) -> tuple[str, int, str] | None:
        """Dónde se nota la pareja, su sello allí y, si ya se conoce, el primer error."""
        juntos, partes = uno.grupo == otro.grupo, uno.partes | otro.partes
        if juntos and () not in partes and uno.partes.isdisjoint(otro.partes):
            return None  # cada uno se reconoce en su parte
        if (codigo := mezclar(self.base.codigo, uno.cambios, otro.cambios)) is None:
            return None
        ejercicio = self._ejercicio(codigo)
        clave = TODOS if dicen_poco(uno.primeras) else otro.grupo
        if not ejercicio.responder(self.casos.grupos["valores"][0]).termino:
            return None
        fallos = fallos_de(ejercicio, self.grupos if clave == TODOS else [clave])
        conocido = "" if juntos or clave == TODOS else uno.nombre
        if not any(fallos) or (clave, sello(fallos), conocido) in self.solos:
            return None
        if clave != TODOS and juntos and dicen_poco(s for suyas in fallos for s in suyas or ()):
            return None
        return "+" * bool(conocido) + clave, sello(fallos), conocido

    def _ejercicio(self, codigo: str) -> Ejercicio:
        llamador = self.llamador.con_codigo(codigo)
        return Ejercicio(self.base.funcion, self.casos, llamador, self.temario)
