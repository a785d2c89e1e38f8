"""Un temario cargado: lo que el corrector sabe de un curso sin tener sus soluciones.

Sale de la carpeta `publico/` de cada unidad, que escribe `autograder generar`.
"""

from __future__ import annotations

import difflib
import json
import re
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from autograder.disco import leer_toml
from autograder.errores import ErrorDeUso
from autograder.texto import enumerar

if TYPE_CHECKING:
    from autograder.temario.casos import Casos, ErrorConocido

VARIABLE = "AUTOGRADER_TEMARIO"
"""Dice qué temario usar a los cuadernos que nbgrader ejecuta en la máquina del docente."""
PUBLICO = Path(__file__).resolve().parent / "publico"
"""Donde un kit lleva su temario. En el paquete completo no existe."""
VERSION = 1
_SIN_REPARTIR = ("recetas", "docente")
_MOTOR = PUBLICO.parents[1]
_INCLUIDO = _MOTOR.parent / "soluciones"


@dataclass(frozen=True)
class Unidad:
    """Una lección y sus ejercicios. Si es `opcional`, solo se corrige cuando se la nombra."""

    nombre: str
    titulo: str
    funciones: list[str]
    opcional: bool = False
    usa: list[str] = field(default_factory=list)
    """Las unidades anteriores que importa, directamente o a través de otra."""
    ensena: list[str] = field(default_factory=list)
    """Los diagnósticos que ayuda a entender."""
    datos: list[str] = field(default_factory=list)
    """Los archivos de `datos/` que no se reparten hasta que llega ella."""
    bibliotecas: list[str] = field(default_factory=list)
    """Las que importa su lección o admite su `unidad.toml`: usarlas no es un atajo."""
    modulos: dict[str, str] = field(default_factory=dict)
    """El código de cada módulo auxiliar que importa su lección."""


@dataclass(frozen=True)
class Funcion:
    """Un ejercicio."""

    nombre: str
    unidad: str
    parametros: list[str]
    pistas: list[str]
    segundos: float | None = None
    """Los de cada llamada, si el temario los fija."""
    memoria: int | None = None
    """En MB, si el temario la fija."""
    puntos: float | None = None
    """Solo si es una celda de un cuaderno de nbgrader. Los de una función están en sus pruebas."""
    a_mano: bool = False
    """Si es una celda que puntúa una persona."""


