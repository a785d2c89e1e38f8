"""Las relaciones generales, con el catálogo vaciado para que no sea él quien acierte."""

import pytest

from autograder import cargar
from autograder.docente.autoria import fuentes
from autograder.docente.autoria.catalogo import Variante
from autograder.temario import Temario
from autograder.temario.casos import ErrorConocido
from benchmarks.variantes import corregir


def envuelta(funcion, expresion):
    """La función de referencia, como `buena`, dentro de otra que la estropea."""
    datos = cargar().funciones[funcion]
    codigo = (
        fuentes.solo_codigo(datos.unidad, cargar()).split(f"\ndef {funcion}(")[1].split("\n\n\n")[0]
    )
    nueva = f"def buena({codigo}\n\ndef {funcion}({', '.join(datos.parametros)}):\n"
    nueva += f"    r = lambda: buena({', '.join(datos.parametros)})\n    return {expresion}"
    return corregir(Variante(datos.unidad, funcion, "", nueva))


@pytest.mark.parametrize(
    ("funcion", "expresion", "nombre"),
    [
        ("perdida", "-r()", "signo_invertido"),
        ("perdida", "r() * len(y)", "suma_en_vez_de_media"),
        ("perdida", "r() / len(y)", "divide_dos_veces"),
        ("perdida", "r() / np.log(10)", "logaritmo_en_base_10"),
        ("perdida", "r() * 2", "factor_2_de_mas"),
        ("perdida", "r() * 100", "factor_constante"),
        ("perdida", "round(r(), 3)", "redondea"),
        ("perdida", "buena(y, p)", "argumentos_intercambiados"),
        ("perdida", "print(r())", "falta_return"),
        ("error_cuadratico", "buena(p[:, None], y)", "columna_contra_vector"),
        ("error_cuadratico", "(p - y) ** 2", "falta_promediar"),
        ("gradiente", "r()[::-1]", "par_intercambiado"),
        ("gradiente", "r()[0]", "falta_una_parte"),
        ("gradiente", "r()[0][:, None], r()[1]", "dimension_de_mas"),
        ("gradiente", "r()[0], r()[1] + 0.1", "desplazamiento_constante"),
        ("gradiente", "r()[0], np.cos(r()[1])", "revisa_db"),
        ("gradiente_numerico", "r() * h", "multiplica_por_el_paso"),
        ("paso", "buena(w, b, dw, db, -tasa)", "signo_invertido"),
        ("entrenar", "buena(X, y, tasa, vueltas + 1)", "una_vuelta_de_mas"),
        ("entrenar", "buena(X, y, tasa, vueltas - 1)", "una_vuelta_de_menos"),
        ("entrenar", "*r()[:2], r()[2][1:]", "falta_el_primero"),
        ("escalar", "X", "devuelve_el_argumento"),
        ("softmax", "buena(Z.T).T", "eje_equivocado"),
        ("softmax", "r() * (np.abs(Z).max() < 500)", "falla_con_extremos"),
        ("one_hot", "r().T", "resultado_traspuesto"),
        ("prepara", "r().assign(visita_numero=7)", "revisa_columna_visita_numero"),
        ("atras", "r()[::-1]", "orden_invertido"),
        (
            "atras",
            "[(np.cos(W), np.cos(b)) for W, b in r()[:-1]] + r()[-1:]",
            "revisa_las_capas_ocultas",
        ),
        ("sigmoide", "np.exp(z) ^ 2", "potencia_con_circunflejo"),
        ("sigmoide", "no_existe", "nombre_no_definido"),
    ],
)
def test_nombra_un_error_sin_catalogar(monkeypatch, funcion, expresion, nombre):
    monkeypatch.setattr(Temario, "errores_conocidos", lambda _, funcion: [])
    assert envuelta(funcion, expresion).diagnostico == nombre


def test_sin_causa_reconocible_muestra_la_entrada_y_no_da_nombre():
    resultado = envuelta("perdida", "np.sin(r()) + p[0]")
    assert (resultado.diagnostico, len(resultado.evidencia.filas)) == (None, 1)
    assert "Con p = [" in resultado.mensaje
    assert "esperado" in resultado.mensaje


def test_si_encajan_dos_errores_del_catalogo_no_elige(monkeypatch):
    conocido = envuelta("error_cuadratico", "np.mean(np.abs(p - y))").diagnostico
    errores = cargar().errores_conocidos("error_cuadratico")
    gemelos = [ErrorConocido("otro", "", "", e.salidas) for e in errores]
    monkeypatch.setattr(Temario, "errores_conocidos", lambda _, funcion: errores + gemelos)
    assert conocido
    assert envuelta("error_cuadratico", "np.mean(np.abs(p - y))").diagnostico is None
