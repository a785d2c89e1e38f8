"""En qué se va la CPU al calificar una entrega: `python -m benchmarks.perfil` (en Linux)."""

from __future__ import annotations

import time
from collections import Counter
from pathlib import Path
from typing import Any
from unittest.mock import patch

import psutil

from autograder.docente.secreto import calificar_entrega
from autograder.entrega.archivos import Archivos
from autograder.trabajador.llamador import LlamadorRemoto
from autograder.trabajador.procesos import Trabajador
from benchmarks.borradores import clase_trabajada

PARA_CALENTAR, MEDIDAS = 10, 30


def _cpu(trabajador: Trabajador) -> float:
    return int(Path(f"/proc/{trabajador.pid}/schedstat").read_text().split()[0]) / 1e9


def _cpu_de_los_hijos() -> float:
    return sum(sum(hijo.cpu_times()[:4]) for hijo in psutil.Process().children(recursive=True))


def _partida(llamador: LlamadorRemoto, pedido: dict[str, Any]) -> str:
    assert llamador.programa
    funcion = llamador.programa.trabajo.temario.funciones[llamador.programa.funcion]
    if pedido["orden"] in ("cargar", "elegir"):
        return "Ejecutar los cuadernos, con sus celdas sueltas y sus experimentos editados"
    if pedido["orden"] == "ayudar" or llamador.programa.prestadas:
        return "Repetir, con funciones prestadas, lo que bloquea otra"
    if funcion.unidad == "e5_ventas":
        return "Las llamadas de la unidad 5, que usan pandas"
    return "Los sorteos" if pedido.get("veces", 1) > 1 else "Las demás llamadas"


def main() -> None:
    gasto: Counter[str] = Counter()
    conversar = LlamadorRemoto._conversar

    def medido(llamador: LlamadorRemoto, trabajador: Trabajador, pedido: Any, plazo: float) -> Any:
        antes = _cpu(trabajador)
        respuesta = conversar(llamador, trabajador, pedido, plazo)
        gasto[_partida(llamador, pedido)] += round(1e6 * (_cpu(trabajador) - antes))
        return respuesta

    clase = list(map(Archivos, clase_trabajada(PARA_CALENTAR + MEDIDAS)))
    for archivos in clase[:PARA_CALENTAR]:
        calificar_entrega(archivos, 1)
    propia, ajena = time.process_time(), _cpu_de_los_hijos()
    with patch.object(LlamadorRemoto, "_conversar", medido):
        for archivos in clase[PARA_CALENTAR:]:
            calificar_entrega(archivos, 1)
    resto = round(1e6 * (_cpu_de_los_hijos() - ajena)) - gasto.total()
    gasto["Crear, confinar y cerrar el trabajador"] = resto
    gasto["Fuera del trabajador: leer, comparar y diagnosticar"] = round(
        1e6 * (time.process_time() - propia)
    )
    print("| trabajo | por entrega | parte |\n|---|---|---|")
    for partida, microsegundos in gasto.most_common():
        segundos = microsegundos / 1e6 / MEDIDAS
        print(f"| {partida} | {segundos:.2f} s | {microsegundos / gasto.total():.0%} |")


if __name__ == "__main__":
    main()
