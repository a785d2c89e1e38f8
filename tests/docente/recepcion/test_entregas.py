"""De quién es cada archivo."""

import stat
import unicodedata
import zipfile
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder import cargar
from autograder.docente.recepcion.descarga import abrir_descarga
from autograder.errores import ErrorDeUso
from tests.docente.apoyo import comprimir, crear

INTENTO = "_attempt_2026-10-05-10-00-00"


def repartir(ruta):
    """Por estudiante, los textos de sus archivos juntos, o `None` si no se puede leer."""
    with abrir_descarga(ruta, cargar()) as (descarga, lectores):
        reparto = {}
        for entrega in descarga.entregas:
            quien, leer = entrega.autor.estudiante, lectores.get(entrega.envios[-1].huella)
            assert quien not in reparto
            reparto[quien] = leer and b"".join(sorted(leer().contenido.values()))
        return reparto, descarga


@pytest.fixture(params=["entregas", "entregas.zip"])
def ruta(request, tmp_path):
    return tmp_path / request.param


@pytest.mark.parametrize("envoltorio", ["", "descarga/", "curso/tarea 1/"])
@pytest.mark.parametrize(
    ("patron", "quienes"),
    [
        ("Ana Pérez_{n}_assignsubmission_file/{f}", "Ana Pérez_{n}"),
        ("Ana Pérez_{n}_assignsubmission_file_/{f}", "Ana Pérez_{n}"),
        ("Ana Pérez_{n}_assignsubmission_file_{f}", "Ana Pérez_{n}"),
        ("perezana_{n}_20779{n}_{f}", "perezana_{n}"),
        ("perezana_LATE_{n}_20779{n}_{f}", "perezana_{n}"),
        ("anon_x{n}Z_20779{n}_{f}", "anon_x{n}Z"),
        ("Tarea_1_u{n}_perez" + INTENTO + "_{f}", "u{n}_perez"),
    ],
)
def test_cada_plataforma_separa_a_dos_homonimos(ruta, envoltorio, patron, quienes):
    archivos = {
        envoltorio + patron.format(n=n, f=f): texto
        for n, f, texto in [(1, "e1_perdida.py", "a"), (1, "1_2_x.py", "b"), (2, "t-1.py", "c")]
    }
    archivos["__MACOSX/._x.py"] = archivos[envoltorio + ".DS_Store"] = "basura"
    reparto, _ = repartir(crear(ruta, archivos))
    assert reparto == {quienes.format(n=1): b"ab", quienes.format(n=2): b"c"}


@pytest.mark.parametrize(
    ("archivos", "esperado"),
    [
        (
            {"ana/x/t.py": "a", "luis.p.py": "b", "eva.zip": comprimir({"t.py": "c"})},
            {"ana": b"a", "luis.p": b"b", "eva": b"c"},
        ),
        (
            {"ana/": "", "luis.pdf": "%PDF", "eva.py": "c", "lista.csv": "x", "ajustes.toml": ""},
            {"ana": None, "luis": None, "eva": b"c"},
        ),
        ({"ana/e1_perdida.py": "a", "ana/e2_gradiente.py": "b"}, {"ana": b"ab"}),
        ({"ana/ejercicios/e1_perdida.py": "a", "ana/datos/x.csv": "b"}, {"ana": b"a"}),
        ({"ana/tarea/final/t.py": "a"}, {"ana": b"a"}),
        ({"ana.zip": comprimir({"a.py": "a", "b.py": "b"})}, {"ana": b"ab"}),
        (
            {"ana/1.zip": comprimir({"t.py": "a"}), "ana/2.zip": comprimir({"t.py": "b"})}
            | {"luis/t.py": "c"},
            {"ana": b"ab", "luis": b"c"},
        ),
        ({"clase/ana/t.py": "a", "clase/luis/t.py": "b"}, {"ana": b"a", "luis": b"b"}),
        ({"e1_perdida.py": "a", "e2_gradiente.py": "b"}, {"entregas": b"ab"}),
        (
            {"e1_perdida_ana.py": "a", "e1_perdida_luis.py": "b"},
            {"e1_perdida_ana": b"a", "e1_perdida_luis": b"b"},
        ),
        (
            {"ana_2026_10_t.py": "a", "luis_2026_10_t.py": "b"},
            {"ana_2026_10_t": b"a", "luis_2026_10_t": b"b"},
        ),
        (
            {"Ana_1_assignsubmission_file/t.py": "a", "por correo.py": "b"},
            {"Ana_1": b"a", "por correo": b"b"},
        ),
        (
            {
                "Ana_1_assignsubmission_file/t.py": "a",
                "Ana_1_assignsubmission_onlinetext/t.html": "",
            }
            | {"Luis_2_assignsubmission_onlinetext/onlinetext.html": "hola"},
            {"Ana_1": b"a", "Luis_2": None},
        ),
        (
            {"ana_1_20_t.py": "a", "luis_2_text.html": "hola", "eva_LATE_3_link.html": "hola"},
            {"ana_1": b"a", "luis_2": None, "eva_3": None},
        ),
        (
            {f"grupo/{n}_{i}_assignsubmission_file/t.py": n for i, n in enumerate("ab")}
            | {"eva.py": "c"},
            {"grupo": None, "eva": b"c"},
        ),
        (
            {"Ana_1_assignsubmission_file_t.py": "a", "Luis_1_assignsubmission_file_u.py": "b"},
            {"Ana_1": None},
        ),
    ],
)
def test_carpetas_como_las_arma_la_gente(ruta, archivos, esperado):
    assert repartir(crear(ruta, archivos))[0] == esperado


