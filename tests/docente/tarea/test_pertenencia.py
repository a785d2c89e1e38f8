"""Una descarga solo se suma a la carpeta si algo prueba que es de su tarea."""

import pytest

from autograder.errores import ErrorDeUso
from tests.docente.apoyo import foto
from tests.docente.moodle import TARDE, descarga, fila, hoja, resumen

GRUPOS = [
    descarga(**{"Los Ñandúes_7": a, "Ana y Eva_8": b}) for a, b in (("1", "1#"), ("0.5", "0"))
]
LISTA = {"lista": "nombre,grupo\nAna,Ana y Eva\nLuis,Los Ñandúes"}


def hoja_de_grupos(primero, **datos):
    filas = (
        fila(primero, "Ana", grupo="Ana y Eva", **datos),
        fila(primero + 1, "Luis", grupo="Los Ñandúes", **datos),
    )
    return {"moodle": hoja(*filas)}


def teams(tarea, texto):
    return {f"Submitted files/Ana/{tarea}/Version 1/t.py": texto}


@pytest.mark.parametrize(
    ("primera", "segunda", "opciones"),
    [
        (descarga(Ana_1="1", Luis_2="1"), descarga(Ana_8="1", Luis_9="1"), ({}, {})),
        (descarga(Ana_1="1"), descarga(Eva_1="0.5"), ({"lista": "nombre\nAna\nEva"}, {})),
        (descarga(Ana_1="1"), descarga(Ana_8="1"), ({"moodle": hoja(fila(1, "Ana"))}, {})),
        (*GRUPOS, ({}, {})),
        (*GRUPOS, (LISTA, LISTA)),
        (*GRUPOS, (hoja_de_grupos(1), {})),
        (*GRUPOS, (hoja_de_grupos(1), hoja_de_grupos(1))),
        (*GRUPOS, (hoja_de_grupos(1), hoja_de_grupos(11))),
        (GRUPOS[0], GRUPOS[0], (hoja_de_grupos(1), hoja_de_grupos(11))),
        ({"ana.py": "1", "eva.py": "0"}, {"ana.py": "0.5", "eva.py": "0"}, ({}, {})),
        ({"ana.py": "1"}, {"luis.py": "1"}, ({}, {})),
        ({"ana.py": "1"}, {"ana.py": "1"}, ({"unidades": ["e1"]}, {"unidades": ["e2"]})),
        (
            {"ana.py": "1", "eva.py": "1"},
            {"ana.py": "1", "eva.py": "0.5"},
            ({"unidades": ["e1"]}, {"unidades": ["e1", "e2"]}),
        ),
        ({"ana_3_20_t.py": "1"}, {"ana_3_90_t.py": "1"}, ({}, {})),
        (
            {"T1_ana_attempt_2026-12-01-10-00-00_t.py": "1"},
            {"T2_ana_attempt_2026-12-09-10-00-00_t.py": "1"},
            ({}, {}),
        ),
        (teams("Tarea 1", "1"), teams("Tarea 2", "1"), ({}, {})),
    ],
)
def test_sin_una_prueba_se_para_y_no_cambia_nada(aula, primera, segunda, opciones):
    aula.calificar(primera, **opciones[0])
    antes = foto(aula.salida)
    with pytest.raises(ErrorDeUso, match="(?s)--misma-tarea.*--salida .*salida-2"):
        aula.calificar(segunda, **opciones[1])
    assert foto(aula.salida) == antes


@pytest.mark.parametrize(
    ("primera", "segunda", "opciones"),
    [
        (descarga(Ana_1="1"), descarga(Ana_1="0.5"), ({"moodle": hoja(fila(1, "Ana"))}, {})),
        (descarga(Ana_1="1"), descarga(Ana_1="0.5"), ({}, {"lista": "nombre\nAna"})),
        (descarga(Ana_1="1", Eva_2="1"), descarga(Ana_1="0.5", Eva_2="1"), ({}, {})),
        (*GRUPOS, (hoja_de_grupos(1), hoja_de_grupos(1, **TARDE))),
        ({"ana.py": "1", "eva.py": "1"}, {"ana.py": "0.5", "eva.py": "1"}, ({}, {})),
        (teams("Tarea 1", "1"), teams("Tarea 1", "0.5"), ({}, {})),
    ],
)
def test_con_una_prueba_lo_nuevo_es_otro_intento(aula, primera, segunda, opciones):
    aula.calificar(primera, **opciones[0])
    assert ("50", "2") in resumen(
        aula.calificar(segunda, **opciones[1]), "nota", "intentos"
    ).values()


