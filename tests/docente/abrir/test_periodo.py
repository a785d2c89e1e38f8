"""Un periodo entero solo con la aplicación, el corrector de verdad y una clase sintética."""

import json
import re
import subprocess
import sys
import zipfile
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from autograder import cargar
from autograder.docente.autoria import fuentes
from autograder.docente.demo import Sintetico, hoja_de_moodle, zip_de_moodle
from autograder.entrega.archivos import HUECO
from tests.docente.abrir.apoyo import en_marcha, mirar
from tests.docente.apoyo import leer_csv, notas
from tests.docente.informes.apoyo import HOSTIL
from tests.docente.integraciones.nbgrader.apoyo import SIN_RECORTE

pytestmark = pytest.mark.recorrido
SUMA = "def error_cuadratico(p, y):\n    return np.sum((p - y) ** 2)"
BUENA = "El cuadrático no pasa de 1, y la entropía cruzada no tiene tope: castiga más la seguridad."
FLOJA = f"La entropía da un número más grande. {HOSTIL}"
EN_LA_TERMINAL = """
titulo = "Semana 1"
escala = "peru"
preguntas = true
dispensas = { perdida = "finita" }

[plazo]
limite = "2026-10-25 23:59"
zona = "America/Lima"
descuento_por_dia = 10

[[excepcion]]
estudiante = "Ana Quispe"
celdas = { pregunta_e1_perdida = 2 }

[[excepcion]]
estudiante = "Luis Soto"
celdas = { pregunta_e1_perdida = 1.5 }

[[excepcion]]
estudiante = "Eva Ríos"
celdas = { pregunta_e1_perdida = 1.5 }

[[excepcion]]
estudiante = "Iván Paz"
nota = 14.5
motivo = "Corregida a mano."
"""


def resuelto(cuaderno, unidades, respuesta=HUECO, **cambios):
    """El cuaderno único, con las soluciones de esas unidades o con esos cambios."""
    codigo = "".join(fuentes.solo_codigo(unidad, cargar()) for unidad in unidades)
    halladas = re.findall(r"(?ms)^(def (\w+).*?### END SOLUTION)", codigo)
    soluciones = {nombre: re.sub(r" *###.*", "", texto) for texto, nombre in halladas} | cambios
    datos = json.loads(cuaderno.read_bytes())
    for celda in datos["cells"]:
        texto = soluciones.get(celda["id"].removeprefix("solucion-"), celda["source"])
        celda["source"] = texto.replace(HUECO, respuesta)
    return {"curso.ipynb": json.dumps(datos).encode()}


def de_moodle(carpeta, clase, la_hoja=None):
    carpeta.mkdir()
    (carpeta / "entregas.zip").write_bytes(zip_de_moodle(clase))
    (carpeta / "hoja.csv").write_bytes(hoja_de_moodle(la_hoja or clase))
    return [carpeta / "entregas.zip", carpeta / "hoja.csv"]


def descargar(pagina, rol, nombre, destino):
    with pagina.expect_download() as descarga:
        pagina.get_by_role(rol, name=nombre, exact=True).click()
    descarga.value.save_as(destino)
    return destino


def ir(pagina, nombre):
    pagina.get_by_role("link", name=nombre, exact=True).first.click()


def pulsar(pagina, nombre):
    pagina.get_by_role("button", name=nombre, exact=True).click()


def repartir(pagina, unidad, con_pregunta, destino):
    ir(pagina, "Repartir")
    pagina.get_by_label(unidad).check()
    pagina.get_by_label("Una pregunta escrita").set_checked(con_pregunta)
    mirar(pagina, "repartir")
    return descargar(pagina, "button", "Descargar", destino)


def crear_criterio(pagina, puntos, comentario):
    pagina.keyboard.press("n")
    for texto, tecla in ((puntos, "Tab"), (comentario, "Enter")):
        pagina.keyboard.type(texto)
        pagina.keyboard.press(tecla)
    expect(pagina.locator("#criterios")).to_contain_text(comentario)
    expect(pagina.locator("#quien")).to_be_focused()


