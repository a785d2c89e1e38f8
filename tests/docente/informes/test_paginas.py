"""Lo que dicen los dos informes, en un navegador de verdad."""

import json
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from autograder import cargar
from autograder.docente.periodo.libro import llevar_libro
from tests.docente.apoyo import leer_csv
from tests.docente.informes.apoyo import AJUSTES, HOSTIL, entregas


def abrir(pagina, carpeta, quien):
    pagina.goto((carpeta / f"estudiantes/{quien}.html").as_uri())
    return pagina.inner_text("body")


def celdas(pagina, filas):
    return [fila.locator("th, td").all_inner_texts() for fila in pagina.locator(filas).all()]


def test_primero_lo_que_hay_que_revisar(informe):
    texto = informe.locator("main section").first.inner_text()
    for parte in (
        "Carla",
        "No hay ninguna función",
        "sin nota",
        "En blanco\n\nDora",
        "Sin entrega\n\nZoe",
    ):
        assert parte in texto
    assert "usa scipy" in informe.inner_text("#senales")
    assert "De 0 a 2: 1. De 16 a 18: 1. De 18 a 20: 4." in informe.get_attribute(
        "#notas svg", "aria-label"
    )
    primero, segundo = informe.locator(".errores li").all()[::-1]
    assert primero.locator("a").all_inner_texts() == ["Álvaro Soto", "Ana Pérez"]
    for parte in (
        "Suma en vez de promediar",
        "suma_en_vez_de_media",
        cargar().unidades["e1_perdida"].titulo,
    ):
        assert parte in primero.inner_text()
    assert "sin_recorte" in segundo.inner_text()


def test_el_estudiante_ve_su_error_junto_a_su_codigo(pagina, calificada):
    texto = abrir(pagina, calificada, "Ana Pérez")
    assert "autograder pista perdida" in pagina.inner_text(".siguiente")
    assert pagina.text_content("#perdida mark") == f"41▸    return total  # {HOSTIL}"
    assert pagina.locator("#perdida .prosa code").all_inner_texts() == ["perdida"]
    assert pagina.locator("#perdida td code").all_inner_texts() == ["2.77", "0.69"]
    assert pagina.locator("#perdida svg path").count() == 2
    assert "con total de forma (2,)" in texto
    assert "provisional" not in texto and "Berta" not in pagina.content()
    assert "provisional" in abrir(pagina, calificada, "Álvaro Soto")


def test_ninguna_pagina_contradice_su_nota(pagina, calificada):
    assert "No es un cero" in abrir(pagina, calificada, "Carla Paz")
    assert pagina.inner_text(".nota") == "Sin nota"
    assert "Tu entrega está en blanco" in abrir(pagina, calificada, "Dora León")
    assert "Buen trabajo" in abrir(pagina, calificada, "Elena Vega")
    assert "Buen trabajo" not in abrir(pagina, calificada, "Berta Ríos")
    assert celdas(pagina, "#nota tr") == [
        ["Puntos de los ejercicios", "100 de 100"],
        ["Con 2 días de retraso (−20 %)", "80 de 100"],
        ["Nota", "16.0 de 20"],
    ]


def test_con_una_nota_a_mano_los_puntos_no_parecen_contar(pagina, clase):
    a_mano = '[[excepcion]]\nestudiante = "{}"\nnota = 0\nmotivo = "Lo hablamos."\n'
    clase.la_clase(ajustes=AJUSTES + a_mano.format("Berta Ríos") + a_mano.format("Ana Pérez"))
    for quien in ("Berta Ríos", "Ana Pérez"):
        texto = abrir(pagina, clase.salida, quien)
        assert "Lo hablamos." in texto and "no cuenta para la nota" in texto
        for engano in ("Buen trabajo", "Tus puntos", "100", " / 4", "descuento del"):
            assert engano not in texto
    pagina.goto((clase.salida / "informe.html").as_uri())
    assert pagina.locator("#tabla s").all_inner_texts() == ["97", "100"]


def test_las_dos_paginas_llevan_de_los_puntos_a_la_nota(pagina, clase):
    ajustes = (
        'unidades = ["e1_perdida", "e2_gradiente"]\npesos = {e1_perdida = 1, e2_gradiente = 3}\n'
    )
    notas = clase.la_clase(ajustes=ajustes + AJUSTES)
    assert notas["Ana Pérez"]["nota"] == "18.8"  # 20 × (9/12 × 1/4 + 3/4) = 18.75
    abrir(pagina, clase.salida, "Ana Pérez")
    assert [fila[1:] for fila in celdas(pagina, "#nota tbody tr")] == [
        ["9 de 12", "25 %", "3.75 de 5"],
        ["8 de 8", "75 %", "15 de 15"],
        ["17 de 20"],
        ["18.75 de 20"],
        ["18.8 de 20"],
    ]
    pagina.goto((clase.salida / "informe.html").as_uri())
    filas = celdas(pagina, "#calculo :is(tbody, tfoot) tr")
    assert [fila[1:3] for fila in filas] == [["12", "25 %"], ["8", "75 %"], ["20", "100 %"]]
    assert celdas(pagina, "#tabla tbody tr")[1][:4] == ["Ana Pérez", "18.8", "17", "18.75"]


