"""Qué decisiones se aplican, cuáles vuelven a revisión y qué archivos se rechazan."""

import json
from itertools import count

import pytest

from autograder.docente.motivos import Causa
from autograder.entrega.trabajo import SIN_FUNCIONES
from autograder.errores import ErrorDeUso
from tests.docente import apoyo
from tests.docente.apoyo import foto

CLASE = {"ana.py": "0.5", "luis.py": "ilegible", "eva.py": "1", "ivan.py": "0.9"}
LISTA = "nombre\nana\nluis\neva\nivan\nzoe\n"
PLAZO = '[plazo]\nlimite = "2026-10-25"\nzona = "America/Lima"\ndescuento_por_dia = 10\n'
TARDE = '[[excepcion]]\nestudiante = "ana"\nentregado = "2026-10-28 10:00"\n'


@pytest.fixture
def decidir(aula):
    """Deja en la carpeta un archivo con una decisión, como lo escribe el informe."""
    aula.calificar(CLASE, lista=LISTA)
    filas, numeros = {fila.entrega.estudiante: fila for fila in aula.acta.filas}, count(1)

    def decidir(quien, accion, valor=None, testigos=(), **campos):
        numero, fila = next(numeros), filas[quien]
        decision = {"id": str(numero), "estudiante": quien, "accion": accion, "valor": valor}
        decision |= {"huella": fila.entrega.huella, "escala": "0 a 100", "motivos": fila.revisar}
        datos = {"version": 1, "decisiones": [decision | campos], "testigos": list(testigos)}
        ruta = aula.salida / f"decisiones ({numero}).json"
        ruta.write_text(json.dumps(datos))
        return ruta

    return decidir


def fila(aula, quien, cambios=(), **opciones):
    suya = aula.calificar(CLASE | dict(cambios), lista=LISTA, **opciones)[quien]
    return suya["nota"], suya["estado"], suya["causa"]


def test_la_misma_decision_en_varios_archivos_cuenta_una_vez(aula, decidir):
    ruta = decidir("ana", "puntos", 5)
    ruta.with_stem("decisiones-copia").write_bytes(b"\xef\xbb\xbf" + ruta.read_bytes() + b"\r\n")
    decidir("ana", "puntos", "5,0")
    decidir("ana", "pendiente", comentario="Bien resuelto.")
    assert fila(aula, "ana") == ("55", "calificada", "")


@pytest.mark.parametrize(
    "otra",
    [
        {"accion": "puntos", "valor": 6},
        {"accion": "puntos", "valor": 5, "comentario": "Por otra cosa."},
        {"accion": "nota", "valor": 5},
        {"accion": "aceptar"},
        {"accion": "puntos", "valor": 6, "id": "1"},
    ],
)
def test_de_dos_decisiones_en_conflicto_no_se_aplica_ninguna(aula, decidir, otra):
    rutas = decidir("ana", "puntos", 5), decidir("ana", **otra)
    nota, estado, causa = fila(aula, "ana")
    assert (nota, estado) == ("50", "revisar")
    assert all(ruta.name in causa for ruta in rutas)


def test_la_ultima_de_una_cadena_anula_las_demas(aula, decidir):
    decidir("ana", "nota", 70, sustituye=["2", "3"])
    decidir("ana", "nota", 10)
    decidir("ana", "puntos", 10)
    assert fila(aula, "ana")[:2] == ("70", "calificada")


@pytest.mark.parametrize(
    ("ajustes", "nota", "causa"),
    [
        ('escala = "peru"', "10", "otra escala"),
        (
            '[[excepcion]]\nestudiante = "ana"\nnota = 80\nmotivo = "A mano."',
            "80",
            "los ajustes fijan",
        ),
    ],
)
def test_los_ajustes_no_pierden_ante_una_decision(aula, decidir, ajustes, nota, causa):
    decidir("ana", "nota", 15)
    obtenida, estado, motivo = fila(aula, "ana", ajustes=ajustes)
    assert (obtenida, estado) == (nota, "revisar") and causa in motivo


def test_una_nota_fuera_de_la_escala_no_se_aplica(aula, decidir):
    decidir("ana", "nota", 101)
    assert fila(aula, "ana")[:2] == ("50", "revisar")


def test_aceptar_resuelve_solo_lo_que_se_vio(aula, decidir):
    decidir("luis", "aceptar")
    assert fila(aula, "luis") == ("", "sin nota", SIN_FUNCIONES)
    suma = '[[excepcion]]\nestudiante = "luis"\npuntos = 1\nmotivo = "Errata."'
    assert fila(aula, "luis", ajustes=suma)[1] == "revisar"


