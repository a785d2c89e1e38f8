"""Cuántas veces se ejecuta una línea de un bucle."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from autograder.control.listado import analizar
from autograder.control.mesa import Mesa
from autograder.control.pregunta import LETRAS, Opcion, Pregunta, barajadas
from autograder.control.traza import Mira
from autograder.texto import contar

_MAXIMO = 12


def preguntas(mesa: Mesa) -> Iterator[Pregunta]:
    """Las opciones son cuatro números seguidos, y se sortea cuál de ellos es la respuesta."""
    listado, azar = mesa.listado, mesa.azar
    bucles = [n for n in ast.walk(analizar(listado.texto)) if isinstance(n, ast.For | ast.While)]
    dentro = {n for b in bucles for n in range(b.lineno + 1, (b.body[-1].end_lineno or 0) + 1)}
    sitios = [s for s in mesa.sitios.values() if s.clase == "paso" and s.linea in dentro]
    for entrada, traza in [*mesa.con_valores.items(), *mesa.con_formas.items()] if sitios else ():
        sitio, menores = azar.choice(sitios), azar.randrange(len(LETRAS))
        veces = traza.veces(sitio.clave)
        se_sabe = any(
            type(d) is int and d == veces for d in (traza.devuelto, *entrada.caso.argumentos)
        )
        if traza.error or se_sabe or not max(1, menores) <= veces <= _MAXIMO:
            continue
        if not traza.se_sigue(Mira()):
            continue
        if any(t.veces(sitio.clave) != veces for t in mesa.repetidas(listado.texto, entrada)):
            continue
        donde, codigo = listado.donde(sitio.linea), listado.lineas[sitio.linea - 1].strip()
        otras = [
            Opcion(
                str(n),
                f"Ahí cuentas {contar(abs(n - veces), 'vez', 'veces')} de {'más' if n > veces else 'menos'}.",
            )
            for n in range(veces - menores, veces - menores + len(LETRAS))
            if n != veces
        ]
        razon = f"El bucle llega {contar(veces, 'vez', 'veces')} a `{codigo}`."
        if codigo.startswith(("if", "elif")):
            razon += " Cuenta cada vez que se mira la condición, se cumpla o no."
        verbo = "se mira la condición de" if codigo.startswith(("if", "elif")) else "se ejecuta"
        yield Pregunta(
            *("veces", mesa.funcion, f"veces {donde}", f"¿Cuántas veces {verbo} {donde}?"),
            **barajadas(Opcion(str(veces), razon), otras, azar),
            llamadas=(*entrada.lineas,),
        )