class Temario:
    """La carpeta de un curso. La da `autograder.cargar`, y se puede pasar a otro proceso."""

    de_cuadernos = False
    """Si tiene celdas de nbgrader. Entonces es un `TemarioDeCuadernos`, de `docente`."""

    def __init__(self, carpeta: Path) -> None:
        self.carpeta = carpeta
        self.firma = _firma(carpeta)
        """Cambia cuando `generar` reescribe algo."""
        self._leidos: dict[tuple[str, str], Any] = {}
        self._publicos: dict[str, Casos] = {}
        self._errores: dict[str, list[ErrorConocido]] = {}

    def __repr__(self) -> str:
        return f"Temario({str(self.carpeta)!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _abrir, (self.carpeta, self.firma)

    @cached_property
    def _portada(self) -> dict[str, Any]:
        return leer_toml(self.carpeta / "temario.toml")

    @property
    def titulo(self) -> str:
        """El de `temario.toml` o, sin él, el nombre de la carpeta."""
        return str(self._portada.get("titulo", self.carpeta.name))

    @property
    def dependencias(self) -> list[str]:
        """Los paquetes que sus lecciones necesitan, además de los del kit."""
        return list(self._portada.get("dependencias", []))

    @property
    def experimentos_retirados(self) -> str:
        """La huella de cada sentencia de un experimento de ediciones anteriores, con espacios."""
        return str(self._portada.get("experimentos_retirados", ""))

    @property
    def pandas(self) -> int | None:
        """En un kit, el primer número de la versión de pandas de quien lo escribió y califica."""
        return self._portada.get("pandas")

    @property
    def propio(self) -> bool:
        """Si es de un docente, y no el que trae el paquete. Un kit lo lleva anotado."""
        return bool(self._portada.get("propio", self.carpeta != _INCLUIDO))

    @property
    def datos(self) -> Path:
        """La carpeta de los datos que usan sus lecciones, exista o no."""
        return (_MOTOR.parent if self.carpeta in (_INCLUIDO, PUBLICO) else self.carpeta) / "datos"

    def archivos_de_datos(self) -> dict[str, bytes]:
        """Los de `datos/` que puede ver un estudiante: no, los de `recetas/` ni `docente/`."""
        rutas = (
            r.relative_to(self.datos.parent) for r in sorted(self.datos.rglob("*")) if r.is_file()
        )
        return {
            ruta.as_posix(): (self.datos.parent / ruta).read_bytes()
            for ruta in rutas
            if not any(p in _SIN_REPARTIR or p.startswith((".", "__py")) for p in ruta.parts)
        }

    def modulos(self, unidades: Iterable[str] = ()) -> dict[str, bytes]:
        """Los archivos auxiliares que importan las lecciones de esas unidades, o de todas."""
        suyos = (self.unidades[unidad].modulos for unidad in unidades or self.unidades)
        return {f"{n}.py": codigo.encode() for modulos in suyos for n, codigo in modulos.items()}

    @cached_property
    def unidades(self) -> dict[str, Unidad]:
        """En el orden del curso, con las opcionales."""
        nombres = en_orden(r.parents[1].name for r in self.carpeta.glob("*/publico/unidad.json"))
        leidas = {nombre: self._leer(nombre, "unidad") for nombre in nombres}
        return {
            nombre: Unidad(nombre, **datos | {"funciones": list(datos["funciones"])})
            for nombre, datos in leidas.items()
        }

    @cached_property
    def funciones(self) -> dict[str, Funcion]:
        """En el orden del curso, con las de las unidades opcionales."""
        return {
            nombre: Funcion(nombre, unidad, **datos)
            for unidad in self.unidades
            for nombre, datos in self._leer(unidad, "unidad")["funciones"].items()
        }

    @cached_property
    def preguntas(self) -> dict[str, str]:
        """El enunciado de la pregunta escrita de cada unidad que tiene una."""
        suyas = {} if self.de_cuadernos else self.unidades
        fichas = {unidad: leer_toml(self.carpeta / unidad / "unidad.toml") for unidad in suyas}
        return {unidad: f["pregunta"] for unidad, f in fichas.items() if "pregunta" in f}

    @cached_property
    def _nombres_de_unidad(self) -> dict[str, str]:
        """Cada unidad por su nombre y, si ninguna otra lo comparte, por su prefijo: `u2`."""
        prefijos = [unidad.partition("_")[0] for unidad in self.unidades]
        cortos = zip(prefijos, self.unidades, strict=True)
        return {p: u for p, u in cortos if prefijos.count(p) == 1} | {u: u for u in self.unidades}

    def seleccion(self, nombres: Iterable[str] = ()) -> list[str]:
        """Las funciones de esas unidades o con esos nombres; sin nombres, las no opcionales."""
        elegidas: set[str] = set()
        validos = {n: self.unidades[u].funciones for n, u in self._nombres_de_unidad.items()}
        validos |= {n.lower(): [n] for n in self.funciones}
        for escrito in nombres:
            if (nombre := Path(escrito.strip().lower()).stem) not in validos:
                parecido = difflib.get_close_matches(nombre, validos, 1, 0.3)
                duda = f" ¿Querías decir {parecido[0]}?" if parecido else ""
                raise ErrorDeUso(f"No hay ninguna unidad ni función llamada «{escrito}».{duda}")
            elegidas.update(validos[nombre])
        if elegidas:
            return [f for f in self.funciones if f in elegidas]
        return [f for u in self.unidades.values() if not u.opcional for f in u.funciones]

    def con_las_que_usan(self, unidades: Sequence[str]) -> list[str]:
        """Esas unidades y las anteriores que importan, sin las que no funcionan."""
        return self.elegir([*unidades, *(o for u in unidades for o in self.unidades[u].usa)])

    def elegir(self, unidades: Iterable[str] = ()) -> list[str]:
        """Las unidades que alguien nombró, en el orden del curso; sin nombres, todas."""
        elegidas = set()
        for escrito in (parte for nombre in unidades for parte in nombre.split(",") if parte):
            nombre = Path(escrito.strip().lower()).stem
            if nombre not in self._nombres_de_unidad:
                raise ErrorDeUso(
                    f"No sé qué unidad es «{escrito}». Son estas: {enumerar(self.unidades)}."
                )
            elegidas.add(self._nombres_de_unidad[nombre])
        return [u for u in self.unidades if u in elegidas or not elegidas]

    def anteriores(self, funcion: str, entre: Container[str]) -> list[str]:
        """De esas funciones, las que van antes en el curso: solo ellas pueden bloquearla."""
        orden = list(self.funciones)
        return [f for f in orden[: orden.index(funcion)] if f in entre]

    def plantilla(self, unidad: str, formato: str) -> str:
        """La unidad sin resolver, como `py` o como `ipynb`."""
        return str(self._leer(unidad, "plantillas")[formato])

    def publicos(self, funcion: str) -> Casos:
        """Los casos congelados de una función, que son los del kit."""
        from autograder.temario.casos import Casos

        if funcion not in self._publicos:
            datos = self._leer(self.funciones[funcion].unidad, "casos")[funcion]
            self._publicos[funcion] = Casos.de_json(datos)
        return self._publicos[funcion]

    def errores_conocidos(self, funcion: str) -> list[ErrorConocido]:
        """Qué devuelve con los casos públicos cada error catalogado de una función."""
        from autograder.temario.casos import ErrorConocido
        from autograder.valores import decodificar

        if funcion not in self._errores:
            datos = self._leer(self.funciones[funcion].unidad, "errores")[funcion]
            self._errores[funcion] = [ErrorConocido(**decodificar(error)) for error in datos]
        return self._errores[funcion]

    def comprobaciones(self, unidad: str) -> Path:
        """El archivo de pytest de una unidad. Si no tiene, uno vacío que escribe `generar`."""
        propio = self.carpeta / unidad / "comprobaciones.py"
        vacio = self.generado(unidad, "automaticas").with_suffix(".py")
        return propio if propio.exists() else vacio

    def generado(self, unidad: str, nombre: str) -> Path:
        """Dónde se guarda una parte de lo que `generar` saca de una unidad."""
        return self.carpeta / unidad / "publico" / f"{nombre}.json"

    def _leer(self, unidad: str, nombre: str) -> Any:
        if (unidad, nombre) not in self._leidos:
            guardado = json.loads(self.generado(unidad, nombre).read_bytes())
            self._leidos[unidad, nombre] = guardado["datos"]
        return self._leidos[unidad, nombre]


