"""Junta en una todas las listas de la clase que se han dado para una tarea."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from autograder.docente.personas import (
    CANVAS,
    Fichas,
    Persona,
    clave_de_grupo,
    emparejar,
    giros,
    reconocer,
    se_parecen,
)
from autograder.docente.recepcion.textos import junto
from autograder.docente.tarea.hechos import Lista


def juntar_listas(listas: Sequence[Lista], conocidos: Sequence[Persona]) -> list[Persona]:
    """La última manda. De las anteriores quedan las personas y las columnas que no trae.

    `conocidos` son los de las descargas y las hojas. Una lista anterior en la que no está ninguno
    era de otra clase, y no cuenta.
    """
    de_canvas = [quien for quien in conocidos if quien.plataforma == CANVAS]
    todas: list[Persona] = []
    for lista in listas:
        personas = _con_sus_cuentas(lista.personas, de_canvas)
        if lista is listas[-1] or _nombra_a_alguno(personas, conocidos):
            todas = _sumar(todas, personas)
    return todas


def nombres_de_grupo(personas: Sequence[Persona], por_seccion: bool = False) -> list[str]:
    """El del grupo de cada una. Lleva su sección si cada sección numera sus propios grupos.

    Es lo que dice `por_seccion`, y lo que parece si un «Grupo 1» tiene dos miembros en cada una.
    """
    secciones: dict[str, Counter[str]] = defaultdict(Counter)
    escritos: dict[str, str] = {}
    for persona in personas:
        secciones[clave_de_grupo(persona.grupo)][persona.seccion] += 1
        escritos.setdefault(clave_de_grupo(persona.grupo), persona.grupo)
    nombres = []
    for persona in personas:
        veces = secciones[grupo := clave_de_grupo(persona.grupo)]
        numerado = re.fullmatch(r"g?\d+|\w", grupo) and len(veces) > 1 and min(veces.values()) > 1
        aparte = persona.seccion and (por_seccion or numerado)
        nombres.append(f"{escritos[grupo]} ({persona.seccion})" if aparte else escritos[grupo])
    return nombres


def _nombra_a_alguno(lista: list[Persona], conocidos: Sequence[Persona]) -> bool:
    grupos = {clave_de_grupo(grupo) for persona in lista for grupo in persona.grupos}
    por_su_grupo = any(clave_de_grupo(quien.nombre) in grupos for quien in conocidos)
    return por_su_grupo or any(reconocer(conocidos, [[persona] for persona in lista]))


def _con_sus_cuentas(lista: Sequence[Persona], de_canvas: Sequence[Persona]) -> list[Persona]:
    """Un «id» puede ser un número de orden: solo es el de Canvas si cuadra con las descargas."""
    if lista[0].plataforma:
        return list(lista)
    por_numero = {p.id_plataforma or p.codigo: p for p in lista}
    nombres = {giro for persona in lista for giro in giros(persona.nombre)}
    aciertos = 0
    for autor in (autor for autor in de_canvas if autor.id_plataforma in por_numero):
        persona, nombre = por_numero[autor.id_plataforma], junto(autor.nombre)
        if nombre in giros(persona.nombre) or persona.nombre in persona.codigos:
            aciertos += 1
        elif nombre in nombres:
            aciertos -= len(de_canvas)  # el número es de uno, y el nombre, de otro
        elif persona.id_plataforma:
            aciertos += 1
    if de_canvas and 2 * aciertos >= len(de_canvas):
        return [
            replace(p, plataforma=CANVAS, id_plataforma=p.id_plataforma or p.codigo) for p in lista
        ]
    return [replace(persona, id_plataforma="") for persona in lista]


def _sumar(antes: list[Persona], ahora: list[Persona]) -> list[Persona]:
    """Si comparten a la mayoría, la nueva corrige a la otra. Si no, es la de otra sección."""
    unas, otras = [[p] for p in antes], [[p] for p in ahora]
    cruce = emparejar(unas, otras, _no_es_un_numero_de_orden)
    la_corrige = 2 * len(cruce.parejas) > min(len(antes), len(ahora))
    if not la_corrige:
        cruce = emparejar(unas, otras, _no_es_un_tocayo)
    unidas = set(cruce.parejas.values())
    nuevas = [persona for j, persona in enumerate(ahora) if j not in unidas]
    faltan = [dato for dato in vars(ahora[0]) if not any(getattr(p, dato) for p in ahora)]
    todas = list(ahora)
    for i, persona in enumerate(antes):
        if (j := cruce.parejas.get(i)) is not None:
            todas[j] = replace(ahora[j], **{dato: getattr(persona, dato) for dato in faltan})
        elif not la_corrige or not (i in cruce.posibles or _tenia_una_errata(persona, nuevas)):
            todas.append(persona)
    return todas


def _no_es_un_numero_de_orden(unas: Fichas, otras: Fichas, criterio: str) -> bool:
    (una,), (otra,) = unas, otras
    sin_nombre = una.nombre in una.codigos or otra.nombre in otra.codigos
    return not criterio.startswith("codigo") or sin_nombre or se_parecen(una.nombre, otra.nombre)


def _no_es_un_tocayo(unas: Fichas, otras: Fichas, criterio: str) -> bool:
    if criterio in ("nombre", "giro"):
        return not _con_otras_senas(unas[0], otras[0])
    return _no_es_un_numero_de_orden(unas, otras, criterio)


def _tenia_una_errata(persona: Persona, nuevas: list[Persona]) -> bool:
    return any(
        se_parecen(persona.nombre, n.nombre) for n in nuevas if not _con_otras_senas(persona, n)
    )


def _con_otras_senas(una: Persona, otra: Persona) -> bool:
    """De dos fichas que no se han unido, si tenían un código o un correo con que unirse."""
    return bool((una.codigos and otra.codigos) or (una.correo and otra.correo))
