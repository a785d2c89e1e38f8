"""Decidir en la aplicación: el ensayo, el historial y la convivencia con la orden."""

import json

import pytest
from playwright.sync_api import expect

from autograder.docente.abrir.abierta import por_publicar
from autograder.docente.calificacion import salida
from autograder.docente.decisiones.historial import HISTORIAL
from autograder.errores import ErrorDeUso
from tests.docente.abrir.apoyo import mirar
from tests.docente.abrir.cliente import Cliente
from tests.docente.apoyo import foto, notas
from tests.docente.moodle import PLAZO

CLASE = {"ana.py": "0.5", "eva.py": "1", "luis.py": "ilegible"}


def test_el_ensayo_dice_lo_que_pasa_al_guardar_y_no_cambia_nada(aula, cliente):
    aula.calificar(CLASE, ajustes='escala = "chile"')
    decision, antes = cliente.decision("ana", "puntos", 40), foto(aula.salida)
    esperado = [{"nombre": "ana", "antes": "3.5", "ahora": "6.3", "revisar": []}]
    assert cliente.pedir("ensayar", decisiones=[decision]) == (200, {"efectos": esperado})
    assert foto(aula.salida) == antes
    assert cliente.pedir("decidir", decisiones=[decision])[1]["efectos"] == esperado
    cliente.sesion.cerrar()
    escritos = foto(aula.salida)
    assert notas(aula.salida)["ana"]["nota"] == "6.3"
    aula.calificar()
    assert foto(aula.salida) == escritos


def test_lo_decidido_se_deshace_y_se_rehace_desde_el_historial(aula, cliente):
    aula.calificar(CLASE)
    cliente.ver("historial")
    cliente.pulsar("Cambiar el nombre", autor="Marta")
    cliente.decidir("ana", "nota", 70)
    cliente.decidir("ana", "nota", 80, comentario="Mejor.")
    assert "Marta ana: nota 80, «Mejor.»" in cliente.ver("historial")
    assert "Lo deshizo Marta" in cliente.pulsar("Deshacer: ana: nota 80")
    assert cliente.notas("nota", "ajustes")["ana"] == ("70", "Decisión de tu docente.")
    for boton, nota in (("Deshacer: ana: nota 70", "50"), ("Rehacer: ana: nota 80", "80")):
        cliente.ver("historial")
        cliente.pulsar(boton)
        assert cliente.notas()["ana"] == (nota, "calificada")
        assert aula.calificar()["ana"]["nota"] == nota


def test_no_se_decide_sobre_lo_que_ya_ha_cambiado(aula, cliente):
    aula.calificar(CLASE)
    en_otra_pestana, de_luis = (
        cliente.decision("ana", "nota", 10),
        cliente.decision("luis", "nota", 5),
    )
    cliente.decidir("ana", "nota", 90)
    aula.calificar(CLASE | {"luis.py": "0.8"})
    for vieja in (en_otra_pestana, de_luis):
        assert cliente.pedir("decidir", decisiones=[vieja])[0] == 409
    assert cliente.notas("nota") == {"ana": ("90",), "eva": ("100",), "luis": ("80",)}


def test_la_orden_y_la_aplicacion_se_turnan_sin_perder_nada(aula, cliente, monkeypatch):
    aula.calificar(CLASE)
    de_ana, de_eva = cliente.decision("ana", "nota", 70), cliente.decision("eva", "puntos", -1)
    archivo = aula.carpeta / "ayudante.json"
    archivo.write_text(json.dumps({"version": 3, "autor": "Iván", "decisiones": [de_eva]}))
    aula.calificar(decisiones=[archivo])
    with monkeypatch.context() as parche, salida.abrir_salida(aula.salida):
        parche.setattr(salida, "_ESPERA", 0)
        codigo, respuesta = cliente.pedir("decidir", decisiones=[de_ana])
        assert codigo == 422 and "Ya se está calificando" in respuesta["error"]
    assert cliente.pedir("decidir", decisiones=[de_ana])[0] == 200
    assert [fila["nota"] for fila in aula.calificar().values()] == ["70", "99", ""]
    assert "Iván, en decisiones-ayudante.json eva: puntos -1" in cliente.ver("historial")
    cliente.pulsar("Deshacer: eva")
    assert aula.calificar()["eva"]["nota"] == "100"


def test_si_se_corta_antes_de_escribir_los_informes_los_escribe_al_volver(
    aula, cliente, monkeypatch
):
    aula.calificar(CLASE)
    with monkeypatch.context() as parche:
        parche.setattr(
            "autograder.docente.abrir.abierta.Abierta.publicar_enseguida", lambda _: None
        )
        cliente.decidir("ana", "nota", 70)
    assert notas(aula.salida)["ana"]["nota"] == "50"
    otra = Cliente(aula.carpeta).sesion
    otra.retomar()
    [encargo.futuro.result() for encargo in otra.cola.encargos.values()]
    assert notas(aula.salida)["ana"]["nota"] == "70" and not por_publicar(aula.salida).exists()


def test_con_la_tabla_abierta_en_excel_se_decide_y_se_descarga_igual(aula, cliente, monkeypatch):
    def ocupado(*_):
        raise PermissionError(13, "en uso")

    aula.calificar(CLASE)
    cliente.ver()
    with monkeypatch.context() as parche:
        parche.setattr(salida, "_mover", ocupado)
        cliente.decidir("ana", "nota", 70)
        cliente.sesion.abierta(aula.salida).cerrar()
        assert "ciérralo si está abierto en Excel" in cliente.ver()
        assert cliente.notas()["ana"][0] == "70"
    cliente.ver()
    cliente.sesion.cerrar()
    assert notas(aula.salida)["ana"]["nota"] == "70"


