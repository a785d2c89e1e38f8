"""`estudiar.py` y `docente.py`, con un entorno cuyo Python solo anota lo que se le pide."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name == "nt", reason="el Python de mentira es un guion de sh")


@pytest.fixture
def clon(tmp_path):
    clon = tmp_path / "mi clon"
    (programas := clon / ".venv/bin").mkdir(parents=True)
    for nombre in ("estudiar.py", "docente.py", "pyproject.toml"):
        shutil.copy(Path(__file__).parents[1] / nombre, clon)
    (programas / "pip").touch()
    (programas / "python").write_text(f"""#!/bin/sh
echo "$(basename "$PWD"):" $2 $3 $4 >> "{clon}/pedido"
[ "$3" = iniciar ] && mkdir -p "$4/ejercicios"
! [ -e falla ]""")
    (programas / "python").chmod(0o755)
    return clon


def ejecutar(guion, *opciones):
    """Su código de salida, y lo que le pidió al Python del entorno."""
    (pedido := guion.with_name("pedido")).write_text("")
    orden = [sys.executable, guion, *opciones]
    codigo = subprocess.run(orden, cwd=guion.parents[1], capture_output=True).returncode
    return codigo, pedido.read_text().splitlines()


def test_el_del_docente_instala_y_abre_su_carpeta(clon):
    abrir = f"{clon.parent.name}: autograder abrir"
    primera = ["mi clon: pip install --quiet", f"{abrir} {clon}/mis_clases"]
    assert ejecutar(clon / "docente.py", "--sin-navegador") == (0, primera)
    assert ejecutar(clon / "docente.py", "otra") == (0, [f"{abrir} otra"])


def test_instala_una_sola_vez_y_abre_los_cuadernos(clon):
    def estudiar():
        return ejecutar(clon / "estudiar.py", "--no-browser")

    instalar = "mi clon: pip install --quiet"
    iniciar = f"mi clon: autograder iniciar {clon}/mi_trabajo"
    (clon / "falla").touch()
    assert estudiar() == (1, [instalar])
    (clon / "falla").unlink()
    primera_leccion = "ejercicios: jupyterlab e1_perdida.ipynb --no-browser"
    assert estudiar() == (0, [instalar, iniciar, primera_leccion])
    assert estudiar() == (0, [iniciar, "ejercicios: jupyterlab --no-browser"])


@pytest.mark.parametrize("guion", ["docente.py", "estudiar.py"])
def test_al_terminarlo_no_deja_su_servidor_en_marcha(clon, guion):
    (clon / ".venv/instalado").touch()
    (clon / "mi_trabajo/ejercicios").mkdir(parents=True)
    servidor = '#!/bin/sh\n[ "$3" = iniciar ] && exit\necho $$ >&2\nexec sleep 600'
    (clon / ".venv/bin/python").write_text(servidor)
    with subprocess.Popen([sys.executable, clon / guion], stderr=subprocess.PIPE) as proceso:
        suyo = int(proceso.stderr.readline())
        proceso.terminate()
    with pytest.raises(ProcessLookupError):
        os.kill(suyo, signal.SIGKILL)


def test_el_del_docente_no_importa_una_entrega_de_la_carpeta_actual(clon):
    (clon / ".venv/instalado").touch()
    (clon / ".venv/bin/python").write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@"')
    (clon.parent / "argparse.py").write_text("open('ejecutada', 'w')")
    assert ejecutar(clon / "docente.py", "--help")[0] == 0
    assert not (clon.parent / "ejecutada").exists()
