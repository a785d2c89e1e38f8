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
from autograder.control.pregunta import Opcion, Pregunta, barajadas
from autograder.control.preguntas import frases
from autograder.control.sitios import Sitio
from autograder.control.traza import Mira, Traza
from autograder.valores import Semilla

_ENTRADAS = 8


@dataclass(frozen=True)
class _Visto:
    mira: Mira
    sitio: Sitio
    texto: str


def de_valores(mesa: Mesa) -> Iterator[Pregunta]:
    """Sobre el valor de una variable."""
    return _preguntas(mesa, "valor", de_forma=False)


def de_formas(mesa: Mesa) -> Iterator[Pregunta]:
    """Sobre la forma de una variable."""
    return _preguntas(mesa, "forma", de_forma=True)


def de_expresiones(mesa: Mesa) -> Iterator[Pregunta]:
    """Sobre un trozo de una línea: una función de una sola no tiene variables."""
    yield from _preguntas(mesa, "expresion", de_forma=False)
    yield from _preguntas(mesa, "expresion", de_forma=True)


def _preguntas(mesa: Mesa, tipo: str, de_forma: bool) -> Iterator[Pregunta]:
    trazas = mesa.con_formas if de_forma else mesa.con_valores
    vistos = {entrada: _vistos(mesa, traza, de_forma) for entrada, traza in trazas.items()}
    # Con ceros o con un solo elemento, casi todo vale lo mismo.
    variedad = {e: min(7, len({llave(v.texto) for v in suyos})) for e, suyos in vistos.items()}
    mejores = sorted(trazas, key=lambda e: (bool(trazas[e].error), -variedad[e]))
    for entrada in mejores[:_ENTRADAS]:
        traza, suyos = trazas[entrada], vistos[entrada]
        if not _preguntables(mesa, entrada, traza, suyos, tipo):
            continue
        repetidas = mesa.repetidas(mesa.listado.texto, entrada)
        suyos = [v for v in suyos if all(otra.leer(v.mira) == v.texto for otra in repetidas)]
        if posibles := _preguntables(mesa, entrada, traza, suyos, tipo):
            visto = mesa.azar.choice(posibles)
            if pregunta := _pregunta(mesa, entrada, traza, visto, suyos, tipo):
                yield pregunta


def _vistos(mesa: Mesa, traza: Traza, de_forma: bool) -> list[_Visto]:
    vistos = []
    for clave, vez in traza.posiciones:
        sitio, mira = mesa.sitios.get(clave), Mira(clave, vez, de_forma)
        if not sitio or sitio.clase == "paso" or sitio.codigo.startswith("range("):
            continue
        if vez <= frases.MAXIMO_DE_VECES:
            if (texto := traza.leer(mira)) and not re.fullmatch("None|True|False", texto):
                vistos.append(_Visto(mira, sitio, texto))
    mesa.azar.shuffle(vistos)
    return vistos


def _preguntables(
    mesa: Mesa, entrada: Entrada, traza: Traza, vistos: list[_Visto], tipo: str
) -> list[_Visto]:
    """Uno por respuesta. No vale lo que ya dice el enunciado, ni lo que se copia de la llamada."""
    devuelto = traza.devuelto
    sabidos = [devuelto, *(devuelto if type(devuelto) is tuple else ()), *entrada.caso.argumentos]
    llaves = {llave(escritura.valor(dato) or "") for dato in sabidos}
    devueltas = re.findall(r"return (.*)", mesa.listado.texto)
    devueltas += [parte.strip("() ") for texto in devueltas for parte in texto.split(",")]
    validos = {}
    for visto in vistos:
        sitio, linea = visto.sitio, mesa.listado.lineas[visto.sitio.linea - 1]
        if sitio.clase != ("cuenta" if tipo == "expresion" else "variable"):
            continue
        if visto.mira.de_forma:
            se_sabe = sitio.codigo in devueltas or not mesa.con_arrays
            se_sabe |= isinstance(traza.dato(visto.mira), int)
        else:
            se_sabe = llave(visto.texto) in llaves
        cuenta = linea.partition(" = ")[2]
        if tipo == "expresion":  # si es todo lo que se asigna, ya se pregunta por la variable
            se_sabe, cuenta = se_sabe or cuenta == sitio.codigo, sitio.codigo
        if not se_sabe and not _es_constante(cuenta) and len(sitio.codigo) < 60:
            validos[llave(visto.texto)] = visto
    return list(validos.values())


def _es_constante(codigo: str) -> bool:
    return bool(re.fullmatch(r"[-+\d.e()\[\]{}, *]+|'.*'|\".*\"", codigo))


