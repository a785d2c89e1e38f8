import os
import signal

from autograder import cargar
from autograder.docente.secreto import prestamista
from autograder.trabajador import prestamo
from autograder.trabajador.prestamo import FORMATO
from autograder.valores import decodificar


def test_si_murio_el_trabajador_de_una_funcion_prestada_se_repone(lanzador):
    atender = prestamista.ayudante(lanzador, ["sigmoide"], cargar())
    atender({"ayuda": "sigmoide", "llamada": FORMATO.escribir([[1.0], [""], [], None, False])})
    os.kill(prestamista._sanas(lanzador, cargar()).transporte.trabajador.pid, signal.SIGKILL)
    respuesta = atender(
        {"ayuda": "sigmoide", "llamada": FORMATO.escribir([[0.0], [""], [], None, False])}
    )
    assert decodificar(FORMATO.leer(respuesta["resultado"])["valor"]) == 0.5


def test_una_lista_solo_pasa_a_array_si_la_solucion_espera_arrays(tmp_path):
    assert prestamista._sin_arrays("iniciar_red", cargar()) == [0, "tamanos", 1, "rng"]
    assert prestamista._sin_arrays("adelante", cargar()) == []
    llamada = FORMATO.escribir([[[1, 2], [1, 2], [1, 2]], [""] * 3, ["c"], None, False])
    respuesta = prestamo.atender(
        lambda a, b, c: [len(v * 2) for v in (a, b, c)], llamada, tmp_path, [0, "c"]
    )
    assert FORMATO.leer(respuesta)["valor"] == [4, 2, 4]
