"""El resultado de corregir una entrega. Todo informe es una forma de mostrarlo."""

from __future__ import annotations

from dataclasses import dataclass, field, is_dataclass
from typing import Any, Literal

from autograder.errores import ErrorDeUso

VERSION = 1

Estado = Literal["bien", "mal", "pendiente", "bloqueada"]
MARCAS = {"bien": "✓", "mal": "✗", "bloqueada": "◐", "pendiente": "·"}
POR_ESCRIBIR, AUSENTE = "Aún está por escribir.", "No está en la entrega."
_SOLO_SI_LOS_HAY = {"a_mano", "respuesta", "figuras", "cuadernos", "lineas", "bucle", "vueltas"}
"""Los campos del JSON que casi ningún resultado usa."""
ANCHO_DE_UNA_TABLA = 66
"""Los caracteres que caben en una terminal, tras su margen."""


@dataclass(frozen=True)
class Lugar:
    """Una línea del trabajo del estudiante. En un cuaderno se cuenta dentro de su celda."""

    archivo: str
    linea: int
    celda: int | None = None
    comienzo: str = ""
    """Cómo empieza la celda: Jupyter no muestra su número. En el cuaderno abierto no hay más."""

    def __str__(self) -> str:
        if self.celda is None and not self.comienzo:
            return f"{self.archivo}:{self.linea}"
        celda = ["celda", self.celda, self.comienzo and f"«{self.comienzo}»"]
        partes = [self.archivo, " ".join(map(str, filter(None, celda))), f"línea {self.linea}"]
        return ", ".join(filter(None, partes))


@dataclass(frozen=True)
class Linea:
    """Una línea que se le señala al estudiante, con su texto."""

    lugar: Lugar
    codigo: str

    def __str__(self) -> str:
        return f"{self.lugar.linea} | {self.codigo}"


@dataclass
class Evidencia:
    """Una llamada que falla, con lo obtenido junto a lo esperado."""

    entrada: list[str]
    """Un argumento por elemento: `y = [1, 0]`."""
    filas: list[list[str]] = field(default_factory=list)
    """Filas de tres textos: qué es, lo tuyo y lo esperado."""
    serie: str = ""
    """Si un gráfico ayuda, el nombre de lo que guardan `tuyo` y `esperado`."""
    tuyo: list[float | None] = field(default_factory=list)
    esperado: list[float | None] = field(default_factory=list)
    traza: list[str] = field(default_factory=list)
    """Si hubo una excepción: las líneas del estudiante por las que pasó, con sus valores."""
    bucle: str = ""
    """Si ayuda verlo vuelta a vuelta, cuál es el bucle: `la línea 4`."""
    vueltas: list[list[str]] = field(default_factory=list)
    """Los nombres de sus variables y, debajo, lo que valen al acabar cada vuelta."""

    def lineas(self) -> list[str]:
        lineas = self.traza + [f"Con {argumento}" for argumento in self.entrada[:1]]
        lineas += [f"    {argumento}" for argumento in self.entrada[1:]]
        if self.filas:
            tabla = [["", "tuyo", "esperado"], *self.filas]
            a, b, c = (max(len(fila[i]) for fila in tabla) for i in range(3))
            if a + b + c <= ANCHO_DE_UNA_TABLA:
                lineas += [f"{que:<{a}}   {tuyo:>{b}}   {bueno:>{c}}" for que, tuyo, bueno in tabla]
            else:
                for que, tuyo, bueno in self.filas:
                    lineas += [f"{que}:", f"    tuyo      {tuyo}", f"    esperado  {bueno}"]
        if self.vueltas:
            anchos = [max(map(len, columna)) for columna in zip(*self.vueltas, strict=True)]
            lineas.append(f"Tus variables, vuelta a vuelta, en el bucle de {self.bucle}:")
            lineas += ["  ".join(map(str.ljust, fila, anchos)).rstrip() for fila in self.vueltas]
        return lineas


@dataclass(frozen=True)
class Comprobacion:
    """Una de las comprobaciones de una función, con los puntos que dio."""

    etiqueta: str
    puntos: float
    maximo: float


