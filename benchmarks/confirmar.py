"""Resuelve las preguntas de una hoja con Python a secas, a partir del texto que se imprime.

No importa nada del corrector: lee el enunciado, ejecuta el código de la hoja con `sys.settrace` y
compara con cada opción. Ese código corre sin confinar, así que solo es para programas conocidos.
"""

from __future__ import annotations

import ast
import contextlib
import copy
import io
import math
import re
import sys
import tempfile
import warnings
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np
import pandas as pd

ERROR = "Lanza un error"
_ORDINALES = {"primera": 0, "segunda": 1, "tercera": 2, "última": -1}
_LINEA = r"a línea (\d+)"
Codigo = dict[str, list[str]]
"""Las líneas de cada definición de la hoja."""
Lugares = dict[int, tuple[str, int]]
"""De cada número de línea impreso, su definición y su posición en ella."""


@dataclass
class Impresa:
    """Lo que se lee de una pregunta."""

    enunciado: str
    cambio: str
    llamadas: list[str]
    opciones: list[str]


class _SinFin(BaseException):
    pass


class _Llamada:
    """Ejecuta una llamada, y anota lo que vale `mirar` cada vez que acaba una `linea`."""

    def __init__(
        self, codigo: Codigo, texto: str, linea: tuple[str, int] = ("", 0), mirar: str = "0"
    ) -> None:
        self.linea, self.mirar, self.vistos, self.pasos = linea, mirar, list[Any](), 0
        self.valor: Any = None
        self.error = ""
        nombres: dict[str, Any] = {"np": np, "pd": pd, "_anotar": self._anotar}
        # Una constante puede usar una función que se imprime más abajo.
        for nombre in [*codigo] * 2:
            with contextlib.suppress(NameError):
                fuente = "\n".join(codigo[nombre])
                exec(compile(fuente, f"<{nombre}>", "exec"), nombres)
        self.vistos.clear()
        sentencia = _sentencia(codigo, *linea) if linea[1] else None
        self.hasta = (getattr(sentencia, "test", sentencia).end_lineno or 0) if sentencia else 0
        self._dentro: set[FrameType] = set()
        sys.settrace(self._seguir)
        try:
            self.valor = eval(texto, nombres | {"date": date, "datetime": datetime})
        except Exception as error:
            self.error = type(error).__name__
        except _SinFin:
            self.error = "no termina"
        finally:
            sys.settrace(None)

    def _anotar(self, valor: Any) -> Any:
        self.vistos.append(copy.deepcopy(valor))
        return valor

    def _seguir(self, marco: FrameType, evento: str, valor: Any) -> Any:
        codigo, (bloque, numero) = marco.f_code, self.linea
        if not re.fullmatch(r"<\w+>", codigo.co_filename):
            return None
        self.pasos += 1
        if self.pasos > 50_000:
            raise _SinFin
        if codigo.co_filename == f"<{bloque}>" and codigo.co_name.isidentifier():
            en_ella = evento == "line" and numero <= marco.f_lineno <= self.hasta
            if marco in self._dentro and not en_ella and evento in ("line", "return"):
                self._dentro.remove(marco)
                with contextlib.suppress(NameError):
                    self._anotar(eval(self.mirar, marco.f_globals, dict(marco.f_locals)))
            elif en_ella:
                self._dentro.add(marco)
        return self._seguir


def _sentencia(codigo: Codigo, bloque: str, numero: int) -> Any:
    nodos = ast.walk(ast.parse("\n".join(codigo[bloque])))
    return next(n for n in nodos if isinstance(n, ast.stmt) and n.lineno == numero)


def _con_linea(codigo: Codigo, bloque: str, numero: int, nueva: str) -> Codigo:
    lineas = list(codigo[bloque])
    lineas[numero - 1] = re.sub(r"\S.*", lambda _: nueva, lineas[numero - 1])
    return codigo | {bloque: lineas}


