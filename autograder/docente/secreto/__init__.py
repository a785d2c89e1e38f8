"""Califica una entrega con los casos secretos del curso."""

from __future__ import annotations

import atexit
import hashlib
import sys
import tempfile
from functools import cache, partial
from pathlib import Path

from autograder.entrega.archivos import Archivos
from autograder.errores import EntregaIlegible, FalloDelCorrector, mostrar_traza
from autograder.resultado import Resultado
from autograder.temario import Temario, instalado
from autograder.trabajador.procesos import Lanzador

_RAIZ = Path(__file__).parents[3]


@cache
def _lanzador(vetadas: tuple[Path, ...], usuario: str | None) -> Lanzador:
    lanzador = Lanzador(vetadas, usuario=usuario)
    atexit.register(lanzador.close)
    return lanzador


def calificar_entrega(
    archivos: Archivos,
    semilla: int,
    unidades: tuple[str, ...] = (),
    vetadas: tuple[Path, ...] = (),
    temario: Temario | None = None,
    usuario: str | None = None,
) -> Resultado:
    """Corrige una entrega con los casos secretos de esa semilla. Se puede repartir entre procesos.

    Cada proceso conserva entre llamadas su lanzador y los casos. No se comparte entre hilos.
    Con `usuario`, que exige ser root, el código de la entrega corre con esa cuenta.
    """
    temario = temario or instalado()
    lanzador = _lanzador(
        (*vetadas, temario.carpeta), usuario
    )  # arranca mientras se importa el resto
    from autograder.correccion.corrector import corregir
    from autograder.docente.autoria.soluciones import SEMILLA_FIJA, generar
    from autograder.docente.secreto.prestamista import ayudante
    from autograder.entrega.trabajo import Trabajo

    try:
        funciones, casos = temario.seleccion(unidades), partial(generar, semilla, temario=temario)
        return corregir(
            Trabajo(archivos, temario),
            lanzador,
            funciones,
            casos,
            partial(ayudante, lanzador, temario=temario),
            partial(generar, SEMILLA_FIJA, temario=temario),
        )
    except (EntregaIlegible, FalloDelCorrector):
        raise
    except Exception as error:
        mostrar_traza()
        raise FalloDelCorrector(f"Error interno del corrector: {error!r}") from error


def protecciones_ausentes() -> list[str]:
    """Las partes del confinamiento que no funcionan en esta máquina."""
    from autograder.trabajador.confinamiento import Confinamiento

    with tempfile.TemporaryDirectory() as carpeta:
        return Confinamiento([], carpeta).ausentes


@cache
def huella_del_corrector(temario: Temario) -> str:
    """Cambia con cualquier comprobación, caso, solución, archivo de datos o parte del motor."""
    from importlib.metadata import version

    versiones = [sys.version, *map(version, ("numpy", "pandas", "scipy", "scikit-learn"))]
    suma = hashlib.sha256(" ".join(versiones).encode())
    carpeta = temario.carpeta
    suyas = [r for patron in ("*.py", "*/*.py", "*/publico/*.json") for r in carpeta.glob(patron)]
    suyas += [r for r in temario.datos.rglob("*") if r.is_file() and r.suffix != ".pyc"]
    for ruta in [*sorted(_RAIZ.glob("autograder/**/*.py")), *sorted(suyas)]:
        suma.update(ruta.read_bytes())
    return suma.hexdigest()
