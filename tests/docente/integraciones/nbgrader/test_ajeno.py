"""Un curso que no consta como propio se califica sin preguntar solo si no puede hacer daño."""

import shutil
import subprocess
import sys

import pytest

from autograder import calificar, cargar
from autograder.cli import main
from autograder.docente import confianza, secreto
from autograder.docente.abrir.carpetas import identificador
from autograder.docente.aislamiento import SinAislamiento
from autograder.docente.confianza import CursoAjeno
from autograder.docente.integraciones.nbgrader.configuracion_simple import primera_linea_con_codigo
from autograder.docente.integraciones.nbgrader.enlace import enlazar
from autograder.errores import ErrorDeUso
from tests.docente.abrir.cliente import Cliente
from tests.docente.apoyo import crear, foto
from tests.docente.integraciones.nbgrader.apoyo import entregar, libro

E1, PUNTOS = "e1_perdida", 12


@pytest.fixture
def ajeno(curso_generado, tmp_path, monkeypatch):
    """Con una entrega, visto desde otra cuenta. A su lado, `fuera/` es una carpeta del docente."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "otra cuenta"))
    monkeypatch.setattr(confianza, "_anotadas", set())
    crear(tmp_path / "fuera", {f"{E1}/tesis.txt": "única copia"})
    entregar(raiz := shutil.copytree(curso_generado, tmp_path / "curso"), "ana", E1)
    return raiz


def configurar(raiz, texto):
    with (raiz / "nbgrader_config.py").open("a", encoding="utf-8") as archivo:
        archivo.write(f"\n{texto}\n")


def puntos(raiz, **opciones):
    return [float(fila.puntos) for fila in calificar(raiz, raiz.parent / "notas", **opciones).filas]


def se_para(raiz, causa):
    antes = foto(raiz.parent / "fuera")
    with pytest.raises(CursoAjeno, match=causa):
        puntos(raiz)
    assert foto(raiz.parent / "fuera") == antes
    assert not (raiz.parent / "notas").exists()


@pytest.mark.parametrize(
    "texto",
    [
        "",
        '"""Mi curso."""\nc = get_config()\nc.CourseDirectory.course_id = "cálculo"',
        "import os\nc.Exchange.root = os.path.join(os.path.dirname(__file__), 'x')",
        "from pathlib import Path\nAQUI = Path(__file__).parent\nc.Exchange.root = f'{AQUI}/x'",
        "c.ClearSolutions.code_stub = dict(python='...')\nc.Execute.timeout = -1",
        "c.CourseDirectory.ignore = ['*.pyc']\nc.Application.log_level = 10",
        "from os.path import dirname, join as unir\nc.Exchange.root = unir(dirname(__file__), 'x')",
        "from pathlib import Path\nc.Exchange.root = str(Path(__file__).parents[1])",
        "c.CourseDirectory.ignore.append('*.csv')\nc.CourseDirectory.ignore += ['*.zip']",
        "esto no compila",
    ],
)
def test_una_configuracion_que_solo_da_valores_no_tiene_codigo(texto):
    assert primera_linea_con_codigo(texto.encode()) is None


@pytest.mark.parametrize(
    "linea",
    [
        "open('x', 'w')",
        "import tardias",
        "import os as sistema",
        "os.remove('x')",
        "c.Exchange.root = os.environ['HOME']",
        "c.Exchange.root = f'{print(1)}'",
        "x = print(1); print = 1",
        "x = str.__class__",
        "x = [y for y in 'a']",
        "load_subconfig('otra.py')",
        "class Tardias: pass",
        "c.AssignLatePenalties.plugin_class = 'tardias.Tardias'",
        "c.Autograde.autograde_preprocessors = ['mio.Paso']",
        "c.NbGrader.logfile = 'x'",
        "c.Application.logging_config = {}",
        "c.NbGrader = dict(logfile='x')",
        "c['NbGrader'].logfile = 'x'",
        "s = c.NbGrader",
        "from os.path import os",
        "c.Autograde.autograde_preprocessors.append('mio.Paso')",
        "c['NbGrader'].update(logfile='x')",
        "c.Exchange.root = c.NbGrader.logfile = 'x'",
    ],
)
def test_todo_lo_demas_lo_es(linea):
    assert primera_linea_con_codigo(f"import os\n{linea}".encode()) == 2


def test_uno_corriente_se_califica_y_no_por_eso_pasa_a_ser_propio(ajeno, capsys):
    assert puntos(ajeno) == [PUNTOS]
    (ajeno / "guion.py").touch()
    assert main(orden := ["calificar", "--salida", str(ajeno.parent / "notas")]) == 0

    configurar(ajeno, f"open({str(testigo := ajeno / 'ejecutada')!r}, 'w').close()")
    assert main(orden) == 2 and not testigo.exists()
    assert capsys.readouterr().err.endswith(f"autograder confiar {ajeno}\n")
    assert main(["confiar", str(ajeno)]) == main(orden) == 0 and testigo.exists()


def test_confiar_no_da_por_anotado_un_curso_que_no_ha_podido_sellar(ajeno, capsys):
    puntos(ajeno)
    shutil.rmtree(ajeno / confianza.CURSO)
    (ajeno / confianza.CURSO).symlink_to(ajeno.parent / "fuera")
    assert main(["confiar", str(ajeno.parent / "notas")]) == 2
    assert f"{ajeno} es de confianza" not in capsys.readouterr().out


def test_confiar_en_unos_resultados_vale_para_su_curso(ajeno):
    puntos(ajeno)
    configurar(ajeno, "import sys")
    assert main(["confiar", str(ajeno.parent / "notas")]) == 0
    assert puntos(ajeno) == [PUNTOS]


@pytest.mark.parametrize(
    ("opcion", "valor", "causa"),
    [
        ("autograded_directory", "../fuera", "saldría de su carpeta"),
        ("directory_structure", "{}/{{student_id}}/{{assignment_id}}", "saldría de su carpeta"),
        ("db_url", "sqlite:///{}/libro.db", "saldría de su carpeta"),
        ("db_url", "sqlite://", "base de datos"),
    ],
)
def test_sus_opciones_no_llevan_a_otra_carpeta(ajeno, opcion, valor, causa):
    configurar(ajeno, f"c.CourseDirectory.{opcion} = {valor.format(ajeno.parent / 'fuera')!r}")
    se_para(ajeno, causa)


@pytest.mark.parametrize(
    "enlace", ["autograded", "autograded/ana", "submitted/eva", f"source/{E1}/x", ".cuesta-abajo/x"]
)
def test_tampoco_sus_enlaces(ajeno, enlace):
    (ajeno / enlace).parent.mkdir(exist_ok=True)
    (ajeno / enlace).symlink_to(ajeno.parent / "fuera")
    se_para(ajeno, "saldría de su carpeta")


def test_ni_el_nombre_de_una_tarea(ajeno):
    with libro(ajeno) as abierto:
        abierto.add_assignment("../../../fuera")
    se_para(ajeno, "saldría de su carpeta")


def test_un_enlace_dentro_de_una_entrega_no_para_a_la_clase(ajeno):
    (ajeno / "submitted/ana" / E1 / "datos mios").symlink_to(ajeno.parent / "fuera")
    assert puntos(ajeno) == [PUNTOS]


def test_su_configuracion_en_json_no_se_carga(ajeno):
    (ajeno / "nbgrader_config.json").write_text("{}")
    se_para(ajeno, "nbgrader_config.json")


def test_su_temario_solo_se_ejecuta_si_lo_nombra_la_orden(ajeno):
    assert main(["temario", str(temario := ajeno.parent / "temario")]) == 0
    enlazar(ajeno, cargar(temario))
    se_para(ajeno, "ejecutaría el temario")
    assert puntos(ajeno, temario=temario) == [PUNTOS]


def test_sus_ajustes_no_dan_permiso_para_no_aislar(ajeno, monkeypatch):
    (ajeno / "ajustes.toml").write_text("version = 1\nsin_aislar = true\n")
    monkeypatch.setattr(secreto, "protecciones_ausentes", lambda: ["leer tus archivos"])
    with pytest.raises(SinAislamiento):
        puntos(ajeno)


@pytest.mark.skipif(not shutil.which("git"), reason="hace falta git")
def test_el_sello_de_un_curso_no_acaba_en_su_repositorio(curso):
    for orden in ("init", "add ."):
        subprocess.run(["git", *orden.split()], cwd=curso, check=True, capture_output=True)
    guardados = subprocess.check_output(["git", "ls-files"], cwd=curso, text=True)
    assert confianza.es_propia(curso, confianza.CURSO)
    assert "nbgrader_config.py" in guardados and "sellos" not in guardados


def test_la_copia_de_un_curso_no_califica_el_original(ajeno):
    configurar(ajeno, f"c.CourseDirectory.root = {str(ajeno)!r}")
    confianza.confiar(ajeno)
    with pytest.raises(ErrorDeUso, match="Corrige CourseDirectory.root"):
        puntos(shutil.copytree(ajeno, ajeno.parent / "otro año"))
    assert puntos(ajeno) == [PUNTOS]


def test_un_libro_con_ruta_relativa_es_el_del_curso(ajeno, monkeypatch):
    configurar(ajeno, "c.CourseDirectory.db_url = 'sqlite:///gradebook.db'")
    monkeypatch.chdir(ajeno.parent)
    assert puntos(ajeno) == [PUNTOS] and not (ajeno.parent / "gradebook.db").exists()


def test_el_plugin_de_un_curso_propio_se_importa_de_su_carpeta(ajeno):
    (ajeno / "tardias_del_curso.py").write_text(
        "from nbgrader.plugins import LateSubmissionPlugin\n"
        "class Dos(LateSubmissionPlugin):\n"
        "    def late_submission_penalty(self, *datos): return 2\n"
    )
    configurar(ajeno, "c.AssignLatePenalties.plugin_class = 'tardias_del_curso.Dos'")
    with libro(ajeno) as abierto:
        abierto.update_or_create_assignment(E1, duedate="2026-09-30 23:59:00 UTC")
    confianza.confiar(ajeno)
    puntos(ajeno)
    with libro(ajeno) as abierto:
        assert abierto.find_submission(E1, "ana").late_submission_penalty == 2
    assert str(ajeno) not in sys.path


def test_la_aplicacion_pregunta_por_un_curso_que_pasa_a_traer_codigo(ajeno):
    puntos(ajeno)
    configurar(ajeno, f"open({str(testigo := ajeno / 'ejecutada')!r}, 'w').close()")
    cliente = Cliente(ajeno.parent)
    cliente.tarea = f"/tareas/{identificador(ajeno.parent / 'notas')}/"
    assert "ejecutaría la línea" in cliente.ver() and not testigo.exists()
    assert "ejecutaría" not in cliente.pulsar("Es de confianza")
    assert cliente.estado == 200 and testigo.exists()
    cliente.sesion.cerrar()


def test_la_aplicacion_califica_dos_cursos_con_una_misma_tarea_y_otras_carpetas(ajeno):
    otro = shutil.copytree(ajeno, ajeno.parent / "otro")
    (otro / "submitted").rename(otro / "recibidas")
    configurar(otro, "c.CourseDirectory.submitted_directory = 'recibidas'")
    cliente = Cliente(ajeno.parent)
    for _ in range(2):
        cliente.ver("/")
        cliente.pulsar("Es de confianza")
    assert len(list(ajeno.parent.glob(f"notas de {E1}*/notas.csv"))) == 2
    cliente.sesion.cerrar()
