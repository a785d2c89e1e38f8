"""Corregir una clase entera: en paralelo, y sin repetir lo que ya se corrigió."""

from __future__ import annotations

import errno
import gc
import hashlib
import json
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path

from tqdm import tqdm

from autograder.docente import secreto
from autograder.docente.calificacion.escritas import con_sus_respuestas
from autograder.docente.calificacion.salida import INTERNA, Salida
from autograder.docente.modelo import Correccion
from autograder.entrega.archivos import Archivos
from autograder.errores import EntregaIlegible, ErrorDeUso, FalloDelCorrector
from autograder.resultado import Comprobacion, Resultado
from autograder.temario import Temario

VERSION = 1

Motor = Callable[[Archivos], Resultado]


@dataclass(frozen=True)
class _Pendiente:
    clave: str
    archivos: Archivos
    guardado: str


def corregir_clase(
    lectores: Mapping[str, Callable[[], Archivos]],
    salida: Salida,
    semilla: int,
    temario: Temario,
    unidades: tuple[str, ...] = (),
    vetadas: tuple[Path, ...] = (),
    procesos: int = 1,
    por_huella: bool = False,
) -> dict[str, Correccion]:
    """La corrección de lo que lee cada lector, con su misma clave.

    Cada una se guarda al terminar, por la huella de sus archivos, para poder retomar. Con
    `por_huella`, cada clave es esa huella, y lo que ya está corregido no se vuelve a leer.
    """
    motor: Motor = partial(
        secreto.calificar_entrega,
        semilla=semilla,
        unidades=unidades,
        vetadas=vetadas,
        temario=temario,
        aislada=not secreto.protecciones_ausentes(),
    )
    if not temario.de_cuadernos:
        motor = partial(con_sus_respuestas, motor, temario)
    comun = [VERSION, secreto.huella_del_corrector(temario), secreto.protecciones_ausentes()]
    comun += [semilla, unidades]
    hechas: dict[str, Correccion] = {}
    vistas: dict[Comprobacion, Comprobacion] = {}
    barra = tqdm(
        total=len(lectores),
        bar_format="Corrigiendo {bar} {n_fmt}/{total_fmt}, faltan {remaining}",
        disable=True if salida.avisar else None,
        leave=False,
    )

    def anotar(clave: str, correccion: Correccion) -> None:
        # Casi todas las comprobaciones se repiten, y una copia por entrega llenaría la memoria.
        for funcion in correccion.resultado.funciones.values() if correccion.resultado else ():
            funcion.comprobaciones = [vistas.setdefault(c, c) for c in funcion.comprobaciones]
        hechas[clave] = correccion
        barra.update()
        if salida.avisar:
            salida.avisar(len(hechas), len(lectores))

    def guardado(huella: str) -> str:
        llave = json.dumps([*comun, huella])
        return f"{INTERNA}/resultados/{hashlib.sha256(llave.encode()).hexdigest()}.json"

    def recuperar(clave: str, huella: str) -> bool:
        if correccion := _recuperar(salida.carpeta / guardado(huella)):
            anotar(clave, correccion)
        return correccion is not None

    def pendientes() -> Iterator[_Pendiente]:
        # Se leen de una en una: en memoria solo están las que se corrigen en ese momento.
        for clave, leer in lectores.items():
            if por_huella and recuperar(clave, clave):
                continue
            try:
                archivos = leer()
            except Exception as error:
                anotar(clave, sin_resultado(error))
                continue
            if not recuperar(clave, huella := archivos.huella()):
                yield _Pendiente(clave, archivos, guardado(huella))

    with barra:
        for pendiente, correccion in _repartir(motor, pendientes(), procesos):
            # Una duda puede ser de esta máquina, como una biblioteca que se instale después.
            if not correccion.fallo and not (correccion.resultado and correccion.resultado.dudas):
                salida.escribir(pendiente.guardado, _a_bytes(correccion))
            anotar(pendiente.clave, correccion)
    return {clave: hechas[clave] for clave in lectores}


