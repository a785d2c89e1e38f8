"""Atiende las órdenes de un llamador, sea en un trabajador o en el proceso del estudiante."""

from __future__ import annotations

import dis
import inspect
import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, cast

import numpy as np

from autograder.trabajador import apoyos, ejecucion, limites, tipos
from autograder.trabajador.apoyos import Vigilada
from autograder.trabajador.carga import Carga
from autograder.trabajador.ensayo import Tanda, definir_aparte
from autograder.trabajador.espacio import Espacio
from autograder.trabajador.reloj import Agotado, Cronometro

_VACIOS: tuple[Any, ...] = (None, "", [])
"""Casi todos los campos de una respuesta lo están, y no se envían."""


class Sesion:
    """Atiende los pedidos sobre una entrega.

    `carpeta` es donde se crean los archivos que reciben las llamadas, y `prestar`, si lo hay, da
    lo que se llama en lugar de una función prestada.
    """

    def __init__(self, carga: Carga, carpeta: Path, prestar: Any = None) -> None:
        self.carga, self.carpeta, self.prestar = carga, carpeta, prestar
        self.silencio = True
        self.al_elegir: Callable[[Espacio | None], None] = lambda espacio: None
        """Se llama antes y después de ejecutar lo que necesita una función recién elegida."""
        self.funcion: Any = None
        self._eleccion: dict[str, Any] = {}

    def atender(self, pedido: dict[str, Any]) -> dict[str, Any]:
        """La respuesta a un pedido del llamador."""
        if pedido["eleccion"] != self._eleccion:
            self._elegir(pedido["eleccion"])
        if pedido["orden"] == "llamar":
            return {"respuestas": list(self._tanda(pedido["llamadas"], pedido["codigo"]))}
        if pedido["orden"] == "ensayar":
            globales = getattr(original(self.funcion), "__globals__", {})
            return Tanda(self._eleccion["funcion"], globales, pedido, self.carpeta).hacer()
        if pedido["orden"] == "defectos":
            return {"valores": ejecucion.valores_por_defecto(self.funcion)}
        if pedido["orden"] == "entorno":
            return self._entorno()
        return {
            "archivo": None if self._espacio is None else self._espacio.numero,
            "origen": None if self.funcion is None else self.funcion._origen,
        }

    def _tanda(self, llamadas: list[dict[str, Any]], codigo: str) -> Iterator[dict[str, Any]]:
        """Las primeras llamadas, mientras sean rápidas: quien vigila espera noticias."""
        self._gastado = 0.0
        for llamada in llamadas:
            yield self._llamar(llamada, codigo)
            if self._gastado > limites.SEGUNDOS_POR_TANDA or self._agoto_un_limite:
                return

    def _elegir(self, eleccion: dict[str, Any]) -> None:
        """Ejecuta lo que haga falta para tener la función, y le pone los apoyos que se piden."""
        nombre, carga = eleccion["funcion"], self.carga
        self.al_elegir(None)
        apoyos.buscar = carga.funcion
        apoyos.cambios.clear()
        self._espacio = carga.donde(nombre, eleccion["version"])
        self.funcion = carga.funcion(nombre, eleccion["version"])
        for otra, (version, molde) in eleccion["convertidas"].items():
            apoyos.cambios[otra] = _convertida(carga.funcion(otra, version), molde)
        for otra, exacta in eleccion["prestadas"].items():
            apoyos.cambios[otra] = self.prestar(otra, exacta)
        self._eleccion = eleccion
        self.al_elegir(self._espacio)

    def _llamar(self, llamada: dict[str, Any], codigo: str) -> dict[str, Any]:
        hechas = ejecucion.Llamadas(llamada, self.carpeta)
        apoyos.usadas.clear()
        apoyos.mal_prestadas.clear()
        plazo = Cronometro(llamada["segundos"] if self.silencio else math.inf)
        avisos_de_numpy = {} if self._espacio is None else self._espacio.avisos_de_numpy
        funcion = partial(_llamar_a_otra, self.funcion, codigo) if codigo else self.funcion
        mensaje: dict[str, Any] = {}
        with suppress(Agotado), np.errstate(**avisos_de_numpy):
            plazo.ejecutar(lambda: mensaje.update(hechas.hacer(funcion, self.silencio)))
        self._gastado += plazo.gastado
        self._agoto_un_limite = plazo.agotado or isinstance(hechas.error, ejecucion.COSTOSAS)
        if plazo.agotado:
            return {"corte": "tiempo", "usadas": sorted(apoyos.usadas)}
        inusuales: set[str] = set()
        if not self.silencio:  # el depurador necesita la excepción misma, y está en este proceso
            mensaje["original"] = hechas.error
        hechas.error = None  # su traza apunta a `hechas`, y el ciclo retendría sus variables
        if hechas.orden and not isinstance(hechas.ultimo, Iterator):  # podría no tener fin
            tipos.convertir(hechas.ultimo, self._eleccion["molde"], inusuales)
        mensaje |= {"usadas": sorted(apoyos.usadas), "tipos_inusuales": sorted(inusuales)}
        mensaje["mal_prestadas"] = sorted(apoyos.mal_prestadas)
        return {clave: dato for clave, dato in mensaje.items() if dato not in _VACIOS}

    def _entorno(self) -> dict[str, Any]:
        """Las variables globales que lee la función, y las sentencias que fallaron."""
        nombre, espacios = self._eleccion["funcion"], self.carga.espacios
        suyo, leidas = self.carga.donde(nombre), _leidas(self.funcion)
        return {
            "leidas": leidas,
            "desordenado": suyo and suyo.conviene_reordenar({nombre: "codigo"} | leidas),
            "ejecutados": sorted({numero for numero, _ in espacios}),
            "fallos": [
                [numero, sentencia, ejecucion.describir(error)]
                for (numero, version), espacio in espacios.items()
                for sentencia, error in list(espacio.fallos.items())[:300]
                if version in (None, "__main__")
            ],
        }


