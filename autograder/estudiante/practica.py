"""Preguntas sobre el código de una unidad que ya está bien: las mismas que las de un control."""

from __future__ import annotations

import secrets
from collections.abc import Mapping
from contextlib import closing
from typing import TYPE_CHECKING

from autograder.errores import ErrorDeUso
from autograder.resultado import ResultadoFuncion
from autograder.temario import Temario
from autograder.texto import enumerar

if TYPE_CHECKING:
    from autograder.control.pagina import Hoja
    from autograder.entrega.trabajo import Trabajo
    from autograder.trabajador.procesos import Lanzador

Resultados = Mapping[str, ResultadoFuncion]


def terminadas(resultados: Resultados, temario: Temario) -> list[str]:
    """Las unidades con todas sus funciones bien, en el orden del curso."""
    bien = {nombre for nombre, suyo in resultados.items() if suyo.estado == "bien"}
    return [n for n, u in temario.unidades.items() if u.funciones and bien.issuperset(u.funciones)]


def unidad_de(nombre: str, temario: Temario) -> str:
    """La que se llama así, o la de esa función."""
    return temario.funciones[temario.seleccion([nombre])[0]].unidad


def elegir(unidad: str, resultados: Resultados, temario: Temario) -> str:
    """Esa unidad, si está terminada; sin ella, la última que lo esté."""
    if unidad in (listas := terminadas(resultados, temario)):
        return unidad
    if unidad:
        faltan = (f for f in temario.unidades[unidad].funciones if resultados[f].estado != "bien")
        raise ErrorDeUso(f"Para practicar con {unidad}, termina antes {enumerar(faltan)}.")
    if not listas:
        raise ErrorDeUso("Podrás practicar cuando estén bien todas las funciones de una unidad.")
    return max(reversed(listas), key=lambda nombre: not temario.unidades[nombre].opcional)


def hoja_de(unidad: str, trabajo: Trabajo, resultados: Resultados, lanzador: Lanzador) -> Hoja:
    """Una distinta cada vez."""
    from autograder.control.hoja import Examinador
    from autograder.trabajador.transporte import Remoto

    suyos = {f: resultados[f] for f in trabajo.temario.unidades[unidad].funciones}
    with closing(Remoto(lanzador)) as transporte:
        hoja = Examinador(trabajo, suyos, transporte).hoja(secrets.token_hex(8))
    if not hoja.preguntas:
        raise ErrorDeUso(f"De tu código de {unidad} no sale ninguna pregunta que se haga a mano.")
    return hoja
