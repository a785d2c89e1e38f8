"""Lo escrito con solo los enunciados a la vista recibe la nota que merece."""

import pytest

from autograder.docente.secreto import calificar_entrega
from autograder.entrega.archivos import leer_ruta
from benchmarks import a_ciegas
from benchmarks.variantes import corregir, semillas_que_aprueba
from tests.soluciones.versiones import es_error_aqui

pytestmark = pytest.mark.catalogo


def test_la_segunda_solucion_obtiene_todos_los_puntos():
    assert calificar_entrega(leer_ruta(a_ciegas.CARPETA / "solucion"), semilla=7).puntos == 100


DE_PRINCIPIANTES = [a_ciegas.CARPETA / f"errores_{numero}.toml" for numero in (5, 6)]
LAS_DEMAS = sorted(set(a_ciegas.CARPETA.glob("*_*.toml")) - set(DE_PRINCIPIANTES))


def test_un_principiante_pierde_puntos_y_lee_un_mensaje_concreto():
    intentos = [r for ruta in DE_PRINCIPIANTES for r in a_ciegas.respuestas(ruta)]
    pares = [(r, corregir(r, 7)) for r in filter(es_error_aqui, intentos)]
    assert [r.nombre for r, suyo in pares if suyo.puntos == suyo.maximo] == []
    juicios = [r.juicio(suyo) for r, suyo in pares]
    assert juicios.count("concreto") >= 0.9 * len(intentos)
    assert juicios.count("falso") <= 0.01 * len(intentos)
    puntos = [suyo.puntos for r, suyo in pares if r.errores == 1 and not r.lanza]
    assert puntos.count(0) <= len(puntos) / 4


@pytest.mark.parametrize("ruta", LAS_DEMAS, ids=lambda r: r.stem)
def test_aprueban_las_correctas_y_solo_ellas(ruta):
    buenas = ruta.stem.startswith("correctas")
    respuestas = [r for r in a_ciegas.respuestas(ruta) if buenas or es_error_aqui(r)]
    aprobadas = [r for r in respuestas if semillas_que_aprueba(r, [7])]
    assert len(respuestas) >= 25
    assert aprobadas == (respuestas if buenas else [])
