"""Lee y empaqueta los archivos de una entrega: una carpeta, un zip o un archivo suelto."""

from __future__ import annotations

import hashlib
import io
import os
import re
import stat
import zipfile
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from autograder.errores import EntregaIlegible, ErrorDeUso
from autograder.texto import codificable, recortado

MAXIMO_DE_MB = 200
MAXIMO_DE_ARCHIVOS = 2000
MAXIMO_DE_ZIPS_ANIDADOS = 5
MAXIMO_POR_ANEXO, MAXIMO_DE_ANEXOS = 4 * 2**20, 32 * 2**20
"""Los bytes que se leen de cada archivo que no es `.py` ni `.ipynb`, y de todos juntos."""

Origen = tuple[str, Callable[[], IO[bytes]]]

# Al descargar, los navegadores añaden a veces `.txt` o `.json`.
CODIGO = re.compile(r"\.(py|ipynb)(\.txt|\.json)?$", re.IGNORECASE)
_OTRO_FORMATO = re.compile(r"\.(pdf|rar|7z|tar|t?gz|docx?|odt|rtf|html?)$", re.IGNORECASE)
_FOTO = re.compile(r"\.(png|jpe?g|heic|webp)$", re.IGNORECASE)
_CELDA_MANUAL = re.compile(rb'"grade": ?true[^{}]{0,400}"solution": ?true|"task": ?true')
HUECO = "ESCRIBE TU RESPUESTA AQUÍ"
"""Lo que trae una pregunta escrita en el lugar de su respuesta."""
_TEXTO_O_FOTO = re.compile(r"\.(txt|md|png|jpe?g|gif|heic|webp)$", re.IGNORECASE)
_DE_UN_PROYECTO = re.compile(r"(^|/)(readme|requirements|license|datos/)|egg-info/", re.IGNORECASE)
_NO_ES = "no es un .py, un .ipynb ni un .zip"
_SOBRANTES = {"__macosx", "__pycache__", "site-packages", "node_modules", "thumbs.db"}
# Delatan una carpeta que no es trabajo del estudiante: entornos, el corrector y sus soluciones.
_MARCAS = {"pyvenv.cfg": 1, "conda-meta/history": 2, "autograder/resultado.py": 1}
_MARCAS |= {"soluciones/catalogo.py": 1, "temario.toml": 1}
_DE_NBGRADER = ("timestamp.txt", "submission_secret.txt")


@dataclass
class Archivos:
    contenido: dict[str, bytes] = field(default_factory=dict)
    """El código, los datos que este menciona y cualquier otro archivo que parezca código."""
    ilegibles: list[str] = field(default_factory=list)

    @property
    def codigo(self) -> dict[str, bytes]:
        """Los guiones y los cuadernos."""
        return {
            nombre: datos
            for nombre, datos in self.contenido.items()
            if not _oculto(nombre) and (CODIGO.search(nombre) or _cuaderno_json(nombre, datos))
        }

    def huella(self) -> str:
        """SHA-256 de los nombres y el contenido."""
        sumas = [(n, hashlib.sha256(datos).hexdigest()) for n, datos in self.contenido.items()]
        return hashlib.sha256(ascii((sorted(sumas), self.ilegibles)).encode()).hexdigest()


def _cuaderno_json(nombre: str, datos: bytes) -> bool:
    return nombre.lower().endswith(".json") and b'"cell_type"' in datos


def _oculto(nombre: str) -> bool:
    """Como `.tarea.py`: no se corrige, pero pudo escribirlo el estudiante."""
    carpeta, _, propio = nombre.rpartition("/")
    return bool(re.match(r"\.[^_#]", propio) and CODIGO.search(propio)) and not ignorado(carpeta)


def ignorado(nombre: str) -> bool:
    """Si es de lo que dejan los sistemas y los editores, y nadie quiso entregar."""
    return any(
        parte.lower() in _SOBRANTES or (parte.startswith(".") and parte not in (".", ".."))
        for parte in re.split(r"[/\\]", nombre)
    )


def peligro(miembro: zipfile.ZipInfo) -> str | None:
    """Por qué hay que rechazar este miembro de un zip, si hay que hacerlo."""
    nombre = miembro.filename.replace("\\", "/")
    if ".." in nombre.split("/") or re.match(r"/.|[A-Za-z]:/", nombre):
        return f"El zip tiene una ruta que sale de su carpeta: {recortado(nombre)}."
    if stat.S_ISLNK(miembro.external_attr >> 16):
        return f"El zip tiene un enlace en lugar de un archivo: {recortado(nombre)}."
    return None


def leer_ruta(ruta: Path) -> Archivos:
    if not ruta.exists():
        raise ErrorDeUso(f"No existe {ruta}.")
    if ruta.is_dir():
        return leer(_recorrer(ruta))
    return leer([(ruta.name, partial(_abrir, ruta.resolve()))])


