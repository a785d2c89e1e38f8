import numpy as np
import pytest

from autograder import Ejercicio
from autograder.comprobaciones import azar, credito

from . import redes


@pytest.mark.comprueba("iniciar_red", puntos=0.5)
def test_iniciar_red_capas(ejercicio: Ejercicio) -> None:
    """Da una pareja (W, b) por capa, con sus formas y los pesos al azar"""
    redes.exigir_capas(ejercicio)


@pytest.mark.comprueba("iniciar_red", puntos=0.5)
def test_iniciar_red_sesgos(ejercicio: Ejercicio) -> None:
    """Sortea los pesos y deja los sesgos en cero"""
    redes.exigir_sesgos_nulos(ejercicio)


@pytest.mark.comprueba("iniciar_red", puntos=1.5)
def test_iniciar_red_escala(ejercicio: Ejercicio) -> None:
    """Los pesos tienen media 0 y desviación 1/√entradas"""
    redes.exigir_escala(ejercicio)


@pytest.mark.comprueba("iniciar_red", puntos=0.5)
def test_iniciar_red_azar(ejercicio: Ejercicio) -> None:
    """Todo el azar sale de rng, y tamanos no cambia"""
    azar.exigir_que_sortee(ejercicio, ejercicio.grupos["valores"][0])
    ejercicio.conserva_argumentos()


@pytest.mark.comprueba("adelante", puntos=0.75)
def test_adelante_oculta(ejercicio: Ejercicio) -> None:
    """Da las activaciones de la capa oculta"""
    credito.valores(ejercicio, "valores", solo=lambda d: d.ruta == (1,))


@pytest.mark.comprueba("adelante", puntos=0.75)
def test_adelante_salida(ejercicio: Ejercicio) -> None:
    """Da las probabilidades de la última capa"""
    credito.valores(ejercicio, "valores", solo=lambda d: d.ruta == (2,))


@pytest.mark.comprueba("adelante", puntos=0.75)
def test_adelante_profundidad(ejercicio: Ejercicio) -> None:
    """Sirve con una sola capa y con varias ocultas"""
    credito.valores(ejercicio, "una_capa", "varias_ocultas", solo=lambda d: d.ruta != (0,))


@pytest.mark.comprueba("adelante", puntos=0.5)
def test_adelante_bordes(ejercicio: Ejercicio) -> None:
    """Admite una fila, enteros y puntuaciones de ±1000"""
    credito.bordes(ejercicio, "una_fila", "una_columna", "enteros", "extremos")


@pytest.mark.comprueba("adelante", puntos=0.25)
def test_adelante_suma_uno(ejercicio: Ejercicio) -> None:
    """Cada fila de la salida suma 1"""
    credito.propiedad(ejercicio, lambda A, caso: np.allclose(A[-1].sum(axis=1), 1))


@pytest.mark.comprueba("adelante", puntos=0.5)
def test_adelante_forma(ejercicio: Ejercicio) -> None:
    """Devuelve la lista [X, A1, ..., S]"""
    credito.forma(ejercicio)
    credito.valores(
        ejercicio, "valores", "una_capa", "varias_ocultas", solo=lambda d: d.ruta == (0,)
    )


@pytest.mark.comprueba("adelante", puntos=0.5)
def test_adelante_no_modifica(ejercicio: Ejercicio) -> None:
    """Calcula sin modificar los argumentos"""
    credito.sin_modificar(ejercicio)


@pytest.mark.comprueba("atras", puntos=1)
def test_atras_ultima_capa(ejercicio: Ejercicio) -> None:
    """Da dW y db de la última capa"""
    credito.valores(ejercicio, "valores", solo=lambda d: d.ruta[0] == 1)


@pytest.mark.comprueba("atras", puntos=1.5)
def test_atras_capa_oculta(ejercicio: Ejercicio) -> None:
    """Da dW y db de la capa oculta"""
    credito.valores(ejercicio, "valores", solo=lambda d: d.ruta[0] == 0)


@pytest.mark.comprueba("atras", puntos=1.5)
def test_atras_contra_derivada_numerica(ejercicio: Ejercicio) -> None:
    """Cada dW y cada db de una red profunda coincide con su derivada numérica"""
    credito.valores(ejercicio, "varias_ocultas")


