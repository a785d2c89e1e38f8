"""Elige las preguntas de un estudiante: variadas, de pocas funciones y que quepan en una página."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import islice
from random import Random

from autograder.control.listado import Bloque, Listado, listado_de, numerados
from autograder.control.mesa import Mesa, Solucion
from autograder.control.pagina import RENGLONES, RENGLONES_CON_LETRA_MINIMA, Hoja
from autograder.control.pregunta import Pregunta
from autograder.control.preguntas import POR_TIPO
from autograder.correccion.corrector import Corrector
from autograder.entrega.trabajo import Trabajo
from autograder.resultado import ResultadoFuncion
from autograder.trabajador.transporte import Transporte

MINIMO = 4
_PLAN = (
    ("valor entre tres", "forma entre tres", "valor", "efecto", "cambio"),
    ("fallo", "guarda", "forma entre tres", "efecto"),
    ("cambio",),
    ("efecto", "cambio"),
    ("cambio",),
)
"""Por cada pregunta, los tipos que valen, del preferido al que menos. Es el de toda la clase."""
_DE_RELLENO = ("cambio", "efecto") * 3 + ("valor", "forma") * 3 + ("expresion",)
_FUNCIONES_POR_TIPO, _TANTEOS, _RENGLONES_POR_PREGUNTA = 8, 4, 5
_LINEAS_PROPIAS, _CARACTERES = 4, 750
"""Se prefieren las funciones con al menos tantas, y que con lo que usan no pasan de estos."""


@dataclass
class Examinador:
    """Hace hojas sobre una entrega. `resultados` son los de las funciones que cuentan."""

    trabajo: Trabajo
    resultados: Mapping[str, ResultadoFuncion]
    transporte: Transporte
    solucion: Solucion | None = None

    def __post_init__(self) -> None:
        self.listados = self._listados_de(self.resultados)
        self.transporte.usar(self.trabajo)
        self._en_el_trabajador = ""

    def hoja(self, semilla: str, vistas: Collection[Pregunta] = ()) -> Hoja:
        """Con esa semilla, siempre la misma. Solo repite una de las `vistas` si no hay otras.

        Si las funciones que cuentan no la llenan, pregunta también por las suyas que estas usan.
        """
        hoja = self._con(self.listados, semilla, vistas)
        if len(hoja.preguntas) < MINIMO and self._apoyos:
            otra = self._con(self.listados + self._listados_de_apoyos, semilla, vistas)
            return max(hoja, otra, key=lambda suya: len(suya.preguntas))
        return hoja

    @cached_property
    def _apoyos(self) -> dict[str, ResultadoFuncion]:
        """Las funciones del curso que usan las que cuentan, corregidas con los casos públicos."""
        usadas = {otra for funcion in self.resultados for otra in self.trabajo.nombradas(funcion)}
        otras = [f for f in self.trabajo.temario.funciones if f in usadas - self.resultados.keys()]
        if not otras:
            return {}
        with closing(self.transporte):  # lo que ejecute al corregirlas no debe alterar una clave
            return Corrector(self.trabajo, self.transporte).resultado(otras).funciones

    @cached_property
    def _listados_de_apoyos(self) -> list[Listado]:
        return self._listados_de(self._apoyos)

    def _listados_de(self, resultados: Mapping[str, ResultadoFuncion]) -> list[Listado]:
        sentencias = [s for modulo in self.trabajo.modulos for s in modulo.sentencias]
        corregidas = {
            funcion: sentencia
            for funcion, resultado in {**self.resultados, **resultados}.items()
            for sentencia in sentencias
            if funcion in sentencia.define and sentencia.lugar == resultado.inicio
        }
        escritas = [f for f, suyo in resultados.items() if suyo.estado != "pendiente"]
        posibles = (listado_de(funcion, self.trabajo, corregidas) for funcion in escritas)
        listados = [listado for listado in posibles if listado]
        for listado in listados:
            codigo = f"{listado.preambulo}\n{listado.texto}"
            self.transporte.bibliotecas |= {
                b for b in ("pandas", "scipy", "sklearn") if b in codigo
            }
        return listados

    def _con(self, listados: list[Listado], semilla: str, vistas: Collection[Pregunta]) -> Hoja:
        azar = Random(semilla)
        listados = azar.sample(numerados(listados, azar), len(listados))
        listados.sort(key=lambda suyo: (suyo.funcion not in self.resultados, _incomodidad(suyo)))
        mesas = [self._mesa(listado, semilla) for listado in listados]
        hoja = _Eleccion(mesas, vistas).hoja(azar)
        # Una función larga puede llenar la página con una sola pregunta: se prueba sin ella.
        puestas = [m for m in mesas if any(m.funcion == p.funcion for p in hoja.preguntas)]
        if puestas and len(hoja.preguntas) < MINIMO:
            mesas.remove(max(puestas, key=lambda mesa: len(mesa.listado.texto)))
            otra = _Eleccion(mesas, vistas).hoja(azar)
            return max(hoja, otra, key=lambda suya: len(suya.preguntas))
        return hoja

    def _mesa(self, listado: Listado, semilla: str) -> Mesa:
        funcion, azar = listado.funcion, Random(f"{semilla} {listado.funcion}")
        resultado = self.resultados.get(funcion) or self._apoyos[funcion]
        casos = self.trabajo.temario.publicos(funcion)
        transporte = partial(self._transporte_para, funcion)
        return Mesa(listado, casos, transporte, azar, resultado.estado == "bien", self.solucion)

    def _transporte_para(self, funcion: str) -> Transporte:
        """Cada función estrena trabajador: una que no se imprime no debe alterar ninguna clave."""
        if funcion != self._en_el_trabajador:
            self.transporte.close()
            self._en_el_trabajador = funcion
        return self.transporte


def _incomodidad(listado: Listado) -> tuple[bool, int]:
    propias = sum(len(b.lineas) for b in listado.bloques if b.nombre in listado.propios)
    return len(listado.texto) > _CARACTERES, max(0, _LINEAS_PROPIAS - propias)


class _Eleccion:
    def __init__(self, mesas: Sequence[Mesa], vistas: Collection[Pregunta]) -> None:
        self.mesas = mesas
        self.temas, self.textos = {p.tema for p in vistas}, {p.texto for p in vistas}
        self.elegida, self.tope = Hoja((), ()), RENGLONES
        self.apartadas: list[tuple[Mesa, Pregunta]] = []
        self._fuente = cache(lambda mesa, tipo: POR_TIPO[tipo](mesa))

    def hoja(self, azar: Random) -> Hoja:
        for tipos in _PLAN:
            any(self._buscar(tipo, _FUNCIONES_POR_TIPO) for tipo in tipos)
        self._completar()
        if len(self.elegida.preguntas) < MINIMO:
            self.tope = RENGLONES_CON_LETRA_MINIMA
            self._completar()
        # Las de una misma función van juntas, y en el orden de su código.
        bloques = sorted(self.elegida.bloques, key=lambda bloque: bloque.inicio)
        nombres = [bloque.nombre for bloque in bloques]
        preguntas = azar.sample(self.elegida.preguntas, len(self.elegida.preguntas))
        preguntas.sort(key=lambda pregunta: nombres.index(pregunta.funcion))
        return Hoja(tuple(bloques), tuple(preguntas))

    def _faltan(self, de: int = len(_PLAN)) -> int:
        return max(0, de - len(self.elegida.preguntas))

    def _buscar(self, tipo: str, funciones: int | None = None) -> bool:
        """Para no llenar la página de código, empieza por las funciones con una sola pregunta."""
        usos = Counter(pregunta.funcion for pregunta in self.elegida.preguntas)
        mesas = [m for m in self.mesas if (tipo != "fallo" or not m.bien) and self._cabe(m)]
        mesas.sort(key=lambda mesa: (usos[mesa.funcion] != 1, usos[mesa.funcion] > 0))
        for mesa in mesas[:funciones]:
            for pregunta in islice(self._fuente(mesa, tipo), _TANTEOS):
                if not any(self._pegas(pregunta)) and self._anadir(mesa, pregunta, len(_PLAN)):
                    return True
                self.apartadas.append((mesa, pregunta))
        return False

    def _pegas(self, pregunta: Pregunta) -> tuple[bool, ...]:
        """De la peor a la más leve."""
        puestas = self.elegida.preguntas
        return (
            pregunta.texto in self.textos,
            any(pregunta.tema == otra.tema for otra in puestas),
            pregunta.de_reserva,
            any(set(pregunta.llamadas[:1]) & set(otra.llamadas) for otra in puestas),
            pregunta.tema in self.temas,
            Hoja((), (pregunta,)).renglones > 2 * _RENGLONES_POR_PREGUNTA,
        )

    def _completar(self) -> None:
        """Con cualquier tipo y, si no basta, con las apartadas que menos pegas tengan."""
        for tipo in _DE_RELLENO:
            if self._faltan():
                self._buscar(tipo)
        por_probar = list(self.apartadas)
        while self._faltan() and por_probar:
            por_probar.sort(key=lambda par: (self._pegas(par[1]), self._ocuparia(*par)))
            mesa, pregunta = por_probar.pop(0)
            sobra = not self._faltan(MINIMO) and any(self._pegas(pregunta)[:3])
            if not sobra and all(pregunta.texto != otra.texto for otra in self.elegida.preguntas):
                self._anadir(mesa, pregunta, MINIMO)

    def _con(self, mesa: Mesa, *preguntas: Pregunta) -> Hoja | None:
        """La hoja con el código de esa función; `None` si un nombre suyo es ya de otra cosa."""
        bloques: dict[str, Bloque] = {bloque.nombre: bloque for bloque in self.elegida.bloques}
        if any(bloques.setdefault(b.nombre, b) != b for b in mesa.listado.bloques):
            return None
        return Hoja(tuple(bloques.values()), (*self.elegida.preguntas, *preguntas))

    def _ocuparia(self, mesa: Mesa, *preguntas: Pregunta) -> float:
        return hoja.renglones if (hoja := self._con(mesa, *preguntas)) else math.inf

    def _cabe(self, mesa: Mesa) -> bool:
        return (
            self._ocuparia(mesa) + _RENGLONES_POR_PREGUNTA * max(1, self._faltan(MINIMO))
            <= self.tope
        )

    def _anadir(self, mesa: Mesa, pregunta: Pregunta, de: int) -> bool:
        """Solo si deja sitio a las que faltan para tener `de`."""
        hueco = _RENGLONES_POR_PREGUNTA * self._faltan(de - 1)
        if cabe := self._ocuparia(mesa, pregunta) + hueco <= self.tope:
            self.elegida = self._con(mesa, pregunta) or self.elegida
        return cabe
