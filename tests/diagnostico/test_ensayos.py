"""Un error que nadie catalogó se localiza con retoques del propio código."""

import ast

import pytest

from autograder import Temario, cargar
from autograder.diagnostico.retoques import retoques
from autograder.docente.autoria import catalogo, sinteticas
from autograder.docente.secreto import calificar_entrega
from autograder.entrega.archivos import Archivos
from autograder.trabajador.llamador import Llamador
from tests.diagnostico.apoyo import estropeada, intento, variante

SESGO_FUERA = """
def entrenar_con_lotes(X, y, tasa, vueltas, tamano, rng):
    w, b, db = np.zeros(X.shape[1]), 0.0, 0.0
    for _ in range(vueltas):
        lote = sacar_lote(len(X), tamano, rng)
        dw, db = gradiente(X[lote], y[lote], w, b)
        w = w - tasa * dw
    b = b - tasa * db
    return w, b
"""
DOS_DESCUIDOS = """
def predecir(capas, X):
    clases = []
    for fila in adelante(capas, X)[-1]:
        mejor = 0
        for j in range(len(fila) - 1):
            if fila[j] > fila[mejor]:
                mejor = j
    clases.append(mejor)
    return np.array(clases)
"""


@pytest.fixture
def ensayados(monkeypatch):
    """Los códigos que se llegan a probar."""
    codigos, ensayar = [], Llamador.con_codigo
    monkeypatch.setattr(Llamador, "con_codigo", lambda *a: codigos.append(a[1]) or ensayar(*a))
    return codigos


@pytest.mark.parametrize(
    ("cambios", "senala", "dice"),
    [
        (("entrenar_con_lotes", "y[lote]", "y"), "gradiente(X[lote], y, w, b)", "parte de y"),
        (("entrenar", "X.shape[1]", "len(X)"), "«len(X)»", "len cuenta las filas"),
        (("entrenar", "dw, db = g", "db, dw = g"), "«db, dw»", "orden contrario"),
        (("escalar", "axis=0", "axis=1"), "referencia.mean(axis=1)", "los demás sitios"),
        (("gradiente", "X @ w", "X * w"), "«X * w»", "¿Es * lo que va ahí, o @?"),
        (("entrenar_con_lotes", "[lote]", "(lote)"), "«X(lote)»", "con corchetes"),
        (("gradiente", "X.T @", "X @"), "«X @ error»", "trasponer"),
        (("lotes_de_epoca", "i + tamano", "tamano"), "orden[i : tamano]", "no su longitud"),
        (("sacar_lote", "raise", "return"), "return ValueError", "con raise"),
        (("sacar_lote", "tamano > n", "tamano < n"), "«tamano < n»", "o >?"),
        (("carga_limpia", "%d/%m", "%d/%M"), "%d/%M/%Y", "%M no es lo mismo que %m"),
        (("diverge", "not np", "not (np", "[0]", "[0])"), "«not (np.isfinite", "el not"),
        (("sigmoide", "    return", "    z = np.tanh(z)\n    return"), "z = np.tanh(z)", "sobra"),
    ],
)
def test_senala_el_trozo_que_hay_que_cambiar(cambios, senala, dice):
    resultado = intento(estropeada(*cambios))
    assert senala in resultado.explicacion
    assert dice in resultado.explicacion
    assert len(resultado.diagnosticos) == 1


def test_el_lugar_es_la_linea_senalada_y_el_mensaje_es_el_mismo_al_calificar():
    en_el_kit = intento(SESGO_FUERA)
    assert en_el_kit.diagnostico == "falta_sangria"
    assert en_el_kit.lugar.linea - en_el_kit.inicio.linea == 6
    archivos = Archivos(sinteticas.entrega_minima(variante(SESGO_FUERA), cargar()))
    en_clase = calificar_entrega(archivos, 7, ("entrenar_con_lotes",))
    suyo = en_clase.funciones["entrenar_con_lotes"]
    assert (suyo.explicacion, suyo.evidencia) == (en_el_kit.explicacion, en_el_kit.evidencia)


def test_encuentra_dos_descuidos_seguidos():
    assert intento(DOS_DESCUIDOS).diagnosticos == ["falta_sangria", "limite_equivocado"]


def test_un_retoque_se_combina_con_un_error_del_catalogo():
    codigo = estropeada("gradiente", "X.T @", "X @", "np.mean(error)", "np.sum(error)")
    assert intento(codigo).diagnosticos[1:] == ["db_sin_promediar"]


def test_un_error_devuelto_se_cuenta_una_vez_tambien_detras_de_otro():
    resultado = intento(estropeada("sacar_lote", "raise", "return", "False", "True"))
    assert resultado.diagnosticos == ["con_reemplazo", "acepta_lote_mayor"]
    assert resultado.explicacion.endswith("2) Devuelves el error con return. Lánzalo con raise.")


def test_no_tapa_un_error_con_otro():
    """Con `=` en vez de `+=` ya no salta nada, y sale lo mismo que con un error del catálogo."""
    codigo = estropeada("entrenar", "historial.append(", "historial += (")
    assert intento(codigo).diagnosticos == ["recorre_un_numero"]


def test_un_error_del_catalogo_no_cuesta_ningun_ensayo(ensayados):
    assert intento(estropeada("perdida", "-np.mean", "-np.sum")).estado == "mal"
    assert ensayados == []


def test_el_retoque_que_acierta_no_sustituye_a_la_funcion(ensayados, comprobar, monkeypatch):
    monkeypatch.setattr(Temario, "errores_conocidos", lambda _, funcion: [])
    entrega = sinteticas.entrega(cargar(), [variante(estropeada("sigmoide", "1 + np", "2 + np"))])
    con = comprobar(entrega, "sigmoide", "gradiente").funciones
    assert ensayados
    assert "Revisa ese 2" in con["sigmoide"].explicacion
    assert (con["sigmoide"].estado, con["gradiente"].estado) == ("mal", "bloqueada")


def test_un_retoque_que_no_termina_detiene_la_busqueda(ensayados):
    resultado = intento("""
        def error_cuadratico(p, y):
            i = total = 0
            while i < len(p):
                total += np.cos(p[i] + y[i])
                i += 1
            return total
    """)
    assert (resultado.estado, resultado.diagnostico) == ("mal", None)
    assert 1 < len(set(ensayados)) < 10


def test_todo_retoque_de_una_respuesta_correcta_es_python_y_no_toca_el_original():
    total = 0
    for respuesta in catalogo.bases(cargar()):
        (funcion,) = (n for n in ast.parse(respuesta.codigo).body if isinstance(n, ast.FunctionDef))
        antes = ast.dump(funcion)
        for retoque in retoques(funcion):
            ast.parse(ast.unparse(retoque.aplicado(funcion)))
            total += 1
        assert ast.dump(funcion) == antes
    assert total > 1000
