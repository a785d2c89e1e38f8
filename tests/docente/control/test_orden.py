"""`autograder control`, de la tarea calificada al libro."""

import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from autograder.control.listado import Bloque
from autograder.control.pagina import RENGLONES, RENGLONES_CON_LETRA_MINIMA, Hoja
from autograder.control.pregunta import Opcion
from autograder.docente.control import carpeta as archivos
from autograder.docente.control import guardado
from autograder.docente.tarea.hechos import Paso
from autograder.docente.tarea.registro import guardar_tarea, leer_tarea
from tests import testigos
from tests.docente.control.apoyo import BUENA, calificar, claves, falladas, filas, orden


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    calificar(carpeta := tmp_path_factory.mktemp("control"))
    assert orden("control", carpeta / "salida", "--salida", carpeta / "c1", "--procesos", 1) == 0
    return carpeta


@pytest.fixture
def aqui(original, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(original, tmp_path / "periodo"))
    return tmp_path / "periodo"


def control(salida="c1", *opciones):
    return orden("control", "salida", "--salida", salida, "--procesos", 1, *opciones)


def preguntas(carpeta):
    return {q.nombre: {p.texto for p in q.hoja.preguntas} for q in guardado.leer(carpeta).con_hoja}


def test_cada_uno_tiene_su_hoja_o_la_causa(original):
    pagina = BeautifulSoup((original / "c1/hojas.html").read_bytes(), "html.parser")
    hojas = {hoja.h2.text: hoja.text for hoja in pagina.select(".hoja")}
    assert list(hojas) == ["Ana Ruiz", "Beto Paz", "=Ciro & Sol", "Dora Gil"]
    assert [n for n, texto in hojas.items() if "resta_de_ana" in texto] == ["Ana Ruiz"]
    assert not re.search("COMENTARIO|Saldría|Es el valor", pagina.text)
    assert "def sigmoide" not in hojas["Dora Gil"] and "mean" not in hojas["Dora Gil"]
    assert list(filas(original / "c1/clave.csv")[0])[:3] == ["estudiante", "pregunta", "respuesta"]
    assert all(re.fullmatch("[a-d]{4,6}", clave) for clave in claves(original / "c1").values())
    assert "'=Ciro & Sol" in claves(original / "c1")
    causas = {fila["nombre"]: fila["causa"] for fila in filas(original / "c1/notas.csv")}
    assert "no es un archivo de texto" in causas["Eva Mar"] and "ninguna" in causas["Fito Rey"]


def test_quienes_entregan_lo_mismo_no_comparten_preguntas(original):
    suyas = preguntas(original / "c1")
    assert not suyas["Beto Paz"] & suyas["=Ciro & Sol"]


def test_la_misma_carpeta_da_las_mismas_hojas_y_otra_convocatoria_otras(aqui):
    antes = {r: r.read_bytes() for r in (aqui / "salida").glob("[!.]*.*")}
    assert control("otra", "--procesos", 2) == control("c2", "--convocatoria", 2) == 0
    for nombre in ("hojas.html", "clave.csv"):
        assert (aqui / "otra" / nombre).read_bytes() == (aqui / "c1" / nombre).read_bytes()
    primeras, segundas = preguntas(aqui / "c1"), preguntas(aqui / "c2")
    assert primeras.keys() == segundas.keys()
    assert not any(primeras[quien] & segundas[quien] for quien in primeras)
    assert antes == {r: r.read_bytes() for r in antes}


def test_una_hoja_impresa_no_cambia_y_quien_llega_tarde_recibe_la_suya(aqui, capsys):
    antes = preguntas(aqui / "c1")
    calificar(aqui, {"Ana Ruiz.py": BUENA.replace("QUIEN", "otra"), "Gus Luz.py": BUENA})
    assert control() == 0
    ahora = preguntas(aqui / "c1")
    assert ahora.pop("Gus Luz") and ahora == antes
    dicho = capsys.readouterr().out
    assert "Hojas de una entrega anterior: 1." in dicho and "que imprimir: Gus Luz." in dicho
    assert "Gus Luz" in (aqui / "c1/respuestas.csv").read_text("utf-8")


