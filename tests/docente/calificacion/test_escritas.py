"""Las preguntas escritas de un kit: cómo se reparten, y dónde se encuentra su respuesta."""

import json

import pytest

from autograder import cargar
from autograder.cli import main
from autograder.docente.calificacion.escritas import con_sus_respuestas
from autograder.docente.recepcion.respuestas import respuestas
from autograder.entrega.archivos import HUECO, Archivos, leer_ruta
from autograder.estudiante import colab, preguntas
from autograder.resultado import Resultado
from tests.docente.apoyo import crear

P, TEXTO = "pregunta_e1_perdida", "Porque crece sin tope."
GUION = preguntas.plantilla_con_pregunta("e1_perdida", "py", cargar())
CUADERNO = preguntas.plantilla_con_pregunta("e1_perdida", "ipynb", cargar())
UNICO = json.dumps(
    colab.cuaderno(cargar(), ["e1_perdida", "e2_gradiente"], ["e1_perdida", "e2_gradiente"])
)


def retocado(cuaderno, cambio):
    """`cambio` recibe las celdas, sin metadatos, y el sitio de la respuesta."""
    datos = json.loads(cuaderno)
    sitio = [celda["id"] for celda in datos["cells"]].index("respuesta-e1_perdida")
    datos["cells"] = [{c: celda[c] for c in ("cell_type", "source")} for celda in datos["cells"]]
    cambio(datos["cells"], sitio)
    return json.dumps(datos)


def leida(*textos, codificacion="utf-8"):
    archivos = {f"t{n}.py": texto.encode(codificacion, "replace") for n, texto in enumerate(textos)}
    return respuestas(Archivos(archivos), cargar())["e1_perdida"]


def nueva(tipo, texto):
    return {"cell_type": tipo, "source": texto}


@pytest.mark.parametrize(
    "entrega",
    [
        GUION.replace(HUECO, TEXTO),
        GUION.replace(HUECO, f"{HUECO}\n{TEXTO}").replace("\n", "\r\n"),
        GUION.replace(f'r"""\n{HUECO}\n"""', f'"""{TEXTO}"""'),
        GUION.replace(f'{HUECO}\n"""', TEXTO),
        f"{GUION}\n# {TEXTO}\n",
        GUION.replace("# Escribe debajo", f"# {TEXTO}\n# Escribe debajo"),
        GUION.replace("Con tus palabras", "Mi respuesta").replace(HUECO, TEXTO),
        *(
            retocado(cuaderno, cambio)
            for cuaderno in (CUADERNO, UNICO)
            for cambio in (
                lambda c, i: c[i].update(source=c[i]["source"].replace(HUECO, TEXTO)),
                lambda c, i: c[i].update(source=TEXTO),
                lambda c, i: c[i].update(source=f"**Tu respuesta de e1_perdida:** {TEXTO}"),
                lambda c, i: c.insert(i + 1, nueva("markdown", [TEXTO])),
                lambda c, i: c.insert(i, nueva("code", TEXTO)),
                lambda c, i: c[i - 1].update(source=f"{c[i - 1]['source']}\n{TEXTO}"),
                lambda c, i: (c[i].update(source=f"{c[i]['source']} {TEXTO}"), c.pop(i - 1)),
            )
        ),
    ],
    ids=lambda _: "",
)
def test_la_respuesta_se_encuentra_este_donde_este(entrega):
    assert leida(entrega).texto == TEXTO


@pytest.mark.parametrize(
    "entrega",
    [
        GUION.replace("# %% [markdown]\n# ## Con tus", f"# {TEXTO}\n# ## Con tus"),
        GUION.replace(HUECO, f"# La pérdida\n{TEXTO}"),
        retocado(UNICO, lambda c, i: c.append(nueva("markdown", TEXTO))),
        *(
            retocado(cuaderno, cambio)
            for cuaderno in (CUADERNO, UNICO)
            for cambio in (
                lambda c, i: c.insert(i - 1, nueva("markdown", TEXTO)),
                lambda c, i: c.insert(i - 1, nueva("code", TEXTO)),
                lambda c, i: c[i - 1].update(source=TEXTO),
                lambda c, i: c[i - 1].update(source=f"{TEXTO}\n{c[i - 1]['source']}"),
                lambda c, i: c[i].update(source=f"# Unidad 1: La pérdida\n{TEXTO}"),
            )
        ),
    ],
    ids=lambda _: "",
)
def test_la_que_esta_fuera_de_su_sitio_no_se_da_por_vacia(entrega):
    assert TEXTO in leida(entrega).texto


