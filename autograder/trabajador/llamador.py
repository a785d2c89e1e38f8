"""Llama a una función del estudiante, sin fiarse de lo que contesta."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any

from autograder.entrega.modulo import Modulo
from autograder.entrega.programa import Programa
from autograder.entrega.sentencias import Sentencia
from autograder.temario import Temario
from autograder.temario.casos import Caso
from autograder.trabajador import limites
from autograder.trabajador.ensayado import Ensayo, leer_ensayo
from autograder.trabajador.respuesta import (
    Excepcion,
    Respuesta,
    leer_excepcion,
    leer_respuesta,
)
from autograder.trabajador.tipos import molde_de
from autograder.trabajador.transporte import Ayudante, Mensaje, Transporte, sin_ayuda
from autograder.valores import DatosInvalidos, decodificar


@dataclass
class Origen:
    """Dónde está definida una función, una vez ejecutado su archivo."""

    definida: bool = False
    modulo: Modulo | None = None
    """El archivo del que se toma la función, o en el que se intentó definirla."""
    sentencia: Sentencia | None = None
    """La que le dio su valor."""


@dataclass
class InformeDeEntorno:
    """Lo que rodea a una función, para explicar por qué falla."""

    leidas: dict[str, str] = field(default_factory=dict)
    """Qué guarda cada global que lee la función: `codigo`, `sin_valor` o `ejecucion.clase_de`."""
    ejecutados: list[Modulo] = field(default_factory=list)
    fallos: dict[Sentencia, Excepcion] = field(default_factory=dict)
    desordenado: bool = False
    """Si la función podría ser otra en la versión `"reordenado"` de su archivo."""


@dataclass(eq=False)
class Llamador:
    """Llama a la función de un `Programa`, esté en un trabajador o en este proceso.

    Cada pedido dice a qué función va, así que varios llamadores pueden compartir un transporte.
    """

    transporte: Transporte
    programa: Programa
    ayudante: Ayudante = sin_ayuda
    cuelgues: list[str] = field(default_factory=list)
    """Es común a toda la entrega: recibe el nombre de la función cada vez que una se cuelga."""
    codigo: str = ""
    """Otra definición de la función, a la que se llama en su lugar."""
    segundos: float | None = None
    """El plazo de cada caso, si no es el de `limites.plazo`."""
    cortado_con_prisa: bool = field(default=False, init=False)
    """Si se cortó una llamada cuyo plazo se había acortado por los cuelgues de otras funciones."""
    _estrenado: bool = field(default=False, init=False)

    def con_codigo(self, codigo: str, segundos: float | None = None) -> Llamador:
        """Un llamador para esa otra definición de la función, que no sustituye a la suya."""
        return replace(self, codigo=codigo, segundos=segundos, cuelgues=[])

    def llamar(self, casos: Sequence[Caso]) -> list[Respuesta]:
        """Pide todos los casos de una vez, y devuelve sus respuestas en orden.

        Un caso que agota un límite es el último que se responde.
        """
        respuestas: list[Respuesta] = []
        de_uno_en_uno = False
        while (faltan := casos[len(respuestas) :]) and not (respuestas and respuestas[-1].costosa):
            tanda = self._tanda(faltan[:1] if de_uno_en_uno else faltan)
            # Si el trabajador murió a media tanda, no se sabe con qué caso.
            de_uno_en_uno |= not tanda
            respuestas += tanda
        return respuestas

    def _tanda(self, casos: Sequence[Caso]) -> list[Respuesta]:
        funcion, con_prestadas = self.programa.funcion, bool(self.programa.prestadas)
        primeros = self.cuelgues[: limites.CUELGUES_CON_PLAZO_ENTERO]
        prisa = len(primeros) == limites.CUELGUES_CON_PLAZO_ENTERO
        suyos = self.programa.trabajo.temario.funciones[funcion].segundos
        plazos = [
            self.segundos
            or limites.plazo(suyos, caso.veces, con_prestadas, prisa, not (i or self._estrenado))
            for i, caso in enumerate(casos)
        ]
        llamadas = [c.llamada | {"segundos": s} for c, s in zip(casos, plazos, strict=True)]
        segundos = max(plazos) + limites.SEGUNDOS_POR_TANDA * (len(casos) > 1)
        match mensaje := self._pedir("llamar", segundos, llamadas=llamadas, codigo=self.codigo):
            case {"respuestas": [_, *_] as mensajes}:
                respuestas = list(map(self._leer, mensajes, casos))
            case _ if len(casos) == 1:
                respuestas = [self._leer(mensaje, casos[0])]
            case _:
                return []
        self._estrenado = True
        if respuestas[-1].corte == "tiempo":
            self.cortado_con_prisa |= prisa and funcion not in primeros
            self.cuelgues.append(funcion)
            if con_prestadas:  # pudo cortarse a media conversación
                self.transporte.close()
        return respuestas

    def _leer(self, mensaje: Mensaje, caso: Caso) -> Respuesta:
        try:
            respuesta = leer_respuesta(mensaje, caso, self.transporte.situar)
        except DatosInvalidos:
            self.transporte.close()
            respuesta = Respuesta(corte="caida")
        if respuesta.corte and not respuesta.usadas:
            # No llegó a decir a cuáles llamaba: pudo ser cualquiera de las que nombra.
            respuesta.usadas = self.programa.trabajo.nombradas(self.programa.funcion)
        return respuesta

    def ensayar(
        self, variantes: list[bytes], lineas: dict[Caso, int], pasos: int, seguir: bool = False
    ) -> Ensayo:
        """Llama con cada caso a cada variante compilada, mientras queden `pasos`.

        Una llamada que pasa de sus `lineas` se corta. Con `seguir`, se anota su recorrido.
        """
        llamadas = [caso.llamada | {"lineas": tope} for caso, tope in lineas.items()]
        datos = {"variantes": variantes, "llamadas": llamadas, "pasos": pasos, "seguir": seguir}
        mensaje = self._pedir("ensayar", limites.SEGUNDOS_DE_ENSAYOS, **datos)
        try:
            ensayo = leer_ensayo(mensaje, len(llamadas))
        except DatosInvalidos:
            ensayo = Ensayo(colgada=True)
        if ensayo.colgada and self.programa.prestadas:  # pudo cortarse a media conversación
            self.transporte.close()
        return ensayo

    @cached_property
    def origen(self) -> Origen:
        """Ejecuta los archivos que haga falta para tener la función."""
        mensaje, modulos = self._preguntar("origen"), self.programa.trabajo.modulos
        try:
            origen = Origen()
            if mensaje["archivo"] is not None:
                origen.modulo = modulos[mensaje["archivo"]]
            if donde := mensaje["origen"]:
                origen.definida, suyas = True, modulos[donde[0]].sentencias
                origen.sentencia = None if donde[1] is None else suyas[donde[1]]
            return origen
        except (LookupError, TypeError):
            self.transporte.close()
            return Origen()

    def defectos(self) -> Any:
        """Los valores por defecto que muestra la firma de la función."""
        try:
            return decodificar(self._preguntar("defectos").get("valores", []))
        except DatosInvalidos:
            return []

    @cached_property
    def entorno(self) -> InformeDeEntorno:
        """Las globales que lee la función, y las sentencias de la entrega que fallaron."""
        mensaje, modulos = self._preguntar("entorno"), self.programa.trabajo.modulos
        try:
            return InformeDeEntorno(
                {n: str(c) for n, c in mensaje["leidas"].items() if n.isidentifier()},
                [modulos[numero] for numero in mensaje["ejecutados"]],
                {
                    modulos[numero].sentencias[cual]: leer_excepcion(error, self.transporte.situar)
                    for numero, cual, error in mensaje["fallos"]
                },
                mensaje["desordenado"] is True,
            )
        except (ValueError, LookupError, TypeError, AttributeError):
            self.transporte.close()
            return InformeDeEntorno(ejecutados=modulos)

    def _preguntar(self, orden: str) -> Mensaje:
        return self._pedir(orden, limites.SEGUNDOS_POR_LLAMADA)

    def _pedir(self, orden: str, segundos: float, **datos: Any) -> Mensaje:
        programa, temario = self.programa, self.programa.trabajo.temario
        eleccion = {
            "funcion": programa.funcion,
            "version": programa.version,
            "molde": _molde(temario, programa.funcion),
            "prestadas": {f: f in programa.exactas for f in sorted(programa.prestadas)},
            "convertidas": {f: [v, _molde(temario, f)] for f, v in programa.convertidas.items()},
        }
        self.transporte.usar(programa.trabajo)
        pedido = {"orden": orden, "eleccion": eleccion, **datos}
        return self.transporte.pedir(pedido, segundos, self.ayudante)


@cache
def _molde(temario: Temario, funcion: str) -> Any:
    """El tipo que suele devolver la función, sacado de su primer caso público."""
    caso = temario.publicos(funcion).grupos["valores"][0]
    if caso.regla == "libre":
        return "libre"
    return molde_de(caso.esperado if caso.regla == "igual" else caso.esperado[0])
