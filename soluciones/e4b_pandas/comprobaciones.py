"""Las comprobaciones del calentamiento de pandas."""

import pytest

from autograder import Ejercicio


@pytest.mark.comprueba("rellenar_dias", puntos=1)
def test_rellenar_dias_valores(ejercicio: Ejercicio) -> None:
    """Rellena dias con su media"""
    ejercicio.coincide("valores")


@pytest.mark.comprueba("rellenar_dias", puntos=0.5)
def test_rellenar_dias_bordes(ejercicio: Ejercicio) -> None:
    """Respeta un 0 y los demás huecos, y admite una sola fila"""
    ejercicio.coincide("huecos", "una_fila")


@pytest.mark.comprueba("rellenar_dias", puntos=0.5)
def test_rellenar_dias_no_modifica(ejercicio: Ejercicio) -> None:
    """Acierta sin modificar la tabla"""
    ejercicio.no_modifica()


@pytest.mark.comprueba("limpiar_estantes", puntos=1)
def test_limpiar_estantes_valores(ejercicio: Ejercicio) -> None:
    """Quita espacios y guiones, y pone mayúsculas"""
    ejercicio.coincide("valores")


@pytest.mark.comprueba("limpiar_estantes", puntos=0.5)
def test_limpiar_estantes_bordes(ejercicio: Ejercicio) -> None:
    """Admite huecos y una sola fila"""
    ejercicio.coincide("huecos", "una_fila")


@pytest.mark.comprueba("limpiar_estantes", puntos=0.5)
def test_limpiar_estantes_no_modifica(ejercicio: Ejercicio) -> None:
    """Acierta sin modificar la tabla"""
    ejercicio.no_modifica()


@pytest.mark.comprueba("leer_fechas", puntos=1)
def test_leer_fechas_valores(ejercicio: Ejercicio) -> None:
    """Lee el día antes que el mes"""
    ejercicio.coincide("valores")


@pytest.mark.comprueba("leer_fechas", puntos=0.5)
def test_leer_fechas_bordes(ejercicio: Ejercicio) -> None:
    """Admite huecos y una sola fila"""
    ejercicio.coincide("huecos", "una_fila")


@pytest.mark.comprueba("leer_fechas", puntos=0.5)
def test_leer_fechas_no_modifica(ejercicio: Ejercicio) -> None:
    """Acierta sin modificar la tabla"""
    ejercicio.no_modifica()


@pytest.mark.comprueba("acumular_multas", puntos=1)
def test_acumular_multas_valores(ejercicio: Ejercicio) -> None:
    """Acumula las multas de cada lector"""
    ejercicio.coincide("valores")


@pytest.mark.comprueba("acumular_multas", puntos=0.5)
def test_acumular_multas_bordes(ejercicio: Ejercicio) -> None:
    """Admite huecos y una sola fila"""
    ejercicio.coincide("huecos", "una_fila")


@pytest.mark.comprueba("acumular_multas", puntos=0.5)
def test_acumular_multas_no_modifica(ejercicio: Ejercicio) -> None:
    """Acierta sin modificar la tabla"""
    ejercicio.no_modifica()


@pytest.mark.comprueba("perdonar_multas", puntos=1)
def test_perdonar_multas_valores(ejercicio: Ejercicio) -> None:
    """Pone a 0 solo las multas de quienes cumplieron el plazo"""
    ejercicio.coincide("valores")


@pytest.mark.comprueba("perdonar_multas", puntos=0.5)
def test_perdonar_multas_bordes(ejercicio: Ejercicio) -> None:
    """Admite huecos, una sola fila y un préstamo justo en el plazo"""
    ejercicio.coincide("huecos", "una_fila", "en_el_plazo")


@pytest.mark.comprueba("perdonar_multas", puntos=0.5)
def test_perdonar_multas_no_modifica(ejercicio: Ejercicio) -> None:
    """Acierta sin modificar la tabla"""
    ejercicio.no_modifica()
