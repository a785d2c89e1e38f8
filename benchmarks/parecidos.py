"""Cuántas copias disfrazadas se listan, cuántos pares honrados, y cuánto tarda la búsqueda.

python -m benchmarks.parecidos [--solo independientes|escritas|mosaico|tiempo]
"""

from __future__ import annotations

import argparse
import random
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import combinations
from pathlib import Path

from autograder import cargar
from autograder.docente.autoria import catalogo
from autograder.docente.modelo import Calificacion, Correccion, Entrega, Intento
from autograder.docente.parecidos.busqueda import REFERENCIA, buscar_parecidos
from autograder.docente.parecidos.molde import Molde, definiciones
from autograder.docente.tarea.hechos import Envio
from autograder.entrega.archivos import Archivos
from autograder.resultado import Resultado, ResultadoFuncion
from benchmarks import a_ciegas
from benchmarks.disfraces import BASICOS, TODOS, Disfraz, disfrazar

INDEPENDIENTES = Path(__file__).with_name("independientes")
TEMARIO = cargar()
FUNCIONES = TEMARIO.seleccion()

Solucion = dict[str, str]
"""El código de cada función, seguido del de sus auxiliares."""


def fila(estudiante: str, solucion: Solucion, grupo: str = "") -> Calificacion:
    """Lo que dejaría el corrector, sin pasar por él y sin ningún error reconocido."""
    funciones = {
        f: ResultadoFuncion(TEMARIO.funciones[f].unidad, "bien", 4, 4, codigo=definiciones(c)[f])
        for f, c in solucion.items()
    }
    archivos = {"todo.py": "\n\n".join(solucion.values()).encode()}
    entrega = Entrega(estudiante, grupos=(grupo,) * bool(grupo), estudiante=estudiante)
    intento = Intento(Envio(estudiante), partial(Archivos, archivos))
    return Calificacion(entrega, intento, Correccion(Resultado(funciones)))


def independientes(patron: str = "s*") -> list[Solucion]:
    """Soluciones enteras, cada una escrita sin ver las demás."""
    soluciones = []
    for ruta in sorted(INDEPENDIENTES.glob(f"{patron}.txt")):
        todas = definiciones(ruta.read_text("utf-8"))
        auxiliares = {n: c for n, c in todas.items() if n not in FUNCIONES}
        soluciones.append(
            {
                f: "\n\n".join([todas[f], *(c for n, c in auxiliares.items() if n in todas[f])])
                for f in FUNCIONES
                if f in todas
            }
        )
    return soluciones


@cache
def _formas(patron: str) -> dict[str, list[str]]:
    variantes = [r for t in sorted(a_ciegas.CARPETA.glob(patron)) for r in a_ciegas.respuestas(t)]
    formas = defaultdict(list)
    for v in [
        *variantes,
        *(catalogo.alternativas(cargar()) if patron.startswith("correctas") else ()),
    ]:
        if v.funcion in definiciones(v.codigo):
            formas[v.funcion].append(v.codigo)
    return formas


def mosaico(cuantas: int, azar: random.Random) -> list[Solucion]:
    """Cada función sale de unas quince formas, y las primeras se repiten mucho más.

    Así dos estudiantes honrados tienen varias funciones idénticas, letra por letra.
    """
    buenas, malas = _formas("correctas_*.toml"), _formas("errores_*.toml")

    def una(funcion: str) -> str:
        formas = malas[funcion] if azar.random() < 0.1 else buenas[funcion]
        return azar.choices(formas, [1 / (puesto + 1) for puesto in range(len(formas))])[0]

    return [{funcion: una(funcion) for funcion in FUNCIONES} for _ in range(cuantas)]


def copiar(
    original: Solucion, cuales: Sequence[str], disfraces: list[Disfraz], azar: random.Random
) -> Solucion:
    return {f: disfrazar(original[f], disfraces, azar) for f in cuales if f in original}


