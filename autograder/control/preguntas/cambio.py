"""Qué da la función con una línea cambiada. Cada opción es lo que da con algún cambio."""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import chain

from autograder.control import escritura
from autograder.control.cambios import Cambio
from autograder.control.entradas import Entrada
from autograder.control.escritura import llave
from autograder.control.listado import analizar
from autograder.control.mesa import Mesa
from autograder.control.pregunta import LETRAS, Opcion, Pregunta, barajadas
from autograder.control.preguntas import fallo, frases
from autograder.control.traza import ERROR, PRIMERA, ULTIMA, Mira, Traza
from autograder.diagnostico.retoques.retoque import nombres

_INTENTOS, _TRIOS, _LLAMADAS_JUNTAS, _LARGO_DE_LAS_LLAMADAS = 7, 80, 3, 400
_Planteo = tuple[tuple[Entrada, ...], Mira]


def del_resultado(mesa: Mesa) -> Iterator[Pregunta]:
    """Sobre lo que devuelve o, si eso no sale a mano, sobre su forma."""
    planteos = _de_una_llamada(mesa, False), _de_varias_llamadas(mesa), _de_una_llamada(mesa, True)
    return _preguntas(mesa, "cambio", chain(*planteos))


def de_una_variable(mesa: Mesa) -> Iterator[Pregunta]:
    """Sobre lo que pasa después en otra línea."""
    return _preguntas(mesa, "efecto", chain(_variables(mesa, False), _variables(mesa, True)))


def _trazas(mesa: Mesa, de_forma: bool) -> dict[Entrada, Traza]:
    return mesa.con_formas if de_forma else mesa.con_valores


def _utiles(mesa: Mesa, mira: Mira) -> list[Entrada]:
    """Van delante las que dan más valores distintos: con ellas se distinguen más cambios."""
    trazas = _trazas(mesa, mira.de_forma)

    def variedad(entrada: Entrada) -> int:
        return min(6, len({escritura.valor(dato) for _, dato in trazas[entrada].vistos}))

    validas = [e for e, traza in trazas.items() if not traza.error and traza.leer(mira)]
    return sorted(validas, key=variedad, reverse=True)


def _de_una_llamada(mesa: Mesa, de_forma: bool) -> Iterator[_Planteo]:
    for entrada in _utiles(mesa, mira := Mira(de_forma=de_forma))[:_INTENTOS]:
        if not isinstance(_trazas(mesa, de_forma)[entrada].devuelto, bool):
            yield (entrada,), mira


def _de_varias_llamadas(mesa: Mesa) -> Iterator[_Planteo]:
    """Una función que clasifica solo da cuatro respuestas distintas con varias llamadas."""
    trazas = mesa.con_valores
    cortas = [e for e in _utiles(mesa, Mira()) if _es_corto(trazas[e].devuelto)]
    cortas = sorted(cortas, key=lambda e: len(trazas[e].vistos) > 22)[: 4 * _INTENTOS]
    for _ in range(_TRIOS if len(cortas) >= _LLAMADAS_JUNTAS else 0):
        entradas = tuple(mesa.azar.sample(cortas, _LLAMADAS_JUNTAS))
        if sum(len(entrada.texto) for entrada in entradas) <= _LARGO_DE_LAS_LLAMADAS:
            yield entradas, Mira()


def _es_corto(dato: object) -> bool:
    return isinstance(dato, int | float) or (isinstance(dato, str) and len(dato) <= 12)


def _variables(mesa: Mesa, de_forma: bool) -> Iterator[_Planteo]:
    claves = [clave for clave, sitio in mesa.sitios.items() if sitio.clase == "variable"]
    for vez in (ULTIMA, PRIMERA, ULTIMA):
        for clave in mesa.azar.sample(claves, len(claves)):
            if utiles := _utiles(mesa, mira := Mira(clave, vez, de_forma))[:4]:
                yield (mesa.azar.choice(utiles),), mira


def _preguntas(mesa: Mesa, tipo: str, planteos: Iterable[_Planteo]) -> Iterator[Pregunta]:
    no_arregla_nada = cache(partial(fallo.no_arregla_nada, mesa))
    for entradas, mira in planteos:
        posibles = _por_respuesta(mesa, entradas, mira)
        # Dividir por cero da inf en NumPy y un error en Python: no se hace elegir entre los dos.
        con_inf = any(re.search(r"\binf\b", respuesta) for respuesta in posibles)
        if con_inf or (len(posibles) > len(LETRAS) and mesa.azar.random() < 0.7):
            posibles.pop(ERROR, None)
        elegidos: list[tuple[Cambio, str]] = []
        for iguales in mesa.azar.sample(list(posibles.values()), len(posibles)):
            if len(posibles) >= len(LETRAS) > len(elegidos):
                cambio, textos = mesa.azar.choice(iguales)
                pares = zip(entradas, textos, strict=True)
                if all(mesa.confirma(cambio.texto, e, mira, texto) for e, texto in pares):
                    elegidos.append((cambio, ", ".join(textos)))
        if len(elegidos) < len(LETRAS):
            continue
        # Un cambio que arreglara la función, aunque fuera en parte, le enseñaría la solución.
        validos = (par for par in elegidos if mesa.bien or no_arregla_nada(par[0]))
        if impreso := next(validos, None):
            elegidos.remove(impreso)
            yield _pregunta(mesa, tipo, entradas, mira, [impreso, *elegidos])