def _reescrito(codigo: Codigo, bloque: str, viejo: Any, nuevo: Any) -> Codigo:
    """Con `nuevo(nodo)` en lugar del nodo que está donde `viejo`."""

    class Cambiar(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> Any:
            igual = ast.dump(node, include_attributes=True) == ast.dump(
                viejo, include_attributes=True
            )
            return nuevo(node) if igual else self.generic_visit(node)

    arbol = Cambiar().visit(ast.parse("\n".join(codigo[bloque])))
    return codigo | {bloque: ast.unparse(arbol).split("\n")}


def _plano(valor: Any) -> Any:
    if isinstance(valor, np.ndarray | np.generic | pd.Series | pd.Index):
        valor = valor.tolist()
    if isinstance(valor, list | tuple | deque | range | set):
        return [_plano(parte) for parte in (sorted(valor) if isinstance(valor, set) else valor)]
    if isinstance(valor, dict):
        claves = sorted(valor, key=lambda clave: (isinstance(clave, str), clave))
        return [[clave, _plano(valor[clave])] for clave in claves]
    if isinstance(valor, date) and valor is not pd.NaT:
        return str(valor).removesuffix(" 00:00:00")
    return None if valor is pd.NaT or valor is pd.NA or valor != valor else valor


def _forma(valor: Any) -> Any:
    valor = list(valor) if isinstance(valor, deque) else valor
    de_numeros = isinstance(valor, list | tuple) and all(map(np.isscalar, valor))
    if isinstance(valor, list | tuple) and not de_numeros:
        return [_forma(parte) for parte in valor]
    return np.shape(valor)


def _iguales(uno: Any, otro: Any, margen: float) -> bool:
    if isinstance(uno, list) and isinstance(otro, list):
        return len(uno) == len(otro) and all(
            _iguales(*par, margen) for par in zip(uno, otro, strict=True)
        )
    if isinstance(uno, int | float) and isinstance(otro, int | float):
        return math.isclose(uno, otro, rel_tol=margen, abs_tol=1e-8)
    return type(uno) is type(otro) and bool(uno == otro)


def _dice(opcion: str, valor: Any) -> bool:
    if ERROR in (opcion, valor if isinstance(valor, str) else ""):
        return opcion == valor if isinstance(valor, str) else False
    escrito = re.sub(r"(?<!')\b\d{4}-\d\d-\d\d( \d\d:\d\d:\d\d)?\b", r"'\g<0>'", opcion)
    return _iguales(
        _plano(eval(escrito, {"nan": np.nan, "inf": np.inf, "log": np.log})), _plano(valor), 1e-9
    )


def _variable(sentencia: Any, enunciado: str) -> str:
    if not hasattr(sentencia, "targets") and not hasattr(sentencia, "target"):
        return ast.unparse(sentencia.value.func.value)
    destino = sentencia.targets[0] if hasattr(sentencia, "targets") else sentencia.target
    if cual := re.search(r"la (\w+) variable", enunciado):
        return ast.unparse(destino.elts[_ORDINALES[cual[1]]])
    texto = ast.unparse(destino)
    return re.findall(r"\w+", texto)[0] if "que cambia" in enunciado else texto


def _respuesta(codigo: Codigo, lugares: Lugares, enunciado: str, llamadas: list[str]) -> Any:
    leer = _forma if re.search("ué forma", enunciado) else lambda valor: valor
    if "devuelve" in enunciado:
        hechas = [_Llamada(codigo, llamada) for llamada in llamadas]
        valores = [ERROR if hecha.error else leer(hecha.valor) for hecha in hechas]
        return valores if valores[1:] else valores[0]
    bloque, numero = linea = lugares[int(re.findall(_LINEA, enunciado)[-1])]
    if expresion := re.search(r"tiene `(.*)` cuando", enunciado):
        buscada = ast.dump(ast.parse(f"({expresion[1]})", mode="eval").body)
        nodos = ast.walk(ast.parse("\n".join(codigo[bloque])))
        nodo = next(
            n for n in nodos if getattr(n, "lineno", 0) == numero and ast.dump(n) == buscada
        )
        anotado = _reescrito(codigo, bloque, nodo, lambda n: ast.Call(ast.Name("_anotar"), [n], []))
        vistos = _Llamada(anotado, llamadas[0]).vistos
    else:
        vistos = _Llamada(
            codigo, llamadas[0], linea, _variable(_sentencia(codigo, *linea), enunciado)
        ).vistos
    vez = re.search(r"por (\w+) vez", enunciado)
    (visto,) = [vistos[_ORDINALES[vez[1]]]] if vez else vistos
    return leer(visto)


def _sin_algo(codigo: Codigo, bloque: str, numero: int) -> Iterator[Codigo]:
    """El código sin esa línea, y sin cada uno de sus trozos."""
    sentencia = _sentencia(codigo, bloque, numero)
    if isinstance(sentencia, ast.If):
        yield _reescrito(codigo, bloque, sentencia.test, lambda _: ast.Constant(False))
    else:
        yield _reescrito(codigo, bloque, sentencia, lambda _: ast.Pass())
    for nodo in ast.walk(getattr(sentencia, "test", sentencia)):
        restos = [
            getattr(nodo, lado) for lado in ("left", "right", "operand") if hasattr(nodo, lado)
        ]
        restos = (
            restos * (not isinstance(nodo, ast.Compare)) + getattr(nodo, "args", [])[:1]
            if not isinstance(nodo, ast.Lambda)
            else []
        )
        if isinstance(nodo, ast.BoolOp):
            restos = [
                ast.BoolOp(nodo.op, [v for v in nodo.values if v is not s]) for s in nodo.values
            ]
        for resto in restos:
            yield _reescrito(codigo, bloque, nodo, lambda _, resto=resto: resto)


def _es_la_guarda(codigo: Codigo, bloque: str, numero: int, llamadas: list[str]) -> bool:
    def finales(suyo: Codigo) -> list[Any]:
        vars(np.random.bit_generator)["randbits"] = lambda bits: 1
        hechas = [_Llamada(suyo, llamada) for llamada in llamadas]
        return [[hecha.error, _plano(hecha.valor)] for hecha in hechas]

    normal, limite = finales(codigo)
    for otro in _sin_algo(codigo, bloque, numero):
        with contextlib.suppress(SyntaxError, ValueError):
            ahora = finales(otro)
            if _iguales(ahora[0], normal, 1e-6) and not _iguales(ahora[1], limite, 1e-6):
                return True
    return False


def _cuales(codigo: Codigo, lugares: Lugares, pregunta: Impresa, llamadas: list[str]) -> list[bool]:
    enunciado = pregunta.enunciado
    if "Qué línea" in enunciado:
        numeros = [int(opcion.split()[-1]) for opcion in pregunta.opciones]
        return [_es_la_guarda(codigo, *lugares[numero], llamadas) for numero in numeros]
    if "Con cuáles falla" in enunciado:
        pares = [llamada.split("\n    # debe dar ") for llamada in llamadas]
        hechas = [(_Llamada(codigo, llamada), debido) for llamada, debido in pares]
        una, otra = (bool(h.error) or not _dice(debido, h.valor) for h, debido in hechas)
        final = ("dos" if otra else "primera") if una else ("segunda" if otra else "ninguna")
        return [opcion.endswith(final) for opcion in pregunta.opciones]
    if pregunta.cambio:
        codigo = _con_linea(
            codigo, *lugares[int(re.findall(_LINEA, enunciado)[0])], pregunta.cambio
        )
    respuesta = _respuesta(codigo, lugares, enunciado, llamadas)
    return [_dice(opcion, respuesta) for opcion in pregunta.opciones]


def ciertas(lineas: dict[int, str], pregunta: Impresa) -> list[int]:
    """Las posiciones de las opciones que resultan ser ciertas. Debe haber una sola."""
    codigo, lugares = dict[str, list[str]](), dict[int, tuple[str, int]]()
    for numero, linea in lineas.items():
        bloque = lugares[numero - 1][0] if numero - 1 in lugares else f"desde{numero}"
        codigo.setdefault(bloque, []).append(linea)
        lugares[numero] = bloque, len(codigo[bloque])
    llamadas, *archivos = re.split(r"\n# (\S+) contiene:\n", "\n".join(pregunta.llamadas))
    azar = vars(np.random.bit_generator)["randbits"]
    with tempfile.TemporaryDirectory() as carpeta, contextlib.chdir(carpeta):
        for nombre, contenido in zip(archivos[::2], archivos[1::2], strict=True):
            Path(nombre).write_text(contenido + "\n", "utf-8")
        with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
            try:
                cuales = _cuales(codigo, lugares, pregunta, re.split(r"\n(?! )", llamadas))
            finally:
                vars(np.random.bit_generator)["randbits"] = azar
    return [i for i, cierta in enumerate(cuales) if cierta]
