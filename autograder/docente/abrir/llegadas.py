"""Una orden de calificar que se prepara en la aplicación, con los archivos que trae.

Vive en disco hasta que se cumple o se descarta, así que sobrevive a la pestaña y a la aplicación.
"""

from __future__ import annotations

import secrets
import shutil
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

import msgspec
from werkzeug.datastructures import FileStorage

from autograder.disco import reemplazar
from autograder.docente.informes.acta import nombre_de_archivo
from autograder.docente.recepcion.hoja_moodle import es_una_hoja, leer_hoja
from autograder.docente.recepcion.lista import leer_lista
from autograder.docente.tarea.orden import Orden
from autograder.entrega.archivos import CODIGO
from autograder.errores import ErrorDeUso

_PEDIDO = "pedido.json"
_TABLAS = (".csv", ".xlsx", ".xls", ".ods", ".tsv", ".txt")


class Llegada(msgspec.Struct):
    """El contenido de su `pedido.json`."""

    carpeta: Path
    orden: Orden
    nueva: bool = False
    """Si es de una tarea que aún no existe. Su `salida` no vale hasta que se le pone nombre."""
    confirmada: bool = False
    deshace: str = ""
    """La entrada del historial cuyos ajustes revierte."""
    problemas: list[str] = []
    """Por qué no sirvieron algunos de los últimos archivos."""
    respuestas: dict[str, Orden] = {}
    """Si está parada en una pregunta, la orden de cada respuesta."""
    version: Literal[1] = 1

    @property
    def id(self) -> str:
        return self.carpeta.name

    @property
    def trae_archivos(self) -> bool:
        """Si se ha subido alguno que sirva."""
        return bool(self.orden.entradas or self.orden.decisiones)

    def guardar(self) -> None:
        """La escribe en su carpeta."""
        reemplazar(self.carpeta / _PEDIDO, msgspec.json.encode(self, enc_hook=str), secreto=True)

    def cambiar(self, **opciones: Any) -> None:
        """Da otro valor a esas opciones de su orden, y la guarda."""
        self.orden = replace(self.orden, **opciones)
        self.guardar()

    def borrar(self) -> None:
        """Borra la copia de sus archivos."""
        (self.carpeta / _PEDIDO).unlink(missing_ok=True)
        shutil.rmtree(self.carpeta, ignore_errors=True)

    def recibir(self, subidos: Sequence[FileStorage]) -> list[str]:
        """Guarda cada archivo como lo que resulta ser. Devuelve por qué no le sirven los demás."""
        rutas = guardar_subidos(subidos, self.carpeta / secrets.token_hex(4))
        entregas = [r for r in rutas if r.suffix.lower() == ".zip" or CODIGO.search(r.name)]
        otras = [ruta for ruta in rutas if ruta not in entregas]
        if len(entregas) == 1 and entregas[0].suffix.lower() == ".zip":
            self.cambiar(entregas=entregas[0])
        elif entregas:  # un archivo por estudiante: también lo es un PDF
            entregas += [r for r in otras if r.suffix.lower() not in (*_TABLAS, ".json")]
            (juntas := rutas[0].parent / "entregas sueltas").mkdir(exist_ok=True)
            for ruta in entregas:
                ruta.rename(juntas / ruta.name)
            self.cambiar(entregas=juntas)
        problemas, dadas = [], dict[str, Path]()
        for ruta in (ruta for ruta in otras if ruta not in entregas):
            try:
                self._reconocer(ruta, dadas)
            except ErrorDeUso as error:
                problemas.append(str(error))
        return problemas

    def _reconocer(self, ruta: Path, dadas: dict[str, Path]) -> None:
        if ruta.suffix.lower() == ".json":
            self.cambiar(decisiones=(*self.orden.decisiones, ruta))
            return
        if ruta.suffix.lower() not in _TABLAS:
            raise ErrorDeUso(
                f"No sé qué hacer con {ruta}. Espero el zip de las entregas, una hoja o una lista "
                "en CSV o XLSX, o un archivo de decisiones."
            )
        opcion, leer = ("moodle", leer_hoja) if es_una_hoja(ruta) else ("lista", leer_lista)
        leer(ruta)
        if dadas.setdefault(opcion, ruta) != ruta:
            raise ErrorDeUso(
                f"No uso {ruta}, porque ya viene {dadas[opcion]}. Añádela después de calificar."
            )
        self.cambiar(**{opcion: ruta})


def guardar_subidos(subidos: Sequence[FileStorage], carpeta: Path) -> list[Path]:
    """Los escribe en esa carpeta. Del nombre que da el navegador solo vale la última parte."""
    rutas: list[Path] = []
    for subido in (subido for subido in subidos if subido.filename):
        nombre = str(subido.filename).replace("\\", "/").rpartition("/")[2]
        ruta = carpeta / nombre_de_archivo(nombre, "auto")
        if ruta in rutas:
            raise ErrorDeUso(
                f"Hay dos archivos que se llaman {ruta.name}: cambia el nombre de uno."
            )
        carpeta.mkdir(parents=True, exist_ok=True)
        subido.save(ruta)
        rutas.append(ruta)
    return rutas


def crear(carpeta: Path, orden: Orden, **datos: Any) -> Llegada:
    """Una llegada nueva, bajo esa carpeta."""
    carpeta.mkdir(mode=0o700, parents=True, exist_ok=True)
    llegada = Llegada(carpeta / secrets.token_hex(8), orden, **datos)
    llegada.guardar()
    return llegada


def pendientes(carpeta: Path) -> dict[str, Llegada]:
    """Las que hay bajo esa carpeta. Una dañada solo obliga a subir sus archivos otra vez."""
    llegadas = {}
    for pedido in sorted(carpeta.glob(f"*/{_PEDIDO}")):
        with suppress(OSError, msgspec.DecodeError):
            llegada = msgspec.json.decode(pedido.read_bytes(), type=Llegada, dec_hook=_ruta)
            if llegada.carpeta == pedido.parent:  # si no, se copió de otro sitio
                llegadas[llegada.id] = llegada
    return llegadas


def _ruta(_: type, texto: str) -> Path:
    return Path(texto)
