"""Lo que dice la hoja de Moodle del plazo, de los borradores y de las notas que ya tiene."""

import pytest

from autograder.docente.informes.terminal import contar
from autograder.docente.recepcion.tablas import MAXIMO_DE_FILAS, leer_tabla
from autograder.errores import ErrorDeUso
from tests.docente import apoyo
from tests.docente.moodle import AUSENTE, PLAZO, TARDE, descarga, fila, hoja, resumen, subir

OTRO = fila(2, "Luis Soto", **AUSENTE)


def ana(aula, ajustes=PLAZO, otros=(OTRO,), texto="1", **datos):
    moodle = hoja(fila(1, "Ana Paz", **datos), *otros)
    return aula.calificar(descarga(Ana_1=texto), ajustes=ajustes, moodle=moodle)["Ana_1"]


@pytest.mark.parametrize(
    "prorroga",
    [
        "Plazo ampliado hasta: jueves, 24 de diciembre de 2026, 23:59",
        "Se otorgó extensión hasta: jueves, 24 de diciembre de 2026, 11:59 p. m.",
        "Extension granted until: Thursday, 24 December 2026, 11:59 PM",
        "Calificado - Prórroga concedida hasta el 24 de diciembre de 2026",
    ],
)
def test_una_prorroga_se_lee_y_se_aplica(aula, prorroga):
    suya = ana(aula, marca=prorroga, fecha="jueves, 24 de diciembre de 2026, 15:00")
    assert (suya["nota"], suya["estado"]) == ("100", "calificada")
    marca = f"2 horas 1 minutos después - {prorroga}"
    suya = ana(aula, texto="1# otro intento", marca=marca, fecha="2026-12-25 02:00")
    assert (suya["nota"], suya["dias_de_retraso"], suya["estado"]) == ("90", "1", "calificada")


def test_una_prorroga_posterior_quita_el_descuento_y_una_hoja_antigua_no_lo_devuelve(aula):
    assert ana(aula, **TARDE)["nota"] == "80"
    prorroga = "Plazo ampliado hasta: jueves, 24 de diciembre de 2026, 23:59"
    assert ana(aula, fecha=TARDE["fecha"], marca=prorroga)["nota"] == "100"
    assert ana(aula, **TARDE)["nota"] == "100"


@pytest.mark.parametrize(
    ("fecha", "marca", "esperado"),
    [
        ("2026-12-21 03:00", "", ("100", "revisar")),  # el perfil, en UTC
        ("2026-12-22 02:00", "21 horas 1 minutos después", ("90", "revisar")),
        ("2026-12-22 06:30", "1 day 1 hour late", ("80", "calificada")),  # da lo mismo
        ("2026-12-21 04:59", "40 segundos después", ("100", "revisar")),
        ("2026-12-20 23:00", "2 horas 1 minutos después", ("100", "revisar")),  # más al oeste
        ("2026-12-20 23:59", "40 secs late", ("100", "calificada")),
        ("2026-12-22 00:20", "1 día después", ("80", "calificada")),
        ("2026-12-21 23:59", "1 día después", ("90", "calificada")),
    ],
)
def test_la_fecha_se_contrasta_con_la_marca_de_moodle(aula, fecha, marca, esperado):
    suya = ana(aula, fecha=fecha, marca=marca)
    assert (suya["nota"], suya["estado"]) == esperado


@pytest.mark.parametrize(
    ("segun", "esperado"),
    [
        ("", ("90", "revisar")),
        ("segun='Moodle'", ("100", "calificada")),
        ("segun='fecha'", ("90", "calificada")),
    ],
)
def test_sin_marcas_en_la_hoja_un_descuento_tampoco_pasa_en_silencio(aula, segun, esperado):
    suya = ana(aula, PLAZO + segun, otros=(), fecha="2026-12-21 03:00")
    assert (suya["nota"], suya["estado"]) == esperado


def test_la_prorroga_de_los_ajustes_vale_aunque_moodle_marque_retraso(aula):
    suya = ana(aula, PLAZO + "[[excepcion]]\nestudiante='Ana Paz'\nprorroga=2026-12-21", **TARDE)
    assert (suya["nota"], suya["estado"]) == ("90", "calificada")


