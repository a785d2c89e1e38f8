"""Una pregunta con sus opciones, tal como se imprime y se guarda."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

LETRAS = "abcd"
NOTACION = (
    "Un array o una Series se escriben como una lista; un diccionario, por orden de claves; y "
    "exp(-500), como 0. La forma de un número es (); la de una lista de n números, (n,); y la de "
    "otra lista o tupla, la de cada elemento."
)
"""Lo que hay que saber para leer las opciones, que escribe `escritura`.

Con el resto de la cabecera de la hoja, debe caber en tres renglones.
"""


@dataclass(frozen=True)
class Opcion:
    """Una respuesta posible, y por qué es la correcta o de qué descuido sale."""

    texto: str
    razon: str


@dataclass(frozen=True)
class Pregunta:
    """En los textos, lo que va entre acentos graves es código."""

    tipo: str
    funcion: str
    tema: str
    """Es el mismo en dos preguntas que solo se distinguen por su entrada."""
    enunciado: str
    opciones: tuple[Opcion, ...]
    correcta: int
    llamadas: tuple[str, ...] = ()
    """Las líneas que dan la entrada."""
    cambio: str = ""
    """La línea nueva, si se pregunta por una."""
    de_reserva: bool = False
    """Se puede adivinar mejor que otras, así que solo completa una hoja que se queda corta."""

    @property
    def letra(self) -> str:
        """La de la opción correcta."""
        return LETRAS[self.correcta]

    @property
    def texto(self) -> str:
        """Todo lo que la distingue de otra, lleve las opciones y los números de línea que lleve."""
        partes = [self.tema, *self.llamadas, self.opciones[self.correcta].texto]
        return "\n".join(partes)


def barajadas(correcta: Opcion, otras: Sequence[Opcion], azar: Random) -> dict[str, Any]:
    """Los campos `opciones` y `correcta` de una pregunta."""
    opciones = azar.sample([correcta, *otras], len(LETRAS))
    return {"opciones": tuple(opciones), "correcta": opciones.index(correcta)}
