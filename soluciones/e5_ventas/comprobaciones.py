import pytest

from autograder import Ejercicio, Fallo, iguales
from autograder.comprobaciones import Diferencia, como_array, contiene_objetos, credito

INDICADORES = ("sin_compra_previa", "sin_descuento", "sin_satisfaccion")
NUEVAS = (*INDICADORES, "precio_unitario", "visita_numero")
CUANTAS_NUMERICAS = 9


def en_numericas(diferencia: Diferencia) -> bool:
    """Si afecta a las columnas numéricas, aunque el número total de columnas no sea el pedido."""
    tuya, buena = como_array(diferencia.obtenido), diferencia.esperado
    if tuya is None or tuya.ndim != 2:
        return True
    return not iguales(tuya[:, :CUANTAS_NUMERICAS], buena[:, :CUANTAS_NUMERICAS])


def en_categoricas(diferencia: Diferencia) -> bool:
    return diferencia.donde is None or bool(diferencia.donde[:, CUANTAS_NUMERICAS:].any())


def cambia_un_hueco(diferencia: Diferencia) -> bool:
    if diferencia.donde is None:
        return diferencia.clase != "sobra"
    celdas = zip(diferencia.obtenido, diferencia.esperado, strict=True)
    return any(tuya is not None and buena is None for tuya, buena in celdas)


def columna_limpia(ejercicio: Ejercicio, columna: str) -> bool:
    """Dejar el archivo como está también conserva los huecos, y eso no merece puntos."""
    caso = ejercicio.grupos["valores"][0]
    ejercicio.valores(caso)
    return all(d.ruta not in ((), (columna,)) for d in ejercicio.sin_forma(caso))


@pytest.mark.comprueba("carga_limpia", puntos=1)
def test_carga_limpia_ciudad(ejercicio: Ejercicio) -> None:
    """ciudad queda sin espacios sobrantes, en minúsculas y sin tildes"""
    credito.valores(ejercicio, "valores", solo=lambda d: d.ruta == ("ciudad",))


@pytest.mark.comprueba("carga_limpia", puntos=0.75)
def test_carga_limpia_monto(ejercicio: Ejercicio) -> None:
    """monto queda como número, tenga coma o punto"""
    credito.valores(ejercicio, "valores", solo=lambda d: d.ruta == ("monto",))


@pytest.mark.comprueba("carga_limpia", puntos=1)
def test_carga_limpia_fechas(ejercicio: Ejercicio) -> None:
    """Las fechas se leen bien en sus dos formatos"""
    credito.valores(
        ejercicio, "valores", solo=lambda d: d.ruta[0] in ("fecha", "fecha_ultima_compra")
    )


@pytest.mark.comprueba("carga_limpia", puntos=1)
def test_carga_limpia_duplicados(ejercicio: Ejercicio) -> None:
    """Quita las filas repetidas exactamente, y solo esas"""
    ejercicio.coincide("duplicados", "casi_duplicados", solo=lambda d: d.ruta == ("cliente_id",))


@pytest.mark.comprueba("carga_limpia", puntos=0.75)
def test_carga_limpia_huecos(ejercicio: Ejercicio) -> None:
    """Las celdas vacías siguen ausentes"""
    credito.valores(ejercicio, "huecos", solo=cambia_un_hueco)
    if not any(columna_limpia(ejercicio, c) for c in ("ciudad", "monto", "fecha")):
        raise Fallo(caso=ejercicio.grupos["valores"][0])


@pytest.mark.comprueba("carga_limpia", puntos=0.5)
def test_carga_limpia_completa(ejercicio: Ejercicio) -> None:
    """Toda la tabla es correcta y el archivo queda intacto"""
    ejercicio.coincide("huecos", "duplicados", "casi_duplicados")
    ejercicio.no_modifica()


@pytest.mark.comprueba("prepara", puntos=0.75)
def test_prepara_orden(ejercicio: Ejercicio) -> None:
    """Ordena por cliente y fecha, y conserva los datos"""
    ejercicio.coincide("valores", solo=lambda d: d.ruta[0] not in NUEVAS and d.clase != "sobra")


@pytest.mark.comprueba("prepara", puntos=1)
def test_prepara_indicadores(ejercicio: Ejercicio) -> None:
    """Marca lo ausente, y un 0 no lo es"""
    credito.valores(ejercicio, "valores", "ceros", solo=lambda d: d.ruta[0] in INDICADORES)


@pytest.mark.comprueba("prepara", puntos=0.75)
def test_prepara_precio(ejercicio: Ejercicio) -> None:
    """Calcula el precio unitario"""
    credito.valores(ejercicio, "valores", solo=lambda d: d.ruta == ("precio_unitario",))