def test_tampoco_la_que_viene_en_un_texto_o_en_una_foto(tmp_path):
    del_kit = {"e1.py": GUION, "README.md": "Léeme.", "datos/x.txt": "1 2 3"}
    assert not respuestas(leer_ruta(crear(tmp_path, del_kit)), cargar())["e1_perdida"].texto
    crear(tmp_path, {"mía.txt": TEXTO, "hoja.JPG": b"ABC"})
    escrito = respuestas(leer_ruta(tmp_path), cargar())["e1_perdida"]
    assert TEXTO in escrito.texto and escrito.figuras == ["data:image/jpeg;base64,QUJD"]


@pytest.mark.parametrize("entrega", [GUION, CUADERNO, UNICO], ids=["py", "ipynb", "colab"])
def test_la_plantilla_sin_tocar_vale_cero_y_no_tapa_a_la_contestada(entrega):
    assert not leida(entrega).texto
    assert leida(entrega, GUION.replace(HUECO, TEXTO)).texto == TEXTO


@pytest.mark.parametrize("codificacion", ["cp1252", "utf-8-sig", "utf-16"])
def test_se_lee_como_la_guarde_windows(codificacion):
    assert (
        "Daría más." in leida(GUION.replace(HUECO, "Daría más."), codificacion=codificacion).texto
    )


def test_una_imagen_pegada_se_ve_y_un_svg_no():
    adjuntos = {"a.png": {"image/png": "QUJD"}, "b.svg": {"image/svg+xml": "QUJD"}}
    con_foto = retocado(
        CUADERNO, lambda c, i: c[i].update(source="![](attachment:a.png)", attachments=adjuntos)
    )
    resultado = con_sus_respuestas(
        lambda _: Resultado({}), cargar(), Archivos({"t.ipynb": con_foto.encode()})
    )
    assert resultado.funciones[P].figuras == ["data:image/png;base64,QUJD"]


def test_nadie_se_queda_sin_sus_puntos_por_no_decirlo_o_por_borrar_la_pregunta(aula):
    clase = {"ana.py": f"1 #{GUION.replace(HUECO, TEXTO)}", "eva.py": f"1 #{GUION}", "luis.py": "1"}

    def filas(ajustes):
        notas = aula.calificar(clase, ajustes=f'unidades = ["e1"]\n{ajustes}')
        return [f["causa"][:22] if f["estado"] == "revisar" else f["nota"] for f in notas.values()]

    assert filas("") == ["Contesta una pregunta ", "100", "100"]
    assert filas("preguntas = false") == ["100"] * 3
    assert filas("preguntas = true") == [
        "Falta puntuar a mano: ",
        "85.71",
        "Falta puntuar a mano: ",
    ]
    assert "Contesta la pregunta escrita" in aula.texto("estudiantes/eva.html")
    con_puntos = f'preguntas = true\npuntos = {{ {P} = 4 }}\n[[excepcion]]\nestudiante = "ana"\n'
    assert filas(f"{con_puntos}celdas = {{ {P} = 3 }}")[:2] == ["93.75", "75"]


@pytest.mark.parametrize("formato", ["py", "ipynb", "colab"])
def test_al_sumar_unidades_a_un_kit_no_se_pierde_ni_se_repite_su_pregunta(tmp_path, formato):
    def iniciar(*opciones):
        assert main(["iniciar", str(tmp_path), "--formato", formato, "--unidades", *opciones]) == 0
        lecciones = [*tmp_path.glob("ejercicios/e*"), *tmp_path.glob("curso.ipynb")]
        todo = "".join(ruta.read_text("utf-8") for ruta in lecciones)
        return [todo.count(preguntas.titulo(u)) for u in ("e1_perdida", "e2_gradiente", "e3_paso")]

    assert iniciar("e1", "--preguntas") == [1, 0, 0]
    assert iniciar("e2") == [1, 0, 0]
    (suyo,) = (r for r in tmp_path.rglob("*") if r.stem in ("e1_perdida", "curso") and r.is_file())
    suyo.write_text(suyo.read_text("utf-8").replace("ESCRIBE TU RESPUESTA", TEXTO), "utf-8")
    assert iniciar("e1", "e2", "e3", "--preguntas") == [1, 1, 1]
    assert TEXTO in suyo.read_text("utf-8")
