"""Las rúbricas: cómo suman, a quién siguen y cuándo queda decidida una nota."""

import json

import pytest
from playwright.sync_api import expect

from autograder import cargar
from autograder.estudiante import preguntas
from tests.docente.abrir.apoyo import mirar

P = "pregunta_e1_perdida"
AJUSTES = 'unidades = ["e1"]\npreguntas = true\n'


def entrega(proporcion, respuesta):
    """Con el motor falso, las funciones valen 12 puntos, y la pregunta, otros 2."""
    texto = preguntas.texto_de_guion("e1_perdida", cargar())
    return f"{proporcion} #{texto.replace(preguntas.HUECO, respuesta)}"


CLASE = {"ana.py": entrega(1, "Una."), "eva.py": entrega(1, "Otra."), "zoe.py": entrega(1, "")}


def puntos(cliente):
    return {
        quien: "?" if estado == "revisar" else p
        for quien, (p, estado) in cliente.notas("puntos", "estado").items()
    }


def test_editar_o_borrar_un_criterio_alcanza_a_todos_los_que_lo_llevan(aula, cliente):
    aula.calificar(CLASE, ajustes=AJUSTES)
    assert puntos(cliente) == {"ana": "?", "eva": "?", "zoe": "12"}
    bien, flojo = (
        cliente.criterio(P, "1,5", "Lo <b>explica</b>."),
        cliente.criterio(P, "-1", "Se lía."),
    )
    cliente.marcar(P, "ana", bien, comentario="Sigue así.")
    cliente.marcar(P, "eva", bien, flojo)
    assert puntos(cliente) == {"ana": "13.5", "eva": "12.5", "zoe": "12"}
    cliente.criterio(P, "2", "Lo explica bien.", id=bien)
    assert puntos(cliente) == {"ana": "14", "eva": "13", "zoe": "12"}
    assert "Cómo se puntuó Lo explica bien. +2 Se lía. −1" in cliente.ver("estudiantes/eva.html")
    assert "Sigue así." in cliente.ver("estudiantes/ana.html") and "Se lía" not in cliente.texto
    cliente.pedir(f"puntuar/criterio?pregunta={P}", id=bien, borrar=True)
    assert puntos(cliente) == {"ana": "?", "eva": "13", "zoe": "12"}
    assert "Puntos de partida. +2 Se lía. −1" in cliente.ver("estudiantes/eva.html")
    cliente.ver("historial")
    cliente.pulsar("Deshacer: Borra un criterio")
    assert [fila["puntos"] for fila in aula.calificar().values()] == ["14", "13", "12"]


def test_se_avisa_de_una_suma_que_no_cabe(aula, cliente):
    aula.calificar(CLASE, ajustes=AJUSTES)
    criterios = [cliente.criterio(P, valor, "Así.") for valor in ("2", "0.5", "0", "-1")]
    cliente.marcar(P, "ana", *criterios[:2])
    cliente.marcar(P, "eva", *criterios[2:])
    cuentas = [(r["total"], r["cuenta"].partition(",")[0]) for r in cliente.respuestas(P)[:2]]
    assert cuentas == [("2", "Lo marcado suma 2.5"), ("0", "Lo marcado suma -1")]


def test_ni_aceptar_ni_sumar_puntos_deciden_una_nota_con_algo_por_puntuar(aula, cliente):
    aula.calificar(CLASE, ajustes=AJUSTES)
    cliente.decidir("ana", "aceptar")
    cliente.decidir("eva", "puntos", -1)
    assert puntos(cliente) == {"ana": "?", "eva": "?", "zoe": "12"}
    cliente.marcar(P, "eva", puntos="2")
    assert cliente.notas("puntos_finales", "estado")["eva"] == ("13", "calificada")
    cliente.marcar(P, "eva")
    assert puntos(cliente)["eva"] == "?"


@pytest.mark.parametrize(
    "mal", [{"puntos": "2.5"}, {"puntos": "-1"}, {"puntos": "dos"}, {"comentario": "Solo."}]
)
def test_una_marca_imposible_no_se_guarda(aula, cliente, mal):
    aula.calificar(CLASE, ajustes=AJUSTES)
    assert cliente.marcar(P, "ana", **mal)[0] == 422
    assert puntos(cliente)["ana"] == "?"


