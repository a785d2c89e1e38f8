"""Encuentra una respuesta escrita donde Python no la ejecuta. No da puntos: pide una revisión."""

from __future__ import annotations

import re
from collections.abc import Iterable

from autograder.entrega.modulo import Modulo
from autograder.texto import a_texto, recortado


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


def en_anexos(anexos: dict[str, bytes], funcion: str) -> str:
    """Qué decir si la función está en un archivo que, por su nombre, no se toma por código."""
    for nombre, datos in anexos.items():
        if funcion.encode() in datos and _resuelta(a_texto(datos), funcion):
            return (
                f"Hay una definición suya en {recortado(nombre)}, que por su nombre no se corrige: "
                "debe acabar en .py o en .ipynb, y no empezar por un punto."
            )
    return ""