@pytest.mark.parametrize("accion", [("aceptar",), ("nota", 5), ("puntos", 5)])
def test_lo_decidido_vuelve_si_cambia_la_entrega(aula, decidir, accion):
    decidir("ana", *accion)
    nota, estado, causa = fila(aula, "ana", {"ana.py": "0.6"})
    assert (nota, estado) == ("60", "revisar") and "ha cambiado" in causa


def test_una_prorroga_sigue_valiendo_cuando_llega_la_entrega(aula, decidir):
    decidir("zoe", "aceptar", prorroga="2026-10-28")
    ajustes = PLAZO + TARDE.replace("ana", "zoe")
    assert fila(aula, "zoe", {"zoe.py": "0.8"}, ajustes=ajustes)[:2] == ("80", "calificada")


def test_dos_prorrogas_distintas_se_nombran(aula, decidir):
    decidir("ana", "pendiente", prorroga="2026-10-26")
    assert fila(aula, "ana", ajustes=PLAZO + TARDE)[:2] == ("40", "calificada")
    assert fila(aula, "ana", ajustes=PLAZO + TARDE + 'prorroga = "2026-10-27"')[:2] == (
        "45",
        "revisar",
    )
    decidir("ana", "pendiente", prorroga="2026-10-28")
    assert fila(aula, "ana", ajustes=PLAZO + TARDE)[:2] == ("35", "revisar")


def test_la_nota_de_otra_tarea_no_llega_a_quien_no_entrego(aula, decidir):
    decidir("zoe", "nota", 90, testigos=["otra"])
    assert fila(aula, "zoe")[:2] == ("", "revisar")
    decidir("zoe", "nota", 70, testigos=[aula.acta.filas[0].entrega.huella], sustituye=["1"])
    assert fila(aula, "zoe")[0] == "70"


def test_ni_la_prorroga_ni_el_comentario_de_otra_tarea_se_aplican(aula, decidir):
    suyo = {"prorroga": "2026-11-30", "comentario": "De la semana 2", "huella": "otra"}
    decidir("ana", "pendiente", testigos=["otra"], **suyo)
    nota, estado, causa = fila(aula, "ana", ajustes=PLAZO + TARDE)
    assert (nota, estado) == ("35", "revisar")
    assert "otra tarea" in causa
    assert "semana 2" not in aula.texto("estudiantes/ana.html")


def test_una_prorroga_vale_aunque_toda_la_clase_entregue_otra_vez(aula, decidir):
    huellas = [fila.entrega.huella for fila in aula.acta.filas]
    decidir("ana", "pendiente", testigos=filter(None, huellas), prorroga="2026-10-28")
    nuevas = dict.fromkeys(CLASE, "0.75")
    assert fila(aula, "ana", nuevas, ajustes=PLAZO + TARDE, misma_tarea=True)[:2] == (
        "75",
        "calificada",
    )


def test_un_archivo_dado_una_vez_sigue_valiendo(aula, decidir):
    fuera = decidir("ana", "nota", 70).rename(aula.carpeta / "de eva.json")
    for opciones in ({"decisiones": [fuera]}, {"decisiones": [fuera]}, {}):
        assert fila(aula, "ana", **opciones)[0] == "70"
    assert len(list(aula.salida.glob("decisiones*"))) == 1


def test_se_avisa_de_quien_no_esta_en_la_clase(aula, decidir):
    decidir("ana", "nota", 70, estudiante="nadie")
    assert fila(aula, "ana")[0] == "50"
    assert any("«nadie»" in aviso for aviso in aula.acta.avisos)


@pytest.mark.parametrize(
    ("antes", "despues", "causa"),
    [
        ("}", "", "está dañado"),
        ('"version": 1', '"version": 4', "versión 4"),
        ("70", "NaN", "no es un número"),
        ("70", "true", "no es un número"),
        ("70", "null", "«valor» debe estar"),
        ('"nota"', '"notas"', "«accion»"),
        ('"escala"', '"escalera"', "«escalera»"),
        ('"motivos": []', '"prorroga": "01/02/2026"', "dos lecturas"),
        ('"motivos": []', '"sustituye": "12"', "lista de textos"),
        ('"ana"', "7", "«estudiante»"),
    ],
)
def test_un_archivo_malo_se_nombra_y_no_cambia_nada(aula, decidir, antes, despues, causa):
    ruta = decidir("ana", "nota", 70)
    ruta.write_text(ruta.read_text().replace(antes, despues))
    estaba = foto(aula.salida)
    with pytest.raises(ErrorDeUso) as error:
        fila(aula, "ana")
    assert ruta.name in str(error.value) and causa in str(error.value)
    assert foto(aula.salida) == estaba


