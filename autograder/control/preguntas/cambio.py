"""Qué da la función con una línea cambiada. Cada opción es lo que da con algún cambio."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import chain

from autograder.control import escritura
from autograder.control.cambios import Cambio
from autograder.control.entradas import Entrada
from autograder.control.escritura import llave
from autograder.control.mesa import Mesa
from autograder.control.pregunta import LETRAS, Opcion, Pregunta, barajadas
from autograder.control.preguntas import fallo, frases
from autograder.control.traza import ERROR, Mira, Traza

_INTENTOS, _LLAMADAS_JUNTAS, _LARGO_DE_LAS_LLAMADAS = 7, 3, 400
_Planteo = tuple[tuple[Entrada, ...], Mira]


def preguntas(mesa: Mesa) -> Iterator[Pregunta]:
    """Primero sobre lo que devuelve y, si eso no da cuatro respuestas, sobre una variable."""
    cambiadas = cache(mesa.cambiadas)
    planteos = chain(
        _del_resultado(mesa, mesa.con_valores, Mira()),
        _de_varias_llamadas(mesa),
        _del_resultado(mesa, mesa.con_formas, Mira(de_forma=True)),
        _de_una_variable(mesa, mesa.con_valores, de_forma=False),
        _de_una_variable(mesa, mesa.con_formas, de_forma=True),
    )
    for entradas, mira in planteos:
        originales = mesa.con_formas if mira.de_forma else mesa.con_valores
        sin_cambio = _respuesta([originales[entrada] for entrada in entradas], mira) or ""
        por_respuesta: dict[str, list[tuple[Cambio, str]]] = defaultdict(list)
        for cambio in mesa.cambios:
            texto = _respuesta([cambiadas(entrada)[cambio] for entrada in entradas], mira)
            # Lo que daba antes se sabe por el enunciado: no es la respuesta, ni engaña a nadie.
            if texto and llave(texto) != llave(sin_cambio) and _del_mismo_tipo(texto, sin_cambio):
                if not mira.clave or cambio.linea != mesa.sitios[mira.clave].linea:
                    por_respuesta[llave(texto)].append((cambio, texto))
        if len(por_respuesta) > len(LETRAS) and mesa.azar.random() < 0.7:
            por_respuesta.pop(ERROR, None)
        for _ in range(2 * (len(por_respuesta) >= len(LETRAS))):
            cuatro = mesa.azar.sample(list(por_respuesta.values()), len(LETRAS))
            elegidos = [mesa.azar.choice(iguales) for iguales in cuatro]
            if pregunta := _pregunta(mesa, entradas, mira, elegidos, cambiadas(entradas[0])):
                yield pregunta
                break


def _utiles(trazas: dict[Entrada, Traza], mira: Mira) -> list[Entrada]:
    """Van delante las que dan más valores distintos: con ellas se distinguen más cambios."""

    def variedad(entrada: Entrada) -> int:
        return min(6, len({escritura.valor(dato) for _, dato in trazas[entrada].vistos}))

    validas = [e for e, traza in trazas.items() if not traza.error and traza.leer(mira)]
    return sorted(validas, key=variedad, reverse=True)


def _del_resultado(mesa: Mesa, trazas: dict[Entrada, Traza], mira: Mira) -> Iterator[_Planteo]:
    for entrada in _utiles(trazas, mira)[:_INTENTOS]:
        if not isinstance(trazas[entrada].devuelto, bool):
            yield (entrada,), mira


def _de_varias_llamadas(mesa: Mesa) -> Iterator[_Planteo]:
    """Una función que dice sí o no solo da cuatro respuestas distintas con varias llamadas."""
    trazas = mesa.con_valores
    cortas = [e for e in _utiles(trazas, Mira()) if isinstance(trazas[e].devuelto, int | float)]
    cortas = sorted(cortas, key=lambda e: len(trazas[e].vistos) > 22)[: 2 * _INTENTOS]
    for _ in range(2 * _INTENTOS if len(cortas) >= _LLAMADAS_JUNTAS else 0):
        entradas = tuple(mesa.azar.sample(cortas, _LLAMADAS_JUNTAS))
        if sum(len(entrada.texto) for entrada in entradas) <= _LARGO_DE_LAS_LLAMADAS:
            yield entradas, Mira()


def _de_una_variable(
    mesa: Mesa, trazas: dict[Entrada, Traza], de_forma: bool
) -> Iterator[_Planteo]:
    claves = [clave for clave, sitio in mesa.sitios.items() if sitio.clase == "variable"]
    for clave in mesa.azar.sample(claves, len(claves)) * 2:
        if utiles := _utiles(trazas, mira := Mira(clave, 1, de_forma))[:3]:
            yield (mesa.azar.choice(utiles),), mira


def _respuesta(trazas: list[Traza], mira: Mira) -> str | None:
    textos = [traza.leer(mira) for traza in trazas]
    if None in textos or (textos[1:] and any(t == ERROR or "," in str(t) for t in textos)):
        return None
    return ", ".join(map(str, textos))


def _del_mismo_tipo(texto: str, sin_cambio: str) -> bool:
    """Entre varios `True` y `False`, unos números se descartarían sin leer el código."""
    son_booleanos = [re.fullmatch(r"((True|False)(, )?){2,}", t) for t in (texto, sin_cambio)]
    return bool(son_booleanos[0] or not son_booleanos[1])


def _pregunta(
    mesa: Mesa,
    entradas: tuple[Entrada, ...],
    mira: Mira,
    elegidos: list[tuple[Cambio, str]],
    trazas: dict[Cambio, Traza],
) -> Pregunta | None:
    (cambio, texto), *otros = elegidos
    respuestas = texto.split(", ") if entradas[1:] else [texto]
    pares = zip(entradas, respuestas, strict=True)
    if not all(mesa.confirma(cambio.texto, entrada, mira, suya) for entrada, suya in pares):
        return None
    if not mesa.bien and not fallo.sigue_fallando(mesa, cambio):  # sería enseñarle la solución
        return None
    donde = mesa.listado.donde(cambio.linea)
    if mira.clave:
        sitio, que = mesa.sitios[mira.clave], "forma" if mira.de_forma else "valor"
        cuando = f"{frases.por_vez(mira, trazas[cambio])} {mesa.listado.donde(sitio.linea)}"
        duda = f"Justo después de ejecutarse{cuando}, ¿qué {que} tiene {sitio.descripcion}?"
    elif mira.de_forma:
        duda = "¿Qué forma tiene ahora lo que devuelve?"
    else:
        duda = "¿Qué devuelve ahora cada llamada?" if entradas[1:] else "¿Qué devuelve ahora?"
    razon = f"La línea era `{mesa.listado.lineas[cambio.linea - 1].strip()}`, y ahora es `{cambio.nueva}`."
    if detalle := frases.en_la_linea(mesa, cambio.texto, entradas[0], cambio.linea, mira):
        razon += f" {detalle}" if not entradas[1:] else f" En la primera llamada,{detalle[3:]}"
    if texto == ERROR:
        razon += f" La llamada acaba en un {trazas[cambio].error}."
    otras = [Opcion(suyo, frases.con_cambio(mesa, otro)) for otro, suyo in otros]
    return Pregunta(
        *(
            "cambio",
            mesa.funcion,
            f"{donde} {cambio.nueva}",
            f"Cambias {donde} por la de abajo. {duda}",
        ),
        **barajadas(Opcion(texto, razon), otras, mesa.azar),
        llamadas=tuple(linea for entrada in entradas for linea in entrada.lineas),
        cambio=cambio.nueva,
    )
