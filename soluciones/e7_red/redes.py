"""Las propiedades que deben cumplir las funciones con azar de la unidad 7."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from math import isqrt, sqrt
from typing import Any

import numpy as np

from autograder import Caso, Ejercicio, Fallo
from autograder.comprobaciones import ajustar, aplanado, azar, como_array, credito, elementos

# Con 8000 pesos por capa son diez errores típicos de una normal, y más de seis de una Laplace.
MARGEN_DE_DESVIACION = 0.08

_ESCALAS: dict[str, Callable[[int, int], float]] = {
    "pesos_sin_escalar": lambda entradas, salidas: 1,
    "escala_sin_raiz": lambda entradas, salidas: 1 / entradas,
    "escala_con_salidas": lambda entradas, salidas: salidas**-0.5,
    "escala_multiplicada": lambda entradas, salidas: entradas**0.5,
    "escala_de_he": lambda entradas, salidas: (2 / entradas) ** 0.5,
    "escala_de_glorot": lambda entradas, salidas: (2 / (entradas + salidas)) ** 0.5,
    "escala_con_entradas_y_salidas": lambda entradas, salidas: (entradas + salidas) ** -0.5,
    "escala_con_todos_los_pesos": lambda entradas, salidas: (entradas * salidas) ** -0.5,
    "uniforme_sin_corregir": lambda entradas, salidas: (3 * entradas) ** -0.5,
}


def _pesos(valor: Any, caso: Caso) -> list[np.ndarray]:
    """Las matrices de pesos, si la red tiene la estructura pedida."""
    formas = list(pairwise(caso.argumentos[0]))
    capas = azar.exigir_lista(valor, caso, "parejas (W, b)")
    parejas: list[Any] = [[como_array(parte) for parte in elementos(capa) or ()] for capa in capas]
    if not all(len(p) == 2 and any(np.ndim(a) == 2 for a in p) for p in parejas):
        raise Fallo("Cada capa debe ser una pareja (W, b) de arrays.", "capas_sin_parejas", caso)
    if len(capas) != len(formas):
        texto = f"Esos tamaños describen {len(formas)} capas, y devuelves {len(capas)}."
        raise Fallo(texto, "numero_de_capas", caso)
    pesos = []
    for numero, ((W, b), forma) in enumerate(zip(parejas, formas, strict=True), 1):
        if np.ndim(W) < 2:
            raise Fallo("Cada capa trae el sesgo antes que los pesos.", "par_intercambiado", caso)
        if W is None or W.shape != forma:
            texto = f"W de la capa {numero} tiene forma {np.shape(W)}, y debe tener {forma}."
            traspuesta = np.shape(W) == forma[::-1]
            raise Fallo(texto, "pesos_traspuestos" if traspuesta else "forma_de_los_pesos", caso)
        if b is None or b.shape != forma[1:]:
            texto = f"b de la capa {numero} tiene forma {np.shape(b)}, y debe tener {forma[1:]}."
            raise Fallo(texto, "forma_del_sesgo", caso)
        if not np.isfinite(W).all():
            raise Fallo(f"W de la capa {numero} tiene valores no finitos.", caso=caso)
        pesos.append(W.astype(float))
    return pesos


def _recolocada(valor: Any, caso: Caso) -> list[tuple[np.ndarray, np.ndarray]]:
    """Los pesos y los sesgos de cada capa, aunque vengan en otro orden o con otra forma."""
    molde = [(np.ones(forma), np.zeros(forma[1])) for forma in pairwise(caso.argumentos[0])]
    with suppress(Fallo):  # recolocar es caro, y casi nunca hace falta
        return list(zip(_pesos(valor, caso), (aplanado(b) for _, b in valor), strict=True))
    capas: list[Any] = [elementos(capa) for capa in elementos(ajustar(valor, molde).valor) or ()]
    if len(capas) != len(molde) or not all(capa and len(capa) == 2 for capa in capas):
        raise Fallo(caso=caso)
    red = []
    for (W, b), (modelo, _) in zip(capas, molde, strict=True):
        if (W := como_array(W)) is None or W.shape != modelo.shape or not np.isfinite(W).all():
            raise Fallo(caso=caso)
        red.append((W.astype(float), aplanado(b)))
    return red


def exigir_sesgos_nulos(ejercicio: Ejercicio) -> None:
    for caso in ejercicio.grupos["valores"] + ejercicio.grupos["grande"]:
        redes = ejercicio.leidos(caso, _recolocada)
        _exigir_que_varien([np.array([red[0][0] for red in redes])], caso)
        for numero, (_, b) in (par for red in redes for par in enumerate(red, 1)):
            if not b.size:
                raise Fallo(caso=caso)
            if not (np.abs(b) <= 1e-8).all():
                raise Fallo(f"b de la capa {numero} no es todo ceros.", "sesgo_no_nulo", caso)


def _exigir_que_varien(pesos: list[np.ndarray], caso: Caso) -> None:
    if any(W.min() == W.max() for W in pesos):
        raise Fallo("Todos los pesos de una capa valen lo mismo.", "pesos_constantes", caso)


def exigir_capas(ejercicio: Ejercicio) -> None:
    for caso in ejercicio.grupos["valores"]:
        redes = [_pesos(valor, caso) for valor in ejercicio.valores(caso)]
        capas = [np.array(capa) for capa in zip(*redes, strict=True)]
        _exigir_que_varien(capas, caso)
        for sorteos in capas:
            azar.exigir_variedad(list(sorteos), caso)
    for caso in ejercicio.grupos["grande"]:
        _pesos(ejercicio.valores(caso)[0], caso)


def exigir_escala(ejercicio: Ejercicio) -> None:
    casos = ejercicio.grupos["grande"]
    redes = [[W for W, _ in _recolocada(ejercicio.valores(caso)[0], caso)] for caso in casos]
    for caso, red in zip(casos, redes, strict=True):
        _exigir_que_varien(red, caso)
        repetida = any(np.array_equal(a, b) for a, b in pairwise(red))
        if repetida or any((W[0] == W).all() or (W.T[0] == W.T).all() for W in red):
            texto = "Hay filas, columnas o capas enteras con los mismos pesos."
            raise Fallo(texto, "pesos_repetidos", caso)
        for W in red:
            if abs(W.mean()) > 7 * W.std() / sqrt(W.size):
                texto = f"Tus pesos tienen media {W.mean():.3g}, y debe ser 0."
                raise Fallo(texto, "pesos_no_centrados", caso)
    for caso, red in zip(casos, redes, strict=True):
        for W in red:
            if not _ronda(W, len(W) ** -0.5):
                texto = (
                    f"En una capa de {len(W)} entradas, tus pesos tienen desviación "
                    f"{W.std():.3g}, y deben tener {len(W) ** -0.5:.3g}."
                )
                raise Fallo(texto, _por_que_esa_escala(redes), caso)


def _ronda(W: np.ndarray, desviacion: float) -> bool:
    return bool(abs(W.std() - desviacion) <= MARGEN_DE_DESVIACION * desviacion)


def _por_que_esa_escala(redes: list[list[np.ndarray]]) -> str | None:
    todas = [W for red in redes for W in red]
    for nombre, escala in _ESCALAS.items():
        if all(_ronda(W, escala(*W.shape)) for W in todas):
            return nombre
    if all(_ronda(W, len(red[0]) ** -0.5) for red in redes for W in red):
        return "escala_de_la_primera_capa"
    if all(_ronda(W, todas[0].std()) for W in todas):
        return "escala_fija"
    factor = todas[0].std() * sqrt(len(todas[0]))
    return "escala_con_factor" if all(_ronda(W, factor / sqrt(len(W))) for W in todas) else None


def exigir_pasos_por_lote(ejercicio: Ejercicio) -> None:
    """Entre los resultados posibles, el primero es el de recorrer las filas por orden."""
    credito.valores(ejercicio, "una_epoca", "lote_de_una_fila")
    cuales = azar.cuales(ejercicio, "tres_lotes")
    azar.exigir_variedad(cuales, ejercicio.grupos["tres_lotes"][0], cuales[0] == 0)


def exigir_lotes_nuevos_cada_epoca(ejercicio: Ejercicio) -> None:
    exigir_pasos_por_lote(ejercicio)
    caso = ejercicio.grupos["dos_epocas"][0]
    repartos = isqrt(len(caso.esperado))
    epocas = [divmod(cual, repartos) for cual in azar.cuales(ejercicio, "dos_epocas")]
    if all(primera == segunda for primera, segunda in epocas):
        raise Fallo("Todas las épocas usan los mismos lotes.", "mismos_lotes_cada_epoca", caso)
    if any(len(set(una)) == 1 for una in zip(*epocas, strict=True)):
        raise Fallo("Hay una época en la que no barajas las filas.", "sin_barajar", caso)
    if any(azar.sesgado(reparto, repartos) for reparto in zip(*epocas, strict=True)):
        raise Fallo("Unos repartos en lotes salen mucho más que otros.", "sorteo_sesgado", caso)
    if azar.sesgado(epocas, repartos**2):
        raise Fallo("Los lotes de una época dependen de los de la anterior.", caso=caso)
    repartos_de_tres = azar.cuales(ejercicio, "tres_lotes")
    # Con un corte fijo y solo el orden al azar, no hay más de 3! repartos.
    if len(set(repartos_de_tres)) <= 6:
        texto = "Cada lote junta casi siempre las mismas filas: hay que barajar antes de cortar."
        raise Fallo(texto, "baraja_tras_cortar", ejercicio.grupos["tres_lotes"][0])
