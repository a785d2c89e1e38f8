"""`autograder temario`: escribe un temario para editarlo."""

from __future__ import annotations

import shutil
from pathlib import Path

from autograder.docente.autoria import fuentes, generar
from autograder.errores import ErrorDeUso
from autograder.temario import Temario, instalado, releer
from autograder.temario.modulos import con_sus_apoyos

_EJEMPLO = Path(__file__).with_name("ejemplo")


def crear(destino: Path, vacio: bool = False) -> Temario:
    """Copia el temario del paquete o, con `vacio`, una unidad de ejemplo, y lo deja listo."""
    destino = destino.resolve()
    if destino.exists() and any(not ruta.name.startswith(".") for ruta in destino.iterdir()):
        raise ErrorDeUso(f"{destino} ya tiene archivos: elige una carpeta nueva o vacía.")
    origen = Temario(_EJEMPLO) if vacio else instalado()
    rutas = set(origen.carpeta.glob("*.toml"))
    for unidad in fuentes.unidades(origen):
        rutas |= {origen.carpeta / f"{unidad}.py", *(origen.carpeta / unidad).rglob("*.*")}
    rutas |= {apoyo for ruta in rutas if ruta.suffix == ".py" for apoyo in con_sus_apoyos(ruta)}
    for ruta in (ruta for ruta in rutas if "__pycache__" not in ruta.parts):
        copia = destino / ruta.relative_to(origen.carpeta)
        copia.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(ruta, copia)
    if origen.datos.is_dir():
        shutil.copytree(origen.datos, destino / "datos", ignore=shutil.ignore_patterns("__py*"))
    if generar.desfasadas(releer(destino)):
        generar.generar(temario=Temario(destino))
    return releer(destino)
