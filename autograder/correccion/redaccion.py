"""Escribe lo que se dice de una función ya puntuada: la causa, los consejos y las dudas.

Nada de lo que hay aquí cambia los puntos.
"""

from __future__ import annotations

import logging
from collections.abc import Collection

import numpy as np

from autograder.comprobaciones.comparar import aplanado
from autograder.comprobaciones.ejercicio import Ejercicio
from autograder.correccion import avisos, versiones
from autograder.correccion.dudas import (
    dudas_de,
    por_el_indice,
    por_el_orden,
    por_el_prestamo,
    por_los_limites,
    por_un_archivo,
)
from autograder.correccion.veredicto import Veredicto, sin_puntos
from autograder.diagnostico.dictamen import dictaminar
from autograder.diagnostico.entorno import Entorno, entorno_de
from autograder.diagnostico.fuente import fuente_de
from autograder.diagnostico.hallazgo import Dictamen, Hallazgo
from autograder.entrega.sentencias import Sentencia
from autograder.errores import FalloDelCorrector, mostrar_traza
from autograder.resultado import AUSENTE, POR_ESCRIBIR, ResultadoFuncion
from autograder.texto import enumerar, limpio
from autograder.trabajador.llamador import Llamador

_MAXIMO_DE_CODIGO = 20_000
_DE_LA_LLAMADA = ("argumento_que_no_encaja", "argumentos_de_la_llamada")
"""Los diagnósticos con que también fallaría la solución del apoyo."""


def sin_definir(llamador: Llamador) -> Veredicto:
    """El veredicto de una función que ningún archivo de la entrega deja definida."""
    trabajo, nombre = llamador.programa.trabajo, llamador.programa.funcion
    hay_archivos = bool(trabajo.candidatos[nombre])
    modulo = llamador.origen.modulo if hay_archivos else None
    definicion = modulo.escritas[nombre][-1] if modulo else trabajo.definicion(nombre)
    escrita = definicion if definicion and not definicion.es_plantilla else None
    veredicto = Veredicto(sin_puntos(nombre, "pendiente", trabajo.temario), definicion=escrita)
    resultado = veredicto.resultado
    exportado = trabajo.exportado(nombre)
    if hay_archivos and not exportado:
        resultado.dudas += dudas_de(trabajo, nombre, escrita, llamador.entorno, [])
        causa = entorno_de(llamador.entorno, modulo).no_cargados.get(nombre)
        if causa and (escrita or resultado.dudas):
            resultado.estado = "mal"
            veredicto.anotar(Dictamen(causa[0], lugar=causa[1]), trabajo.citar)
    if resultado.estado == "pendiente":
        rastro = (
            avisos.sin_ejecutar(escrita) if escrita and not exportado else trabajo.rastro(nombre)
        )
        ausente = POR_ESCRIBIR if definicion else " ".join([AUSENTE, *trabajo.ilegibles[:2]])
        resultado.explicacion = rastro or ausente
        resultado.dudas = [f"{nombre} no tiene puntos. {rastro}"] if rastro else resultado.dudas
    _mostrar(resultado, definicion)
    return veredicto


def redactar(veredicto: Veredicto, otros: dict[str, Veredicto], se_presta: bool) -> None:
    """Completa el veredicto. `otros` son los de las funciones ya corregidas.

    `se_presta` dice si había soluciones con que sustituir un apoyo; en un kit no las hay.
    """
    ejercicio, resultado = veredicto.ejercicio, veredicto.resultado
    assert ejercicio
    programa, modulo = ejercicio.programa, ejercicio.llamador.origen.modulo
    definicion = veredicto.definicion = _definicion(ejercicio.llamador)
    _mostrar(resultado, definicion)
    if definicion and modulo and modulo is not programa.trabajo.abierto:
        veredicto.avisos += avisos.otras_definiciones(programa, modulo, definicion)
    if veredicto.fallos:
        _explicar(veredicto, ejercicio, otros, se_presta)
    else:
        tipos = veredicto.tipos_inusuales
        resultado.consejos += versiones.avisos(ejercicio, definicion)
        resultado.consejos += avisos.de_numpy(ejercicio)
        resultado.consejos += avisos.sobre_su_tipo(programa.funcion, tipos)
        _aconsejar(resultado, {*programa.convertidas, *programa.exactas}, otros)
        resultado.consejos += avisos.por_prestarse(programa.exactas)
    if veredicto.apoyos_incorrectos:
        _bloquear(veredicto, programa.prestadas, otros)
    veredicto.senales += avisos.atajos(ejercicio, definicion)


