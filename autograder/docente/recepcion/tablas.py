"""Lee una tabla, en CSV o XLSX, tal como la guarda una hoja de cálculo."""

from __future__ import annotations

import csv
import io
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from autograder.docente.recepcion.textos import clave
from autograder.errores import ErrorDeUso
from autograder.texto import a_texto

MAXIMO_DE_MB = 20
MAXIMO_DE_FILAS = 50_000
_MAXIMO_DE_COLUMNAS = 500
_FILAS_DE_TITULO = 30
_FIN = "\x04"


@dataclass
class HojaLeida:
    ruta: Path
    cabecera: list[str]
    columnas: dict[str, list[int]]
    """Para cada dato reconocido, las columnas que lo traen."""
    filas: dict[int, list[str]]
    """Las que no están vacías, por su número en el archivo."""

    def valor(self, fila: list[str], dato: str) -> str:
        return " ".join(" ".join(fila[i] for i in self.columnas.get(dato, [])).split())


@dataclass
class Hallada:
    """Una cabecera, en una hoja de un libro o en un texto."""

    hoja: str
    """Su nombre. Un CSV no lo tiene."""
    filas: list[list[str]]
    numero: int
    """El de su fila, desde 0."""
    columnas: dict[str, list[int]]

    def datos(self, cuales: Iterable[str]) -> set[tuple[str, ...]]:
        """Lo que dice de ellos cada fila, si dice algo."""
        indices = [i for dato in sorted(cuales) for i in self.columnas.get(dato, [])]
        filas = (f + [""] * len(self.filas[self.numero]) for f in self.filas[self.numero + 1 :])
        return set(filter(any, (tuple(fila[i].strip() for i in indices) for fila in filas)))


def buscar_cabeceras(
    ruta: Path, titulos: Mapping[str, str], basta: Callable[[set[str]], bool]
) -> list[Hallada]:
    """Por cada hoja, la fila que reconoce más `titulos` (dato → expresión regular), si le basta."""
    if ruta.stat().st_size > MAXIMO_DE_MB * 2**20:
        raise ErrorDeUso(f"{ruta} ocupa más de {MAXIMO_DE_MB} MB.")
    mejores: dict[str, Hallada] = {}
    for hoja, filas in _lecturas(ruta):
        for numero, fila in enumerate(filas[:_FILAS_DE_TITULO]):
            claves = [clave(celda[:100]) for celda in fila]
            columnas = {
                dato: indices
                for dato, patron in titulos.items()
                if (indices := [i for i, c in enumerate(claves) if re.fullmatch(patron, c)])
            }
            aciertos = len(mejores[hoja].columnas) if hoja in mejores else 0
            if basta(set(columnas)) and len(columnas) > aciertos:
                mejores[hoja] = Hallada(hoja, filas, numero, columnas)
    return list(mejores.values())


def _elegir(ruta: Path, halladas: list[Hallada], trae_notas: bool) -> Hallada:
    """La que reconoce más títulos, salvo que así se pierdan las filas de otra hoja."""
    if len(halladas) == 1:
        return halladas[0]
    mejor = max(halladas, key=lambda suya: (bool(suya.datos(suya.columnas)), len(suya.columnas)))
    for otra in halladas:
        compite = trae_notas or otra.columnas.keys() == mejor.columnas.keys()
        if compite and otra.datos(otra.columnas) - mejor.datos(otra.columnas):
            raise ErrorDeUso(
                f"En {ruta} hay una tabla así en las hojas «{mejor.hoja}» y «{otra.hoja}», y no sé "
                "cuál vale: deja solo una, o junta en ella sus filas."
            )
    return mejor


def leer_tabla(
    ruta: Path,
    titulos: Mapping[str, str],
    basta: Callable[[set[str]], bool],
    falta: str,
    trae_notas: bool = False,
) -> HojaLeida:
    """La tabla que hay bajo esa cabecera. `falta` es lo que se dice que no se encuentra.

    Si `trae_notas`, no se descarta otra hoja por tener una cabecera más corta.
    """
    if not (halladas := buscar_cabeceras(ruta, titulos, basta)):
        raise ErrorDeUso(f"En {ruta} no encuentro {falta}.")
    hallada = _elegir(ruta, halladas, trae_notas)
    filas, numero, columnas = hallada.filas, hallada.numero, hallada.columnas
    if len(filas) - numero - 1 > MAXIMO_DE_FILAS:
        raise ErrorDeUso(f"{ruta} tiene más de {MAXIMO_DE_FILAS} filas.")
    cabecera = [celda.strip() for celda in filas[numero]]
    tabla = HojaLeida(ruta, cabecera, columnas, {})
    for linea, fila in enumerate(filas[numero + 1 :], numero + 2):
        if any(celda.strip() for celda in fila[len(cabecera) :]):
            raise ErrorDeUso(
                f"{ruta}, fila {linea}: tiene más celdas que la cabecera. Un texto con comas debe "
                "ir entre comillas."
            )
        if fila and fila[-1].endswith(_FIN):
            raise ErrorDeUso(f"{ruta}, fila {linea}: hay unas comillas sin cerrar.")
        celdas = [celda.strip() for celda in fila]
        if any(celdas) and celdas != cabecera:
            tabla.filas[linea] = (fila + [""] * len(cabecera))[: len(cabecera)]
    return tabla


def _lecturas(ruta: Path) -> Iterator[tuple[str, list[list[str]]]]:
    """Cada hoja de un libro, o el texto partido por cada separador: la cabecera dirá cuál vale."""
    datos = ruta.read_bytes()
    if datos.startswith((b"PK", b"\xd0\xcf")) and ruta.suffix.lower() not in (".csv", ".txt"):
        yield from _hojas(ruta, datos).items()
        return
    texto = a_texto(datos)
    for separador in ";\t|,":
        # La línea añadida delata una comilla sin cerrar, que se tragaría el resto del archivo.
        lineas = io.StringIO(f"{texto}\n{_FIN}", newline="")
        lector = csv.reader(lineas, delimiter=separador, skipinitialspace=True)
        try:
            filas = list(islice(lector, _FILAS_DE_TITULO + MAXIMO_DE_FILAS + 3))
        except csv.Error:
            continue
        # Tras un salto de línea final, la marca deja una fila vacía que no es del archivo.
        if filas[-1] == [_FIN]:
            filas = filas[: -2 if filas[-2:] == [[], [_FIN]] else -1]
        yield "", filas


def _hojas(ruta: Path, datos: bytes) -> dict[str, list[list[str]]]:
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):
            libro = openpyxl.load_workbook(io.BytesIO(datos), read_only=True, data_only=True)
            hojas = {}
            for hoja in (hoja for hoja in libro.worksheets if hoja.sheet_state == "visible"):
                hoja.reset_dimensions()
                filas = islice(
                    hoja.iter_rows(values_only=True), _FILAS_DE_TITULO + MAXIMO_DE_FILAS + 1
                )
                hojas[hoja.title] = [list(map(_celda, f[:_MAXIMO_DE_COLUMNAS])) for f in filas]
    except Exception:  # openpyxl avisa de un libro dañado con muchas excepciones distintas
        raise ErrorDeUso(f"No puedo abrir {ruta}: guárdalo como .xlsx o .csv.") from None
    ancho = max((len(fila) for filas in hojas.values() for fila in filas), default=0)
    return {n: [fila + [""] * (ancho - len(fila)) for fila in filas] for n, filas in hojas.items()}


def _celda(valor: object) -> str:
    if isinstance(valor, float) and valor.is_integer():
        return str(int(valor))
    return "" if valor is None else str(valor)
