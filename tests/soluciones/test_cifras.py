"""Los valores de referencia de las soluciones. Los que cita cada lección están en `test_citas`."""

import numpy as np
import pytest
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import datos
from autograder import referencia as ref
from datos.recetas.neurona import dos_escalas

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

PUNTO = np.array([0.2, -0.1, 0.4])
SESGO = 0.05


def cifra(esperado, decimales):
    """Es igual a todo valor que, redondeado a esos decimales, dé el esperado."""
    return pytest.approx(esperado, rel=0, abs=0.5 * 10**-decimales)


def altura(X, y, w, b):
    return ref.perdida(ref.sigmoide(X @ w + b), y)


@pytest.fixture
def neurona():
    return datos.cargar_neurona()


@pytest.fixture
def crudos():
    return datos.cargar_dos_escalas()


@pytest.fixture
def escalados(crudos):
    X, y = crudos
    return ref.escalar(X, X), y


class TestPerdida:
    @pytest.mark.parametrize(
        ("p", "esperada"),
        [
            ([0.99, 0.99, 0.01, 0.01], 0.0101),
            ([0.5] * 4, 0.6931),
            ([0.01, 0.01, 0.99, 0.99], 4.6052),
        ],
    )
    def test_fallar_con_confianza_cuesta_mucho_mas_que_dudar(self, p, esperada):
        assert ref.perdida(np.array(p), np.array([1, 1, 0, 0])) == cifra(esperada, 4)

    def test_sin_recorte_la_prediccion_perfecta_da_nan(self):
        p = y = np.array([1, 0])
        with np.errstate(all="ignore"):
            assert np.isnan(-np.mean(y * np.log(p) + (1 - y) * np.log(1 - p)))
        assert ref.perdida(p, y) == cifra(0, 10)

    @pytest.mark.parametrize(("p", "esperada"), [(0.001, 6.9), (0.0001, 9.2), (1e-10, 23.0)])
    def test_solo_el_error_cuadratico_tiene_techo(self, p, esperada):
        assert ref.perdida(np.array([p]), np.array([1])) == cifra(esperada, 1)
        assert ref.error_cuadratico(np.array([p]), np.array([1])) < 1

    def test_error_cuadratico_de_un_fallo_confiado(self):
        assert ref.error_cuadratico(np.array([0.001]), np.array([1])) == cifra(0.998, 3)

    def test_valores_de_la_sigmoide(self):
        z = np.array([-1000, -2, 0, 2, 1000])
        assert ref.sigmoide(z) == cifra([0, 0.119, 0.5, 0.881, 1], 3)


class TestGradiente:
    def test_ejemplo_resuelto(self):
        dw, db = ref.gradiente(np.array([[2, 1], [0, 3]]), np.array([1, 0]), np.zeros(2), 0)
        assert [*dw, db] == [-0.5, 0.5, 0]

    def test_gradiente_en_el_primer_punto(self, neurona):
        dw, _ = ref.gradiente(*neurona, PUNTO, SESGO)
        assert dw == cifra([-0.1394857, 0.14293227, 0.0484271], 8)
        assert ref.gradiente(*neurona, PUNTO, 0.17095777)[1] == cifra(0.03743041, 8)

    def test_el_numerico_coincide_con_dos_evaluaciones_por_peso(self, neurona):
        visitados = []

        def f(w):
            visitados.append(w)
            return altura(*neurona, w, SESGO)

        dw, _ = ref.gradiente(*neurona, PUNTO, SESGO)
        assert np.abs(ref.gradiente_numerico(f, PUNTO) - dw).max() < 1e-10
        assert len(visitados) == 2 * len(PUNTO)

    @pytest.mark.parametrize(
        ("peso", "perdida", "dw"),
        [(10, 0.0628, [-0.0067, -0.0028, 0.0041]), (-10, 8.0274, [-0.7963, 0.0155, 0.0704])],
    )
    def test_empujon_de_una_neurona_confiada(self, neurona, peso, perdida, dw):
        X, _ = neurona
        y, w = (X[:, 0] > 0).astype(int), np.array([peso, 0, 0])
        assert altura(X, y, w, 0) == cifra(perdida, 4)
        assert ref.gradiente(X, y, w, 0)[0] == cifra(dw, 4)

    def test_perdida_exacta_de_la_neurona_que_falla(self, neurona):
        X, _ = neurona
        assert np.logaddexp(0, 10 * np.abs(X[:, 0])).mean() == cifra(8.0930, 4)


