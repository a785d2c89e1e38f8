"""Reduce el código a sus rasgos: las formas pequeñas de su árbol sintáctico.

Un rasgo es un nodo con sus hijos, o con sus hijos y sus nietos. No guarda los nombres de las
variables ni el orden de las sentencias, así que renombrar, comentar y reordenar no lo cambian.
"""

from __future__ import annotations

import ast
import re
import textwrap
import warnings
import zlib
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import lru_cache

_BLOQUES = ("body", "orelse", "finalbody", "handlers", "cases")
_SIN_FORMA = (ast.Pass, ast.Global, ast.Nonlocal)
_OPERADORES = (ast.expr_context, ast.operator, ast.unaryop, ast.boolop, ast.cmpop)
_CONMUTATIVOS = {"Add", "Mult", "BitAnd", "BitOr", "And", "Or", "Eq", "NotEq"}
_AL_REVES = {"Gt": "Lt", "GtE": "LtE"}
_MARCA_DE_SOLUCION = "BEGIN SOLUTION"

Forma = tuple[int, int]
"""La etiqueta de un nodo, sola y junto a las de sus hijos."""


@dataclass
class Rasgos:
    lineas: list[tuple[int, int]] = field(default_factory=list)
    """Cada rasgo, con la línea en que aparece."""
    frases: set[str] = field(default_factory=set)
    """Los comentarios y los mensajes de tres palabras o más."""
    llamadas: set[str] = field(default_factory=set)
    """Los nombres que usa sin definirlos y que no son conocidos: quizá, funciones auxiliares."""
    enunciado: set[int] = field(default_factory=set)
    """Las líneas de su docstring."""


