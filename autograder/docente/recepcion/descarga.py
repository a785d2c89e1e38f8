"""Lee una descarga: quién entregó qué, y la huella de cada envío."""

from __future__ import annotations

import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

from autograder.docente.calificacion.correccion import sin_resultado
from autograder.docente.motivos import Causa
from autograder.docente.personas import BLACKBOARD, CANVAS, TEAMS, Persona, nombre_libre
from autograder.docente.recepcion.arbol import Nodo, leer_nodos, visibles
from autograder.docente.recepcion.entregas import copias_numeradas, repartir
from autograder.docente.recepcion.nubes import Hallazgo
from autograder.docente.recepcion.plataformas import nombre_del_recibo, varios_estudiantes
from autograder.docente.recepcion.textos import clave
from autograder.docente.tarea.hechos import Descarga, Envio, Recibida
from autograder.entrega.archivos import Archivos, puede_ser_un_documento
from autograder.errores import EntregaIlegible, ErrorDeUso
from autograder.temario import Temario
from autograder.texto import a_texto

Lectores = dict[str, Callable[[], Archivos]]
"""Cómo leer los archivos de cada envío, por su huella. En memoria no se queda ninguno."""
_MAXIMO_DE_DOCUMENTOS, _MAXIMO_POR_DOCUMENTO = 50, 20 * 2**20


@contextmanager
def abrir_descarga(
    ruta: Path, temario: Temario, tarea: str = ""
) -> Iterator[tuple[Descarga, Lectores]]:
    """La descarga de esa carpeta o ese zip, que se puede leer mientras dure el bloque `with`.

    `tarea` elige una entre las que trae una biblioteca de Teams.
    """
    unidades = [unidad.lower() for unidad in temario.unidades]
    with ExitStack() as abiertos:
        reparto, lectores = repartir(ruta, unidades, tarea, abiertos), Lectores()
        por_autor: dict[tuple[str, str], list[Hallazgo]] = defaultdict(list)
        for pieza, nodo in reparto.de_plataforma:
            por_autor[pieza.plataforma, pieza.id or pieza.nombre].append((pieza, nodo))
        entregas = [_de_plataforma(suyos, lectores) for suyos in por_autor.values()]
        de_canvas = [p.nombre for p, _ in reparto.de_plataforma if p.plataforma == CANVAS]
        if len(de_canvas) > 1 and len(set(de_canvas)) == 1 and de_canvas[0]:
            entregas = [replace(e, dudas=(Causa.FALSO_CANVAS.name,)) for e in entregas]
        usados = {entrega.autor.estudiante for entrega in entregas}
        es_unica = len(entregas) + len(reparto.sueltas) == 1
        entregas += [_suelta(n, unidades, es_unica, usados, lectores) for n in reparto.sueltas]
        if not entregas:
            raise ErrorDeUso(f"No hay ninguna entrega en {ruta}.")
        nombre = reparto.de_plataforma[0][0].tarea if reparto.de_plataforma else ""
        origen = _huella(str(ruta.resolve()))
        yield Descarga(tuple(entregas), nombre, tuple(reparto.avisos), origen), lectores


def _suelta(
    nodo: Nodo, unidades: Sequence[str], es_unica: bool, usados: set[str], lectores: Lectores
) -> Recibida:
    nombre = nodo.nombre
    if not nodo.es_carpeta:
        nombre = re.sub(r"(?i)(\.(py|ipynb|tar))?\.\w{1,5}$", "", nombre) or nombre
    leer = partial(_leer, [("" if nodo.es_carpeta else nodo.nombre, nodo)])
    envio, archivos = _envio(leer, [nodo], lectores)
    # Quien descarga dos veces su cuaderno también tiene una copia «(1)».
    copias = copias_numeradas(_por_zip(archivos), unidades if es_unica else ())
    dudas = {
        Causa.NOMBRE_DEL_KIT: nodo.nombre.lower().partition(".")[0] in {"ejercicios", *unidades},
        Causa.COPIAS_NUMERADAS: copias > (1 if es_unica else 2),
    }
    autor = Persona(nombre, estudiante=nombre_libre(nombre, usados))
    return Recibida(autor, (envio,), tuple(causa.name for causa, hay in dudas.items() if hay))


def _por_zip(archivos: Archivos) -> set[str]:
    """Los nombres de su código, y los de los zips que lo traen."""
    partes = [nombre.split(".zip/") for nombre in archivos.codigo]
    return {".zip/".join(p[:n]) for p in partes for n in range(1, len(p) + 1)}


