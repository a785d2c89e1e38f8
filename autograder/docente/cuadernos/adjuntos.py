"""Los datos y los módulos que acompañan a los cuadernos de un docente.

El código de cada entrega puede leerlos. Se reparten a los estudiantes, salvo los reservados.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from fnmatch import fnmatch
from pathlib import Path

from autograder.disco import PRIVADA, leer_texto
from autograder.docente.calificacion.salida import INTERNA
from autograder.docente.cuadernos.original import Original
from autograder.docente.cuadernos.personales import parece_de_estudiantes
from autograder.docente.tarea.cursos import CONFIGURACION, LIBRO_DEL_CURSO

PORTADA = "temario.toml"
_DEL_DOCENTE = (PORTADA, CONFIGURACION, LIBRO_DEL_CURSO, "ajustes.toml", "autotests.yml")
_ENLACE = re.compile(r"""(?:\]\(|src=["'])([^)"']+)""")
_NO_ES_MATERIAL = ("pyvenv.cfg", INTERNA, PRIVADA)
"""Delatan un entorno de Python, una carpeta de resultados o una ya repartida."""


def adjuntos_de(ruta: Path, originales: Sequence[Original], ignorar: list[str]) -> dict[str, Path]:
    """Los de una carpeta, como en nbgrader.

    De los que hay junto a un cuaderno suelto, solo los que nombra: a su lado puede estar la lista
    de la clase, o las entregas.
    """
    carpeta = ruta if ruta.is_dir() else ruta.parent
    sobran = [*ignorar, "*.ipynb", ".*", *_DEL_DOCENTE]
    entradas = _entradas(carpeta, sobran)
    if not ruta.is_dir():
        entradas = _usadas(entradas, originales)
    archivos = (archivo for entrada in entradas for archivo in _archivos(entrada, sobran))
    return {archivo.relative_to(carpeta).as_posix(): archivo for archivo in archivos}


def apartados(carpeta: Path, originales: Sequence[Original], adjuntos: Collection[str]) -> set[str]:
    """Los que parecen entregas o listas de clase, y ningún cuaderno nombra."""
    raices = {nombre: carpeta / nombre.partition("/")[0] for nombre in adjuntos}
    sin_usar = set(raices.values())
    sin_usar -= set(_usadas(sorted(sin_usar), originales))
    de_entregas = {raiz for raiz in sin_usar if raiz.is_dir() and parece_de_estudiantes(raiz)}
    texto = "\n".join(c.resuelta for o in originales for c in o.celdas).replace("#", " ")

    def se_aparta(ruta: Path, raiz: Path) -> bool:
        return raiz in de_entregas or (parece_de_estudiantes(ruta) and not _se_nombra(ruta, texto))

    return {n for n, raiz in raices.items() if raiz in sin_usar and se_aparta(carpeta / n, raiz)}


def reservados(cuaderno: Path, original: Original, adjuntos: Collection[str]) -> list[str]:
    """Los de un cuaderno suelto que solo nombran su solución o sus pruebas ocultas."""
    publicado = "\n".join(celda.publicada for celda in original.celdas).replace("#", " ")
    oculto = "\n".join(c.completa.split("\n")[n - 1] for c in original.celdas for n in c.ocultas)
    raices = {nombre: cuaderno.parent / nombre.partition("/")[0] for nombre in adjuntos}
    visibles = _nombradas(sorted(set(raices.values())), publicado)

    def se_reparte(ruta: Path, raiz: Path) -> bool:
        if raiz in visibles and (ruta == raiz or not _se_nombra(ruta, oculto)):
            return True
        return _se_nombra(ruta, publicado)

    return [n for n, raiz in raices.items() if not se_reparte(cuaderno.parent / n, raiz)]


def _entradas(carpeta: Path, sobran: list[str]) -> list[Path]:
    return [
        ruta
        for ruta in sorted(carpeta.iterdir())
        if not any(fnmatch(ruta.name, patron) for patron in sobran)
        if ruta.is_file() or (ruta.is_dir() and not any(map(Path.exists, _marcas(ruta))))
    ]


def _marcas(carpeta: Path) -> list[Path]:
    return [carpeta / marca for marca in _NO_ES_MATERIAL]


def _archivos(ruta: Path, sobran: list[str]) -> Iterator[Path]:
    if ruta.is_file():
        yield ruta
        return
    for entrada in _entradas(ruta, sobran):
        yield from _archivos(entrada, sobran)


def _usadas(entradas: list[Path], originales: Sequence[Original]) -> list[Path]:
    """Las que nombra el código de esos cuadernos, o enlaza su texto."""
    celdas = [celda for original in originales for celda in original.celdas]
    textos = [celda.resuelta for celda in celdas if celda.tipo == "code"]
    # De la prosa solo cuentan sus enlaces: puede nombrar la carpeta en la que se entrega.
    textos += [enlace for celda in celdas for enlace in _ENLACE.findall(celda.resuelta)]
    return _nombradas(entradas, "\n".join(textos))


def _nombradas(entradas: list[Path], texto: str) -> list[Path]:
    """Las que nombra ese texto, o un módulo al que nombra."""
    nombradas: list[Path] = []
    while nuevas := [e for e in entradas if e not in nombradas and _se_nombra(e, texto)]:
        nombradas += nuevas
        modulos = [m for e in nuevas for m in ([e] if e.is_file() else e.rglob("*.py"))]
        texto = "\n".join(leer_texto(modulo) for modulo in modulos if modulo.suffix == ".py")
    return sorted(nombradas)


def _se_nombra(entrada: Path, texto: str) -> bool:
    nombre = re.escape(entrada.name)
    if entrada.is_dir() or entrada.suffix == ".py":
        modulo = re.escape(entrada.stem)
        if re.search(rf"(?m)^\s*(from +|import +([\w. ]+, *)*){modulo}\b", texto):
            return True
    texto = re.sub(r"(?m)^\s*#.*", "", texto)
    if entrada.is_dir():
        return bool(re.search(rf"""(?<![\w-]){nombre}[/\\]|["'/]{nombre}["']""", texto))
    # Un nombre que se calcula, como f"tabla_{n}.csv". Con «*.csv» iría también la lista.
    moldes = re.findall(r"""["'](?:\./)?(\w[^"'\n*{]*[*{][^"'\n]*\.\w+)["']""", texto)
    calculado = any(fnmatch(entrada.name, re.sub(r"\{.*?\}", "*", molde)) for molde in moldes)
    return calculado or bool(re.search(rf"(?<![\w-]){nombre}(?![\w-])", texto))
