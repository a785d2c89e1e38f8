import numpy as np
import pytest

from autograder import Ejercicio
from autograder.comprobaciones import credito


@pytest.mark.comprueba("paso", puntos=1)
def test_paso_pesos(ejercicio: Ejercicio) -> None:
    """Da a los pesos el paso exacto"""
    credito.valores(ejercicio, "valores", solo=lambda d: d.ruta == (0,))


@pytest.mark.comprueba("paso", puntos=0.75)
def test_paso_sesgo(ejercicio: Ejercicio) -> None:
    """Da al sesgo el paso exacto"""
    credito.valores(ejercicio, "valores", solo=lambda d: d.ruta == (1,))


@pytest.mark.comprueba("paso", puntos=0.25)
def test_paso_bordes(ejercicio: Ejercicio) -> None:
    """Admite un solo peso, enteros y gradientes grandes"""
    credito.bordes(ejercicio, "un_elemento", "enteros", "pasos_grandes")


@pytest.mark.comprueba("paso", puntos=0.25)
def test_paso_sentido(ejercicio: Ejercicio) -> None:
    """Se mueve cuesta abajo"""
    credito.propiedad(
        ejercicio, lambda nuevos, caso: credito.mismo_sentido(nuevos, caso, caso.argumentos[:2])
    )


@pytest.mark.comprueba("paso", puntos=0.25)
def test_paso_forma(ejercicio: Ejercicio) -> None:
    """Devuelve (w, b): un vector y un número"""
    credito.forma(ejercicio)


@pytest.mark.comprueba("paso", puntos=0.5)
def test_paso_no_modifica(ejercicio: Ejercicio) -> None:
    """Calcula sin modificar los argumentos"""
    credito.sin_modificar(ejercicio)


@pytest.mark.comprueba("entrenar", puntos=2.25)
def test_entrenar_parametros(ejercicio: Ejercicio) -> None:
    """Llega a los pesos y al sesgo correctos"""
    credito.valores(ejercicio, "valores", solo=lambda d: d.ruta != (2,))


@pytest.mark.comprueba("entrenar", puntos=1.5)
def test_entrenar_historial(ejercicio: Ejercicio) -> None:
    """El historial tiene la pérdida inicial y una más por vuelta"""
    credito.valores(ejercicio, "valores", solo=lambda d: d.ruta == (2,))


@pytest.mark.comprueba("entrenar", puntos=0.5)
def test_entrenar_todas_las_vueltas(ejercicio: Ejercicio) -> None:
    """Da justo las vueltas pedidas, suba o se estanque la pérdida"""
    credito.bordes(ejercicio, "cero_vueltas", "perdida_sube", "estancado")


@pytest.mark.comprueba("entrenar", puntos=0.5)
def test_entrenar_bordes(ejercicio: Ejercicio) -> None:
    """Admite una fila, una columna, enteros y una neurona que se satura"""
    credito.bordes(ejercicio, "una_fila", "una_columna", "enteros", "extremos")


@pytest.mark.comprueba("entrenar", puntos=0.25)
def test_entrenar_baja(ejercicio: Ejercicio) -> None:
    """La pérdida del historial baja"""
    credito.propiedad(ejercicio, lambda final, caso: 0 < final[2][-1] < final[2][0])


@pytest.mark.comprueba("entrenar", puntos=0.5)
def test_entrenar_forma(ejercicio: Ejercicio) -> None:
    """Devuelve (w, b, historial), cada uno con su tamaño"""
    credito.forma(ejercicio)


@pytest.mark.comprueba("entrenar", puntos=0.5)
def test_entrenar_no_modifica(ejercicio: Ejercicio) -> None:
    """Calcula sin modificar los argumentos"""
    credito.sin_modificar(ejercicio)


@pytest.mark.comprueba("escalar", puntos=1.5)
def test_escalar_valores(ejercicio: Ejercicio) -> None:
    """Estandariza cada columna con la media y la desviación de referencia"""
    credito.valores(ejercicio, "valores")


@pytest.mark.comprueba("escalar", puntos=1)
def test_escalar_columna_constante(ejercicio: Ejercicio) -> None:
    """Una columna constante solo se centra"""
    credito.bordes(ejercicio, "columna_constante")


@pytest.mark.comprueba("escalar", puntos=0.5)
def test_escalar_bordes(ejercicio: Ejercicio) -> None:
    """Admite una fila, una columna, enteros y escalas muy distintas"""
    credito.bordes(ejercicio, "una_fila", "una_columna", "enteros", "escala_pequena")


@pytest.mark.comprueba("escalar", puntos=0.25)
def test_escalar_centra(ejercicio: Ejercicio) -> None:
    """Si X es su propia referencia, cada columna queda con media 0"""
    credito.propiedad(
        ejercicio,
        lambda Z, caso: not np.array_equal(*caso.argumentos) or np.allclose(Z.mean(axis=0), 0),
    )


@pytest.mark.comprueba("escalar", puntos=0.25)
def test_escalar_forma(ejercicio: Ejercicio) -> None:
    """Conserva la forma de X"""
    credito.forma(ejercicio)


@pytest.mark.comprueba("escalar", puntos=0.5)
def test_escalar_no_modifica(ejercicio: Ejercicio) -> None:
    """Calcula sin modificar los argumentos"""
    credito.sin_modificar(ejercicio)


@pytest.mark.comprueba("diverge", puntos=1)
def test_diverge_valores(ejercicio: Ejercicio) -> None:
    """Compara la última pérdida con la primera"""
    ejercicio.coincide("valores")


@pytest.mark.comprueba("diverge", puntos=0.5)
def test_diverge_no_finitos(ejercicio: Ejercicio) -> None:
    """Una última pérdida nan o infinita diverge; una intermedia no cuenta"""
    ejercicio.coincide("no_finitos")
    credito.calcula(ejercicio)


@pytest.mark.comprueba("diverge", puntos=0.25)
def test_diverge_bordes(ejercicio: Ejercicio) -> None:
    """Admite un empate, una sola pérdida, un array y enteros"""
    ejercicio.coincide("empate", "un_elemento", "como_array", "enteros")
    credito.calcula(ejercicio)


@pytest.mark.comprueba("diverge", puntos=0.25)
def test_diverge_no_modifica(ejercicio: Ejercicio) -> None:
    """Calcula sin modificar el historial"""
    credito.sin_modificar(ejercicio)