def test_las_letras_dan_notas_que_entran_en_el_libro_con_su_escala(aqui):
    clave = claves(aqui / "c1")
    ana, beto, dora = clave["Ana Ruiz"], clave["Beto Paz"], clave["Dora Gil"]
    tabla = f"Control 1\n\nAlumno;Respuestas\nruiz, ana;{ana.upper()}\nBeto Paz;{falladas(beto, len(beto))}\nDora Gil;{falladas(dora, len(dora))}\nEva Mar;EX\nFito Rey;NP\n"
    (aqui / "c1/respuestas.csv").write_text(tabla, "cp1252")
    assert control() == 0
    assert (aqui / "c1/respuestas.csv").read_text("cp1252") == tabla
    assert [fila["nota"] for fila in filas(aqui / "c1/notas.csv")] == [
        "20",
        "0",
        "",
        "0",
        "EX",
        "NP",
    ]
    conversar = BeautifulSoup((aqui / "c1/informe.html").read_bytes(), "html.parser").section
    assert [quien.text for quien in conversar.select("th")] == ["Beto Paz"]
    (aqui / "libro.toml").write_text('escala = "0-100"')
    for libro, entrada in (("uno", "c1"), ("otro", "c1/notas.csv")):
        assert orden("libro", "salida", entrada, "--salida", libro, "--ajustes", "libro.toml") == 0
        notas = {fila["estudiante"]: fila["nota"] for fila in filas(aqui / libro / "notas.csv")}
        assert [notas[n] for n in ("Ana Ruiz", "Beto Paz", "'=Ciro & Sol", "Fito Rey")] == [
            "100",
            "50",
            "",
            "0",
        ]


def test_quien_repite_el_control_cambia_su_nota_y_no_la_de_los_demas(aqui):
    assert control("c2", "--convocatoria", 2) == 0
    primera, segunda = claves(aqui / "c1"), claves(aqui / "c2")
    (aqui / "c1/respuestas.csv").write_text(
        f"nombre,letras\nAna Ruiz,{primera['Ana Ruiz']}\nBeto Paz,NP\nFito Rey,NP"
    )
    (aqui / "c2/respuestas.csv").write_text(
        f"nombre,letras\nBeto Paz,{segunda['Beto Paz']}\nAna Ruiz,NP"
    )
    assert orden("libro", "c2", "c1", "--salida", "libro") == 0
    notas = {fila["estudiante"]: fila["nota"] for fila in filas(aqui / "libro/notas.csv")}
    assert [notas[n] for n in ("Ana Ruiz", "Beto Paz", "Dora Gil", "Fito Rey")] == [
        "20",
        "20",
        "",
        "0",
    ]


def del_libro(*controles):
    assert orden("libro", "salida", *controles, "--salida", "libro") == 0
    return [(f["nombre"], f["nota"], f["estado"]) for f in filas(Path("libro/notas.csv"))]


def test_quien_entrega_despues_de_imprimir_no_saca_un_cero_sin_revision(aqui):
    calificar(aqui, {"Gus Luz.py": BUENA})
    assert ("Gus Luz", "", "revisar") in del_libro("c1")


