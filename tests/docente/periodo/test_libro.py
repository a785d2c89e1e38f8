"""El libro del periodo."""

import openpyxl
import pytest

from autograder.cli import main
from autograder.docente.periodo.libro import llevar_libro
from autograder.errores import ErrorDeUso
from tests.docente import apoyo
from tests.docente.apoyo import foto, leer_csv, notas
from tests.docente.moodle import (
    AUSENTE,
    PLAZO,
    TARDE,
    carpeta_de_la_version_1,
    descarga,
    fila,
    hoja,
    resumen,
)


def test_un_periodo_entero(periodo, aula):
    """Sobre 20, con pesos 1, 2 y 3. Las cuentas del final están hechas aparte.

              s1, en grupo   s2                          s3
    Ana Paz   20             15 (su mejor intento)       17.5
    Ana Paz   10             20 (con prórroga)           5
    Luis      20             16 (20, dos días tarde)     13 (puesta en Moodle)
    Eva       10             no entrega                  ya no está en el curso
    """
    nombres = ["Ana Paz", "Ana Paz", "Luis Soto", "Eva Ríos"]
    correos = [f"{quien}@example.org" for quien in ("ana1", "ana2", "luis", "eva")]
    gente = list(zip(nombres, correos, "ABAB", strict=True))
    comunes = {"lista": "nombre,correo,sección\n" + "\n".join(map(",".join, gente))}
    comunes["ajustes"] = "escala = 'peru'\nintentos = 'mejor'" + PLAZO

    def moodle(numeros, *datos):
        filas = zip(numeros, gente, datos, strict=False)
        return hoja(*(fila(n, p[0], correo=p[1], maxima="20,00", **d) for n, p, d in filas))

    def clase(numeros, *logros):
        filas = zip(numeros, nombres, logros, strict=False)
        return descarga(**{f"{nombre}_{n}": logro for n, nombre, logro in filas})

    grupos = [{"grupo": f"Grupo {n}"} for n in (1, 2, 1, 2)]
    periodo.entrega(
        descarga(**{"Grupo 1_1": "1", "Grupo 2_2": "0.5"}),
        moodle=moodle([2, 1, 4, 3], *grupos),
        **comunes,
    )
    prorroga = TARDE | {"marca": "Plazo ampliado hasta: jueves, 24 de diciembre de 2026, 23:59"}
    numeros = [14, 11, 12, 13]
    periodo.entrega(
        clase(numeros, "0.75", "1", "1"),
        moodle=moodle(numeros, {}, prorroga, TARDE, AUSENTE),
        **comunes,
    )
    aula.calificar(
        clase(numeros, "0.875"), moodle=moodle(numeros, TARDE, prorroga, TARDE, AUSENTE), **comunes
    )
    numeros, comunes["lista"] = [22, 23, 21], comunes["lista"].rpartition("\n")[0]
    periodo.entrega(
        clase(numeros, "0.875", "0.25", "0.5"),
        moodle=moodle(numeros, {}, {}, {"nota": "13,00"}),
        **comunes,
    )

    pesos = "pesos = { s1 = 1, s2 = 2, s3 = 3 }\n"
    filas = periodo.libro(pesos)
    assert resumen(filas, "s1", "s2", "s3", "nota", "estado") == {
        "Ana Paz (ana1@example.org)": ("20", "15", "17.5", "17.1", "calificada"),  # 102.5 / 6
        "Ana Paz (ana2@example.org)": ("10", "20", "5", "10.8", "calificada"),  # 65 / 6
        "Eva Ríos": ("10", "sin entrega", "sin entrega", "1.7", "calificada"),  # 10 / 6
        "Luis Soto": ("20", "16", "13", "15.2", "calificada"),  # 91 / 6
    }
    assert list(filas["Eva Ríos"])[:3] == ["estudiante", "puntos", "nota"]
    assert [quien for quien, f in filas.items() if f["atraso"]] == [*filas][1:]
    assert [f["correo"] for f in leer_csv(periodo.salida / "secciones/B/notas.csv")] == correos[
        1::2
    ]
    assert b"Luis" not in (periodo.salida / "secciones/B/informe.html").read_bytes()
    en_xlsx = [c.value for c in openpyxl.load_workbook(periodo.salida / "notas.xlsx").active["C"]]
    assert en_xlsx == ["nota", 17.1, 10.8, 1.7, 15.2]
    # 72.5 / 4, 50 / 3, 10 / 3 y 52 / 3
    assert list(resumen(periodo.libro(pesos + "descartar = 1")).values()) == [
        "18.1",
        "16.7",
        "3.3",
        "17.3",
    ]


