"""Las opciones de nbgrader que cambian una nota, y lo que queda para revisar a mano."""

import json
import shutil
import subprocess

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_markdown_cell
from nbgrader.converters import GenerateFeedback

import autograder
from autograder.docente import secreto
from autograder.docente.integraciones.nbgrader.fechas import en_utc
from autograder.docente.integraciones.nbgrader.libro import dudas_de
from autograder.docente.integraciones.nbgrader.limite import parse_utc
from autograder.docente.modelo import Correccion
from autograder.errores import ErrorDeUso
from autograder.resultado import Resultado, ResultadoFuncion
from tests.docente.apoyo import crear, foto
from tests.docente.integraciones.nbgrader.apoyo import (
    SIN_RECORTE,
    autograde,
    convertir,
    editar,
    entregar,
    exportar,
    libro,
    numeros,
    resolver,
    tabla,
)

pytestmark = pytest.mark.recorrido

E1 = "e1_perdida"


def calificar(raiz, tarea=None):
    return autograder.calificar(raiz, raiz / "notas", tarea=tarea)


def configurar(curso, linea):
    with (curso / "nbgrader_config.py").open("a") as archivo:
        archivo.write(f"{linea}\n")


@pytest.mark.parametrize("corregir", [autograde, calificar])
def test_el_retraso_se_mide_en_la_zona_de_cada_entrega(curso, corregir):
    configurar(curso, "c.Exchange.timezone = 'America/Lima'")
    (curso / "ajustes.toml").write_text("[plazo]\ndescuento_por_dia = 10")
    with libro(curso) as abierto:
        abierto.update_or_create_assignment(E1, duedate="2026-10-05 23:59:00 America/Lima")
    entregar(curso, "lima", E1, "2026-10-06 02:00:00.000000 -05")
    entregar(curso, "madrid", E1, "2026-10-06 06:30:00.000000 CEST")
    entregar(curso, "ambigua", E1, "2026-10-06 09:00:00.000000 CST")
    acta = corregir(curso, E1)
    filas = exportar(curso, E1)
    assert numeros(filas, "score") == {"lima": 10.8, "madrid": 12, "ambigua": 12}
    assert filas["lima"]["timestamp"] == "2026-10-06 07:00:00"
    assert [e for e, fila in filas.items() if fila["needs_manual_grade"] == "True"] == ["ambigua"]
    if corregir is calificar:
        assert "vence el 2026-10-05 a las 23:59" in " ".join(acta.avisos)


def notas_con_limite(curso, limite):
    (curso / "ajustes.toml").write_text("[plazo]\ndescuento_por_dia = 10")
    if limite:
        with libro(curso) as abierto:
            abierto.update_or_create_assignment(E1, duedate=limite)
    calificar(curso)
    filas = tabla(curso / "notas/notas.csv", "estudiante")
    return {quien: (fila["nota"], fila["estado"]) for quien, fila in filas.items()}


@pytest.mark.parametrize(
    ("zona", "hora", "mal_leida", "bien_leida"),
    [
        ("-05", "05 22:00", "90", "100"),
        ("-0300", "05 22:00", "90", "100"),
        ("+02", "06 01:00", "100", "90"),
    ],
)
def test_una_fecha_limite_ya_mal_leida_no_decide_en_silencio(
    curso, zona, hora, mal_leida, bien_leida
):
    entregar(curso, "ana", E1, f"2026-10-{hora}:00.000000 {zona}")
    entregar(curso, "eva", E1, f"2026-10-05 10:00:00.000000 {zona}")
    escrita, eva = f"2026-10-05 23:59:00 {zona}", {"eva": ("100", "calificada")}
    assert notas_con_limite(curso, parse_utc(escrita)) == {"ana": (mal_leida, "revisar")} | eva
    assert notas_con_limite(curso, en_utc(escrita)) == {"ana": (bien_leida, "calificada")} | eva


