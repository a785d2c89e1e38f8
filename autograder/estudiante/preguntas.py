"""La pregunta escrita de una unidad, tal como va al final de su lección en un kit.

Al calificar se busca por su título o por el rótulo de la respuesta, sin ejecutar nada.
"""

from __future__ import annotations

import json
import re
import textwrap
from collections.abc import Collection

from autograder.entrega.archivos import HUECO
from autograder.errores import ErrorDeUso
from autograder.temario import Temario

COMO_SE_PUNTUA = "La puntúa tu docente: `comprobar` no la mira."
EN_UN_CUADERNO = "Haz doble clic en la celda de abajo, y escribe en ella."
EN_UN_GUION = "Escribe debajo, entre las comillas."


def titulo(unidad: str) -> str:
    """El encabezado de su pregunta."""
    return f"Con tus palabras: {unidad}"


def rotulo(unidad: str) -> str:
    """Con lo que empieza su respuesta en un cuaderno."""
    return f"Tu respuesta de {unidad}:"


def variable(unidad: str) -> str:
    """La que guarda su respuesta en un `.py`."""
    return f"RESPUESTA_{unidad.upper()}"


def cuales(temario: Temario, pedidas: Collection[str], ya_escrito: str = "") -> list[str]:
    """Las unidades que llevan pregunta: las pedidas, y las que la traían en ese texto."""
    if pedidas and not temario.preguntas.keys() & set(pedidas):
        raise ErrorDeUso("Ninguna de esas unidades tiene una «pregunta» en su unidad.toml.")
    return [
        unidad
        for unidad in temario.preguntas
        if (unidad in pedidas and not temario.unidades[unidad].opcional)
        or re.search(rf"{re.escape(titulo(unidad))}\b", ya_escrito)
    ]


def textos_de_cuaderno(unidad: str, temario: Temario) -> dict[str, str]:
    """Los de sus dos celdas de texto, por su identificador."""
    partes = [
        f"## {titulo(unidad)}",
        temario.preguntas[unidad],
        f"{EN_UN_CUADERNO} {COMO_SE_PUNTUA}",
    ]
    return {
        f"pregunta-{unidad}": "\n\n".join(partes),
        f"respuesta-{unidad}": f"**{rotulo(unidad)}**\n\n{HUECO}",
    }


def texto_de_guion(unidad: str, temario: Temario) -> str:
    """Lo que se añade al final de un `.py`."""
    lineas = [f"## {titulo(unidad)}", "", *textwrap.wrap(temario.preguntas[unidad], 96), ""]
    lineas.append(f"{EN_UN_GUION} {COMO_SE_PUNTUA}")
    comentario = "".join(f"# {linea}".rstrip() + "\n" for linea in lineas)
    return f'\n# %% [markdown]\n{comentario}\n# %%\n{variable(unidad)} = r"""\n{HUECO}\n"""\n'


def plantilla_con_pregunta(unidad: str, formato: str, temario: Temario) -> str:
    """La unidad sin resolver, como `py` o como `ipynb`, con su pregunta."""
    plantilla = temario.plantilla(unidad, formato)
    if formato == "py":
        return plantilla + texto_de_guion(unidad, temario)
    cuaderno = json.loads(plantilla)
    cuaderno["cells"][-1:-1] = [  # la última es `progreso()`
        {"cell_type": "markdown", "id": nombre[:64], "metadata": {}, "source": texto}
        for nombre, texto in textos_de_cuaderno(unidad, temario).items()
    ]
    return json.dumps(cuaderno, indent=1, ensure_ascii=False) + "\n"
