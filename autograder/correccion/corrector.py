"""Decide los puntos de cada función de una entrega, sin cobrarle los errores de otra.

Es el único corrector: la terminal, el cuaderno y la clase solo cambian el transporte y los casos.
Lo que se le dice al estudiante lo escribe después `redaccion`.
"""

from __future__ import annotations

from collections.abc import Callable, Collection
from contextlib import closing
from dataclasses import replace

from autograder.comprobaciones.comparar import indistinguibles
from autograder.comprobaciones.ejercicio import Ejercicio
from autograder.correccion import avisos, pruebas
from autograder.correccion.redaccion import redactar, sin_definir
from autograder.correccion.veredicto import Veredicto, juzgar, parece_fallar
from autograder.entrega.programa import Programa, Version
from autograder.entrega.trabajo import Trabajo
from autograder.resultado import Resultado, ResultadoFuncion, Senal
from autograder.temario.casos import Proveedor
from autograder.trabajador.llamador import Llamador
from autograder.trabajador.plan import bibliotecas_de
from autograder.trabajador.procesos import Lanzador
from autograder.trabajador.respuesta import Respuesta
from autograder.trabajador.transporte import Ayudante, Remoto, Transporte, sin_ayuda

Prestamista = Callable[[Collection[str]], Ayudante]
"""Da un ayudante que atiende llamadas a la solución de esas funciones, y de ninguna otra."""


def corregir(
    trabajo: Trabajo,
    lanzador: Lanzador,
    funciones: list[str] | None = None,
    casos: Proveedor | None = None,
    prestamista: Prestamista | None = None,
    casos_fijos: Proveedor | None = None,
) -> Resultado:
    """Corrige esas funciones, o todas las que cuentan, en un trabajador nuevo."""
    with closing(Remoto(lanzador)) as transporte:
        return Corrector(trabajo, transporte, casos, prestamista, casos_fijos).resultado(funciones)


