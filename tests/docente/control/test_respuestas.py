"""Las letras, como las teclea alguien con una pila de hojas delante."""

from dataclasses import replace
from decimal import Decimal

import openpyxl
import pytest

from autograder.control.pagina import Hoja
from autograder.control.pregunta import Opcion, Pregunta
from autograder.docente.calificacion.escala import ESCALAS
from autograder.docente.control import carpeta, guardado, respuestas
from autograder.docente.control.guardado import Control, Examinado
from autograder.docente.control.juntar import juntar
from autograder.docente.personas import MOODLE, Persona
from autograder.errores import ErrorDeUso

HOJA = Hoja(
    (), tuple(Pregunta("valor", "f", "", "¿?", (Opcion("0", "…"),) * 4, i % 4) for i in range(5))
)


def clase():
    personas = [
        Persona("Ana Ruiz", ("007",), "ana@uni.edu", estudiante="Ana Ruiz_1"),
        Persona("Ana Ruiz", ("008",), estudiante="Ana Ruiz_2"),
        Persona("Luis Peña", estudiante="Luis Peña_3"),
    ]
    todos = [Examinado(p, p.nombre, f"H10{i}BC", HOJA) for i, p in enumerate(personas)]
    return Control(("t",), 1, "Semana 1", ESCALAS["chile"], todos)


@pytest.mark.parametrize(
    "escrito",
    ["abxda", " A B - D A ", "a,b,?,d,a", "a-b-x-d-a", "ab_da", "1a 2b 3x 4d 5a", "1. a, 2. b, 3. -, 4. d, 5. a", "1-a 2-b 3-x 4-d 5-a", "a) b) x) d) a)"],
)  # fmt: skip
def test_cada_forma_de_escribirlas_da_las_mismas(escrito):
    assert respuestas.leer_letras(escrito, clase().clase[0]) == "abxda"


@pytest.mark.parametrize(
    ("escrito", "causa"),
    [("abda", "5 preguntas, y hay 4"), ("ab-cda", "hay 6"), ("abcde", "no entiendo"), ("12341", "no entiendo"), ("2a 1b 3c 4d 5a", "no entiendo")],
)  # fmt: skip
def test_lo_dudoso_no_se_adivina(escrito, causa):
    with pytest.raises(ValueError, match=causa):
        respuestas.leer_letras(escrito, clase().clase[0])


@pytest.mark.parametrize(
    "tabla",
    [
        "estudiante,respuestas\nAna Ruiz_1,abxda\nLuis Peña,NP\n",
        "CÓDIGO;Nombre;Letras\n007;Ana Ruiz;ABXDA\n;;\n;PEÑA, LUIS;ausente\n",
        "hoja\trespuestas\nh100bc\tabxda\nH102BC\tnp\nH101BC\t\n",
        "correo,nombre,P1,P2,P3,P4,P5,P6\nana@uni.edu,,a,b,,d,a,\n,Luis Peña,NP,,,,,\n",
        "codigo,nombre,letras\n7,Ana Ruiz,abxda\n,Luis Peña,NP\n",
        "hoja,nombre,letras\nH100BC,Ana Ruiz López,abxda\nH102BC,Luis Pena G.,NP\n",
        "ID,correo,nombre,letras\n7,,Luis Peña,NP\n8,ana@uni.edu,Ana Ruiz,abxda\n",
        "hoja,1,Preg 2,Preg. 3,Q4,Ítem 5\nH100BC,a,b,,d,a\nH102BC,NP,np,NP,NP,NP\n",
    ],
)
def test_cada_tabla_anota_lo_mismo(tabla, tmp_path):
    (ruta := tmp_path / "t.csv").write_text(tabla, "utf-8")
    respuestas.anotar_una_tabla(ruta, control := clase())
    assert [(q.letras, control.nota(q)) for q in control.clase] == [
        ("abxda", Decimal("5.5")),
        ("", None),
        ("NP", None),
    ]


