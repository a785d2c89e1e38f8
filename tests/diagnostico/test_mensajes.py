"""Lo que lee quien comete dos errores, o uno que lanza una excepción."""

import json
import re
from pathlib import Path

import pytest

from autograder import cargar
from autograder.cli import main
from autograder.docente.autoria import sinteticas
from autograder.temario import Temario
from tests.diagnostico.apoyo import estropeada, intento, variante
from tests.instalacion import escribir

SUMA_SIN_SIGNO = estropeada("perdida", "-np.mean", "np.sum")
AL_REVES = estropeada("entrenar", "gradiente(X, y, w, b)", "gradiente(w, b, X, y)")


@pytest.fixture
def orden(tmp_path, monkeypatch, capsys):
    """Da una orden en un kit con todo resuelto, salvo esos intentos."""

    def orden(texto, *codigos):
        escribir(Path("ejercicios"), sinteticas.entrega(cargar(), map(variante, codigos)))
        capsys.readouterr()
        main(texto.split())
        return " ".join(capsys.readouterr().out.split())

    monkeypatch.chdir(tmp_path)
    main(["iniciar", "."])
    return orden


def test_la_terminal_y_el_json_dan_los_dos_errores_por_orden(orden):
    texto = orden("comprobar --solo perdida", SUMA_SIN_SIGNO)
    assert "1) Tu resultado es exactamente -3 veces el esperado, y hay 3 filas." in texto
    assert "2) Sumas la pérdida de todas las filas" in texto
    (datos,) = json.loads(orden("comprobar --json --solo perdida", SUMA_SIN_SIGNO))[
        "funciones"
    ].values()
    assert datos["diagnostico"] == "signo_invertido"
    assert datos["diagnosticos"] == ["signo_invertido", "suma_en_vez_de_media"]


def test_se_culpa_a_la_llamada_y_no_a_la_funcion_que_esta_bien(orden):
    texto = orden("comprobar --solo entrenar", AL_REVES)
    assert "> dw, db = gradiente(w, b, X, y)" in texto
    assert "Pasas w donde va X, b donde va y, X donde va w" in texto
    assert "Arregla la llamada, no gradiente." in texto
    assert "traspuest" not in texto
    assert "e2_gradiente.py" not in texto


def test_pista_sin_nombre_ayuda_con_la_primera_funcion_que_falla(orden):
    assert orden("pista", SUMA_SIN_SIGNO).startswith("Vas por perdida. Pista 1 de 3")


def test_con_todo_bien_y_la_sigmoide_de_la_leccion_no_queda_ningun_aviso(orden):
    texto = orden("comprobar", estropeada("sigmoide"))
    assert "100 / 100 puntos" in texto
    assert "overflow" not in texto


