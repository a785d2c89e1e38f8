"""La aplicación no ejecuta nada de una carpeta de resultados solo por haberla encontrado."""

import shutil

from playwright.sync_api import expect

from autograder.docente import confianza
from autograder.docente.abrir import sesion
from autograder.docente.abrir.abierta import por_publicar
from autograder.docente.abrir.carpetas import identificador
from tests.docente.abrir.apoyo import mirar
from tests.docente.abrir.cliente import Cliente
from tests.docente.apoyo import crear

CLASE = {"ana.py": "0.5", "eva.py": "1"}


def en_otra_cuenta(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / ".otra"))
    monkeypatch.setattr(confianza, "_anotadas", set())


def test_un_curso_encontrado_no_se_califica_sin_decir_que_es_de_confianza(cliente, tmp_path):
    testigo = tmp_path / "ejecutada"
    imitado = {"nbgrader_config.py": f"open({str(testigo)!r}, 'w')", "gradebook.db": ""}
    curso = crear(tmp_path / "entregas/luis", imitado | {"submitted/ana/t/": ""})
    assert "No consta que ese curso sea tuyo" in cliente.ver("/")
    cliente.http.post(f"/cursos/{identificador(curso)}", data={"tarea": "t"}, follow_redirects=True)
    assert not (cliente.sesion.llegadas() or testigo.exists())
    cliente.pulsar("Es de confianza")
    assert testigo.exists()


def test_una_carpeta_ajena_no_se_abre_sin_permiso(aula, cliente, tmp_path, monkeypatch):
    aula.calificar(CLASE)
    ajena = shutil.copytree(aula.salida, tmp_path / "descomprimidas" / "luis")
    en_otra_cuenta(monkeypatch, tmp_path)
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


def test_la_de_un_colega_se_abre_con_un_clic(aula, puerta, pagina, tmp_path, monkeypatch):
    aula.calificar(CLASE)
    en_otra_cuenta(monkeypatch, tmp_path)
    movida = aula.salida.rename(tmp_path / "Semana 1")
    pagina.goto(f"{puerta.direccion}tareas/{identificador(movida)}/")
    expect(pagina.locator(".prosa")).to_contain_text("«Semana 1»")
    mirar(pagina, "ajena")
    pagina.get_by_role("button", name="Es de confianza").click()
    expect(pagina.get_by_role("link", name="Historial")).to_be_visible()
    expect(pagina.get_by_role("button", name="Es de confianza")).to_have_count(0)
