"""Cada cifra del texto de una lección sale de una cuenta, o de sus propios experimentos.

Una función por unidad escribe las frases con los valores recién calculados. Deben estar tal cual en
la lección y, una vez tachadas, no puede quedar en ella ningún número con decimales o de dos cifras.
"""

import re
from itertools import accumulate, combinations

import numpy as np
import pytest
from numpy import array, exp, log

import datos
from autograder import referencia as r
from tests.soluciones.lectura import UNIDADES, celdas_de_texto, con

MONEDA = f"{log(2):.4f}"


def lista(valores, formato="g"):
    return ", ".join(f"{valor:{formato}}" for valor in np.ravel(valores))


def costo(p, y=1):
    return r.perdida(np.atleast_1d(p), np.atleast_1d(y))


def si(condicion, frase):
    """Una frase que afirma una cota: solo vale si se cumple."""
    assert condicion, frase
    return frase


def impreso(experimento, patron):
    return re.search(patron, experimento.salida)[1]


def e0_numpy():
    yield f"20 y 25 grados, y hubo 22 y 21, fallaste por 2 y por 4: por {r.distancia_media(array([20, 25]), array([22, 21])):g} de"
    yield f"1, 4 tiene media {np.mean([1, 4])} y queda {lista(r.centrar_columnas(array([[1], [4]])))}"
    yield f"3 quesos a 10 soles: pagas 2 · 1 + 3 · 10 = {array([2, 3]) @ [1, 10]}"
    yield f"3 · 2 + 4 · 5 = {r.lista_de_compras(array([[3], [4]]), array([2, 5]))[0]}"


def e1_perdida():
    yield f"vale {np.e:.3f}, y"
    yield f"Con $z = 0$ la sigmoide da {r.sigmoide(0)}"
    yield f"$z = 2$ da 1 / (1 + {exp(-2):.3f}) = {r.sigmoide(2):.3f}"
    yield f"$z = -2$, lo que falta hasta 1: {r.sigmoide(-2):.3f}"
    yield si(np.log(np.finfo(float).max) < 1000, "$z = -1000$, la exponencial no cabe")
    for nombre, p in list(con("e1_perdida", "modelos").modelos.items())[:3]:
        yield f"| {nombre} | {lista(p)} | -ln {p[0]} | {costo(p, [1, 1, 0, 0]):.4f} |"
    yield f"el {MONEDA}, que es ln 2"
    yield si(costo(0.9, 0) > costo(0.5, 0) > costo(0.01, 0), "[x] p = 0.9")
    yield f"1 - p = 0.1, y pagas -ln 0.1 = {costo(0.9, 0):.1f}"
    yield f"de 0.001, el error es (0.001 - 1)² = {r.error_cuadratico(array([0.001]), 1):.3f}. La entropía cruzada cobra {costo(0.001):.1f}"
    yield f"sigue subiendo: {costo(0.001):.1f}, {costo(0.0001):.1f}, {costo(1e-10):.0f}."


def e2_gradiente():
    p, q = r.sigmoide(1), r.sigmoide(2 * 0.51)
    (dw,), db = r.gradiente(array([[2]]), array([1]), array([0.5]), 0)
    yield f"$x = 2$, $w = 0.5$, $b = 0$ e $y = 1$ sale $z = 1$, $p = {p:.3f}$ y $c = {costo(p):.4f}$"
    yield f"vale {r.gradiente_numerico(costo, array([p]))[0]:.3f}. Es negativa"
    yield f"{p:.3f} · {1 - p:.3f} = {r.gradiente_numerico(lambda z: r.sigmoide(z[0]), array([1]))[0]:.3f}"
    yield f"{p:.3f} - 1 = {db:.3f}"
    yield f"{db:.3f} · 2 = {dw:.3f}"
    yield f"en 0.01, el costo debería bajar unos {-dw / 100:.4f}, y en efecto pasa de {costo(p):.4f} a {costo(q):.4f}"
    yield "p = 0.8 y su dato es x = -2"
    yield f"[x] {r.gradiente(array([[-2]]), array([0]), array([0]), log(4))[0][0]:.1f}"
    X, y = array([[2, 1], [0, 3]]), array([1, 0])
    yield f"predice {r.sigmoide(0)} para todo"
    for i in (0, 1):
        dw, db = r.gradiente(X[[i]], y[[i]], np.zeros(2), 0)
        yield f"| ({lista(X[i])}) | {y[i]} | {db} | ({lista(dw)}) |"
    dw, db = r.gradiente(X, y, np.zeros(2), 0)
    yield f"| media | | {db:g} | ({lista(dw)}) | Así que $dw = ({lista(dw)})$ y $db = {db:g}$"
    yield f"$h = 0.1$ sale ({3.1**2:.2f} - {2.9**2:.2f}) / 0.2 = {r.gradiente_numerico(lambda w: w[0] ** 2, array([3]), 0.1)[0]:g}"
    e = con("e2_gradiente", "derivado")
    yield f"dan ({lista(e.derivado, '.4f')})"
    yield si(
        abs(r.gradiente_numerico(e.altura, e.punto) - e.derivado).max() < 1e-10, "menos de 1e-10"
    )
    e = con("e2_gradiente", "facil")
    bien, mal = (r.gradiente(e.X, e.facil, array([w, 0, 0]), 0)[0][0] for w in (10, -10))
    yield "(10, 0, 0) acierta y confía; otra con (-10, 0, 0) falla"
    yield f"pérdida de {impreso(e, 'acierta +pérdida ([.0-9]+)')}, y la derivada de su primer peso es {bien:.4f}"
    yield si(mal / bien > 100, f"recibe {mal:.4f}, más de cien veces")
    yield f"sale {e.costo:.4f} por el recorte; la exacta es {np.logaddexp(0, 10 * abs(e.X[:, 0])).mean():.4f}"


