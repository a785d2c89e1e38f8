"""El código que hay que tener delante para seguir una función, sin sus comentarios."""

from __future__ import annotations

import ast
import io
import re
import symtable
import textwrap
import tokenize
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from autograder.entrega.modulo import Modulo
from autograder.entrega.sentencias import Sentencia
from autograder.entrega.trabajo import Trabajo
from autograder.trabajador.importacion import es_biblioteca

MODIFICAN = ("append", "insert", "remove", "pop", "sort", "reverse", "extend", "add", "update")

HABITUALES = {"np": "import numpy as np", "pd": "import pandas as pd"}
"""Las importaciones que se dan por hechas, y no se muestran."""
_MAXIMO_DE_LINEAS = 120
_IMPORTA = ast.Import | ast.ImportFrom
_SE_MUESTRA = ast.FunctionDef | ast.ClassDef | ast.Assign | ast.AnnAssign | _IMPORTA
# Tras `import unidad1`, `unidad1.f` es la `f` del listado.
_UN_ARCHIVO_SUYO = "{} = type('Archivo', (), {{'__getattr__': lambda _, n: globals()[n]}})()"


@dataclass(frozen=True)
class Bloque:
    """Una definición."""

    nombre: str
    lineas: tuple[str, ...]
    inicio: int = 1
    """El número que lleva en la hoja su primera línea."""


@dataclass(frozen=True)
class Listado:
    """Una función y todo lo suyo que usa. Una `linea` es su posición en `texto`, desde 1."""

    funcion: str
    bloques: tuple[Bloque, ...]
    propios: frozenset[str]
    """Aquellos por los que se pregunta: ella y sus ayudantes, y no otras funciones del curso."""
    preambulo: str
    """Lo que hay que ejecutar antes, y no se muestra."""

    @cached_property
    def lineas(self) -> list[str]:
        return [linea for bloque in self.bloques for linea in bloque.lineas]

    @cached_property
    def texto(self) -> str:
        return "\n".join(self.lineas)

    @cached_property
    def _lugares(self) -> list[tuple[str, int]]:
        return [(b.nombre, b.inicio + i) for b in self.bloques for i in range(len(b.lineas))]

    def bloque(self, linea: int) -> str:
        """El nombre del que la contiene."""
        return self._lugares[linea - 1][0]

    def es_propia(self, linea: int) -> bool:
        """Si se puede preguntar por ella."""
        return self.bloque(linea) in self.propios

    def donde(self, linea: int) -> str:
        """«la línea 42», con el número que lleva en la hoja."""
        return f"la línea {self._lugares[linea - 1][1]}"

    @cached_property
    def parametros(self) -> list[str]:
        """Los de la función, si se le pueden pasar por su nombre."""
        for nodo in analizar(self.texto).body:
            if isinstance(nodo, ast.FunctionDef) and nodo.name == self.funcion:
                corriente = not (nodo.decorator_list or nodo.args.posonlyargs or nodo.args.vararg)
                return [parametro.arg for parametro in nodo.args.args] * corriente
        return []


def numerados(listados: Sequence[Listado], azar: Random) -> list[Listado]:
    """Con un número distinto para cada línea, como si todos fueran trozos de un archivo.

    No se empieza por 1 porque, en un ejercicio conocido, se adivina qué hace la línea 2.
    """
    bloques, siguiente = dict[Bloque, Bloque](), azar.randint(10, 60)
    for bloque in dict.fromkeys(bloque for listado in listados for bloque in listado.bloques):
        bloques[bloque] = replace(bloque, inicio=siguiente)
        siguiente += len(bloque.lineas) + azar.randint(1, 4)
    return [
        replace(suyo, bloques=tuple(map(bloques.__getitem__, suyo.bloques))) for suyo in listados
    ]


def analizar(texto: str) -> ast.Module:
    """`ast.parse`, sin los avisos que merezca el código del estudiante."""
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(texto)


def listado_de(
    funcion: str, trabajo: Trabajo, definiciones: Mapping[str, Sentencia]
) -> Listado | None:
    """`definiciones` son las que se corrigieron. Da `None` si el código no se puede mostrar."""
    with suppress(SyntaxError, ValueError, RecursionError, tokenize.TokenError):
        return _Recolector(funcion, trabajo, definiciones).listado()
    return None


