"""Lo que el libro sabe de su columna en Moodle o en Canvas: qué subió, y qué ha visto allí."""

from __future__ import annotations

import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal

from autograder.docente.periodo.exportacion import Exportada, se_llama
from autograder.docente.personas import CANVAS, MOODLE
from autograder.docente.recepcion.lista import numero_de_tarea
from autograder.docente.recepcion.textos import clave
from autograder.docente.tarea.hechos import Casilla

VACIA = Casilla()
_UN_DIA = 24 * 3600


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
    decidida: int = 0
    """Si `vista` era ajena, cuántas subidas se habían escrito al conservarla o al sustituirla."""
    ausente: bool = False
    """No venía en la última exportación que dio el docente."""

    def ver(self, casilla: Casilla, fecha: int, subida: int | None, debia_llegar: bool) -> None:
        """`subida` es la posición de la que explica la casilla, si hay alguna."""
        # Sin fecha, que falte una nota ajena no prueba nada: la exportación puede ser anterior.
        sigue = self.ajena if not fecha or casilla == self.ajena else None
        if subida is not None:
            self.ajena, self.importada = sigue, subida
        elif casilla != VACIA:
            self.ajena = casilla
        else:
            self.ajena = sigue or (VACIA if self.vista != VACIA or debia_llegar else None)
        self.decidida *= casilla == self.vista and not self.ajena
        self.vista, self.fecha, self.ausente = casilla, fecha, False


