"""Lo que se ve en los marcos de una excepción: cada línea, sus valores y el nombre que sí existe.

Corre junto al código del estudiante, y solo describe: las conclusiones se sacan fuera.
"""

from __future__ import annotations

import ast
import builtins
import difflib
import linecache
import os
import re
import sys
import textwrap
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from types import CodeType, FrameType, ModuleType, TracebackType
from typing import Any
from warnings import WarningMessage

import numpy as np

from autograder.valores import Archivo, Semilla, Tabla

_AJENOS = (os.path.dirname(os.path.dirname(__file__)) + os.sep, os.path.dirname(os.__file__))
_CLASES = {"f": "decimales", "i": "enteros", "u": "enteros", "b": "booleanos", "O": "objetos"}
_SIN_EFECTOS = (
    *(ast.Name, ast.Attribute, ast.Subscript, ast.Slice, ast.Tuple, ast.List, ast.Constant),
    *(ast.BinOp, ast.UnaryOp, ast.operator, ast.unaryop, ast.expr_context),
)
_TEXTO_O_COMENTARIO = re.compile(r"""(["']).*?\1|#.*""")
_NOMBRE = re.compile(r"(?<![\w.])[^\W\d]\w*(?![\w]|=[^=])")
# Nombres de otras bibliotecas y de otros lenguajes, con el que tienen en NumPy o en pandas.
_SINONIMOS = {
    "ln": "log",
    "randint": "integers",
    "randn": "standard_normal",
    "rand": "random",
    "sample": "choice",
    "randrange": "integers",
    "gauss": "normal",
    "random_sample": "random",
    "avg": "mean",
    "media": "mean",
    "promedio": "mean",
    "suma": "sum",
    "raiz": "sqrt",
    "length": "size",
    "len": "size",
    "stdev": "std",
    "sd": "std",
    "t": "T",
    "euler": "e",
    "sort": "sort_values",
    "sort_by": "sort_values",
    "order_by": "sort_values",
    "group_by": "groupby",
    "to_array": "to_numpy",
    "push": "append",
    "add": "append",
    "trim": "strip",
    "clamp": "clip",
    "NaN": "nan",
    "Inf": "inf",
    "float": "float64",
}


def retrato(valor: Any) -> tuple[str, list[int] | None]:
    """De qué clase es un valor y, si la tiene, su forma. Sirve también con los datos de un caso."""
    pd = sys.modules.get("pandas")
    if isinstance(valor, np.ndarray) and valor.ndim:
        return f"array de {_CLASES.get(valor.dtype.kind, 'textos')}", list(valor.shape)
    if isinstance(valor, Tabla):
        return "DataFrame", [valor.filas, len(valor.columnas)]
    if pd and isinstance(valor, pd.DataFrame):
        return "DataFrame", list(valor.shape)
    if pd and isinstance(valor, pd.Series):
        return f"Series de {valor.dtype}", list(valor.shape)
    if isinstance(valor, list | tuple):
        return "lista" if isinstance(valor, list) else "tupla", [len(valor)]
    if isinstance(valor, bool | np.bool_):
        return f"booleano ({valor})", []
    if isinstance(valor, int | np.integer) and abs(int(valor)) < 10**9:
        return f"número entero ({valor})", []
    if isinstance(valor, float | np.floating | np.ndarray):
        return f"número decimal ({float(valor):.4g})", []
    if isinstance(valor, np.random.Generator | Semilla):
        return "generador de azar", None
    if isinstance(valor, str | Archivo):
        return "texto", None
    if valor is None or callable(valor):
        return "función" if callable(valor) else "None", None
    return type(valor).__name__, None


def marcos_de(error: BaseException) -> dict[str, Any]:
    """Los marcos que no son de una biblioteca ni del corrector, y el nombre que se sugiere."""
    trazas: list[TracebackType] = []
    traza = error.__traceback__
    while traza and len(trazas) < 6:
        archivo = traza.tb_frame.f_code.co_filename
        if not archivo.startswith(_AJENOS) and "-packages" not in archivo:
            trazas.append(traza)
        traza = traza.tb_next
    try:
        return {
            "detalles": [_detalle(traza) for traza in trazas],
            "sugerencia": _nombre_que_existe(error, trazas[-1].tb_frame) if trazas else "",
        }
    except Exception:  # los objetos del estudiante pueden fallar al mirarlos
        return {}


def asignaciones_perdidas(avisos: list[WarningMessage]) -> list[dict[str, Any]]:
    """Las líneas en que pandas avisa de que se escribe en una copia de la tabla."""
    lineas = []
    for aviso in avisos:
        clase = aviso.category.__name__
        if clase in ("ChainedAssignmentError", "SettingWithCopyWarning"):
            codigo = linecache.getline(aviso.filename, aviso.lineno).strip()
            # Hasta pandas 2, el aviso sale también con asignaciones que sí funcionan.
            if clase == "ChainedAssignmentError" or re.search(r"""]\[["']\w+["']] *=""", codigo):
                lineas.append({"archivo": aviso.filename, "linea": aviso.lineno, "codigo": codigo})
    return lineas[:3]


@dataclass(frozen=True)
class _Sitio:
    """Lo que dice el código de una instrucción que falló, sin mirar sus variables."""

    texto: str
    expresion: str
    nombres: list[str]
    lecturas: dict[str, CodeType]
    """Los nombres de la línea y los operandos de la expresión que se pueden leer sin efectos."""


