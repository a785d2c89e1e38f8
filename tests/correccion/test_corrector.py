"""A quién se culpa, y cuánto cuesta cada error."""

import inspect
import json

import pytest

from autograder import cargar, referencia
from autograder.correccion import redaccion
from autograder.docente.autoria import sinteticas
from autograder.docente.autoria.catalogo import Variante
from autograder.docente.autoria.soluciones import SEMILLA_FIJA, generar
from autograder.docente.secreto import calificar_entrega
from autograder.entrega.archivos import Archivos
from autograder.errores import FalloDelCorrector
from autograder.resultado import Resultado
from autograder.trabajador.llamador import Llamador
from tests.accidentes import BIEN, NB, PLANTILLAS, PY, TODAS, con, ec
from tests.curso import OBLIGATORIAS

SIGMOIDE_MALA = "def sigmoide(z):\n    return 1 / (1 + np.exp(z))"


def calificar(archivos, *unidades, semilla=5):
    return calificar_entrega(Archivos(archivos), semilla, unidades)


def varias(**codigos):
    return sinteticas.entrega(
        cargar(), [Variante("", funcion, "", c) for funcion, c in codigos.items()]
    )


def estados(resultado):
    return {n: f.estado for n, f in resultado.funciones.items() if f.estado != "bien"}


@pytest.mark.parametrize("archivos", [PY, NB], ids=["py", "ipynb"])
def test_la_solucion_saca_100_sin_avisos(comprobar, archivos):
    for resultado in (comprobar(archivos), calificar(archivos)):
        assert (resultado.puntos, resultado.maximo, resultado.senales) == (100, 100, [])
        assert not any(funcion.consejos for funcion in resultado.funciones.values())


def test_las_plantillas_sacan_0_con_25_pendientes(comprobar):
    resultado = comprobar({f"{u}.py": cargar().plantilla(u, "py").encode() for u in OBLIGATORIAS})
    assert (resultado.puntos, list(estados(resultado).values())) == (0, ["pendiente"] * 25)


@pytest.mark.parametrize(
    "valor",
    ["0", "0.5", "True", "False", "np.zeros(3)", "[]", "a[0]", "a[-1]", "a[:2]", "np.arange(a[1])"],
)
def test_una_constante_o_un_argumento_no_da_ningun_punto(valor):
    resultado = calificar(varias(**{f: f"def {f}(*a):\n    return {valor}" for f in TODAS}))
    assert {n: f.puntos for n, f in resultado.funciones.items() if f.puntos} == {}


def test_lanzar_siempre_value_error_no_da_ningun_punto():
    assert (
        calificar(varias(**{f: f"def {f}(*a):\n    raise ValueError" for f in TODAS})).puntos == 0
    )


def test_en_el_kit_se_ve_un_solo_error_y_lo_demas_queda_bloqueado(comprobar):
    resultado = comprobar(con("sigmoide", SIGMOIDE_MALA))
    fallan = estados(resultado)
    assert (fallan.pop("sigmoide"), set(fallan.values())) == ("mal", {"bloqueada"})
    assert {"gradiente", "entrenar", "adelante"} <= set(fallan)
    assert {tuple(resultado.funciones[f].bloqueada_por) for f in fallan} == {("sigmoide",)}
    assert {resultado.funciones[f].diagnostico for f in fallan} == {None}


def test_solo_una_funcion_tambien_mira_sus_apoyos(comprobar):
    resultado = comprobar(con("sigmoide", SIGMOIDE_MALA), "entrenar")
    assert (estados(resultado), resultado.siguiente) == ({"entrenar": "bloqueada"}, "sigmoide")


def test_quien_no_usa_la_funcion_mala_responde_de_lo_suyo(comprobar):
    propia = (
        "def gradiente(X, y, w, b):\n    e = .5 + np.tanh((X @ w + b) / 2) / 2 - y\n    return {}"
    )
    for devuelve, estado in [("X.T @ e / len(y), e.mean()", "bien"), ("X.T @ e, e.sum()", "mal")]:
        archivos = varias(sigmoide=SIGMOIDE_MALA, gradiente=propia.format(devuelve))
        assert comprobar(archivos, "gradiente").funciones["gradiente"].estado == estado