def leer(origenes: Iterable[Origen]) -> Archivos:
    """Lee el código de entre los archivos dados, cada uno con su nombre y cómo abrirlo."""
    lector = _Desempaquetador()
    lector.leer(list(origenes), "", 0)
    archivos = lector.archivos
    codigo = list(archivos.contenido.values())
    utiles = {n: datos for n, datos in lector.anexos.items() if _es_util(n, datos, codigo)}
    archivos.contenido |= utiles
    if any(HUECO[:-1].encode() in texto for texto in codigo):  # la tilde depende de la codificación
        archivos.contenido |= {n: d for n, d in lector.anexos.items() if puede_ser_una_respuesta(n)}
    for foto in _fotos_sueltas(lector.fotos, utiles, codigo):
        archivos.ilegibles.append(f"{recortado(foto)} es una imagen que no se ve en el cuaderno.")
    if not archivos.codigo:
        causas = [
            *archivos.ilegibles,
            *(f"{recortado(n)} parece código, pero {_NO_ES}." for n in utiles),
        ]
        raise EntregaIlegible(" ".join(causas[:3]) or "No hay ningún archivo .py ni .ipynb.")
    return archivos


def puede_ser_una_respuesta(nombre: str) -> bool:
    """Si ese archivo puede contestar a una pregunta escrita que se dejó sin tocar."""
    ajeno = _DE_UN_PROYECTO.search(nombre) or CODIGO.search(nombre) or nombre.endswith(_DE_NBGRADER)
    return bool(_TEXTO_O_FOTO.search(nombre)) and not ajeno


def puede_ser_un_documento(nombre: str) -> bool:
    """Si ese archivo es, o puede traer, algo que no se corrige y que una persona sí puede leer."""
    return bool(_OTRO_FORMATO.search(nombre) or _FOTO.search(nombre)) or nombre.lower().endswith(
        ".zip"
    )


def _es_util(nombre: str, datos: bytes, codigo: list[bytes]) -> bool:
    """Si el archivo parece código, o el código menciona su nombre o su extensión."""
    ruta = PurePosixPath(nombre)
    senas = [parte.encode(errors="replace") for parte in (ruta.stem, ruta.suffix) if parte]
    if ruta.name in _DE_NBGRADER:
        return False
    return b"def " in datos or any(sena in texto for sena in senas for texto in codigo)


def _fotos_sueltas(fotos: list[str], leidas: Collection[str], codigo: list[bytes]) -> list[str]:
    """Las que pueden contestar a una celda manual. En las lecciones de un temario no cuentan."""
    if not fotos or not any(_CELDA_MANUAL.search(t) and b'"cuesta-abajo-' not in t for t in codigo):
        return []

    def se_usa(foto: str) -> bool:
        propio = codificable(PurePosixPath(foto).name).encode()
        return foto in leidas and any(propio in texto for texto in codigo)

    return [foto for foto in fotos if not se_usa(foto)]


def _abrir(ruta: Path) -> IO[bytes]:
    # Un enlace podría apuntar a las soluciones o al trabajo de otra persona.
    if not stat.S_ISREG(ruta.lstat().st_mode):
        raise OSError("no es un archivo normal")
    return ruta.open("rb")


def _recorrer(raiz: Path) -> Iterator[Origen]:
    for carpeta, subcarpetas, nombres in os.walk(raiz):
        subcarpetas[:] = [s for s in subcarpetas if not ignorado(s)]
        for nombre in nombres:
            ruta = Path(carpeta, nombre)
            yield ruta.relative_to(raiz).as_posix(), partial(_abrir, ruta)


def _propios(origenes: list[Origen]) -> list[Origen]:
    ajenas = {
        "/".join(nombre.split("/")[:-niveles]) + "/"
        for nombre, _ in origenes
        for marca, niveles in _MARCAS.items()
        if f"/{nombre}".endswith(f"/{marca}")
    }
    prefijos = tuple(ajenas - {"/"})
    visibles = (o for o in origenes if not ignorado(o[0]) or _oculto(o[0]))
    propios = (o for o in visibles if not o[0].startswith(prefijos))
    return sorted(propios, key=lambda origen: origen[0])


def abrir_miembro(paquete: zipfile.ZipFile, miembro: zipfile.ZipInfo) -> IO[bytes]:
    # Con bzip2 y LZMA, `zipfile` descomprime cada bloque entero, sin atender a ningún límite.
    if miembro.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise OSError("compresión no admitida")
    return paquete.open(miembro)