@lru_cache(maxsize=64)
def _sitio(lineas: tuple[str, ...], inicio: int | None, fin: int | None) -> _Sitio:
    """Se recuerda, porque una función suele fallar en el mismo sitio con muchos casos."""
    crudas = [linea.encode() for linea in lineas]  # las columnas cuentan bytes
    crudas[-1] = crudas[-1][:fin]
    crudas[0] = crudas[0][inicio:]
    try:
        expresion: ast.expr = ast.parse(b"(" + b"".join(crudas) + b")", mode="eval").body
    except (SyntaxError, ValueError):
        expresion, lineas = ast.Constant(None), lineas[:1]
    texto = textwrap.dedent("".join(lineas[:4])).strip()
    nombres = _NOMBRE.findall(_TEXTO_O_COMENTARIO.sub("", texto))
    lecturas = {}
    for fuente in dict.fromkeys([*nombres, *map(ast.unparse, _operandos(expresion))]):
        with suppress(Exception):  # como una palabra reservada
            arbol = ast.parse(fuente, mode="eval")
            if all(isinstance(nodo, _SIN_EFECTOS) for nodo in ast.walk(arbol.body)):
                lecturas[fuente] = compile(arbol, "", "eval")
    return _Sitio(texto, ast.unparse(expresion), nombres, lecturas)


def _detalle(traza: TracebackType) -> dict[str, Any]:
    """El código de un marco, la expresión que falló en él y los valores que intervienen."""
    marco, codigo = traza.tb_frame, traza.tb_frame.f_code
    desde, hasta, inicio, fin = next(islice(codigo.co_positions(), traza.tb_lasti // 2, None))
    numeros = range(desde or traza.tb_lineno, (hasta or traza.tb_lineno) + 1)
    sitio = _sitio(tuple(linecache.getline(codigo.co_filename, n) for n in numeros), inicio, fin)
    # Con los `builtins` de la entrega, mirar un nombre que falta ejecutaría lo que quedó aplazado.
    visibles = marco.f_globals | dict(marco.f_locals) | {"__builtins__": builtins}
    valores = {}
    for fuente, lectura in sitio.lecturas.items():
        with suppress(Exception):  # justo lo que no se pudo calcular
            if not isinstance(valor := eval(lectura, visibles), ModuleType):
                valores[fuente] = list(retrato(valor))
    propias = {*codigo.co_varnames, *codigo.co_cellvars}
    fuera = vars(builtins) | marco.f_globals
    return {
        "archivo": codigo.co_filename,
        "linea": traza.tb_lineno,
        "funcion": codigo.co_name,
        "codigo": sitio.texto,
        "expresion": sitio.expresion,
        "valores": valores,
        "tapados": [n for n in sitio.nombres if n in propias and callable(fuera.get(n))],
    }


def _operandos(expresion: ast.expr) -> list[ast.expr]:
    match expresion:
        case ast.Call(funcion, argumentos, con_nombre):
            dueno = [funcion.value] if isinstance(funcion, ast.Attribute) else []
            return [*dueno, *argumentos, *(argumento.value for argumento in con_nombre)]
        case ast.BinOp(uno, _, otro) | ast.Compare(uno, _, [otro]):
            return [uno, otro]
        case ast.Subscript(dueno, ast.BinOp() as indice):
            return [dueno, indice]
        case ast.Subscript(dueno, ast.Slice(desde, hasta)):
            return [dueno, *(limite for limite in (desde, hasta) if isinstance(limite, ast.BinOp))]
        case ast.Subscript(dueno) | ast.Attribute(dueno):
            return [dueno]
    return []


def _nombre_que_existe(error: BaseException, marco: FrameType) -> str:
    """Lo que quizá se quiso escribir en lugar del nombre que no se encontró."""
    if isinstance(error, AttributeError):
        if not (encaje := re.search(r"attribute '(\w+)'", str(error))):
            return ""
        nombre, dueno = encaje[1], np if "module 'numpy'" in str(error) else error.obj
        for grupo in ("str", "dt"):  # los métodos de texto y de fecha de una columna
            if "'Series'" in str(error) and hasattr(getattr(type(dueno), grupo), nombre):
                return f"{grupo}.{nombre}"
        if hasattr(dueno, _SINONIMOS.get(nombre, "")):
            return _SINONIMOS[nombre]
        if isinstance(dueno, np.ndarray | float | int | list) and hasattr(np, nombre):
            return "" if nombre in ("shape", "size", "ndim") else f"np.{nombre}"
        return "" if dueno is None else _parecido(nombre, dir(dueno))
    if type(error) is NameError and error.name:
        if hasattr(np, de_numpy := _SINONIMOS.get(error.name, error.name)):
            if de_numpy in ("e", "pi", "nan", "inf") or isinstance(getattr(np, de_numpy), np.ufunc):
                return f"np.{de_numpy}"
        return _parecido(error.name, [*marco.f_locals, *marco.f_globals, "True", "False", "None"])
    if isinstance(error, KeyError) and error.args and isinstance(error.args[0], str):
        tablas = [v for v in marco.f_locals.values() if type(v).__name__ == "DataFrame"]
        columnas = [str(columna) for tabla in tablas for columna in tabla.columns]
        return "" if error.args[0] in columnas else _parecido(error.args[0], columnas, 0.8)
    return ""


def _parecido(nombre: str, existentes: list[str], minimo: float = 0.75) -> str:
    opciones = {e.lower(): e for e in existentes if not e.startswith("_") and e != nombre}
    cercanos = difflib.get_close_matches(nombre.lower(), opciones, 1, minimo)
    return opciones[cercanos[0]] if cercanos else ""