def test_la_marca_sigue_a_la_respuesta_y_no_al_resto_de_la_entrega(aula, cliente):
    aula.calificar(CLASE, ajustes=AJUSTES)
    for quien in ("ana", "eva", "zoe"):
        cliente.marcar(P, quien, puntos="1")
    reenvios = {
        "ana.py": entrega(0.5, "Una."),
        "eva.py": entrega(1, "Mejor."),
        "zoe.py": entrega(1, "Ya."),
    }
    aula.calificar(reenvios, misma_tarea=True)
    assert puntos(cliente) == {"ana": "7", "eva": "?", "zoe": "?"}
    cliente.marcar(P, "ana", puntos="2")
    assert puntos(cliente)["ana"] == "8"


def test_si_cuenta_el_mejor_intento_se_puntuan_todas_sus_respuestas(aula, cliente):
    aula.calificar({"ana.py": entrega(1, "Una.")}, ajustes=f'{AJUSTES}intentos = "mejor"')
    cliente.marcar(P, "ana", puntos="0.5")
    aula.calificar({"ana.py": entrega(1, "Mucho mejor.")}, misma_tarea=True)
    assert puntos(cliente) == {"ana": "?"}
    cliente.marcar(P, "ana", puntos="2", numero=2)
    assert puntos(cliente) == {"ana": "14"}


def test_la_respuesta_de_un_grupo_se_puntua_una_vez(aula, cliente):
    aula.calificar(
        {"G1.py": entrega(1, "Una.")}, ajustes=AJUSTES, lista="nombre,grupo\nAna,G1\nEva,G1"
    )
    assert [r["nombres"] for r in cliente.respuestas(P)] == ["Ana, Eva"]
    cliente.marcar(P, "Ana", puntos="1")
    assert puntos(cliente) == {"Ana": "13", "Eva": "13"}


def test_dos_personas_no_se_pisan_una_marca(aula, cliente):
    aula.calificar(CLASE, ajustes=AJUSTES)
    vieja = cliente.respuestas(P)[0]
    cliente.marcar(P, "ana", puntos="2")
    cuerpo = {"estudiantes": ["ana"], "intento": vieja["intento"], "antes": vieja["marca"]}
    assert cliente.pedir(f"puntuar/marca?pregunta={P}", **cuerpo, marca={"puntos": "0"})[0] == 409
    assert puntos(cliente)["ana"] == "14"


def test_el_teclado_va_mas_deprisa_que_el_servidor_y_no_pierde_nada(aula, puerta, cliente, pagina):
    aula.calificar({f"e{n}.py": entrega(1, f"La {n}.") for n in range(6)}, ajustes=AJUSTES)
    for valor in ("1", "0.5"):
        cliente.criterio(P, valor, f"Vale {valor}.")
    pagina.goto(f"{puerta.direccion}{cliente.tarea[1:]}puntuar")
    expect(pagina.locator("#respuesta")).to_have_text("La 0.")
    pagina.keyboard.type("1\n2\n12\n121\n")
    pagina.get_by_label("Comentario").fill("Sin puntos no hay dónde guardarlo.")
    pagina.get_by_role("button", name="Siguiente →").click()
    expect(pagina.locator("#problema")).to_contain_text("Para guardar el comentario")
    mirar(pagina, "puntuar-con-problema")
    pagina.get_by_label("Puntos aparte").fill("0,25")
    pagina.keyboard.press("Enter")
    expect(pagina.locator("#respuesta")).to_have_text("La 5.")
    pagina.keyboard.type("1")
    expect(pagina.locator("#terminada")).to_be_visible(timeout=30_000)
    assert list(puntos(cliente).values()) == ["13", "12.5", "13.5", "12.5", "12.25", "13"]
    assert "no hay dónde guardarlo" in cliente.ver("estudiantes/e4.html")


