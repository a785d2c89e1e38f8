"""Decide qué notas del libro se suben, sin pisar las que alguien puso en la plataforma."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

from autograder.docente.calificacion.escala import redondear
from autograder.docente.informes.escritura import CANVAS_CSV
from autograder.docente.informes.formato import cifra
from autograder.docente.periodo.exportacion import (
    cuentas,
    de_canvas,
    fecha_de_canvas,
    leer_exportacion,
)
from autograder.docente.periodo.informe import Libro
from autograder.docente.periodo.notas import FilaDelPeriodo
from autograder.docente.periodo.plataforma import VACIA
from autograder.docente.personas import CANVAS
from autograder.docente.tarea.hechos import Casilla
from autograder.errores import ErrorDeUso


def cotejar(libro: Libro, exportaciones: Sequence[Path], sobrescribir: bool) -> None:
    """Completa cada fila con lo que se sube de ella, o con lo que lo impide."""
    libro.plataforma.titular(libro.ajustes.titulo)
    if sobrescribir:  # antes de mirar nada nuevo: solo vale para lo que el docente ya ha visto
        _sobrescribir(libro)
    _mirar(libro, exportaciones)
    if falta := libro.plataforma.falta_para_canvas:
        libro.avisos.append(f"No se escribe {CANVAS_CSV}. {falta}")
    subida = {}
    for fila in libro.filas:
        suyas = _destinos(libro, fila)
        fila.retenida = "Su nota no se sube: tiene «subir = false» en los ajustes." * (
            not fila.se_sube
        )
        libres = [p for p, c in suyas.items() if _admite(libro, fila, p, c)]
        for donde in libres if not fila.revisar else ():
            if fila.nota is not None and not (falta and donde == CANVAS):
                vista = libro.plataforma.celda(suyas[donde]).vista
                # Pasar una nota conservada de una escala a otra, y de vuelta, podría alterarla.
                misma = vista.nota if _en_el_libro(libro, donde, vista) == fila.nota else None
                nota = misma or libro.escala.sobre(fila.nota, _maxima(libro, donde))
                subida[suyas[donde]] = fila.subida[donde] = nota
    libro.plataforma.subir(subida)


def _sobrescribir(libro: Libro) -> None:
    for fila in libro.filas:
        for donde, cuenta in _destinos(libro, fila).items():
            celda = libro.plataforma.celda(cuenta)
            if celda.ajena and not celda.vista.exenta:
                libro.sustituidas.append(f"{fila.estudiante} ({_texto(libro, donde, celda.ajena)})")
                libro.plataforma.decidir(cuenta)


def _mirar(libro: Libro, exportaciones: Sequence[Path]) -> None:
    """Los libros de Canvas que guardan las tareas y, después, las exportaciones del docente."""
    plataforma = libro.plataforma
    secciones = {c: f.persona.secciones for f in libro.filas for c in cuentas(f.persona).values()}
    for columnas in (suyas for tarea in libro.tareas for suyas in tarea.libros_de_canvas):
        for exportada in de_canvas(columnas, plataforma.titulo, plataforma.columna):
            # Una tarea puede llegar al libro mucho después de calificarse.
            if exportada.huella not in plataforma.vistas and plataforma.es_antigua(exportada):
                plataforma.vistas.append(exportada.huella)
            plataforma.ver(exportada, secciones)
    traen: dict[str, set[str]] = {}
    fechas = []
    for ruta in exportaciones:
        exportada = leer_exportacion(ruta, plataforma.titulo, plataforma.columna)
        if secciones.keys().isdisjoint(exportada.casillas):
            raise ErrorDeUso(f"{ruta} no trae a nadie de este libro: ¿es de otro curso?")
        if exportada.fecha and plataforma.es_antigua(exportada):
            raise ErrorDeUso(f"{ruta} es anterior a otra exportación que ya diste: haz una nueva.")
        plataforma.ver(exportada, secciones)
        if exportada.plataforma == CANVAS:
            fechas.append(fecha_de_canvas(ruta))
        traen.setdefault(exportada.plataforma, set()).update(exportada.casillas)
    # Cada una puede ser de una sección, y se suben las notas de todas.
    plataforma.fecha_de_canvas = min(fechas, default=plataforma.fecha_de_canvas)
    for donde, suyas in traen.items():
        plataforma.faltan(filter(None, (cuentas(f.persona).get(donde) for f in libro.filas)), suyas)


def _admite(libro: Libro, fila: FilaDelPeriodo, donde: str, cuenta: str) -> bool:
    """Si se puede escribir en la celda de esa cuenta. Si no, deja en la fila por qué."""
    celda = libro.plataforma.celda(cuenta)
    if celda.vista.exenta:
        fila.retenida = f"En {donde} figura como exento: su nota no se sube."
        return False
    nota = _en_el_libro(libro, donde, celda.ajena or VACIA)
    if celda.ajena and (nota is None or nota != fila.nota):
        suya = "" if fila.nota is None else f" En el libro tiene un {cifra(fila.nota)}."
        fila.revisar.insert(0, _causa(libro, donde, cuenta, celda.ajena) + suya)
        fila.en_la_plataforma = donde
        fila.propuesta = None if libro.escala.por_que_no_cabe(nota, fila.estudiante) else nota
        return False
    if celda.ausente:
        fila.retenida = f"No figura en la última exportación de {donde}: su nota no se sube."
    return not celda.ausente


def _causa(libro: Libro, donde: str, cuenta: str, ajena: Casilla) -> str:
    if ajena == VACIA:
        return f"En {donde} parece que alguien ha borrado su nota."
    texto = _texto(libro, donde, ajena)
    if ajena != libro.plataforma.celda(cuenta).vista:
        return f"Una exportación de {donde} le daba {texto} y otra no, y no sé cuál es posterior."
    if ajena.nota in [subida[cuenta] for subida in libro.plataforma.subidas if cuenta in subida]:
        return (
            f"En {donde} tiene {texto}, que es su nota de antes: o aún no has subido la nueva, o "
            "alguien se la ha devuelto a mano."
        )
    return f"En {donde} tiene {texto}, que parece puesto a mano."


def _destinos(libro: Libro, fila: FilaDelPeriodo) -> dict[str, str]:
    """Sus cuentas en las plataformas a las que se puede subir."""
    suyas = cuentas(fila.persona) if fila.se_sube else {}
    return {p: c for p, c in suyas.items() if p != CANVAS or not libro.plataforma.duda_de_canvas}


def _maxima(libro: Libro, donde: str) -> Decimal:
    """La de la columna. Moodle no la exporta."""
    return (libro.plataforma.maxima if donde == CANVAS else None) or libro.escala.maxima


def _en_el_libro(libro: Libro, donde: str, casilla: Casilla) -> Decimal | None:
    """Su nota, en la escala del libro."""
    proporcion = Fraction(libro.escala.maxima) / Fraction(_maxima(libro, donde))
    return None if casilla.nota is None else redondear(Fraction(casilla.nota) * proporcion)


def _texto(libro: Libro, donde: str, casilla: Casilla) -> str:
    if casilla.nota is None:
        return f"un «{casilla.texto}»" if casilla.texto else "una casilla vacía"
    if (maxima := _maxima(libro, donde)) == libro.escala.maxima:
        return f"un {cifra(casilla.nota)}"
    aqui = _en_el_libro(libro, donde, casilla) or 0
    return f"un {cifra(casilla.nota)} sobre {cifra(maxima)} (aquí, {cifra(aqui)})"
