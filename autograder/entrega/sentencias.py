"""Parte una celda en sentencias de primer nivel, que se ejecutan cada una por su cuenta."""

from __future__ import annotations
import __future__

import ast
import hashlib
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from types import CodeType

from autograder.entrega.celdas import MAGIAS_QUE_EJECUTAN, Celda
from autograder.entrega.sintaxis import Roto, analizar
from autograder.resultado import Lugar

_DEFINICION = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_SIN_DESTINOS = (ast.Call, ast.BinOp, ast.Subscript, ast.Attribute, ast.Constant, ast.Name)
_DEFINE_UN_ROTO = r"(?m)^(?:[^\S\n]*def[ \t]+|(?:class|type)[ \t]+|(?=\w+[ \t]*=))(\w+)"
_DEL_KIT = ("comprobar", "exigir", "pista", "practicar", "progreso")


@dataclass(eq=False)
class Sentencia:
    nodo: ast.stmt | Roto
    celda: Celda
    experimento: bool = False
    """Si está bajo `if __name__ == "__main__"`."""

    @property
    def archivo(self) -> str:
        return self.celda.archivo

    @property
    def lineas(self) -> tuple[int, int]:
        """La primera y la última, dentro de su celda."""
        if isinstance(self.nodo, Roto):
            return self.nodo.inicio, self.nodo.fin
        return self.nodo.lineno, self.nodo.end_lineno or self.nodo.lineno

    @property
    def lugar(self) -> Lugar:
        return self.celda.lugar(self.lineas[0])

    @cached_property
    def texto(self) -> str:
        return "\n".join(self.celda.lineas[self.lineas[0] - 1 : self.lineas[1]]).rstrip()

    @cached_property
    def huella(self) -> str:
        """Identifica su texto, sin contar los espacios."""
        texto = "".join(self.texto.split()).encode(errors="replace")
        return hashlib.blake2s(texto, digest_size=5).hexdigest()

    @property
    def es_def(self) -> bool:
        return isinstance(self.nodo, _DEFINICION)

    @property
    def es_variable(self) -> bool:
        return isinstance(self.nodo, ast.Assign | ast.AnnAssign | ast.For | ast.With)

    @cached_property
    def es_plantilla(self) -> bool:
        """Si es una función cuyo cuerpo sigue sin escribir."""
        return isinstance(self.nodo, ast.FunctionDef) and all(map(es_relleno, self.nodo.body))

    @cached_property
    def es_del_kit(self) -> bool:
        """Si es una llamada suelta como `comprobar(f)`, que al corregir no se ejecuta."""
        return isinstance(self.nodo, ast.Expr) and _llamada(self.nodo.value) in _DEL_KIT

    @cached_property
    def compilada(self) -> CodeType | Roto:
        if isinstance(self.nodo, Roto):
            return self.nodo
        # Con esta opción, una anotación que nombra algo sin importar no cuesta la función.
        opciones = __future__.annotations.compiler_flag
        try:
            with warnings.catch_warnings(action="ignore"):
                return compile(
                    ast.Module([self.nodo], []), self.celda.origen, "exec", opciones, True
                )
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            linea = getattr(error, "lineno", None) or self.nodo.lineno
            return Roto(*self.lineas, linea, getattr(error, "msg", "demasiado compleja"))

    @cached_property
    def define(self) -> set[str]:
        """Los nombres a los que da valor a simple vista. Lo que cuenta es lo que pase al correr."""
        if isinstance(self.nodo, Roto):
            return set(re.findall(_DEFINE_UN_ROTO, self.texto))
        nombres, pendientes = set(), list[ast.AST]([self.nodo])
        # Sin `:=`, una expresión solo da valor a nombres si es el destino de una asignación.
        cerrados = ast.comprehension if ":=" in self.texto else (ast.comprehension, *_SIN_DESTINOS)
        for nodo in pendientes:
            if isinstance(nodo, _DEFINICION):
                nombres.add(nodo.name)
            elif isinstance(nodo, ast.alias):
                nombres.add(nodo.asname or nodo.name.split(".")[0])
            elif isinstance(nodo, ast.Name) and isinstance(nodo.ctx, ast.Store):
                nombres.add(nodo.id)
            elif not isinstance(nodo, cerrados):
                pendientes += ast.iter_child_nodes(nodo)
        return nombres

    @cached_property
    def podria_definir(self) -> set[str]:
        """Lo que `define`, y los nombres que podría crear con `global`, `exec` o `setattr`."""
        sueltos = re.findall(r"(?:def|global) +(\w+)|['\"](\w+)['\"]", self.texto)
        # `from otro import f` no define `f`: la define el otro archivo.
        remite = isinstance(self.nodo, ast.ImportFrom) and not self.nodo.names[0].asname
        return {a or b for a, b in sueltos} | (set() if remite else self.define)

    @cached_property
    def escribe(self) -> set[str]:
        """Las funciones que escribe, con `def` o con `lambda`, aunque no llegue a definirlas."""
        hallados = re.findall(r"\bdef\s+(\w+)", self.texto)
        if "lambda" in self.texto:
            hallados += re.findall(r"\b(\w+)\s*=\s*lambda\b", self.texto)
        return set() if self.es_plantilla else self.define.intersection(hallados)


