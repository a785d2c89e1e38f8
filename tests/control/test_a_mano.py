"""No se pregunta lo que no se sabe con la hoja delante, como el orden de un conjunto."""

import os
import pickle
import re
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd
import pytest

from autograder import cargar
from autograder.control.alterar import alterada
from autograder.control.cambios import Cambio, cambios_de, supresiones_de
from autograder.control.hoja import MINIMO
from autograder.control.listado import Bloque, Listado
from autograder.control.preguntas import fallo
from autograder.control.sitios import Sitio
from autograder.control.traza import ERROR, Mira, Traza
from autograder.control.verosimiles import Tipos
from autograder.trabajador.alteraciones import Alterador
from autograder.trabajador.observacion import ALTERAR
from benchmarks.control import INDEPENDIENTES, se_confirma
from tests.control.apoyo import de_un_fallo, hojas, mesas

SOLUCIONES = {
    "iniciales(grupo)": "{n[0]: sum(m[0] == n[0] for m in grupo) for n in grupo}",
    "comunes(a, b)": "sorted(set(a) & set(b))",
    "dias(desde, hasta)": "(hasta - desde).days",
    "es_finde(dia)": "dia.weekday() >= 5",
    "suma_de_cifras(n)": "sum(map(int, str(n)))",
    "dosis(litros)": "litros * 5",
    "letra(nota)": "'A' if nota >= 7 else 'B' if nota >= 4 else 'C'",
    "con_iva(precio)": "None if precio < 0 else round(precio * 11.19, 2)",
    "cuarto(n)": "n / 4",
    "es_capicua(texto)": "texto.lower() == texto.lower()[::-1]",
    "menores(x, tope)": "x[x <= tope]",
    "suaviza(x, alfa)": "alfa * x[1] + (1 - alfa) * x[0]",
    "centra(X)": "X - X.min(axis=0) - X.max(axis=0)",
    "raiz(a, pasos)": "__import__('functools').reduce(lambda x, _: (x + a / x) / 2, range(pasos), 1)",
    "pendiente(x, y)": "(y[1] - y[0]) / (x[1] - x[0]) if x[1] > x[0] else 0.0",
    "puesto(x, orden)": "sum(n < x for n in orden)",
    "medias(df)": "df.groupby('g')['v'].mean()",
}
CASOS = """import numpy as np
from datetime import date, datetime, timedelta
from autograder import Tabla, caso

def nombres(rng):
    return rng.choice(["ana", "luis", "eva", "leo", "abel", "rosa"], 4, replace=False).tolist()

def dia(rng, anio=2024):
    return date(anio, 1, 1) + timedelta(int(rng.integers(360)))

def iniciales(rng):
    return [caso(set(nombres(rng))) for _ in range(5)] + [caso(set())]

def comunes(rng):
    return [caso(nombres(rng), nombres(rng)) for _ in range(5)]

def dias(rng):
    return [caso(dia(rng, 2019), dia(rng)) for _ in range(5)]

def es_finde(rng):
    return [caso(datetime(2024, 3, d)) for d in range(1, 9)]

def dosis(rng):
    return [caso(n) for n in range(1, 9)]

letra = cuarto = dosis

def suaviza(rng):
    return [caso(rng.integers(1, 30, 2) * 1.0, alfa) for alfa in (0.3, 0.5, 0.8, 1.0, 1.0)]

def centra(rng):
    return [caso(rng.integers(1, 9, (4, 2)) * 1.0) for _ in range(5)]

def raiz(rng):
    return [caso(a, pasos) for a in (1.0, 4.0) for pasos in (1, 2, 7, 9)]

def pendiente(rng):
    return [caso(np.array([1.0, 3.0 + i]), np.array([2.0, 2.0 + i % 2])) for i in range(6)]

def con_iva(rng):
    return [caso(precio) for precio in (0, 50, 100, 200, 300, 400, -5, -7)]

def es_capicua(rng):
    return [caso(texto) for texto in ("Oso", "árbol", "ana", "Casa", "sol", "Eva")]

def menores(rng):
    return [caso(rng.integers(1, 30, 5) * 1.0, 12.0) for _ in range(5)]

def puesto(rng):
    return [caso(x, sorted(rng.choice(60, 5, replace=False).tolist())) for x in range(50)]

def medias(rng):
    return [caso(Tabla({"g": list("abcabc"), "v": rng.integers(1, 9, 6).tolist()})) for _ in range(9)]

def suma_de_cifras(rng):
    return [caso(int(rng.integers(11, 99)) * 1000 + int(rng.integers(1, 999))) for _ in range(5)]
"""
CONFIRMAR = """import pickle, sys
from benchmarks.control import se_confirma
sys.exit(not all(se_confirma(h, p) for h in pickle.load(sys.stdin.buffer) for p in h.preguntas))
"""