def e3_paso():
    e = con("e3_paso", "pendiente")
    w, dw = e.punto[0], e.pendiente[0]
    yield f"valía {w} y su derivada era {dw:.4f}. Con tasa 0.5 pasa a valer {w} - 0.5 · ({dw:.4f}) = {r.paso(w, 0, dw, 0, 0.5)[0]:.2f}"
    yield "Desde {}, restar baja la pérdida a {} y sumar la sube a {}".format(
        *re.findall(r"\d\.\d+", e.salida)
    )
    e = con("e3_paso", "cerro")
    yield f"daremos {len(e.cerro.bajar(e.eje, '', e.avanzar, tasa=1)) - 1} pasos"
    X, y = datos.cargar_dos_escalas()
    E = r.escalar(X, X)
    finales, _, curva = r.entrenar(E, y, 0.1, 2000)
    yield f"siempre ln 2 = {curva[0]:.4f}"
    yield f"ronda los {round(X[:, 0].mean(), -2):g} soles, y la satisfacción, que ronda el {round(2 * X[:, 1].mean()) / 2}"
    m = array([[500], [1100]])
    yield f"500 y 1100 tienen media {m.mean():g} y desviación {m.std():g}, y se convierten en {lista(r.escalar(m, m)).replace(',', ' y')}"
    yield f"uno de 1400, se mide con la misma regla y da {lista(r.escalar(array([[1400]]), m))}"
    m = array([[2000], [2100], [2200]])
    yield si(
        r.escalar(m, m)[0] < 0,
        "media 800. Hoy llegan tres clientes, con montos de 2000, 2100 y 2200",
    )
    yield si(
        not r.diverge([0.69, 2.1, 0.6]) and r.diverge([0.69, 0.5, 0.8]),
        "0.69, 2.1, 0.6 no diverge; 0.69, 0.5, 0.8, sí",
    )
    e, cruda = con("e3_paso", "versiones"), r.entrenar(X, y, 1e-5, 200)[2]
    yield si(e.salida.count("diverge") == 3, "tres tasas divergen")
    yield f"apenas llega a {impreso(e, '1e-05 +([.0-9]+)')}"
    yield f"tasa 0.1 llega a {e.curva[-1]:.4f}: baja {(log(2) - e.curva[-1]) / (log(2) - cruda[-1]):.0f} veces más"
    yield f"tasa 0.1, casi todo el trabajo se hace al principio: 40 vueltas bajan la pérdida de {MONEDA} a {curva[40]:.4f}, y 200 la dejan en {curva[200]:.4f}"
    yield f"Llegar a 1000 solo gana {curva[200] - curva[1000]:.4f}"
    yield si(np.min(con("e3_paso", "camino").camino) < 0, "Con tasa 60")
    yield "cerca de {:.1f} y {:.1f}".format(*con("e3_paso", "efectos").efectos * [300, 1])
    yield f"se detiene en {finales[0]:.3f} y {finales[1]:.4f}"
    yield f"*estas* {len(X)} filas"
    filas = array(
        [re.findall(r"\d\.\d+", linea) for linea in con("e3_paso", "efectos").salida.splitlines()],
        float,
    )
    yield "Con 500 filas, el peor peso se desvía {:.2f}; con 5000, {:.2f}; con 50 000, {:.2f}".format(
        *abs(filas[:, :2] - filas[:, 2:]).max(axis=1)
    )