@dataclass
class ResultadoFuncion:
    """El estado de una función, sus puntos y lo que se le dice al estudiante."""

    unidad: str
    estado: Estado
    puntos: float
    maximo: float
    explicacion: str = ""
    """La causa y qué hacer, en prosa."""
    diagnostico: str | None = None
    causa: str = ""
    """El diagnóstico en una frase, igual para todos los que cometen ese error."""
    evidencia: Evidencia | None = None
    lugar: Lugar | None = None
    """Si falla, la línea que hay que mirar, o nada si no se sabe. Si no, la de la definición."""
    codigo: str = ""
    """La definición que se corrigió, tal como la escribió el estudiante."""
    inicio: Lugar | None = None
    """Dónde empieza `codigo`."""
    comprobaciones: list[Comprobacion] = field(default_factory=list)
    bloqueada_por: list[str] = field(default_factory=list)
    consejos: list[str] = field(default_factory=list)
    """Observaciones que no restan puntos."""
    diagnosticos: list[str] = field(default_factory=list)
    """Todos los errores reconocidos, en el orden en que conviene arreglarlos."""
    dudas: list[str] = field(default_factory=list)
    """De las `dudas` del resultado, las que son sobre esta función."""
    a_mano: bool = False
    """Si es una celda de un cuaderno, y sus puntos los pone una persona."""
    respuesta: str = ""
    """Lo que escribió en esa celda, con lo que imprime."""
    figuras: list[str] = field(default_factory=list)
    """Sus imágenes, como direcciones `data:`."""
    lineas: list[Linea] = field(default_factory=list)
    """La de `lugar` y las demás que hay que mirar, con su texto."""

    def __post_init__(self) -> None:
        if self.diagnostico and not self.diagnosticos:
            self.diagnosticos = [self.diagnostico]

    @property
    def por_puntuar(self) -> bool:
        return self.a_mano and self.estado == "pendiente"

    @property
    def escrita(self) -> bool:
        """Si el estudiante la ha trabajado."""
        return self.a_mano or self.estado != "pendiente"

    @property
    def citadas(self) -> list[str]:
        """Las líneas señaladas, salvo las que ya muestra la traza de una excepción."""
        traza = self.evidencia.traza if self.evidencia else []
        return [str(x) for x in self.lineas if x.codigo and f"  > {x.codigo}" not in traza]

    @property
    def mensaje(self) -> str:
        """Todo lo que lee el estudiante, como texto."""
        evidencia = self.evidencia.lineas() if self.evidencia else []
        return "\n".join([self.explicacion, *self.citadas, *evidencia, *self.consejos])


@dataclass(frozen=True)
class Senal:
    """Algo que el docente querrá saber y que no cambia los puntos."""

    tipo: Literal["biblioteca", "denegado", "manipulacion"]
    funcion: str
    detalle: str


@dataclass
class Resultado:
    """La corrección de una entrega, función por función."""

    funciones: dict[str, ResultadoFuncion]
    avisos: list[str] = field(default_factory=list)
    """Sobre la entrega: qué archivo se usó cuando competían dos."""
    ilegibles: list[str] = field(default_factory=list)
    """Archivos de la entrega que no se pudieron leer, cada uno con su causa."""
    senales: list[Senal] = field(default_factory=list)
    dudas: list[str] = field(default_factory=list)
    """Por qué la entrega podría merecer más puntos: alguien debe mirarla."""
    cuadernos: dict[str, Any] = field(default_factory=dict)
    """En un curso de nbgrader, el JSON de los que se ejecutaron, con sus salidas."""

    @property
    def puntos(self) -> float:
        return float(sum(f.puntos for f in self.funciones.values()))

    @property
    def maximo(self) -> float:
        return float(sum(f.maximo for f in self.funciones.values()))

    @property
    def siguiente(self) -> str | None:
        """La función en la que conviene trabajar ahora; `None` si todo está bien."""
        for nombre, funcion in self.funciones.items():
            if funcion.estado != "bien":
                return funcion.bloqueada_por[0] if funcion.bloqueada_por else nombre
        return None

    def por_unidad(self) -> dict[str, Resultado]:
        unidades: dict[str, Resultado] = {}
        for nombre, funcion in self.funciones.items():
            unidades.setdefault(funcion.unidad, Resultado({})).funciones[nombre] = funcion
        return unidades

    def a_json(self) -> dict[str, Any]:
        datos = {"version": VERSION, "puntos": self.puntos, "maximo": self.maximo, **_plano(self)}
        for nombre, funcion in self.funciones.items():
            datos["funciones"][nombre]["mensaje"] = funcion.mensaje
        return datos

    @classmethod
    def de_json(cls, datos: dict[str, Any]) -> Resultado:
        if datos.get("version") != VERSION:
            raise ErrorDeUso(f"No conozco la versión {datos.get('version')} de los resultados.")
        return cls(
            {nombre: _funcion_de_json(f) for nombre, f in datos["funciones"].items()},
            datos["avisos"],
            datos["ilegibles"],
            [Senal(**senal) for senal in datos["senales"]],
            datos["dudas"],
            datos.get("cuadernos", {}),
        )


def _plano(valor: Any) -> Any:
    """Como `dataclasses.asdict`, que es varias veces más lento porque copia cada texto."""
    if isinstance(valor, str | int | float | None):
        return valor
    if isinstance(valor, list | tuple):
        return [_plano(parte) for parte in valor]
    campos = vars(valor) if is_dataclass(valor) else valor
    return {c: _plano(parte) for c, parte in campos.items() if parte or c not in _SOLO_SI_LOS_HAY}


def _funcion_de_json(datos: dict[str, Any]) -> ResultadoFuncion:
    campos = {clave: valor for clave, valor in datos.items() if clave != "mensaje"}
    for clave, tipo in (("evidencia", Evidencia), ("lugar", Lugar), ("inicio", Lugar)):
        campos[clave] = campos[clave] and tipo(**campos[clave])
    campos["comprobaciones"] = [Comprobacion(**c) for c in campos["comprobaciones"]]
    campos["lineas"] = [Linea(Lugar(**x["lugar"]), x["codigo"]) for x in datos.get("lineas", ())]
    return ResultadoFuncion(**campos)