@pytest.mark.parametrize(
    ("filas", "causa"),
    [
        ("Ana Ruiz,,abcda", "vale para varios"),
        ("Luis Peña,H100BC,abcda", "datos de dos estudiantes"),
        ("Ana Ruiz López,H102BC,abcda", "sus demás datos son de Luis Peña"),
        ("Luis Peña,H999ZZ,abcda", "no es de este control"),
        ("Eva Sol,,abcda", "«Eva Sol» no está en la clase"),
        ("Luis Peña,,abcda\nLuis Peña,,abcdb", "otras respuestas"),
        ("Luis Peña,,abc", r"fila 3 \(Luis Peña\): su hoja tiene 5"),
    ],
)
def test_una_tabla_con_una_fila_dudosa_no_anota_ninguna(filas, causa, tmp_path):
    (ruta := tmp_path / "t.csv").write_text(
        f"estudiante,hoja,respuestas\nAna Ruiz_2,,abcda\n{filas}\n", "utf-8"
    )
    with pytest.raises(ErrorDeUso, match=causa):
        respuestas.anotar_una_tabla(ruta, control := clase())
    assert not any(quien.letras for quien in control.clase)


@pytest.mark.parametrize(
    ("columnas", "falta"), [("1,2,3,4,quinta", 5), ("1,2,3,4", 5), ("1,dos,3,4,5", 2)]
)
def test_una_columna_que_falta_no_es_una_respuesta_en_blanco(columnas, falta, tmp_path):
    letras = ",".join("abcda"[: columnas.count(",") + 1])
    (ruta := tmp_path / "t.csv").write_text(f"hoja,{columnas}\nH100BC,{letras}\n", "utf-8")
    with pytest.raises(ErrorDeUso, match=f"no encuentro la columna de la {falta}"):
        respuestas.anotar_una_tabla(ruta, clase())


def test_entre_la_tabla_y_la_aplicacion_vale_lo_ultimo_que_se_cambia(tmp_path):
    carpeta.escribir(clase(), tmp_path)

    def con_la_tabla(letras):
        (tmp_path / "respuestas.csv").write_text(f"hoja,respuestas\nH100BC,{letras}\n")
        return respuestas.abrir(tmp_path)

    control = con_la_tabla("aaaaa")
    control.clase[0].letras = "bbbbb"
    carpeta.escribir(control, tmp_path)
    assert con_la_tabla("aaaaa").clase[0].letras == "bbbbb"
    assert con_la_tabla("").clase[0].letras == "bbbbb"
    assert con_la_tabla("ccccc").clase[0].letras == "ccccc"


def test_una_tabla_anterior_a_una_correccion_no_la_deshace(tmp_path):
    control, ruta = clase(), tmp_path / "t.csv"
    ruta.write_text("hoja,letras\nH100BC,aaaaa\nH101BC,aaaaa")
    assert respuestas.anotar_una_tabla(ruta, control) == []
    control.clase[0].anotar("bbbbb")
    ruta.write_text("hoja,letras\nH100BC,aaaaa\nH101BC,ccccc")
    cambia, conserva = respuestas.anotar_una_tabla(ruta, control)
    assert [quien.letras for quien in control.clase] == ["bbbbb", "ccccc", ""]
    assert "de «aaaaa» a «ccccc»" in cambia and "«bbbbb», y no «aaaaa»" in conserva


def test_la_tabla_sin_tocar_se_renueva_aunque_se_haya_anotado_en_la_aplicacion(tmp_path):
    carpeta.escribir(control := clase(), tmp_path)
    control.clase[0].anotar("bbbbb")
    carpeta.escribir(control, tmp_path, con_hojas=False)
    control.clase.append(Examinado(Persona("Eva Sol"), "Eva Sol", "H200BC", HOJA))
    carpeta.escribir(control, tmp_path)
    assert all(
        texto in (tmp_path / "respuestas.csv").read_text("utf-8") for texto in ("Eva", "bbbbb")
    )


