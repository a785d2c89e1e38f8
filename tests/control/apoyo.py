"""Hojas sobre unas pocas funciones escritas en la prueba."""

import re
from contextlib import closing
from functools import partial
from random import Random

from autograder import cargar
from autograder.control.hoja import Examinador
from autograder.control.mesa import Mesa
from autograder.correccion.corrector import corregir
from autograder.docente.autoria.soluciones import resolver_caso
from autograder.entrega.archivos import Archivos
from autograder.entrega.trabajo import Trabajo
from autograder.trabajador.transporte import Remoto

NP = "import numpy as np\n"
SIGMOIDE = "def sigmoide(z):\n    return 1 / (1 + np.exp(-z))\n"
GRADIENTE = """def gradiente(X, y, w, b):
    p = sigmoide(X @ w + b)
    error = p - y
    dw = X.T @ error / len(y)
    db = np.mean(error)
    return dw, db
"""
ESCALAR = """def escalar(X, referencia):
    media = referencia.mean(axis=0)
    centrada = X - media
    desviacion = referencia.std(axis=0)
    desviacion[desviacion == 0] = 1
    escalada = centrada / desviacion
    return escalada
"""


def trabajo_de(archivos, temario=None):
    archivos = {"todo.py": NP + archivos} if isinstance(archivos, str) else archivos
    return Trabajo(
        Archivos({n: texto.encode() for n, texto in archivos.items()}), temario or cargar()
    )


def hojas(lanzador, archivos, *funciones, cuantas=1, temario=None):
    """Cada una con su semilla, y sin las preguntas de la anterior."""
    trabajo, hechas = trabajo_de(archivos, temario), []
    resultados = corregir(trabajo, lanzador, list(funciones)).funciones
    with closing(Remoto(lanzador)) as transporte:
        solucion = partial(resolver_caso, temario=trabajo.temario)
        examinador = Examinador(trabajo, resultados, transporte, solucion)
        for semilla in range(cuantas):
            hechas.append(examinador.hoja(str(semilla), hechas[-1].preguntas if hechas else ()))
    return hechas


def mesas(lanzador, archivos, funcion, cuantas, temario=None):
    """Las de esa función, cada una con su semilla."""
    trabajo = trabajo_de(archivos, temario)
    resultados = corregir(trabajo, lanzador, [funcion]).funciones
    casos, bien = trabajo.temario.publicos(funcion), resultados[funcion].estado == "bien"
    solucion = partial(resolver_caso, temario=trabajo.temario)
    with closing(Remoto(lanzador)) as transporte:
        (listado,) = Examinador(trabajo, resultados, transporte).listados
        for semilla in range(cuantas):
            yield Mesa(listado, casos, lambda: transporte, Random(semilla), bien, solucion)


def de_un_fallo(pregunta):
    """Sus dos llamadas, cada una con lo que debe dar."""
    return re.findall(r"(?s)(.+?)\n +# debe dar ([^\n]+)\n?", "\n".join(pregunta.llamadas))
