"""Un temario propio: cómo se copia, se pone al día, se reparte y se comprueba."""

import pickle
import shutil

import pytest

import autograder
from autograder import ErrorDeUso, cargar
from autograder.cli import main
from autograder.docente.autoria import generar, soluciones
from autograder.docente.autoria.nuevo import crear
from autograder.estudiante import kit
from tests.docente.autoria.apoyo import BIEN, CASOS, LECCION, PISTAS, PRUEBAS, U, cambiar

PYTEST_CORRIENTE = '''
import pytest

marca = pytest.mark.comprueba("dias_de_helada", puntos=1)


@pytest.fixture
def semana(tmp_path):
    (tmp_path / "nueva").mkdir()
    yield [0.0, -1.0]


@marca
def test_con_fixture(ejercicio, semana):
    assert ejercicio.llamar(semana) == pytest.approx(1), "El cero no cuenta."


@marca
@pytest.mark.parametrize("dias, heladas", [([-1], 1), ([0], 0)])
def test_con_parametros(ejercicio, dias, heladas):
    """Un día"""
    if ejercicio.llamar(dias) != heladas:
        pytest.fail("Falla con un día.")


@marca
@pytest.mark.lenta
def test_lanza(ejercicio):
    with pytest.raises(TypeError):
        ejercicio.llamar(None)


class TestEnUnaClase:
    @marca
    def test_limites(self, ejercicio):
        ejercicio.coincide("limites")


@marca
@pytest.mark.skip
def test_apartada(ejercicio):
    assert False


@marca
@pytest.mark.skipif(True, reason="aún no")
def test_apartada_si(ejercicio):
    assert False
'''


def comprobar(mio, codigo, **opciones):
    (mio.parent / "entrega.py").write_text(codigo, "utf-8")
    return autograder.comprobar(mio.parent / "entrega.py", temario=mio, **opciones)


@pytest.mark.filterwarnings("error::pytest.PytestUnknownMarkWarning")
def test_el_pytest_corriente_funciona(mio):
    (mio / PRUEBAS).write_text(PYTEST_CORRIENTE, "utf-8")
    assert comprobar(mio, BIEN).puntos == 4 + 5
    mal = comprobar(mio, BIEN.replace("m < 0", "m <= 0")).funciones["dias_de_helada"]
    assert [(c.etiqueta, c.puntos) for c in mal.comprobaciones] == [
        ("con fixture", 0),
        ("Un día (dias0-1)", 1),
        ("Un día (dias1-0)", 0),
        ("lanza", 1),
        ("limites", 0),
    ]
    assert "El cero no cuenta." in mal.mensaje


def test_olvidar_el_return_no_rompe_una_comprobacion_propia(mio):
    cambiar(mio / PRUEBAS, 'ejercicio.coincide("limites")', "assert ejercicio.llamar([0]) < 1")
    sin_return = comprobar(mio, BIEN.replace("return len", "len")).funciones["dias_de_helada"]
    assert (sin_return.puntos, "return" in sin_return.mensaje) == (0, True)


def test_una_fixture_automatica_de_otro_archivo_se_ejecuta(mio):
    apoyo = "import pytest\n@pytest.fixture(autouse=True)\ndef antes(ejercicio):\n    assert ejercicio.llamar([-99] if ejercicio.funcion[0] == 'd' else 0)\n"
    cambiar(mio / U / "apoyo.py", "", apoyo)
    cambiar(mio / PRUEBAS, "import pytest", "import pytest\nfrom .apoyo import antes")
    assert comprobar(mio, BIEN.replace("m < 0", "-90 < m < 0")).puntos == 4


def test_una_unidad_opcional_de_dos_archivos_solo_cuenta_si_se_nombra(mio):
    leccion = "def contar(texto):\n    ### begin solution \n    return {c: texto.count(c) for c in texto} or None\n    ###END SOLUTION\n"
    cambiar(mio / "u0_letras.py", "", leccion)
    casos = "from autograder import caso\ndef contar(rng):\n    return [caso('ala'), caso('')]"
    cambiar(mio / "u0_letras/casos.py", "", casos)
    cambiar(mio / "u0_letras/unidad.toml", "", "opcional = true")
    assert "count" not in cargar(mio).plantilla("u0_letras", "py")
    assert list(comprobar(mio, BIEN).funciones) == ["a_fahrenheit", "dias_de_helada"]
    codigo = "import collections\ndef contar(texto):\n    return collections.Counter(texto) or None"
    assert comprobar(mio, codigo, solo="u0_letras").puntos == 1
    assert (
        comprobar(mio, codigo.replace("r(texto) or", "r(set(texto)) or"), solo="contar").puntos == 0
    )
    (mio / "u0_letras.py").unlink()
    assert list(cargar(mio).unidades) == [U]


