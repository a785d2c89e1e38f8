"""La clase con que se mide la velocidad: cuadernos con celdas sueltas y experimentos editados."""

from __future__ import annotations

import json
import random
import re
from collections.abc import Iterator

from autograder import cargar
from autograder.docente.demo import generar_clase

CELDAS_SUELTAS, EXPERIMENTOS_EDITADOS = 4, 2
"""Por entrega."""
_SUELTAS = {
    "e1_perdida": [
        "print(sigmoide(0), sigmoide(np.array([-{n}, {n}])))",
        "perdida(np.array([0.9, 0.{n}]), np.array([1, 0]))",
        "import matplotlib.pyplot as plt\nz = np.linspace(-{n}, {n})\nplt.plot(z, sigmoide(z))",
    ],
    "e2_gradiente": [
        "A = np.ones(({n}, 2))\nprint(A.shape, gradiente(A, np.ones({n}), np.zeros(2), 0))",
        "gradiente_numerico(lambda w: (w**2).sum(), np.array([1.0, {n}]))",
    ],
    "e3_paso": [
        "w, b, h = entrenar(X, y, 0.{n}, 500)\nplt.plot(h)",
        "A = np.array([[1.0, 2], [3, {n}], [0, 1]])\nentrenar(A, np.array([0, 1, 1]), 0.1, 100)",
        "escalar(np.eye({n}), np.eye({n}))",
    ],
    "e4_lotes": [
        "rng = np.random.default_rng({n})\nfor _ in range(5):\n    print(sacar_lote(10, 3, rng))",
        "lotes_de_epoca(10, {n}, np.random.default_rng(0))",
    ],
    "e5_ventas": [
        "t = carga_limpia(RUTA_VENTAS)\nt.head({n})",
        "pd.Series([' Lima', 'CUSCO {n}']).str.strip().str.lower()",
    ],
    "e6_softmax": ["softmax(np.array([1.0, 2, {n}])).sum()", "one_hot(np.array([0, 1]), {n})"],
    "e7_red": [
        "red = iniciar_red([2, {n}, 2], np.random.default_rng(0))\n[W.shape for W, _ in red]",
        "[A.shape for A in adelante(capas, X[:{n}])]",
    ],
}
_ENTERO = re.compile(r"(?<![\w.:<>\[-])\d{2,}(?![\w.])")


def clase_trabajada(cuantos: int, semilla: int = 0) -> Iterator[dict[str, bytes]]:
    """Entregas sintéticas de siete cuadernos, todas distintas y con dos errores de media."""
    azar = random.Random(semilla)
    for quien in generar_clase(cuantos, cargar(), "ipynb", semilla):
        yield _con_borradores(quien.archivos, azar)


def _con_borradores(archivos: dict[str, bytes], azar: random.Random) -> dict[str, bytes]:
    """Con celdas sueltas tras algún ejercicio, y un número doblado en algunos experimentos."""
    cuadernos = {nombre: json.loads(datos) for nombre, datos in archivos.items()}
    experimentos = [
        celda
        for cuaderno in cuadernos.values()
        for celda in cuaderno["cells"]
        if "with experimento" in celda["source"] and _ENTERO.search(celda["source"])
    ]
    for celda in azar.sample(experimentos, EXPERIMENTOS_EDITADOS):
        texto, cifra = celda["source"], azar.choice(list(_ENTERO.finditer(celda["source"])))
        celda["source"] = f"{texto[: cifra.start()]}{2 * int(cifra[0])}{texto[cifra.end() :]}"
    for unidad in azar.choices(list(_SUELTAS), k=CELDAS_SUELTAS):
        celdas = cuadernos[f"{unidad}.ipynb"]["cells"]
        ejercicios = [i for i, c in enumerate(celdas) if re.search("(?m)^def ", c["source"])]
        codigo = azar.choice(_SUELTAS[unidad]).format(n=azar.randint(3, 9))
        suelta = {"cell_type": "code", "metadata": {}, "outputs": [], "source": codigo}
        celdas.insert(azar.choice(ejercicios[len(ejercicios) // 2 :]) + 1, suelta)
    return {nombre: json.dumps(c, indent=1).encode() for nombre, c in cuadernos.items()}