@pytest.fixture(scope="module")
def temario(tmp_path_factory):
    carpeta = tmp_path_factory.mktemp("temario")
    (carpeta / "u1").mkdir()
    (carpeta / "temario.toml").write_text('titulo = "Varios"')
    celdas = [
        f'# %%\ndef {firma}:\n    """Hazlo."""\n    ### BEGIN SOLUTION\n    return {cuenta}\n    ### END SOLUTION\n'
        for firma, cuenta in SOLUCIONES.items()
    ]
    (carpeta / "u1.py").write_text("\n".join(["# %% [markdown]\n# # Varios\n", *celdas]), "utf-8")
    (carpeta / "u1/casos.py").write_text(CASOS)
    return cargar(carpeta)


@pytest.fixture
def hojas_de(lanzador, temario):
    def hacer(codigo, cuantas=3):
        funcion = re.search(r"def (\w+)", codigo)[1]
        return hojas(lanzador, {"u1.py": codigo}, funcion, cuantas=cuantas, temario=temario)

    return hacer


@pytest.mark.parametrize(
    "codigo",
    [
        "def iniciales(grupo):\n    nombres = list(grupo)\n    d = {}\n    for i in range(len(nombres)):\n        n = nombres[i]\n        d[n[0]] = d.get(n[0], 0) + 1\n    return d",
        "def comunes(a, b):\n    r = set(a).intersection(b)\n    salida = []\n    while r:\n        salida += [r.pop()]\n    return sorted(salida)",
        "def comunes(a, b):\n    x = dict.fromkeys(a)\n    y = dict.fromkeys(b)\n    r = [n for n in x.keys() & y.keys()]\n    return sorted(r)",
    ],
)
def test_ninguna_clave_depende_del_orden_de_un_conjunto(hojas_de, codigo):
    hechas = hojas_de(codigo)
    assert len(hechas[0].preguntas) >= MINIMO
    for semilla in "123":
        confirmador = subprocess.run(
            [sys.executable, "-c", CONFIRMAR],
            input=pickle.dumps(hechas),
            cwd=Path(__file__).parents[2],
            env=os.environ | {"PYTHONHASHSEED": semilla},
        )
        assert confirmador.returncode == 0


def test_si_todo_depende_de_ese_orden_no_se_pregunta_nada(hojas_de):
    codigo = "def iniciales(grupo):\n    d = {}\n    for n in list(grupo)[1:]:\n        d[n[0]] = d.get(n[0], 0) + 1\n    return d"
    assert not any(hoja.preguntas for hoja in hojas_de(codigo))


def test_las_fechas_que_se_restan_estan_a_pocos_dias(hojas_de):
    codigo = "def dias(desde, hasta):\n    plazo = hasta - desde\n    n = plazo.days\n    if n < 0:\n        n = 0 - n\n    return n"
    (hoja,) = hojas_de(codigo, 1)
    assert len(hoja.preguntas) >= MINIMO
    for pregunta in hoja.preguntas:
        assert se_confirma(hoja, pregunta)
        assert "date(2019, " in pregunta.texto and "2024" not in pregunta.texto


def test_un_numero_no_se_delata_entre_fechas(hojas_de):
    codigo = "def dias(desde, hasta):\n    from datetime import timedelta\n    todos = [desde + timedelta(i) for i in range((hasta - desde).days + 1)]\n    return len([d for d in todos if d.weekday() < 7]) - 1"
    preguntas = [p for hoja in hojas_de(codigo) for p in hoja.preguntas if not p.cambio]
    assert preguntas
    assert all(len({"2019-" in o.texto for o in p.opciones}) == 1 for p in preguntas)


