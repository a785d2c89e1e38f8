"""Convierte una lección en su plantilla y en su cuaderno."""

from __future__ import annotations

import ast
import re
import textwrap
from typing import Any

from autograder.docente.autoria import fuentes, legible
from autograder.temario import Temario

RELLENO = "# ESCRIBE TU CÓDIGO AQUÍ\nraise NotImplementedError"
_SOLUCION = re.compile(r"^( *)### BEGIN SOLUTION\n.*?### END SOLUTION$", re.MULTILINE | re.DOTALL)
_GUARDA = 'if __name__ == "__main__":\n'
_PREPARACION = """\
# Ejecuta primero esta celda: trae el corrector y permite importar tus cuadernos anteriores.
from autograder.estudiante.cuaderno import comprobar, pista, practicar, progreso"""


def titulo(unidad: str, temario: Temario) -> str:
    """El del primer encabezado de la lección o, sin él, el nombre de la unidad."""
    encabezado = re.search(
        r"^# # (?:Unidad \d+: )?(.+)$", fuentes.leccion(unidad, temario), re.MULTILINE
    )
    return encabezado[1] if encabezado else unidad


def firmas(unidad: str, temario: Temario) -> dict[str, list[str]]:
    """Los ejercicios de la unidad, que son las funciones con solución marcada, y sus parámetros."""
    codigo = fuentes.leccion(unidad, temario)
    lineas = codigo.split("\n")
    return {
        nodo.name: [parametro.arg for parametro in nodo.args.posonlyargs + nodo.args.args]
        for nodo in ast.parse(codigo).body
        if isinstance(nodo, ast.FunctionDef)
        and "BEGIN SOLUTION" in "".join(lineas[nodo.lineno : nodo.end_lineno])
    }


def sin_soluciones(codigo: str) -> str:
    """El código con un hueco en el lugar de cada solución."""
    return _SOLUCION.sub(lambda bloque: textwrap.indent(RELLENO, bloque[1]), codigo)


def plantilla(unidad: str, temario: Temario) -> str:
    """El `.py` que recibe el estudiante."""
    return legible.para_script(sin_soluciones(fuentes.leccion(unidad, temario)), unidad)


def cuaderno(unidad: str, temario: Temario) -> Any:
    """La lección resuelta, con una celda que comprueba cada función justo después de ella.

    El `id` de cada celda dice su papel: `solucion-F`, `comprobar-F`, `experimento-N` o `celda-N`.
    """
    import jupytext
    from nbformat.v4 import new_code_cell, new_notebook

    celdas, ejercicios = [], set(firmas(unidad, temario))
    for numero, celda in enumerate(
        jupytext.reads(fuentes.leccion(unidad, temario), "py:percent").cells
    ):
        celda.id, celda.metadata = f"celda-{numero}", {}
        celdas.append(celda)
        if numero == 0:
            celdas.append(new_code_cell(_PREPARACION, id="preparacion"))
        if celda.cell_type != "code":
            continue
        if celda.source.startswith(_GUARDA):
            celda.id = f"experimento-{numero}"
            celda.source = textwrap.dedent(celda.source.removeprefix(_GUARDA))
        # La celda puede traer magias, como `%matplotlib inline`, y entonces no es Python válido.
        definidas = re.findall(r"(?m)^def (\w+)", celda.source)
        for funcion in (
            ejercicios.intersection(definidas) if "BEGIN SOLUTION" in celda.source else ()
        ):
            celda.id = f"solucion-{funcion}"
            celdas.append(new_code_cell(f"comprobar({funcion})", id=f"comprobar-{funcion}"))
    legible.para_cuaderno(celdas, unidad)
    nucleo = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return new_notebook(cells=celdas, metadata={"kernelspec": nucleo})


def plantilla_de_cuaderno(unidad: str, temario: Temario) -> str:
    """El `.ipynb` que recibe el estudiante, como texto."""
    import nbformat

    leccion = cuaderno(unidad, temario)
    for celda in leccion.cells:
        celda.source = sin_soluciones(celda.source)
    leccion.cells.append(nbformat.v4.new_code_cell("progreso()", id="progreso"))
    return nbformat.writes(leccion) + "\n"
