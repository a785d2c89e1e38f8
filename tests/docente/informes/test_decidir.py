"""De una decisión tomada en la página a `notas.csv`."""

import json

import pytest
from playwright.sync_api import expect

from autograder import calificar, cargar
from autograder.docente.periodo.libro import llevar_libro
from tests import cuadernos
from tests.accidentes import escribir
from tests.docente.apoyo import leer_csv
from tests.docente.informes.apoyo import AJUSTES, HOSTIL, entregas

# Estas repiten, con otros valores, los mismos controles que las demás usan también en un teléfono.
en_el_escritorio = pytest.mark.parametrize("pagina", [1280], indirect=True, ids=["escritorio"])


def abrir(pagina, clase):
    pagina.goto((clase.salida / "informe.html").as_uri())


def decidir(pagina, quien, **campos):
    pagina.locator("#tabla").get_by_role("link", name=quien).click()
    for campo, valor in campos.items():
        pagina.fill(f"#decidir [name={campo}]", valor)
    pagina.get_by_role("button", name="Guardar").click()
    pagina.get_by_role("button", name="Cerrar").click()


def descargar(pagina, carpeta, prefijo="decisiones"):
    with pagina.expect_download() as descarga:
        pagina.get_by_role("button", name="Descargar decisiones").click()
    ruta = carpeta / descarga.value.suggested_filename.replace("decisiones", prefijo)
    descarga.value.save_as(ruta)
    return ruta


def por_decidir(pagina):
    return pagina.locator("#por-decidir h3").all_inner_texts()


def test_lo_decidido_en_la_pagina_cambia_las_notas(pagina, clase):
    clase.la_clase()
    abrir(pagina, clase)
    assert por_decidir(pagina) == ["Álvaro Soto", "Carla Paz"]
    pagina.locator("#por-decidir summary").first.click()
    for prueba in ("4 veces la esperada", f"return total  # {HOSTIL}", f"return media  # {HOSTIL}"):
        assert prueba in pagina.inner_text("#por-decidir")
    pagina.get_by_role("button", name="Aceptar tal cual").click()
    decidir(pagina, "Carla", nota="14,5", comentario=f"={HOSTIL}")
    decidir(pagina, "Ana", puntos="2")
    decidir(pagina, "Berta", prorroga="2026-10-27")
    decidir(pagina, "Dora", comentario="Ven a verme.")
    pagina.get_by_role("button", name="Marcar como visto").click()
    pagina.reload()
    assert por_decidir(pagina) == []
    assert pagina.inner_text("#sin-aplicar") == "6 decisiones sin aplicar."
    descargar(pagina, clase.salida)

    notas = clase.la_clase()
    assert {quien.split()[0]: fila["nota"] for quien, fila in notas.items()} == {
        "Álvaro": "19.4",
        "Ana": "19.8",
        "Berta": "20",
        "Carla": "14.5",
        "Dora": "0",
        "Elena": "20",
        "Félix": "20",
        "Zoe": "",
    }
    assert "revisar" not in {fila["estado"] for fila in notas.values()}
    assert notas["Carla Paz"]["ajustes"] == f"'={HOSTIL}"
    assert "Ven a verme." in clase.texto("estudiantes/Dora León.html")
    assert leer_csv(clase.salida / "parecidos.csv")[0]["visto"] == "sí"
    assert (clase.carpeta / "ajustes.toml").read_text("utf-8") == AJUSTES
    pagina.reload()
    assert por_decidir(pagina) == [] and pagina.is_hidden("#bandeja")
    assert pagina.inner_text("#decididas summary") == "Ya decididas (5)"
    assert pagina.locator("#por-mirar li").count() == pagina.locator("img").count() == 0

    notas = clase.la_clase({"Carla Paz/t.py": "0.9"})
    assert (notas["Carla Paz"]["nota"], notas["Carla Paz"]["estado"]) == ("18", "revisar")
    pagina.reload()
    assert por_decidir(pagina) == ["Carla Paz"]
    assert "la entrega ha cambiado" in pagina.inner_text("#por-decidir")