def test_un_periodo_entero_da_las_notas_de_la_terminal(pagina, tmp_path):
    expect.set_options(timeout=30_000)
    with en_marcha(tmp_path / "periodo") as (direccion, _):
        pagina.goto(direccion)
        mirar(pagina, "inicio-vacio")
        ir(pagina, "Libro del periodo")
        mirar(pagina, "libro-vacio")
        cuaderno = repartir(pagina, "e1_perdida", True, tmp_path / "curso.ipynb")
        e1 = ["e1_perdida"]
        clase = [
            Sintetico("Ana Quispe", 11, resuelto(cuaderno, e1, BUENA)),
            Sintetico("Eva Ríos", 12, resuelto(cuaderno, e1, FLOJA, error_cuadratico=SUMA)),
            Sintetico("Iván Paz", 13, {"tarea.pdf": b"%PDF-1.7"}),
            Sintetico("Luis Soto", 14, resuelto(cuaderno, e1, "Crece.", perdida=SIN_RECORTE)),
            Sintetico(
                "Rosa León", 15, resuelto(cuaderno, e1), "lunes, 26 de octubre de 2026, 00:20"
            ),
            Sintetico("Zoe Vega", 16, {}),
        ]
        clase[4].estado = "21 minutos después"
        clase = [replace(q, correo=f"{q.nombre.split()[0].lower()}@example.org") for q in clase]

        # La descarga de Moodle: primero el zip, y la hoja cuando la pide.
        ir(pagina, "Tareas")
        primera = de_moodle(tmp_path / "primera", clase)
        pagina.set_input_files("[type=file]", primera[0])
        expect(pagina.locator("main")).to_contain_text(
            "5 entregas de Moodle. Entre ellas hay 1 ilegible"
        )
        pagina.get_by_label("Falta la hoja").set_input_files(primera[1])
        expect(pagina.locator("main")).to_contain_text("6 participantes, con nota sobre 20")
        assert pagina.locator("[name=unidades]:checked").get_attribute("value") == "e1_perdida"
        assert pagina.get_by_label("Cuenta la pregunta escrita").is_checked()
        assert pagina.get_by_label("Escala").input_value() == "peru"
        pagina.get_by_label("Nombre de la tarea").fill("Semana 1")
        pagina.get_by_label("Fecha y hora límite").fill("2026-10-25T23:59")
        pagina.get_by_label("Zona horaria").fill("America/Lima")
        pagina.get_by_label("Descuento por cada día").fill("10")
        mirar(pagina, "nueva")
        pulsar(pagina, "Calificar")

        # La revisión.
        expect(pagina.locator("#cuantas")).to_have_text("4")
        mirar(pagina, "revisar")
        pagina.locator("#por-decidir button", has_text="Iván Paz").click()
        pagina.fill("#decidir [name=nota]", "14,5")
        pagina.fill("#decidir [name=comentario]", "Corregida a mano.")
        expect(pagina.locator("#ensayo")).to_contain_text("Iván Paz: sin nota, por revisar → 14.5")
        mirar(pagina, "ficha")
        pulsar(pagina, "Guardar")
        expect(pagina.locator("#ficha-estado")).to_contain_text("Guardado.")
        pulsar(pagina, "Cerrar")
        expect(pagina.locator("#cuantas")).to_have_text("3")
        ir(pagina, "Subir las notas")
        expect(pagina.locator("#retenidas")).to_contain_text("Eva Ríos")
        mirar(pagina, "subir-con-retenidas")
        a_medias = leer_csv(descargar(pagina, "link", "Descargar moodle.csv", tmp_path / "m.csv"))
        assert [f["Nombre completo"] for f in a_medias if f["Calificación"]] == [
            "Iván Paz",
            "Rosa León",
        ]

        # La rúbrica, con el teclado.
        ir(pagina, "Puntuar")
        expect(pagina.locator("#respuesta")).to_have_text(BUENA)
        mirar(pagina, "puntuar-sin-rubrica")
        crear_criterio(pagina, "1", "Dice cuál crece más.")
        crear_criterio(pagina, "0,5", "Explica por qué importa.")
        for teclas, siguiente in (("12", FLOJA), ("1", "Crece."), ("1", "Crece.")):
            pagina.keyboard.type(teclas)
            pagina.keyboard.press("Enter")
            expect(pagina.locator("#respuesta")).to_have_text(siguiente)
        expect(pagina.locator("#terminada")).to_be_visible()
        pulsar(pagina, "Editar: Dice cuál crece más.")
        pagina.fill("#editor [name=puntos]", "1,5")
        expect(pagina.locator("#ensayo")).to_contain_text("Lo llevan 3 respuestas")
        expect(pagina.locator("#ensayo")).to_contain_text(re.compile(r"Ana Quispe: [\d.]+ → 20"))
        mirar(pagina, "criterio")
        pulsar(pagina, "Guardar")
        expect(pagina.locator("#total")).to_have_text("1.5 de 2")
        pagina.get_by_label("Ocultar los nombres").check()
        assert "Luis" not in pagina.inner_text("main")
        mirar(pagina, "puntuar")

        # Una comprobación dispensada a toda la clase.
        ir(pagina, "Ajustes")
        pagina.locator("summary", has_text="de perdida").click()
        pagina.get_by_label("la falla 1").first.check()
        mirar(pagina, "ajustes")
        pulsar(pagina, "Ver qué notas cambian")
        expect(pagina.locator(".efectos tbody th")).to_have_text(["Luis Soto"])
        mirar(pagina, "ensayo")
        pulsar(pagina, "Aplicar")
        expect(pagina.locator("main")).to_contain_text("No queda nada por revisar")

        # Eva arregla su función. Su respuesta es la misma, y conserva sus puntos.
        clase[1].archivos = resuelto(cuaderno, e1, FLOJA)
        clase[1].fecha = "domingo, 25 de octubre de 2026, 20:00"
        segunda = de_moodle(tmp_path / "segunda", clase[1:2], clase)
        ir(pagina, "Añadir archivos")
        mirar(pagina, "anadir")
        pagina.set_input_files("[type=file]", segunda)
        expect(pagina.locator(".efectos tbody th")).to_have_text(["Eva Ríos, con otro intento"])
        pulsar(pagina, "Aplicar")
        expect(pagina.locator("#cuantas")).to_have_text("0")
        mirar(pagina, "revisar-al-dia")
        ir(pagina, "Historial")
        mirar(pagina, "historial")

        ir(pagina, "Subir las notas")
        mirar(pagina, "subir")
        subida = descargar(pagina, "link", "Descargar moodle.csv", tmp_path / "moodle.csv")
        de_la_aplicacion = descargar(pagina, "link", "notas.csv", tmp_path / "notas.csv")
        paginas = descargar(pagina, "link", "Descargar retroalimentacion.zip", tmp_path / "r.zip")
        with zipfile.ZipFile(paginas) as paquete:
            de_eva = paquete.read("Eva Ríos_12_assignsubmission_file_correccion.html").decode()
        assert "Dice cuál crece más." in de_eva and "Explica por qué importa." not in de_eva

        # Otra semana, y el libro.
        cuaderno = repartir(pagina, "e2_gradiente", False, tmp_path / "curso2.ipynb")
        hecho = resuelto(cuaderno, [*e1, "e2_gradiente"])
        otra = [replace(q, participante=q.participante + 10, archivos=hecho) for q in clase[:4]]
        tercera = de_moodle(tmp_path / "tercera", otra)
        ir(pagina, "Tareas")
        pagina.set_input_files("[type=file]", tercera)
        pagina.get_by_label("Nombre de la tarea").fill("Semana 2")
        pagina.get_by_label("e1_perdida").uncheck()
        pulsar(pagina, "Calificar")
        expect(pagina.locator("#cuantas")).to_have_text("0")
        ir(pagina, "Tareas")
        expect(pagina.locator(".tareas > li")).to_contain_text(["al día", "Subir las notas"])
        mirar(pagina, "inicio")
        ir(pagina, "Libro del periodo")
        pagina.get_by_label("Peso de Semana 2").fill("3")
        pulsar(pagina, "Guardar")
        expect(pagina.locator(".libro thead")).to_contain_text("peso 3")
        mirar(pagina, "libro")
        libro = descargar(pagina, "link", "notas.csv", tmp_path / "libro.csv")

    terminal = tmp_path / "terminal"
    (tmp_path / "1.toml").write_text(EN_LA_TERMINAL.partition("[[")[0], "utf-8")
    (tmp_path / "2.toml").write_text('escala = "peru"', "utf-8")
    (tmp_path / "libro.toml").write_text('pesos = { "Semana 1" = 1, "Semana 2" = 3 }', "utf-8")

    def orden(*argumentos):
        subprocess.run([sys.executable, "-m", "autograder", *argumentos], cwd=tmp_path, check=True)

    def calificar(numero, entregas, hoja):
        opciones = ["--moodle", hoja, "--unidades", f"e{numero}", "--ajustes", f"{numero}.toml"]
        orden("calificar", entregas, "--salida", terminal / f"Semana {numero}", *opciones)

    calificar(1, *primera)
    (tmp_path / "1.toml").write_text(EN_LA_TERMINAL, "utf-8")
    calificar(1, *segunda)
    calificar(2, *tercera)
    orden(
        "libro",
        *sorted(terminal.iterdir()),
        "--salida",
        terminal / "libro",
        "--ajustes",
        "libro.toml",
    )
    assert {quien[:3]: fila["nota"] for quien, fila in notas(terminal / "Semana 1").items()} == {
        "Ana": "20",
        "Eva": "19.3",
        "Ivá": "14.5",
        "Lui": "19.3",
        "Ros": "15.4",
        "Zoe": "",
    }
    assert de_la_aplicacion.read_bytes() == (terminal / "Semana 1/notas.csv").read_bytes()
    assert subida.read_bytes() == (terminal / "Semana 1/subir/moodle.csv").read_bytes()
    assert libro.read_bytes() == (terminal / "libro/notas.csv").read_bytes()
    # La orden, sobre la carpeta de la aplicación, tampoco cambia nada.
    en_disco = tmp_path / "periodo/Semana 1/notas.csv"
    assert en_disco.read_bytes() == de_la_aplicacion.read_bytes()
    orden("calificar", "--salida", en_disco.parent)
    assert en_disco.read_bytes() == de_la_aplicacion.read_bytes()