def test_las_ordenes_de_nbgrader_leen_bien_la_zona(curso):
    configurar(curso, f"c.Exchange.root = {str(curso / 'intercambio')!r}")
    for hora in ("05 23:00", "06 01:00"):  # a tiempo, y tarde
        fecha = f"2026-10-{hora}:00.000000 -05"
        recibida = curso / f"intercambio/cuesta_abajo/inbound/ana+{E1}+{fecha}+x"
        recibida.parent.mkdir(parents=True, exist_ok=True)
        entregar(curso, "ana", E1, fecha).rename(recibida)
    for orden in (
        ["db", "assignment", "add", E1, "--duedate", "2026-10-05 23:59:00 -0500"],
        ["collect", E1, "--before-duedate", "--ExchangeCollect.check_owner=False"],
    ):
        subprocess.run(["nbgrader", *orden], cwd=curso, check=True, capture_output=True)
    with libro(curso) as abierto:
        assert str(abierto.find_assignment(E1).duedate) == "2026-10-06 04:59:00"
    assert notas_con_limite(curso, None) == {"ana": ("100", "calificada")}
    ambigua = ["nbgrader", "db", "assignment", "add", E1, "--duedate", "2026-10-05 23:59:00 CST"]
    dicho = subprocess.run(ambigua, cwd=curso, capture_output=True, encoding="utf-8", check=False)
    assert dicho.returncode and "Escríbela como" in dicho.stderr and "Traceback" not in dicho.stderr


def test_sin_create_student_no_se_da_de_alta_a_nadie(curso):
    configurar(curso, "c.Autograde.create_student = False")
    with libro(curso) as abierto:
        abierto.add_student("ana")
    entregar(curso, "ana", E1)
    entregar(curso, "ajena", E1)
    calificar(curso)
    assert numeros(exportar(curso, E1), "score") == {"ana": 12}
    assert not (curso / "autograded/ajena").exists()
    ajena = tabla(curso / "notas/notas.csv", "estudiante")["ajena"]
    assert (ajena["nota"], ajena["estado"]) == ("", "revisar")
    assert "create_student" in " ".join(ajena.values())


@pytest.mark.parametrize("corregir", [autograde, calificar])
def test_una_duda_pide_nota_manual_hasta_que_alguien_la_pone(curso, corregir):
    carpeta = entregar(curso, "ana", E1, perdida=SIN_RECORTE)
    (carpeta / "otra").mkdir()
    shutil.copy(curso / f"release/{E1}/{E1}.ipynb", carpeta / "otra")
    resolver(carpeta / "otra", perdida="def perdida(p, y):\n    return 1.0")
    (carpeta / f"otra/{E1}.ipynb").rename(carpeta / "borrador.ipynb")
    corregir(curso, E1)
    fila = exportar(curso, E1)["ana"]
    assert (fila["score"], fila["needs_manual_grade"]) == ("11.0", "True")
    assert "otra versi" in (curso / f"autograded/ana/{E1}/{E1}.ipynb").read_text("utf-8")
    with libro(curso) as abierto:
        notas = abierto.find_submission_notebook(E1, E1, "ana").grades
        (marcada,) = (nota for nota in notas if nota.needs_manual_grade)
        assert marcada.name == "cuesta-abajo-perdida"
        assert "borrador.ipynb" in abierto.find_comment("solucion-perdida", E1, E1, "ana").comment
        marcada.manual_score = 5
        abierto.db.commit()
    corregir(curso, E1)
    fila = exportar(curso, E1)["ana"]
    assert (fila["score"], fila["needs_manual_grade"]) == ("12.0", "False")


def test_toda_duda_recae_en_alguna_funcion():
    funciones = {nombre: ResultadoFuncion("u", "mal", 0, 2) for nombre in "fgh"}
    funciones["h"].dudas = ["g no tiene la culpa."]
    correccion = Correccion(Resultado(funciones, dudas=["g no tiene la culpa.", "Faltó memoria."]))
    assert [dudas_de(correccion, f) for f in "fgh"] == [
        ["Faltó memoria."],
        [],
        funciones["h"].dudas,
    ]


def test_la_retroalimentacion_se_lee_sin_conexion(curso):
    propia = new_markdown_cell(r"Mi nota: $\frac{1}{$ y $a < b$, con `$codigo$`.")
    editar(
        entregar(curso, "ana", E1, perdida=SIN_RECORTE) / f"{E1}.ipynb", lambda c: c.append(propia)
    )
    calificar(curso)
    convertir(GenerateFeedback, curso, E1)
    pagina = BeautifulSoup((curso / f"feedback/ana/{E1}/{E1}.html").read_bytes(), "html.parser")
    *leccion, nota = pagina.select(".text_cell_render")
    assert any(celda.select("math mfrac") for celda in leccion)
    assert not any(signo in celda.text for celda in leccion for signo in ("$", "\\frac"))
    assert "a<b" in nota.text and "$codigo$" in nota.text
    assert "4 / 5 puntos" in pagina.text
    assert not any(marca in pagina.body.text for marca in ("Out[", "In\xa0["))


