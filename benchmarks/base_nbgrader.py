"""El curso más barato para nbgrader: cada cuaderno define sus funciones y mira que existan."""

from __future__ import annotations

import shutil
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from autograder import cargar

TAREA = "tarea"


def _celda(codigo: str, nombre: str, prueba: bool) -> Any:
    marcas = {"grade": prueba, "locked": prueba, "solution": not prueba, "grade_id": nombre}
    marcas |= {"schema_version": 3, **({"points": 1} if prueba else {})}
    return new_code_cell(codigo, metadata={"nbgrader": marcas})


def escribir_curso(curso: Path) -> None:
    fuente = curso / "source" / TAREA
    fuente.mkdir(parents=True)
    (curso / "nbgrader_config.py").write_text('c.CourseDirectory.course_id = "base"\n')
    nucleo = {"name": "python3", "display_name": "Python 3", "language": "python"}
    for unidad in (u for u in cargar().unidades.values() if not u.opcional):
        celdas = []
        for f in unidad.funciones:
            cuerpo = "    ### BEGIN SOLUTION\n    return 0\n    ### END SOLUTION"
            celdas += [
                _celda(f"def {f}():\n{cuerpo}", f, False),
                _celda(f"assert {f}", f"p_{f}", True),
            ]
        cuaderno = new_notebook(cells=celdas, metadata={"kernelspec": nucleo})
        nbformat.write(cuaderno, fuente / f"{unidad.nombre}.ipynb")


def entregar(curso: Path, estudiante: str) -> Path:
    """Entrega los cuadernos que publicó `generate_assignment`, resueltos."""
    carpeta = shutil.copytree(curso / "release" / TAREA, curso / "submitted" / estudiante / TAREA)
    for ruta in carpeta.glob("*.ipynb"):
        ruta.write_bytes(ruta.read_bytes().replace(b"raise NotImplementedError()", b"return 0"))
    return carpeta
