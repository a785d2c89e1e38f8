"""Qué se pide y cuántos puntos da cada respuesta, con respuestas escritas a mano y sin procesos."""

import numpy as np
import pytest

from autograder import Casos, Ejercicio, cargar, caso
from autograder.correccion.veredicto import juzgar
from autograder.trabajador.respuesta import Excepcion, Respuesta


class Guion:
    """Un llamador que responde con `responder(caso)`, y anota cada pedido."""

    def __init__(self, responder):
        self.responder, self.pedidos = responder, []

    def llamar(self, casos):
        self.pedidos.append(list(casos))
        respuestas = []
        for uno in casos:
            dada = self.responder(uno)
            respuestas.append(dada if isinstance(dada, Respuesta) else Respuesta([dada] * uno.veces, [dada]))  # fmt: skip
            if respuestas[-1].costosa:
                break
        return respuestas

    def defectos(self):
        return [0.5, 3000]


def veredicto(funcion, responder):
    guion = Guion(responder)
    return juzgar(Ejercicio(funcion, cargar().publicos(funcion), guion, cargar())), guion


def cuadratico(uno):
    p, y = uno.argumentos
    return float(np.mean((p - y) ** 2))


@pytest.mark.parametrize("funcion", ["error_cuadratico", "gradiente", "atras", "a_matrices"])
def test_a_una_funcion_correcta_se_le_hace_un_solo_pedido(funcion):
    suyo, guion = veredicto(funcion, lambda uno: uno.esperado)
    assert suyo.bien and len(guion.pedidos) == 1


def test_los_casos_densos_ahorran_los_grupos_que_cubren_y_lo_costoso_no_se_pide():
    _, guion = veredicto("a_matrices", lambda uno: uno.esperado)
    assert guion.pedidos == [cargar().publicos("a_matrices").densos]
    suyo, guion = veredicto("probabilidad_de_compra", lambda uno: uno.esperado)
    assert suyo.bien and [len(uno.argumentos) for uno in guion.pedidos[0]] == [4, 4, 4]


def test_quien_falla_un_caso_denso_pierde_solo_los_grupos_que_falla():
    casos = cargar().publicos("a_matrices")
    con_huecos = [*casos.densos, *casos.grupos["huecos"]]
    lanza = Respuesta(excepcion=Excepcion(["ValueError"], ""))
    suyo, _ = veredicto("a_matrices", lambda uno: lanza if uno in con_huecos else uno.esperado)
    assert (suyo.puntos, suyo.resultado.maximo) == (4.5, 5)


@pytest.mark.parametrize(
    ("responder", "puntos"),
    [
        (lambda uno: 0.25, 0),
        (lambda uno: uno.argumentos[0], 0),
        (lambda uno: None, 0),
        (lambda uno: 2 * cuadratico(uno), 1.25),
        (lambda uno: np.array([cuadratico(uno)]), 2.75),
        (lambda uno: cuadratico(uno) + (len(uno.argumentos[0]) == 1), 2.5),
    ],
    ids=["constante", "eco", "nada", "factor", "forma", "borde"],
)
def test_cada_defecto_cuesta_lo_suyo(responder, puntos):
    assert veredicto("error_cuadratico", responder)[0].puntos == puntos


@pytest.mark.parametrize(("se_cuelga", "llamadas"), [({0}, [0]), ({1}, [0, 1, 2, 3]), ({1, 2}, [0, 1, 2])])  # fmt: skip
def test_tras_colgarse_con_el_primer_caso_o_dos_veces_no_se_llama_mas(se_cuelga, llamadas):
    hechas = []

    def responder(uno):
        hechas.append(numero := uno.argumentos[0])
        return Respuesta(corte="tiempo") if numero in se_cuelga else numero

    casos = Casos({"valores": list(map(caso, range(4)))})
    ejercicio = Ejercicio("sigmoide", casos, Guion(responder), cargar())
    ejercicio.pedir_todo()
    respuestas = list(map(ejercicio.responder, casos.todos))
    assert hechas == llamadas
    assert respuestas[-1].termino == (3 in llamadas)
