"""Las carpetas de resultados de las dos versiones publicadas se abren enteras.

`carpeta_con_intentos.zip` la escribió 6f65d70 con `motor_falso`, y va sin sus páginas ni sus cachés.
Tiene una tarea de Moodle con intentos, decisiones y notas a mano, y otra de Canvas en `anteriores/`.
`carpeta_sin_unidades.zip` la escribió con el motor de verdad: dos entregas perfectas de la unidad 1.
"""

import shutil
from pathlib import Path

import pytest

import autograder
from autograder.docente.periodo.libro import llevar_libro
from autograder.errores import ErrorDeUso
from tests.docente import apoyo
from tests.docente.apoyo import crear, foto, leer_csv, notas
from tests.docente.moodle import (
    PLAZO,
    TARDE,
    carpeta_de_la_version_1,
    descarga,
    fila,
    hoja,
    resumen,
    subir,
)


@pytest.fixture
def con_intentos(aula):
    shutil.unpack_archive(Path(__file__).with_name("carpeta_con_intentos.zip"), aula.salida)
    return aula


@pytest.mark.parametrize("cual", ["", "anteriores/1"])
def test_sin_ninguna_opcion_da_las_mismas_notas_y_guarda_una_copia(con_intentos, cual):
    aula = con_intentos
    aula.salida /= cual
    antes, filas = foto(aula.salida), notas(aula.salida)
    assert aula.calificar() == filas
    assert aula.acta.cambios == []
    ahora, copia = foto(aula.salida), foto(aula.salida / ".calificar/version_1")
    assert [n for n, datos in antes.items() if datos not in (ahora.get(n), copia.get(n))] == []
    assert ".calificar/intentos.json" in copia.keys() - ahora.keys()
    aula.calificar()
    assert foto(aula.salida) == ahora


def test_la_subida_sigue_sabiendo_que_notas_son_suyas(con_intentos):
    aula, antes = con_intentos, subir(con_intentos, {})
    aula.calificar()
    assert subir(aula, {}) == antes
    moodle = hoja(
        fila(
            11,
            "Ana",
            nota="16,00",
            maxima="20,00",
            fecha=TARDE["fecha"],
            marca="Extension granted until: 2026-12-30",
        ),
        fila(13, "Eva", nota="17,00", maxima="20,00", calificada="2026-12-22 10:00"),
    )
    filas = aula.calificar(descarga(Ana_11="1", Eva_13="0.25"), moodle=moodle)
    assert [(filas[q]["nota"], filas[q]["estado"]) for q in ("Ana_11", "Eva_13")] == [
        ("20", "calificada"),
        ("17", "calificada"),
    ]
    assert (filas["Ana_11"]["intentos"], subir(aula, {})[13][0]) == ("2", "")


def test_unos_puntos_se_revisan_si_al_actualizar_cambia_la_correccion(con_intentos, monkeypatch):
    original = apoyo.resultado
    monkeypatch.setattr(apoyo, "resultado", lambda p: original(0.875 if p == 0.75 else p))
    luis = con_intentos.calificar()["Luis_12"]
    assert (luis["nota"], luis["estado"]) == ("17.5", "revisar")


def test_el_libro_las_lee_sin_escribir_en_ellas(con_intentos):
    aula, antes = con_intentos, foto(con_intentos.salida)
    llevar_libro([aula.salida / "anteriores/1", aula.salida], aula.carpeta / "libro")
    libro = resumen(notas(aula.carpeta / "libro"))
    assert (libro["ana"], libro["luis"], foto(aula.salida)) == ("9.5", "16.3", antes)


def test_una_orden_que_se_para_no_la_migra(con_intentos):
    antes = foto(con_intentos.salida)
    with pytest.raises(ErrorDeUso, match="--misma-tarea"):
        con_intentos.calificar(descarga(Ana_91="1"))
    assert foto(con_intentos.salida) == antes | {".calificar/candado": b""}


@pytest.mark.parametrize(
    ("archivo", "texto", "causa"),
    [
        (".calificar/intentos.json", "{", "intentos.json está dañado"),
        ("notas.csv", "estudiante,nota,estado,informe\nAna_11,16,calificada,", "le faltan filas"),
    ],
)
def test_una_carpeta_danada_no_pasa_por_una_con_menos_notas(con_intentos, archivo, texto, causa):
    crear(con_intentos.salida, {archivo: texto})
    with pytest.raises(ErrorDeUso, match=causa):
        con_intentos.calificar()


def test_un_notas_csv_que_paso_por_excel_da_lo_mismo(con_intentos):
    ruta, antes = con_intentos.salida / "notas.csv", notas(con_intentos.salida)
    tabla = [list(antes["Nora"]), *(fila.values() for fila in antes.values())]
    texto = "\n".join(";".join(fila) for fila in tabla).replace(".5;", ",5;")
    ruta.write_bytes(texto.replace("calificada", "Calificada").encode("cp1252"))
    assert (con_intentos.calificar(), con_intentos.acta.cambios) == (antes, [])


