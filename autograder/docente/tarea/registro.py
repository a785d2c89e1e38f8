"""Lee y guarda los hechos de una carpeta de resultados, y los archivos de cada envío."""

from __future__ import annotations

import io
import json
import zipfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from autograder.disco import reemplazar
from autograder.docente.calificacion.salida import INTERNA
from autograder.docente.tarea import migracion
from autograder.docente.tarea.hechos import Envio, Tarea
from autograder.docente.versionado import ConVersion, leer_versionado
from autograder.entrega.archivos import Archivos, comprimir
from autograder.errores import EntregaIlegible

VERSION = 2
REGISTRO = f"{INTERNA}/tarea.json"


class _Guardado(ConVersion):
    tarea: Tarea


def leer_tarea(carpeta: Path) -> Tarea:
    """La de esa carpeta; vacía si aún no tiene ninguna. No escribe nada, ni para migrarla."""
    if not (ruta := carpeta / REGISTRO).exists():
        return migracion.leer(carpeta)
    remedio = "Restáuralo, o califica las descargas en otra carpeta."
    return leer_versionado(ruta, _Guardado, VERSION, remedio).tarea


def guardar_tarea(tarea: Tarea, carpeta: Path) -> None:
    """Escribe los hechos de una vez. Si la carpeta era de la versión 1, antes guarda su copia."""
    if not (carpeta / REGISTRO).exists() and tarea.legado:
        migracion.copiar(carpeta)
    reemplazar(carpeta / REGISTRO, msgspec.json.encode(_Guardado(VERSION, tarea)), secreto=True)
    migracion.retirar(carpeta)


@dataclass(frozen=True)
class Almacen:
    """Los archivos de los envíos: los que guarda la carpeta y los de la descarga abierta."""

    carpeta: Path
    recibidos: Mapping[str, Callable[[], Archivos]] = field(default_factory=dict)
    """Cómo leer los de la descarga, por su huella."""

    def leer(self, envio: Envio) -> Archivos:
        """Lanza `EntregaIlegible` si el envío lo era, o si su copia falta o está dañada."""
        if envio.causa:
            raise EntregaIlegible(envio.causa)
        if archivos := self._guardados(envio.huella):
            return archivos
        if envio.huella in self.recibidos:
            return self.recibidos[envio.huella]()
        raise EntregaIlegible(
            "La carpeta no guarda los archivos de este intento: califica de nuevo su descarga."
        )

    def guardar(self) -> None:
        """Copia los de la descarga que faltan en la carpeta, o que están dañados en ella."""
        for huella, leer in self.recibidos.items():
            if not self._guardados(huella):
                archivos = leer()
                # Los nombres van en un índice: los del estudiante pueden no caber en un zip.
                indice = {"contenido": list(archivos.contenido), "ilegibles": archivos.ilegibles}
                partes = [(f"{i}", datos) for i, datos in enumerate(archivos.contenido.values())]
                paquete = comprimir([("indice.json", json.dumps(indice).encode()), *partes])
                reemplazar(self._ruta(huella), paquete)

    def _ruta(self, huella: str) -> Path:
        return self.carpeta / INTERNA / "intentos" / f"{huella[:32]}.zip"

    def _guardados(self, huella: str) -> Archivos | None:
        # `zipfile` y `zlib` avisan de un daño con muchas excepciones distintas.
        with suppress(Exception), zipfile.ZipFile(io.BytesIO(self._ruta(huella).read_bytes())) as z:
            indice = json.loads(z.read("indice.json"))
            contenido = {nombre: z.read(f"{i}") for i, nombre in enumerate(indice["contenido"])}
            if (archivos := Archivos(contenido, indice["ilegibles"])).huella() == huella:
                return archivos
        return None