def test_lo_generado_se_rehace_cuando_cambian_sus_fuentes(mio):
    antes = cargar(mio)
    assert cargar(mio) is antes is pickle.loads(pickle.dumps(antes))
    cambiar(mio / PISTAS, "Recorre", "Repasa")
    cambiar(mio / LECCION, "Devuelve cuántas", "Di cuántas")
    assert generar.generar(temario=antes) == []
    assert "Repasa" in cargar(mio).funciones["dias_de_helada"].pistas[0]
    cambiar(mio / CASOS, "puntos=4", "puntos=8")
    assert comprobar(mio, BIEN).maximo == 14
    shutil.rmtree(mio / U / "publico")
    assert comprobar(mio, BIEN).puntos == 14


def test_la_copia_del_curso_esta_al_dia_y_usa_sus_propias_soluciones(tmp_path, capsys):
    copia = crear(tmp_path / "copia")
    assert copia.unidades == cargar().unidades and capsys.readouterr().err == ""
    assert kit.archivos_de_datos(copia) == kit.archivos_de_datos(cargar())
    cambiar(copia.carpeta / "e1_perdida.py", "", "\ndef que_nadie_usa():\n    return 7\n")
    assert generar.desfasadas(copia) == ["e1_perdida"]
    cambiar(
        copia.carpeta / "e6_softmax.py", "", "\ndef one_hot(etiquetas, clases):\n    return 7\n"
    )
    editada = autograder.Temario(copia.carpeta)
    assert soluciones.generar(1, "one_hot", editada).grupos["valores"][0].esperado == 7
    assert generar.desfasadas(editada)[:3] == ["e1_perdida", "e6_softmax", "e7_red"]
    with pytest.raises(ErrorDeUso, match="ya tiene archivos"):
        crear(copia.carpeta, vacio=True)


def test_una_unidad_se_nombra_tambien_por_su_prefijo():
    temario = cargar()
    assert temario.seleccion(["E4"]) == temario.unidades["e4_lotes"].funciones
    assert temario.elegir(["e4b", "e2"]) == ["e2_gradiente", "e4b_pandas"]


def test_el_kit_crece_por_unidades_sin_adelantar_nada(tmp_path, monkeypatch):
    assert main(["iniciar", str(tmp_path), "--unidades", "E1_perdida.py"]) == 0
    archivos = [ruta for ruta in tmp_path.rglob("*") if ruta.is_file()]
    todo = b"".join(str(ruta).encode() + ruta.read_bytes() for ruta in archivos)
    assert not [
        n
        for n in (b"e2_gradiente", b"gradiente_numerico", b"e7_red", b"cliente_id,fecha")
        if n in todo
    ]
    assert autograder.comprobar(tmp_path / "ejercicios").maximo == 12
    (tmp_path / "ejercicios/e1_perdida.py").write_text("lo mío", "utf-8")
    assert main(["iniciar", str(tmp_path), "--unidades", "e2"]) == 0
    assert (tmp_path / "ejercicios/e1_perdida.py").read_text("utf-8") == "lo mío"
    monkeypatch.chdir(tmp_path)
    assert autograder.comprobar().maximo == 24


def test_no_se_ejecutan_las_comprobaciones_retocadas_de_un_kit_ajeno(mio, tmp_path):
    kit.iniciar(tmp_path / "kit", "py", cargar(mio))
    assert autograder.comprobar(tmp_path / "kit").maximo == 10
    with pytest.raises(ErrorDeUso, match="--temario"):
        kit.iniciar(tmp_path / "kit", "py", cargar())
    cambiar(tmp_path / "kit/autograder/temario/publico" / PRUEBAS, "puntos=4", "puntos=9")
    with pytest.raises(ErrorDeUso, match="no están instaladas"):
        autograder.comprobar(tmp_path / "kit")
    assert autograder.comprobar(tmp_path / "kit", temario=mio).maximo == 10


def test_pista_sin_nombre_ayuda_con_la_funcion_actual(mio, tmp_path, monkeypatch, capsys):
    kit.iniciar(tmp_path / "kit", "py", cargar(mio))
    monkeypatch.chdir(tmp_path / "kit")
    for codigo, respuesta in [(BIEN.replace("< 0", "> 0"), "Recorre"), (BIEN, "Todo está bien")]:
        (tmp_path / "kit/ejercicios" / LECCION).write_text(codigo, "utf-8")
        assert main(["pista"]) == 0
        assert respuesta in capsys.readouterr().out