def test_una_carpeta_que_solo_tiene_la_descarga(tmp_path):
    descarga = comprimir({f"{n}_{i}_assignsubmission_file/t.py": n for i, n in enumerate("ab")})
    assert repartir(crear(tmp_path / "e", {"d.zip": descarga}))[0] == {"a_0": b"a", "b_1": b"b"}


def test_lo_dudoso_se_avisa(ruta):
    _, clase = repartir(crear(ruta, {"tarea/ana.py": "a", "tarea/luis.py": "b"}))
    assert len(clase.entregas) == (2 if ruta.suffix else 1)
    assert "«tarea»" in clase.avisos[0]


def test_un_falso_canvas_no_pasa_en_silencio(aula):
    filas = aula.calificar({"t_1_2001_ana.py": "1", "t_1_2002_luis.py": "0.5"})
    assert "Si no vienen de Canvas" in filas["t_1"]["causa"]
    assert aula.texto("subir/canvas.csv").splitlines()[2:] == []


def test_unidades_sueltas_de_varias_personas(ruta):
    archivos = {f"{q}_{u}.py": "a" for q in ("ana", "luis") for u in ("e1_perdida", "e3_paso")}
    with pytest.raises(ErrorDeUso, match="no sé de quién es"):
        repartir(crear(ruta, archivos))


def test_nombres_casi_iguales_son_dos_y_se_revisan(tmp_path, aula):
    nombres = ["José", "josé", unicodedata.normalize("NFD", "José")]
    archivos = {f"{nombre}/t.py": str(i) for i, nombre in enumerate(nombres)} | {"José.py": "3"}
    reparto, _ = repartir(crear(tmp_path / "e.zip", archivos))
    assert reparto == dict(zip([*nombres, "José (2)"], [b"0", b"1", b"2", b"3"], strict=True))
    filas = aula.calificar(dict.fromkeys(archivos, "1"))
    assert ["misma persona" in fila["causa"] for fila in filas.values()] == [True] * 4


def test_en_blackboard_cuenta_el_ultimo_intento(ruta):
    ultimo = "Tarea1_a_perez_attempt_2026-10-06-09-00-00"
    archivos = {
        f"{ultimo}_t.py": "nuevo",
        f"{ultimo}.txt": "Name: Ana Pérez (a_perez)\r\nAssignment: Tarea1\r\n",
        f"Tarea1_a_perez{INTENTO}_viejo.py": "viejo",
        f"Tarea1_a_perez{INTENTO}.txt": "",
    }
    reparto, clase = repartir(crear(ruta, archivos))
    (ana,) = clase.entregas
    assert reparto == {"a_perez": b"nuevo"}
    assert ana.autor.nombre == "Ana Pérez"
    assert [e.fecha for e in ana.envios] == [datetime(2026, 10, 5, 10), datetime(2026, 10, 6, 9)]


