"""La nota de cada estudiante en el periodo, y lo que dice de su marcha."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction

from autograder.docente.calificacion.escala import Escala, redondear
from autograder.docente.informes.formato import cifra
from autograder.docente.periodo.ajustes import AjustesDelPeriodo, ExcepcionDelPeriodo
from autograder.docente.periodo.personas import Identidad
from autograder.docente.periodo.tareas import TareaDelPeriodo
from autograder.docente.personas import Persona
from autograder.docente.tarea.hechos import Publicada
from autograder.texto import enumerar

_COMO_CUENTA = (
    "Se aceptó así, sin decir cómo cuenta aquí. En su ficha, ponle nota, déjala sin nota como no "
    "entregada o exímele."
)
_CAIDA = Fraction(1, 4)
Notas = dict[TareaDelPeriodo, Fraction]


@dataclass
class NotaEnTarea:
    """Un estudiante en una entrega."""

    tarea: TareaDelPeriodo
    guardada: Publicada | None
    nota: Fraction | None
    """En la escala del curso. La mínima si falta; `None` si está por decidir o no le cuenta."""
    falta: bool = False
    exenta: bool = False
    descartada: bool = False

    @property
    def por_decidir(self) -> bool:
        """Si su entrega espera una nota o una revisión."""
        if not self.guardada or self.falta or self.exenta:
            return False
        return self.guardada.nota is None or self.guardada.estado == "revisar"


@dataclass
class Repetido:
    """Un error que alguien comete en más de una entrega."""

    diagnostico: str
    causa: str
    funciones: list[str] = field(default_factory=list)
    tareas: list[str] = field(default_factory=list)


@dataclass
class FilaDelPeriodo:
    """Un estudiante en el periodo."""

    estudiante: str
    persona: Persona
    casillas: list[NotaEnTarea]
    nota: Decimal | None = None
    media: Decimal | None = None
    puntos: Decimal | None = None
    """El porcentaje de los puntos, con los mismos pesos y descartes que la nota."""
    puesta: str = ""
    """Si la nota no es su media, sino la de una excepción, la frase que lo dice."""
    bloque: int | None = None
    """La posición de esa excepción en los ajustes."""
    revisar: list[str] = field(default_factory=list)
    propuesta: Decimal | None = None
    """La nota que el docente puede dar por buena: la que le puso, aquí o en la plataforma."""
    en_la_plataforma: str = ""
    """Si está por revisar porque en una tiene otra nota, en cuál."""
    se_sube: bool = True
    """No, si una excepción lo deja fuera de la subida."""
    retenida: str = ""
    """Si su nota no se sube aunque no haya nada que revisar, la frase que dice por qué."""
    subida: dict[str, Decimal] = field(default_factory=dict)
    """La nota que va en el archivo de cada plataforma."""
    atraso: list[str] = field(default_factory=list)
    """Por qué parece que se está quedando atrás."""
    repetidos: list[Repetido] = field(default_factory=list)


def calcular_fila(
    quien: Identidad,
    tareas: Sequence[TareaDelPeriodo],
    excepcion: ExcepcionDelPeriodo,
    ajustes: AjustesDelPeriodo,
    escala: Escala,
) -> FilaDelPeriodo:
    """La media ponderada de sus notas. Si alguna está por decidir, queda sin nota."""
    casillas = [
        _casilla(quien, tarea, tarea.nombre in excepcion.exento, escala) for tarea in tareas
    ]
    fila = FilaDelPeriodo(excepcion.estudiante, quien.persona, casillas, revisar=list(quien.dudas))
    fila.se_sube = excepcion.subir
    pesos = {tarea: Fraction(ajustes.pesos.get(tarea.nombre, 1)) for tarea in tareas}
    cuentan = [casilla for casilla in casillas if pesos[casilla.tarea] and not casilla.exenta]
    for casilla in cuentan if excepcion.nota is None else ():  # ya no cambiarían su nota
        if (guardada := casilla.guardada) and casilla.por_decidir:
            que = "no tiene nota" if guardada.nota is None else "está por revisar"
            aceptada = guardada.estado == "sin nota" and not casilla.tarea.de_fuera
            frases = [f"Su entrega «{casilla.tarea.nombre}» {que}.", guardada.causa]
            fila.revisar.append(" ".join(filter(None, [*frases, _COMO_CUENTA * aceptada])))
    notas = {casilla.tarea: casilla.nota for casilla in cuentan if casilla.nota is not None}
    if cuentan and len(notas) == len(cuentan):
        quedan = _las_mejores(notas, pesos, max(1, len(notas) - ajustes.descartar))
        for casilla in cuentan:
            casilla.descartada = casilla.tarea not in quedan
        logro = _media({tarea: escala.proporcion(nota) for tarea, nota in quedan.items()}, pesos)
        fila.nota = fila.media = redondear(_media(quedan, pesos), escala.decimales)
        fila.puntos = redondear(100 * logro)
    if excepcion.nota is not None:
        media = "" if fila.nota is None else f"; su media es {cifra(fila.nota)}"
        fila.puesta = f"Nota puesta en los ajustes{media}."
        fila.nota, fila.bloque = excepcion.nota, excepcion.bloque
    if cuentan:
        fila.atraso, fila.repetidos = _atraso(fila, cuentan, escala), _repetidos(quien)
    elif fila.nota is None:
        fila.revisar.append("No le cuenta ninguna entrega, así que no tiene nota.")
    return fila


def _media(notas: Notas, pesos: Notas) -> Fraction:
    return sum((pesos[t] * nota for t, nota in notas.items()), Fraction(0)) / sum(
        pesos[t] for t in notas
    )


def _las_mejores(notas: Notas, pesos: Notas, cuantas: int) -> Notas:
    """Las que dan la media más alta, que con pesos no tienen por qué ser las notas más altas.

    Se queda con las que más suben una media dada, y repite con la nueva mientras mejore. Este
    método, el de Dinkelbach, llega al máximo sin probar todas las combinaciones.
    """
    mejores, media = Notas(), min(notas.values()) - 1
    while True:
        aportes = sorted(notas, key=lambda t: pesos[t] * (notas[t] - media))
        elegidas = {tarea: notas[tarea] for tarea in aportes[-cuantas:]}
        if (nueva := _media(elegidas, pesos)) <= media:
            return mejores
        mejores, media = elegidas, nueva


def _casilla(quien: Identidad, tarea: TareaDelPeriodo, exenta: bool, escala: Escala) -> NotaEnTarea:
    guardada = quien.filas.get(tarea)
    if exenta or (guardada and guardada.estado == "exenta"):
        return NotaEnTarea(tarea, guardada, None, exenta=True)
    if guardada and guardada.nota is not None:
        nota = escala.exacta(tarea.escala.proporcion(Fraction(guardada.nota)))
        return NotaEnTarea(tarea, guardada, nota)
    if quien.dudas or (guardada and guardada.estado != "sin entrega"):
        return NotaEnTarea(tarea, guardada, None)
    return NotaEnTarea(tarea, guardada, Fraction(escala.minima), falta=True)


def _atraso(fila: FilaDelPeriodo, casillas: list[NotaEnTarea], escala: Escala) -> list[str]:
    motivos, ultima = [], casillas[-1]
    faltan = [casilla.tarea.nombre for casilla in casillas if casilla.falta]
    if ultima.falta or len(faltan) > 1:
        motivos.append(f"No entregó {enumerar(faltan)}.")
    if fila.nota is not None and fila.nota < escala.aprobado:
        motivos.append("Va por debajo del aprobado.")
    antes = [c.nota for c in casillas[:-1] if c.nota is not None and not c.falta]
    if antes and ultima.nota is not None and not ultima.falta:
        media = sum(antes, Fraction(0)) / len(antes)
        if media - ultima.nota >= _CAIDA * Fraction(escala.maxima - escala.minima):
            de, a = (cifra(redondear(nota, escala.decimales)) for nota in (media, ultima.nota))
            motivos.append(f"Llevaba {de} de media, y en {ultima.tarea.nombre} saca {a}.")
    return motivos


def _repetidos(persona: Identidad) -> list[Repetido]:
    """Un mismo diagnóstico, aunque sea en otra función; o una función que sigue mal sin él."""
    errores: dict[str, Repetido] = {}
    for tarea, guardada in persona.filas.items():
        for visto in guardada.errores:
            llave = visto.diagnostico or f"?{visto.funcion}"
            sin_causa = f"El error `{llave}`." if visto.diagnostico else "Un error sin reconocer."
            error = errores.setdefault(llave, Repetido(llave, sin_causa))
            error.causa = visto.causa or error.causa
            error.funciones += [visto.funcion] * (visto.funcion not in error.funciones)
            error.tareas += [tarea.nombre] * (tarea.nombre not in error.tareas)
    return [error for error in errores.values() if len(error.tareas) > 1]
