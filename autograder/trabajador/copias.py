"""Rehace lo que va y viene en un préstamo, que viaja como dato plano, y dice si se pierde algo."""

from __future__ import annotations

from datetime import date, datetime
from pathlib import Path
from typing import Any

import numpy as np

from autograder.trabajador.ejecucion import con_su_indice, copia, materializar
from autograder.valores import codificar, decodificar, etiquetas_de


def con_sus_escalares(valor: Any) -> Any:
    """Un número de NumPy viaja como un array sin ejes. Si no, llegaría como uno de Python."""
    if type(valor) in (list, tuple):
        return type(valor)(map(con_sus_escalares, valor))
    if type(valor) is dict:
        return {clave: con_sus_escalares(parte) for clave, parte in valor.items()}
    return np.asarray(valor) if isinstance(valor, np.number | np.bool_) else valor


def rehacer(valor: Any, carpeta: Path) -> Any:
    """Un objeto nuevo a partir del dato plano. Una Series sigue siéndolo, y conserva su índice."""
    tipo = type(valor)
    if tipo is np.ndarray:
        return valor.copy() if valor.ndim else valor[()]
    if tipo is list or tipo is tuple:
        return tipo([rehacer(parte, carpeta) for parte in valor])
    if tipo is dict:
        return {clave: rehacer(parte, carpeta) for clave, parte in valor.items()}
    if etiquetas := etiquetas_de(valor):
        return con_su_indice(copia(valor), etiquetas, carpeta)
    return materializar(copia(valor), carpeta)


def llega_igual(valor: Any, carpeta: Path) -> bool:
    """Si `rehacer` lo devuelve como era. No pasa con una columna categórica o un objeto propio."""
    tipo = type(valor)
    if tipo is np.ndarray:
        return valor.dtype.kind in "biuf"
    if tipo is list or tipo is tuple or tipo is dict:
        partes = valor.values() if tipo is dict else valor
        mezcla_fechas = {date, datetime} <= set(map(type, partes))
        return not mezcla_fechas and all(llega_igual(parte, carpeta) for parte in partes)
    if tipo is date or isinstance(valor, int | float | np.number | np.bool_ | str):
        return True
    try:
        rehecho = rehacer(decodificar(codificar(valor)), carpeta)
    except Exception:  # pandas puede rechazar un índice que viajó como texto
        return False
    return type(rehecho) is tipo and (not hasattr(rehecho, "equals") or rehecho.equals(valor))