def _definicion(llamador: Llamador) -> Sentencia | None:
    """La sentencia que hay que enseñar. Tras `f = np.vectorize(f)`, es el `def` anterior."""
    nombre, origen = llamador.programa.funcion, llamador.origen
    if origen.sentencia is None or origen.modulo is None:
        return llamador.programa.trabajo.definicion(nombre)
    ultima, todas = origen.sentencia, origen.modulo.sentencias
    if nombre in ultima.escribe or ultima not in todas or ultima.texto.count(nombre) < 2:
        return ultima
    return next((s for s in reversed(todas[: todas.index(ultima)]) if nombre in s.escribe), ultima)


def _mostrar(resultado: ResultadoFuncion, definicion: Sentencia | None) -> None:
    if definicion:
        resultado.codigo = limpio(definicion.texto[:_MAXIMO_DE_CODIGO].expandtabs(4))
        resultado.inicio = definicion.lugar
        if resultado.estado != "mal":
            resultado.lugar = definicion.lugar


def _explicar(
    veredicto: Veredicto, ejercicio: Ejercicio, otros: dict[str, Veredicto], se_presta: bool
) -> None:
    """Dice por qué falla la función, salvo que la culpa pueda ser de un apoyo sin sustituir."""
    llamador, nombre, resultado = ejercicio.llamador, ejercicio.funcion, veredicto.resultado
    trabajo, excepciones = ejercicio.programa.trabajo, ejercicio.excepciones
    resultado.dudas += dudas_de(
        trabajo, nombre, veredicto.definicion, llamador.entorno, excepciones
    )
    resultado.dudas += versiones.dudas(ejercicio, veredicto.definicion)
    causas = por_los_limites, por_un_archivo, por_el_orden, por_el_indice, por_el_prestamo
    for por_una_causa in causas:
        resultado.dudas += por_una_causa(ejercicio)
    if exportado := trabajo.exportado(nombre):
        resultado.consejos.append(exportado)
    if not set(veredicto.apoyos_incorrectos) <= ejercicio.programa.prestadas:
        return
    if llamador.cortado_con_prisa:
        resultado.dudas.append(f"{nombre} no terminó, con un plazo acortado tras otros cuelgues.")
    apoyos = {f: otros[f] for f in trabajo.temario.funciones if f in ejercicio.usadas & {*otros}}
    imprecisos = [] if se_presta else [f for f, suyo in apoyos.items() if _es_imprecisa(suyo)]
    if imprecisos and _se_acerca(ejercicio, 1e-3):
        resultado.estado, resultado.bloqueada_por = "bloqueada", imprecisos
        resultado.explicacion = avisos.por_pocos_decimales(imprecisos)
        _aconsejar(resultado, imprecisos, otros)
        return
    entorno = entorno_de(llamador.entorno, llamador.origen.modulo)
    entorno.fuente = fuente_de(veredicto.definicion, llamador.origen.modulo, trabajo.temario)
    entorno.en_clase = se_presta
    veredicto.anotar(_diagnosticar(veredicto, ejercicio, entorno), trabajo.citar)
    lanza = resultado.evidencia and resultado.evidencia.traza
    if lanza and not se_presta and resultado.diagnostico not in _DE_LA_LLAMADA:
        correctos = [apoyo for apoyo, suyo in apoyos.items() if suyo.bien]
        resultado.consejos += avisos.si_falla_en_un_apoyo(excepciones, correctos)
    alguna_termina = any(respuesta.termino for respuesta in ejercicio.respuestas.values())
    sin_escribir = any(excepcion.tipo == "NotImplementedError" for excepcion in excepciones)
    if sin_escribir and not (alguna_termina or resultado.puntos or resultado.diagnostico):
        resultado.estado = "pendiente"
        if rastro := trabajo.rastro(nombre):
            resultado.dudas.append(f"{nombre} no tiene puntos. {rastro}")