@pytest.mark.comprueba("prepara", puntos=1)
def test_prepara_visitas(ejercicio: Ejercicio) -> None:
    """Numera las visitas de cada cliente desde 1"""
    credito.valores(ejercicio, "valores", solo=lambda d: d.ruta == ("visita_numero",))


@pytest.mark.comprueba("prepara", puntos=0.5)
def test_prepara_completa(ejercicio: Ejercicio) -> None:
    """Toda la tabla es correcta, también con una fila, y ventas queda intacta"""
    ejercicio.coincide("ceros", "una_fila", "muchas_filas")
    ejercicio.no_modifica()


@pytest.mark.comprueba("a_matrices", puntos=1)
def test_a_matrices_numericas(ejercicio: Ejercicio) -> None:
    """Rellena con la mediana y estandariza las numéricas de entrena"""
    credito.valores(ejercicio, "valores", solo=lambda d: d.ruta == (0,) and en_numericas(d))


@pytest.mark.comprueba("a_matrices", puntos=1)
def test_a_matrices_categoricas(ejercicio: Ejercicio) -> None:
    """Codifica las categóricas de entrena, en orden"""
    credito.valores(ejercicio, "valores", solo=lambda d: d.ruta == (0,) and en_categoricas(d))


@pytest.mark.comprueba("a_matrices", puntos=1)
def test_a_matrices_sin_fugas(ejercicio: Ejercicio) -> None:
    """Transforma prueba solo con lo aprendido de entrena"""
    credito.valores(ejercicio, "valores", solo=lambda d: d.ruta == (1,))


@pytest.mark.comprueba("a_matrices", puntos=0.5)
def test_a_matrices_huecos(ejercicio: Ejercicio) -> None:
    """Rellena cualquier hueco, con la moda si es una categoría"""
    credito.bordes(ejercicio, "huecos")


@pytest.mark.comprueba("a_matrices", puntos=0.75)
def test_a_matrices_bordes(ejercicio: Ejercicio) -> None:
    """Admite una categoría nueva y una columna constante"""
    credito.bordes(ejercicio, "categoria_nueva", "columna_constante")


@pytest.mark.comprueba("a_matrices", puntos=0.5)
def test_a_matrices_no_modifica(ejercicio: Ejercicio) -> None:
    """Calcula sin modificar las tablas"""
    credito.sin_modificar(ejercicio)


@pytest.mark.comprueba("a_matrices", puntos=0.25)
def test_a_matrices_forma(ejercicio: Ejercicio) -> None:
    """Devuelve dos arrays de tipo float, con sus formas"""
    credito.forma(ejercicio)
    for caso in ejercicio.grupos["valores"]:
        if contiene_objetos(ejercicio.valores(caso)[0]):
            texto = "Tus matrices son de tipo object, y con ellas fallan funciones como np.exp."
            raise Fallo(f"{texto} Conviértelas a float.", "matriz_de_objetos", caso)


@pytest.mark.comprueba("probabilidad_de_compra", puntos=1.5)
def test_probabilidad_de_compra_valores(ejercicio: Ejercicio) -> None:
    """Entrena con la tasa y las vueltas que recibe, y predice para prueba"""
    credito.valores(ejercicio, "valores", "cero_vueltas")


@pytest.mark.comprueba("probabilidad_de_compra", puntos=0.5)
def test_probabilidad_de_compra_sin_compro(ejercicio: Ejercicio) -> None:
    """No necesita la columna compro en prueba"""
    credito.bordes(ejercicio, "sin_compro")


@pytest.mark.comprueba("probabilidad_de_compra", puntos=0.25)
def test_probabilidad_de_compra_por_defecto(ejercicio: Ejercicio) -> None:
    """Por defecto usa tasa 0.5 y 3000 vueltas"""
    credito.calcula(ejercicio)
    if not iguales(ejercicio.valores_por_defecto(), [0.5, 3000]):
        ejercicio.coincide("por_defecto")


@pytest.mark.comprueba("probabilidad_de_compra", puntos=0.25)
def test_probabilidad_de_compra_forma(ejercicio: Ejercicio) -> None:
    """Devuelve un vector con un valor por fila de prueba"""
    credito.forma(ejercicio, salvo=["por_defecto"])


@pytest.mark.comprueba("probabilidad_de_compra", puntos=0.5)
def test_probabilidad_de_compra_no_modifica(ejercicio: Ejercicio) -> None:
    """Calcula sin modificar las tablas"""
    credito.sin_modificar(ejercicio, salvo=["por_defecto"])