class TestPaso:
    @pytest.mark.parametrize(
        ("tasa", "esperada"), [(0, 0.648283), (0.5, 0.628465), (-0.5, 0.670710)]
    )
    def test_el_gradiente_apunta_cuesta_arriba(self, neurona, tasa, esperada):
        dw, _ = ref.gradiente(*neurona, PUNTO, SESGO)
        assert altura(*neurona, *ref.paso(PUNTO, SESGO, dw, 0, tasa)) == cifra(esperada, 6)

    @pytest.mark.parametrize("tasa", [1e-3, 0.01, 0.1])
    def test_sin_escalar_diverge(self, crudos, tasa):
        assert ref.diverge(ref.entrenar(*crudos, tasa, 200)[2])

    def test_sin_escalar_la_tasa_de_una_diezmilesima_es_caotica(self, crudos):
        """Dónde cae justo la última pérdida depende del redondeo de cada procesador."""
        historial = ref.entrenar(*crudos, 1e-4, 200)[2]
        assert sum(ref.diverge(historial[:fin]) for fin in range(101, 201)) > 75

    @pytest.mark.parametrize(
        ("tasa", "esperada"), [(1e-5, 0.6930), (1e-4, 0.6920), (0.01, 0.6175), (0.1, 0.5544)]
    )
    def test_escalando_ninguna_tasa_diverge(self, escalados, tasa, esperada):
        historial = ref.entrenar(*escalados, tasa, 200)[2]
        assert historial[-1] == cifra(esperada, 4)
        assert not ref.diverge(historial)

    def test_escalar_gana_once_veces_mas(self, crudos, escalados):
        sin_escalar = ref.entrenar(*crudos, 1e-5, 200)[2][-1]
        escalando = ref.entrenar(*escalados, 0.1, 200)[2][-1]
        assert sin_escalar == cifra(0.6806, 4)
        assert np.log(2) - sin_escalar == cifra(0.0126, 4)
        assert np.log(2) - escalando == cifra(0.139, 3)
        assert (np.log(2) - escalando) / (np.log(2) - sin_escalar) == cifra(11, 0)

    def test_casi_todo_el_trabajo_se_hace_al_principio(self, escalados):
        historial = ref.entrenar(*escalados, 0.1, 1000)[2]
        assert historial[:201:40] == cifra([0.6931, 0.5858, 0.5639, 0.5574, 0.5552, 0.5544], 4)
        assert historial[200] - historial[1000] == cifra(0.00058, 5)

    @pytest.mark.parametrize(
        ("vueltas", "pesos", "perdida"),
        [
            (200, [0.699, 1.0106], 0.5544),
            (201, [0.6997, 1.0115], 0.5543),
            (1000, [0.763, 1.0924], 0.5538),
            (5000, [0.763, 1.0925], 0.5538),
            (20_000, [0.763, 1.0925], 0.5538),
        ],
    )
    def test_pesos_segun_las_vueltas(self, escalados, vueltas, pesos, perdida):
        w, _, historial = ref.entrenar(*escalados, 0.1, vueltas)
        assert w == cifra(pesos, 4)
        assert historial[-1] == cifra(perdida, 4)

    def test_sesgo_tras_201_vueltas(self, escalados):
        assert ref.entrenar(*escalados, 0.1, 201)[1] == cifra(0.171, 3)

    def test_con_tasa_60_los_pesos_cambian_de_signo(self, escalados):
        esperado = [0.6931, 2.1362, 1.0199, 1.6548, 4.7848, 2.6199, 1.5089, 0.6832]
        assert ref.entrenar(*escalados, 60, 7)[2] == cifra(esperado, 4)
        signos = [np.sign(ref.entrenar(*escalados, 60, vueltas)[0][0]) for vueltas in (2, 3, 4)]
        assert signos == [1, -1, 1]

    @pytest.mark.parametrize(
        ("filas", "hallados", "verdaderos"),
        [
            (500, [0.5796, 0.6495], [0.6082, 0.7504]),
            (5000, [0.635, 0.8078], [0.5972, 0.8005]),
            (50_000, [0.594, 0.8179], [0.6008, 0.7991]),
        ],
    )
    def test_error_de_muestreo(self, filas, hallados, verdaderos):
        X, y = dos_escalas(filas, np.random.default_rng(0))
        assert ref.entrenar(ref.escalar(X, X), y, 4, 60)[0] == cifra(hallados, 4)
        assert X.std(axis=0) * [0.002, 0.8] == cifra(verdaderos, 4)


