"""Hace una llamada a la función del estudiante y cuenta lo que pasó, sin juzgarlo."""

from __future__ import annotations

import builtins
import contextlib
import inspect
import io
import random
import sys
import traceback
import warnings
import zlib
from collections.abc import Callable, Hashable, Iterator
from copy import deepcopy
from pathlib import Path
from types import CodeType
from typing import Any

import numpy as np
import numpy.random.bit_generator

from autograder.argumentos import con_sus_tipos
from autograder.trabajador import limites
from autograder.trabajador.traza import asignaciones_perdidas, marcos_de
from autograder.valores import (
    Archivo,
    DatosInvalidos,
    Etiquetas,
    Opaco,
    Semilla,
    Tabla,
    apilar,
    codificar,
    decodificar,
    indice_que_llega,
    sin_etiquetas,
)


class SalidaExcesiva(BaseException):
    """No hereda de `Exception` para que un `except` del estudiante no la atrape."""


COSTOSAS = (MemoryError, SalidaExcesiva)
"""Las excepciones que, como un cuelgue, pueden tardar segundos en llegar."""


class _Salida(io.TextIOBase):
    """Guarda el principio de lo que se imprime y descarta el resto."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self.principio = ""
        self.total = 0

    def reconfigure(self, **_: object) -> None:
        """En Windows es habitual pedir así que la salida sea UTF-8."""

    def write(self, texto: str) -> int:
        self.total += len(texto)
        if len(self.principio) < 400:
            self.principio += texto[:400]
        if self.total > limites.CARACTERES_IMPRESOS:
            raise SalidaExcesiva
        return len(texto)


@contextlib.contextmanager
def sin_teclado() -> Iterator[None]:
    """Dentro, `input` falla. En un cuaderno abriría una casilla que detiene todas las celdas."""

    def nadie_teclea(*_: object) -> str:
        raise EOFError("aquí no se puede usar input()")

    original, builtins.input = builtins.input, nadie_teclea
    try:
        yield
    finally:
        builtins.input = original


@contextlib.contextmanager
def en_silencio() -> Iterator[None]:
    """Descarta lo que se imprima y los avisos, y corta a quien imprime sin parar."""
    salida = _Salida()
    sin_avisos = warnings.catch_warnings(action="ignore")
    with contextlib.redirect_stdout(salida), contextlib.redirect_stderr(salida), sin_avisos:
        yield


def sembrar(semilla: int = 0) -> None:
    """Con el azar ajeno a `rng` sembrado, también una respuesta mala se repite tal cual."""
    random.seed(semilla)
    np.random.seed(semilla)
    vars(numpy.random.bit_generator)["randbits"] = random.Random(semilla).getrandbits


def argumentos_de(llamada: dict[str, Any]) -> list[Any]:
    """Una copia de los que trae `Caso.llamada`, cada uno con su tipo."""
    return con_sus_tipos(decodificar(llamada["argumentos"]), llamada.get("tipos", ()))


def materializar(valor: Any, carpeta: Path) -> Any:
    """El objeto que recibe la función a partir del dato plano que lo describe."""
    if etiquetas := indice_que_llega(valor):
        return con_su_indice(valor, etiquetas, carpeta)
    match valor:
        case Semilla(numero):
            return np.random.default_rng(numero)
        case Archivo(texto):
            ruta = carpeta / f"tabla-{zlib.crc32(texto.encode()):08x}.csv"  # puede haber varios
            ruta.write_bytes(texto.encode())
            return str(ruta)
        case Tabla(columnas):
            import pandas as pd

            return pd.DataFrame(
                {n: [np.nan if v is None else v for v in c] for n, c in columnas.items()}
            )
    return valor


def con_su_indice(valor: Any, etiquetas: Etiquetas, carpeta: Path) -> Any:
    """La Series o el `DataFrame` del que salió el valor."""
    import pandas as pd

    datos = materializar(sin_etiquetas(valor), carpeta)
    datos = datos if isinstance(valor, Tabla) else pd.Series(datos, name=etiquetas.serie)
    return datos.set_axis(pd.Index(list(etiquetas.valores)).set_names(list(etiquetas.nombres)))


def _despues(original: Any, objeto: Any) -> Any:
    if isinstance(original, Archivo):
        ruta = Path(objeto)
        return Archivo(ruta.read_bytes().decode(errors="replace")) if ruta.is_file() else None
    return original if isinstance(original, Semilla) else objeto


class Llamadas:
    """Las llamadas de un caso: con argumentos nuevos cada vez, y siempre con el mismo `rng`."""

    def __init__(self, llamada: dict[str, Any], carpeta: Path) -> None:
        self.llamada, self.carpeta = llamada, carpeta
        self.distintos: list[Any] = []
        """Cientos de sorteos dan pocos resultados distintos: cada uno viaja una sola vez."""
        self.orden: list[int] = []
        """Cuál de ellos dio cada llamada."""
        self.ultimo: Any = None
        self.error: BaseException | None = None

    def hacer(self, funcion: Callable[..., Any], silencio: bool = True) -> dict[str, Any]:
        """Llama a la función, y devuelve el mensaje que cuenta lo que pasó."""
        originales = argumentos_de(self.llamada)
        planos = codificar(originales) if "tipos" in self.llamada else self.llamada["argumentos"]
        argumentos = [materializar(valor, self.carpeta) for valor in originales]
        salida, flujos = _Salida(), (sys.stdout, sys.stderr)
        with warnings.catch_warnings(record=True, action="default") as avisos:
            try:
                if silencio:
                    sys.stdout = sys.stderr = salida
                self._repetir(funcion, argumentos, salida)
            except KeyboardInterrupt:
                raise
            except BaseException as lanzado:
                self.error = lanzado
            finally:
                sys.stdout, sys.stderr = flujos
        despues = [plano(_despues(*par)) for par in zip(originales, argumentos, strict=True)]
        return {
            "valores": apilar(self.distintos) if self.llamada["veces"] > 1 else self.distintos,
            "orden": self.orden,
            "modificados": [[i, valor] for i, valor in enumerate(despues) if valor != planos[i]],
            "excepcion": None if self.error is None else describir(self.error),
            "avisos": [str(a.message)[:200] for a in avisos if a.category is RuntimeWarning][:3],
            "perdidas": asignaciones_perdidas(avisos),
            "obsoletas": [
                {"archivo": a.filename, "linea": a.lineno, "codigo": str(a.message).strip()[:120]}
                for a in avisos
                if issubclass(a.category, FutureWarning)
            ][:3],
            "impreso": salida.principio,
        }

    def _repetir(self, funcion: Callable[..., Any], argumentos: list[Any], salida: _Salida) -> None:
        veces, nombres = self.llamada["veces"], self.llamada["nombres"]
        posicionales = len(argumentos) - len(nombres)
        intactos = enumerate(argumentos_de(self.llamada) if veces > 1 else ())
        renovables = {i: v for i, v in intactos if not isinstance(v, Semilla | int | float)}
        vistos: dict[Hashable, int] = {}
        for vez in range(veces):
            for i, intacto in renovables.items() if vez else ():
                argumentos[i] = materializar(copia(intacto), self.carpeta)
            salida.total = 0
            if nombres:
                nombrados = dict(zip(nombres, argumentos[posicionales:], strict=True))
                self.ultimo = valor = funcion(*argumentos[:posicionales], **nombrados)
            else:
                self.ultimo = valor = funcion(*argumentos)
            posicion = vistos.setdefault(clave_de(valor) if veces > 1 else 0, len(vistos))
            if posicion == len(self.distintos):
                self.distintos.append(instantanea(valor) if veces > 1 else plano(valor))
            self.orden.append(posicion)


def copia(valor: Any) -> Any:
    """Como `deepcopy`, que tarda más que muchas funciones."""
    if type(valor) is np.ndarray:
        return valor.copy()
    if type(valor) in (list, tuple):
        return type(valor)(map(copia, valor))
    return valor if type(valor) in (int, float, str, bool) else deepcopy(valor)


def instantanea(valor: Any, nivel: int = 0) -> Any:
    """El valor de ahora, como dato plano: la próxima llamada podría escribir en el mismo array."""
    tipo = type(valor)
    if tipo is np.ndarray and valor.dtype.kind in "biuf":
        return valor.copy()
    if (tipo is list or tipo is tuple) and nivel < 3 and len(valor) < 10:
        return tipo([instantanea(parte, nivel + 1) for parte in valor])
    try:
        return decodificar(plano(valor))
    except DatosInvalidos:
        return Opaco(tipo.__name__)


def clave_de(valor: Any, nivel: int = 0) -> Hashable:
    """Es la misma para dos valores idénticos, y cuesta mucho menos que codificarlos."""
    tipo = type(valor)
    if tipo is str or tipo is bool or (tipo is int and abs(valor) < 2**63):
        return tipo.__name__, valor
    if tipo is np.ndarray and not valor.dtype.hasobject:
        return valor.dtype, valor.shape, valor.tobytes()
    if (tipo is list or tipo is tuple) and nivel < 3 and len(valor) < 10:
        return tipo, *[clave_de(parte, nivel + 1) for parte in valor]
    return repr(plano(valor))


def plano(valor: Any) -> Any:
    try:
        return codificar(valor)
    except Exception:
        return {"opaco": type(valor).__name__}


def describir(error: BaseException) -> dict[str, Any]:
    """Los tipos de la excepción, su texto y las últimas líneas por las que pasó."""
    try:
        texto = str(error)[:500]
    except Exception:
        texto = ""
    marcos = [[m.f_code.co_filename, n] for m, n in traceback.walk_tb(error.__traceback__)]
    return {
        "tipos": [tipo.__name__ for tipo in type(error).__mro__],
        "texto": texto,
        "marcos": marcos[:20] + marcos[20:][-20:],
        **marcos_de(error),
    }


def valores_por_defecto(funcion: Callable[..., Any]) -> Any:
    try:
        parametros = inspect.signature(funcion).parameters.values()
    except (TypeError, ValueError):
        return []
    return plano([p.default for p in parametros if p.default is not p.empty])


def con_sus_interiores(codigo: CodeType) -> list[CodeType]:
    """Ese código, y el de cada función, lambda o comprensión que hay dentro de él."""
    codigos = [codigo]
    for actual in codigos:  # la lista crece mientras se recorre
        codigos += [interior for interior in actual.co_consts if isinstance(interior, CodeType)]
    return codigos


def clase_de(valor: Any) -> str:
    """Si una variable global guarda `datos`, un `numero` u `otra` cosa."""
    pd = sys.modules.get("pandas")
    if isinstance(valor, np.ndarray) or (pd and isinstance(valor, pd.DataFrame | pd.Series)):
        return "datos"
    return "numero" if isinstance(valor, int | float | np.number) else "otra"
