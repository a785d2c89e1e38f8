"""Teams y Google Forms, que dicen de quién es un archivo con las carpetas en que lo guardan."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePosixPath

from autograder.docente.personas import FORMS, TEAMS
from autograder.docente.recepcion.arbol import EnDisco, Nodo, visibles
from autograder.docente.recepcion.plataformas import Pieza
from autograder.docente.recepcion.textos import clave, sin_numero_de_copia
from autograder.errores import ErrorDeUso
from autograder.texto import enumerar

Hallazgo = tuple[Pieza, Nodo]

_ENVIADOS = ("submitted files", "archivos enviados", "archivos entregados")
_BORRADORES = ("working files", "archivos de trabajo")
_RESPUESTAS = re.compile(r"file responses|respuestas de archivos?")
_NIVELES = 3
"""Cuántas carpetas pueden envolver a la de la plataforma."""


class VariasTareas(ErrorDeUso):
    """Hay que elegir una de las `tareas` de una descarga de Teams."""

    def __init__(self, problema: str, tareas: list[str]) -> None:
        self.tareas = tareas
        super().__init__(
            f"La descarga de Teams {problema} {enumerar(f'«{t}»' for t in tareas)}. "
            f'Elige una, por ejemplo con --tarea "{tareas[0]}".'
        )


def de_teams(raiz: Nodo, tarea: str = "") -> list[Hallazgo]:
    """Cada `Submitted files/Ana Ruiz/Tarea 1/Version 2` de una tarea. Vacío si no es de Teams.

    `Working files` no cuenta: son los borradores de quien aún no ha entregado.
    """
    carpeta = next((c for c in _envoltorios(raiz) if _es_de_teams(c)), None)
    hallazgos = [
        (Pieza(TEAMS, quien.nombre, "", "", tarea=cual.nombre, version=numero), version)
        for quien in (_subcarpetas(carpeta) if carpeta else ())
        for cual in _subcarpetas(quien)
        for numero, version in _versiones(cual) or [(1, cual)] * bool(visibles(cual))
    ]
    tareas = sorted({pieza.tarea for pieza, _ in hallazgos})
    elegidas = [nombre for nombre in tareas if not tarea or clave(nombre) == clave(tarea)]
    if tareas and len(elegidas) != 1:
        raise VariasTareas(
            "trae varias tareas:" if elegidas else f"no trae «{tarea}», sino", tareas
        )
    return [(pieza, nodo) for pieza, nodo in hallazgos if pieza.tarea in elegidas]


def _es_de_teams(carpeta: Nodo) -> bool:
    if clave(carpeta.nombre) in _ENVIADOS:
        return True
    dentro = _subcarpetas(carpeta)
    if any(clave(hija.nombre) in _ENVIADOS for hija in dentro):
        return False
    # La carpeta puede venir con otro nombre. Entonces todo en ella debe tener la forma de Teams.
    tareas = [tarea for quien in dentro for tarea in visibles(quien)]
    return bool(tareas) and all(tarea.es_carpeta and _versiones(tarea) for tarea in tareas)


def _versiones(tarea: Nodo) -> list[tuple[int, Nodo]]:
    return [
        (int(hallado[1]), carpeta)
        for carpeta in _subcarpetas(tarea)
        if (hallado := re.fullmatch(r"version (\d{1,6})", clave(carpeta.nombre)))
    ]


def de_forms(raiz: Nodo) -> list[Hallazgo]:
    """Cada `Entrega (File responses)/entrega - Ana Ruiz.zip`. Vacío si no es de Google Forms.

    Cada zip es un envío. Los archivos sueltos van juntos, y su copia «(1)» es de otro envío.
    """
    carpetas = [c for c in _envoltorios(raiz) if _RESPUESTAS.search(clave(c.nombre))]
    por_persona: dict[str, list[tuple[str, Nodo]]] = defaultdict(list)
    for nodo in (n for carpeta in carpetas for n in visibles(carpeta) if not n.es_carpeta):
        ruta = PurePosixPath(sin_numero_de_copia(nodo.nombre))
        archivo, _, quien = ruta.stem.rpartition(" - ")
        suyo = sin_numero_de_copia(archivo) or "entrega"
        por_persona[quien.strip()].append((suyo + ruta.suffix, nodo))
    hallazgos = []
    for quien, suyos in por_persona.items():
        copias: dict[str, list[Nodo]] = defaultdict(list)
        for archivo, nodo in sorted(suyos, key=lambda par: (len(par[1].nombre), par[1].nombre)):
            copias["entrega.zip" if archivo.lower().endswith(".zip") else archivo].append(nodo)
        # Un archivo que no se repitió sigue siendo parte de los envíos siguientes.
        hallazgos += [
            (Pieza(FORMS, quien, "", archivo, version=n), nodos[min(n, len(nodos) - 1)])
            for n in range(max(map(len, copias.values())))
            for archivo, nodos in copias.items()
        ]
    return hallazgos


def lo_que_sobra(carpeta: Nodo, hallazgos: list[Hallazgo]) -> list[Nodo]:
    """Lo que alguien añadió a mano a la descarga. No cuentan los borradores ni las otras tareas."""
    tomados = {_sena(nodo) for _, nodo in hallazgos}

    def mirar(nodo: Nodo, niveles: int) -> list[Nodo] | None:
        """Lo que sobra dentro, o `None` si no contiene nada de la plataforma."""
        if _sena(nodo) in tomados or clave(nodo.nombre) in _BORRADORES:
            return []
        if not (nodo.es_carpeta and nodo.accesible and niveles):
            return None
        if _versiones(nodo):
            return []
        dentro = [(hijo, mirar(hijo, niveles - 1)) for hijo in visibles(nodo)]
        if all(sobra is None for _, sobra in dentro):
            return None
        return [n for hijo, sobra in dentro for n in ([hijo] if sobra is None else sobra)]

    return mirar(carpeta, _NIVELES + 3) or []


def _sena(nodo: Nodo) -> object:
    return nodo.ruta if isinstance(nodo, EnDisco) else id(nodo)


def _subcarpetas(carpeta: Nodo) -> list[Nodo]:
    return [hijo for hijo in visibles(carpeta) if hijo.es_carpeta and hijo.accesible]


def _envoltorios(carpeta: Nodo, niveles: int = _NIVELES) -> Iterator[Nodo]:
    """La carpeta y las de dentro, sin entrar en las de una clase con una por estudiante."""
    yield carpeta
    dentro = _subcarpetas(carpeta)
    for hija in dentro if niveles else ():
        nombre = clave(hija.nombre)
        if len(dentro) == 1 or nombre in _ENVIADOS or _RESPUESTAS.search(nombre):
            yield from _envoltorios(hija, niveles - 1)
