"""Escribe un caso como la llamada que se imprime, que es también la que se ejecuta."""

from __future__ import annotations

import math
from datetime import date, datetime
from typing import Any

import numpy as np

from autograder.argumentos import con_sus_tipos, tipo_de
from autograder.control.listado import Listado
from autograder.temario.casos import Caso
from autograder.valores import Archivo, Curva, Semilla, Tabla, etiquetas_de

_ANCHO = 76
_CORTE = ",\n"
"""Separa los argumentos y las columnas: solo ahí se parte una llamada que no cabe en un renglón."""


class Escritor:
    """Sirve para una sola llamada."""

    def __init__(self) -> None:
        self.archivos: dict[str, str] = {}
        """El contenido de los que nombra."""

    def llamada(self, caso: Caso, listado: Listado) -> str:
        """Lanza `ValueError` si no se sabe escribir algún argumento."""
        posicionales = len(caso.argumentos) - len(caso.nombres)
        suyos = listado.parametros[:posicionales]
        nombres = [*(suyos if len(suyos) == posicionales else [""] * posicionales), *caso.nombres]
        escritos = (
            f"{nombre}{'=' * bool(nombre)}{self._escrito(argumento)}"
            for nombre, argumento in zip(
                nombres, con_sus_tipos(caso.argumentos, caso.tipos), strict=True
            )
        )
        return _en_renglones(f"{listado.funcion}({_CORTE.join(escritos)})")

    def _escrito(self, dato: Any) -> str:
        if etiquetas := etiquetas_de(dato):
            valores = dato.tolist() if isinstance(dato, np.ndarray) else list(dato)
            indice = f", {self._escrito([*etiquetas.valores])}" * (not etiquetas.por_defecto)
            return f"pd.Series({self._escrito(valores)}{indice})"
        match dato:
            case float() if not math.isfinite(dato):
                return str(dato).replace("nan", "np.nan").replace("inf", "np.inf")
            case None | int() | float() | str():
                return repr(dato)
            case np.ndarray():
                tipo = f", np.{dato.dtype}" if tipo_de(dato) else ""
                return f"np.array({self._escrito(dato.tolist())}{tipo})"
            case list():
                return f"[{', '.join(map(self._escrito, dato))}]"
            case tuple():
                return f"({', '.join(map(self._escrito, dato))}{',' * (len(dato) == 1)})"
            case set():
                return "{" + ", ".join(sorted(map(self._escrito, dato))) + "}" if dato else "set()"
            case date():
                return repr(dato).removeprefix("datetime.").replace(", 0, 0)", ")")
            case dict():
                pares = (f"{self._escrito(c)}: {self._escrito(v)}" for c, v in dato.items())
                return "{" + ", ".join(pares) + "}"
            case Tabla(columnas):
                escritas = (f"{nombre!r}: {self._columna(c)}" for nombre, c in columnas.items())
                return "pd.DataFrame({" + _CORTE.join(escritas) + "})"
            case Semilla():
                return "np.random.default_rng()"
            case Curva():
                return "lambda v: np.sum(v ** 2)"
            case Archivo(texto) if texto.replace("\n", "").isprintable():
                nombre = f"datos{len(self.archivos) + 1 if self.archivos else ''}.csv"
                self.archivos[nombre] = texto
                return repr(nombre)
        raise ValueError

    def _columna(self, celdas: list[Any]) -> str:
        if any(isinstance(celda, datetime) for celda in celdas):
            return f"pd.to_datetime({[celda and f'{celda:%Y-%m-%d}' for celda in celdas]})"
        return self._escrito([math.nan if celda is None else celda for celda in celdas])


class EscritorDeUnos(Escritor):
    """De un array o de una tabla, solo escribe la forma."""

    def _escrito(self, dato: Any) -> str:
        if isinstance(dato, np.ndarray):
            forma = dato.shape[0] if dato.ndim == 1 else dato.shape
            return f"np.ones({forma})" if dato.dtype.kind == "f" else f"np.zeros({forma}, int)"
        if isinstance(dato, Tabla):
            return f"pd.DataFrame(1.0, index=range({dato.filas}), columns={[*dato.columnas]})"
        return super()._escrito(dato)


def _en_renglones(texto: str) -> str:
    primera, *partes = texto.split(_CORTE)
    lineas = [primera]
    for parte in partes:
        cabe = len(lineas[-1]) + len(parte) + 3 <= _ANCHO
        lineas[-1:] = [f"{lineas[-1]}, {parte}"] if cabe else [f"{lineas[-1]},", f"    {parte}"]
    return "\n".join(lineas)
