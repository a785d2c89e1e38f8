"""Reduce los casos de un temario a llamadas que se pueden seguir a mano.

Conserva lo que suele exigir un enunciado: los tamaños que coinciden, el orden de una lista y que
las probabilidades sumen 1. Si aun así la función no admite la llamada, se verá al ejecutarla.
"""

from __future__ import annotations

import csv
import io
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from random import Random
from typing import Any

import numpy as np

from autograder.control.listado import Listado
from autograder.control.llamadas import Escritor, EscritorDeUnos
from autograder.temario.casos import Caso, Casos
from autograder.valores import Archivo, Semilla, Tabla, indice_que_llega

_LARGO, _LARGO_CON_TABLAS, _LARGO_DE_UN_TEXTO = 215, 580, 24
_DIA = re.compile(r"\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])")


@dataclass(frozen=True, eq=False)
class Entrada:
    """Una llamada. Lo que se ejecuta es el mismo `texto` que se imprime."""

    texto: str
    archivos: dict[str, str]
    """El contenido de los que nombra."""
    caso: Caso
    """Sus argumentos, como datos."""
    origen: Caso

    @property
    def lineas(self) -> list[str]:
        """Como se muestra."""
        archivos = (f"# {n} contiene:\n{texto.rstrip()}" for n, texto in self.archivos.items())
        return [linea for texto in (self.texto, *archivos) for linea in texto.split("\n")]

    def lleva(self, *tipos: type) -> bool:
        """Si algún argumento es de uno de esos tipos."""
        return any(isinstance(argumento, tipos) for argumento in self.caso.argumentos)


def entradas(
    casos: Casos, listado: Listado, azar: Random, cuantas: int, de_unos: bool = False
) -> list[Entrada]:
    """Hasta `cuantas`, distintas. Con `de_unos`, de cada array solo importa la forma."""
    otros = [c for g in (casos.grupos, casos.contraste) for suyos in g.values() for c in suyos]
    halladas: dict[tuple[str, ...], Entrada] = {}
    for vez in range(4 * cuantas):
        caso = azar.choice(otros if vez % 2 else casos.grupos["valores"])
        try:
            entrada = (_DeUnos if de_unos else _Reductor)(caso, listado, azar).entrada()
        except ValueError:  # no se sabe escribir, o no cabe
            continue
        halladas.setdefault(tuple(entrada.lineas), entrada)
        if len(halladas) >= cuantas // (3 if entrada.lleva(Tabla, Archivo) else 1):  # tardan más
            break
    return list(halladas.values())


def tiene_arrays(casos: Casos) -> bool:
    """Si la función recibe o da algo que tiene forma."""
    caso = casos.grupos["valores"][0]
    partes = _partes([*caso.argumentos, caso.esperado])
    return any(isinstance(parte, np.ndarray | Tabla | Semilla) for parte in partes)


def _partes(dato: Any) -> Iterator[Any]:
    yield dato
    if isinstance(dato, list | tuple):
        for parte in dato:
            yield from _partes(parte)


def _se_acorta(dato: Any) -> bool:
    """Una lista de cosas parecidas. No lo son una pareja, ni las capas de una red."""
    if not isinstance(dato, list | tuple) or any(isinstance(p, np.ndarray) for p in _partes(dato)):
        return False
    tipos = {float if isinstance(parte, int | float) else type(parte) for parte in dato}
    return len(dato) > 2 and len(tipos) == 1


