"""Encuentra y lee los archivos que escribe el autor de un temario."""

from __future__ import annotations

import ast
import re
from functools import lru_cache
from pathlib import Path
from typing import Any

from autograder.disco import leer_texto, leer_toml
from autograder.temario import Temario, en_orden

MARCA = re.compile(r"(?im)^([ \t]*)#+ *(BEGIN|END)[ _]*SOLUTION[ #]*$")
_GUARDA = re.compile(r"if __name__ *==")


@lru_cache(maxsize=8)
def unidades(temario: Temario) -> list[str]:
    """Los nombres de las lecciones, en el orden del curso."""
    return en_orden(
        ruta.stem
        for ruta in temario.carpeta.glob("*.py")
        if not ruta.name.startswith((".", "_"))
        if ruta.with_suffix("").is_dir() or MARCA.search(leer_texto(ruta))
    )


def archivo(unidad: str, nombre: str, temario: Temario) -> Path:
    """Dónde está `casos.py`, `errores.toml` u otro archivo de la unidad, exista o no."""
    return temario.carpeta / unidad / nombre


def toml(unidad: str, nombre: str, temario: Temario) -> dict[str, Any]:
    """El contenido de un TOML de la unidad; vacío si no existe."""
    return leer_toml(archivo(unidad, f"{nombre}.toml", temario))


def leccion(unidad: str, temario: Temario) -> str:
    """El texto de la lección, con sus soluciones."""
    texto = leer_texto(temario.carpeta / f"{unidad}.py")
    return MARCA.sub(lambda marca: f"{marca[1]}### {marca[2].upper()} SOLUTION", texto)


def pistas(unidad: str, temario: Temario) -> dict[str, list[str]]:
    """Las pistas de cada función de la unidad."""
    return toml(unidad, "pistas", temario)


def pregunta(unidad: str, temario: Temario) -> dict[str, str] | None:
    """La `pregunta` escrita de la unidad y su `respuesta`, si la tiene."""
    datos = toml(unidad, "unidad", temario)
    if "pregunta" not in datos:
        return None
    return {"pregunta": datos["pregunta"], "respuesta": datos.get("respuesta", "")}


@lru_cache(maxsize=64)
def celdas_de(unidad: str, temario: Temario) -> list[tuple[str, str]]:
    """El tipo y el texto de cada celda de la lección."""
    inicio, *trozos = re.split(r"^# ?%%(.*)\n", leccion(unidad, temario), flags=re.MULTILINE)
    trozos = ["", inicio, *trozos] if inicio.strip() else trozos
    return [
        ("markdown" if "markdown" in marca else "code", texto.strip("\n"))
        for marca, texto in zip(trozos[::2], trozos[1::2], strict=True)
    ]


@lru_cache(maxsize=64)
def solo_codigo(unidad: str, temario: Temario) -> str:
    """Las definiciones de la unidad, sin prosa, enunciados ni experimentos."""
    texto = leccion(unidad, temario)
    lineas, arbol = texto.split("\n"), ast.parse(texto)
    numeros: set[int] = set()
    for nodo in arbol.body:
        if not _GUARDA.match(lineas[nodo.lineno - 1]):
            numeros.update(suyas := lineas_de(nodo))
            cierre = MARCA.match("\n".join(lineas[suyas.stop :]).lstrip("\n"))
            if cierre:
                numeros.add(lineas.index(cierre[0], suyas.stop))
            if isinstance(nodo, ast.FunctionDef) and ast.get_docstring(nodo) and nodo.body[1:]:
                numeros.difference_update(lineas_de(nodo.body[0]))
    return "".join(f"{lineas[numero]}\n" for numero in sorted(numeros))


def lineas_de(nodo: ast.stmt) -> range:
    """Los índices de las líneas de una sentencia, con sus decoradores."""
    primera = min(parte.lineno for parte in [nodo, *getattr(nodo, "decorator_list", [])])
    return range(primera - 1, nodo.end_lineno or primera)


def linea_con(ruta: Path, *patrones: str) -> str:
    """`ruta:línea` del último patrón, buscando cada uno a partir del anterior; o solo la ruta."""
    texto, posicion, hallado = leer_texto(ruta) if ruta.exists() else "", 0, False
    for patron in patrones:
        if encontrado := re.compile(patron, re.MULTILINE).search(texto, posicion):
            posicion, hallado = encontrado.end(), True
    linea = texto.count("\n", 0, posicion) + 1
    return f"{ruta}:{linea}" if hallado else str(ruta)


def apoyos(unidad: str, temario: Temario) -> list[str]:
    """La unidad y las anteriores que importa, directamente o a través de otra, en orden."""
    todas, usadas = unidades(temario), [unidad]
    for otra in reversed(todas[: todas.index(unidad)]):
        if any(
            re.search(rf"(from|import|,) +{otra}\b", solo_codigo(usada, temario))
            for usada in usadas
        ):
            usadas.insert(0, otra)
    return usadas


def importados(codigo: str) -> dict[str, int]:
    """Los módulos de primer nivel que importa el código, con la línea de su primer `import`."""
    lineas: dict[str, int] = {}
    for nodo in ast.walk(ast.parse(codigo)):
        if isinstance(nodo, ast.Import | ast.ImportFrom):
            nombres = (
                [a.name for a in nodo.names] if isinstance(nodo, ast.Import) else [nodo.module]
            )
            for nombre in filter(None, nombres):
                lineas.setdefault(nombre.partition(".")[0], nodo.lineno)
    return lineas


@lru_cache(maxsize=64)
def auxiliares(unidad: str, temario: Temario) -> dict[str, str]:
    """El código de los módulos que hay junto a la lección y ella importa, directamente o no."""
    hallados: dict[str, str] = {}
    codigos = [leccion(unidad, temario)]
    for codigo in codigos:  # la lista crece mientras se recorre
        for nombre in sorted(importados(codigo).keys() - {*unidades(temario), *hallados}):
            if (ruta := temario.carpeta / f"{nombre}.py").is_file():
                hallados[nombre] = leer_texto(ruta)
                ast.parse(hallados[nombre], ruta)  # si está mal escrito, que el error lo nombre
                codigos.append(hallados[nombre])
    return hallados
