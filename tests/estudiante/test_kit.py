"""El kit, instalado él solo, como lo usa un estudiante."""

import ast
import json
import re
import shutil
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import nbformat
import pandas as pd
import pytest
from nbclient import NotebookClient

from autograder import cargar
from autograder.docente.autoria import fuentes, lecciones, sinteticas
from autograder.docente.autoria.catalogo import Variante
from autograder.estudiante import kit
from tests.curso import OBLIGATORIAS
from tests.instalacion import del_proyecto, ejecutar, escribir, instalar

RAIZ = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def instalado(tmp_path_factory):
    carpeta = tmp_path_factory.mktemp("kit")
    kit.iniciar(carpeta / "kit", "py", cargar())
    return carpeta / "kit", instalar(carpeta / "kit", carpeta / "entorno")


@pytest.fixture
def orden(instalado, tmp_path):
    shutil.copytree(instalado[0], tmp_path, dirs_exist_ok=True)
    return lambda texto, entrada="", en=".": ejecutar(texto, tmp_path / en, instalado[1], entrada)


@pytest.mark.recorrido
def test_las_plantillas_dan_cero_y_la_solucion_cien(orden, tmp_path):
    assert orden("python -c __import__('soluciones')").returncode == 1
    assert "calificar" not in orden("autograder --help").stdout
    vacio = orden("autograder comprobar --json")
    resultado = json.loads(vacio.stdout)
    assert (vacio.returncode, resultado["puntos"], resultado["maximo"]) == (1, 0, 100)
    assert [f["estado"] for f in resultado["funciones"].values()] == ["pendiente"] * 25
    escribir(tmp_path / "ejercicios", sinteticas.entrega(cargar()))
    lleno = orden("autograder comprobar --json", en="ejercicios")
    assert (lleno.returncode, json.loads(lleno.stdout)["puntos"]) == (0, 100)
    assert orden("python -m pytest -q").returncode == 0
    assert orden("python ejercicios/e1_perdida.py").returncode == 0


@pytest.mark.recorrido
def test_pytest_filtra_se_detiene_y_depura(orden, tmp_path):
    rota = Variante("", "perdida", "", "def perdida(p, y):\n    mio = 41 + 1\n    return p[mio]")
    escribir(tmp_path / "ejercicios", sinteticas.entrega(cargar(), [rota]))
    cuantas = cargar().comprobaciones("e1_perdida").read_text().count("def test_sigmoide_")
    filtrada = orden("python -m pytest -q -k sigmoide", en="ejercicios").stdout
    assert f"\n{cuantas} passed" in filtrada
    parada = orden("python -m pytest -q -x ejercicios/e1_perdida.py").stdout
    assert f"1 failed, {cuantas} passed" in parada
    assert "perdida (e1_perdida.py:" in parada
    assert "ejercicio.coincide" not in parada
    assert "(Pdb) 42" in orden("python -m pytest -q -x --pdb", "p mio\nq\n").stdout
    del_reves = Variante("", "sigmoide", "", "def sigmoide(z):\n    return 1 / (1 + np.exp(z))")
    escribir(tmp_path / "ejercicios", sinteticas.entrega(cargar(), [del_reves]))
    pregunta = "p (funcion(*argumentos) == tuyo).all(), (tuyo != esperado).all()\nq\n"
    assert orden("python -m pytest -q -x --pdb", pregunta).stdout.count("True") == 2


@pytest.mark.parametrize("formato", ["py", "ipynb"])
def test_el_kit_no_lleva_codigo_de_las_soluciones(formato):
    def compacto(texto):
        return re.sub(r"\s|\\n", "", texto.replace('\\"', '"'))

    archivos = kit.contenido(formato, cargar())
    assert not [
        n
        for n in archivos
        if re.search("soluciones|docente|recetas|toml$", n)
        and not n.endswith(("pyproject.toml", "temario.toml", "unidad.toml"))
    ]
    fichas = [tomllib.loads(d.decode()) for n, d in archivos.items() if n.endswith("unidad.toml")]
    assert fichas == [{"pregunta": pregunta} for pregunta in cargar().preguntas.values()]
    todo = compacto(b"".join(archivos.values()).decode())
    assert "BEGINSOLUTION" not in todo
    bloques = [
        bloque
        for unidad in cargar().unidades
        for bloque in re.findall(
            r"(?s)BEGIN SOLUTION\n(.*?)### END", fuentes.leccion(unidad, cargar())
        )
    ]
    assert len(bloques) == len(cargar().funciones)
    lineas = {compacto(linea.split("  #")[0]) for bloque in bloques for linea in bloque.split("\n")}
    lineas |= {compacto(bloque) for bloque in bloques}
    assert [linea for linea in lineas if len(linea) > 24 and linea in todo] == []