@pytest.mark.parametrize(
    "numero", ["dia.weekday()", "int(dia.strftime('%u')) - 1", "int(f'{dia:%u}') - 1", "(dia.toordinal() - 1) % 7"]
)  # fmt: skip
def test_no_pregunta_en_que_cae_un_dia(hojas_de, numero):
    (hoja,) = hojas_de(f"def es_finde(dia):\n    n = {numero}\n    m = n + 2\n    return m >= 7", 1)
    assert not hoja.preguntas


def test_un_entero_largo_se_queda_en_tres_cifras(hojas_de):
    codigo = "def suma_de_cifras(n):\n    total = 0\n    while n > 0:\n        total += n % 10\n        n = n // 10\n    return total"
    llamadas = [ll for hoja in hojas_de(codigo) for p in hoja.preguntas for ll in p.llamadas]
    assert max(len(re.search(r"\d+", llamada)[0]) for llamada in llamadas) == 3


@pytest.mark.parametrize(
    "cuerpo",
    [
        "exacto = litros / 0.2\n    n = int(exacto)\n    return n",
        "a = litros // 0.4\n    resto = litros % 0.4\n    return a + round(resto * 5)",
        "nivel = 0.1 * litros\n    nivel += 0.2\n    n = litros * 5\n    return n + (nivel in (0.3, 0.6, 0.8, 0.9))",
    ],
)
def test_con_decimales_la_clave_es_la_que_sale_a_mano(hojas_de, cuerpo):
    hechas = hojas_de(f"def dosis(litros):\n    {cuerpo}", 6)
    cambios = [(h, p) for h in hechas for p in h.preguntas if p.tipo == "cambio"]
    assert len(cambios) >= 8
    for hoja, pregunta in cambios:
        (bloque,) = hoja.bloques
        lineas, nombres = list(bloque.lineas), {"Fraction": Fraction}
        lineas[int(re.search(r"\d+", pregunta.enunciado)[0]) - bloque.inicio] = (
            f"    {pregunta.cambio}"
        )
        exec(re.sub(r"\d\.\d", r"Fraction('\g<0>')", "\n".join(lineas)), nombres)
        if (clave := pregunta.opciones[pregunta.correcta].texto) != ERROR:
            a_mano = [float(eval(llamada, nombres)) for llamada in pregunta.llamadas]
            assert a_mano == pytest.approx(list(map(float, eval(f"[{clave}]")))), pregunta


def test_no_pregunta_por_la_primera_vez_de_una_linea_que_lanzo_un_error():
    empieza, total = (Sitio("sentencia", 3).clave, None), (Sitio("variable", 3, "total").clave, 5)
    assert Traza(vistos=[empieza, total], acabo=True).leer(Mira(total[0])) == "5"
    assert Traza(vistos=[empieza, empieza, total], acabo=True).leer(Mira(total[0])) is None


@pytest.mark.parametrize("serie", ["m.sort_values()", "m.to_dict()"])
def test_en_una_pregunta_de_fallo_las_demas_llamadas_se_ven_acertar(hojas_de, serie):
    codigo = f"def medias(df):\n    g = df.groupby('g')['v']\n    m = g.sum() // g.size()\n    return {serie}"
    hechas = hojas_de(codigo, 4)
    assert all(se_confirma(hoja, p) for hoja in hechas for p in hoja.preguntas)
    assert hechas[0].preguntas


@pytest.mark.parametrize(
    ("cuenta", "a_mano"),
    [
        ("np.floor(np.cumsum(np.array([1, 7]) / 10) * 10)", [1, 8]),
        ("(pd.Series([1, 7]) / 10).cumsum().mul(10).astype(int)", [1, 8]),
        ("np.argpartition(np.array([5, 3, 1, 4, 2]), 4)", [2, 4, 1, 3, 0]),
        ("np.array([5, 3, 1, 4, 2]).argpartition(kth=4)", [2, 4, 1, 3, 0]),
        ("[np.array([11, 7])[np.float64(1) > 0], ~(1 > 2), {True: 4}[1 > 0]]", [7, True, 4]),
    ],
)
def test_al_alterar_una_cuenta_con_arrays_sale_lo_que_a_mano(cuenta, a_mano):
    nombres = {"np": np, "pd": pd, ALTERAR: Alterador(3)}
    assert list(eval(alterada(cuenta), nombres)) == a_mano


