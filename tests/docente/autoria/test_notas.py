"""Un temario propio da la nota justa con etiquetas, conjuntos, nombres y módulos auxiliares."""

import hashlib
import re
from pathlib import Path

import numpy as np
import pytest

import autograder
from autograder.cli import main
from autograder.docente.secreto import calificar_entrega
from autograder.entrega.archivos import Archivos
from autograder.estudiante import kit

SOLUCIONES = {
    "medias(df)": 'df.groupby("g")["v"].mean()',
    "resumen(df)": 'df.groupby("g").agg(total=("v", "sum"), mayor=("v", "max"))',
    "podio(df)": 'df.groupby("g")["v"].sum().sort_values(ascending=False)',
    "por_anio(df)": 'df["v"].groupby([2022, 2020, 2021, 2020] * 2).sum()',
    "positivos(df)": 'df["v"][df["v"] > 50]',
    "dobles(numeros)": "[DOS * n for n in numeros]",
    "gritar(texto)": "texto.upper()",
    "es_largo(texto)": "len(texto) > 2",
    "letras(texto)": "set(texto)",
    "potencia(x, /, base=1, *, exponente=2)": "base + x**exponente",
    "moda(numeros)": "min(numeros, key=lambda n: (-numeros.count(n), n))",
    "suave(x)": "float(expit(x))",
    "aclarar(imagen, k)": "(imagen.astype(int) + k).clip(0, 255)",
    "tope(serie)": "np.minimum(serie, 5)",
    "vence(dia)": "dia.replace(day=28)",
    "vencido(dia, hoy)": "vence(dia) < hoy",
    "pasados(dias, hoy)": "sum(dia.toordinal() < hoy.toordinal() for dia in dias)",
}
LECCION = "# %%\n# %matplotlib inline\nimport numpy as np\nfrom ayudas import DOS\nfrom scipy.special import expit\n" + "".join(
    f"\n# %%\ndef {firma}:\n    ### BEGIN SOLUTION\n    return {cuerpo}\n    ### END SOLUTION\n"
    for firma, cuerpo in SOLUCIONES.items()
)  # fmt: skip
CASOS = """
from datetime import date
import numpy as np
import pandas as pd
from autograder import Casos, Tabla, caso

def medias(rng):
    def tabla():
        return Tabla({"g": list("cabdbcad"), "v": rng.uniform(1, 99, 8).round(1).tolist()})
    return Casos({"valores": [caso(tabla()), caso(tabla())]}, puntos=2)

resumen = podio = por_anio = positivos = medias

def dobles(rng):
    return {"valores": [caso(rng.integers(1, 9, n).tolist()) for n in (3, 4)], "vacia": [caso([])]}

def gritar(rng):
    return {"valores": [caso("ana paz"), caso(f"luis {rng.integers(9)}")], "vacio": [caso("")]}

def es_largo(rng):
    return {"valores": [caso("abcd"), caso("abc")], "corto": [caso("a")]}

def letras(rng):
    return [caso("banana"), caso(f"casa{rng.integers(9)}")]

def potencia(rng):
    return [caso(float(rng.integers(2, 9)), exponente=3), caso(2.0, exponente=4, base=5), caso(3.0)]

def moda(rng):
    # Con la semilla del kit, el primer grupo no trae ningún empate; con las demás, sí.
    basico = [5, 5, 2] if rng.integers(10**6) == PUBLICO else [5, 5, 2, 2]
    return {"valores": [caso(basico), caso([7, 1, 7])], "empates": [caso([4, 3])]}

def suave(rng):
    return [caso(float(rng.normal()))]

def aclarar(rng):
    return [caso(np.array([rng.integers(9), 250], np.uint8), k) for k in (50, 100)]

def tope(rng):
    return [caso(pd.Series([3.0, 9.0, n])) for n in (1, 7)]

def vence(rng):
    return [caso(date(2024, mes, 9)) for mes in (1, 4)]

def vencido(rng):
    return [caso(date(2024, mes, 9), date(2024, 4, 20)) for mes in (1, 4, 8)]

def pasados(rng):
    return [caso([date(2024, mes, 9) for mes in (1, 4, 8)], date(2024, hoy, 1)) for hoy in (2, 9)]
"""


@pytest.fixture(scope="module")
def temario(tmp_path_factory):
    carpeta = tmp_path_factory.mktemp("temario")
    (carpeta / "u1_varios").mkdir()
    (carpeta / "ayudas.py").write_text("from constantes import UNO\nDOS = UNO + UNO\n")
    (carpeta / "constantes.py").write_text("UNO = 1\n")
    (carpeta / "u1_varios.py").write_text(LECCION)
    publico = np.random.default_rng(int.from_bytes(hashlib.sha256(b"0 moda").digest()))
    casos = f"PUBLICO = {publico.integers(10**6)}\n{CASOS}"
    (carpeta / "u1_varios/casos.py").write_text(casos, "utf-8")
    return autograder.cargar(carpeta)


