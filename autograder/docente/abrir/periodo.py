"""El libro de la carpeta abierta: qué columnas tiene, y cómo se guarda."""

from __future__ import annotations

import tomllib
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from autograder.docente.abrir import carpetas
from autograder.docente.abrir.formulario import Valores, editar
from autograder.docente.abrir.sesion import Sesion
from autograder.docente.periodo.informe import Libro
from autograder.docente.periodo.libro import (
    calcular_libro,
    entradas_del_libro,
    escribir_libro,
    opciones_del_libro,
)
from autograder.docente.periodo.recuerdo import Recuerdo
from autograder.docente.periodo.tareas import nombrar
from autograder.docente.recepcion.textos import clave
from autograder.errores import ErrorDeUso

DE_FUERA = "notas de fuera"
"""La carpeta del libro en que se guardan las que se suben."""


class Periodo:
    """La carpeta del libro, y sus columnas: las que ya tenía y, tras ellas, las nuevas."""

    def __init__(self, sesion: Sesion) -> None:
        self.sesion = sesion
        raiz, halladas = sesion.raiz, carpetas.buscar(sesion.raiz)
        libres = (raiz / f"{carpetas.DEL_LIBRO}{f'-{n}' * (n > 1)}" for n in count(1))
        self.carpeta = next(iter(halladas.libros), None) or next(
            r for r in libres if not r.exists()
        )
        self.tareas = halladas.tareas
        es_de_aqui = sesion.recuerdos.leer("libro") == self._senas()
        controles = [c for tarea in self.tareas for c in carpetas.controles(tarea).values()]
        cuentan = [control for control in controles if (control / carpetas.EN_EL_LIBRO).exists()]
        quitadas = [r for t in halladas.apartadas for r in (t, *carpetas.controles(t).values())]
        tenia = [ruta for ruta in entradas_del_libro(self.carpeta) if ruta not in quitadas]
        de_fuera = sorted(ruta for ruta in self.carpeta.glob(f"{DE_FUERA}/*") if ruta.is_file())
        columnas = dict.fromkeys([*filter(Path.exists, tenia), *self.tareas, *cuentan, *de_fuera])
        self.columnas = nombrar(list(columnas)) if columnas else {}
        es_ajeno = bool(halladas.libros) and not es_de_aqui and tenia != list(columnas)
        self.por_confirmar = es_ajeno or not set(tenia) <= columnas.keys()
        """Si lo hizo la orden con otras columnas, o falta alguna: no se pisa sin preguntar."""

    def _senas(self) -> list[str]:
        """Cambian si la orden lo reescribe con otras columnas."""
        rutas = [self.carpeta, *entradas_del_libro(self.carpeta)]
        return [ruta.name for ruta in rutas]

    @property
    def texto(self) -> str:
        """El de los ajustes en vigor."""
        return opciones_del_libro(self.carpeta, list(self.columnas)).ajustes

    def valores(self) -> Valores:
        """Los del formulario, aunque les falte una columna nueva y el libro aún no salga."""
        datos: dict[str, Any] = {}
        with suppress(tomllib.TOMLDecodeError):
            datos = {clave(c): valor for c, valor in tomllib.loads(self.texto).items()}
        pesos = datos["pesos"] if isinstance(datos.get("pesos"), dict) else {}
        suyos = {f"pesos.{nombre}": peso for nombre, peso in pesos.items()}
        return suyos | {"descartar": datos.get("descartar"), "texto": self.texto}

    def calcular(self, texto: str | None = None) -> tuple[Libro, Recuerdo]:
        """El libro con las notas de este momento, y con esos ajustes o con los que tiene."""
        edicion = None if texto is None else (self.texto, texto)
        return calcular_libro(list(self.columnas.values()), self.carpeta, None, edicion)

    def libro(self) -> Libro:
        """Con los ajustes que tiene."""
        return self.calcular()[0]

    def editar(self, texto: str) -> None:
        """Lo guarda con esos ajustes."""
        self.guardar(*self.calcular(texto), editadas=True)

    def cotejar(self, exportaciones: Sequence[Path] = (), sobrescribir: bool = False) -> None:
        """Lo guarda, como la orden con `--plataforma` o con `--sobrescribir`."""
        rutas = list(self.columnas.values())
        self.guardar(*calcular_libro(rutas, self.carpeta, None, None, exportaciones, sobrescribir))

    def exigir_que_este_guardado(self) -> None:
        """Cambiarlo lo escribiría, y con `por_confirmar` eso lo decide antes el docente."""
        if self.por_confirmar:
            raise ErrorDeUso("No he cambiado nada: revisa y guarda antes este libro.")

    def quitar(self, nombre: str) -> None:
        """Lo guarda sin esa columna, y sin su peso."""
        del self.columnas[nombre]
        self.editar(editar(self.texto, self.valores(), {f"pesos.{nombre}": None}))

    def guardar(self, libro: Libro, recuerdo: Recuerdo, editadas: bool = False) -> None:
        """Lo escribe en su carpeta."""
        escribir_libro(libro, recuerdo, self.carpeta, editadas=editadas)
        self.sesion.recuerdos.guardar("libro", self._senas())
