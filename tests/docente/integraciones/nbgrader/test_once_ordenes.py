"""Las once órdenes de nbgrader, de verdad: desde una rueda, y en un curso que se ha movido.

El docente tiene instalado el proyecto; los estudiantes, solo el kit.
"""

import json
import shutil
import sys
from contextlib import ExitStack
from pathlib import Path
from subprocess import PIPE, Popen

import pytest

from autograder import cargar
from autograder.estudiante import kit
from tests.docente.integraciones.nbgrader import apoyo
from tests.docente.integraciones.nbgrader.apoyo import TAREA, editar, numeros, tabla
from tests.instalacion import del_proyecto, ejecutar, instalar

pytestmark = pytest.mark.recorrido

PARCIAL = 95 + apoyo.PUNTOS_SIN_RECORTE
ESPERADO = {"bien": 100, "parcial": PARCIAL, "blanco": 0, "tarde": 80}
ESPERADO |= {"revuelta": 100, "truncada": 81, "ilegible": None}


def revolver(carpeta):
    def duplicar(celdas):
        celdas += [celda for celda in celdas if "nbgrader" in celda["metadata"]]

    def sin_metadatos(celdas):
        for celda in celdas:
            celda["metadata"] = {}
            del celda["id"]

    def sin_pruebas(celdas):
        celdas[:] = [celda for celda in celdas if not celda["id"].startswith("cuesta-abajo")]

    def con_trampa(celdas):
        for celda in (c for c in celdas if c["id"].startswith("cuesta-abajo")):
            celda["source"], celda["metadata"]["nbgrader"]["points"] = "99", 99

    editar(carpeta / "e1_perdida.ipynb", duplicar)
    editar(carpeta / "e2_gradiente.ipynb", sin_metadatos)
    editar(carpeta / "e3_paso.ipynb", sin_pruebas)
    editar(carpeta / "e5_ventas.ipynb", con_trampa)
    editar(carpeta / "e6_softmax.ipynb", list.reverse)
    (carpeta / "e4_lotes.ipynb").rename(carpeta / "lotes (1).ipynb")


@pytest.fixture(scope="module")
def pila():
    with ExitStack() as pila:
        yield pila


@pytest.fixture(scope="module")
def mundo(tmp_path_factory, pila):
    guion = ["python", "-P", Path(__file__).with_name("ordenes.py")]
    raiz = tmp_path_factory.mktemp("nbgrader")
    kit.iniciar(raiz / "kit", "py", cargar())
    comun = {"HOME": str(raiz), "JUPYTER_PATH": f"{sys.prefix}/share/jupyter"}
    del_docente = del_proyecto(tmp_path_factory) | comun
    del_estudiante = instalar(raiz / "kit", raiz / "entorno_estudiante") | comun
    curso, casa, salidas = raiz / "curso movido", raiz / "casa", {}

    abiertos = {
        quien: pila.enter_context(Popen(guion, env=entorno, stdin=PIPE, stdout=PIPE, text=True))
        for quien, entorno in (("docente", del_docente), ("estudiante", del_estudiante))
    }

    def orden(texto, carpeta=curso):
        if texto.startswith("autograder"):
            hecho = ejecutar(texto, carpeta, del_docente)
            assert hecho.returncode == 0, hecho.stderr
            return hecho.stdout
        nbgrader, registro = abiertos["estudiante" if carpeta == casa else "docente"], raiz / "log"
        print(
            json.dumps([str(carpeta), str(registro), texto.split()]),
            file=nbgrader.stdin,
            flush=True,
        )
        assert nbgrader.stdout.readline() == "0\n", registro.read_text("utf-8")
        return registro.read_text("utf-8")

    orden("autograder curso curso", raiz)
    (raiz / "curso").rename(curso)
    ajustes = curso / "ajustes.toml"
    ajustes.write_bytes(ajustes.read_bytes().replace(b"# descuento_por_dia", b"descuento_por_dia"))
    orden(f"nbgrader generate_assignment {TAREA}")
    orden(f"nbgrader release_assignment {TAREA}")
    casa.mkdir()
    (casa / "nbgrader_config.py").write_text(
        f"c.CourseDirectory.course_id = 'cuesta_abajo'\nc.Exchange.root = '{curso}/intercambio'"
    )
    orden(f"nbgrader fetch_assignment {TAREA}", casa)
    recibido, trabajo = shutil.copytree(casa / TAREA, raiz / "recibido"), casa / TAREA
    for quien in ESPERADO:
        shutil.rmtree(trabajo)
        shutil.copytree(recibido, trabajo)
        cambios = {
            "parcial": {"perdida": apoyo.SIN_RECORTE},
            "revuelta": {"sigmoide": apoyo.CON_AVISO},
        }
        if quien != "blanco":
            apoyo.resolver(trabajo, **cambios.get(quien, {}))
        if validable := {
            "bien": "e2_gradiente",
            "parcial": "e1_perdida",
            "blanco": "e1_perdida",
        }.get(quien):
            salidas[quien] = orden(f"nbgrader validate {TAREA}/{validable}.ipynb", casa)
        if quien == "revuelta":
            revolver(trabajo)
        for ruta in trabajo.glob({"truncada": "e7*", "ilegible": "*.ipynb"}.get(quien, "ninguno")):
            ruta.write_bytes(ruta.read_bytes()[:500])
        orden(f"nbgrader submit {TAREA} --student {quien}", casa)
    orden(f"nbgrader collect {TAREA}")
    (curso / f"submitted/tarde/{TAREA}/timestamp.txt").write_text("2100-01-02 06:00:00.000000 UTC")
    with apoyo.libro(curso) as libro:
        libro.update_or_create_assignment(TAREA, duedate="2100-01-01 00:00:00 UTC")
        libro.update_or_create_student("bien", last_name='Ríos, "Eva"', first_name="=1+1")
    gemelo = shutil.copytree(curso, raiz / "gemelo")
    salidas["autograde"] = orden(f"nbgrader autograde {TAREA}")
    orden("nbgrader export")
    orden("autograder calificar . --salida notas", gemelo)
    orden(f"nbgrader generate_feedback {TAREA} --student parcial --notebook e1_perdida", gemelo)
    orden("nbgrader export", gemelo)
    for quien in ("parcial", "revuelta", "ilegible"):
        orden(f"nbgrader generate_feedback {TAREA} --student {quien}")
    orden(f"nbgrader release_feedback {TAREA}")
    orden(f"nbgrader fetch_feedback {TAREA}", casa)
    return curso, gemelo, casa, salidas