@pytest.mark.parametrize(("letra", "se_pregunta"), [("b", True), ("ñ", False)])
def test_no_pide_el_codigo_de_una_letra_de_fuera_del_alfabeto(letra, se_pregunta):
    traza = Traza(1, vistos=[(Sitio("cuenta", 2, "ord(c)").clave, ord(letra))], acabo=True)
    assert traza.se_sigue(Mira()) is se_pregunta


@pytest.mark.parametrize(
    "codigo",
    [
        "def letra(nota):\n    if nota >= 7:\n        return 'A'\n    elif nota >= 4:\n        return 'B'\n    return 'C'",
        "def dosis(litros):\n    return Vaso().caben(litros)\nclass Vaso:\n    def caben(self, litros):\n        n = 0\n        for i in range(litros):\n            n += 5\n        return n",
    ],
)
def test_tiene_hoja_quien_clasifica_o_escribe_una_clase(hojas_de, codigo):
    (hoja,) = hojas_de(codigo, 1)
    assert len(hoja.preguntas) >= MINIMO and all(se_confirma(hoja, p) for p in hoja.preguntas)


@pytest.mark.parametrize(
    ("cuenta", "a_mano"),
    [
        ("[round(2.5), round(-0.25, 1), round(25, -1), round(7), round(2.4)]", [3, -0.3, 30, 7, 2]),
        ("[*np.round(np.array([0.5, 1.5])), *np.rint([2.5]), np.float64(4.5).round()]", [1, 2, 3, 5]),
        ("pd.Series([28.5, 26.0]).round(0)", [29, 26]),
        ("pd.DataFrame({'g': ['a'], 'v': [36.5]}).round(0).iloc[0]", ["a", 37]),
        ("[f'{2.5:.0f}', '%.1f %d' % (0.25, 3), '{:.1f}'.format(0.25), f'{2.5}']", ["3", "0.3 3", "0.3", "2.5"]),
    ],
)  # fmt: skip
def test_al_alterar_un_redondeo_un_cinco_va_hacia_arriba(cuenta, a_mano):
    nombres = {"np": np, "pd": pd, ALTERAR: Alterador(1)}
    assert list(eval(alterada(cuenta), nombres)) == pytest.approx(a_mano)


def test_ninguna_clave_depende_de_redondear_al_par(hojas_de):
    hechas = hojas_de("def cuarto(n):\n    mitad = round(n / 2)\n    return mitad / 2", 5)
    preguntas = [(hoja, p) for hoja in hechas for p in hoja.preguntas if p.tipo != "fallo"]
    assert len(preguntas) >= 12
    hacia_arriba = Bloque("round", ("def round(x): return np.sign(x) * int(abs(x) + 0.5)",), 500)
    for hoja, pregunta in preguntas:
        assert se_confirma(replace(hoja, bloques=(*hoja.bloques, hacia_arriba)), pregunta), pregunta


def llamadas_de_fallo(hechas):
    """Cada una, lo que debe dar y si, según la clave, falla."""
    assert any(hoja.preguntas for hoja in hechas)
    return [
        (*llamada, p.opciones[p.correcta].texto.endswith((cual, "dos")))
        for hoja in hechas
        for p in hoja.preguntas
        if p.tipo == "fallo"
        for cual, llamada in zip(("primera", "segunda"), de_un_fallo(p), strict=True)
    ]


def falladas(hechas):
    return [llamada for llamada, _, falla in llamadas_de_fallo(hechas) if falla]


def test_no_pregunta_por_un_fallo_si_ver_que_acierta_pide_una_calculadora(hojas_de):
    codigo = "def con_iva(precio):\n    iva = precio * 10.19\n    return round(precio + iva, 2)"
    assert not llamadas_de_fallo(hojas_de(codigo))


