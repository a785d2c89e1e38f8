"""Lee los catálogos de errores y de otras respuestas correctas.

Un error se escribe como cambios a la `base` de su función, que es una respuesta correcta.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from autograder.docente.autoria.fuentes import archivo, linea_con, toml, unidades
from autograder.errores import ErrorDeUso
from autograder.temario import Temario


@dataclass(frozen=True)
class Variante:
    """Otra forma, buena o mala, de escribir una función."""

    unidad: str
    funcion: str
    nombre: str
    codigo: str
    causa: str = ""
    consejo: str = ""


@cache
def alternativas(temario: Temario) -> list[Variante]:
    """Las otras respuestas correctas de todas las unidades."""
    variantes = []
    for unidad, funcion, estilos in _tablas("alternativas", temario):
        for nombre, codigo in estilos.items():
            if not isinstance(codigo, str):
                donde = _donde(unidad, "alternativas", temario, funcion, nombre)
                raise ErrorDeUso(f"{donde} debe ser un texto, con la definición entera.")
            variantes.append(Variante(unidad, funcion, nombre, codigo))
    return variantes


@cache
def bases(temario: Temario) -> list[Variante]:
    """Las respuestas correctas sobre las que se escriben los errores."""
    return [
        Variante(unidad, funcion, "base", suyos["base"])
        for unidad, funcion, suyos in _tablas("errores", temario)
        if isinstance(suyos.get("base"), str)
    ]


@cache
def errores(temario: Temario) -> list[Variante]:
    """Una variante por cada forma catalogada de cometer cada error."""
    variantes = []
    for unidad, funcion, suyos in _tablas("errores", temario):
        for nombre, error in suyos.items():
            try:
                if nombre != "base":
                    variantes += [
                        Variante(unidad, funcion, nombre, *datos)
                        for datos in _formas(error, suyos.get("base"))
                    ]
            except ValueError as motivo:
                donde = _donde(unidad, "errores", temario, funcion, nombre)
                raise ErrorDeUso(f"{donde} {motivo}") from None
    return variantes


def _tablas(catalogo: str, temario: Temario) -> Iterator[tuple[str, str, dict[str, Any]]]:
    for unidad in unidades(temario):
        for funcion, tabla in toml(unidad, catalogo, temario).items():
            if not isinstance(tabla, dict):
                donde = _donde(unidad, catalogo, temario, funcion)
                raise ErrorDeUso(f"{donde} debe ir bajo el nombre de su función, entre corchetes.")
            yield unidad, funcion, tabla


def _donde(unidad: str, catalogo: str, temario: Temario, *claves: str) -> str:
    """El archivo, la línea y el nombre de una entrada."""
    ruta = archivo(unidad, f"{catalogo}.toml", temario)
    patrones = [rf"(^|[\[.]) *{re.escape(clave)} *(?=[].=])" for clave in claves]
    return f"{linea_con(ruta, *patrones)}: {'.'.join(claves)}"


def _formas(error: Any, base: Any) -> list[tuple[str, str, str]]:
    match error:
        case {"causa": str(causa), "codigo": [_, *_] as formas}:
            return [(_codigo(forma, base), causa, error.get("consejo", "")) for forma in formas]
    raise ValueError('necesita causa = "…" y codigo = [["texto de la base", "su sustituto"]].')


def _codigo(forma: Any, base: Any) -> str:
    """Parejas de textos que se cambian en la base, o la función entera."""
    if isinstance(forma, str):
        if "def " not in forma and "lambda" not in forma and "=" not in forma:
            raise ValueError(f'trae «{forma}» suelto: cada variante es una lista, [["a", "b"]].')
        return forma
    if not isinstance(base, str):
        raise ValueError("cambia una base que no existe: escribe base = '''…''' bajo su función.")
    if not isinstance(forma, list) or len(forma) % 2 or not all(isinstance(t, str) for t in forma):
        raise ValueError(f"trae {forma}, y cada texto de la base debe ir seguido de su sustituto.")
    for antes, despues in zip(forma[::2], forma[1::2], strict=True):
        if (veces := base.count(antes)) != 1:
            raise ValueError(
                f"cambia «{antes}», que aparece {veces} veces en la base: elige un texto que "
                "aparezca solo una."
            )
        base = base.replace(antes, despues)
    return str(base)
