"""Lo que comparten todas las páginas mientras la aplicación está abierta."""

from __future__ import annotations

import gc
import secrets
from contextlib import AbstractContextManager
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from autograder.docente.abrir import carpetas, llegadas
from autograder.docente.abrir.abierta import Abierta, por_publicar
from autograder.docente.abrir.cola import Cola, Encargo
from autograder.docente.abrir.llegadas import Llegada
from autograder.docente.abrir.recuerdos import Recuerdos
from autograder.docente.calificacion.salida import Salida
from autograder.docente.calificar import anotar, corregida
from autograder.docente.confianza import exigir_que_sea_propia
from autograder.docente.decisiones.historial import CambioDeAjustes, Entrada
from autograder.docente.descargas import Clase
from autograder.docente.informes.acta import Acta
from autograder.docente.tarea.orden import Orden
from autograder.errores import ErrorDeUso

PROPIA = ".abrir"
"""Lo que guarda la aplicación en la carpeta del periodo. Las notas no dependen de ello."""
_APERTURAS = 4
"""Las veces que se abre una tarea que cambia mientras se abre."""


class Sesion:
    """La aplicación sobre la carpeta de un periodo."""

    def __init__(self, raiz: Path, temario: Path | None = None, procesos: int = 1) -> None:
        """`temario` es el que se reparte, y el de las tareas nuevas."""
        if raiz.exists() and not raiz.is_dir():
            raise ErrorDeUso(f"{raiz} es un archivo: indica la carpeta del periodo.")
        raiz.mkdir(parents=True, exist_ok=True)
        self.raiz, self.temario, self.procesos = raiz.resolve(), temario, procesos
        self.cola, self.recuerdos = Cola(), Recuerdos(self.raiz / PROPIA)
        self.cumplidas: dict[str, Path] = {}
        """La tarea a la que fue a parar cada llegada."""
        self._abiertas: dict[Path, Abierta] = {}
        self._tareas: dict[str, Path] = {}

    def retomar(self) -> None:
        """Sigue con lo que quedó a medias la última vez."""
        for llegada in self.llegadas().values():
            if llegada.confirmada:
                self.confirmar(llegada)
            elif not llegada.trae_archivos:
                llegada.borrar()
        for carpeta in carpetas.buscar(self.raiz).tareas:
            if por_publicar(carpeta).exists():
                self.cola.encargar(*self._encargo_de_abrir(carpeta))

    def cerrar(self) -> None:
        """Deja escrito todo lo que se ha guardado."""
        self.cola.cerrar()
        for abierta in self._abiertas.values():
            abierta.cerrar()

    def tarea(self, identificador: str) -> Path | None:
        """La carpeta de la tarea que lo lleva."""
        if identificador not in self._tareas:
            tareas = carpetas.buscar(self.raiz).tareas
            self._tareas = {carpetas.identificador(carpeta): carpeta for carpeta in tareas}
        return self._tareas.get(identificador)

    def nombre_de(self, carpeta: Path) -> str:
        """Con el que se muestra una carpeta."""
        return carpeta.name if carpeta == self.raiz else carpeta.relative_to(self.raiz).as_posix()

    def abierta(self, carpeta: Path) -> Abierta:
        """La tarea como está en su carpeta. Si hay que corregirla y tarda, lanza `EnCurso`."""
        clave, titulo, abrir = self._encargo_de_abrir(carpeta)
        for _ in range(_APERTURAS):
            if (abierta := self._abiertas.get(carpeta)) and abierta.al_dia:
                break
            self.cola.resultado(clave, titulo, abrir)
        else:
            raise ErrorDeUso(f"Algo sigue escribiendo en {carpeta}: espera a que termine.")
        if abierta.sin_publicar:  # puede que ya hayan cerrado el archivo en Excel
            abierta.publicar_enseguida()
        return abierta

    def _encargo_de_abrir(self, carpeta: Path) -> tuple[str, str, Any]:
        clave, titulo = carpetas.identificador(carpeta), f"Abriendo {self.nombre_de(carpeta)}"
        return clave, titulo, partial(self._calificar, Orden(None, carpeta), None)

    def llegadas(self) -> dict[str, Llegada]:
        """Las que aún no se han cumplido ni descartado."""
        return llegadas.pendientes(self.raiz / PROPIA)

    def llegada(self, orden: Orden, **datos: Any) -> Llegada:
        """Una nueva, con esa orden."""
        return llegadas.crear(self.raiz / PROPIA, orden, **datos)

    def ensayar(self, llegada: Llegada, encargo: Encargo) -> Acta:
        """Las notas que daría. Lo que corrige queda guardado para cuando se confirme."""
        with self._corregida(llegada.orden, encargo) as (_, _, acta):
            return acta

    def _corregida(
        self, orden: Orden, encargo: Encargo
    ) -> AbstractContextManager[tuple[Salida, Clase, Acta]]:
        if carpetas.es_una_tarea(orden.salida):
            exigir_que_sea_propia(orden.salida)
        return corregida(orden, self.procesos, encargo.avisar)

    def confirmar(self, llegada: Llegada) -> None:
        """Empieza a calificar con su orden."""
        llegada.confirmada = True
        llegada.guardar()
        self.cola.encargar(*self._encargo_de(llegada))

    def cumplir(self, llegada: Llegada) -> None:
        """Lanza `EnCurso` mientras se califica, y después, su error si lo hubo."""
        self.cola.resultado(*self._encargo_de(llegada))

    def _encargo_de(self, llegada: Llegada) -> tuple[str, str, Any]:
        titulo = f"Calificando {self.nombre_de(llegada.orden.salida)}"
        return llegada.id, titulo, partial(self._calificar, llegada.orden, llegada)

    def _calificar(self, orden: Orden, llegada: Llegada | None, encargo: Encargo) -> None:
        if llegada and llegada.id in self.cumplidas:
            return
        with self._corregida(orden, encargo) as (salida, clase, acta):
            encargo.avisar(encargo.total, encargo.total)  # al cerrar, no se anota nada a medias
            clase = self._con_su_entrada(clase, llegada) if llegada else clase
            por_publicar(salida.carpeta).touch()
            acta = anotar(clase, acta, salida)
            if clase.decisiones.historial.entradas:
                clase.decisiones.historial.guardar(salida.carpeta)
            self._abiertas[orden.salida] = Abierta(salida, clase, acta)
        # Sin esto, el recolector de basura recorre cada poco las correcciones de toda la clase,
        # y con 500 estudiantes retrasa medio segundo la decisión que se esté guardando.
        gc.freeze()
        if llegada:
            self.cumplidas[llegada.id] = orden.salida
            llegada.borrar()

    def _con_su_entrada(self, clase: Clase, llegada: Llegada) -> Clase:
        """Anota en el historial los archivos que trae, o los ajustes que cambia."""
        historial, orden = clase.decisiones.historial, llegada.orden
        entrada = self.entrada(id=llegada.id, deshace=llegada.deshace)
        entrada.archivos = [] if orden.es_de_un_curso else [ruta.name for ruta in orden.entradas]
        if orden.edicion and not llegada.nueva:
            anterior = clase.tarea.sin_el_ultimo().opciones
            entrada.ajustes = CambioDeAjustes(*orden.edicion, anterior.unidades)
        repetida = any(otra.id == entrada.id for otra in historial.entradas)  # al retomarla
        if repetida or not (entrada.archivos or entrada.ajustes):
            return clase
        return replace(
            clase, decisiones=replace(clase.decisiones, historial=historial.con(entrada))
        )

    def entrada(self, **campos: Any) -> Entrada:
        """Una para el historial, de quien usa la aplicación y de ahora."""
        ahora = datetime.now().astimezone().replace(microsecond=0)
        entrada = Entrada(secrets.token_hex(8), self.recuerdos.autor, ahora)
        return msgspec.structs.replace(entrada, **campos)