class _Reductor:
    escritor = Escritor

    def __init__(self, caso: Caso, listado: Listado, azar: Random) -> None:
        self.caso, self.listado, self.azar = caso, listado, azar
        self.ceros = azar.choice((0, 0.3, 0.6))
        """La probabilidad de anular un argumento: `exp` y `log` solo salen a mano con 0 y con 1."""
        partes = [parte for argumento in caso.argumentos for parte in _partes(argumento)]
        ejes = {n for parte in partes if isinstance(parte, np.ndarray) for n in parte.shape}
        self.tamanos = self._tamanos(ejes)
        for largo in sorted({len(parte) for parte in partes if _se_acorta(parte)} - ejes):
            self.tamanos[largo] = min(largo, azar.choice((3, 3, 4)))
        self._elegidos: dict[int, list[int]] = {}
        sueltos = sorted({a for a in caso.argumentos if type(a) is int and a > 1})
        self.enteros: dict[int, int] = {}
        if ejes:
            self.enteros = {n: self.tamanos.get(n, min(n, azar.randint(2, 3))) for n in sueltos}
        elif not any(isinstance(a, list | tuple | dict | set) for a in caso.argumentos):
            menores = sorted(azar.sample(range(2, 8 + len(sueltos)), len(sueltos)))
            self.enteros = dict(zip(sueltos, menores, strict=True)) if azar.random() < 0.8 else {}
        self.fechas = self._cercanas(partes)

    def _cercanas(self, partes: list[Any]) -> dict[Any, Any]:
        """A veces deja las fechas a pocos días una de otra, y en su orden, para poder restarlas."""
        textos = {p for p in partes if isinstance(p, str) and _DIA.fullmatch(p)}
        fechas = sorted({p for p in partes if isinstance(p, datetime)} | textos, key=str)
        if len(fechas) < 2 or self.azar.random() < 0.4:
            return {}
        dia, nuevas = datetime.fromisoformat(str(fechas[0])), {}
        for fecha in fechas[1:]:
            dia += timedelta(days=self.azar.randint(1, 6))
            nuevas[fecha] = f"{dia:%Y-%m-%d}" if fecha in textos else dia
        return nuevas

    def _tamanos(self, ejes: set[int]) -> dict[int, int]:
        return {n: min(n, self.azar.choice((2, 2, 2, 3, 4))) for n in sorted(ejes)}

    def entrada(self) -> Entrada:
        argumentos = tuple(
            self.enteros.get(a, _corto(a))
            if type(a) is int
            else self._reducido(a, self._se_anula())
            for a in self.caso.argumentos
        )
        caso = Caso(argumentos, nombres=self.caso.nombres, tipos=self.caso.tipos)
        escritor = self.escritor()
        entrada = Entrada(escritor.llamada(caso, self.listado), escritor.archivos, caso, self.caso)
        con_tablas = entrada.lleva(Tabla, Archivo)
        if len("".join(entrada.lineas)) > (_LARGO_CON_TABLAS if con_tablas else _LARGO):
            raise ValueError
        return entrada

    def _se_anula(self) -> bool:
        return self.azar.random() < self.ceros

    def _cuales(self, largo: int, quedan: int | None = None) -> list[int]:
        """Las mismas posiciones para todo lo que mide lo mismo: cada fila sigue con su etiqueta."""
        if largo not in self._elegidos:
            cuantas = min(largo, quedan or self.tamanos.get(largo, largo))
            self._elegidos[largo] = sorted(self.azar.sample(range(largo), cuantas))
        return self._elegidos[largo]

    def _reducido(self, dato: Any, anular: bool) -> Any:
        if indice_que_llega(dato):
            return self._con_etiquetas(dato)
        match dato:
            case np.ndarray():
                return self._array(np.asarray(dato), anular)
            case float():
                if anular and abs(dato) < 100:
                    return 0.0
                return 0.5 if 0 < dato < 1 and self.azar.random() < 0.7 else _redondeados([dato])[0]
            case list() | tuple():
                partes = [dato[i] for i in self._cuales(len(dato))] if _se_acorta(dato) else dato
                if all(isinstance(parte, float) for parte in partes):
                    partes = _redondeados(partes)
                else:
                    partes = [self._reducido(parte, self._se_anula()) for parte in partes]
                return tuple(partes) if isinstance(dato, tuple) else list(partes)
            case dict():
                pares = [*dato.items()]
                elegidos = (pares[i] for i in self._cuales(len(pares), 3))
                return {clave: self._reducido(suyo, False) for clave, suyo in elegidos}
            case set():
                elementos = sorted(dato, key=repr)
                return {elementos[i] for i in self._cuales(len(elementos), 4)}
            case int() if not isinstance(dato, bool):
                return _corto(dato)
            case str() | datetime() if dato in self.fechas:
                return self.fechas[dato]
            case str() if len(dato) > _LARGO_DE_UN_TEXTO:
                return dato[:_LARGO_DE_UN_TEXTO].rsplit(" ", 1)[0]
            case Tabla():
                return self._tabla(dato)
            case Archivo(texto):
                return self._archivo(texto)
        return dato

    def _con_etiquetas(self, serie: Any) -> Any:
        if isinstance(serie, Tabla):
            raise ValueError
        filas = self._cuales(len(serie), 3)
        if isinstance(serie, np.ndarray):
            corta: Any = self._array(np.asarray(serie), False).view(type(serie))
        else:
            corta = type(serie)(serie[i] for i in filas)
        de_donde = range(len(filas)) if serie.etiquetas.por_defecto else filas
        suyas = tuple(serie.etiquetas.valores[i] for i in de_donde)
        corta.etiquetas = replace(serie.etiquetas, valores=suyas)
        return corta

    def _array(self, array: np.ndarray, anular: bool) -> np.ndarray:
        corto = np.array(array[np.ix_(*map(self._cuales, array.shape))] if array.size else array)
        probables = bool(corto.size and ((array >= 0) & (array <= 1)).all())
        es_decimal = array.dtype.kind == "f"
        reparte = probables and array.ndim >= 2 - es_decimal and array.shape[-1] > 1
        if reparte and np.allclose(array.sum(-1), 1):
            filas = [self._reparto(fila) for fila in corto.reshape(-1, corto.shape[-1])]
            return np.reshape(filas, corto.shape).astype(array.dtype)
        if not es_decimal or not corto.size:
            # Unos enteros que caben en un eje, o en un argumento, pueden ser etiquetas.
            topes = self.tamanos | self.enteros
            caben = [n for n in topes if corto.size and array.min() >= 0 and array.max() < n]
            return corto % topes[min(caben)] if caben and array.dtype.kind == "i" else corto
        if anular and not probables:
            corto = np.where(np.abs(corto) < 100, 0.0, corto)
        return np.reshape(_redondeados(corto.ravel().tolist()), corto.shape)

    def _reparto(self, fila: np.ndarray) -> list[float]:
        """Cuartos que suman 1, con ceros donde los había."""
        vivas = [i for i, probabilidad in enumerate(fila) if probabilidad] or [0]
        cuartos = [*vivas, *self.azar.choices(vivas, k=4 - len(vivas))]
        return [cuartos.count(i) / 4 for i in range(len(fila))]

    def _nombradas(self, columnas: Sequence[str]) -> list[str]:
        return [columna for columna in columnas if columna in self.listado.texto] or [*columnas[:3]]

    def _tabla(self, tabla: Tabla) -> Tabla:
        filas = self._cuales(tabla.filas, 3)
        columnas = {
            n: [tabla.columnas[n][i] for i in filas] for n in self._nombradas([*tabla.columnas])
        }
        for celdas in columnas.values():
            celdas[:] = [_redondeados([c])[0] if isinstance(c, float) else c for c in celdas]
        return Tabla(columnas)

    def _archivo(self, texto: str) -> Archivo:
        cabecera, *filas = [*csv.reader(io.StringIO(texto))] or [[]]
        if len(cabecera) < 2 or any(len(fila) != len(cabecera) for fila in filas):
            return Archivo("".join(texto.splitlines(True)[:4]))
        columnas = list(map(cabecera.index, self._nombradas(cabecera)))
        elegidas = [cabecera, *(filas[i] for i in self._cuales(len(filas), 3))]
        corto = io.StringIO()
        csv.writer(corto, lineterminator="\n").writerows([f[i] for i in columnas] for f in elegidas)
        return Archivo(corto.getvalue())


