"""`--temario` con un cuaderno de nbgrader, en cada orden."""

import json
import shutil
from contextlib import chdir

import pytest
from nbgrader.converters import GenerateAssignment

import autograder
from autograder.cli import main
from autograder.entrega.archivos import comprimir
from tests.accidentes import escribir
from tests.cuadernos import (
    MANUALES,
    celda,
    celdas_de_la_tarea,
    cuaderno,
    escribir_tarea,
    resolver,
    respuesta,
)
from tests.docente.apoyo import notas
from tests.docente.integraciones.nbgrader.apoyo import convertir


def archivos(carpeta):
    rutas = (r for r in carpeta.rglob("*") if r.is_file() and ".cuesta-abajo" not in r.parts)
    return {ruta.relative_to(carpeta).as_posix(): ruta.read_bytes() for ruta in rutas}


def test_se_reparte_lo_que_publica_nbgrader_con_la_configuracion_del_curso(tmp_path):
    (tmp_path / "nbgrader_config.py").write_text(
        "c.ClearSolutions.code_stub = {'python': 'pass  # tu turno'}\n"
        "c.ClearHiddenTests.begin_test_delimeter = 'INICIO OCULTO'"
    )
    fuente = escribir_tarea(tmp_path / "source/t")
    fuente.write_bytes(fuente.read_bytes().replace(b"BEGIN HIDDEN TESTS", b"INICIO OCULTO"))
    escribir(fuente.parent, {"lectura.ipynb": cuaderno([celda("1")]), "fotos/a.txt": b"a"})
    convertir(GenerateAssignment, tmp_path, "t")
    assert main(["iniciar", str(tmp_path / "kit"), "--temario", str(fuente.parent)]) == 0
    assert archivos(tmp_path / "kit") == archivos(tmp_path / "release/t")
    assert b"tu turno" in archivos(tmp_path / "kit")["medias.ipynb"]


def test_de_lo_que_hay_junto_a_un_cuaderno_solo_va_lo_que_nombra(tmp_path):
    celdas = [
        *celdas_de_la_tarea(),
        celda("for n in ():\n    open(f'mes_{n}.txt'), open('fotos/a.png')"),
    ]
    celdas += [
        celda("Déjalo en entregas/, con lista.csv.", tipo="markdown"),
        celda("f'l{1}', f'e{1}'"),
    ]
    fuente = escribir_tarea(tmp_path, celdas)
    ajenos = ("lista.csv", "mi_tabla.csv", "resuelto.py", "otra.ipynb", "entregas/ana/a.py")
    escribir(tmp_path, dict.fromkeys([*ajenos, "mes_1.txt", "fotos/a.png", "base.py"], b"1"))
    (tmp_path / "ayuda.py").write_text("import base")
    assert main(["iniciar", str(tmp_path / "kit"), "--temario", str(fuente)]) == 0
    assert sorted(archivos(tmp_path / "kit")) == [
        *("ayuda.py", "base.py", "fotos/a.png", "medias.ipynb", "mes_1.txt", "tabla.csv")
    ]


def test_lo_que_solo_nombra_una_prueba_oculta_corrige_pero_no_se_reparte(tmp_path, capsys):
    oculta = "import referencia\nassert x == open('datos/esperado.txt').read() == referencia.x"
    celdas = [
        celda("# Lee x.txt y los archivos de datos/, que son la referencia", tipo="markdown"),
        respuesta("x", "import borrador\nx = open('x.txt').read()"),
        celda(f"### BEGIN HIDDEN TESTS\n{oculta}\n### END HIDDEN TESTS", "p", puntos=1),
    ]
    escribir(tmp_path, dict.fromkeys(("x.txt", "datos/a.txt", "datos/esperado.txt"), b"1"))
    escribir(
        tmp_path, {"t.ipynb": cuaderno(celdas), "referencia.py": b"x = '1'", "borrador.py": b""}
    )
    assert main(["generar", "--temario", str(tmp_path / "t.ipynb")]) == 0
    assert main(["iniciar", str(tmp_path / "kit"), "--temario", str(tmp_path / "t.ipynb")]) == 0
    assert sorted(archivos(tmp_path / "kit")) == ["datos/a.txt", "t.ipynb", "x.txt"]
    assert capsys.readouterr().out.count("borrador.py, datos/esperado.txt y referencia.py") == 2