@en_el_escritorio
def test_un_conflicto_se_nombra_y_se_resuelve_decidiendo_otra_vez(pagina, clase):
    clase.la_clase()
    archivos = []
    for ayudante, nota in (("eva", "12"), ("luis", "15")):
        abrir(pagina, clase)
        decidir(pagina, "Carla", nota=nota)
        archivos.append(descargar(pagina, clase.carpeta, ayudante))
        pagina.evaluate("localStorage.clear()")
    assert clase.la_clase(decisiones=archivos)["Carla Paz"]["nota"] == ""
    abrir(pagina, clase)
    for archivo, nota in zip(archivos, (12, 15), strict=True):
        assert f"{archivo.name} dice nota {nota}" in pagina.inner_text("#por-decidir")
    decidir(pagina, "Carla", nota="13")
    descargar(pagina, clase.salida)
    carla = clase.la_clase()["Carla Paz"]
    assert (carla["nota"], carla["estado"]) == ("13", "calificada")


def test_no_se_guarda_una_nota_imposible_ni_se_pierde_lo_escrito(informe):
    informe.get_by_role("button", name="Decidir").last.click()
    assert informe.is_disabled("[name=puntos]")
    for imposible in ("21", "-1", "quince", ""):
        informe.fill("[name=nota]", imposible)
        informe.get_by_role("button", name="Guardar").click()
        assert informe.is_hidden("#bandeja")
    informe.get_by_role("button", name="Anterior").click()
    assert informe.inner_text("#ficha h2") == "Carla Paz"
    informe.get_by_role("button", name="Descartar").click()
    informe.get_by_role("button", name="Anterior").click()
    assert informe.inner_text("#ficha h2") == "Álvaro Soto"


@en_el_escritorio
def test_descartar_lo_ya_descargado_lo_anula(pagina, clase):
    clase.la_clase()
    abrir(pagina, clase)
    decidir(pagina, "Ana", nota="3")
    descargar(pagina, clase.salida, "decisiones-1")
    pagina.locator("#tabla").get_by_role("link", name="Ana").click()
    pagina.get_by_role("button", name="Descartar").click()
    pagina.get_by_role("button", name="Cerrar").click()
    descargar(pagina, clase.salida, "decisiones-2")
    ana = clase.la_clase()["Ana Pérez"]
    assert (ana["nota"], ana["estado"]) == ("19.4", "calificada")


@en_el_escritorio
def test_una_decision_vale_para_todo_el_grupo(pagina, clase):
    archivos, lista = (
        {"Ana/t.py": "0.5", "Eva/t.py": "0.7"},
        "nombre,grupo\nAna,G1\nLuis,G1\nEva,G2\n",
    )
    opciones = {"lista": lista, "ajustes": "en_grupo = true"}
    clase.calificar(archivos, **opciones)
    abrir(pagina, clase)
    decidir(pagina, "Ana", puntos="-5")
    descargar(pagina, clase.salida)
    notas = clase.calificar(archivos, **opciones)
    assert [notas[quien]["nota"] for quien in ("Ana", "Luis", "Eva")] == ["45", "45", "70"]


def decidir_y_calificar(pagina, clase, quien, accion="", **campos):
    """Decide, descarga y repite la orden. Devuelve `notas.csv`."""
    abrir(pagina, clase)
    pagina.locator("#tabla").get_by_role("link", name=quien).click()
    if accion:
        pagina.get_by_label(accion).check()
    for campo, valor in campos.items():
        pagina.fill(f"#decidir [name={campo}]", valor)
    pagina.get_by_role("button", name="Guardar").click()
    pagina.get_by_role("button", name="Cerrar").click()
    descargar(pagina, clase.salida, f"decisiones-{len(list(clase.salida.iterdir()))}")
    return clase.calificar()


@en_el_escritorio
def test_cada_decision_cambia_solo_lo_que_nombra(pagina, clase):
    clase.calificar({"Ana/t.py": "0.78"}, ajustes="escala = 'peru'")
    for accion, campos, nota, ajustes in [
        ("", {"puntos": "5"}, "16.6", "Decisión de tu docente."),
        ("Solo comentar", {"comentario": "Bien."}, "16.6", "Bien."),
        ("", {"nota": "18"}, "18", "Bien."),
        ("", {"puntos": "5", "comentario": "Errata."}, "19", "Decisión de tu docente. Errata."),
        ("Volver a la nota calculada", {"comentario": ""}, "15.6", ""),
    ]:
        ana = decidir_y_calificar(pagina, clase, "Ana", accion, **campos)["Ana"]
        assert (ana["nota"], ana["ajustes"], ana["estado"]) == (nota, ajustes, "calificada")