@pytest.mark.parametrize("escrito", ["Jose\u0301 Paz", "José\xa0Paz"])
def test_un_nombre_codificado_de_otra_forma_es_el_mismo(aula, decidir, escrito):
    decidir("ana", "nota", 70, estudiante=escrito)
    clase = {"José Paz/ana.py": CLASE["ana.py"]}
    assert aula.calificar(CLASE | clase)["José Paz"]["nota"] == "70"


def bloque(quien, dato):
    return f'[[excepcion]]\nestudiante = "{quien}"\n{dato}\nmotivo = "Por {dato}."\n'


def test_comentar_no_borra_los_puntos_ni_la_prorroga(aula, decidir):
    decidir("ana", "puntos", 5, prorroga="2026-10-28")
    decidir("ana", "pendiente", comentario="Bien.", prorroga="", sustituye=["1"])
    assert fila(aula, "ana", ajustes=PLAZO + TARDE)[:2] == ("55", "calificada")


@pytest.mark.parametrize("nota_en", ["informe", "ajustes"])
@pytest.mark.parametrize("puntos_en", ["informe", "ajustes"])
def test_los_puntos_se_suman_a_una_nota_puesta_antes(aula, decidir, nota_en, puntos_en):
    ajustes = 'escala = "peru"\n' + bloque("ana", "nota = 18") * (nota_en == "ajustes")
    if nota_en == "informe":
        decidir("ana", "nota", 18, escala="0 a 20")
    assert fila(aula, "ana", ajustes=ajustes)[0] == "18"
    if puntos_en == "informe":
        decidir("ana", "puntos", 5, sustituye=["1"])
    ajustes += bloque("ana", "puntos = 5") * (puntos_en == "ajustes")
    assert fila(aula, "ana", ajustes=ajustes)[:2] == ("19", "calificada")


def test_una_nota_sustituye_a_los_puntos_sumados_antes(aula, decidir):
    assert fila(aula, "ana", ajustes=bloque("ana", "puntos = 5"))[0] == "55"
    decidir("ana", "nota", 70)
    assert fila(aula, "ana")[:2] == ("70", "calificada")


@pytest.mark.parametrize("donde", ["informe", "ajustes"])
@pytest.mark.parametrize("ya_aplicados", [True, False])
def test_unos_puntos_no_cuentan_dos_veces_si_se_arregla_la_comprobacion(
    aula, decidir, monkeypatch, donde, ya_aplicados
):
    ajustes = bloque("ana", "puntos = 25") * (donde == "ajustes")
    if donde == "informe":
        decidir("ana", "puntos", 25)
    if ya_aplicados:
        assert fila(aula, "ana", ajustes=ajustes)[:2] == ("75", "calificada")
    antes, aula.huella = apoyo.resultado, "arreglado"
    monkeypatch.setattr(apoyo, "resultado", lambda p: antes(0.75 if p == 0.5 else p))
    for _ in range(2):
        nota, estado, causa = fila(aula, "ana", ajustes=ajustes)
        assert (nota, estado) == ("75", "revisar") and "sacaban 50 de 100" in causa
    if donde == "informe":
        decidir("ana", "puntos", 5, sustituye=["1"])
    assert fila(aula, "ana", ajustes=ajustes.replace("25", "5"))[:2] == ("80", "calificada")


def test_reescribir_un_motivo_no_reabre_lo_aceptado(aula, decidir, monkeypatch):
    decidir("luis", "aceptar")
    assert fila(aula, "luis")[1] == "sin nota"
    monkeypatch.setattr(Causa.SIN_RESULTADO, "_value_", "Dicho de otro modo: {causa}")
    assert fila(aula, "luis")[1] == "sin nota"
    assert aula.acta.filas[3].resueltos[0].texto.startswith("Dicho de otro modo")


def test_borrar_el_archivo_de_una_decision_la_deshace(aula, decidir):
    ruta = decidir("ana", "nota", 70)
    assert fila(aula, "ana")[0] == "70"
    ruta.unlink()
    assert fila(aula, "ana")[:2] == ("50", "calificada")
