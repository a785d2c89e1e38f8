"""La subida del libro no pisa una nota que alguien cambió en Moodle o en Canvas."""

import csv
import json
import os
import time

import openpyxl
import pytest

from autograder.cli import main
from autograder.docente.periodo.libro import llevar_libro
from autograder.errores import ErrorDeUso
from tests.docente.apoyo import foto, leer_csv, notas
from tests.docente.moodle import resumen
from tests.docente.periodo.test_media import PERU, entregas, para_moodle

ANA, LUIS, DIA = "ana@example.org", "luis@example.org", 24 * 3600
IDIOMAS = (
    "Última descarga de este curso",
    "Último descargado desde este curso",
    "Last downloaded from this course",
)


class Moodle:
    """Un ítem del libro de calificaciones, con la regla de `grade/import/csv`. Todo pasa ayer."""

    def __init__(self, periodo, titulo_de_la_fecha=IDIOMAS[0]):
        self.periodo, self.titulo_de_la_fecha = periodo, titulo_de_la_fecha
        self.notas, self.tocadas, self.ahora = {}, {}, int(time.time()) - DIA

    def poner(self, correo, nota):
        self.ahora += 1
        self.notas[correo], self.tocadas[correo] = float(nota), self.ahora

    def importar(self, carpeta=""):
        """Si lo admite. O entra todo, o nada."""
        filas = leer_csv(self.periodo.salida / carpeta / "subir/moodle.csv")
        for fila in filas:
            fecha = int(fila[self.titulo_de_la_fecha])
            assert self.ahora - 330 * DIA < fecha <= self.ahora
            if fecha < self.tocadas.get(fila["Dirección de correo"], 0):
                return False
        for fila in filas:
            self.poner(fila["Dirección de correo"], [*fila.values()][-1])
        return True

    def exportar(self, quienes=(ANA, LUIS)):
        cabecera = "Nombre,Apellido(s),Dirección de correo,Tarea:s1 (Real),Libro del periodo (Real)"
        suyas = {c: f"{self.notas[c]:.2f}" if c in self.notas else "-" for c in quienes}
        filas = (f"N,A,{correo},3.00,{nota},{self.ahora}" for correo, nota in suyas.items())
        return "\n".join([f"{cabecera},{self.titulo_de_la_fecha}", *filas])


def subido_y_con_otra_entrega(periodo, titulo_de_la_fecha=IDIOMAS[0]):
    """En Moodle los dos tienen un 10, y en el libro, Ana va a tener un 15."""
    moodle = Moodle(periodo, titulo_de_la_fecha)
    entregas(periodo, "0.5")
    periodo.libro()
    assert moodle.importar()
    entregas(periodo, "1")
    return moodle


def por_revisar(filas):
    return {quien: fila["causa"] for quien, fila in filas.items() if fila["estado"] == "revisar"}


@pytest.mark.parametrize("idioma", IDIOMAS)
def test_sin_una_exportacion_al_dia_moodle_no_admite_la_segunda_subida(periodo, idioma):
    moodle = subido_y_con_otra_entrega(periodo, idioma)
    antigua = moodle.exportar()
    moodle.poner(LUIS, 11)
    for exportacion in ("", antigua):
        assert not por_revisar(periodo.libro(exportacion=exportacion))
        assert not moodle.importar()
    assert por_revisar(periodo.libro(exportacion=moodle.exportar())) == {
        "Luis Soto": "En Moodle tiene un 11, que parece puesto a mano. En el libro tiene un 10."
    }
    assert moodle.importar() and moodle.notas == {ANA: 15, LUIS: 11}


