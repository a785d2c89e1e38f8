"""El resultado de una celda que se puntúa a mano: lo que escribió en ella, con sus figuras."""

from __future__ import annotations

import base64
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any
from urllib.parse import unquote

from autograder.docente.cuadernos.encaje import CeldaEntregada
from autograder.docente.cuadernos.pasada import Pasada
from autograder.resultado import ResultadoFuncion
from autograder.texto import limpio

_MAXIMO_DE_TEXTO, _MAXIMO_DE_FIGURAS, _MAXIMO_POR_FIGURA = 20_000, 10, 3_000_000
_FIGURA = re.compile(r"data:image/(png|jpeg|gif);base64,[A-Za-z0-9+/=]+")
_ENLAZADA = re.compile(r"""(?:\]\(|src=["'])(?:\./)?([^)"']+\.(png|jpe?g|gif))""", re.IGNORECASE)


def resultado_de(celda: CeldaEntregada, pasada: Pasada, unidad: str) -> ResultadoFuncion:
    """Como en nbgrader, una respuesta sin tocar vale 0, y una tarea siempre espera sus puntos."""
    assert celda.original
    resultado = ResultadoFuncion(unidad, "pendiente", 0, celda.original.puntos, "Sin respuesta.")
    escritas = [otra for otra in pasada.tramo_de(celda) if otra.es_trabajo or otra.adjuntos]
    escritas = escritas or _fuera_de_sitio(celda, pasada)
    if not escritas and celda.original.es_respuesta and celda.numero is not None:
        return resultado
    textos = [texto for otra in escritas for texto in _textos(otra, pasada)]
    figuras = [figura for otra in escritas for figura in _figuras(otra, pasada)]
    codigo = "\n\n".join(otra.texto for otra in escritas if otra.tipo == "code")
    return replace(
        por_puntuar(resultado, "\n\n".join(textos), figuras),
        lugar=pasada.lugar_de(escritas[0]) if escritas else None,
        codigo=_presentable(codigo),
    )


def por_puntuar(celda: ResultadoFuncion, texto: str, figuras: list[str]) -> ResultadoFuncion:
    """La celda con esa respuesta. De sus figuras solo quedan las que no pueden llevar código."""
    validas = [f for f in figuras if len(f) <= _MAXIMO_POR_FIGURA and _FIGURA.fullmatch(f)]
    return replace(
        celda,
        a_mano=True,
        explicacion="La puntúa tu docente.",
        respuesta=_presentable(_FIGURA.sub("…", texto))
        or "No hay nada escrito junto a esta celda.",
        figuras=list(dict.fromkeys(validas))[:_MAXIMO_DE_FIGURAS],
    )


def figuras_guardadas(texto: str, salidas: Any, adjuntos: Any) -> list[str]:
    """Las que trae una celda en sus salidas, en sus adjuntos o pegadas en su texto."""
    salidas = salidas if isinstance(salidas, list) else []
    paquetes = [salida.get("data") for salida in salidas if isinstance(salida, dict)]
    paquetes += adjuntos.values() if isinstance(adjuntos, dict) else ()
    pegadas = [hallada[0] for hallada in _FIGURA.finditer(texto)]
    return [figura for datos in paquetes for figura in _imagenes(datos)] + pegadas


def _fuera_de_sitio(celda: CeldaEntregada, pasada: Pasada) -> list[CeldaEntregada]:
    """La prosa que escribió en el enunciado, o más abajo y lejos de toda celda manual."""
    posicion = pasada.celdas.index(celda)
    enunciado = [otra for otra in pasada.celdas[:posicion] if otra.original][-1:]
    candidatas = [
        *(otra for otra in enunciado if not (otra.original and otra.original.puntua)),
        *(o for o in pasada.celdas[posicion:] if not (o.original or o in pasada.a_mano)),
    ]
    return [
        replace(otra, texto=otra.sustituido or otra.texto)
        for otra in candidatas
        if otra.tipo != "code" and (otra.es_trabajo or otra.sustituido)
    ]


def con_puntos(resultado: ResultadoFuncion, puntos: float) -> ResultadoFuncion:
    """El resultado de una celda después de que alguien la puntúe."""
    return ResultadoFuncion(
        *(resultado.unidad, "bien" if puntos >= resultado.maximo else "mal", puntos),
        *(resultado.maximo, "La puntuó tu docente."),
        codigo=resultado.codigo,
        a_mano=True,
        respuesta=resultado.respuesta,
        figuras=resultado.figuras,
    )


def _textos(celda: CeldaEntregada, pasada: Pasada) -> Iterator[str]:
    yield celda.texto.strip("\n")
    if hecha := pasada.hechas.get(celda):
        salidas = [s.texto.rstrip() for s in hecha.salidas if not _imagenes(s.datos)]
        if error := hecha.excepcion:
            salidas.append(f"{error.tipo}: {error.texto}")
        if texto := "\n".join(salidas).strip():
            yield f"Al ejecutarla:\n{pasada.sin_secretos(texto[:2000])}"


def _figuras(celda: CeldaEntregada, pasada: Pasada) -> list[str]:
    """Las que dibuja al ejecutarla o, si aquí no dibuja ninguna, las que traía guardadas."""
    hecha = pasada.hechas.get(celda)
    figuras = [f for salida in hecha.salidas for f in _imagenes(salida.datos)] if hecha else []
    guardadas = (None, None) if figuras else (list(celda.salidas), celda.adjuntos)
    figuras += figuras_guardadas(celda.texto, *guardadas)
    for nombre, extension in _ENLAZADA.findall(celda.texto):
        if datos := pasada.archivos.get(unquote(nombre)):
            formato = extension.lower().replace("jpg", "jpeg")
            figuras.append(f"data:image/{formato};base64,{base64.b64encode(datos).decode()}")
    return figuras


def _imagenes(datos: Any) -> list[str]:
    """Las de una salida o un adjunto de Jupyter, que puede partirlas en líneas."""
    with suppress(AttributeError, TypeError):
        return [
            f"data:{formato};base64,{''.join(''.join(imagen).split())}"
            for formato, imagen in datos.items()
            if formato.startswith("image/")
        ]
    return []


def _presentable(texto: str) -> str:
    corto = texto if len(texto) <= _MAXIMO_DE_TEXTO else f"{texto[:_MAXIMO_DE_TEXTO]}\n[…]"
    return limpio(corto.expandtabs(4))
