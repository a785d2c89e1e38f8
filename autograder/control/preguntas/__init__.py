"""Cada módulo propone, una tras otra, las preguntas de su clase que admite una función.

Sin ver el código, las cuatro opciones deben parecer igual de probables. Por eso se eligen primero
cuatro respuestas, todas ciertas para alguna pregunta parecida, y después se sortea por cuál se
pregunta. Unas opciones hechas alrededor de la correcta la delatarían, y también el nombre de la
variable, que no se dice.
"""

from collections.abc import Callable, Iterator
from functools import partial

from autograder.control.mesa import Mesa
from autograder.control.pregunta import Pregunta
from autograder.control.preguntas import cambio, fallo, guarda, valor

POR_TIPO: dict[str, Callable[[Mesa], Iterator[Pregunta]]] = {
    # Quien descarta las opciones de relleno acierta así una de tres, y no una de dos.
    "valor entre tres": partial(valor.de_valores, entre=3),
    "forma entre tres": partial(valor.de_formas, entre=3),
    "valor": valor.de_valores,
    "forma": valor.de_formas,
    "expresion": valor.de_expresiones,
    "cambio": cambio.del_resultado,
    "efecto": cambio.de_una_variable,
    "guarda": guarda.preguntas,
    "fallo": fallo.preguntas,
}
