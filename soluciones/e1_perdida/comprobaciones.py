import numpy as np
import pytest

from autograder import Caso, Ejercicio
from autograder.comprobaciones import credito


@pytest.mark.comprueba("sigmoide", puntos=1.5)
def test_sigmoide_valores(ejercicio: Ejercicio) -> None:
    """Acierta con un vector"""
    credito.valores(ejercicio, "valores")


@pytest.mark.comprueba("sigmoide", puntos=0.25)
def test_sigmoide_matriz(ejercicio: Ejercicio) -> None:
    """Admite arrays de cualquier forma"""
    credito.bordes(ejercicio, "matriz")


@pytest.mark.comprueba("sigmoide", puntos=0.25)
def test_sigmoide_numero(ejercicio: Ejercicio) -> None:
    """Admite un número suelto"""
    credito.bordes(ejercicio, "numero")


@pytest.mark.comprueba("sigmoide", puntos=1)
def test_sigmoide_extremos(ejercicio: Ejercicio) -> None:
    """Es finita y exacta hasta z = ±1000"""
    credito.bordes(ejercicio, "extremos")


@pytest.mark.comprueba("sigmoide", puntos=0.25)
def test_sigmoide_enteros(ejercicio: Ejercicio) -> None:
    """Admite enteros"""
    credito.bordes(ejercicio, "enteros")


@pytest.mark.comprueba("sigmoide", puntos=0.25)
def test_sigmoide_crece(ejercicio: Ejercicio) -> None:
    """Crece con z sin salirse de entre 0 y 1"""

    def crece(s: np.ndarray, caso: Caso) -> bool:
        en_orden = s[np.argsort(caso.argumentos[0])]
        return bool((np.diff([0, *en_orden, 1]) >= 0).all())

    credito.propiedad(ejercicio, crece)


@pytest.mark.comprueba("sigmoide", puntos=0.25)
def test_sigmoide_forma(ejercicio: Ejercicio) -> None:
    """Conserva la forma de z"""
    credito.forma(ejercicio)


@pytest.mark.comprueba("sigmoide", puntos=0.25)
def test_sigmoide_no_modifica(ejercicio: Ejercicio) -> None:
    """Calcula sin modificar z"""
    credito.sin_modificar(ejercicio)


@pytest.mark.comprueba("perdida", puntos=2)
def test_perdida_valores(ejercicio: Ejercicio) -> None:
    """Da la entropía cruzada media"""
    credito.valores(ejercicio, "valores")


@pytest.mark.comprueba("perdida", puntos=0.25)
def test_perdida_bordes(ejercicio: Ejercicio) -> None:
    """Admite una fila, una sola clase y muchos fallos"""
    credito.bordes(ejercicio, "una_fila", "clase_ausente", "muchos_fallos")


@pytest.mark.comprueba("perdida", puntos=1)
def test_perdida_ceros_y_unos(ejercicio: Ejercicio) -> None:
    """Es finita cuando p vale 0 o 1, también como enteros"""
    credito.bordes(ejercicio, "ceros_y_unos", "enteros")


@pytest.mark.comprueba("perdida", puntos=0.75)
def test_perdida_casi_seguro(ejercicio: Ejercicio) -> None:
    """No recorta más allá de 1e-12"""
    credito.bordes(ejercicio, "casi_seguro")


@pytest.mark.comprueba("perdida", puntos=0.25)
def test_perdida_positiva(ejercicio: Ejercicio) -> None:
    """Es positiva"""
    credito.propiedad(ejercicio, lambda valor, caso: valor > 0)


@pytest.mark.comprueba("perdida", puntos=0.25)
def test_perdida_forma(ejercicio: Ejercicio) -> None:
    """Devuelve un solo número"""
    credito.forma(ejercicio)


@pytest.mark.comprueba("perdida", puntos=0.5)
def test_perdida_no_modifica(ejercicio: Ejercicio) -> None:
    """Calcula sin modificar los argumentos"""
    credito.sin_modificar(ejercicio)


@pytest.mark.comprueba("error_cuadratico", puntos=1.75)
def test_error_cuadratico_valores(ejercicio: Ejercicio) -> None:
    """Da la media de los errores al cuadrado"""
    credito.valores(ejercicio, "valores")


@pytest.mark.comprueba("error_cuadratico", puntos=0.5)
def test_error_cuadratico_bordes(ejercicio: Ejercicio) -> None:
    """Admite una sola fila, ceros y unos, y enteros"""
    credito.bordes(ejercicio, "una_fila", "ceros_y_unos", "enteros")


@pytest.mark.comprueba("error_cuadratico", puntos=0.25)
def test_error_cuadratico_forma(ejercicio: Ejercicio) -> None:
    """Devuelve un solo número"""
    credito.forma(ejercicio)


@pytest.mark.comprueba("error_cuadratico", puntos=0.5)
def test_error_cuadratico_no_modifica(ejercicio: Ejercicio) -> None:
    """Calcula sin modificar los argumentos"""
    credito.sin_modificar(ejercicio)
