"""Califica una entrega con los casos secretos del curso."""

from __future__ import annotations

import atexit
import hashlib
import sys
from functools import cache, partial
from pathlib import Path

from autograder.docente.cuadernos.temario import TemarioDeCuadernos
from autograder.entrega.archivos import Archivos
from autograder.errores import EntregaIlegible, FalloDelCorrector, mostrar_traza
from autograder.resultado import Resultado
from autograder.temario import Temario, instalado
from autograder.trabajador.procesos import Lanzador
from autograder.trabajador.sonda import sondear

_RAIZ = Path(__file__).parents[3]
_LANZADORES_ABIERTOS = 4
"""La aplicación vive horas, y cada descarga veta rutas distintas: se cierran los más antiguos."""
_lanzadores: dict[object, Lanzador] = {}


def lanzador_para(
    vetadas: tuple[Path, ...], usuario: str | None, aislada: bool, de_cuadernos: bool
) -> Lanzador:
    """El de este proceso. Los cuadernos tienen otro: IPython altera pandas y matplotlib."""
    if (cual := (vetadas, usuario, aislada, de_cuadernos)) not in _lanzadores:
        if len(_lanzadores) == _LANZADORES_ABIERTOS:
            _lanzadores.pop(next(iter(_lanzadores))).close()
        _lanzadores[cual] = Lanzador(vetadas, usuario=usuario, completo=aislada)
    return _lanzadores[cual]


@atexit.register
def _cerrar_los_lanzadores() -> None:
    for lanzador in _lanzadores.values():
        lanzador.close()


def calificar_entrega(
    archivos: Archivos,
    semilla: int,
    unidades: tuple[str, ...] = (),
    vetadas: tuple[Path, ...] = (),
    temario: Temario | None = None,
    usuario: str | None = None,
    aislada: bool | None = None,
) -> Resultado:
    """Corrige una entrega con los casos secretos de esa semilla. Se puede repartir entre procesos.

    Cada proceso conserva entre llamadas su lanzador y los casos. No se comparte entre hilos.
    Con `usuario`, que exige ser root, el código de la entrega corre con esa cuenta. `aislada` es
    lo que ya dijo la sonda: si el núcleo confina, un trabajador sin confinar es un fallo.
    """
    temario = temario or instalado()
    aislada = not protecciones_ausentes(usuario) if aislada is None else aislada
    # El lanzador arranca mientras se importa el resto.
    lanzador = lanzador_para((*vetadas, temario.carpeta), usuario, aislada, temario.de_cuadernos)
    try:
        if isinstance(temario, TemarioDeCuadernos):
            from autograder.docente.cuadernos.correccion import corregir

            return corregir(archivos, temario, lanzador, unidades)
        return _con_casos_secretos(
            archivos, semilla, temario.seleccion(unidades), temario, lanzador
        )
    except (EntregaIlegible, FalloDelCorrector):
        raise
    except Exception as error:
        mostrar_traza()
        raise FalloDelCorrector(f"Error interno del corrector: {error!r}") from error


def _con_casos_secretos(
    archivos: Archivos, semilla: int, funciones: list[str], temario: Temario, lanzador: Lanzador
) -> Resultado:
    from autograder.correccion.corrector import corregir
    from autograder.docente.autoria.soluciones import SEMILLA_FIJA, generar
    from autograder.docente.secreto.prestamista import ayudante
    from autograder.entrega.trabajo import Trabajo

    return corregir(
        Trabajo(archivos, temario),
        lanzador,
        funciones,
        partial(generar, semilla, temario=temario),
        partial(ayudante, lanzador, temario=temario),
        partial(generar, SEMILLA_FIJA, temario=temario),
    )


def protecciones_ausentes(usuario: str | None = None) -> list[str]:
    """Lo que el núcleo de esta máquina no le impide a un trabajador. Se sondea una sola vez."""
    return _sondeo(usuario)


@cache
def _sondeo(usuario: str | None) -> list[str]:
    with Lanzador(usuario=usuario) as lanzador:
        return sondear(lanzador)


@cache
def huella_del_corrector(temario: Temario) -> str:
    """Cambia con cualquier comprobación, caso, solución, archivo de datos o parte del motor."""
    from importlib.metadata import version

    if isinstance(temario, TemarioDeCuadernos):
        return huella_del_corrector(temario.lecciones or instalado()) + temario.huella
    versiones = [sys.version, *map(version, ("numpy", "pandas", "scipy", "scikit-learn"))]
    suma = hashlib.sha256(" ".join(versiones).encode())
    carpeta = temario.carpeta
    suyas = [r for patron in ("*.py", "*/*.py", "*/publico/*.json") for r in carpeta.glob(patron)]
    suyas += [r for r in temario.datos.rglob("*") if r.is_file() and r.suffix != ".pyc"]
    for ruta in [*sorted(_RAIZ.glob("autograder/**/*.py")), *sorted(suyas)]:
        suma.update(ruta.read_bytes())
    return suma.hexdigest()
