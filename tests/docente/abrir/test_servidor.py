"""A quién responde la aplicación, y qué puede hacer en ella el texto de un estudiante."""

import http.client
import socket
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from autograder.docente.abrir.paginas.comun import MAXIMO_DE_MB
from tests.docente.abrir.apoyo import en_marcha
from tests.docente.apoyo import comprimir
from tests.docente.informes.apoyo import HOSTIL


def pedir(direccion, metodo="GET", ruta=None, **cabeceras):
    partes = urlsplit(direccion)
    conexion = http.client.HTTPConnection(partes.netloc, timeout=30)
    conexion.request(metodo, partes.path if ruta is None else ruta, headers=cabeceras)
    respuesta = conexion.getresponse()
    respuesta.read()
    conexion.close()
    return respuesta


def test_la_orden_escribe_su_direccion_y_solo_escucha_en_esta_maquina(tmp_path):
    with en_marcha(tmp_path / "nueva") as (direccion, proceso):
        assert direccion.startswith("http://127.0.0.1:") and pedir(direccion).status == 200
        escuchas = psutil.Process(proceso.pid).net_connections()
        assert [c.laddr.ip for c in escuchas if c.status == "LISTEN"] == ["127.0.0.1"]
    assert proceso.returncode == 0


def test_sin_la_clave_no_se_ve_nada(puerta):
    clave = urlsplit(puerta.direccion).path.strip("/")
    for ruta in ("/", "/libro/", f"/{clave[:-1]}/", f"/{clave}x/", f"/x/{clave}/", "/%C3%B1", "//"):
        assert pedir(puerta.direccion, ruta=ruta).status == 403
    assert pedir(puerta.direccion, ruta=f"/{clave}/").status == 200


@pytest.mark.parametrize(
    "cabecera",
    [{"Host": "example.org"}, {"Host": "127.0.0.1:1"}, {"Origin": "http://example.org"}]
    + [{"Origin": "null"}, {"Origin": "http://127.0.0.1:1"}],
)
def test_con_la_clave_tampoco_atiende_a_otro_sitio(puerta, tmp_path, cabecera):
    assert pedir(puerta.direccion, **cabecera).status == 403
    assert pedir(f"{puerta.direccion}llegadas", "POST", **cabecera).status == 403
    assert list(tmp_path.iterdir()) == []


def test_la_direccion_que_recibe_el_navegador_vale_una_vez(puerta):
    direccion = puerta.de_un_solo_uso()
    assert pedir(direccion).getheader("Location") == puerta.direccion
    assert pedir(direccion).status == 403


def test_una_subida_demasiado_grande_se_rechaza_sin_recibirla(puerta):
    partes = urlsplit(puerta.direccion)
    with socket.create_connection((partes.hostname, partes.port), 30) as conexion:
        cabeceras = f"Host: {partes.netloc}\r\nContent-Length: {MAXIMO_DE_MB * 2**20 + 1}"
        conexion.sendall(f"POST {partes.path}llegadas HTTP/1.1\r\n{cabeceras}\r\n\r\n".encode())
        assert b" 413 " in conexion.recv(100)


def test_demasiados_archivos_se_rechazan_con_el_limite(cliente):
    cliente.ver("/")
    assert "hasta 1024 MB y 2000 archivos" in cliente.subir({f"{n}.py": "" for n in range(2200)})
    assert cliente.estado == 413 and not cliente.sesion.llegadas()


def test_un_nombre_de_archivo_no_sale_de_su_carpeta(aula, cliente, tmp_path):
    cliente.ver("/")
    assert "1 entrega" in cliente.subir({"../../../fuera.zip": comprimir({"ana.py": "1"})})
    assert "fuera" not in cliente.pulsar("Calificar", nombre="../../otra", unidades="e1_perdida")
    assert sorted(ruta.name for ruta in tmp_path.iterdir()) == [".abrir", "otra"]


def test_unos_archivos_sueltos_no_pasan_por_un_curso_de_nbgrader(aula, cliente):
    cliente.ver("/")
    assert "2 entregas" in cliente.subir({"ana.py": "1", "nbgrader_config.py": "1"})


@pytest.mark.parametrize(
    "ruta",
    [
        ".calificar/semilla.json",
        "ajustes.toml",
        "subir/../ajustes.toml",
        "estudiantes/../informe.html",
    ],
)
def test_solo_se_sirve_lo_que_se_calcula(aula, cliente, ruta):
    aula.calificar({"ana.py": "1"})
    cliente.ver()
    assert "ya no está aquí" in cliente.ver(ruta) and cliente.estado == 404


@pytest.mark.parametrize("pagina", [1280], indirect=True, ids=["escritorio"])
def test_el_texto_de_un_estudiante_es_texto_y_su_pagina_no_tiene_derechos(clase, puerta, pagina):
    nombre = "<img src=x onerror=alert(1)>\"'#?%41"
    clase.la_clase({f"{nombre}/t.py": "# suma y duda"})
    pagina.goto(puerta.direccion)
    pagina.get_by_role("link", name="salida").click()
    pagina.locator("#tabla").get_by_role("link", name=nombre).click()
    expect(pagina.frame_locator("iframe").locator("#perdida")).to_contain_text(HOSTIL)
    assert pagina.evaluate("$('iframe').contentDocument") is None  # es de otro origen
    pagina.fill("#decidir [name=comentario]", HOSTIL)
    pagina.get_by_role("button", name="Guardar").click()
    expect(pagina.locator("#ficha-estado")).to_contain_text(nombre)
    pagina.get_by_role("button", name="Cerrar").click()
    for pestana in ("Subir las notas", "Historial", "Libro del periodo"):
        pagina.get_by_role("link", name=pestana).first.click()
        expect(pagina.locator("main")).to_contain_text(nombre)
        assert pagina.locator("img").count() == 0
    # Aunque algo se colara sin escapar, no correría.
    pagina.evaluate("document.body.append(Object.assign(document.createElement('b'), {id: 'x'}))")
    pagina.evaluate("$('#x').setAttribute('onclick', 'window.corrio = true'), $('#x').click()")
    assert pagina.evaluate("window.corrio") is None