@pytest.mark.parametrize(
    ("decision", "queda"),
    [
        ({"ajustes": "[[excepcion]]\nestudiante = '018'\nnota = 11"}, 11),
        ({"sobrescribir": True}, 10),
    ],
)
def test_una_nota_ajena_espera_a_que_el_docente_la_conserve_o_la_sustituya(
    periodo, decision, queda
):
    moodle = subido_y_con_otra_entrega(periodo)
    antigua = moodle.exportar()
    moodle.poner(LUIS, 11)
    assert por_revisar(periodo.libro(exportacion=moodle.exportar(), sobrescribir=True))
    with pytest.raises(ErrorDeUso, match="es anterior a otra"):
        periodo.libro(exportacion=antigua)
    otra_nota = "[[excepcion]]\nestudiante = '018'\nnota = 12"
    for opciones in ({}, {"ajustes": otra_nota}):
        assert list(por_revisar(periodo.libro(**opciones))) == ["Luis Soto"]
    assert not por_revisar(periodo.libro(**decision))
    assert not por_revisar(periodo.libro(decision.get("ajustes", ""), moodle.exportar()))
    assert moodle.importar() and moodle.notas == {ANA: 15, LUIS: queda}
    assert not por_revisar(periodo.libro(exportacion=moodle.exportar()))


def test_en_moodle_manda_la_exportacion_mas_reciente(periodo):
    moodle = subido_y_con_otra_entrega(periodo)
    for nota, dudosas in ((11, ["Luis Soto"]), (10, [])):
        moodle.poner(LUIS, nota)
        assert list(por_revisar(periodo.libro(exportacion=moodle.exportar()))) == dudosas


def test_no_se_vuelve_a_subir_una_nota_que_se_vio_llegar_y_se_deshizo(periodo):
    moodle = subido_y_con_otra_entrega(periodo)
    for _ in range(2):
        assert not por_revisar(periodo.libro(exportacion=moodle.exportar())) and moodle.importar()
    for _ in range(2):
        moodle.poner(ANA, 10)
        assert list(por_revisar(periodo.libro(exportacion=moodle.exportar()))) == ["Ana Paz"]
        assert moodle.importar()


def test_se_revisa_a_los_pocos_que_cambio_una_subida_que_no_se_ve_llegar(periodo):
    clase = {"Ana": ANA, "Luis": LUIS, "Eva": "eva@example.org"}
    lista = "\n".join(["nombre,correo", *map(",".join, clase.items())])
    periodo.entrega({f"{nombre}.py": "0.5" for nombre in clase}, lista=lista, ajustes=PERU)
    periodo.libro()
    assert (moodle := Moodle(periodo)).importar()
    periodo.libro(ajustes := "[[excepcion]]\nestudiante = 'Luis'\nnota = 8")
    dudas = por_revisar(periodo.libro(ajustes, moodle.exportar(clase.values())))
    assert list(dudas) == ["Luis"] and "un 10, que es su nota de antes" in dudas["Luis"]
    moodle.ahora += 1
    assert not por_revisar(periodo.libro(ajustes, moodle.exportar(clase.values()), True))
    assert moodle.importar() and moodle.notas[LUIS] == 8


def test_si_dos_subidas_explican_media_seccion_cada_una_se_revisan_las_dos_mitades(periodo):
    moodle = subido_y_con_otra_entrega(periodo)
    periodo.libro("[[excepcion]]\nestudiante = '018'\nnota = 12")
    moodle.poner(ANA, 15)
    assert "Luis Soto" in por_revisar(
        periodo.libro("[[excepcion]]\nestudiante = '018'\nnota = 12", moodle.exportar())
    )


def test_una_nota_a_la_que_se_renuncio_no_se_revisa_otra_vez_antes_de_subir(periodo):
    moodle = subido_y_con_otra_entrega(periodo)
    moodle.poner(LUIS, 11)
    assert por_revisar(periodo.libro(exportacion=moodle.exportar())) and moodle.importar()
    for sobrescribir in (True, False):
        assert not por_revisar(periodo.libro("", moodle.exportar(), sobrescribir))
        moodle.ahora += 1
    assert moodle.importar() and moodle.notas == {ANA: 15, LUIS: 10}


