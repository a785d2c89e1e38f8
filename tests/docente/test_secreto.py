"""Calificar con casos secretos: cuándo sigue valiendo un resultado, y qué queda en memoria."""

import gc
from contextlib import closing

import pytest

from autograder import cargar, caso
from autograder.comprobaciones.ejercicio import Ejercicio
from autograder.docente.secreto import calificar_entrega, huella_del_corrector
from autograder.entrega.archivos import Archivos
from autograder.entrega.programa import Programa
from autograder.entrega.trabajo import Trabajo
from autograder.temario import Temario
from autograder.trabajador.llamador import Llamador
from autograder.trabajador.transporte import Remoto
from tests.docente.apoyo import crear


def test_la_huella_cambia_con_los_datos_del_temario(tmp_path):
    carpetas = [crear(tmp_path / f"t{i}", {"datos/v.csv": texto}) for i, texto in enumerate("aab")]
    una, igual, otra = (huella_del_corrector(Temario(carpeta)) for carpeta in carpetas)
    assert una == igual != otra


def test_una_entrega_con_errores_se_libera_sin_esperar_al_recolector():
    """El recolector pasa pocas veces: con un ciclo por entrega, una clase no cabría en 1 GB."""
    archivos = Archivos({"e1_perdida.py": b"def sigmoide(z):\n    return 2 * z"})

    def vivos():
        return sum(type(objeto) is Ejercicio for objeto in gc.get_objects())

    for _ in range(2):  # arranca pytest, con sus ciclos, y renueva lo que `credito` recuerda
        calificar_entrega(archivos, 7, ("sigmoide",))
    gc.disable()
    try:
        antes = vivos()
        assert calificar_entrega(archivos, 7, ("sigmoide",)).puntos < 4
        assert vivos() == antes
    finally:
        gc.enable()


@pytest.mark.parametrize("final", ["return grande", "raise ValueError"])
def test_lo_que_ocupa_una_llamada_no_se_le_resta_a_las_siguientes(final, lanzador):
    codigo = f"import numpy as np\ndef sigmoide(z):\n    grande = np.empty(40_000_000)\n    {final}"
    trabajo = Trabajo(Archivos({"e1_perdida.py": codigo.encode()}), cargar())
    with closing(Remoto(lanzador)) as transporte:
        respuestas = Llamador(transporte, Programa(trabajo, "sigmoide")).llamar([caso(1.0)] * 8)
    assert [respuesta.costosa for respuesta in respuestas] == [False] * 8