class TestLotes:
    def test_los_lotes_de_32_llegan_casi_al_mismo_sitio(self, escalados):
        w, b = ref.entrenar_con_lotes(*escalados, 0.1, 201, 32, np.random.default_rng(7))
        assert w == cifra([0.7054, 1.0285], 4)
        assert altura(*escalados, w, b) == cifra(0.5547, 4)

    def test_un_lote_no_puede_superar_los_datos(self, escalados):
        with pytest.raises(ValueError, match="600 filas de un total de 500"):
            ref.entrenar_con_lotes(*escalados, 0.1, 1, 600, np.random.default_rng(7))


@pytest.fixture(scope="module")
def particion():
    """La partición estratificada 75/25 de la lección."""
    visitas = ref.prepara(ref.carga_limpia(datos.RUTA_VENTAS))
    prueba = visitas.groupby("compro").sample(frac=0.25, random_state=0)
    return visitas.drop(prueba.index), prueba


class TestVentas:
    def test_salen_28_columnas(self, particion):
        assert [X.shape for X in ref.a_matrices(*particion)] == [(2310, 28), (770, 28)]

    @pytest.mark.parametrize(
        ("vueltas", "auc"), [(100, 0.7108), (500, 0.7163), (1500, 0.7167), (3000, 0.7167)]
    )
    def test_auc_segun_las_vueltas(self, particion, vueltas, auc):
        entrena, prueba = particion
        p = ref.probabilidad_de_compra(entrena, prueba.drop(columns="compro"), 0.5, vueltas)
        assert roc_auc_score(prueba["compro"], p) == cifra(auc, 4)

    def test_empata_con_scikit_learn(self, particion):
        entrena, prueba = particion
        numeros = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
        categorias = make_pipeline(
            SimpleImputer(strategy="most_frequent"), OneHotEncoder(handle_unknown="ignore")
        )
        columnas = make_column_transformer(
            (numeros, ref.NUMERICAS), (categorias, ref.CATEGORICAS), sparse_threshold=0
        )
        modelo = make_pipeline(columnas, LogisticRegression(max_iter=1000))
        modelo.fit(entrena, entrena["compro"])

        suyo = roc_auc_score(prueba["compro"], modelo.predict_proba(prueba)[:, 1])
        nuestro = roc_auc_score(prueba["compro"], ref.probabilidad_de_compra(entrena, prueba))
        assert abs(nuestro - suyo) < 0.002
        assert ref.a_matrices(entrena, prueba)[1] == pytest.approx(columnas.transform(prueba))