@pytest.mark.parametrize("estado", ["Borrador (no enviado)", "Draft (not submitted)", "Reabierto"])
def test_un_borrador_se_califica_y_se_revisa(aula, estado):
    suya = ana(aula, "", estado=estado)
    assert (suya["nota"], suya["estado"]) == ("100", "revisar")
    assert "borrador" in suya["causa"]
    suya = ana(aula, "", fecha="2026-12-20 19:00")
    assert (suya["estado"], suya["intentos"]) == ("calificada", "1")


def test_la_subida_solo_toca_las_notas_que_son_suyas(aula, capsys):
    def con(*notas):
        nombres = enumerate(zip(["Ana Paz", "Luis Soto", "Eva Ríos"], notas, strict=True), 1)
        return hoja(*(fila(i, nombre, nota=nota) for i, (nombre, nota) in nombres))

    clase = descarga(Ana_1="0.5", Luis_2="0.5", Eva_3="0.5")
    aula.calificar(clase, moodle=con("", "", ""))
    moodle = subir(aula, {}) | {2: ("9,00", "Bien, Luis"), 3: ("50", "<b>Ojo</b>")}
    clase |= descarga(Ana_1="0.75", Luis_2="0.75")
    for _ in range(2):
        filas = aula.calificar(clase, moodle=con("50,00", "9,00", "50,00"))
        assert resumen(filas) == {"Ana_1": "75", "Luis_2": "9", "Eva_3": "50"}
        assert subir(aula, moodle) == moodle | {1: ("75", "")}
    contar(aula.acta, aula.salida)
    assert "Luis_2: 9 (calculada: 75)" in capsys.readouterr().out
    aula.calificar(clase, moodle=con("", "", ""))  # la hoja de antes de poner el 9
    assert subir(aula, moodle)[2] == ("9,00", "Bien, Luis")
    for opciones in ({"sobrescribir": True}, {}):
        aula.calificar(clase, moodle=con("50,00", "9,00", "50,00"), **opciones)
        assert subir(aula, moodle)[2] == ("75", "Bien, Luis")


def test_una_nota_de_moodle_pasa_a_la_escala_y_cede_ante_la_de_los_ajustes(aula):
    assert ana(aula, "escala='peru'", nota="45,00")["nota"] == "9"
    ajustes = "escala='peru'\n[[excepcion]]\nestudiante='Ana Paz'\nnota=12\nmotivo='Reclamo'"
    assert ana(aula, ajustes, nota="45,00")["nota"] == "12"
    assert subir(aula, {})[1] == ("60", "")


def test_una_nota_de_moodle_posterior_a_la_de_los_ajustes_no_se_pisa(aula):
    ajustes = "[[excepcion]]\nestudiante='Ana Paz'\nnota=60\nmotivo='Reclamo'"
    assert ana(aula, ajustes)["nota"] == "60"
    for _ in range(2):
        suya = ana(aula, ajustes, nota="85,00")
        assert (suya["nota"], suya["estado"], subir(aula, {})[1][0]) == ("85", "revisar", "")
    assert "Reclamo" not in aula.texto("estudiantes/Ana_1.html")
    suya = ana(aula, ajustes.replace("60", "70"), nota="85,00")
    assert (suya["nota"], suya["estado"], subir(aula, {})[1][0]) == ("70", "calificada", "70")


def test_una_nota_manual_que_ya_no_esta_en_la_hoja_se_revisa(aula):
    assert ana(aula, "", nota="9,00")["estado"] == "calificada"
    suya = ana(aula, "")
    assert (suya["nota"], suya["estado"]) == ("9", "revisar")


def test_quien_entrega_despues_de_su_nota_manual_se_revisa(aula):
    suya = ana(aula, "", nota="9,00", calificada="2026-12-19 10:00")
    assert (suya["nota"], suya["estado"]) == ("9", "revisar")


def test_una_nota_ilegible_no_se_toma_por_una_casilla_vacia(aula):
    with pytest.raises(ErrorDeUso, match="fila 2: «Apto» no es un número"):
        ana(aula, nota="Apto")


def test_se_avisa_de_una_nota_bloqueada(aula):
    ana(aula, cambiable="No")
    assert any("bloqueadas" in aviso for aviso in aula.acta.avisos)