class Corrector:
    """Corrige una entrega. Sin `casos`, usa los públicos.

    Con `casos_fijos`, los `casos` deciden si una función está bien, y los fijos, cuántos puntos
    gana la que no lo está: así no dependen de la semilla.
    """

    def __init__(
        self,
        trabajo: Trabajo,
        transporte: Transporte,
        casos: Proveedor | None = None,
        prestamista: Prestamista | None = None,
        casos_fijos: Proveedor | None = None,
    ) -> None:
        self.trabajo, self.temario = trabajo, trabajo.temario
        self.transporte, self.prestamista = transporte, prestamista
        self.casos, self.casos_fijos = casos or self.temario.publicos, casos_fijos
        self.veredictos: dict[str, Veredicto] = {}
        self._en_curso: set[str] = set()
        self._cuelgues: list[str] = []
        self._ejercicios: dict[tuple[str, Proveedor], list[Ejercicio]] = {}

    def resultado(self, funciones: list[str] | None = None) -> Resultado:
        """El de esas funciones o, sin ellas, el de todas las que cuentan."""
        funciones = funciones or self.temario.seleccion()
        pruebas.recoger(funciones, self.temario)
        self.transporte.bibliotecas |= bibliotecas_de(self.trabajo, funciones)
        todos = {funcion: self.veredicto(funcion) for funcion in funciones}
        usadas = {f: v.definicion for f, v in todos.items() if v.definicion}
        return Resultado(
            {f: replace(v.resultado) for f, v in todos.items()},
            [a for v in todos.values() for a in v.avisos] + avisos.disputas(self.trabajo, usadas),
            self.trabajo.ilegibles,
            [senal for v in todos.values() for senal in v.senales],
            list(dict.fromkeys(duda for v in todos.values() for duda in v.resultado.dudas)),
        )

    def funcion(self, nombre: str) -> ResultadoFuncion:
        """El resultado de una sola función."""
        return self.veredicto(nombre).resultado

    def veredicto(self, nombre: str) -> Veredicto:
        """Puntúa la función y explica su resultado. Cada una se corrige una sola vez."""
        if nombre not in self.veredictos:
            self._en_curso.add(nombre)
            ejercicio = self._ejercicio(Programa(self.trabajo, nombre), self.casos)
            if self.trabajo.candidatos[nombre] and ejercicio.llamador.origen.definida:
                veredicto = self._puntuar(ejercicio)
                denegadas = sorted(self.transporte.denegadas)  # las del diagnóstico no son suyas
                redactar(veredicto, self.veredictos, self.prestamista is not None)
                veredicto.senales[:0] = [Senal("denegado", nombre, que) for que in denegadas]
                if denegadas and veredicto.fallos and not veredicto.resultado.dudas:
                    duda = f"{nombre} pierde puntos, e intenta {denegadas[0]}, que aquí se impide."
                    veredicto.resultado.dudas.append(duda)
                self.transporte.denegadas.clear()
            else:
                veredicto = sin_definir(ejercicio.llamador)
            veredicto.archivos = set(self.transporte.ejecutados)
            self.veredictos[nombre] = veredicto
            self._en_curso.remove(nombre)
        return self.veredictos[nombre]

    def puntos(self, nombre: str) -> float:
        """Los que le daría `funcion`, sin gastar tiempo en buscar la causa de un fallo."""
        ejercicio = self._ejercicio(Programa(self.trabajo, nombre), self.casos)
        return self._puntuar(ejercicio).puntos if ejercicio.llamador.origen.definida else 0.0

    def _ejercicio(self, programa: Programa, casos: Proveedor) -> Ejercicio:
        """Siempre el mismo para un programa y unos casos: nada se pregunta dos veces."""
        hechos = self._ejercicios.setdefault((programa.funcion, casos), [])
        if hecho := next((e for e in hechos if e.programa == programa), None):
            return hecho
        prestar = programa.prestadas and self.prestamista
        ayudante = prestar(programa.prestadas) if prestar else sin_ayuda
        llamador = Llamador(self.transporte, programa, ayudante, self._cuelgues)
        hechos.append(Ejercicio(programa.funcion, casos(programa.funcion), llamador, self.temario))
        return hechos[-1]

    def _puntuar(self, tal_cual: Ejercicio) -> Veredicto:
        """Al primer fallo se pasa a los casos fijos. Si no lo ven, se sigue con los otros."""
        if self.casos_fijos and self._falla_sin_colgarse(tal_cual):
            con_fijos = self._ejercicio(tal_cual.programa, self.casos_fijos)
            if (fijo := self._en_su_mejor_version(con_fijos, self.casos_fijos)).fallos:
                return fijo
        return self._en_su_mejor_version(tal_cual, self.casos)

    def _falla_sin_colgarse(self, tal_cual: Ejercicio) -> bool:
        """Solo elige los casos con que se empieza a puntuar, así que le basta un indicio."""
        ejercicio, usadas = self._con_apoyos_sanos(tal_cual, self.casos, parece_fallar)
        if not parece_fallar(ejercicio) or ejercicio.se_cuelga:
            return False
        if usadas and ejercicio.excepciones:  # puede lanzarlas un apoyo correcto
            return bool(self._con_sus_apoyos(tal_cual, self.casos).fallos)
        return True

    def _en_su_mejor_version(self, tal_cual: Ejercicio, casos: Proveedor) -> Veredicto:
        """De las formas de ejecutar el archivo de la función, la que le da más puntos."""
        mejor = self._con_sus_apoyos(tal_cual, casos)
        for version in self._otras_versiones(tal_cual.llamador) if mejor.fallos else ():
            assert mejor.ejercicio
            tanteo = self._ejercicio(replace(mejor.ejercicio.programa, version=version), casos)
            if tanteo.llamador.origen.definida and _arregla_algo(tanteo, mejor.ejercicio):
                otra = self._ejercicio(Programa(self.trabajo, tal_cual.funcion, version), casos)
                mejor = max(mejor, self._con_sus_apoyos(otra, casos), key=lambda v: v.puntos)
        return mejor

    def _otras_versiones(self, llamador: Llamador) -> list[Version]:
        modulo = llamador.origen.modulo
        if modulo is None or modulo is self.trabajo.abierto:
            return []
        versiones = [
            modulo.punto_de_control(llamador.programa.funcion),
            "reordenado" if llamador.entorno.desordenado else None,
        ]
        return [version for version in versiones if version is not None]

    def _con_sus_apoyos(self, tal_cual: Ejercicio, casos: Proveedor) -> Veredicto:
        """Juzga la función de modo que el error de un apoyo no le cueste puntos."""
        ejercicio, usadas = self._con_apoyos_sanos(tal_cual, casos, lambda e: juzgar(e).fallos)
        mejor = juzgar(ejercicio)
        usadas |= ejercicio.usadas if ejercicio is not tal_cual else set()
        if mejor.fallos:
            otros = [juzgar(tal_cual), *self._con_las_soluciones(mejor, usadas, casos)]
            mejor = max(mejor, *otros, key=lambda veredicto: veredicto.puntos)
        mejor.apoyos_incorrectos = self._incorrectos(tal_cual.funcion, usadas)
        return mejor

    def _con_apoyos_sanos(
        self, tal_cual: Ejercicio, casos: Proveedor, falla: Callable[[Ejercicio], object]
    ) -> tuple[Ejercicio, set[str]]:
        """Mientras falle, cambia cada apoyo incorrecto por su solución. Dice también cuáles usó.

        Si ya se sabe que nombra uno incorrecto, basta que falle el primer caso para prestárselo.
        """
        nombradas = self.trabajo.nombradas(tal_cual.funcion)
        tantear = any(not self.veredictos[f].bien for f in nombradas if f in self.veredictos)
        ejercicio, usadas = tal_cual, set[str]()
        while (tantear and not ejercicio.empieza_bien()) or falla(ejercicio):
            usadas |= ejercicio.usadas
            if (reforzado := self._reforzado(ejercicio.programa, usadas)) != ejercicio.programa:
                ejercicio = self._ejercicio(reforzado, casos)
            elif tantear:
                tantear = False  # el fallo es suyo: hacen falta los demás casos
            else:
                break
        return ejercicio, usadas

    def _reforzado(self, programa: Programa, usadas: set[str]) -> Programa:
        """Con la solución de cada apoyo incorrecto, y los correctos en su mejor versión y tipo."""
        convertidas = {}
        for apoyo, suyo in self._correctos(usadas).items():
            version = suyo.ejercicio.programa.version if suyo.ejercicio else None
            if suyo.tipos_inusuales or version is not None:
                convertidas[apoyo] = version
        prestadas = filter(self._se_puede_prestar, self._incorrectos(programa.funcion, usadas))
        return replace(programa, prestadas=frozenset(prestadas), convertidas=convertidas)

    def _con_las_soluciones(
        self, veredicto: Veredicto, usadas: set[str], casos: Proveedor
    ) -> list[Veredicto]:
        """Repite la pasada con la solución de cada apoyo que sí está bien.

        Un apoyo en `float32` pasa sus comprobaciones, pero desvía a la función que lo llama en un
        bucle, y eso no debe costarle puntos. Como es raro, antes se tantea con una llamada.
        """
        antes = veredicto.ejercicio
        assert antes
        buenas = frozenset(filter(self._se_puede_prestar, self._correctos(usadas)))
        if not buenas or antes.se_cuelga:
            return []
        prestadas = antes.programa.prestadas | buenas
        ahora = self._ejercicio(replace(antes.programa, prestadas=prestadas, exactas=buenas), casos)
        fallidos = [fallo.caso for fallo in veredicto.fallos]
        lanzan = [c for c in fallidos if c in antes.respuestas and antes.respuestas[c].excepcion]
        cambia = not all(
            caso in antes.respuestas and _parecidas(ahora.responder(caso), antes.respuestas[caso])
            for caso in fallidos[:1] + lanzan[:1]
        )
        return [juzgar(ahora)] if cambia and _arregla_algo(ahora, antes) else []

    def _incorrectos(self, nombre: str, usadas: set[str]) -> list[str]:
        """Los apoyos anteriores que no están bien. Uno posterior podría dar hecha esta función."""
        anteriores = self.temario.anteriores(nombre, usadas - self._en_curso)
        return [apoyo for apoyo in anteriores if not self.veredicto(apoyo).bien]

    def _correctos(self, usadas: set[str]) -> dict[str, Veredicto]:
        apoyos = (f for f in self.temario.funciones if f in usadas and f not in self._en_curso)
        return {apoyo: self.veredicto(apoyo) for apoyo in apoyos if self.veredicto(apoyo).bien}

    def _se_puede_prestar(self, funcion: str) -> bool:
        """No, si recibe otra función: el código del estudiante no sale de su trabajador."""
        caso = self.temario.publicos(funcion).grupos["valores"][0]
        return self.prestamista is not None and not any(map(callable, caso.argumentos))


def _arregla_algo(ahora: Ejercicio, antes: Ejercicio) -> bool:
    """Si pasa alguna de las comprobaciones que antes fallaban."""
    fallidas = (prueba for prueba, fallo in antes.comprobadas.items() if fallo)
    return not all(prueba.pasar(ahora) for prueba in fallidas)


def _parecidas(una: Respuesta, otra: Respuesta) -> bool:
    mismo_final = (una.corte, una.modificados.keys()) == (otra.corte, otra.modificados.keys())
    return mismo_final and indistinguibles(tuple(una.distintos), tuple(otra.distintos))
