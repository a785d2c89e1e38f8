"""Arma entregas sintéticas con las lecciones. No usa jupytext, que tarda mucho en importarse."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterable
from typing import Any

from autograder.docente.autoria.catalogo import Variante
from autograder.docente.autoria.fuentes import celdas_de, solo_codigo
from autograder.temario import Temario


def entrega(
    temario: Temario,
    variantes: Iterable[Variante] = (),
    pendientes: Collection[str] = (),
    formato: str = "py",
    opcionales: bool = False,
) -> dict[str, bytes]:
    """Una entrega sintética: las lecciones resueltas, salvo esas variantes y esas pendientes.

    Las unidades opcionales solo van si se piden, o si una variante es de ellas.
    """
    cambios = {variante.funcion: variante.codigo.strip("\n") for variante in variantes}
    archivos = {}
    for unidad, datos in temario.unidades.items():
        if datos.opcional and not opcionales and not cambios.keys() & datos.funciones:
            continue
        celdas = [
            (tipo, _escrita(texto, cambios, pendientes))
            for tipo, texto in celdas_de(unidad, temario)
        ]
        texto = _como_cuaderno(celdas) if formato == "ipynb" else _como_script(celdas)
        archivos[f"{unidad}.{formato}"] = texto.encode()
    return archivos


def entrega_minima(variante: Variante, temario: Temario) -> dict[str, bytes]:
    """Solo las definiciones, hasta la unidad de la variante: se lee mucho antes que `entrega`."""
    todas, usadas = list(temario.unidades), temario.unidades[variante.unidad].usa
    previas = todas[: todas.index(variante.unidad)]
    previas = [u for u in previas if u in usadas or not temario.unidades[u].opcional]
    codigos = {unidad: solo_codigo(unidad, temario) for unidad in [*previas, variante.unidad]}
    codigos[variante.unidad] += f"\n\n{variante.codigo}"
    return {f"{unidad}.py": codigo.encode() for unidad, codigo in codigos.items()}


def _escrita(celda: str, cambios: dict[str, str], pendientes: Collection[str]) -> str:
    """La celda como la dejaría un estudiante. Cada ejercicio tiene una celda para él solo."""
    inicio, marca, _ = celda.partition("### BEGIN SOLUTION")
    if not marca:
        return celda
    definicion = list(re.finditer(r"(?m)^(?:@.*\n)*def (\w+)", inicio))[-1]
    if definicion[1] in pendientes:
        return inicio + "raise NotImplementedError"
    if definicion[1] in cambios:
        return celda[: definicion.start()] + cambios[definicion[1]]
    return re.sub(r"\n[ \t]*### (BEGIN|END) SOLUTION", "", celda)


def _como_script(celdas: list[tuple[str, str]]) -> str:
    marcas = {"code": "# %%", "markdown": "# %% [markdown]"}
    return "\n".join(f"{marcas[tipo]}\n{texto}\n" for tipo, texto in celdas)


def _como_cuaderno(celdas: list[tuple[str, str]]) -> str:
    def celda(numero: int, tipo: str, texto: str) -> dict[str, Any]:
        comun = {"cell_type": tipo, "id": f"celda-{numero}", "metadata": {}}
        if tipo == "markdown":
            return comun | {"source": re.sub(r"(?m)^# ?", "", texto)}
        if texto.startswith("if __name__"):
            texto = re.sub(r"(?m)^    ", "", texto.partition("\n")[2])
        return comun | {"source": texto, "outputs": [], "execution_count": None}

    todas = [celda(numero, *datos) for numero, datos in enumerate(celdas)]
    return json.dumps({"cells": todas, "metadata": {}, "nbformat": 4, "nbformat_minor": 5})