def test_comentar_no_da_nada_por_revisado_y_lo_aceptado_se_puede_reabrir(pagina, clase):
    clase.calificar({"Ana/t.py": "# duda"})
    for accion, campos, estado in [
        ("", {"comentario": "Lo miro."}, "revisar"),
        ("Aceptar tal cual", {}, "calificada"),
        ("Solo comentar", {"comentario": "Visto."}, "calificada"),
        ("Devolver a revisión", {}, "revisar"),
    ]:
        assert (
            decidir_y_calificar(pagina, clase, "Ana", accion, **campos)["Ana"]["estado"] == estado
        )


def test_lo_decidido_sobre_un_miembro_sigue_siendo_solo_suyo(pagina, clase):
    lista = "nombre,grupo\nAna,G1\nLuis,G1"
    clase.calificar({"G1/t.py": "0.5"}, lista=lista)
    abrir(pagina, clase)
    pagina.locator("#tabla").get_by_role("link", name="Ana").click()
    pagina.get_by_label("A todo su grupo").uncheck()
    pagina.fill("[name=nota]", "10")
    pagina.fill("[name=comentario]", "No participó.")
    pagina.get_by_role("button", name="Guardar").click()
    pagina.get_by_role("button", name="Cerrar").click()
    descargar(pagina, clase.salida)
    clase.calificar()
    filas = decidir_y_calificar(pagina, clase, "Ana", comentario="No participó, por enfermedad.")
    assert [(f["nota"], "participó" in f["ajustes"]) for f in filas.values()] == [
        ("10", True),
        ("50", False),
    ]
    assert "participó" not in clase.texto("estudiantes/Luis.html")
    decidir_y_calificar(pagina, clase, "Ana", puntos="-4")
    filas = decidir_y_calificar(
        pagina, clase, "Luis", "A todo su grupo", puntos="1", comentario="Bien."
    )
    assert [f["nota"] for f in filas.values()] == ["7", "51"]
    assert "por enfermedad. Bien." in filas["Ana"]["ajustes"]
    clase.calificar({"G1/t.py": "# duda"}, misma_tarea=True)
    filas = decidir_y_calificar(pagina, clase, "Ana", nota="0", comentario="Copió.")
    assert [(f["nota"], f["estado"]) for f in filas.values()] == [
        ("0", "calificada"),
        ("100", "revisar"),
    ]


def test_las_celdas_manuales_se_puntuan_en_la_ficha(pagina, tmp_path):
    fuente, salida = cuadernos.escribir_tarea(tmp_path / "fuente"), tmp_path / "notas"
    suyo = cuadernos.resolver(cargar(fuente).publicados["medias.ipynb"], **cuadernos.MANUALES)
    escribir(tmp_path / "entregas/ana", {"medias.ipynb": suyo})
    calificar(tmp_path / "entregas", salida, temario=fuente)
    pagina.goto((salida / "informe.html").as_uri())
    assert pagina.get_by_role("button", name="Aceptar tal cual").count() == 0
    pagina.get_by_role("button", name="Decidir").click()
    assert "Porque <b>sube</b>." in pagina.frame_locator("iframe").locator("#porque").inner_text()
    for celda, puntos, quedan in (
        ("figura", "0", ["ana"]),
        ("porque", "9", ["ana"]),
        ("porque", "1,5", []),
    ):
        pagina.get_by_role("textbox", name=celda).fill(puntos)
        pagina.get_by_role("button", name="Guardar").click()
        assert por_decidir(pagina) == quedan
    pagina.get_by_role("button", name="Cerrar").click()
    descargar(pagina, salida)
    (ana,) = calificar(None, salida).filas
    assert (ana.finales, ana.estado) == (10.5, "calificada")


