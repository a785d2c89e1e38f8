"""Una decisión sigue a su estudiante, cambie como cambie su fila."""

import json

import pytest

from tests.docente.moodle import AUSENTE, descarga, fila, hoja, resumen, subir


@pytest.fixture(params=["informe", "ajustes"])
def poner_un_7(request, aula):
    def poner(quien):
        if request.param == "ajustes":
            bloque = f"[[excepcion]]\nestudiante = '{quien}'\nnota = 7\nmotivo = 'Privado.'"
            return aula.calificar(ajustes=bloque)
        (suya,) = (f.entrega for f in aula.acta.filas if f.entrega.estudiante == quien)
        decision = {"id": "1", "estudiante": quien, "accion": "nota", "valor": 7}
        decision |= {"huella": suya.huella, "escala": "0 a 100", "comentario": "Privado."}
        (aula.salida / "decisiones.json").write_text(
            json.dumps({"version": 2, "decisiones": [decision]})
        )
        return aula.calificar()

    return poner


@pytest.mark.parametrize(
    ("antes", "fila_de_antes"), [("", "Participante_5"), ("Ana Paz", "Ana Paz_5")]
)
@pytest.mark.parametrize("datos", [{"grupo": "G"}, AUSENTE])
def test_al_revelarse_o_cambiar_su_nombre_en_moodle(aula, poner_un_7, antes, fila_de_antes, datos):
    luis = fila(6, antes and "Luis", grupo="G")
    aula.calificar(descarga(G_1="1"), moodle=hoja(fila(5, antes, **datos), luis))
    poner_un_7(fila_de_antes)
    filas = aula.calificar(moodle=hoja(fila(5, "Ana Gil", **datos), fila(6, "Luis", grupo="G")))
    assert resumen(filas) == {"Ana Gil_5": "7", "Luis_6": "100"}


def test_al_revelarse_su_nombre_en_canvas(aula, poner_un_7):
    aula.calificar({"anon_aB3x_90_t.py": "1", "anon_Zq81_91_t.py": "0.5"})
    poner_un_7("anon_aB3x")
    filas = aula.calificar({"ana_1_90_t.py": "1", "luis_2_91_t.py": "0.5"})
    assert resumen(filas, "nota", "intentos") == {"ana_1": ("7", "1"), "luis_2": ("50", "1")}


def test_al_saberse_quienes_forman_su_grupo(aula, poner_un_7):
    aula.calificar(descarga(Tigres_1="1", Pumas_2="1"))
    poner_un_7("Tigres_1")
    gente = (
        fila(1, "Eva", grupo="Pumas"),
        fila(2, "Ana", grupo="Tigres"),
        fila(3, "Luis", grupo="Tigres"),
    )
    assert resumen(aula.calificar(moodle=hoja(*gente))) == {
        "Ana_2": "7",
        "Eva_1": "100",
        "Luis_3": "7",
    }


def test_una_tocaya_no_la_hereda(aula, poner_un_7):
    aula.calificar({"30003.py": "1"}, lista="codigo,nombre\n10001,Ana\n20002,Ana\n30003,Eva")
    poner_un_7("Ana")
    for _ in range(2):
        filas = aula.calificar({"30003.py": "1", "10001.py": "0.5"})
        assert (filas["Ana"]["codigo"], filas["Ana"]["nota"], filas["Ana"]["ajustes"]) == (
            "20002",
            "",
            "",
        )
        assert filas["10001"]["estado"] == "revisar"


def test_corregir_el_motivo_de_un_bloque_no_pisa_lo_que_se_puso_despues(aula):
    bloque = "[[excepcion]]\nestudiante = 'Ana'\nnota = 0\nmotivo = 'Copio.'"
    aula.calificar(descarga(Ana_1="1"), ajustes=bloque, moodle=hoja(fila(1, "Ana")))
    aula.calificar(moodle=hoja(fila(1, "Ana", nota="90")))
    filas = aula.calificar(ajustes=bloque.replace("Copio", "Copió"))
    assert (filas["Ana_1"]["nota"], subir(aula, {})[1][0]) == ("90", "")
