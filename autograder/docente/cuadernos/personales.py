"""Reconoce las entregas y las listas de clase que un docente guarda junto a sus cuadernos."""

from __future__ import annotations

import zipfile
from pathlib import Path

from autograder.docente.recepcion.lista import TITULOS
from autograder.docente.recepcion.tablas import buscar_cabeceras
from autograder.errores import ErrorDeUso

_DE_PERSONAS = {"completo", "nombre", "apellidos", "correo", "usuario"}


def parece_de_estudiantes(ruta: Path) -> bool:
    """Si es una carpeta o un zip con cuadernos, o una tabla de personas."""
    if ruta.is_dir():
        cuadernos = (r for r in ruta.rglob("*.ipynb") if r.is_file())
        return any(b'"nbgrader"' in cuaderno.read_bytes() for cuaderno in cuadernos)
    extension = ruta.suffix.lower()
    try:
        if extension == ".zip":
            with zipfile.ZipFile(ruta) as paquete:
                return any(n.lower().endswith((".ipynb", ".zip")) for n in paquete.namelist())
        if extension in (".csv", ".tsv", ".xlsx"):
            return bool(buscar_cabeceras(ruta, TITULOS, lambda datos: bool(datos & _DE_PERSONAS)))
    except (zipfile.BadZipFile, ErrorDeUso):
        pass
    return False
