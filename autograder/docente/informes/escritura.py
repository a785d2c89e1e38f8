"""Todos los archivos de una clase calificada, cada uno con su nombre en la carpeta de salida."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import replace

from autograder.docente.calificacion.notas import calcular_nota
from autograder.docente.informes import subida
from autograder.docente.informes.acta import Acta, nombres_de_archivo
from autograder.docente.informes.paginas import pagina_del_docente, pagina_del_estudiante
from autograder.docente.informes.parecidos import parecidos_csv
from autograder.docente.informes.planilla import notas_csv, notas_xlsx
from autograder.docente.modelo import AjusteManual, Calificacion, Correccion, Decidido
from autograder.docente.personas import CANVAS, MOODLE, Persona
from autograder.resultado import VERSION

MOODLE_CSV = "subir/moodle.csv"
CANVAS_CSV = "subir/canvas.csv"
MOODLE_ZIP = "subir/retroalimentacion.zip"


def archivos_de(acta: Acta) -> Iterator[tuple[str, bytes]]:
    """Los de la clase entera y, si hay varias secciones, los de cada una."""
    partes = {"": ("", acta)}
    if len({fila.entrega.secciones for fila in acta.filas}) > 1:
        for seccion, carpeta in nombres_de_archivo(acta.secciones).items():
            partes[seccion] = f"secciones/{carpeta}/", acta.de_la_seccion(seccion)
    paginas = {}
    for fila in (fila for fila in acta.filas if fila.intento):
        quien, pagina = fila.entrega.estudiante, pagina_del_estudiante(fila, acta)
        resultado = _a_json(fila.correccion)
        if fila.entrega.plataforma == MOODLE:
            paginas[quien] = pagina
        for seccion in sorted(partes.keys() & {"", *fila.entrega.secciones}):
            prefijo, parte = partes[seccion]
            yield f"{prefijo}{parte.paginas[quien]}.json", resultado
            yield f"{prefijo}{parte.paginas[quien]}.html", pagina
    # La página de un grupo se hace con todos sus miembros, aunque sean de varias secciones.
    para_moodle = [
        (
            filas,
            _del_grupo(filas, acta) if quien.id_de_grupo else (quien, paginas[quien.estudiante]),
        )
        for filas in subida.destinatarios(acta)
        for quien in [filas[0].entrega]
    ]
    for seccion, (prefijo, parte) in partes.items():
        suyas = [
            pagina
            for filas, pagina in para_moodle
            if any(seccion in ("", *fila.entrega.secciones) for fila in filas)
        ]
        for nombre, contenido in _comunes(parte, suyas):
            yield prefijo + nombre, contenido


def _comunes(acta: Acta, para_moodle: list[tuple[Persona, bytes]]) -> Iterator[tuple[str, bytes]]:
    """Los archivos que son de toda la clase, o de toda una sección."""
    archivos = {"notas.csv": notas_csv(acta), "notas.xlsx": notas_xlsx(acta)}
    archivos["parecidos.csv"] = parecidos_csv(acta)
    if acta.hoja:
        archivos[MOODLE_CSV] = subida.hoja_de_moodle(acta)
    elif acta.columna and (de_canvas := [f.entrega for f in subida.de_plataforma(acta, CANVAS)]):
        suben = subida.notas(acta)
        notas = [
            (quien, suben[quien.id_plataforma])
            for quien in de_canvas
            if quien.id_plataforma in suben
        ]
        archivos[CANVAS_CSV] = subida.libro_de_canvas(acta.columna, notas)
    if para_moodle:
        archivos[MOODLE_ZIP] = subida.retroalimentacion(para_moodle)
    yield from archivos.items()
    yield "informe.html", pagina_del_docente(acta, list(archivos))


def _del_grupo(filas: list[Calificacion], acta: Acta) -> tuple[Persona, bytes]:
    """Moodle da el mismo archivo a todo el grupo, así que solo lleva lo que vale para todos."""

    def lo_tiene(fila: Calificacion, ajuste: AjusteManual) -> bool:
        """A quien tiene una nota propia, de los puntos del grupo solo le queda el comentario."""
        suyos = fila.decidido.ajustes
        return ajuste in suyos or (fila.con_nota_fijada and AjusteManual(ajuste.motivo) in suyos)

    base = max(filas, key=lambda fila: (-len(fila.decidido.ajustes), fila.descuento))
    comunes = [a for a in base.decidido.ajustes if all(lo_tiene(fila, a) for fila in filas)]
    prorrogas = {fila.decidido.prorroga for fila in filas}
    decidido = Decidido(tuple(comunes), prorrogas.pop() if len(prorrogas) == 1 else None)
    quien = replace(base.entrega, nombre=base.entrega.grupo, id_plataforma=base.entrega.id_de_grupo)
    comun = calcular_nota(
        Calificacion(quien, base.intento, base.correccion, decidido), acta.ajustes
    )
    avisos = []
    if any(fila.nota != comun.nota for fila in filas):
        avisos = [
            "Es la página del grupo. Si tienes un ajuste propio, tu nota es la que ves en Moodle."
        ]
    intentos = (
        calcular_nota(Calificacion(quien, f.intento, f.correccion, decidido), acta.ajustes)
        for f in base.intentos
    )
    return quien, pagina_del_estudiante(
        replace(comun, motivos=(), intentos=tuple(intentos)), acta, avisos
    )


def _a_json(correccion: Correccion) -> bytes:
    if correccion.resultado:
        datos = correccion.resultado.a_json()
    else:
        datos = {"version": VERSION, "puntos": None, "maximo": None, "funciones": {}}
        datos["causa"] = correccion.causa
    return json.dumps(datos).encode() + b"\n"