def test_quien_entrega_tarde_y_repite_es_una_sola_persona(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("lista.csv").write_text("codigo,nombre\n100001,Ana Ruiz\n100002,Fito Rey")
    calificar(tmp_path, {"100001.py": BUENA}, "--lista", "lista.csv")
    assert control() == 0
    Path("c1/respuestas.csv").write_text("nombre,letras\nAna Ruiz,EX\nFito Rey,NP")
    calificar(tmp_path, {"100002.py": BUENA})
    assert control("c2", "--convocatoria", 2) == 0
    Path("c2/respuestas.csv").write_text(f"nombre,letras\nFito Rey,{claves(Path('c2'))['100002']}")
    assert del_libro("c1", "c2") == [
        ("Ana Ruiz", "20", "calificada"),
        ("Fito Rey", "20", "calificada"),
    ]


def test_un_control_sigue_a_su_tarea_y_no_a_la_que_ocupa_su_carpeta(aqui):
    Path("c1/respuestas.csv").write_text("nombre,letras\nAna Ruiz,NP")
    Path("salida").rename("semana1")
    calificar(aqui)
    eximir_a_ana(True)
    assert control() == 2
    assert orden("control", "semana1", "--salida", "c2", "--convocatoria", 2, "--procesos", 1) == 0
    assert ("Ana Ruiz", "10", "calificada") in del_libro("semana1", "c1", "c2")
    Path("c2/respuestas.csv").write_text(
        f"nombre,letras\nAna Ruiz,{claves(Path('c2'))['Ana Ruiz']}"
    )
    assert ("Ana Ruiz", "20", "calificada") in del_libro("semana1", "c1", "c2")
    assert orden("control", "semana1", "--salida", "c1") == 0


def eximir_a_ana(exenta):
    tarea = leer_tarea(Path("salida"))
    suya = replace(tarea.notas["Ana Ruiz"], estado="exenta" if exenta else "calificada")
    guardar_tarea(tarea.con(Paso(notas={"Ana Ruiz": suya})), Path("salida"))


def test_el_control_sigue_a_la_exencion_de_su_tarea(aqui):
    def con_ana_exenta(exenta):
        eximir_a_ana(exenta)
        del_libro("c1")
        return next(f["c1"] for f in filas(Path("libro/notas.csv")) if f["nombre"] == "Ana Ruiz")

    leido = guardado.leer(aqui / "c1")
    leido.clase[0].letras = "NP"
    guardado.guardar(leido, aqui / "c1")
    assert (con_ana_exenta(True), con_ana_exenta(False)) == ("exento", "sin entrega")
    leido.clase[0] = replace(leido.clase[0], hoja=None, exento=True, letras="EX")
    guardado.guardar(leido, aqui / "c1")
    assert (con_ana_exenta(True), con_ana_exenta(False)) == ("exento", "")


@pytest.mark.parametrize(
    ("argumentos", "causa"),
    [
        (["entregas", "--salida", "c2"], "no es una tarea calificada"),
        (["salida", "--salida", "salida"], "ya contiene notas.csv"),
        (["salida", "--salida", "c1", "--convocatoria", 2], "tiene la convocatoria 1"),
        (["salida", "--salida", "c2", "--convocatoria", 0], "de 1 a 9"),
        (["copia", "--salida", "c1"], "tiene el control de"),
        (["salida", "--salida", "c1", "--respuestas", "nada.csv"], "No existe nada.csv"),
    ],
)
def test_una_orden_equivocada_no_cambia_nada(aqui, capsys, argumentos, causa):
    shutil.copytree(aqui / "salida", aqui / "copia")
    antes = {ruta: ruta.read_bytes() for ruta in aqui.glob("*/*.*") if ruta.is_file()}
    assert orden("control", *argumentos) == 2
    assert causa in capsys.readouterr().err
    assert antes == {ruta: ruta.read_bytes() for ruta in aqui.glob("*/*.*") if ruta.is_file()}


def test_una_tarea_de_celdas_dice_por_que_no_tiene_control(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert orden(*testigos.un_cuaderno(tmp_path, "pass")[1:]) == 0
    assert orden("control", "notas", "--salida", "c") == 2
    assert "celdas de nbgrader" in capsys.readouterr().err and not (tmp_path / "c").exists()


def test_el_codigo_de_una_hoja_no_sale_de_su_carpeta(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with testigos.testigos(tmp_path) as codigo:
        funcion = "def error_cuadratico(p, y):\n    " + codigo.replace("\n", "\n    ")
        calificar(tmp_path, {"ana.py": funcion})
        assert control() == 0
        assert guardado.leer(tmp_path / "c1").clase[0].persona.estudiante == "ana"


@pytest.mark.parametrize("papel", ["A4", "Letter"])
def test_cada_hoja_ocupa_una_pagina_aunque_este_llena(original, navegador, tmp_path, papel):
    leido = guardado.leer(original / "c1")
    ana = leido.clase[0]
    for tope in (RENGLONES, RENGLONES_CON_LETRA_MINIMA):
        for ancho, renglones in ((88, 1), (176, 3)):
            lineas = int(tope - Hoja((), ana.hoja.preguntas).renglones - 1) // renglones
            llena = Hoja((Bloque("f", ("x" * ancho,) * lineas, 200),), ana.hoja.preguntas)
            leido.clase.append(replace(ana, hoja=llena, nombre="María de los Ángeles " * 5))
    (tmp_path / "hojas.html").write_bytes(archivos.archivo(leido, "hojas.html"))
    pagina = navegador.new_page()
    pagina.goto((tmp_path / "hojas.html").as_uri())
    assert len(re.findall(rb"/Type\s*/Page\b", pagina.pdf(format=papel))) == 8
    pagina.close()


def test_dos_opciones_que_solo_difieren_en_sus_espacios_se_ven_distintas(original, navegador):
    leido, textos = guardado.leer(original / "c1"), ["'a b'", "'a  b'", "' a'", "'  a'"]
    ana, opciones = leido.clase[0], tuple(Opcion(texto, "") for texto in textos)
    leido.clase = [
        replace(ana, hoja=Hoja((), (replace(ana.hoja.preguntas[0], opciones=opciones),)))
    ]
    pagina = navegador.new_page()
    pagina.set_content(archivos.archivo(leido, "hojas.html").decode())
    assert pagina.locator(".opciones code").all_inner_texts() == textos
    pagina.close()
