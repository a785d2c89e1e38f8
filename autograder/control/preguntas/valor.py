"""Qué valor o qué forma tiene una variable, o una expresión, en un momento de una llamada."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass

from autograder.control import escritura
from autograder.control.entradas import Entrada
from autograder.control.escritura import llave
from autograder.control.mesa import Mesa
from autograder.control.pregunta import LETRAS, Opcion, Pregunta, barajadas
from autograder.control.preguntas import frases
from autograder.control.sitios import Sitio
from autograder.control.traza import PRIMERA, ULTIMA, Mira, Traza
from autograder.valores import Semilla, Tabla

_PREGUNTAS, _DE_RESERVA = 8, 2


@dataclass(frozen=True)
class _Visto:
    mira: Mira
    sitio: Sitio
    texto: str


def de_valores(mesa: Mesa, entre: int = 1) -> Iterator[Pregunta]:
    """Sobre el valor de una variable, sorteada `entre` tantas o más que valen cosas distintas."""
    return _preguntas(mesa, "valor", de_forma=False, entre=entre)


def de_formas(mesa: Mesa, entre: int = 1) -> Iterator[Pregunta]:
    """Lo mismo, sobre su forma."""
    return _preguntas(mesa, "forma", de_forma=True, entre=entre)


def de_expresiones(mesa: Mesa) -> Iterator[Pregunta]:
    """Sobre un trozo de una línea: una función de una sola no tiene variables."""
    yield from _preguntas(mesa, "expresion", de_forma=False)
    yield from _preguntas(mesa, "expresion", de_forma=True)


def _preguntas(mesa: Mesa, tipo: str, de_forma: bool, entre: int = 1) -> Iterator[Pregunta]:
    trazas = mesa.con_formas if de_forma else mesa.con_valores
    llamadas = [_Llamada(mesa, entrada, traza, de_forma) for entrada, traza in trazas.items()]
    planteos = [(llamada, vez) for llamada in llamadas for vez in (PRIMERA, ULTIMA)]
    planteos = [(ll, vez) for ll, vez in planteos if len(ll.hermanas(tipo, vez)) >= entre]
    mesa.azar.shuffle(planteos)
    # Con ceros o con un solo elemento, casi todo vale lo mismo.
    planteos.sort(key=lambda p: (bool(p[0].traza.error), -len(p[0].hermanas(tipo, p[1])[:4])))
    de_reserva = 0
    for llamada, vez in planteos[:_PREGUNTAS]:
        llamada.quitar_lo_que_depende_del_azar()
        if len(llamada.hermanas(tipo, vez)) >= entre and (pregunta := llamada.pregunta(tipo, vez)):
            yield pregunta
            de_reserva += pregunta.de_reserva and tipo != "expresion"
            if de_reserva == _DE_RESERVA:
                return


class _Llamada:
    """Todo lo que se puede leer en una traza."""

    def __init__(self, mesa: Mesa, entrada: Entrada, traza: Traza, de_forma: bool) -> None:
        self.mesa, self.entrada, self.traza, self.de_forma = mesa, entrada, traza, de_forma
        self.vistos = []
        for clave, vez in traza.posiciones:
            sitio, mira = mesa.sitios.get(clave), Mira(clave, vez, de_forma)
            if sitio and sitio.clase != "sentencia" and not sitio.codigo.startswith("range("):
                if (texto := traza.leer(mira)) and texto not in ("None", "True", "False"):
                    self.vistos.append(_Visto(mira, sitio, texto))
        mesa.azar.shuffle(self.vistos)
        devuelto = traza.devuelto
        partes = devuelto if type(devuelto) is tuple else ()
        self._entra_o_sale = [devuelto, *partes, *entrada.caso.argumentos]
        self._sabidos = {llave(escritura.valor(dato) or "") for dato in self._entra_o_sale}

    def quitar_lo_que_depende_del_azar(self) -> None:
        otras = self.mesa.repetidas(self.mesa.listado.texto, self.entrada)
        self.vistos = [v for v in self.vistos if all(o.leer(v.mira) == v.texto for o in otras)]

    def hermanas(self, tipo: str, vez: int) -> list[_Visto]:
        """El mayor grupo de respuestas distintas a preguntas que solo cambian en su línea."""
        clase = "cuenta" if tipo == "expresion" else "variable"
        grupos: dict[tuple[str, str], dict[str, _Visto]] = {}
        for visto in self.vistos:
            if (visto.sitio.clase, visto.mira.vez) == (clase, vez) and not self._se_sabe(visto):
                grupo = visto.sitio.descripcion, _familia(visto.texto)
                grupos.setdefault(grupo, {})[llave(visto.texto)] = visto
        return list(max(grupos.values(), key=len, default={}).values())

    def _se_sabe(self, visto: _Visto) -> bool:
        """Si lo dice el enunciado, o si basta copiarlo de la llamada o del código."""
        sitio, listado = visto.sitio, self.mesa.listado
        asignado = listado.lineas[sitio.linea - 1].partition(" = ")[2]
        if sitio.clase == "cuenta" and (sitio.codigo == asignado or len(sitio.codigo) > 60):
            return True  # se pregunta por la variable
        if re.fullmatch(r"\w+|[-+\d.e()\[\]{}, *]+|'.*'|\".*\"", asignado):
            return True
        if not self.de_forma:
            return llave(visto.texto) in self._sabidos
        dato = self.traza.dato(visto.mira)
        if isinstance(dato, Tabla):  # la que solo se copia o se ordena, o la que ya está acabada
            return visto.texto in map(escritura.forma, self._entra_o_sale)
        devuelto = rf"return (.*, )?\(?{re.escape(sitio.codigo)}\)?(,|$)"
        return isinstance(dato, int) or any(re.search(devuelto, linea) for linea in listado.lineas)

    def pregunta(self, tipo: str, vez: int) -> Pregunta | None:
        hermanas = self.hermanas(tipo, vez)
        visto, *demas = self.mesa.azar.sample(hermanas, len(hermanas))
        otras: dict[str, Opcion] = {}
        for opcion in self._equivocadas(visto, demas):
            if llave(opcion.texto) != llave(visto.texto):
                otras.setdefault(llave(opcion.texto), opcion)
            if len(otras) == len(LETRAS) - 1:
                break
        else:
            return None
        mesa, mira, sitio = self.mesa, visto.mira, visto.sitio
        detalle = frases.en_la_linea(mesa, mesa.listado.texto, self.entrada, sitio.linea, mira)
        correcta = Opcion(visto.texto, self._razon(visto) + f" Ahí {detalle}" * bool(detalle))
        return Pregunta(
            *(tipo, mesa.funcion, f"{mesa.tema(sitio.linea)} {sitio.codigo}"),
            frases.que_tiene(mesa, mira, self.traza),
            **barajadas(correcta, list(otras.values()), mesa.azar),
            llamadas=tuple(self.entrada.lineas),
            # Una forma de relleno se descarta mejor que un valor, y un trozo citado ya dice mucho.
            de_reserva=len(demas) < 1 + self.de_forma or tipo == "expresion",
        )

    def _razon(self, visto: _Visto) -> str:
        que = "la forma" if self.de_forma else "el valor"
        cuando = "tras" if visto.sitio.clase == "variable" else "al"
        vez = frases.por_vez(visto.mira.vez) * (self.traza.veces(visto.mira.clave) > 1)
        donde = self.mesa.listado.donde(visto.sitio.linea)
        return f"Es {que} de `{visto.sitio.codigo}` {cuando} pasar{vez} por {donde}."

    def _equivocadas(self, visto: _Visto, hermanas: list[_Visto]) -> Iterator[Opcion]:
        """Lo que contesta quien confunde la variable o la vuelta, o lee mal una línea."""
        mesa, familia = self.mesa, _familia(visto.texto)
        parecidos = [v for v in self.vistos if _familia(v.texto) == familia]
        parecidos.sort(key=lambda v: (llave(v.texto) in self._sabidos, v.sitio.clase != "variable"))
        parecidos.sort(key=lambda v: v.mira.vez != visto.mira.vez)  # otra vuelta se descarta
        yield from (Opcion(otro.texto, self._razon(otro)) for otro in (*hermanas, *parecidos))
        for argumento in self.entrada.caso.argumentos if self.de_forma else ():
            if (forma := escritura.forma(argumento)) and _familia(forma) == familia:
                yield Opcion(forma, "Es la forma de un argumento.")
        sortea = self.entrada.lleva(Semilla)
        for cambio, traza in mesa.cambiadas(self.entrada).items() if not sortea else ():
            if (texto := traza.leer(visto.mira)) and _familia(texto) == familia and texto != "None":
                yield Opcion(texto, frases.con_cambio(mesa, cambio))
        if self.de_forma and visto.texto.startswith("("):
            ejes = ast.literal_eval(visto.texto)
            yield Opcion(str(ejes[::-1]), "Esos ejes están en el orden contrario.")
            yield Opcion(str(ejes[1:]), "Ahí falta el primer eje.")
            yield Opcion(str((*ejes, 1)), "Ahí sobra un eje de tamaño 1.")


def _familia(texto: str) -> str:
    """Cuánto anida, y si trae booleanos, textos o fechas: entre dos, sería fácil descartar."""
    nivel = len(texto) - len(texto.lstrip("([{"))
    trae = [bool(re.search(patron, texto)) for patron in ("True|False", "'", r"\d-\d\d-\d")]
    return str([min(nivel, 2), *trae])