def _llamar_a_otra(funcion: Any, codigo: str, /, *argumentos: Any, **nombrados: Any) -> Any:
    return _otra(funcion, codigo)(*argumentos, **nombrados)


@lru_cache(maxsize=1)
def _otra(funcion: Any, codigo: str) -> Any:
    """Lo que define `codigo` con el nombre de la función, en una copia de sus globales."""
    compilado = compile(codigo, "<string>", "exec")
    return definir_aparte(compilado, original(funcion).__globals__)[funcion._nombre]


def _convertida(funcion: Any, molde: Any) -> Callable[..., Any]:
    return lambda *a, **k: tipos.convertir(funcion(*a, **k), molde, set())


def _leidas(funcion: Any) -> dict[str, str]:
    """Qué guarda cada global que lee ella o un ayudante suyo, sin entrar en otra del curso."""
    leidas: dict[str, str] = {}
    cola = [funcion]
    for actual in cola:
        if not isinstance(actual := original(actual), FunctionType):
            continue
        globales = actual.__globals__
        incorporadas = cast(Any, actual).__builtins__
        if not str(globales.get("__name__")).startswith(("__main__", "entrega.")):
            continue
        for codigo in ejecucion.con_sus_interiores(actual.__code__):
            for nombre in (
                i.argval for i in dis.get_instructions(codigo) if i.opname == "LOAD_GLOBAL"
            ):
                valor = globales.get(nombre, incorporadas.get(nombre, leidas))
                if valor is leidas:
                    leidas[nombre] = "sin_valor"
                elif not callable(valor) and not isinstance(valor, ModuleType):
                    leidas[nombre] = ejecucion.clase_de(valor)
                elif nombre not in leidas:
                    leidas[nombre] = "codigo"
                    if not isinstance(valor, Vigilada) or valor._nombre == funcion._nombre:
                        cola.append(valor)
    return leidas


def original(funcion: Any) -> Any:
    """La función que hay bajo sus decoradores y bajo `np.vectorize`."""
    with suppress(Exception):
        funcion = inspect.unwrap(funcion)
        funcion = inspect.unwrap(getattr(funcion, "pyfunc", funcion))
    return funcion
