"""La tabla de notas, en CSV y en XLSX."""

from __future__ import annotations

import io
from collections.abc import Mapping, Sequence
from datetime import datetime
from decimal import Decimal

import xlsxwriter

from autograder.docente.informes.acta import Acta
from autograder.docente.informes.formato import a_csv, cifra, como_texto
from autograder.texto import limpio

Celda = str | Decimal | int | None

_COLUMNAS = (
    *("estudiante", "puntos", "nota", "causa", "estado", "nombre", "id_plataforma", "codigo"),
    *("correo", "dias_de_retraso", "descuento", "puntos_finales", "ajustes", "informe"),
)


def notas_csv(acta: Acta) -> bytes:
    """Una fila por estudiante."""
    return tabla_csv(_notas(acta))


def notas_xlsx(acta: Acta) -> bytes:
    """Lo mismo que el CSV, y una hoja con los puntos de cada función."""
    return tabla_xlsx({"Notas": _notas(acta), "Funciones": _por_funcion(acta)})


def tabla_csv(filas: Sequence[Sequence[Celda]]) -> bytes:
    """Con punto decimal, y sin que ningún texto pase por una fórmula."""
    return a_csv([_escrita(celda) for celda in fila] for fila in filas)


def tabla_xlsx(hojas: Mapping[str, Sequence[Sequence[Celda]]]) -> bytes:
    """Un libro con esas hojas. La primera fila de cada una es su cabecera."""
    datos = io.BytesIO()
    with xlsxwriter.Workbook(datos, {"in_memory": True}) as libro:
        libro.set_properties({"created": datetime(2000, 1, 1)})  # para repetir los mismos bytes
        titulo = libro.add_format({"bold": True, "bottom": 1, "bg_color": "#EEF1F4"})
        for nombre, filas in hojas.items():
            hoja = libro.add_worksheet(nombre)
            for i, fila in enumerate(filas):
                for j, celda in enumerate(fila):
                    if isinstance(celda, Decimal | int):
                        hoja.write_number(i, j, float(celda))
                    elif celda:
                        hoja.write_string(i, j, limpio(celda), None if i else titulo)
            for j, columna in enumerate(zip(*filas, strict=True)):
                hoja.set_column(j, j, min(45, 4 + max(len(str(c or "")) for c in columna)))
            hoja.freeze_panes(1, 1)
            hoja.autofilter(0, 0, len(filas) - 1, len(filas[0]) - 1)
    return datos.getvalue()


def _escrita(celda: Celda) -> str:
    if celda is None:
        return ""
    return como_texto(celda) if isinstance(celda, str) else cifra(celda)


def _redondos(puntos: float) -> Decimal:
    return Decimal(cifra(puntos))


def _notas(acta: Acta) -> list[Sequence[Celda]]:
    nombres = [unidad.nombre for unidad in acta.unidades]
    filas: list[Sequence[Celda]] = [(*_COLUMNAS, *nombres, "seccion", "grupo", "intentos")]
    for fila in acta.filas:
        entrega, resultado = fila.entrega, fila.correccion.resultado
        unidades = resultado.por_unidad() if resultado else {}
        filas.append(
            [
                *(entrega.estudiante, fila.puntos, fila.nota, fila.causa, fila.estado),
                *(entrega.nombre, entrega.id_plataforma, entrega.codigo, entrega.correo),
                *(
                    (fila.dias_de_retraso, fila.descuento)
                    if (fila.intento and fila.intento.fecha) or fila.dias_de_retraso
                    else (None, None)
                ),
                fila.finales,
                " ".join(dict.fromkeys(ajuste.motivo for ajuste in fila.decidido.ajustes)),
                acta.pagina_de(fila),
                *(
                    _redondos(unidades[u.nombre].puntos) if unidades else None
                    for u in acta.unidades
                ),
                *(entrega.seccion, entrega.grupo, len(entrega.intentos)),
            ]
        )
    return filas


def _por_funcion(acta: Acta) -> list[Sequence[Celda]]:
    nombres = [nombre for unidad in acta.unidades for nombre in unidad.funciones]
    filas: list[Sequence[Celda]] = [("estudiante", *nombres)]
    for fila in acta.filas:
        r = fila.correccion.resultado
        puntos = [_redondos(r.funciones[nombre].puntos) if r else None for nombre in nombres]
        filas.append([fila.entrega.estudiante, *puntos])
    return filas
