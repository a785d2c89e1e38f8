"""Cómo se convierte un mensaje en bytes, según quién lo escriba.

Un pedido sale de quien corrige, que es de confianza, y viaja con `pickle`. Una respuesta puede
haberla escrito el código de una entrega, así que es JSON, que al leerse no ejecuta nada.
"""

from __future__ import annotations

import io
import json
import pickle
from typing import Any, Protocol

_ADJUNTO = "\0"


class Formato(Protocol):
    def escribir(self, mensaje: Any) -> bytes: ...

    def leer(self, paquete: bytes) -> Any: ...


class DePedidos:
    def escribir(self, mensaje: Any) -> bytes:
        return pickle.dumps(mensaje)

    def leer(self, paquete: bytes) -> Any:
        return pickle.loads(paquete)


class DeRespuestas:
    """El JSON, un byte nulo y, uno tras otro, los `bytes` del mensaje, como los de un array.

    En el JSON solo queda la longitud de cada uno: pasarlos a texto costaría más que calcularlos.
    """

    def __init__(self) -> None:
        self._adjuntos = io.BytesIO()
        self._escritor = json.JSONEncoder(default=self._adjuntar, check_circular=False)
        self._lector = json.JSONDecoder(object_hook=self._recuperar)

    def escribir(self, mensaje: Any) -> bytes:
        self._adjuntos = io.BytesIO()
        return b"\0".join([self._escritor.encode(mensaje).encode(), self._adjuntos.getvalue()])

    def leer(self, paquete: bytes) -> Any:
        """Lanza `ValueError` o `RecursionError` si el paquete no salió de `escribir`."""
        texto, _, adjuntos = paquete.partition(b"\0")
        self._adjuntos = io.BytesIO(adjuntos)
        return self._lector.decode(texto.decode())

    def _adjuntar(self, datos: bytes) -> dict[str, int]:
        return {_ADJUNTO: self._adjuntos.write(datos)}

    def _recuperar(self, objeto: dict[str, Any]) -> Any:
        if type(largo := objeto.get(_ADJUNTO)) is int and 0 <= largo < 2**31:
            return self._adjuntos.read(largo)
        return objeto