@pytest.mark.parametrize("contenido", ["{", '{"version": 2, "entradas": []}'])
def test_un_historial_que_no_se_entiende_no_se_pasa_por_alto(aula, cliente, contenido):
    aula.calificar(CLASE)
    (aula.salida / HISTORIAL).write_text(contenido)
    assert "historial.json está dañado" in cliente.ver()
    with pytest.raises(ErrorDeUso, match="historial.json"):
        aula.calificar()


def test_sin_nota_o_exento_el_libro_ya_no_pregunta_por_el(aula, cliente):
    aula.calificar(CLASE)
    cliente.decidir("luis", "aceptar")  # como en un archivo de la versión 2
    assert "sin decir cómo cuenta" in cliente.ver("/libro/")
    assert cliente.html.find("a", string="Decidir en salida")["href"].endswith("/#ficha=luis")
    cliente.decidir("luis", "sin_nota")
    assert cliente.notas()["luis"] == ("", "sin entrega")
    assert "Por revisar" not in cliente.ver("/libro/")
    assert notas(aula.carpeta / "libro")["luis"]["nota"] == "0"
    cliente.decidir("luis", "eximir")
    cliente.ver("/libro/")
    assert notas(aula.carpeta / "libro")["luis"]["salida"] == "exento"
    cliente.decidir("luis", "nota", 40)
    assert cliente.notas()["luis"] == ("40", "calificada")


def abrir(pagina, puerta):
    pagina.goto(puerta.direccion)
    pagina.get_by_role("link", name="salida").click()


def test_la_ficha_dice_a_quien_alcanza_y_se_deshace_en_el_acto(clase, puerta, pagina):
    clase.calificar(
        {"G1/t.py": "0.5", "Eva/t.py": "1"}, lista="nombre,grupo\nAna,G1\nLuis,G1\nEva,"
    )
    abrir(pagina, puerta)
    pagina.get_by_label("Buscar").fill("G1")
    pagina.locator("#tabla").get_by_role("link", name="Ana").click()
    pagina.fill("[name=puntos]", "5")
    expect(pagina.locator("#ensayo li")).to_have_text(["Ana: 50 → 55", "Luis: 50 → 55"])
    pagina.get_by_label("A todo su grupo").uncheck()
    expect(pagina.locator("#ensayo li")).to_have_text(["Ana: 50 → 55"])
    pagina.get_by_role("button", name="Guardar").click()
    expect(pagina.frame_locator("iframe").locator(".nota")).to_contain_text("55")
    expect(pagina.locator("#tabla tbody tr:not([hidden]) b")).to_have_text(["55.00", "50.00"])
    mirar(pagina, "ficha-guardada")
    pagina.get_by_role("button", name="Deshacer").click()
    expect(pagina.locator("#ficha-estado")).to_have_text("Deshecho.")
    assert pagina.input_value("[name=puntos]") == ""
    pagina.keyboard.press("ArrowRight")
    expect(pagina.locator("#ficha h2")).to_have_text("Luis")


def test_un_doble_clic_resuelve_un_solo_asunto_y_un_par_visto_puede_volver(clase, puerta, pagina):
    clase.la_clase({"Ana Pérez/t.py": "# duda"})
    abrir(pagina, puerta)
    pagina.get_by_role("button", name="Aceptar tal cual").first.dblclick(delay=200)
    expect(pagina.locator("#por-decidir h3")).to_have_text(["Ana Pérez", "Carla Paz"])
    pagina.get_by_role("button", name="Marcar como visto").click()
    pagina.get_by_text("Ya vistos (1)").click()
    mirar(pagina, "revisar-con-aviso")
    pagina.get_by_role("button", name="Volver a la lista").click()
    expect(pagina.locator("#por-mirar > li")).to_have_count(1)
    assert [f["estado"] for f in clase.calificar().values()][:2] == ["calificada", "revisar"]


@pytest.mark.parametrize("pagina", [1280], indirect=True, ids=["escritorio"])
def test_si_otro_decide_antes_lo_escrito_no_se_pierde(clase, puerta, cliente, pagina):
    clase.calificar(CLASE, ajustes=PLAZO)
    cliente.decidir("ana", "nota", 50)
    abrir(pagina, puerta)
    pagina.locator("#tabla").get_by_role("link", name="ana").click()
    pagina.fill("[name=comentario]", "Un comentario largo.")
    expect(pagina.locator("#ensayo")).to_contain_text("sigue igual, 50")
    cliente.decidir("ana", "nota", 70, prorroga="2026-12-25")
    pagina.get_by_role("button", name="Guardar").click()
    expect(pagina.locator("#ficha-estado")).to_contain_text("No se ha guardado")
    expect(pagina.locator("#ficha-resumen")).to_contain_text("nota 70")
    pagina.get_by_role("button", name="Guardar").click()
    expect(pagina.locator("#ficha-estado")).to_contain_text("Guardado.")
    assert cliente.notas("nota", "ajustes")["ana"] == ("70", "Un comentario largo.")
    assert "Prórroga hasta el 2026-12-25" in cliente.ver("estudiantes/ana.html")
