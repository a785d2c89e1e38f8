"""La huella del corrector, que decide si un resultado guardado sigue valiendo."""

import gc

from autograder.comprobaciones.ejercicio import Ejercicio
from autograder.docente.secreto import huella_del_corrector
from autograder.temario import Temario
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

    gc.disable()
    try:
        antes = vivos()
        assert calificar_entrega(archivos, 7, ("sigmoide",)).puntos < 4
        assert vivos() == antes
    finally:
        gc.enable()
