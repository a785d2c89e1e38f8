"""El cuaderno que ven Formgrader y la retroalimentación: el del estudiante, ya saneado.

Da igual cómo llegara: sale con cada celda que nbgrader espera, una sola vez y con sus metadatos.
"""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from copy import deepcopy
from typing import Any

from nbformat import NotebookNode, ValidationError, from_dict, validate

from autograder.docente.integraciones.nbgrader.fuentes import MARCA, SOLUCION, VERSION
from autograder.docente.integraciones.nbgrader.libro import A_REVISAR, dudas_de, puntos_de
from autograder.docente.integraciones.nbgrader.tarea import Cuaderno, funcion_de
from autograder.docente.modelo import Correccion
from autograder.entrega.archivos import Archivos
from autograder.entrega.celdas import celdas_crudas, fuente_de, leer_celdas
from autograder.errores import EntregaIlegible
from autograder.estudiante import frases, vista_html
from autograder.estudiante.colab import lleva_el_corrector
from autograder.temario import Temario
from autograder.texto import a_texto

_TOMADA = object()
_AUSENTE = {
    "code": "# Esta celda no estaba en la entrega.",
    "markdown": "*Esta celda no estaba en la entrega. La respuesta puede estar en otra.*",
}


def reconstruir(cuaderno: Cuaderno, archivos: Archivos, correccion: Correccion) -> NotebookNode:
    """El cuaderno del estudiante, con cada celda de nbgrader una sola vez y en su sitio."""
    archivo = _archivo_de(cuaderno, archivos, correccion)
    celdas, senas = _celdas_de(archivo, archivos.contenido[archivo]) if archivo else ([], [])
    puestas = [_elegir(molde, celdas, senas) for molde in cuaderno.celdas]
    siguiente = 0
    for molde, celda in zip(cuaderno.celdas, puestas, strict=True):
        marcas = molde.metadata.nbgrader
        if celda is None:
            celda = _celda(molde.cell_type, _AUSENTE.get(molde.cell_type, ""))
            # Una prueba del docente necesita que antes se haya ejecutado todo lo demás.
            ajena = marcas.grade and not funcion_de(marcas.grade_id, cuaderno.temario)
            celdas.insert(len(celdas) if ajena else siguiente, celda)
        nueva = _celda(molde.cell_type, celda.source if marcas.solution else molde.source)
        if marcas.solution and molde.cell_type == "markdown" and "attachments" in celda:
            nueva.attachments = celda.attachments
        nueva.metadata = deepcopy(molde.metadata)
        siguiente = 1 + next(i for i, otra in enumerate(celdas) if otra is celda)
        celdas[siguiente - 1] = nueva
    for numero, celda in enumerate(celdas):
        celda.id = f"celda-{numero}"
    metadatos: dict[str, Any] = {MARCA: {"version": VERSION, "archivo": archivo}}
    metadatos |= {"kernelspec": cuaderno.nucleo} if cuaderno.nucleo else {}
    return from_dict({"cells": celdas, "metadata": metadatos, "nbformat": 4, "nbformat_minor": 5})


def poner_resultados(cuaderno: NotebookNode, correccion: Correccion, temario: Temario) -> None:
    """Bajo cada prueba nuestra, el diagnóstico y los puntos, que es de donde los toma nbgrader."""
    for celda in cuaderno.cells:
        marcas = celda.metadata.get("nbgrader", {})
        if not (funcion := funcion_de(marcas.get("grade_id", ""), temario)):
            continue
        puntos = puntos_de(correccion, funcion, marcas["points"])
        if puntos is None or not correccion.resultado:
            causas = correccion.resultado.ilegibles if correccion.resultado else [correccion.causa]
            texto = " ".join(["No se pudo corregir: hay que puntuarla a mano.", *causas])
            pagina = vista_html.recuadro(vista_html.parrafo(texto))
        else:
            suyo = correccion.resultado.funciones[funcion]
            texto, pagina = frases.texto(funcion, suyo), vista_html.html(funcion, suyo, False)
        if dudas := dudas_de(correccion, funcion):
            aviso = " ".join([A_REVISAR, *dudas])
            texto += f"\n{aviso}"
            pagina += vista_html.recuadro(vista_html.parrafo(aviso))
        salidas: list[dict[str, Any]] = [
            {"output_type": "display_data", "data": {"text/plain": texto, "text/html": pagina}},
            {"output_type": "execute_result", "data": {"text/plain": repr(puntos or 0.0)}},
        ]
        salidas[1]["execution_count"] = None
        celda.outputs = [from_dict(salida | {"metadata": {}}) for salida in salidas]


def _archivo_de(cuaderno: Cuaderno, archivos: Archivos, correccion: Correccion) -> str | None:
    """Aquel del que salieron sus funciones, se llame como se llame."""
    hechas = correccion.resultado.funciones if correccion.resultado else {}
    inicios = [hechas[f].inicio for f in cuaderno.funciones if f in hechas]
    usados = Counter(inicio.archivo for inicio in inicios if inicio)
    candidatos = [*(nombre for nombre, _ in usados.most_common()), f"{cuaderno.nombre}.ipynb"]
    return next((nombre for nombre in candidatos if nombre in archivos.contenido), None)


def _celda(tipo: str, texto: str) -> NotebookNode:
    celda = NotebookNode(cell_type=tipo, id="celda", metadata=NotebookNode())
    celda.source = texto.encode(errors="replace").decode()
    celda.update({"outputs": [], "execution_count": None} if tipo == "code" else {})
    return celda


def _celdas_de(archivo: str, datos: bytes) -> tuple[list[NotebookNode], list[list[Any]]]:
    """Las celdas, sin salidas ni metadatos, y los identificadores que traía cada una."""
    try:
        leidas = leer_celdas(archivo, datos)
    except EntregaIlegible:
        return [], []
    if leidas and leidas[0].numero is None:
        return [_celda("code", leidas[0].texto)], [[]]
    celdas, senas = [], []
    for cruda in celdas_crudas(a_texto(datos)):
        tipo = cruda.get("cell_type", "code")
        celda = _celda(tipo if tipo in ("code", "markdown") else "raw", fuente_de(cruda))
        if lleva_el_corrector(celda.source):
            continue
        if tipo == "markdown" and "attachments" in cruda:
            with suppress(ValidationError):
                validate(
                    con_imagenes := from_dict(celda | {"attachments": cruda["attachments"]}),
                    "markdown_cell",
                    4,
                )
                celda = con_imagenes
        celdas.append(celda)
        senas.append([cruda.get("id")])
        with suppress(KeyError, TypeError):
            senas[-1].append(cruda["metadata"]["nbgrader"]["grade_id"])
    return celdas, senas


def _elegir(molde: Any, celdas: list[NotebookNode], senas: list[list[Any]]) -> NotebookNode | None:
    """La celda del estudiante que hace ese papel: por su identificador o, si no, por su texto."""
    marcas = molde.metadata.nbgrader
    definicion = f"def {marcas.grade_id.removeprefix(SOLUCION)}(" if marcas.solution else "\0"
    libres = [i for i, suyas in enumerate(senas) if _TOMADA not in suyas]
    candidatas = [i for i in libres if marcas.grade_id in senas[i]] or [
        i
        for i in libres
        if celdas[i].source == molde.source
        or (celdas[i].cell_type == "code" and definicion in celdas[i].source)
    ]
    if not candidatas:
        return None
    # Entre varias copias, la última que el estudiante tocó.
    elegida = max(
        candidatas, key=lambda i: (marcas.solution and celdas[i].source != molde.source, i)
    )
    senas[elegida].append(_TOMADA)
    return celdas[elegida]
