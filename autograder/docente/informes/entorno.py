"""El entorno de Jinja de las páginas, y los filtros que usan sus plantillas."""

from __future__ import annotations

import math
import os
import re
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup, escape

from autograder.docente.calificacion.escala import redondear
from autograder.docente.informes import fichas, resumen
from autograder.docente.informes.formato import cifra, con_signo, sin_aislar
from autograder.resultado import MARCAS, Comprobacion, Evidencia, ResultadoFuncion
from autograder.texto import limpio

_MAXIMO_DE_LINEAS = 120


def plantilla(nombre: str) -> Template:
    """Una de `plantillas/`. Todo lo que escribe sale escapado."""
    return entorno_de_jinja().get_template(nombre)


@cache
def entorno_de_jinja() -> Environment:
    """El de todas las páginas. La aplicación le añade sus plantillas."""
    # Compilar las plantillas cuesta más que escribir cien páginas: se guardan como hace Python.
    compiladas = Path(__file__).with_name("__pycache__")
    se_puede = os.access(compiladas, os.W_OK)
    entorno = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("plantillas")),
        bytecode_cache=FileSystemBytecodeCache(str(compiladas)) if se_puede else None,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=_visible,
    )
    entorno.filters |= {"cifra": _cifra, "prosa": _prosa, "lineas": _lineas, "curvas": _curvas}
    entorno.filters |= {"casilla": _casilla, "falladas": _falladas, "marca": _marca}
    entorno.filters["con_signo"] = con_signo
    entorno.globals |= {
        "MARCAS": MARCAS,
        "sin_aislar": sin_aislar,
        "codigo_a_revisar": fichas.codigo_a_revisar,
        "se_acepta_de_un_clic": fichas.se_acepta_de_un_clic,
    }
    entorno.tests |= {"en_blanco": resumen.en_blanco, "fallada": resumen.fallada}
    entorno.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return entorno


def _visible(valor: object) -> object:
    return limpio(valor) if type(valor) is str and not valor.isprintable() else valor


@cache
def _cifra(numero: Decimal | float, decimales: int = 2) -> str:
    return cifra(redondear(Fraction(numero).limit_denominator(10**6), decimales))


def _prosa(texto: str) -> Markup:
    """Lo que va entre acentos graves se muestra como código."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(limpio(texto)))))


def _casilla(funcion: ResultadoFuncion) -> Markup:
    return _casilla_de(funcion.estado, *_marca(funcion), funcion.puntos, funcion.maximo)


def _marca(funcion: ResultadoFuncion) -> tuple[str, str]:
    """El signo y la palabra de su estado."""
    if funcion.a_mano:
        return "✎", "por puntuar" if funcion.por_puntuar else "a mano"
    return MARCAS[funcion.estado], funcion.estado


@cache
def _casilla_de(estado: str, signo: str, palabra: str, puntos: float, maximo: float) -> Markup:
    """La tabla tiene decenas de miles de casillas, y muy pocas distintas."""
    casilla = Markup('<td class="{0}" data-v="{1}" title="{1} de {2}" aria-label="{4}">{3}</td>')
    return casilla.format(estado, _cifra(puntos), _cifra(maximo), signo, palabra)


def _falladas(funcion: ResultadoFuncion) -> list[Comprobacion]:
    return [c for c in funcion.comprobaciones if c.puntos < c.maximo]


def _lineas(funcion: ResultadoFuncion) -> list[tuple[int, str, bool]]:
    """Cada línea de su código: el número, el texto y si es la que hay que mirar."""
    inicio = funcion.inicio
    lugares = [linea.lugar for linea in funcion.lineas] or {funcion.lugar} - {inicio}
    senaladas = {x.linea for x in lugares if x and inicio and replace(inicio, linea=x.linea) == x}
    lineas = funcion.codigo.rstrip().expandtabs(4).split("\n")
    if len(lineas) > _MAXIMO_DE_LINEAS:
        lineas = [*lineas[:_MAXIMO_DE_LINEAS], "…"]
    numeradas = enumerate(lineas, inicio.linea if inicio else 1)
    return [(numero, linea.rstrip()[:400], numero in senaladas) for numero, linea in numeradas]


def _curvas(evidencia: Evidencia) -> dict[str, str]:
    """El trazado SVG de cada serie en una caja de 300 × 100, y los extremos del eje."""
    series = {"tuyo": evidencia.tuyo, "esperado": evidencia.esperado}
    valores = [v for serie in series.values() for v in serie if v is not None and math.isfinite(v)]
    largo = max(map(len, series.values()))
    if not valores or largo < 2 or not math.isfinite(max(valores) - min(valores)):
        return {}
    menor, alto = min(valores), (max(valores) - min(valores)) or 1
    curvas = {"menor": f"{menor:.3g}", "mayor": f"{max(valores):.3g}"}
    for nombre, serie in series.items():
        trazos, orden = [], "M"
        for i, valor in enumerate(serie):
            if valor is None or not math.isfinite(valor):
                orden = "M"
                continue
            x, y = 300 * i / (largo - 1), 100 - (valor - menor) / alto * 100
            trazos.append(f"{orden}{x:.1f} {y:.1f}" + "h0" * (orden == "M"))
            orden = "L"
        curvas[nombre] = "".join(trazos)
    return curvas