def test_la_fecha_del_archivo_no_es_la_de_entrega(ruta):
    archivos = {"ana_LATE_1_20_t.py": "a", "late_2_21_t.py": "b"}
    _, clase = repartir(crear(ruta, archivos))
    assert [(e.fecha, e.tarde) for r in clase.entregas for e in r.envios] == [
        (None, True),
        (None, False),
    ]


def test_un_miembro_malo_solo_rechaza_a_su_dueno(tmp_path):
    carpeta = "{}_{}_assignsubmission_file/".format
    enlace, del_entorno = (zipfile.ZipInfo(carpeta(*q)) for q in (("Eva", 3), ("Ana", 1)))
    enlace.filename += "t.py"
    del_entorno.filename += "env/bin/python"
    enlace.external_attr = del_entorno.external_attr = (stat.S_IFLNK | 0o777) << 16
    datos = comprimir(
        {carpeta("Ana", 1) + "t.py": "a", carpeta("Ana", 1) + "env/pyvenv.cfg": "x"}
        | {carpeta("Luis", 2) + "t.py": "b", carpeta("Luis", 2) + "../../x.txt": "b"}
        | {enlace: "destino", del_entorno: "destino", "../suelto.py": "x"}
        | {carpeta("Paz", 4) + "t.py": "intacto"}
    )
    (tmp_path / "e.zip").write_bytes(datos.replace(b"intacto", b"cambiad"))
    reparto, clase = repartir(tmp_path / "e.zip")
    assert reparto == {"Ana_1": b"a", "Luis_2": None, "Eva_3": None, "Paz_4": None}
    assert "«..»" in clase.avisos[0]


def test_un_enlace_en_disco_no_se_sigue(tmp_path):
    ruta = crear(tmp_path / "e", {"ana/t.py": "a"})
    (ruta / "luis").symlink_to(ruta / "ana")
    (ruta / "eva.py").symlink_to(ruta / "ana" / "t.py")
    assert repartir(ruta)[0] == {"ana": b"a", "luis": None, "eva": None}


@pytest.mark.parametrize("codificacion", ["utf-8", "cp850"])
def test_zip_de_windows_o_macos_sin_marca_de_codificacion(tmp_path, codificacion):
    nombre = "Núñez".encode(codificacion)
    datos = comprimir({"X" * len(nombre) + "\\t.py": "a", "luis\\t.py": "b"})
    (tmp_path / "e.zip").write_bytes(datos.replace(b"X" * len(nombre), nombre))
    assert repartir(tmp_path / "e.zip")[0] == {"Núñez": b"a", "luis": b"b"}


@pytest.mark.parametrize(
    ("contenido", "causa"),
    [(b"Rar!", "no es un zip"), (comprimir({"a.py": "a"})[:40], "incompleto")]
    + [(comprimir({}), "ninguna entrega")],
    ids=lambda valor: valor if isinstance(valor, str) else "zip",  # sus bytes llevan la hora
)
def test_una_descarga_inservible_dice_por_que(tmp_path, contenido, causa):
    (tmp_path / "e.zip").write_bytes(contenido)
    with pytest.raises(ErrorDeUso, match=causa):
        repartir(tmp_path / "e.zip")


TROZOS = ["a", "_1", "_2_", "_assignsubmission_file", INTENTO, "/", "..", ".py", ".zip", "é", "\\"]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.sets(st.lists(st.sampled_from(TROZOS), min_size=1).map("".join), max_size=5))
def test_ningun_archivo_es_de_dos_estudiantes(tmp_path_factory, nombres):
    ruta = tmp_path_factory.getbasetemp() / "azar.zip"
    try:
        reparto, _ = repartir(crear(ruta, {nombre: str(i) for i, nombre in enumerate(nombres)}))
    except ErrorDeUso as error:
        assert "ninguna entrega" in str(error)
    else:
        leidos = b"".join(filter(None, reparto.values()))
        assert len(leidos) == len(set(leidos))
