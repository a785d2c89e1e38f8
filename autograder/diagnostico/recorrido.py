"""Lo que hizo una llamada, línea a línea: sus bucles, sus vueltas y sus variables."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from autograder.diagnostico.fuente import Fuente
from autograder.diagnostico.retoques.retoque import nombres
from autograder.resultado import ANCHO_DE_UNA_TABLA
from autograder.trabajador.ensayado import Instante, Valor

Variables = dict[str, Valor]

_FILAS, _COLUMNAS = 6, 4


def en_su_cuerpo(si: ast.If, linea: int) -> bool:
    """Si la línea es de las que se ejecutan cuando se cumple la condición."""
    return si.body[0].lineno <= linea <= (si.body[-1].end_lineno or 0)


@dataclass(eq=False)
class Paso:
    """Una línea ejecutada."""

    linea: int
    antes: Variables
    despues: Variables
    cambia: set[str] = field(default_factory=set)


@dataclass(eq=False)
class Bucle:
    """Una ejecución de un bucle, desde que se llega a él."""

    nodo: ast.For | ast.While
    al_llegar: Variables
    vueltas: list[list[Paso]] = field(default_factory=list)
    terminado: bool = False
    """Si se agotó o dejó de cumplirse su condición: no lo cortó un `break` ni un `return`."""
    en_curso: bool = True
    """Si la llamada acabó dentro de él."""

    def contiene(self, linea: int) -> bool:
        return self.nodo.lineno <= linea <= (self.nodo.body[-1].end_lineno or 0)

    def en_su_cabecera(self, linea: int) -> bool:
        return self.nodo.lineno <= linea < self.nodo.body[0].lineno

    def tabla(self, hasta: int | None = None) -> list[list[str]]:
        """Las variables al acabar cada vuelta. Si son muchas, solo las primeras y las últimas."""
        vueltas = list(enumerate(self.vueltas[:hasta], 1))
        cambian = [n for _, pasos in vueltas for paso in pasos for n in sorted(paso.cambia)]
        cabecera = self.nodo.target if isinstance(self.nodo, ast.For) else self.nodo.test
        estados = [pasos[-1].despues for _, pasos in vueltas]
        columnas = dict.fromkeys([*sorted(nombres(cabecera)), *cambian])
        columnas = {n: None for n in columnas if n != "_" and any(n in e for e in estados)}
        if not columnas:
            return []
        titulos = list(columnas)[:_COLUMNAS]

        def fila(titulo: object, estado: Variables) -> list[str]:
            return [str(titulo), *(estado.get(n, Valor("")).texto for n in titulos)]

        filas = [fila(numero, pasos[-1].despues) for numero, pasos in vueltas]
        if len(filas) > _FILAS:
            filas = [*filas[:3], fila("…", {}), *filas[-2:]]
        inicial = fila("antes", self.al_llegar)
        return _estrecha([["vuelta", *titulos], *[inicial] * any(inicial[1:]), *filas])


def _estrecha(tabla: list[list[str]]) -> list[list[str]]:
    """Acorta las celdas más largas hasta que la tabla cabe en una terminal."""
    anchos = [max(map(len, columna)) for columna in zip(*tabla, strict=True)]
    tope = max(anchos)
    while sum(min(ancho, tope) + 2 for ancho in anchos) > ANCHO_DE_UNA_TABLA:
        tope -= 1
    return [[c if len(c) <= tope else f"{c[: tope - 1]}…" for c in fila] for fila in tabla]


@dataclass
class Llamada:
    """Una llamada a la función o a un ayudante suyo."""

    pasos: list[Paso] = field(default_factory=list)
    bucles: list[Bucle] = field(default_factory=list)
    devuelve: Valor | None = None
    """Nada, si acabó con una excepción o se cortó."""


class Recorrido:
    """`llamadas` va en el orden en que empezaron: la primera es la del caso."""

    def __init__(self, fuente: Fuente, instantes: list[Instante]) -> None:
        self.fuente, self.instantes = fuente, instantes
        sentencias = [n for n in fuente.arbol.padres if isinstance(n, ast.stmt)]
        self._sentencias = sorted(sentencias, key=lambda s: (s.lineno, s.col_offset))
        self._bucles = {
            s.lineno: s
            for s in sentencias
            if isinstance(s, ast.For | ast.While) and s.body[0].lineno > s.lineno
        }
        de_cada_una: dict[int, list[Instante]] = {}
        for instante in instantes:
            de_cada_una.setdefault(instante.llamada, []).append(instante)
        self.llamadas = list(map(self._llamada, de_cada_una.values()))

    def sentencia(self, linea: int) -> ast.stmt:
        """La más interior de las que ocupan esa línea."""
        return [s for s in self._sentencias if s.lineno <= linea <= (s.end_lineno or 0)][-1]

    def bucles(self) -> Iterator[Bucle]:
        """Los de todas las llamadas."""
        return (bucle for llamada in self.llamadas for bucle in llamada.bucles)

    def bucle_principal(self) -> Bucle | None:
        """Aquel dentro del cual acaba la llamada del caso o, si no, el último de los de fuera."""
        todos = [bucle for bucle in self.llamadas[0].bucles if bucle.vueltas]
        if en_curso := [bucle for bucle in todos if bucle.en_curso]:
            return max(en_curso, key=lambda bucle: len(bucle.vueltas))
        ultima = max((bucle.nodo.end_lineno or 0 for bucle in todos), default=0)
        return next((bucle for bucle in todos if bucle.nodo.end_lineno == ultima), None)

    def decisiones(self) -> dict[ast.If, set[bool]]:
        """Para cada `if` por el que se pasó, si se cumplió, si no, o las dos cosas."""
        vistas: dict[ast.If, set[bool]] = {}
        for llamada in self.llamadas:
            for paso, siguiente in pairwise([*(paso.linea for paso in llamada.pasos), 0]):
                if isinstance(si := self.sentencia(paso), ast.If):
                    if not si.lineno <= siguiente < si.body[0].lineno:
                        vistas.setdefault(si, set()).add(en_su_cuerpo(si, siguiente))
        return vistas

    def _llamada(self, instantes: list[Instante]) -> Llamada:
        llamada, estado, lanzo = Llamada(), Variables(), False
        for instante in instantes:
            cambios = {n: valor for n, valor in instante.cambios.items() if n != "return"}
            estado = estado | cambios
            if llamada.pasos:
                llamada.pasos[-1].despues = estado
                llamada.pasos[-1].cambia |= cambios.keys()
            if instante.evento == "line":
                self._avanzar(llamada, Paso(instante.linea, estado, estado))
            elif instante.evento == "return" and not lanzo:
                llamada.devuelve = instante.cambios.get("return", Valor(""))
            lanzo = instante.evento == "exception"
        for bucle in (b for b in llamada.bucles if b.en_curso and llamada.devuelve):
            if bucle.en_su_cabecera(llamada.pasos[-1].linea):
                bucle.terminado, bucle.en_curso = True, False
        return llamada

    def _avanzar(self, llamada: Llamada, paso: Paso) -> None:
        anterior = llamada.pasos[-1].linea if llamada.pasos else 0
        llamada.pasos.append(paso)
        nuevo = self._bucles.get(paso.linea)
        for bucle in (bucle for bucle in llamada.bucles if bucle.en_curso):
            if not bucle.contiene(paso.linea):
                bucle.terminado, bucle.en_curso = bucle.en_su_cabecera(anterior), False
            elif bucle.en_su_cabecera(paso.linea):
                nuevo = None
            elif bucle.en_su_cabecera(anterior) or not bucle.vueltas:
                bucle.vueltas.append([paso])
            else:
                bucle.vueltas[-1].append(paso)
        if nuevo:
            llamada.bucles.append(Bucle(nuevo, paso.antes))
