"""Un temario de Python básico, sin catálogo de errores y sin NumPy."""

import textwrap

import pytest

from autograder import cargar
from autograder.correccion.corrector import corregir
from autograder.entrega.archivos import Archivos
from autograder.entrega.trabajo import Trabajo
from autograder.trabajador.procesos import Lanzador

SOLUCIONES = {
    "cuantos_antes(limite, notas)": "sum(nota < limite for nota in notas)",
    "es_unico(nombre, alumnos)": "[suyo for suyo, _ in alumnos].count(nombre) == 1",
    "por_nota(alumnos)": "sorted(alumnos, key=lambda alumno: -alumno[1])",
    "sin_repetidos(notas)": "list(dict.fromkeys(notas))",
    "mejores(notas, k)": "sorted(notas, reverse=True)[:k]",
}
CASOS = """
from autograder import caso

def _alumnos(rng, n):
    return [(str(rng.choice(["Ana", "Eva", "Leo"])), nota) for nota in rng.permutation(20)[:n].tolist()]

def cuantos_antes(rng):
    notas = sorted((2 * rng.permutation(10)[:5]).tolist())
    limites = [notas[0], notas[0] - 1, notas[2], notas[2] + 1, notas[-1], notas[-1] + 1]
    return {"valores": [caso(x, notas) for x in limites], "vacia": [caso(3, []), caso(3, ())]}

def es_unico(rng):
    todos = [("Eva", 3), ("Ana", 5), ("Eva", 8), ("Leo", 1)]
    return {"valores": [caso(n, todos) for n in ("Ana", "Eva", "Leo")], "ausente": [caso("Eloy", todos)]}

def por_nota(rng):
    return [caso(_alumnos(rng, n)) for n in (6, 6, 7)]

def sin_repetidos(rng):
    return [caso(rng.integers(1, 6, n).tolist()) for n in (7, 8, 9)] + [caso([4, 4, 4, 2, 2, 1, 4])]

def mejores(rng):
    return [caso(rng.integers(1, 30, 7).tolist(), k) for k in (2, 3, 5)]
"""


@pytest.fixture(scope="session")
def basico(tmp_path_factory):
    carpeta = tmp_path_factory.mktemp("basico")
    (carpeta / "u1").mkdir()
    (carpeta / "temario.toml").write_text('version = 1\ntitulo = "Básico"\n', "utf-8")
    (carpeta / "u1" / "casos.py").write_text(CASOS)
    (carpeta / "u1.py").write_text(
        "".join(
            f'# %%\ndef {firma}:\n    """Su enunciado."""\n    ### BEGIN SOLUTION\n'
            f"    return {valor}\n    ### END SOLUTION\n\n\n"
            for firma, valor in SOLUCIONES.items()
        )
    )
    return cargar(carpeta)


@pytest.fixture(scope="session")
def intentar(basico):
    """Corrige la última función de ese código."""

    def intentar(codigo, funcion=None):
        codigo = textwrap.dedent(codigo).strip("\n")
        funcion = funcion or codigo.rpartition("def ")[2].partition("(")[0]
        trabajo = Trabajo(Archivos({"u1.py": codigo.encode()}), basico)
        return corregir(trabajo, lanzador, [funcion]).funciones[funcion]

    with Lanzador([basico.carpeta]) as lanzador:
        yield intentar
