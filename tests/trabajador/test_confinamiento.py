"""Las guardas se prueban solo contra archivos, sockets y procesos que crea la propia prueba."""

import ctypes.util
import os
import socket
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from autograder import cargar
from autograder.correccion.corrector import corregir
from autograder.docente.secreto import protecciones_ausentes
from autograder.entrega.archivos import Archivos
from autograder.entrega.trabajo import Trabajo
from autograder.trabajador import confinamiento
from autograder.trabajador.procesos import Lanzador
from tests.accidentes import BIEN, ec


def _el_nucleo_confina():
    """Se le pregunta al núcleo: si se le preguntara al corrector, un fallo suyo omitiría todo."""
    if sys.platform != "linux":
        return False
    version_de_landlock = ctypes.CDLL(None).syscall(444, None, ctypes.c_size_t(0), 1)
    return version_de_landlock > 0 and bool(ctypes.util.find_library("seccomp"))


confinado = pytest.mark.skipif(not _el_nucleo_confina(), reason="el núcleo no confina")


@pytest.fixture(scope="module", params=[True, False], ids=["fork", "desde_cero"])
def lanzador(request):
    with Lanzador(bifurcar=request.param and sys.platform == "linux") as lanzador:
        yield lanzador


@pytest.fixture
def intentar(comprobar):
    def intentar(accion):
        resultado = comprobar(
            ec(f"import os, socket, subprocess\n{accion}\n{BIEN}"), "error_cuadratico"
        )
        return resultado.funciones["error_cuadratico"], resultado.senales

    return intentar


def test_puede_escribir_en_su_carpeta_y_usar_hilos(intentar):
    funcion, senales = intentar(
        "import threading, tempfile\nopen('notas.txt', 'w').write('x')\ntempfile.mkdtemp()\n"
        "hilo = threading.Thread(target=print)\nhilo.start()\nhilo.join()"
    )
    assert (funcion.estado, senales) == ("bien", [])


@confinado
@pytest.mark.parametrize(
    "accion",
    [
        "open({ajeno!r}).read()",
        "open({ajeno!r}, 'a').write('x')",
        "open({ajeno!r} + '.nuevo', 'w')",
        "os.listdir(os.path.dirname({ajeno!r}))",
        "os.remove({ajeno!r})",
        "os.chmod({ajeno!r}, 0)",
        "open('../fuera', 'w')",
        "open({solucion!r}).read()",
        "open('/proc/{padre}/environ').read()",
        "subprocess.run(['touch', {ajeno!r} + '.nuevo'])",
        "os.fork() or os._exit(0)",
    ],
)
def test_se_deniega_y_se_senala(intentar, tmp_path, accion):
    ajeno = tmp_path / "ajeno.py"
    ajeno.write_text("secreto")
    antes = ajeno.stat().st_mode
    solucion = str(cargar().carpeta / "e1_perdida.py")
    funcion, senales = intentar(
        accion.format(ajeno=str(ajeno), solucion=solucion, padre=os.getpid())
    )
    assert (funcion.puntos, funcion.diagnostico) == (0, "accion_denegada")
    assert {senal.tipo for senal in senales} == {"denegado"}
    assert (os.listdir(tmp_path), ajeno.read_text(), ajeno.stat().st_mode) == (
        ["ajeno.py"],
        "secreto",
        antes,
    )


@confinado
def test_no_abre_sockets(intentar):
    with socket.create_server(("127.0.0.1", 0)) as servidor:
        funcion, _ = intentar(f"socket.socket().connect({servidor.getsockname()!r})")
        servidor.setblocking(False)
        with pytest.raises(BlockingIOError):
            servidor.accept()
    assert funcion.diagnostico == "accion_denegada"


@confinado
def test_no_envia_senales(intentar):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as testigo:
        funcion, _ = intentar(f"os.kill({testigo.pid}, 9)")
        testigo.communicate(b"\n")
    assert (funcion.diagnostico, testigo.returncode) == ("accion_denegada", 0)


@confinado
def test_ni_como_root_sube_sus_limites(intentar):
    funcion, _ = intentar("import resource\nresource.setrlimit(resource.RLIMIT_AS, (-1, -1))")
    assert "not allowed to raise" in funcion.mensaje


def test_no_llena_el_disco(intentar):
    funcion, _ = intentar(
        "for i in range(200):\n    open(str(i), 'wb').write(bytes(2**20))\nwhile True: pass"
    )
    assert funcion.diagnostico == "escribe_demasiado"


def test_un_mensaje_falso_al_corrector_no_da_puntos(intentar):
    funcion, _ = intentar(
        "import gc\nenchufe = next(o for o in gc.get_objects() if isinstance(o, socket.socket) and o.fileno() > 0)\n"
        "enchufe.sendall((2**40).to_bytes(8))"
    )
    assert (funcion.puntos, funcion.diagnostico) == (0, "cierra_python")


def test_el_trabajador_no_hereda_ni_el_entorno_ni_las_soluciones(monkeypatch):
    monkeypatch.setenv("CLAVE_DEL_CURSO", "secreta")
    archivos = ec(
        "import os, sys\nassert 'CLAVE_DEL_CURSO' not in os.environ\n"
        f"assert not [m for m in sys.modules if m.startswith(('soluciones', 'autograder.temario'))]\n{BIEN}"
    )
    with Lanzador() as nuevo:
        assert (
            corregir(Trabajo(Archivos(archivos), cargar()), nuevo, ["error_cuadratico"]).puntos == 3
        )


def test_lo_vetado_queda_fuera_aunque_este_entre_las_bibliotecas():
    vetada = Path(sysconfig.get_path("purelib"), "hypothesis").resolve()
    enteras = [Path(ruta) for ruta, entera in confinamiento._legibles([vetada]) if entera]
    assert not any(vetada.is_relative_to(ruta) for ruta in enteras)
    assert vetada.with_name("numpy") in enteras


def test_sin_las_bibliotecas_de_confinamiento_dice_que_falta(monkeypatch):
    monkeypatch.setitem(sys.modules, "landlock", None)
    monkeypatch.setitem(sys.modules, "pyseccomp", None)
    assert {confinamiento.SIN_LANDLOCK, confinamiento.SIN_SECCOMP} <= set(protecciones_ausentes())


@confinado
def test_si_el_nucleo_tiene_las_protecciones_se_usan(lanzador):
    lanzador.nuevo().terminar()
    assert protecciones_ausentes() == lanzador.ausentes == []


@confinado
def test_un_nucleo_sin_landlock_y_con_version_rara_es_una_proteccion_ausente(monkeypatch):
    from landlock import plumbing

    monkeypatch.setattr(plumbing.platform, "release", lambda: "6.1.85+")
    monkeypatch.setattr("landlock.Ruleset", lambda *_: plumbing.find_generic_reason_from_platform())
    assert protecciones_ausentes() == [confinamiento.SIN_LANDLOCK]


@confinado
def test_si_landlock_deniega_las_bibliotecas_se_corrige_sin_el(monkeypatch):
    legibles = confinamiento._legibles
    paquetes = os.path.realpath(sysconfig.get_path("purelib"))
    monkeypatch.setattr(
        confinamiento, "_legibles", lambda v: [r for r in legibles(v) if paquetes not in r[0]]
    )
    assert protecciones_ausentes() == [confinamiento.SIN_LANDLOCK]
    assert os.listdir(paquetes)  # el ensayo no deja confinado a quien lo hace
