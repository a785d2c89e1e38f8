"""En qué se va la CPU al calificar una entrega: `python -m benchmarks.perfil` (en Linux)."""

from __future__ import annotations

import time
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any
from unittest.mock import patch

import psutil

from autograder import cargar
from autograder.correccion import corrector
from autograder.docente.secreto import calificar_entrega
from autograder.entrega.archivos import Archivos
from autograder.trabajador.llamador import Llamador
from autograder.trabajador.procesos import Trabajador
from autograder.trabajador.transporte import Remoto
from benchmarks.borradores import clase_trabajada

PARA_CALENTAR, MEDIDAS = 10, 30


def _cpu(trabajador: Trabajador | None) -> float:
    if trabajador is None:
        return 0.0
    return int(Path(f"/proc/{trabajador.pid}/schedstat").read_text().split()[0]) / 1e9


def _cpu_de_los_hijos() -> float:
    return sum(sum(hijo.cpu_times()[:4]) for hijo in psutil.Process().children(recursive=True))


def _partida(pedido: dict[str, Any]) -> str:
    if pedido["orden"] == "ayudar" or pedido["eleccion"]["prestadas"]:
        return "Repetir, con funciones prestadas, lo que bloquea otra"
    if pedido["orden"] != "llamar":
        return "Ejecutar los cuadernos, con sus celdas sueltas, y los ensayos del diagnóstico"
    if cargar().funciones[pedido["eleccion"]["funcion"]].unidad == "e5_ventas":
        return "Las funciones de la unidad 5, que usan pandas"
    sortea = any(llamada["veces"] > 1 for llamada in pedido["llamadas"])
    return "Las funciones que sortean" if sortea else "Las demás funciones"


def _con_cronometro(objeto: object, nombre: str, segundos: list[float]) -> Any:
    """Un `patch` que anota en `segundos` la CPU propia de cada llamada a esa función."""
    funcion = getattr(objeto, nombre)

    def medida(*argumentos: Any) -> Any:
        inicio = time.process_time()
        try:
            return funcion(*argumentos)
        finally:
            segundos.append(time.process_time() - inicio)

    return patch.object(objeto, nombre, medida)


def main() -> None:
    gasto: dict[str, float] = defaultdict(float)
    pedidos: Counter[str] = Counter()
    pedir = Remoto.pedir

    def medido(transporte: Remoto, pedido: dict[str, Any], *resto: Any) -> Any:
        antes = _cpu(transporte.trabajador)
        respuesta = pedir(transporte, pedido, *resto)
        gasto[_partida(pedido)] += max(0.0, _cpu(transporte.trabajador) - antes)
        pedidos[_partida(pedido)] += 1
        return respuesta

    clase = list(map(Archivos, clase_trabajada(PARA_CALENTAR + MEDIDAS)))
    for archivos in clase[:PARA_CALENTAR]:
        calificar_entrega(archivos, 2)
    propia, ajena = time.process_time(), _cpu_de_los_hijos()
    corregir, compilar, mensajes = list[float](), list[float](), list[float]()
    with (
        patch.object(Remoto, "pedir", medido),
        _con_cronometro(corrector.Corrector, "resultado", corregir),
        _con_cronometro(corrector, "bibliotecas_de", compilar),
        _con_cronometro(Llamador, "_tanda", mensajes),
        _con_cronometro(Llamador, "_preguntar", mensajes),
    ):
        for archivos in clase[PARA_CALENTAR:]:
            calificar_entrega(archivos, 2)
    gasto["Crear y cerrar el trabajador"] = _cpu_de_los_hijos() - ajena - sum(gasto.values())
    gasto["Leer y compilar la entrega"] = (
        time.process_time() - propia - sum(corregir) + sum(compilar)
    )
    gasto["Enviar los pedidos y leer las respuestas"] = sum(mensajes)
    gasto["Comprobar y diagnosticar"] = sum(corregir) - sum(compilar) - sum(mensajes)
    print("| trabajo | por entrega | parte | pedidos |\n|---|---|---|---|")
    for partida, segundos in sorted(gasto.items(), key=lambda par: -par[1]):
        parte, cuantos = segundos / sum(gasto.values()), pedidos[partida] / MEDIDAS
        print(f"| {partida} | {segundos / MEDIDAS:.3f} s | {parte:.0%} | {cuantos:.0f} |")


if __name__ == "__main__":
    main()
