"""El bucle del trabajador: recibe órdenes, ejecuta código del estudiante y contesta."""

from __future__ import annotations

import errno
import os
import socket
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from types import FrameType
from typing import Any

from autograder.trabajador import apoyos, prestamo, reloj, sonda
from autograder.trabajador.canal import Canal, CanalRoto
from autograder.trabajador.carga import Carga
from autograder.trabajador.confinamiento import Confinamiento
from autograder.trabajador.confinamiento.guardia import Guardia
from autograder.trabajador.confinamiento.rutas import Legibles
from autograder.trabajador.ejecucion import sembrar
from autograder.trabajador.espacio import Espacio
from autograder.trabajador.importacion import Buscador, es_biblioteca
from autograder.trabajador.limites import Cupo
from autograder.trabajador.observacion import Observacion
from autograder.trabajador.sesion import Sesion

_CARPETAS_PROPIAS = ("HOME", "USERPROFILE", "TMPDIR", "MPLCONFIGDIR")
_SIN_SITIO = (errno.ENOSPC, errno.EDQUOT)


class Servidor:
    """Pasa cada pedido a la `Sesion` de la entrega, y envía su respuesta."""

    sesion: Sesion

    def __init__(self, canal: Canal, carpeta: Path, legibles: Legibles) -> None:
        self.canal = canal
        self.carpeta = carpeta
        self.guardia = Guardia(carpeta, legibles, self._anotar)
        self.buscador = Buscador(lambda: self.sesion.carga)
        self.buscador.al_importar = self._al_importar
        self.denegadas: set[str] = set()
        self._importando = False

    def servir(self) -> None:
        reloj.Cronometro.en_cada_pulso = lambda: os._exit(0) if self.canal.cerrado() else None
        vars(time)["sleep"] = reloj.dormir
        self.canal.enviar({"listo": True})
        # Tras la sonda sigue esperando: si saliera, quien le toma el pulso lo daría por caído.
        while (pedido := self.canal.esperar())["orden"] == "sondear":
            self.canal.enviar({"logrados": sonda.intentar(pedido["carpeta"], pedido["direccion"])})
        self.guardia.instalar()
        while True:
            try:
                respuesta = self._atender(pedido)
            except OSError as error:
                if error.errno not in _SIN_SITIO:
                    raise
                respuesta = {"sin_sitio": True}
            self.canal.enviar(respuesta | {"denegadas": sorted(self.denegadas)})
            self.denegadas.clear()
            pedido, self._importando = self.canal.esperar(), False

    def _atender(self, pedido: dict[str, Any]) -> dict[str, Any]:
        if pedido["orden"] == "cargar":
            return self._cargar(pedido)
        if pedido["orden"] == "ayudar":
            apoyos.buscar = self.sesion.carga.funcion
            sana = self.sesion.carga.funcion(pedido["funcion"])
            hecho = prestamo.atender(sana, pedido["llamada"], self.carpeta, pedido["sin_arrays"])
            return {"resultado": hecho}
        if pedido["orden"] == "observar":
            return Observacion(pedido, self.carpeta).hacer()
        if pedido["orden"] == "abrir":
            _escribir(pedido["archivos"], self.carpeta)
            sembrar()
            self.consola = sys.modules["autograder.trabajador.consola"].consola()
            self.consola.abrir(self.carpeta, pedido["modulos"])
            return {}
        if pedido["orden"] == "ejecutar":
            return self.consola.ejecutar(**pedido["celda"])
        return self.sesion.atender(pedido)

    def _anotar(self, accion: str, marco: FrameType) -> None:
        # Lo que intenta una sentencia suelta, como un `pip install`, no se cuenta de una función.
        suelta = isinstance(marco.f_builtins, Espacio) and marco.f_code.co_name == "<module>"
        if not suelta and len(self.denegadas) <= 5:
            self.denegadas.add(accion)

    def _cargar(self, plan: dict[str, Any]) -> dict[str, Any]:
        self.buscador.olvidar()
        prestar = partial(prestamo.prestada, self.canal, self.carpeta)
        self.sesion = Sesion(Carga(plan, self.carpeta, self._anunciar), self.carpeta, prestar)
        self.sesion.al_elegir = self._al_elegir
        if self.buscador not in sys.meta_path:
            sys.meta_path.insert(0, self.buscador)
        _escribir(plan["anexos"], self.carpeta)
        return {}

    def _al_elegir(self, espacio: Espacio | None) -> None:
        sembrar()
        if espacio is not None:
            os.chdir(self.sesion.carga.carpeta_de(espacio.numero))

    def _anunciar(self, sentencia: Any) -> None:
        self._importando = False
        self.canal.enviar({"paso": sentencia})

    def _al_importar(self, nombre: str) -> None:
        if nombre == "datos":  # los del curso, que el estudiante tiene en su kit
            self.canal.enviar({"datos": True})
            _escribir(self.canal.esperar(), self.carpeta / ".curso")
            sys.path.insert(0, str(self.carpeta / ".curso"))
        elif not self._importando:
            self._importando = True
            self.canal.enviar({"importando": True})


def _escribir(archivos: dict[str, bytes], carpeta: Path) -> None:
    """Omite el que tenga un nombre que aquí no vale, o que se haría pasar por una biblioteca."""
    for nombre, datos in archivos.items():
        ruta = Path(os.path.normpath(carpeta / nombre))
        if ruta.is_relative_to(carpeta) and not (ruta.suffix == ".py" and es_biblioteca(ruta.stem)):
            try:
                ruta.parent.mkdir(parents=True, exist_ok=True)
                ruta.write_bytes(datos)
            except (OSError, ValueError) as error:
                if getattr(error, "errno", None) in _SIN_SITIO:
                    raise


def trabajar(
    conexion: socket.socket, carpeta: Path, confinamiento: Confinamiento, cupo: Cupo
) -> None:
    """Convierte este proceso en un trabajador. No vuelve."""
    try:
        os.chdir(carpeta)
        sys.argv[:] = [""]
        os.environ |= dict.fromkeys(_CARPETAS_PROPIAS, str(carpeta))
        tempfile.tempdir = str(carpeta)
        nulo = os.open(os.devnull, os.O_RDWR)
        confinamiento.aplicar(carpeta, cupo)
        for descriptor in (0, 1, 2):
            os.dup2(nulo, descriptor)
        os.closerange(3, conexion.fileno())  # nada de lo que tuviera abierto el lanzador
        os.closerange(conexion.fileno() + 1, 256)
        Servidor(Canal(conexion, responde=True), carpeta, confinamiento.legibles).servir()
    except CanalRoto:
        pass
    except BaseException:
        sys.excepthook(*sys.exc_info())
    finally:
        os._exit(0)