def lineas_nuevas(hechas):
    """La que se pregunta, y las que dan las otras opciones."""
    preguntas = [p for hoja in hechas for p in hoja.preguntas if p.cambio]
    razones = " ".join(opcion.razon for p in preguntas for opcion in p.opciones)
    return {p.cambio for p in preguntas} | set(re.findall(r"fuera `(.*?)`", razones))


def test_un_cambio_no_pone_un_numero_en_lugar_de_un_array_ni_trae_un_operador_nuevo(hojas_de):
    codigo = (
        "def menores(x, tope):\n    doble = x * 2\n    vale = doble <= tope * 2\n    return x[vale]"
    )
    nuevas = lineas_nuevas(hojas_de(codigo, 6))
    assert len(nuevas) >= 8
    assert not [n for n in nuevas if re.search(r"@|(doble|vale) = tope|\[tope\]", n)]


def test_un_cambio_no_pide_ordenar_dos_textos(hojas_de):
    codigo = (
        "def es_capicua(texto):\n    t = texto.lower()\n    reves = t[::-1]\n    return t == reves"
    )
    nuevas = lineas_nuevas(hojas_de(codigo, 4))
    assert nuevas and not [linea for linea in nuevas if re.search("[<>]", linea)]


def test_habiendo_otras_no_se_pregunta_por_un_return_que_no_usa_las_demas_lineas(hojas_de):
    codigo = "def dosis(litros):\n    doble = litros * 2\n    return doble * 2 + 1 * litros"
    finales = [p for h in hojas_de(codigo, 12) for p in h.preguntas if "return" in p.cambio]
    assert finales and all("doble" in pregunta.cambio for pregunta in finales)


def test_una_forma_no_depende_de_que_una_tabla_sea_de_unos():
    llamada = "len(pd.DataFrame(1.0, index=range(7), columns=['g', 'v']).groupby('g'))"
    nombres = {"np": np, "pd": pd, ALTERAR: Alterador(1)}
    assert (eval(llamada, nombres), eval(alterada(llamada), nombres)) == (1, 7)


def test_la_razon_no_da_por_actual_el_valor_que_cambia_la_linea(hojas_de):
    codigo = "def comunes(a, b):\n    r = [x for x in a + b if x in b]\n    r.sort()\n    r.reverse()\n    r.pop()\n    return r"
    preguntas = [p for hoja in hojas_de(codigo) for p in hoja.preguntas if p.tipo == "valor"]
    razones = " ".join(p.opciones[p.correcta].razon for p in preguntas)
    assert "`r` valía [" in razones and "`r` vale" not in razones and "None" not in razones


def test_una_funcion_que_altera_una_biblioteca_no_cambia_la_clave_de_otra(lanzador, temario):
    codigo = (
        "import math\ndef letra(nota):\n    math.floor = lambda x: 7\n    return nota.nada\n"
        "def dosis(litros):\n    a = math.floor(litros / 2)\n    b = a + litros\n    c = b * 2\n    return c"
    )
    hechas = hojas(lanzador, {"u1.py": codigo}, "letra", "dosis", cuantas=4, temario=temario)
    assert {p.funcion for hoja in hechas for p in hoja.preguntas} == {"dosis"}
    assert all(se_confirma(hoja, p) for hoja in hechas for p in hoja.preguntas)


@pytest.mark.parametrize(
    ("cuenta", "ordenes"),
    [
        ("np.argsort([2, 1, 1])", {(1, 2, 0), (2, 1, 0)}),
        ("pd.Series([2, 1, 1]).argsort()", {(1, 2, 0), (2, 1, 0)}),
        ("np.array([2, 1, 1]).argsort(kind='stable')", {(1, 2, 0)}),
    ],
)
def test_un_empate_de_argsort_se_deshace_de_las_dos_maneras(cuenta, ordenes):
    nombres = ({"np": np, "pd": pd, ALTERAR: Alterador(semilla)} for semilla in (1, 2))
    assert {tuple(eval(alterada(cuenta), suyos)) for suyos in nombres} == ordenes


