"""Las comprobaciones del calentamiento de NumPy."""

import numpy as np
import pytest

from autograder import Caso, Ejercicio, Fallo, iguales
from autograder.comprobaciones import como_array


@pytest.mark.comprueba("pesos_en_cero", puntos=1)
def test_pesos_en_cero_valores(ejercicio: Ejercicio) -> None:
    """Da un cero por columna"""
    ejercicio.coincide("valores")


@pytest.mark.comprueba("pesos_en_cero", puntos=0.5)
def test_pesos_en_cero_bordes(ejercicio: Ejercicio) -> None:
    """Admite una fila, una columna y enteros"""
    ejercicio.coincide("una_fila", "una_columna", "enteros")


@pytest.mark.comprueba("pesos_en_cero", puntos=0.5)
def test_pesos_en_cero_no_modifica(ejercicio: Ejercicio) -> None:
    """Acierta sin modificar X"""
    ejercicio.no_modifica()


@pytest.mark.comprueba("distancia_media", puntos=1)
def test_distancia_media_valores(ejercicio: Ejercicio) -> None:
    """Promedia las distancias"""
    ejercicio.coincide("valores")


@pytest.mark.comprueba("distancia_media", puntos=0.5)
def test_distancia_media_bordes(ejercicio: Ejercicio) -> None:
    """Admite un solo elemento y enteros"""
    ejercicio.coincide("un_elemento", "enteros")


@pytest.mark.comprueba("distancia_media", puntos=0.5)
def test_distancia_media_no_modifica(ejercicio: Ejercicio) -> None:
    """Acierta sin modificar los argumentos"""
    ejercicio.no_modifica()


@pytest.mark.comprueba("centrar_columnas", puntos=1)
def test_centrar_columnas_valores(ejercicio: Ejercicio) -> None:
    """Resta a cada columna su media"""
    ejercicio.coincide("valores")


@pytest.mark.comprueba("centrar_columnas", puntos=0.5)
def test_centrar_columnas_bordes(ejercicio: Ejercicio) -> None:
    """Admite una fila, una columna y enteros"""
    ejercicio.coincide("una_fila", "una_columna", "enteros")


@pytest.mark.comprueba("centrar_columnas", puntos=0.5)
def test_centrar_columnas_no_modifica(ejercicio: Ejercicio) -> None:
    """Acierta sin modificar X"""
    ejercicio.no_modifica()


@pytest.mark.comprueba("repartir_filas", puntos=1)
def test_repartir_filas_valores(ejercicio: Ejercicio) -> None:
    """Divide cada fila entre su suma"""
    ejercicio.coincide("valores")


@pytest.mark.comprueba("repartir_filas", puntos=0.5)
def test_repartir_filas_bordes(ejercicio: Ejercicio) -> None:
    """Admite una fila, una columna y enteros"""
    ejercicio.coincide("una_fila", "una_columna", "enteros")


@pytest.mark.comprueba("repartir_filas", puntos=0.5)
def test_repartir_filas_no_modifica(ejercicio: Ejercicio) -> None:
    """Acierta sin modificar X"""
    ejercicio.no_modifica()


@pytest.mark.comprueba("cuenta_por_cliente", puntos=1)
def test_cuenta_por_cliente_valores(ejercicio: Ejercicio) -> None:
    """Suma los productos de cada cliente y un envío"""
    ejercicio.coincide("valores")


@pytest.mark.comprueba("cuenta_por_cliente", puntos=0.5)
def test_cuenta_por_cliente_bordes(ejercicio: Ejercicio) -> None:
    """Admite una fila, una columna y enteros"""
    ejercicio.coincide("una_fila", "una_columna", "enteros")


@pytest.mark.comprueba("cuenta_por_cliente", puntos=0.5)
def test_cuenta_por_cliente_no_modifica(ejercicio: Ejercicio) -> None:
    """Acierta sin modificar los argumentos"""
    ejercicio.no_modifica()


@pytest.mark.comprueba("lista_de_compras", puntos=1)
def test_lista_de_compras_valores(ejercicio: Ejercicio) -> None:
    """Da el total de cada ingrediente"""
    ejercicio.coincide("valores")