def calificar(temario, funcion, cuerpo, semilla=5):
    firma = next(firma for firma in SOLUCIONES if firma.startswith(f"{funcion}("))
    codigo = f"import numpy as np, pandas as pd\nfrom ayudas import DOS\ndef {firma}:\n    {cuerpo}"
    archivos = Archivos({"u1_varios.py": codigo.encode()})
    return calificar_entrega(archivos, semilla, (funcion,), temario=temario)


MEDIAS, SUMAS = 'df.groupby("g")["v"].mean()', 'df.groupby("g")["v"].sum()'


@pytest.mark.parametrize(
    ("funcion", "cuerpo", "puntos", "diagnostico"),
    [
        ("medias", 'return df.groupby("g", sort=False)["v"].mean()', 2, None),
        ("medias", f"return {MEDIAS}.to_dict()", 2, None),
        ("medias", f'return pd.Series({MEDIAS}.values, df["g"].unique())', 0, "etiquetas_equivocadas"),
        ("medias", f"return {MEDIAS}.reset_index(drop=True)", 0, "etiquetas_equivocadas"),
        ("resumen", f"return {SOLUCIONES['resumen(df)']}[::-1]", 2, None),
        ("resumen", f"return {SOLUCIONES['resumen(df)']}.set_axis(list('dcba'))", 0, "etiquetas_equivocadas"),
        ("podio", f"return {SUMAS}.nlargest(4)", 2, None),
        ("podio", f"return {SUMAS}.sort_values()", 0, "sin_ordenar"),
        ("por_anio", f"return {SOLUCIONES['por_anio(df)']}[::-1]", 2, None),
        ("por_anio", f"return {SOLUCIONES['por_anio(df)']}.set_axis([2022, 2020, 2021])", 0, "etiquetas_equivocadas"),
        ("positivos", 'return [v for v in df["v"] if v > 50]', 2, None),
        ("dobles", "return [DOS * n for n in numeros]", 2, None),
        ("dobles", "return []", 0, ...),
        ("dobles", "return numeros", 0, ...),
        ("dobles", "return list(np.random.rand(len(numeros)))", 0, ...),
        ("dobles", "return [3 * n for n in numeros]", 1, ...),
        ("gritar", 'return ""', 0, ...),
        ("gritar", "return texto.title()", 1, ...),
        ("es_largo", "return True", 0, "devuelve_una_constante"),
        ("letras", "return frozenset(texto[::-1])", 1, None),
        ("letras", "return set(texto[1:])", 0, ...),
        ("letras", "return sorted(set(texto))", 0, ...),
        ("potencia", "return base + pow(x, exponente)", 1, None),
        ("potencia", "return base + x * x", 0, ...),
        ("tope", "return serie.where(serie < 5, 5)", 1, None),
        ("aclarar", "return np.minimum(imagen + k, 255)", 0, ...),
        ("aclarar", "return imagen + np.minimum(~imagen, k)", 1, None),
        ("pasados", "from datetime import date; return sum(date(2024, d.month, 9) < hoy for d in dias)", 1, None),
        ("pasados", "return sum(d.isoformat() < str(hoy) and len(str(d)) == 10 for d in dias)", 1, None),
    ],
)  # fmt: skip
def test_la_nota(temario, funcion, cuerpo, puntos, diagnostico, caplog):
    resultado = calificar(temario, funcion, cuerpo).funciones[funcion]
    assert resultado.puntos == puntos
    assert diagnostico in (..., resultado.diagnostico)
    assert not caplog.records


@pytest.mark.parametrize("apoyo", ["dia", "__import__('datetime').datetime(2024, dia.month, 28)"])
def test_un_apoyo_prestado_recibe_y_devuelve_las_fechas_con_su_tipo(temario, apoyo):
    codigo = (
        f"def vence(dia):\n    return {apoyo}\ndef vencido(dia, hoy):\n    return vence(dia) < hoy"
    )
    archivos = Archivos({"u1_varios.py": codigo.encode()})
    vencido = calificar_entrega(archivos, 5, ("vencido",), temario=temario).funciones["vencido"]
    assert (vencido.puntos, vencido.dudas) == (vencido.maximo, [])


def test_el_mensaje_nombra_la_etiqueta_y_los_argumentos_con_nombre(temario):
    assert "resultado['a']" in calificar(temario, "medias", f"return {SUMAS}").funciones["medias"].mensaje  # fmt: skip
    assert "exponente = 3" in calificar(temario, "potencia", "return x").funciones["potencia"].mensaje  # fmt: skip


def test_sin_puntos_no_se_dice_que_acierta_con_lo_basico(temario):
    resultado = calificar(temario, "moda", "return max(numeros, key=numeros.count)").funciones["moda"]  # fmt: skip
    assert resultado.puntos == 0
    assert "Acierta" not in resultado.mensaje
    assert "[5, 5, 2, 2]" in resultado.mensaje