def e4_lotes():
    *medias, ultima = sorted(map(np.mean, combinations([1, 2, 4, 5], 2)))
    yield f"dan {lista(medias)} y {ultima}"
    yield "100 filas y lotes de 30. ¿Cuántos pasos das en 2 épocas?"
    yield f"[x] {2 * len(r.lotes_de_epoca(100, 30, np.random.default_rng(0)))}"
    yield f"cerca del {100 * (1 - 20 / 500) ** 25:.0f} %"
    e = con("e4_lotes", "finales")
    yield f"Tras {e.paradas[-1]} pasos, las {len(e.X)} filas dejan la pérdida en {impreso(e, 'filas: pérdida ([.0-9]+)')}"
    yield f"los lotes de 32, cerca de {impreso(e, '32: +pérdida ([.0-9]+)')}"
    yield f"el {100 * 32 / len(e.X):.0f} % de las filas"
    yield f"el de las {len(e.X)} filas"


def e4b_pandas():
    tabla, limpia = r.PRESTAMOS, con("e4b_pandas", "limpia").limpia
    yield f"valen ahora {limpia['dias'][2]:g}, la media"
    yield f"{tabla['estante'].nunique()} maneras de escribir {limpia['estante'].nunique()} estantes"


def e5_ventas():
    visitas = con("e5_ventas", "visitas").visitas
    yield f"| 2024-02-10 | 120 | 4 | 0 | 0 | {120 / 4:g} | 1 | | 2024-05-03 | 250 | 10 | | 1 | {250 / 10:g} | 2 |"
    yield f"Quedan {len(visitas)} visitas"
    m = np.median([10, 20, 90])
    c = array([[10], [20], [m], [90]])
    yield f"10, 20, un hueco y 90, el hueco pasa a ser {m:g}. La columna completa tiene media {c.mean():g} y desviación {c.std():.2f}"
    yield f"({m:g} - {c.mean():g}) / {c.std():.2f} = {r.escalar(c, c)[2, 0]:.2f}"
    yield f"{len(r.NUMERICAS)} columnas numéricas y {visitas[r.CATEGORICAS].nunique().sum()} categorías dan {r.a_matrices(visitas, visitas)[0].shape[1]} columnas"
    e = con("e5_ventas", "auc")
    yield f"al azar da {e.auc(np.zeros(len(e.futuro)))} y"
    yield f"0.9 y 0.4 y las demás 0.6 y 0.2, hay tres parejas bien ordenadas de cuatro: {np.mean(array([[0.9], [0.4]]) > [0.6, 0.2])}"
    yield f"llega a {e.auc(e.estimadas):.4f}"
    yield f"logras el {e.logradas[len(e.logradas) // 2]:.0f} % de"
    tuyo, suyo = map(float, re.findall(r"0\.\d+", con("e5_ventas", "suyas").salida))
    yield si(abs(tuyo - suyo) < 0.002, "menor que 0.002")
    yield si(
        abs(float(impreso(e, " 500 vueltas: AUC (.+)")) - tuyo) < 0.001, "entre 500 y 3000 vueltas"
    )


def e6_softmax():
    z = array([2, 1, 0])
    S, dz = r.softmax(z), r.gradiente_softmax(r.softmax(z)[None], array([1]))[0]
    for j in range(3):
        yield f"| {j} | {z[j]} | {exp(z[j]):.3f} | {S[j]:.3f} |"
        yield f"| {j} | {S[j]:.3f} | {int(j == 1)} | {dz[j]:.3f} |"
    yield f"| total | | {exp(z).sum():.3f} | {S.sum():.3f} |"
    yield si(np.allclose(r.softmax(z + 1000), S), "1002, 1001 y 1000")
    yield f"(0.10, 0.85, 0.05) y la clase era la 1, pagas -ln 0.85 = {r.entropia_cruzada([0.1, 0.85, 0.05], 1):.2f}"
    yield f"0.001, pagarías {r.entropia_cruzada([0.999, 0.001], 1):.1f}"
    yield f"ln 10 = {r.entropia_cruzada(np.full(10, 0.1), 1):.4f}"
    antes, despues = (r.entropia_cruzada(r.softmax(z + [0, h, 0]), 1) for h in (0, 0.01))
    yield f"ln {exp(z).sum():.3f} - 1 = {antes:.3f}"
    yield f"subes 0.01 el logit de la clase 1, el costo pasa de {antes:.4f} a {despues:.4f}"
    yield si(sum([0.2, 0.5, 0.3]) == 1, "(0.2, 0.5, 0.3)")


