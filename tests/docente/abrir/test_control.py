"""El control en papel, en el navegador y con el corrector de verdad."""

import pytest
from playwright.sync_api import expect

from tests.docente.abrir.apoyo import mirar
from tests.docente.control.apoyo import calificar, claves, falladas, filas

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
