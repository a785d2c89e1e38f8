"""Saca el código de un `.py` o de un cuaderno, sin fiarse de su extensión ni de sus metadatos."""

from __future__ import annotations

import json
import re
import textwrap
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from autograder.errores import EntregaIlegible
from autograder.resultado import Lugar
from autograder.texto import a_texto, con_saltos_simples, recortado

MAXIMO_DE_CARACTERES = 1_000_000

MAGIAS_QUE_EJECUTAN = {"time", "capture", "prun"}
"""Lo que va bajo las demás (`%%bash`, `%%timeit`…) no deja nada definido en el cuaderno."""
# El cuaderno de Colab lleva dentro el corrector. Sus comillas van escapadas si sigue en JSON.
_INSTALADOR = re.compile(r'_instalar\(\\?"[A-Za-z0-9+/=]{1000,}\\?"\)')


@dataclass(frozen=True)
class Celda:
    texto: str
    numero: int | None = None
    """Su posición en el cuaderno, desde 1. Un `.py` es una sola celda sin número."""
    es_codigo: bool = True
    escribe: str | None = None
    """El archivo que crea con `%%writefile`."""
    archivo: str = ""
    """Vacío en el cuaderno abierto, cuyas celdas traen su `compilada_como`."""
    compilada_como: str = ""
    dentro_de: int | None = None
    """En un cuaderno exportado a `.py`, la línea que lleva esta celda entre comillas."""
    aprobadas: frozenset[str] = field(default=frozenset(), compare=False)
    """Las funciones que su salida guardada da por buenas. Se puede falsear: no da puntos."""

    @cached_property
    def lineas(self) -> list[str]:
        return self.texto.split("\n")

    @cached_property
    def origen(self) -> str:
        """El nombre de archivo con que su código aparece en una traza."""
        partes = {"celda": self.numero, "línea": self.dentro_de}
        sufijo = "".join(f", {que} {cual}" for que, cual in partes.items() if cual)
        return self.compilada_como or self.archivo + sufijo

    def lugar(self, linea: int) -> Lugar:
        """Jupyter no numera las celdas, así que se nombran también por cómo empiezan."""
        if self.numero is None and self.archivo:
            return Lugar(self.archivo, self.dentro_de or linea)
        comienzo = re.search(r"(?m)^def \w+", self.texto) or re.search(r"\S.*", self.texto)
        return Lugar(
            self.archivo, linea, self.numero, recortado(comienzo[0], 30) if comienzo else ""
        )

    def citar(self, lugar: Lugar) -> str:
        """El texto de esa línea; vacío si no es de esta celda."""
        es_suya = 0 < lugar.linea <= len(self.lineas) and self.lugar(lugar.linea) == lugar
        return recortado(self.lineas[lugar.linea - 1], 160) if es_suya else ""


def es_cuaderno(datos: bytes) -> bool:
    """Lo dice el contenido: a un archivo se le puede cambiar la extensión."""
    return bool(re.match(rb'(\xef\xbb\xbf)?\s*\{\s*("\w+"\s*:|$)', datos[:200]))


def leer_celdas(nombre: str, datos: bytes) -> list[Celda]:
    """Lanza `EntregaIlegible`, con una causa que se lee tras el nombre del archivo."""
    archivo, texto = recortado(nombre), _INSTALADOR.sub("pass", a_texto(datos))
    if es_cuaderno(datos):
        celdas = _del_cuaderno(texto, archivo)
    elif "\0" in texto:
        raise EntregaIlegible("no es un archivo de texto")
    elif ".ipynb" in nombre.lower() and not re.search(r"\b(def|import|lambda)\b", texto):
        raise EntregaIlegible("está incompleto o no es un cuaderno")
    else:
        celdas = [Celda(con_saltos_simples(texto), archivo=archivo)]
    if sum(len(celda.texto) for celda in celdas if celda.es_codigo) > MAXIMO_DE_CARACTERES:
        raise EntregaIlegible("tiene más de un millón de caracteres de código")
    return celdas


def celdas_crudas(texto: str) -> list[dict[str, Any]]:
    """Las del JSON de un cuaderno, tal cual. nbformat 3 las reparte en hojas."""
    cuaderno = json.loads(texto)
    return [cruda for hoja in cuaderno.get("worksheets", [cuaderno]) for cruda in hoja["cells"]]


def fuente_de(cruda: dict[str, Any]) -> str:
    """El texto de una de ellas. En nbformat 3, el código se guarda en `input`."""
    return "".join(cruda.get("source") or cruda.get("input") or "")


def _del_cuaderno(texto: str, archivo: str) -> list[Celda]:
    try:
        crudas = celdas_crudas(texto)
        return [_celda(cruda, numero, archivo) for numero, cruda in enumerate(crudas, 1)]
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise EntregaIlegible("está incompleto o no es un cuaderno") from None


def _celda(cruda: dict[str, Any], numero: int, archivo: str) -> Celda:
    texto = con_saltos_simples(fuente_de(cruda))
    es_codigo, escribe = cruda.get("cell_type", "code") == "code", None
    while es_codigo and (magia := re.match(r"\s*%%(\w+)(.*)", texto)):
        if magia[1] in ("writefile", "file") and magia[2].strip():
            escribe = magia[2].split()[-1].strip("'\"")
        elif magia[1] not in MAGIAS_QUE_EJECUTAN:
            es_codigo = False
            break
        texto = "\n" * magia[0].count("\n") + texto[magia.end() :]
    if es_codigo and re.match(r"\s*(>>>|In \[\d+\]:) ", texto):  # pegada de una consola
        from IPython.core.inputtransformer2 import classic_prompt, ipython_prompt

        texto = "".join(ipython_prompt(classic_prompt(texto.lstrip().splitlines(True))))
    if es_codigo and not escribe and texto.lstrip("\n").startswith((" ", "\t")):
        texto = textwrap.dedent(texto)
    salida = str(cruda.get("outputs")) if "comprobar" in texto or "exigir" in texto else ""
    aprobadas = frozenset(re.findall(r"✓ (\w+): bien", salida))
    return Celda(texto, numero, es_codigo, escribe, archivo, aprobadas=aprobadas)