def test_las_entregas_y_la_lista_de_una_carpeta_ni_se_reparten_ni_se_leen(tmp_path, capsys):
    prosa = celda("# Mira socios.csv y [esto](ejemplo.zip), y déjalo en entregas/", tipo="markdown")
    fuente = escribir_tarea(tmp_path / "t", [*celdas_de_la_tarea(), prosa])
    suyo, personas = fuente.read_bytes(), b"Curso 1\nNOMBRE;Correo\nEva;eva@example.org"
    con_cuaderno = comprimir([("ana/medias.ipynb", suyo)])
    material = {"socios.csv": personas, "ejemplo.zip": con_cuaderno, "roto.zip": b"PK"}
    material |= {"fotos.zip": comprimir([("a.png", b"1")]), "otros/medidas.csv": b"id,x\n1,2"}
    ajenos = {"lista.csv": personas, "otros/Notas.CSV": personas, "descarga.zip": con_cuaderno}
    ajenos |= {"entregas/ana/suyo.py": b"1", "moodle.zip": comprimir([("a.zip", con_cuaderno)])}
    escribir(fuente.parent, material | ajenos)
    curioso = resolver(suyo, total="import os\ntotal = 0 if os.path.exists('lista.csv') else 6")
    escribir(fuente.parent / "entregas/ana", {"medias.ipynb": curioso})

    assert main(["iniciar", str(tmp_path / "kit"), "--temario", str(fuente.parent)]) == 0
    assert set(archivos(tmp_path / "kit")) == {"medias.ipynb", "ayuda.py", "tabla.csv", *material}
    assert "lista.csv, moodle.zip y otros/Notas.CSV. Si es material" in capsys.readouterr().out
    acta = autograder.calificar(fuente.parent / "entregas", tmp_path / "n", temario=fuente.parent)
    assert [fila.puntos for fila in acta.filas] == [9]


def test_no_se_califica_con_las_entregas_entre_los_archivos_de_la_tarea(tmp_path):
    fuente = escribir_tarea(tmp_path / "t")
    escribir(fuente.parent / "entregas/ana", {"medias.ipynb": cuaderno([]), "suyo.py": b"1"})
    with pytest.raises(autograder.ErrorDeUso, match="entre los archivos de la tarea"):
        autograder.calificar(fuente.parent / "entregas", tmp_path / "notas", temario=fuente.parent)


def test_iniciar_no_pisa_ni_la_fuente_ni_el_trabajo(tmp_path, capsys):
    fuente = escribir_tarea(tmp_path / "f")
    antes = fuente.read_bytes()
    assert main(["iniciar", str(fuente.parent), "--temario", str(fuente)]) == 2
    escribir(tmp_path / "kit", {"medias.ipynb": b"mio"})
    assert main(["iniciar", str(tmp_path / "kit"), "--temario", str(fuente)]) == 0
    assert (fuente.read_bytes(), archivos(tmp_path / "kit")["medias.ipynb"]) == (antes, b"mio")


def test_generar_cuenta_los_puntos_y_no_escribe_nada(tmp_path, capsys):
    escribir_tarea(tmp_path, [*celdas_de_la_tarea(), celda("assert True", "gratis", puntos=1)])
    antes = archivos(tmp_path)
    assert main(["generar", "--temario", str(tmp_path)]) == 0
    dicho = capsys.readouterr().out
    assert "13 puntos, 3 a mano" in dicho and "ya saca puntos en gratis" in dicho
    assert archivos(tmp_path) == antes


PRUEBA = celda("assert x", "p", puntos=1)


