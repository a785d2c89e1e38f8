"""Un índice de enteros sin nombre se compara si nombra grupos, y no si solo numera filas."""

import pytest

import autograder
from autograder.docente.secreto import calificar_entrega
from autograder.entrega.archivos import Archivos

MEDIAS = "pd.Series(x).groupby(y).mean()"
SIN_ORDENAR = "pd.Series(x).groupby(y, sort=False).mean()"
CAMBIADAS = f"{MEDIAS}.set_axis(pd.unique(y))"
TABLA = 'pd.DataFrame({"x": x})'
RESUMEN = 'df.groupby("y", as_index=False)["x"].mean()'

# La solución, las otras respuestas buenas y las malas.
GRUPOS = {
    "clases": (MEDIAS, [SIN_ORDENAR, f"{MEDIAS}.to_dict()", f"{MEDIAS}.to_numpy()"], [CAMBIADAS, f"{SIN_ORDENAR}.to_numpy()"]),
    "desde_uno": ("pd.Series(x).groupby(y + 1).mean()", ["pd.Series(x).groupby(y + 1, sort=False).mean()"], [MEDIAS]),
    "por_aparicion": (SIN_ORDENAR, [MEDIAS], [f"{SIN_ORDENAR}.reset_index(drop=True)"]),
    "primeros": ("pd.Series(x).groupby(y).first()", ["pd.Series(x).groupby(y).first()[::-1]"], ["pd.Series(x).groupby(y).first().set_axis(pd.unique(y))"]),
    "en_tabla": (f"{TABLA}.groupby(y).sum()", [f"{TABLA}.groupby(y, sort=False).sum()"], [f"{TABLA}.groupby(y).sum().set_axis(pd.unique(y))"]),
    "de_un_dict": ("pd.Series({c: x[y == c].mean() for c in range(3)})", [SIN_ORDENAR], [CAMBIADAS]),
    "sumas": ("pd.Series(np.bincount(y, x))", ["pd.Series(x).groupby(y, sort=False).sum()", "pd.Series(np.bincount(y, x), list('abc'))"], ["pd.Series(np.bincount(y, x), pd.unique(y))"]),
    "en_pareja": (f"{MEDIAS}, pd.Series(x)[y > 0]", [f"{SIN_ORDENAR}, x[y > 0]"], [f"{CAMBIADAS}, x[y > 0]"]),
    "podio": (f"{MEDIAS}.sort_values()", [f"{SIN_ORDENAR}.nsmallest(3)"], [f"{MEDIAS}.sort_values(ignore_index=True)", f"{MEDIAS}.nlargest(3)"]),
}  # fmt: skip
FILAS = {
    "filtro": ("pd.Series(x)[y > 0]", ["x[y > 0]"], ["pd.Series(x)[y > 0][::-1]"]),
    "ordenadas": ("pd.Series(x).sort_values()", ["np.sort(x)"], ["pd.Series(x)"]),
    "mayores": ("pd.Series(x).nlargest(3)", ["np.sort(x)[:-4:-1]"], ["pd.Series(x).nlargest(3)[::-1]"]),
    "puestos": (f"{MEDIAS}.sort_values(ignore_index=True)", [f"{MEDIAS}.sort_values()"], [MEDIAS]),
    "sin_repetir": ("pd.Series(y).drop_duplicates()", ["pd.unique(y)"], ["pd.Series(y).drop_duplicates().sort_values()"]),
    "saltos": ("pd.Series(x).diff().dropna()", ["np.diff(x)"], ["pd.Series(x).diff().dropna()[::-1]"]),
    "muestra": ("df.sample(4, random_state=0)", ["df.sample(4, random_state=0, ignore_index=True)"], ["df.head(4)"]),
    "unidas": ("pd.concat([df, df], ignore_index=True).query('y > 0')", ["pd.concat([df, df]).query('y > 0')"], ["df"]),
    "dobles": ("pd.Series(x) * 2", ["2 * x"], ["(pd.Series(x) * 2)[::-1]"]),
    "resumen": (RESUMEN, ['df.groupby("y")["x"].mean().reset_index()'], []),
}  # fmt: skip
CASOS = """
import numpy as np
from autograder import Tabla, caso

def datos(rng):
    for y in ([2, 0, 1, 0, 2, 1, 1, 2], [1, 2, 2, 0, 1, 0, 0], [2, 1, 1, 0, 2, 0]):
        x = rng.uniform(1, 99, len(y)).round(2)
        yield caso(x, np.array(y), Tabla({"y": y, "x": x.tolist()}))
"""
IMPORTS = "import numpy as np\nimport pandas as pd\n"


@pytest.fixture(scope="module")
def temario(tmp_path_factory):
    carpeta = tmp_path_factory.mktemp("temario")
    (carpeta / "u1_indices").mkdir()
    funciones = [
        f"# %%\ndef {nombre}(x, y, df):\n    ### BEGIN SOLUTION\n    return {solucion}\n"
        "    ### END SOLUTION\n"
        for nombre, (solucion, _, _) in (GRUPOS | FILAS).items()
    ]
    (carpeta / "u1_indices.py").write_text("\n".join([IMPORTS, *funciones]))
    generadores = [f"def {nombre}(rng): return list(datos(rng))" for nombre in GRUPOS | FILAS]
    (carpeta / "u1_indices/casos.py").write_text("\n".join([CASOS, *generadores]))
    return autograder.cargar(carpeta)


def calificar(temario, funcion, respuesta, semilla=5):
    codigo = f"{IMPORTS}def {funcion}(x, y, df):\n    return {respuesta}"
    archivos = Archivos({"u1_indices.py": codigo.encode()})
    return calificar_entrega(archivos, semilla, (funcion,), temario=temario).funciones[funcion]


@pytest.mark.parametrize("funcion", GRUPOS | FILAS)
def test_las_buenas_ganan_el_punto_y_las_malas_no(temario, funcion):
    solucion, buenas, malas = (GRUPOS | FILAS)[funcion]
    esperados = dict.fromkeys([solucion, *buenas], 1) | dict.fromkeys(malas, 0)
    assert {r: calificar(temario, funcion, r).puntos for r in esperados} == esperados


def test_las_etiquetas_cambiadas_tienen_nombre(temario):
    assert calificar(temario, "clases", CAMBIADAS).diagnostico == "etiquetas_equivocadas"


def test_los_grupos_de_una_columna_en_otro_orden_van_a_revision(temario):
    en_otro_orden = RESUMEN.replace("False", "False, sort=False")
    (duda,) = calificar(temario, "resumen", en_otro_orden).dudas
    assert "los grupos en otro orden" in duda
    assert not calificar(temario, "resumen", en_otro_orden.replace("mean", "sum")).dudas
