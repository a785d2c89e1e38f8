"""Una clase pequeña de la unidad 1, calificada con el corrector de verdad."""

import csv

from autograder.cli import main

BUENA = """import numpy as np
def sigmoide(z):
    return 1 / (1 + np.exp(-z))
def perdida(p, y):
    p = np.clip(p, 1e-12, 1 - 1e-12)  # COMENTARIO
    costos = y * np.log(p) + (1 - y) * np.log(1 - p)
    return -np.mean(costos)
def error_cuadratico(p, y):
    resta_de_QUIEN = p - y
    cuadrados = resta_de_QUIEN ** 2
    return np.mean(cuadrados)
"""
ENTREGAS = {
    "Ana Ruiz.py": BUENA.replace("QUIEN", "ana"),
    "Beto Paz.py": BUENA.replace("QUIEN", "grupo"),
    "=Ciro & Sol.py": BUENA.replace("QUIEN", "grupo"),
    "Dora Gil.py": "def error_cuadratico(p, y):\n    return ((p - y) ** 2).sum()\n",
    "Eva Mar.py": "\0\0",
    "Fito Rey.py": "def sigmoide(z):\n    raise NotImplementedError\n",
}


def calificar(carpeta, entregas=ENTREGAS, *otras):
    (carpeta / "entregas").mkdir(parents=True, exist_ok=True)
    for nombre, codigo in entregas.items():
        (carpeta / "entregas" / nombre).write_text(codigo, "utf-8")
    (carpeta / "ajustes.toml").write_text('escala = "peru"\nunidades = ["e1"]\nsemilla = 5')
    opciones = [
        "--salida",
        carpeta / "salida",
        "--ajustes",
        carpeta / "ajustes.toml",
        "--misma-tarea",
        *otras,
    ]
    assert orden("calificar", carpeta / "entregas", *opciones, "--procesos", 1) == 0


def orden(*argumentos):
    return main(list(map(str, argumentos)))


def filas(ruta):
    with ruta.open(encoding="utf-8", newline="") as archivo:
        return list(csv.DictReader(archivo))


def claves(carpeta):
    suyas = {}
    for fila in filas(carpeta / "clave.csv"):
        suyas[fila["estudiante"]] = suyas.get(fila["estudiante"], "") + fila["respuesta"]
    return suyas


def falladas(clave, cuantas):
    """Las letras de quien falla las primeras."""
    return "".join("ba"[letra == "b"] for letra in clave[:cuantas]) + clave[cuantas:]
