"""Corrige ejercicios de Python. `docs/api.md` describe los nombres públicos.

Cada nombre se importa al usarlo, de modo que `import autograder` no carga ninguna biblioteca.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "2.0.0"

if TYPE_CHECKING:
    from autograder.api import cargar, comprobar
    from autograder.comprobaciones.comparar import iguales
    from autograder.comprobaciones.ejercicio import Ejercicio, Fallo
    from autograder.docente.api import calificar
    from autograder.docente.autoria.soluciones import referencia, resolver
    from autograder.errores import EntregaIlegible, ErrorDeUso, FalloDelCorrector
    from autograder.resultado import Comprobacion, Evidencia, Lugar, Resultado, ResultadoFuncion
    from autograder.temario import Funcion, Temario, Unidad
    from autograder.temario.casos import Caso, Casos, caso
    from autograder.valores import Archivo, Curva, Semilla, Tabla

__all__ = [
    "Archivo",
    "Caso",
    "Casos",
    "Comprobacion",
    "Curva",
    "Ejercicio",
    "EntregaIlegible",
    "ErrorDeUso",
    "Evidencia",
    "Fallo",
    "FalloDelCorrector",
    "Funcion",
    "Lugar",
    "Resultado",
    "ResultadoFuncion",
    "Semilla",
    "Tabla",
    "Temario",
    "Unidad",
    "calificar",
    "cargar",
    "caso",
    "comprobar",
    "iguales",
    "referencia",
    "resolver",
]
_POR_MODULO = {
    "api": ["cargar", "comprobar"],
    "docente.api": ["calificar"],
    "temario": ["Funcion", "Temario", "Unidad"],
    "resultado": ["Comprobacion", "Evidencia", "Lugar", "Resultado", "ResultadoFuncion"],
    "errores": ["EntregaIlegible", "ErrorDeUso", "FalloDelCorrector"],
    "temario.casos": ["Caso", "Casos", "caso"],
    "valores": ["Archivo", "Curva", "Semilla", "Tabla"],
    "comprobaciones.ejercicio": ["Ejercicio", "Fallo"],
    "comprobaciones.comparar": ["iguales"],
    "docente.autoria.soluciones": ["referencia", "resolver"],
}


def __getattr__(nombre: str) -> Any:
    for modulo, nombres in _POR_MODULO.items():
        if nombre in nombres:
            try:
                return getattr(import_module(f"autograder.{modulo}"), nombre)
            except ModuleNotFoundError as error:
                if error.name != "autograder.docente":
                    raise
                raise AttributeError(f"autograder.{nombre} no viene en el kit.") from None
    raise AttributeError(f"autograder no tiene «{nombre}».")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
