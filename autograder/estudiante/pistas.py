"""Da las pistas de una función de una en una, y recuerda cuántas se han visto."""

from __future__ import annotations

from pathlib import Path

from autograder import disco
from autograder.errores import ErrorDeUso
from autograder.estudiante import carpetas
from autograder.texto import enumerar


def una_funcion(escrito: str) -> str:
    """El nombre de la función que se pide, que no puede ser el de una unidad."""
    nombre, *otras = carpetas.temario_de().seleccion([escrito])
    if otras:
        raise ErrorDeUso(
            f"{escrito} es una unidad. Elige una función entre {enumerar([nombre, *otras])}."
        )
    return nombre


def funcion_actual() -> str | None:
    """La primera función que aún no está bien; `None` si lo están todas."""
    from autograder.estudiante.comprobar import comprobar, que_comprobar

    return comprobar(*que_comprobar(None)).siguiente


def pedir(funcion: str, desde: Path = Path(), al_menos: int | None = None) -> list[tuple[str, str]]:
    """Las pistas ya vistas y una más, o las que falten para `al_menos`, cada una con su título."""
    pistas = carpetas.temario_de(desde).funciones[funcion].pistas
    if not pistas:
        raise ErrorDeUso(f"{funcion} no tiene pistas.")
    ruta = carpetas.raiz(desde) / disco.PRIVADA / "pistas.json"
    vistas = disco.leer_estado(ruta)
    antes = max(anotadas, 0) if isinstance(anotadas := vistas.get(funcion), int) else 0
    vistas[funcion] = min(max(antes, al_menos or antes + 1), len(pistas))
    disco.guardar_estado(ruta, vistas)
    return [
        (f"Pista {numero} de {len(pistas)}", pista)
        for numero, pista in enumerate(pistas[: vistas[funcion]], 1)
    ]


def quedan(funcion: str, vistas: list[tuple[str, str]]) -> bool:
    """Si la función tiene más pistas que las vistas."""
    return len(vistas) < len(carpetas.temario_de().funciones[funcion].pistas)
