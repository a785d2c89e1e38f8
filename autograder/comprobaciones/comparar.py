"""Cuándo lo obtenido es lo esperado. Se juzga en orden: algo, tipo, forma, finitud y valores."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal

import numpy as np

from autograder.comprobaciones.etiquetas import columnas_en_orden, emparejar, etiquetas
from autograder.temario.casos import Caso
from autograder.valores import Curva, Etiquetas, Objetos, Opaco, Tabla, etiquetas_de, sin_etiquetas

ABSOLUTA, RELATIVA = 1e-8, 1e-6
_SIN_IGUALDAD = (list, tuple, dict, np.ndarray, Tabla, Curva, Opaco)
"""Los que `==` no sabe comparar. De un `Opaco` solo se conoce el tipo: nunca es igual a nada."""

Ruta = tuple[int | str, ...]
"""Los índices, o el nombre de columna, que llevan a una parte del resultado."""


@dataclass
class Diferencia:
    clase: Literal["nada", "sobra", "tipo", "forma", "finitud", "valores", "etiquetas", "orden"]
    ruta: Ruta
    obtenido: Any
    esperado: Any
    donde: np.ndarray | None = None
    """Qué elementos difieren, cuando la forma es la correcta."""
    filas: tuple[Any, ...] = ()
    """La etiqueta de cada fila, si se emparejaron por ellas."""


def es_numero(valor: Any) -> bool:
    return isinstance(valor, (int, float))


def es_compuesto(valor: Any) -> bool:
    """Si es una tupla o una lista de cosas distintas, y no una secuencia de números."""
    return isinstance(valor, tuple) or (isinstance(valor, list) and not all(map(es_numero, valor)))


def como_array(valor: Any) -> np.ndarray | None:
    """El número, el array o las listas anidadas, como array; `None` si no son solo números."""
    if isinstance(valor, np.ndarray):
        return valor
    try:
        array = np.array(valor)
    except (ValueError, TypeError):
        return None
    return array if array.dtype.kind in "biuf" else None


def elementos(valor: Any) -> list[Any] | None:
    if isinstance(valor, np.ndarray):
        return list(valor) if valor.ndim and valor.size else None
    return list(valor) if isinstance(valor, list | tuple) else None


def distintos(obtenido: np.ndarray, esperado: np.ndarray) -> np.ndarray:
    a, b = np.asarray(obtenido, float), np.asarray(esperado, float)
    if np.asarray(obtenido).dtype.kind == np.asarray(esperado).dtype.kind == "i":
        return np.asarray(obtenido != esperado)  # entre enteros no hay redondeo que perdonar
    with np.errstate(all="ignore"):
        cerca = (np.abs(a - b) <= ABSOLUTA + RELATIVA * np.abs(b)) & np.isfinite(b)
    return np.asarray(~(cerca | (a == b) | (np.isnan(a) & np.isnan(b))))


def diferencias(obtenido: Any, esperado: Any, ruta: Ruta = ()) -> list[Diferencia]:
    """Una diferencia por cada parte que no coincide."""
    if obtenido is None and esperado is not None:
        return [Diferencia("nada", ruta, obtenido, esperado)]
    if (suyas := etiquetas_de(esperado)) and suyas.con_sentido:
        # Quien pone nombre a los grupos que la solución deja numerados no se equivoca.
        if not suyas.por_defecto or set(etiquetas(obtenido) or ()) == set(suyas.valores):
            return _por_etiquetas(obtenido, esperado, suyas, ruta)
    if isinstance(esperado, Tabla):
        return _de_tablas(obtenido, esperado, ruta)
    if isinstance(esperado, set):
        return (
            []
            if _mismo_conjunto(obtenido, esperado)
            else [Diferencia("tipo", ruta, obtenido, esperado)]
        )
    if isinstance(esperado, dict):
        mismas = isinstance(obtenido, dict) and obtenido.keys() == esperado.keys()
        if mismas and all(iguales(obtenido[clave], valor) for clave, valor in esperado.items()):
            return []
        return [Diferencia("tipo", ruta, obtenido, esperado)]
    if es_compuesto(esperado):
        partes = elementos(obtenido)
        if partes is None or len(partes) != len(esperado):
            return [Diferencia("tipo" if partes is None else "forma", ruta, obtenido, esperado)]
        return [d for i, e in enumerate(esperado) for d in diferencias(partes[i], e, (*ruta, i))]
    bueno, tuyo = como_array(esperado), como_array(obtenido)
    if bueno is None:  # un texto, una fecha o un entero que no cabe en un array
        return (
            []
            if _misma_celda(obtenido, esperado)
            else [Diferencia("tipo", ruta, obtenido, esperado)]
        )
    if tuyo is None:
        return [Diferencia("tipo", ruta, obtenido, esperado)]
    if tuyo.shape != bueno.shape:
        return [Diferencia("forma", ruta, tuyo, bueno)]
    if tuyo.dtype == bueno.dtype and tuyo.tobytes() == bueno.tobytes():
        return []
    if tuyo.size <= 32 and all(map(_mismo_numero, tuyo.ravel().tolist(), bueno.ravel().tolist())):
        return []  # con tan pocos números, NumPy tarda más en empezar que Python en acabar
    if not (donde := distintos(tuyo, bueno)).any():
        return []
    finitos = np.isfinite(tuyo[donde]).all()
    return [Diferencia("valores" if finitos else "finitud", ruta, tuyo, bueno, donde)]


def iguales(obtenido: Any, esperado: Any) -> bool:
    """Si coinciden en forma y en valores, con una tolerancia de 1e-8 + 1e-6·|esperado|."""
    return not diferencias(obtenido, esperado)


def indistinguibles(uno: Any, otro: Any) -> bool:
    """Como `iguales`, pero dos objetos del mismo tipo desconocido coinciden. No puntúa."""
    return all(
        isinstance(d.obtenido, Opaco) and isinstance(d.esperado, Opaco) and d.obtenido == d.esperado
        for d in diferencias(uno, otro)
    )


def _por_etiquetas(obtenido: Any, esperado: Any, suyas: Etiquetas, ruta: Ruta) -> list[Diferencia]:
    """Cada valor se compara con el de su misma etiqueta, esté donde esté."""
    if etiquetas(obtenido) is None or isinstance(obtenido, Tabla) != isinstance(esperado, Tabla):
        return [Diferencia("tipo", ruta, obtenido, esperado)]
    if (emparejado := emparejar(obtenido, esperado)) is None:
        return [Diferencia("etiquetas", ruta, obtenido, esperado)]
    if halladas := diferencias(emparejado, sin_etiquetas(esperado), ruta):
        if not isinstance(obtenido, dict) and iguales(obtenido, sin_etiquetas(esperado)):
            return [Diferencia("etiquetas", ruta, obtenido, esperado)]  # lo demás está bien
        return [replace(diferencia, filas=suyas.valores) for diferencia in halladas]
    if suyas.en_orden and not _mismo_orden(obtenido, esperado):
        return [Diferencia("orden", ruta, obtenido, esperado)]
    return []


def _mismo_orden(obtenido: Any, esperado: Any) -> bool:
    """Los empates pueden ir de cualquier manera. Una columna constante no dice nada del orden."""
    buenas = columnas_en_orden(esperado)
    con_orden = {(n, s) for n, s in buenas if not {(n, "sube"), (n, "baja")} <= buenas}
    return not con_orden or bool(con_orden & columnas_en_orden(obtenido))


def _mismo_conjunto(obtenido: Any, esperado: set[Any]) -> bool:
    if not isinstance(obtenido, set) or len(obtenido) != len(esperado):
        return False
    sobran, faltan = obtenido - esperado, esperado - obtenido
    return all(map(es_numero, sobran | faltan)) and all(
        map(_mismo_numero, sorted(sobran), sorted(faltan))
    )


def _de_tablas(obtenido: Any, esperado: Tabla, ruta: Ruta) -> list[Diferencia]:
    """Fila por fila. No importa el orden de las columnas."""
    if not isinstance(obtenido, Tabla):
        return [Diferencia("tipo", ruta, obtenido, esperado)]
    if obtenido.filas != esperado.filas:
        return [Diferencia("forma", ruta, obtenido, esperado)]
    halladas = []
    for nombre, buena in esperado.columnas.items():
        if (tuya := obtenido.columnas.get(nombre)) is None:
            halladas.append(Diferencia("nada", (*ruta, nombre), None, buena))
        elif not all(celdas := list(map(_misma_celda, tuya, buena))):
            halladas.append(Diferencia("valores", (*ruta, nombre), tuya, buena, ~np.array(celdas)))
    sobran = [nombre for nombre in obtenido.columnas if nombre not in esperado.columnas]
    return halladas + [Diferencia("sobra", (*ruta, nombre), None, None) for nombre in sobran]


def _mismo_numero(tuyo: float, bueno: float) -> bool:
    if isinstance(tuyo, int) and isinstance(bueno, int):
        return tuyo == bueno
    return tuyo == bueno or abs(tuyo - bueno) <= ABSOLUTA + RELATIVA * abs(bueno) < math.inf


def _misma_celda(tuya: Any, buena: Any) -> bool:
    if es_numero(tuya) and es_numero(buena):
        return _mismo_numero(tuya, buena)
    return type(tuya) is type(buena) and not isinstance(tuya, _SIN_IGUALDAD) and tuya == buena


def juzgar(obtenidos: list[Any], caso: Caso) -> list[Diferencia]:
    """Las diferencias del primer valor devuelto que la regla del caso no admite."""
    if caso.regla == "libre":
        return []
    if caso.regla == "uno_de":
        cuales = mas_parecidos(obtenidos, caso)
        esperados = [caso.esperado[cual] for cual in cuales]
        if _todos_iguales(obtenidos, esperados):
            return []
    elif caso.regla == "entre":
        esperados = [_acotado(obtenido, *caso.esperado) for obtenido in obtenidos]
    else:
        esperados = [caso.esperado] * len(obtenidos)
    return next(filter(None, map(diferencias, obtenidos, esperados)), [])


def _acotado(obtenido: Any, minimo: float, maximo: float) -> float:
    tuyo = como_array(obtenido)
    if tuyo is None or tuyo.ndim or not np.isfinite(tuyo):
        return minimo
    return min(max(float(tuyo), minimo), maximo)


def aplanado(valor: Any) -> np.ndarray:
    """Todos los números del valor, uno tras otro."""
    if isinstance(valor, list | tuple):
        return np.concatenate([np.empty(0), *map(aplanado, valor)])
    return np.array(valor if isinstance(valor, np.ndarray | int | float) else [], float).ravel()


def _en_columnas(valores: Sequence[Any], molde: Any) -> list[np.ndarray]:
    """Una matriz por cada parte del molde, con una fila por valor.

    Lanza `ValueError` si algún valor no tiene justo las partes y las formas del molde.
    """
    if es_compuesto(molde):
        if not all(isinstance(valor, list | tuple) for valor in valores):
            raise ValueError
        partes = zip(molde, *valores, strict=True)
        return [matriz for parte, *suyos in partes for matriz in _en_columnas(suyos, parte)]
    pila = como_array(valores)
    if pila is None or pila.shape[1:] != np.shape(molde):
        raise ValueError
    return [pila.reshape(len(valores), -1)]


def _todos_iguales(obtenidos: list[Any], esperados: list[Any]) -> bool:
    """Compara de una vez cientos de sorteos. Si dice que no, hay que mirarlos uno a uno."""
    try:
        tuyos, buenos = (_en_columnas(valores, esperados[0]) for valores in (obtenidos, esperados))
    except (ValueError, IndexError):
        return False
    return not any(donde.any() for donde in map(distintos, tuyos, buenos))


@lru_cache(maxsize=64)
def _posibles(caso: Caso) -> np.ndarray:
    return np.array([aplanado(posible) for posible in caso.esperado])


def mas_parecidos(obtenidos: list[Any], caso: Caso) -> list[int]:
    """Para cada valor, la posición del más cercano de los resultados de un caso `uno_de`."""
    posibles = _posibles(caso)
    try:
        filas = list(np.hstack(_en_columnas(obtenidos, caso.esperado[0])))
    except ValueError:
        filas = list(map(aplanado, obtenidos))
    otra_longitud = posibles[0]
    tuyos = np.array([f if len(f) == posibles.shape[1] else otra_longitud for f in filas], float)
    tuyos = tuyos.reshape(len(filas), 1, posibles.shape[1]).clip(-1e9, 1e9)
    return np.abs(posibles - tuyos).sum(axis=2).argmin(axis=1).tolist()


def contiene_objetos(valor: Any) -> bool:
    return isinstance(valor, list | tuple) and any(isinstance(v, Objetos) for v in valor)