@pytest.mark.comprueba("lista_de_compras", puntos=0.5)
def test_lista_de_compras_bordes(ejercicio: Ejercicio) -> None:
    """Admite una fila, una columna y enteros"""
    ejercicio.coincide("una_fila", "una_columna", "enteros")


@pytest.mark.comprueba("lista_de_compras", puntos=0.5)
def test_lista_de_compras_no_modifica(ejercicio: Ejercicio) -> None:
    """Acierta sin modificar los argumentos"""
    ejercicio.no_modifica()


@pytest.mark.comprueba("con_tope", puntos=1)
def test_con_tope_valores(ejercicio: Ejercicio) -> None:
    """Cambia solo los valores que superan el tope"""
    ejercicio.coincide("valores")


@pytest.mark.comprueba("con_tope", puntos=0.5)
def test_con_tope_bordes(ejercicio: Ejercicio) -> None:
    """Admite un solo elemento, y enteros con un tope decimal"""
    ejercicio.coincide("un_elemento", "enteros")


@pytest.mark.comprueba("con_tope", puntos=0.5)
def test_con_tope_no_modifica(ejercicio: Ejercicio) -> None:
    """Acierta sin modificar v"""
    ejercicio.no_modifica()


@pytest.mark.comprueba("uno_por_fila", puntos=1)
def test_uno_por_fila_valores(ejercicio: Ejercicio) -> None:
    """Toma de cada fila su columna"""
    ejercicio.coincide("valores")


@pytest.mark.comprueba("uno_por_fila", puntos=0.5)
def test_uno_por_fila_bordes(ejercicio: Ejercicio) -> None:
    """Admite una fila y una columna"""
    ejercicio.coincide("una_fila", "una_columna")


@pytest.mark.comprueba("uno_por_fila", puntos=0.5)
def test_uno_por_fila_no_modifica(ejercicio: Ejercicio) -> None:
    """Acierta sin modificar los argumentos"""
    ejercicio.no_modifica()


def dados_de(ejercicio: Ejercicio, caso: Caso) -> np.ndarray:
    """La primera tirada del caso. Falla si no son tantos dados como se pidieron."""
    cuantos, dados = caso.argumentos[0], como_array(ejercicio.valores(caso)[0])
    if dados is None or dados.shape != (cuantos,):
        texto = f"Con cuantos = {cuantos} debe salir un array de números de forma ({cuantos},)."
        raise Fallo(texto, "forma_incorrecta", caso)
    if not np.isin(dados, range(1, 7)).all():
        texto = "Salen números que no son enteros entre 1 y 6. Revisa los límites del sorteo."
        raise Fallo(texto, "cara_imposible", caso)
    return dados


@pytest.mark.comprueba("tirar_dados", puntos=1)
def test_tirar_dados_caras(ejercicio: Ejercicio) -> None:
    """Da los dados pedidos, con las seis caras igual de probables"""
    (muchos,) = ejercicio.grupos["muchos"]
    for caso in ejercicio.grupos["valores"]:
        dados_de(ejercicio, caso)
    veces = np.bincount(dados_de(ejercicio, muchos).astype(int), minlength=7)[1:]
    if not veces.all():
        texto = f"En 1200 dados nunca sale el {veces.argmin() + 1}. Revisa los límites del sorteo."
        raise Fallo(texto, "falta_una_cara", muchos)
    # Se esperan 200 de cada cara: un dado justo se aleja tanto menos de una vez en 1e10.
    if np.abs(veces - 200).max() > 95:
        texto = f"En 1200 dados, las caras salen {veces.tolist()} veces, y se esperan unas 200."
        raise Fallo(texto, "sorteo_sesgado", muchos)


@pytest.mark.comprueba("tirar_dados", puntos=1)
def test_tirar_dados_azar(ejercicio: Ejercicio) -> None:
    """Todo el azar sale de rng"""
    uno, otro = ejercicio.grupos["repetidos"]
    dados_de(ejercicio, uno)
    if not iguales(ejercicio.valores(uno), ejercicio.valores(otro)):
        texto = "Con la misma semilla salen dados distintos. Usa rng, y no np.random ni random."
        raise Fallo(texto, "azar_fuera_de_rng", uno)
    if iguales(*ejercicio.valores(uno)):
        texto = "Dos tiradas seguidas salen iguales. Sortea con rng, sin crear otro generador."
        raise Fallo(texto, "semilla_fija", uno)
