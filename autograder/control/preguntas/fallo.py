"""Con cuáles de dos llamadas falla una función que no está bien.

Entre cuatro llamadas, la única que falla se adivina: es el caso límite, o la única que no lo es.
Aquí cada llamada se sortea entre dos que se parecen, una con que falla y otra con que acierta.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import product, zip_longest
from typing import Any

from autograder.comprobaciones.comparar import iguales
from autograder.control import escritura
from autograder.control.aspecto import aspecto
from autograder.control.cambios import Cambio
from autograder.control.entradas import Entrada
from autograder.control.escritura import llave
from autograder.control.llamadas import Escritor
from autograder.control.mesa import Mesa
from autograder.control.pregunta import Opcion, Pregunta
from autograder.control.traza import Mira, Traza
from autograder.temario.casos import Caso

_LARGO = 160
_OPCIONES = {
    (True, False): "Solo con la primera",
    (False, True): "Solo con la segunda",
    (True, True): "Con las dos",
    (False, False): "Con ninguna",
}


@dataclass(frozen=True, eq=False)
class _Llamada:
    entrada: Entrada
    traza: Traza
    texto: str
    """Como se imprime, con lo que debe dar."""
    aspecto: tuple[Hashable, ...]
    falla: bool


def preguntas(mesa: Mesa) -> Iterator[Pregunta]:
    """Cada llamada dice lo que debe dar, así que no hace falta recordar el enunciado."""
    if mesa.bien:
        return
    parejas = _parejas(mesa, _probar(mesa))
    for dos in zip(parejas, parejas, strict=False):
        yield _pregunta(mesa, [mesa.azar.choice(pareja) for pareja in dos])


def _parejas(mesa: Mesa, llamadas: list[_Llamada]) -> Iterator[tuple[_Llamada, _Llamada]]:
    """Una con que falla y otra con que acierta, empezando por las que menos se distinguen."""
    fallos = [llamada for llamada in llamadas if llamada.falla]
    aciertos = [llamada for llamada in llamadas if not llamada.falla]
    distancias = {pareja: _distancia(*pareja) for pareja in product(fallos, aciertos)}
    parejas, usados = sorted(distancias, key=distancias.__getitem__), set[Caso]()

    def pistas(pareja: tuple[_Llamada, _Llamada]) -> int:
        """Salir del caso de otra llamada es una más: se vería que las dos acaban igual."""
        return distancias[pareja][0] + sum(ll.entrada.origen in usados for ll in pareja)

    while parejas:
        pareja = min(parejas, key=pistas)
        malas = [ll for ll in pareja if not (_siempre_igual(mesa, ll) and _es_su_error(mesa, ll))]
        parejas = [otra for otra in parejas if not any(ll in otra for ll in malas or pareja)]
        if not malas:
            usados |= {llamada.entrada.origen for llamada in pareja}
            yield pareja


def _distancia(fallo: _Llamada, acierto: _Llamada) -> tuple[int, bool, int]:
    rasgos = sum(uno != otro for uno, otro in zip_longest(fallo.aspecto, acierto.aspecto))
    return rasgos, not fallo.traza.se_sigue(Mira()), abs(len(fallo.texto) - len(acierto.texto))


def _probar(mesa: Mesa) -> list[_Llamada]:
    """Las llamadas en que se ve, sin calculadora, si acierta o falla."""
    llamadas = []
    for entrada, (traza, esperado) in mesa.cotejadas.items():
        debido = escritura.valor(esperado)
        texto = f"{entrada.texto}\n    # debe dar {debido}"
        falla = not _acierta(traza, esperado)
        if debido and len(texto) <= _LARGO and _se_ve(traza, debido, falla):
            llamadas.append(_Llamada(entrada, traza, texto, aspecto(entrada.caso, esperado), falla))
    return llamadas


def _se_ve(traza: Traza, debido: str, falla: bool) -> bool:
    if falla and _sintoma(traza):
        return traza.se_sigue(Mira(de_forma=True)) and bool(_lo_que_da(traza))
    # Dos Series pueden ser iguales con sus valores en otro orden, y en el papel no lo parecerían.
    suyo = traza.leer(Mira())
    return bool(suyo and falla == (llave(suyo) != llave(debido)))


def _pregunta(mesa: Mesa, llamadas: list[_Llamada]) -> Pregunta:
    enunciado = (
        f"Cada llamada dice lo que debe dar `{mesa.funcion}`. "
        "¿Con cuáles falla tu función (da otro valor o un error)? El tipo no cuenta."
    )
    primera, segunda = (
        _lo_que_da(llamada.traza) if llamada.falla else "da lo que debe" for llamada in llamadas
    )
    fallan = (llamadas[0].falla, llamadas[1].falla)
    razon = f"Con la primera {primera}, y con la segunda {segunda}."
    opciones = tuple(
        Opcion(texto, razon if cuales == fallan else _donde_se_equivoca(cuales, fallan))
        for cuales, texto in _OPCIONES.items()
    )
    return Pregunta(
        *("fallo", mesa.funcion, f"fallo {mesa.funcion}", enunciado, opciones),
        correcta=[*_OPCIONES].index(fallan),
        llamadas=tuple(linea for llamada in llamadas for linea in llamada.texto.split("\n")),
    )


def _donde_se_equivoca(elegidas: tuple[bool, bool], fallan: tuple[bool, bool]) -> str:
    return " ".join(
        f"Con la {cual} {'sí' if falla else 'no'} falla."
        for cual, elegida, falla in zip(("primera", "segunda"), elegidas, fallan, strict=True)
        if elegida != falla
    )


def _es_su_error(mesa: Mesa, llamada: _Llamada) -> bool:
    """Su síntoma debe ser el del caso entero: reducirlo puede sacarlo del enunciado."""
    if not (llamada.falla and (sintoma := _sintoma(llamada.traza))):
        return True
    with suppress(ValueError):  # no se sabe escribir
        escritor, origen = Escritor(), llamada.entrada.origen
        texto = escritor.llamada(origen, mesa.listado)
        entera = Entrada(texto, escritor.archivos, origen, origen)
        traza = mesa.correr([mesa.listado.texto], [entera])[0][0]
        return traza.acabo and _sintoma(traza) == sintoma
    return False


def _sintoma(traza: Traza) -> str:
    """Lo que se ve mal sin hacer ninguna cuenta. Vacío si da un valor corriente."""
    if traza.error or traza.devuelto is None:
        return traza.error or "None"
    return "" if escritura.es_finito(traza.devuelto) else "nan o inf"


def no_arregla_nada(mesa: Mesa, cambio: Cambio) -> bool:
    """Si con ese cambio la función sigue fallando, y con todas las entradas con que fallaba."""
    (trazas,) = mesa.correr([cambio.texto], list(mesa.cotejadas))
    if not any(traza.acabo for traza in trazas):  # una llamada que se cuelga deja sin ver las demás
        return False
    aciertos = [
        (_acierta(antes, esperado), _acierta(ahora, esperado))
        for (antes, esperado), ahora in zip(mesa.cotejadas.values(), trazas, strict=True)
    ]
    return (False, True) not in aciertos and not all(ahora for _, ahora in aciertos)


def _acierta(traza: Traza, esperado: Any) -> bool:
    return traza.acabo and not traza.error and iguales(traza.devuelto, esperado)


def _lo_que_da(traza: Traza) -> str | None:
    if traza.error:
        return f"lanza un {traza.error}" if traza.leer(Mira(de_forma=True)) else None
    return (texto := escritura.valor(traza.devuelto, aproximado=True)) and f"da {texto}"


def _siempre_igual(mesa: Mesa, llamada: _Llamada) -> bool:
    repetidas = mesa.repetidas(mesa.listado.texto, llamada.entrada)
    return all(_lo_que_da(otra) == _lo_que_da(llamada.traza) for otra in repetidas)