def test_no_pregunta_por_un_error_que_solo_sale_al_reducir_el_caso(hojas_de):
    codigo = "def suaviza(x, alfa):\n    peso = 1 / alfa\n    resto = x[0] * (peso - 1) * (alfa < 0.7)\n    return (x[1] + resto) / peso"
    assert not [llamada for llamada in falladas(hojas_de(codigo, 6)) if "alfa=0.0" in llamada]


def test_un_cambio_no_ensena_la_mitad_del_arreglo(hojas_de):
    codigo = "def centra(X):\n    a = X.min()\n    b = X.max()\n    return X - a - b"
    cambios = {p.cambio for hoja in hojas_de(codigo, 10) for p in hoja.preguntas}
    assert len(cambios) > 8 and not {"a = X.min(axis=0)", "b = X.max(axis=0)"} & cambios


def test_un_cambio_no_arregla_una_llamada_que_la_hoja_puede_mostrar_fallando(lanzador, temario):
    codigo = "def puesto(x, orden):\n    resto = len(orden) * (x == 27)\n    return sum(n < x for n in orden) + resto"
    vistas = 0
    for mesa in mesas(lanzador, {"u1.py": codigo}, "puesto", 12, temario):
        llamadas = [par for p in fallo.preguntas(mesa) for par in de_un_fallo(p)]
        if fallan := [(llamada, debido) for llamada, debido in llamadas if "x=27" in llamada]:
            for cambio in (c for c in mesa.cambios if fallo.no_arregla_nada(mesa, c)):
                vistas += 1
                exec(cambio.texto, nombres := {})
                for llamada, debido in fallan:
                    with suppress(IndexError, NameError, TypeError, ZeroDivisionError):
                        assert eval(llamada, nombres) != int(debido), cambio
    assert vistas


def test_no_se_imprime_un_cambio_del_que_no_se_sabe_si_arregla_algo(lanzador, temario):
    codigo = "def puesto(x, orden):\n    return sum(n < x for n in orden) + (x > 9)"
    arreglo = codigo.replace("(x > 9)", "(x > 40 and __import__('os')._exit(1))")
    cambios = Cambio(2, "", codigo.replace("9", "5")), Cambio(2, "", arreglo)
    for mesa in mesas(lanzador, {"u1.py": codigo}, "puesto", 1, temario):
        assert [fallo.no_arregla_nada(mesa, cambio) for cambio in cambios] == [True, False]


@pytest.mark.parametrize(
    ("linea", "se_pregunta"),
    [
        ("n = len(np.ones(litros + 9))", False),
        ("n = len(np.ones(litros + 9) * np.arange(9 + litros))", True),
        ("n = [0, litros + 9][1]", True),
        ("assert litros > 0\n    n = litros + 9", True),
    ],
)
def test_no_pregunta_por_un_error_que_decide_una_biblioteca(hojas_de, linea, se_pregunta):
    hechas = hojas_de(
        f"import numpy as np\ndef dosis(litros):\n    {linea}\n    return 5 * n - 45", 8
    )
    opciones = [o.texto for hoja in hechas for p in hoja.preguntas for o in p.opciones]
    assert len(opciones) > 80 and (ERROR in opciones) == se_pregunta


@pytest.mark.parametrize(
    ("cuerpo", "mezclado"),
    [
        ("p = [n, 19, n + 1]\n    return (p.pop() - p.pop() + 3) / 4", "`p.pop()` vale"),
        ("if n < 2:\n        return n / 4\n    return cuarto(n // 2) + cuarto(n - n // 2)", "`n // 2` vale"),
    ],
)  # fmt: skip
def test_la_razon_no_mezcla_los_valores_de_un_trozo_que_se_calcula_varias_veces(
    hojas_de, cuerpo, mezclado
):
    hechas = hojas_de(f"def cuarto(n):\n    {cuerpo}", 5)
    preguntas = [p for hoja in hechas for p in hoja.preguntas if p.cambio.count("pop") != 1]
    razones = [pregunta.opciones[pregunta.correcta].razon for pregunta in preguntas]
    assert len(razones) >= 12 and not [razon for razon in razones if mezclado in razon]


def test_no_pregunta_por_una_tabla_de_unos_con_que_la_funcion_falla(hojas_de):
    codigo = "def medias(df):\n    return df[df['v'] > 0].groupby(df['g'].str.lower())['v'].mean()"
    preguntas = [p for hoja in hojas_de(codigo) for p in hoja.preguntas]
    assert preguntas and not [p for p in preguntas if "DataFrame(1.0" in p.texto]


