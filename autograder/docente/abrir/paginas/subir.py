"""Los archivos que se suben a la plataforma, sus pasos y quién no va en ellos todavía."""

from __future__ import annotations

from flask import Blueprint, Response, abort, request

from autograder.docente.abrir.paginas.comun import abrir, descarga, pagina, sesion
from autograder.docente.informes import subida
from autograder.docente.informes.acta import nombres_de_archivo
from autograder.docente.informes.escritura import CANVAS_CSV, MOODLE_CSV, MOODLE_ZIP
from autograder.docente.informes.planilla import tabla_xlsx
from autograder.docente.personas import CANVAS, MOODLE
from autograder.entrega.archivos import comprimir

rutas = Blueprint("subir", __name__)
DECIDIDAS, PAGINAS = "subir/notas_decididas.xlsx", "subir/paginas.zip"
"""Para las plataformas que no importan ningún archivo nuestro."""


@rutas.get("/tareas/<tarea>/subir")
def ver(tarea: str) -> str:
    """La pantalla."""
    acta = (abierta := abrir(tarea)).acta
    plataformas = {fila.entrega.plataforma for fila in acta.filas if fila.intento}
    nombre = sesion().nombre_de(abierta.carpeta)
    return pagina(
        "subir.html",
        acta=acta,
        han_cambiado=sesion().recuerdos.cambian_las_subidas(nombre, acta.tarea),
        de_moodle=MOODLE in plataformas or bool(acta.hoja),
        de_canvas=CANVAS in plataformas
        and bool(acta.columna and subida.de_plataforma(acta, CANVAS)),
        suben=len(subida.notas(acta)),
        paginas=len(subida.destinatarios(acta)),
        decididas=sum(fila.estado == "calificada" for fila in acta.filas),
        retenidas=[fila for fila in acta.filas if fila.motivos],
        secciones=acta.secciones if len({f.entrega.secciones for f in acta.filas}) > 1 else [],
    )


@rutas.get("/tareas/<tarea>/subir/<nombre>")
def descargar(tarea: str, nombre: str) -> Response:
    """Uno de ellos. Ninguno lleva lo que sigue por revisar."""
    abierta, archivo = abrir(tarea), f"subir/{nombre}"
    with abierta.candado:
        acta, archivos = abierta.acta, abierta.archivos()
    listas = [fila for fila in acta.filas if not fila.motivos]
    if archivo == DECIDIDAS:
        filas = [(f.entrega.nombre, f.entrega.codigo, f.entrega.correo, f.nota) for f in listas]
        contenido = tabla_xlsx({"Notas": [("nombre", "codigo", "correo", "nota"), *filas]})
    elif archivo == PAGINAS:
        suyas = filter(None, map(acta.pagina_de, listas))
        contenido = comprimir((ruta.removeprefix("estudiantes/"), archivos[ruta]) for ruta in suyas)
    elif archivo in (MOODLE_CSV, MOODLE_ZIP, CANVAS_CSV) and archivo in archivos:
        contenido = archivos[archivo]
    else:
        abort(404)
    if archivo in (MOODLE_CSV, CANVAS_CSV, DECIDIDAS):
        sesion().recuerdos.anotar_la_subida(sesion().nombre_de(abierta.carpeta), acta.tarea)
    # Con el nombre de la tarea, no se confunde con el de otra semana en la carpeta de descargas.
    return descarga(f"{abierta.carpeta.name} - {nombre}", contenido)


@rutas.get("/tareas/<tarea>/ayudante")
def para_un_ayudante(tarea: str) -> Response:
    """El informe de una sección, o el de toda la clase, para decidir sin la aplicación."""
    abierta, seccion = abrir(tarea), request.args.get("seccion", "")
    archivos, prefijo = abierta.archivos(), ""
    if seccion:
        prefijo = (
            f"secciones/{nombres_de_archivo(abierta.acta.secciones).get(seccion) or abort(404)}/"
        )
    suyos = ((n.removeprefix(prefijo), d) for n, d in archivos.items() if n.startswith(prefijo))
    paquete = comprimir((nombre, d) for nombre, d in suyos if not nombre.startswith("secciones/"))
    return descarga(f"{abierta.carpeta.name} - informe {seccion}".strip() + ".zip", paquete)
