"""Anota los puntos y los diagnósticos de cada respuesta conocida, para comparar dos versiones.

`python -m benchmarks.registro antes.json` escribe el registro. Tras un cambio,
`python -m benchmarks.registro ahora.json --contra antes.json` lista lo que ya no es igual.
"""

from __future__ import annotations

import argparse
import json
import re
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from autograder import ResultadoFuncion, cargar
from autograder.docente.autoria import catalogo
from autograder.docente.autoria.catalogo import Variante
from autograder.docente.secreto import calificar_entrega
from autograder.entrega.archivos import Archivos
from benchmarks import a_ciegas, variantes
from benchmarks.borradores import clase_trabajada
from benchmarks.mutantes import mutantes

SEMILLAS, ENTREGAS = (1, 2, 3), 100


def _respuestas() -> dict[str, Variante]:
    """Los catálogos, los mutantes y las tandas a ciegas, por `conjunto/función/nombre/número`."""
    conjuntos: dict[str, Any] = {
        "alternativas": catalogo.alternativas(cargar()),
        "errores": catalogo.errores(cargar()),
        "mutantes": mutantes(),
    }
    for ruta in sorted(a_ciegas.CARPETA.glob("*_[0-9]*.toml")):
        conjuntos[ruta.stem] = a_ciegas.respuestas(ruta)
    todas, veces = {}, Counter[str]()
    for conjunto, suyas in conjuntos.items():
        for variante in suyas:
            veces[clave := f"{conjunto}/{variante.funcion}/{variante.nombre}"] += 1
            todas[f"{clave}/{veces[clave]}"] = variante
    return todas


def _campos(resultado: ResultadoFuncion, *otros: str) -> dict[str, Any]:
    nombres = ("puntos", "estado", "diagnosticos", "mensaje", *otros)
    return {nombre: getattr(resultado, nombre) for nombre in nombres}


def _de_una_respuesta(variante: Variante) -> dict[str, Any]:
    resultado = variantes.corregir(variante)
    return _campos(resultado) | {
        "comprobaciones": [comprobacion.puntos for comprobacion in resultado.comprobaciones],
        "secretos": variantes.puntos(variante, SEMILLAS),
    }


def _de_una_entrega(archivos: dict[str, bytes]) -> dict[str, Any]:
    funciones = calificar_entrega(Archivos(archivos), SEMILLAS[0]).funciones
    return {nombre: _campos(suyo, "bloqueada_por", "dudas") for nombre, suyo in funciones.items()}


def main() -> int:
    """Termina con 1 si hay diferencias."""
    analizador = argparse.ArgumentParser(description=__doc__)
    analizador.add_argument("salida", type=Path)
    analizador.add_argument("--contra", type=Path, help="un registro anterior")
    analizador.add_argument("--solo", default="", help="una expresión regular para las claves")
    opciones = analizador.parse_args()
    elegidas = {c: v for c, v in _respuestas().items() if re.search(opciones.solo, c)}
    clase = clase_trabajada(ENTREGAS if re.search(opciones.solo, "clase") else 0)
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as procesos:
        hechas = procesos.map(_de_una_respuesta, elegidas.values(), chunksize=10)
        registro = dict(zip(elegidas, hechas, strict=True))
        for numero, funciones in enumerate(procesos.map(_de_una_entrega, clase)):
            registro |= {f"clase/{numero}/{nombre}": suyo for nombre, suyo in funciones.items()}
    opciones.salida.write_text(json.dumps(registro, indent=0), "utf-8")
    antes = json.loads(opciones.contra.read_bytes()) if opciones.contra else {}
    cambios = [
        f"{clave} {campo}: {antes[clave][campo]!r} → {valor!r}"
        for clave in sorted(registro.keys() & antes.keys())
        for campo, valor in registro[clave].items()
        if valor != antes[clave][campo]
    ]
    print(*cambios, f"{len(registro)} resultados, {len(cambios)} diferencias.", sep="\n")
    return int(bool(cambios))


if __name__ == "__main__":
    sys.exit(main())
