"""El banco de pruebas de los ensayos: ejecuta variantes de una función y mide cuánto fallan."""

from __future__ import annotations

import time
import warnings
from collections.abc import Sequence
from dataclasses import replace

from autograder.comprobaciones.comparar import aplanado, indistinguibles, juzgar
from autograder.comprobaciones.ejercicio import Ejercicio
from autograder.diagnostico.fuente import Fuente, compilado
from autograder.diagnostico.retoques.retoque import Arbol
from autograder.diagnostico.sencillos import tamano
from autograder.temario.casos import Caso
from autograder.trabajador import limites
from autograder.trabajador.ensayado import SIN_FIN, Final, Instante

OTRA_FORMA, NO_RESPONDE = 2.0, 3.0
"""La distancia a lo esperado va de 0, si acierta, a 1, si falla cada valor. Esto es aún peor."""
_AL_REVES = 0.1
_NUMEROS_POR_PASO = 10
_SORTEOS = 3
_CUELGUES = 2
_NO_COMPILA, _CORTADA = Final(error="SyntaxError"), Final(error=SIN_FIN)


class Banco:
    """Deja de probar cuando gasta sus `pasos`."""

    def __init__(self, ejercicio: Ejercicio, fuente: Fuente, pasos: int) -> None:
        self.ejercicio, self.fuente, self.pasos = ejercicio, fuente, pasos
        self.originales: dict[Caso, Final] = {}
        """Cómo acaba con cada caso el código sin retocar."""
        self.coste = 0
        """Los pasos que le cuesta una llamada."""
        self._lineas: dict[Caso, int] = {}
        self._breves: dict[Caso, Caso] = {}
        self._compilados: dict[Arbol, bytes | None] = {}
        self._distancias: dict[tuple[Final, Caso], float] = {}
        self._fin, self._cuelgues = time.monotonic() + limites.SEGUNDOS_DE_ENSAYOS, 0

    @property
    def agotado(self) -> bool:
        return self.pasos <= 0 or self._cuelgues >= _CUELGUES or time.monotonic() > self._fin

    def medir(self, casos: Sequence[Caso]) -> bool:
        """Ejecuta el código sin retocar con los casos que falten. Dice si ha podido."""
        if faltan := [caso for caso in dict.fromkeys(casos) if caso not in self.originales]:
            se_cuelga = self.ejercicio.se_cuelga
            tope = limites.LINEAS_DE_UN_RECORRIDO if se_cuelga else limites.LINEAS_DE_UNA_LLAMADA
            topes = dict.fromkeys(map(self._breve, faltan), tope)
            ensayo = self.ejercicio.llamador.ensayar(self._compilar([self.fuente.arbol]), topes, 0)
            if not ensayo.filas:
                return False
            self.coste = self.coste or ensayo.pasos // len(faltan)
            for caso, (final, lineas) in zip(faltan, ensayo.filas[0], strict=True):
                self.originales[caso] = final
                # Una variante que tarda mucho más que el original es un bucle sin fin.
                normales = 0 if final.error == SIN_FIN else lineas
                self._lineas[caso] = 300 + 4 * normales + 30 * tamano(caso)
        return True

    def es_fiel(self, caso: Caso, final: Final) -> bool:
        """Si así acaba también la función de verdad. Si no, la fuente no es todo lo que corre."""
        respuesta = self.ejercicio.responder(caso)
        if respuesta.termino:
            return not final.error and indistinguibles(final.valores[0], respuesta.valores[0])
        if respuesta.costosa or not respuesta.excepcion:
            return final.error == SIN_FIN
        return final.error in (respuesta.excepcion.tipo, SIN_FIN)

    def probar(self, arboles: Sequence[Arbol], casos: Sequence[Caso]) -> list[list[Final]]:
        """Cómo acaba cada variante con cada caso. Faltan las últimas si el banco se agota."""
        filas: list[list[Final]] = []
        if not self.medir(casos):
            self.pasos = 0
        while (faltan := arboles[len(filas) :]) and not self.agotado:
            variantes = self._compilar(faltan)
            if not variantes[0]:
                filas.append([_NO_COMPILA] * len(casos))
                continue
            variantes = variantes[: [*variantes, b""].index(b"")]
            topes = {self._breve(caso): self._lineas[caso] for caso in casos}
            ensayo = self.ejercicio.llamador.ensayar(variantes, topes, self.pasos)
            self.pasos -= ensayo.pasos + limites.PASOS_POR_VARIANTE
            filas += [[final for final, _ in fila] for fila in ensayo.filas[: len(variantes)]]
            if ensayo.colgada or not ensayo.filas:
                self._cuelgues += 1
                filas.append([_CORTADA] * len(casos))
        return filas[: len(arboles)]

    def seguir(self, caso: Caso) -> list[Instante]:
        """El recorrido de la función con el caso; vacío si no se puede reproducir."""
        topes = {replace(caso, veces=1): limites.LINEAS_DE_UN_RECORRIDO}
        codigo = self._compilar([self.fuente.arbol])
        ensayo = self.ejercicio.llamador.ensayar(codigo, topes, 0, seguir=True)
        if not self.es_fiel(caso, ensayo.filas[0][0][0] if ensayo.filas else _CORTADA):
            return []
        ultima = self.fuente.texto.count("\n") + 1
        return [instante for instante in ensayo.recorrido if 0 < instante.linea <= ultima]

    def cobrar(self, retocado: Ejercicio) -> None:
        """Descuenta lo que costó pasarle las comprobaciones a una variante."""
        llamadas = sum(caso.veces for caso in retocado.respuestas)
        numeros = sum(aplanado(r.distintos).size for r in retocado.respuestas.values())
        self.pasos -= llamadas * self.coste + numeros // _NUMEROS_POR_PASO
        self.pasos -= len(retocado.respuestas) * limites.PASOS_POR_VARIANTE
        self._cuelgues += retocado.se_cuelga

    def distancia(self, final: Final, caso: Caso) -> float:
        """Cuánto se aparta de lo esperado."""
        if (final, caso) not in self._distancias:
            self._distancias[final, caso] = _distancia(final, caso)
        return self._distancias[final, caso]

    def _breve(self, caso: Caso) -> Caso:
        if caso.veces > _SORTEOS and caso not in self._breves:
            self._breves[caso] = replace(caso, veces=_SORTEOS)
        return self._breves.get(caso, caso)

    def _compilar(self, arboles: Sequence[Arbol]) -> list[bytes]:
        with warnings.catch_warnings(action="ignore"):
            for arbol in (arbol for arbol in arboles if arbol not in self._compilados):
                self._compilados[arbol] = compilado(arbol)
                self.pasos -= limites.PASOS_POR_VARIANTE
        return [self._compilados[arbol] or b"" for arbol in arboles]


def _distancia(final: Final, caso: Caso) -> float:
    if final.error:
        return NO_RESPONDE
    if not (diferencias := juzgar(final.valores, caso)):
        return 0.0
    if type(lista := final.valores[0]) is list and not juzgar([lista[::-1]], caso):
        return _AL_REVES
    if any(d.donde is None and not d.ruta for d in diferencias):
        return OTRA_FORMA
    malas = sum(OTRA_FORMA if d.donde is None else float(d.donde.mean()) for d in diferencias)
    return malas / (malas + 1)
