"""Cuántas entregas reciben una hoja de control entera, y si su clave es cierta y no se adivina.

`python -m benchmarks.control [--reales ENTREGAS.jsonl TEMARIO] [--muestra DIR]`. Con `--muestra`
deja 100 preguntas, o las de `--preguntas`, con el código y sin él, para que las conteste
alguien que no ve la clave.
"""

from __future__ import annotations

import argparse
import json
import re
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random

from autograder import Temario, cargar
from autograder.control.hoja import MINIMO, Examinador
from autograder.control.pagina import Hoja
from autograder.control.pregunta import LETRAS, Pregunta
from autograder.correccion.corrector import corregir
from autograder.docente.autoria import sinteticas
from autograder.docente.autoria.soluciones import resolver_caso
from autograder.entrega.archivos import Archivos
from autograder.entrega.trabajo import Trabajo
from autograder.trabajador.procesos import Lanzador
from autograder.trabajador.transporte import Remoto
from benchmarks import a_ciegas
from benchmarks.confirmar import Impresa, ciertas

INDEPENDIENTES = Path(__file__).with_name("independientes")
ADIVINAS = {
    "la primera": lambda textos: 0,
    "la última": lambda textos: len(textos) - 1,
    "la más larga": lambda textos: textos.index(max(textos, key=len)),
    "la más corta": lambda textos: textos.index(min(textos, key=len)),
    "la más parecida a las demás": lambda textos: textos.index(
        max(textos, key=lambda t: sum(_en_comun(t, otro) for otro in textos if otro != t))
    ),
}


@dataclass
class Tarea:
    """Una entrega, y las funciones por las que se le puede preguntar."""

    nombre: str
    archivos: dict[str, bytes]
    temario: Temario
    funciones: list[str]


def _en_comun(uno: str, otro: str) -> float:
    unas, otras = (Counter(re.findall(r"[-\w./]+", texto)) for texto in (uno, otro))
    return (unas & otras).total() / max(1, (unas | otras).total())


def _independientes(por_unidad: bool) -> Iterator[Tarea]:
    temario = cargar()
    unidades = [[nombre] for nombre, unidad in temario.unidades.items() if not unidad.opcional]
    for ruta in sorted(INDEPENDIENTES.glob("s*.txt")):
        for cuales in unidades if por_unidad else [[]]:
            archivos = {"todo.py": ruta.read_bytes()}
            yield Tarea(f"{ruta.stem} {cuales}", archivos, temario, temario.seleccion(cuales))


def _de_las_tandas(patron: str, sola: bool) -> Iterator[Tarea]:
    """Cada respuesta, en su unidad y con las demás funciones resueltas."""
    temario = cargar()
    for ruta in sorted(a_ciegas.CARPETA.glob(patron)):
        for suya in a_ciegas.respuestas(ruta):
            funciones = [suya.funcion] if sola else temario.seleccion([suya.unidad])
            nombre = f"{ruta.stem} {suya.funcion}.{suya.nombre}"
            yield Tarea(nombre, sinteticas.entrega(temario, [suya]), temario, funciones)


def _reales(entregas: Path, carpeta: Path, correctos: bool) -> Iterator[Tarea]:
    temario = cargar(carpeta)
    programas = [json.loads(linea) for linea in entregas.read_text("utf-8").splitlines()]
    for suyo in [p for p in programas if p["correcta"] == correctos][:: 1 if correctos else 6]:
        archivos = {f"{suyo['unidad']}.py": suyo["codigo"].encode()}
        yield Tarea(suyo["id"], archivos, temario, temario.seleccion([suyo["unidad"]]))


def hoja_de(tarea: Tarea, lanzador: Lanzador) -> tuple[Hoja, float]:
    """La hoja, y los segundos que cuesta hacerla con la entrega ya corregida."""
    trabajo = Trabajo(Archivos(tarea.archivos), tarea.temario)
    resultados = corregir(trabajo, lanzador, tarea.funciones).funciones
    inicio, solucion = time.perf_counter(), partial(resolver_caso, temario=tarea.temario)
    with closing(Remoto(lanzador)) as transporte:
        hoja = Examinador(trabajo, resultados, transporte, solucion).hoja(tarea.nombre)
    return hoja, time.perf_counter() - inicio


def se_confirma(hoja: Hoja, pregunta: Pregunta) -> bool:
    """Si la clave es la única opción cierta, según `confirmar`."""
    codigo = {n: linea for b in hoja.bloques for n, linea in enumerate(b.lineas, b.inicio)}
    opciones = [opcion.texto for opcion in pregunta.opciones]
    impresa = Impresa(pregunta.enunciado, pregunta.cambio, list(pregunta.llamadas), opciones)
    return ciertas(codigo, impresa) == [pregunta.correcta]


