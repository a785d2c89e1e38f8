"""Comprobaciones que cobran cada defecto una sola vez: la forma, los valores, los casos límite.

Una función correcta las pasa sin más llamadas que las de sus casos. `valores` y `bordes` perdonan
la forma, así que quien las use debe comprobar también `forma`.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from autograder.comprobaciones.comparar import (
    Diferencia,
    aplanado,
    como_array,
    es_compuesto,
    iguales,
    indistinguibles,
    juzgar,
)
from autograder.comprobaciones.ejercicio import Ejercicio, Fallo
from autograder.comprobaciones.formas import hojas
from autograder.temario.casos import Caso
from autograder.valores import Curva, Semilla, Tabla


def valores(
    ejercicio: Ejercicio, *grupos: str, solo: Callable[[Diferencia], bool] | None = None
) -> None:
    """Exige los valores esperados, aunque vengan en otro orden o con otra forma.

    `solo` elige qué partes del resultado cuentan.
    """
    for caso in _casos(ejercicio, grupos):
        ejercicio.valores(caso)
        for diferencia in ejercicio.sin_forma(caso):
            if solo is None or not diferencia.ruta or solo(diferencia):
                raise Fallo(caso=caso, diferencia=diferencia)


def bordes(ejercicio: Ejercicio, *grupos: str) -> None:
    """Como `valores`, pero sin volver a cobrar un defecto que ya se ve en un grupo anterior."""
    casos = _casos(ejercicio, grupos)
    for caso in casos:
        if not _pasa(ejercicio, caso) and not _ya_cobrado(ejercicio, caso, grupos):
            raise Fallo(caso=caso)
    if not any(ejercicio.responder(caso).termino for caso in casos):
        raise Fallo(caso=casos[0])
    calcula(ejercicio)


def forma(ejercicio: Ejercicio, salvo: Collection[str] = ()) -> None:
    """Exige que la función calcule algo, y que lo devuelva con el orden y la forma pedidos."""
    calcula(ejercicio)
    for grupo, casos in ejercicio.grupos.items():
        for caso in casos if grupo not in salvo and casos[0].regla != "libre" else ():
            if ejercicio.responder(caso).termino and (diferencias := ejercicio.diferencias(caso)):
                deforme = grupo == "valores" and any(d.donde is None for d in diferencias)
                if deforme or any(
                    recolocado.arreglos for recolocado in ejercicio.recolocados(caso)
                ):
                    raise Fallo(caso=caso)


def propiedad(ejercicio: Ejercicio, cumple: Callable[[Any, Caso], Any], *grupos: str) -> None:
    """Exige `cumple(valor, caso)` a una función que calcula algo, aunque no acierte.

    `valor` llega con la forma de lo esperado. Un caso acertado cumple sin más.
    """
    for caso in _casos(ejercicio, grupos or ("valores",)):
        if not _pasa(ejercicio, caso):
            ejercicio.valores(caso)
            if any(diferencia.clase != "valores" for diferencia in ejercicio.sin_forma(caso)):
                raise Fallo(caso=caso)
            with np.errstate(all="ignore"):
                if not cumple(
                    _con_arrays(ejercicio.recolocados(caso)[0].valor, caso.esperado), caso
                ):
                    raise Fallo(caso=caso)
    calcula(ejercicio)


def mismo_sentido(valor: Any, caso: Caso, origen: Any = 0.0) -> bool:
    """Si, vistos desde `origen`, el valor y lo esperado se apartan menos de 45 grados."""
    tuyo, bueno = (aplanado(v) - aplanado(origen) for v in (valor, caso.esperado))
    return bool(tuyo @ bueno > math.sqrt((tuyo @ tuyo) * (bueno @ bueno) / 2))


def sin_modificar(ejercicio: Ejercicio, salvo: Collection[str] = ()) -> None:
    """Exige que la función calcule algo y deje sus argumentos como estaban.

    A diferencia de `Ejercicio.no_modifica`, no exige que acierte.
    """
    for caso in ejercicio.grupos["valores"]:
        ejercicio.valores(caso)
    ejercicio.conserva_argumentos(salvo)
    calcula(ejercicio)


def grupo(ejercicio: Ejercicio, nombre: str) -> None:
    """La comprobación automática de un grupo: exige sus valores, y no acertarlos de casualidad.

    `return []` acierta el caso de una lista vacía, y no por eso merece sus puntos.
    """
    ejercicio.coincide(nombre)
    basicos = ejercicio.grupos["valores"]
    if fallados := [caso for caso in basicos if not ejercicio.acierta(caso)]:
        if not _depende_de_la_entrada(ejercicio, basicos):
            raise Fallo(caso=fallados[0])
        return
    previstos = (c for g, c in ejercicio.grupos.items() if g not in ejercicio.casos.a_demanda)
    todos = [caso for casos in previstos for caso in casos]
    fallado = next((caso for caso in todos if not ejercicio.acierta(caso)), None)
    if fallado and all(ejercicio.responder(caso).termino for caso in todos):
        if len(_salidas_distintas(ejercicio, todos + _variaciones(basicos))) == 1:
            texto = "Devuelves el mismo valor con todos los argumentos que he probado."
            raise Fallo(texto, "devuelve_una_constante", fallado)


def _variaciones(casos: list[Caso]) -> list[Caso]:
    """Los primeros casos, cada vez con un argumento cambiado."""
    return [
        cambiado(c, {i: otro(valor)}) for c in casos[:2] for i, valor in enumerate(c.argumentos)
    ]


def _salidas_distintas(ejercicio: Ejercicio, casos: list[Caso]) -> list[Any]:
    """Dos como mucho: en cuanto las hay, no se llama más."""
    salidas: list[Any] = []
    for caso in casos:
        for salida in ejercicio.responder(caso).distintos:
            if not any(
                indistinguibles(salida, vista) and indistinguibles(vista, salida)
                for vista in salidas
            ):
                salidas.append(salida)
            if len(salidas) == 2:
                return salidas
    return salidas


def _depende_de_la_entrada(ejercicio: Ejercicio, casos: list[Caso]) -> bool:
    """Si no es una constante, un eco ni ruido. Sirve para resultados de cualquier tipo."""
    casos = [caso for caso in casos if ejercicio.responder(caso).termino]
    salidas = [ejercicio.responder(caso).valores[0] for caso in casos]
    ecos = (
        any(iguales(s, dato) for dato in c.argumentos) for s, c in zip(salidas, casos, strict=True)
    )
    if all(ecos) or len(_salidas_distintas(ejercicio, casos + _variaciones(casos))) < 2:
        return False
    if any(isinstance(argumento, Semilla) for argumento in casos[0].argumentos):
        return True
    return len(_salidas_distintas(ejercicio, [casos[0], replace(casos[0], veces=20)])) == 1


def calcula(ejercicio: Ejercicio) -> None:
    """Falla si la función devuelve una constante, un argumento tal cual o ruido."""
    casos = ejercicio.grupos["valores"]
    if not all(_pasa(ejercicio, caso) for caso in casos) and not _calcula(ejercicio):
        raise Fallo(caso=next(caso for caso in casos if not _pasa(ejercicio, caso)))


@lru_cache(maxsize=2)
def _calcula(ejercicio: Ejercicio) -> bool:
    casos = [caso for caso in ejercicio.grupos["valores"] if ejercicio.responder(caso).termino]
    if not casos:
        return False
    esperado = casos[0].esperado
    if casos[0].regla == "igual" and not (isinstance(esperado, Tabla) or aplanado(esperado).size):
        return _depende_de_la_entrada(ejercicio, casos)  # textos, conjuntos o diccionarios
    if _acierta_en_algo(ejercicio) or _escala(ejercicio):
        return True
    caso = casos[min(1, len(casos) - 1)]
    antes = _calculado(ejercicio, caso)
    # Un sí o un no al azar se repite la mitad de las veces.
    repetido = ejercicio.responder(replace(caso, veces=20 if antes.size == 1 else 1))
    primero = ejercicio.responder(caso).valores[0]
    if not antes.size or not all(indistinguibles(v, primero) for v in repetido.distintos):
        return False
    if len(caso.argumentos) == 1:
        gemelos = [c for c in casos if np.shape(c.argumentos[0]) == np.shape(caso.argumentos[0])]
        if any(not iguales(_calculado(ejercicio, gemelo), antes) for gemelo in gemelos):
            return True
    faltan = min(2, len(caso.argumentos))
    for i, argumento in enumerate(caso.argumentos):
        ahora = _calculado(ejercicio, cambiado(caso, {i: otro(argumento)}))
        faltan -= ahora.shape == antes.shape and not iguales(ahora, antes)
        if not faltan:
            return True
    return False


def _calculado(ejercicio: Ejercicio, caso: Caso) -> np.ndarray:
    """Los números que devuelve, sin las partes que solo repiten un argumento."""
    partes = hojas(ejercicio.responder(caso).valores[:1]).values()
    return aplanado([parte for parte in partes if not _es_eco(parte, caso)])


def _es_eco(parte: Any, caso: Caso) -> bool:
    return any(iguales(parte, dato) for dato in hojas(caso.argumentos).values())


@lru_cache(maxsize=2)
def _acierta_en_algo(ejercicio: Ejercicio) -> bool:
    """Si da bien alguna parte del resultado que no se adivina sin calcular."""
    for caso in ejercicio.grupos["valores"]:
        if caso.regla == "igual" and ejercicio.responder(caso).termino:
            malas = [diferencia.ruta for diferencia in ejercicio.sin_forma(caso)]
            for ruta, parte in hojas(caso.esperado).items():
                numeros = aplanado(parte)
                if (numeros != numeros.round()).any() and not _es_eco(parte, caso):
                    if not any(ruta[: len(mala)] == mala for mala in malas):
                        return True
    return False


@lru_cache(maxsize=2)
def _escala(ejercicio: Ejercicio) -> tuple[float, int] | None:
    """`(c, k)`, si en todos los casos básicos devuelve lo esperado por c · filas^k."""
    casos = ejercicio.grupos["valores"]
    if len(casos) < 2 or any(
        not ejercicio.responder(c).termino or _pasa(ejercicio, c) for c in casos
    ):
        return None
    factores = [(factor(d), filas(caso) or 1) for caso in casos for d in ejercicio.sin_forma(caso)]
    for k in (0, 1, -1):
        constantes = [(f or math.nan) / n**k for f, n in factores]
        if all(math.isclose(c, constantes[0], rel_tol=1e-5) for c in constantes):
            return constantes[0], k
    return None


def _ya_cobrado(ejercicio: Ejercicio, caso: Caso, grupos: Collection[str]) -> bool:
    basicos = ejercicio.grupos["valores"]
    if all(_pasa(ejercicio, basico) for basico in basicos):
        # Quien no admite, por ejemplo, un número suelto, lo paga en el grupo que lo prueba.
        if _ejes(caso) in map(_ejes, basicos):
            return False
        nombres = list(ejercicio.grupos)
        anteriores = _casos(ejercicio, nombres[: min(map(nombres.index, grupos))])
        return any(_ejes(c) == _ejes(caso) and not _pasa(ejercicio, c) for c in anteriores)
    if not all(ejercicio.responder(c).termino for c in [*basicos, caso]):
        return False
    if _acierta_en_algo(ejercicio):
        defectos = {(d.ruta, d.clase) for basico in basicos for d in ejercicio.sin_forma(basico)}
        return all(d.ruta and (d.ruta, d.clase) in defectos for d in ejercicio.sin_forma(caso))
    if escala := _escala(ejercicio):
        entre = escala[0] * (filas(caso) or 1) ** escala[1]
        return not juzgar([_dividido(a.valor, entre) for a in ejercicio.recolocados(caso)], caso)
    return False


def _dividido(valor: Any, entre: float) -> Any:
    if es_compuesto(valor):
        return [_dividido(parte, entre) for parte in valor]
    return valor if (array := como_array(valor)) is None else array / entre


def _con_arrays(valor: Any, molde: Any) -> Any:
    if es_compuesto(molde) and isinstance(valor, list | tuple):
        return list(map(_con_arrays, valor, molde))
    return np.asarray(valor, float)


def _ejes(caso: Caso) -> list[int]:
    return [getattr(argumento, "ndim", 0) for argumento in caso.argumentos]


def _casos(ejercicio: Ejercicio, grupos: Collection[str]) -> list[Caso]:
    return [caso for grupo in grupos for caso in ejercicio.grupos[grupo]]


def _pasa(ejercicio: Ejercicio, caso: Caso) -> bool:
    return ejercicio.responder(caso).termino and not ejercicio.sin_forma(caso)


def filas(caso: Caso) -> int:
    """Las del primer array del caso; 0 si no trae ninguno."""
    return next((len(a) for a in caso.argumentos if isinstance(a, np.ndarray) and a.ndim), 0)


def factor(diferencia: Diferencia) -> float | None:
    """El número por el que hay que multiplicar lo esperado para llegar a lo obtenido."""
    if diferencia.clase != "valores" or not isinstance(diferencia.obtenido, np.ndarray):
        return None
    t, e = diferencia.obtenido * 1.0, diferencia.esperado * 1.0
    with np.errstate(all="ignore"):
        razon = float((t * e).sum() / (e * e).sum())
        return razon if razon and math.isfinite(razon) and iguales(t / razon, e) else None


def cambiado(caso: Caso, cambios: dict[int, Any]) -> Caso:
    """El caso con otros argumentos en esas posiciones."""
    argumentos = tuple(cambios.get(i, valor) for i, valor in enumerate(caso.argumentos))
    return replace(caso, argumentos=argumentos)


def otro(valor: Any) -> Any:
    """Un valor distinto, de la misma forma y del mismo género: los enteros no salen de su rango."""
    match valor:
        case list() | tuple():
            return type(valor)(map(otro, valor))
        case Tabla(columnas):
            return Tabla(
                {nombre: columna[1:] + columna[:1] for nombre, columna in columnas.items()}
            )
        case dict():
            return {clave: otro(suyo) for clave, suyo in valor.items()}
        case set():
            return set(sorted(valor, key=repr)[1:])
        case str():
            return f"z{valor} a"
        case Curva():
            return replace(valor, coeficientes=otro(valor.coeficientes))
        case np.ndarray() if valor.size and valor.dtype.kind != "b":
            if (valor == valor.round()).all():
                return (valor + 1) % (valor.max() + 1 or 1)
            return valor * np.linspace(0.3, 0.9, valor.size).reshape(valor.shape)
        case int():
            return valor + 1
        case float():
            return valor * 0.6
    return valor