def test_si_cambian_los_puntos_de_la_pregunta_las_marcas_van_en_proporcion(aula, cliente):
    aula.calificar(CLASE, ajustes=AJUSTES)
    cliente.marcar(P, "ana", cliente.criterio(P, "2", "Entera."))
    cliente.marcar(P, "eva", puntos="1")
    for vale, esperados in ((1, ["13", "12.5", "12"]), (4, ["16", "14", "12"])):
        aula.calificar(ajustes=f"{AJUSTES}puntos = {{ {P} = {vale} }}")
        assert list(puntos(cliente).values()) == esperados


def test_un_intento_sin_puntuar_que_podria_ganar_no_se_da_por_visto(aula, cliente):
    aula.calificar({"ana.py": entrega(0.9, "Una.")}, ajustes=f'{AJUSTES}intentos = "mejor"')
    aula.calificar({"ana.py": entrega(1, "")}, misma_tarea=True)
    cliente.decidir("ana", "aceptar")
    assert puntos(cliente) == {"ana": "?"} and "Puntuarlas" in cliente.texto
    cliente.marcar(P, "ana", puntos="2", numero=1)
    assert puntos(cliente) == {"ana": "12.8"}


def test_puntuar_no_descarta_una_decision_que_sigue_sin_aplicarse(aula, cliente):
    aula.calificar(CLASE, ajustes=AJUSTES)
    ajena = cliente.decision("ana", "nota", 90, huella="otra")
    archivo = {"version": 3, "decisiones": [ajena], "testigos": ["otra"]}
    (aula.salida / "decisiones.json").write_text(json.dumps(archivo))
    cliente.marcar(P, "ana", puntos="1")
    assert "parece de otra tarea" in cliente.notas("causa")["ana"][0]


def test_deshacer_la_creacion_de_un_criterio_lo_quita_aunque_se_editara(aula, cliente):
    aula.calificar(CLASE, ajustes=AJUSTES)
    cliente.marcar(P, "ana", cual := cliente.criterio(P, "1", "Uno."))
    cliente.criterio(P, "2", "Muy\xa0bien.", id=cual)
    assert "Muy bien. +2" in cliente.ver("estudiantes/ana.html")
    cliente.ver("historial")
    cliente.pulsar("Deshacer: Crea")
    assert puntos(cliente)["ana"] == "?"


def test_quien_contesta_despues_en_el_texto_de_moodle_no_se_queda_con_el_cero(aula):
    archivos = {"Zoe_1_assignsubmission_file/t.py": entrega(1, "")}
    (antes,) = aula.calificar(archivos, ajustes=AJUSTES).values()
    archivos["Zoe_1_assignsubmission_onlinetext/onlinetext.html"] = "<p>Porque crece.</p>"
    (despues,) = aula.calificar(archivos).values()
    assert (antes["estado"], despues["estado"]) == ("calificada", "revisar")


@pytest.mark.parametrize(
    ("archivo", "texto"),
    [
        ("Zoe_1_assignsubmission_file/t.py", "Zoe_1_assignsubmission_onlinetext/onlinetext.html"),
        ("Zoe_1_assignsubmission_file_t.py", "Zoe_1_assignsubmission_onlinetext_onlinetext.html"),
        ("Zoe_1_20_t.py", "Zoe_1_text.html"),
    ],
)
def test_editar_el_texto_de_la_plataforma_pide_puntuarlo_otra_vez(aula, cliente, archivo, texto):
    def con(escrito):
        clase = {archivo: entrega(1, ""), texto: escrito}
        (fila,) = aula.calificar(
            clase, ajustes=AJUSTES, lista="nombre\nZoe", misma_tarea=True
        ).values()
        assert fila["intentos"] == "1"
        return "?" if fila["estado"] == "revisar" else fila["puntos"]

    assert con("Porque sube.") == "?"
    cliente.marcar(P, "Zoe_1", puntos="2")
    assert [con("Porque sube."), con("Porque baja.")] == ["14", "?"]
    cliente.marcar(P, "Zoe_1", puntos="1")
    assert [con("Porque baja."), con("Porque sube.")] == ["13", "13"]  # la descarga antigua
