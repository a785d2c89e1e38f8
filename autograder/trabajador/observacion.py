"""Ejecuta el código de una hoja de control, y anota los valores por los que pasa.

Corre el texto que se imprime, sin el resto de la entrega: así la respuesta no depende de nada que
el estudiante no tenga delante.
"""

from __future__ import annotations

import re
import sys
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Any

import numpy as np

from autograder.trabajador import limites
from autograder.trabajador.alteraciones import Alterador
from autograder.trabajador.ejecucion import instantanea, sembrar
from autograder.trabajador.ensayo import Tanda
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


class Observacion(Tanda):
    """Los argumentos de cada llamada son su texto, los archivos que lee y una semilla.

    Cada una acaba con cuatro valores: lo que devuelve, el tipo de su excepción, lo que se vio y si
    se alteró algo que depende de la semilla.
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
        globales[VER], devuelto, error = ver, None, ""
        sys.settrace(self._al_entrar)
        try:
            devuelto = eval(texto, nombres)
        except Exception as lanzado:
            error = type(lanzado).__name__
        finally:
            sys.settrace(None)
        valores += [_copia(devuelto), error, vistos, alterar.usado]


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
