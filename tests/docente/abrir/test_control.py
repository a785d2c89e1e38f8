"""El control en papel, en el navegador y con el corrector de verdad."""

from functools import partial

import pytest
from playwright.sync_api import expect

from autograder.docente.periodo.libro import llevar_libro
from tests.docente.abrir.apoyo import mirar
from tests.docente.control.apoyo import BUENA, calificar, claves, falladas, filas

pytestmark = pytest.mark.recorrido


def test_de_las_hojas_al_libro(pagina, puerta, tmp_path):
    calificar(tmp_path)
    pagina.set_default_timeout(120_000)
    pagina.goto(puerta.direccion)
    pagina.locator(".tareas a").first.click()
    pagina.get_by_role("link", name="Control en papel").click()
    mirar(pagina, "control-vacio")
    pagina.get_by_role("button", name="Preparar las hojas").click()
    with pagina.context.expect_page() as nueva:
        pagina.get_by_role("link", name="Abrir 4 hojas").click()
    expect(nueva.value.locator(".hoja")).to_have_count(4)
    nueva.value.set_viewport_size(pagina.viewport_size)
    mirar(nueva.value, "control-hojas")
    nueva.value.close()

    carpeta = tmp_path / "salida/controles/control 1 de salida"
    ana, beto = (claves(carpeta)[quien] for quien in ("Ana Ruiz", "Beto Paz"))
    pagina.get_by_label("Ana Ruiz").click()
    pagina.keyboard.type(f"{ana.upper()}\n{falladas(beto, len(beto))}\nab\n")
    expect(pagina.locator("#conversar th")).to_have_text(["Beto Paz"])
    expect(pagina.locator("[aria-invalid] + p")).to_contain_text("No se ha guardado")
    for letras in ("xxxxxx"[: len(ana)], ana):  # corregirlas no se toma por un conflicto
        with pagina.expect_response("**/letras") as guardado:
            pagina.get_by_label("Ana Ruiz").fill(letras)
            pagina.keyboard.press("Enter")
        assert guardado.value.ok
    pagina.locator(".letras summary").first.click()
    mirar(pagina, "control-anotado")

    tabla = {"name": "letras.csv", "mimeType": "text/csv"}
    pagina.locator("[type=file]").set_input_files(tabla | {"buffer": b"nombre,letras\nNadie,abcda"})
    expect(pagina.locator("main")).to_contain_text("letras.csv, fila 2: «Nadie» no está")
    pagina.locator("[type=file]").set_input_files(tabla | {"buffer": b"nombre,letras\nDora Gil,NP"})
    expect(pagina.get_by_label("Dora Gil")).to_have_value("NP")
    expect(pagina.get_by_label("Ana Ruiz")).to_have_value(ana)
    pantalla = pagina.url

    def en_el_libro():
        expect(pagina.get_by_label("Peso de salida")).to_be_visible()
        return next(
            f["nota"] for f in filas(tmp_path / "libro/notas.csv") if f["estudiante"] == "Beto Paz"
        )

    pagina.get_by_role("link", name="Libro del periodo").click()
    assert en_el_libro() == "20"
    pagina.goto(pantalla)
    pagina.get_by_role("button", name="Añadir al libro").click()
    assert en_el_libro() == "10"
    pagina.goto(pantalla)
    pagina.get_by_role("button", name="Quitar del libro").click()
    assert en_el_libro() == "20"
    pagina.goto(pantalla)
    pagina.get_by_text("Si llegan más entregas").click()
    pagina.get_by_role("button", name="Preparar la convocatoria 2").click()
    expect(pagina.get_by_label("Ana Ruiz")).to_have_value("", timeout=120_000)


@pytest.fixture
def con_control(cliente, tmp_path):
    """La pantalla del control, con el `NP` de Ana, y su nota en el libro cuando se pida."""
    calificar(tmp_path, {"Ana Ruiz.py": BUENA})
    cliente.ver("/libro/")
    cliente.ver("control")
    cliente.pulsar("Preparar las hojas")
    assert cliente.pedir("control/1/letras", estudiante="Ana Ruiz", letras="NP", antes="")[0] == 200
    return lambda: filas(tmp_path / "libro/notas.csv")[0]["nota"]


def test_un_control_anadido_con_la_orden_sigue_en_el_libro_hasta_que_se_quita(
    cliente, con_control, tmp_path
):
    columnas = [tmp_path / "salida", tmp_path / "salida/controles/control 1 de salida"]
    llevar_libro(columnas, tmp_path / "libro")
    for _ in range(2):
        cliente.ver("/libro/")
        assert con_control() == "10"
    cliente.pulsar("Guardar", pesos__salida="3")
    assert con_control() == "15"
    cliente.ver("control")
    assert "no conozco" not in cliente.pulsar("Quitar del libro")
    assert con_control() == "20"


def test_no_se_pisa_el_libro_del_que_la_orden_quito_una_columna(cliente, con_control, tmp_path):
    cliente.pulsar("Añadir al libro")
    llevar_libro([tmp_path / "salida"], tmp_path / "libro")
    assert "no lo he tocado" in cliente.ver("/libro/")
    cliente.ver("control")
    assert "No he quitado el control" in cliente.pulsar("Quitar del libro")
    assert con_control() == "20"


def test_una_pestana_atrasada_no_pisa_las_letras(cliente, con_control):
    pedir = partial(cliente.pedir, "control/1/letras", estudiante="Ana Ruiz", letras="EX")
    assert "han cambiado en otro sitio" in str(pedir(antes="")[1])
    assert pedir(antes="NP")[1]["letras"] == "EX"
