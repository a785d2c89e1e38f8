"""Varias descargas en una misma carpeta: qué es un intento nuevo, y cuál cuenta."""

import pytest

from autograder import Evidencia, Resultado, ResultadoFuncion
from autograder.docente.calificacion.casos import _contrastada
from autograder.docente.informes.terminal import contar
from autograder.docente.modelo import Correccion
from tests.docente import apoyo
from tests.docente.moodle import AUSENTE, PLAZO, TARDE, descarga, fila, hoja, resumen, subir

MEJOR = "intentos = 'mejor'\n"
PRIMERA = hoja(fila(1, "Ana Paz"), fila(2, "Luis Soto"), fila(3, "Eva Ríos", **AUSENTE))


def cambios(aula):
    return {c.estudiante: (c.antes, c.ahora) for c in aula.acta.cambios}


@pytest.mark.parametrize(
    ("ajustes", "segunda", "nota", "cuenta"),
    [
        ("", "0.5", "40", 2),
        (MEJOR, "0.5", "75", 1),
        (MEJOR, "0.875", "75", 1),
        (MEJOR, "1", "80", 2),
    ],
)
def test_cuenta_el_ultimo_o_el_mejor_tras_su_descuento(aula, ajustes, segunda, nota, cuenta):
    aula.calificar(descarga(Ana_1="0.75", Luis_2="1"), moodle=PRIMERA, ajustes=ajustes + PLAZO)
    moodle = hoja(fila(1, "Ana Paz", **TARDE), fila(2, "Luis Soto"))
    for _ in range(2):
        ana = aula.calificar(
            descarga(Ana_1=segunda, Luis_2="1"), moodle=moodle, ajustes=ajustes + PLAZO
        )["Ana_1"]
        assert (ana["nota"], ana["intentos"], ana["estado"]) == (nota, "2", "calificada")
    suya = aula.acta.filas[0]
    assert [intento.descuento for intento in suya.intentos] == [0, 20]
    assert suya.intento == suya.intentos[cuenta - 1].intento
    assert aula.json("Ana_1")["puntos"] == 100 * float(("0.75", segunda)[cuenta - 1])


def test_una_descarga_con_solo_los_tardios_se_suma(aula):
    aula.calificar(descarga(Ana_1="1", Luis_2="0.5"), moodle=PRIMERA, ajustes=PLAZO)
    eva = fila(3, "Eva Ríos", **TARDE)
    reabierta = fila(2, "Luis Soto", "Reabierto", **TARDE)
    for moodle in (hoja(fila(1, "Ana Paz"), reabierta, eva), hoja(eva)):
        filas = aula.calificar(descarga(Eva_3="1"), moodle=moodle, ajustes=PLAZO)
        assert resumen(filas) == {"Ana_1": "100", "Luis_2": "50", "Eva_3": "80"}
        assert {f["estado"] for f in filas.values()} == {"calificada"}
    assert filas["Ana_1"]["correo"] == "ana@example.org"
    assert [nota for nota, _ in subir(aula, {}).values()] == ["100", "50", "80"]
    moodle = hoja(fila(1, "Ana Paz", **TARDE), eva)
    ana = aula.calificar(descarga(Eva_3="1"), moodle=moodle, ajustes=PLAZO)["Ana_1"]
    assert (ana["nota"], ana["estado"]) == ("100", "revisar")


@pytest.mark.parametrize(
    "hojas", [({"moodle": PRIMERA}, {"moodle": hoja(fila(1, "Ana Paz", **TARDE))}), ({}, {})]
)
def test_repetir_una_descarga_antigua_no_deshace_un_intento(aula, hojas):
    aula.calificar(descarga(Ana_1="0.5"), "1.zip", **hojas[0])
    aula.calificar(descarga(Ana_1="1"), "2.zip", misma_tarea=True, **hojas[1])
    for opciones in hojas:
        ana = aula.calificar(descarga(Ana_1="0.5"), "1.zip", **opciones)["Ana_1"]
        assert (ana["nota"], ana["intentos"], ana["estado"]) == ("100", "2", "calificada")


