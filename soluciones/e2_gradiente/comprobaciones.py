import pytest

from autograder import Ejercicio
from autograder.comprobaciones import credito


@pytest.mark.comprueba("gradiente", puntos=1.75)
def test_gradiente_dw(ejercicio: Ejercicio) -> None:
    """dw es el gradiente respecto de los pesos"""
    credito.valores(ejercicio, "valores", solo=lambda d: d.ruta == (0,))


@pytest.mark.comprueba("gradiente", puntos=1.25)
def test_gradiente_db(ejercicio: Ejercicio) -> None:
    """db es la derivada respecto del sesgo"""
    credito.valores(ejercicio, "valores", solo=lambda d: d.ruta == (1,))


@pytest.mark.comprueba("gradiente", puntos=1)
def test_gradiente_contra_derivada_numerica(ejercicio: Ejercicio) -> None:
    """Coincide con la derivada numérica de la pérdida"""
    credito.valores(ejercicio, "numerico")


@pytest.mark.comprueba("gradiente", puntos=0.75)
def test_gradiente_extremos(ejercicio: Ejercicio) -> None:
    """Sigue siendo exacto con la neurona saturada"""
    credito.bordes(ejercicio, "extremos")


@pytest.mark.comprueba("gradiente", puntos=0.75)
def test_gradiente_bordes(ejercicio: Ejercicio) -> None:
    """Admite una fila, una columna, tantas filas como columnas y enteros"""
    credito.bordes(ejercicio, "una_fila", "una_columna", "cuadrada", "enteros")


@pytest.mark.comprueba("gradiente", puntos=0.5)
def test_gradiente_sentido(ejercicio: Ejercicio) -> None:
    """Apunta cuesta arriba"""
    credito.propiedad(ejercicio, credito.mismo_sentido)


@pytest.mark.comprueba("gradiente", puntos=0.5)
def test_gradiente_forma(ejercicio: Ejercicio) -> None:
    """Devuelve (dw, db): un vector y un número"""
    credito.forma(ejercicio)


@pytest.mark.comprueba("gradiente", puntos=0.5)
def test_gradiente_no_modifica(ejercicio: Ejercicio) -> None:
    """Calcula sin modificar los argumentos"""
    credito.sin_modificar(ejercicio)


@pytest.mark.comprueba("gradiente_numerico", puntos=2)
def test_gradiente_numerico_valores(ejercicio: Ejercicio) -> None:
    """Usa diferencias centrales con el paso que recibe"""
    credito.valores(ejercicio, "valores")


@pytest.mark.comprueba("gradiente_numerico", puntos=0.75)
def test_gradiente_numerico_formas(ejercicio: Ejercicio) -> None:
    """Admite w de cualquier forma"""
    credito.bordes(ejercicio, "matriz", "un_elemento")


@pytest.mark.comprueba("gradiente_numerico", puntos=0.75)
def test_gradiente_numerico_enteros(ejercicio: Ejercicio) -> None:
    """Admite w de enteros"""
    credito.bordes(ejercicio, "enteros")


@pytest.mark.comprueba("gradiente_numerico", puntos=0.5)
def test_gradiente_numerico_por_defecto(ejercicio: Ejercicio) -> None:
    """Sin h, usa 1e-5"""
    credito.bordes(ejercicio, "por_defecto")


@pytest.mark.comprueba("gradiente_numerico", puntos=0.25)
def test_gradiente_numerico_sentido(ejercicio: Ejercicio) -> None:
    """Apunta cuesta arriba"""
    credito.propiedad(ejercicio, credito.mismo_sentido)


@pytest.mark.comprueba("gradiente_numerico", puntos=0.25)
def test_gradiente_numerico_forma(ejercicio: Ejercicio) -> None:
    """Conserva la forma de w"""
    credito.forma(ejercicio)


@pytest.mark.comprueba("gradiente_numerico", puntos=0.5)
def test_gradiente_numerico_no_modifica(ejercicio: Ejercicio) -> None:
    """Calcula sin modificar w"""
    credito.sin_modificar(ejercicio)
