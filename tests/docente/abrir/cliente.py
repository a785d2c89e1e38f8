"""Maneja la aplicación sin navegador, con las mismas peticiones que harían sus páginas."""

import csv
import io
import json
import os
import re

from bs4 import BeautifulSoup

from autograder.docente.abrir.carpetas import identificador
from autograder.docente.abrir.servidor import crear_aplicacion
from autograder.docente.abrir.sesion import Sesion

JSON = {"Accept": "application/json"}


class Cliente:
    """Pide las páginas y envía sus formularios, y espera a lo que tarde."""

    def __init__(self, raiz):
        self.sesion = Sesion(raiz)
        self.http = crear_aplicacion(self.sesion).test_client()
        self.tarea = f"/tareas/{identificador(self.sesion.raiz / 'salida')}/"

    def _leer(self, respuesta):
        while respuesta.status_code == 202:
            respuesta = self.http.get(respuesta.request.url, follow_redirects=True)
        self.direccion, self.estado = respuesta.request.path, respuesta.status_code
        self.html = BeautifulSoup(respuesta.text, "html.parser")
        return self.texto

    @property
    def texto(self):
        return " ".join(self.html.body.get_text(" ").split())

    def ver(self, direccion=""):
        """Una dirección sin barra inicial es de la tarea de la carpeta `salida`."""
        entera = direccion if direccion.startswith("/") else self.tarea + direccion
        return self._leer(self.http.get(entera, follow_redirects=True))

    def subir(self, archivos, campo="archivos"):
        formulario = self.html.find("input", {"name": campo, "type": "file"}).find_parent("form")
        subidos = [
            (io.BytesIO(datos.encode() if isinstance(datos, str) else datos), nombre)
            for nombre, datos in archivos.items()
        ]
        datos = {campo: subidos}
        return self._leer(self.http.post(formulario["action"], data=datos, follow_redirects=True))

    def pulsar(self, boton, **cambios):
        """Envía el formulario de ese botón. En un cambio, `__` vale por el punto del nombre."""
        botones = self.html.find_all("button")
        formulario = next(b for b in botones if b.get_text().startswith(boton)).find_parent("form")
        datos = {}
        for campo in formulario.select("input[name], select, textarea"):
            if campo.get("type") in ("checkbox", "radio") and not campo.has_attr("checked"):
                continue
            if campo.name == "select":
                valor = (campo.find("option", selected=True) or campo.option)["value"]
            else:
                valor = campo.get_text() if campo.name == "textarea" else campo.get("value", "")
            datos.setdefault(campo["name"], []).append(valor)
        datos |= {nombre.replace("__", "."): valor for nombre, valor in cambios.items()}
        direccion = formulario.get("action", self.direccion)
        return self._leer(self.http.post(direccion, data=datos, follow_redirects=True))

    def pedir(self, direccion, **cuerpo):
        """Lo que pide el guion de una página. Devuelve el código y la respuesta."""
        pedir = self.http.post if cuerpo else self.http.get
        opciones = {"json": cuerpo} if cuerpo else {}
        while (r := pedir(self.tarea + direccion, headers=JSON, **opciones)).status_code == 503:
            pass
        return r.status_code, r.json

    def decision(self, quien, accion, valor=None, **campos):
        """La que enviaría su ficha, con lo que muestra ahora el informe."""
        self.ver()
        datos = json.loads(self.html.find(id="datos").string)
        ficha = next(f for f in datos["fichas"] if re.match(quien, f["estudiante"]))
        return {
            "id": os.urandom(4).hex(),
            "estudiante": ficha["estudiante"],
            "escala": datos["escala"],
            "huella": ficha["huella"],
            "motivos": ficha["claves"],
            "sustituye": ficha["conocidas"],
            "accion": accion,
            "valor": valor,
        } | campos

    def decidir(self, *decision, **campos):
        codigo, hecho = self.pedir("decidir", decisiones=[self.decision(*decision, **campos)])
        assert codigo == 200, hecho
        return hecho

    def criterio(self, pregunta, puntos, comentario, **campos):
        """Lo crea o lo edita, y devuelve el identificador del último."""
        campos |= {"puntos": puntos, "comentario": comentario}
        codigo, estado = self.pedir(f"puntuar/criterio?pregunta={pregunta}", **campos)
        assert codigo == 200, estado
        return estado["criterios"][-1]["id"]

    def respuestas(self, pregunta):
        return self.pedir(f"puntuar/estado?pregunta={pregunta}")[1]["respuestas"]

    def marcar(self, pregunta, quien, *criterios, puntos="", comentario="", numero=0):
        (suya,) = (
            r
            for r in self.respuestas(pregunta)
            if quien in r["estudiantes"] and r["numero"] == numero
        )
        marca = {"criterios": criterios, "puntos": puntos, "comentario": comentario}
        cuerpo = {c: suya[c] for c in ("estudiantes", "intento")} | {"antes": suya["marca"]}
        return self.pedir(f"puntuar/marca?pregunta={pregunta}", **cuerpo, marca=marca)

    def notas(self, *columnas):
        """De `notas.csv`, tal como se descarga: la nota y el estado, o esas columnas."""
        self.ver()
        texto = self.http.get(self.tarea + "notas.csv").text
        filas = csv.DictReader(io.StringIO(texto))
        return {f["estudiante"]: tuple(f[c] for c in columnas or ("nota", "estado")) for f in filas}
