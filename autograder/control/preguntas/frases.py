"""Cómo se nombra un sitio del código, y cómo se cuenta lo que pasa en una línea."""

from __future__ import annotations

import re
from collections import defaultdict
from typing import Any

from autograder.control import escritura
from autograder.control.cambios import Cambio
from autograder.control.dudas import lineas_recursivas
from autograder.control.entradas import Entrada
from autograder.control.listado import analizar
from autograder.control.mesa import Mesa
from autograder.control.sitios import partes_de
from autograder.control.traza import ULTIMA, Mira, Traza
from autograder.texto import enumerar

_ORDINALES = ("primera", "segunda", "tercera", "cuarta", "quinta")
_VALORES_EN_UNA_RAZON = 5


def por_vez(vez: int) -> str:
    """« por segunda vez»."""
    if vez == ULTIMA:
        return " por última vez"
    return f" por {_ORDINALES[vez - 1] if vez <= len(_ORDINALES) else f'{vez}.ª'} vez"


def que_tiene(mesa: Mesa, mira: Mira, traza: Traza) -> str:
    """La pregunta por esa mira. Si algo se repite en la llamada, dice de qué vez habla."""
    sitio, que = mesa.sitios[mira.clave], "forma" if mira.de_forma else "valor"
    se_repite = any(vez > 1 and clave in mesa.sitios for clave, vez in traza.posiciones)
    cuando = f"{por_vez(mira.vez) * se_repite} {mesa.listado.donde(sitio.linea)}"
    if sitio.clase == "variable":
        return f"Justo después de ejecutarse{cuando}, ¿qué {que} tiene {sitio.descripcion}?"
    return f"¿Qué {que} tiene `{sitio.codigo}` cuando lo calcula{cuando}?"


def con_cambio(mesa: Mesa, cambio: Cambio) -> str:
    """La razón de una opción que sale de ese otro código."""
    return f"Saldría si {mesa.listado.donde(cambio.linea)} fuera `{cambio.nueva}`."


def _dice_algo(codigo: str) -> bool:
    """No, si es muy largo o si es una cuenta de constantes, como `1 - 1e-12`."""
    return len(codigo) < 45 and bool(re.search(r"\b[^\W\d]", codigo))


def en_la_linea(mesa: Mesa, texto: str, entrada: Entrada, linea: int, mira: Mira) -> str:
    """«`p` vale 0.5 y `p - y` vale -0.5.»: la última vez que se pasa, hasta la `mira`.

    Calla lo que no sale igual al repetir la llamada.
    """
    if linea in lineas_recursivas(analizar(texto)):  # se mezclarían valores de varias llamadas
        return ""
    variables = (s for s in mesa.sitios.values() if (s.clase, s.linea) == ("variable", linea))
    cambian = {sitio.codigo for sitio in variables}
    trazas = mesa.correr([texto], [entrada], con_nombres=True)[0]
    trazas += mesa.repetidas(texto, entrada, con_nombres=True)
    partes, *otras = (_frases(traza, linea, mira, cambian) for traza in trazas)
    partes = [frase for frase in partes if all(frase in suyas for suyas in otras)]
    if len(partes) > _VALORES_EN_UNA_RAZON:
        partes = [*partes[: _VALORES_EN_UNA_RAZON - 2], *partes[-2:]]
    return f"{enumerar(partes)}." if partes else ""


def _frases(traza: Traza, linea: int, mira: Mira, cambian: set[str]) -> list[str]:
    """Una por cada trozo de la línea, salvo los que toman varios valores, como `pila.pop()`."""
    dichas: dict[str, set[str]] = defaultdict(set)
    for clave, dato in traza.vistos[: traza.posiciones.get((mira.clave, mira.vez), 0)]:
        clase, donde, codigo = partes_de(clave)
        if donde == str(linea) and clase == "sentencia":
            dichas.clear()
        elif donde == str(linea) and clase != "variable" and _dice_algo(codigo):
            if dato is not None or clase != "cuenta":  # de `lista.sort()` no hay nada que decir
                dichas[codigo].add(_frase(codigo, dato, mira.de_forma, codigo in cambian))
    return [frase for suyas in dichas.values() if len(suyas) == 1 for frase in suyas if frase]


def _frase(codigo: str, dato: Any, de_forma: bool, cambia: bool) -> str:
    """`cambia` si la propia línea le da otro valor."""
    es_array = de_forma and escritura.forma(dato) not in (None, "()")
    escrito = escritura.forma(dato) if es_array else escritura.valor(dato, aproximado=True)
    if not escrito or (de_forma and not es_array and not isinstance(dato, int)):
        return ""
    verbos = ("tiene forma", "tenía forma") if es_array else ("vale", "valía")
    redondeado = " (redondeado)" * (not es_array and escrito != escritura.valor(dato))
    return f"`{codigo}` {verbos[cambia]} {escrito}{redondeado}{' antes' * cambia}"