@pytest.mark.parametrize("nota", [None, 25])
def test_una_nota_borrada_o_fuera_de_la_escala_se_conserva_sin_subir_la_suya(periodo, nota):
    moodle = subido_y_con_otra_entrega(periodo)
    moodle.poner(LUIS, nota) if nota else moodle.notas.pop(LUIS)
    assert list(por_revisar(periodo.libro(exportacion=moodle.exportar()))) == ["Luis Soto"]
    ajustes = "[[excepcion]]\nestudiante = '018'\nsubir = false"
    assert not por_revisar(periodo.libro(ajustes, sobrescribir=True))
    assert moodle.importar() and moodle.notas.get(LUIS) == nota
    assert list(por_revisar(periodo.libro())) == ["Luis Soto"]


def test_no_se_sube_la_nota_de_quien_falta_en_la_exportacion(periodo):
    moodle = subido_y_con_otra_entrega(periodo)
    for exportacion in (moodle.exportar([ANA]), ""):
        assert "No figura en" in periodo.libro(exportacion=exportacion)["Luis Soto"]["causa"]
        assert para_moodle(periodo) == {ANA: "15"}
    por_secciones = [periodo.aula.carpeta / f"{seccion}.csv" for seccion in "AB"]
    for ruta, quien in zip(por_secciones, (ANA, LUIS), strict=True):
        ruta.write_text(moodle.exportar([quien]), "utf-8")
    llevar_libro(periodo.carpetas, periodo.salida, exportaciones=por_secciones)
    assert len(para_moodle(periodo)) == 2 and moodle.importar()


def test_no_es_ajena_la_nota_de_una_subida_anterior_si_las_demas_no_se_importaron(periodo):
    moodle = subido_y_con_otra_entrega(periodo)
    for ajustes in ("descartar = 1", "pesos = { s1 = 3, s2 = 1 }"):
        periodo.libro(ajustes)
    assert not por_revisar(periodo.libro(exportacion=moodle.exportar()))


@pytest.mark.parametrize("secciones", ["AAA", "BAA", ("A y B", "A", "B")])
def test_volver_a_mano_a_la_nota_de_antes_se_nota_por_el_resto_de_su_seccion(periodo, secciones):
    clase = {"Ana": ANA, "Luis": LUIS, "Eva": "eva@example.org"}
    filas = (f"{n},{c},{s}" for (n, c), s in zip(clase.items(), secciones, strict=True))
    lista, moodle = "\n".join(["nombre,correo,seccion", *filas]), Moodle(periodo)
    for logro in ("0.5", "1"):
        periodo.entrega({f"{nombre}.py": logro for nombre in clase}, lista=lista, ajustes=PERU)
        periodo.libro()
    for correo, nota in zip(clase.values(), (10, 15, 15), strict=True):
        moodle.poner(correo, nota)
    filas = periodo.libro(exportacion=moodle.exportar(clase.values()))
    assert list(por_revisar(filas)) == ["Ana"] * (secciones != "BAA")


@pytest.mark.parametrize(
    "texto",
    [
        "First name\tEmail address\tAssignment: Libro del periodo (Real)\tLast downloaded from this course\nL\tLUIS@example.org\t11\t1700000000\nA\tana@example.org\t10\t1700000000",
        "Notas\n\nCorreo;libro del PERIODO (Real);Libro del periodo (Letra);Última descarga de este curso\nluis@example.org;11,00;C;1700000000\n;;\nana@example.org;10;D;1700000001",
        "xlsx",
    ],
)
def test_la_exportacion_de_moodle_vale_como_se_guarde(periodo, texto):
    moodle = subido_y_con_otra_entrega(periodo)
    moodle.poner(LUIS, 11)
    ruta = periodo.aula.carpeta / f"curso.{'xlsx' if texto == 'xlsx' else 'csv'}"
    ruta.write_text(texto, "utf-8-sig")
    if texto == "xlsx":
        excel = openpyxl.Workbook()
        for fila in csv.reader(moodle.exportar().splitlines()):
            excel.active.append([float(c) if c[0].isdigit() else c for c in fila])
        excel.save(ruta)
    llevar_libro(periodo.carpetas, periodo.salida, exportaciones=[ruta])
    assert list(por_revisar(notas(periodo.salida))) == ["Luis Soto"]
    assert para_moodle(periodo) == {ANA: "15"}


