"""Los pares parecidos de un acta, como los muestran el informe y `parecidos.csv`."""

from __future__ import annotations

from dataclasses import replace
from itertools import product

from autograder.docente.informes.acta import Acta
from autograder.docente.informes.formato import a_csv, como_texto
from autograder.docente.parecidos.busqueda import Firmante, Parecido


def a_la_vista(acta: Acta) -> list[tuple[str, Parecido]]:
    """La clave de cada par, y el par. El acta de una sección no dice quién es el de otra."""
    presentes = {fila.entrega.estudiante for fila in acta.filas}

    def de_aqui(autor: Firmante) -> Firmante:
        suyas = [entrega for entrega in autor.entregas if entrega.estudiante in presentes]
        if autor.entregas and not suyas:
            return Firmante([], de_otra_seccion=True)
        return replace(autor, entregas=suyas)

    pares = []
    for par in acta.parecidos:
        uno, otro = sorted(map(de_aqui, (par.uno, par.otro)), key=lambda a: not a.entregas)
        if uno.entregas:
            pares.append((par.clave, replace(par, uno=uno, otro=otro)))
    return pares


def parecidos_csv(acta: Acta) -> bytes:
    """Una fila por par de estudiantes, del más parecido al menos."""
    nombres = {fila.entrega.estudiante: fila.entrega.nombre for fila in acta.filas}
    filas = [
        [
            *("estudiante_a", "estudiante_b", "fuerza", "funciones", "senas"),
            *("nombre_a", "nombre_b", "visto", "identicas"),
        ]
    ]
    for clave, par in a_la_vista(acta):
        coincidencias = par.indicios.coincidencias
        comun = [
            f"{par.indicios.peso:.1f}",
            " ".join(c.funcion for c in coincidencias),
            "; ".join(dict.fromkeys(sena for c in coincidencias for sena in c.senas)),
        ]
        visto, identicas = (
            "sí" if x else "no" for x in (clave in acta.parecidos_vistos, par.identico)
        )
        for uno, otro in product(par.uno.estudiantes, par.otro.estudiantes):
            filas.append([uno, otro, *comun, nombres[uno], nombres.get(otro, ""), visto, identicas])
    return a_csv([como_texto(celda) for celda in fila] for fila in filas)