def _pregunta(
    mesa: Mesa, entrada: Entrada, traza: Traza, visto: _Visto, vistos: list[_Visto], tipo: str
) -> Pregunta | None:
    mira, sitio, listado = visto.mira, visto.sitio, mesa.listado
    otras = _de_la_traza(mesa, entrada, traza, visto, vistos)
    de_reserva = len(otras) < 2
    for opcion in _de_un_descuido(mesa, entrada, visto) if len(otras) < 3 else ():
        otras.setdefault(llave(opcion.texto), opcion)
    otras.pop(llave(visto.texto), None)
    if len(otras) < 3:
        return None
    que, donde, vez = (
        "forma" if mira.de_forma else "valor",
        listado.donde(sitio.linea),
        frases.por_vez(mira, traza),
    )
    if tipo == "expresion":
        enunciado = f"¿Qué {que} tiene `{sitio.codigo}` cuando lo calcula{vez} {donde}?"
    else:
        enunciado = (
            f"Justo después de ejecutarse{vez} {donde}, ¿qué {que} tiene {sitio.descripcion}?"
        )
    detalle = frases.en_la_linea(mesa, listado.texto, entrada, sitio.linea, mira)
    razon = f"Es {_cual(mesa, traza, visto)}. {detalle}".strip()
    opciones = barajadas(Opcion(visto.texto, razon), list(otras.values())[:3], mesa.azar)
    tema = f"{donde} {sitio.codigo}"
    return Pregunta(
        tipo,
        mesa.funcion,
        tema,
        enunciado,
        **opciones,
        llamadas=(*entrada.lineas,),
        de_reserva=de_reserva,
    )


def _cual(mesa: Mesa, traza: Traza, visto: _Visto) -> str:
    que = "la forma" if visto.mira.de_forma else "el valor"
    cuando = "tras" if visto.sitio.clase == "variable" else "al"
    donde, vez = mesa.listado.donde(visto.sitio.linea), frases.por_vez(visto.mira, traza)
    return f"{que} de `{visto.sitio.codigo}` {cuando} pasar{vez} por {donde}"


def _familia(texto: str) -> str:
    """Cuánto anida, y si trae booleanos o textos: entre dos familias, sería fácil descartar."""
    nivel = len(texto) - len(texto.lstrip("([{"))
    return f"{min(nivel, 2)} {bool(re.search('True|False', texto))} {chr(39) in texto}"


def _de_la_traza(
    mesa: Mesa, entrada: Entrada, traza: Traza, visto: _Visto, vistos: list[_Visto]
) -> dict[str, Opcion]:
    """Lo que contesta quien se equivoca de variable o de vuelta, o deja una cuenta a medias."""
    de_forma, suya = visto.mira.de_forma, escritura.forma(traza.dato(visto.mira))
    parecidos = [
        v
        for v in vistos
        if llave(v.texto) != llave(visto.texto) and _familia(v.texto) == _familia(visto.texto)
    ]
    # Con varias vueltas de la misma variable, bastaría ordenarlas y contar.
    parecidos = [v for v in parecidos if v.sitio != visto.sitio] + [
        v for v in parecidos if v.sitio == visto.sitio
    ][:1]
    parecidos.sort(
        key=lambda v: (
            not de_forma and escritura.forma(traza.dato(v.mira)) != suya,
            v.sitio.clase != visto.sitio.clase,
        )
    )
    otras: dict[str, Opcion] = {}
    for otro in parecidos:
        otras.setdefault(llave(otro.texto), Opcion(otro.texto, f"Es {_cual(mesa, traza, otro)}."))
    for argumento in entrada.caso.argumentos if de_forma else ():
        if (forma := escritura.forma(argumento)) and _familia(forma) == _familia(visto.texto):
            otras.setdefault(llave(forma), Opcion(forma, "Es la forma de un argumento."))
    otras.pop(llave(visto.texto), None)
    return otras


def _de_un_descuido(mesa: Mesa, entrada: Entrada, visto: _Visto) -> Iterator[Opcion]:
    """Lo que contesta quien lee mal una línea, o confunde los ejes."""
    mira, familia = visto.mira, _familia(visto.texto)
    for cambio, traza in mesa.cambiadas(entrada).items() if not entrada.lleva(Semilla) else ():
        if (texto := traza.leer(mira)) and _familia(texto) == familia and texto != "None":
            yield Opcion(texto, frases.con_cambio(mesa, cambio))
    if mira.de_forma and visto.texto.startswith("("):
        ejes = ast.literal_eval(visto.texto)
        confusiones = {
            ejes[::-1]: "Esos ejes están en el orden contrario.",
            ejes[1:]: "Ahí falta el primer eje.",
            ejes[:-1]: "Ahí falta el último eje.",
            (*ejes, 1): "Ahí sobra un eje de tamaño 1.",
            (1, *ejes): "Ahí sobra un eje de tamaño 1.",
        }
        for otros in mesa.azar.sample(list(confusiones), len(confusiones)):
            yield Opcion(str(otros), confusiones[otros])
