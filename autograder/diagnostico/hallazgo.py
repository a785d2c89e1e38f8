"""Lo que devuelve cada forma de diagnosticar, y el dictamen que los reúne."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from autograder.resultado import Evidencia, Linea, Lugar
from autograder.temario.casos import Caso

MODIFICA = "modifica_argumento"
"""El nombre con que las comprobaciones dicen que la función cambia un argumento."""


@dataclass(frozen=True)
class Hallazgo:
    """Un error reconocido, con lo que se le dice de él al estudiante."""

    nombre: str | None
    causa: str
    """Una frase que vale para cualquiera que cometa este error."""
    consejo: str = ""
    observado: str = ""
    """Lo que se vio en esta función, con la entrada que se muestra."""
    evidente: bool = False
    """Si lo observado ya dice la causa, y repetirla sobraría."""
    vago: bool = False
    """Si describe el síntoma y no la causa, de modo que vale la pena seguir buscando."""
    lineas: tuple[Linea, ...] = ()
    """Las que hay que cambiar, si se saben."""
    catalogado: bool = False
    """Si lo escribió el autor del temario para este error."""

    @property
    def texto(self) -> str:
        """Lo observado, la causa y el consejo."""
        causa = "" if self.evidente else self.causa
        return " ".join(filter(None, (self.observado, causa, self.consejo)))

    def sin_lo_observado(self) -> Hallazgo:
        """Solo la causa y el consejo, para decirlos junto a otra entrada u otro código."""
        return replace(self, observado="", evidente=False)

    def con_su_causa(self, causa: Hallazgo) -> Hallazgo:
        """Este síntoma conserva su nombre, si lo tiene, y cambia su consejo por lo que lo causa."""
        if self.nombre:
            repite = self.nombre == causa.nombre and causa.observado and causa.consejo
            consejo = replace(causa, evidente=causa.evidente or bool(repite)).texto
            return replace(self, consejo=consejo, lineas=causa.lineas or self.lineas, vago=False)
        visto = SIN_CAUSA.observado if self.consejo == SIN_CAUSA.consejo else self.observado
        return replace(causa, observado=f"{self.causa or visto} {causa.observado}".strip())


SIN_CAUSA = Hallazgo(
    None,
    "",
    "No reconozco la causa: repite este caso a mano, línea a línea, y compáralo con tu código.",
    "El resultado no es el esperado.",
    vago=True,
)
SIN_RETURN = Hallazgo(
    "falta_return",
    "Tu función devuelve None.",
    "Mira por dónde sale con esta entrada, y qué devuelve ahí.",
    vago=True,
)


@dataclass
class Dictamen:
    """Lo que se le dice al estudiante de una función que falla."""

    hallazgo: Hallazgo
    evidencia: Evidencia | None = None
    lugar: Lugar | None = None
    """Dónde salta la excepción, si la hay."""
    impreso: str = ""
    otros: list[Hallazgo] = field(default_factory=list)
    """Lo que quedará por arreglar después."""
    caso: Caso | None = None
    """El de la `evidencia`."""

    @property
    def nombres(self) -> list[str]:
        """Los de todos los errores reconocidos."""
        return list(dict.fromkeys(h.nombre for h in (self.hallazgo, *self.otros) if h.nombre))

    @property
    def lineas(self) -> list[Linea]:
        """Las que señala algún hallazgo."""
        return list(dict.fromkeys(x for h in (self.hallazgo, *self.otros) for x in h.lineas))

    @property
    def texto(self) -> str:
        """La explicación, con un párrafo por error."""
        if not self.otros:
            return self.hallazgo.texto
        parrafos = [f"{i}) {h.texto}" for i, h in enumerate((self.hallazgo, *self.otros), 1)]
        return "\n".join(["Hay más de una cosa que arreglar; empieza por la primera.", *parrafos])
