"""Busca en el código del estudiante uno o dos cambios pequeños con los que su función acierta.

No necesita ninguna solución. Solo señala una línea después de comprobar que cambiarla arregla lo
que fallaba sin estropear otra cosa.
"""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any

from autograder.comprobaciones.comparar import aplanado, indistinguibles
from autograder.comprobaciones.ejercicio import Ejercicio, Fallo
from autograder.diagnostico import conocidos
from autograder.diagnostico.banco import NO_RESPONDE, OTRA_FORMA, Banco
from autograder.diagnostico.hallazgo import Hallazgo
from autograder.diagnostico.retoques import retoques
from autograder.diagnostico.retoques.retoque import CONSERVAN, Arbol, Retoque, llamada_a, nombres
from autograder.diagnostico.sellos import sello
from autograder.diagnostico.sencillos import es_sencillo
from autograder.temario.casos import Caso, Casos
from autograder.trabajador import limites
from autograder.trabajador.ensayado import Final

Explicar = Callable[[Ejercicio], list[Hallazgo]]
"""Reconoce lo que le sigue fallando a una versión retocada."""

_MUESTRA = 8
"""Con cuántos casos sencillos se mide si un retoque acerca a lo esperado."""
_DESCARTAN = ("sobra_una_linea", "sobra_una_operacion", "devuelve_otra_cosa")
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