# Cada función falta en dos entregas, y cualquiera que la use está escrita al menos en una.
@pytest.mark.parametrize("faltan", [TODAS[i::salto] for salto in (4, 5) for i in range(salto)])
def test_una_funcion_pendiente_cuesta_solo_sus_puntos(faltan):
    resultado = calificar(sinteticas.entrega(cargar(), pendientes=faltan))
    assert resultado.puntos == 100 - sum(resultado.funciones[f].maximo for f in faltan)
    fallan = estados(resultado)
    assert {fallan.pop(funcion) for funcion in faltan} == {"pendiente"}
    assert set(fallan.values()) <= {"bloqueada"}


def test_sin_el_archivo_de_las_unidades_anteriores_la_ultima_conserva_sus_puntos():
    resultado = calificar({"e7_red.py": PY["e7_red.py"]})
    assert resultado.puntos == resultado.por_unidad()["e7_red"].maximo


def test_una_bloqueada_con_fallo_propio_recibe_su_diagnostico():
    suma = (
        "def gradiente(X, y, w, b):\n    e = sigmoide(X @ w + b) - y\n    return X.T @ e, e.mean()"
    )
    dos = calificar(varias(sigmoide=SIGMOIDE_MALA, gradiente=suma), "e2_gradiente").funciones[
        "gradiente"
    ]
    una = calificar(varias(gradiente=suma), "e2_gradiente").funciones["gradiente"]
    assert (dos.estado, dos.puntos, dos.diagnostico) == ("bloqueada", una.puntos, una.diagnostico)
    assert una.diagnostico and 0 < una.puntos < una.maximo


@pytest.mark.parametrize(
    "codigos",
    [
        {"sigmoide": "def sigmoide(z):\n    from e1_perdida import sigmoide as s\n    return s(z)"},
        {
            "sacar_lote": "def sacar_lote(n, t, rng):\n    return lotes_de_epoca(n, t, rng)[0]",
            "lotes_de_epoca": "def lotes_de_epoca(n, t, rng):\n    return [sacar_lote(n, t, rng)]",
        },
        {
            "sigmoide": SIGMOIDE_MALA,
            # Pide al corrector, por su cuenta, la versión sana de sí misma.
            "gradiente": "def gradiente(*a):\n"
            "    from autograder.trabajador.prestamo import prestada\n"
            "    import gc\n"
            "    canal = next(o for o in gc.get_objects() if type(o).__name__ == 'Servidor').canal\n"
            "    return prestada(canal, None, 'gradiente')(*a)",
        },
    ],
)
def test_ninguna_funcion_gana_sus_puntos_con_un_prestamo(codigos):
    resultado = calificar(varias(**codigos), *codigos)
    tramposa = "gradiente" if "gradiente" in codigos else next(iter(codigos))
    assert resultado.funciones[tramposa].puntos == 0


def test_las_respuestas_publicas_memorizadas_no_valen_al_calificar(comprobar):
    casos = [c for grupo in cargar().publicos("error_cuadratico").grupos.values() for c in grupo]
    tabla = {str([a.tolist() for a in c.argumentos]): c.esperado for c in casos}
    archivos = ec(f"return {tabla}.get(str([p.tolist(), y.tolist()]), 0.0)")
    assert comprobar(archivos, "error_cuadratico").puntos == 3
    assert calificar(archivos, "error_cuadratico").puntos == 0


def test_el_resultado_se_repite_y_se_guarda_entero():
    al_azar = "def sacar_lote(n, t, rng):\n    return np.random.default_rng().integers(n, size=t)"
    archivos = varias(sacar_lote=al_azar, sigmoide=SIGMOIDE_MALA)
    resultado = calificar(archivos)
    calificar(PLANTILLAS)
    assert calificar(archivos) == resultado
    assert (
        Resultado.de_json(json.loads(json.dumps(resultado.a_json(), allow_nan=False))) == resultado
    )