def test_el_limite_de_filas_es_exacto(tmp_path):
    def leer(filas):
        (tmp_path / "l.csv").write_text("Lista\nnombre\n" + "a\n" * filas, encoding="utf-8")
        return leer_tabla(tmp_path / "l.csv", {"nombre": "nombre"}, bool, "")

    assert len(leer(MAXIMO_DE_FILAS).filas) == MAXIMO_DE_FILAS
    with pytest.raises(ErrorDeUso, match="más de 50000 filas"):
        leer(MAXIMO_DE_FILAS + 1)


@pytest.mark.parametrize("subidas", [[], ["80"]])
def test_un_100_escrito_en_moodle_no_pasa_por_el_que_se_subio_antes_del_descuento(aula, subidas):
    ana(aula, "", **TARDE)
    assert ana(aula, nota="100", calificada="2026-12-22 10:00", **TARDE)["nota"] == "80"
    for dia, nota in enumerate([*subidas, "100"], 23):
        suya = ana(aula, nota=nota, calificada=f"2026-12-{dia} 10:00", **TARDE)
    assert (suya["nota"], subir(aula, {})[1][0]) == ("100", "")
    # Si no se vio llegar el 80, el 100 puede ser de la primera subida.
    assert suya["estado"] == ("calificada" if "80" in subidas else "revisar")


def test_una_nota_escrita_que_coincide_con_la_calculada_sigue_siendo_del_docente(aula):
    assert ana(aula, "", nota="100,00", **TARDE)["estado"] == "calificada"
    assert (ana(aula, nota="100,00", **TARDE)["nota"], subir(aula, {})[1][0]) == ("100", "")


def test_una_hoja_antigua_no_resucita_ni_borra_una_nota(aula):
    ana(aula, "")
    hojas = [
        {},
        {"nota": "100", "calificada": "2026-12-21"},
        {"nota": "9", "calificada": "2026-12-22"},
    ]
    for datos in (*hojas[1:], *hojas[:2]):
        suya = ana(aula, "", **datos)
    assert (suya["nota"], suya["estado"]) == ("9", "calificada")
    assert ana(aula, "", calificada="2026-12-23")["nota"] == "100"  # se borró en Moodle


@pytest.mark.parametrize(
    ("propio", "fecha", "marca", "nota"),
    [
        ("2026-12-23 23:59", "2026-12-23 10:00", "", "100"),
        ("2026-12-23 23:59", "2026-12-24 10:00", "10 horas 1 minutos después", "90"),
        ("-", "2026-12-28 10:00", "", "100"),
    ],
)
def test_vale_la_fecha_de_entrega_propia_de_un_estudiante(aula, propio, fecha, marca, nota):
    otro = fila(2, "Luis Soto", limite="domingo, 20 de diciembre de 2026, 23:59")
    suya = ana(aula, otros=[otro], limite=propio, fecha=fecha, marca=marca)
    assert (suya["nota"], suya["estado"]) == (nota, "calificada")


def test_sin_la_hoja_un_descuento_no_se_da_por_aplicado(aula):
    suya = aula.calificar(descarga(Ana_1="1"), ajustes=PLAZO)["Ana_1"]
    assert suya["estado"] == "revisar" and "--moodle" in suya["causa"]


def test_una_hoja_anterior_a_su_fecha_propia_no_la_anula(aula):
    otro = fila(2, "Luis Soto", limite="2026-12-20 23:59")
    ana(aula, otros=[otro], limite="2026-12-23 23:59", fecha=TARDE["fecha"])
    assert ana(aula, otros=[otro], limite="2026-12-20 23:59", **TARDE)["nota"] == "100"


def test_una_nota_sustituida_que_se_vuelve_a_escribir_se_conserva(aula):
    ana(aula, nota="100", calificada="2026-12-23", **TARDE)
    ajustes = PLAZO + "[[excepcion]]\nestudiante='Ana Paz'\nnota=70\nmotivo='Reclamo'"
    assert ana(aula, ajustes, nota="100", calificada="2026-12-23", **TARDE)["nota"] == "70"
    assert ana(aula, ajustes, nota="100", calificada="2026-12-24", **TARDE)["nota"] == "100"


TEXTO = "Ana_1_assignsubmission_onlinetext/onlinetext.html"