class _Recolector:
    def __init__(
        self, funcion: str, trabajo: Trabajo, definiciones: Mapping[str, Sentencia]
    ) -> None:
        self.funcion, self.trabajo, self.definiciones = funcion, trabajo, definiciones
        del_docente = trabajo.temario.modulos()
        self.modulos = [m for m in trabajo.modulos if f"{m.nombre}.py" not in del_docente]
        self.archivos: set[str] = set()
        """Los nombres con que se importan otros archivos de la entrega."""

    def listado(self) -> Listado | None:
        if not (primera := self._del_curso(self.funcion)):
            return None
        cola, propios, leidos = [(self.funcion, primera)], {self.funcion}, {self.funcion}
        bloques: dict[Bloque, tuple[bool, int, int]] = {}
        for nombre, sentencia in cola:  # la lista crece mientras se recorre
            modulo = next((m for m in self.modulos if sentencia in m.sentencias), None)
            if not modulo or (rellenos := _la_alteran(nombre, sentencia, modulo)) is None:
                return None
            bloque = _bloque(nombre, sentencia, rellenos)
            if sum(len(b.lineas) for b in (*bloques, bloque)) > _MAXIMO_DE_LINEAS:
                return None
            importa = isinstance(sentencia.nodo, _IMPORTA)
            orden = (not importa, self.modulos.index(modulo), modulo.sentencias.index(sentencia))
            bloques[bloque] = orden
            de_paso = {suyo for relleno in rellenos for suyo in relleno.define}
            for otro in self._leidos("\n".join(bloque.lineas), modulo):
                if otro in de_paso:
                    continue
                if otro not in leidos and (suya := self._quien_define(otro, modulo)):
                    cola.append((otro, suya))
                    es_codigo = suya.escribe or isinstance(suya.nodo, ast.ClassDef)
                    es_ayudante = es_codigo and otro not in self.trabajo.temario.funciones
                    propios |= {otro} if es_ayudante and nombre in propios else set()
                leidos.add(otro)
        previas = [linea for nombre, linea in HABITUALES.items() if nombre in leidos | {"np"}]
        previas += map(_UN_ARCHIVO_SUYO.format, sorted(self.archivos))
        en_orden = tuple(sorted(bloques, key=bloques.__getitem__))
        return Listado(self.funcion, en_orden, frozenset(propios), "\n".join(previas))

    def _del_curso(self, funcion: str) -> Sentencia | None:
        suya = self.definiciones.get(funcion) or self.trabajo.definicion(funcion)
        return suya if suya and _vale(suya) else None

    def _leidos(self, texto: str, modulo: Modulo) -> list[str]:
        """Los nombres de fuera que lee ese código, y los que pide a otro archivo de la entrega."""
        nombres = set(_globales(symtable.symtable(texto, "", "exec")))
        importaciones = [s for s in modulo.sentencias if isinstance(s.nodo, _IMPORTA)]
        for sentencia in (s for s in importaciones if not self._es_de_una_biblioteca(s)):
            for archivo in sentencia.define & nombres:
                if pedidos := _atributos(texto, archivo):
                    self.archivos.add(archivo)
                    nombres |= pedidos
        return [*sorted(nombres), "*"]

    def _quien_define(self, nombre: str, modulo: Modulo) -> Sentencia | None:
        if nombre in self.archivos:
            return None
        suyas = [s for s in modulo.sentencias if nombre in s.define]
        es_del_curso = nombre in self.trabajo.temario.funciones
        if es_del_curso and not any(map(self._es_de_una_biblioteca, suyas)):
            return self._del_curso(nombre)
        if not any(map(self._se_muestra, suyas)) and (suyas or self.archivos) and nombre != "*":
            suyas = [s for otro in self.modulos for s in otro.sentencias if nombre in s.define]
        ultima = next(filter(self._se_muestra, reversed(suyas)), None)
        if ultima and isinstance(ultima.nodo, ast.Import):
            return None if ast.unparse(ultima.nodo) in HABITUALES.values() else ultima
        return ultima

    def _se_muestra(self, sentencia: Sentencia) -> bool:
        importa = isinstance(sentencia.nodo, _IMPORTA)
        return _vale(sentencia) and (not importa or self._es_de_una_biblioteca(sentencia))

    def _es_de_una_biblioteca(self, sentencia: Sentencia) -> bool:
        match sentencia.nodo:
            case ast.Import([ast.alias(origen)]) | ast.ImportFrom(str(origen), _, 0):
                unidades = self.trabajo.temario.unidades.values()
                pedidas = {b for unidad in unidades for b in unidad.bibliotecas}
                pedidas -= {*self.trabajo.temario.unidades, "autograder", "datos"}
                pedidas -= {modulo.nombre for modulo in self.trabajo.modulos}
                return es_biblioteca(origen) or origen.partition(".")[0] in pedidas
        return False


