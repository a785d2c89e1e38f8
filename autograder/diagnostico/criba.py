"""Propone variantes de un código, y descarta deprisa las que no aciertan el grupo que falla."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from autograder.comprobaciones.comparar import aplanado, indistinguibles
from autograder.diagnostico import conocidos
from autograder.diagnostico.banco import NO_RESPONDE, Banco
from autograder.diagnostico.hallazgo import Hallazgo
from autograder.diagnostico.retoques import retoques
from autograder.diagnostico.retoques.retoque import Arbol, Retoque, llamada_a, nombres
from autograder.diagnostico.sellos import sello
from autograder.diagnostico.sencillos import es_sencillo
from autograder.temario.casos import Caso
from autograder.trabajador import limites
from autograder.trabajador.ensayado import Final

_MUESTRA = 8
"""Con cuántos casos sencillos se mide si un retoque acerca a lo esperado."""
DESCARTAN = ("sobra_una_linea", "sobra_una_operacion", "devuelve_otra_cosa")
"""Quitan código, y con él una excepción: eso no prueba que sobre."""


@dataclass(eq=False)
class Variante:
    """El código con unos retoques."""

    retoques: list[Retoque]
    arbol: Arbol
    finales: list[Final] = field(default_factory=list)
    """Cómo acaba con los casos de la muestra."""
    fallos: int = 0
    """Si arregla el grupo que fallaba: cuántos casos, de ese o de otro, sigue sin acertar."""
    basta: bool = False
    """Si se ha visto que pasa todas las comprobaciones."""
    resto: list[Hallazgo] = field(default_factory=list)
    """Los errores que se le reconocen todavía."""


class Criba:
    """`meta` son los casos del grupo del `caso`, y `muestra`, los que se prueban primero."""

    def __init__(self, banco: Banco, caso: Caso) -> None:
        self.banco, self.caso = banco, caso
        self.ejercicio, self.fuente = banco.ejercicio, banco.fuente
        grupos = self.ejercicio.grupos
        self.grupo = next((g for g in grupos if caso in grupos[g]), "")
        self.meta = grupos.get(self.grupo, [caso])
        self.sencillo = es_sencillo(caso)
        self.muestra = [caso]
        self.probadas: list[Variante] = []
        """Las de un solo retoque."""

    def preparar(self) -> bool:
        """Ejecuta el código sin retocar. Dice si se comporta como la función que se corrige."""
        banco = self.banco
        if not (self.fuente.se_puede_ensayar and banco.medir([self.caso])):
            return False
        if self.sencillo and banco.medir(self.meta):
            otros = [caso for caso in self.meta if caso is not self.caso]
            malos = [caso for caso in otros if self.antes(caso)][: _MUESTRA // 2]
            self.muestra += [*malos, *(caso for caso in otros if caso not in malos)][: _MUESTRA - 1]
        return banco.es_fiel(self.caso, banco.originales[self.caso])

    def antes(self, caso: Caso) -> float:
        """Cuánto se aparta de lo esperado el código sin retocar."""
        return self.banco.distancia(self.banco.originales[caso], caso)

    def sueltos(self) -> Iterator[Variante]:
        """Los retoques que aciertan todo el grupo."""
        for variantes in self._por_tandas(Variante([], self.fuente.arbol)):
            filas = self.banco.probar([v.arbol for v in variantes], self.muestra)
            for variante, finales in zip(variantes, filas, strict=False):
                variante.finales = finales
            self.probadas += variantes[: len(filas)]
            pasan = [v for v in variantes[: len(filas)] if self._promete(v)]
            yield from self.cribar(pasan, [c for c in self.meta if c not in self.muestra])

    def _promete(self, variante: Variante) -> bool:
        if self.antes(self.caso):
            return not self._distancia(variante)
        # El valor ya valía, y falla una comprobación: al menos tiene que cambiar algo.
        antes, ahora = self.banco.originales[self.caso], variante.finales[0]
        return antes.error != ahora.error or not indistinguibles(antes.valores, ahora.valores)

    def parejas(self) -> Iterator[Variante]:
        """Añade otro retoque a cada uno de los que más acercan a lo esperado."""
        if self.grupo != "valores" and self.antes(self.caso) == NO_RESPONDE:
            return  # la excepción ya dice qué caso límite falta, y dos cambios solo lo esquivarían
        conocidas = filter(self.es_conocida, self.probadas)
        primeras = [*conocidas, *(self._por_cercania() if self.sencillo else self.avances())]
        for primera in (v for v in dict.fromkeys(primeras) if v.retoques[0].se_combina):
            distancias = map(self.banco.distancia, primera.finales, self.muestra)
            falla = next((c for c, d in zip(self.muestra, distancias, strict=True) if d), self.caso)
            for variantes in self._por_tandas(primera):
                for casos in ([falla], self.muestra, self.meta):
                    variantes = self.cribar(variantes, casos)
                for pareja in variantes:
                    pareja.retoques.sort(key=self._por_si_solo)
                    yield pareja

    def _por_si_solo(self, retoque: Retoque) -> float:
        """Cuánto falla el caso con solo ese retoque. De dos, se dice antes el que más arregla."""
        iguales = (v for v in self.probadas if _en_el_mismo_sitio(retoque, v.retoques[0]))
        distancias = (self.banco.distancia(v.finales[0], self.caso) for v in iguales)
        return min(distancias, default=NO_RESPONDE)

    def _por_tandas(self, base: Variante) -> Iterator[list[Variante]]:
        """Las primeras son cortas, porque suele bastar uno de los primeros retoques."""
        if self.banco.agotado:
            return
        temario = self.ejercicio.temario
        unidad = temario.unidades[temario.funciones[self.ejercicio.funcion].unidad]
        hermanas = {f: len(temario.funciones[f].parametros) for f in unidad.funciones}
        hermanas = {f: hermanas[f] for f in temario.anteriores(self.ejercicio.funcion, hermanas)}
        todos = [r for r in retoques(base.arbol, hermanas, not self.sencillo) if self._es_dudoso(r)]
        for previo in base.retoques:
            todos = [r for r in todos if r.se_combina and not _en_el_mismo_sitio(r, previo)]
        todos.sort(key=lambda r: r.senala.lineno not in self._sospechosas)
        self.banco.pasos -= 5 * len(todos)
        cuantos = 12
        while todos and not self.banco.agotado:
            cuantos = min(cuantos, 1 + self.banco.pasos // (2 * limites.PASOS_POR_VARIANTE))
            yield [Variante([*base.retoques, r], base.arbol.con(r)) for r in todos[:cuantos]]
            todos, cuantos = todos[cuantos:], min(2 * cuantos, 100)

    def _es_dudoso(self, retoque: Retoque) -> bool:
        """No lo es llamar a una función del temario con los nombres de sus parámetros."""
        if retoque.clase != "orden_de_los_operandos":
            return True
        apoyo = self.ejercicio.temario.funciones.get(llamada_a(retoque.viejo))
        argumentos = [getattr(a, "id", "") for a in getattr(retoque.viejo, "args", ())]
        return not apoyo or argumentos != apoyo.parametros

    @cached_property
    def _sospechosas(self) -> set[int]:
        """Las líneas cuyos retoques se prueban primero, si cada uno cuesta mucho.

        Con una excepción, aquellas por las que pasó y las que asignan sus variables. Si lo que
        falla es una columna de una tabla, las que la nombran.
        """
        if self.sencillo:
            return set()
        if not (excepcion := self.ejercicio.responder(self.caso).excepcion):
            rutas = (d.ruta for d in self.ejercicio.diferencias(self.caso))
            columnas = [paso for ruta in rutas for paso in ruta if isinstance(paso, str)]
            textos = enumerate(self.fuente.texto.split("\n"), 1)
            return {numero for numero, texto in textos if any(c in texto for c in columnas)}
        lineas = {self.fuente.numero(marco.lugar) or 0 for marco in excepcion.marcos}
        leidas = {nombre for marco in excepcion.marcos for nombre in marco.valores}
        for nodo in self.fuente.arbol.padres:
            destino = nodo.target if isinstance(nodo, ast.For) else nodo
            if isinstance(nodo, ast.Assign | ast.For) and nombres(destino, ast.Store) & leidas:
                lineas.add(nodo.lineno)
        return lineas

    def cribar(self, variantes: list[Variante], casos: Sequence[Caso]) -> list[Variante]:
        """Las que aciertan todos esos casos."""
        if not (variantes and casos and self.antes(self.caso)):
            return variantes
        filas = self.banco.probar([variante.arbol for variante in variantes], casos)
        pares = zip(variantes, filas, strict=False)
        return [v for v, finales in pares if not any(map(self.banco.distancia, finales, casos))]

    def _distancia(self, variante: Variante) -> float:
        return sum(map(self.banco.distancia, variante.finales, self.muestra))

    def avances(self) -> list[Variante]:
        """Los retoques que acercan a lo esperado, del que más al que menos."""
        antes = sum(map(self.antes, self.muestra))
        return [v for v in self._por_cercania() if self._distancia(v) < antes]

    def _por_cercania(self) -> list[Variante]:
        """Los que cambian algo. Van al final los que quitan código, y los que repiten un efecto."""
        efectos = Counter([tuple(map(self.antes, self.muestra))] * _MUESTRA)
        turnos = {}
        for variante in self.probadas:
            efecto = tuple(map(self.banco.distancia, variante.finales, self.muestra))
            if efectos[efecto] < _MUESTRA and not all(final.error for final in variante.finales):
                tarde = efectos[efecto] * self.sencillo + (variante.retoques[0].clase in DESCARTAN)
                turnos[variante] = tarde, sum(efecto)
            efectos[efecto] += 1
        return sorted(turnos, key=turnos.__getitem__)

    def es_conocida(self, variante: Variante) -> bool:
        """Si con el retoque devuelve lo mismo que un error del catálogo."""
        valores = variante.finales[0].valores
        return bool(self._sellos and aplanado(valores).size) and sello([valores]) in self._sellos

    @cached_property
    def _sellos(self) -> set[int]:
        """Los de lo que devuelven con este caso los errores del catálogo."""
        return {
            sello([salidas])
            for error in self.ejercicio.temario.errores_conocidos(self.ejercicio.funcion)
            for grupo, todas in error.salidas.items()
            for caso, salidas in zip(self.ejercicio.grupos[grupo], todas, strict=True)
            if caso is self.caso and salidas and not conocidos.dicen_poco(salidas)
        }


def _en_el_mismo_sitio(retoque: Retoque, previo: Retoque) -> bool:
    """Si son de la misma clase y señalan lo mismo: entonces no son dos errores."""
    sitios = {(r.clase, r.senala.lineno, r.senala.col_offset) for r in (retoque, previo)}
    return len(sitios) == 1
