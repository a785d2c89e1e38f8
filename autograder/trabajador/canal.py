"""Mensajes de tamaño acotado sobre un socket."""

from __future__ import annotations

import math
import select
import socket
from typing import Any

from autograder.trabajador import limites
from autograder.trabajador.formato import DePedidos, DeRespuestas, Formato


class CanalRoto(Exception):
    """El otro extremo se cerró o envió algo que no es un mensaje."""


class Canal:
    """El extremo de quien pide o, con `responde`, el del trabajador o del lanzador."""

    def __init__(self, conexion: socket.socket, responde: bool = False) -> None:
        self.conexion = conexion
        self.maximo = math.inf if responde else limites.BYTES_POR_MENSAJE
        self._salida: Formato = DeRespuestas() if responde else DePedidos()
        self._entrada: Formato = DePedidos() if responde else DeRespuestas()
        self._recibido = bytearray()

    def enviar(self, mensaje: dict[str, Any]) -> None:
        datos = self._salida.escribir(mensaje)
        try:
            if plazo := len(datos) > 2**12 and self.conexion.gettimeout():
                self.conexion.settimeout(60)  # uno grande espera a que el otro extremo lo lea
            self.conexion.sendall(len(datos).to_bytes(8) + datos)
            if plazo:
                self.conexion.settimeout(plazo)
        except OSError as error:
            raise CanalRoto from error

    def recibir(self) -> dict[str, Any] | None:
        """Lee una vez del socket. Devuelve `None` mientras el mensaje no esté completo."""
        if not self._completo():
            try:
                bloque = self.conexion.recv(2**16)
            except TimeoutError:
                return None
            except OSError as error:
                raise CanalRoto from error
            if not bloque:
                raise CanalRoto
            self._recibido += bloque
            if not self._completo():
                return None
        fin = 8 + int.from_bytes(self._recibido[:8])
        try:
            mensaje = self._entrada.leer(bytes(self._recibido[8:fin]))
        except (ValueError, RecursionError) as error:
            raise CanalRoto from error
        del self._recibido[:fin]
        if not isinstance(mensaje, dict):
            raise CanalRoto
        return mensaje

    def esperar(self) -> dict[str, Any]:
        """El siguiente mensaje, tarde lo que tarde: solo para un extremo de confianza."""
        while (mensaje := self.recibir()) is None:
            pass
        return mensaje

    def cerrado(self) -> bool:
        """Si el otro extremo ya no está. No consume nada de lo que haya enviado."""
        try:
            listo = select.select([self.conexion], [], [], 0)[0]
            return bool(listo) and not self.conexion.recv(1, socket.MSG_PEEK)
        except OSError:
            return True

    def _completo(self) -> bool:
        if len(self._recibido) < 8:
            return False
        largo = int.from_bytes(self._recibido[:8])
        if largo > self.maximo:
            raise CanalRoto
        return len(self._recibido) >= 8 + largo
