"""Las preguntas. Cada clave la confirma `benchmarks.confirmar`, que no usa el corrector."""

import re
from dataclasses import replace

import numpy as np
import pytest

from autograder import cargar
from autograder.control.hoja import MINIMO
from autograder.control.pagina import RENGLONES_CON_LETRA_MINIMA
from autograder.control.preguntas import fallo, guarda
from benchmarks.control import INDEPENDIENTES, se_confirma
from tests.control.apoyo import ESCALAR, GRADIENTE, SIGMOIDE, de_un_fallo, hojas, mesas, trabajo_de

SOFTMAX = "def softmax(Z):\n    e = np.exp(Z)\n    return e / e.sum(axis=-1, keepdims=True)\n"
LOTES = """def lotes_de_epoca(n, tamano, rng):
    orden = rng.permutation(n)
    lotes = []
    for i in range(0, n, tamano):
        lotes.append(orden[i:i + tamano])
    return lotes
"""
LECCION = '''def cuenta(palabra, lista):
    """Cuántas veces está palabra en lista."""
    ### BEGIN SOLUTION
    return lista.count(palabra)
    ### END SOLUTION
'''
CASOS = """from autograder import caso

def cuenta(rng):
    return [caso("sol", rng.choice(["sol", "mar", "luz"], n).tolist()) for n in (3, 4, 5, 6, 7, 8)]
"""


def preguntas_de(hechas):
    for hoja in hechas:
        assert MINIMO <= len(hoja.preguntas) <= 6 and hoja.renglones <= RENGLONES_CON_LETRA_MINIMA
        for pregunta in hoja.preguntas:
            assert se_confirma(hoja, pregunta), pregunta
            assert all(opcion.razon for opcion in pregunta.opciones)
    return [pregunta for hoja in hechas for pregunta in hoja.preguntas]


@pytest.mark.parametrize("unidad", ["e1", "e2", "e3", "e4", "e5", "e6", "e7"])
def test_cada_unidad_da_una_hoja_con_su_clave_cierta(lanzador, unidad):
    codigo = (INDEPENDIENTES / "s02.txt").read_text("utf-8")
    funciones = cargar().seleccion([unidad])
    assert {p.funcion for p in preguntas_de(hojas(lanzador, codigo, *funciones))} <= set(funciones)


def test_si_la_que_cuenta_no_cabe_se_pregunta_por_las_suyas_que_usa(lanzador):
    codigo = (INDEPENDIENTES / "s02.txt").read_text("utf-8")
    preguntadas = {
        p.funcion for p in preguntas_de(hojas(lanzador, codigo, "probabilidad_de_compra"))
    }
    assert preguntadas <= set(trabajo_de(codigo).nombradas("probabilidad_de_compra"))
    assert {p.funcion for p in preguntas_de(hojas(lanzador, codigo, "gradiente"))} == {"gradiente"}


def test_el_confirmador_rechaza_una_clave_falsa(lanzador):
    (hoja,) = hojas(lanzador, ESCALAR, "escalar")
    assert not any(
        se_confirma(hoja, replace(p, correcta=p.correcta - 1 if p.correcta else 3))
        for p in hoja.preguntas
    )


def test_una_sola_linea_basta_y_la_hoja_siguiente_trae_otras(lanzador):
    una, otra = hojas(lanzador, SIGMOIDE, "sigmoide", cuantas=2)
    assert len({p.texto for p in preguntas_de([una, otra])}) == len(una.preguntas + otra.preguntas)


def test_la_misma_semilla_da_la_misma_hoja(lanzador):
    una, otra = (hojas(lanzador, SIGMOIDE + GRADIENTE, "gradiente") for _ in range(2))
    assert una == otra


def test_ninguna_respuesta_es_lo_que_pide_el_enunciado(lanzador):
    preguntas = preguntas_de(hojas(lanzador, SIGMOIDE + GRADIENTE, "gradiente", cuantas=4))
    assert {"valor", "cambio", "efecto"} <= {p.tipo for p in preguntas}
    for pregunta in preguntas:
        sin_cambio = re.findall(
            r"Sin el cambio saldría (.*)\.$", pregunta.opciones[pregunta.correcta].razon
        )
        assert bool(sin_cambio) == bool(pregunta.cambio)
        assert not set(sin_cambio) & {opcion.texto for opcion in pregunta.opciones}
        if pregunta.tipo in ("valor", "forma"):
            assert pregunta.tema.endswith((" p", " error")) and "`" not in pregunta.enunciado


def test_pregunta_por_la_linea_que_protege_de_un_caso_limite(lanzador):
    hechas = hojas(lanzador, ESCALAR, "escalar", cuantas=6)
    preguntas_de(hechas)
    guardas = [(h.bloques[0].inicio, p) for h in hechas for p in h.preguntas if p.tipo == "guarda"]
    assert guardas
    assert all(p.opciones[p.correcta].texto == f"La línea {inicio + 4}" for inicio, p in guardas)


def test_los_numeros_de_las_opciones_no_delatan_la_guarda(lanzador):
    codigo = """def escalar(X, referencia):
    X = X * 1.0
    media = referencia.mean(axis=0)
    centrada = X - media
    desviacion = referencia.std(axis=0)
    for j in range(len(media)):
        if max(referencia[:, j]) == min(referencia[:, j]):
            desviacion[j] = 1
    inversa = 1 / desviacion
    escalada = centrada * inversa
    copia = escalada + 0
    return copia
"""
    hechas = [p for mesa in mesas(lanzador, codigo, "escalar", 6) for p in guarda.preguntas(mesa)]
    lineas = {tuple(sorted(int(o.texto.split()[-1]) for o in p.opciones)) for p in hechas}
    assert len(lineas) > 1 and all(len(set(np.diff(suyas))) == 1 for suyas in lineas)
    # Quitar un `max` que no recorta nada no es quitar una guarda.
    razones = {p.opciones[p.correcta].razon.split("`")[1] for p in hechas}
    assert razones <= {"if False:", "pass"}


