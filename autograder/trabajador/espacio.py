"""Ejecuta un archivo de la entrega de arriba abajo, sentencia a sentencia."""

from __future__ import annotations

import builtins
import marshal
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from autograder.trabajador import magias
from autograder.trabajador.apoyos import Vigilada, enlace
from autograder.trabajador.reloj import Agotado

if TYPE_CHECKING:
    from types import ModuleType

    from autograder.trabajador.carga import Carga


class SentenciaCompilada(NamedTuple):
    sentencia: int
    codigo: bytes
    define: list[str]
    es_experimento: bool
    bajo_main: bool


class Espacio(dict[str, Any]):
    """Las variables de un archivo. Hace además de `builtins`: así sabe qué nombres le faltan."""

    def __init__(self, carga: Carga, numero: int, modulo: ModuleType) -> None:
        super().__init__(vars(builtins), **magias.incorporadas(self))
        self.carga, self.numero, self.modulo = carga, numero, modulo
        self.variables = vars(modulo)
        self.variables["__builtins__"] = self
        self.propias: dict[str, Vigilada] = {}
        """Las funciones del curso que define este archivo, y no solo importa."""
        self.fallos: dict[int, BaseException] = {}
        self.respaldo: dict[str, Any] = {}
        """Dónde buscar un nombre si el archivo se ejecutó solo hasta la mitad."""
        self.avisos_de_numpy: Any = np.geterr()
        self._invocables: dict[str, Any] = {}
        self._aplazados: list[SentenciaCompilada] = []
        self.terminado = self._reordenar = False

    def ejecutar(self, pasos: list[SentenciaCompilada], reordenar: bool = False) -> None:
        """Aplaza los experimentos intactos, y lo que falla por un nombre que aún no existe.

        Lo aplazado se ejecuta cuando una función lo echa en falta. Con `reordenar`, también
        cuando lo echa en falta otra sentencia.
        """
        self._reordenar = reordenar
        for paso in pasos:
            if paso.es_experimento or isinstance(self._dar(paso), NameError):
                self._aplazados.append(paso)
        pendientes = [paso for paso in self._aplazados if reordenar and not paso.es_experimento]
        while hechos := [p for p in pendientes if not isinstance(self._dar(p), NameError)]:
            pendientes = [paso for paso in pendientes if paso not in hechos]
        self.terminado = True
        for nombre in self.carga.funciones.keys() - self.propias.keys():
            self._rescatar(nombre, experimentos=False)
        for nombre, funcion in self._invocables.items():
            if not callable(self.variables.get(nombre)):  # como tras `f = f(x)` o `for f in …`
                self.variables[nombre] = funcion
        self.avisos_de_numpy = np.geterr()

    def conviene_reordenar(self, leidas: dict[str, str]) -> bool:
        """Si falló, por un nombre que sí se define, algo que puede afectar a quien lee eso."""
        de_experimentos = {n for p in self._aplazados if p.es_experimento for n in p.define}
        lee_datos = set(leidas.values()) - {"codigo"}
        for paso in self._aplazados:
            falta = getattr(self.fallos.get(paso.sentencia), "name", None)
            afecta = lee_datos or leidas.keys() & paso.define
            if falta in self.variables or (falta in de_experimentos and afecta):
                return True
        return False

    def _dar(self, paso: SentenciaCompilada) -> BaseException | None:
        antes = dict(self.variables)
        codigo, donde = marshal.loads(paso.codigo), (self.numero, paso.sentencia)
        error = self.carga.con_limite(lambda: exec(codigo, self.variables), donde)
        self.fallos.pop(paso.sentencia, None)
        if error is not None:
            self.fallos[paso.sentencia] = error
        if isinstance(error, Agotado):  # a medias, dependería de la máquina
            self.variables.clear()
            self.variables.update(antes)
        self.vigilar(paso.sentencia)
        return error

    def vigilar(self, sentencia: int | None) -> None:
        """Envuelve cada función del curso recién definida, antes de que nadie guarde un alias."""
        for nombre in self.carga.funciones.keys() & self.variables.keys():
            valor = self.variables[nombre]
            if callable(valor) and valor is not self._invocables.get(nombre):
                if not (isinstance(valor, Vigilada) and valor._nombre == nombre):
                    parametros = self.carga.funciones[nombre]["parametros"]
                    valor = Vigilada(nombre, valor, (self.numero, sentencia), parametros)
                self.variables[nombre] = self._invocables[nombre] = valor
                if valor._origen:
                    self.propias[nombre] = valor

    def _rescatar(self, nombre: str, experimentos: bool) -> None:
        """Ejecuta la última sentencia aplazada que da valor a ese nombre, sin pisar otros."""
        for i, paso in reversed(list(enumerate(self._aplazados))):
            if nombre in paso.define and (experimentos or not paso.es_experimento):
                del self._aplazados[i]
                presentes = {n: self.variables[n] for n in paso.define if n in self.variables}
                if isinstance(self._dar(paso), NameError):
                    self._aplazados.insert(i, paso)
                self.variables.update(presentes)
                self.carga.anunciar(None)
                return

    def __missing__(self, nombre: str) -> Any:
        if nombre not in self.carga.funciones:
            self._rescatar(nombre, experimentos=self.terminado or self._reordenar)
        elif self.terminado or self.numero not in self.carga.funciones[nombre]["archivos"]:
            return enlace(nombre)  # sin su `import`, o tras una plantilla
        return self.variables[nombre] if nombre in self.variables else self.respaldo[nombre]
