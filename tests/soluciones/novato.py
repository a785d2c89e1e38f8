"""El curso resuelto solo con lo que las lecciones muestran, en el orden en que lo muestran."""

import numpy as np
import pandas as pd

from autograder import referencia

CATEGORICAS, NUMERICAS = referencia.CATEGORICAS, referencia.NUMERICAS


def pesos_en_cero(X):
    return np.zeros(X.shape[1])


def distancia_media(a, b):
    return np.mean(np.abs(a - b))


def centrar_columnas(X):
    medias = np.mean(X, axis=0)
    return X - medias


def repartir_filas(X):
    return X / np.sum(X, axis=1, keepdims=True)


def cuenta_por_cliente(cantidades, precios, envio):
    return cantidades @ precios + envio


def lista_de_compras(recetas, pedidos):
    return recetas.T @ pedidos


def con_tope(v, tope):
    copia = v.astype(float)
    copia[copia > tope] = tope
    return copia


def uno_por_fila(M, columnas):
    return M[np.arange(len(M)), columnas]


def tirar_dados(cuantos, rng):
    return rng.integers(1, 7, size=cuantos)


def sigmoide(z):
    return 1 / (1 + np.exp(-z))


def perdida(p, y):
    p = np.clip(p, 1e-12, 1 - 1e-12)
    return np.mean(-(y * np.log(p) + (1 - y) * np.log(1 - p)))


def error_cuadratico(p, y):
    return np.mean((p - y) ** 2)


def gradiente(X, y, w, b):
    error = sigmoide(X @ w + b) - y
    return X.T @ error / len(X), np.mean(error)


def gradiente_numerico(f, w, h=1e-5):
    derivadas = np.zeros(w.shape)
    for posicion in np.ndindex(w.shape):
        mas, menos = w.astype(float), w.astype(float)
        mas[posicion] += h
        menos[posicion] -= h
        derivadas[posicion] = (f(mas) - f(menos)) / (2 * h)
    return derivadas


def paso(w, b, dw, db, tasa):
    return w - tasa * dw, b - tasa * db


def entrenar(X, y, tasa, vueltas):
    w, b = np.zeros(X.shape[1]), 0
    historial = [perdida(sigmoide(X @ w + b), y)]
    for _ in range(vueltas):
        dw, db = gradiente(X, y, w, b)
        w, b = paso(w, b, dw, db, tasa)
        historial.append(perdida(sigmoide(X @ w + b), y))
    return w, b, historial


def escalar(X, referencia):
    s = np.std(referencia, axis=0)
    return (X - np.mean(referencia, axis=0)) / np.where(s == 0, 1, s)


def diverge(historial):
    return not np.isfinite(historial[-1]) or historial[-1] > historial[0]


def sacar_lote(n, tamano, rng):
    if tamano > n or tamano < 1:
        raise ValueError("tamaño imposible")
    return rng.permutation(n)[:tamano]


def lotes_de_epoca(n, tamano, rng):
    cartas = rng.permutation(n)
    return [cartas[i : i + tamano] for i in range(0, n, tamano)]


def entrenar_con_lotes(X, y, tasa, vueltas, tamano, rng):
    w, b = np.zeros(X.shape[1]), 0
    for _ in range(vueltas):
        filas = sacar_lote(len(X), tamano, rng)
        dw, db = gradiente(X[filas], y[filas], w, b)
        w, b = paso(w, b, dw, db, tasa)
    return w, b


def rellenar_dias(tabla):
    otra = tabla.copy()
    otra["dias"] = otra["dias"].fillna(otra["dias"].mean())
    return otra


def limpiar_estantes(tabla):
    otra = tabla.copy()
    otra["estante"] = otra["estante"].str.strip().str.upper().str.replace("-", "")
    return otra


def leer_fechas(tabla):
    otra = tabla.copy()
    otra["fecha"] = pd.to_datetime(otra["fecha"], format="%d-%m-%Y")
    return otra


def acumular_multas(tabla):
    otra = tabla.copy()
    otra["deuda"] = otra.groupby("lector")["multa"].cumsum()
    return otra


def perdonar_multas(tabla, plazo):
    otra = tabla.copy()
    otra.loc[otra["dias"] <= plazo, "multa"] = 0
    return otra


def carga_limpia(ruta):
    tabla = pd.read_csv(ruta).drop_duplicates()
    sueltas = tabla["ciudad"].str.strip().str.lower().str.normalize("NFD")
    tabla["ciudad"] = sueltas.str.encode("ascii", errors="ignore").str.decode("ascii")
    tabla["monto"] = tabla["monto"].str.replace(",", ".").astype(float)
    for nombre in ["fecha", "fecha_ultima_compra"]:
        con_guiones = pd.to_datetime(tabla[nombre], format="%Y-%m-%d", errors="coerce")
        con_barras = pd.to_datetime(tabla[nombre], format="%d/%m/%Y", errors="coerce")
        tabla[nombre] = con_guiones.fillna(con_barras)
    return tabla


