"""Busca por qué falla una función, y ordena las causas según convenga arreglarlas."""

from __future__ import annotations

from dataclasses import replace

from autograder.comprobaciones.ejercicio import Ejercicio, Fallo
from autograder.diagnostico import codigo
from autograder.diagnostico.entorno import Entorno
from autograder.diagnostico.hallazgo import MODIFICA, SIN_CAUSA, Dictamen, Hallazgo
from autograder.diagnostico.localizar import localizar
from autograder.diagnostico.secretos import basico_que_el_kit_no_ve, repetir
from autograder.diagnostico.sintomas import demostrado, describir, por_los_casos, primer_grupo
from autograder.valores import Opaco

_SOLO_LOS_PUBLICOS = Hallazgo(
    None,
    "Acierta con los casos públicos, pero no con otros del mismo tipo.",
    "La función debe calcular el resultado para cualquier entrada.",
    vago=True,
)
_DEVUELVE_EL_ERROR = Hallazgo(None, "Devuelves el error con return.", "Lánzalo con raise.")
_OTRO_CASO_BASICO = Hallazgo(
    None,
    "Falla con un caso básico que no es de los de tu kit: el que se muestra.",
    "Busca qué tiene de particular, como un empate, un cero o un valor repetido.",
    vago=True,
)
_TAMBIEN = "Falla también con un caso básico que no es de los de tu kit: el que se muestra."


def dictaminar(ejercicio: Ejercicio, fallos: list[Fallo], entorno: Entorno) -> Dictamen:
    """Busca la causa con los casos públicos, que el estudiante puede repetir en su kit."""
    publicos = ejercicio.temario.publicos(ejercicio.funcion)
    if ejercicio.grupos is publicos.grupos:
        return _con_los_publicos(ejercicio, fallos, entorno)
    if ejercicio.se_cuelga:
        dictamen = describir(ejercicio, fallos[0], entorno)
        localizar(dictamen, ejercicio, fallos[0], entorno)
        return dictamen
    publico = Ejercicio(ejercicio.funcion, publicos, ejercicio.llamador, ejercicio.temario)
    repetidos = repetir(fallos, ejercicio, publico)
    basico = basico_que_el_kit_no_ve(fallos, ejercicio, publico)
    if repetidos and not basico:
        return _con_los_publicos(publico, repetidos, entorno)
    dictamen = describir(ejercicio, basico or fallos[0], entorno)
    if dictamen.hallazgo is SIN_CAUSA:
        dictamen.hallazgo = _OTRO_CASO_BASICO if repetidos else _SOLO_LOS_PUBLICOS
    if not repetidos:
        localizar(dictamen, ejercicio, fallos[0], entorno)
        return dictamen
    del_kit = _con_los_publicos(publico, repetidos, entorno)
    concretos = [h for h in (del_kit.hallazgo, *del_kit.otros) if h.nombre and not h.vago]
    # Lo que se observó allí es de otra entrada, que no se va a mostrar.
    concretos = [h.sin_lo_observado() for h in concretos]
    dictamen.otros = [h for h in concretos if h.nombre != dictamen.hallazgo.nombre][:2]
    if dictamen.hallazgo is _OTRO_CASO_BASICO and dictamen.otros:
        # Nada prueba que sean dos errores: el que se ve en el kit puede explicar este caso.
        visto = dictamen.otros.pop(0)
        dictamen.hallazgo = replace(visto, consejo=f"{visto.consejo} {_TAMBIEN}".strip())
    elif not dictamen.otros:
        localizar(dictamen, ejercicio, basico or fallos[0], entorno)
    return dictamen


def _con_los_publicos(ejercicio: Ejercicio, fallos: list[Fallo], entorno: Entorno) -> Dictamen:
    modifica = next((fallo for fallo in fallos if fallo.diagnostico == MODIFICA), None)
    fallo = next((fallo for fallo in fallos if fallo is not modifica), fallos[0])
    con_valores = fallo.caso and fallo.caso.regla != "libre" and not fallo.texto
    grupo, casos = primer_grupo(ejercicio) if con_valores else ("valores", [])
    if modifica and grupo != "valores":
        dictamen = describir(ejercicio, modifica, entorno)
        if grupo != "enteros":  # operar en el sitio sobre enteros falla por lo mismo
            otro = por_los_casos(ejercicio, grupo, casos, entorno)
            dictamen.otros = [otro.hallazgo, *otro.otros]
    elif casos:
        dictamen = por_los_casos(ejercicio, grupo, casos, entorno)
    else:
        dictamen = describir(ejercicio, fallo, entorno)
    # Un síntoma más no es otra causa: puede deberse a la primera.
    dictamen.otros = [
        hallazgo for hallazgo in dictamen.otros if hallazgo.evidente or not hallazgo.vago
    ]
    basta = localizar(dictamen, ejercicio, fallo, entorno)
    hallazgos = [dictamen.hallazgo, *dictamen.otros]
    if not basta:
        hallazgos += _los_que_quedan(ejercicio, fallos, dictamen, entorno)
    # Dos con el mismo nombre son el mismo error, salvo que señalen cada uno su línea.
    unicos: list[Hallazgo] = []
    for hallazgo in sorted(hallazgos, key=lambda hallazgo: hallazgo.nombre is None):
        iguales = [otro for otro in unicos if otro.nombre == hallazgo.nombre]
        if not iguales or (hallazgo.lineas and hallazgo not in iguales):
            unicos.append(hallazgo)
    dictamen.hallazgo, *dictamen.otros = unicos[:3]
    return dictamen


def _los_que_quedan(
    ejercicio: Ejercicio, fallos: list[Fallo], dictamen: Dictamen, entorno: Entorno
) -> list[Hallazgo]:
    """Los errores que demuestra una comprobación, o el texto de una función que solo lanza."""
    if not ejercicio.responder(ejercicio.grupos["valores"][0]).termino:
        solo_lanza = dictamen.hallazgo.nombre and not dictamen.otros and dictamen.lugar
        return codigo.sin_ningun_return(entorno.fuente.funcion) if solo_lanza else []
    demostrados = [fallo for fallo in fallos if fallo.diagnostico]
    sin_raise = codigo.crea_un_error(entorno.fuente.funcion)
    devueltos = [fallo for fallo in demostrados if sin_raise and _da_un_error(ejercicio, fallo)]
    return [
        *(replace(_DEVUELVE_EL_ERROR, nombre=fallo.diagnostico) for fallo in devueltos[:1]),
        *(demostrado(ejercicio, fallo) for fallo in demostrados if fallo not in devueltos),
    ]


def _da_un_error(ejercicio: Ejercicio, fallo: Fallo) -> bool:
    valores = ejercicio.responder(fallo.caso).distintos if fallo.caso else []
    return any(isinstance(valor, Opaco) and valor.tipo.endswith("Error") for valor in valores)
