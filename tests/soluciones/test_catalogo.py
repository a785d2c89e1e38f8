"""La parte rápida y sembrada de `benchmarks.precision`."""

import ast
import re

import pytest

from autograder import cargar, temario
from autograder.docente.autoria import catalogo, fuentes
from benchmarks.variantes import corregir, semillas_que_aprueba
from tests.soluciones.versiones import es_error_aqui, nombres_aqui

SEMILLA = 7
"""`autograder generar` ya prueba cada variante con los casos públicos y con las semillas 1 a 3."""
por_funcion = pytest.mark.parametrize("funcion", cargar().funciones)


def de(variantes, funcion):
    suyas = [variante for variante in variantes if variante.funcion == funcion]
    assert len(suyas) >= 3
    for variante in suyas:  # una que no se pudiera leer dejaría en su lugar a la solución
        ast.parse(variante.codigo)
    return suyas


def test_el_tamano_de_los_catalogos():
    assert len({(error.funcion, error.nombre) for error in catalogo.errores(cargar())}) >= 150
    assert len(catalogo.alternativas(cargar())) >= 75


@pytest.mark.catalogo
@por_funcion
def test_toda_alternativa_recibe_todos_los_puntos(funcion):
    for variante in de(catalogo.alternativas(cargar()), funcion):
        assert corregir(variante, SEMILLA).estado == "bien", variante.nombre


@pytest.mark.catalogo
@por_funcion
def test_todo_error_pierde_puntos_y_recibe_su_nombre(funcion):
    """Con una variante de cada error; `benchmarks.precision` las prueba todas."""
    variantes = filter(es_error_aqui, de(catalogo.errores(cargar()), funcion))
    for variante in {variante.nombre: variante for variante in variantes}.values():
        resultado = corregir(variante, SEMILLA)  # el nombre sale de los casos públicos
        assert resultado.estado == "mal", variante.codigo
        assert resultado.puntos < resultado.maximo, variante.codigo
        assert resultado.diagnostico in nombres_aqui(variante), variante.codigo


def test_truncar_los_pesos_se_ve_aunque_el_primer_sorteo_no_tenga_gradiente():
    (trunca,) = (
        e for e in de(catalogo.errores(cargar()), "entrenar") if e.nombre == "trunca_a_enteros"
    )
    assert semillas_que_aprueba(trunca, [1240387209]) == []


@por_funcion
def test_hay_tres_pistas_y_ningun_texto_lleva_una_linea_de_la_solucion(funcion):
    def compacto(texto):
        return re.sub(r"\s", "", texto)

    datos = cargar().funciones[funcion]
    assert len(set(datos.pistas)) == 3
    textos = [
        *datos.pistas,
        *(e.causa + e.consejo for e in de(catalogo.errores(cargar()), funcion)),
    ]
    textos += [
        ruta.read_text("utf-8") for ruta in temario.PUBLICO.parents[1].glob("diagnostico/**/*.py")
    ]
    bloques = re.findall(
        r"(?s)BEGIN SOLUTION\n(.*?)### END", fuentes.leccion(datos.unidad, cargar())
    )
    lineas = {compacto(l.split("  #")[0]).removeprefix("return") for b in bloques for l in b.split("\n")}  # noqa: E741  # fmt: skip
    lineas = {linea for linea in lineas if len(linea) > 12 and re.search(r"[=(\[]", linea)}
    todo = compacto("".join(textos))
    assert lineas
    assert [linea for linea in lineas if linea in todo] == []


def test_un_sorteo_correcto_pero_muy_lento_con_muchas_filas_no_pierde_puntos():
    codigo = (
        "import time\n"
        "def sacar_lote(n, tamano, rng):\n"
        "    if not 1 <= tamano <= n:\n"
        "        raise ValueError\n"
        "    if n > 200:\n"
        "        time.sleep(60)\n"
        "    return rng.permutation(n)[:tamano]"
    )
    assert corregir(catalogo.Variante("e4_lotes", "sacar_lote", "", codigo)).estado == "bien"
