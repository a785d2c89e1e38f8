"""Lee un TOML escrito a mano, y rechaza con su nombre la clave o el valor que esté mal."""

from __future__ import annotations

import difflib
import re
import tomllib
from collections.abc import Callable, Iterable
from decimal import Decimal
from pathlib import Path
from typing import Any, TypeVar

from autograder.docente.recepcion.textos import a_numero, clave
from autograder.errores import ErrorDeUso
from autograder.texto import a_texto

VERSION = 1
T = TypeVar("T")
Lector = Callable[[Any], Any]


def leer_archivo(ruta: Path, interpretar: Callable[[dict[str, Any]], T]) -> T:
    """`interpretar` recibe el contenido, sin su versión, y lanza `ValueError` con la causa."""
    return leer_texto(a_texto(ruta.read_bytes()), ruta, interpretar)


def leer_texto(contenido: str, ruta: Path, interpretar: Callable[[dict[str, Any]], T]) -> T:
    """Como `leer_archivo`, con el texto ya leído. `ruta` solo se usa en los errores."""
    # Al copiar de una página o de un procesador de textos se cuelan espacios duros.
    contenido = "\n".join(contenido.replace("\xa0", " ").splitlines())
    try:
        datos = tomllib.loads(contenido)
        for escrita in [nombre for nombre in datos if clave(nombre) == "version"]:
            if str(version := datos.pop(escrita)).strip() not in (f"{VERSION}", f"{VERSION}.0"):
                raise ValueError(
                    f"no conozco la versión {version} de los ajustes; leo la {VERSION}"
                )
        return interpretar(datos)
    except tomllib.TOMLDecodeError as error:
        donde = re.search(r"line (\d+)", str(error))
        lineas = contenido.rstrip().split("\n")
        numero = min(int(donde[1]), len(lineas)) if donde else len(lineas)
        raise ErrorDeUso(
            f"{ruta}, línea {numero}: no entiendo «{lineas[numero - 1].strip()[:80]}». Los textos "
            "y las fechas van entre comillas rectas; los decimales, con punto; y cada clave, una "
            "sola vez por bloque."
        ) from None
    except ValueError as error:
        raise ErrorDeUso(f"{ruta}: {error}.") from None


def sugerencia(escrito: str, validos: Iterable[str]) -> str:
    """« (¿querías decir…?)», si alguno se le parece."""
    por_clave = {clave(valido): valido for valido in validos}
    parecidos = difflib.get_close_matches(clave(escrito), por_clave, n=1, cutoff=0.8)
    return f" (¿querías decir «{por_clave[parecidos[0]]}»?)" if parecidos else ""


def elegir(escrito: object, validos: Iterable[str], que: str) -> str:
    """El válido que se escribe así, sin atender a mayúsculas, tildes ni signos."""
    validos = list(validos)
    for valido in sorted(validos, key=lambda valido: valido != escrito):
        if clave(valido) == clave(str(escrito)):
            return valido
    pista = sugerencia(str(escrito), validos) or f"; valen {', '.join(validos)}"
    raise ValueError(f"no conozco {que} «{escrito}»{pista}")


def bloque(datos: object, /, **lectores: Lector) -> dict[str, Any]:
    """Pasa cada valor de un bloque por el lector de su clave."""
    if not isinstance(datos, dict):
        raise ValueError("esperaba un bloque de claves y valores")
    leidos = {}
    for escrita, valor in datos.items():
        nombre = elegir(escrita, lectores, "la clave")
        if nombre in leidos:
            raise ValueError(f"la clave «{nombre}» está dos veces")
        try:
            leidos[nombre] = lectores[nombre](valor)
        except ValueError as error:
            raise ValueError(f"en «{nombre}», {error}") from None
    return leidos


def cifras_de(nombres: Iterable[str]) -> Lector:
    """El lector de un bloque que da a algunos de esos nombres un número no negativo."""
    return lambda datos: bloque(datos, **dict.fromkeys(nombres, entre(0, 10**6)))


def entre(minimo: int, maximo: int) -> Callable[[object], Decimal]:
    """El lector de un número en ese intervalo."""

    def leer(valor: object) -> Decimal:
        if not minimo <= (numero := a_numero(valor)) <= maximo:
            raise ValueError(f"{valor} debe estar entre {minimo} y {maximo}")
        return numero

    return leer


def entero(minimo: int, maximo: int) -> Callable[[object], int]:
    """El lector de un entero en ese intervalo."""

    def leer(valor: object) -> int:
        escrito = str(valor).strip().removesuffix(".0")
        if not (escrito.isdecimal() and minimo <= int(escrito) <= maximo):
            raise ValueError(f"esperaba un entero entre {minimo} y {maximo}")
        return int(escrito)

    return leer


def si_o_no(valor: object) -> bool:
    """`true` y `false`, o "sí" y "no"."""
    return elegir(valor, ("true", "false", "sí", "no"), "el valor") in ("true", "sí")


def texto(valor: object) -> str:
    """Un texto no vacío. Un entero también vale: puede ser un código."""
    if isinstance(valor, bool) or not isinstance(valor, str | int) or not str(valor).strip():
        raise ValueError("esperaba un texto entre comillas")
    return str(valor).strip()


def lista(valor: object) -> list[Any]:
    """Un valor suelto vale por una lista de uno."""
    return valor if isinstance(valor, list) else [valor]
