"""Las notas que alguien puso en Moodle o en Canvas, y que la subida no debe tocar.

Una nota de la plataforma solo es nuestra si, cuando se la ve, es la última que se escribió en
`subir/` para esa persona. Cualquier otra se conserva.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction

from autograder.docente.calificacion.escala import Escala, redondear
from autograder.docente.informes.formato import cifra
from autograder.docente.modelo import PLATAFORMA, Decision, Entrega
from autograder.docente.motivos import Causa, Motivo, motivo
from autograder.docente.personas import CANVAS, MOODLE
from autograder.docente.recepcion.lista import numero_de_tarea
from autograder.docente.tarea.hechos import Casilla, Paso, Tarea

Cuenta = tuple[str, str]
"""Una plataforma, y el número de alguien en ella."""


@dataclass(frozen=True)
class Puesta:
    """Una casilla de la plataforma que no llenó el corrector."""

    plataforma: str
    casilla: Casilla
    maxima: Decimal | None
    paso: int
    """En cuál se vio por primera vez."""
    ya_subida: bool = False
    """Ya estaba antes de la última subida, que quizá no se ha hecho."""
    desaparecida: bool = False
    """La última hoja no la trae, y no dice si es anterior o posterior a ella."""

    @property
    def texto(self) -> str:
        return self.casilla.texto if self.casilla.nota is None else cifra(self.casilla.nota)

    @property
    def exenta(self) -> bool:
        return self.casilla.exenta

    def decision(self, estudiante: str, escala: Escala) -> Decision:
        """La misma nota, en la escala de la tarea."""
        nota, comentario = self.casilla.nota, f"Nota puesta en {self.plataforma}."
        if nota is not None:
            proporcion = Fraction(nota) / Fraction(self.maxima or escala.maxima)
            nota = min(
                max(redondear(proporcion * Fraction(escala.maxima)), escala.minima), escala.maxima
            )
        if self.exenta:
            comentario = f"En {self.plataforma} se te exime de esta tarea."
        return Decision(
            *(self.texto, estudiante, PLATAFORMA, self.plataforma, nota),
            exenta=self.exenta,
            comentario=comentario,
        )

    def dudas(self, entrega: Entrega) -> list[Motivo]:
        """Por qué podría no ser la nota que debe contar."""
        ultimo, cuando = entrega.intentos[-1] if entrega.intentos else None, self.casilla.fecha
        if ultimo and ultimo.fecha and cuando:
            entrego_despues = str(ultimo.fecha) > str(cuando)
        else:  # si se ve a la vez que un reenvío, puede ser la del intento anterior
            pasos = [intento.paso for intento in entrega.intentos] or [0]
            entrego_despues = max(pasos) > self.paso or min(pasos) < max(pasos) == self.paso
        causas = {
            Causa.NOTA_ANTERIOR: entrego_despues and not self.exenta,
            Causa.NOTA_DESAPARECIDA: self.desaparecida,
            Causa.NOTA_DE_OTRA_SUBIDA: self.ya_subida,
            Causa.NOTA_SIN_CIFRA: self.casilla.nota is None and not self.exenta,
        }
        datos = {"plataforma": self.plataforma, "nota": self.texto}
        return [motivo(causa, self.texto, **datos) for causa, hay in causas.items() if hay]


def notas_puestas(tarea: Tarea, columna: str) -> dict[Cuenta, Puesta]:
    """Las que siguen en pie tras todos los pasos. `columna` es la de la tarea en Canvas."""
    celdas: dict[str, _Celda] = defaultdict(_Celda)
    # A un libro anterior pudo faltarle la fila de los máximos.
    maximas = {c: suya.maxima for libro in tarea.libros_de_canvas for c, suya in libro.items()}
    for i, paso in enumerate(tarea.pasos):
        vistas = list(_casillas(i, paso, columna, maximas.get(columna)))
        llegadas = [celdas[numero].ver(puesta) for numero, puesta in vistas]
        # Si llegó una subida, una casilla sin fecha que no cambió con ella se volvió a escribir.
        for numero, puesta in vistas:
            celdas[numero].tras_la_subida(max(llegadas), puesta)
        for celda in celdas.values() if paso.sobrescribir else ():
            if celda.ajena and (celda.ajena.desaparecida or not celda.ajena.exenta):
                celda.ajena = None
        for numero, nota in paso.subidas.items():
            celdas[numero].escritas.append((nota, i))
    return {(c.ajena.plataforma, numero): c.ajena for numero, c in celdas.items() if c.ajena}


def con_alguna_nota(tarea: Tarea) -> set[Cuenta]:
    """Quiénes tienen algo escrito en alguna columna de un libro de Canvas."""
    columnas = (columna for lista in tarea.todas("lista") for columna in lista.columnas.values())
    return {(CANVAS, n) for c in columnas for n, suya in c.casillas.items() if suya != Casilla()}


def _casillas(
    i: int, paso: Paso, columna: str, maxima: Decimal | None
) -> Iterator[tuple[str, Puesta]]:
    if hoja := paso.hoja:
        for numero, quien in hoja.participantes.items():
            if quien.casilla:
                yield numero, Puesta(MOODLE, quien.casilla, hoja.maxima, i)
    for cabecera, suya in paso.lista.columnas.items() if paso.lista else ():
        es_la_suya = numero_de_tarea(cabecera) == numero_de_tarea(columna)
        for numero, casilla in suya.casillas.items() if es_la_suya else ():
            yield numero, Puesta(CANVAS, casilla, suya.maxima or maxima, i)


@dataclass
class _Celda:
    """La historia de la casilla de una persona."""

    escritas: list[tuple[Decimal, int]] = field(default_factory=list)
    """Las notas escritas en `subir/` desde la última que se vio llegar, cada una con su paso."""
    vistas: list[Casilla] = field(default_factory=list)
    ajena: Puesta | None = None

    def ver(self, puesta: Puesta) -> int:
        """Anota lo que trae una hoja. Si acaba de llegar una nota nuestra, da su paso, o -1."""
        casilla, antes = puesta.casilla, self.vistas[-1] if self.vistas else Casilla()
        vacia = casilla.nota is None and not casilla.texto
        if (
            antes.fecha
            and (str(casilla.fecha or "") < str(antes.fecha))
            and (vacia or casilla.fecha)
        ):
            return -1  # la hoja es anterior a otra que ya se vio
        if self.ajena and not self._sustituida():
            vuelve = casilla != antes and not casilla.fecha and (vacia or casilla in self.vistas)
            self.ajena = replace(self.ajena, desaparecida=vuelve)
            if vuelve:
                return -1
        if casilla == antes:
            return -1
        self.vistas.append(casilla)
        notas = [nota for nota, _ in self.escritas]
        if vacia:
            self.ajena = None
        elif self.ajena and self.ajena.texto == puesta.texto and not self._sustituida():
            self.ajena = replace(self.ajena, casilla=casilla)  # un comentario cambia la fecha
        elif notas[-1:] == [casilla.nota] and self._escrita_despues_de_la_ajena():
            self.ajena, self.escritas = None, self.escritas[-1:]
            return self.escritas[0][1] if casilla.nota != antes.nota else -1
        else:
            repetida = self._sustituida() and casilla.nota in [c.nota for c in self.vistas[:-1]]
            self.ajena = replace(puesta, ya_subida=repetida or casilla.nota in notas[:-1])
        return -1

    def tras_la_subida(self, paso_subido: int, puesta: Puesta) -> None:
        casilla = puesta.casilla
        libre = self.ajena is None or self._sustituida()
        if self.escritas and libre and not casilla.fecha and casilla.nota is not None:
            nota, paso = self.escritas[-1]
            if nota != casilla.nota and paso <= paso_subido:
                self.ajena = replace(puesta, ya_subida=True)

    def _sustituida(self) -> bool:
        """Si el docente renunció a la ajena, y ya se escribió otra nota para subir en su lugar."""
        if not (self.ajena and self.escritas and self._escrita_despues_de_la_ajena()):
            return False
        return self.escritas[-1][0] != self.ajena.casilla.nota

    def _escrita_despues_de_la_ajena(self) -> bool:
        return self.ajena is None or self.escritas[-1][1] >= self.ajena.paso