def test_una_clase_en_blanco_no_es_una_clase_sin_errores(clase):
    clase.calificar({"ana/t.py": "# en blanco", "luis/t.py": "ilegible"})
    assert "están en blanco" in clase.texto("informe.html")
    assert "No hay errores" not in clase.texto("informe.html")


def test_no_se_manda_a_trabajar_en_lo_que_no_entra(clase):
    clase.calificar({"ana/t.py": "# suma"}, ajustes='unidades = ["e3_paso"]')
    assert "Trabaja en" not in clase.texto("estudiantes/ana.html")


def test_el_estudiante_ve_sus_intentos(pagina, clase):
    clase.calificar({"ana/t.py": "1"})
    clase.calificar({"ana/t.py": "0.5"}, misma_tarea=True)
    abrir(pagina, clase.salida, "ana")
    filas = celdas(pagina, "#intentos tbody tr")
    assert [(fila[0], fila[2]) for fila in filas] == [("1", "100"), ("2, el que cuenta", "50")]
    pagina.goto((clase.salida / "informe.html").as_uri())
    assert "De 100 a 50" in pagina.inner_text("#revisar")


def test_un_nombre_o_un_motivo_con_html_siguen_siendo_texto(pagina, clase):
    en_csv, en_toml = '"{}"'.format(HOSTIL.replace('"', '""')), json.dumps(HOSTIL)
    lista = (
        f"codigo,nombre,seccion,grupo\nana,{en_csv},{en_csv},{en_csv}\nluis,Luis,{en_csv},{en_csv}"
    )
    ajustes = f"titulo = {en_toml}\nen_grupo = true\n[[excepcion]]\nestudiante = 'ana'\nmotivo = {en_toml}"
    clase.calificar({"ana/t.py": "# suma", "luis/t.py": "1"}, lista=lista, ajustes=ajustes)
    pagina.goto((clase.salida / "informe.html").as_uri())
    pagina.locator("#tabla").get_by_role("link", name=HOSTIL).click()
    assert pagina.inner_text("#ficha h2") == HOSTIL
    assert HOSTIL in pagina.inner_text("#ficha .alerta")
    suya = pagina.frame_locator("iframe")
    assert suya.locator("h1").inner_text() == HOSTIL
    assert HOSTIL in suya.locator("#entrega").inner_text()
    assert pagina.locator("img").count() == suya.locator("img").count() == 0


def test_un_parecido_se_ve_lado_a_lado_y_solo_lo_ve_el_docente(informe, calificada):
    (fila,) = leer_csv(calificada / "parecidos.csv")
    assert list(fila.items())[:2] == [
        ("estudiante_a", "Elena Vega"),
        ("estudiante_b", "Félix Díaz"),
    ]
    informe.get_by_text("Lado a lado").click()
    uno, otro = informe.locator(".lados").first.locator("pre").all()
    assert uno.inner_text() != otro.inner_text()
    assert min(lado.locator("mark").count() for lado in (uno, otro)) > 5
    assert HOSTIL in informe.inner_text("#parecidos")
    assert informe.evaluate("document.documentElement.scrollWidth <= innerWidth")
    for suyo in calificada.glob("estudiantes/Félix*"):
        assert not any(p in suyo.read_text("utf-8") for p in ("Elena", "arecid"))


def test_el_informe_de_una_seccion_no_nombra_a_nadie_de_otra(calificada):
    textos = [
        r.read_text("utf-8")
        for r in calificada.glob("secciones/A/*")
        if r.suffix in (".html", ".csv")
    ]
    assert len(textos) == 3 and "Elena" in "".join(textos)
    assert not any(
        otro in "".join(textos) for otro in ("Félix", "F\\u00e9lix", "Carla", "Berta", "Zoe")
    )


@pytest.mark.parametrize("archivo", ["informe.html", "estudiantes/Álvaro Soto.html"])
def test_cabe_en_la_pantalla_y_en_una_hoja(pagina, calificada, archivo):
    pagina.goto((calificada / archivo).as_uri())
    assert pagina.evaluate("document.documentElement.scrollWidth <= innerWidth")
    pagina.set_viewport_size({"width": 688, "height": 800})
    pagina.emulate_media(media="print")
    assert pagina.evaluate("document.documentElement.scrollWidth") <= 688