@pytest.mark.parametrize("corregir", [autograde, calificar])
def test_un_cuaderno_de_nbformat_3_se_califica(curso, corregir):
    entregar(curso, "luis", E1)
    ruta = entregar(curso, "ana", E1, perdida=SIN_RECORTE) / f"{E1}.ipynb"
    celdas = [
        {"cell_type": "code", "input": celda["source"], "language": "python", "outputs": []}
        for celda in json.loads(ruta.read_bytes())["cells"]
        if celda["cell_type"] == "code"
    ]
    hojas = [{"cells": [{"cell_type": "heading", "level": 1, "source": "Tarea"}, *celdas]}]
    ruta.write_text(
        json.dumps({"metadata": {}, "nbformat": 3, "nbformat_minor": 0, "worksheets": hojas})
    )
    corregir(curso, E1)
    assert numeros(exportar(curso, E1), "score") == {"ana": 11, "luis": 12}
    assert "np.log(1 - p)" in (curso / f"autograded/ana/{E1}/{E1}.ipynb").read_text("utf-8")


def test_la_carpeta_recuerda_su_curso_y_no_admite_otra_cosa(curso, tmp_path):
    entregar(curso, "ana", E1)
    notas = curso / "notas"
    calificar(curso, E1)
    antes = foto(notas)
    assert [fila.nota for fila in autograder.calificar(None, notas).filas] == [100]
    for otra in (
        shutil.copytree(curso, tmp_path / "copia"),
        crear(tmp_path / "e.zip", {"a.py": "1"}),
    ):
        with pytest.raises(ErrorDeUso, match="notas-2"):
            autograder.calificar(otra, notas)
    assert foto(notas) == antes


def test_en_el_informe_de_un_curso_solo_se_acepta(curso):
    (entregar(curso, "ana", E1) / "otro.ipynb").write_text("{")
    (fila,) = calificar(curso, E1).filas
    comun = {"estudiante": "ana", "huella": fila.entrega.huella, "motivos": fila.revisar}
    for accion in ({"accion": "aceptar"}, {"accion": "nota", "valor": 7, "escala": "0 a 100"}):
        datos = {"version": 1, "decisiones": [{"id": accion["accion"], **comun, **accion}]}
        (curso / f"notas/decisiones-{accion['accion']}.json").write_text(json.dumps(datos))
    acta = calificar(curso)
    assert (fila.estado, acta.filas[0].estado, acta.filas[0].nota) == ("revisar", "calificada", 100)
    assert "Formgrader" in acta.avisos[0]


def test_unos_puntos_extra_se_revisan_si_cambia_lo_que_da_el_corrector(curso, monkeypatch):
    entregar(curso, "ana", E1, perdida=SIN_RECORTE)
    calificar(curso, E1)
    with libro(curso) as abierto:
        abierto.find_grade("cuesta-abajo-perdida", E1, E1, "ana").extra_credit = 1
        abierto.db.commit()
    assert [(f.finales, f.estado) for f in calificar(curso).filas] == [(12, "calificada")]

    def sin_esa_comprobacion(*argumentos, **opciones):
        resultado = original(*argumentos, **opciones)
        resultado.funciones["perdida"].puntos = 5.0
        return resultado

    original = secreto.calificar_entrega
    monkeypatch.setattr(secreto, "calificar_entrega", sin_esa_comprobacion)
    monkeypatch.setattr(secreto, "huella_del_corrector", lambda _: "arreglado")
    assert "puntos extra" in calificar(curso).filas[0].causa


@pytest.mark.parametrize(
    ("limite", "fecha", "puntos"),
    [
        ("2026-10-20 21:59", "2026-10-20 23:59:30 CEST", 12),
        ("2026-10-24 21:59", "2026-10-25 23:30 CET", 6),
    ],
)
def test_el_retraso_se_cuenta_en_el_reloj_del_curso(curso, limite, fecha, puntos):
    configurar(curso, 'c.Exchange.timezone = "Europe/Madrid"')
    (curso / "ajustes.toml").write_text("[plazo]\ndescuento_por_dia = 50")
    with libro(curso) as abierto:
        abierto.update_or_create_assignment(E1, duedate=limite)
    entregar(curso, "ana", E1, fecha)
    assert calificar(curso, E1).filas[0].finales == puntos