@pytest.mark.parametrize("primero", ["el zip", "la hoja"])
def test_un_zip_y_una_hoja_de_distinto_momento_se_revisan_hasta_que_casan(aula, primero):
    viejo, nuevo = descarga(Ana_1="0.5", Luis_2="1"), descarga(Ana_1="1", Luis_2="1")
    nueva = hoja(fila(1, "Ana Paz", **TARDE), fila(2, "Luis Soto"))
    aula.calificar(viejo, moodle=PRIMERA, ajustes=MEJOR + PLAZO)
    clase, moodle = (nuevo, PRIMERA) if primero == "el zip" else (viejo, nueva)
    for _ in range(2):
        filas = aula.calificar(clase, moodle=moodle, ajustes=MEJOR + PLAZO)
        assert (filas["Ana_1"]["estado"], filas["Luis_2"]["estado"]) == ("revisar", "calificada")
    ana = aula.calificar(nuevo, moodle=nueva, ajustes=MEJOR + PLAZO)["Ana_1"]
    assert (ana["nota"], ana["intentos"], ana["estado"]) == ("80", "2", "calificada")


@pytest.mark.parametrize("dato", ["nota = 10\nmotivo = 'Es un PDF'", "entregado = 2026-12-19"])
def test_quien_entrega_otra_vez_tras_una_excepcion_se_revisa(aula, dato):
    ajustes = f"{PLAZO}[[excepcion]]\nestudiante = 'Ana'\n{dato}"
    for texto, estado in (("0.5", "calificada"), ("1", "revisar"), ("1", "revisar")):
        filas = aula.calificar(descarga(Ana_1=texto), ajustes=ajustes, misma_tarea=True)
        assert filas["Ana_1"]["estado"] == estado
    otra = ajustes.replace("10\nmotivo", "90\nmotivo").replace("12-19", "12-20")
    assert aula.calificar(descarga(Ana_1="1"), ajustes=otra)["Ana_1"]["estado"] == "calificada"


def test_blackboard_trae_todos_los_intentos_a_la_vez(aula):
    clase = {f"T1_ana_attempt_2026-12-{d}-10-00-00_t.py": t for d, t in ((19, "1"), (20, "0.5"))}
    assert resumen(aula.calificar(clase), "nota", "intentos") == {"ana": ("50", "2")}
    assert resumen(aula.calificar(clase, ajustes=MEJOR), "nota", "intentos") == {
        "ana": ("100", "2")
    }
    tardio = {"T1_luis_attempt_2026-12-22-10-00-00_t.py": "1"}
    assert set(aula.calificar(tardio)) == {"ana", "luis"}


def test_un_intento_ilegible_no_se_salta_en_silencio(aula):
    aula.calificar(descarga(Ana_1="0.5"), lista="nombre\nAna")
    pdf = {"Ana_1_assignsubmission_file/t.pdf": "%PDF"}
    assert resumen(aula.calificar(pdf), "nota", "estado") == {"Ana_1": ("", "revisar")}
    assert resumen(aula.calificar(pdf, ajustes=MEJOR), "nota", "estado") == {
        "Ana_1": ("50", "revisar")
    }
    huella = aula.acta.filas[0].entrega.huella
    aula.calificar(dict.fromkeys(pdf, "%PDF, otro"))
    assert aula.acta.filas[0].entrega.huella != huella


def test_tras_actualizar_todos_los_intentos_pasan_el_mismo_corrector(aula, monkeypatch, capsys):
    aula.calificar(descarga(Ana_1="0.75", Luis_2="1"), ajustes=MEJOR)
    aula.calificar(descarga(Ana_1="0.5"), misma_tarea=True)
    antes = apoyo.resultado
    monkeypatch.setattr(apoyo, "resultado", lambda p: antes(0.25 if p == 0.75 else p))
    aula.huella = "otra versión"
    assert resumen(aula.calificar(descarga(Ana_1="0.5"), ajustes=MEJOR)) == {
        "Ana_1": "50",
        "Luis_2": "100",
    }
    contar(aula.acta, aula.salida)
    assert "Ana_1: de 75 a 50 (-25)" in capsys.readouterr().out
    assert cambios(aula) == {"Ana_1": (75, 50)}