@dataclass
class _Importadas:
    cuales: set[int]
    """Las posiciones de las subidas que explican más casillas."""
    recibieron: set[str] = field(default_factory=set)
    """Quiénes iban en ellas, si se ve que llegaron."""
    dudosas: set[str] = field(default_factory=set)
    """Los pocos que cambiaba una posterior. Pudo importarse, y que alguien lo deshiciera a mano."""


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
    titulo_de_la_columna: str = ""
    """El que tenía el libro cuando se vio."""
    fecha_de_canvas: float = 0.0
    """La más antigua de las últimas exportaciones que se dieron, o la de la primera subida."""

    def titular(self, titulo: str) -> None:
        """Con otro título se olvida lo visto en Moodle, que protege una casilla sin ver."""
        if clave(titulo) != clave(self.titulo):
            self._olvidar(MOODLE)
            self.vistas = [huella for huella in self.vistas if not huella.startswith(MOODLE)]
        self.titulo = titulo

    def _olvidar(self, donde: str) -> None:
        self.celdas = {c: celda for c, celda in self.celdas.items() if not c.startswith(donde)}

    @property
    def columna(self) -> str:
        """La `cabecera`, salvo que el libro haya cambiado de título y pueda ir a otra."""
        sigue = clave(self.titulo) == clave(self.titulo_de_la_columna)
        return self.cabecera if sigue or se_llama(self.cabecera, self.titulo) else ""

    @property
    def duda_de_canvas(self) -> str:
        """Qué falta saber de su columna para subir algo, y cómo aclararlo. O nada."""
        if self.cabecera and not self.columna:
            return (
                f"El libro iba a la columna «{self.cabecera}», y ahora se titula «{self.titulo}». "
                "Crea en Canvas una con ese nombre, o cámbiaselo, y da una exportación nueva."
            )
        if self.cabecera and not self.maxima:
            return (
                f"«{self.cabecera}» vale 0 puntos en Canvas, o a su exportación le falta la fila "
                "«Points Possible». Da otra, tal como se exporta."
            )
        return ""

    @property
    def falta_para_canvas(self) -> str:
        """Por qué no se escribe su archivo, o nada. Canvas, al importar, no mira si pisa algo."""
        caducada = 0 < self.fecha_de_canvas < time.time() - _UN_DIA
        return self.duda_de_canvas or caducada * (
            "El libro lleva más de un día sin ver su columna, y pisaría lo que se haya cambiado "
            "allí. Exporta las calificaciones de Canvas, y dáselas."
        )

    def celda(self, cuenta: str) -> Celda:
        """Una sin nada, si aún no se ha visto."""
        return self.celdas.get(cuenta) or Celda()

    def es_antigua(self, exportada: Exportada) -> bool:
        """Si ya se ha visto otra posterior. Sin fecha, si casi todos tienen lo que tenían antes."""
        if exportada.fecha:
            return all(self.celda(c).fecha > exportada.fecha for c in exportada.casillas)
        retroceden = []
        for cuenta, casilla in exportada.casillas.items():
            if (celda := self.celda(cuenta)).vista != VACIA:
                viejas = {None, *(subida.get(cuenta) for subida in self.subidas[: celda.importada])}
                es_vieja = casilla.nota in viejas and not casilla.texto
                retroceden.append(es_vieja and casilla != celda.vista)
        return sum(retroceden) > max(1, len(retroceden) / 2)

    def ver(self, exportada: Exportada, secciones: Mapping[str, tuple[str, ...]]) -> None:
        """Anota lo que trae, si no lo había hecho ya. `secciones` da las de cada cuenta."""
        if exportada.huella in self.vistas:
            return
        self.vistas.append(exportada.huella)
        if exportada.cabecera:
            es_otra = numero_de_tarea(exportada.cabecera) != numero_de_tarea(self.cabecera)
            if es_otra and self.cabecera and not self.columna:
                self._olvidar(CANVAS)
            self.cabecera, self.maxima = exportada.cabecera, exportada.maxima
            self.titulo_de_la_columna = self.titulo
        todas, fecha = exportada.casillas, exportada.fecha
        casillas = {c: casilla for c, casilla in todas.items() if self.celda(c).fecha <= fecha}
        explica = {cuenta: self._que_explican(cuenta, suya) for cuenta, suya in casillas.items()}
        # Cada sección tiene sus archivos, así que puede haber importado una subida distinta.
        grupos: dict[tuple[str, ...], dict[str, Casilla]] = defaultdict(dict)
        for cuenta, casilla in casillas.items():
            grupos[secciones.get(cuenta, ())][cuenta] = casilla
        importadas = {suyas: self._importadas(grupo, explica) for suyas, grupo in grupos.items()}
        for cuenta, casilla in casillas.items():
            suyas = secciones.get(cuenta, ())
            posibles = [importadas[(s,)] for s in suyas if (s,) in grupos] or [importadas[suyas]]
            de = [min(p.cuales) for p in posibles if p.cuales and p.cuales <= explica[cuenta]]
            celda = self.celdas.setdefault(cuenta, Celda())
            if cuenta in importadas[suyas].dudosas and not celda.decidida:
                de = []
            debia_llegar = any(cuenta in p.recibieron for p in posibles)
            celda.ver(casilla, fecha, min(de, default=None), debia_llegar)

    def _que_explican(self, cuenta: str, casilla: Casilla) -> set[int]:
        """Las posiciones de las subidas que, de ser la última importada, la dejarían así."""
        celda, cuales = self.celda(cuenta), set[int]()
        sigue_igual = casilla == celda.vista != VACIA
        pudo_quedar = sigue_igual  # para quien no iba en una subida, vale lo que hubiera antes
        for i, subida in [*enumerate(self.subidas)][celda.importada :]:
            es_la_suya = cuenta in subida and subida[cuenta] == casilla.nota
            ya_estaba = sigue_igual and i < celda.decidida
            if es_la_suya or ya_estaba or (pudo_quedar and cuenta not in subida):
                cuales.add(i)
            pudo_quedar |= es_la_suya
        return cuales

    def _importadas(
        self, casillas: Mapping[str, Casilla], explica: Mapping[str, set[int]]
    ) -> _Importadas:
        """Lo que se deduce de las casillas de una sección."""
        votos = Counter(i for cuenta in casillas for i in explica[cuenta])
        cuales = {i for i, cuantos in votos.items() if cuantos == max(votos.values())}
        subidas, hallado = [self.subidas[i] for i in cuales], _Importadas(cuales)
        if any(c in s and s[c] == casilla.nota for s in subidas for c, casilla in casillas.items()):
            hallado.recibieron = set(subidas[0]).intersection(*subidas)
        for i in range(max(cuales, default=len(self.subidas)) + 1, len(self.subidas)):
            cambia = {c for c in casillas if explica[c] & cuales and i not in explica[c]}
            hallado.dudosas |= cambia if 2 * len(cambia) < len(casillas) else set()
        return hallado

    def faltan(self, cuentas: Iterable[str], de: set[str]) -> None:
        """Anota cuáles de esas cuentas no están en las de una exportación."""
        for cuenta in cuentas:
            self.celdas.setdefault(cuenta, Celda()).ausente = cuenta not in de

    def decidir(self, cuenta: str) -> None:
        """Da por resuelta su nota ajena, si la tiene."""
        if (celda := self.celda(cuenta)).ajena:
            celda.ajena, celda.decidida = None, len(self.subidas)

    def subir(self, subida: dict[str, Decimal]) -> None:
        """Anota lo que se escribe en `subir/`. Quien va ahí ya no tiene nada por decidir."""
        for cuenta in subida:
            self.decidir(cuenta)
            if cuenta.startswith(CANVAS) and not self.fecha_de_canvas:
                self.fecha_de_canvas = time.time()
        if subida and subida not in self.subidas[-1:]:
            self.subidas.append(subida)
