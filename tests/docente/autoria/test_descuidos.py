"""Cada descuido de un autor detiene `generar`, con su archivo, su línea y qué hacer."""

import re
from pathlib import Path

import pytest

from autograder import ErrorDeUso, cargar
from autograder.cli import main
from tests.docente.autoria.apoyo import CASOS, ERRORES, LECCION, OTRAS, PISTAS, PRUEBAS, U, cambiar

MARCA = '@pytest.mark.comprueba("dias_de_helada", puntos=2)'
LIMITES = 'ejercicio.coincide("limites")'

# El archivo, qué se cambia por qué, un trozo de la línea señalada y otro del mensaje.
DESCUIDOS = {
    "sin_casos": (CASOS, "def a_fahrenheit", "def a_farenheit", "def a_fahrenheit", "no tiene casos"),
    "primer_grupo": (CASOS, '"valores"', '"valors"', "def a_fahrenheit", "llamarse «valores»"),
    "caso_suelto": (CASOS, "[caso(-grados) for", "[-grados for", "def a_fahrenheit", "lista con algún caso"),
    "casos_rotos": (CASOS, "rng.uniform(5", "rng.uniforme(5", "uniforme", "AttributeError"),
    "azar_ajeno": (CASOS, "rng.uniform(5, 35, 3).round(1)", "__import__('numpy').random.rand(3)", "def a_f", "azar de rng"),
    "devuelve_un_objeto": (LECCION, "celsius * 9 / 5 + 32", "slice(celsius)", "def a_fahrenheit", "hay un slice"),
    "recibe_una_funcion": (CASOS, "caso(-grados)", "caso(__import__('numpy').sin)", "def a_fahrenheit", "hay un ufunc"),
    "pruebas_ocultas": (LECCION, "", "### BEGIN HIDDEN TESTS\nassert 1\n### END HIDDEN TESTS\n", "BEGIN HIDDEN", "lo vería"),
    "guia_de_correccion": (LECCION, "", "# === BEGIN MARK SCHEME ===\n", "MARK SCHEME", "lo vería"),
    "solucion_de_otter": (LECCION, "", "x = 1  # SOLUTION\n", "x = 1", "lo vería"),
    "solucion_en_minusculas": (LECCION, "", "x = 1 # solución\n", "x = 1", "lo vería"),
    "solucion_rota": (LECCION, "celsius * 9", "celcius * 9", "celcius", "NameError"),
    "sintaxis": (LECCION, "-> int:", "-> int", "-> int", "error de sintaxis"),
    "marca_sin_cerrar": (LECCION, "    ### END SOLUTION\n", "", "BEGIN SOLUTION", "se espera «### END"),
    "marca_traducida": (LECCION, "BEGIN SOLUTION", "INICIO SOLUCIÓN", "INICIO", "se espera «### BEGIN"),
    "toml_roto": (PISTAS, 'en 0."]', "en 0.]", "dias_de_helada", "no es TOML válido"),
    "pista_de_otra": (PISTAS, "dias_de_helada", "dias_de_elada", "elada", "¿Querías decir dias_de_helada?"),
    "pista_suelta": (PISTAS, '["Recorre la lista con un contador que empiece en 0."]', '"Cuenta."', "Cuenta.", "lista de textos"),
    "opcion_inventada": (f"{U}/unidad.toml", "", "optional = true", "optional", "¿Querías decir opcional?"),
    "error_que_acierta": (ERRORES, '"m <= 0"', '"0 > m"', "cuenta_el_cero", "gana todos los puntos"),
    "error_que_no_compila": (ERRORES, '"m <= 0"', '"m =< 0"', "cuenta_el_cero", "no es Python válido"),
    "alternativa_mala": (OTRAS, "minima < 0", "minima <= 0", "con_un_contador", "no pasa la comprobación"),
    "grupo_mal_escrito": (PRUEBAS, '("limites")', '("limite")', '"limite"', "son: valores, limites"),
    "funcion_mal_escrita": (PRUEBAS, MARCA, MARCA.replace("dias", "dia"), "dia_de", "a_fahrenheit, dias_de_helada"),
    "sin_marca": (PRUEBAS, MARCA, "", "def test_limites", "necesita la marca"),
    "puntos_en_texto": (PRUEBAS, "puntos=2", 'puntos="2"', "puntos=", "la marca se escribe"),
    "exige_de_mas": (PRUEBAS, LIMITES, "assert ejercicio.llamar([]) == 1", "def dias_de_helada", "la solución no pasa"),
    "regala_puntos": (PRUEBAS, LIMITES, "assert ejercicio", "puntos=2", "función rota"),
    "con_return": (PRUEBAS, LIMITES, "return ejercicio.llamar([]) == 0", "puntos=2", "Usa assert"),
    "se_salta_a_medias": (PRUEBAS, LIMITES, "pytest.skip()", "pytest.skip()", "@pytest.mark.skip"),
    "xfail": (PRUEBAS, MARCA, f"@pytest.mark.xfail\n{MARCA}", "xfail", "@pytest.mark.skip"),
    "asincrona": (PRUEBAS, "def test_limites", "async def test_limites", "puntos=2", "async"),
    "fixture_ausente": (PRUEBAS, "test_limites(", "test_limites(otra, ", "puntos=2", "fixture «otra»"),
    "import_roto": (PRUEBAS, "import pytest", "import pytst", "pytst", "no se puede importar"),
    "modulo_saltado": (PRUEBAS, "import pytest", "import pytest; pytest.importorskip('nada')", "nada", "no se puede importar"),
    "parametrize_mal_escrito": (PRUEBAS, MARCA, f"@pytest.mark.parameterize('n', [1])\n{MARCA}", "parameterize", "parametrize"),
    "prueba_repetida": (PRUEBAS, "def test_limites", "def test_cuenta", "def test_cuenta", "ya hay una función test_cuenta"),
    "prueba_sin_test": (PRUEBAS, "def test_limites", "def prueba_limites", "prueba_limites", "empezar por «test»"),
    "clase_sin_test": (PRUEBAS, "", f"\nclass Pruebas:\n    {MARCA}\n    def test_a(self, ejercicio): ...", "class Pruebas", "empezar por «Test»"),
    "unittest": (PRUEBAS, "", "\nimport unittest\nclass Casos(unittest.TestCase): ...", "class Casos", "TestCase"),
    "sale_de_python": (PRUEBAS, LIMITES, "raise SystemExit", "SystemExit", "lanza SystemExit"),
    "casos_repetidos": (CASOS, "def dias_de_helada", "def a_fahrenheit", "def a_fahrenheit", "ya hay una función"),
    "ejercicio_repetido": (LECCION, "def dias_de_helada", "def a_fahrenheit", "(minimas", "ya hay una función"),
    "regala_los_casos": (PRUEBAS, "import pytest", "from . import casos", "import casos", "viaja en el kit"),
}  # fmt: skip