@pytest.mark.parametrize(
    ("texto", "causa"),
    [
        (f"Correo,Libro del periodo (Porcentaje)\n{ANA},50 %", "como nota de tipo «Real»"),
        (f"Correo,s1 (Real),Libro del periodo (Letra)\n{ANA},3,B", "como nota de tipo «Real»"),
        (f"Correo,Libro de periodo (Real),{IDIOMAS[0]}\n{ANA},10,1700000000", "Libro de periodo"),
        (f"Correo,Libro del periodo (Real),{IDIOMAS[0]}\n{ANA},10,1.7E+09", "se ha alterado"),
        (
            f"Correo,Libro del periodo (Real),{IDIOMAS[0]}\notra@example.org,10,1700000000",
            "no trae a nadie de este libro",
        ),
        ("Nombre,Libro del periodo (Real)\nAna Paz,10", "los correos de una exportación"),
    ],
)
def test_una_exportacion_que_no_sirve_dice_por_que_y_no_cambia_nada(periodo, texto, causa):
    subido_y_con_otra_entrega(periodo)
    antes = foto(periodo.salida)
    with pytest.raises(ErrorDeUso, match=causa):
        periodo.libro(exportacion=texto)
    assert foto(periodo.salida) == antes


def de_canvas(tarea, ana="", luis="", cabecera="Libro del periodo (9)", maxima=100):
    return "\n".join(
        [
            f"Student,ID,Section,Tarea {tarea} (880{tarea}),{cabecera}",
            f"    Points Possible,,,100,{maxima}",
            f'"Ruiz, Ana",3101,A,,{ana}',
            f'"Soto, Luis",3102,A,,{luis}',
        ]
    )


def en_canvas(periodo, logro, **casillas):
    """Otra entrega, calificada con el libro de Canvas de ese momento."""
    n = len(periodo.carpetas) + 1
    clase = {f"ruizana_3101_{n}0_t.py": logro, f"sotoluis_3102_{n}1_t.py": logro}
    periodo.entrega(clase, lista=de_canvas(n, **casillas), ajustes=f"titulo = 'Tarea {n}'")


def para_canvas(periodo):
    lineas = (periodo.salida / "subir/canvas.csv").read_text("utf-8").splitlines()
    return [fila[-1] for fila in csv.reader(lineas)]


def sin_canvas_por(periodo, causa):
    pagina = (periodo.salida / "informe.html").read_text("utf-8")
    return pagina.count(causa) == 1 and not (periodo.salida / "subir/canvas.csv").exists()


def test_el_libro_de_canvas_de_una_tarea_basta_para_ver_una_nota_cambiada(periodo):
    en_canvas(periodo, "0.5", cabecera="Otra (7)")
    periodo.libro()
    assert para_canvas(periodo) == ["Libro del periodo", "100", "50", "50"]
    en_canvas(periodo, "1", ana="50.00", luis="60.00")
    assert list(por_revisar(periodo.libro())) == ["Soto, Luis"]
    assert para_canvas(periodo) == ["Libro del periodo (9)", "100", "75"]
    periodo.libro(sobrescribir=True)
    en_canvas(periodo, "0", ana="75.00", luis="75.00", cabecera="Nota final (9)")
    assert not por_revisar(periodo.libro())
    assert para_canvas(periodo) == ["Nota final (9)", "100", "50", "50"]
    periodo.libro("titulo = 'Nota final'")
    assert para_canvas(periodo)[0] == "Nota final (9)"


def test_el_libro_de_canvas_de_una_tarea_que_llega_tarde_no_pasa_por_el_mas_reciente(periodo):
    en_canvas(periodo, "0.5", maxima=20)
    periodo.libro()
    periodo.libro(exportacion=de_canvas(1, "10", "10", maxima=20))
    en_canvas(periodo, "1")
    assert not por_revisar(periodo.libro()) and para_canvas(periodo)[1:] == ["20", "15", "15"]


