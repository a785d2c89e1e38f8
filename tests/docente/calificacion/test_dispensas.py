"""Una comprobación que se le da por buena a toda la clase."""

import pytest

from autograder import calificar, cargar
from autograder.errores import ErrorDeUso
from tests import cuadernos
from tests.accidentes import escribir
from tests.docente.apoyo import crear
from tests.docente.integraciones.nbgrader.apoyo import SIN_RECORTE

CLASE = {
    "ana.py": f"import numpy as np\n{SIN_RECORTE}",
    "eva.py": f"import numpy as np\n{SIN_RECORTE.replace('mean', 'sum')}",
    "luis.py": "def perdida(p, y):\n    raise NotImplementedError",
}


def test_da_sus_puntos_a_quien_escribio_la_funcion_y_a_nadie_se_los_quita(tmp_path):
    entregas, salida = crear(tmp_path / "e.zip", CLASE), tmp_path / "notas"

    def puntos(ajustes=""):
        (tmp_path / "a.toml").write_text(f'unidades = ["e1"]\n{ajustes}', "utf-8")
        acta = calificar(entregas, salida, ajustes=tmp_path / "a.toml")
        return [fila.correccion.resultado.funciones["perdida"].puntos for fila in acta.filas]

    ana, eva, luis = puntos()
    assert (ana, luis) == (4, 0)
    assert puntos('dispensas = { Perdida = "ES FINITA" }') == [5, eva + 1, 0]
    pagina = (salida / "estudiantes/ana.html").read_text("utf-8")
    assert (
        "ha dado a toda la clase los puntos de «Es finita" in pagina
        and 'class="error"' not in pagina
    )
    assert puntos('dispensas = { perdida = "finita" }\npuntos = { perdida = 10 }') == [
        10,
        2 * eva + 2,
        0,
    ]
    assert puntos('dispensas = { perdida = ["todas"] }') == [5, 5, 0]
    for dudosa in ("Es", "continua", "¿?"):
        with pytest.raises(ErrorDeUso, match="no sé qué comprobación es .* elige entre"):
            puntos(f'dispensas = {{ perdida = "{dudosa}" }}')


def test_la_prueba_de_un_cuaderno_se_dispensa_entera(tmp_path):
    fuente = cuadernos.escribir_tarea(tmp_path / "f", cuadernos.celdas_de_la_tarea(False))
    publicado = cargar(fuente).publicados["medias.ipynb"]
    for quien, total in (("ana", "total = 7"), ("eva", None)):
        escribir(
            tmp_path / "e" / quien, {"medias.ipynb": cuadernos.resolver(publicado, total=total)}
        )
    (tmp_path / "a.toml").write_text('dispensas = { p_total = "todas" }')
    acta = calificar(
        tmp_path / "e", tmp_path / "notas", ajustes=tmp_path / "a.toml", temario=fuente
    )
    assert [fila.puntos for fila in acta.filas] == [9, 7]