def e7_red():
    def parametros(capas):
        return sum(W.size + b.size for W, b in capas)

    def diminuta(peso):
        return [(array([[peso]]), np.zeros(1)), (array([[1, -1]]), np.zeros(2))]

    def digitos(semilla, tamanos):
        azar, e = np.random.default_rng(semilla), con("e7_red", "examen")
        estudio, examen = np.split(azar.permutation(len(e.digitos)), [len(e.estudio)])
        red = r.entrenar_red(
            r.iniciar_red(tamanos, azar), e.imagenes[estudio], e.digitos[estudio], 1, 10, 32, azar
        )
        return 100 * np.mean(r.predecir(red, e.imagenes[examen]) == e.digitos[examen])

    e, clase = con("e7_red", "examen"), array([0])
    formas = [" × ".join(map(str, W.shape)) for W, _ in e.etapas[0]]
    yield f"64-32-10 tiene una $W$ de {formas[0]} y otra de {formas[1]}: con los sesgos, {parametros(e.etapas[0])} números"
    yield f"Con 64 entradas es 1/8 = {64**-0.5}"
    _, A, S = activaciones = r.adelante(diminuta(0), array([[2]]))
    (dW1, dZ1), (dW2, dZ2) = r.atras(diminuta(0), activaciones, clase)
    a, s, error, dA = lista(A), lista(S, ".3f"), lista(dZ2, ".3f"), f"{dZ2 @ [1, -1]:.3f}"
    yield f"$\\sigma(0) = {a}$"
    yield f"los logits son ({lista(A * [1, -1])}), y las probabilidades, ({s})"
    yield f"({s}) - (1, 0) = ({error})"
    yield f"entró {a}, así que su $dW$ es {a} · ({error}) = ({lista(dW2, '.3f')})"
    yield f"{dZ2[0]:.3f} · 1 + {dZ2[1]:.3f} · (-1) = {dA}"
    yield f"{dA} · {a} · (1 - {a}) = {dZ1[0]:.3f}"
    yield f"2 · ({dZ1[0]:.3f}) = {lista(dW1, '.3f')}"
    yield "ese peso 0.01, la pérdida pasa de {:.4f} a {:.4f}".format(
        *(r.entropia_cruzada(r.adelante(diminuta(w), array([[2]]))[-1], clase) for w in (0, 0.01))
    )
    ensayo = con("e7_red", "ensayo")
    fallos = [float(linea.split()[-1]) for linea in ensayo.salida.splitlines()[1:]]
    yield si(
        len(fallos) == 6 and max(fallos) < 1e-8, "seis diferencias deben quedar por debajo de 1e-8"
    )
    yield f"los {parametros(ensayo.ensayo)} parámetros costó {2 * parametros(ensayo.ensayo)} pasadas"
    yield "32 filas pasa por la red 64-16-10"
    yield f"[x] {r.iniciar_red([64, 16, 10], e.azar)[0][0].shape}"
    yield f"Con {len(e.estudio)} filas y lotes de 32, una época son {len(r.lotes_de_epoca(len(e.estudio), 32, e.azar))} pasos"
    yield f"(0.1, 0.7, 0.2), la respuesta es {np.argmax([0.1, 0.7, 0.2])}"
    yield f"se queda en {con('e7_red', 'xor').curva[-1]:.4f}"
    espirales = con("e7_red", "fotos")
    yield f"{len(espirales.X)} puntos en dos espirales entrelazadas. Entrenaremos con 480 y examinaremos con los otros {len(espirales.X) - 480}"
    recta, *_, red = map(int, re.findall(r"(\d+) %", espirales.salida))
    yield si(recta <= 70, "no pasa del 70 %")
    yield si(red > 95, "por encima del 95 %")
    yield f"Son {len(e.digitos)} dígitos"
    yield f"de 0 a {datos.cargar_digitos()[0].max():g}; los dividimos entre 16 y quedan {e.imagenes.shape[1]} columnas"
    yield f"con {len(e.estudio)} imágenes y se examinará con las otras {len(e.examen)}"
    aciertos = [digitos(semilla, [64, 32, 10]) for semilla in range(7)]
    yield si(e.aciertos[-1] > 95 and np.median(aciertos) > 95, "suele superar el 95 %")
    yield si(93.5 < min(aciertos) <= max(aciertos) < 99.5, "entre el 94 % y el 99 %")
    yield si(
        abs(np.median([digitos(s, [64, 10]) for s in range(7)]) - np.median(aciertos)) < 2,
        "casi empata",
    )
    yield f"1347 imágenes y varias semillas. El último lote de cada época tendrá solo {1347 % 32} filas"


