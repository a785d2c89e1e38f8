"""Un error que nadie catalogó se localiza con retoques del propio código."""

import ast
from itertools import product

import pytest

from autograder import Temario, cargar
from autograder.diagnostico.fuente import compilado
from autograder.diagnostico.retoques import retoques
from autograder.diagnostico.retoques.retoque import Arbol
from autograder.docente.autoria import catalogo, sinteticas
from autograder.docente.secreto import calificar_entrega
from autograder.entrega.archivos import Archivos
from benchmarks.variantes import corregir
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


@pytest.mark.parametrize(
    ("cambios", "senala", "dice"),
    [
        (("entrenar_con_lotes", "y[lote]", "y"), "gradiente(X[lote], y, w, b)", "parte de y"),
        (("entrenar", "X.shape[1]", "len(X)"), "«len(X)»", "len cuenta las filas"),
        (("entrenar", "dw, db = g", "db, dw = g"), "«db, dw»", "orden contrario"),
        (("escalar", "axis=0", "axis=1"), "referencia.mean(axis=1)", "los demás sitios"),
        (("gradiente", "X @ w", "X * w"), "«X * w»", "no es el producto de matrices"),
        (("entrenar_con_lotes", "[lote]", "(lote)"), "«X(lote)»", "con corchetes"),
        (("gradiente", "X.T @", "X @"), "«X @ error»", "trasponer"),
        (("lotes_de_epoca", "i + tamano", "tamano"), "orden[i : tamano]", "no su longitud"),
        (("sacar_lote", "raise", "return"), "return ValueError", "con raise"),
        (("sacar_lote", "tamano > n", "tamano < n"), "«tamano < n»", "en qué sentido"),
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


@pytest.mark.parametrize("semilla", [None, 7])
@pytest.mark.parametrize(
    ("cambios", "nombre", "linea"),
    [
        (("perdida", "-np.mean", "-np.sum"), "suma_en_vez_de_media", "return -np.sum"),
        (("gradiente", "np.mean(error)", "np.sum(error)"), "db_sin_promediar", "db = np.sum"),
        (("entrenar", "b, historial", "b, historial[-1]"), "historial_incompleto", "return w, b"),
        (("paso", "return w - tasa * dw", "w -= tasa * dw\n    return w"), "modifica_argumento", "w -="),
    ],
)  # fmt: skip
def test_un_error_del_catalogo_trae_su_linea(cambios, nombre, linea, semilla):
    resultado = corregir(variante(estropeada(*cambios)), semilla)
    assert resultado.diagnosticos == [nombre]
    (senalada,) = resultado.lineas
    assert senalada.codigo.startswith(linea)
    assert linea in resultado.codigo.split("\n")[resultado.lugar.linea - resultado.inicio.linea]
    assert str(senalada) in resultado.mensaje


def test_a_quien_llena_el_historial_no_se_le_dice_que_no_lo_llena():
    resultado = intento(estropeada("entrenar", "b, historial", "b, historial[-1]"))
    assert resultado.explicacion.startswith("El historial que devuelves no trae")


def test_si_no_se_sabe_la_linea_no_se_da_ninguna():
    resultado = intento("def error_cuadratico(p, y):\n    a = p + y\n    return np.cos(a).prod()")
    assert (resultado.estado, resultado.lugar, resultado.lineas) == ("mal", None, [])


@pytest.mark.parametrize(
    "cambios",
    [
        ("perdida", "np.log(p) + (1", "np.log(p) * (1"),
        ("gradiente", "p - y", "p * y"),
        ("diverge", "[-1]", "[0]"),
    ],
)
def test_si_basta_un_cambio_no_se_dicen_dos_causas(cambios):
    resultado = intento(estropeada(*cambios))
    assert (resultado.estado, len(resultado.diagnosticos)) == ("mal", 1)


def test_dos_partes_con_otra_forma_no_son_una_parte_que_falta():
    codigo = "def gradiente(X, y, w, b):\n    return X @ w + b, X.T @ y"
    assert "solo una parte" not in intento(codigo).mensaje


def test_el_retoque_que_acierta_no_sustituye_a_la_funcion(comprobar, monkeypatch):
    monkeypatch.setattr(Temario, "errores_conocidos", lambda _, funcion: [])
    entrega = sinteticas.entrega(cargar(), [variante(estropeada("sigmoide", "1 + np", "2 + np"))])
    con = comprobar(entrega, "sigmoide", "gradiente").funciones
    assert "Revisa ese 2" in con["sigmoide"].explicacion
    assert (con["sigmoide"].estado, con["gradiente"].estado) == ("mal", "bloqueada")


def test_un_retoque_que_no_termina_no_detiene_la_busqueda():
    resultado = intento("""
        def error_cuadratico(p, y):
            i = total = 0
            while i < len(p):
                total += (p[i] - y[i]) ** 2
                i += 1
            return total / len(p) + i
    """)
    assert "¿Hace falta i?" in resultado.explicacion


def test_todo_retoque_de_una_respuesta_correcta_es_python_y_no_toca_el_original():
    total = 0
    for respuesta, con_arrays in product(catalogo.bases(cargar()), (True, False)):
        arbol = Arbol(ast.parse(respuesta.codigo))
        antes = ast.dump(arbol.raiz)
        for retoque in retoques(arbol, {}, con_arrays):
            ast.parse(ast.unparse(arbol.con(retoque).raiz))
            saca_un_break = retoque.clase in ("sangria_de_mas", "va_antes_del_bucle")
            assert compilado(arbol.con(retoque)) or saca_un_break
            total += 1
        assert ast.dump(arbol.raiz) == antes
    assert total > 1000
