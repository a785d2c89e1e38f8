"""Qué entra en la tarea, cuánto vale, y que lo escrito nunca se contradiga."""

import errno
from pathlib import Path

import pytest

from autograder import cargar
from autograder.docente.informes.terminal import contar
from autograder.errores import ErrorDeUso
from tests.docente import apoyo
from tests.docente.apoyo import foto
from tests.docente.moodle import descarga, fila, hoja, resumen


@pytest.fixture
def cambiar(monkeypatch):
    """Da esos campos a esas funciones en todo lo que devuelva el motor falso."""
    original = apoyo.resultado
    return lambda **campos: monkeypatch.setattr(apoyo, "resultado", lambda p: original(p, **campos))


def test_la_pagina_no_manda_a_una_funcion_que_no_entra(aula, cambiar):
    cambiar(gradiente={"estado": "bloqueada", "puntos": 1, "bloqueada_por": ["sigmoide"]})
    aula.calificar({"ana.py": "1"}, unidades=["e2"])
    assert "pista gradiente" in aula.texto("estudiantes/ana.html")
    assert "pista sigmoide" not in aula.texto("estudiantes/ana.html")


def test_los_ajustes_cambian_los_puntos_de_una_funcion_o_la_quitan(aula, cambiar):
    cambiar(sigmoide={"estado": "mal", "puntos": 1})
    ajustes = "unidades = 'e1_perdida'\n[puntos]\nSigmoide = '6,0'\nperdida = 0"
    ana = aula.calificar({"ana.py": "1"}, ajustes=ajustes)["ana"]
    assert (ana["puntos"], ana["nota"]) == ("5.5", "55")
    funciones = aula.json("ana")["funciones"]
    assert {f: datos["maximo"] for f, datos in funciones.items()} == {
        "sigmoide": 6,
        "error_cuadratico": 4,
    }
    assert "<code>perdida</code>" not in aula.texto("informe.html")


@pytest.mark.parametrize(
    ("ajustes", "causa"),
    [
        ("puntos = {sigmoid = 1}", "decir «sigmoide»"),
        ("puntos = {sigmoide = -1}", "entre 0 y"),
        ("unidades='e2'\npuntos = {gradiente = 0, gradiente_numerico = 0}", "deja en cero"),
        ("intentos = 'primero'", "valen ultimo, mejor"),
    ],
)
def test_un_ajuste_imposible_dice_por_que(aula, ajustes, causa):
    with pytest.raises(ErrorDeUso, match=causa):
        aula.calificar({"ana.py": "1"}, ajustes=ajustes)


def test_una_unidad_opcional_solo_cuenta_si_se_nombra(aula):
    todas = cargar().unidades
    opcional = next(unidad for unidad in todas.values() if unidad.opcional)
    assert opcional.nombre not in aula.calificar({"ana.py": "1"})["ana"]
    aula.calificar({"ana.py": "1"}, ajustes=f"unidades = ['e2', '{opcional.nombre}']")
    assert set(aula.json("ana")["funciones"]) == {
        *opcional.funciones,
        *todas["e2_gradiente"].funciones,
    }


def test_un_resultado_con_dudas_se_revisa_y_no_se_da_por_definitivo(aula, monkeypatch):
    con_dudas = apoyo.resultado(0.5)
    con_dudas.dudas = ["perdida necesita torch, que no está instalada."]
    with monkeypatch.context() as parche:
        parche.setattr(apoyo, "resultado", lambda _: con_dudas)
        ana = aula.calificar({"ana.py": "1"})["ana"]
    assert (ana["nota"], ana["estado"], ana["causa"]) == ("50", "revisar", con_dudas.dudas[0])
    assert resumen(aula.calificar({"ana.py": "1"})) == {"ana": "100"}


def test_un_disco_lleno_es_un_fallo_del_corrector_y_no_se_guarda(aula, monkeypatch):
    def sin_sitio(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as parche:
        parche.setattr(apoyo, "resultado", sin_sitio)
        ana = aula.calificar({"ana.py": "1"})["ana"]
    assert (ana["nota"], contar(aula.acta, aula.salida)) == ("", 2)
    assert ana["causa"] == "Falló el corrector, no la entrega: no queda espacio en el disco."
    assert resumen(aula.calificar({"ana.py": "1"})) == {"ana": "100"}


@pytest.mark.parametrize("abierto", ["notas.xlsx", "notas.csv", "subir/moodle.csv", "informe.html"])
def test_un_archivo_abierto_se_nombra_y_nada_queda_a_medias(aula, monkeypatch, abierto):
    def productos():
        return {n: datos for n, datos in foto(aula.salida).items() if not n.startswith(".")}

    def como_en_windows(origen, destino):
        if Path(destino) == aula.salida / abierto:
            raise PermissionError(errno.EACCES, "Acceso denegado", str(origen))
        return reemplazar(origen, destino)

    moodle, reemplazar = hoja(fila(1, "Ana"), fila(2, "Eva")), Path.replace
    aula.calificar(descarga(Ana_1="0.5"), moodle=moodle)
    antes, clase = productos(), descarga(Ana_1="1", Eva_2="1")
    with monkeypatch.context() as parche:
        parche.setattr(Path, "replace", como_en_windows)
        with pytest.raises(ErrorDeUso, match=f"{Path(abierto).name}: ciérralo"):
            aula.calificar(clase, moodle=moodle)
    assert productos() == antes
    assert resumen(aula.calificar(clase, moodle=moodle)) == {"Ana_1": "100", "Eva_2": "100"}
    assert len(aula.acta.ultimos_cambios) == 2


@pytest.mark.parametrize(("otra", "se_avisa"), [("ilegible", True), ("1", False)])
def test_si_nadie_trae_funciones_del_curso_se_sugiere_el_temario(aula, otra, se_avisa):
    aula.calificar({"ana.py": "ilegible", "luis.py": otra})
    assert any("--temario" in alerta for alerta in aula.acta.alertas) == se_avisa
