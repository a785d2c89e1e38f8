import pytest

from autograder import Ejercicio
from autograder.comprobaciones import azar, credito

from . import lotes


@pytest.mark.comprueba("sacar_lote", puntos=1.5)
def test_sacar_lote_valores(ejercicio: Ejercicio) -> None:
    """Sortea índices distintos, desde uno hasta todos"""
    lotes.exigir_lotes(ejercicio, "valores", "limites")


@pytest.mark.comprueba("sacar_lote", puntos=1)
def test_sacar_lote_sin_sesgo(ejercicio: Ejercicio) -> None:
    """Todos los grupos de filas son igual de probables"""
    lotes.exigir_lotes(ejercicio, "valores")
    with lotes.culpando_antes(lotes.exigir_lotes, ejercicio, "limites"):
        lotes.exigir_lotes_sin_sesgo(ejercicio)


@pytest.mark.comprueba("sacar_lote", puntos=0.5)
def test_sacar_lote_azar(ejercicio: Ejercicio) -> None:
    """Sortea filas, y todo el azar sale de rng"""
    lotes.exigir_filas_al_azar(ejercicio)


@pytest.mark.comprueba("sacar_lote", puntos=0.5)
def test_sacar_lote_no_cabe(ejercicio: Ejercicio) -> None:
    """Lanza ValueError si el lote no cabe"""
    ejercicio.valores(ejercicio.grupos["valores"][0])
    lotes.exigir_rechazo(ejercicio, "no_cabe")


@pytest.mark.comprueba("sacar_lote", puntos=0.5)
def test_sacar_lote_vacio(ejercicio: Ejercicio) -> None:
    """Lanza ValueError si el lote está vacío"""
    ejercicio.valores(ejercicio.grupos["valores"][0])
    lotes.exigir_rechazo(ejercicio, "vacio")


@pytest.mark.comprueba("lotes_de_epoca", puntos=1)
def test_lotes_de_epoca_valores(ejercicio: Ejercicio) -> None:
    """Reparte cada fila una vez, al azar, en lotes del tamaño pedido"""
    lotes.exigir_epocas(ejercicio, "valores")


@pytest.mark.comprueba("lotes_de_epoca", puntos=1)
def test_lotes_de_epoca_ultimo_lote(ejercicio: Ejercicio) -> None:
    """Conserva un último lote más corto"""
    lotes.exigir_epocas(ejercicio, "resto")


@pytest.mark.comprueba("lotes_de_epoca", puntos=0.5)
def test_lotes_de_epoca_bordes(ejercicio: Ejercicio) -> None:
    """Admite lotes de una fila, de todas o de más filas de las que hay"""
    with lotes.culpando_antes(lotes.exigir_epocas, ejercicio, "valores", "resto"):
        lotes.exigir_epocas(ejercicio, "valores", "limites")


@pytest.mark.comprueba("lotes_de_epoca", puntos=0.75)
def test_lotes_de_epoca_sin_sesgo(ejercicio: Ejercicio) -> None:
    """Baraja antes de cortar, sin favorecer ningún reparto"""
    lotes.exigir_epocas(ejercicio, "valores")
    with lotes.culpando_antes(lotes.exigir_epocas, ejercicio, "resto"):
        lotes.exigir_epocas_sin_sesgo(ejercicio)


@pytest.mark.comprueba("lotes_de_epoca", puntos=0.5)
def test_lotes_de_epoca_azar(ejercicio: Ejercicio) -> None:
    """Sortea filas, y todo el azar sale de rng"""
    lotes.exigir_filas_al_azar(ejercicio)


@pytest.mark.comprueba("lotes_de_epoca", puntos=0.25)
def test_lotes_de_epoca_cortes(ejercicio: Ejercicio) -> None:
    """Los lotes tienen los tamaños pedidos"""
    lotes.exigir_tamanos(ejercicio)


@pytest.mark.comprueba("entrenar_con_lotes", puntos=1.25)
def test_entrenar_con_lotes_valores(ejercicio: Ejercicio) -> None:
    """Con un lote de todas las filas, equivale a entrenar"""
    lotes.exigir_que_acepte(
        ejercicio, ejercicio.grupos["valores"][0], "un lote de n filas", "un_paso"
    )
    credito.valores(ejercicio, "valores")


@pytest.mark.comprueba("entrenar_con_lotes", puntos=0.25)
def test_entrenar_con_lotes_bordes(ejercicio: Ejercicio) -> None:
    """Admite cero vueltas, una columna y enteros"""
    credito.bordes(ejercicio, "cero_vueltas", "una_columna", "enteros")


@pytest.mark.comprueba("entrenar_con_lotes", puntos=1)
def test_entrenar_con_lotes_un_paso(ejercicio: Ejercicio) -> None:
    """Cada paso usa la media de un lote sorteado de filas distintas"""
    lotes.exigir_pasos_con_lotes(ejercicio)


@pytest.mark.comprueba("entrenar_con_lotes", puntos=0.75)
def test_entrenar_con_lotes_lote_nuevo(ejercicio: Ejercicio) -> None:
    """Sortea un lote nuevo en cada vuelta, sin sesgo"""
    lotes.exigir_lote_nuevo_cada_vuelta(ejercicio)


@pytest.mark.comprueba("entrenar_con_lotes", puntos=0.5)
def test_entrenar_con_lotes_azar(ejercicio: Ejercicio) -> None:
    """Los lotes se sortean, y todo el azar sale de rng"""
    credito.calcula(ejercicio)
    azar.exigir_que_sortee(ejercicio, ejercicio.grupos["dos_pasos"][0])


@pytest.mark.comprueba("entrenar_con_lotes", puntos=0.5)
def test_entrenar_con_lotes_rechazos(ejercicio: Ejercicio) -> None:
    """Lanza ValueError si el lote no cabe o está vacío"""
    credito.calcula(ejercicio)
    lotes.exigir_rechazos(ejercicio)


@pytest.mark.comprueba("entrenar_con_lotes", puntos=0.25)
def test_entrenar_con_lotes_sentido(ejercicio: Ejercicio) -> None:
    """Los pesos avanzan cuesta abajo"""
    credito.propiedad(ejercicio, credito.mismo_sentido)


@pytest.mark.comprueba("entrenar_con_lotes", puntos=0.25)
def test_entrenar_con_lotes_forma(ejercicio: Ejercicio) -> None:
    """Devuelve (w, b): un vector y un número"""
    credito.forma(ejercicio)


@pytest.mark.comprueba("entrenar_con_lotes", puntos=0.25)
def test_entrenar_con_lotes_no_modifica(ejercicio: Ejercicio) -> None:
    """Calcula sin modificar los argumentos"""
    credito.sin_modificar(ejercicio)