@pytest.mark.parametrize("si", ["if 0 in desviacion:", "if(0 in desviacion) :"])
@pytest.mark.parametrize(("despues", "hace_falta"), [("+ (desviacion == 0)", False), ("", True)])
def test_no_protege_de_nada_la_linea_de_un_if_que_sobra_entero(lanzador, si, despues, hace_falta):
    codigo = f"""def escalar(X, referencia):
    media = referencia.mean(axis=0)
    centrada = X - media
    desviacion = referencia.std(axis=0)
    {si}
        divisor = np.where(desviacion == 0, 1, desviacion)
    else:
        divisor = desviacion {despues}
    escalada = centrada / divisor
    return escalada
"""
    preguntas = preguntas_de(hojas(lanzador, codigo, "escalar", cuantas=6))
    assert any(p.tipo == "guarda" for p in preguntas) == hace_falta


def test_de_un_codigo_erroneo_pregunta_donde_falla_y_no_ensena_el_arreglo(lanzador):
    hechas = hojas(lanzador, SOFTMAX, "softmax", cuantas=4)
    fallos = [(hoja, p) for hoja in hechas for p in hoja.preguntas if p.tipo == "fallo"]
    assert len(fallos) == 4 and all(se_confirma(*par) for par in fallos)
    # Falla con un número enorme, pero también acierta con alguno: verlo no dice la respuesta.
    otras = (next(fallo.preguntas(mesa)) for mesa in mesas(lanzador, SOFTMAX, "softmax", 24))
    enormes = [p.letra for p in otras if all("1000" in llamada for llamada, _ in de_un_fallo(p))]
    assert set(enormes) - {"c"}
    con_suma = "def error_cuadratico(p, y):\n    d = p - y\n    return np.sum(d ** 2)\n"
    cambios = {
        p.cambio for p in preguntas_de(hojas(lanzador, con_suma, "error_cuadratico", cuantas=8))
    }
    assert (
        len(cambios) > 8
        and not {"return np.mean(d ** 2)", "return np.sum(d ** 2) / len(p)"} & cambios
    )


@pytest.mark.parametrize("sorteo", ["rng.permutation(n)", "np.random.permutation(n)"])
def test_ninguna_opcion_depende_del_azar(lanzador, sorteo):
    hechas = hojas(
        lanzador, LOTES.replace("rng.permutation(n)", sorteo), "lotes_de_epoca", cuantas=2
    )
    assert all(se_confirma(h, p) for h in hechas for p in h.preguntas for _ in range(5))
    assert sum(len(hoja.preguntas) for hoja in hechas) >= (2 * MINIMO if "rng" in sorteo else 1)


def test_no_pregunta_lo_que_trae_la_memoria_sin_iniciar(lanzador):
    codigo = "def one_hot(etiquetas, clases):\n    Y = np.empty((len(etiquetas), clases))\n    Y[:] = 0\n    Y[np.arange(len(Y)), etiquetas] = 1\n    return Y\n"
    preguntas = preguntas_de(hojas(lanzador, codigo, "one_hot", cuantas=4))
    assert not [p for p in preguntas if "np.empty" in p.tema and p.tipo == "valor"]
    assert not [
        p for p in preguntas if p.tema.endswith("Y[:] = 0 pass") and "forma" not in p.enunciado
    ]


def test_una_tabla_con_columnas_repetidas_no_da_una_forma_falsa(lanzador):
    codigo = "import pandas as pd\ndef prepara(ventas):\n    t = ventas[['monto', 'unidades']]\n    doble = pd.concat([t, t], axis=1)\n    corta = doble.head(2)\n    media = t.mean()\n    return corta\n"
    hechas = hojas(lanzador, codigo, "prepara", cuantas=2)
    assert all(se_confirma(h, p) for h in hechas for p in h.preguntas) and hechas[0].preguntas


@pytest.mark.parametrize(
    "linea", ["while True: z = z", "import os; os._exit(1)", "raise SystemExit"]
)
def test_una_funcion_que_no_responde_no_estropea_las_demas(lanzador, linea):
    (hoja,) = hojas(lanzador, f"def sigmoide(z):\n    {linea}\n{ESCALAR}", "sigmoide", "escalar")
    assert {pregunta.funcion for pregunta in preguntas_de([hoja])} == {"escalar"}


@pytest.mark.parametrize(
    "suya",
    [
        "def cuenta(palabra, lista):\n    n = 0\n    for p in lista:\n        if p == palabra:\n            n += 1\n    return n\n",
        "cuenta = lambda palabra, lista: sum(1 for p in lista if p == palabra)",
    ],
)
def test_sirve_para_un_temario_de_python_basico(lanzador, tmp_path, suya):
    (tmp_path / "u1").mkdir()
    (tmp_path / "temario.toml").write_text('titulo = "Listas"')
    (tmp_path / "u1.py").write_text(f"# %% [markdown]\n# # Listas\n\n# %%\n{LECCION}", "utf-8")
    (tmp_path / "u1/casos.py").write_text(CASOS)
    (hoja,) = hojas(lanzador, {"u1.py": suya}, "cuenta", temario=cargar(tmp_path))
    assert "count" not in repr(preguntas_de([hoja]))