def e8_mejoras():
    def velocidades(*gradientes):
        pasos = accumulate(gradientes, lambda v, dw: r.paso_con_momento(0, dw, v, 1, 0.9)[1])
        return "{:g}, {:g} y {:g}".format(*pasos)

    pendiente = r.sigmoide(0) * (1 - r.sigmoide(0))
    yield si(pendiente**-10 > 1e6, f"vale {pendiente}. Tras 10 capas")
    Z = array([-2, 0, 3])
    yield f"(-2, 0, 3) dan ({lista(r.activar_relu(Z))})"
    yield f"(5, 6, -7)$, sale $dZ = ({lista(r.atras_relu(array([5, 6, -7]), Z))})$"
    yield f"la mejor época es la {r.mejor_epoca([9, 5, 6, 7, 4], 2)}"
    yield f"la mejor es la {r.mejor_epoca([9, 5, 6, 7, 4], 3)}"
    castigo, dW = r.penalizacion_l2(array([3, -4]), 0.1)
    yield f"(3, -4) y fuerza 0.1, el castigo es 0.05 · (9 + 16) = {castigo}, y su gradiente, ({lista(dW)})"
    e = con("e8_mejoras", "ajenas")
    yield f"de {e.X.shape[1]} columnas inventadas, solo 2 tienen que ver con la respuesta, y le damos apenas 150 filas"
    yield si(
        float(impreso(e, "validación ([.0-9]+)")) > log(2) + 0.1, f"muy por encima de {MONEDA}"
    )
    yield si(e.ajenas[-1] < min(e.ajenas) + 0.02, "casi no vuelve a subir")
    yield f"inercia 0.9 y un gradiente que vale siempre 1, pasa por {velocidades(1, 1, 1)}"
    yield f"entre 1 y -1, pasa por {velocidades(1, -1, 1)}"
    w, u, q = r.paso_adam(0, 20, 0, 0, 1, 1)
    yield f"de 20, sale $u = {u:g}$ y $q = {q:g}$; corregidos, $U = {u / 0.1:g}$ y $Q = {q / 0.001:g}$. El cociente es 20 / 20 = {-w:g}"
    yield si(abs(r.paso_adam(0, 0.02, 0, 0, 1, 1)[0] - w) < 1e-5, "de 0.02 se movería lo mismo")
    e = con("e8_mejoras", "rodar")
    yield si(e.cerro.X[:, 0].std().round() == 8, "una columna por 8")
    sin, *mejores = (float(eje.get_title().split()[-1]) - e.cerro.alturas.min() for eje in e.ejes)
    yield si(max(mejores) < sin / 3, "mucho más cerca del fondo")


def prosa(unidad):
    """Sin el código, que se ejecuta en otra prueba, las fórmulas ni las opciones incorrectas."""
    texto = re.sub(r"(?s)```.*?```|\$\$.*?\$\$", "", "\n".join(celdas_de_texto(unidad)))
    return " ".join(re.sub(r"(?m)^- \[ \].*", "", texto).split())


@pytest.mark.parametrize("unidad", UNIDADES)
def test_toda_cifra_del_texto_esta_calculada(unidad):
    texto = resto = prosa(unidad)
    frases = list(globals()[unidad]())
    assert [frase for frase in frases if frase not in texto] == []
    for frase in frases:
        inicio = texto.index(frase)
        resto = resto[:inicio] + " " * len(frase) + resto[inicio + len(frase) :]
    sueltas = re.finditer(r"`[^`]*`|(\d+\.\d+|\d\d+|\de-\d)", resto)
    assert [texto[max(s.start() - 30, 0) : s.end()] for s in sueltas if s[1]] == []


def test_la_red_gana_a_una_capa_por_25_puntos_en_las_espirales_con_otras_semillas():
    X, y = datos.cargar_espirales()

    def aciertos(tamanos, azar):
        red = r.entrenar_red(r.iniciar_red(tamanos, azar), X[:480], y[:480], 1, 300, 32, azar)
        return 100 * np.mean(r.predecir(red, X[480:]) == y[480:])

    for azar in map(np.random.default_rng, (1, 2, 3)):
        assert aciertos([2, 16, 16, 2], azar) >= aciertos([2, 2], azar) + 25
