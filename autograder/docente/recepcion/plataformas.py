"""Los nombres que Moodle, Canvas y Blackboard dan a los archivos de una descarga."""

from __future__ import annotations

import math
import re
import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import takewhile
from pathlib import PurePosixPath

from autograder.docente.personas import BLACKBOARD, CANVAS, MOODLE, parece_un_grupo

CODIGO = (".py", ".ipynb", ".zip")

# El grupo predeterminado no tiene número.
_MOODLE = re.compile(
    r"(?P<nombre>.*?)(?:_(?P<id>\d+))?_assignsubmission_(?P<tipo>[a-z0-9]+)(?:_(?P<archivo>.*))?",
    re.S,
)
_BLACKBOARD = re.compile(
    r"(?P<prefijo>.+?)_(?:attempt|intento)_(?P<fecha>\d{4}(?:-\d\d){5})(?:_(?P<archivo>.+)|\.txt)",
    re.S,
)
_CANVAS = re.compile(
    r"(?P<tarde>LATE_|(?<=_)late_)?(?P<id>\d+|anon_[A-Za-z0-9]+)_"
    r"(?:(?P<adjunto>\d{1,30})_(?P<archivo>.+)|(?:text|link)\.html)",
    re.S,
)


@dataclass(frozen=True)
class Pieza:
    """Lo que el nombre de un archivo o una carpeta dice de quién es."""

    plataforma: str
    nombre: str
    id: str
    archivo: str | None
    """El nombre que le dio el estudiante. `None` en un recibo o un texto en línea."""
    fecha: datetime | None = None
    tarde: bool = False
    tarea: str = ""
    adjunto: int | None = None
    """El número que Canvas da a cada archivo que recibe."""
    version: int = 0
    """Distingue los envíos de una persona que no llevan fecha."""

    @property
    def estudiante(self) -> str:
        if self.plataforma == BLACKBOARD or not self.nombre:
            return self.id
        return f"{self.nombre}_{self.id}" if self.id else self.nombre


def reconocer(nombres: Sequence[str]) -> dict[str, Pieza]:
    """De los nombres de una carpeta, los que puso una plataforma."""
    return _de_moodle(nombres) | _de_blackboard(nombres) or _de_canvas(nombres)


def varios_estudiantes(rutas: Sequence[str]) -> bool:
    """Si esas rutas, que pasaban por una sola entrega, son la descarga de una clase."""
    partes = sorted({parte for ruta in rutas for parte in ruta.split("/")})
    piezas = _de_moodle(partes) | _de_blackboard(partes)
    piezas = piezas or _de_canvas([ruta.rpartition("/")[2] for ruta in rutas])
    return len({p.nombre if p.plataforma == CANVAS else p.id for p in piezas.values()}) > 1


def nombre_del_recibo(recibo: str) -> tuple[str, str] | None:
    """El nombre y el usuario que abren un recibo de Blackboard: `Name: Ana Pérez (aperez)`."""
    hallado = re.match(r"\W*(?:Name|Nombre): *(.+) \(([^()]+)\)\s*$", recibo, re.M)
    return (hallado[1], hallado[2]) if hallado else None


def _de_moodle(nombres: Sequence[str]) -> dict[str, Pieza]:
    return {
        nombre: Pieza(
            MOODLE,
            m["nombre"],
            m["id"] or "",
            (m["archivo"] or "") if m["tipo"] == "file" else None,
        )
        for nombre in nombres
        if (m := _MOODLE.fullmatch(nombre))
    }


def _de_blackboard(nombres: Sequence[str]) -> dict[str, Pieza]:
    hallados = [m for nombre in nombres if (m := _BLACKBOARD.fullmatch(nombre))]
    # La tarea y el usuario pueden llevar guiones bajos: la tarea es lo que comparten todos.
    tramos = zip(*(m["prefijo"].split("_")[:-1] for m in hallados), strict=False)
    tarea = sum(len(comun[0]) + 1 for comun in takewhile(lambda t: len(set(t)) == 1, tramos))
    piezas = {}
    for m in hallados:
        try:
            fecha = datetime.strptime(m["fecha"], "%Y-%m-%d-%H-%M-%S")
        except ValueError:
            continue
        usuario = m["prefijo"][tarea:]
        piezas[m.string] = Pieza(
            BLACKBOARD, usuario, usuario, m["archivo"], fecha, tarea=m["prefijo"][:tarea]
        )
    return piezas


def _de_canvas(nombres: Sequence[str]) -> dict[str, Pieza]:
    """`ana_2026_10_tarea.py` también tiene esta forma, así que debe cuadrar el conjunto."""
    lecturas = {nombre: posibles for nombre in nombres if (posibles := _lecturas(nombre))}
    piezas = {
        nombre: Pieza(
            *(CANVAS, _quien(m), m["id"], m["archivo"]),
            tarde=bool(m["tarde"]),
            adjunto=int(m["adjunto"]) if m["adjunto"] else None,
        )
        for nombre, m in _desempatar(lecturas).items()
    }
    ajenos = [n for n in nombres if n not in piezas and PurePosixPath(n).suffix.lower() in CODIGO]
    personas = {(pieza.nombre, pieza.id) for pieza in piezas.values()}
    un_nombre_por_id = len(personas) == len({pieza.id for pieza in piezas.values()})
    return piezas if un_nombre_por_id and len(piezas) >= len(ajenos) else {}


def _quien(lectura: re.Match[str]) -> str:
    return lectura.string[: lectura.start()].removesuffix("_")


def _lecturas(nombre: str) -> list[re.Match[str]]:
    """Con tres números seguidos, el primero puede ser del grupo, o el tercero del archivo."""
    inicios = [0, *(guion.end() for guion in re.finditer("_", nombre))]
    for inicio, siguiente in zip(inicios, [*inicios[1:], len(nombre)], strict=True):
        if una := _CANVAS.fullmatch(nombre, inicio):
            otra = _CANVAS.fullmatch(nombre, siguiente)
            if not otra or una["tarde"] or not una["id"].isdecimal():
                return [una]
            return [una, otra] if inicio and otra["adjunto"] else [otra]
    return []


def _desempatar(lecturas: dict[str, list[re.Match[str]]]) -> dict[str, re.Match[str]]:
    """Canvas numera los adjuntos por orden de llegada: en una descarga son cercanos y distintos."""
    claros = [int(m["adjunto"]) for m, *otra in lecturas.values() if not otra and m["adjunto"]]
    tipico = statistics.median_low(claros) if claros else 0
    veces = Counter((i, m["adjunto"]) for ms in lecturas.values() for i, m in enumerate(ms))

    def elegir(una: re.Match[str], otra: re.Match[str] | None = None) -> re.Match[str]:
        if otra is None:
            return una
        if tipico:
            return min(una, otra, key=lambda m: abs(math.log((int(m["adjunto"]) + 1) / tipico)))
        repetidos = [veces[i, m["adjunto"]] > 1 for i, m in enumerate((una, otra))]
        if repetidos[0] != repetidos[1]:
            return otra if repetidos[0] else una
        de_grupo = len(una["id"]) <= 2 or parece_un_grupo(_quien(una))
        return otra if de_grupo and int(otra["adjunto"]) > int(una["adjunto"]) else una

    return {nombre: elegir(*posibles) for nombre, posibles in lecturas.items()}
