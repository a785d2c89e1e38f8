"""La carpeta de salida: un solo escritor a la vez, y ningún archivo a medio escribir."""

from __future__ import annotations

import errno
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from autograder.disco import reemplazar
from autograder.errores import ErrorDeUso

INTERNA = ".calificar"
PRODUCTOS = (
    "informe.html",
    "notas.csv",
    "notas.xlsx",
    "estudiantes",
    "subir",
    "secciones",
    "parecidos.csv",
)
"""Lo que cada ejecución rehace. Del resto de la carpeta no se toca nada."""
A_MEDIAS = f"{INTERNA}/a_medias"
"""Existe mientras se cambian unos productos por otros."""
LIBRO = f"{INTERNA}/libro"
"""Existe si la carpeta es la del libro de un periodo, y guarda sus ajustes."""
_ESPERA = 5
"""Los segundos que se espera a que otro suelte la carpeta. La aplicación la usa unos instantes."""
_TALLER = f"{INTERNA}/taller"
_PROPIOS = [
    carpeta + patron
    for carpeta in ("", "secciones/*/")
    for patron in (
        *("informe.html", "notas.csv", "notas.xlsx", "parecidos.csv"),
        *("estudiantes/*.json", "estudiantes/*.html"),
        *("subir/moodle.csv", "subir/canvas.csv", "subir/retroalimentacion.zip"),
    )
]


@dataclass(frozen=True)
class Salida:
    """Una carpeta de resultados. Los nombres de sus archivos son relativos a ella."""

    carpeta: Path
    avisar: Callable[[int, int], None] | None = None
    """Recibe cuántas entregas van corregidas, y de cuántas."""

    @property
    def interna(self) -> Path:
        return self.carpeta / INTERNA

    def leer(self, nombre: str) -> bytes:
        """El contenido de un archivo de la carpeta."""
        return (self.carpeta / _en_disco(nombre)).read_bytes()

    def escribir(self, nombre: str, contenido: bytes) -> None:
        """Escribe un archivo de una vez."""
        reemplazar(self.carpeta / _en_disco(nombre), contenido)

    def publicar(self, archivos: Iterable[tuple[str, bytes]]) -> None:
        """Sustituye los productos de la carpeta por esos archivos: o todos, o ninguno."""
        taller = self.carpeta / _TALLER
        shutil.rmtree(taller, ignore_errors=True)
        taller.mkdir()
        try:
            sobran = {r for patron in _PROPIOS for r in self.carpeta.glob(patron) if r.is_file()}
            cambios: dict[Path, Path | None] = {}
            for numero, (nombre, contenido) in enumerate(archivos):
                sobran.discard(destino := self.carpeta / _en_disco(nombre))
                with _con_su_nombre(destino):
                    if not destino.is_file() or destino.read_bytes() != contenido:
                        (nuevo := taller / f"{numero}").write_bytes(contenido)
                        cambios[destino] = nuevo
            self._cambiar(dict.fromkeys(sorted(sobran)) | cambios, taller)
        finally:
            shutil.rmtree(taller, ignore_errors=True)
        for ruta in sorted(self.carpeta.glob("secciones/**/"), reverse=True):
            with suppress(OSError):
                ruta.rmdir()

    def _cambiar(self, cambios: dict[Path, Path | None], taller: Path) -> None:
        """Pone cada archivo nuevo en su destino, o borra el destino. Si uno falla, lo deshace."""
        copias: dict[Path, Path] = {}
        for numero, destino in enumerate(filter(Path.is_file, cambios)):
            with _con_su_nombre(destino):
                copias[destino] = Path(shutil.copy2(destino, taller / f"copia{numero}"))
        marca, hechos = self.carpeta / A_MEDIAS, []
        ya_estaba = marca.exists()
        marca.touch()
        try:
            # Lo que puede estar abierto en una hoja de cálculo, primero; `notas.csv`, al final.
            for destino in sorted(
                cambios, key=lambda r: (r.suffix != ".xlsx", r.name == "notas.csv")
            ):
                with _con_su_nombre(destino):
                    _mover(cambios[destino], destino)
                hechos.append(destino)
        except (ErrorDeUso, KeyboardInterrupt):
            for destino in hechos:
                _mover(copias.get(destino), destino)
            if not ya_estaba:
                marca.unlink()
            raise
        marca.unlink()

    @contextmanager
    def a_prueba(self) -> Iterator[None]:
        """Si el bloque acaba en un `ErrorDeUso`, borra lo que haya creado en `.calificar`."""
        estaban = set(self.interna.rglob("*"))
        try:
            yield
        except ErrorDeUso:
            for ruta in sorted(set(self.interna.rglob("*")) - estaban, reverse=True):
                (ruta.rmdir if ruta.is_dir() else ruta.unlink)()
            raise


@contextmanager
def abrir_salida(
    carpeta: Path, entradas: Iterable[Path] = (), libro: bool = False
) -> Iterator[Salida]:
    """Reserva la carpeta, tras comprobar que escribir en ella no estropea nada del docente."""
    salida = Salida(carpeta.resolve())
    productos = [salida.carpeta / nombre for nombre in PRODUCTOS]
    for entrada in entradas:
        if any(entrada.resolve().is_relative_to(producto) for producto in productos):
            raise ErrorDeUso(f"{entrada} está donde se escriben los resultados: muévelo fuera.")
    if carpeta.exists() and not carpeta.is_dir():
        raise ErrorDeUso(f"{carpeta} es un archivo: --salida debe ser una carpeta.")
    if (carpeta / LIBRO).exists() and not libro:
        raise ErrorDeUso(f"{carpeta} es la carpeta de un libro: elige otra para --salida.")
    ajenos = [producto.name for producto in productos if producto.exists()]
    if ajenos and not salida.interna.is_dir():
        raise ErrorDeUso(
            f"{carpeta} ya contiene {ajenos[0]}, que no viene de calificar en ella: elige otra "
            "carpeta para --salida."
        )
    nueva = not salida.carpeta.exists()
    salida.carpeta.mkdir(parents=True, exist_ok=True)
    salida.interna.mkdir(mode=0o700, exist_ok=True)
    candado = FileLock(salida.interna / "candado")
    try:
        candado.acquire(timeout=_ESPERA)
    except Timeout:
        raise ErrorDeUso(f"Ya se está calificando en {carpeta}: espera a que termine.") from None
    try:
        for borrador in salida.interna.glob("**/.borrador-*"):
            borrador.unlink()
        yield salida
    finally:
        candado.release()
        if nueva and {ruta.name for ruta in salida.interna.iterdir()} <= {"candado"}:
            shutil.rmtree(salida.interna, ignore_errors=True)
            with suppress(OSError):
                salida.carpeta.rmdir()


def _mover(origen: Path | None, destino: Path) -> None:
    if origen is None:
        destino.unlink()
    else:
        destino.parent.mkdir(parents=True, exist_ok=True)
        origen.replace(destino)


@contextmanager
def _con_su_nombre(destino: Path) -> Iterator[None]:
    """El sistema nombraría el archivo temporal, que al docente no le dice nada."""
    try:
        yield
    except OSError as error:
        causa = "ciérralo si está abierto en Excel o en otro programa, o revisa sus permisos"
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            causa = "no queda espacio en el disco"
        raise ErrorDeUso(
            f"No puedo escribir {destino}: {causa}. Los resultados siguen como estaban; repite "
            "después la orden."
        ) from None


def _en_disco(nombre: str) -> str:
    """El nombre en UTF-8, aunque la configuración regional sea otra."""
    return os.fsdecode(nombre.encode())
