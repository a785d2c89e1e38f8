"""Busca en el código del estudiante el cambio pequeño con el que su función acierta.

Es el último recurso, porque cuesta una llamada por retoque. No necesita ninguna solución, y solo
señala una línea después de comprobar que cambiarla arregla lo que fallaba sin estropear otra cosa.
"""

from __future__ import annotations

import ast
import math
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

from autograder.comprobaciones.comparar import aplanado, indistinguibles
from autograder.comprobaciones.ejercicio import Ejercicio, Fallo
from autograder.diagnostico import codigo, conocidos
from autograder.diagnostico.entorno import Entorno
from autograder.diagnostico.hallazgo import Hallazgo
from autograder.diagnostico.retoques import retoques
from autograder.diagnostico.retoques.retoque import CLASES, CONSERVAN, Retoque, llamada_a, nombres
from autograder.diagnostico.sellos import sello
from autograder.temario.casos import Caso, Casos
from autograder.texto import recortado
from autograder.trabajador import limites
from autograder.valores import Archivo, Tabla

_ENSAYOS, _CON_EXCEPCION, _SI_SON_CAROS = 250, 100, 30
"""Cuántos retoques se prueban como mucho. Una excepción ya dice por dónde empezar."""
_OTRA_FORMA = 10**6
"""La distancia a lo esperado de un resultado que ni siquiera tiene su forma."""

Explicar = Callable[[Ejercicio], list[Hallazgo]]
"""Reconoce lo que le sigue fallando a una versión retocada."""