@pytest.mark.parametrize("codigo", [{}, descarga(Ana_1="1")])
@pytest.mark.parametrize("leido", [TEXTO, "Ana_1_assignsubmission_file/respuestas.pdf"])
def test_la_nota_puesta_a_un_documento_se_revisa_si_este_cambia(aula, codigo, leido):
    ajustes = "[[excepcion]]\nestudiante='Ana'\nnota=60\nmotivo='Leído en Moodle'"
    for texto, estado in (("x = 1", "calificada"), ("x = 1", "calificada"), ("x = 2", "revisar")):
        suya = aula.calificar(codigo | {leido: texto}, ajustes=ajustes, misma_tarea=True)["Ana_1"]
        assert (suya["nota"], suya["estado"]) == ("60", estado)


def test_lo_que_deja_en_blanco_puede_estar_en_su_texto(aula, monkeypatch):
    en_blanco = apoyo.resultado(sigmoide={"estado": "pendiente", "puntos": 0})
    monkeypatch.setattr(apoyo, "resultado", lambda _: en_blanco)
    filas = aula.calificar(descarga(Ana_1="1", Luis_2="1") | {TEXTO: "def sigmoide(z): ..."})
    assert resumen(filas, "nota", "estado") == {
        "Ana_1": ("96", "revisar"),
        "Luis_2": ("96", "calificada"),
    }


def test_una_hoja_antigua_no_vuelve_a_la_subida(aula):
    ana(aula, **TARDE)
    nueva = [fila(2, "Luis Soto", **TARDE)]
    ana(aula, otros=nueva, nota="80", calificada="2026-12-23 10:00", **TARDE)
    subida = aula.texto("subir/moodle.csv")
    for otros in ([OTRO], [OTRO | {"estado": "Sin entrega"}]):  # una ya vista, y otra que no
        assert ana(aula, otros=otros, **TARDE)["estado"] == "calificada"
        assert aula.texto("subir/moodle.csv") == subida


@pytest.mark.parametrize(
    ("antes", "ahora"),
    [
        ({"marca": "Plazo ampliado hasta: 2026-12-21 23:59"}, {"marca": "Plazo ampliado hasta: 2026-12-24 23:59"}),
        ({"limite": "2026-12-21 23:59"}, {"limite": "2026-12-24 23:59"}),
    ],
)  # fmt: skip
def test_una_hoja_antigua_no_recorta_una_prorroga(aula, antes, ahora):
    def con(datos):
        otros = [OTRO | {"limite": "2026-12-20 23:59"}]
        datos = {"limite": "2026-12-20 23:59", "fecha": TARDE["fecha"]} | datos
        suya = ana(aula, PLAZO + "segun='fecha'", otros, **datos)
        return suya["nota"], suya["estado"]

    assert [con(antes), con(ahora)] == [("90", "calificada"), ("100", "calificada")]
    assert [con(antes), con(ahora)] == [("100", "revisar"), ("100", "calificada")]


@pytest.mark.parametrize("antes", [{"estado": "Borrador (no enviado)"}, {"marca": TARDE["marca"]}])
def test_una_hoja_antigua_no_devuelve_una_entrega_a_su_estado_anterior(aula, antes):
    for datos in (antes, {}, antes):
        suya = ana(aula, PLAZO + "segun='moodle'", fecha=TARDE["fecha"], **datos)
    assert (suya["nota"], suya["estado"]) == ("100", "calificada")


def test_una_hoja_antigua_no_cambia_la_escala_de_la_subida(aula):
    for maxima, sube in (("20", "20"), ("100", "100"), ("20", ""), ("100", "100")):
        ana(aula, "", otros=(), maxima=maxima)
        assert subir(aula, {})[1][0] == sube


def test_una_hoja_antigua_no_devuelve_a_nadie_a_su_grupo_anterior(aula):
    clase = descarga(Rojo_7="0.5", Azul_8="1")
    otros = fila(2, "Luis Soto", grupo="Rojo"), fila(3, "Eva Ríos", grupo="Azul")
    for grupo in ("Rojo", "Azul", "Rojo"):
        filas = aula.calificar(clase, moodle=hoja(fila(1, "Ana Paz", grupo=grupo), *otros))
    assert resumen(filas, "nota", "estado") == {
        "Ana Paz_1": ("100", "revisar"),
        "Luis Soto_2": ("50", "calificada"),
        "Eva Ríos_3": ("100", "calificada"),
    }
