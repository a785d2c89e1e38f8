"""Los dos extremos de la llamada a una función prestada, que vive en otro trabajador."""

from __future__ import annotations

import builtins
from collections.abc import Callable, Collection, Hashable
from pathlib import Path
from typing import Any

import numpy as np

from autograder.argumentos import con_su_tipo, tipo_de
from autograder.trabajador import apoyos
from autograder.trabajador.canal import Canal
from autograder.trabajador.copias import con_sus_escalares, llega_igual, rehacer
from autograder.trabajador.ejecucion import clave_de
from autograder.trabajador.formato import DeRespuestas
from autograder.valores import Serie, codificar, decodificar

FORMATO = DeRespuestas()
"""El de la llamada y su resultado. Quien corrige los pasa de un trabajador a otro sin abrirlos."""


def prestada(canal: Canal, carpeta: Path, nombre: str, exacta: bool = False) -> Callable[..., Any]:
    """Lo que ve el estudiante en lugar de la función. Quien corrige decide si la atiende."""

    recordadas: dict[Hashable, dict[str, Any]] = {}

    def funcion(*argumentos: Any, **nombrados: Any) -> Any:
        todos = [*argumentos, *nombrados.values()]
        rng = next((a for a in todos if isinstance(a, np.random.Generator)), None)
        azar = rng and rng.bit_generator.state
        clave = clave_de(todos), *nombrados, repr(azar)
        if (respuesta := recordadas.get(clave)) is None:
            tipos = list(map(tipo_de, todos))
            llamada = FORMATO.escribir([codificar(todos), tipos, [*nombrados], azar, exacta])
            canal.enviar({"ayuda": nombre, "llamada": llamada})
            respuesta = FORMATO.leer(canal.esperar()["resultado"])
            valor = decodificar(respuesta.get("valor"))
            respuesta["valor"] = con_su_tipo(valor, respuesta.get("tipo", ""))
            if not all(a is rng or llega_igual(a, carpeta) for a in todos):
                respuesta["con_perdida"] = True
            if len(recordadas) < 1000:
                recordadas[clave] = respuesta
        if respuesta.get("con_perdida"):
            apoyos.mal_prestadas.add(nombre)
        if "error" in respuesta:
            raise getattr(builtins, respuesta["error"])(respuesta["texto"])
        if rng:
            rng.bit_generator.state = respuesta["azar"]
        return rehacer(respuesta["valor"], carpeta)

    funcion.__name__ = nombre
    return funcion


def fallo(tipo: str, texto: str, con_perdida: bool = False) -> bytes:
    """El resultado de una llamada que lanza esa excepción de Python."""
    return FORMATO.escribir({"error": tipo, "texto": texto, "con_perdida": con_perdida})


def atender(
    sana: Any, llamada: bytes, carpeta: Path, sin_arrays: Collection[int | str] = ()
) -> bytes:
    """`sin_arrays` son, por posición y por nombre, los parámetros que no esperan ningún array."""
    con_perdida = False
    try:
        crudos, tipos, nombres, azar, exacta = FORMATO.leer(llamada)
        rng = np.random.default_rng(0) if azar else None
        if rng:
            rng.bit_generator.state = azar
        corte, todos = len(crudos) - len(nombres), list[Any]()
        for parametro, crudo, suyo in zip([*range(corte), *nombres], crudos, tipos, strict=True):
            valor = con_su_tipo(decodificar(crudo), suyo)
            if not exacta and parametro not in sin_arrays:
                con_perdida |= _es_una_columna(valor)  # quien llama puede esperar otra Series
                valor = _con_arrays(valor)
            todos.append(rng if crudo == {"opaco": "Generator"} else rehacer(valor, carpeta))
        valor = sana(*todos[:corte], **dict(zip(nombres, todos[corte:], strict=True)))
        azar = rng and rng.bit_generator.state
        con_perdida |= not llega_igual(valor, carpeta)
        hecho = {"valor": codificar(con_sus_escalares(valor)), "tipo": tipo_de(valor)}
        return FORMATO.escribir(hecho | {"azar": azar, "con_perdida": con_perdida})
    except Exception as error:
        tipo = next(t for t in type(error).__mro__ if t.__module__ == "builtins")
        return fallo(tipo.__name__, str(error)[:500], con_perdida)


def _es_una_columna(valor: Any) -> bool:
    """Si es una Series de números cuyo índice solo numera sus filas."""
    return isinstance(valor, Serie) and bool(valor.etiquetas and not valor.etiquetas.con_sentido)


def _con_arrays(valor: Any) -> Any:
    """Quien trabaja con listas o con columnas las pasa también a una función que espera arrays."""
    if _es_una_columna(valor):
        return np.asarray(valor)
    if not isinstance(valor, list | tuple):
        return valor
    partes = [_con_arrays(parte) for parte in valor]
    numeros = all(isinstance(p, int | float | np.ndarray) for p in partes)
    return np.array(partes) if numeros and len({np.shape(p) for p in partes}) == 1 else partes
