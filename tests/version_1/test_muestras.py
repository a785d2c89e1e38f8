"""Lo que se guardó con la versión 1.0 sigue valiendo. Cada zip lo escribió esa versión."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import autograder
from autograder import temario
from autograder.cli import main
from autograder.docente.autoria import catalogo, sinteticas
from autograder.docente.secreto import calificar_entrega
from autograder.entrega.archivos import Archivos
from tests.docente.integraciones.nbgrader import apoyo

RAIZ = Path(__file__).parents[2]


@pytest.fixture
def abrir(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda muestra: shutil.unpack_archive(Path(__file__).with_name(f"{muestra}.zip"))


def test_un_kit_se_comprueba_y_se_pone_al_dia(abrir, monkeypatch, capsys):
    abrir("kit")
    monkeypatch.chdir("kit")
    unidad = Path("ejercicios/e1_perdida.py")
    mio = unidad.read_text("utf-8").replace(
        "raise NotImplementedError", "return 1 / (1 + np.exp(-z))", 1
    )
    unidad.write_text(mio, "utf-8")
    resultado = autograder.comprobar()
    assert (resultado.puntos, resultado.maximo, resultado.siguiente) == (4, 100, "perdida")
    assert main(["iniciar", "."]) == main(["pista", "sigmoide"]) == 0
    assert "Pista 2 de 3" in capsys.readouterr().out
    assert unidad.read_text("utf-8") == mio
    assert not Path("autograder/comprobaciones/test_e1_perdida.py").exists()
    orden = [sys.executable, "-m", "autograder", "comprobar", "--json"]  # con el corrector del kit
    assert json.loads(subprocess.run(orden, capture_output=True).stdout)["puntos"] == 4


def test_una_carpeta_de_notas_se_lee_y_se_recalifica_con_su_semilla(abrir):
    def guardado():
        ficha = json.loads(Path("notas/estudiantes/ana.json").read_bytes())
        funciones = autograder.Resultado.de_json(ficha).funciones
        return (
            {nombre: (f.estado, f.maximo, f.diagnostico) for nombre, f in funciones.items()},
            Path("notas/.calificar/semilla.json").read_bytes(),
        )

    abrir("notas")
    antes, fila = guardado(), apoyo.tabla(Path("notas/notas.csv"), "estudiante")["ana"]
    assert antes[0]["error_cuadratico"] == ("mal", 3, "suma_en_vez_de_media")
    libro = ["libro", "notas", "--salida", "periodo"]
    assert main(libro) == 0
    assert apoyo.tabla(Path("periodo/notas.csv"), "estudiante")["ana"]["nota"] == fila["nota"]
    (nueva,) = autograder.calificar("clase", "notas").filas
    assert guardado() == antes
    columnas = list(apoyo.tabla(Path("notas/notas.csv"), "estudiante")["ana"])
    assert columnas[: len(fila)] == list(fila)
    assert float(nueva.finales) == autograder.comprobar("clase/ana.py").puntos


def test_un_curso_de_nbgrader_se_sigue_calificando(abrir):
    abrir("curso")
    curso = Path("curso").resolve()
    apoyo.entregar(curso, "ana", "e1_perdida", perdida=apoyo.SIN_RECORTE)
    apoyo.autograde(curso, "e1_perdida")
    assert apoyo.numeros(apoyo.exportar(curso), "score") == {"ana": 7 + apoyo.PUNTOS_SIN_RECORTE}


def test_los_casos_y_las_comprobaciones_de_un_temario_copiado_siguen_sirviendo(abrir):
    """El zip trae los `.py` de las unidades tal como los copiaba `autograder temario`."""
    shutil.copytree(RAIZ / "soluciones", "temario", ignore=shutil.ignore_patterns("__pycache__"))
    abrir("temario")
    copiado = temario.abrir(Path("temario"))
    errores = catalogo.errores(autograder.cargar())
    repite = next(e for e in errores if (e.funcion, e.nombre) == ("sacar_lote", "con_reemplazo"))
    archivos = Archivos(sinteticas.entrega(copiado, [repite], opcionales=True))
    funciones = calificar_entrega(archivos, 7, tuple(copiado.unidades), temario=copiado).funciones
    assert [nombre for nombre, f in funciones.items() if f.puntos < f.maximo] == ["sacar_lote"]
    assert funciones["sacar_lote"].diagnostico == "con_reemplazo"


def test_los_casos_congelados_sin_etiquetas_se_congelan_de_nuevo(abrir):
    abrir("temario_con_grupos")
    medias = 'df.groupby("g", sort=False)["v"].mean()'
    for cuerpo, puntos in [(medias, 1), (f'{medias}.sort_index().set_axis(list("cab"))', 0)]:
        Path("u1_grupos.py").write_text(f"def medias(df):\n    return {cuerpo}")
        assert autograder.comprobar("u1_grupos.py", temario="grupos").puntos == puntos