def en_orden(unidades: Iterable[str]) -> list[str]:
    """Por orden alfabético, con los números por su valor: `u2` va antes que `u10`."""
    return sorted(unidades, key=lambda u: re.sub(r"\d+", lambda n: n[0].zfill(9), u.lower()))


_abiertos: dict[Path, Temario] = {}


def _firma(carpeta: Path) -> list[tuple[int, int]]:
    estados = (ruta.stat() for ruta in sorted(carpeta.glob("*/publico/*.json")))
    return [(estado.st_mtime_ns, estado.st_size) for estado in estados]


def _abrir(carpeta: Path, firma: list[tuple[int, int]] | None = None) -> Temario:
    if carpeta not in _abiertos or firma not in (None, _abiertos[carpeta].firma):
        return releer(carpeta)
    return _abiertos[carpeta]


def releer(carpeta: Path) -> Temario:
    """Descarta lo que se había leído de esa carpeta."""
    _abiertos[carpeta] = Temario(carpeta)
    return _abiertos[carpeta]


def abrir(carpeta: Path) -> Temario:
    """El temario de esa carpeta tal como se generó, sin mirar si sus fuentes han cambiado."""
    carpeta = carpeta.expanduser().resolve()
    return _abrir(carpeta, _firma(carpeta))


def instalado() -> Temario:
    """El que trae el paquete o el kit. Lo piden las órdenes, que se lo pasan al motor."""
    return _abrir(PUBLICO if (PUBLICO / "temario.toml").exists() else _INCLUIDO)


def de_funciones(temario: Temario) -> Temario:
    """El mismo temario, para una orden que no sabe qué hacer con un cuaderno de nbgrader."""
    if temario.de_cuadernos:
        raise ErrorDeUso(
            f"{temario.carpeta} es una tarea de nbgrader, que sirve de --temario en generar, "
            "iniciar, calificar y gradescope. El estudiante la comprueba ejecutando sus celdas."
        )
    return temario


def es_de_un_kit(carpeta: Path) -> bool:
    """Si es la carpeta en que un kit guarda la parte pública de su temario."""
    return carpeta.resolve().parts[-3:] == PUBLICO.parts[-3:]