def prepara(ventas):
    tabla = ventas.sort_values(["cliente_id", "fecha"])
    tabla["sin_compra_previa"] = tabla["fecha_ultima_compra"].isna().astype(int)
    tabla["sin_descuento"] = tabla["descuento"].isna().astype(int)
    tabla["sin_satisfaccion"] = tabla["satisfaccion"].isna().astype(int)
    tabla["precio_unitario"] = tabla["monto"] / tabla["unidades"]
    tabla["visita_numero"] = tabla.groupby("cliente_id").cumcount() + 1
    return tabla


def a_matrices(entrena, prueba):
    medianas = entrena[NUMERICAS].median()
    una = entrena[NUMERICAS].fillna(medianas).to_numpy(dtype=float)
    otra = prueba[NUMERICAS].fillna(medianas).to_numpy(dtype=float)
    unos, otros = [escalar(una, una)], [escalar(otra, una)]
    for nombre in CATEGORICAS:
        moda = entrena[nombre].mode()[0]
        for categoria in sorted(entrena[nombre].dropna().unique()):
            unos.append((entrena[nombre].fillna(moda) == categoria).to_numpy(dtype=float))
            otros.append((prueba[nombre].fillna(moda) == categoria).to_numpy(dtype=float))
    return np.column_stack(unos), np.column_stack(otros)


def probabilidad_de_compra(entrena, prueba, tasa=0.5, vueltas=3000):
    una, otra = a_matrices(entrena, prueba)
    w, b, _ = entrenar(una, entrena["compro"].to_numpy(), tasa, vueltas)
    return sigmoide(otra @ w + b)


def softmax(Z):
    e = np.exp(Z - np.max(Z, axis=-1, keepdims=True))
    return e / np.sum(e, axis=-1, keepdims=True)


def one_hot(etiquetas, clases):
    Y = np.zeros((len(etiquetas), clases))
    Y[np.arange(len(etiquetas)), etiquetas] = 1
    return Y


def entropia_cruzada(S, etiquetas):
    correctas = S[etiquetas] if S.ndim == 1 else S[np.arange(len(S)), etiquetas]
    return np.mean(-np.log(np.clip(correctas, 1e-12, 1)))


def gradiente_softmax(S, etiquetas):
    return (S - one_hot(etiquetas, S.shape[1])) / len(S)


def iniciar_red(tamanos, rng):
    capas = []
    for i in range(len(tamanos) - 1):
        d, k = tamanos[i], tamanos[i + 1]
        capas.append((rng.normal(0, 1 / np.sqrt(d), size=(d, k)), np.zeros(k)))
    return capas


def adelante(capas, X):
    activaciones = [X]
    for i in range(len(capas)):
        Z = activaciones[-1] @ capas[i][0] + capas[i][1]
        activaciones.append(softmax(Z) if i == len(capas) - 1 else sigmoide(Z))
    return activaciones


def atras(capas, activaciones, etiquetas):
    dZ, gradientes = gradiente_softmax(activaciones[-1], etiquetas), []
    for i in reversed(range(len(capas))):
        A = activaciones[i]
        gradientes.append((A.T @ dZ, np.sum(dZ, axis=0)))
        dZ = (dZ @ capas[i][0].T) * A * (1 - A)
    return gradientes[::-1]


def entrenar_red(capas, X, etiquetas, tasa, epocas, tamano, rng):
    for _ in range(epocas):
        for filas in lotes_de_epoca(len(X), tamano, rng):
            g = atras(capas, adelante(capas, X[filas]), etiquetas[filas])
            capas = [paso(*capas[i], *g[i], tasa) for i in range(len(capas))]
    return list(capas)


def predecir(capas, X):
    return np.argmax(adelante(capas, X)[-1], axis=1)


def activar_relu(Z):
    return np.where(Z > 0, Z, 0)


def atras_relu(dA, Z):
    return np.where(Z > 0, dA, 0)


def mejor_epoca(perdidas, paciencia):
    mejor, espera = 0, 0
    for i in range(1, len(perdidas)):
        espera += 1
        if perdidas[i] < perdidas[mejor]:
            mejor, espera = i, 0
        if espera == paciencia:
            break
    return mejor


def penalizacion_l2(W, fuerza):
    return fuerza / 2 * np.sum(W**2), fuerza * W


def paso_con_momento(w, dw, v, tasa, inercia):
    v = inercia * v + dw
    return w - tasa * v, v


def paso_adam(w, dw, u, q, t, tasa):
    u, q = 0.9 * u + 0.1 * dw, 0.999 * q + 0.001 * dw**2
    U, Q = u / (1 - 0.9**t), q / (1 - 0.999**t)
    return w - tasa * U / (np.sqrt(Q) + 1e-8), u, q
