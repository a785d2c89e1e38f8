"""Los pares parecidos de un acta, como los muestran el informe y `parecidos.csv`."""

from __future__ import annotations

from dataclasses import replace
from itertools import product

from autograder.docente.informes.acta import Acta
from autograder.docente.informes.formato import a_csv, como_texto
from autograder.docente.parecidos.busqueda import Firmante, Parecido


def a_la_vista(acta: Acta) -> list[tuple[str, Parecido]]:
    """La clave de cada par, y el par. En el acta de una sección no queda nadie de otra."""
    presentes = {fila.entrega.estudiante for fila in acta.filas}

    def de_aqui(autor: Firmante) -> Firmante:
        return replace(autor, entregas=[e for e in autor.entregas if e.estudiante in presentes])

    pares = []
    for par in acta.parecidos:
        uno, otro = de_aqui(par.uno), de_aqui(par.otro)
        if uno.entregas and (otro.entregas or not par.otro.entregas):
            pares.append((par.clave, replace(par, uno=uno, otro=otro)))
    return pares


def parecidos_csv(acta: Acta) -> bytes:
    """Una fila por par de estudiantes, del más parecido al menos."""
    nombres = {fila.entrega.estudiante: fila.entrega.nombre for fila in acta.filas}
    filas = [
        [
            *("estudiante_a", "estudiante_b", "fuerza", "funciones", "senas"),
            *("nombre_a", "nombre_b", "visto"),
        ]
    ]
    for clave, par in a_la_vista(acta):
        coincidencias = par.indicios.coincidencias
        comun = [
            f"{par.indicios.peso:.1f}",
            " ".join(c.funcion for c in coincidencias),
            "; ".join(dict.fromkeys(sena for c in coincidencias for sena in c.senas)),
        ]
        visto = "sí" if clave in acta.parecidos_vistos else "no"
        for uno, otro in product(par.uno.estudiantes, par.otro.estudiantes):
            filas.append([uno, otro, *comun, nombres[uno], nombres.get(otro, ""), visto])
    return a_csv([como_texto(celda) for celda in fila] for fila in filas)
