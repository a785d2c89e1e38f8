"""Un archivo de la entrega: sus sentencias, en orden."""

from __future__ import annotations

import ast
import re
from functools import cached_property
from pathlib import PurePosixPath

from autograder.entrega.archivos import CODIGO
from autograder.entrega.celdas import Celda
from autograder.entrega.sentencias import Sentencia, sentencias_de
from autograder.entrega.sintaxis import Roto


class Modulo:
    def __init__(self, archivo: str, celdas: list[Celda], nombre: str | None = None) -> None:
        self.archivo = archivo
        self.celdas = celdas
        self.es_cuaderno = nombre is None and any(celda.numero for celda in celdas)
        ruta = PurePosixPath(CODIGO.sub("", nombre or archivo).removesuffix(".json"))
        self.nombre = ruta.parent.name if ruta.name == "__init__" else ruta.name
        self.sentencias = [s for c in celdas if c.es_codigo for s in sentencias_de(c.archivo, c)]
        self.escritas: dict[str, list[Sentencia]] = {}
        """Las definiciones de cada función, sin contar las plantillas."""
        for sentencia in self.sentencias:
            for funcion in sentencia.escribe:
                self.escritas.setdefault(funcion, []).append(sentencia)

    def corre(self, sentencia: Sentencia, como_guion: bool = False) -> bool:
        """Un `.py` se ejecuta como un módulo importado, sin lo que haya bajo `__main__`."""
        if sentencia.experimento and not (self.es_cuaderno or como_guion):
            return False
        return not sentencia.es_del_kit and not isinstance(sentencia.compilada, Roto)

    @cached_property
    def posibles(self) -> set[str]:
        """Los nombres que podría definir de algún modo. Solo sirve para no ejecutarlo en vano."""
        return set().union(*(s.podria_definir for s in self.sentencias if not s.es_plantilla))

    def plantilla(self, funcion: str) -> Sentencia | None:
        return next((s for s in self.sentencias if s.es_plantilla and funcion in s.define), None)

    def punto_de_control(self, funcion: str) -> int | None:
        """En un cuaderno, la sentencia tras la que también se mira la función.

        Es su última comprobación o, si no la hay, su primera definición. `None` si lo que viene
        después solo define o importa nombres nuevos, con lo que no puede estropearla.
        """
        suyas = [i for i, s in enumerate(self.sentencias) if funcion in s.define and self.corre(s)]
        suyas = [i for i in suyas if not self.sentencias[i].es_plantilla]
        if not self.es_cuaderno or not suyas:
            return None
        llamada = re.compile(rf"\b(comprobar|exigir)\(\s*['\"]?{funcion}\b")
        puntos = [i for i, s in enumerate(self.sentencias) if llamada.search(s.texto)]
        punto = max(suyas[0], *puntos, 0)
        nombres = set().union(*(s.define for s in self.sentencias[: punto + 1]))
        for sentencia in filter(self.corre, self.sentencias[punto + 1 :]):
            inocua = sentencia.es_def or isinstance(sentencia.nodo, ast.Import | ast.ImportFrom)
            if not inocua or sentencia.define & nombres:
                return punto
        return None
