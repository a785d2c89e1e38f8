"""Lo que se calcula a partir de los hechos de una tarea. Nada de esto se guarda tal cual."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from datetime import datetime
from decimal import Decimal

from autograder.docente.marcas import Marca
from autograder.docente.motivos import Motivo
from autograder.docente.personas import Persona
from autograder.docente.recepcion.estado_moodle import Estado
from autograder.docente.tarea.hechos import Contexto, Envio
from autograder.entrega.archivos import Archivos
from autograder.resultado import Resultado
from autograder.texto import recortado

INFORME, AJUSTES, PLATAFORMA, NBGRADER = "informe", "ajustes", "plataforma", "nbgrader"


@dataclass(frozen=True)
class Correccion:
    """Lo que dijo el motor: un resultado, o la causa de que no lo haya."""

    resultado: Resultado | None = None
    causa: str = ""
    fallo: bool = False
    """La causa es del corrector o de la máquina, no de la entrega."""


@dataclass(frozen=True)
class Fechas:
    """Cuándo vencía el plazo de alguien y cuándo entregó, en el reloj de esa zona."""

    limite: datetime
    entrega: datetime | None
    zona: str


@dataclass(frozen=True)
class Anotado:
    """Lo que consta en el libro de nbgrader, que ya incluye lo manual y manda sobre el motor."""

    puntos: float
    penalizacion: float
    maximo: float
    dias_de_retraso: int
    a_mano: bool
    """Si alguien puso alguna puntuación en Formgrader."""
    completo: bool
    """Si no queda ninguna celda por puntuar."""
    fechas: Fechas | None = None
    """Las de la tarea que entregó con más retraso."""


@dataclass(frozen=True)
class Intento:
    """Una de las veces que un estudiante entregó."""

    envio: Envio
    leer: Callable[[], Archivos] = field(compare=False)
    """Puede lanzar `EntregaIlegible`."""
    paso: int = 0
    """En cuál de los de la tarea llegó."""
    fecha: datetime | None = None
    """Sin zona horaria, se entiende en la del curso."""
    estado: Estado | None = None
    """Lo que decía la hoja de Moodle de la entrega de esa fecha."""
    fecha_prestada: bool = False
    """La hoja no le da una propia, y lleva la de su intento anterior."""
    anotado: Anotado | None = None

    @property
    def es_borrador(self) -> bool:
        """Si subió los archivos a Moodle, pero no llegó a enviarlos."""
        return bool(self.estado and (self.estado.borrador or self.estado.reabierta))


@dataclass(frozen=True)
class Decision:
    """Lo que una persona dice de una nota. Solo cambia los campos que trae.

    Puede venir del informe o de la aplicación, de una `[[excepcion]]`, de una casilla de la
    plataforma o de nbgrader.
    """

    id: str
    estudiante: str
    fuente: str
    origen: str = field(default="", compare=False)
    """Cómo se nombra la fuente en un mensaje: su archivo, su autor o su plataforma."""
    nota: Decimal | None = None
    """Sustituye al cálculo, y a los puntos sumados antes."""
    puntos: Decimal | None = None
    """Se suman tras el descuento o, si ya tenía una nota puesta, a esa nota."""
    celdas: tuple[Marca, ...] = ()
    """Lo que da a algunas celdas de un cuaderno, o a algunas preguntas escritas."""
    deshace: bool = False
    """Vuelve a la nota calculada."""
    exenta: bool = False
    no_entregada: bool = False
    """Si se queda sin nota, cuenta como si no hubiera entregado."""
    prorroga: datetime | None = None
    quita_la_prorroga: bool = False
    entregado: datetime | None = None
    comentario: str | None = None
    """Lo lee el estudiante. Vacío, quita el que hubiera."""
    resuelve: tuple[str, ...] | None = None
    """Los motivos de revisión que da por vistos. `None` si no toca la revisión."""
    reabre: bool = False
    """Devuelve a revisión lo que ya se había dado por visto."""
    huella: str | None = None
    """En el informe, la de la entrega que se tenía delante; vacía si no había entregado."""
    escala: str = ""
    """En el informe, la escala en que se escribió la nota."""
    sustituye: tuple[str, ...] = ()
    """En el informe, las decisiones que ya se conocían al tomarla."""
    de_grupo: bool = field(default=False, compare=False)
    """Se tomó sobre todo un grupo, y esta es la copia de uno de sus miembros."""
    reparo: str = field(default="", compare=False)
    """Por qué podría no ser de este estudiante, o de esta tarea."""

    @property
    def clave(self) -> str:
        """Con la que la tarea guarda su `Contexto`."""
        return f"{self.fuente} {self.id} {self.estudiante}"

    def __str__(self) -> str:
        partes = [
            self.nota is not None and f"nota {self.nota}",
            self.puntos is not None and f"puntos {self.puntos}",
            *map(str, self.celdas),
            self.exenta and "eximir",
            self.no_entregada and "dejar sin nota",
            self.deshace and "volver a la nota calculada",
            self.reabre and "volver a revisión",
            self.prorroga and f"prórroga hasta el {self.prorroga:%Y-%m-%d}",
            self.quita_la_prorroga and "quitar la prórroga",
            self.comentario and f"«{recortado(self.comentario, 80)}»",
        ]
        sin_cambios = "dejar pendiente" if self.resuelve is None else "aceptar tal cual"
        return ", ".join(parte for parte in partes if parte) or sin_cambios


@dataclass(frozen=True)
class AjusteManual:
    """Algo decidido, tal como lo lee el estudiante. Sin `puntos` ni `nota`, es un comentario."""

    motivo: str
    puntos: Decimal = Decimal(0)
    nota: Decimal | None = None


@dataclass(frozen=True)
class Decidido:
    """Lo que queda en vigor de todas las decisiones sobre un estudiante."""

    ajustes: tuple[AjusteManual, ...] = ()
    """Si hay una nota puesta a mano, los puntos que traen se le suman."""
    prorroga: datetime | None = None
    entregado: datetime | None = None
    exenta: bool = False
    manda: Decision | None = None
    """La que sustituye al cálculo, si hay alguna."""
    del_informe: tuple[Decision, ...] = ()
    """Las del informe que siguen valiendo en algo, cada una con solo lo que sigue valiendo."""
    motivos: tuple[Motivo, ...] = ()
    """Por qué alguna no se aplica, o podría haber caducado."""
    marcas: dict[tuple[str, str], Marca] = field(default_factory=dict, compare=False)
    """Las que se aplican, por su celda y la huella de la respuesta."""

    @property
    def nota(self) -> Decimal | None:
        return next((a.nota for a in self.ajustes if a.nota is not None), None)

    @property
    def puntos(self) -> Decimal:
        return sum((ajuste.puntos for ajuste in self.ajustes), Decimal(0))


@dataclass(frozen=True)
class Entrega(Persona):
    """Un estudiante de la clase y lo que entregó, por sí mismo o con su grupo."""

    intentos: tuple[Intento, ...] = ()
    """Del primero al último."""
    otras_fichas: tuple[Persona, ...] = ()
    """Cómo figura en las descargas, en la hoja y en la lista."""
    autores: tuple[str, ...] = ()
    """Cada `estudiante` que han llevado en las descargas sus entregas, o las de su grupo."""
    id_de_grupo: str = ""
    """El número de su grupo en Moodle."""
    prorroga: datetime | None = None
    """La que tiene en Moodle."""
    limite: datetime | None = None
    """Su fecha de entrega en Moodle, si no es la de todos."""
    motivos: tuple[Motivo, ...] = ()
    """Por qué la entrega podría no ser suya."""
    motivos_de_orden: tuple[Motivo, ...] = ()
    """Por qué su último intento podría ser otro, o tener otra fecha."""

    @property
    def persona(self) -> Persona:
        """Quién es, sin lo que entregó."""
        return Persona(*(getattr(self, campo.name) for campo in fields(Persona)))

    @property
    def huella(self) -> str:
        """La de lo último que entregó, aunque sea ilegible. Vacía si no entregó."""
        return self.intentos[-1].envio.version if self.intentos else ""


@dataclass(frozen=True)
class Tramo:
    """Un paso del camino de los puntos a la nota, y lo que queda tras él: `valor` de `maximo`."""

    texto: str
    valor: Decimal
    maximo: Decimal


@dataclass(frozen=True)
class Calificacion:
    """Una fila de la tabla de notas."""

    entrega: Entrega
    intento: Intento | None = None
    """El que cuenta. `None` si no entregó."""
    correccion: Correccion = Correccion()
    decidido: Decidido = Decidido()
    nota: Decimal | None = None
    puntos: Decimal | None = None
    """Los del motor."""
    maximo: Decimal | None = None
    """Los que valen todas las funciones de la tarea."""
    finales: Decimal | None = None
    """Los puntos tras los pesos, el descuento y los ajustes."""
    dias_de_retraso: int = 0
    descuento: Decimal = Decimal(0)
    """El porcentaje de los puntos que se pierde por el retraso."""
    fechas: Fechas | None = None
    """De las que sale el retraso, si lo hay."""
    pasos: tuple[Tramo, ...] = ()
    """De los puntos a la nota, que es el último."""
    motivos: tuple[Motivo, ...] = ()
    """Los que siguen sin resolver. Con alguno, ni la nota ni la página salen en `subir/`."""
    resueltos: tuple[Motivo, ...] = ()
    intentos: tuple[Calificacion, ...] = ()
    """Lo que valdría cada uno si fuera el que cuenta. Vacío si solo hay uno."""
    conservada: Conservada | None = None
    contextos: dict[str, Contexto] = field(default_factory=dict)
    """El de cada decisión sobre él."""

    @property
    def revisar(self) -> list[str]:
        """El texto de cada motivo sin resolver."""
        return list(dict.fromkeys(motivo.texto for motivo in self.motivos))

    @property
    def con_nota_fijada(self) -> bool:
        """Si su nota se puso a mano, y los puntos de sus funciones no cuentan."""
        return self.decidido.nota is not None

    @property
    def estado(self) -> str:
        if self.motivos:
            return "revisar"
        if self.decidido.exenta:
            return "exenta"
        if self.intento is None:
            return "sin entrega"
        if self.nota is not None:
            return "calificada"
        no_entregada = any(decision.no_entregada for decision in self.decidido.del_informe)
        return "sin entrega" if no_entregada else "sin nota"

    @property
    def causa(self) -> str:
        """Qué hay que revisar, o por qué no tiene puntos."""
        if (manda := self.decidido.manda) and manda.exenta and not self.motivos:
            quien = "La plataforma" if manda.fuente == PLATAFORMA else "Su docente"
            return f"{quien} le exime de esta tarea."
        return " ".join(self.revisar) or (self.correccion.causa if self.intento else "No entregó.")


@dataclass(frozen=True)
class Conservada:
    """Una nota que alguien puso en la plataforma, y que la subida no toca."""

    en_plataforma: str
    calculada: Decimal | None
    """Sobre el máximo de la plataforma."""


@dataclass(frozen=True)
class Cambio:
    """Una nota que no es la que se había dado. `None` es «sin nota»."""

    estudiante: str
    nombre: str
    antes: Decimal | None
    ahora: Decimal | None
    motivo: str
