"""De unos archivos soltados en la aplicación a una tarea calificada."""

import io
import json
import os
import threading
import time
import zipfile

import openpyxl
import pytest
from playwright.sync_api import expect

from autograder import cargar
from autograder.docente.abrir.carpetas import identificador
from autograder.docente.periodo.libro import llevar_libro
from tests import cuadernos
from tests.docente import moodle
from tests.docente.abrir.apoyo import mirar
from tests.docente.abrir.cliente import Cliente
from tests.docente.apoyo import comprimir, foto, leer_csv, notas

CLASE = {"ana.py": "0.5", "eva.py": "1", "luis.py": "ilegible"}
EXPORTADA = (
    "Student,ID,Section,Tarea (8801),Libro del periodo (9)\n"
    '    Points Possible,,,100,100\n"Ruiz, Ana",3101,A,,'
)
HOJA = moodle.hoja(moodle.fila(1, "Ana Paz"), moodle.fila(2, "Eva Ríos"))
ZIP = comprimir(moodle.descarga(**{"Ana Paz_1": "0.5", "Eva Ríos_2": "1"}))


def nueva(cliente, archivos, **campos):
    cliente.ver("/")
    cliente.subir(archivos)
    return cliente.pulsar("Calificar", **{"nombre": "salida", "unidades": "e1_perdida"} | campos)


def test_cada_archivo_se_reconoce_por_lo_que_trae(aula, cliente):
    cliente.ver("/")
    lista = "Sección B\n\nNOMBRE;Sección\nAna Paz;B\nEva Ríos;B\n".encode("cp1252")
    texto = cliente.subir({"a.CSV": lista, "b.ZIP": ZIP, "c.csv": HOJA, "d.docx": "x"})
    for frase in (
        "b.ZIP 2 entregas de Moodle.",
        "c.csv La hoja de calificaciones de Moodle: 2 participantes, con nota sobre 100.",
        "a.CSV La lista de la clase: 2 estudiantes.",
        "No sé qué hacer con d.docx.",
    ):
        assert frase in texto
    cliente.pulsar("Calificar", nombre="salida", unidades="e1_perdida")
    assert cliente.notas("nota", "seccion") == {
        "Ana Paz_1": ("50", "B"),
        "Eva Ríos_2": ("100", "B"),
    }
    assert not list(aula.carpeta.glob(".abrir/*/"))


def test_un_archivo_malo_se_nombra_y_no_obliga_a_subir_los_demas(aula, cliente):
    cliente.ver("/")
    texto = cliente.subir({"e.zip": ZIP, "hoja.csv": HOJA.replace("100,00", "cien", 1)})
    assert "hoja.csv, fila 2: «cien» no es un número" in texto and ".abrir" not in texto
    assert "2 entregas de Moodle" in texto and "Falta la hoja" in texto
    assert "No he podido seguir" in cliente.subir({"roto.zip": ZIP[:90]})
    assert "2 participantes" in cliente.subir({"e.zip": ZIP, "hoja.csv": HOJA})


def test_unos_archivos_sueltos_son_una_entrega_cada_uno(aula, cliente):
    nueva(cliente, {"Ana.py": "0.5", "Eva.zip": comprimir({"t.py": "1"}), "Luis.pdf": "%PDF"})
    assert cliente.notas("nota") == {"Ana": ("50",), "Eva": ("100",), "Luis": ("",)}


@pytest.mark.parametrize(
    ("campos", "causa"),
    [
        ({"unidades": ""}, "Marca al menos una unidad"),
        ({"nombre": "LIBRO"}, "Ya hay algo que se llama «LIBRO»"),
        ({"plazo__descuento_por_dia": "10"}, "hace falta la fecha límite"),
        ({"plazo__descuento_maximo": "mitad"}, "«mitad» no es un número"),
        ({"plazo__limite": "2026-10-25T23:59"}, "falta la zona horaria"),
        ({"plazo__limite": "2026-10-25T23:59", "plazo__zona": "Lima"}, "no conozco «Lima»"),
    ],
)
def test_un_formulario_con_un_error_conserva_lo_demas(aula, cliente, campos, causa):
    assert causa in nueva(cliente, {"e.zip": ZIP}, escala="chile", **campos)
    assert cliente.html.select_one("[name=escala] [selected]")["value"] == "chile"
    assert not aula.salida.exists()


