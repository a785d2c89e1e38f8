"""Qué línea impide que la función falle en un caso límite."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from itertools import product

from autograder.comprobaciones.comparar import indistinguibles
from autograder.control import escritura
from autograder.control.cambios import Cambio, supresiones_de
from autograder.control.entradas import Entrada
from autograder.control.listado import analizar
from autograder.control.mesa import Mesa
from autograder.control.pregunta import LETRAS, Opcion, Pregunta, barajadas
from autograder.control.sitios import Sitio
from autograder.control.traza import Traza
from autograder.diagnostico.retoques.retoque import nombres
from autograder.valores import Archivo, Semilla, Tabla

_RARO = 0.45
"""Como mucho, esta parte de las entradas corrientes puede echar de menos la línea."""


def preguntas(mesa: Mesa) -> Iterator[Pregunta]:
    """Quita cada línea y cada trozo, y busca lo que solo hace falta con unas pocas entradas."""
    lineas = {s.linea for s in mesa.sitios.values() if s.clase == "sentencia"}
    if not mesa.bien or len(lineas) < len(LETRAS):
        return
    trazas = {e: traza for e, traza in mesa.con_valores.items() if not e.lleva(Tabla, Archivo)}
    quitan = supresiones_de(mesa.listado) if trazas else []
    filas = mesa.correr([cambio.texto for cambio in quitan], list(trazas))
    sin = {c: dict(zip(trazas, fila, strict=True)) for c, fila in zip(quitan, filas, strict=True)}
    corrientes = [
        e for e in trazas if e.origen in mesa.casos.grupos["valores"] and not trazas[e].error
    ]
    guardas = [cambio for cambio in quitan if cambio.quita_una_guarda]
    for cambio in mesa.azar.sample(guardas, len(guardas)):
        distintas = [e for e in trazas if not _igual(trazas[e], sin[cambio][e])]
        limites = [
            e for e in distintas if e not in corrientes and _falla(trazas[e], sin[cambio][e], e)
        ]
        normales = [e for e in corrientes if e not in distintas]
        if not (limites and normales) or len(normales) < (1 - _RARO) * len(corrientes):
            continue
        normal, limite = (min(es, key=lambda e: len(e.texto) < 40) for es in (normales, limites))
        if any(_igual(trazas[limite], sin[c][limite]) and _anula(c, cambio.linea) for c in quitan):
            continue  # sobra el `if` entero, así que esa línea no protege de nada
        tambien = {
            c.linea
            for c in quitan
            if _igual(trazas[normal], sin[c][normal]) and not _igual(trazas[limite], sin[c][limite])
        }
        ajenas = lineas - _ligadas(mesa, tambien)
        ajenas = {n for n in ajenas if trazas[normal].veces(Sitio("sentencia", n).clave)}
        if pregunta := _pregunta(mesa, cambio, normal, limite, ajenas):
            yield pregunta


def _igual(antes: Traza, ahora: Traza) -> bool:
    mismo_final = ahora.acabo and antes.error == ahora.error
    return mismo_final and indistinguibles(ahora.devuelto, antes.devuelto)


def _falla(antes: Traza, ahora: Traza, entrada: Entrada) -> bool:
    """Si cambia algo que se ve sin hacer la cuenta."""
    if not ahora.acabo or antes.error not in ("", "ValueError") or (antes.error and ahora.error):
        return False
    formas, finitos, valores = (
        {ver(traza.devuelto) for traza in (antes, ahora)}
        for ver in (escritura.forma, escritura.es_finito, escritura.valor)
    )
    otro_valor = not entrada.lleva(Semilla) and len(valores - {None}) > 1
    return bool(antes.error or ahora.error or len(formas) > 1 or len(finitos) > 1 or otro_valor)


def _anula(cambio: Cambio, linea: int) -> bool:
    """Si quita, con su bloque, un `if` en el que está esa línea."""
    return any(
        ast.unparse(nodo.test) == "False"
        and nodo.lineno <= linea <= (nodo.body[-1].end_lineno or 0)
        for nodo in ast.walk(analizar(cambio.texto))
        if isinstance(nodo, ast.If)
    )


def _ligadas(mesa: Mesa, guardas: set[int]) -> set[int]:
    """Esas líneas, el `if` de cada una y las que preparan sus datos: todas serían defendibles."""
    sentencias = [n for n in ast.walk(analizar(mesa.listado.texto)) if isinstance(n, ast.stmt)]
    ligadas, leidas = set(guardas), set[str]()
    for nodo in sentencias:
        suyas = set(range(nodo.lineno, (nodo.end_lineno or 0) + 1))
        if isinstance(nodo, ast.If) and guardas & suyas:
            ligadas |= set(range(nodo.lineno, (nodo.body[-1].end_lineno or 0) + 1))
            leidas |= nombres(nodo.test)
        elif guardas & suyas and not hasattr(nodo, "body"):
            ligadas, leidas = ligadas | suyas, leidas | nombres(nodo, ast.Load)
    for nodo in (n for n in sentencias if isinstance(n, ast.Assign)):
        variables = nombres(nodo, ast.Store) & leidas
        usos = {
            n.lineno
            for s in sentencias
            for n in ast.walk(s)
            if isinstance(n, ast.Name) and n.id in variables
        }
        if usos and usos <= ligadas | {nodo.lineno}:
            ligadas.add(nodo.lineno)
    return ligadas


def _falsas(linea: int, ajenas: set[int]) -> Iterator[list[int]]:
    """Cada trío de `ajenas` que queda, con esa línea, a saltos iguales.

    Con otros saltos se adivinaría: junto a una guarda hay un hueco, el de las líneas de su `if`.
    """
    for salto, puesto in product(range(1, len(ajenas) + 1), range(len(LETRAS))):
        falsas = [linea + (i - puesto) * salto for i in range(len(LETRAS)) if i != puesto]
        if ajenas.issuperset(falsas):
            yield falsas


def _pregunta(
    mesa: Mesa, cambio: Cambio, normal: Entrada, limite: Entrada, ajenas: set[int]
) -> Pregunta | None:
    listado, azar = mesa.listado, mesa.azar
    bloque = listado.bloque(cambio.linea)
    ajenas = {linea for linea in ajenas if listado.bloque(linea) == bloque}
    if not (trios := list(_falsas(cambio.linea, ajenas))):
        return None
    textos = listado.texto, cambio.texto
    con, sin = (mesa.repetidas(texto, limite) for texto in textos)
    if not all(_falla(*par, limite) for par in zip(con, sin, strict=False)):
        return None
    if not all(map(_igual, *(mesa.repetidas(texto, normal) for texto in textos))):
        return None
    ahora = f"lanzaría un {sin[0].error}" if sin[0].error else "daría otro resultado"
    ahora = "daría nan o inf" if not escritura.es_finito(sin[0].devuelto) else ahora
    ahora = f"ya no lanzaría su {con[0].error}" if con[0].error else ahora
    razon = f"Si fuera `{cambio.nueva}`, la primera llamada daría lo mismo y la segunda {ahora}."
    otras = [
        Opcion(listado.donde(n).capitalize(), "Nada de esa línea está solo por la segunda llamada.")
        for n in azar.choice(trios)
    ]
    enunciado = (
        "¿Qué línea solo hace falta por la segunda llamada? Si la cambias por `pass` o le quitas "
        "un trozo, la primera da lo mismo y la segunda no."
    )
    if any(re.match(r"\s*(el)?if\b", linea) for linea in listado.lineas):
        enunciado += " En un `if` o un `elif`, cambias la condición por `False`."
    if normal.lleva(Semilla):
        enunciado += " Supón que los sorteos salen igual."
    return Pregunta(
        *("guarda", mesa.funcion, f"guarda {bloque}", enunciado),
        **barajadas(Opcion(listado.donde(cambio.linea).capitalize(), razon), otras, azar),
        llamadas=(*normal.lineas, *limite.lineas),
    )