def _de_plataforma(hallazgos: list[Hallazgo], lectores: Lectores) -> Recibida:
    por_envio = defaultdict(list)
    for pieza, nodo in hallazgos:
        por_envio[str(pieza.fecha), pieza.version].append((pieza, nodo))
    primera = hallazgos[0][0]
    nombre, numero, estudiante = primera.nombre or primera.id, primera.id, primera.estudiante
    for pieza, nodo in hallazgos:
        if pieza.archivo is None and pieza.plataforma == BLACKBOARD and (quien := _recibo(nodo)):
            nombre, numero, estudiante = *quien, quien[1]
    autor = Persona(
        nombre, plataforma=primera.plataforma, id_plataforma=numero, estudiante=estudiante
    )
    return Recibida(autor, tuple(_de_piezas(por_envio[e], lectores) for e in sorted(por_envio)))


def _de_piezas(hallazgos: list[Hallazgo], lectores: Lectores) -> Envio:
    piezas = [pieza for pieza, _ in hallazgos]
    archivos = [(pieza.archivo, nodo) for pieza, nodo in hallazgos if pieza.archivo is not None]
    mezclada = len({clave(pieza.nombre) for pieza in piezas}) > 1
    leer = _mezclada if mezclada else partial(_leer, archivos)
    textos = [n for p, n in hallazgos if p.archivo is None and p.plataforma != BLACKBOARD]
    numeros = [pieza.version if pieza.plataforma == TEAMS else pieza.adjunto for pieza in piezas]
    return replace(
        _envio(leer, [nodo for _, nodo in hallazgos], lectores, textos)[0],
        fecha=piezas[0].fecha,
        numeros=tuple(sorted(filter(None, numeros))),
        tarde=any(pieza.tarde for pieza in piezas),
        avisos=("El texto escrito en la plataforma no se califica.",) * bool(textos and archivos),
    )


def _envio(
    leer: Callable[[], Archivos],
    nodos: Sequence[Nodo],
    lectores: Lectores,
    textos: Sequence[Nodo] = (),
) -> tuple[Envio, Archivos]:
    try:
        archivos = leer()
    except Exception as error:
        correccion, tamano = sin_resultado(error), 0
        with suppress(OSError):  # el tamaño distingue dos entregas que no se pueden leer
            tamano = sum(nodo.tamano() for nodo in nodos)
        huella = _huella(f"{correccion.causa} {tamano}")
        envio = Envio(huella, huella, causa=correccion.causa, fallo=correccion.fallo)
        return replace(envio, aparte=_de_los_documentos(nodos)), Archivos()
    lectores[huella := archivos.huella()] = leer
    sumas = sorted(hashlib.sha256(datos).hexdigest() for datos in archivos.contenido.values())
    aparte = _de_los_documentos(nodos if archivos.ilegibles else textos)
    return Envio(huella, _huella("".join(sumas))[:16], aparte=aparte), archivos


def _de_los_documentos(nodos: Sequence[Nodo]) -> str:
    """La huella de lo que el docente lee en la plataforma; vacía si no hay nada.

    No mira los nombres, que dependen de cómo se pidió la descarga.
    """
    sumas = sorted(islice(_sumas(nodos), _MAXIMO_DE_DOCUMENTOS))
    return _huella("".join(sumas))[:16] if sumas else ""


def _sumas(nodos: Sequence[Nodo]) -> Iterator[str]:
    for nodo in nodos:
        with suppress(Exception):  # `zipfile` y `zlib` avisan de un daño de muchas maneras
            if nodo.es_carpeta:
                yield from _sumas(visibles(nodo) if nodo.accesible else ())
            elif puede_ser_un_documento(nodo.nombre):
                with nodo.abrir() as archivo:
                    yield hashlib.sha256(archivo.read(_MAXIMO_POR_DOCUMENTO)).hexdigest()


def _huella(texto: str) -> str:
    return hashlib.sha256(ascii(texto).encode()).hexdigest()


def _leer(nodos: Sequence[tuple[str, Nodo]]) -> Archivos:
    if not nodos:
        raise EntregaIlegible("La entrega no trae ningún archivo, solo un texto o un recibo.")
    archivos = leer_nodos(nodos)
    if varios_estudiantes(list(archivos.contenido)):
        raise EntregaIlegible("Contiene la descarga de varios estudiantes: califícala aparte.")
    return archivos


def _mezclada() -> Archivos:
    raise EntregaIlegible("Hay archivos con el mismo identificador y distinto nombre.")


def _recibo(nodo: Nodo) -> tuple[str, str] | None:
    """El nombre y el usuario de un recibo de Blackboard. Uno dañado solo nos deja sin ellos."""
    with suppress(Exception), nodo.abrir() as recibo:
        quien = nombre_del_recibo(a_texto(recibo.readline(1000)))
        if quien and nodo.nombre.count(f"_{quien[1]}_"):
            return quien
    return None
