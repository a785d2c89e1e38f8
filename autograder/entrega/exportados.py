"""Reconoce los `.py` que otros editores exportan con código donde Python no lo ejecuta.

Leerlos exigiría tener instalado cada editor, así que lo que pierdan queda por revisar.
"""

from __future__ import annotations

import re

from autograder.entrega.modulo import Modulo

_EDITORES = {
    r"^import marimo\b": "es un cuaderno de marimo, y sus celdas solo se ejecutan con marimo",
    r"^# MAGIC +%(run|%\w+|python)\b": "viene de Databricks, que comenta las celdas con «{}»",
    r"^# *%(run|pylab|%time|%capture|%prun|%writefile)\b": (
        "viene de Colab o de otro editor que, al exportar, comenta las celdas con «{}»"
    ),
}


def causa(modulo: Modulo) -> str:
    """Qué decir de un archivo exportado así; vacío si no lo es."""
    for celda in (celda for celda in modulo.celdas if celda.numero is None):
        for patron, texto in _EDITORES.items():
            if hallado := re.search(patron, celda.texto, re.MULTILINE):
                que = texto.format("%" + "".join(hallado.groups()))
                return f"{modulo.archivo} {que}. Hay que exportarlo como .ipynb."
    return ""
