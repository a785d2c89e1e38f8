"""Decide qué archivos de una carpeta o un zip son de cada estudiante."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path

from autograder.docente.recepcion.arbol import EnDisco, EnZip, Nodo, abrir_zip, visibles
from autograder.docente.recepcion.nubes import Hallazgo, de_forms, de_teams, lo_que_sobra
from autograder.docente.recepcion.plataformas import CODIGO, reconocer
from autograder.docente.recepcion.textos import sin_numero_de_copia
from autograder.errores import ErrorDeUso
from autograder.texto import enumerar

_DEL_DOCENTE = re.compile(r".*\.(csv|tsv|xlsx?|ods|toml|md|ini)|(readme|l[eé]eme)\.txt", re.I)
_DEL_KIT = {"ejercicios", "datos", "autograder"}


@dataclass(frozen=True)
class Inventario:
    """Lo que hay en una descarga, antes de leer ningún archivo."""

    de_plataforma: Sequence[Hallazgo] = ()
    sueltas: Sequence[Nodo] = ()
    """Cada una es la entrega de alguien, de quien solo se sabe el nombre que lleva."""
    avisos: list[str] = field(default_factory=list)


def repartir(ruta: Path, unidades: Collection[str], tarea: str, abiertos: ExitStack) -> Inventario:
    """`unidades` son las del temario, en minúsculas. Los zips quedan en `abiertos`."""
    raiz: Nodo = EnDisco(ruta.resolve())
    if ruta.is_file() and ruta.suffix.lower() not in (".py", ".ipynb"):
        raiz = abrir_zip(ruta, abiertos)
    if not raiz.es_carpeta:
        return Inventario(sueltas=[raiz])
    if not _de_plataforma(raiz) and (hallazgos := de_teams(raiz, tarea) or de_forms(raiz)):
        return _con_el_resto(hallazgos, lo_que_sobra(raiz, hallazgos), [])
    carpeta, avisos = _sin_envoltorio(raiz, abiertos, unidades)
    nodos = visibles(carpeta)
    piezas = reconocer([nodo.nombre for nodo in nodos])
    if not piezas and _parece_una_entrega(carpeta, unidades):
        _exigir_un_solo_autor(carpeta, unidades)
        aviso = (
            f"«{carpeta.nombre}» parece la entrega de un solo estudiante, y así se calificó. Una "
            "clase lleva una carpeta o un archivo por estudiante."
        )
        return Inventario(sueltas=[carpeta], avisos=[*avisos, aviso])
    hallazgos = [(piezas[nodo.nombre], nodo) for nodo in nodos if nodo.nombre in piezas]
    return _con_el_resto(hallazgos, [nodo for nodo in nodos if nodo.nombre not in piezas], avisos)


def _con_el_resto(hallazgos: list[Hallazgo], resto: list[Nodo], avisos: list[str]) -> Inventario:
    """Lo que no lleva el nombre de una plataforma es una entrega suelta, si no es del docente."""
    apartados = {nodo.nombre for nodo in resto if _es_del_docente(nodo) or nodo.nombre == ".."}
    if apartados:
        avisos.append(f"No se tomó como entrega: {enumerar(f'«{n}»' for n in sorted(apartados))}.")
    return Inventario(hallazgos, [nodo for nodo in resto if nodo.nombre not in apartados], avisos)


def copias_numeradas(nombres: Collection[str], unidades: Collection[str] = ()) -> int:
    """Cuántas veces está el archivo que más se repite como `t.py`, `t(1).py`, `t(2).py`…

    De una de esas `unidades` cuentan también `u-1.py` y `u - Ana Ruiz.py`.
    """
    originales = [sin_numero_de_copia(nombre) for nombre in nombres]
    for unidad in map(re.escape, unidades):
        sufijo = re.compile(rf"(?i)({unidad})([-_ ]\d+| - [^/]+)(?=\.\w+$)")
        originales = [sufijo.sub(r"\1", nombre) for nombre in originales]
    return max(Counter(originales).values(), default=0)


def _con_codigo(carpeta: Nodo) -> list[Nodo]:
    return [n for n in visibles(carpeta) if n.es_carpeta or n.nombre.lower().endswith(CODIGO)]


def _de_plataforma(carpeta: Nodo) -> bool:
    return bool(reconocer([hijo.nombre for hijo in visibles(carpeta)]))


def _es_del_docente(nodo: Nodo) -> bool:
    return not nodo.es_carpeta and bool(_DEL_DOCENTE.fullmatch(nodo.nombre))


def _unidad(nodo: Nodo, unidades: Collection[str]) -> str | None:
    return next((unidad for unidad in unidades if unidad in nodo.nombre.lower()), None)


def _solo_copias(nodos: Sequence[Nodo]) -> bool:
    """Drive numera así los archivos que varias personas dejan en una carpeta con un nombre."""
    return copias_numeradas([nodo.nombre for nodo in nodos]) == len(nodos) > 1


def _parece_una_entrega(carpeta: Nodo, unidades: Collection[str]) -> bool:
    """Si lo que contiene se llama como las partes del kit, y no como personas."""
    nodos = _con_codigo(carpeta)
    propios = [nodo for nodo in nodos if nodo.nombre.lower() in _DEL_KIT or _unidad(nodo, unidades)]
    nombres = {nodo.nombre.lower().partition(".")[0] for nodo in propios}
    varias_unidades = len({_unidad(nodo, unidades) for nodo in propios} - {None}) > 1
    exacto = bool(nombres & {"ejercicios", *unidades})
    return (varias_unidades or exacto) and 2 * len(propios) > len(nodos) and not _solo_copias(nodos)


def _sin_envoltorio(
    carpeta: Nodo, abiertos: ExitStack, unidades: Collection[str]
) -> tuple[Nodo, list[str]]:
    """Baja por las carpetas que solo envuelven a la clase, y avisa si pudo equivocarse."""
    nodo = carpeta
    while not _de_plataforma(nodo):
        hijos = [hijo for hijo in visibles(nodo) if not _es_del_docente(hijo)]
        if len(hijos) != 1:
            break
        if hijos[0].es_carpeta:
            nodo = hijos[0]
            continue
        if isinstance(hijos[0], EnDisco) and hijos[0].nombre.lower().endswith(".zip"):
            with suppress(ErrorDeUso):
                if _de_plataforma(paquete := abrir_zip(hijos[0].ruta, abiertos)):
                    return paquete, []
        return carpeta, []
    if nodo is carpeta or _de_plataforma(nodo):
        return nodo, []
    partes = _con_codigo(nodo)
    if len(partes) < 2 or _parece_una_entrega(nodo, unidades):
        return carpeta, []
    # Comprimir una carpeta suele añadir un nivel; en disco, una subcarpeta suele ser alguien.
    if isinstance(nodo, EnZip) or sum(p.es_carpeta for p in partes) > 1 or _solo_copias(partes):
        return nodo, [
            f"Todo estaba dentro de «{nodo.nombre}»: cada cosa que contiene se tomó como la "
            "entrega de un estudiante."
        ]
    return carpeta, [
        f"«{nodo.nombre}» se tomó como la entrega de un solo estudiante. Si contiene las de "
        "varios, califica esa carpeta."
    ]


def _exigir_un_solo_autor(carpeta: Nodo, unidades: Collection[str]) -> None:
    """`ana_u1_listas.py` junto a `luis_u1_listas.py` no es una entrega, ni una por archivo."""
    nombres = defaultdict(set)
    for nodo in _con_codigo(carpeta):
        if (unidad := _unidad(nodo, unidades)) and (
            n := nodo.nombre.lower().split(".")[0]
        ) != unidad:
            nombres[unidad].add(n)
    if repetida := next((unidad for unidad in sorted(nombres) if len(nombres[unidad]) > 1), None):
        raise ErrorDeUso(
            f"En «{carpeta.nombre}» hay archivos sueltos de varias unidades, y más de uno de "
            f"{repetida}: no sé de quién es cada cual. Pon los de cada estudiante en su carpeta."
        )