@pytest.mark.parametrize(
    ("contenido", "mensaje"),
    [
        (b"{", "no es un cuaderno"),
        (cuaderno([celda("1")]), "ninguna celda con puntos"),
        (cuaderno([PRUEBA, PRUEBA]), "mismo identificador"),
        (
            cuaderno([celda("### BEGIN SOLUTION\nx = 1\n### END SOLUTION"), PRUEBA]),
            "no está marcada",
        ),
        (
            cuaderno([celda("### begin hidden tests\nassert 1", "p", puntos=1)]),
            "vería lo que sigue",
        ),
        (cuaderno([PRUEBA]).replace(b'"python"', b'"R"'), "cuaderno de R"),
        (cuaderno([respuesta("x", "import no_instalada\nx = 1"), PRUEBA]), "no_instalada"),
    ],
)
def test_un_cuaderno_que_no_sirve_dice_por_que(tmp_path, capsys, contenido, mensaje):
    (tmp_path / "t.ipynb").write_bytes(contenido)
    assert main(["generar", "--temario", str(tmp_path / "t.ipynb")]) == 2
    assert mensaje in capsys.readouterr().err


@pytest.mark.parametrize("orden", [["comprobar", "."], ["curso", "c"], ["demo"]])
def test_las_demas_ordenes_dicen_con_cuales_sirve(tarea, tmp_path, capsys, orden):
    with chdir(tmp_path):
        assert main([*orden, "--temario", str(tarea.carpeta)]) == 2
    assert "sirve de --temario en generar" in capsys.readouterr().err


class Clase:
    def __init__(self, carpeta, tarea):
        self.carpeta, self.tarea, self.salida = carpeta, tarea, carpeta / "notas"

    def entrega(self, quien, **respuestas):
        suyo = resolver(self.tarea.publicados["medias.ipynb"], **respuestas)
        escribir(self.carpeta / "entregas" / quien, {"medias.ipynb": suyo})

    def calificar(self, ajustes="", **opciones):
        (self.carpeta / "a.toml").write_text(ajustes, "utf-8")
        opciones |= {"temario": self.tarea.carpeta, "ajustes": self.carpeta / "a.toml"}
        self.acta = autograder.calificar(
            self.carpeta / "entregas", self.salida, misma_tarea=True, **opciones
        )
        return {
            quien: (f["puntos_finales"], f["estado"]) for quien, f in notas(self.salida).items()
        }

    def decidir(self, nombre, **decision):
        fila = next(f for f in self.acta.filas if f.entrega.estudiante == "ana")
        comun = {
            "id": nombre,
            "estudiante": "ana",
            "huella": fila.entrega.huella,
            "escala": "0 a 100",
        }
        comun |= {"accion": "aceptar", "motivos": [motivo.clave for motivo in fila.motivos]}
        datos = {"version": 2, "decisiones": [comun | decision]}
        (self.salida / f"decisiones-{nombre}.json").write_text(json.dumps(datos))
        return self.calificar()["ana"]


@pytest.fixture
def clase(tmp_path, tarea):
    clase = Clase(tmp_path, tarea)
    clase.entrega("ana", **MANUALES)
    clase.entrega("eva", total="total = 5")
    return clase


def test_una_celda_manual_retiene_la_nota_hasta_que_alguien_la_puntua(clase):
    assert clase.calificar(procesos=2) == {"ana": ("9", "revisar"), "eva": ("7", "calificada")}
    pagina = (clase.salida / "estudiantes/ana.html").read_text("utf-8")
    assert "Porque &lt;b&gt;sube" in pagina and '<img src="data:image/png' in pagina
    assert "autograder comprobar" not in (clase.salida / "estudiantes/eva.html").read_text("utf-8")
    assert clase.decidir("a") == ("9", "revisar")
    assert clase.decidir("b", accion="pendiente", celdas={"figura": 0}) == ("9", "revisar")
    assert clase.decidir("c", accion="pendiente", celdas={"porque": "1,5"}) == (
        "10.5",
        "calificada",
    )
    assert clase.decidir("d", celdas={"porque": 2}) == ("9", "revisar")  # no conocía la anterior
    assert clase.decidir("e", celdas={"porque": 2}, sustituye=["c", "d"]) == ("11", "calificada")
    clase.entrega("ana", **MANUALES | {"porque": "Otra cosa."})
    assert clase.calificar()["ana"] == ("9", "revisar")


