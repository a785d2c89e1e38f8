"""Cómo se escriben los números, los textos y los CSV de los informes."""

import csv
import io
from collections.abc import Iterable, Sequence
from decimal import Decimal

from autograder.texto import enumerar, limpio


def cifra(numero: Decimal | float) -> str:
    """Con punto decimal y sin ceros de sobra."""
    return f"{numero:.4f}".rstrip("0").rstrip(".")


def con_signo(numero: Decimal | float) -> str:
    """«+1.5», «−2» o «0»."""
    return "+" * (numero > 0) + "−" * (numero < 0) + cifra(abs(float(numero)))


def como_texto(texto: str) -> str:
    """El texto en una línea, con un apóstrofo delante si una hoja de cálculo lo ejecutaría."""
    linea = limpio(texto).replace("\n", " ")
    return f"'{linea}" if linea.lstrip().startswith(("=", "+", "-", "@")) else linea


def a_csv(filas: Iterable[Sequence[str]], codificacion: str = "utf-8") -> bytes:
    texto = io.StringIO()
    csv.writer(texto).writerows(filas)
    return texto.getvalue().encode(codificacion)


def sin_aislar(logrados: Iterable[str]) -> str:
    """Lo que se cuenta de una máquina en la que la sonda logró hacer eso."""
    return (
        f"Protección ausente: aquí el sistema no impide a una entrega {enumerar(logrados)}. Solo "
        "se lo impidió el corrector, que se puede burlar."
    )
