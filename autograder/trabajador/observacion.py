"""Ejecuta el código de una hoja de control, y anota los valores por los que pasa.

Corre el texto que se imprime, sin el resto de la entrega: así la respuesta no depende de nada que
el estudiante no tenga delante.
"""

from __future__ import annotations

import dis
import re
import sys
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Any

import numpy as np

from autograder.trabajador import limites
from autograder.trabajador.alteraciones import Alterador
from autograder.trabajador.ejecucion import instantanea, sembrar
from autograder.trabajador.ensayo import ARCHIVO, Tanda
from autograder.valores import Opaco

VER = "__ver__"
"""La función a la que el código pasa cada valor, con la clave de su sitio."""
SIN_INICIAR = "sin iniciar"
"""La clave de lo que da `np.empty`. Se llena con la semilla, para notar qué depende de ello."""
ALTERAR = "__alterar__"
"""La función por la que el código pasa lo que un `Alterador` podría cambiar."""
DE_CALENDARIO = "de calendario"
"""La clave de lo que no se sabe sin un calendario, como un día de la semana o un plazo largo."""
_PLAZO_A_MANO = timedelta(days=31)
_VALORES_QUE_NO_ENCAJAN = re.compile(r"broadcast|matmul|not aligned|reshape|unpack|zip|not in list")
"""Los `ValueError` de unos tamaños que no casan, o de buscar lo que no está."""


class Observacion(Tanda):
    """Los argumentos de cada llamada son su texto, los archivos que lee y una semilla.

    Cada una acaba con cinco valores: lo que devuelve, el tipo de su excepción, lo que se vio, si se
    alteró algo que depende de la semilla y si la excepción era previsible.
    """

    segundos = limites.SEGUNDOS_POR_OBSERVACION

    def __init__(self, pedido: dict[str, Any], carpeta: Path) -> None:
        super().__init__(pedido["funcion"], {}, pedido, carpeta)

    def _llamar(
        self, codigo: Any, llamada: dict[str, Any], originales: list[Any], valores: list[Any]
    ) -> None:
        texto, archivos, semilla = originales
        vistos: list[tuple[str, Any]] = []

        def ver(clave: str, valor: Any = None) -> Any:
            if clave == SIN_INICIAR:
                if isinstance(valor, np.ndarray) and valor.dtype.kind in "biuf":
                    valor[...] = semilla
            elif len(vistos) < limites.VALORES_OBSERVADOS:
                sys.settrace(None)  # copiar una tabla son miles de llamadas
                es_largo = isinstance(valor, timedelta) and abs(valor) > _PLAZO_A_MANO
                vistos.append((DE_CALENDARIO if es_largo else clave, _copia(valor)))
                sys.settrace(self._al_entrar)
            return valor

        for nombre, contenido in archivos.items():
            (self.carpeta / nombre).write_bytes(contenido.encode())
        sembrar(semilla)
        alterar = Alterador(semilla)
        globales: dict[str, Any] = {"__name__": "__main__", VER: lambda _, valor=None: valor}
        globales[ALTERAR] = alterar
        exec(codigo, globales)
        nombres = {"np": np, "date": date, "datetime": datetime, ALTERAR: alterar}
        nombres[self.nombre] = globales[self.nombre]
        if re.search(r"\bpd\b", texto):
            nombres["pd"] = __import__("pandas")
        globales[VER], devuelto, error, previsible = ver, None, "", False
        sys.settrace(self._al_entrar)
        try:
            devuelto = eval(texto, nombres)
        except Exception as lanzado:
            error, previsible = type(lanzado).__name__, _es_previsible(lanzado)
        finally:
            sys.settrace(None)
        valores += [_copia(devuelto), error, vistos, alterar.usado, previsible]


def _es_previsible(error: Exception) -> bool:
    """No lo es el que decide una biblioteca, como el de `uniform(1, -1)`.

    Tampoco cuenta un `TypeError`, que se ve en una línea sin haber seguido las demás.
    """
    if _lo_lanza_su_codigo(error):
        return True
    if type(error) is ValueError:
        return bool(_VALORES_QUE_NO_ENCAJAN.search(str(error)))
    return isinstance(error, LookupError | ZeroDivisionError)


def _lo_lanza_su_codigo(error: Exception) -> bool:
    """Con un `raise` o un `assert`."""
    paso = error.__traceback__
    while paso and paso.tb_next:
        paso = paso.tb_next
    if not paso or (codigo := paso.tb_frame.f_code).co_filename != ARCHIVO:
        return False
    return dis.opname[codigo.co_code[paso.tb_lasti]] == "RAISE_VARARGS"


def _copia(valor: Any) -> Any:
    if valor is None or type(valor) in (int, float, bool):
        return valor
    tamano = len(valor) if isinstance(valor, list | tuple | range | str | dict | set) else 0
    if isinstance(valor, np.ndarray):
        tamano = valor.size
    elif (pd := sys.modules.get("pandas")) and isinstance(valor, pd.DataFrame):
        if valor.empty or len(set(map(str, valor.columns))) < valor.shape[1]:
            return Opaco("DataFrame")  # como `Tabla` tendría otra forma
    return Opaco("grande") if tamano > limites.ELEMENTOS_OBSERVADOS else instantanea(valor)