def test_una_nota_desde_el_informe_la_libera_y_unos_puntos_no(clase):
    clase.calificar()
    assert clase.decidir("a", accion="puntos", valor=2) == ("11", "revisar")
    assert clase.decidir("b", accion="nota", valor=50, sustituye=["a"]) == ("9", "calificada")


TARDE = """
[plazo]
limite = "2026-10-01"
zona = "UTC"
descuento_por_dia = 50
[[excepcion]]
estudiante = "ana"
entregado = "2026-10-02 10:00"
celdas = {{ Figura = 1, porque = {} }}
"""


def test_los_puntos_a_mano_llevan_el_descuento_y_no_pasan_del_maximo(clase):
    assert clase.calificar(TARDE.format(2))["ana"] == ("6", "calificada")
    assert clase.calificar(TARDE.format(3))["ana"][1] == "revisar"
    assert "porque vale de 0 a 2" in notas(clase.salida)["ana"]["causa"]


def test_con_el_mejor_intento_los_puntos_valen_para_la_misma_respuesta(clase):
    clase.calificar()
    clase.entrega("ana", **MANUALES, total="total = 5")
    ajustes = (
        'intentos = "mejor"\n[[excepcion]]\nestudiante = "ana"\nceldas = { figura = 1, porque = 1 }'
    )
    assert clase.calificar(ajustes)["ana"] == ("11", "calificada")


@pytest.mark.parametrize(("cual", "puntos"), [("mejor", "10"), ("ultimo", "9")])
def test_los_puntos_de_una_celda_son_del_intento_que_la_contesta(clase, cual, puntos):
    clase.entrega("eva", **MANUALES | {"porque": "Por la pendiente."}, total="total = 5")
    clase.calificar()
    clase.entrega("eva")
    ajustes = f'intentos = "{cual}"\n'
    clase.calificar(ajustes)
    informe = (clase.salida / "informe.html").read_text("utf-8")
    assert ("Por la pendiente." in informe) == (cual == "mejor")
    ajustes += '[[excepcion]]\nestudiante = "eva"\nceldas = { figura = 1, porque = 2 }'
    assert clase.calificar(ajustes)["eva"] == (puntos, "calificada")


def test_la_carpeta_recuerda_el_cuaderno_y_sirve_para_el_libro(clase):
    clase.calificar()
    shutil.rmtree(clase.carpeta / "entregas")
    assert [fila.puntos for fila in autograder.calificar(None, clase.salida).filas] == [9, 7]
    assert main(["libro", str(clase.salida), "--salida", str(clase.carpeta / "libro")]) == 0
    assert notas(clase.carpeta / "libro")["eva"]["nota"] == "58.33"


LARGA = """class Media:
    def fit(self, y):
        {a}, {b} = 0, 0
        for {c} in sorted(y, reverse=True):
            if {c} is not None and not isinstance({c}, str):
                {a}, {b} = {a} + {c} * 1.0, {b} + 1
        self.valores = dict(suma={a}, cuantos=max({b}, 1), extremos=(min(y), max(y)))
        self.listo = all(map(abs, [1, {b}])) or len(str({a})) > 40
        return self

    def predict(self, n):
        {a} = []
        while len({a}) < n:
            {a}.insert(0, self.valores["suma"] / self.valores["cuantos"])
        return list(reversed({a}))"""


RARA = "def doble({0}):\n    if not isinstance({0}, str):\n        return sum([abs({0})] * 2) * (-1) ** ({0} < 0)"


def test_una_copia_con_otros_nombres_se_senala(clase):
    clase.entrega("ana", media=LARGA.format(a="s", b="k", c="v"), doble=RARA.format("x"))
    clase.entrega("eva", media=LARGA.format(a="suma", b="veces", c="dato"), doble=RARA.format("n"))
    for quien in (f"otro{numero}" for numero in range(20)):
        clase.entrega(quien, doble=f"def doble({quien}):\n    return {quien} + {quien}")
    clase.calificar()
    pares = [par.uno.estudiantes + par.otro.estudiantes for par in clase.acta.parecidos]
    assert pares == [["ana", "eva"]]