def test_en_canvas_basta_un_adjunto_y_el_cero_por_copiar_se_queda(aula):
    clase = {"ana_1_20_t.py": "0.5", "luis_2_21_t.py": "0.5", "eva_3_22_t.py": "1"}
    aula.calificar(clase, ajustes="[[excepcion]]\nestudiante = 'eva'\nnota = 0\nmotivo = 'Copia'")
    filas = aula.calificar({"ana_1_80_t.py": "1", "luis_2_81_t.py": "1", "eva_3_22_t.py": "1"})
    assert resumen(filas) == {"ana_1": "100", "eva_3": "0", "luis_2": "100"}


@pytest.mark.parametrize("segunda", [{"eva.py": "1"}, {"eva.py": "1", "luis.py": "0.5"}])
def test_otro_zip_con_el_mismo_nombre_no_le_quita_la_fila_a_nadie(aula, segunda):
    aula.calificar({"ana.py": "1", "luis.py": "0.5"})
    for opciones in ({"misma_tarea": "luis.py" not in segunda}, {}):
        filas = aula.calificar(segunda, **opciones)
        assert resumen(filas) == {"ana": "100", "eva": "100", "luis": "50"}


def test_una_lista_corregida_sustituye_y_la_de_otra_seccion_se_suma(aula):
    aula.calificar({"Eva Ríos.py": "1"}, lista="nombre\nEva Ríos\nAna Paz\nMario Ruis")
    aula.calificar(lista="id,nombre\n1,Eva Ríos\n2,Ana Paz\n3,Mario Ruiz")
    filas = aula.calificar(lista="id,nombre\n1,Iván León\n4,María Ruiz\n5,Ana Paz")
    assert sorted((fila["nombre"], fila["codigo"]) for fila in filas.values()) == [
        *[("Ana Paz", "2"), ("Ana Paz", "5"), ("Eva Ríos", "1")],
        *[("Iván León", "1"), ("Mario Ruiz", "3"), ("María Ruiz", "4")],
    ]


@pytest.mark.parametrize(("con_ana", "filas"), [({"ana.py": "1"}, 2), ({}, 3)])
def test_una_entrega_sin_dueno_solo_desaparece_si_se_le_puso_nombre(aula, con_ana, filas):
    aula.calificar({"ana.py": "1", "pedro.py": "0.5"}, lista="nombre\nana\nluis")
    assert len(aula.calificar({"luis.py": "0.5"} | con_ana, misma_tarea=True)) == filas


def test_ni_misma_tarea_une_dos_tareas_de_moodle(aula):
    aula.calificar(descarga(Ana_1="1"), moodle=hoja(fila(1, "Ana Paz")))
    with pytest.raises(ErrorDeUso, match="Ana Paz.*otra tarea de Moodle"):
        aula.calificar(descarga(Ana_8="0.5"), moodle=hoja(fila(8, "Ana Paz")), misma_tarea=True)


def test_con_misma_tarea_un_numero_repetido_no_mezcla_a_dos_personas(aula):
    aula.calificar(descarga(Ana_1="1"))
    filas = aula.calificar(descarga(Eva_1="0.5", Ana_8="0"), misma_tarea=True)
    assert resumen(filas, "nota", "estado") == {
        "Ana_1": ("100", "revisar"),
        "Ana_8": ("0", "revisar"),
        "Eva_1": ("50", "calificada"),
    }


def test_la_lista_de_otra_clase_no_deja_filas_al_dar_la_buena(aula):
    aula.calificar({"ana.py": "1"}, lista="nombre\nPedro\nRosa")
    assert set(aula.calificar(lista="nombre\nana\nluis")) == {"ana", "luis"}
