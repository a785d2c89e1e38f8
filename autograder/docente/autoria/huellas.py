"""De qué fuentes sale cada archivo generado, para rehacer solo lo que ha cambiado."""

from __future__ import annotations

import ast
import hashlib
import json
import re
from pathlib import Path

from autograder import valores
from autograder.disco import leer_texto
from autograder.docente.autoria import fuentes, indices, vocabulario
from autograder.temario import VERSION, Temario
from autograder.temario.modulos import con_sus_apoyos

_CONVERSORES = ("lecciones.py", "legible.py", "formulas.py", "preguntas.py")
"""Los módulos que hacen una plantilla de una lección."""


def huellas_de(unidad: str, temario: Temario) -> dict[str, str]:
    """Para cada archivo generado, un resumen de sus fuentes. La prosa no cambia los casos."""

    def textos(*nombres: str) -> list[str]:
        rutas = [fuentes.archivo(unidad, nombre, temario) for nombre in nombres]
        return [leer_texto(ruta) if ruta.exists() else "" for ruta in rutas]

    def con_apoyos(ruta: Path) -> list[str]:
        return [leer_texto(r) for r in con_sus_apoyos(ruta) if r.parent.name != "publico"]

    leccion = fuentes.leccion(unidad, temario)
    auxiliares = [
        c for u in fuentes.apoyos(unidad, temario) for c in fuentes.auxiliares(u, temario).values()
    ]
    generadores = con_apoyos(fuentes.archivo(unidad, "casos.py", temario))
    errores, alternativas = textos("errores.toml", "alternativas.toml")
    propio = re.sub(" *### END SOLUTION\n", "", fuentes.solo_codigo(unidad, temario))
    ajenas = _otras_unidades(unidad, "".join(generadores), temario)

    def con_lo_que_usan(*suyos: str) -> list[str]:
        suyos = (*generadores, propio, *auxiliares, *suyos)
        return [*suyos, *_lo_que_se_usa("\n".join(suyos), ajenas, temario)]

    partes = {
        "plantillas": [leccion, *(leer_texto(Path(__file__).with_name(n)) for n in _CONVERSORES)],
        "unidad": [
            leccion,
            *auxiliares,
            *textos("pistas.toml", "unidad.toml"),
            *fuentes.apoyos(unidad, temario),
        ],
        "casos": [
            *con_lo_que_usan(),
            *map(leer_texto, vocabulario.archivos(unidad, temario)),
            # Estos dos deciden qué se guarda de cada valor esperado.
            *(leer_texto(Path(str(modulo.__file__))) for modulo in (valores, indices)),
            leer_texto(Path(__file__).with_name("contraste.py")),
        ],
        "errores": con_lo_que_usan(errores),
        "revision": con_lo_que_usan(
            errores, alternativas, *con_apoyos(temario.comprobaciones(unidad))
        ),
    }
    return {
        parte: hashlib.sha256(json.dumps(suyos).encode()).hexdigest()[:16]
        for parte, suyos in partes.items()
    }


def guardada(unidad: str, parte: str, temario: Temario) -> str | None:
    """La huella de las fuentes con que se generó un archivo; `None` si hay que rehacerlo."""
    try:
        guardado = json.loads(temario.generado(unidad, parte).read_bytes())
        return guardado["huella"] if guardado["version"] == VERSION else None
    except (OSError, ValueError, KeyError, TypeError):
        return None


def _otras_unidades(unidad: str, generadores: str, temario: Temario) -> list[str]:
    """Las que importa su lección, y aquellas cuyas soluciones citan sus casos."""
    citadas = re.findall(r"(?:referencia\.|resolver\(.)(\w+)", generadores)
    usadas = {*fuentes.apoyos(unidad, temario)}
    for otra in fuentes.unidades(temario) if citadas else ():
        if re.search(rf"(?m)^(def )?({'|'.join(citadas)})\b", fuentes.solo_codigo(otra, temario)):
            usadas.update(fuentes.apoyos(otra, temario))
    return sorted(usadas - {unidad})


def _lo_que_se_usa(texto: str, unidades: list[str], temario: Temario) -> list[str]:
    """Las sentencias de esas unidades, salvo las funciones que nadie nombra desde ese texto.

    Así, añadir un ejercicio a la primera unidad no obliga a regenerar todas las demás.
    """
    sentencias = []
    for unidad in unidades:
        codigo = fuentes.solo_codigo(unidad, temario)
        lineas = codigo.split("\n")
        for nodo in ast.parse(codigo).body:
            nombre = ""  # lo que no es un simple `def` hace algo al ejecutarse, y cuenta siempre
            if isinstance(nodo, ast.FunctionDef) and not nodo.decorator_list:
                nombre = nodo.name
            sentencias.append((nombre, "\n".join(lineas[n] for n in fuentes.lineas_de(nodo))))
    nombres, vistos = {"", *re.findall(r"\w+", texto)}, set[str]()
    while nuevos := nombres - vistos:
        vistos |= nuevos
        nombres.update(re.findall(r"\w+", " ".join(s for n, s in sentencias if n in nuevos)))
    return [sentencia for nombre, sentencia in sentencias if nombre in nombres]
