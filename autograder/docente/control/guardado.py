"""El contenido de `control.json`. Se corrige con la clave que se imprimió, cambie lo que cambie."""

from __future__ import annotations

from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import msgspec

from autograder.control.pagina import Hoja
from autograder.disco import reemplazar
from autograder.docente.calificacion.escala import Escala
from autograder.docente.personas import Persona
from autograder.docente.versionado import leer_versionado

ARCHIVO, VERSION = "control.json", 1
AUSENTE, EXENTO, EN_BLANCO = "NP", "EX", "x"
PUNTOS_ALTOS, CONTROL_BAJO = Fraction(4, 5), Fraction(2, 5)


@dataclass
class Examinado:
    """Un estudiante de la clase. Si no tiene `hoja`, la `causa` dice por qué."""

    persona: Persona
    nombre: str
    """Como se imprime: si hay otro igual, con algo que los distingue."""
    codigo: str
    """El de su hoja. Es distinto en cada convocatoria."""
    hoja: Hoja | None = None
    causa: str = ""
    huella: str = ""
    """La de la entrega de la que sale la hoja."""
    puntos: Decimal | None = None
    maximo: Decimal | None = None
    """Los de esa entrega."""
    letras: str = ""
    """Una por pregunta, o `AUSENTE` o `EXENTO`. Vacío si aún no se han anotado."""
    en_la_tabla: str = ""
    """Las que tenía en `respuestas.csv` la última vez que se leyó."""
    exento: bool = False
    """Si su `EXENTO` sale de una exención de la tarea, y no lo anotó nadie."""
    sustituidas: list[str] = field(default_factory=list)
    """Las letras que tuvo antes. Una tabla que las trae es anterior a su corrección."""

    def anotar(self, letras: str) -> None:
        """Pone esas en lugar de las que tenga."""
        if self.letras not in ("", letras, *self.sustituidas):
            self.sustituidas.append(self.letras)
        self.letras, self.exento = letras, False

    @property
    def clave(self) -> str:
        return "".join(pregunta.letra for pregunta in self.hoja.preguntas) if self.hoja else ""

    @property
    def aciertos(self) -> int | None:
        """`None` si no constan sus respuestas."""
        if self.letras in ("", AUSENTE, EXENTO):
            return None
        return sum(suya == buena for suya, buena in zip(self.letras, self.clave, strict=True))

    @property
    def funciones_falladas(self) -> list[str]:
        """Aquellas de las que falla alguna pregunta."""
        pares = zip(self.hoja.preguntas if self.hoja else (), self.letras, strict=False)
        return list(dict.fromkeys(p.funcion for p, letra in pares if letra != p.letra))

    @property
    def conviene_conversar(self) -> bool:
        """Si tiene muchos puntos en la tarea, y pocos aciertos en el control."""
        if self.aciertos is None or not self.puntos or not self.maximo:
            return False
        altos = Fraction(self.puntos) >= PUNTOS_ALTOS * Fraction(self.maximo)
        return altos and self.aciertos <= CONTROL_BAJO * len(self.clave)


@dataclass
class Control:
    """Una convocatoria del control de una tarea."""

    tarea: tuple[str, ...]
    """Las rutas de su carpeta de resultados."""
    convocatoria: int
    titulo: str
    escala: Escala
    clase: list[Examinado] = field(default_factory=list)
    identidad: str = ""
    """La de su tarea."""
    version: int = VERSION

    @property
    def con_hoja(self) -> list[Examinado]:
        return [quien for quien in self.clase if quien.hoja]

    def nota(self, quien: Examinado) -> Decimal | None:
        """Su proporción de aciertos, en la escala de la tarea. Fallar no resta."""
        if quien.aciertos is None:
            return None
        return self.escala.nota(Fraction(quien.aciertos, len(quien.clave)))


def es_un_control(carpeta: Path) -> bool:
    """Si `autograder control` ha escrito en esa carpeta."""
    return (carpeta / ARCHIVO).is_file()


def leer(carpeta: Path) -> Control:
    """El de esa carpeta."""
    return leer_versionado(carpeta / ARCHIVO, Control, VERSION, "Restáuralo, o elige otra carpeta.")


def guardar(control: Control, carpeta: Path) -> None:
    """Lo escribe de una vez."""
    reemplazar(carpeta / ARCHIVO, msgspec.json.encode(control), secreto=True)