def test_pregunta_si_es_la_misma_tarea_y_no_cambia_nada_hasta_confirmar(aula, cliente):
    aula.calificar(CLASE)
    cliente.ver("anadir")
    antes = foto(aula.salida)
    assert "Nada prueba que tardias.zip sea" in cliente.subir(
        {"tardias.zip": comprimir({"zoe.py": "0.9"})}
    )
    assert "zoe no está 90" in cliente.pulsar("Es la misma tarea")
    assert {n: d for n, d in foto(aula.salida).items() if n in antes} == antes
    assert "falta que respondas o confirmes" in cliente.ver("/")
    cliente.ver(cliente.html.find("a", string="Seguir")["href"])
    cliente.pulsar("Aplicar")
    assert cliente.notas()["zoe"] == ("90", "calificada")

    cliente.ver("anadir")
    cliente.subir({"otra.zip": comprimir({"ivan.py": "0.3"})})
    assert "Una tarea nueva" in cliente.pulsar("Es otra")
    cliente.pulsar("Calificar", nombre="segunda", unidades="e2_gradiente")
    assert list(notas(aula.carpeta / "segunda")) == ["ivan"] and "ivan" not in cliente.notas()


def test_un_reenvio_soltado_en_la_portada_se_lleva_a_su_tarea(aula, cliente):
    nueva(cliente, {"e.zip": ZIP, "h.csv": HOJA})
    cliente.ver("/")
    reenvio = comprimir(moodle.descarga(**{"Ana Paz_1": "0.7"}))
    assert "parecen de salida" in cliente.subir({"e.zip": reenvio})
    assert "Ana Paz, con otro intento 50 70" in cliente.pulsar("Añadir a salida")
    cliente.pulsar("Dejarlo como estaba")
    assert cliente.notas()["Ana Paz_1"][0] == "50" and not cliente.sesion.llegadas()


def test_sin_aislamiento_no_se_ejecuta_nada_hasta_tener_permiso(aula, cliente):
    aula.ausentes = ["abrir conexiones"]
    assert "no le impide a su código abrir conexiones" in nueva(cliente, {"e.zip": ZIP})
    assert aula.llamadas == []
    cliente.pulsar("Calificar aquí de todos modos")
    assert cliente.notas()["Ana Paz_1"] == ("50", "calificada")


def test_de_varias_tareas_de_teams_se_elige_una(aula, cliente):
    archivos = {
        f"Submitted files/Ana Ruiz/{t}/Version 1/t.py": p for t, p in (("T1", "1"), ("T2", "0.4"))
    }
    cliente.ver("/")
    assert "¿Cuál es esta?" in cliente.subir({"teams.zip": comprimir(archivos)})
    cliente.pulsar("T2")
    cliente.pulsar("Calificar", nombre="salida", unidades="e1_perdida")
    assert cliente.notas() == {"Ana Ruiz": ("40", "calificada")}


def test_con_el_libro_de_canvas_se_elige_la_columna(aula, cliente):
    libro = 'Student,ID,Section,Uno (1),Dos (2)\nPoints Possible,,,10,20\n"Paz, Ana",31,A,7,\n'
    archivos = {"e.zip": comprimir({"pazana_31_500_t.py": "0.5"}), "libro.csv": libro}
    nueva(cliente, archivos, titulo="Dos (2)")
    assert "para la columna «Dos (2)»" in cliente.ver("subir")
    assert cliente.http.get(f"{cliente.tarea}subir/canvas.csv").text.endswith(",31,A,10\r\n")


def test_lo_que_se_da_a_otra_plataforma_no_lleva_lo_que_esta_por_revisar(aula, cliente):
    aula.calificar(CLASE)
    assert "no lleva a 1 estudiante" in cliente.ver("subir")
    paginas, tabla = (
        io.BytesIO(cliente.http.get(f"{cliente.tarea}subir/{nombre}").data)
        for nombre in ("paginas.zip", "notas_decididas.xlsx")
    )
    assert zipfile.ZipFile(paginas).namelist() == ["ana.html", "eva.html"]
    filas = openpyxl.load_workbook(tabla).active.iter_rows(min_row=2, values_only=True)
    assert [(fila[0], fila[-1]) for fila in filas] == [("ana", 50), ("eva", 100)]
    assert "Subir las notas" not in cliente.ver("/")
    cliente.decidir("luis", "nota", 10)
    assert "Subir las notas que han cambiado" in cliente.ver("/")


