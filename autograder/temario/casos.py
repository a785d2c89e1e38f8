"""El formato de los casos, común a los públicos (congelados) y a los secretos (recién hechos)."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, Literal

from autograder.argumentos import tipo_de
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
    nombres: tuple[str, ...] = ()
    """Los de los últimos argumentos, que se pasan por su nombre."""
    tipos: tuple[str, ...] = ()
    """El `tipo_de` cada argumento, si alguno lo tiene. Se anota antes de que se pierda."""

    def __post_init__(self) -> None:
        if any(tipos := tuple(map(tipo_de, self.argumentos))):
            self.tipos = tipos

    @cached_property
    def llamada(self) -> dict[str, Any]:
        """Lo que viaja al trabajador: todo menos lo esperado."""
        argumentos = codificar(list(self.argumentos))
        llamada = {"argumentos": argumentos, "nombres": list(self.nombres), "veces": self.veces}
        return llamada | {"tipos": self.tipos} if self.tipos else llamada

    def por_nombre(self, parametros: list[str]) -> dict[str, Any]:
        """Cada argumento, en orden, con el nombre del parámetro que lo recibe."""
        posicionales = range(len(self.argumentos) - len(self.nombres))
        nombres = [
            parametros[i] if i < len(parametros) else f"argumento {i + 1}" for i in posicionales
        ]
        return dict(zip([*nombres, *self.nombres], self.argumentos, strict=True))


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
    a_demanda: tuple[str, ...] = ()
    """Los grupos costosos, que solo se ejecutan si una comprobación los pide."""
    densos: list[Caso] = field(default_factory=list)
    """Casos que reúnen las dificultades de varios grupos, para ahorrar llamadas."""
    cubiertos: tuple[str, ...] = ()
    """Esos grupos. Solo se ejecutan si la función falla un caso denso, para repartir los puntos."""
    contraste: dict[str, list[Caso]] = field(default_factory=dict)
    """Por grupo, otros que solo usa el diagnóstico. Solo los traen los casos públicos."""

    def a_json(self) -> Any:
        """Los casos como datos planos, sin los campos que conservan su valor por defecto."""
        datos = _campos(self)
        for campo in ("grupos", "contraste"):
            datos[campo] = {g: list(map(_campos, c)) for g, c in datos[campo].items()}
        return codificar(
            datos | ({"densos": list(map(_campos, self.densos))} if self.densos else {})
        )

    @classmethod
    def de_json(cls, plano: Any) -> Casos:
        """Lo contrario de `a_json`."""
        datos = decodificar(plano)
        for campo in ("grupos", "contraste"):
            datos[campo] = {
                g: [Caso(**c) for c in suyos] for g, suyos in datos.get(campo, {}).items()
            }
        densos = [Caso(**denso) for denso in datos.get("densos", ())]
        return cls(**datos | {"densos": densos})

    @property
    def previstos(self) -> list[Caso]:
        """Los que se piden de entrada: los densos, y los grupos no cubiertos ni a demanda."""
        aparte = (*self.cubiertos, *self.a_demanda)
        sueltos = (c for grupo, casos in self.grupos.items() if grupo not in aparte for c in casos)
        return [*self.densos, *sueltos]

    @property
    def todos(self) -> list[Caso]:
        """Los de todos los grupos, y los densos."""
        return [*(caso for grupo in self.grupos.values() for caso in grupo), *self.densos]


def _campos(objeto: Caso | Casos) -> dict[str, Any]:
    valores = {campo: getattr(objeto, campo.name) for campo in fields(objeto)}
    return {campo.name: v for campo, v in valores.items() if not _es(v, campo.default)}


def _es(valor: Any, defecto: Any) -> bool:
    return type(valor) is type(defecto) and valor == defecto


def caso(
    *argumentos: Any, esperado: Any = None, regla: Any = "igual", veces: Any = 1, **nombrados: Any
) -> Caso:
    """Una llamada con esos argumentos, por posición y por nombre. `Caso` explica las opciones."""
    return Caso((*argumentos, *nombrados.values()), esperado, regla, veces, tuple(nombrados))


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
    """Por grupo, los sellos de cometerlo junto con otro error. Con `+` delante, el grupo es
    posterior a aquel en que este ya se reconoce."""