def test_una_biblioteca_que_pide_el_temario_no_es_un_atajo(temario):
    cuerpo = "import sklearn, scipy.special\n    return scipy.special.expit(x)"
    resultado = calificar(temario, "suave", cuerpo.replace("sklearn, ", "sklearn\n    import "))
    assert resultado.puntos == 1
    assert [senal.detalle for senal in resultado.senales] == ["scikit-learn"]


@pytest.mark.parametrize("formato", ["py", "ipynb"])
def test_los_modulos_auxiliares_van_junto_a_la_leccion(temario, formato):
    archivos = kit.contenido(formato, temario)
    assert {"ejercicios/ayudas.py", "ejercicios/constantes.py"} <= archivos.keys()
    assert b"%matplotlib inline" in archivos[f"ejercicios/u1_varios.{formato}"]


def test_cambiar_un_modulo_auxiliar_cambia_lo_esperado(mio):
    leccion = mio / "u1_temperaturas.py"
    texto = leccion.read_text("utf-8").replace("+ 32", "+ CERO")
    leccion.write_text(f"from escalas import CERO\n{texto}", "utf-8")
    for nombre in ("errores", "alternativas"):
        (mio / f"u1_temperaturas/{nombre}.toml").unlink()
    esperados = []
    for cero in (32, 33):
        (mio / "escalas.py").write_text(f"CERO = {cero}")
        esperados.append(autograder.cargar(mio).publicos("a_fahrenheit").todos[0].esperado)
    assert esperados[1] - esperados[0] == pytest.approx(1)


def test_un_modulo_que_solo_importa_la_solucion_no_se_reparte(mio, capsys):
    leccion = mio / "u1_temperaturas.py"
    marca = "### BEGIN SOLUTION\n"
    texto = leccion.read_text("utf-8").replace(marca, f"{marca}    import secreto\n", 1)
    leccion.write_text(texto, "utf-8")
    (mio / "secreto.py").write_text("RESPUESTA = 1")
    assert main(["generar", "--temario", str(mio)]) == 2
    ruta, linea = re.search(r"(?m)^(.+?):(\d+): ", capsys.readouterr().err).groups()
    assert "import secreto" in Path(ruta).read_text("utf-8").split("\n")[int(linea) - 1]


def con_doble(mio, unidad):
    """Añade al temario una unidad con la función `doble`, todavía sin casos."""
    (mio / unidad).mkdir()
    cuerpo = "    ### BEGIN SOLUTION\n    return x * 2\n    ### END SOLUTION\n"
    (mio / f"{unidad}.py").write_text(f"def doble(x):\n{cuerpo}")


def test_generar_avisa_si_el_kit_da_otros_puntos_parciales(mio, capsys):
    con_doble(mio, "u2_azar")
    (mio / "u2_azar/casos.py").write_text(
        "from autograder import caso\ndef doble(rng):\n"
        "    grupos = {f'g{i}': [caso(int(rng.choice([2, 5])))] for i in range(9)}\n"
        "    return {'valores': [caso(3), caso(4)]} | grupos"
    )
    (mio / "u2_azar/errores.toml").write_text(
        '[doble.eleva]\ncausa = "Elevas."\ncodigo = ["def doble(x): return x * x"]'
    )
    assert main(["generar", "--temario", str(mio)]) == 0
    assert re.search(r"errores.toml:1: .*semilla.* eleva", capsys.readouterr().err)


def test_un_caso_libre_puede_traer_un_array_esperado(mio):
    con_doble(mio, "u2_libre")
    (mio / "u2_libre/casos.py").write_text(
        "import numpy as np\nfrom autograder import caso\n"
        "def doble(rng):\n    return [caso(np.ones(3), esperado=np.full(3, 2.0), regla='libre')]"
    )
    (mio / "u2_libre/comprobaciones.py").write_text(
        "import pytest\n@pytest.mark.comprueba('doble')\ndef test_doble(ejercicio):\n"
        "    (caso,) = ejercicio.grupos['valores']\n"
        "    assert (ejercicio.valores(caso)[0] == caso.esperado).all()"
    )
    assert "doble" in autograder.cargar(mio).funciones


@pytest.mark.parametrize(
    "mezcla",
    ["[date(2024, 1, 1), datetime(2024, 1, 2, 9)]", "(np.ones(2, np.uint8), np.arange(2))"],
)
def test_se_rechaza_un_argumento_que_no_llegaria_con_sus_tipos(tmp_path, capsys, mezcla):
    (tmp_path / "u1").mkdir()
    leccion = (
        "# %%\ndef largo(x):\n    ### BEGIN SOLUTION\n    return len(x)\n    ### END SOLUTION\n"
    )
    (tmp_path / "u1.py").write_text(leccion)
    (tmp_path / "u1/casos.py").write_text(
        "from datetime import *\nimport numpy as np\nfrom autograder import caso\n"
        f"def largo(rng):\n    return [caso({mezcla})]\n"
    )
    assert main(["generar", "--temario", str(tmp_path)]) == 2
    assert "un argumento mezcla" in capsys.readouterr().err
