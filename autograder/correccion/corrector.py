"""Corrige una entrega función por función, y culpa de cada fallo a su causa.

Es el único corrector: la terminal, el cuaderno y la clase solo cambian el llamador y los casos.
"""

from __future__ import annotations

from collections.abc import Callable, Collection
from contextlib import closing
from dataclasses import dataclass, field, replace

from autograder.correccion import avisos, pruebas
from autograder.correccion.dudas import dudas_de
from autograder.correccion.pasada import Pasada
from autograder.correccion.veredicto import anotar, bloquear, diagnosticar, sin_puntos
from autograder.diagnostico.dictamen import Dictamen
from autograder.diagnostico.entorno import entorno_de
from autograder.entrega.modulo import Modulo
from autograder.entrega.programa import Programa, Version
from autograder.entrega.sentencias import Sentencia
from autograder.entrega.trabajo import Trabajo
from autograder.resultado import AUSENTE, POR_ESCRIBIR, Resultado, ResultadoFuncion, Senal
from autograder.temario.casos import Proveedor
from autograder.texto import enumerar, limpio
from autograder.trabajador.llamador import Ayudante, LlamadorBase, LlamadorRemoto, sin_ayuda
from autograder.trabajador.plan import bibliotecas_de
from autograder.trabajador.procesos import Lanzador

Prestamista = Callable[[Collection[str]], Ayudante]
"""Da un ayudante que atiende llamadas a la versión sana de esas funciones, y de ninguna otra."""

_MAXIMO_DE_CODIGO = 20_000
_DE_LA_LLAMADA = ("argumento_que_no_encaja", "argumentos_de_la_llamada")
"""Los diagnósticos con que también fallaría la solución del apoyo."""


def corregir(
    trabajo: Trabajo,
    lanzador: Lanzador,
    funciones: list[str] | None = None,
    casos: Proveedor | None = None,
    prestamista: Prestamista | None = None,
) -> Resultado:
    """Corrige esas funciones, o todas las que cuentan, en un trabajador nuevo."""
    with closing(LlamadorRemoto(lanzador)) as llamador:
        return Corrector(trabajo, llamador, casos, prestamista).resultado(funciones)


@dataclass
class Juicio:
    """El resultado de una función, y lo que necesitan saber de ella las que la usan."""

    resultado: ResultadoFuncion
    definicion: Sentencia | None = None
    version: Version = None
    rarezas: set[str] = field(default_factory=set)
    """En qué se aparta del tipo habitual lo que devuelve, aunque esté bien."""
    imprecisa: bool = False
    """Acierta, pero con tan pocos decimales que quien la use podría no acertar."""
    ajustadas: dict[str, Version] = field(default_factory=dict)
    archivos: set[str] = field(default_factory=set)
    """Los que se habían ejecutado al acabar de juzgarla."""
    avisos: list[str] = field(default_factory=list)
    dudas: list[str] = field(default_factory=list)
    senales: list[Senal] = field(default_factory=list)

    @property
    def bien(self) -> bool:
        return self.resultado.estado == "bien"


