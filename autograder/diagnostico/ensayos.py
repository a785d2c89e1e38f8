"""Busca en el código del estudiante uno o dos cambios pequeños con los que su función acierta.

No necesita ninguna solución. Solo señala una línea después de comprobar que cambiarla arregla lo
que fallaba sin estropear otra cosa.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import Any

from autograder.comprobaciones.ejercicio import Ejercicio, Fallo
from autograder.diagnostico import conocidos
from autograder.diagnostico.banco import OTRA_FORMA, Banco
from autograder.diagnostico.criba import DESCARTAN, Criba, Variante
from autograder.diagnostico.hallazgo import Hallazgo
from autograder.diagnostico.retoques.retoque import CONSERVAN, OTRO_SENTIDO, Retoque, como
from autograder.temario.casos import Caso, Casos
from autograder.trabajador import limites

Explicar = Callable[[Ejercicio], list[Hallazgo]]
"""Reconoce lo que le sigue fallando a una versión retocada."""


class Ensayos:
    """Hay que arreglar el `caso` y su grupo o, si su valor vale, la comprobación del `fallo`."""

    def __init__(self, banco: Banco, caso: Caso, fallo: Fallo) -> None:
        self.banco, self.caso, self.fallo = banco, caso, fallo
        self.ejercicio, self.fuente = banco.ejercicio, banco.fuente
        self.criba = Criba(banco, caso)

    def linea(self) -> Variante | None:
        """Los primeros retoques que arreglan el grupo. Basta cuando la causa ya se conoce."""
        if not self.criba.preparar():
            return None
        basicos = self.ejercicio.grupos["valores"] if self.criba.grupo != "valores" else []
        for hallar in (self.criba.sueltos, self.criba.parejas):
            for variante in hallar():
                if self._fallados(variante, basicos) is not None and self._arregla(variante):
                    return variante
        return None

    def causa(self, explicar: Explicar) -> Variante | None:
        """Los retoques que más arreglan, y lo que quede por arreglar después."""
        if not self.criba.preparar():
            return None
        if suelto := self._el_mejor(self.criba.sueltos()):
            if not suelto.basta and self._conserva(suelto):
                suelto.resto = explicar(self._retocado(suelto))
            return suelto
        # Acercarse no prueba nada: cuenta si se reconoce lo que falta, o si deja bien una parte.
        return (
            self._con_su_resto(filter(self.criba.es_conocida, self.criba.probadas), explicar)
            or self._el_mejor(self.criba.parejas())
            or self._con_su_resto(self.criba.avances(), explicar)
            or next(filter(self._arregla_una_parte, self.criba.avances()[:3]), None)
        )

    def _el_mejor(self, variantes: Iterator[Variante]) -> Variante | None:
        """La primera que lo acierta todo o, si no la hay, la que menos falla."""
        a_medias = []
        for variante in variantes:
            fallados = self._fallados(variante, self._otros)
            if fallados is None or self._solo_anula(variante) or not self._arregla(variante):
                continue
            variante.fallos = len(fallados)
            if not any(caso in self.ejercicio.casos.todos for caso in fallados):
                variante.basta = self._pasa(variante, lambda fallo: True)
            if variante.basta and not fallados:
                return variante
            descarta = any(retoque.clase in DESCARTAN for retoque in variante.retoques)
            dudosa = descarta and (
                variante.retoques[1:] or self.criba.antes(self.caso) >= OTRA_FORMA
            )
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
        aparte = (self.criba.grupo, *ejercicio.casos.a_demanda)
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
            parecidos = self._contraste.get(self.criba.grupo, [])
            if all(c not in parecidos and (self.criba.antes(c) or c.veces > 1) for c in fallados):
                return fallados
        return None

    def _solo_anula(self, variante: Variante) -> bool:
        """Si uno de sus dos cambios rehace una comparación, y vale igual con `False` en su lugar.

        Entonces acierta porque deja de entrar en esa rama, y no porque compare bien.
        """
        padres = variante.arbol.padres if variante.retoques[1:] else {}
        for retoque in variante.retoques if padres and self.criba.antes(self.caso) else ():
            comparacion = retoque.nuevo if retoque.consejo == OTRO_SENTIDO else None
            if retoque.clase == "variable_equivocada":
                comparacion = padres.get(retoque.nuevo)
            if isinstance(comparacion, ast.Compare) and comparacion in padres:
                nunca = variante.arbol.con(Retoque("", comparacion, como("False"), comparacion))
                if self.criba.cribar([Variante([], nunca)], self.criba.meta):
                    return True
        return False

    def _arregla(self, variante: Variante) -> bool:
        """La criba no basta si hay que sortear muchas veces, o si el fallo no es de un valor."""
        if self.criba.antes(self.caso) and all(caso.veces == 1 for caso in self.criba.meta):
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

    def _conserva(self, variante: Variante) -> bool:
        """Si no puede estar tapando un error con otro: no quita nada, ni cambia una condición."""
        retoque = variante.retoques[0]
        padre = self.fuente.arbol.padres.get(retoque.viejo)
        return retoque.clase in CONSERVAN and not isinstance(padre, ast.Compare)

    def _con_su_resto(self, variantes: Iterable[Variante], explicar: Explicar) -> Variante | None:
        """De las tres primeras, aquella a la que solo le queda un error, y se reconoce."""
        for variante in islice(filter(self._conserva, variantes), 0 if self.criba.sencillo else 3):
            if len(resto := explicar(otro := self._retocado(variante))) == 1:
                if self._no_estropea(otro):
                    variante.resto = resto
                    return variante
        return None

    def _arregla_una_parte(self, variante: Variante) -> bool:
        """Si en todo el grupo deja bien una parte más del resultado, y no estropea ninguna."""
        if self.criba.sencillo or self.criba.antes(self.caso) >= OTRA_FORMA:
            return False
        par = self.ejercicio, self._retocado(variante)
        for caso in (caso for caso in self.criba.meta if not self.ejercicio.acierta(caso)):
            if not all(ejercicio.responder(caso).termino for ejercicio in par):
                return False
            antes, ahora = ({d.ruta for d in ejercicio.diferencias(caso)} for ejercicio in par)
            if not ahora < antes:
                return False
        return self._no_estropea(par[1])

    def _no_estropea(self, otro: Ejercicio) -> bool:
        buenos = filter(self.ejercicio.acierta, [*self.criba.meta, *self._otros])
        return all(otro.acierta(caso) or otro.responder(caso).corte for caso in buenos)
