"""Una carpeta y un zip vistos del mismo modo: nodos con nombre, hijos y algo que leer."""

from __future__ import annotations

import os
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from autograder.docente.recepcion.plataformas import reconocer
from autograder.entrega.archivos import (
    Archivos,
    Origen,
    abrir_miembro,
    ignorado,
    leer,
    leer_ruta,
    peligro,
)
from autograder.errores import EntregaIlegible, ErrorDeUso
from autograder.texto import a_texto

_NOMBRE_EN_UTF8 = 0x800
_NIVELES = 40


@dataclass
class EnDisco:
    ruta: Path

    @property
    def nombre(self) -> str:
        return os.fsencode(self.ruta.name).decode(errors="replace")

    @property
    def es_carpeta(self) -> bool:
        return os.path.isdir(self.ruta)

    @property
    def accesible(self) -> bool:
        """Si se puede mirar dentro: no es un enlace, y hay permiso."""
        return not self.ruta.is_symlink() and os.access(self.ruta, os.R_OK | os.X_OK)

    def hijos(self) -> list[Nodo]:
        return [EnDisco(ruta) for ruta in sorted(self.ruta.iterdir())]

    def abrir(self) -> IO[bytes]:
        if self.ruta.is_symlink() or not self.ruta.is_file():
            raise OSError("no es un archivo normal")
        return self.ruta.open("rb")

    def tamano(self) -> int:
        if self.ruta.is_symlink() or not self.es_carpeta:
            return self.ruta.lstat().st_size
        return sum(hijo.tamano() for hijo in self.hijos() if not ignorado(hijo.nombre))

    def origenes(self, como: str) -> Iterator[Origen]:
        if self.es_carpeta:
            raise EntregaIlegible("Hay más de una carpeta a su nombre: deja solo la que cuenta.")
        yield como, self.abrir


@dataclass
class EnZip:
    nombre: str
    paquete: zipfile.ZipFile
    miembros: list[zipfile.ZipInfo] = field(default_factory=list)
    dentro: dict[str, EnZip] = field(default_factory=dict)
    accesible = True

    @property
    def es_carpeta(self) -> bool:
        return bool(self.dentro) or not self.miembros or self.miembros[-1].filename[-1] in "/\\"

    def hijos(self) -> list[Nodo]:
        return [self.dentro[nombre] for nombre in sorted(self.dentro)]

    def abrir(self) -> IO[bytes]:
        return abrir_miembro(self.paquete, self.miembros[-1])

    def tamano(self) -> int:
        propio = sum(miembro.file_size for miembro in self.miembros)
        return propio + sum(hijo.tamano() for hijo in self.hijos() if not ignorado(hijo.nombre))

    def origenes(self, como: str) -> Iterator[Origen]:
        for miembro in self.miembros:
            if causa := peligro(miembro):
                raise EntregaIlegible(causa)
        if not self.es_carpeta:
            if len({miembro.CRC for miembro in self.miembros}) > 1:
                raise EntregaIlegible(f"El zip trae dos archivos distintos llamados {como}.")
            yield como, self.abrir
        for nombre, hijo in self.dentro.items():
            # Los enlaces de un entorno virtual no son motivo para rechazar la entrega.
            if not ignorado(nombre) and "pyvenv.cfg" not in hijo.dentro:
                yield from hijo.origenes(f"{como}/{nombre}" if como else nombre)


Nodo = EnDisco | EnZip


def abrir_zip(ruta: Path, abiertos: ExitStack) -> EnZip:
    """El árbol del zip. No se extrae nada: cada miembro se lee cuando le toca."""
    try:
        paquete = abiertos.enter_context(zipfile.ZipFile(ruta))
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise ErrorDeUso(
            f"{ruta} no es un zip, o está incompleto. Descárgalo otra vez, o descomprímelo e "
            "indica la carpeta."
        ) from None
    raiz = EnZip(EnDisco(ruta.with_suffix("")).nombre, paquete)
    for miembro in paquete.infolist():
        nombre = miembro.filename
        if not miembro.flag_bits & _NOMBRE_EN_UTF8 and not nombre.isascii():
            nombre = a_texto(miembro.orig_filename.encode("cp437"), heredada="cp850")
        nodo = raiz
        for parte in nombre.replace("\\", "/").split("/", _NIVELES):
            if parte not in ("", "."):
                nodo = nodo.dentro.setdefault(parte, EnZip(parte, paquete))
        if nodo is not raiz:
            nodo.miembros.append(miembro)
    return raiz


def visibles(carpeta: Nodo) -> list[Nodo]:
    """Lo que contiene, sin lo que dejan los sistemas y los editores."""
    hijos = [hijo for hijo in carpeta.hijos() if not hijo.nombre.startswith("._")]
    piezas = reconocer([hijo.nombre for hijo in hijos])
    return [hijo for hijo in hijos if hijo.nombre in piezas or not ignorado(hijo.nombre)]


def leer_nodos(nodos: Sequence[tuple[str, Nodo]]) -> Archivos:
    """Lee como una sola entrega esos nodos, cada uno con el nombre que lleva dentro de ella."""
    if len(nodos) == 1 and isinstance(unico := nodos[0][1], EnDisco) and unico.es_carpeta:
        if unico.ruta.is_symlink():
            raise EntregaIlegible("Es un enlace en lugar de una carpeta.")
        if not unico.accesible:
            raise EntregaIlegible("No hay permiso para leer su carpeta.")
        return leer_ruta(unico.ruta)
    return leer(origen for como, nodo in nodos for origen in nodo.origenes(como))