def test_una_exportacion_reciente_de_canvas_no_pone_al_dia_a_otra_vieja(periodo):
    def dar(*tablas):
        llevar_libro(periodo.carpetas, periodo.salida, exportaciones=tablas)

    en_canvas(periodo, "0.5")
    vieja, nueva = (periodo.aula.carpeta / nombre for nombre in ("vieja.csv", "nueva.csv"))
    for tabla in (vieja, nueva):
        tabla.write_text(de_canvas(1, ana="", luis=""), "utf-8")
    os.utime(vieja, (time.time() - 2 * DIA,) * 2)
    dar(vieja, nueva)
    assert sin_canvas_por(periodo, "más de un día")
    dar(nueva)
    assert para_canvas(periodo)[2:] == ["50", "50"]
    dar(vieja)
    assert sin_canvas_por(periodo, "más de un día")


def test_pasado_un_dia_no_hay_archivo_para_canvas_sin_una_exportacion_reciente(
    periodo, monkeypatch
):
    def dar(fecha, **casillas):
        (tabla := periodo.aula.carpeta / "curso.csv").write_text(de_canvas(1, **casillas), "utf-8")
        os.utime(tabla, (fecha, fecha))
        llevar_libro(periodo.carpetas, periodo.salida, exportaciones=[tabla])

    en_canvas(periodo, "0.5")
    periodo.libro()
    hoy = time.time()
    monkeypatch.setattr(time, "time", lambda: hoy + 2 * DIA)
    periodo.libro()
    assert sin_canvas_por(periodo, "más de un día")
    dar(hoy, ana="50", luis="60")
    assert sin_canvas_por(periodo, "más de un día")
    assert list(por_revisar(notas(periodo.salida))) == ["Soto, Luis"]
    dar(hoy + 2 * DIA, ana="50", luis="60")
    assert para_canvas(periodo)[2:] == ["50"]
    periodo.libro(sobrescribir=True)
    assert para_canvas(periodo)[2:] == ["50", "50"]


def test_una_exportacion_de_canvas_igual_a_otra_cuenta_si_es_otro_archivo(periodo):
    def dar(nombre):
        llevar_libro(periodo.carpetas, periodo.salida, exportaciones=[nombre])
        return list(por_revisar(notas(periodo.salida)))

    en_canvas(periodo, "0.5")
    periodo.libro()
    (primera := periodo.aula.carpeta / "primera.csv").write_text(de_canvas(1, "50", "50"), "utf-8")
    os.utime(primera, (time.time() - 3600,) * 2)
    assert dar(primera) == []
    ajustes = "[[excepcion]]\nestudiante = '3102'\nnota = 60"
    periodo.libro(ajustes)
    periodo.libro(ajustes, de_canvas(1, "50", "60"))
    assert dar(primera) == []
    primera.touch()
    assert dar(primera) == ["Soto, Luis"]


def test_se_sube_y_se_conserva_en_la_escala_de_la_columna_de_canvas(periodo):
    en_canvas(periodo, "0.5", luis="833.33", maxima=1000)
    assert "un 833.33 sobre 1000 (aquí, 83.33)" in por_revisar(periodo.libro())["Soto, Luis"]
    for _ in range(2):
        periodo.libro("[[excepcion]]\nestudiante = '3102'\nnota = 83.33")
        assert para_canvas(periodo)[1:] == ["1000", "500", "833.33"]


@pytest.mark.parametrize("maxima", ["", 0])
def test_no_se_sube_a_una_columna_de_canvas_sin_saber_cuanto_vale(periodo, maxima):
    en_canvas(periodo, "0.5", maxima=20)
    periodo.libro()
    periodo.libro(exportacion=de_canvas(1, luis="12", maxima=maxima))
    assert sin_canvas_por(periodo, "«Points Possible»")
    filas = periodo.libro(exportacion=de_canvas(1, luis="12", maxima=20), sobrescribir=True)
    assert "un 12 sobre 20 (aquí, 60)" in por_revisar(filas)["Soto, Luis"]
    assert para_canvas(periodo)[1:] == ["20", "10"]


