"""Mide cuánto acierta el corrector: `python -m benchmarks.precision`.

La tabla sale por la salida estándar, y cada desacierto por la de errores. Termina con 1 si alguna
respuesta recibe una nota equivocada, o si una entrega que no calcula nada pasa de 3 puntos.
"""

from __future__ import annotations

import argparse
import secrets
import sys
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from autograder import cargar
from autograder.disco import leer_toml
from autograder.docente.autoria import catalogo
from autograder.docente.autoria.catalogo import Variante
from autograder.docente.autoria.soluciones import SEMILLA_PUBLICA
from autograder.resultado import ResultadoFuncion
from benchmarks import a_ciegas
from benchmarks.disparates import disparates, puntos_de
from benchmarks.mutantes import mutantes
from benchmarks.variantes import corregir, semillas_que_aprueba

MAXIMO_DE_UN_DISPARATE = 3


class Medicion:
    """Cada parte imprime sus filas de la tabla."""

    def __init__(self, procesos: Executor, semillas: list[int], tandas: list[int]) -> None:
        self.procesos, self.semillas, self.tandas = procesos, semillas, tandas
        self.notas_equivocadas = 0

    def notas(
        self, que: str, variantes: Sequence[Variante], buenas: bool, con_los_publicos: bool = True
    ) -> None:
        """Cuenta las que reciben el veredicto debido con todos los juegos de casos."""
        semillas = [SEMILLA_PUBLICA] * con_los_publicos + self.semillas
        aprobar = partial(semillas_que_aprueba, semillas=semillas)
        aprobadas = self.procesos.map(aprobar, variantes, chunksize=20)
        injustas = [
            (variante, f"nota injusta con las semillas {suyas[:3]}")
            for variante, pasa in zip(variantes, aprobadas, strict=True)
            if (suyas := [s for s in semillas if (s in pasa) != buenas])
        ]
        self.notas_equivocadas += len(injustas)
        _listar(injustas)
        veredicto = "con todos los puntos" if buenas else "que pierden puntos"
        _fila(f"{que} {veredicto}", len(variantes) - len(injustas), len(variantes))

    def diagnosticar(self, que: str, malas: Sequence[Variante]) -> list[ResultadoFuncion]:
        """Las califica con los casos secretos, y da lo que dice `comprobar` de cada una."""
        self.notas(que, malas, buenas=False, con_los_publicos=False)
        resultados = list(self.procesos.map(corregir, malas, chunksize=20))
        pares = zip(malas, resultados, strict=True)
        aprobadas = [(mala, "aprueba en el kit") for mala, r in pares if r.puntos == r.maximo]
        self.notas_equivocadas += len(aprobadas)
        _listar(aprobadas)
        return resultados

    def catalogos(self) -> None:
        """Los errores y las alternativas de `soluciones/`."""
        self.notas("Catálogo: buenas", catalogo.alternativas(cargar()), buenas=True)
        errores = catalogo.errores(cargar())
        pares = zip(errores, self.diagnosticar("Catálogo: malas", errores), strict=True)
        otros = [(error, r.diagnostico) for error, r in pares if r.diagnostico != error.nombre]
        _listar(otros)
        _fila("Catálogo: malas con su nombre", len(errores) - len(otros), len(errores))

    def mutacion(self) -> None:
        """Los cambios mecánicos de las soluciones."""
        listados, todos = leer_toml(Path(__file__).with_name("equivalentes.toml")), mutantes()
        equivalentes = [m for m in todos if m.nombre in listados.get(m.funcion, ())]
        self.notas("Mutantes equivalentes", equivalentes, buenas=True)
        self.notas("Los demás mutantes", [m for m in todos if m not in equivalentes], buenas=False)

    def ciegas(self) -> None:
        """Las tandas de `a_ciegas`."""
        for numero in self.tandas:
            tanda = f"Tanda {numero}:"
            buenas, malas = (
                a_ciegas.respuestas(a_ciegas.CARPETA / f"{cuales}_{numero}.toml")
                for cuales in ("correctas", "errores")
            )
            self.notas(f"{tanda} buenas", buenas, buenas=True)
            pares = list(zip(malas, self.diagnosticar(f"{tanda} malas", malas), strict=True))
            juzgadas = [(mala, mala.juicio(r), r.diagnosticos) for mala, r in pares]
            _listar((m, f"{j} {nombres}") for m, j, nombres in juzgadas if j != "concreto")
            for cuantos, cuales in ((0, "todas"), (1, "con un error"), (2, "con dos errores")):
                juicios = [juicio for m, juicio, _ in juzgadas if cuantos in (0, m.errores)]
                for juicio in ("concreto", "falso"):
                    _fila(
                        f"{tanda} mensaje {juicio}, {cuales}", juicios.count(juicio), len(juicios)
                    )
            puntos = [r.puntos for mala, r in pares if mala.errores == 1 and not mala.lanza]
            _fila(f"{tanda} cero, con un error y sin excepción", puntos.count(0), len(puntos))

    def disparates(self) -> None:
        """Las entregas que no calculan nada."""
        entregas = disparates()
        puntuar = partial(puntos_de, semilla=next(iter(self.semillas), SEMILLA_PUBLICA))
        puntos = dict(zip(entregas, self.procesos.map(puntuar, entregas.values()), strict=True))
        mejor = max(puntos, key=puntos.__getitem__)
        self.notas_equivocadas += puntos[mejor] > MAXIMO_DE_UN_DISPARATE
        _fila(f"Puntos del mejor de {len(puntos)} disparates ({mejor})", puntos[mejor], 100)


def _listar(fallos: Iterable[tuple[Variante, object]]) -> None:
    for variante, detalle in fallos:
        print(f"  {variante.funcion}.{variante.nombre}: {detalle}", file=sys.stderr)


def _fila(que: str, cuantas: float, total: int) -> None:
    if total:
        print(f"| {que} | {cuantas:g} de {total} | {100 * cuantas / total:.1f} % |", flush=True)


def main() -> int:
    """Imprime la tabla de las partes que se pidan."""
    partes, tandas = ["catalogos", "mutacion", "ciegas", "disparates"], a_ciegas.tandas()
    analizador = argparse.ArgumentParser(description=__doc__)
    analizador.add_argument("--semillas", type=int, default=3, help="cuántas semillas nuevas")
    analizador.add_argument("--solo", choices=partes, nargs="+", default=partes)
    analizador.add_argument("--tandas", type=int, choices=tandas, nargs="+", default=tandas)
    analizador.add_argument("--procesos", type=int, help="por defecto, uno por núcleo")
    opciones = analizador.parse_args()
    semillas = [secrets.randbits(32) for _ in range(opciones.semillas)]
    print("| Qué | Cuántas | Proporción |\n|---|---|---|")
    with ProcessPoolExecutor(opciones.procesos, mp_context=get_context("spawn")) as procesos:
        medicion = Medicion(procesos, semillas, opciones.tandas)
        for parte in opciones.solo:
            getattr(medicion, parte)()
    return int(medicion.notas_equivocadas > 0)


if __name__ == "__main__":
    sys.exit(main())