@pytest.mark.parametrize(
    "otra",
    [
        [("hoja", "letras"), ("H101BC", "ddddd")],
        [("estudiante", "nombre", "hoja", "respuestas"), ("Ana Ruiz_1", "", "H100BC", "abcda")],
    ],
)
def test_entre_dos_hojas_de_un_libro_no_se_elige(tmp_path, otra):
    libro = openpyxl.Workbook()
    hojas = {"Notas": [("hoja", "letras"), ("H100BC", "aaaaa")], "Vacía": otra[:1], "Otra": otra}
    for nombre, filas in hojas.items():
        hoja = libro.create_sheet(nombre)
        for fila in filas:
            hoja.append(fila)
    libro.save(ruta := tmp_path / "t.xlsx")
    with pytest.raises(ErrorDeUso, match="«Notas» y «Otra»|«Otra» y «Notas»"):
        respuestas.anotar_una_tabla(ruta, clase())
    del libro["Otra"]
    libro.save(ruta)
    respuestas.anotar_una_tabla(ruta, control := clase())
    assert control.clase[0].letras == "aaaaa"


def test_una_hoja_contestada_no_pasa_a_otra_persona():
    luis = replace(clase().clase[2], letras="abcda")
    corregido, otro = (
        Examinado(replace(luis.persona, nombre=nombre), nombre, "")
        for nombre in ("Luis Peña Gil", "Eva Sol")
    )
    assert [(q.nombre, q.letras) for q in juntar([corregido], [luis])[0]] == [
        ("Luis Peña Gil", "abcda")
    ]
    with pytest.raises(
        ErrorDeUso, match="era de Luis Peña al hacer este control, y ahora es de Eva Sol"
    ):
        juntar([otro], [luis])


@pytest.mark.parametrize(
    ("antes", "ahora"),
    [
        (Persona("Ana Ruiz", ("7",), "a@uni.edu", estudiante="7"), {"correo": "ana@uni.edu"}),
        (Persona("Participante", plataforma=MOODLE, id_plataforma="11", estudiante="Participante_11"), {"nombre": "Ana Ruiz", "estudiante": "Ana Ruiz_11"}),
    ],
)  # fmt: skip
def test_una_hoja_sigue_con_quien_cambia_de_correo_o_deja_de_ser_anonimo(antes, ahora):
    suya = Examinado(antes, antes.nombre, "H100BC", HOJA, letras="abcda")
    (quien,), _ = juntar([Examinado(replace(antes, **ahora), "Ana Ruiz", "")], [suya])
    assert (quien.nombre, quien.letras) == ("Ana Ruiz", "abcda")


def test_un_np_anotado_tras_retirar_una_exencion_se_conserva():
    ahora = replace(clase().clase[2], hoja=None)
    (antes := replace(ahora, letras="EX", exento=True)).anotar("NP")
    assert juntar([ahora], [antes])[0][0].letras == "NP"


@pytest.mark.parametrize(("de_la_tarea", "letras"), [(True, ""), (False, "EX")])
def test_al_retirar_una_exencion_de_la_tarea_vuelve_a_contar_el_control(de_la_tarea, letras):
    ahora = replace(clase().clase[2], hoja=None)
    assert juntar([ahora], [replace(ahora, letras="EX", exento=de_la_tarea)])[0][0].letras == letras


@pytest.mark.parametrize(
    ("puntos", "letras", "conviene"),
    [(80, "abxxx", True), (80, "abcxx", False), (79, "xxxxx", False), (100, "NP", False), (100, "", False)],
)  # fmt: skip
def test_conviene_conversar_con_muchos_puntos_y_pocos_aciertos(puntos, letras, conviene):
    quien = Examinado(
        Persona("Ana"), "Ana", "", HOJA, "", "", Decimal(puntos), Decimal(100), letras
    )
    assert quien.conviene_conversar is conviene


@pytest.mark.parametrize(("datos", "causa"), [(b'{"version": 2}', "versión 2"), (b"{", "dañado")])
def test_un_control_guardado_que_no_se_entiende_lo_dice(datos, causa, tmp_path):
    (tmp_path / "control.json").write_bytes(datos)
    with pytest.raises(ErrorDeUso, match=causa):
        guardado.leer(tmp_path)