class _Desempaquetador:
    """Lleva la cuenta de lo leído, que vale para toda la entrega con sus zips anidados."""

    def __init__(self) -> None:
        self.archivos = Archivos()
        self.bytes_libres = MAXIMO_DE_MB * 2**20
        self.vistos = 0
        self.anexos: dict[str, bytes] = {}
        self.bytes_para_anexos = MAXIMO_DE_ANEXOS
        self.fotos: list[str] = []

    def leer(self, origenes: list[Origen], prefijo: str, nivel: int) -> None:
        origenes = _propios(origenes)
        # El zip que envuelve la entrega no cuenta como uno de sus archivos.
        self.vistos += len(origenes) if nivel or len(origenes) > 1 else 0
        if self.vistos > MAXIMO_DE_ARCHIVOS:
            raise EntregaIlegible(f"La entrega tiene más de {MAXIMO_DE_ARCHIVOS} archivos.")
        for nombre, abrir in origenes:
            nombre = prefijo + nombre
            if _OTRO_FORMATO.search(nombre):
                self._anotar(nombre, _NO_ES)
            elif nombre.lower().endswith(".zip"):
                if datos := self._bytes(nombre, abrir):
                    self._zip(nombre, datos, nivel + 1)
            elif CODIGO.search(nombre) and not _oculto(nombre):
                if datos := self._bytes(nombre, abrir):
                    self.archivos.contenido[nombre] = datos
            else:
                self._anexo(nombre, abrir)
                if _FOTO.search(nombre) and not _oculto(nombre):
                    self.fotos.append(nombre)

    def _anexo(self, nombre: str, abrir: Callable[[], IO[bytes]]) -> None:
        """Uno que no cabe o no se puede leer se omite: si hacía falta, lo dirá su función."""
        cabe = max(0, min(MAXIMO_POR_ANEXO, self.bytes_para_anexos))
        try:
            with abrir() as archivo:
                datos = archivo.read(cabe + 1)
        except Exception:
            return
        self.bytes_para_anexos -= len(datos)
        if _cuaderno_json(nombre, datos):
            if datos := self._bytes(nombre, abrir):
                self.archivos.contenido[nombre] = datos
        elif 0 < len(datos) <= cabe:
            self.anexos[nombre] = datos

    def _anotar(self, nombre: str, causa: str) -> None:
        self.archivos.ilegibles.append(f"{recortado(nombre)} {causa}.")

    def _bytes(self, nombre: str, abrir: Callable[[], IO[bytes]]) -> bytes:
        try:
            with abrir() as archivo:
                datos = b"".join(self._bloques(archivo))
        except EntregaIlegible:
            raise
        except Exception:  # `zipfile` y `zlib` avisan de un daño con muchas excepciones distintas
            causa = "está dañado, cifrado o sin permiso, es un enlace o usa una compresión inusual"
            self._anotar(nombre, f"no se puede leer: {causa}")
            return b""
        if not datos and not nombre.endswith("__init__.py"):
            self._anotar(nombre, "está vacío")
        return datos

    def _bloques(self, archivo: IO[bytes]) -> Iterator[bytes]:
        while bloque := archivo.read(2**18):
            self.bytes_libres -= len(bloque)
            if self.bytes_libres < 0:
                raise EntregaIlegible(f"La entrega ocupa más de {MAXIMO_DE_MB} MB descomprimida.")
            yield bloque

    def _zip(self, nombre: str, datos: bytes, nivel: int) -> None:
        if nivel > MAXIMO_DE_ZIPS_ANIDADOS:
            raise EntregaIlegible(f"Hay más de {MAXIMO_DE_ZIPS_ANIDADOS} zips uno dentro de otro.")
        try:
            paquete = zipfile.ZipFile(io.BytesIO(datos))
        except Exception:
            self._anotar(nombre, "está incompleto o no es un zip")
            return
        if nivel == 1:  # del zip que envuelve la entrega cuenta lo que trae, y no él además
            self.bytes_libres += len(datos)
        miembros = {m.filename.replace("\\", "/"): m for m in paquete.infolist()}
        origenes = _propios([(n, partial(abrir_miembro, paquete, m)) for n, m in miembros.items()])
        for propio, _ in origenes:
            if causa := peligro(miembros[propio]):
                raise EntregaIlegible(causa)
        self.leer([o for o in origenes if not o[0].endswith("/")], f"{nombre}/", nivel)


def comprimir(archivos: Iterable[tuple[str, bytes]]) -> bytes:
    """Un zip sin fechas: los mismos archivos dan los mismos bytes."""
    datos = io.BytesIO()
    with zipfile.ZipFile(datos, "w") as paquete:
        for nombre, contenido in archivos:
            miembro = zipfile.ZipInfo(codificable(nombre))
            miembro.external_attr = 0o100644 << 16
            paquete.writestr(miembro, contenido, zipfile.ZIP_DEFLATED)
    return datos.getvalue()
