"""Lo que pide una orden `autograder calificar`, y cómo volver a escribirla con algún cambio."""

from __future__ import annotations

import os
import shlex
import subprocess
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from autograder.docente.tarea.cursos import es_un_curso
from autograder.errores import ErrorDeUso


@dataclass(frozen=True)
class Orden:
    """Cada campo es la opción del mismo nombre. La que no se dio queda vacía."""

    entregas: Path | None
    salida: Path
    ajustes: Path | None = None
    lista: Path | None = None
    moodle: Path | None = None
    tarea: str = ""
    temario: Path | None = None
    decisiones: tuple[Path, ...] = ()
    unidades: tuple[str, ...] = ()
    misma_tarea: bool = False
    sobrescribir: bool = False
    sin_aislar: bool = False
    son_sinteticas: bool = False
    """No es una opción: las entregas las ha escrito la demo, y no hace falta pedir permiso."""
    edicion: tuple[str, str] | None = None
    """No es una opción: el texto de los ajustes, antes y después de editarlos en la aplicación."""

    @property
    def entradas(self) -> list[Path]:
        """Los archivos del docente que el código de un estudiante no debe leer."""
        return [ruta for ruta in (self.entregas, self.ajustes, self.lista, self.moodle) if ruta]

    @property
    def es_de_un_curso(self) -> bool:
        """Si sus entregas son las de un curso de nbgrader."""
        return self.entregas is not None and es_un_curso(self.entregas)

    def en_otra_carpeta(self) -> Orden:
        """La misma orden, con una `--salida` que aún no existe."""
        base = self.salida if self.salida.name not in ("", "..") else self.salida.resolve()
        otras = (base.with_name(f"{base.name}-{numero}") for numero in count(2))
        return replace(self, salida=next(o for o in otras if not o.exists()), misma_tarea=False)

    def __str__(self) -> str:
        partes = [str(self.entregas)] if self.entregas else []
        for nombre, valor in vars(self).items():
            if valor and nombre not in ("entregas", "edicion"):
                valores = () if valor is True else valor if isinstance(valor, tuple) else (valor,)
                partes += [f"--{nombre.replace('_', '-')}", *map(str, valores)]
        return escrita("calificar", *partes)


def escrita(*argumentos: str) -> str:
    """Esa orden de `autograder`, lista para pegarla en la terminal de este sistema."""
    partes = ["autograder", *argumentos]
    return subprocess.list2cmdline(partes) if os.name == "nt" else shlex.join(partes)


class Pregunta(ErrorDeUso):
    """Con lo que una orden se para cuando no puede saber algo. Da la orden de cada respuesta."""

    def __init__(self, duda: str, respuestas: dict[str, Orden]) -> None:
        self.duda, self.respuestas = duda, respuestas
        lineas = [f"\n{respuesta}:\n  {orden}" for respuesta, orden in respuestas.items()]
        super().__init__(f"{duda} No he cambiado nada.{''.join(lineas)}")