@pytest.mark.parametrize("nombre", DESCUIDOS)
def test_generar_senala_el_descuido(nombre, mio, capsys):
    archivo, antes, despues, en_la_linea, en_el_mensaje = DESCUIDOS[nombre]
    cambiar(mio / archivo, antes, despues)
    assert main(["generar", "--temario", str(mio)]) == 2
    ruta, linea, mensaje = re.search(r"(?m)^(.+?):(\d+): (.*)", capsys.readouterr().err).groups()
    assert en_el_mensaje in mensaje
    assert en_la_linea in Path(ruta).read_text("utf-8").split("\n")[int(linea) - 1]


@pytest.mark.parametrize(
    "archivo, mensaje",
    [(f"{U}/conftest.py", "Define las fixtures"), (f"{U}/pista.toml", "decir pistas.toml")],
)
def test_un_archivo_que_no_se_leeria_no_pasa_en_silencio(archivo, mensaje, mio, capsys):
    (mio / archivo).touch()
    assert main(["generar", "--temario", str(mio)]) == 2
    assert mensaje in capsys.readouterr().err


def test_un_temario_que_no_paso_la_revision_no_se_puede_usar(mio):
    cambiar(mio / PRUEBAS, LIMITES, "assert ejercicio")
    for _ in range(2):
        with pytest.raises(ErrorDeUso, match="función rota"):
            cargar(mio)


def test_lo_que_se_dio_por_bueno_se_revisa_en_el_siguiente_generar(mio, capsys):
    cambiar(mio / PRUEBAS, LIMITES, "assert ejercicio")
    assert main(["generar", "--temario", str(mio), "--sin-revisar"]) == 0
    assert list(cargar(mio).unidades) == [U]
    assert main(["generar", "--temario", str(mio)]) == 2
    assert "función rota" in capsys.readouterr().err


def test_depurar_muestra_la_traza_de_una_comprobacion(mio, capsys, monkeypatch):
    cambiar(mio / PRUEBAS, LIMITES, "1 / 0")
    monkeypatch.setenv("AUTOGRADER_DEPURAR", "1")
    assert main(["generar", "--temario", str(mio)]) == 2
    assert re.search(r"(?s)Traceback.*in test_limites\n +1 / 0", capsys.readouterr().err)