class Ensayos:
    """Hay que arreglar los `casos` o, si no falla ninguno, la comprobación que dio el `fallo`."""

    def __init__(
        self, ejercicio: Ejercicio, entorno: Entorno, casos: list[Caso], fallo: Fallo
    ) -> None:
        caso = next(iter(casos), fallo.caso)
        assert caso
        self.ejercicio, self.entorno, self.casos, self.fallo = ejercicio, entorno, casos, fallo
        breve = replace(caso, veces=3) if caso.veces > 3 and casos else caso
        self.caso = caso if ejercicio.acierta(breve) else breve
        """Con el que se descartan casi todos los retoques."""
        self.quedan = _CON_EXCEPCION if ejercicio.responder(caso).excepcion else _ENSAYOS
        if self.caso.veces > 50 or any(isinstance(a, Tabla | Archivo) for a in caso.argumentos):
            self.quedan = _SI_SON_CAROS
        self.fin = time.monotonic() + limites.SEGUNDOS_DE_ENSAYOS
        self.basta = False
        """Si con lo que se encontró la función pasa todas sus comprobaciones."""

    def buscar(self, explicar: Explicar) -> list[Hallazgo]:
        """El retoque que arregla el fallo, y lo que quede por arreglar después."""
        funcion = codigo.leer(self.entorno.codigo)
        if not (funcion and self.entorno.inicio):
            return []
        tal_cual = self._con(funcion)
        una, otra = (
            conocidos.salidas_de(e.responder(self.caso)) for e in (tal_cual, self.ejercicio)
        )
        if not indistinguibles(una[:1], otra[:1]):
            return []  # ese texto no es todo lo que se ejecuta
        a_medias, avances, antes = [], [], self._distancia(tal_cual)
        for retoque, otro in self._probar(funcion):
            if self._arregla(otro):
                self.basta = self._pasa(otro, lambda veredicto: True)
                if self.basta:
                    return [self._hallazgo(retoque)]
                if retoque.clase in CONSERVAN and (resto := explicar(otro)):
                    return [self._hallazgo(retoque), *resto]
                # Borrar lo que lanza una excepción la quita, pero eso no prueba que sobre.
                if math.isfinite(antes) or not retoque.clase.startswith("sobra"):
                    a_medias.append((retoque, otro))
            elif retoque.clase in CONSERVAN and self._es_conocido(otro):
                avances.append((-1.0, retoque, otro))
            elif (distancia := self._distancia(otro)) < antes:
                avances.append((distancia, retoque, otro))
        for retoque, otro in a_medias[:1]:
            return [self._hallazgo(retoque), *explicar(otro)]
        # Acercarse no prueba nada: cuenta si se explica lo que falta, o si deja bien una parte.
        avances.sort(key=lambda avance: avance[0])
        fiables = [a for a in avances if a[1].clase in CONSERVAN or antes < _OTRA_FORMA]
        for _, retoque, otro in fiables[:3]:
            if len(resto := explicar(otro)) == 1 and self._no_estropea(otro):
                return [self._hallazgo(retoque), *resto]
        if avances and (pareja := self._con_otro_mas(avances[0][1], funcion)):
            return pareja
        return [self._hallazgo(r) for _, r, otro in avances[:3] if self._arregla_una_parte(otro)][
            :1
        ]

    def _con_otro_mas(self, primero: Retoque, funcion: ast.FunctionDef) -> list[Hallazgo]:
        self.quedan = max(self.quedan, _SI_SON_CAROS)
        for segundo, otro in self._probar(primero.aplicado(funcion)):
            if self._arregla(otro):
                return [self._hallazgo(primero), self._hallazgo(segundo)]
        return []

    def _con(self, funcion: ast.FunctionDef) -> Ejercicio:
        de = self.ejercicio
        llamador = de.llamador.con_codigo(ast.unparse(funcion), limites.SEGUNDOS_POR_ENSAYO)
        return Ejercicio(de.funcion, Casos(de.grupos, de.partes), llamador, de.temario)

    def _probar(self, funcion: ast.FunctionDef) -> Iterator[tuple[Retoque, Ejercicio]]:
        lineas = self._sospechosas(funcion)

        def turno(retoque: Retoque) -> int:
            # Son pocos, y su efecto suele verse varias líneas después.
            if isinstance(retoque.viejo, ast.Tuple) or retoque.clase == "formato_de_fecha":
                return 0
            return int(bool(lineas) and retoque.senala.lineno not in lineas)

        for retoque in sorted(filter(self._es_dudoso, retoques(funcion)), key=turno):
            if not self.quedan or time.monotonic() > self.fin:
                return
            self.quedan -= 1
            otro = self._con(retoque.aplicado(funcion))
            if otro.responder(self.caso).corte:
                self.fin = 0
            yield retoque, otro

    def _es_dudoso(self, retoque: Retoque) -> bool:
        """No lo es llamar a una función del temario con los nombres de sus parámetros."""
        if getattr(retoque.senala, "lineno", 1) == 1:  # la firma, o lo que puso otro retoque
            return False
        apoyo = self.ejercicio.temario.funciones.get(llamada_a(retoque.viejo))
        if apoyo and retoque.clase == "orden_de_los_operandos":
            return list(map(ast.unparse, getattr(retoque.viejo, "args", ()))) != apoyo.parametros
        return True

    def _sospechosas(self, funcion: ast.FunctionDef) -> set[int]:
        """Las líneas cuyos retoques se prueban primero.

        Con una excepción, aquellas por las que pasó y las que asignan sus variables. Si lo que
        falla es una columna de una tabla, las que la nombran.
        """
        assert self.entorno.inicio
        if not (excepcion := self.ejercicio.responder(self.caso).excepcion):
            rutas = (d.ruta for d in self.ejercicio.diferencias(self.caso))
            columnas = [paso for ruta in rutas for paso in ruta if isinstance(paso, str)]
            textos = enumerate(self.entorno.codigo.split("\n"), 1)
            return {numero for numero, texto in textos if any(c in texto for c in columnas)}
        lineas = {marco.lugar.linea - self.entorno.inicio.linea + 1 for marco in excepcion.marcos}
        leidas = {nombre for marco in excepcion.marcos for nombre in marco.valores}
        for nodo in ast.walk(funcion):
            destino = nodo.target if isinstance(nodo, ast.For) else nodo
            if isinstance(nodo, ast.Assign | ast.For) and nombres(destino, ast.Store) & leidas:
                lineas.add(nodo.lineno)
        return lineas

    def _distancia(self, otro: Ejercicio) -> float:
        """Cuántos números del caso quedan mal."""
        if not otro.responder(self.caso).termino:
            return math.inf
        diferencias = otro.diferencias(self.caso)
        return sum(_OTRA_FORMA if d.donde is None else int(d.donde.sum()) for d in diferencias)

    def _arregla(self, otro: Ejercicio) -> bool:
        if self.casos:
            return all(map(otro.acierta, [self.caso, *self.casos])) and self._no_estropea(otro)
        suya = self._pasa(otro, lambda veredicto: veredicto is self.fallo)
        return suya and self._pasa(otro, lambda veredicto: veredicto is None)

    def _arregla_una_parte(self, otro: Ejercicio) -> bool:
        """Si en todos los casos deja bien una parte más del resultado, y no estropea ninguna."""
        for caso in self.casos:
            if not all(e.responder(caso).termino for e in (self.ejercicio, otro)):
                return False
            antes, ahora = ({d.ruta for d in e.diferencias(caso)} for e in (self.ejercicio, otro))
            if not ahora < antes:
                return False
        return bool(self.casos) and self._no_estropea(otro)

    def _pasa(self, otro: Ejercicio, cuales: Callable[[Fallo | None], bool]) -> bool:
        """Si pasa las comprobaciones que se eligen por lo que les ocurrió con la original."""
        pruebas: list[Any] = [p for p, suyo in self.ejercicio.comprobadas.items() if cuales(suyo)]
        return not any(prueba.pasar(otro) for prueba in pruebas)

    def _no_estropea(self, otro: Ejercicio) -> bool:
        casos = (caso for grupo in conocidos.juzgados(otro) for caso in otro.grupos[grupo])
        buenos = filter(self.ejercicio.acierta, casos)
        return all(otro.acierta(caso) or otro.responder(caso).corte for caso in buenos)

    def _es_conocido(self, otro: Ejercicio) -> bool:
        respuesta = otro.responder(self.caso)
        if not (self._sellos and respuesta.termino and aplanado(respuesta.distintos).size):
            return False
        return sello([respuesta.distintos]) in self._sellos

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

    def _hallazgo(self, retoque: Retoque) -> Hallazgo:
        assert self.entorno.inicio
        numero = retoque.senala.lineno
        lugar = replace(self.entorno.inicio, linea=self.entorno.inicio.linea + numero - 1)
        trozo = self.entorno.codigo.split("\n")[numero - 1]
        if not isinstance(retoque.senala, ast.stmt | ast.Name | ast.Constant):
            trozo = ast.get_source_segment(self.entorno.codigo, retoque.senala) or trozo
        iguales = ", y los demás sitios en que haces lo mismo" * bool(retoque.ademas)
        observado = f"Mira «{recortado(trozo, 100)}», en {lugar}{iguales}."
        causa = CLASES[retoque.clase]
        return Hallazgo(retoque.clase, causa, retoque.consejo, observado, lugar=lugar)