def test_el_kit_declara_lo_que_importa_y_en_las_versiones_del_proyecto():
    archivos = kit.contenido("ipynb", cargar())
    pedidas = tomllib.loads(archivos["pyproject.toml"].decode())["project"]["dependencies"]
    proyecto = tomllib.loads((RAIZ / "pyproject.toml").read_text("utf-8"))["project"]
    (pandas,) = [pedida for pedida in proyecto["dependencies"] if pedida.startswith("pandas")]
    la_del_docente = f"{pandas},=={pd.__version__.split('.')[0]}.*"
    assert la_del_docente in pedidas
    assert set(pedidas) - {la_del_docente} < set(proyecto["dependencies"]) - {pandas}
    importadas = {
        (getattr(nodo, "module", None) or nodo.names[0].name).split(".")[0]
        for nombre, datos in archivos.items()
        if nombre.endswith(".py")
        for nodo in ast.walk(ast.parse(datos))
        if isinstance(nodo, ast.Import | ast.ImportFrom) and not getattr(nodo, "level", 0)
    }
    ajenas = importadas - set(sys.stdlib_module_names) - {"autograder", "datos"}
    ajenas.remove("nono_py")  # es opcional: quien comprueba su propio trabajo no lo necesita
    paquetes = {p.lower() for ajena in ajenas for p in packages_distributions()[ajena]}
    assert paquetes <= {re.match(r"\w+", pedida)[0] for pedida in pedidas}


@pytest.mark.parametrize(("formato", "otro"), [("py", "jupyter"), ("ipynb", "e1_perdida.py")])
def test_el_readme_habla_de_su_formato_y_nombra_las_unidades_opcionales(formato, otro):
    texto = kit.contenido(formato, cargar())["README.md"].decode()
    assert f"e1_perdida.{formato}`" in texto and otro not in texto
    assert re.findall(r"- `(\w+)`.*opcional", texto) == ["e0_numpy", "e4b_pandas", "e8_mejoras"]


def test_iniciar_no_pisa_el_trabajo_y_pone_al_dia_lo_demas(tmp_path, monkeypatch):
    assert kit.iniciar(tmp_path, "py", cargar()) == []
    (tmp_path / "ejercicios/e1_perdida.py").write_text("lo mío")
    (tmp_path / "ejercicios/e2_gradiente.py").unlink()
    nuevo = {nombre: datos + b"\n" for nombre, datos in kit.contenido("py", cargar()).items()}
    monkeypatch.setattr(kit, "contenido", lambda *_: nuevo)
    assert kit.iniciar(tmp_path, "py", cargar()) == ["ejercicios/e1_perdida.py"]
    distintos = [n for n, datos in nuevo.items() if (tmp_path / n).read_bytes() != datos]
    assert distintos == ["ejercicios/e1_perdida.py"]
    assert (tmp_path / distintos[0]).read_text() == "lo mío"


@pytest.mark.recorrido
def test_instalado_desde_la_rueda_el_proyecto_inicia_un_kit_califica_y_hace_la_demo(
    tmp_path, tmp_path_factory
):
    entorno = del_proyecto(tmp_path_factory)
    assert ejecutar("autograder iniciar kit", tmp_path, entorno).returncode == 0
    assert all(
        (tmp_path / "kit" / n).read_bytes() == d for n, d in kit.contenido("py", cargar()).items()
    )
    escribir(tmp_path, {"clase/ana.py": fuentes.leccion("e1_perdida", cargar()).encode()})
    for orden in (
        "calificar clase --salida notas --unidades e1",
        "temario otro --vacio",
        "generar --temario otro",
        "demo --temario otro",
    ):
        hecho = ejecutar(f"autograder {orden}", tmp_path, entorno)
        assert hecho.returncode == 0, hecho.stderr
    assert json.loads((tmp_path / "notas/estudiantes/ana.json").read_bytes())["puntos"] == 12
    assert (tmp_path / "salida/demo/informe.html").stat().st_size > 10_000


@pytest.fixture(scope="module")
def resueltos(tmp_path_factory):
    carpeta = tmp_path_factory.mktemp("cuadernos")
    for unidad in OBLIGATORIAS:
        nbformat.write(lecciones.cuaderno(unidad, cargar()), carpeta / f"{unidad}.ipynb")
    return carpeta


@pytest.mark.parametrize("unidad", OBLIGATORIAS)
@pytest.mark.recorrido
def test_cada_leccion_resuelta_corre_como_cuaderno(unidad, resueltos):
    """Con un solo dibujo: todos se ejecutan en `test_colab`."""
    cuaderno = nbformat.read(resueltos / f"{unidad}.ipynb", 4)
    experimentos = [c for c in cuaderno.cells if c.source.startswith("with experimento")]
    experimentos.remove(next(c for c in experimentos if "plt.show()" in c.source))
    cuaderno.cells = [celda for celda in cuaderno.cells if celda not in experimentos]
    NotebookClient(cuaderno, resources={"metadata": {"path": resueltos}}).execute()
    salidas = {celda.id: celda.get("outputs", []) for celda in cuaderno.cells}
    for funcion in OBLIGATORIAS[unidad].funciones:
        assert f"{funcion}: bien" in salidas[f"comprobar-{funcion}"][0].data["text/plain"]
    assert any("image/png" in s.get("data", {}) for celda in salidas.values() for s in celda)