def test_un_ayudante_recibe_su_seccion_y_devuelve_sus_decisiones(clase, cliente):
    clase.la_clase()
    cliente.ver("subir")
    carpeta = zipfile.ZipFile(
        io.BytesIO(cliente.http.get(f"{cliente.tarea}ayudante?seccion=B").data)
    )
    informe = carpeta.read("informe.html").decode()
    assert "Carla Paz" in informe and "Álvaro" not in informe
    assert not [n for n in carpeta.namelist() if n.startswith((".", "ajustes")) or "Ana" in n]
    archivo = {"version": 3, "autor": "Iván", "decisiones": [cliente.decision("Carla", "nota", 12)]}
    cliente.ver("anadir")
    assert "está dañado o no es un archivo de decisiones" in cliente.subir({"otro.json": "[]"})
    cliente.ver("anadir")
    texto = cliente.subir({"decisiones.json": json.dumps(archivo)})
    assert "1 decisión de Iván" in texto and "Carla Paz sin nota, por revisar 12" in texto
    cliente.pulsar("Aplicar")
    assert clase.calificar()["Carla Paz"]["nota"] == "12"


def test_la_calificacion_sigue_sin_la_pestana_y_se_retoma_al_volver_a_abrir(
    aula, cliente, monkeypatch
):
    motor, segunda, seguir = aula._motor, threading.Event(), threading.Event()

    def lento(archivos, **opciones):
        if len(aula.llamadas) == 1:
            segunda.set()
            assert seguir.wait(60)
        return motor(archivos, **opciones)

    monkeypatch.setattr("autograder.docente.secreto.calificar_entrega", lento)
    cliente.ver("/")
    cliente.subir({"e.zip": comprimir({f"e{n}.py": f"0.{n}" for n in range(1, 6)})})
    (llegada,) = cliente.sesion.llegadas()
    cliente.http.post(f"/llegadas/{llegada}/tarea", data={"nombre": "salida", "unidades": "e1"})
    assert segunda.wait(60)
    assert "Se está calificando. Corregidas 1 de 5." in cliente.ver("/")
    threading.Timer(0.2, seguir.set).start()
    cliente.sesion.cerrar()
    assert len(aula.llamadas) == 2 and not (aula.salida / "notas.csv").exists()

    otra = Cliente(aula.carpeta)
    otra.sesion.retomar()
    otra.sesion.cola.encargos[llegada].futuro.result()
    assert [fila["nota"] for fila in notas(aula.salida).values()] == ["10", "20", "30", "40", "50"]
    assert len(aula.llamadas) == 5
    assert "Antes de subir las notas" in otra.ver(f"/llegadas/{llegada}")


def test_se_ve_el_avance_y_la_pregunta(aula, puerta, pagina, monkeypatch):
    motor, seguir = aula._motor, threading.Event()

    def lento(archivos, **opciones):
        assert not aula.llamadas or seguir.wait(60)
        return motor(archivos, **opciones)

    monkeypatch.setattr("autograder.docente.secreto.calificar_entrega", lento)
    aula.ausentes = ["abrir conexiones"]
    pagina.goto(puerta.direccion)
    archivos = pagina.evaluate_handle(
        """(bytes) => { const d = new DataTransfer();
        d.items.add(new File([new Uint8Array(bytes)], "e.zip")); return d; }""",
        list(ZIP),
    )
    pagina.dispatch_event("h1", "drop", {"dataTransfer": archivos})
    pagina.get_by_label("e1_perdida").check()
    pagina.get_by_role("button", name="Calificar").click()
    expect(pagina.locator("h1")).to_have_text("Antes de seguir")
    mirar(pagina, "parada")
    pagina.get_by_role("button", name="Calificar aquí de todos modos").click()
    expect(pagina.locator("#avance")).to_have_text("Corregidas 1 de 2.", timeout=30_000)
    mirar(pagina, "espera")
    seguir.set()
    pagina.get_by_role("link", name="Historial").click()
    mirar(pagina, "historial-sin-decisiones")
    pagina.get_by_role("link", name="Subir las notas").click()
    expect(pagina.locator(".soltar")).to_contain_text("su propia hoja de calificaciones")
    mirar(pagina, "subir-sin-hoja")
    pagina.goto(f"{puerta.direccion}tareas/ninguna/")
    mirar(pagina, "error")


