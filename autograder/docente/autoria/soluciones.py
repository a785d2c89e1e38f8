"""Ejecuta las soluciones de un temario y sus generadores de casos.

Con la semilla pública salen los casos que se congelan para el kit; con la del curso, los secretos.
"""

from __future__ import annotations

import hashlib
import sys
from contextvars import ContextVar
from functools import cache, lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any

import numpy as np

from autograder.docente.autoria import fuentes
from autograder.errores import ErrorDeUso
from autograder.temario import Temario, instalado
from autograder.temario.casos import Caso, Casos
from autograder.temario.modulos import importar
from autograder.trabajador.ejecucion import materializar
from autograder.valores import codificar, decodificar

SEMILLA_PUBLICA = 0
SEMILLA_FIJA = 1
"""La de los casos que reparten los puntos parciales al calificar. No van en el kit."""
_EN_CURSO: ContextVar[Temario | None] = ContextVar("temario", default=None)
"""El temario cuyos casos se están generando."""


@cache
def modulo(unidad: str, temario: Temario) -> ModuleType:
    """La lección resuelta, ya ejecutada."""
    nuevo = ModuleType(unidad)
    ejecutar_leccion(unidad, nuevo, temario)
    return nuevo


def ejecutar_leccion(unidad: str, destino: ModuleType, temario: Temario) -> None:
    """Ejecuta la lección resuelta dentro de ese módulo.

    Una lección pide las anteriores por su nombre corto, que es también el de los archivos del
    estudiante. Por eso ese nombre solo entra en `sys.modules` mientras se ejecuta.
    """
    prestados = {u: modulo(u, temario) for u in fuentes.apoyos(unidad, temario)[:-1]}
    prestados[unidad] = destino
    destino.__file__ = ruta = str(temario.carpeta / f"{unidad}.py")
    ajenos = {nombre: sys.modules[nombre] for nombre in prestados if nombre in sys.modules}
    sys.modules.update(prestados)
    try:
        codigo = compile(fuentes.leccion(unidad, temario), ruta, "exec", dont_inherit=True)
        exec(codigo, vars(destino))
    finally:
        for nombre in prestados:
            del sys.modules[nombre]
        sys.modules.update(ajenos)


class _Referencia:
    """Lo que definen las lecciones resueltas, como atributos de un solo objeto."""

    def __getattr__(self, nombre: str) -> Any:
        temario = _EN_CURSO.get() or instalado()
        if nombre in temario.funciones:
            return getattr(modulo(temario.funciones[nombre].unidad, temario), nombre)
        for unidad in () if nombre.startswith("_") else temario.unidades:
            if hasattr(modulo(unidad, temario), nombre):
                return getattr(modulo(unidad, temario), nombre)
        raise AttributeError(f"Ninguna unidad define {nombre!r}")


referencia = _Referencia()


def resolver(funcion: str, /, *argumentos: Any, **nombrados: Any) -> Any:
    """Lo que devuelve la solución de referencia, como dato plano."""
    with TemporaryDirectory() as carpeta:
        objetos = [materializar(argumento, Path(carpeta)) for argumento in argumentos]
        con_nombre = {n: materializar(valor, Path(carpeta)) for n, valor in nombrados.items()}
        return decodificar(codificar(getattr(referencia, funcion)(*objetos, **con_nombre)))


@lru_cache(maxsize=256)
def generar(semilla: int, funcion: str, temario: Temario) -> Casos:
    """Los casos de una función con esa semilla, y sus valores esperados."""
    ruta = fuentes.archivo(temario.funciones[funcion].unidad, "casos.py", temario)
    # Con un resumen por medio, de los casos no se puede deducir la semilla.
    resumen = hashlib.sha256(f"{semilla} {funcion}".encode()).digest()
    rng = np.random.default_rng(int.from_bytes(resumen))
    antes = _EN_CURSO.set(temario)
    try:
        casos = _como_casos(getattr(importar(ruta, temario), funcion)(rng))
        for caso in casos.todos:
            planos = codificar([caso.argumentos, caso.esperado])
            caso.argumentos, caso.esperado = decodificar(planos)
            if caso.esperado is None and caso.regla == "igual":
                # Con una copia, por si la solución modifica sus argumentos.
                copia = list(decodificar(planos)[0])
                nombrados = {nombre: copia.pop() for nombre in reversed(caso.nombres)}
                caso.esperado = resolver(funcion, *copia, **nombrados)
    finally:
        _EN_CURSO.reset(antes)
    return casos


def _como_casos(dado: Any) -> Casos:
    """Un generador puede devolver `Casos`, solo sus grupos, o solo los casos de `valores`."""
    if not isinstance(dado, Casos):
        dado = Casos(dado if isinstance(dado, dict) else {"valores": dado})
    if not isinstance(dado.grupos, dict) or next(iter(dado.grupos), None) != "valores":
        raise ErrorDeUso("el primer grupo de casos debe llamarse «valores».")
    for nombre, grupo in dado.grupos.items():
        if not (isinstance(grupo, list) and grupo and all(isinstance(c, Caso) for c in grupo)):
            raise ErrorDeUso(f"el grupo «{nombre}» debe ser una lista con algún caso(…).")
    return dado
