"""Los ajustes desde su formulario: solo cambia lo que se toca, y antes se ve a quién le afecta."""

import pytest

from tests.docente import moodle

CLASE = {"ana.py": "0.5", "eva.py": "1"}
A_MANO = """\
# Mis ajustes.\r
"Título" = "Mi tarea"\r
Pesos = { e1_perdida = 1, e2_gradiente = 3 }
unidades = ["e1", "e2"]
puntos = { sigmoide = 6.125, gradiente = 0.33333, perdida = 0 }

[Escala]
nombre = "peru"
aprobado = 13 # en esta facultad

[plazo]
limite = "2026-12-20"
zona = "america/lima"
descuento_por_dia = "0.5 %"
descuento_maximo = 33.333
"""


def escribir(aula, texto):
    (aula.salida / "ajustes.toml").write_bytes(texto.encode())


def test_guardar_sin_tocar_nada_no_cambia_ni_una_letra(aula, cliente):
    aula.calificar(CLASE)
    escribir(aula, A_MANO)
    cliente.ver("ajustes")
    assert "No has cambiado nada" in cliente.pulsar("Ver qué notas cambian")
    assert (aula.salida / "ajustes.toml").read_bytes() == A_MANO.encode()
    assert "Aún no se ha decidido nada" in cliente.ver("historial")


def test_un_cambio_se_ensaya_se_aplica_con_sus_comentarios_y_se_deshace(aula, cliente):
    aula.calificar(CLASE)
    escribir(aula, A_MANO)
    cliente.ver("ajustes")
    assert "ana 10 sobre 20 5 sobre 10" in cliente.pulsar("Ver qué notas cambian", escala="espana")
    assert aula.calificar()["ana"]["nota"] == "10"
    cliente.pulsar("Aplicar")
    assert aula.calificar()["ana"]["nota"] == "5"
    texto = aula.texto("ajustes.toml")
    assert "# Mis ajustes." in texto and '"0.5 %"' in texto and "aprobado" not in texto
    assert "Escala, nombre: «espana» (antes, «peru»)." in cliente.ver("historial")
    assert "ana 5 sobre 10 10 sobre 20" in cliente.pulsar("Deshacer")
    cliente.pulsar("Aplicar")
    assert (aula.salida / "ajustes.toml").read_bytes() == A_MANO.encode()
    assert "Rehacer" in cliente.ver("historial")


def test_las_unidades_de_la_orden_se_cambian_en_el_formulario_y_vuelven_al_deshacer(aula, cliente):
    aula.calificar(CLASE, unidades=["e1"])
    cliente.ver("ajustes")
    cliente.pulsar(
        "Ver qué notas cambian", unidades=["e1_perdida", "e2_gradiente"], puntos__perdida="0"
    )
    cliente.pulsar("Aplicar")
    assert aula.calificar()["eva"]["puntos"] == "16"
    cliente.ver("historial")
    cliente.pulsar("Deshacer")
    cliente.pulsar("Aplicar")
    assert aula.calificar()["eva"]["puntos"] == "12"


@pytest.mark.parametrize("cuando", ["antes de enviar", "antes de confirmar"])
def test_lo_que_alguien_edita_en_el_archivo_entretanto_no_se_pisa(aula, cliente, cuando):
    aula.calificar(CLASE)
    cliente.ver("ajustes")
    botones = [("Ver qué notas cambian", {"escala": "peru"}), ("Aplicar", {})]
    if cuando == "antes de confirmar":
        cliente.pulsar(botones[0][0], **botones.pop(0)[1])
    escribir(aula, 'escala = "chile"')
    assert "han cambiado mientras los editabas" in cliente.pulsar(botones[0][0], **botones[0][1])
    assert aula.calificar()["eva"]["nota"] == "7"


def test_lo_que_no_tiene_casilla_se_edita_como_texto(aula, cliente):
    aula.calificar(CLASE)
    cliente.ver("ajustes")
    texto = '[[excepcion]]\r\nestudiante = "ana"\r\nnota = 77\r\n'
    assert "le falta su «motivo»" in cliente.pulsar("Ver qué cambia con este texto", texto=texto)
    assert "nota = 77" in cliente.html.textarea.get_text()
    cliente.pulsar("Ver qué cambia con este texto", texto=f'{texto}motivo = "Oral."')
    cliente.pulsar("Aplicar")
    assert aula.calificar()["ana"]["nota"] == "77"


def test_las_notas_puestas_en_moodle_solo_se_sustituyen_tras_verlo(aula, cliente):
    hoja = moodle.hoja(moodle.fila(1, "Ana", nota="80,00"))
    aula.calificar(moodle.descarga(Ana_1="0.5"), moodle=hoja)
    assert "Ana (80)" in cliente.ver("subir")
    assert "Ana 80 50" in cliente.pulsar("Ver qué pasaría al sustituirlas")
    cliente.pulsar("Aplicar")
    assert moodle.subir(aula, {}) == {1: ("50", "")}


def test_no_se_aplica_un_ensayo_que_ya_no_es_cierto(aula, cliente):
    aula.calificar(CLASE)
    cliente.ver("ajustes")
    cliente.pulsar("Ver qué notas cambian", escala="peru")
    ensayo = cliente.html
    cliente.decidir("ana", "nota", 70)
    cliente.html = ensayo
    assert (
        "la tarea acaba de cambiar" in cliente.pulsar("Aplicar") and "otra escala" in cliente.texto
    )
    assert aula.calificar()["ana"]["nota"] == "70"


def test_lo_que_se_edita_mientras_se_corrige_ni_se_pisa_ni_se_pasa_por_alto(
    aula, cliente, monkeypatch
):
    def motor(archivos, **opciones):
        escribir(aula, 'escala = "peru"')
        return aula._motor(archivos, **opciones)

    aula.calificar(CLASE)
    aula.huella = "otro corrector"
    monkeypatch.setattr("autograder.docente.secreto.calificar_entrega", motor)
    assert cliente.notas()["ana"] == ("10", "calificada")


def test_tras_un_fallo_de_la_maquina_se_puede_reintentar_o_descartar(aula, cliente, monkeypatch):
    def sin_permiso(*_):
        raise PermissionError(13, "Permission denied", "x")

    aula.calificar(CLASE)
    cliente.ver("ajustes")
    cliente.pulsar("Ver qué notas cambian", escala="peru")
    with monkeypatch.context() as parche:
        parche.setattr("autograder.docente.abrir.sesion.anotar", sin_permiso)
        assert "No se puede usar x: falta permiso." in cliente.pulsar("Aplicar")
    cliente.pulsar("Descartar")
    assert cliente.notas()["ana"][0] == "50" and not cliente.sesion.llegadas()
