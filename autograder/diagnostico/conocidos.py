"""Reconoce errores del catálogo porque dan las mismas salidas con los mismos casos públicos."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np

from autograder.comprobaciones.comparar import aplanado, indistinguibles
from autograder.comprobaciones.ejercicio import Ejercicio
from autograder.comprobaciones.formas import hojas
from autograder.diagnostico.hallazgo import MODIFICA, Hallazgo
from autograder.diagnostico.sellos import TODOS, buscar, sello
from autograder.temario.casos import Caso, ErrorConocido
from autograder.trabajador.respuesta import Respuesta
from autograder.valores import Tabla

MAXIMO_DE_SALIDAS = 40
"""Un error con azar que dé más salidas distintas con un caso no se reconoce por ese caso."""


def juzgados(ejercicio: Ejercicio) -> list[str]:
    """Los grupos que tienen valores esperados."""
    return [nombre for nombre, casos in ejercicio.grupos.items() if casos[0].regla != "libre"]


def sin_azar(ejercicio: Ejercicio) -> list[str]:
    """Los grupos con una sola respuesta por caso, que son los que tienen sello."""
    return [g for g in juzgados(ejercicio) if all(c.regla != "uno_de" for c in ejercicio.grupos[g])]


def salidas_de(respuesta: Respuesta) -> list[Any]:
    """Los valores distintos que devolvió una llamada, o su excepción."""
    if respuesta.excepcion:
        return [{"tipo": respuesta.excepcion.tipo, "texto": respuesta.excepcion.texto}]
    if respuesta.corte:
        return [{"tipo": "Corte", "texto": ""}]
    salidas: list[Any] = []
    for valor in respuesta.distintos:  # sumar las filas en otro orden no da otra salida
        valor = {"diccionario": valor} if isinstance(valor, dict) else valor
        if len(salidas) <= MAXIMO_DE_SALIDAS:
            if not any(indistinguibles(valor, salida) for salida in salidas):
                salidas.append(valor)
    return salidas


def fallos_de(ejercicio: Ejercicio, grupos: Iterable[str]) -> list[list[Any] | None]:
    """Las salidas de cada caso de esos grupos; `None` si acierta, como en el catálogo."""
    casos = [caso for grupo in grupos for caso in ejercicio.grupos[grupo]]
    return [None if ejercicio.acierta(c) else salidas_de(ejercicio.responder(c)) for c in casos]


def dicen_poco(salidas: Iterable[Any]) -> bool:
    """Si a estas salidas se llega por muchos caminos: excepciones, `nan`, ceros, sí o no."""
    for salida in salidas:
        numeros = aplanado(salida)
        utiles = numeros[np.isfinite(numeros) & (numeros != 0) & (numeros != 1)]
        if isinstance(salida, Tabla) or utiles.size or (numeros == 1).sum() > 3:
            return False
        if (isinstance(salida, dict) and salida.get("diccionario")) or (
            isinstance(salida, set) and salida
        ):
            return False
        if any(isinstance(hoja, str) and hoja for hoja in hojas(salida).values()):
            return False
    return True


def _es_trivial(salida: Any) -> bool:
    return not isinstance(salida, bool | dict) and dicen_poco([salida])


def misma_salida(tuya: Any, suya: Any, con_texto: bool) -> bool:
    """Si son el mismo valor o la misma excepción; sin `con_texto`, a esta le basta el tipo."""
    if isinstance(suya, dict) and "tipo" in suya and not con_texto:
        return isinstance(tuya, dict) and tuya.get("tipo") == suya["tipo"]
    return indistinguibles(tuya, suya)


def hallazgo_de(error: ErrorConocido) -> Hallazgo:
    """Lo que el catálogo dice de ese error."""
    return Hallazgo(error.nombre, error.causa, error.consejo, catalogado=True)


def en_el_grupo(ejercicio: Ejercicio, grupo: str) -> list[Hallazgo]:
    """El error conocido, o la pareja de ellos, de una función que empieza a fallar en `grupo`."""
    errores = ejercicio.temario.errores_conocidos(ejercicio.funcion)

    @cache
    def sello_en(clave: str) -> int | None:
        fallos = fallos_de(ejercicio, sin_azar(ejercicio) if clave == TODOS else [clave])
        # A una constante como 0 se llega de muchas maneras: no prueba que haya dos errores.
        salidas = [salida for suyas in fallos for salida in suyas or ()]
        constante = all(fallos) and all(_es_trivial(salida) for salida in salidas)
        return (
            sello(fallos)
            if any(fallos) and not (constante and clave in ("valores", TODOS))
            else None
        )

    def pareja(primeros: Iterable[ErrorConocido], prefijo: str, clave: str) -> list[Hallazgo]:
        for error in primeros:
            if (paquete := error.parejas.get(prefijo + clave)) and (tuya := sello_en(clave)):
                if (posicion := buscar(paquete, tuya)) is not None:
                    return [hallazgo_de(error), hallazgo_de(errores[posicion])]
        return []

    unico, posibles = _candidatos(ejercicio, errores)
    nombres = {unico.nombre} if unico else {error.nombre for error in posibles}
    primeros = [error for error in errores if error.nombre in nombres]
    grupos = juzgados(ejercicio)
    for siguiente in grupos[grupos.index(grupo) + 1 :]:
        if hallazgos := pareja(primeros, "+", siguiente):
            return hallazgos
    if unico:
        return [hallazgo_de(unico)]
    return pareja(errores, "", grupo) or pareja(errores, "", TODOS)


def _candidatos(
    ejercicio: Ejercicio, candidatos: list[ErrorConocido]
) -> tuple[ErrorConocido | None, list[ErrorConocido]]:
    """El único error que explica las salidas, y los que explican las primeras que dicen algo."""
    if not any(respuesta.modificados for respuesta in ejercicio.respuestas.values()):
        candidatos = [error for error in candidatos if error.nombre != MODIFICA]
    posibles: list[ErrorConocido] = []
    for grupo in juzgados(ejercicio):
        if not candidatos:
            break
        tuyas, casos = fallos_de(ejercicio, [grupo]), ejercicio.grupos[grupo]
        candidatos = [error for error in candidatos if _coincide(error, grupo, casos, tuyas)]
        exactos = [error for error in candidatos if any(error.salidas.get(grupo, ()))]
        if exactos and not dicen_poco(salida for salidas in tuyas for salida in salidas or ()):
            candidatos, posibles = exactos, posibles or exactos
        if posibles and len({error.nombre for error in candidatos}) == 1:
            break
    candidatos = [e for e in candidatos if any(any(salidas) for salidas in e.salidas.values())]
    if not candidatos and len({error.nombre for error in posibles}) == 1:
        candidatos = posibles
    return candidatos[0] if len({error.nombre for error in candidatos}) == 1 else None, posibles


def _coincide(
    error: ErrorConocido, grupo: str, casos: list[Caso], salidas: list[list[Any] | None]
) -> bool:
    anotadas = error.salidas.get(grupo) or [None] * len(casos)
    for caso, tuyas, suyas in zip(casos, salidas, anotadas, strict=True):
        if suyas is None or tuyas is None:
            # En una sola llamada, un error con azar puede acertar de casualidad.
            if tuyas is not None or (suyas is not None and (suyas or caso.veces > 1)):
                return False
        elif suyas and not all(
            any(misma_salida(tuya, suya, grupo == "valores") for suya in suyas) for tuya in tuyas
        ):
            return False
    return True