def sentencias_de(archivo: str, celda: Celda) -> list[Sentencia]:
    """Casi todas las celdas de un cuaderno llegan sin tocar: no se analizan otra vez."""
    celda = celda if celda.archivo == archivo else replace(celda, archivo=archivo)
    return (_partir if len(celda.texto) < 4000 else _partir.__wrapped__)(celda)


@lru_cache(maxsize=400)
def _partir(celda: Celda) -> list[Sentencia]:
    return [s for nodo in analizar(celda.texto) for s in _sueltas(nodo, celda, False)]


def _sueltas(nodo: ast.stmt | Roto, celda: Celda, experimento: bool) -> Iterator[Sentencia]:
    """Abre lo que solo agrupa sentencias, para que el fallo de una no arrastre a las demás."""
    match nodo:
        case ast.If(
            ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]), _, []
        ):
            yield from (s for dentro in nodo.body for s in _sueltas(dentro, celda, True))
        case ast.With([ast.withitem(contexto)]) if _llamada(contexto) == "experimento":
            yield from (s for dentro in nodo.body for s in _sueltas(dentro, celda, experimento))
        case ast.Expr(
            ast.Call(
                ast.Attribute(_, "run_cell_magic"),
                [ast.Constant(magia), _, ast.Constant(str(texto))],
            )
        ) if magia in MAGIAS_QUE_EJECUTAN and not experimento:
            yield from _partir(replace(celda, texto=texto, dentro_de=nodo.lineno))
        case ast.Import(nombres):
            for nombre in nombres:
                yield Sentencia(ast.copy_location(ast.Import([nombre]), nodo), celda, experimento)
        case ast.ImportFrom(origen, nombres, nivel):
            for nombre in nombres:
                suelta = ast.ImportFrom(origen, [nombre], nivel)
                yield Sentencia(ast.copy_location(suelta, nodo), celda, experimento)
        case _:
            yield Sentencia(nodo, celda, experimento)


def _llamada(nodo: ast.expr) -> str | None:
    return getattr(nodo.func, "id", None) if isinstance(nodo, ast.Call) else None


def es_relleno(nodo: ast.stmt) -> bool:
    """Si es de las líneas que trae una función sin escribir."""
    match nodo:
        case ast.Pass() | ast.Expr(ast.Constant()):
            return True
        case ast.Raise(ast.Name("NotImplementedError")):
            return True
        case ast.Raise(ast.Call(ast.Name("NotImplementedError"), argumentos)):
            return all(isinstance(a, ast.Constant | ast.JoinedStr) for a in argumentos)
    return False
