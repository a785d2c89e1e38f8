"""Escribe archivos sin dejarlos a medias y sin pisar el trabajo de nadie."""

from __future__ import annotations

import hashlib
import json
import os
import re
import threading
import tomllib
from itertools import count
from pathlib import Path
from typing import Any

from autograder.errores import ErrorDeUso
from autograder.texto import a_texto, con_saltos_simples

PRIVADA = ".cuesta-abajo"
"""La carpeta de estado de un kit o un curso. Por su punto inicial, no se corrige ni se entrega."""
VERSION = 1


def leer_estado(ruta: Path) -> dict[str, Any]:
    """Un diccionario guardado con `guardar_estado`; vacío si aún no existe."""
    if not ruta.exists():
        return {}
    try:
        guardado = json.loads(ruta.read_bytes())
        if guardado["version"] != VERSION:
            raise ErrorDeUso(f"{ruta} es de otra versión del kit. Bórralo y repite la orden.")
        return dict(guardado["datos"])
    except (ValueError, TypeError, KeyError):
        raise ErrorDeUso(f"{ruta} está dañado. Bórralo y repite la orden.") from None


def leer_toml(ruta: Path) -> dict[str, Any]:
    """El contenido de un TOML; vacío si no existe."""
    try:
        return tomllib.loads(leer_texto(ruta)) if ruta.exists() else {}
    except tomllib.TOMLDecodeError as error:
        donde = re.search(r"line (\d+)", str(error))
        linea = donde[1] if donde else len(leer_texto(ruta).splitlines())
        raise ErrorDeUso(
            f"{ruta}:{linea}: no es TOML válido. Revisa las comillas, las comas y los corchetes, "
            "y que ningún nombre se repita."
        ) from None


def leer_texto(ruta: Path) -> str:
    """El contenido de un archivo de texto."""
    return con_saltos_simples(a_texto(ruta.read_bytes()))


def guardar_estado(ruta: Path, datos: dict[str, Any]) -> None:
    """Guarda un diccionario como JSON, con la versión del formato."""
    reemplazar(ruta, json.dumps({"version": VERSION, "datos": datos}, indent=1).encode())


def reemplazar(ruta: Path, datos: bytes, secreto: bool = False) -> None:
    """Escribe de una vez, y solo si cambia: una interrupción no deja el archivo a medias.

    Un `secreto` solo lo puede leer su dueño y, como no se puede rehacer, se fuerza a disco.
    """
    if ruta.is_file() and ruta.read_bytes() == datos:
        return
    ruta.parent.mkdir(parents=True, exist_ok=True)
    temporal = ruta.with_name(f".borrador-{os.getpid()}-{threading.get_ident()}")
    try:
        temporal.touch(0o600 if secreto else 0o666)
        with temporal.open("wb") as archivo:
            archivo.write(datos)
            if secreto:
                archivo.flush()
                os.fsync(archivo.fileno())
        temporal.replace(ruta)
    except OSError as error:
        error.filename, error.filename2 = str(ruta), None  # el temporal no le dice nada a nadie
        raise
    finally:
        temporal.unlink(missing_ok=True)


def crear_sin_pisar(ruta: Path, datos: bytes) -> Path:
    """Escribe en `ruta` o, si ya existe, en el primer nombre numerado que esté libre."""
    ruta.parent.mkdir(parents=True, exist_ok=True)
    nombres = (ruta if n == 1 else ruta.with_stem(f"{ruta.stem}-{n}") for n in count(1))
    libre = next(nombre for nombre in nombres if not os.path.lexists(nombre))
    with libre.open("xb") as archivo:
        archivo.write(datos)
    return libre


def escribir_sin_pisar(
    destino: Path, archivos: dict[str, bytes], manifiesto: Path, retirar: str | None = None
) -> list[str]:
    """Crea lo que falta y pone al día lo que nadie tocó desde que se escribió.

    El manifiesto guarda la huella de lo escrito. Devuelve lo que difiere y se conserva.
    Bajo la carpeta `retirar`, borra además lo que se escribió antes, nadie tocó y ya sobra.
    """
    destino.mkdir(parents=True, exist_ok=True)
    huellas, conservados = leer_estado(manifiesto), []
    for nombre, nuevo in archivos.items():
        ruta = destino / nombre
        actual = _huella(ruta.read_bytes()) if ruta.is_file() else None
        if actual != _huella(nuevo):
            if os.path.lexists(ruta) and (actual is None or actual != huellas.get(nombre)):
                conservados.append(nombre)
                continue
            reemplazar(ruta, nuevo)
        huellas[nombre] = _huella(nuevo)
    for nombre in huellas.keys() - archivos.keys():
        ruta = destino / nombre
        if retirar and ruta.resolve().is_relative_to((destino / retirar).resolve()):
            if ruta.is_file() and _huella(ruta.read_bytes()) == huellas.pop(nombre):
                ruta.unlink()
    guardar_estado(manifiesto, huellas)
    return conservados


def _huella(contenido: bytes) -> str:
    return hashlib.sha256(contenido).hexdigest()


def en_la_cache(*partes: str) -> Path:
    """Una ruta de la carpeta que el corrector tiene en esta cuenta."""
    cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return Path(cache, "cuesta-abajo", *partes)