def corregir_entrega(motor: Motor, archivos: Archivos) -> Correccion:
    """Lo que dice el motor de esos archivos, o la causa de que no diga nada."""
    try:
        return Correccion(motor(archivos))
    except Exception as error:
        return sin_resultado(error)


def sin_resultado(error: Exception) -> Correccion:
    """Ningún error de una entrega detiene a la clase, y solo uno se le atribuye al estudiante."""
    if isinstance(error, EntregaIlegible):
        return Correccion(causa=str(error))
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return Correccion(causa="no queda espacio en el disco.", fallo=True)
    return Correccion(
        causa=str(error) if isinstance(error, FalloDelCorrector) else repr(error), fallo=True
    )


def _repartir(
    motor: Motor, pendientes: Iterator[_Pendiente], procesos: int
) -> Iterator[tuple[_Pendiente, Correccion]]:
    while primeras := list(islice(pendientes, procesos)):
        if len(primeras) == 1:
            yield primeras[0], corregir_entrega(motor, primeras[0].archivos)
            continue
        caidas: list[_Pendiente] = []
        yield from _en_paralelo(motor, chain(primeras, pendientes), len(primeras), caidas)
        # Si muere un proceso, caen todas las que estaban en curso: a solas se ve cuál fue.
        for caida in caidas:
            de_nuevo: list[_Pendiente] = []
            yield from _en_paralelo(motor, iter([caida]), 1, de_nuevo)
            if de_nuevo:
                yield caida, Correccion(causa="el proceso terminó de golpe.", fallo=True)


def _en_paralelo(
    motor: Motor, pendientes: Iterator[_Pendiente], procesos: int, caidas: list[_Pendiente]
) -> Iterator[tuple[_Pendiente, Correccion]]:
    """Corrige hasta agotar las pendientes o perder un proceso; lo perdido queda en `caidas`."""
    en_curso: dict[Future[Correccion], _Pendiente] = {}
    grupo = ProcessPoolExecutor(procesos, multiprocessing.get_context("spawn"), atar_al_padre)
    try:
        while True:
            for pendiente in islice(pendientes, 0 if caidas else 2 * procesos - len(en_curso)):
                try:
                    en_curso[grupo.submit(corregir_entrega, motor, pendiente.archivos)] = pendiente
                except BrokenProcessPool:
                    caidas.append(pendiente)
            if not en_curso:
                return
            for futuro in wait(en_curso, return_when=FIRST_COMPLETED).done:
                if isinstance(futuro.exception(), BrokenProcessPool):
                    caidas.append(en_curso.pop(futuro))
                else:
                    yield en_curso.pop(futuro), futuro.result()
    finally:
        grupo.shutdown(wait=not en_curso, cancel_futures=True)


def atar_al_padre() -> None:
    """Ctrl+C lo atiende el proceso principal; si este muere, aquí no queda nadie esperando."""

    def vigilar() -> None:
        if padre := multiprocessing.parent_process():
            padre.join()
            os._exit(1)

    gc.set_threshold(20_000)  # corregir crea muchos objetos, y casi ningún ciclo
    signal.signal(signal.SIGINT, lambda *_: os._exit(1))
    threading.Thread(target=vigilar, daemon=True).start()


def _a_bytes(correccion: Correccion) -> bytes:
    resultado = correccion.resultado.a_json() if correccion.resultado else None
    datos = {"version": VERSION, "resultado": resultado, "causa": correccion.causa}
    return json.dumps(datos).encode()


def _recuperar(ruta: Path) -> Correccion | None:
    try:
        datos = json.loads(ruta.read_bytes())
        resultado = Resultado.de_json(datos["resultado"]) if datos["resultado"] else None
        return Correccion(resultado, datos["causa"])
    except (OSError, ValueError, KeyError, TypeError, ErrorDeUso):
        return None
