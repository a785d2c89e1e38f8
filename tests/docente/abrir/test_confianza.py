"""La aplicación no ejecuta nada de una carpeta de resultados solo por haberla encontrado."""

import shutil

from playwright.sync_api import expect

from autograder.docente import confianza
from autograder.docente.abrir import sesion
from autograder.docente.abrir.abierta import por_publicar
from autograder.docente.abrir.carpetas import identificador
from tests.docente.abrir.apoyo import mirar
from tests.docente.abrir.cliente import Cliente

CLASE = {"ana.py": "0.5", "eva.py": "1"}


def test_una_carpeta_ajena_no_se_abre_sin_permiso(aula, cliente, tmp_path, monkeypatch):
    aula.calificar(CLASE)
    ajena = shutil.copytree(aula.salida, tmp_path / "descomprimidas" / "luis")
    por_publicar(ajena).touch()
    abiertas, corregida = [], sesion.corregida
    monkeypatch.setattr(
        sesion, "corregida", lambda o, *resto: abiertas.append(o.salida) or corregida(o, *resto)
    )
    cliente.tarea = f"/tareas/{identificador(ajena)}/"

    cliente.sesion.retomar()
    cliente.ver("/libro/")
    for pantalla in ("", "ajustes", "subir", "notas.csv", "anadir"):
        assert "¿Es tuya esta tarea?" in cliente.ver(pantalla)
    assert "¿Es tuya" in cliente.http.post(f"{cliente.tarea}anadir", follow_redirects=True).text
    assert abiertas == []

    assert "¿Es tuya" not in cliente.pulsar("Es de confianza")
    assert (cliente.estado, abiertas) == (200, [ajena])


def test_la_calificada_con_la_orden_se_abre_otro_dia_sin_preguntar(aula, cliente, monkeypatch):
    aula.calificar(CLASE)
    monkeypatch.setattr(confianza, "_anotadas", set())
    assert "¿Es tuya" not in cliente.ver() and cliente.estado == 200


def test_el_permiso_vale_aunque_no_se_pueda_guardar(aula, tmp_path, monkeypatch):
    (tmp_path / "cache").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    aula.calificar(CLASE)
    cliente = Cliente(tmp_path)
    assert "¿Es tuya" not in cliente.ver() and cliente.estado == 200
    cliente.sesion.cerrar()


def test_una_tarea_movida_se_abre_con_un_clic(aula, puerta, pagina, tmp_path):
    aula.calificar(CLASE)
    movida = aula.salida.rename(tmp_path / "Semana 1")
    pagina.goto(f"{puerta.direccion}tareas/{identificador(movida)}/")
    expect(pagina.locator(".prosa")).to_contain_text("«Semana 1»")
    mirar(pagina, "ajena")
    pagina.get_by_role("button", name="Es de confianza").click()
    expect(pagina.get_by_role("link", name="Historial")).to_be_visible()
    expect(pagina.get_by_role("button", name="Es de confianza")).to_have_count(0)
