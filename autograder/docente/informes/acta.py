"""Todo lo que muestran los informes de una clase, y el nombre del archivo de cada estudiante."""

from __future__ import annotations

import hashlib
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property, lru_cache

from pathvalidate import sanitize_filename

from autograder.docente.calificacion.ajustes import Ajustes
from autograder.docente.modelo import Calificacion, Cambio
from autograder.docente.parecidos.busqueda import Parecido
from autograder.docente.recepcion.textos import clave
from autograder.docente.tarea.hechos import Hoja, Tarea
from autograder.temario import Temario, Unidad


@dataclass(frozen=True)
class ColumnaDeCanvas:
    """Dónde van las notas en el libro de calificaciones de Canvas."""

    titulo: str
    maxima: Decimal


@dataclass(frozen=True)
class Acta:
    """Una clase calificada."""

    filas: list[Calificacion]
    ajustes: Ajustes
    temario: Temario
    tarea: Tarea = field(default_factory=Tarea)
    columna: ColumnaDeCanvas | None = None
    avisos: list[str] = field(default_factory=list)
    alertas: list[str] = field(default_factory=list)
    """Lo que puede falsear las notas de toda la clase. Se muestra antes que nada."""
    protecciones_ausentes: list[str] = field(default_factory=list)
    cambios: list[Cambio] = field(default_factory=list)
    """Los de esta ejecución."""
    ultimos_cambios: list[Cambio] = field(default_factory=list)
    """Los de la última que cambió alguna nota."""
    parecidos: list[Parecido] = field(default_factory=list)
    """Los de toda la clase, también en el acta de una sección."""
    miradas: Mapping[str, int] = field(default_factory=dict)
    """De cada par, cuántas veces se ha marcado como visto o se ha devuelto a la lista."""
    conocidas: Mapping[str, set[str]] = field(default_factory=dict)
    """Por estudiante, los identificadores de las decisiones del informe, valgan o no."""
    seccion: str = ""
    """Si el acta es solo de una sección, cuál."""

    @property
    def en_nbgrader(self) -> bool:
        """Allí las notas, las prórrogas y los comentarios se ponen en Formgrader."""
        return bool(self.tarea.opciones.curso)

    @cached_property
    def parecidos_vistos(self) -> set[str]:
        """Las claves de los pares que ya no esperan una mirada."""
        return {par for par, veces in self.miradas.items() if veces % 2}

    @cached_property
    def distintivos(self) -> dict[str, str]:
        """Por cada estudiante que se llama como otro, un dato suyo que los distingue."""
        tocayos = defaultdict(list)
        for fila in self.filas:
            tocayos[clave(fila.entrega.nombre)].append(fila.entrega)
        distintivos: dict[str, str] = {}
        for iguales in (iguales for iguales in tocayos.values() if len(iguales) > 1):
            for dato in ("correo", "codigo", "id_plataforma", "estudiante"):
                suyos = {quien.estudiante: getattr(quien, dato) for quien in iguales}
                if len(set(suyos.values()) - {""}) == len(iguales):
                    break
            distintivos |= {
                e.estudiante: s for e in iguales if (s := suyos[e.estudiante]) != e.nombre
            }
        return distintivos

    @cached_property
    def hoja(self) -> Hoja | None:
        """La más reciente de Moodle, con las filas de las demás que tengan sus mismas columnas."""
        hojas = [hoja for hoja in self.tarea.hojas if hoja.cabecera]
        if not hojas:
            return None
        iguales = [
            h for h in hojas if (h.cabecera, h.maxima) == (hojas[-1].cabecera, hojas[-1].maxima)
        ]
        filas = {n: quien for h in iguales for n, quien in h.participantes.items() if quien.celdas}
        return replace(hojas[-1], participantes=filas)

    @cached_property
    def secciones(self) -> list[str]:
        """Las que tienen algún estudiante."""
        return sorted({seccion for fila in self.filas for seccion in fila.entrega.secciones})

    @cached_property
    def funciones(self) -> list[str]:
        """Las que cuentan, y las preguntas escritas."""
        return list(self.ajustes.ejercicios(self.temario))

    @cached_property
    def unidades(self) -> list[Unidad]:
        """Las que cuentan, cada una con solo sus funciones que cuentan."""
        ejercicios = self.ajustes.ejercicios(self.temario)
        return [
            replace(unidad, funciones=suyas)
            for unidad in self.temario.unidades.values()
            if (suyas := [nombre for nombre, de in ejercicios.items() if de == unidad.nombre])
        ]

    def de_la_seccion(self, seccion: str) -> Acta:
        """Lo que puede ver quien solo lleva esa sección. Los avisos pueden nombrar a otros."""
        filas = [fila for fila in self.filas if seccion in fila.entrega.secciones]
        suyos = {fila.entrega.estudiante for fila in filas}
        cambios = [cambio for cambio in self.ultimos_cambios if cambio.estudiante in suyos]
        return replace(self, filas=filas, seccion=seccion, avisos=[], ultimos_cambios=cambios)

    @cached_property
    def paginas(self) -> dict[str, str]:
        """Para cada estudiante que entregó, la ruta de sus archivos, sin extensión."""
        nombres = nombres_de_archivo(f.entrega.estudiante for f in self.filas if f.intento)
        return {estudiante: f"estudiantes/{nombre}" for estudiante, nombre in nombres.items()}

    def nombre_de(self, fila: Calificacion) -> str:
        """Su nombre y, si hay otro igual, su distintivo."""
        distintivo = self.distintivos.get(fila.entrega.estudiante)
        return f"{fila.entrega.nombre} ({distintivo})" if distintivo else fila.entrega.nombre

    def pagina_de(self, fila: Calificacion) -> str:
        """La ruta de su página. Vacía si no entregó."""
        return f"{self.paginas[fila.entrega.estudiante]}.html" if fila.intento else ""


def nombres_de_archivo(textos: Iterable[str]) -> dict[str, str]:
    """Un nombre de archivo distinto para cada texto: el propio texto, siempre que sirva."""
    usados: set[str] = set()
    nombres = {}
    for texto in sorted(textos):
        nombre = nombre_de_archivo(texto, "auto")
        # Windows y macOS no distinguen «Ana» de «ana»: un archivo pisaría al otro.
        if nombre != texto or _plegado(nombre) in usados:
            nombre += "-" + hashlib.sha256(texto.encode()).hexdigest()[:8]
        usados.add(_plegado(nombre))
        nombres[texto] = nombre
    return nombres


@lru_cache(maxsize=4096)
def nombre_de_archivo(texto: str, sistema: str = "universal") -> str:
    """El texto sin lo que no cabe en el nombre de un archivo."""
    visible = "".join(c for c in texto if c.isprintable())
    corto = visible.encode()[:180].decode(errors="ignore").lstrip(".")
    return str(sanitize_filename(corto, platform=sistema, fs_encoding="utf-8")) or "estudiante"


def _plegado(nombre: str) -> str:
    return unicodedata.normalize("NFC", nombre).casefold()
