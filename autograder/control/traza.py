"""Lo que se vio en una llamada, y hasta dónde se puede seguir a mano."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from autograder.control import escritura
from autograder.trabajador import limites
from autograder.trabajador.observacion import DE_CALENDARIO

PRIMERA, ULTIMA = 1, -1
ERROR = "Lanza un error"
_ESFUERZO, _PASOS_CON_FORMAS = 48, 45
"""Lo que se pide como mucho en una pregunta: cuentas y sentencias, o solo sentencias."""
_AJENOS = ("NameError", "ImportError", "ModuleNotFoundError", "MemoryError", "PermissionError")
"""Los errores que pueden deberse a la máquina, o a código suyo que no está en la hoja."""


class Mira(NamedTuple):
    """Por qué se pregunta: el valor o la forma que tuvo un sitio, la vez que se dice."""

    clave: str = ""
    """La de un `Sitio`. Vacía, es lo que devuelve la función."""
    vez: int = PRIMERA
    de_forma: bool = False


@dataclass(eq=False)
class Traza:
    """Una llamada. Si no llegó a terminar, no `acabo`."""

    devuelto: Any = None
    error: str = ""
    vistos: list[tuple[str, Any]] = field(default_factory=list)
    acabo: bool = False
    alterable: bool = False
    """Si pasó por un conjunto o por un decimal inexacto. Solo se sabe al repetirla."""
    previsible: bool = False
    """Si su `error` se deduce siguiendo el código, sin conocer una biblioteca por dentro."""

    @cached_property
    def posiciones(self) -> dict[tuple[str, int], int]:
        """Dónde está en `vistos` cada vez de cada sitio. Lo devuelto va al final."""
        veces, posiciones = Counter[str](), {}
        for i, (clave, _) in enumerate(self.vistos):
            veces[clave] += 1
            posiciones[clave, veces[clave]] = i
        entera = self.acabo and len(self.vistos) < limites.VALORES_OBSERVADOS
        ultimas = {(clave, ULTIMA): posiciones[clave, vez] for clave, vez in veces.items()}
        return posiciones | (ultimas | {("", PRIMERA): len(self.vistos)} if entera else {})

    def veces(self, clave: str) -> int:
        """Cuántas se pasó por ese sitio."""
        return sum(suya == clave for suya, _ in self.vistos)

    @cached_property
    def _hasta(self) -> tuple[int, int]:
        """La última posición cuyo valor sale a mano, y la última cuya forma sale."""
        esfuerzo = pasos = 0
        de_valores = de_formas = len(self.vistos)
        for i, (clave, valor) in enumerate(self.vistos):
            numeros = [*escritura.numeros(valor)] if i <= de_valores else []
            pasos += clave.startswith("sentencia")
            esfuerzo += max(1, len(numeros)) if clave.startswith("cuenta") else 0
            sale = all(map(escritura.sale_a_mano, numeros)) and not _pide_una_tabla(clave, valor)
            if esfuerzo + pasos > _ESFUERZO or not sale:
                de_valores = min(de_valores, i - 1)
            if pasos > _PASOS_CON_FORMAS or clave == DE_CALENDARIO:
                return min(de_valores, i - 1), i - 1
        return de_valores, de_formas

    def se_sigue(self, mira: Mira) -> bool:
        """Si la llamada llega hasta ahí, y se puede seguir a mano."""
        posicion = self.posiciones.get((mira.clave, mira.vez))
        if posicion is not None and mira.vez == ULTIMA:  # para saberlo hay que llegar al final
            posicion = len(self.vistos) if not self.error else None
        if posicion is None or posicion > self._hasta[mira.de_forma]:
            return False
        return not mira.clave.startswith("variable") or self._acaba_siempre(mira.clave)

    def _acaba_siempre(self, variable: str) -> bool:
        """Si su línea lanza alguna vez un error, no está claro si esa vez cuenta."""
        return self.veces(variable) == self.veces(f"sentencia {variable.split()[1]} ")

    def dato(self, mira: Mira) -> Any:
        """El valor que hubo ahí."""
        return (
            self.vistos[self.posiciones[mira.clave, mira.vez]][1] if mira.clave else self.devuelto
        )

    def leer(self, mira: Mira) -> str | None:
        """La respuesta a esa pregunta, o `None` si no se puede hacer."""
        if not self.se_sigue(mira):
            return None
        if self.error and not mira.clave:
            return None if self.error in _AJENOS else ERROR
        texto = (escritura.forma if mira.de_forma else escritura.valor)(self.dato(mira))
        # Dónde cae cada nan de un array es cosa de la coma flotante, y no de su código.
        return None if texto and re.search(r"\bnan\b[],)]", texto) else texto


def _pide_una_tabla(clave: str, valor: Any) -> bool:
    """Del orden del alfabeto sale el código de la `b`, y no el de la `ñ`."""
    if not re.fullmatch(r"cuenta \d+ (ord|chr)\(.*\)", clave, re.S):
        return False
    return valor > 127 if isinstance(valor, int) else not str(valor).isascii()
