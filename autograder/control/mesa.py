"""Una función de un estudiante, lista para preguntar por ella: la ejecuta con cada entrada."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from random import Random
from typing import Any

from autograder.control import dudas
from autograder.control.alterar import alterada
from autograder.control.cambios import Cambio, cambios_de
from autograder.control.entradas import Entrada, entradas, tiene_arrays
from autograder.control.escritura import es_finito
from autograder.control.listado import Listado
from autograder.control.sitios import Sitio, anotado
from autograder.control.traza import Mira, Traza
from autograder.control.verosimiles import Tipos
from autograder.temario.casos import Caso, Casos
from autograder.trabajador import limites
from autograder.trabajador.ejecucion import en_silencio
from autograder.trabajador.ensayado import Final, leer_ensayo
from autograder.trabajador.transporte import Transporte
from autograder.valores import Archivo, Curva, DatosInvalidos, Semilla, Tabla, codificar

Solucion = Callable[[str, Caso], Any]
"""Lo que debe devolver una función con esos argumentos."""
_ENTRADAS, _ENTRADAS_DE_UNOS, _ENTRADAS_PARA_LOS_TIPOS, _CUELGUES = 36, 10, 8, 2
_ENTRADAS_COTEJADAS = 130
"""Hacen falta muchas para hallar dos del mismo aspecto con las que no hace lo mismo."""
_SORTEOS = 24
"""Con una respuesta que salga la mitad de las veces, coinciden todos una vez en ocho millones."""


class Mesa:
    """`bien` dice si la función pasó sus comprobaciones."""

    def __init__(
        self,
        listado: Listado,
        casos: Casos,
        transporte: Callable[[], Transporte],
        azar: Random,
        bien: bool,
        solucion: Solucion | None = None,
    ) -> None:
        self.listado, self.casos, self.transporte = listado, casos, transporte
        self.azar, self.bien, self.solucion = azar, bien, solucion
        self.funcion, self.con_arrays = listado.funcion, tiene_arrays(casos)
        self._compilados: dict[tuple[str, bool, bool], bytes] = {}
        self._cambiadas: dict[Entrada, dict[Cambio, Traza]] = {}
        self._cuelgues = 0

    def tema(self, linea: int) -> str:
        """Identifica una línea, lleve el número que lleve en cada hoja."""
        return f"{self.listado.bloque(linea)}: {self.listado.lineas[linea - 1].strip()}"

    @cached_property
    def sitios(self) -> dict[str, Sitio]:
        """Aquellos por los que se puede preguntar, por su clave."""
        return {sitio.clave: sitio for sitio in dudas.sitios_claros(self.listado)}

    @cached_property
    def cambios(self) -> list[Cambio]:
        muestra = [*self.con_valores][:_ENTRADAS_PARA_LOS_TIPOS]
        (trazas,) = self.correr([self.listado.texto], muestra, con_nombres=True)
        return cambios_de(self.listado, self.con_arrays, self.azar, Tipos(trazas))

    @cached_property
    def con_valores(self) -> dict[Entrada, Traza]:
        """Las entradas pequeñas con que la función termina, y su traza."""
        return self._probadas(entradas(self.casos, self.listado, self.azar, _ENTRADAS))

    @cached_property
    def con_formas(self) -> dict[Entrada, Traza]:
        """Lo mismo, con arrays de unos."""
        cuantas = _ENTRADAS_DE_UNOS * self.con_arrays
        posibles = entradas(self.casos, self.listado, self.azar, cuantas, de_unos=True)
        # Una tabla de unos hace fallar a quien esperaba textos o fechas.
        trazas = self._probadas(posibles)
        return {e: traza for e, traza in trazas.items() if not (traza.error and e.lleva(Tabla))}

    @cached_property
    def cotejadas(self) -> dict[Entrada, tuple[Traza, Any]]:
        """Las de `con_valores` y muchas más, con su traza y lo que da la solución.

        Faltan aquellas cuyo caso admite más de un resultado.
        """
        puestas = {entrada.texto for entrada in self.con_valores}
        otras = entradas(self.casos, self.listado, self.azar, _ENTRADAS_COTEJADAS)
        otras = [e for e in otras if e.texto not in puestas and _es_exacta(e)]
        cotejadas = {}
        for entrada, traza in (self.con_valores | self._probadas(otras)).items():
            # Si la solución falla, la entrada dejó de cumplir el enunciado al reducirla.
            with suppress(Exception), en_silencio():
                if self.solucion and _es_exacta(entrada):
                    cotejadas[entrada] = traza, self.solucion(self.funcion, entrada.caso)
        return {entrada: par for entrada, par in cotejadas.items() if es_finito(par[1])}

    def _probadas(self, posibles: list[Entrada]) -> dict[Entrada, Traza]:
        (trazas,) = self.correr([self.listado.texto], posibles)
        validas = {e: traza for e, traza in zip(posibles, trazas, strict=True) if traza.acabo}
        # Si una función correcta da nan, la entrada dejó de tener sentido al reducirla.
        return {e: t for e, t in validas.items() if not self.bien or es_finito(t.devuelto)}

    def cambiadas(self, entrada: Entrada) -> dict[Cambio, Traza]:
        """La traza de cada cambio con esa entrada."""
        if entrada not in self._cambiadas:
            trazas = (fila[0] for fila in self.correr([c.texto for c in self.cambios], [entrada]))
            self._cambiadas[entrada] = dict(zip(self.cambios, trazas, strict=True))
        return self._cambiadas[entrada]

    def repetidas(self, texto: str, entrada: Entrada, con_nombres: bool = False) -> list[Traza]:
        """Con otro azar, y con `alteraciones`. Una respuesta solo vale si es igual en todas."""
        (trazas,) = self.correr([texto], [entrada], [1], con_nombres)
        sortea = entrada.lleva(Semilla) or re.search("random|shuffle|choice|sample", texto)
        if sortea or trazas[0].alterable:
            trazas += self.correr([texto], [entrada], range(2, 1 + _SORTEOS), con_nombres)[0]
        return trazas

    def confirma(self, texto: str, entrada: Entrada, mira: Mira, respuesta: str) -> bool:
        """Si ese código da siempre esa respuesta."""
        return all(traza.leer(mira) == respuesta for traza in self.repetidas(texto, entrada))

    def correr(
        self,
        textos: Sequence[str],
        cuales: Sequence[Entrada],
        semillas: Sequence[int] = (0,),
        con_nombres: bool = False,
    ) -> list[list[Traza]]:
        """Por cada código, la traza de cada entrada con cada semilla.

        La semilla 0, que da las claves, ejecuta el código tal cual. Con otra, lleva `alteraciones`.
        """
        alterado = any(semillas)
        escritas = {e: alterada(e.texto) if alterado else e.texto for e in cuales}
        llamadas = [
            {
                "argumentos": codificar([escritas[e], e.archivos, semilla]),
                "lineas": limites.LINEAS_OBSERVADAS,
            }
            for e in cuales
            for semilla in semillas
        ]
        variantes = [self._compilado(texto, con_nombres, alterado) for texto in textos]
        filas: list[list[Traza]] = []
        while faltan := variantes[len(filas) :]:
            seguidas = faltan[: [*faltan, b""].index(b"")]
            hechas = self._pedir(seguidas, llamadas) if seguidas and llamadas else []
            filas += hechas or [[Traza() for _ in llamadas]]
        return filas

    def _pedir(self, variantes: list[bytes], llamadas: list[dict[str, Any]]) -> list[list[Traza]]:
        """Las primeras, mientras dé tiempo. Ninguna, si la primera no llega a responder."""
        if self._cuelgues >= _CUELGUES:
            return []
        pedido = {"orden": "observar", "funcion": self.funcion, "seguir": False, "pasos": 2**40}
        pedido |= {"variantes": variantes, "llamadas": llamadas}
        mensaje = self.transporte().pedir(pedido, 2 * limites.SEGUNDOS_POR_OBSERVACION)
        try:
            filas = leer_ensayo(mensaje, len(llamadas)).filas[: len(variantes)]
        except DatosInvalidos:
            if variantes[1:]:  # murió el trabajador, y no se sabe con cuál
                return [
                    f
                    for v in variantes
                    for f in self._pedir([v], llamadas) or [[Traza()] * len(llamadas)]
                ]
            filas = []
        self._cuelgues += not filas
        return [[_traza(final) for final, _ in fila] for fila in filas]

    def _compilado(self, texto: str, con_nombres: bool, alterado: bool) -> bytes:
        if (cual := (texto, con_nombres, alterado)) not in self._compilados:
            try:
                codigo = anotado(texto, self.listado.preambulo, con_nombres, alterado)[0]
            except (SyntaxError, ValueError, RecursionError):
                codigo = b""
            self._compilados[cual] = codigo
        return self._compilados[cual]


def _es_exacta(entrada: Entrada) -> bool:
    return entrada.origen.regla == "igual" and not entrada.lleva(Semilla, Curva, Archivo)


def _traza(final: Final) -> Traza:
    match final.valores:
        case [devuelto, str(error), list(vistos), bool(alterable), bool(previsible)]:
            if all(type(v) is tuple and len(v) == 2 and type(v[0]) is str for v in vistos):
                return Traza(devuelto, error, vistos, True, alterable, previsible)
    return Traza()