class _DeUnos(_Reductor):
    """Cada eje recibe un tamaño distinto, para que dos formas no se confundan."""

    escritor = EscritorDeUnos

    def _tamanos(self, ejes: set[int]) -> dict[int, int]:
        mayores = sorted(ejes - {0, 1})
        nuevos = self.azar.sample(range(2, 7 + len(mayores)), len(mayores))
        return {0: 0, 1: 1} | dict(zip(mayores, nuevos, strict=True))

    def _se_anula(self) -> bool:
        return False

    def _array(self, array: np.ndarray, anular: bool) -> np.ndarray:
        forma = [self.tamanos[n] for n in array.shape]
        son_etiquetas = array.dtype.kind != "f" and bool((array >= 0).all())
        return np.zeros(forma, int) if son_etiquetas else np.ones(forma)

    def _con_etiquetas(self, serie: Any) -> Any:
        raise ValueError

    def _tabla(self, tabla: Tabla) -> Tabla:
        filas = self.azar.randint(3, 8)
        return Tabla({nombre: [1.0] * filas for nombre in self._nombradas([*tabla.columnas])})


def _corto(entero: int) -> int:
    """Sus tres últimas cifras, salvo que sea un millar redondo o parezca un año."""
    if 1900 <= entero <= 2100:
        return entero
    return int(math.copysign(abs(entero) % 1000, entero)) or entero


def _redondeados(numeros: Sequence[float]) -> list[float]:
    """A cuartos si son probabilidades y, si no, a enteros. Todos son exactos en coma flotante."""
    if all(0 <= numero <= 1 for numero in numeros):
        return [n if n in (0, 1) else min(3, max(1, round(4 * n))) / 4 for n in numeros]
    escala = 2 if all(abs(numero) < 2 for numero in numeros) else 1
    return [
        float(f"{n:.1g}") if abs(n) >= 100 or math.isnan(n) else float(round(escala * n))
        for n in numeros
    ]