def _diagnosticar(veredicto: Veredicto, ejercicio: Ejercicio, entorno: Entorno) -> Dictamen:
    try:
        return dictaminar(ejercicio, veredicto.fallos, entorno)
    except FalloDelCorrector:
        raise
    except Exception:
        # Los puntos ya están dados: que falle el diagnóstico no debe dejar a nadie sin nota.
        mostrar_traza()
        logging.getLogger(__name__).warning("No se pudo diagnosticar %s.", ejercicio.funcion)
        etiqueta = next(c.etiqueta for c in veredicto.resultado.comprobaciones if not c.puntos)
        return Dictamen(Hallazgo(None, f"No pasa la comprobación «{etiqueta}»."))


def _es_imprecisa(veredicto: Veredicto) -> bool:
    """Si acierta, pero con tan pocos decimales que quien la use podría no acertar."""
    if veredicto.fallos or veredicto.ejercicio is None:
        return False
    return "float32" in veredicto.tipos_inusuales or not _se_acerca(veredicto.ejercicio, 1e-10)


def _se_acerca(ejercicio: Ejercicio, tolerancia: float) -> bool:
    """Si con los casos básicos se queda a esa distancia de lo esperado."""
    for caso in ejercicio.grupos["valores"]:
        respuesta = ejercicio.responder(caso)
        if not respuesta.termino:
            return False
        if caso.regla == "igual":
            tuyo, bueno = aplanado(respuesta.valores[0]), aplanado(caso.esperado)
            if tuyo.shape != bueno.shape:
                return False
            if not np.allclose(tuyo, bueno, tolerancia, tolerancia, equal_nan=True):
                return False
    return True


def _aconsejar(
    resultado: ResultadoFuncion, apoyos: Collection[str], otros: dict[str, Veredicto]
) -> None:
    """El consejo va en el apoyo, y aquí se repite: el apoyo puede estar en otro cuaderno."""
    for apoyo in sorted(apoyos):
        if (suyo := otros[apoyo]).tipos_inusuales or _es_imprecisa(suyo):
            consejo = avisos.consejo_de_tipo(apoyo, suyo.tipos_inusuales or {"float32"})
            resultado.consejos.append(consejo)
            if consejo not in suyo.resultado.consejos:
                suyo.resultado.consejos.append(consejo)


def _bloquear(
    veredicto: Veredicto, prestadas: Collection[str], otros: dict[str, Veredicto]
) -> None:
    """Señala los apoyos incorrectos, y dice si a la función le queda algún fallo propio."""
    resultado, incorrectos = veredicto.resultado, veredicto.apoyos_incorrectos
    sustituidos = [apoyo for apoyo in incorrectos if apoyo in prestadas]
    con_otros = f"Con una versión correcta de {enumerar(sustituidos or incorrectos)}"
    if not veredicto.fallos:
        propio = f"{con_otros} pasa todas las comprobaciones, y recibe todos sus puntos."
    elif sustituidos == incorrectos:
        propio = f"{con_otros} queda un fallo propio. {resultado.explicacion}"
    else:
        propio = "Empieza por ahí."
    culpables = [f for f in incorrectos if otros[f].resultado.estado != "bloqueada"] or incorrectos
    verbo = "está" if len(culpables) == 1 else "están"
    resultado.estado, resultado.bloqueada_por = "bloqueada", culpables
    resultado.explicacion = f"Se apoya en {enumerar(culpables)}, que aún no {verbo} bien. {propio}"
