"""Lo que `comprobar` dice a programas de estudiantes reales, para que alguien lo juzgue a ciegas.

`python -m benchmarks.reales ENTREGAS.jsonl TEMARIO mensajes.jsonl` corrige una parte de los
programas, y escribe cada uno con su mensaje. Cada línea de la entrada trae `id`, `unidad`,
`correcta` y `codigo`. Los programas no son de este proyecto, y no están en él.
"""

from __future__ import annotations

import argparse
import hashlib
import json
import time
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from autograder import Temario, cargar
from autograder.correccion.corrector import corregir
from autograder.entrega.archivos import Archivos
from autograder.entrega.trabajo import Trabajo
from autograder.errores import EntregaIlegible
from autograder.estudiante import frases
from autograder.trabajador.procesos import Lanzador


def es_apartada(programa: dict[str, Any]) -> bool:
    """Un tercio de los programas solo sirve para medir: no se mira al ajustar el corrector."""
    return hashlib.sha256(programa["id"].encode()).digest()[0] % 3 == 0


def _corregido(programa: dict[str, Any], temario: Temario, lanzador: Lanzador) -> dict[str, Any]:
    """El programa, sus puntos y el mensaje de cada función que falla."""
    archivos = Archivos({f"{programa['unidad']}.py": programa["codigo"].encode()})
    inicio = time.perf_counter()
    try:
        trabajo = Trabajo(archivos, temario)
        funciones = corregir(trabajo, lanzador, temario.seleccion([programa["unidad"]])).funciones
    except EntregaIlegible as error:
        return programa | {"puntos": None, "mensajes": [str(error)], "diagnosticos": []}
    malas = {nombre: suyo for nombre, suyo in funciones.items() if suyo.estado != "bien"}
    return programa | {
        "segundos": time.perf_counter() - inicio,
        "puntos": sum(suyo.puntos for suyo in funciones.values()),
        "mensajes": [frases.texto(nombre, suyo) for nombre, suyo in malas.items()],
        "diagnosticos": [nombre for suyo in malas.values() for nombre in suyo.diagnosticos],
    }


def main() -> None:
    """Escribe los mensajes, e imprime los recuentos y los tiempos."""
    analizador = argparse.ArgumentParser(description=__doc__)
    for nombre in ("entregas", "temario", "salida"):
        analizador.add_argument(nombre, type=Path)
    analizador.add_argument("--apartados", action="store_true", help="el tercio que solo se mide")
    opciones = analizador.parse_args()
    todos = map(json.loads, opciones.entregas.read_text("utf-8").splitlines())
    programas = [p for p in todos if es_apartada(p) == opciones.apartados]
    temario = cargar(opciones.temario)
    with Lanzador([temario.carpeta]) as lanzador:
        hechos = [_corregido(programa, temario, lanzador) for programa in programas]
    opciones.salida.write_text("".join(f"{json.dumps(hecho)}\n" for hecho in hechos), "utf-8")
    for etiqueta, correcta in (("correctos", True), ("incorrectos", False)):
        suyos = [hecho for hecho in hechos if hecho["correcta"] == correcta]
        fallan = sum(bool(hecho["mensajes"]) for hecho in suyos)
        print(f"Etiquetados como {etiqueta}: {len(suyos)}. Pierden puntos {fallan}.")
    con_error = (h for h in hechos if h["mensajes"] and "segundos" in h)
    segundos = [h["segundos"] for h in con_error if "no_termina" not in h["diagnosticos"]]
    print(
        f"Segundos de los que fallan sin colgarse: mediana {median(segundos):.2f}, "
        f"percentil 95 {quantiles(segundos, n=20)[-1]:.2f}, máximo {max(segundos):.2f}."
    )


if __name__ == "__main__":
    main()
