"""Encuentra una respuesta escrita donde Python no la ejecuta. No da puntos: pide una revisión."""

from __future__ import annotations

import difflib
import re
import unicodedata
from collections.abc import Iterable

from autograder.entrega.modulo import Modulo
from autograder.temario import Temario
from autograder.texto import a_texto, recortado

_PARECIDO = 0.8


def _resuelta(texto: str, funcion: str) -> bool:
    """Si hay un `def` suyo con un `return` antes del siguiente `def` de primer nivel."""
    _, *restos = re.split(rf"\bdef\s+{funcion}\s*\(", texto, maxsplit=20)
    cuerpos = (re.split(r"\n(?:# ?)?def ", resto[:20_000], maxsplit=1)[0] for resto in restos)
    return any(re.search(r"\breturn\b", cuerpo) for cuerpo in cuerpos)


def la_resuelve(modulo: Modulo, funcion: str) -> bool:
    """Si el texto del archivo trae una respuesta a la función, se ejecute o no."""
    return any(_resuelta(celda.texto, funcion) for celda in modulo.celdas)


def como_texto(modulos: Iterable[Modulo], funcion: str) -> str:
    """Qué decir si la función quedó comentada, entre comillas o en una celda de texto."""
    for modulo in modulos:
        for celda in modulo.celdas:
            if not re.search(rf"def[\s#]+{funcion}\b", celda.texto):
                continue
            donde = modulo.archivo or "este cuaderno"
            if not celda.es_codigo:
                if _resuelta(celda.texto, funcion):
                    return (
                        f"Su definición está en una celda que no se ejecuta (Markdown, cruda o con "
                        f"%%), la {celda.numero} de {donde}. Conviértela en una celda de código."
                    )
            elif _comentada(celda.texto, funcion):
                return f"Su código está comentado en {donde}: quita los # o las comillas."
            elif _resuelta("\n".join(re.findall(r"(?m)^[ \t].*", celda.texto)), funcion):
                return f"Su def tiene sangría en {donde}, y queda dentro de otra cosa: quítasela."
    return ""


def _comentada(texto: str, funcion: str) -> bool:
    """Entera, o solo el cuerpo, bajo el `def` de la plantilla."""
    comentarios = "\n".join(re.findall(r"(?m)^[ \t]*#[# ]?(.*)", texto))
    entre_comillas = "\n".join(re.split("\"\"\"|'''", texto)[1::2])
    bajo_el_def = re.findall(rf"(?m)^def {funcion}\(.*\n((?:[ \t#)].*\n?|\n)*)", texto)
    apagado = re.compile(r"(?m)^[ \t]*(#[# \t]*|[ \t]\"\"\"|[ \t]''')?return\b")
    return (
        _resuelta(comentarios, funcion)
        or _resuelta(entre_comillas, funcion)
        or any(apagado.search(cuerpo) for cuerpo in bajo_el_def if _sin_return(cuerpo))
    )


def _sin_return(cuerpo: str) -> bool:
    codigo = "".join(re.split("\"\"\"|'''", cuerpo)[::2])
    return not re.search(r"(?m)^[^#\n]*\breturn\b", codigo)


def se_parecen(escrito: str, funcion: str) -> bool:
    """Si es ese nombre con una tilde, una mayúscula, un guion o alguna letra de diferencia."""
    uno, otro = (
        unicodedata.normalize("NFKD", nombre).encode("ascii", "ignore").lower().replace(b"_", b"")
        for nombre in (escrito[:200], funcion)
    )
    return escrito != funcion and difflib.SequenceMatcher(None, uno, otro).ratio() >= _PARECIDO


def la_parecida(definidas: Iterable[str], funcion: str, temario: Temario) -> str:
    """De esas funciones, la que casi se llama así y no es otra de las que trae alguna lección."""
    for nombre in (n for n in definidas if n not in temario.funciones and se_parecen(n, funcion)):
        if not any(f"def {nombre}(" in temario.plantilla(u, "py") for u in temario.unidades):
            return nombre
    return ""


def mal_escrita(escrito: str, funcion: str, donde: object = None) -> str:
    """Qué decir de una función con el nombre casi bien."""
    return (
        f"Hay una función {recortado(escrito, 60)}{f', en {donde},' if donde else ''} y la que se "
        f"corrige se llama {funcion}: escribe su nombre exactamente así."
    )


def con_otro_nombre(modulos: Iterable[Modulo], funcion: str, temario: Temario) -> str:
    """Qué decir si está escrita con un nombre que no es del todo el suyo."""
    for modulo in modulos:
        if parecida := la_parecida(modulo.escritas, funcion, temario):
            return mal_escrita(parecida, funcion, modulo.escritas[parecida][-1].lugar)
    return ""


def en_anexos(anexos: dict[str, bytes], funcion: str) -> str:
    """Qué decir si la función está en un archivo que, por su nombre, no se toma por código."""
    for nombre, datos in anexos.items():
        if funcion.encode() in datos and _resuelta(a_texto(datos), funcion):
            return (
                f"Hay una definición suya en {recortado(nombre)}, que por su nombre no se corrige: "
                "debe acabar en .py o en .ipynb, y no empezar por un punto."
            )
    return ""