class Ensayos:
    """Hay que arreglar el `caso` y su grupo o, si su valor vale, la comprobación del `fallo`."""

    def __init__(self, banco: Banco, caso: Caso, fallo: Fallo) -> None:
        self.banco, self.caso, self.fallo = banco, caso, fallo
        self.ejercicio, self.fuente = banco.ejercicio, banco.fuente
        grupos = self.ejercicio.grupos
        self.grupo = next((g for g in grupos if caso in grupos[g]), "")
        self.meta = grupos.get(self.grupo, [caso])
        self.sencillo = es_sencillo(caso)
        self.muestra = [caso]
        self.probadas: list[Variante] = []
        """Las de un solo retoque."""

    def linea(self) -> Variante | None:
        """Los primeros retoques que arreglan el grupo. Basta cuando la causa ya se conoce."""
        if not self._preparar():
            return None
        basicos = self.ejercicio.grupos["valores"] if self.grupo != "valores" else []
        for hallar in (self._sueltos, self._parejas):
            for variante in hallar():
                if self._fallados(variante, basicos) is not None and self._arregla(variante):
                    return variante
        return None

    def causa(self, explicar: Explicar) -> Variante | None:
        """Los retoques que más arreglan, y lo que quede por arreglar después."""
        if not self._preparar():
            return None
        if suelto := self._el_mejor(self._sueltos()):
            if not suelto.basta and self._conserva(suelto):
                suelto.resto = explicar(self._retocado(suelto))
            return suelto
        # Acercarse no prueba nada: cuenta si se reconoce lo que falta, o si deja bien una parte.
        return (
            self._con_su_resto(filter(self._es_conocida, self.probadas), explicar)
            or self._el_mejor(self._parejas())
            or self._con_su_resto(self._avances(), explicar)
            or next(filter(self._arregla_una_parte, self._avances()[:3]), None)
        )

    def _preparar(self) -> bool:
        banco = self.banco
        if not (self.fuente.se_puede_ensayar and banco.medir([self.caso])):
            return False
        if self.sencillo and banco.medir(self.meta):
            otros = [caso for caso in self.meta if caso is not self.caso]
            malos = [caso for caso in otros if self._antes(caso)][: _MUESTRA // 2]
            self.muestra += [*malos, *(caso for caso in otros if caso not in malos)][: _MUESTRA - 1]
        return banco.es_fiel(self.caso, banco.originales[self.caso])

    def _antes(self, caso: Caso) -> float:
        return self.banco.distancia(self.banco.originales[caso], caso)

    def _sueltos(self) -> Iterator[Variante]:
        """Los retoques que aciertan todo el grupo."""
        for variantes in self._por_tandas(Variante([], self.fuente.arbol)):
            filas = self.banco.probar([v.arbol for v in variantes], self.muestra)
            for variante, finales in zip(variantes, filas, strict=False):
                variante.finales = finales
            self.probadas += variantes[: len(filas)]
            pasan = [v for v in variantes[: len(filas)] if self._promete(v)]
            yield from self._cribar(pasan, [c for c in self.meta if c not in self.muestra])

    def _promete(self, variante: Variante) -> bool:
        if self._antes(self.caso):
            return not self._distancia(variante)
        # El valor ya valía, y falla una comprobación: al menos tiene que cambiar algo.
        antes, ahora = self.banco.originales[self.caso], variante.finales[0]
        return antes.error != ahora.error or not indistinguibles(antes.valores, ahora.valores)

    def _parejas(self) -> Iterator[Variante]:
        """Añade otro retoque a cada uno de los que más acercan a lo esperado."""
        if self.grupo != "valores" and self._antes(self.caso) == NO_RESPONDE:
            return  # la excepción ya dice qué caso límite falta, y dos cambios solo lo esquivarían
        conocidas = filter(self._es_conocida, self.probadas)
        primeras = [*conocidas, *(self._por_cercania() if self.sencillo else self._avances())]
        for primera in (v for v in dict.fromkeys(primeras) if v.retoques[0].se_combina):
            distancias = map(self.banco.distancia, primera.finales, self.muestra)
            falla = next((c for c, d in zip(self.muestra, distancias, strict=True) if d), self.caso)
            for variantes in self._por_tandas(primera):
                for casos in ([falla], self.muestra, self.meta):
                    variantes = self._cribar(variantes, casos)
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

    def _cribar(self, variantes: list[Variante], casos: Sequence[Caso]) -> list[Variante]:
        """Las que aciertan todos esos casos."""
        if not (variantes and casos and self._antes(self.caso)):
            return variantes
        filas = self.banco.probar([variante.arbol for variante in variantes], casos)
        pares = zip(variantes, filas, strict=False)
        return [v for v, finales in pares if not any(map(self.banco.distancia, finales, casos))]

    def _el_mejor(self, variantes: Iterator[Variante]) -> Variante | None:
        """La primera que lo acierta todo o, si no la hay, la que menos falla."""
        a_medias = []
        for variante in variantes:
            fallados = self._fallados(variante, self._otros)
            if fallados is None or not self._arregla(variante):
                continue
            variante.fallos = len(fallados)
            if not any(caso in self.ejercicio.casos.todos for caso in fallados):
                variante.basta = self._pasa(variante, lambda fallo: True)
            if variante.basta and not fallados:
                return variante
            descarta = any(retoque.clase in _DESCARTAN for retoque in variante.retoques)
            dudosa = descarta and (variante.retoques[1:] or self._antes(self.caso) >= OTRA_FORMA)
            if variante.basta or not dudosa:
                a_medias.append(variante)
        return min(a_medias, key=lambda v: (not v.basta, v.fallos), default=None)

    @cached_property
    def _contraste(self) -> dict[str, list[Caso]]:
        return self.ejercicio.temario.publicos(self.ejercicio.funcion).contraste

    @cached_property
    def _otros(self) -> list[Caso]:
        """Los casos de los demás grupos, y los de contraste."""
        ejercicio = self.ejercicio
        aparte = (self.grupo, *ejercicio.casos.a_demanda)
        grupos = [ejercicio.grupos[g] for g in conocidos.juzgados(ejercicio) if g not in aparte]
        return [caso for casos in (*grupos, *self._contraste.values()) for caso in casos]

    def _fallados(self, variante: Variante, casos: list[Caso]) -> list[Caso] | None:
        """Los que falla. `None` si estropea alguno, o si arregló el grupo de casualidad."""
        if not casos:
            return []
        for finales in self.banco.probar([variante.arbol], casos):
            fallados = [
                c for c, f in zip(casos, finales, strict=True) if self.banco.distancia(f, c)
            ]
            parecidos = self._contraste.get(self.grupo, [])
            if all(c not in parecidos and (self._antes(c) or c.veces > 1) for c in fallados):
                return fallados
        return None

    def _arregla(self, variante: Variante) -> bool:
        """La criba no basta si hay que sortear muchas veces, o si el fallo no es de un valor."""
        if self._antes(self.caso) and all(caso.veces == 1 for caso in self.meta):
            return True
        return self._pasa(variante, lambda fallo: fallo is self.fallo) and self._pasa(
            variante, lambda fallo: fallo is None
        )

    def _pasa(self, variante: Variante, cuales: Callable[[Fallo | None], bool]) -> bool:
        """Si pasa las comprobaciones que se eligen por lo que les ocurrió con la original."""
        if self.banco.agotado:
            return False
        pruebas: list[Any] = [p for p, suyo in self.ejercicio.comprobadas.items() if cuales(suyo)]
        otro = self._retocado(variante)
        pasa = not any(prueba.pasar(otro) for prueba in pruebas)
        self.banco.cobrar(otro)
        return pasa

    def _retocado(self, variante: Variante) -> Ejercicio:
        de = self.ejercicio
        codigo = ast.unparse(variante.arbol.raiz)
        llamador = de.llamador.con_codigo(codigo, limites.SEGUNDOS_POR_ENSAYO)
        return Ejercicio(de.funcion, Casos(de.grupos, de.partes), llamador, de.temario)

    def _distancia(self, variante: Variante) -> float:
        return sum(map(self.banco.distancia, variante.finales, self.muestra))

    def _avances(self) -> list[Variante]:
        """Los retoques que acercan a lo esperado, del que más al que menos."""
        antes = sum(map(self._antes, self.muestra))
        return [v for v in self._por_cercania() if self._distancia(v) < antes]

    def _por_cercania(self) -> list[Variante]:
        """Los que cambian algo. Van al final los que quitan código, y los que repiten un efecto."""
        efectos = Counter([tuple(map(self._antes, self.muestra))] * _MUESTRA)
        turnos = {}
        for variante in self.probadas:
            efecto = tuple(map(self.banco.distancia, variante.finales, self.muestra))
            if efectos[efecto] < _MUESTRA and not all(final.error for final in variante.finales):
                tarde = efectos[efecto] * self.sencillo + (variante.retoques[0].clase in _DESCARTAN)
                turnos[variante] = tarde, sum(efecto)
            efectos[efecto] += 1
        return sorted(turnos, key=turnos.__getitem__)

    def _conserva(self, variante: Variante) -> bool:
        """Si no puede estar tapando un error con otro: no quita nada, ni cambia una condición."""
        retoque = variante.retoques[0]
        padre = self.fuente.arbol.padres.get(retoque.viejo)
        return retoque.clase in CONSERVAN and not isinstance(padre, ast.Compare)

    def _con_su_resto(self, variantes: Iterable[Variante], explicar: Explicar) -> Variante | None:
        """De las tres primeras, aquella a la que solo le queda un error, y se reconoce."""
        for variante in islice(filter(self._conserva, variantes), 0 if self.sencillo else 3):
            if len(resto := explicar(otro := self._retocado(variante))) == 1:
                if self._no_estropea(otro):
                    variante.resto = resto
                    return variante
        return None

    def _arregla_una_parte(self, variante: Variante) -> bool:
        """Si en todo el grupo deja bien una parte más del resultado, y no estropea ninguna."""
        if self.sencillo or self._antes(self.caso) >= OTRA_FORMA:
            return False
        par = self.ejercicio, self._retocado(variante)
        for caso in (caso for caso in self.meta if not self.ejercicio.acierta(caso)):
            if not all(ejercicio.responder(caso).termino for ejercicio in par):
                return False
            antes, ahora = ({d.ruta for d in ejercicio.diferencias(caso)} for ejercicio in par)
            if not ahora < antes:
                return False
        return self._no_estropea(par[1])

    def _no_estropea(self, otro: Ejercicio) -> bool:
        buenos = filter(self.ejercicio.acierta, [*self.meta, *self._otros])
        return all(otro.acierta(caso) or otro.responder(caso).corte for caso in buenos)

    def _es_conocida(self, variante: Variante) -> bool:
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
