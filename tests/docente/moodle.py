"""Descargas y hojas con la forma que les da Moodle 4.5, y lo que hace al recibir una subida."""

import csv
import io
import json
from pathlib import Path

from tests.docente.apoyo import crear, leer_csv

PLAZO = '\n[plazo]\nlimite = "2026-12-20 23:59"\nzona = "America/Lima"\ndescuento_por_dia = 10\n'
A_TIEMPO = "domingo, 20 de diciembre de 2026, 18:30"
TARDE = {"fecha": "martes, 22 de diciembre de 2026, 01:30", "marca": "1 día 1 hora después"}
AUSENTE = {
    "estado": "Sin entrega",
    "marca": "La Tarea está retrasada por: 5 días 18 horas",
    "fecha": "-",
}
COLUMNAS = {
    "id": "Identificador",
    "nombre": "Nombre completo",
    "correo": "Dirección de correo",
    "estado": "Estado",
    "grupo": "Grupo",
    "limite": "Fecha de entrega",
    "nota": "Calificación",
    "maxima": "Calificación máxima",
    "cambiable": "La calificación puede ser cambiada",
    "fecha": "Última modificación (entrega)",
    "calificada": "Última modificación (calificación)",
    "comentario": "Comentarios de retroalimentación",
    "seccion": "Sección",
}


def fila(numero, nombre="", estado="Enviado para calificar", marca="", **datos):
    comunes = {"nota": "", "maxima": "100,00", "cambiable": "Sí", "fecha": A_TIEMPO}
    comunes |= {"calificada": "-", "comentario": "", "id": f"Participante{numero}"}
    comunes["estado"] = " - ".join([estado, *filter(None, [marca]), "", ""])
    if nombre:
        comunes |= {"nombre": nombre, "correo": f"{nombre.split()[0].lower()}@example.org"}
    return comunes | datos


def hoja(*filas):
    columnas = [c for c in COLUMNAS if any(c in fila for fila in filas)]
    texto = io.StringIO()
    cuerpo = ([fila.get(c, "") for c in columnas] for fila in filas)
    csv.writer(texto).writerows([[COLUMNAS[c] for c in columnas], *cuerpo])
    return "\ufeff" + texto.getvalue()


def descarga(**textos):
    """`Ana_1="0.5"` es la carpeta de Ana, con su archivo."""
    return {f"{quien}_assignsubmission_file/t.py": texto for quien, texto in textos.items()}


def subir(aula, moodle):
    """Aplica `moodle.csv` a {número: (nota, comentario)}, con «actualizar los más recientes»."""
    moodle = dict(moodle)
    for subida in leer_csv(aula.salida / "subir/moodle.csv"):
        numero = int(subida["Identificador"].removeprefix("Participante"))
        nota, comentario = moodle.get(numero, ("", ""))
        moodle[numero] = (
            subida["Calificación"] or nota,
            subida.get(COLUMNAS["comentario"], comentario),
        )
    return moodle


def resumen(filas, *columnas):
    """Por estudiante, esas columnas de `notas.csv`; sin ellas, solo la nota."""
    if not columnas:
        return {quien: fila["nota"] for quien, fila in filas.items()}
    return {quien: tuple(fila[c] for c in columnas) for quien, fila in filas.items()}


def carpeta_de_la_version_1(ruta):
    """Lo que dejó la versión 1.0, sin sus páginas: Ana tiene 5; Eva, 4 por su retraso; Luis, 0."""
    muestra = Path(__file__).with_name("carpeta_version_1.json")
    return crear(ruta, json.loads(muestra.read_bytes()))
