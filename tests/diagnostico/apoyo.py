"""Corrige un intento con el corrector de verdad, y el resto de la entrega bien."""

import re
import textwrap

from autograder import cargar
from autograder.docente.autoria import catalogo
from benchmarks.variantes import corregir


def variante(codigo):
    codigo = textwrap.dedent(codigo).strip("\n")
    funcion = re.findall(r"(?m)^def (\w+)", codigo)[-1]
    return catalogo.Variante(cargar().funciones[funcion].unidad, funcion, "", codigo)


def intento(codigo):
    return corregir(variante(codigo))


def estropeada(funcion, *cambios):
    """La base del catálogo de esa función, con cada texto cambiado por el que le sigue."""
    bases = catalogo.bases(cargar())
    (codigo,) = (base.codigo for base in bases if base.funcion == funcion)
    for antes, despues in zip(cambios[::2], cambios[1::2], strict=True):
        assert antes in codigo
        codigo = codigo.replace(antes, despues)
    return codigo