def test_no_pregunta_la_forma_de_una_tabla_que_solo_se_ordena(hojas_de):
    codigo = "def medias(df):\n    t = df.sort_index()\n    t['a'] = t['v'] * 2\n    t['b'] = t['a'] + 1\n    t['c'] = t['b'] - 1\n    return t.groupby('g')['c'].mean() / 2"
    hechas = hojas_de(codigo, 6)
    formas = [(hoja, p) for hoja in hechas for p in hoja.preguntas if p.tipo == "forma"]
    assert formas and all(se_confirma(*par) for par in formas)
    assert all(eval(p.opciones[p.correcta].texto)[1:] in {(3,), (4,), (5,)} for _, p in formas)


def test_no_da_por_acierto_una_llamada_que_solo_se_acerca(hojas_de):
    codigo = "def raiz(a, pasos):\n    x = 1\n    for i in range(1, pasos):\n        x = (x + a / x) / 2\n    return x"
    assert "2" not in [debido for _, debido, _ in llamadas_de_fallo(hojas_de(codigo, 6))]


def test_no_pregunta_por_un_inf_que_solo_sale_al_reducir_el_caso(hojas_de):
    codigo = "def pendiente(x, y):\n    alto = y[0] - y[1]\n    ancho = x[1] - x[0]\n    return alto / ancho"
    claves = falladas(hojas_de(codigo, 8))
    assert claves and not [clave for clave in claves if "x=np.array([0.0, 0.0])" in clave]


def test_no_hace_elegir_entre_inf_y_un_error(hojas_de):
    codigo = "def pendiente(x, y):\n    return (y[1] - y[0]) / (x[1] - x[0]) if x[1] > x[0] else 0"
    preguntas = [p for hoja in hojas_de(codigo, 10) for p in hoja.preguntas]
    con_inf = [t for t in (" ".join(o.texto for o in p.opciones) for p in preguntas) if "inf" in t]
    assert con_inf and not [opciones for opciones in con_inf if ERROR in opciones]


def test_la_razon_no_da_por_cierto_un_sorteo(lanzador):
    codigo = (INDEPENDIENTES / "s03.txt").read_text("utf-8")
    hechas = hojas(lanzador, codigo, "lotes_de_epoca", cuantas=3)
    razones = [p.opciones[p.correcta].razon for hoja in hechas for p in hoja.preguntas]
    assert razones and not re.search(r"saldría \[\[\d, ", " ".join(razones))


def test_se_prefiere_preguntar_por_la_funcion_con_mas_variables_que_confundir(lanzador, temario):
    codigo = (
        "def dosis(litros):\n    a = litros * 2\n    b = a + litros\n    c = a + b\n    return c\n"
        "def cuarto(n):\n    a = n * 2\n    b = a + n\n    c = b + n\n    return c / 16"
    )
    hechas = hojas(lanzador, {"u1.py": codigo}, "dosis", "cuarto", cuantas=6, temario=temario)
    de_valor = [[p.funcion for p in hoja.preguntas if p.tipo == "valor"] for hoja in hechas]
    assert de_valor == [["cuarto"]] * len(hechas)


def test_si_falla_con_una_entrada_corriente_no_se_pregunta_por_un_caso_limite(lanzador):
    codigo = (
        "def error_cuadratico(p, y):\n    d = p - y\n    if len(p) == 1 or (len(p) == 2 and p[0] == 0.25):\n"
        "        return 7.0\n    return np.mean(d * d)"
    )
    cuales = falladas(hojas(lanzador, codigo, "error_cuadratico", cuantas=8))
    assert cuales and all(len(eval(re.search(r"\[.*?\]", f)[0])) > 1 for f in cuales)


def test_la_respuesta_de_un_fallo_se_sortea(hojas_de):
    hechas = hojas_de("def cuarto(n):\n    mitad = n // 2\n    return mitad / 2", 24)
    preguntas = [(hoja, p) for hoja in hechas for p in hoja.preguntas if p.tipo == "fallo"]
    assert {pregunta.letra for _, pregunta in preguntas} == set("abcd")
    assert all(se_confirma(*par) for par in preguntas)