def test_scipy_no_cuesta_puntos_y_se_senala_solo_donde_se_usa():
    resultado = calificar(
        con("sigmoide", "from scipy.special import expit\ndef sigmoide(z):\n    return expit(z)")
    )
    assert resultado.puntos == 100
    assert [(s.tipo, s.funcion) for s in resultado.senales] == [("biblioteca", "sigmoide")]


def test_dibujar_dentro_de_una_funcion_no_cuesta_puntos():
    archivos = ec(f"plt.plot(p)\nplt.show()\n{BIEN}", "import matplotlib.pyplot as plt")
    resultado = calificar(archivos, "error_cuadratico")
    assert (resultado.puntos, resultado.senales) == (3, [])


def test_un_fallo_de_una_comprobacion_es_del_corrector(monkeypatch):
    monkeypatch.setattr(redaccion.Ejercicio, "valores", lambda *_: 1 / 0)
    with pytest.raises(FalloDelCorrector):
        calificar(PY, "sigmoide")


def test_un_fallo_del_diagnostico_no_cambia_los_puntos(comprobar, monkeypatch):
    archivos = ec(f"p = p.clip(0.01, 0.99)\n{BIEN}")
    antes = comprobar(archivos, "error_cuadratico")
    monkeypatch.setattr(redaccion, "dictaminar", lambda *_: 1 / 0)
    despues = comprobar(archivos, "error_cuadratico")
    assert despues.puntos == antes.puntos == 2.5
    assert despues.funciones["error_cuadratico"].diagnostico is None


def test_si_pierde_puntos_por_algo_ajeno_a_su_logica_queda_en_duda():
    con_tilde = ec("return np.mean((p - y) ** (ord('á') - 223))")
    en_latin = {n: d.decode().encode("cp1252", "replace") for n, d in con_tilde.items()}
    con_otra = ec("return 0") | {"nueva.py": f"def error_cuadratico(p, y): {BIEN}".encode()}
    assert calificar(con_tilde, "e1_perdida").puntos == 12
    assert calificar(en_latin, "e1_perdida").puntos == 12
    assert "en nueva.py hay otra versión" in calificar(con_otra, "e1_perdida").dudas[0]
    mala = {
        n: d.decode().encode("cp1252", "replace") for n, d in varias(sigmoide=SIGMOIDE_MALA).items()
    }
    assert calificar(mala, "e1_perdida", "e2_gradiente").dudas == []


def test_los_puntos_de_un_error_salen_de_los_casos_fijos_sin_agotar_los_secretos(monkeypatch):
    pedidos, llamar = [], Llamador.llamar

    def anotado(llamador, casos):
        pedidos.extend(casos)
        return llamar(llamador, casos)

    monkeypatch.setattr(Llamador, "llamar", anotado)
    archivos = varias(prepara="def prepara(ventas):\n    return ventas")
    resultado = calificar(archivos, "e5_ventas", semilla=5).funciones["prepara"]
    secretos, fijos = (generar(s, "prepara", temario=cargar()) for s in (5, SEMILLA_FIJA))
    assert resultado.estado == "mal"
    assert [caso for caso in pedidos if caso in secretos.todos] == secretos.densos
    assert set(fijos.todos) <= set(pedidos)


def test_se_presta_el_apoyo_al_que_no_llega_el_caso_denso():
    """Con una categoría nueva falla antes de llamar a `escalar`, y con los demás casos, no."""
    propia = inspect.getsource(referencia.a_matrices).replace(
        "    medianas =",
        '    assert "cusco" not in set(prueba["ciudad"])\n    medianas =',
    )
    mala = "def escalar(X, referencia):\n    return X * 1.0"
    sola, con_otro_error = (
        calificar(varias(a_matrices=propia, **otras), "a_matrices").funciones["a_matrices"]
        for otras in ({}, {"escalar": mala})
    )
    assert 0 < sola.puntos == con_otro_error.puntos < sola.maximo
    assert con_otro_error.bloqueada_por == ["escalar"]