def _vale(sentencia: Sentencia) -> bool:
    return isinstance(sentencia.nodo, _SE_MUESTRA) and not sentencia.es_plantilla


def _la_alteran(nombre: str, sentencia: Sentencia, modulo: Modulo) -> list[Sentencia] | None:
    """Las sentencias que cambian esa variable justo después, como un bucle que llena una lista.

    Da `None` si alguna está más lejos: mostrarla junto a la definición sería mostrar otro código.
    """
    if not sentencia.es_variable:
        return []
    despues = modulo.sentencias[modulo.sentencias.index(sentencia) + 1 :]
    metodos = "|".join(MODIFICAN)
    altera = rf"(?m)(^|:)\s*{nombre}((\[.*\])* *\S?=(?!=)|\.({metodos})\()"
    suyas = [s for s in despues if not s.es_def and modulo.corre(s) and re.search(altera, s.texto)]
    return suyas if suyas == despues[: len(suyas)] else None


def _globales(tabla: symtable.SymbolTable) -> Iterator[str]:
    yield from (s.get_name() for s in tabla.get_symbols() if s.is_global() and s.is_referenced())
    for interior in tabla.get_children():
        yield from _globales(interior)


def _atributos(texto: str, dueno: str) -> set[str]:
    nodos = (nodo for nodo in ast.walk(analizar(texto)) if isinstance(nodo, ast.Attribute))
    return {nodo.attr for nodo in nodos if getattr(nodo.value, "id", "") == dueno}


def _bloque(nombre: str, sentencia: Sentencia, rellenos: Sequence[Sentencia]) -> Bloque:
    nodo = sentencia.nodo
    assert isinstance(nodo, ast.stmt)
    if not sentencia.es_def:
        suyos = (s.nodo for s in (sentencia, *rellenos) if isinstance(s.nodo, ast.stmt))
        return Bloque(nombre, tuple("\n".join(map(ast.unparse, suyos)).split("\n")))
    desde = min(n.lineno for n in (nodo, *getattr(nodo, "decorator_list", ())))
    escrito = textwrap.dedent("\n".join(sentencia.celda.lineas[desde - 1 : nodo.end_lineno]))
    normal = ast.unparse(_SinTextosSueltos().visit(analizar(ast.unparse(nodo))))
    # Se conserva como lo escribió, salvo que al limpiarlo deje de ser el mismo código.
    with suppress(SyntaxError, tokenize.TokenError):
        lineas = _sin_comentarios(escrito)
        if all(map(str.isprintable, lineas)) and ast.unparse(analizar("\n".join(lineas))) == normal:
            return Bloque(nombre, lineas)
    return Bloque(nombre, tuple(filter(str.strip, normal.split("\n"))))


def _es_un_texto_suelto(nodo: ast.AST) -> bool:
    return isinstance(nodo, ast.Expr) and isinstance(nodo.value, ast.Constant)


class _SinTextosSueltos(ast.NodeTransformer):
    def generic_visit(self, node: ast.AST) -> ast.AST:
        for campo in ("body", "orelse", "finalbody"):
            if isinstance(cuerpo := getattr(node, campo, None), list) and cuerpo:
                limpio = [s for s in cuerpo if not _es_un_texto_suelto(s)]
                setattr(node, campo, limpio or [ast.Pass()])
        return super().generic_visit(node)


def _sin_comentarios(texto: str) -> tuple[str, ...]:
    """Tampoco deja las docstrings ni las líneas en blanco."""
    lineas = texto.split("\n")
    for pieza in tokenize.generate_tokens(io.StringIO(texto).readline):
        if pieza.type == tokenize.COMMENT:
            lineas[pieza.start[0] - 1] = lineas[pieza.start[0] - 1][: pieza.start[1]]
    for nodo in ast.walk(analizar(texto)):
        if isinstance(nodo, ast.Expr) and _es_un_texto_suelto(nodo):
            for numero in range(nodo.lineno, (nodo.end_lineno or nodo.lineno) + 1):
                lineas[numero - 1] = ""
    return tuple(linea.rstrip().expandtabs(4) for linea in lineas if linea.strip())
