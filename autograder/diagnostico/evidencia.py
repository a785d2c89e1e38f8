"""Muestra una llamada que falla: su entrada, y lo obtenido junto a lo esperado."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime
from typing import Any

import numpy as np

from autograder.comprobaciones.comparar import Diferencia, Ruta, aplanado, es_compuesto, es_numero
from autograder.comprobaciones.ejercicio import Ejercicio
from autograder.comprobaciones.etiquetas import etiquetas
from autograder.diagnostico.sencillos import es_sencillo
from autograder.diagnostico.vocabulario import vocabulario
from autograder.resultado import Evidencia
from autograder.temario.casos import Caso
from autograder.texto import recortado
from autograder.valores import Archivo, Curva, Opaco, Semilla, Tabla, etiquetas_de

_FILAS = 3
_ENTERO = 120
"""Hasta cuántos caracteres se muestra entero un resultado de datos sencillos."""


def mostrar(valor: Any, cifras: int = 6) -> str:
    """El valor como se escribe en un mensaje."""
    if (suyas := etiquetas_de(valor)) and suyas.con_sentido and not isinstance(valor, Tabla):
        return mostrar(dict(zip(suyas.valores, list(valor), strict=True)), cifras)
    match valor:
        case set() if valor:
            return "{" + mostrar(sorted(valor, key=repr), cifras)[1:-1] + "}"
        case np.ndarray() if valor.size > 30:
            return f"un array de forma {valor.shape}"
        case np.ndarray() | np.generic():
            return mostrar(valor.tolist(), cifras)
        case float():
            return repr(float(f"{valor:.{cifras}g}"))
        case list() | tuple():
            dentro = ", ".join(mostrar(v, cifras) for v in valor[:30]) + ", …" * (len(valor) > 30)
            return f"({dentro}{',' * (len(valor) == 1)})" if type(valor) is tuple else f"[{dentro}]"
        case Tabla():
            return f"una tabla de {valor.filas} fila{'s' * (valor.filas != 1)}"
        case Archivo(texto):
            return f"un CSV de {len(texto.splitlines()) - 1} filas"
        case Semilla(numero):
            return f"default_rng({numero})"
        case Curva(coeficientes, frecuencia):
            seno = "sen(w)" if frecuencia == 1 else f"sen({frecuencia:g}·w)"
            return f"suma({mostrar(coeficientes)} · {seno}) + cos(suma(w))"
        case datetime():
            return valor.date().isoformat()
        case dict():
            pares = [f"{mostrar(c)}: {mostrar(v, cifras)}" for c, v in list(valor.items())[:12]]
            return "{" + ", ".join(pares) + ", …" * (len(valor) > 12) + "}"
        case Opaco():
            return que_es(valor)
    return recortado(repr(valor).replace("  ", " ␣"), 80)


def que_es(valor: Any) -> str:
    """Su clase y su tamaño, en dos o tres palabras."""
    match valor:
        case None:
            return "None"
        case Opaco("function" | "method" | "builtin_function_or_method"):
            return "una función"
        case Opaco(tipo):
            return recortado(tipo, 30)
        case Tabla():
            return f"tabla de {valor.filas} fila{'s' * (valor.filas != 1)}"
        case np.ndarray() if valor.ndim:
            return f"array {valor.shape}"
        case list() | tuple():
            return f"{'tupla' if isinstance(valor, tuple) else 'lista'} de {len(valor)}"
        case str():
            return "texto"
        case bool() | np.ndarray() if np.asarray(valor).dtype.kind == "b":
            return str(bool(valor))
        case dict():
            return "diccionario"
        case set():
            return "conjunto"
    return "un número" if es_numero(valor) or isinstance(valor, np.ndarray) else "otro tipo"


def nombre_de_parte(ejercicio: Ejercicio, ruta: Ruta) -> str:
    """Cómo se llama en los mensajes esa parte del resultado."""
    es_lista = isinstance(next(iter(ejercicio.grupos.values()))[0].esperado, list)
    elemento = vocabulario(ejercicio).get("elemento", "la posición")
    match ruta:
        case [str(columna)]:
            return recortado(columna, 30)
        case [int(posicion), int(parte)] if parte < len(ejercicio.partes):
            return f"{ejercicio.partes[parte]} de {elemento} {posicion + 1}"
        case [int(posicion)] if ejercicio.partes and es_lista:
            return f"{elemento} {posicion + 1}"
        case [int(parte)] if parte < len(ejercicio.partes):
            return ejercicio.partes[parte]
    return "resultado" + "".join(f"[{i}]" for i in ruta)


def _argumento(valor: Any) -> str:
    """Sus números o, si son tantos que no sirven para hacer la cuenta a mano, sus formas."""
    texto = mostrar(valor, 13 if aplanado(valor).size < 3 else 6)
    return recortado(_formas(valor) if len(texto) > 400 else texto, 400)


def _formas(valor: Any) -> str:
    if isinstance(valor, list | tuple) and es_compuesto(valor):
        dentro = ", ".join(map(_formas, valor))
        return f"({dentro})" if isinstance(valor, tuple) else f"[{dentro}]"
    return que_es(valor) if isinstance(valor, np.ndarray) else mostrar(valor)


def evidencia_de(ejercicio: Ejercicio, caso: Caso, parametros: list[str]) -> Evidencia:
    """La entrada del caso, y los primeros valores que difieren de lo esperado."""
    entrada = [
        f"{nombre} = {_argumento(valor)}" for nombre, valor in caso.por_nombre(parametros).items()
    ]
    evidencia = Evidencia(entrada)
    diferencias = ejercicio.diferencias(caso)[:_FILAS]
    if diferencias and es_sencillo(caso):
        enteros = [mostrar(v, 9) for v in (ejercicio.responder(caso).valores[0], caso.esperado)]
        if max(map(len, enteros)) <= _ENTERO and len(set(enteros)) == 2:
            return replace(evidencia, filas=[["resultado", *enteros]])
    for diferencia in diferencias:
        parte = nombre_de_parte(ejercicio, diferencia.ruta)
        filas = _filas(parte, tal_cual(ejercicio, caso, diferencia), caso)
        evidencia.filas += filas[: _FILAS // len(diferencias)]
        tuyo = diferencia.obtenido
        if diferencia.donde is not None and isinstance(tuyo, np.ndarray) and tuyo.size > 1:
            if tuyo.ndim == 1 or not evidencia.serie:
                evidencia.serie = parte
                evidencia.tuyo, evidencia.esperado = _serie(tuyo), _serie(diferencia.esperado)
    evidencia.entrada += _fila_de_entrada(caso, diferencias)
    if evidencia.filas and caso.regla == "uno_de":
        evidencia.entrada.append("(lo esperado es el resultado válido más parecido al tuyo)")
    return evidencia


def tal_cual(ejercicio: Ejercicio, caso: Caso, diferencia: Diferencia) -> Diferencia:
    """Una diferencia de forma con sus listas como listas: para compararlas se hicieron arrays."""
    if diferencia.donde is not None or caso.regla != "igual":
        return diferencia
    tuyo, bueno = ejercicio.responder(caso).valores[0], caso.esperado
    for i in diferencia.ruta:
        if not (isinstance(i, int) and isinstance(tuyo, list | tuple) and i < len(tuyo)):
            return diferencia
        tuyo, bueno = tuyo[i], bueno[i]
    return replace(diferencia, obtenido=tuyo, esperado=bueno)


def _fila_de_entrada(caso: Caso, diferencias: list[Diferencia]) -> list[str]:
    """Una tabla no cabe en el mensaje: se muestra la fila de la que sale la primera celda mala."""
    mascara = next((d.donde for d in diferencias if d.donde is not None), None)
    if mascara is None or not isinstance(caso.esperado, Tabla):
        return []
    fila = int(np.flatnonzero(mascara)[0])
    match caso.argumentos[0]:
        case Archivo(texto) if len(lineas := texto.splitlines()) == caso.esperado.filas + 1:
            return [f"fila {fila + 1} del archivo: {recortado(lineas[fila + 1], 200)}"]
        case Tabla(columnas) if columnas.keys() <= caso.esperado.columnas.keys():
            celdas = [f"{n}={_celda(caso.esperado.columnas[n][fila])}" for n in columnas]
            return [f"en la fila {fila + 1} debe quedar: {', '.join(celdas[:15])}"]
    return []


def _serie(valores: np.ndarray) -> list[float | None]:
    return [float(f"{v:.6g}") if np.isfinite(v) else None for v in valores.ravel()[:60]]


def _filas(parte: str, diferencia: Diferencia, caso: Caso) -> list[list[str]]:
    tuyo, bueno = diferencia.obtenido, diferencia.esperado
    if diferencia.donde is None:
        if diferencia.clase in ("etiquetas", "orden"):
            listas = (list(etiquetas(valor) or ()) for valor in (tuyo, bueno))
            return [[f"etiquetas de {parte}", *(recortado(mostrar(suyas), 80) for suyas in listas)]]
        if diferencia.clase == "sobra":
            return [[parte, "una columna", "no está"]]
        if diferencia.ruta and isinstance(diferencia.ruta[-1], str):
            return [[parte, "no está", "una columna"]]
        if que_es(tuyo) == que_es(bueno) or isinstance(bueno, str | dict | set):
            return [[parte, recortado(mostrar(tuyo), 80), recortado(mostrar(bueno), 80)]]
        return [[parte, que_es(tuyo), que_es(bueno)]]
    if isinstance(tuyo, list):
        return [
            [
                f"{parte}, fila {mostrar(diferencia.filas[i]) if diferencia.filas else i + 1}",
                _celda(tuyo[i]),
                _celda(bueno[i]),
            ]
            for i in np.flatnonzero(diferencia.donde)[:_FILAS]
        ]
    filas = []
    for indice in map(tuple, np.argwhere(diferencia.donde)[:_FILAS]):
        cifras = 4 if mostrar(tuyo[indice], 4) != mostrar(bueno[indice], 4) else 9
        posicion = f"[{', '.join(map(str, indice))}]" if indice else ""
        if diferencia.filas and indice:
            posicion = f"[{mostrar(diferencia.filas[indice[0]])}]"
        esperado = mostrar(bueno[indice], cifras)
        if caso.regla == "entre" and caso.esperado[1] == np.inf:
            esperado = f"finito, ≥ {esperado}"
        filas.append([parte + posicion, mostrar(tuyo[indice], cifras), esperado])
    return filas


def _celda(valor: Any) -> str:
    return "ausente" if valor is None else recortado(mostrar(valor), 26)
