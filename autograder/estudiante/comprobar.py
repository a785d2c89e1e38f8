"""Comprueba un trabajo con los casos públicos."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from autograder.errores import ErrorDeUso
from autograder.estudiante import carpetas
from autograder.resultado import Resultado
from autograder.temario import Temario
from autograder.trabajador.procesos import Lanzador


def comprobar(ruta: Path, funciones: list[str], temario: Temario) -> Resultado:
    """Corrige esas funciones del trabajo que hay en la ruta."""
    with Lanzador([temario.carpeta]) as lanzador:  # arranca mientras se importa lo demás
        from autograder.correccion.corrector import corregir
        from autograder.entrega.trabajo import Trabajo

        return corregir(Trabajo(carpetas.leer_trabajo(ruta), temario), lanzador, funciones)


def que_comprobar(
    ruta: Path | str | None,
    solo: Sequence[str] | str = (),
    temario: Temario | None = None,
) -> tuple[Path, list[str], Temario]:
    """La ruta que hay que leer, las funciones que se piden y su temario.

    Si no se da un temario, vale el del kit en que está el trabajo, o el instalado.
    """
    ruta = carpetas.de_trabajo() if ruta is None else Path(ruta)
    if not ruta.exists():
        raise ErrorDeUso(f"No existe {ruta}.")
    temario = temario or carpetas.temario_de(ruta)
    nombres = [solo] if isinstance(solo, str) else solo
    if carpetas.es_de_un_kit(ruta, temario):  # esa unidad, con las anteriores en que se apoya
        ruta, nombres = ruta.parent, nombres or [ruta.stem]
    return ruta, temario.seleccion(nombres or _del_cuaderno_unico(ruta, temario)), temario


def _del_cuaderno_unico(ruta: Path, temario: Temario) -> list[str]:
    """Si el trabajo es solo ese cuaderno, cuentan sus unidades, como en su `progreso()`."""
    archivos = carpetas.codigo_de(ruta) if ruta.is_dir() else [ruta]
    if len(archivos) != 1 or archivos[0].suffix != ".ipynb":
        return []
    from autograder.estudiante.colab import unidades_de

    suyas = [unidad for unidad in unidades_de(archivos[0]) if unidad in temario.unidades]
    return [unidad for unidad in suyas if not temario.unidades[unidad].opcional] or suyas