@pytest.mark.parametrize("boton", ["Aceptar tal cual", "Marcar como visto"])
def test_un_doble_clic_no_resuelve_tambien_el_siguiente(pagina, clase, boton):
    copia = entregas()["Elena Vega/t.py"].replace("original", "duda")
    clase.la_clase({"Ana Pérez/t.py": copia, "Álvaro Soto/t.py": copia})
    abrir(pagina, clase)
    assert pagina.get_by_role("button", name=boton).count() > 1
    pagina.get_by_role("button", name=boton).first.dblclick()
    assert pagina.inner_text("#sin-aplicar") == "1 decisión sin aplicar."
    assert pagina.is_hidden("#ficha")


@en_el_escritorio
def test_un_par_visto_puede_volver_a_la_lista_las_veces_que_haga_falta(pagina, clase):
    clase.la_clase()
    for numero, visto in enumerate(["sí", "no", "sí"]):
        abrir(pagina, clase)
        pagina.evaluate("$('#vistos').open = true")
        pagina.click("[data-visto]")
        descargar(pagina, clase.salida, f"decisiones-{9 - numero}")
        clase.calificar()
        assert leer_csv(clase.salida / "parecidos.csv")[0]["visto"] == visto


def test_ni_atras_ni_esc_pierden_un_comentario_y_tras_guardar_siguen_las_flechas(informe):
    informe.locator("#tabla").get_by_role("link", name="Ana").click()
    informe.fill("[name=comentario]", "A medias.")
    for _ in range(3):
        informe.keyboard.press("Escape")
    informe.go_back()
    expect(informe.locator("#ficha-estado")).to_contain_text("Guarda o descarta")
    expect(informe.locator("#ficha")).to_be_visible()  # tras un segundo Esc, se cierra y se reabre
    assert informe.input_value("[name=comentario]") == "A medias."
    informe.fill("[name=puntos]", "1")
    informe.keyboard.press("Enter")
    informe.keyboard.press("ArrowRight")
    assert informe.inner_text("#ficha h2") == "Berta Ríos"
    informe.go_back()
    expect(informe.locator("#ficha")).to_be_hidden()


def test_todo_lo_guardado_se_ve_y_se_puede_quitar_antes_de_descargarlo(informe, tmp_path):
    decidir(informe, "Ana", nota="3", comentario="Copió.")
    decidir(informe, "Zoe", comentario="Escríbeme.")
    informe.get_by_role("button", name="Marcar como visto").click()
    informe.get_by_text("Verlas todas").click()
    assert informe.locator("#guardadas li > span").all_inner_texts() == [
        "Ana Pérez: nota 3, «Copió.».",
        "Zoe Núñez: «Escríbeme.».",
        "Elena Vega y Félix Díaz: par visto.",
    ]
    informe.get_by_role("button", name="Quitar lo de Ana").click()
    informe.get_by_role("button", name="Quitar lo de Elena").click()
    informe.get_by_label("Tu nombre").fill("Iván")
    archivo = json.loads(descargar(informe, tmp_path).read_bytes())
    assert [decision["estudiante"] for decision in archivo["decisiones"]] == ["Zoe Núñez"]
    assert (archivo["autor"], archivo["parecidos"]) == ("Iván", {})


@en_el_escritorio
def test_del_libro_se_va_a_la_ficha_y_dejar_sin_nota_cierra_el_asunto(pagina, clase):
    clase.la_clase()
    libro = clase.carpeta / "libro"
    llevar_libro([clase.salida], libro)
    pagina.goto((libro / "informe.html").as_uri())
    pagina.locator("tr", has_text="Carla Paz").get_by_role("link", name="Decidir en").click()
    pagina.get_by_label("Dejar sin nota").check()
    pagina.get_by_role("button", name="Guardar").click()
    pagina.get_by_role("button", name="Cerrar").click()
    descargar(pagina, clase.salida)
    assert clase.calificar()["Carla Paz"]["nota"] == ""
    llevar_libro([clase.salida], libro)
    carla = next(f for f in leer_csv(libro / "notas.csv") if f["nombre"] == "Carla Paz")
    assert (carla["estado"], carla["sin_entregar"]) == ("calificada", "salida")