class TestSoftmax:
    def test_solo_importan_las_diferencias(self):
        S = ref.softmax(np.array([[2, 1, 0], [1002, 1001, 1000], [-998, -999, -1000]]))
        assert S.ravel() == cifra([0.665, 0.245, 0.090] * 3, 3)

    def test_solo_cuenta_la_clase_correcta(self):
        assert ref.entropia_cruzada(np.array([0.1, 0.85, 0.05]), 1) == cifra(0.16, 2)
        assert ref.entropia_cruzada(np.array([0.9, 0.001, 0.099]), 1) == cifra(6.9, 1)

    def test_el_gradiente_es_s_menos_y(self):
        Z, etiquetas = np.random.default_rng(0).normal(size=(5, 4)), np.array([2, 0, 0, 1, 2])
        medido = ref.gradiente_numerico(
            lambda z: ref.entropia_cruzada(ref.softmax(z), etiquetas), Z
        )
        assert ref.gradiente_softmax(ref.softmax(Z), etiquetas) == cifra(medido, 9)


def aciertos_en_digitos(semilla, para_entrenar):
    X, y = datos.cargar_digitos()
    rng = np.random.default_rng(semilla)
    entrena, prueba = np.split(rng.permutation(len(y)), [para_entrenar])
    capas = ref.iniciar_red([64, 32, 10], rng)
    capas = ref.entrenar_red(capas, X[entrena] / 16, y[entrena], 1, 10, 32, rng)
    return np.mean(ref.predecir(capas, X[prueba] / 16) == y[prueba])


class TestRed:
    def test_ejemplo_resuelto(self):
        capas = [(np.array([[0]]), np.zeros(1)), (np.array([[1, -1]]), np.zeros(2))]
        activaciones = ref.adelante(capas, np.array([[2]]))
        (oculta, _), (salida, _) = ref.atras(capas, activaciones, np.array([0]))
        assert activaciones[-1][0] == cifra([0.731, 0.269], 3)
        assert salida[0] == cifra([-0.134, 0.134], 3)
        assert oculta[0] == cifra([-0.269], 3)

    @pytest.mark.parametrize("tamanos", [[4, 3], [4, 6, 3], [4, 6, 5, 2, 3]])
    def test_cada_gradiente_coincide_con_el_numerico(self, tamanos):
        rng = np.random.default_rng(0)
        capas = [(W, rng.normal(size=b.shape)) for W, b in ref.iniciar_red(tamanos, rng)]
        X, etiquetas = rng.normal(size=(7, 4)), rng.integers(3, size=7)
        gradientes = ref.atras(capas, ref.adelante(capas, X), etiquetas)
        for nivel, parte in np.ndindex(len(capas), 2):

            def f(valores, nivel=nivel, parte=parte):
                copia = [list(capa) for capa in capas]
                copia[nivel][parte] = valores
                return ref.entropia_cruzada(ref.adelante(copia, X)[-1], etiquetas)

            medido = ref.gradiente_numerico(f, capas[nivel][parte])
            assert gradientes[nivel][parte] == cifra(medido, 9)

    def test_la_red_aprende_xor_y_una_neurona_no(self):
        X, y = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0])
        rng = np.random.default_rng(0)
        capas = ref.entrenar_red(ref.iniciar_red([2, 8, 2], rng), X, y, 1, 2000, 4, rng)
        assert ref.entrenar(X, y, 1, 2000)[2][-1] == cifra(0.6931, 4)
        assert ref.predecir(capas, X).tolist() == y.tolist()

    def test_un_ensayo_con_el_25_por_ciento_apartado(self):
        assert 100 * aciertos_en_digitos(0, 1347) == cifra(97.8, 1)

    def test_la_red_de_la_leccion_supera_el_95_por_ciento(self):
        aciertos = [aciertos_en_digitos(semilla, 1440) for semilla in range(9)]
        assert aciertos[0] > 0.95
        assert np.median(aciertos) > 0.95
        assert min(aciertos) > 0.935