def test_por_defecto_pesan_lo_mismo_y_lo_que_falta_cuenta_cero(periodo, capsys):
    periodo.entrega({"ana.py": "1", "luis.py": "0.5"})
    periodo.entrega({"Ana.py": "0.5", "eva.py": "1"})
    orden = ["libro", *map(str, periodo.carpetas), "--salida", str(periodo.salida)]
    assert main(orden) == 0
    assert "luis: No entregó s2." in capsys.readouterr().out
    assert resumen(notas(periodo.salida), "puntos", "nota", "sin_entregar") == {
        "ana": ("75", "75", ""),
        "eva": ("50", "50", "s1"),
        "luis": ("25", "25", "s2"),
    }
    antes = foto(periodo.salida)
    assert main([*orden[:3], str(periodo.salida), *orden[3:]]) == 0  # como con `notas/*`
    assert foto(periodo.salida) == antes


def test_una_entrega_sin_nota_no_es_un_cero_ni_se_descarta(periodo):
    periodo.entrega({"ana.py": "1", "luis.py": "1"})
    periodo.entrega({"ana.pdf": "%PDF", "luis/t.py": "0.5", "luis/u.py": ""})
    assert resumen(periodo.libro("descartar = 1"), "nota", "estado") == {
        "ana": ("", "revisar"),
        "luis": ("100", "revisar"),
    }


@pytest.mark.parametrize(
    ("una", "otra"),
    [
        ("Seán ONeil_1_assignsubmission_file/t.py", "Seán O'Neil_9_assignsubmission_file/t.py"),
        ("Ana Pérez_1_assignsubmission_file/t.py", "PEREZ, Ana.py"),
        ("perezana_31_20_t.py", "perezdesotoana_31_90_t.py"),
        ("T1_aperez_attempt_2026-10-05-10-00-00_t.py", "aperez.py"),
        ("20261234.py", "20261234/t.py"),
    ],
)
def test_una_persona_con_dos_formas_de_figurar(periodo, una, otra):
    periodo.entrega({una: "1"})
    periodo.entrega({otra: "0.5"})
    assert [(f["nota"], f["estado"]) for f in periodo.libro().values()] == [("75", "calificada")]


@pytest.mark.parametrize(
    ("primera", "segunda"),
    [
        (["Ana Pérez_1", "Ana Pérez_2"], ["Ana Pérez_8", "Ana Pérez_9"]),
        (["Ana Pérez_1", "Ana Pérez_2"], ["Ana Pérez_8"]),
        (["Ana Pérez_1"], ["Ana María Pérez Soto_8"]),
        (["Ana Pérez_1"], ["Ana Peres_8"]),
        (["Ana Pérez_1"], ["aperez_8"]),
        (["Ana Pérez_1"], ["Participante_1"]),
        (["Ana Pérez_1"], ["Grupo 1_1"]),
    ],
)
def test_una_union_dudosa_se_revisa_hasta_que_el_docente_decide(periodo, primera, segunda):
    periodo.entrega(descarga(**dict.fromkeys(primera, "1")))
    periodo.entrega(descarga(**dict.fromkeys(segunda, "0.5")))
    assert {(f["nota"], f["estado"]) for f in periodo.libro().values()} == {("", "revisar")}
    filas = periodo.libro(f"[[persona]]\nes = {[primera[0], segunda[0]]}")
    assert next(f["estado"] for f in filas.values() if f["nota"] == "75") == "calificada"


def test_ni_el_numero_de_moodle_ni_uno_de_orden_unen_a_dos_personas(periodo):
    periodo.entrega(descarga(Ana_1="1", Luis_2="0"), lista="id,nombre\n1,Ana\n2,Luis")
    periodo.entrega(descarga(Luis_1="0.5", Ana_2="1"), lista="id,nombre\n1,Luis\n2,Ana")
    assert set(resumen(periodo.libro(), "nota", "estado").values()) == {("", "revisar")}


def test_quien_entrego_con_otro_nombre_no_se_queda_con_un_cero(periodo):
    lista = "nombre\nAna Pérez Soto\nLuis"
    periodo.entrega({"Ana Pérez Soto.py": "1", "Luis.py": "1"}, lista=lista)
    periodo.entrega({"ana perez.py": "0.5"}, lista=lista)
    assert resumen(periodo.libro()) == {"Ana Pérez Soto": "", "ana perez": "", "Luis": "50"}
    filas = periodo.libro("[[persona]]\nes = ['Ana Pérez Soto', 'ana perez']")
    assert resumen(filas) == {"Ana Pérez Soto": "75", "Luis": "50"}


