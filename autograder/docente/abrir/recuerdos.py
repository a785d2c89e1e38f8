"""Lo que la aplicación recuerda de un día para otro. Orienta al docente, y no cambia notas."""

from __future__ import annotations

import getpass
import hashlib
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from autograder import disco
from autograder.docente.tarea.hechos import Tarea
from autograder.errores import ErrorDeUso


class Recuerdos:
    """Los que se guardan en una carpeta."""

    def __init__(self, carpeta: Path) -> None:
        self._ruta = carpeta / "estado.json"
        self._candado = threading.Lock()

    def leer(self, clave: str) -> Any:
        """Lo que se guardó con esa clave, o `None`."""
        return self._todos().get(clave)

    def guardar(self, clave: str, valor: object) -> None:
        """Lo escribe junto a los demás."""
        with self._candado:
            self._ruta.parent.mkdir(mode=0o700, exist_ok=True)
            disco.guardar_estado(self._ruta, self._todos() | {clave: valor})

    def _todos(self) -> dict[str, Any]:
        with suppress(ErrorDeUso):  # si está dañado, no se pierde nada que importe
            return disco.leer_estado(self._ruta)
        return {}

    @property
    def autor(self) -> str:
        """El nombre que ha dado quien usa la aplicación o, si no, el de su cuenta."""
        return str(self.leer(f"autor {_cuenta()}") or _cuenta())

    @autor.setter
    def autor(self, nombre: str) -> None:
        self.guardar(f"autor {_cuenta()}", nombre)

    def anotar_la_subida(self, nombre: str, tarea: Tarea) -> None:
        """Recuerda qué notas de esa tarea se han descargado para subirlas."""
        self.guardar(f"subida {nombre}", _huella_de_las_notas(tarea))

    def cambian_las_subidas(self, nombre: str, tarea: Tarea) -> bool | None:
        """Si hay algo nuevo desde esa descarga. `None` si no ha habido ninguna."""
        subidas = self.leer(f"subida {nombre}")
        return subidas and subidas != _huella_de_las_notas(tarea)


def _huella_de_las_notas(tarea: Tarea) -> str:
    notas = [(e, str(n.nota), n.huella) for e, n in tarea.notas.items() if n.estado == "calificada"]
    return hashlib.sha256(ascii(sorted(notas)).encode()).hexdigest()[:16]


def _cuenta() -> str:
    with suppress(KeyError, OSError, ImportError):  # un contenedor puede no darle nombre
        return getpass.getuser()
    return "docente"
