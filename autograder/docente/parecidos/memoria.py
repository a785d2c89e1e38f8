"""Guarda los rasgos de cada entrega, para no sacarlos otra vez al repetir la calificación."""

from __future__ import annotations

import base64
import hashlib
import json
from array import array
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from autograder.docente.parecidos.indicios import Fragmento

VERSION = 1

Piezas = dict[str, tuple[str, Fragmento]]
"""De cada función, su código con el de sus auxiliares, y su pieza."""


@dataclass(frozen=True)
class Memoria:
    """Una carpeta de la que se puede prescindir: lo que falta o está dañado se calcula de nuevo."""

    carpeta: Path
    corrector: str
    """Su huella, porque los rasgos dependen de su código y de las plantillas."""

    def piezas(self, senas: object, calcular: Callable[[], Piezas]) -> Piezas:
        """Las guardadas con esas señas o, si no las hay, las que da `calcular`."""
        llave = hashlib.sha256(json.dumps([self.corrector, senas]).encode()).hexdigest()
        ruta = self.carpeta / f"{llave}.json"
        with suppress(OSError, ValueError, KeyError, TypeError):
            return _de_json(ruta.read_bytes())
        piezas = calcular()
        with suppress(OSError):
            self.carpeta.mkdir(exist_ok=True)
            ruta.write_text(_a_json(piezas), "ascii")
        return piezas


def _a_json(piezas: Piezas) -> str:
    filas = [
        [funcion, codigo, p.unidad, base64.b64encode(p.rasgos).decode(), sorted(p.senas)]
        for funcion, (codigo, p) in piezas.items()
    ]
    return json.dumps({"version": VERSION, "piezas": filas})


def _de_json(datos: bytes) -> Piezas:
    return {
        funcion: (codigo, Fragmento(unidad, array("q", base64.b64decode(rasgos)), frozenset(senas)))
        for funcion, codigo, unidad, rasgos, senas in json.loads(datos)["piezas"]
    }