def medir(
    clase: list[Solucion],
    azar: random.Random,
    disfraces: list[Disfraz],
    parte: float = 1,
    funciones: Sequence[str] = FUNCIONES,
) -> Counter[str]:
    """Uno de cada diez copia de otro esa parte de las funciones, y uno, de la referencia."""
    clase = [{f: s[f] for f in funciones if f in s} for s in azar.sample(clase, len(clase))]
    copias = {(str(i), str(i + 1)) for i in range(0, len(clase) // 5, 2)} | {("0", "1")}
    ultimo = str(len(clase) - 1)
    for copion, fuente in [*sorted(copias), (ultimo, REFERENCIA)]:
        original = Molde(TEMARIO).soluciones if fuente == REFERENCIA else clase[int(fuente)]
        cuales = azar.sample(funciones, round(parte * len(funciones)))
        clase[int(copion)] |= copiar(original, cuales, disfraces, azar)
    filas = [fila(str(i), solucion) for i, solucion in enumerate(clase)]
    listados = {
        (p.uno.estudiantes[0], p.otro.estudiantes[0]) for p in buscar_parecidos(filas, TEMARIO)
    }
    con_la_referencia = {uno for uno, otro in listados if otro == REFERENCIA}
    return Counter(
        copias=len(copias),
        copias_listadas=len(copias & listados),
        pares=sum(1 for _ in combinations(clase, 2)) - len(copias),
        pares_listados=len(listados - copias) - len(con_la_referencia),
        referencias=1,
        referencias_listadas=ultimo in con_la_referencia,
        honrados=len(clase) - 1,
        honrados_listados=len(con_la_referencia - {ultimo}),
    )


def tabla(titulo: str, clase: Callable[[random.Random], list[Solucion]], veces: int) -> None:
    print(f"\n{titulo}, {veces} repartos")
    print(
        "| copia | copias | pares honrados | copias de la referencia | honrados con la referencia |"
    )
    casos: dict[str, Callable[..., Counter[str]]] = {
        "entera: nombres, comentarios y orden": partial(medir, disfraces=BASICOS),
        "entera, y además retocada": partial(medir, disfraces=TODOS),
        "la mitad de las funciones": partial(medir, disfraces=BASICOS, parte=0.5),
    }
    for unidad in dict.fromkeys(TEMARIO.funciones[f].unidad for f in FUNCIONES):
        suyas = TEMARIO.unidades[unidad].funciones
        casos[f"la tarea es solo {unidad}"] = partial(medir, disfraces=BASICOS, funciones=suyas)
    for nombre, caso in casos.items():
        total: Counter[str] = Counter()
        for azar in map(random.Random, range(veces)):
            total.update(caso(clase(azar), azar))
        cuentas = list(total.values())
        celdas = [
            f"{a} de {de} ({a / de:.1%})" for de, a in zip(cuentas[::2], cuentas[1::2], strict=True)
        ]
        print(f"| {nombre} | {' | '.join(celdas)} |")


def copias_escritas() -> None:
    """Las que disfrazó un modelo, plantadas entre las independientes: cada tanda, toda a la vez."""
    for tanda in ("copia*", "nuevas/copia*"):
        nombres = [r.stem for p in ("s*", tanda) for r in sorted(INDEPENDIENTES.glob(f"{p}.txt"))]
        soluciones = independientes() + independientes(tanda)
        filas = [fila(*par) for par in zip(nombres, soluciones, strict=True)]
        print(f"\nCopias de {tanda}, entre {len(filas)} entregas. Se listan:")
        for par in buscar_parecidos(filas, TEMARIO):
            quienes = " y ".join(par.uno.estudiantes + par.otro.estudiantes)
            print(f"  {quienes}: {par.indicios.peso:.1f}")


def tiempo() -> None:
    print("\n| entregas | CPU | por entrega | pares listados |")
    for cuantas in (200, 2000):
        filas = [fila(str(i), s) for i, s in enumerate(mosaico(cuantas, random.Random(0)))]
        inicio = time.process_time()
        pares = len(buscar_parecidos(filas, TEMARIO))
        segundos = time.process_time() - inicio
        print(f"| {cuantas} | {segundos:.1f} s | {1000 * segundos / cuantas:.1f} ms | {pares} |")


def main() -> None:
    partes = {
        "independientes": lambda: tabla(
            "Soluciones independientes", lambda _: independientes(), 20
        ),
        "escritas": copias_escritas,
        "mosaico": lambda: tabla("Mosaico de 40", partial(mosaico, 40), 5),
        "tiempo": tiempo,
    }
    opciones = argparse.ArgumentParser(description=__doc__)
    opciones.add_argument("--solo", choices=partes)
    solo = opciones.parse_args().solo
    for parte in [solo] if solo else partes:
        partes[parte]()


if __name__ == "__main__":
    main()