def test_volver_sin_fecha_a_unos_archivos_anteriores_se_revisa(aula):
    for numero, (de_ana, de_eva) in enumerate([("0.5", "0"), ("1", "0"), ("0.5", "1")]):
        clase = {"ana.py": de_ana, "eva.py": de_eva}
        ana = aula.calificar(clase, f"{numero}.zip", misma_tarea=True)["ana"]
    assert (ana["nota"], ana["intentos"], ana["estado"]) == ("50", "3", "revisar")
    assert aula.calificar(ajustes=MEJOR)["ana"]["estado"] == "calificada"
    ana = aula.calificar({"ana.py": "1", "eva.py": "0"}, "1.zip", ajustes="")["ana"]
    assert (ana["nota"], ana["intentos"], ana["estado"]) == ("100", "2", "calificada")


def test_en_canvas_el_orden_lo_dan_los_adjuntos_y_no_las_descargas(aula):
    aula.calificar({"ana_1_90_t-1.py": "1", "eva_2_21_t.py": "1"})
    ana = aula.calificar({"ana_1_20_t.py": "0.5", "eva_2_21_t.py": "1"})["ana_1"]
    assert (ana["nota"], ana["intentos"]) == ("100", "2")


def test_quien_entrega_con_dos_nombres_de_archivo_es_una_persona_de_la_lista(aula):
    aula.calificar({"17.py": "0.5"}, lista="codigo,nombre\n17,Ana Paz")
    filas = aula.calificar({"Paz, Ana.py": "1"}, misma_tarea=True)
    assert resumen(filas, "nota", "intentos", "estado") == {"17": ("100", "2", "calificada")}


@pytest.fixture
def segun_la_semilla(aula, monkeypatch):
    """Un motor que puntúa «parcial» según los casos, y «copia» solo con los de la semilla 7."""

    def motor(archivos, semilla, **_):
        texto = next(iter(archivos.contenido.values())).decode()
        logros = {"parcial": (0.75, 0.8125), "copia": (0.25, 1)}[texto]
        return apoyo.resultado(logros[semilla == 7], sigmoide={"codigo": texto})

    monkeypatch.setattr("autograder.docente.secreto.calificar_entrega", motor)


@pytest.mark.parametrize("otro", ["eva_2_90_t.py", "eva_2_90_otro nombre.py", "ana_1_90_t-1.py"])
def test_el_mismo_archivo_vale_lo_mismo_en_cualquier_descarga(aula, segun_la_semilla, otro):
    aula.calificar({"ana_1_20_t.py": "parcial"}, ajustes="semilla = 7")
    filas = aula.calificar({otro: "parcial"}, misma_tarea=True)
    assert set(resumen(filas).values()) == {"81.25"}


def test_copiar_la_respuesta_de_un_caso_ya_mostrado_no_da_puntos(aula, segun_la_semilla):
    aula.calificar({"ana.py": "parcial"}, ajustes="semilla = 7")
    assert resumen(aula.calificar({"ana.py": "copia"}, misma_tarea=True)) == {"ana": "25"}


def test_un_intento_danado_se_recupera_de_una_descarga_que_lo_trae(aula):
    aula.calificar(descarga(Ana_1="0.5"))
    (guardado,) = aula.salida.glob(".calificar/intentos/*.zip")
    sano, aula.huella = guardado.read_bytes(), "otro corrector"
    guardado.write_bytes(sano[:-40])
    ana = aula.calificar()["Ana_1"]
    assert (ana["nota"], ana["estado"]) == ("", "revisar")
    assert resumen(aula.calificar(descarga(Ana_1="0.5")), "nota", "intentos") == {
        "Ana_1": ("50", "1")
    }
    assert guardado.read_bytes() == sano


def test_de_un_caso_de_control_no_se_ensena_ningun_valor():
    def con(puntos, **campos):
        return Correccion(Resultado({"f": ResultadoFuncion("u", "mal", puntos, 4, **campos)}))

    control = con(1, explicacion="Le falta 731.", causa="Faltan elementos.", consejos=["731"], evidencia=Evidencia(["x = 731"]))  # fmt: skip
    vale = _contrastada(con(3), control, set()).resultado
    assert vale.puntos == 1
    assert "Faltan elementos." in vale.funciones["f"].mensaje
    assert "731" not in str(vale.a_json())


def test_una_descarga_antigua_guardada_sobre_la_nueva_no_cambia_una_nota_en_silencio(aula):
    filas = [aula.calificar({"ana.py": t}, misma_tarea=True)["ana"] for t in ("0.5", "1") * 2]
    assert [(fila["nota"], fila["estado"]) for fila in filas[2:]] == [
        ("50", "revisar"),
        ("100", "calificada"),
    ]
