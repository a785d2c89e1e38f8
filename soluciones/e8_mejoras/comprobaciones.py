"""Las comprobaciones de la unidad de mejoras."""

import pytest

from autograder import Ejercicio


@pytest.mark.comprueba("activar_relu", puntos=1)
def test_activar_relu_valores(ejercicio: Ejercicio) -> None:
    """Deja pasar lo positivo y anula lo demás"""
    ejercicio.coincide("valores")


@pytest.mark.comprueba("activar_relu", puntos=0.5)
def test_activar_relu_bordes(ejercicio: Ejercicio) -> None:
    """Admite enteros y valores enormes"""
    ejercicio.coincide("enteros", "extremos")


@pytest.mark.comprueba("activar_relu", puntos=0.5)
def test_activar_relu_no_modifica(ejercicio: Ejercicio) -> None:
    """Acierta sin modificar Z"""
    ejercicio.no_modifica()


@pytest.mark.comprueba("atras_relu", puntos=1)
def test_atras_relu_valores(ejercicio: Ejercicio) -> None:
    """Coincide con el gradiente numérico"""
    ejercicio.coincide("valores")


@pytest.mark.comprueba("atras_relu", puntos=0.5)
def test_atras_relu_bordes(ejercicio: Ejercicio) -> None:
    """Da 0 donde Z es 0, y admite enteros"""
    ejercicio.coincide("en_cero", "enteros")


@pytest.mark.comprueba("atras_relu", puntos=0.5)
def test_atras_relu_no_modifica(ejercicio: Ejercicio) -> None:
    """Acierta sin modificar los argumentos"""
    ejercicio.no_modifica()


@pytest.mark.comprueba("mejor_epoca", puntos=1)
def test_mejor_epoca_valores(ejercicio: Ejercicio) -> None:
    """Se detiene cuando se agota la paciencia"""
    ejercicio.coincide("valores")


@pytest.mark.comprueba("mejor_epoca", puntos=0.5)
def test_mejor_epoca_bordes(ejercicio: Ejercicio) -> None:
    """Admite empates, y curvas que siempre o nunca mejoran"""
    ejercicio.coincide("sin_parar", "nunca_mejora", "empate")


@pytest.mark.comprueba("mejor_epoca", puntos=0.5)
def test_mejor_epoca_no_modifica(ejercicio: Ejercicio) -> None:
    """Acierta sin modificar las pérdidas"""
    ejercicio.no_modifica()


@pytest.mark.comprueba("penalizacion_l2", puntos=0.5)
def test_penalizacion_l2_castigo(ejercicio: Ejercicio) -> None:
    """Calcula el castigo"""
    ejercicio.coincide("valores", solo=lambda d: d.ruta == (0,))


@pytest.mark.comprueba("penalizacion_l2", puntos=0.5)
def test_penalizacion_l2_gradiente(ejercicio: Ejercicio) -> None:
    """El gradiente coincide con el numérico"""
    ejercicio.coincide("valores", solo=lambda d: d.ruta == (1,))


@pytest.mark.comprueba("penalizacion_l2", puntos=0.5)
def test_penalizacion_l2_bordes(ejercicio: Ejercicio) -> None:
    """Admite enteros y una fuerza 0"""
    ejercicio.coincide("enteros", "sin_fuerza")


@pytest.mark.comprueba("penalizacion_l2", puntos=0.5)
def test_penalizacion_l2_no_modifica(ejercicio: Ejercicio) -> None:
    """Acierta sin modificar W"""
    ejercicio.no_modifica()


@pytest.mark.comprueba("paso_con_momento", puntos=0.5)
def test_paso_con_momento_velocidad(ejercicio: Ejercicio) -> None:
    """Actualiza la velocidad"""
    ejercicio.coincide("valores", solo=lambda d: d.ruta == (1,))


@pytest.mark.comprueba("paso_con_momento", puntos=0.5)
def test_paso_con_momento_pesos(ejercicio: Ejercicio) -> None:
    """Mueve los pesos con la velocidad nueva"""
    ejercicio.coincide("valores", solo=lambda d: d.ruta == (0,))


@pytest.mark.comprueba("paso_con_momento", puntos=0.5)
def test_paso_con_momento_bordes(ejercicio: Ejercicio) -> None:
    """Admite enteros y una inercia 0"""
    ejercicio.coincide("sin_inercia", "enteros")


@pytest.mark.comprueba("paso_con_momento", puntos=0.5)
def test_paso_con_momento_no_modifica(ejercicio: Ejercicio) -> None:
    """Acierta sin modificar los argumentos"""
    ejercicio.no_modifica()


@pytest.mark.comprueba("paso_adam", puntos=0.5)
def test_paso_adam_promedios(ejercicio: Ejercicio) -> None:
    """Actualiza los dos promedios"""
    ejercicio.coincide("valores", solo=lambda d: d.ruta != (0,))


@pytest.mark.comprueba("paso_adam", puntos=0.5)
def test_paso_adam_pesos(ejercicio: Ejercicio) -> None:
    """Mueve los pesos con los promedios corregidos"""
    ejercicio.coincide("valores", solo=lambda d: d.ruta == (0,))


@pytest.mark.comprueba("paso_adam", puntos=0.5)
def test_paso_adam_bordes(ejercicio: Ejercicio) -> None:
    """Admite el primer paso, enteros y un gradiente diminuto"""
    ejercicio.coincide("primer_paso", "enteros", "gradiente_diminuto")


@pytest.mark.comprueba("paso_adam", puntos=0.5)
def test_paso_adam_no_modifica(ejercicio: Ejercicio) -> None:
    """Acierta sin modificar los argumentos"""
    ejercicio.no_modifica()