@pytest.mark.parametrize(
    ("titulo", "columna", "subida"),
    [
        ("Libro del periodo", {}, ["Libro del periodo (9)", "20", "10"]),
        ("Final", {"cabecera": "Final (9)", "luis": "17", "maxima": 20}, ["Final (9)", "20", "10"]),
        ("Final", {"cabecera": "Final (10)", "maxima": 10}, ["Final (10)", "10", "5", "5"]),
    ],
)
def test_con_otro_titulo_no_se_sube_a_canvas_sin_ver_la_columna(periodo, titulo, columna, subida):
    en_canvas(periodo, "0.5", cabecera="Otra (7)")
    assert por_revisar(periodo.libro("", de_canvas(1, luis="17", maxima=20)))
    periodo.libro("titulo = 'Final'", sobrescribir=True)
    assert sin_canvas_por(periodo, "ahora se titula «Final»")
    periodo.libro(f"titulo = '{titulo}'", de_canvas(1, **columna) if columna else "")
    assert para_canvas(periodo) == subida


def test_con_otro_titulo_moodle_vuelve_a_pedir_una_exportacion(periodo):
    moodle = subido_y_con_otra_entrega(periodo)
    moodle.poner(LUIS, 11)
    (ruta := periodo.aula.carpeta / "una.csv").write_text(moodle.exportar(), "utf-8")
    for _ in range(2):
        llevar_libro(periodo.carpetas, periodo.salida, exportaciones=[ruta])
        assert list(por_revisar(notas(periodo.salida))) == ["Luis Soto"]
        for ajustes in ("titulo = 'Final'", "titulo = 'Libro del periodo'"):
            assert not por_revisar(periodo.libro(ajustes)) and not moodle.importar()


def test_una_exencion_de_canvas_no_se_pisa_mientras_siga_alli(periodo):
    en_canvas(periodo, "0.5", luis="EX")
    filas = periodo.libro(sobrescribir=True)
    assert not por_revisar(filas) and "exento" in filas["Soto, Luis"]["causa"]
    assert para_canvas(periodo)[2:] == ["50"]
    assert "«EX»" in por_revisar(periodo.libro("", de_canvas(1), sobrescribir=True))["Soto, Luis"]
    periodo.libro(sobrescribir=True)
    assert para_canvas(periodo)[2:] == ["50", "50"]


def test_la_orden_dice_como_decidir(periodo, capsys):
    en_canvas(periodo, "0.5")
    (tabla := periodo.aula.carpeta / "curso.csv").write_text(de_canvas(1, luis="17", maxima=20))
    orden = ["libro", str(periodo.carpetas[0]), "--salida", str(periodo.salida)]
    assert main([*orden, "--plataforma", str(tabla)]) == 0
    dicho = capsys.readouterr().out
    assert "nota = 85" in dicho and "repite con --sobrescribir" in dicho
    assert main([*orden, "--sobrescribir"]) == 0
    dicho = capsys.readouterr().out
    assert "--plataforma ARCHIVO" in dicho and "plataforma Soto, Luis (un 17 sobre 20" in dicho
    assert para_canvas(periodo)[2:] == ["10", "10"]


def test_un_libro_de_la_version_3_conserva_sus_ajustes_y_sus_notas_puestas(periodo):
    entregas(periodo, "1", "0")
    ajustes = "descartar = 1\n[[excepcion]]\nestudiante = '018'\nnota = 11"
    antes = resumen(periodo.libro(ajustes), "nota", "estado")
    guardado = json.loads((ruta := periodo.salida / ".calificar/libro").read_bytes())
    ruta.write_text(json.dumps({c: guardado[c] for c in ("opciones", "notas")} | {"version": 3}))
    llevar_libro(periodo.carpetas, periodo.salida)
    assert resumen(notas(periodo.salida), "nota", "estado") == antes
    assert json.loads(ruta.read_bytes())["version"] == 4
