"""Añade a un código las llamadas que anotan por dónde pasa y qué calcula."""

from __future__ import annotations
import __future__

import ast
import marshal
import re
import warnings
from dataclasses import dataclass
from typing import Any, Literal

from autograder.control.alterar import Altera
from autograder.control.listado import MODIFICAN, analizar
from autograder.diagnostico.retoques.retoque import llamada_a
from autograder.trabajador.ensayo import ARCHIVO
from autograder.trabajador.observacion import DE_CALENDARIO, SIN_INICIAR, VER

Clase = Literal["sentencia", "variable", "cuenta", "indice", "nombre"]
_VARIABLE = "la variable que cambia en ella"
_PARTE, _ENTERA = "la columna o la clave que asigna", "toda la variable que cambia en ella"
_ORDINALES = ("primera", "segunda", "tercera")
_SIMPLES = ast.Assign | ast.AugAssign | ast.AnnAssign | ast.Expr
_DEL_CALENDARIO = {
    *["weekday", "isoweekday", "dayofweek", "day_of_week", "day_name", "isocalendar", "timetuple"],
    *["dayofyear", "day_of_year", "toordinal", "timestamp", "monthrange", "today", "now", "utcnow"],
}
_FORMATO_DE_CALENDARIO = re.compile(r"%[aAjuUVwW]")


@dataclass(frozen=True)
class Sitio:
    """Algo que se anota: que empieza una sentencia, la variable que deja o una expresión."""

    clase: Clase
    linea: int
    codigo: str = ""
    descripcion: str = ""
    """Cómo se nombra una variable en una pregunta. Su nombre delataría lo que guarda."""

    @property
    def clave(self) -> str:
        """La de una variable no cambia al retocar otra línea."""
        return f"{self.clase} {self.linea} {self.descripcion or self.codigo}"


def partes_de(clave: str) -> list[str]:
    """La clase, la línea y el código de una `Sitio.clave`. Las que le falten, vacías."""
    return [*clave.split(" ", 2), "", ""][:3]


def anotado(
    texto: str, preambulo: str, con_nombres: bool = False, alterado: bool = False
) -> tuple[bytes, list[Sitio]]:
    """El código como viaja al trabajador, y sus sitios. Puede lanzar `SyntaxError`."""
    anotador = _Anotador(texto, con_nombres)
    raiz = anotador.visit(analizar(texto))
    raiz = Altera().visit(raiz) if alterado else raiz
    raiz.body[:0] = analizar(preambulo).body
    with warnings.catch_warnings(action="ignore"):
        opciones = __future__.annotations.compiler_flag
        codigo = compile(ast.fix_missing_locations(raiz), ARCHIVO, "exec", opciones, True)
    return marshal.dumps(codigo), anotador.sitios


class _Anotador(ast.NodeTransformer):
    def __init__(self, texto: str, con_nombres: bool) -> None:
        self.lineas, self.con_nombres = texto.encode().split(b"\n"), con_nombres
        self.sitios: list[Sitio] = []

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.expr) and _pide_un_calendario(node):
            aviso = ast.Call(ast.Name(VER, ast.Load()), [ast.Constant(DE_CALENDARIO), node], [])
            return ast.copy_location(aviso, node)
        if isinstance(node, ast.JoinedStr | ast.pattern | ast.arguments):
            return node
        if isinstance(node, ast.stmt):
            return self._sentencia(node)
        if not isinstance(node, ast.expr) or not (clase := self._clase(node)):
            return self.generic_visit(node)
        sitio = Sitio(clase, node.lineno, self._escrito(node))
        visto = self._ver(sitio, self.generic_visit(node))
        if llamada_a(node) in ("empty", "empty_like"):
            visto.args[1] = ast.Call(visto.func, [ast.Constant(SIN_INICIAR), node], [])
        return ast.copy_location(visto, node)

    def _clase(self, nodo: ast.expr) -> Clase | None:
        match nodo:
            case ast.Call() | ast.BinOp() | ast.Compare() | ast.ListComp():
                return "cuenta"
            case ast.UnaryOp(_, operando) if not isinstance(operando, ast.Constant):
                return "cuenta"
            case ast.Subscript(ctx=ast.Load()):
                return "indice"
            case ast.Name(ctx=ast.Load()) if self.con_nombres:
                return "nombre"
        return None

    def _escrito(self, nodo: ast.expr) -> str:
        if nodo.lineno != nodo.end_lineno:
            return ast.unparse(nodo)
        return self.lineas[nodo.lineno - 1][nodo.col_offset : nodo.end_col_offset].decode()

    def _sentencia(self, nodo: ast.stmt) -> list[ast.stmt]:
        variables = [(Sitio("variable", nodo.lineno, *suya)) for suya in _variables(nodo)]
        sentencias: list[Any] = [self.generic_visit(nodo)]
        if isinstance(nodo, _SIMPLES | ast.If | ast.Return | ast.Raise | ast.Break | ast.Continue):
            sentencias.insert(0, ast.Expr(self._ver(Sitio("sentencia", nodo.lineno))))
        for sitio in variables:
            sentencias.append(ast.Expr(self._ver(sitio, ast.parse(sitio.codigo, mode="eval").body)))
        return [ast.copy_location(sentencia, nodo) for sentencia in sentencias]

    def _ver(self, sitio: Sitio, *valor: Any) -> ast.Call:
        self.sitios.append(sitio)
        return ast.Call(ast.Name(VER, ast.Load()), [ast.Constant(sitio.clave), *valor], [])


def _pide_un_calendario(nodo: ast.expr) -> bool:
    match nodo:
        case ast.Attribute(_, nombre, ast.Load()):
            return nombre in _DEL_CALENDARIO
        case ast.Call(ast.Name(nombre)):
            return nombre in _DEL_CALENDARIO
        case ast.Constant(str(texto)):
            return bool(_FORMATO_DE_CALENDARIO.search(texto))
        case ast.JoinedStr():
            dentro = (n for n in ast.walk(nodo) if isinstance(n, ast.expr) and n is not nodo)
            return any(map(_pide_un_calendario, dentro))
    return False


def _variables(nodo: ast.stmt) -> list[tuple[str, str]]:
    """El código y la descripción de lo que cambia una sentencia."""
    match nodo:
        case ast.Assign([destino]) | ast.AugAssign(destino) | ast.AnnAssign(destino, _, ast.expr()):
            pass
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(nombre), metodo))) if metodo in MODIFICAN:
            return [(nombre, _VARIABLE)] * (nombre not in ("np", "pd"))
        case _:
            return []
    partes = destino.elts if isinstance(destino, ast.Tuple) else [destino]
    match partes:
        case [ast.Name(nombre)]:
            return [(nombre, _VARIABLE)]
        case [ast.Subscript(ast.Name(nombre), ast.Constant(str()))]:
            return [(ast.unparse(destino), _PARTE), (nombre, _ENTERA)]
    if all(isinstance(parte, ast.Name) for parte in partes):
        cuales = (f"la {ordinal} variable que asigna" for ordinal in _ORDINALES)
        return list(zip(map(ast.unparse, partes), cuales, strict=False))
    duenos = {getattr(p.value, "id", "") if isinstance(p, ast.Subscript) else "" for p in partes}
    return [(min(duenos), _VARIABLE)] if len(duenos) == 1 and min(duenos) else []