def test_al_recalificar_se_dice_a_quien_le_cambia_la_nota_y_cuanto(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for de_ana in (SUMA_SIN_SIGNO, estropeada("perdida")):
        for quien, codigo in (("ana", de_ana), ("luis", SUMA_SIN_SIGNO)):
            escribir(Path("entregas", quien), sinteticas.entrega_minima(variante(codigo), cargar()))
        capsys.readouterr()
        main(
            ["calificar", "entregas", "--salida", "notas", "--unidades", "todas", "--procesos", "1"]
        )
    cambios = capsys.readouterr().out.partition("Notas que cambian: 1.")[2]
    assert re.search(r"ana\W+de [\d.,]+ a 12 \(\+[\d.,]+\)", cambios)
    assert "Últimas notas que cambiaron" in Path("notas/informe.html").read_text("utf-8")


def test_un_aviso_que_no_viene_de_la_leccion_si_se_cuenta():
    resultado = intento(estropeada("error_cuadratico", "    return", "    np.log(0.0)\n    return"))
    assert resultado.estado == "bien"
    assert "divide by zero" in resultado.mensaje


@pytest.mark.parametrize(
    ("cambios", "nombres"),
    [
        (("perdida", "-np.mean", "np.sum"), {"signo_invertido", "suma_en_vez_de_media"}),
        (
            ("gradiente", "dw, db", "db, -dw"),
            {"par_intercambiado", "signo_invertido"},
        ),
        (
            ("gradiente", "dw, db", "dw * len(y), db + 1"),
            {"suma_en_vez_de_media", "desplazamiento_constante"},
        ),
        (
            ("gradiente_softmax", "(S - Y) / n", "(Y - S).T / n"),
            {"resultado_traspuesto", "signo_invertido"},
        ),
    ],
)
def test_dos_relaciones_se_componen_sin_catalogo(monkeypatch, cambios, nombres):
    monkeypatch.setattr(Temario, "errores_conocidos", lambda _, funcion: [])
    assert set(intento(estropeada(*cambios)).diagnosticos) == nombres


def test_dos_errores_del_catalogo_se_componen():
    codigo = estropeada("gradiente", "X @ w + b", "X @ w", "/ len(y)", "/ len(w)")
    assert intento(codigo).diagnosticos == ["falta_el_sesgo", "divide_entre_columnas"]


def test_sin_causa_dice_lo_que_esta_bien_y_muestra_la_entrada_mas_pequena():
    resultado = intento("def error_cuadratico(p, y):\n    return np.cos(p + y).prod()")
    assert resultado.diagnostico is None
    assert "Ya cumple «Devuelve un solo número»" in resultado.mensaje
    assert [entrada.count(",") for entrada in resultado.evidencia.entrada] == [0, 0]
    assert len(resultado.evidencia.filas) == 1


def test_la_traza_entra_en_un_ayudante_y_da_las_formas_y_los_tipos():
    resultado = intento("""
        def puntuar(datos, pesos):
            return pesos @ datos

        def gradiente(X, y, w, b):
            error = sigmoide(puntuar(X, w) + b) - y
            return X.T @ error / len(y), error.mean()
    """)
    traza = "\n".join(resultado.evidencia.traza)
    assert traza.index("en gradiente:") < traza.index("en puntuar:\n  > return pesos @ datos")
    assert "pesos: array de decimales (2,)\n    datos: array de decimales (3, 2)" in traza
    assert "autograder" not in resultado.mensaje


EN_CADENA = """df["sin_compra_previa"] = 0
    df[df["fecha_ultima_compra"].isna()]["sin_compra_previa"] = 1"""
INDICADOR = 'df["sin_compra_previa"] = df["fecha_ultima_compra"].isna().astype(int)'
SORTEO = "rng.choice(n, size=tamano, replace=False)"


@pytest.mark.parametrize(
    ("cambios", "nombre", "dice"),
    [
        (("perdida", "np.log(p)", "np.ln(p)"), "atributo_inexistente", "sí existe es np.log"),
        (("sacar_lote", SORTEO, "rng.randint(n)"), "atributo_inexistente", "es rng.integers"),
        (("iniciar_red", "normal(size=(d, k))", "randn(d, k)"), None, "es rng.standard_normal"),
        (
            ("entrenar", "    historial = [", "    perdida = perdida(y, y)\n    historial = ["),
            "nombre_tapado",
            "Al asignar algo a perdida",
        ),
        (("prepara", INDICADOR, EN_CADENA), "asignacion_encadenada", "tabla.loc[filas, columna]"),
        (("perdida", "    return", "\treturn"), "error_de_sintaxis", "tabuladores y espacios"),
        (("perdida", "    return", "   \xa0return"), "error_de_sintaxis", "de no separación"),
        (
            ("lotes_de_epoca", "rng.permutation(n)", "rng.shuffle(range(n))"),
            "range_no_se_modifica",
            "does not support item assignment». Intentas barajar o cambiar un range",
        ),
        (("gradiente_numerico", "f(mas)", "f(mas, i)"), None, "a la función que recibes"),
        (("a_matrices", "column_stack", "hstack"), None, "distinto número de ejes"),
        (("softmax", "keepdims", "keepdim"), "argumentos_de_la_llamada", "escribir keepdims?"),
        (("prepara", "isna().astype", "isna.astype"), "falta_llamar", "delante de .astype"),
        (("paso", "return", "v = {}; return v[0],"), "clave_inexistente", "de un diccionario"),
        (("probabilidad_de_compra", '"compro"', '"compró"'), None, "sí existe es compro"),
        (("probabilidad_de_compra", "w, b, _", "w, b"), "desempaqueta_mal", "(w, b, historial)"),
        (("probabilidad_de_compra", "to_numpy()", "to_numpy"), None, "le faltan los paréntesis"),
        (("sigmoide", "return 1 /", "print(uno) or 1 /"), None, "no tiene ningún return"),
    ],
)
def test_una_excepcion_se_explica_en_espanol(cambios, nombre, dice):
    resultado = intento(estropeada(*cambios))
    assert dice in resultado.explicacion
    assert nombre in (None, resultado.diagnostico)


def test_un_error_de_sintaxis_en_un_cuaderno_dice_como_empieza_su_celda(comprobar):
    rota = variante(estropeada("perdida", "1 - 1e-12)", "1 - 1e-12) 2"))
    perdida = comprobar(sinteticas.entrega(cargar(), [rota], formato="ipynb"), "perdida").funciones[
        "perdida"
    ]
    assert (perdida.lugar.linea, perdida.lugar.comienzo) == (2, perdida.inicio.comienzo)
    assert "def perdida" in perdida.lugar.comienzo


@pytest.mark.parametrize(
    ("codigo", "falso"),
    [
        (
            "def diverge(historial):\n    if historial[-1] > historial[0]:\n        return True",
            "mismo valor",
        ),
        (
            "def diverge(historial):\n    if not np.isfinite(historial[-1]):\n        return True",
            "mismo valor",
        ),
        ("def perdida(p, y):\n    return np.cos(p).prod() * (y.max() < 5)", "No usas y"),
        ("def sigmoide(z):\n    return np.array([1 / (1 + np.exp(-z)) for x in z])", "su media"),
    ],
)
def test_no_afirma_lo_que_no_ha_comprobado(codigo, falso):
    resultado = intento(codigo)
    assert resultado.estado == "mal"
    assert falso not in resultado.mensaje


@pytest.mark.parametrize(
    ("codigo", "nombre"),
    [
        ("def perdida(p, y):\n    return np.cos(p).prod()", "ignora_y"),
        ("def perdida(p, y):\n    return 0.7", "devuelve_una_constante"),
    ],
)
def test_si_lo_afirma_cuando_es_cierto(codigo, nombre):
    assert intento(codigo).diagnostico == nombre
