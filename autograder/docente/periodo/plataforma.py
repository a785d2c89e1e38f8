"""Lo que el libro sabe de su columna en Moodle o en Canvas: qué subió, y qué ha visto allí."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal

from autograder.docente.periodo.exportacion import Exportada, se_llama
from autograder.docente.tarea.hechos import Casilla

VACIA = Casilla()


@dataclass
class Celda:
    """La de un estudiante."""

    vista: Casilla = VACIA
    """Lo que tenía en la última exportación."""
    fecha: int = 0
    """La de esa exportación, si era de Moodle."""
    importada: int = 0
    """La posición de la última subida que se ha visto llegar."""
    ajena: Casilla | None = None
    """Lo que alguien puso a mano, mientras el docente no decida. `VACIA`, si borró la nota."""
    ausente: bool = False
    """No venía en la última exportación que dio el docente."""

    def ver(self, casilla: Casilla, fecha: int, subida: int | None, debia_llegar: bool) -> None:
        """`subida` es la posición de la que explica la casilla, si hay alguna."""
        # Sin fecha, que falte una nota ajena no prueba nada: la exportación puede ser anterior.
        sigue = None if fecha else self.ajena
        if subida is not None:
            self.ajena, self.importada = sigue, subida
        elif casilla != VACIA:
            self.ajena = casilla
        elif self.vista != VACIA or debia_llegar:
            self.ajena = sigue or VACIA
        self.vista, self.fecha, self.ausente = casilla, fecha, False


@dataclass
class Plataforma:
    """Se guarda con el libro. Las claves de sus diccionarios son las de `cuentas`."""

    subidas: list[dict[str, Decimal]] = field(default_factory=list)
    """Cada contenido que ha tenido `subir/`. No consta cuáles se importaron."""
    celdas: dict[str, Celda] = field(default_factory=dict)
    vistas: list[str] = field(default_factory=list)
    """La huella de cada exportación que ya se ha mirado."""
    titulo: str = ""
    """El del libro."""
    cabecera: str = ""
    maxima: Decimal | None = None
    """Con `cabecera`, las de su columna en Canvas, si ya se ha visto."""

    def titular(self, titulo: str) -> None:
        """Con otro título, la subida puede ir a otra columna, que aún no se ha visto."""
        if titulo != self.titulo and not se_llama(self.cabecera, titulo):
            self.cabecera, self.maxima, self.vistas = "", None, []
            self.celdas = {c: Celda(ajena=s.ajena) for c, s in self.celdas.items() if s.ajena}
        self.titulo = titulo

    def es_antigua(self, exportada: Exportada) -> bool:
        """Si ya se ha visto otra posterior de cada una de sus casillas."""
        if exportada.fecha:
            return all(self.celda(c).fecha > exportada.fecha for c in exportada.casillas)
        return exportada.huella in self.vistas[:-1]

    def celda(self, cuenta: str) -> Celda:
        """Una sin nada, si aún no se ha visto."""
        return self.celdas.get(cuenta) or Celda()

    def ver(self, exportada: Exportada, secciones: Mapping[str, object]) -> None:
        """Anota lo que trae, si no lo había hecho ya. `secciones` da las de cada cuenta."""
        if exportada.huella in self.vistas:
            return
        self.vistas.append(exportada.huella)
        if exportada.cabecera:
            self.cabecera, self.maxima = exportada.cabecera, exportada.maxima
        # Cada sección tiene sus archivos, así que puede haber importado una subida distinta.
        grupos: dict[object, dict[str, Casilla]] = defaultdict(dict)
        for cuenta, casilla in exportada.casillas.items():
            if self.celda(cuenta).fecha <= exportada.fecha:
                grupos[secciones.get(cuenta)][cuenta] = casilla
        for casillas in grupos.values():
            explicadas, llegaron = self._origen(casillas)
            for cuenta, casilla in casillas.items():
                celda = self.celdas.setdefault(cuenta, Celda())
                celda.ver(casilla, exportada.fecha, explicadas.get(cuenta), cuenta in llegaron)

    def _origen(self, casillas: Mapping[str, Casilla]) -> tuple[dict[str, int], set[str]]:
        """Da por importada la subida que explica más casillas, o cualquiera de las que empatan.

        Devuelve de cuál viene cada casilla explicada, y quiénes tuvieron que recibir una nota.
        Quien no iba en una subida puede tener la de cualquiera anterior.
        """
        anteriores: dict[str, set[Decimal]] = defaultdict(set)
        explicadas = []
        for i, subida in enumerate(self.subidas):
            posibles = anteriores | {cuenta: {nota} for cuenta, nota in subida.items()}
            recientes = (c for c in casillas if i >= self.celda(c).importada)
            explicadas.append({c for c in recientes if casillas[c].nota in posibles[c]})
            for cuenta, nota in subida.items():
                anteriores[cuenta].add(nota)
        cuantas = max(map(len, explicadas), default=0)
        mejores = [i for i, suyas in enumerate(explicadas) if len(suyas) == cuantas]
        iban = {c for c in casillas if all(c in self.subidas[i] for i in mejores)}
        es_segura = cuantas > 0 and 2 * cuantas >= len(iban)  # una sola puede ser casualidad
        return {c: i for i in mejores[::-1] for c in explicadas[i]}, iban if es_segura else set()

    def faltan(self, cuentas: Iterable[str], de: set[str]) -> None:
        """Anota cuáles de esas cuentas no están en las de una exportación."""
        for cuenta in cuentas:
            self.celdas.setdefault(cuenta, Celda()).ausente = cuenta not in de

    def subir(self, subida: dict[str, Decimal]) -> None:
        """Anota lo que se escribe en `subir/`. Quien va ahí ya no tiene nada por decidir."""
        for cuenta in subida:
            self.celda(cuenta).ajena = None
        if subida and subida not in self.subidas[-1:]:
            self.subidas.append(subida)