class Corrector:
    def __init__(
        self,
        trabajo: Trabajo,
        llamador: LlamadorBase,
        casos: Proveedor | None = None,
        prestamista: Prestamista | None = None,
    ) -> None:
        self.trabajo, self.temario = trabajo, trabajo.temario
        self.llamador, self.prestamista = llamador, prestamista
        self.casos = casos or self.temario.publicos
        self.juicios: dict[str, Juicio] = {}
        self._en_curso: set[str] = set()
        self._cuelgues: list[str] = []

    def resultado(self, funciones: list[str] | None = None) -> Resultado:
        funciones = funciones or self.temario.seleccion()
        pruebas.recoger(funciones, self.temario)
        self.llamador.bibliotecas |= bibliotecas_de(self.trabajo, funciones)
        juicios = {funcion: self.juicio(funcion) for funcion in funciones}
        usadas = {f: j.definicion for f, j in juicios.items() if j.definicion}
        return Resultado(
            {f: replace(j.resultado, dudas=list(j.dudas)) for f, j in juicios.items()},
            [a for j in juicios.values() for a in j.avisos] + avisos.disputas(self.trabajo, usadas),
            self.trabajo.ilegibles,
            [senal for juicio in juicios.values() for senal in juicio.senales],
            list(dict.fromkeys(duda for juicio in juicios.values() for duda in juicio.dudas)),
        )

    def programa(self, funcion: str) -> Programa:
        """La versión de la función, y de sus apoyos, con que se la corrige."""
        juicio = self.juicio(funcion)
        return Programa(self.trabajo, funcion, juicio.version, ajustadas=juicio.ajustadas)

    def funcion(self, nombre: str) -> ResultadoFuncion:
        return self.juicio(nombre).resultado

    def juicio(self, nombre: str) -> Juicio:
        if nombre not in self.juicios:
            self._en_curso.add(nombre)
            self.juicios[nombre] = self._corregir(nombre)
            self.juicios[nombre].archivos = set(self.llamador.ejecutados)
            self._en_curso.remove(nombre)
        return self.juicios[nombre]

    def _pasada(self, programa: Programa) -> Pasada:
        prestar = programa.sustituidas and self.prestamista
        ayudante = prestar(programa.sustituidas) if prestar else sin_ayuda
        casos = self.casos(programa.funcion)
        return Pasada(programa, casos, self.llamador, ayudante, self._cuelgues)

    def _corregir(self, nombre: str) -> Juicio:
        if not self.trabajo.candidatos[nombre]:
            return self._sin_definir(nombre, None)
        primera = self._pasada(Programa(self.trabajo, nombre))
        if not primera.carga.definida:
            return self._sin_definir(nombre, primera)
        return self._redactar(*self._la_mejor(primera))

    def puntos(self, nombre: str) -> float:
        """Los que le daría `funcion`, sin gastar tiempo en buscar la causa de un fallo."""
        primera = self._pasada(Programa(self.trabajo, nombre))
        return self._la_mejor(primera)[0].puntos if primera.carga.definida else 0.0

    def _la_mejor(self, primera: Pasada) -> tuple[Pasada, list[str]]:
        """De las formas de ejecutar su archivo, la que le da más puntos."""
        nombre = primera.programa.funcion
        mejor, rotas = self._con_sus_apoyos(primera)
        for version in self._otras_versiones(primera) if mejor.falla() else ():
            if self._pasada(replace(mejor.programa, version=version)).mejora_a(mejor):
                otra = self._con_sus_apoyos(self._pasada(Programa(self.trabajo, nombre, version)))
                if otra[0].puntos > mejor.puntos:
                    mejor, rotas = otra
        return mejor, rotas

    def _otras_versiones(self, pasada: Pasada) -> list[Version]:
        modulo, funcion = pasada.carga.modulo, pasada.programa.funcion
        if modulo is None or modulo is self.trabajo.abierto:
            return []
        versiones = [
            modulo.punto_de_control(funcion),
            "reordenado" if pasada.elegir().entorno().desordenado else None,
        ]
        return [version for version in versiones if version is not None]

    def _con_sus_apoyos(self, tal_cual: Pasada) -> tuple[Pasada, list[str]]:
        """Un error cuesta una sola vez: si falla por un apoyo, se repite con uno mejor.

        Devuelve la pasada que cuenta y los apoyos que no están bien.
        """
        pasada, usadas = tal_cual, dict[str, None]()
        # Se mira al primer fallo, y otra vez al acabar: un caso límite puede usar otro apoyo.
        for entera in (False, True):
            while pasada.intento.fallos if entera else pasada.falla():
                usadas |= dict.fromkeys(pasada.usadas)
                if (programa := self._reforzado(pasada.programa, usadas)) == pasada.programa:
                    break
                pasada = self._pasada(programa)
        usadas |= dict.fromkeys(pasada.usadas) if pasada is not tal_cual else {}
        if pasada.falla():
            otras = [tal_cual, *self._con_las_soluciones(pasada, usadas)]
            pasada = max(pasada, *otras, key=lambda cual: cual.puntos)
        return pasada, self._rotas(tal_cual.programa.funcion, usadas)

    def _con_las_soluciones(self, pasada: Pasada, usadas: Collection[str]) -> list[Pasada]:
        """Un apoyo correcto puede estorbar sin fallar: da menos decimales, o sirve para menos."""
        programa = pasada.programa
        buenas = frozenset(f for f in self._buenas(usadas) if self._se_puede_prestar(f))
        if not buenas or pasada.ejercicio.se_cuelga:
            return []
        otra = self._pasada(
            replace(programa, sustituidas=programa.sustituidas | buenas, exactas=buenas)
        )
        return [otra] if otra.cambia_un_fallo_de(pasada) and otra.mejora_a(pasada) else []

    def _rotas(self, nombre: str, usadas: Collection[str]) -> list[str]:
        """Los apoyos anteriores que no están bien. Uno posterior podría dar hecha esta función."""
        anteriores = self.temario.anteriores(nombre, usadas)
        return [f for f in anteriores if f not in self._en_curso and not self.juicio(f).bien]

    def _buenas(self, usadas: Collection[str]) -> dict[str, Juicio]:
        return {
            f: self.juicio(f) for f in usadas if f not in self._en_curso and self.juicio(f).bien
        }

    def _reforzado(self, programa: Programa, usadas: Collection[str]) -> Programa:
        rotas, buenas = self._rotas(programa.funcion, usadas), self._buenas(usadas)
        return replace(
            programa,
            sustituidas=frozenset(filter(self._se_puede_prestar, rotas)),
            ajustadas={
                f: j.version for f, j in buenas.items() if j.rarezas or j.version is not None
            },
        )

    def _se_puede_prestar(self, funcion: str) -> bool:
        """No, si recibe otra función: el código del estudiante no sale de su trabajador."""
        caso = next(iter(self.temario.publicos(funcion).grupos.values()))[0]
        return self.prestamista is not None and not any(map(callable, caso.argumentos))

    def _sin_definir(self, nombre: str, pasada: Pasada | None) -> Juicio:
        """Ningún archivo deja una función con ese nombre."""
        trabajo, modulo = self.trabajo, pasada.carga.modulo if pasada else None
        definicion = modulo.escritas[nombre][-1] if modulo else trabajo.definicion(nombre)
        juicio = Juicio(sin_puntos(nombre, "pendiente", temario=self.temario))
        escrita = definicion is not None and not definicion.es_plantilla
        if pasada:
            informe = pasada.elegir().entorno()
            juicio.dudas += dudas_de(trabajo, nombre, definicion if escrita else None, informe, [])
            causa = entorno_de(informe, modulo).no_cargados.get(nombre)
            if causa and (escrita or juicio.dudas):
                juicio.resultado.estado = "mal"
                anotar(juicio.resultado, Dictamen(causa[0], lugar=causa[1]))
        if juicio.resultado.estado == "pendiente":
            rastro = (
                avisos.sin_ejecutar(definicion)
                if definicion and escrita
                else trabajo.rastro(nombre)
            )
            ausente = POR_ESCRIBIR if definicion else " ".join([AUSENTE, *trabajo.ilegibles[:2]])
            juicio.resultado.explicacion = rastro or ausente
            juicio.dudas = [f"{nombre} no tiene puntos. {rastro}"] if rastro else juicio.dudas
        _mostrar(juicio, definicion)
        juicio.definicion = definicion if escrita else None
        return juicio

    def _redactar(self, pasada: Pasada, rotas: list[str]) -> Juicio:
        programa, modulo = pasada.programa, pasada.carga.modulo
        nombre, resultado = programa.funcion, pasada.intento.resultado
        assert modulo
        definicion = self._definicion(nombre, modulo, pasada.carga.sentencia)
        juicio = Juicio(resultado, definicion, programa.version, pasada.rarezas)
        juicio.ajustadas = programa.ajustadas
        _mostrar(juicio, definicion)
        if definicion and modulo is not self.trabajo.abierto:
            juicio.avisos += avisos.otras_definiciones(nombre, modulo, definicion, programa.version)
        if pasada.intento.fallos:
            self._explicar(juicio, pasada, rotas)
        else:
            juicio.imprecisa = "float32" in juicio.rarezas or not pasada.se_acerca(1e-10)
            resultado.consejos += avisos.sobre_su_tipo(nombre, juicio.rarezas)
            self._aconsejar(resultado, {*programa.ajustadas, *programa.exactas})
            resultado.consejos += avisos.por_prestarse(programa.exactas)
        if rotas:
            self._bloquear(resultado, pasada, rotas)
        juicio.senales = [Senal("denegado", nombre, i) for i in sorted(self.llamador.intentos)]
        self.llamador.intentos.clear()
        juicio.senales += avisos.atajos(pasada, definicion)
        return juicio

    def _definicion(
        self, nombre: str, modulo: Modulo, ultima: Sentencia | None
    ) -> Sentencia | None:
        """Tras `f = np.vectorize(f)`, lo que hay que enseñar es el `def` anterior."""
        if ultima is None:
            return self.trabajo.definicion(nombre)
        if nombre in ultima.escribe or ultima not in modulo.sentencias:
            return ultima
        antes = modulo.sentencias[: modulo.sentencias.index(ultima)]
        suyas = [s for s in antes if nombre in s.escribe and ultima.texto.count(nombre) > 1]
        return suyas[-1] if suyas else ultima

    def _explicar(self, juicio: Juicio, pasada: Pasada, rotas: list[str]) -> None:
        nombre, resultado = pasada.programa.funcion, juicio.resultado
        informe = pasada.elegir().entorno()
        juicio.dudas += dudas_de(
            self.trabajo, nombre, juicio.definicion, informe, pasada.excepciones
        )
        if not set(rotas) <= pasada.programa.sustituidas:
            return
        if pasada.cortada_con_prisa:
            juicio.dudas.append(f"{nombre} no terminó, con un plazo acortado tras otros cuelgues.")
        flojas = [f for f in pasada.usadas if f in self.juicios and self.juicios[f].imprecisa]
        if flojas and not self.prestamista and pasada.se_acerca(1e-3):
            resultado.estado, resultado.bloqueada_por = "bloqueada", flojas
            resultado.explicacion = avisos.por_pocos_decimales(flojas)
            self._aconsejar(resultado, flojas)
            return
        entorno = entorno_de(informe, pasada.carga.modulo)
        entorno.codigo, entorno.inicio = resultado.codigo, resultado.inicio
        entorno.ensayar = pasada.elegir().ensayar
        anotar(resultado, diagnosticar(pasada.intento, entorno))
        resultado.lugar = resultado.lugar or resultado.inicio
        lanza = resultado.evidencia and resultado.evidencia.traza
        if lanza and not self.prestamista and resultado.diagnostico not in _DE_LA_LLAMADA:
            resultado.consejos += avisos.si_falla_en_un_apoyo(pasada, self._buenas(pasada.usadas))
        if pasada.intento.sin_escribir:
            resultado.estado = "pendiente"
            if rastro := self.trabajo.rastro(nombre):
                juicio.dudas.append(f"{nombre} no tiene puntos. {rastro}")

    def _aconsejar(self, resultado: ResultadoFuncion, apoyos: Collection[str]) -> None:
        """El consejo va en el apoyo, y aquí se repite: el apoyo puede estar en otro cuaderno."""
        for apoyo in sorted(apoyos):
            if (suyo := self.juicios[apoyo]).rarezas or suyo.imprecisa:
                consejo = avisos.consejo_de_tipo(apoyo, suyo.rarezas or {"float32"})
                resultado.consejos.append(consejo)
                if consejo not in suyo.resultado.consejos:
                    suyo.resultado.consejos.append(consejo)

    def _bloquear(self, resultado: ResultadoFuncion, pasada: Pasada, rotas: list[str]) -> None:
        prestadas = [f for f in rotas if f in pasada.programa.sustituidas]
        sanas = f"Con una versión correcta de {enumerar(prestadas or rotas)}"
        if not pasada.intento.fallos:
            propio = f"{sanas} pasa todas las comprobaciones, y recibe todos sus puntos."
        elif prestadas == rotas:
            propio = f"{sanas} queda un fallo propio. {resultado.explicacion}"
        else:
            propio = "Empieza por ahí."
        bloquear(resultado, rotas, {f: self.funcion(f) for f in rotas})
        resultado.explicacion += f" {propio}"


def _mostrar(juicio: Juicio, definicion: Sentencia | None) -> None:
    if definicion:
        resultado = juicio.resultado
        resultado.codigo = limpio(definicion.texto[:_MAXIMO_DE_CODIGO].expandtabs(4))
        resultado.inicio = definicion.lugar
        resultado.lugar = resultado.lugar or definicion.lugar
