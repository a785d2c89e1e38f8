"""El código de una función del estudiante y el de sus ayudantes, juntos en un solo texto."""

from __future__ import annotations
import __future__

import ast
import marshal
import re
import textwrap
import warnings
from functools import cached_property

from autograder.diagnostico.retoques.retoque import Arbol
from autograder.entrega.modulo import Modulo
from autograder.entrega.sentencias import Sentencia
from autograder.resultado import Linea, Lugar
from autograder.temario import Temario
from autograder.texto import recortado
from autograder.trabajador.ensayo import ARCHIVO

_MAXIMO_DE_LINEAS = 200


class Fuente:
    """Sus líneas se numeran desde 1, y `linea` dice dónde está cada una en la entrega."""

    def __init__(self, sentencias: list[Sentencia]) -> None:
        self._lugares = [
            (sentencia, sentencia.lineas[0] + i)
            for sentencia in sentencias
            for i in range(sentencia.texto.count("\n") + 1)
        ]
        self.texto = "\n".join(textwrap.dedent(sentencia.texto) for sentencia in sentencias)

    @cached_property
    def arbol(self) -> Arbol:
        """Sin las docstrings ni las anotaciones. Está vacío si el texto no es Python."""
        try:
            with warnings.catch_warnings(action="ignore"):
                raiz = ast.parse(self.texto)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            raiz = ast.Module([], [])
        for funcion in (nodo for nodo in raiz.body if isinstance(nodo, ast.FunctionDef)):
            funcion.returns = None
            for parametro in funcion.args.args:
                parametro.annotation = None
            if funcion.body[1:] and ast.get_docstring(funcion, False) is not None:
                del funcion.body[0]
        return Arbol(raiz)

    @property
    def funcion(self) -> ast.FunctionDef | None:
        """La que se corrige, si está escrita con `def`."""
        primera = next(iter(self.arbol.raiz.body), None)
        return primera if isinstance(primera, ast.FunctionDef) else None

    @property
    def se_puede_ensayar(self) -> bool:
        return bool(self.arbol.raiz.body) and len(self._lugares) <= _MAXIMO_DE_LINEAS

    def lugar(self, numero: int) -> Lugar:
        """Dónde está esa línea en la entrega."""
        sentencia, suya = self._lugares[numero - 1]
        return sentencia.celda.lugar(suya)

    def numero(self, lugar: Lugar | None) -> int | None:
        """Lo contrario de `lugar`; `None` si esa línea no es de este código."""
        iguales = (
            n for n, (_, suya) in enumerate(self._lugares, 1) if lugar and suya == lugar.linea
        )
        return next((numero for numero in iguales if self.lugar(numero) == lugar), None)

    def linea(self, numero: int) -> Linea:
        """Esa línea, para señalarla."""
        lugar = self.lugar(numero)
        return Linea(lugar, self._lugares[numero - 1][0].celda.citar(lugar))

    def trozo(self, nodo: ast.stmt | ast.expr) -> str:
        """Cómo se cita un nodo: si es una sentencia o una sola palabra, por su línea entera."""
        linea = self.texto.split("\n")[nodo.lineno - 1]
        if isinstance(nodo, ast.stmt | ast.Name | ast.Constant):
            return recortado(linea, 100)
        return recortado(ast.get_source_segment(self.texto, nodo) or linea, 100)

    def donde(self, nodo: ast.stmt | ast.expr) -> str:
        """«la línea 4», con su celda si no es la de la función."""
        lugar, inicio = self.lugar(nodo.lineno), self.lugar(1)
        misma = (lugar.celda, lugar.comienzo) == (inicio.celda, inicio.comienzo)
        return f"la línea {lugar.linea}" + f" de la celda «{lugar.comienzo}»" * (not misma)


def fuente_de(definicion: Sentencia | None, modulo: Modulo | None, temario: Temario) -> Fuente:
    """La definición, y las de su archivo a las que llama sin ser ejercicios del temario."""
    sentencias = [definicion] if definicion else []
    ayudantes = {n: s[-1] for n, s in modulo.escritas.items()} if modulo else {}
    for sentencia in sentencias if ayudantes.keys() - temario.funciones.keys() else ():
        for nombre in re.findall(r"\w+", sentencia.texto):
            ayudante = ayudantes.get(nombre)
            if ayudante and nombre not in temario.funciones and ayudante not in sentencias:
                sentencias.append(ayudante)
    return Fuente(sentencias)


def compilado(arbol: Arbol) -> bytes | None:
    """El código como viaja al trabajador; `None` si un retoque lo dejó sin ser Python."""
    try:
        opciones = __future__.annotations.compiler_flag
        return marshal.dumps(compile(arbol.raiz, ARCHIVO, "exec", opciones, True))
    except (SyntaxError, ValueError, TypeError, RecursionError):
        return None