def test_las_escalas_se_llevan_a_la_del_curso(periodo):
    periodo.entrega({"ana.py": "0.6", "luis.py": "1"}, ajustes="escala = 'chile'")
    periodo.entrega({"ana.py": "0.8"}, ajustes="escala = 'peru'")
    assert resumen(periodo.libro("escala = 'Chile'")) == {
        "ana": "4.8",
        "luis": "4",
    }  # 4 y 5.5; 7 y 1
    assert resumen(periodo.libro()) == {"ana": "14", "luis": "10"}


@pytest.mark.parametrize("con_sus_ajustes", [True, False])
def test_una_carpeta_de_la_version_1_entra_con_su_escala(periodo, aula, con_sus_ajustes):
    periodo.carpetas.append(carpeta_de_la_version_1(aula.carpeta / "s1"))
    if not con_sus_ajustes:
        (aula.carpeta / "s1/ajustes.toml").unlink()
    periodo.entrega(descarga(**{"Ana Paz_1": "1", "Eva Ríos_2": "0.5"}))
    assert resumen(periodo.libro()) == {
        "Ana Paz": "62.5",
        "Eva Ríos": "35",
        "Luis Soto": "0",
        "Paz León": "0",
    }


def test_la_pagina_muestra_los_errores_que_persisten_como_texto(periodo, monkeypatch):
    original, error = (
        apoyo.resultado,
        {"estado": "mal", "puntos": 1, "diagnostico": "suma", "causa": "Suma <b>"},
    )
    for funciones in (["perdida", "paso"], ["gradiente"]):
        campos = dict.fromkeys(funciones, error)
        monkeypatch.setattr(apoyo, "resultado", lambda p, campos=campos: original(1, **campos))
        periodo.entrega({"<script>x.py": "1"} | ({"luis.py": "1"} if not periodo.carpetas else {}))
    periodo.libro()
    assert {f.estudiante: [e.funciones for e in f.repetidos] for f in periodo.hecho.filas} == {
        "<script>x": [["perdida", "paso", "gradiente"]],
        "luis": [],
    }
    pagina = (periodo.salida / "informe.html").read_text(encoding="utf-8")
    assert "Suma &lt;b&gt;" in pagina
    assert "<script>x" not in pagina


def test_persiste_tambien_un_error_que_no_es_el_primero_de_su_funcion(periodo, monkeypatch):
    original = apoyo.resultado
    for errores in (["signo", "suma"], ["suma"]):
        mal = {"estado": "mal", "puntos": 1, "diagnostico": errores[0], "diagnosticos": errores}
        mal["causa"] = f"Causa de {errores[0]}"
        monkeypatch.setattr(apoyo, "resultado", lambda p, mal=mal: original(1, perdida=mal))
        periodo.entrega({"ana.py": "1"})
    periodo.libro()
    assert [e.causa for e in periodo.hecho.filas[0].repetidos] == ["Causa de suma"]


@pytest.mark.parametrize(
    ("ajustes", "causa"),
    [
        ("pesos = {s1 = 1}", "le falta s2"),
        ("pesos = {s1 = 1, s2 = 1, s3 = 1}", "no conozco la clave «s3»"),
        ("descartar = 2", "no queda ninguna"),
        ("[[persona]]\nes = ['ana', 'luis']", "junta dos entregas de s1"),
        ("[[persona]]\nes = ['luiss']", "decir «luis»"),
    ],
)
def test_un_ajuste_imposible_dice_por_que(periodo, ajustes, causa):
    for _ in range(2):
        periodo.entrega({"ana.py": "1", "luis.py": "1"})
    with pytest.raises(ErrorDeUso, match=causa):
        periodo.libro(ajustes)
    assert not periodo.salida.exists()


def test_el_libro_y_una_entrega_no_se_pisan(periodo, aula):
    periodo.entrega({"ana.py": "1"})
    (s1,), antes = periodo.carpetas, foto(aula.salida)
    for carpetas, salida, causa in [
        ([s1], s1, "ya tiene otras notas"),
        ([s1, s1], periodo.salida, "dos veces"),
        ([s1, aula.carpeta], periodo.salida, "no es una carpeta calificada"),
    ]:
        with pytest.raises(ErrorDeUso, match=causa):
            llevar_libro(carpetas, salida)
    assert foto(s1) == antes
    periodo.libro()
    aula.salida = periodo.salida
    with pytest.raises(ErrorDeUso, match="carpeta de un libro"):
        aula.calificar({"ana.py": "1"})


def test_el_libro_no_depende_de_lo_que_le_pase_a_notas_csv(periodo):
    periodo.entrega({"Íñigo.py": "0.625", "=1+1.py": "1"})
    (periodo.carpetas[0] / "notas.csv").write_text("estudiante,nota\nÍñigo,3", encoding="utf-8")
    assert resumen(periodo.libro()) == {"'=1+1": "100", "Íñigo": "62.5"}
