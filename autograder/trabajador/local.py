"""El transporte que no sale de este proceso: para el cuaderno abierto y para `pytest --pdb`.

No hay confinamiento, así que solo sirve para el código propio.
"""

from __future__ import annotations

import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from types import ModuleType
from typing import Any

from autograder.entrega.trabajo import Trabajo
from autograder.trabajador import apoyos
from autograder.trabajador.carga import Carga
from autograder.trabajador.ejecucion import sin_teclado
from autograder.trabajador.espacio import Espacio
from autograder.trabajador.figuras import cerrar_las_nuevas, figuras_abiertas
from autograder.trabajador.importacion import Buscador
from autograder.trabajador.plan import plan_de
from autograder.trabajador.sesion import Sesion
from autograder.trabajador.transporte import Ayudante, Mensaje, Transporte, sin_ayuda


class CargaLocal(Carga):
    """Lo que muestren o dibujen los otros cuadernos no aparece en el que está abierto."""

    def __init__(self, trabajo: Trabajo, carpeta: Path) -> None:
        super().__init__(plan_de(trabajo), carpeta, lambda sentencia: None)

    def con_limite(
        self, accion: Callable[[], None], donde: tuple[int, int]
    ) -> BaseException | None:
        abiertas = figuras_abiertas()
        with ExitStack() as pila:
            if "IPython" in sys.modules:
                from IPython.utils.capture import capture_output

                pila.enter_context(capture_output(stdout=False, stderr=False))
            error = super().con_limite(accion, donde)
        cerrar_las_nuevas(abiertas)
        return error


class Local(Transporte):
    """`carpeta` es la de los archivos, y `variables`, las del cuaderno abierto.

    Sin `silencio`, se ve lo que imprime la función y no hay plazos: es para el depurador.
    """

    def __init__(
        self, carpeta: Path, variables: dict[str, Any] | None = None, silencio: bool = True
    ) -> None:
        super().__init__()
        self.carpeta, self.variables, self.silencio = carpeta.resolve(), variables, silencio
        self._deshacer = ExitStack()

    @property
    def funcion(self) -> Any:
        """La del último pedido, tal como la escribió el estudiante."""
        return getattr(self._sesion.funcion, "_funcion", self._sesion.funcion)

    def close(self) -> None:
        self._deshacer.close()
        self.trabajo = None

    def _estrenar(self, trabajo: Trabajo) -> None:
        self._deshacer.close()
        if self.silencio:
            self._deshacer.enter_context(sin_teclado())
        carga = CargaLocal(trabajo, self.carpeta)
        # En Windows no se puede borrar un archivo que la función dejó abierto.
        temporal = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._sesion = Sesion(carga, Path(self._deshacer.enter_context(temporal)))
        self._sesion.silencio = self.silencio
        self._deshacer.callback(setattr, apoyos, "buscar", apoyos.buscar)
        self._deshacer.callback(apoyos.cambios.clear)
        if self.variables is None:
            sys.meta_path.insert(0, buscador := Buscador(lambda: carga))
            self._deshacer.callback(sys.meta_path.remove, buscador)
            self._deshacer.callback(buscador.olvidar)
        else:
            self._adoptar(carga, self.variables)

    def _adoptar(self, carga: Carga, variables: dict[str, Any]) -> None:
        """El cuaderno abierto pasa por un archivo ya ejecutado, y al cerrar queda como estaba."""
        antes = {nombre: variables[nombre] for nombre in carga.funciones if nombre in variables}
        self._deshacer.callback(variables.update, antes)
        espacio = carga.espacios[0, None] = Espacio(carga, 0, ModuleType("__main__"))
        espacio.variables = variables
        espacio.vigilar(None)

    def pedir(self, pedido: Mensaje, segundos: float, ayudante: Ayudante = sin_ayuda) -> Mensaje:
        return self._sesion.atender(pedido)
