"""El archivo de decisiones que descarga el informe."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import time
from itertools import count
from pathlib import Path
from typing import Any

from autograder.docente.marcas import Criterio, Marca
from autograder.docente.modelo import INFORME, Decision
from autograder.docente.recepcion.textos import a_fecha, a_numero
from autograder.errores import ErrorDeUso
from autograder.texto import limpio, recortado

VERSION = 3
PATRON = "decisiones*.json"
ACCIONES = ("aceptar", "nota", "puntos", "calculada", "reabrir", "pendiente", "sin_nota", "eximir")
_MAXIMO_DE_BYTES = 20_000_000
_TEXTOS = ("id", "estudiante", "huella", "accion", "escala", "comentario")


@dataclass(frozen=True)
class ArchivoDeDecisiones:
    """Un archivo de decisiones, ya leído."""

    nombre: str
    """El que tiene, o el que tendrá, en la carpeta de resultados."""
    datos: bytes
    decisiones: list[Decision]
    anuladas: tuple[str, ...]
    """Las de otros archivos que se descartaron después de descargarlos."""
    parecidos: Mapping[str, int]
    """De cada par, cuántas veces se ha marcado como visto o se ha devuelto a la lista."""
    testigos: tuple[str, ...]
    """Las huellas de algunas entregas de la clase, para saber de qué tarea es."""
    autor: str = ""
    fecha: str = ""


def leer_archivos(carpeta: Path, otros: Sequence[Path] = ()) -> list[ArchivoDeDecisiones]:
    """Los que hay en la carpeta de resultados y esos otros, sin repetir ninguno."""
    archivos = {ruta.name: _leer(ruta, ruta.name) for ruta in carpeta.glob(PATRON)}
    for ruta in otros:
        base = "decisiones-" + (ruta.stem.removeprefix("decisiones").strip("-_ ") or "copia")
        nombres = (f"{base}{f'-{n}' * (n > 1)}.json" for n in count(1))
        nombre = next(n for n in nombres if n not in archivos and not (carpeta / n).exists())
        nuevo = _leer(ruta, nombre)
        if all(archivo.datos != nuevo.datos for archivo in archivos.values()):
            archivos[nombre] = nuevo
    return [archivos[nombre] for nombre in sorted(archivos)]


def _leer(ruta: Path, nombre: str) -> ArchivoDeDecisiones:
    if not ruta.is_file() or ruta.stat().st_size > _MAXIMO_DE_BYTES:
        raise ErrorDeUso(f"{ruta} no es un archivo de decisiones, que ocupa 20 MB como mucho.")
    datos = ruta.read_bytes()
    try:
        leido = json.loads(datos)
        version, crudas = leido["version"], list(leido["decisiones"])
    except (ValueError, TypeError, KeyError, RecursionError):
        raise ErrorDeUso(
            f"{ruta} está dañado o no es un archivo de decisiones: quítalo, o descárgalo otra vez "
            "desde el informe."
        ) from None
    try:
        if version not in (1, 2, VERSION):
            raise ValueError(f"es de la versión {version}, y leo hasta la {VERSION}")
        decisiones, anuladas = [], _textos(leido, "anuladas")
        for numero, cruda in enumerate(crudas, 1):
            try:
                decisiones.append(decision := leer_decision(cruda, nombre, {}, version))
            except ValueError as error:
                raise ValueError(f"en la decisión {numero}, {error}") from None
            # La versión 1 deshacía lo anterior con una decisión que no decía nada más.
            datos_propios = (decision.nota, decision.puntos, decision.prorroga, decision.comentario)
            if version == 1 and not decision.deshace and all(d is None for d in datos_propios):
                anuladas += decision.sustituye
        pares = dict.fromkeys(_textos(leido, "parecidos_vistos"), 1)  # hasta la versión 2
        pares |= leer_parecidos(leido.get("parecidos", {}))
        testigos = _textos(leido, "testigos")
    except ValueError as error:
        raise ErrorDeUso(f"{ruta}: {recortado(str(error), 300)}.") from None
    autor, fecha = (recortado(str(leido.get(campo, "")), 80) for campo in ("autor", "fecha"))
    return ArchivoDeDecisiones(nombre, datos, decisiones, anuladas, pares, testigos, autor, fecha)


def leer_parecidos(crudos: Any) -> dict[str, int]:
    """El campo `parecidos`. Un par está visto mientras el mayor de sus números sea impar."""
    if not isinstance(crudos, dict) or not all(type(veces) is int for veces in crudos.values()):
        raise ValueError("«parecidos» debe dar un entero a cada par")
    return crudos


def leer_decision(
    cruda: Any, origen: str, rubrica: Mapping[str, Criterio], version: int = VERSION
) -> Decision:
    """Una decisión, tal como la escribe el informe. Lanza `ValueError` con lo que esté mal."""
    if not isinstance(cruda, dict):
        raise ValueError("esperaba un objeto")
    if sobran := set(cruda) - {*_TEXTOS, "valor", "prorroga", "motivos", "sustituye", "celdas"}:
        raise ValueError(f"no conozco la clave «{min(sobran)}»")
    textos = {clave: cruda.get(clave, "") for clave in _TEXTOS}
    for clave, texto in textos.items():
        if not isinstance(texto, str) or (clave in ("id", "estudiante") and not texto):
            raise ValueError(f"«{clave}» debe ser un texto")
    if (accion := textos["accion"]) not in ACCIONES:
        raise ValueError(f"«accion» debe ser una de estas: {', '.join(ACCIONES)}")
    if (accion in ("nota", "puntos")) != (cruda.get("valor") is not None):
        raise ValueError("«valor» debe estar si «accion» es nota o puntos, y solo entonces")
    # Un campo vacío quita lo que hubiera. En la versión 1 iban siempre, y vacíos no dicen nada.
    quitados = {campo for campo, valor in cruda.items() if valor == "" and version > 1}
    motivos = _textos(cruda, "motivos")
    if not isinstance(celdas := cruda.get("celdas", {}), dict):
        raise ValueError("«celdas» debe dar sus puntos a cada una")
    return Decision(
        *(textos["id"], textos["estudiante"], INFORME, origen),
        nota=a_numero(cruda["valor"]) if accion == "nota" else None,
        puntos=a_numero(cruda["valor"]) if accion == "puntos" else None,
        celdas=tuple(_marca(celda, suya, rubrica) for celda, suya in celdas.items()),
        deshace=accion == "calculada",
        exenta=accion == "eximir",
        no_entregada=accion == "sin_nota",
        prorroga=a_fecha(cruda["prorroga"], time.max) if cruda.get("prorroga") else None,
        quita_la_prorroga="prorroga" in quitados,
        comentario=como_comentario(textos["comentario"])
        or ("" if "comentario" in quitados else None),
        resuelve=None if accion in ("pendiente", "reabrir") else motivos,
        reabre=accion == "reabrir",
        huella=textos["huella"],
        escala=textos["escala"],
        sustituye=_textos(cruda, "sustituye"),
    )


def _marca(celda: str, cruda: Any, rubrica: Mapping[str, Criterio]) -> Marca:
    """Puede ser solo sus puntos. Un criterio que ya no está en la rúbrica deja de contar."""
    if not isinstance(cruda, dict):
        return Marca(celda, a_numero(cruda))
    if sobran := set(cruda) - {"puntos", "intento", "criterios", "comentario", "sobre"}:
        raise ValueError(f"no conozco la clave «{min(sobran)}» de una celda")
    marcados = _textos(cruda, "criterios")
    return Marca(
        celda,
        None if cruda.get("puntos") in (None, "") else a_numero(cruda["puntos"]),
        str(cruda.get("intento", "")),
        tuple(c for c in rubrica.values() if c.id in marcados and c.celda == celda),
        como_comentario(str(cruda.get("comentario", ""))),
        float(a_numero(cruda.get("sobre", 0))),
    )


def como_comentario(texto: str) -> str:
    """Lo que leerá el estudiante. Un texto pegado trae tabuladores y espacios duros."""
    return limpio(re.sub(r"[^\S\n]", " ", texto).strip())


def _textos(datos: dict[str, Any], clave: str) -> tuple[str, ...]:
    textos = datos.get(clave, [])
    if not isinstance(textos, list) or not all(isinstance(texto, str) for texto in textos):
        raise ValueError(f"«{clave}» debe ser una lista de textos")
    return tuple(textos)