def leer_arbol(codigo: str) -> ast.Module:
    """El árbol del código, o uno vacío si no es Python válido."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(textwrap.dedent(codigo) if codigo[:1].isspace() else codigo)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])


def rasgos_de(codigo: str, conocidos: Collection[str]) -> Rasgos:
    """Los rasgos de una definición. De los nombres, solo cuentan los `conocidos`."""
    arbol = leer_arbol(codigo)
    lector = _Lector(conocidos)
    try:
        for nodo in arbol.body:
            if isinstance(nodo, ast.FunctionDef) and not lector.parametros:
                lector.parametros = {a.arg: f"#{i}" for i, a in enumerate(nodo.args.args)}
            lector.sentencia(nodo)
            lector.rasgos.enunciado.update(_enunciado(nodo))
    except RecursionError:
        return Rasgos()
    rasgos = lector.rasgos
    comentarios = (texto.strip("# ") for texto in re.findall("#(.*)", codigo))
    rasgos.frases.update(c for c in comentarios if c.count(" ") > 1 or c == _MARCA_DE_SOLUCION)
    rasgos.llamadas -= lector.definidos | lector.ajenos
    return rasgos


def _enunciado(nodo: ast.stmt) -> range:
    if isinstance(nodo, ast.FunctionDef) and ast.get_docstring(nodo, clean=False):
        if (primera := nodo.body[0]).lineno > nodo.lineno:
            return range(primera.lineno, (primera.end_lineno or 0) + 1)
    return range(0)


@lru_cache(maxsize=10_000)
def _numero(etiqueta: str) -> int:
    """A diferencia de `hash`, da lo mismo en cada ejecución."""
    return zlib.crc32(etiqueta.encode(errors="replace"))


class _Lector:
    def __init__(self, conocidos: Collection[str]) -> None:
        self.conocidos = conocidos
        self.parametros: dict[str, str] = {}
        self.definidos: set[str] = set()
        self.ajenos: set[str] = set()
        """Nombres que no pueden ser de una función auxiliar: parámetros, módulos y objetos."""
        self.rasgos = Rasgos()

    def sentencia(self, nodo: ast.AST) -> None:
        match nodo:
            case ast.Expr(ast.Constant() | ast.Call(func=ast.Name("print"))):
                return
            case ast.FunctionDef():
                self.definidos.add(nodo.name)
                self.ajenos.update(parametro.arg for parametro in nodo.args.args)
            case ast.ClassDef():
                self.definidos.add(nodo.name)
            case ast.Import() | ast.ImportFrom():
                self.ajenos.update(alias.asname or alias.name for alias in nodo.names)
            case ast.AugAssign(destino, operador, valor):
                cuenta = ast.copy_location(ast.BinOp(destino, operador, valor), nodo)
                self._nodo("Assign", [destino, cuenta], nodo.lineno)
            case ast.AnnAssign(target=destino, value=valor) if valor:
                self._nodo("Assign", [destino, valor], nodo.lineno)
            case ast.stmt() if not isinstance(nodo, _SIN_FORMA):
                cabecera = [h for h in ast.iter_child_nodes(nodo) if isinstance(h, ast.expr)]
                self._nodo(type(nodo).__name__, cabecera, nodo.lineno)
        for bloque in _BLOQUES:
            for interior in getattr(nodo, bloque, ()):
                self.sentencia(interior)

    def _expresion(self, nodo: ast.AST, linea: int) -> Forma:
        if type(nodo) is ast.Name:  # son casi la mitad de los nodos
            return (_numero(self._nombre(nodo)),) * 2
        linea = getattr(nodo, "lineno", linea)
        hijos: list[ast.AST] = []
        match nodo:
            case ast.Call(func=funcion, args=argumentos, keywords=con_nombre):
                hijos = [*argumentos, *sorted(con_nombre, key=lambda k: k.arg or "")]
                if isinstance(funcion, ast.Attribute):
                    etiqueta, hijos = f".{funcion.attr}()", [funcion.value, *hijos]
                    self.ajenos.add(getattr(funcion.value, "id", ""))
                elif isinstance(funcion, ast.Name):
                    etiqueta = f"{self._nombre(funcion)}()"
                else:
                    etiqueta, hijos = "()", [funcion, *hijos]
            case ast.Constant():
                etiqueta = self._constante(nodo.value)
            case ast.JoinedStr():
                etiqueta = "texto"
            case ast.Attribute(objeto, atributo):
                etiqueta, hijos = f".{atributo}", [objeto]
                self.ajenos.add(getattr(objeto, "id", ""))
            case ast.keyword(nombre, valor):
                etiqueta, hijos = f"{nombre}=", [valor]
            case ast.BinOp(izquierda, operador, derecha) | ast.Compare(
                izquierda, [operador], [derecha]
            ):
                etiqueta, hijos = type(operador).__name__, [izquierda, derecha]
                if etiqueta in _AL_REVES:
                    etiqueta, hijos = _AL_REVES[etiqueta], [derecha, izquierda]
            case ast.Lambda(body=cuerpo):
                etiqueta, hijos = "Lambda", [cuerpo]
                self.ajenos.update(parametro.arg for parametro in nodo.args.args)
            case _:
                etiqueta = type(getattr(nodo, "op", nodo)).__name__
                hijos = [h for h in ast.iter_child_nodes(nodo) if not isinstance(h, _OPERADORES)]
        return self._nodo(etiqueta, hijos, linea)

    def _constante(self, valor: object) -> str:
        if isinstance(valor, str) and valor.count(" ") > 1:
            self.rasgos.frases.add(valor.strip())
            return "texto"
        if isinstance(valor, float) and valor.is_integer():
            return str(int(valor))
        return "grande" if isinstance(valor, int) and valor >= 10**18 else repr(valor)

    def _nombre(self, nodo: ast.Name) -> str:
        nombre = nodo.id
        if nombre in self.parametros:
            return self.parametros[nombre]
        if isinstance(nodo.ctx, ast.Store):
            self.definidos.add(nombre)
        elif nombre not in self.definidos:
            if nombre in self.conocidos:
                return nombre
            self.rasgos.llamadas.add(nombre)
        return "_"

    def _nodo(self, etiqueta: str, hijos: list, linea: int) -> Forma:
        propia = _numero(etiqueta)
        if not hijos:
            return propia, propia
        formas = [self._expresion(hijo, linea) for hijo in hijos]
        if etiqueta in _CONMUTATIVOS:
            formas.sort()
        con_hijos = hash((propia, *[forma[0] for forma in formas]))
        con_nietos = hash((propia, *[forma[1] for forma in formas]))
        self.rasgos.lineas += (con_hijos, linea), (con_nietos, linea)
        return propia, con_hijos
