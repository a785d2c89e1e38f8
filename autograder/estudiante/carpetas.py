"""Dónde está el trabajo del estudiante, y dónde guarda el kit sus propias cosas."""

from __future__ import annotations

import hashlib
import os
import re
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO

from autograder.disco import PRIVADA, en_la_cache, reemplazar
from autograder.entrega.archivos import CODIGO, Archivos, leer, leer_ruta
from autograder.errores import ErrorDeUso
from autograder.temario import VARIABLE, Temario, abrir, instalado

EJERCICIOS = "ejercicios"
MANIFIESTO = f"{PRIVADA}/kit.json"
TEMARIO = "autograder/temario/publico"
PAQUETE = "entrega.zip"
_PAQUETE = re.compile(r"entrega(-\d+)?\.zip/")


def raiz(desde: Path = Path()) -> Path:
    """La carpeta del kit al que pertenece `desde`; fuera de un kit, esa misma carpeta."""
    desde = desde.resolve()
    if (desde / EJERCICIOS).is_dir():
        return desde
    if desde.name == EJERCICIOS:
        return desde.parent
    return next((c for c in desde.parents if (c / MANIFIESTO).is_file()), desde)


def temario_de(desde: Path = Path()) -> Temario:
    """El temario con que se comprueba el trabajo de `desde`: el de su kit, o el instalado.

    Las comprobaciones de un kit son código sin confinar, y un kit puede llegar dentro de una
    entrega. Por eso solo se usan si `iniciar` las escribió, tal cual, en esta máquina.
    """
    if elegido := os.environ.get(VARIABLE):
        return abrir(Path(elegido))
    de_serie = instalado()
    for kit in (raiz(desde), raiz()):
        suyo = Temario(kit / TEMARIO)
        if suyo.carpeta == de_serie.carpeta or not (suyo.carpeta / "temario.toml").is_file():
            continue
        if _constancia(suyo.carpeta).exists():
            return abrir(suyo.carpeta)
        mismo = (suyo.titulo, suyo.propio) == (de_serie.titulo, de_serie.propio)
        if not mismo or suyo.unidades.keys() - de_serie.unidades.keys():
            raise ErrorDeUso(
                f"El kit de {kit} trae unidades que no están instaladas. Si es el tuyo, ejecuta "
                "«pip install .» en su carpeta; si es una entrega, usa comprobar --temario."
            )
        break
    return de_serie


def confiar_en(carpeta: Path) -> None:
    """Anota que el temario de un kit salió de esta máquina."""
    with suppress(OSError):  # sin la nota, basta con instalar el kit
        reemplazar(_constancia(carpeta), b"")


def _constancia(carpeta: Path) -> Path:
    suma = hashlib.sha256()
    for ruta in sorted(filter(Path.is_file, carpeta.rglob("*"))):
        suma.update(f"{ruta.relative_to(carpeta)} {ruta.stat().st_size} ".encode())
        suma.update(ruta.read_bytes())
    return en_la_cache("kits", suma.hexdigest())


def de_trabajo(desde: Path = Path()) -> Path:
    """La carpeta que se corrige cuando no se indica otra."""
    ejercicios = raiz(desde) / EJERCICIOS
    return cercana(ejercicios if ejercicios.is_dir() else desde)


def cercana(ruta: Path) -> Path:
    """La ruta como conviene mostrarla: relativa, si está bajo la carpeta actual."""
    ruta = ruta.resolve()
    return ruta.relative_to(Path.cwd()) if ruta.is_relative_to(Path.cwd()) else ruta


def codigo_de(carpeta: Path) -> list[Path]:
    """Los `.py` y los cuadernos de la carpeta, sin entrar en otras."""
    return sorted(r for r in carpeta.iterdir() if CODIGO.search(r.name) and r.is_file())


def leer_sueltos(rutas: list[Path]) -> Archivos:
    return leer([(ruta.name, partial(_abrir, ruta)) for ruta in rutas])


def _abrir(ruta: Path) -> IO[bytes]:
    return ruta.open("rb")


def es_de_un_kit(ruta: Path, temario: Temario) -> bool:
    """Si es el archivo de una unidad, en la carpeta de ejercicios."""
    unidades = temario.unidades
    en_su_sitio = ruta.resolve().parent.name == EJERCICIOS and ruta.stem in unidades
    return en_su_sitio and ruta.is_file() and (raiz(ruta.parent) / MANIFIESTO).is_file()


def leer_trabajo(ruta: Path) -> Archivos:
    """Como `leer_ruta`, pero sin los zips que `entregar` dejó junto al trabajo."""
    archivos = leer_ruta(ruta)
    sueltos = {n: datos for n, datos in archivos.contenido.items() if not _PAQUETE.match(n)}
    return Archivos(sueltos, archivos.ilegibles) if sueltos else archivos