def como_texto(hoja: Hoja, pregunta: Pregunta, con_codigo: bool) -> str:
    """Sin el código faltan también la línea nueva y el trozo que cite el enunciado."""
    lineas = [
        f"{i:3} {t}" for b in hoja.bloques for i, t in enumerate(b.lineas, b.inicio)
    ] * con_codigo
    sin_cita = re.sub(r"tiene `.*` cuando", "tiene `…` cuando", pregunta.enunciado)
    lineas.append(pregunta.enunciado if con_codigo else sin_cita)
    lineas += [f"línea nueva: {pregunta.cambio if con_codigo else '…'}"] * bool(pregunta.cambio)
    lineas += pregunta.llamadas
    lineas += [f"{letra}) {o.texto}" for letra, o in zip(LETRAS, pregunta.opciones, strict=True)]
    return "\n".join(lineas)


def _medir(titulo: str, tareas: Iterator[Tarea], lanzador: Lanzador) -> list[Hoja]:
    hojas, segundos, dudosas, total = [], 0.0, 0, 0
    for tarea in tareas:
        hoja, tiempo = hoja_de(tarea, lanzador)
        segundos, total = segundos + tiempo, total + 1
        if len(hoja.preguntas) < MINIMO:
            print(f"  Sin hoja: {tarea.nombre}", flush=True)
            continue
        hojas.append(hoja)
        for pregunta in (p for p in hoja.preguntas if not se_confirma(hoja, p)):
            dudosas += 1
            print(f"  Sin confirmar, con {pregunta.letra}: {tarea.nombre}")
            print(como_texto(hoja, pregunta, True))
    preguntas = sum(len(hoja.preguntas) for hoja in hojas)
    print(
        f"| {titulo} | {len(hojas)} de {total} | {preguntas - dudosas} de {preguntas} | "
        f"{segundos / total:.1f} s |",
        flush=True,
    )
    return hojas


def _resumir(hojas: list[Hoja]) -> None:
    preguntas = [pregunta for hoja in hojas for pregunta in hoja.preguntas]
    print("Tipos:", dict(Counter(pregunta.tipo for pregunta in preguntas).most_common()))
    for nombre, elegir in ADIVINAS.items():
        aciertos = sum(elegir([o.texto for o in p.opciones]) == p.correcta for p in preguntas)
        print(f"Elegir {nombre}: {aciertos / len(preguntas):.1%} de {len(preguntas)}")


def _escribir_la_muestra(grupos: list[list[Hoja]], carpeta: Path, total: int) -> None:
    """De cada grupo, el mismo número de preguntas, si las tiene."""
    azar, muestra = Random(0), list[tuple[Hoja, Pregunta]]()
    for numero, hojas in enumerate(grupos):
        cuantas = (total - len(muestra)) // (len(grupos) - numero)
        todas = [(hoja, pregunta) for hoja in hojas for pregunta in hoja.preguntas]
        muestra += azar.sample(todas, min(cuantas, len(todas)))
    azar.shuffle(muestra)
    carpeta.mkdir(parents=True, exist_ok=True)
    for nombre, con_codigo in (("con_codigo.txt", True), ("sin_codigo.txt", False)):
        textos = (f"## {i}\n{como_texto(*par, con_codigo)}\n" for i, par in enumerate(muestra, 1))
        (carpeta / nombre).write_text("\n".join(textos), "utf-8")
    clave = (f"{i} {p.letra} {p.tipo}\n" for i, (_, p) in enumerate(muestra, 1))
    (carpeta / "clave.txt").write_text("".join(clave), "utf-8")


def main() -> None:
    """Imprime una fila por cada grupo de entregas."""
    analizador = argparse.ArgumentParser(description=__doc__)
    analizador.add_argument("--reales", type=Path, nargs=2, metavar=("ENTREGAS", "TEMARIO"))
    analizador.add_argument("--muestra", type=Path, metavar="DIR")
    analizador.add_argument("--preguntas", type=int, default=100, metavar="N")
    analizador.add_argument("--solo", default="", help="las filas cuyo título lleva ese texto")
    opciones = analizador.parse_args()
    grupos = {
        "Independientes, el curso entero": _independientes(por_unidad=False),
        "Independientes, unidad por unidad": _independientes(por_unidad=True),
        "Buenas de las tandas, en su unidad": _de_las_tandas("correctas_*.toml", sola=False),
        "Buenas de las tandas, solo esa función": _de_las_tandas("correctas_*.toml", sola=True),
        "Malas de la tanda 6, en su unidad": _de_las_tandas("errores_6.toml", sola=False),
    }
    if opciones.reales:
        entregas, carpeta = opciones.reales
        grupos["Reales correctos"] = _reales(entregas, carpeta, correctos=True)
        grupos["Reales incorrectos, uno de cada seis"] = _reales(entregas, carpeta, correctos=False)
    print("| entregas | con hoja | claves confirmadas | por hoja |\n|---|---|---|---|")
    with Lanzador() as lanzador:
        hechas = [_medir(t, g, lanzador) for t, g in grupos.items() if re.search(opciones.solo, t)]
    _resumir([hoja for hojas in hechas for hoja in hojas])
    if opciones.muestra:
        _escribir_la_muestra(hechas, opciones.muestra, opciones.preguntas)


if __name__ == "__main__":
    main()