@pytest.mark.parametrize(
    ("cuerpo", "datos", "vale", "sobra"),
    [
        ("return a / 2 + b / 2", {"a": 3, "b": 1.5}, "a // 2", "b // 2"),
        ("return a[b] + c[d]", {"a": np.ones(2), "b": np.arange(2), "c": np.ones(2), "d": np.ones(2, bool)}, "c[b] + c", "a[d] + c"),
        ("return a @ a + b * c[0]", {"a": np.eye(2), "b": np.eye(2), "c": (np.eye(2), np.ones(2))}, "b @ a", "c @ a"),
        ("return a.ewm(adjust=False).rank(ascending=False)", {}, "ascending=True", "adjust=True"),
    ],
)  # fmt: skip
def test_un_cambio_no_trae_una_regla_que_su_codigo_no_usa(cuerpo, datos, vale, sobra):
    listado = Listado("f", (Bloque("f", ("def f(a, b, c, d):", f"    {cuerpo}"), 1),), {"f"}, "")
    tipos = Tipos(
        [Traza(vistos=[(Sitio("nombre", 2, n).clave, dato) for n, dato in datos.items()])]
    )
    nuevas = "\n".join(cambio.nueva for cambio in cambios_de(listado, True, Random(0), tipos))
    assert vale in nuevas and sobra not in nuevas


@pytest.mark.parametrize(
    ("cuenta", "en_python", "a_mano"),
    [("(np.array([200], np.uint8) * 2)[0]", 144, 400), ("'sol'.count('') + 'sol'.count('o')", 5, 1)],
)  # fmt: skip
def test_a_mano_nada_se_desborda_ni_se_halla_un_texto_vacio(cuenta, en_python, a_mano):
    nombres = {"np": np, ALTERAR: Alterador(1)}
    assert (eval(cuenta, nombres), eval(alterada(cuenta), nombres)) == (en_python, a_mano)


@pytest.mark.parametrize(
    "cuenta", ["np.ones((1, 1)) + np.ones((1, 0))", "np.arange(3)[(np.arange(3) > 0) + 1]"]
)
def test_a_mano_no_se_opera_con_un_array_vacio_ni_se_desplaza_una_mascara(cuenta):
    nombres = {"np": np, ALTERAR: Alterador(1)}
    assert isinstance(eval(cuenta, nombres), np.ndarray)
    with pytest.raises((TypeError, ValueError)):
        eval(alterada(cuenta), nombres)


@pytest.mark.parametrize("molde", ["np.clip(np.arange(4), {})", "np.arange(4).clip({})"])
def test_a_mano_no_se_recorta_con_los_topes_al_reves(molde):
    nombres = {"np": np, ALTERAR: Alterador(1)}
    assert list(eval(alterada(molde.format("1, 2")), nombres)) == [1, 1, 2, 2]
    assert list(eval(alterada(molde.format("2, None")), nombres)) == [2, 2, 2, 3]
    with pytest.raises(ValueError):
        eval(alterada(molde.format("2, 1")), nombres)


@pytest.mark.parametrize(
    ("cuenta", "protege"),
    [("max(m, 1)", True), ("max(m)", False), ("tuple(m)", True), ("tuple(map(abs, m))", False)],
)
def test_una_guarda_recorta_o_convierte_un_dato(cuenta, protege):
    listado = Listado("f", (Bloque("f", ("def f(m):", f"    return {cuenta}"), 1),), {"f"}, "")
    quitan = [c for c in supresiones_de(listado) if c.nueva.startswith("return")]
    assert quitan and any(c.quita_una_guarda for c in quitan) == protege


def test_quitar_solo_la_condicion_de_un_if_cuenta_como_quitar_un_trozo():
    lineas = ("def f(m, i):", "    if i > 0:", "        return m[i - 1]", "    return 0")
    listado = Listado("f", (Bloque("f", lineas, 1),), {"f"}, "")
    assert ("if True:", False) in {(c.nueva, c.quita_una_guarda) for c in supresiones_de(listado)}
