"""El kit o el cuaderno único que reciben los estudiantes."""

from __future__ import annotations

import tempfile
from pathlib import Path

from flask import Blueprint, Response, request

from autograder import disco
from autograder.docente.abrir.paginas.comun import descarga, pagina, sesion
from autograder.docente.autoria.generar import al_dia
from autograder.docente.cuadernos.temario import TemarioDeCuadernos
from autograder.entrega.archivos import comprimir
from autograder.errores import ErrorDeUso
from autograder.estudiante import carpetas, colab, kit, preguntas

rutas = Blueprint("repartir", __name__)


@rutas.get("/repartir")
def ver() -> str:
    """El formulario."""
    return pagina("repartir.html", temario=al_dia(sesion().temario))


@rutas.get("/repartir/descarga")
def descargar() -> Response:
    """Lo mismo que escribe `autograder iniciar`."""
    temario, formato = al_dia(sesion().temario), request.args.get("formato")
    if not (marcadas := [unidad for unidad in request.args.getlist("unidades") if unidad]):
        raise ErrorDeUso("Marca al menos una unidad.")
    unidades, con_preguntas = temario.elegir(marcadas), "preguntas" in request.args
    cuales = "-".join(unidad.partition("_")[0] for unidad in unidades)
    if isinstance(temario, TemarioDeCuadernos):
        return descarga("tarea.zip", comprimir(temario.reparto(unidades).items()))
    with tempfile.TemporaryDirectory() as temporal:
        carpeta = Path(temporal, "kit")
        if formato not in ("py", "ipynb"):
            cuaderno = colab.iniciar(carpeta, temario, unidades, con_preguntas)
            return descarga(f"curso-{cuales}.ipynb", cuaderno.read_bytes())
        con_pregunta = preguntas.cuales(temario, unidades if con_preguntas else [])
        archivos = kit.contenido(formato, temario, temario.con_las_que_usan(unidades), con_pregunta)
        disco.escribir_sin_pisar(carpeta, archivos, carpeta / carpetas.MANIFIESTO)
        escritos = sorted(ruta for ruta in carpeta.rglob("*") if ruta.is_file())
        paquete = comprimir((r.relative_to(temporal).as_posix(), r.read_bytes()) for r in escritos)
    return descarga(f"kit-{cuales}.zip", paquete)
