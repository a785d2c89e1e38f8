"""Sirve la aplicación solo a esta máquina, y solo a quien tiene su dirección."""

from __future__ import annotations

import hmac
import logging
import secrets
import signal
import socket
import threading
import webbrowser
from collections.abc import Iterable
from typing import Any

from flask import Flask, Response, g
from waitress.server import create_server
from werkzeug.utils import redirect

from autograder.docente.abrir import paginas
from autograder.docente.abrir.paginas.comun import MAXIMO_DE_ARCHIVOS, MAXIMO_DE_MB
from autograder.docente.abrir.sesion import Sesion

_ANFITRION = "127.0.0.1"
# Solo corre el guion que escribe la propia página, y nada sale de ella hacia otro sitio.
_POLITICA = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'nonce-{}'; "
    "connect-src 'self'; frame-src 'self'; form-action 'self'; frame-ancestors 'none'; "
    "base-uri 'none'"
)
_SIN_PERMISO = (
    "Esta dirección no vale. Usa la que escribió «autograder abrir» al arrancar: cambia cada vez."
)


class Puerta:
    """Deja pasar solo lo que trae la clave, va dirigido a esta máquina y sale de sus páginas.

    La clave es el principio de la ruta. Una cookie llegaría también a los demás puertos.
    """

    def __init__(self, aplicacion: Flask, puerto: int) -> None:
        self._aplicacion, self._clave = aplicacion, secrets.token_urlsafe(24)
        self._anfitriones = {f"{nombre}:{puerto}" for nombre in (_ANFITRION, "localhost")}
        self._base = f"http://{_ANFITRION}:{puerto}"
        self._pase = ""
        self.direccion = f"{self._base}/{self._clave}/"

    def de_un_solo_uso(self) -> str:
        """Una dirección para el navegador, cuyos argumentos puede leer cualquiera en la máquina."""
        self._pase = secrets.token_urlsafe(24)
        return f"{self._base}/{self._pase}"

    def __call__(self, entorno: dict[str, Any], responder: Any) -> Iterable[bytes]:
        anfitrion = entorno.get("HTTP_HOST")
        clave, barra, resto = entorno["PATH_INFO"].removeprefix("/").partition("/")
        origen = entorno.get("HTTP_ORIGIN", f"http://{anfitrion}")
        if anfitrion in self._anfitriones and origen == f"http://{anfitrion}":
            if _iguales(clave, self._clave):
                dentro = entorno | {"SCRIPT_NAME": f"/{clave}", "PATH_INFO": barra + resto}
                return self._aplicacion(dentro, responder)
            if self._pase and _iguales(clave, self._pase):
                self._pase = ""
                return redirect(self.direccion)(entorno, responder)
        return Response(_SIN_PERMISO, 403, mimetype="text/plain")(entorno, responder)


def _iguales(dada: str, secreta: str) -> bool:
    return hmac.compare_digest(dada.encode(), secreta.encode())


def crear_aplicacion(sesion: Sesion) -> Flask:
    """La aplicación de Flask, todavía sin su `Puerta`."""
    aplicacion = Flask(__name__, static_folder=None)
    aplicacion.config.update(
        MAX_CONTENT_LENGTH=MAXIMO_DE_MB * 2**20, MAX_FORM_PARTS=MAXIMO_DE_ARCHIVOS + 100
    )

    @aplicacion.before_request
    def preparar() -> None:
        g.sesion, g.nonce = sesion, secrets.token_urlsafe(16)

    @aplicacion.after_request
    def proteger(respuesta: Response) -> Response:
        respuesta.headers.setdefault("Content-Security-Policy", _POLITICA.format(g.nonce))
        respuesta.headers["X-Content-Type-Options"] = "nosniff"
        respuesta.headers["Referrer-Policy"] = "same-origin"
        respuesta.headers["Cache-Control"] = "no-store"
        return respuesta

    paginas.registrar(aplicacion)
    return aplicacion


def crear_servidor(sesion: Sesion) -> tuple[Any, Puerta]:
    """El servidor, que escucha ya en un puerto libre, y su puerta."""
    escucha = socket.create_server((_ANFITRION, 0))
    puerta = Puerta(crear_aplicacion(sesion), escucha.getsockname()[1])
    logging.getLogger("waitress").setLevel(logging.ERROR)
    # Rechaza una subida demasiado grande al leer su cabecera, sin recibirla.
    tope = MAXIMO_DE_MB * 2**20
    return create_server(puerta, sockets=[escucha], threads=8, max_request_body_size=tope), puerta


def servir(sesion: Sesion, con_navegador: bool) -> None:
    """Hasta que se pulsa Ctrl+C."""
    servidor, puerta = crear_servidor(sesion)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    print(f"Las tareas de {sesion.raiz} están en esta dirección, que es solo para ti:")
    print(puerta.direccion)
    print("Deja abierta esta ventana. Para salir, Ctrl+C.", flush=True)
    try:
        sesion.retomar()
        if con_navegador:
            direccion = puerta.de_un_solo_uso()
            threading.Thread(target=webbrowser.open, args=[direccion], daemon=True).start()
        servidor.run()
    finally:
        sesion.cerrar()
