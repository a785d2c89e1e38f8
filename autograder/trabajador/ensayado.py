"""Lo que contesta un trabajador a un `ensayo`, validado."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from autograder.texto import recortado
from autograder.trabajador import limites
from autograder.valores import DatosInvalidos, decodificar

SIN_FIN = "SinFin"
"""El error de la llamada que pasa de sus líneas."""


@dataclass(eq=False)
class Final:
    """Cómo acaba una llamada: con lo que devuelve cada vez, o con el tipo de su excepción."""

    valores: list[Any] = field(default_factory=list)
    error: str = ""


@dataclass(frozen=True)
class Valor:
    """Lo que guarda una variable, abreviado."""

    texto: str
    longitud: int | None = None


@dataclass
class Instante:
    """Un paso de un recorrido. `evento` es el de `sys.settrace`: `line`, `return` o `exception`."""

    llamada: int
    evento: str
    linea: int
    cambios: dict[str, Valor]
    """Desde el instante anterior de esa llamada. Lo que devuelve figura como `return`."""
    modificados: list[int]
    """Las posiciones de los argumentos del caso que ya no están como llegaron."""


@dataclass
class Ensayo:
    """Las respuestas de las primeras variantes pedidas: puede que no dé tiempo a todas."""

    filas: list[list[tuple[Final, int]]] = field(default_factory=list)
    """Por variante y por caso, cómo acabó y cuántas líneas ejecutó."""
    pasos: int = 0
    colgada: bool = False
    """Si la variante siguiente agotó su tiempo."""
    recorrido: list[Instante] = field(default_factory=list)


def leer_ensayo(mensaje: dict[str, Any], casos: int) -> Ensayo:
    """Lanza `DatosInvalidos` si el mensaje no tiene la forma debida."""
    try:
        finales = list(map(_final, mensaje["finales"]))
        filas = [[(finales[i], int(lineas)) for i, lineas in fila] for fila in mensaje["filas"]]
        recorrido = list(map(_instante, mensaje["recorrido"][: 2 * limites.LINEAS_DE_UN_RECORRIDO]))
        ensayo = Ensayo(filas, max(0, int(mensaje["pasos"])), bool(mensaje["colgada"]), recorrido)
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError):
        raise DatosInvalidos("no es un ensayo") from None
    if any(len(fila) != casos for fila in filas):
        raise DatosInvalidos("no son las respuestas a esos casos")
    return ensayo


def _final(datos: Any) -> Final:
    match datos:
        case {"valores": [_, *_] as valores}:
            return Final(decodificar(valores))
    return Final(error=recortado(datos["error"], 60) or "Error")


def _instante(datos: Any) -> Instante:
    llamada, evento, linea, cambios, modificados = datos
    valores = {
        recortado(nombre, 40): Valor(recortado(texto, 100), None if largo is None else int(largo))
        for nombre, (texto, largo) in list(cambios.items())[:40]
    }
    return Instante(int(llamada), str(evento), int(linea), valores, list(map(int, modificados)))
