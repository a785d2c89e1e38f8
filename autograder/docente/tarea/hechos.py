"""El contenido de `tarea.json`. Cambiar un campo de aquí pide otra versión y su migración."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from decimal import Decimal
from functools import cached_property
from typing import Any

from autograder.docente.calificacion.escala import Escala
from autograder.docente.personas import Persona
from autograder.docente.recepcion.estado_moodle import Estado

HEREDADO = "heredado"
"""La huella de un envío del que solo queda el resultado, porque su versión no los guardaba."""


@dataclass(frozen=True)
class Envio:
    """Unos archivos que alguien entregó, con lo que la descarga dice de ellos."""

    huella: str
    contenido: str = ""
    """Otra huella, que no mira los nombres de los archivos."""
    fecha: datetime | None = None
    numeros: tuple[int, ...] = ()
    """Los de sus adjuntos en Canvas, o el de su versión en Teams. Crecen con el tiempo."""
    tarde: bool = False
    """La plataforma lo marca como tardío, sin decir cuánto."""
    avisos: tuple[str, ...] = ()
    """Los leen el docente y el estudiante."""
    causa: str = ""
    """Por qué no se pudo leer."""
    fallo: bool = False
    """La causa fue de la máquina, y no de la entrega."""
    resultado: str = ""
    """En uno heredado, el JSON de su resultado."""
    dias: int = 0
    """En uno heredado, sus días de retraso."""
    es_el_heredado: bool = False
    """Son los archivos del envío heredado de su autor, al que sustituyen."""
    aparte: str = ""
    """La huella de lo que no se guarda: un texto escrito en la plataforma, o un PDF."""
    edicion: int = 0
    """En un intento, cuántas veces se ha visto cambiar `aparte`."""

    @property
    def version(self) -> str:
        """Lo que tenía delante quien decide o puntúa: esos archivos, y lo que iba aparte."""
        return f"{self.huella}+{self.edicion}" if self.edicion else self.huella


@dataclass(frozen=True)
class Recibida:
    """Lo que una descarga trae a nombre de una persona o de un grupo."""

    autor: Persona
    envios: tuple[Envio, ...]
    dudas: tuple[str, ...] = ()
    """Por qué podría no ser suya: nombres de `Causa`."""

    @property
    def clave(self) -> tuple[str, str]:
        """Identifica al autor de una descarga a otra."""
        return self.autor.plataforma, self.autor.id_plataforma or self.autor.estudiante


@dataclass(frozen=True)
class Descarga:
    """Un zip o una carpeta de entregas."""

    entregas: tuple[Recibida, ...]
    tarea: str = ""
    """El nombre de la tarea, si la plataforma lo pone."""
    avisos: tuple[str, ...] = field(default=(), compare=False)
    origen: str = field(default="", compare=False)
    """La huella de su ruta."""


@dataclass(frozen=True)
class Casilla:
    """Lo que una plataforma tenía como nota de alguien."""

    nota: Decimal | None = None
    fecha: datetime | None = None
    """Cuándo se tocó por última vez, si consta."""
    texto: str = ""
    """Lo que había en lugar de un número, como el «EX» de Canvas."""

    @property
    def exenta(self) -> bool:
        return self.texto.casefold() in ("ex", "excused", "exento", "justificado")


@dataclass(frozen=True)
class Participante:
    """Una fila de la hoja de Moodle."""

    persona: Persona
    estado: Estado = Estado()
    fecha: datetime | None = None
    """La de su entrega, en la zona horaria de quien descargó la hoja."""
    limite: datetime | None = None
    """Su fecha de entrega. Moodle solo escribe esa columna si alguien tiene una propia."""
    casilla: Casilla | None = None
    bloqueada: bool = False
    celdas: tuple[str, ...] = ()
    """Las que hay que devolverle a Moodle."""


@dataclass(frozen=True)
class Hoja:
    """La hoja de calificaciones de una tarea de Moodle."""

    participantes: dict[str, Participante]
    """Por su número."""
    maxima: Decimal = Decimal(100)
    cabecera: tuple[str, ...] = ()
    columna_de_nota: int = 0
    fecha_ilegible: str = ""
    """El error de la primera fecha de entrega que no se entiende. Solo importa si hay plazo."""

    def es_anterior_a(self, otra: Hoja) -> bool:
        """Si alguna de sus fechas de modificación lo es, y ninguna es posterior."""
        fechas = [
            par
            for n in self.participantes.keys() & otra.participantes.keys()
            for par in zip(self._fechas(n), otra._fechas(n), strict=True)
        ]
        return any(a < b for a, b in fechas) and not any(a > b for a, b in fechas)

    def _fechas(self, numero: str) -> list[str]:
        quien = self.participantes[numero]
        return [str(fecha or "") for fecha in (quien.fecha, quien.casilla and quien.casilla.fecha)]


@dataclass(frozen=True)
class Columna:
    """Una tarea en el libro de calificaciones de Canvas."""

    maxima: Decimal | None
    casillas: dict[str, Casilla]
    """Por el número de cada estudiante."""


@dataclass(frozen=True)
class Lista:
    """La lista de la clase. Si es el libro de Canvas, trae sus columnas, por su cabecera."""

    personas: tuple[Persona, ...]
    columnas: dict[str, Columna] = field(default_factory=dict)


@dataclass(frozen=True)
class Opciones:
    """Las que valen aunque no se repitan."""

    ajustes: str = ""
    """El texto de los que están en vigor."""
    ajustes_de_la_carpeta: str = ""
    """El de su `ajustes.toml`, para notar cuándo se edita."""
    es_copia: bool = False
    """Ese archivo lo escribió el corrector, y el docente no lo ha tocado."""
    con_otros: bool = False
    """Alguna vez se han dado con `--ajustes`."""
    unidades: tuple[str, ...] = ()
    temario: tuple[str, ...] = ()
    """Su ruta desde la carpeta de resultados, y la absoluta. Vacío si es el del paquete."""
    curso: tuple[str, ...] = ()
    """Las mismas dos rutas del curso de nbgrader, si las entregas vienen de uno."""
    tarea: str = ""
    sin_aislar: str = ""
    """La máquina en la que el docente aceptó calificar sin que el núcleo confine."""


@dataclass(frozen=True)
class Contexto:
    """Cómo estaba la entrega cuando apareció una decisión sobre ella."""

    paso: int
    huella: str
    """La de su último envío."""
    puntuada: str = ""
    """La del envío que contaba."""
    puntos: str = ""
    """Los que le daban sus funciones, como «9 de 12»."""
    resueltos: tuple[str, ...] = ()
    """Las claves de los motivos que la decisión resuelve."""
    efecto: str = ""
    """En un bloque de los ajustes, a quién y qué cifra da. Sigue igual al corregir su motivo."""


@dataclass(frozen=True)
class ErrorVisto:
    """Un error que le costó puntos a alguien. El libro busca los que se repiten."""

    funcion: str
    diagnostico: str = ""
    causa: str = ""


@dataclass(frozen=True)
class Publicada:
    """La nota que se le dio a un estudiante."""

    persona: Persona
    nota: Decimal | None = None
    estado: str = "calificada"
    causa: str = ""
    pagina: str = ""
    """Su ruta en la carpeta. Vacía si no entregó."""
    huella: str = ""
    puntuada: str = ""
    puntos: Decimal | None = None
    maximo: Decimal | None = None
    descuento: Decimal = Decimal(0)
    errores: tuple[ErrorVisto, ...] = ()
    a_mano: bool = False


@dataclass(frozen=True)
class Paso:
    """Lo que añadió una ejecución. Lo que no cambió en ella queda vacío."""

    opciones: Opciones | None = None
    descarga: Descarga | None = None
    hoja: Hoja | None = None
    lista: Lista | None = None
    sobrescribir: bool = False
    decisiones: dict[str, Contexto | None] = field(default_factory=dict)
    """Por su identificador. `None` si el docente la retiró."""
    funciones: tuple[str, ...] | None = None
    """Las que contaron."""
    escala: Escala | None = None
    notas: dict[str, Publicada | None] = field(default_factory=dict)
    """Por `estudiante`. `None` si su fila pasó a llamarse de otro modo."""
    subidas: dict[str, Decimal] = field(default_factory=dict)
    """Las notas escritas en `subir/`, por el número de cada uno en la plataforma."""


@dataclass(frozen=True)
class Legado:
    """Lo que hace falta para que una carpeta de la versión 1 dé las notas que daba."""

    pasos: int
    """Cuántos de los pasos escribió la migración."""
    ronda: int = 0
    """Qué casos secretos usó su primera descarga."""
    excepciones: dict[str, str] = field(default_factory=dict)
    """Por cada `nota` o `entregado` de los ajustes, la huella de la entrega de entonces."""
    ajenas: tuple[str, ...] = ()
    """Las excepciones que siguen en los ajustes, y eran de una tarea de `anteriores/`."""
    tajantes: tuple[str, ...] = ()
    """Las decisiones que anulaban por completo a las que sustituyen."""
    sin_ajustes: bool = False
    """Se calificó con un `--ajustes` del que no queda copia."""


@dataclass(frozen=True)
class Tarea:
    """Todos los pasos, del primero al último, y lo que queda en vigor tras ellos."""

    pasos: tuple[Paso, ...] = ()
    legado: Legado | None = None

    def con(self, paso: Paso) -> Tarea:
        """La tarea con un paso más."""
        return replace(self, pasos=(*self.pasos, paso))

    def sin_el_ultimo(self) -> Tarea:
        """La tarea como estaba antes de su último paso."""
        return replace(self, pasos=self.pasos[:-1])

    @property
    def recien_migrada(self) -> bool:
        """Si viene de la versión 1, y aún no se ha calificado con esta."""
        return self.legado is not None and len(self.pasos) == self.legado.pasos

    def lo_nuevo(self, paso: Paso) -> Paso:
        """El paso sin lo que solo repite lo último que se dio."""
        for campo in ("opciones", "descarga", "hoja", "lista"):
            if getattr(paso, campo) == self.ultima(campo):
                paso = replace(paso, **dict[str, Any]({campo: None}))
        return paso

    def todas(self, campo: str) -> Iterator[Any]:
        """Los valores de ese campo, en los pasos que lo traen."""
        return (valor for paso in self.pasos if (valor := getattr(paso, campo)) is not None)

    def ultima(self, campo: str) -> Any:
        """El último de ellos, o `None`."""
        return [None, *self.todas(campo)][-1]

    def _vigentes(self, campo: str) -> dict[str, Any]:
        juntos = {clave: valor for parte in self.todas(campo) for clave, valor in parte.items()}
        return {clave: valor for clave, valor in juntos.items() if valor is not None}

    @cached_property
    def opciones(self) -> Opciones:
        return self.ultima("opciones") or Opciones()

    @cached_property
    def descargas(self) -> list[Descarga]:
        return list(self.todas("descarga"))

    @cached_property
    def hojas(self) -> list[Hoja]:
        """De la más antigua a la más reciente. Si sus fechas no lo dicen, como fueron llegando."""
        hojas: list[Hoja] = []
        for hoja in self.todas("hoja"):
            if hoja not in hojas:
                posteriores = (i for i, otra in enumerate(hojas) if hoja.es_anterior_a(otra))
                hojas.insert(next(posteriores, len(hojas)), hoja)
        return hojas

    @cached_property
    def libros_de_canvas(self) -> list[dict[str, Columna]]:
        return [lista.columnas for lista in self.todas("lista") if lista.columnas]

    @cached_property
    def participantes(self) -> dict[str, Participante]:
        """Los de todas las hojas, cada uno como sale en la más reciente que lo trae."""
        return {n: quien for hoja in self.hojas for n, quien in hoja.participantes.items()}

    @cached_property
    def contextos(self) -> dict[str, Contexto]:
        return self._vigentes("decisiones")

    @cached_property
    def notas(self) -> dict[str, Publicada]:
        return self._vigentes("notas")

    @cached_property
    def subidas(self) -> dict[str, Decimal]:
        return self._vigentes("subidas")