@pytest.mark.comprueba("atras", puntos=0.75)
def test_atras_bordes(ejercicio: Ejercicio) -> None:
    """Admite una capa, una fila, clases ausentes, enteros y saturación"""
    credito.bordes(
        ejercicio, "una_capa", "una_fila", "una_columna", "clase_ausente", "enteros", "extremos"
    )


@pytest.mark.comprueba("atras", puntos=0.25)
def test_atras_sentido(ejercicio: Ejercicio) -> None:
    """Apunta cuesta arriba"""
    credito.propiedad(ejercicio, credito.mismo_sentido)


@pytest.mark.comprueba("atras", puntos=0.5)
def test_atras_forma(ejercicio: Ejercicio) -> None:
    """Da una pareja (dW, db) por capa, con su orden y sus formas"""
    credito.forma(ejercicio)


@pytest.mark.comprueba("atras", puntos=0.5)
def test_atras_no_modifica(ejercicio: Ejercicio) -> None:
    """Calcula sin modificar los argumentos"""
    credito.sin_modificar(ejercicio)


@pytest.mark.comprueba("entrenar_red", puntos=1)
def test_entrenar_red_valores(ejercicio: Ejercicio) -> None:
    """Con un solo lote por época, da un paso en todas las capas"""
    credito.valores(ejercicio, "valores")


@pytest.mark.comprueba("entrenar_red", puntos=0.75)
def test_entrenar_red_por_lotes(ejercicio: Ejercicio) -> None:
    """Da un paso por lote, también por el último, más corto"""
    redes.exigir_pasos_por_lote(ejercicio)


@pytest.mark.comprueba("entrenar_red", puntos=0.75)
def test_entrenar_red_epocas(ejercicio: Ejercicio) -> None:
    """Baraja de nuevo en cada época, con el azar de rng"""
    redes.exigir_lotes_nuevos_cada_epoca(ejercicio)
    azar.exigir_azar_de_rng(ejercicio, ejercicio.grupos["dos_epocas"][0])


@pytest.mark.comprueba("entrenar_red", puntos=0.5)
def test_entrenar_red_bordes(ejercicio: Ejercicio) -> None:
    """Admite cualquier profundidad, un lote mayor que los datos, cero épocas y enteros"""
    credito.bordes(ejercicio, "una_capa", "varias_ocultas", "lote_mayor", "cero_vueltas", "enteros")


@pytest.mark.comprueba("entrenar_red", puntos=0.25)
def test_entrenar_red_sentido(ejercicio: Ejercicio) -> None:
    """La red avanza cuesta abajo"""
    credito.propiedad(
        ejercicio, lambda red, caso: credito.mismo_sentido(red, caso, caso.argumentos[0])
    )


@pytest.mark.comprueba("entrenar_red", puntos=0.25)
def test_entrenar_red_forma(ejercicio: Ejercicio) -> None:
    """Devuelve una red con el orden y las formas de capas"""
    credito.forma(ejercicio)


@pytest.mark.comprueba("entrenar_red", puntos=0.5)
def test_entrenar_red_no_modifica(ejercicio: Ejercicio) -> None:
    """Calcula sin modificar los argumentos"""
    credito.sin_modificar(ejercicio)


@pytest.mark.comprueba("predecir", puntos=1)
def test_predecir_valores(ejercicio: Ejercicio) -> None:
    """Elige la clase más probable de cada fila, aunque gane por poco"""
    credito.valores(ejercicio, "valores", "casi_empate")


@pytest.mark.comprueba("predecir", puntos=0.5)
def test_predecir_bordes(ejercicio: Ejercicio) -> None:
    """Sirve con cualquier profundidad, una fila, enteros y puntuaciones de ±1000"""
    credito.bordes(ejercicio, "una_capa", "varias_ocultas", "una_fila", "enteros", "extremos")


@pytest.mark.comprueba("predecir", puntos=0.25)
def test_predecir_forma(ejercicio: Ejercicio) -> None:
    """Devuelve un vector con una clase por fila"""
    credito.forma(ejercicio)


@pytest.mark.comprueba("predecir", puntos=0.25)
def test_predecir_no_modifica(ejercicio: Ejercicio) -> None:
    """Calcula sin modificar los argumentos"""
    credito.sin_modificar(ejercicio)