def test_una_tarea_puede_traer_su_propio_cuaderno(cliente, tmp_path, tmp_path_factory):
    fuente = cuadernos.escribir_tarea(tmp_path_factory.mktemp("fuente"))
    suyo = cuadernos.resolver(cargar(fuente).publicados["medias.ipynb"], **cuadernos.MANUALES)
    cliente.ver("/")
    cliente.subir({"e.zip": comprimir({"ana/medias.ipynb": suyo})})
    archivos = {ruta.name: ruta.read_bytes() for ruta in fuente.parent.iterdir()}
    assert "Se califica con tu cuaderno: medias" in cliente.subir(archivos, "temario")
    assert "por puntuar en 1 entrega" in cliente.pulsar("Calificar", nombre="salida"), cliente.texto
    assert "¿Por qué?" in cliente.ver("puntuar?pregunta=porque")
    (respuesta,) = cliente.respuestas("figura")
    _, leida = cliente.pedir(
        f"puntuar/respuesta?pregunta=figura&estudiante=ana&intento={respuesta['intento']}"
    )
    assert leida["figuras"][0].startswith("data:image/png")
    cliente.marcar("figura", "ana", puntos="1")
    assert cliente.notas("puntos", "estado") == {"ana": ("10", "revisar")}
    cliente.marcar("porque", "ana", cliente.criterio("porque", "1,5", "Casi."))
    assert cliente.notas("puntos", "estado") == {"ana": ("11.5", "calificada")}


@pytest.mark.parametrize("formato", ["py", "ipynb"])
def test_el_kit_trae_las_unidades_elegidas_y_las_que_usan_pero_ninguna_solucion(cliente, formato):
    datos = cliente.http.get(
        f"/repartir/descarga?formato={formato}&unidades=e2_gradiente&preguntas"
    )
    kit = zipfile.ZipFile(io.BytesIO(datos.data))
    lecciones = {n: kit.read(n).decode() for n in kit.namelist() if n.startswith("kit/ejercicios/")}
    assert {n: "Con tus palabras" in texto for n, texto in lecciones.items()} == {
        f"kit/ejercicios/e1_perdida.{formato}": False,
        f"kit/ejercicios/e2_gradiente.{formato}": True,
    }
    todo = b"".join(map(kit.read, kit.namelist()))
    assert (
        b"### BEGIN SOLUTION" not in todo
        and "Como no depende de la fórmula, sirve".encode() not in todo
    )


def test_el_libro_junta_las_tareas_y_las_notas_de_fuera(aula, cliente):
    nueva(cliente, {"e.zip": comprimir({"Ana Paz.py": "0.5", "Eva Ríos.py": "1"})})
    cliente.ver("/libro/")
    assert "fila 2: «siete» no es un número" in cliente.subir(
        {"examen.csv": "nombre,nota\nAna Paz,siete"}
    )
    cliente.subir({"examen.csv": "Nombre;Nota\nAna Paz;70\nEva Ríos;80,0"})
    cliente.pulsar("Guardar", pesos__examen="3")
    assert [f["nota"] for f in leer_csv(aula.carpeta / "libro/notas.csv")] == ["65", "85"]

    nueva(cliente, {"e.zip": comprimir({"Ana Paz.py": "0.9", "Eva Ríos.py": "0.1"})}, nombre="otra")
    assert "le falta otra" in cliente.ver("/libro/")
    cliente.pulsar("Guardar", pesos__otra="1")
    assert [f["nota"] for f in leer_csv(aula.carpeta / "libro/notas.csv")] == ["70", "70"]
    cliente.pulsar("Quitar examen")
    assert [f["nota"] for f in leer_csv(aula.carpeta / "libro/notas.csv")] == ["70", "55"]
    assert identificador(aula.salida) in str(cliente.html.select_one(".libro tbody a"))


@pytest.mark.parametrize("ajustes", ["", "[pesos]\nsalida = 1", "Excepcion = [{ estudiante = 'Eva Ríos', exento = [] }]"])  # fmt: skip
def test_el_libro_conserva_o_sustituye_lo_que_se_cambio_en_la_plataforma(aula, cliente, ajustes):
    def subida():
        return [[*fila.values()][-1] for fila in leer_csv(aula.carpeta / "libro/subir/moodle.csv")]

    lista = "nombre,correo\nAna Paz,ana@example.org\nEva Ríos,eva@example.org"
    aula.calificar({"Ana Paz.py": "0.5", "Eva Ríos.py": "1"}, lista=lista)
    cliente.ver("/libro/")
    cliente.pulsar("Guardar el texto", texto=ajustes)
    assert " curso.csv no trae «Libro del periodo»" in cliente.subir({"curso.csv": lista})
    exportada = (
        "Correo,Libro del periodo (Real),Última descarga de este curso\n"
        "ana@example.org,60.50,1700000000\neva@example.org,104.00,1700000000"
    )
    assert "lo que no se sube" in cliente.subir({"curso.csv": exportada}) and subida() == []
    visto_antes = cliente.html.find("input", {"name": "visto"})["value"]
    cliente.pulsar("Conservar: su nota es un 60.5")
    assert "ha cambiado entretanto" in cliente.pulsar("Sustituir", visto=visto_antes)
    assert subida() == ["60.5"]
    texto = cliente.html.textarea.get_text()
    assert "Su nota no se sube" in cliente.pulsar("Dejarlo así")
    cliente.pulsar("Guardar el texto", texto=texto)
    cliente.pulsar("Sustituir")
    assert subida() == ["60.5", "100"] and "Por revisar" not in cliente.texto

    for logro, boton, queda in (("0.7", "Conservar", "60.5"), ("0.8", "Volver a su media", "80")):
        aula.calificar({"Ana Paz.py": logro, "Eva Ríos.py": "1"})
        assert "Le pusiste un 60.5" in cliente.ver("/libro/") and subida() == ["100"]
        cliente.pulsar(boton)
        assert subida() == [queda, "100"]


