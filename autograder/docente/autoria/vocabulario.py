"""Lee los `diagnostico.toml`: el del temario, común a todas las unidades, y el de cada una."""

from __future__ import annotations

import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

from autograder.disco import leer_toml
from autograder.errores import ErrorDeUso
from autograder.temario import Temario

_EJEMPLOS = {
    "elemento": 'elemento = "la fila"',
    "avisos": 'avisos = ["texto del aviso"]',
    "consejos": '[consejos] con "parte de un aviso" = "consejo"',
    "bordes": '[bordes] con grupo = ["cuándo falla", "consejo"]',
    "columnas": '[columnas] con funcion = ["nombre", …]',
    "textos": "[textos.NOMBRE] con nombre, causa o consejo",
    "lecturas": "[lecturas.NOMBRE] con patron (una expresión regular), causa y consejo",
}


def archivos(unidad: str, temario: Temario) -> list[Path]:
    """Los que existen, del más general al más particular."""
    rutas = [temario.carpeta / "diagnostico.toml", temario.carpeta / unidad / "diagnostico.toml"]
    return [ruta for ruta in rutas if ruta.exists()]


def de(unidad: str, grupos: Collection[str], temario: Temario) -> dict[str, Any]:
    """El vocabulario de una función de esa unidad, que tiene esos grupos de casos."""
    todo: dict[str, Any] = {}
    for ruta in archivos(unidad, temario):
        for clave, valor in leer_toml(ruta).items():
            if not _valido(clave, valor):
                como = _EJEMPLOS.get(clave) or f"solo {', '.join(_EJEMPLOS)}"
                raise ErrorDeUso(f"{ruta}: no entiendo «{clave}». Escribe {como}.")
            todo[clave] = todo.get(clave, {}) | valor if isinstance(valor, dict) else valor
    if "bordes" in todo:
        todo["bordes"] = {grupo: par for grupo, par in todo["bordes"].items() if grupo in grupos}
    return todo


def _valido(clave: str, valor: Any) -> bool:
    def textos(cosas: Any) -> bool:
        return not isinstance(cosas, str) and all(isinstance(cosa, str) for cosa in cosas)

    try:
        match clave:
            case "elemento":
                return isinstance(valor, str)
            case "avisos":
                return textos(valor)
            case "consejos":
                return textos(valor.values())
            case "bordes" | "columnas":
                return all(textos(v) and (len(v) == 2 or clave != "bordes") for v in valor.values())
            case "textos":
                validas = {"nombre", "causa", "consejo"}
                return all(v.keys() <= validas and textos(v.values()) for v in valor.values())
            case "lecturas":
                return all(re.compile(v["patron"]) and v["causa"] for v in valor.values())
    except (AttributeError, KeyError, TypeError, re.error):
        pass
    return False