def test_los_dos_caminos_dan_la_nota_esperada(mundo):
    curso, gemelo, _, _ = mundo
    assert numeros(tabla(curso / "grades.csv", "student_id"), "score") == ESPERADO
    assert (curso / "grades.csv").read_bytes() == (gemelo / "grades.csv").read_bytes()
    assert numeros(tabla(gemelo / "notas/notas.csv", "estudiante"), "nota") == ESPERADO


def test_lo_ilegible_queda_para_puntuar_a_mano(mundo):
    curso, gemelo, _, salidas = mundo
    for raiz in (curso, gemelo):
        with apoyo.libro(raiz) as libro:
            marcadas = [
                e.student.id for e in libro.assignment_submissions(TAREA) if e.needs_manual_grade
            ]
        assert sorted(marcadas) == ["ilegible", "truncada"]
    assert "e7_red.ipynb está incompleto" in salidas["autograde"]
    assert tabla(gemelo / "notas/notas.csv", "estudiante")["truncada"]["estado"] == "revisar"


def test_el_csv_lleva_comillas_y_ninguna_formula(mundo):
    fila = tabla(mundo[0] / "grades.csv", "student_id")["bien"]
    assert (fila["last_name"], fila["first_name"], fila["max_score"]) == (
        'Ríos, "Eva"',
        "'=1+1",
        "100.0",
    )


def test_validate_falla_solo_si_hay_algo_mal_o_pendiente(mundo):
    salidas = mundo[3]
    assert "Success" in salidas["bien"]
    assert "FAILED ON 1 CELL" in salidas["parcial"]
    assert "perdida: mal" in salidas["parcial"]
    assert "FAILED ON 3 CELL" in salidas["blanco"]


def test_la_retroalimentacion_llega_con_el_diagnostico_y_sin_secretos(mundo):
    curso, gemelo, casa, _ = mundo
    paginas = list((casa / TAREA / "feedback").glob("*/*.html"))
    assert len(paginas) == 21
    assert "lotes (1).html" in [pagina.name for pagina in paginas]
    for raiz in (curso, gemelo):
        pagina = (raiz / f"feedback/parcial/{TAREA}/e1_perdida.html").read_text("utf-8")
        assert "4 / 5 puntos" in pagina
        assert "clip" not in pagina.partition("perdida</span>")[2].partition("4 / 5")[0]
    semilla = str(json.loads((curso / ".cuesta-abajo/semilla.json").read_bytes())["semilla"])
    publicados = list((curso / "release" / TAREA).glob("*.ipynb"))
    assert not any(semilla in ruta.read_text("utf-8") for ruta in paginas + publicados)
    soluciones = [
        "".join(celda["source"])
        for ruta in publicados
        for celda in json.loads(ruta.read_bytes())["cells"]
        if celda["id"].startswith("solucion-")
    ]
    final = '"""\n    # ESCRIBE TU CÓDIGO AQUÍ\n    raise NotImplementedError'
    assert [codigo.endswith(final) for codigo in soluciones] == [True] * 25
