import numpy as np
import pytest

from autograder import Ejercicio
from autograder.comprobaciones import credito


@pytest.mark.comprueba("softmax", puntos=1.25)
def test_softmax_valores(ejercicio: Ejercicio) -> None:
    """Da las probabilidades de cada fila"""
    credito.valores(ejercicio, "valores")


@pytest.mark.comprueba("softmax", puntos=0.5)
def test_softmax_vector(ejercicio: Ejercicio) -> None:
    """Admite un vector"""
    credito.bordes(ejercicio, "vector")


@pytest.mark.comprueba("softmax", puntos=1)
def test_softmax_extremos(ejercicio: Ejercicio) -> None:
    """Acierta con filas en +1000 y en -1000"""
    credito.bordes(ejercicio, "extremos")


@pytest.mark.comprueba("softmax", puntos=0.25)
def test_softmax_bordes(ejercicio: Ejercicio) -> None:
    """Admite una fila, una columna, una matriz cuadrada y enteros"""
    credito.bordes(ejercicio, "una_fila", "una_columna", "cuadrada", "enteros")


@pytest.mark.comprueba("softmax", puntos=0.25)
def test_softmax_suma_uno(ejercicio: Ejercicio) -> None:
    """Cada fila es positiva y suma 1"""
    credito.propiedad(ejercicio, lambda S, caso: (S > 0).all() and np.allclose(S.sum(axis=1), 1))


@pytest.mark.comprueba("softmax", puntos=0.25)
def test_softmax_forma(ejercicio: Ejercicio) -> None:
    """Conserva la forma de Z"""
    credito.forma(ejercicio)


@pytest.mark.comprueba("softmax", puntos=0.5)
def test_softmax_no_modifica(ejercicio: Ejercicio) -> None:
    """Calcula sin modificar Z"""
    credito.sin_modificar(ejercicio)


@pytest.mark.comprueba("one_hot", puntos=1)
def test_one_hot_valores(ejercicio: Ejercicio) -> None:
    """Pone un 1 en la columna de cada etiqueta"""
    credito.valores(ejercicio, "valores")


@pytest.mark.comprueba("one_hot", puntos=0.5)
def test_one_hot_bordes(ejercicio: Ejercicio) -> None:
    """Tiene todas las columnas aunque falte una clase o haya una sola fila"""
    credito.bordes(ejercicio, "clase_ausente", "una_fila", "una_columna")


@pytest.mark.comprueba("one_hot", puntos=0.25)
def test_one_hot_forma(ejercicio: Ejercicio) -> None:
    """Tiene una fila por etiqueta y una columna por clase"""
    credito.forma(ejercicio)


@pytest.mark.comprueba("one_hot", puntos=0.25)
def test_one_hot_no_modifica(ejercicio: Ejercicio) -> None:
    """Calcula sin modificar las etiquetas"""
    credito.sin_modificar(ejercicio)


@pytest.mark.comprueba("entropia_cruzada", puntos=1.25)
def test_entropia_cruzada_valores(ejercicio: Ejercicio) -> None:
    """Da la media de -log de la clase correcta"""
    credito.valores(ejercicio, "valores")


@pytest.mark.comprueba("entropia_cruzada", puntos=0.25)
def test_entropia_cruzada_vector(ejercicio: Ejercicio) -> None:
    """Admite un vector con un entero"""
    credito.bordes(ejercicio, "vector")


@pytest.mark.comprueba("entropia_cruzada", puntos=0.25)
def test_entropia_cruzada_bordes(ejercicio: Ejercicio) -> None:
    """Admite una fila, muchas, y clases ausentes"""
    credito.bordes(ejercicio, "una_fila", "clase_ausente", "cuadrada", "muchos_fallos")


@pytest.mark.comprueba("entropia_cruzada", puntos=0.75)
def test_entropia_cruzada_ceros_y_unos(ejercicio: Ejercicio) -> None:
    """Es finita con probabilidad 0, sin recortar más allá de 1e-12"""
    credito.bordes(ejercicio, "ceros_y_unos", "casi_seguro", "enteros")


@pytest.mark.comprueba("entropia_cruzada", puntos=0.25)
def test_entropia_cruzada_forma(ejercicio: Ejercicio) -> None:
    """Devuelve un solo número"""
    credito.forma(ejercicio)


@pytest.mark.comprueba("entropia_cruzada", puntos=0.25)
def test_entropia_cruzada_no_modifica(ejercicio: Ejercicio) -> None:
    """Calcula sin modificar los argumentos"""
    credito.sin_modificar(ejercicio)


@pytest.mark.comprueba("gradiente_softmax", puntos=1)
def test_gradiente_softmax_valores(ejercicio: Ejercicio) -> None:
    """Da el gradiente de la pérdida media"""
    credito.valores(ejercicio, "valores")


@pytest.mark.comprueba("gradiente_softmax", puntos=0.75)
def test_gradiente_softmax_contra_derivada_numerica(ejercicio: Ejercicio) -> None:
    """Coincide con la derivada numérica respecto de los logits"""
    credito.valores(ejercicio, "numerico")


@pytest.mark.comprueba("gradiente_softmax", puntos=0.25)
def test_gradiente_softmax_bordes(ejercicio: Ejercicio) -> None:
    """Admite una fila, clases ausentes, ceros y unos, y enteros"""
    credito.bordes(ejercicio, "una_fila", "clase_ausente", "ceros_y_unos", "enteros")


@pytest.mark.comprueba("gradiente_softmax", puntos=0.25)
def test_gradiente_softmax_suma_cero(ejercicio: Ejercicio) -> None:
    """Cada fila suma 0: lo que gana una clase lo pierden las demás"""
    credito.propiedad(ejercicio, lambda G, caso: np.allclose(G.sum(axis=1), 0))


@pytest.mark.comprueba("gradiente_softmax", puntos=0.25)
def test_gradiente_softmax_forma(ejercicio: Ejercicio) -> None:
    """Conserva la forma de S"""
    credito.forma(ejercicio)


@pytest.mark.comprueba("gradiente_softmax", puntos=0.5)
def test_gradiente_softmax_no_modifica(ejercicio: Ejercicio) -> None:
    """Calcula sin modificar los argumentos"""
    credito.sin_modificar(ejercicio)
