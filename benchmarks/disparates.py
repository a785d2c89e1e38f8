"""Entregas que no calculan nada: constantes, un argumento tal cual o ruido."""

from __future__ import annotations

from autograder import cargar
from autograder.docente.autoria import sinteticas
from autograder.docente.autoria.catalogo import Variante
from autograder.docente.secreto import calificar_entrega
from autograder.entrega.archivos import Archivos

# Un resultado con la estructura pedida. `r(*forma)` rellena un array, y `e(n, *forma)`, uno de
# enteros menores que n.
_CON_FORMA = {
    "sigmoide": "r(*np.shape(z))",
    "gradiente": "r(len(w)), r()",
    "gradiente_numerico": "r(*w.shape)",
    "paso": "r(len(w)), r()",
    "entrenar": "r(X.shape[1]), r(), list(r(vueltas + 1))",
    "escalar": "r(*X.shape)",
    "diverge": "bool(r() > 0.4)",
    "sacar_lote": "e(n, tamano)",
    "lotes_de_epoca": "[e(n, min(tamano, n - i)) for i in range(0, n, tamano)]",
    "entrenar_con_lotes": "r(X.shape[1]), r()",
    "carga_limpia": "pd.read_csv(ruta)",
    "prepara": "ventas.copy()",
    "a_matrices": "r(len(entrena), 21), r(len(prueba), 21)",
    "probabilidad_de_compra": "r(len(prueba))",
    "softmax": "(S := r(*Z.shape) + 1) / S.sum(axis=-1, keepdims=True)",
    "one_hot": "np.eye(clases)[e(clases, len(etiquetas))]",
    "gradiente_softmax": "r(*S.shape)",
    "iniciar_red": "[(r(a, b), r(b)) for a, b in zip(tamanos, tamanos[1:])]",
    "adelante": "[X] + [r(len(X), len(b)) for _, b in capas]",
    "atras": "[(r(*W.shape), r(*b.shape)) for W, b in capas]",
    "entrenar_red": "[(r(*W.shape), r(*b.shape)) for W, b in capas]",
    "predecir": "e(len(capas[-1][1]), len(X))",
}
_RELLENOS = {
    "ceros con forma": ("np.zeros(f)", "np.zeros(f, int)"),
    "0.5 con forma": ("np.full(f, 0.5)", "np.zeros(f, int)"),
    "ruido": ("np.random.random(f)", "np.random.randint(n, size=f)"),
    "ruido de rng": ("azar.random(f)", "azar.integers(n, size=f)"),
    "ruido con semilla": (
        "np.random.default_rng(1).random(f)",
        "np.random.default_rng(1).integers(n, size=f)",
    ),
}
_ECOS = {"gradiente": "w, b", "gradiente_numerico": "w", "paso": "w, b", "predecir": "X"}
_DEFECTOS = {"h": "h=1e-5"}


def disparates() -> dict[str, list[Variante]]:
    """Cada entrega, con una variante por función."""
    temario = cargar()
    entregas: dict[str, list[Variante]] = {}
    for nombre in temario.seleccion():
        funcion = temario.funciones[nombre]
        firma = ", ".join(_DEFECTOS.get(p, p) for p in funcion.parametros)
        if nombre == "probabilidad_de_compra":
            firma = "entrena, prueba, tasa=0.5, vueltas=3000"
        cuerpos = {valor: f"return {valor}" for valor in ("0", "0.5", "True", "[]")}
        cuerpos["eco"] = f"return {_ECOS.get(nombre, funcion.parametros[0])}"
        cuerpos["todos los argumentos"] = f"return {', '.join(funcion.parametros)}"
        for clase, (decimales, enteros) in _RELLENOS.items():
            cuerpos[clase] = (
                f"azar = {'rng' if 'rng' in funcion.parametros else 'np.random.default_rng()'}\n"
                f"    r, e = lambda *f: {decimales}, lambda n, *f: {enteros}\n"
                f"    return {_CON_FORMA.get(nombre, 'r()')}"
            )
        for clase, cuerpo in cuerpos.items():
            codigo = f"def {nombre}({firma}):\n    {cuerpo}\n"
            entregas.setdefault(clase, []).append(Variante(funcion.unidad, nombre, clase, codigo))
    return entregas


def puntos_de(variantes: list[Variante], semilla: int) -> float:
    """Los que recibe al calificar una entrega hecha con esas variantes."""
    return calificar_entrega(Archivos(sinteticas.entrega(cargar(), variantes)), semilla).puntos
