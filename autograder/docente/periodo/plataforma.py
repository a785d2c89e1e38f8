"""Lo que el libro sabe de su columna en Moodle o en Canvas, para no pisar lo que no subió él.

Una nota ajena deja su fila por revisar, y fuera de la subida, hasta que el docente la conserva o la
sustituye. No basta con que falte en otra exportación, que puede ser más antigua.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction

from autograder.docente.calificacion.escala import Escala, redondear
from autograder.docente.informes.formato import cifra
from autograder.docente.periodo.exportacion import Exportada, cuentas, de_canvas, huella
from autograder.docente.periodo.notas import FilaDelPeriodo
from autograder.docente.personas import CANVAS
from autograder.docente.tarea.hechos import Casilla, Columna


@dataclass(frozen=True)
class Ajena:
    """Una casilla que no llenó el libro."""

    casilla: Casilla
    maxima: Decimal | None = None
    """La de su columna, si consta."""
    exenta: bool = False
    """Es un `EX`, y sigue en la última exportación."""

    def nota(self, escala: Escala) -> Decimal | None:
        """En la escala del libro. `None` si no es un número."""
        if self.casilla.nota is None:
            return None
        sobre = Fraction(escala.maxima) / Fraction(self.maxima or escala.maxima)
        return redondear(Fraction(self.casilla.nota) * sobre)


@dataclass
class Plataforma:
    """Se guarda con el libro. Sus claves son las de `cuentas`."""

    subidas: list[dict[str, Decimal]] = field(default_factory=list)
    """Cada contenido que ha tenido `subir/`. No consta cuáles se importaron."""
    ajenas: dict[str, Ajena] = field(default_factory=dict)
    fechas: dict[str, int] = field(default_factory=dict)
    """La de la última exportación de Moodle que traía a cada uno."""
    titulo: str = ""
    """El del libro, cuando se anotó lo que sigue."""
    cabecera: str = ""
    maxima: Decimal | None = None
    """Con `cabecera`, las de su columna en Canvas, si ya se ha visto."""
    libros_vistos: list[str] = field(default_factory=list)
    """La huella de cada libro de Canvas, de los que guardan sus tareas, que ya se ha mirado."""

    def titular(self, titulo: str) -> None:
        """Con otro título, la subida va a otra columna, que aún no se ha visto."""
        if titulo != self.titulo:
            self.titulo, self.cabecera, self.maxima = titulo, "", None
            self.fechas, self.libros_vistos = {}, []

    def ver_libros(
        self, libros: Iterable[Mapping[str, Columna]], filas: Sequence[FilaDelPeriodo]
    ) -> None:
        """Mira cada uno de esos libros de Canvas, si no lo había hecho ya."""
        for columnas in libros:
            if (suya := huella(columnas)) not in self.libros_vistos:
                self.libros_vistos.append(suya)
                for exportada in de_canvas(columnas, self.titulo, self.cabecera):
                    self.ver(exportada, filas)

    def ver(self, exportada: Exportada, filas: Sequence[FilaDelPeriodo]) -> None:
        """Anota las casillas que no vienen de ninguna subida."""
        if exportada.cabecera:
            self.cabecera, self.maxima = exportada.cabecera, exportada.maxima
        self.fechas |= {c: max(f, self.fechas.get(c, 0)) for c, f in exportada.fechas.items()}
        # Cada sección tiene sus archivos, así que puede haber importado una subida distinta.
        de_cada_uno = {c: f.persona.secciones for f in filas for c in cuentas(f.persona).values()}
        secciones: dict[tuple[str, ...], dict[str, Casilla]] = defaultdict(dict)
        for cuenta, casilla in exportada.casillas.items():
            secciones[de_cada_uno.get(cuenta, ())][cuenta] = casilla
        propias = set[str]().union(*map(self._propias, secciones.values()))
        for cuenta, casilla in exportada.casillas.items():
            if cuenta not in propias and casilla != Casilla():
                self.ajenas[cuenta] = Ajena(casilla, exportada.maxima, casilla.exenta)
            elif cuenta in self.ajenas:
                self.ajenas[cuenta] = replace(self.ajenas[cuenta], exenta=False)

    def _propias(self, casillas: Mapping[str, Casilla]) -> set[str]:
        """Las que coinciden con la subida que explica más casillas, que será la que se importó.

        Quien no iba en esa subida puede tener la nota de cualquiera anterior.
        """
        anteriores: dict[str, set[Decimal]] = defaultdict(set)
        explicadas = []
        for subida in self.subidas:
            posibles = anteriores | {cuenta: {nota} for cuenta, nota in subida.items()}
            explicadas.append({c for c, suya in casillas.items() if suya.nota in posibles[c]})
            for cuenta, nota in subida.items():
                anteriores[cuenta].add(nota)
        mejor = max(map(len, explicadas), default=0)
        return set[str]().union(*(suyas for suyas in explicadas if len(suyas) == mejor))

    def sobrescribir(self) -> None:
        """Renuncia a las ajenas, salvo a las exenciones."""
        self.ajenas = {cuenta: ajena for cuenta, ajena in self.ajenas.items() if ajena.exenta}

    def cotejar(self, filas: Sequence[FilaDelPeriodo], escala: Escala) -> None:
        """Deja por revisar a quien tiene una nota ajena, y anota lo que se sube de los demás."""
        subida: dict[str, Decimal] = {}
        for fila in filas:
            suyas = cuentas(fila.persona)
            for plataforma, cuenta in suyas.items():
                if ajena := self.ajenas.get(cuenta):
                    _cotejar(fila, plataforma, ajena, escala)
            if fila.nota is not None and not (fila.revisar or fila.exenta):
                maximas = {CANVAS: self.maxima}
                fila.subida = {
                    p: escala.sobre(fila.nota, maximas.get(p) or escala.maxima) for p in suyas
                }
                subida |= {suyas[plataforma]: nota for plataforma, nota in fila.subida.items()}
        self.ajenas = {c: ajena for c, ajena in self.ajenas.items() if c not in subida}
        if subida and subida not in self.subidas[-1:]:
            self.subidas.append(subida)


def _cotejar(fila: FilaDelPeriodo, plataforma: str, ajena: Ajena, escala: Escala) -> None:
    nota = ajena.nota(escala)
    if ajena.exenta:
        fila.exenta = f"En {plataforma} figura como exento: su nota no se sube."
    elif nota is None or fila.nota is None or nota != redondear(Fraction(fila.nota)):
        fila.en_la_plataforma = True
        vista = f"«{ajena.casilla.texto}»" if nota is None else f"un {cifra(nota)}"
        if ajena.casilla.nota not in (None, nota):
            vista += f" ({cifra(ajena.casilla.nota)} sobre {cifra(ajena.maxima or escala.maxima)})"
        fila.revisar.append(f"En {plataforma} se le ha visto {vista} que no subió este libro.")
        if not escala.por_que_no_cabe(nota, fila.estudiante):
            fila.propuesta = nota