@pytest.mark.parametrize(("unidades", "nota"), [("e1", "100"), ("todas", "12")])
def test_sus_notas_no_se_suben_hasta_saber_que_unidades_cuentan(tmp_path, unidades, nota):
    def calificar(**opciones):
        autograder.calificar(None, tmp_path, **opciones)
        subidas = [[*fila.values()][-1] for fila in leer_csv(tmp_path / "subir/canvas.csv")[1:]]
        return set(resumen(notas(tmp_path), "nota", "estado").values()), subidas

    shutil.unpack_archive(Path(__file__).with_name("carpeta_sin_unidades.zip"), tmp_path)
    assert calificar() == ({("12", "revisar")}, [])
    assert calificar(unidades=[unidades]) == ({(nota, "calificada")}, [nota, nota])


def de_la_primera(logro, operacion="mean"):
    return f"{logro}#\ndef error_cuadratico(p, y):\n    return np.{operacion}((p - y) ** 2)\n"


def test_de_una_carpeta_sin_intentos_quedan_los_resultados(aula):
    antes = resumen(notas(carpeta_de_la_version_1(aula.salida)), "nota", "estado", "correo")
    assert resumen(aula.calificar(), "nota", "estado", "correo") == antes
    assert "versión anterior del corrector" in aula.texto("estudiantes/Ana Paz_11.html")


def test_su_descarga_sustituye_a_los_resultados_heredados(aula):
    carpeta_de_la_version_1(aula.salida)
    moodle = hoja(
        fila(11, "Ana Paz", nota="5,00", maxima="20"),
        fila(12, "Luis Soto", nota="3,00", maxima="20"),
        fila(13, "Eva Ríos", maxima="20", **TARDE),
        fila(14, "Paz León", maxima="20"),
    )
    clase = descarga(**{"Ana Paz_11": de_la_primera(0.5), "Paz León_14": "1"})
    assert resumen(aula.calificar(clase, moodle=moodle), "nota", "intentos", "estado") == {
        "Ana Paz_11": ("10", "1", "calificada"),
        "Eva Ríos_13": ("4", "1", "calificada"),
        "Luis Soto_12": ("3", "1", "calificada"),
        "Paz León_14": ("20", "1", "calificada"),
    }
    assert {c.estudiante: (c.antes, c.ahora) for c in aula.acta.cambios} == {
        "Ana Paz_11": (5, 10),
        "Luis Soto_12": (0, 3),
        "Paz León_14": (None, 20),
    }
    assert [nota for nota, _ in subir(aula, {}).values()] == ["10", "", "4", "20"]


@pytest.mark.parametrize("antes", ["", de_la_primera(0.125)], ids=["cambiada", "redefinida"])
def test_un_resultado_heredado_no_se_compara_a_ciegas_con_uno_nuevo(aula, antes):
    carpeta_de_la_version_1(aula.salida)
    ajustes = "intentos = 'mejor'\nunidades = ['e1_perdida']\nescala = 'peru'"
    clase = descarga(**{"Ana Paz_11": antes + de_la_primera(0.125, "sum")})
    ana = aula.calificar(clase, ajustes=ajustes)["Ana Paz_11"]
    assert (ana["nota"], ana["intentos"], ana["estado"]) == ("2.5", "2", "revisar")
    assert "versión anterior" in ana["causa"]


def test_una_prorroga_no_se_ignora_si_solo_constan_los_dias_de_retraso(aula):
    (carpeta_de_la_version_1(aula.salida) / "subir/moodle.csv").unlink()
    ajustes = f"unidades = 'e1'{PLAZO}[[excepcion]]\nestudiante = 'Eva Ríos'\nprorroga = 2026-12-30"
    filas = aula.calificar(ajustes=ajustes)
    assert "prórroga" in filas["Eva Ríos_13"]["causa"]
    assert filas["Luis Soto_12"]["estado"] == "calificada"


def test_si_no_queda_copia_de_sus_ajustes_los_pide_una_vez(aula):
    crear(carpeta_de_la_version_1(aula.salida), {".calificar/con--ajustes": ""})
    with pytest.raises(ErrorDeUso, match="--ajustes del que no guarda copia"):
        aula.calificar()
    for opciones in ({"ajustes": "unidades = 'e1'\nescala = 'espana'"}, {}):
        assert aula.calificar(**opciones)["Ana Paz_11"]["nota"] == "2.5"


def test_lo_que_ya_se_subio_a_canvas_no_pasa_por_una_nota_puesta_a_mano(con_intentos):
    con_intentos.salida /= "anteriores/1"
    libro = "Student,ID,Section,T (9)\nPoints Possible,,,20\nAna,1,A,3\nLuis,2,A,15"
    clase = {"ana_1_20_t.py": "1", "luis_2_90_t.py": "1"}
    assert con_intentos.calificar(clase, lista=libro)["luis_2"]["nota"] == "20"
