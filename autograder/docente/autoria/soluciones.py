"""Ejecuta las soluciones de un temario y sus generadores de casos.

Con la semilla pública salen los casos que se congelan para el kit; con la del curso, los secretos.
"""

from __future__ import annotations

import builtins
import hashlib
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any

import numpy as np

from autograder.argumentos import tipos_mezclados
from autograder.docente.autoria import fuentes, indices
from autograder.errores import ErrorDeUso
from autograder.temario import Temario, instalado
from autograder.temario.casos import Caso, Casos
from autograder.temario.modulos import importar
from autograder.texto import enumerar
from autograder.trabajador.ejecucion import argumentos_de, materializar
from autograder.valores import codificar, como_json, decodificar

SEMILLA_PUBLICA = 0
SEMILLA_FIJA = 1
"""La de los casos que reparten los puntos parciales al calificar. No van en el kit."""
_EN_CURSO: ContextVar[Temario | None] = ContextVar("temario", default=None)
"""El temario cuyos casos se están generando."""


@cache
def modulo(nombre: str, temario: Temario) -> ModuleType:
    """Una lección resuelta, o un módulo auxiliar suyo, ya ejecutado.

    Se importan entre sí por su nombre corto, que es también el de los archivos del estudiante.
    Para no confundirlos, tienen su propio `import`, y otro nombre en `sys.modules`.
    """
    es_unidad = nombre in fuentes.unidades(temario)
    propios = {
        *fuentes.auxiliares(nombre, temario),
        *(fuentes.apoyos(nombre, temario) if es_unidad else ()),
    }

    def con_los_propios(otro: str, *resto: Any, **opciones: Any) -> ModuleType:
        if otro in propios - {nombre}:
            return modulo(otro, temario)
        return builtins.__import__(otro, *resto, **opciones)

    nuevo, ruta = ModuleType(f"_leccion_{nombre}"), str(temario.carpeta / f"{nombre}.py")
    vars(nuevo).update(__file__=ruta, __builtins__=vars(builtins) | {"__import__": con_los_propios})
    sys.modules[nuevo.__name__] = nuevo  # ahí lo busca `dataclass`
    exec(compile(fuentes.leccion(nombre, temario), ruta, "exec", dont_inherit=True), vars(nuevo))
    return nuevo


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
    casos = sortear(semilla, funcion, temario)
    for caso in casos.todos:
        if indices.con_indice(caso.esperado):
            indices.aplicar(_criterios(funcion, temario), caso.esperado)
    return casos


@cache
def _criterios(funcion: str, temario: Temario) -> dict[indices.Ruta, indices.Criterio]:
    """Salen siempre de las mismas semillas: el kit y la clase deben exigir lo mismo."""
    muestra = [caso for semilla in range(4) for caso in sortear(semilla, funcion, temario).todos]
    return indices.criterios(muestra, partial(resolver_caso, funcion, temario=temario))


@contextmanager
def _en_curso(temario: Temario) -> Iterator[None]:
    antes = _EN_CURSO.set(temario)
    try:
        yield
    finally:
        _EN_CURSO.reset(antes)


def resolver_caso(funcion: str, caso: Caso, temario: Temario) -> Any:
    """Lo que devuelve con ese caso la solución del temario, como dato plano."""
    copia = argumentos_de(caso.llamada)  # por si la solución modifica sus argumentos
    nombrados = {nombre: copia.pop() for nombre in reversed(caso.nombres)}
    with _en_curso(temario):
        return resolver(funcion, *copia, **dict(reversed(nombrados.items())))


def sortear(semilla: int, funcion: str, temario: Temario) -> Casos:
    """Ejecuta el generador de la función, y pide a la solución los valores que falten."""
    ruta = fuentes.archivo(temario.funciones[funcion].unidad, "casos.py", temario)
    # Con un resumen por medio, de los casos no se puede deducir la semilla.
    resumen = hashlib.sha256(f"{semilla} {funcion}".encode()).digest()
    rng = np.random.default_rng(int.from_bytes(resumen))
    with _en_curso(temario):
        casos = _como_casos(getattr(importar(ruta, temario), funcion)(rng))
        for caso in casos.todos:
            _sin_mezclas(caso, funcion)
            planos = codificar([caso.argumentos, caso.esperado])
            _sin_opacos(planos, f"en los casos de {funcion}")
            caso.argumentos, caso.esperado = decodificar(planos)
            if caso.esperado is None and caso.regla == "igual":
                caso.esperado = resolver_caso(funcion, caso, temario)
                _sin_opacos(codificar(caso.esperado), f"en lo que devuelve {funcion}")
    return casos


def _sin_mezclas(caso: Caso, funcion: str) -> None:
    if tipos := next(filter(None, map(tipos_mezclados, caso.argumentos)), None):
        raise ErrorDeUso(
            f"en los casos de {funcion}, un argumento mezcla {enumerar(sorted(tipos))}, y no "
            "llegaría así a la función. Usa en él un solo tipo, o repártelo en dos argumentos."
        )


def _sin_opacos(planos: Any, donde: str) -> None:
    if opaco := re.search(r'{"opaco":"(.*?)"}', como_json(planos)):
        raise ErrorDeUso(
            f"{donde} hay un {opaco[1]}, que no puede pasar de un proceso a otro. Usa números, "
            "textos, fechas, listas, conjuntos, diccionarios, arrays o tablas; para un generador "
            "de azar, Semilla(n); y para una función, Curva(coeficientes)."
        )


def _como_casos(dado: Any) -> Casos:
    """Un generador puede devolver `Casos`, solo sus grupos, o solo los casos de `valores`."""
    if not isinstance(dado, Casos):
        dado = Casos(dado if isinstance(dado, dict) else {"valores": dado})
    if not isinstance(dado.grupos, dict) or next(iter(dado.grupos), None) != "valores":
        raise ErrorDeUso("el primer grupo de casos debe llamarse «valores».")
    for nombre, grupo in dado.grupos.items():
        if not (isinstance(grupo, list) and grupo and all(isinstance(c, Caso) for c in grupo)):
            raise ErrorDeUso(f"el grupo «{nombre}» debe ser una lista con algún caso(…).")
    if sobran := {*dado.a_demanda, *dado.cubiertos} - dado.grupos.keys():
        raise ErrorDeUso(f"no hay ningún grupo de casos «{min(sobran)}».")
    return dado