@pytest.mark.parametrize(
    ("tema", "fondo"), [("light", "rgb(247, 246, 242)"), ("dark", "rgb(19, 23, 28)")]
)
def test_axe_no_encuentra_problemas_de_accesibilidad(informe, calificada, tema, fondo):
    def problemas():
        assert informe.evaluate("getComputedStyle(document.body).backgroundColor") == fondo
        return [(v["id"], v["nodes"][0]["html"]) for v in Axe().run(informe).response["violations"]]

    informe.emulate_media(color_scheme=tema)
    informe.get_by_role("button", name="Aceptar tal cual").click()
    informe.evaluate("for (const bloque of $$('details')) bloque.open = true")
    assert problemas() == []
    informe.get_by_role("button", name="Decidir").last.click()
    assert problemas() == []
    abrir(informe, calificada, "Álvaro Soto")
    assert problemas() == []


def test_el_libro_se_filtra_y_axe_no_le_encuentra_problemas(pagina, calificada, tmp_path):
    otra = shutil.copytree(calificada, tmp_path / "otra")
    llevar_libro([calificada, otra], tmp_path / "libro")
    pagina.goto((tmp_path / "libro/informe.html").as_uri())
    assert pagina.evaluate("document.documentElement.scrollWidth <= innerWidth")
    for tema in ("light", "dark"):
        pagina.emulate_media(color_scheme=tema)
        assert [v["id"] for v in Axe().run(pagina).response["violations"]] == []
    visibles = pagina.locator(".libro tbody th:visible")
    pagina.get_by_label("Buscar").fill("perez ana")
    pagina.locator(".libro a:visible").first.click()
    pagina.go_back()
    expect(visibles).to_contain_text(["Ana Pérez"])
    assert visibles.count() == 1
    pagina.get_by_label("Buscar").fill("")
    pagina.get_by_label("Estado").select_option("por revisar")
    pagina.get_by_label("Sección").select_option("B")
    assert [texto.split()[0] for texto in visibles.all_inner_texts()] == ["Carla"]


def texto_de(clase, pagina, selector="body"):
    partes = BeautifulSoup(clase.texto(pagina), "html.parser").select(selector)
    return " ".join(" ".join(parte.get_text() for parte in partes).split())


def test_una_copia_identica_en_otra_seccion_se_dice_sin_decir_de_quien(clase):
    clase.la_clase({"Félix Díaz/t.py": entregas()["Elena Vega/t.py"]})
    assert "Las dos entregas son idénticas" in texto_de(clase, "informe.html", "#parecidos")
    for seccion, suyo, ajeno in (("A", "Elena Vega", "Félix"), ("B", "Félix Díaz", "Elena")):
        parecidos = texto_de(clase, f"secciones/{seccion}/informe.html", "#parecidos")
        assert f"{suyo} y alguien de otra sección idénticas" in parecidos
        assert "Ninguna se parece" not in parecidos
        for archivo in ("informe.html", "parecidos.csv"):
            assert ajeno not in clase.texto(f"secciones/{seccion}/{archivo}")


def test_unos_archivos_iguales_se_listan_aunque_sean_cortos_salvo_que_los_tenga_media_clase(clase):
    def corta(n):
        return f"# x\ndef sigmoide(z):\n    return z + {n}\ndef perdida(p, y):\n    return p - y"

    clase.calificar({f"e{n}/t.py": corta(max(n, 1)) for n in range(12)}, unidades=["e1"])
    pares = leer_csv(clase.salida / "parecidos.csv")
    assert [(p["estudiante_a"], p["estudiante_b"], p["identicas"]) for p in pares] == [
        ("e0", "e1", "sí")
    ]
    clase.calificar({f"e{n}/t.py": corta(max(n, 7)) for n in range(12)}, misma_tarea=True)
    assert leer_csv(clase.salida / "parecidos.csv") == []


def test_la_pagina_fecha_el_retraso_y_aparta_de_los_errores_lo_que_esta_bien(clase):
    clase.la_clase()
    assert (
        "El plazo vencía el 2026-10-25 a las 23:59, hora de America/Lima, y la entrega llegó el "
        "2026-10-27 a las 10:00."
    ) in texto_de(clase, "estudiantes/Berta Ríos.html", "#entrega")
    assert texto_de(clase, "estudiantes/Ana Pérez.html", ".error h2 code") == "perdida"
    assert texto_de(clase, "estudiantes/Ana Pérez.html", "#consejos h3 code") == "entrenar"


def test_el_siguiente_paso_es_el_archivo_que_no_se_pudo_leer(aula):
    aula.calificar({"ana/t.py": "0.5", "ana/e2.rar": "Rar!"})
    paso = texto_de(aula, "estudiantes/ana.html", ".siguiente")
    assert "e2.rar" in paso and "Trabaja en" not in paso


def test_dos_tocayos_no_tienen_el_mismo_encabezado(aula):
    aula.calificar(
        {f"Ana Paz_{n}_assignsubmission_file/t.py": "1" for n in (7, 8)}
        | {"Eva_9_assignsubmission_file/t.py": "1"}
    )
    paginas = [f"estudiantes/{quien}.html" for quien in ("Ana Paz_7", "Ana Paz_8", "Eva_9")]
    assert [texto_de(aula, p, "h1") for p in paginas] == ["Ana Paz (7)", "Ana Paz (8)", "Eva"]