def _por_respuesta(
    mesa: Mesa, entradas: tuple[Entrada, ...], mira: Mira
) -> dict[str, list[tuple[Cambio, list[str]]]]:
    """Los cambios que dan cada respuesta, con lo que dan en cada llamada."""
    antes = ", ".join(_trazas(mesa, mira.de_forma)[e].leer(mira) or "" for e in entradas)
    son_booleanos = re.compile(r"((True|False)(, )?){2,}").fullmatch
    posibles = defaultdict(list)
    for cambio in mesa.cambios:
        textos = [mesa.cambiadas(entrada)[cambio].leer(mira) or "" for entrada in entradas]
        texto = ", ".join(textos)
        if "" in textos or (mira.clave and cambio.linea == mesa.sitios[mira.clave].linea):
            continue
        if ERROR in textos and not mesa.cambiadas(entradas[0])[cambio].previsible:
            continue
        if "nan" in textos:  # que lo dé un logaritmo o una división no se deduce del código
            continue
        if textos[1:] and (ERROR in textos or texto.count(",") >= len(textos)):
            continue
        # Lo que daba antes se sabe por el enunciado, y unos números entre booleanos se descartan.
        if llave(texto) != llave(antes) and (son_booleanos(texto) or not son_booleanos(antes)):
            posibles[llave(texto)].append((cambio, textos))
    return posibles


def _pregunta(
    mesa: Mesa,
    tipo: str,
    entradas: tuple[Entrada, ...],
    mira: Mira,
    elegidos: list[tuple[Cambio, str]],
) -> Pregunta:
    (cambio, texto), *otros = elegidos
    listado, traza = mesa.listado, mesa.cambiadas(entradas[0])[cambio]
    if mira.clave:
        duda = frases.que_tiene(mesa, mira, traza)
    elif mira.de_forma:
        duda = "¿Qué forma tiene ahora lo que devuelve?"
    else:
        duda = (
            "¿Qué devuelve ahora cada llamada, por separado?"
            if entradas[1:]
            else "¿Qué devuelve ahora?"
        )
    razon = f"La línea era `{listado.lineas[cambio.linea - 1].strip()}`."
    if detalle := frases.en_la_linea(mesa, cambio.texto, entradas[0], cambio.linea, mira):
        razon += f" Con el cambio{', y en la primera llamada' * bool(entradas[1:])}: {detalle}"
    if texto == ERROR:
        razon += f" La llamada acaba en un {traza.error}."
    antes = {e: _trazas(mesa, mira.de_forma)[e].leer(mira) or "" for e in entradas}
    if all(mesa.confirma(listado.texto, entrada, mira, suyo) for entrada, suyo in antes.items()):
        razon += f" Sin el cambio saldría {', '.join(antes.values())}."
    otras = [Opcion(suyo, frases.con_cambio(mesa, otro)) for otro, suyo in otros]
    return Pregunta(
        *(tipo, mesa.funcion, f"{mesa.tema(cambio.linea)} {cambio.nueva}"),
        f"Cambias {listado.donde(cambio.linea)} por la de abajo. {duda}",
        **barajadas(Opcion(texto, razon), otras, mesa.azar),
        llamadas=tuple(linea for entrada in entradas for linea in entrada.lineas),
        cambio=cambio.nueva,
        de_reserva=_se_basta_sola(mesa, cambio),
    )


def _se_basta_sola(mesa: Mesa, cambio: Cambio) -> bool:
    """Un `return` que no usa nada de las otras líneas, si las hay, se contesta sin leerlas."""
    raiz = analizar(mesa.listado.texto)
    usados = set(re.findall(r"\w+", cambio.nueva))
    calculados = nombres(raiz, ast.Store) | {bloque.nombre for bloque in mesa.listado.bloques}
    calculados |= {sitio.codigo for sitio in mesa.sitios.values() if sitio.clase == "variable"}
    hay_mas = sum(isinstance(nodo, ast.stmt) for nodo in ast.walk(raiz)) > 2
    es_el_final = cambio.linea == len(mesa.listado.lineas) and cambio.nueva.startswith("return")
    return hay_mas and es_el_final and not usados & calculados
