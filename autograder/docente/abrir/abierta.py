"""Una tarea ya corregida y en memoria, para que una decisión no tenga que esperar al corrector."""

from __future__ import annotations

import threading
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from autograder.docente.calificacion.ajustes import AJUSTES
from autograder.docente.calificacion.salida import INTERNA, Salida, abrir_salida
from autograder.docente.calificar import anotar, filas_de, levantar_acta
from autograder.docente.decisiones.archivo import PATRON
from autograder.docente.decisiones.historial import HISTORIAL, Entrada
from autograder.docente.descargas import Clase
from autograder.docente.informes.acta import Acta
from autograder.docente.informes.escritura import archivos_de
from autograder.docente.modelo import Calificacion
from autograder.docente.tarea.opciones import ajustes_de
from autograder.docente.tarea.registro import REGISTRO
from autograder.errores import ErrorDeUso

_SEGUNDOS_ANTES_DE_PUBLICAR = 0.5
"""Escribir las páginas de toda la clase le quitaría tiempo a la respuesta."""


class Desfasada(ErrorDeUso):
    """Lo que se tenía delante al decidir ya no es lo que hay."""

    def __init__(self) -> None:
        super().__init__(
            "No se ha guardado: otra persona, otra pestaña o una orden acaba de cambiar esto. Mira "
            "cómo está ahora, y guarda otra vez si hace falta."
        )


class Abierta:
    """Un cambio queda en el registro antes de responder. Los informes se escriben justo después."""

    def __init__(self, salida: Salida, clase: Clase, acta: Acta) -> None:
        """Con la carpeta reservada, y el acta ya anotada."""
        self.carpeta, self.clase, self.acta = salida.carpeta, clase, acta
        self.candado = threading.RLock()
        """Lo toma quien comprueba un cambio, hasta que lo guarda."""
        self.sin_publicar = ""
        """Por qué los archivos de la carpeta no son los de esta acta."""
        self._firma = self._firmar() if self._sigue_como_se_leyo() else None
        self._archivos: tuple[Acta, dict[str, bytes]] | None = None
        self._espera: threading.Timer | None = None
        self._escribir(salida, self.archivos())

    def _sigue_como_se_leyo(self) -> bool:
        """Durante la corrección alguien pudo editar los ajustes, o dejar unas decisiones."""
        leidos = {archivo.nombre: archivo.datos for archivo in self.clase.decisiones.archivos}
        if leidos != {ruta.name: ruta.read_bytes() for ruta in self.carpeta.glob(PATRON)}:
            return False
        tenia = self.acta.tarea.opciones.ajustes_de_la_carpeta
        return bool(self.clase.curso) or ajustes_de(self.carpeta) == tenia

    def _firmar(self) -> list[object]:
        """Cambia si alguien toca, fuera de la aplicación, algo de lo que salen las notas."""
        rutas = [self.carpeta / nombre for nombre in (REGISTRO, HISTORIAL, AJUSTES)]
        rutas += sorted(self.carpeta.glob(PATRON))
        if corregido := self.clase.curso:
            libro = Path(corregido.curso.db_url.removeprefix("sqlite:///"))
            rutas += [libro, Path(corregido.curso.root, AJUSTES)]
        estados = ((ruta, ruta.stat()) for ruta in rutas if ruta.exists())
        return [(ruta, e.st_mtime_ns, e.st_size, e.st_ino) for ruta, e in estados]

    @property
    def al_dia(self) -> bool:
        """Si la carpeta sigue como la dejó la aplicación."""
        with self.candado:
            return self._firma == self._firmar()

    def _con(self, *entradas: Entrada) -> Clase:
        decisiones = self.clase.decisiones
        nuevas = replace(decisiones, historial=decisiones.historial.con(*entradas))
        return self.clase.con(nuevas, self.acta.tarea)

    def ensayar(self, entrada: Entrada, quienes: Collection[str] = ()) -> list[Calificacion]:
        """Las filas que quedarían al guardarla: las de esos estudiantes, o todas."""
        clase = self._con(entrada)
        entregas = [e for e in clase.entregas if e.estudiante in quienes or not quienes]
        return filas_de(replace(clase, entregas=entregas))

    def guardar(self, *entradas: Entrada) -> None:
        """Las añade al historial y anota las notas que salen."""
        with self.candado, abrir_salida(self.carpeta) as salida:
            if not self.al_dia:
                raise Desfasada
            if self.clase.curso:
                self._escribir_en_el_libro(entradas)
            clase = self._con(*entradas)
            acta = levantar_acta(clase, salida, self.acta)
            clase.decisiones.historial.guardar(self.carpeta)
            por_publicar(self.carpeta).touch()
            self.clase, self.acta = clase, anotar(clase, acta, salida)
            self._firma = self._firmar()
            self.publicar_enseguida()

    def publicar_enseguida(self) -> None:
        """Escribe los informes en la carpeta, sin hacer esperar a quien lo pide."""
        with self.candado:
            if self._espera:
                self._espera.cancel()
            self._espera = threading.Timer(_SEGUNDOS_ANTES_DE_PUBLICAR, self._publicar)
            self._espera.start()

    def _escribir_en_el_libro(self, entradas: Collection[Entrada]) -> None:
        from autograder.docente.integraciones.nbgrader import formgrader

        assert self.clase.curso
        historial = self.clase.decisiones.historial
        for entrada in entradas:
            formgrader.escribir(self.clase.curso, historial, historial := historial.con(entrada))

    def archivos(self) -> dict[str, bytes]:
        """Los informes y los archivos de subida, con las notas de este momento."""
        while (archivos := self._calcular(self.acta)) is None:
            pass  # se ha guardado otro cambio mientras se calculaban
        return archivos

    def _calcular(self, acta: Acta) -> dict[str, bytes] | None:
        if self._archivos and self._archivos[0] is acta:
            return self._archivos[1]
        archivos = {}
        for nombre, contenido in archivos_de(acta):
            with self.candado:  # cede el paso a un cambio que se esté guardando
                if self.acta is not acta:
                    return None
            archivos[nombre] = contenido
        self._archivos = acta, archivos
        return archivos

    def _publicar(self) -> None:
        """Si entretanto llega otro cambio, los escribirá ese."""
        acta = self.acta
        if (archivos := self._calcular(acta)) is None:
            return
        with self.candado:
            try:
                if self.acta is acta and self.al_dia:
                    with abrir_salida(self.carpeta) as salida:
                        if self.al_dia:
                            self._escribir(salida, archivos)
            except (ErrorDeUso, OSError) as error:
                self.sin_publicar = str(error)

    def _escribir(self, salida: Salida, archivos: dict[str, bytes]) -> None:
        try:
            salida.publicar(archivos.items())
        except ErrorDeUso as error:
            self.sin_publicar = str(error)
            por_publicar(self.carpeta).touch()
        else:
            self.sin_publicar = ""
            por_publicar(self.carpeta).unlink(missing_ok=True)

    def cerrar(self) -> None:
        """Espera a que los informes estén escritos."""
        if self._espera:
            self._espera.join()


def por_publicar(carpeta: Path) -> Path:
    """El archivo que existe mientras los informes de una tarea van por detrás de su registro."""
    return carpeta / INTERNA / "por_publicar"