def test_el_libro_pide_una_exportacion_de_canvas_si_lleva_un_dia_sin_verla(
    aula, cliente, monkeypatch
):
    aula.calificar({"ruizana_3101_10_t.py": "0.5"}, lista=EXPORTADA, ajustes="titulo = 'Tarea'")
    anteayer = time.time() - 2 * 24 * 3600
    with monkeypatch.context() as entonces:
        entonces.setattr(time, "time", lambda: anteayer)
        assert "Descargar para Canvas" in cliente.ver("/libro/")
    assert "más de un día" in cliente.ver("/libro/")
    assert "Descargar para Canvas" not in cliente.texto
    del_aula_virtual = time.strftime("%Y-%m-%dT%H%M_Grades-Redes.csv", time.localtime(anteayer))
    assert "más de un día" in cliente.subir({del_aula_virtual: f"{EXPORTADA}50"})
    assert "Descargar para Canvas" in cliente.subir({"curso.csv": f"{EXPORTADA}50"})


@pytest.mark.recorrido
def test_subir_una_exportacion_de_canvas_no_la_hace_de_hoy(
    aula, pagina, puerta, tmp_path_factory, monkeypatch
):
    aula.calificar({"ruizana_3101_10_t.py": "0.5"}, lista=EXPORTADA, ajustes="titulo = 'Tarea'")
    (tabla := tmp_path_factory.mktemp("descargas") / "curso.csv").write_text(EXPORTADA, "utf-8")
    anteayer = time.time() - 2 * 24 * 3600
    pagina.goto(puerta.direccion)
    with monkeypatch.context() as entonces:
        entonces.setattr(time, "time", lambda: anteayer)
        pagina.get_by_role("link", name="Libro").first.click()
        expect(pagina.locator("#subir")).to_be_visible()
    descarga = pagina.get_by_role("link", name="Descargar para Canvas")
    os.utime(tabla, (anteayer, anteayer))
    with pagina.expect_navigation():
        pagina.locator("#subir [type=file]").set_input_files(tabla)
    expect(pagina.locator("main")).to_contain_text("más de un día")
    os.utime(tabla)
    pagina.locator("#subir [type=file]").set_input_files(tabla)
    expect(descarga).to_be_visible()


def test_una_tarea_creada_por_error_se_quita_del_libro_sin_borrarla(aula, cliente):
    for nombre, nota in (("salida", "0.5"), ("otra", "0.1")):
        nueva(cliente, {"e.zip": comprimir({"Ana Paz.py": nota})}, nombre=nombre)
    assert "Añade e.zip." in cliente.ver("historial") and "Deshacer" not in cliente.texto
    for boton, media in (("Quitar otra", "50"), ("Recuperar otra", "30"), ("Quitar otra", "50")):
        cliente.ver("/")
        cliente.pulsar(boton)
        cliente.ver("/libro/")
        assert notas(aula.carpeta / "libro")["Ana Paz"]["nota"] == media


def test_el_libro_que_hizo_la_orden_no_se_pisa_si_era_de_otras_tareas(aula, cliente):
    aula.calificar({"Ana Paz.py": "0.5"})
    (examen := aula.carpeta / "examen.csv").write_text("nombre,nota\nAna Paz,100")
    llevar_libro([aula.salida, examen], aula.carpeta / "libro")
    nueva(cliente, {"e.zip": comprimir({"Ana Paz.py": "0.3"})}, nombre="otra")
    assert "no lo he tocado" in cliente.ver("/libro/")
    assert notas(aula.carpeta / "libro")["Ana Paz"]["nota"] == "75"
    cliente.pulsar("Guardar")
    assert notas(aula.carpeta / "libro")["Ana Paz"]["nota"] == "60"
