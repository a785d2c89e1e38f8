"""El formato de los casos, común a los públicos (congelados) y a los secretos (recién hechos)."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

from autograder.valores import codificar, decodificar


@dataclass(eq=False)
class Caso:
    """Una llamada a la función, y lo que debe devolver."""

    argumentos: tuple[Any, ...]
    esperado: Any = None
    """Si el generador no lo da, es lo que devuelve la solución de referencia."""
    regla: Literal["igual", "entre", "uno_de", "libre"] = "igual"
    """`entre`: `esperado` es `(mínimo, máximo)`. `uno_de`: es la lista de resultados posibles.
    `libre`: no hay valor esperado y la comprobación juzga propiedades."""
    veces: int = 1
    """Cuántas llamadas seguidas se hacen con el mismo `rng`."""


@dataclass
class Casos:
    """Los casos de una función, por grupos."""

    grupos: dict[str, list[Caso]]
    """Del más básico, `valores`, a los casos límite."""
    partes: tuple[str, ...] = ()
    """Cómo se llama cada elemento de la tupla que devuelve la función."""
    puntos: float | None = None
    """Lo que vale una función sin comprobaciones escritas. Por defecto, un punto por grupo."""
    vocabulario: dict[str, Any] = field(default_factory=dict)
    """Lo que dicen los `diagnostico.toml` del temario. Solo lo traen los casos públicos."""

    def a_json(self) -> Any:
        """Los casos como datos planos."""
        grupos = {nombre: list(map(vars, grupo)) for nombre, grupo in self.grupos.items()}
        datos = vars(self) | {"grupos": grupos}
        return codificar({clave: valor for clave, valor in datos.items() if valor is not None})

    @classmethod
    def de_json(cls, plano: Any) -> Casos:
        """Lo contrario de `a_json`."""
        datos = decodificar(plano)
        grupos = {nombre: [Caso(**c) for c in casos] for nombre, casos in datos["grupos"].items()}
        return cls(**datos | {"grupos": grupos})


def caso(*argumentos: Any, **opciones: Any) -> Caso:
    """Una llamada con esos argumentos. Las opciones son los demás campos de `Caso`."""
    return Caso(argumentos, **opciones)


Proveedor = Callable[[str], Casos]


@dataclass
class ErrorConocido:
    """Lo que el kit sabe de una variante de un error: qué decir y qué devuelve."""

    nombre: str
    causa: str
    consejo: str
    salidas: dict[str, list[list[Any] | None]]
    """Por grupo y caso público, las salidas distintas que da: `None` si acierta, y una lista
    vacía si son demasiadas para anotarlas. Faltan los grupos que acierta enteros."""
    parejas: dict[str, str] = field(default_factory=dict)
    """Por grupo, las huellas de cometerlo junto con otro error. Con `+` delante, el grupo es
    posterior a aquel en que este ya se reconoce."""
