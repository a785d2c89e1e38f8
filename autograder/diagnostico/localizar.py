"""Completa un dictamen con la línea que hay que cambiar o, si no da con ella, con un `Relato`."""

from __future__ import annotations

import ast
from dataclasses import replace

from autograder.comprobaciones.ejercicio import Ejercicio, Fallo
from autograder.diagnostico import codigo, sintomas
from autograder.diagnostico.banco import Banco
from autograder.diagnostico.criba import Variante
from autograder.diagnostico.ensayos import Ensayos
from autograder.diagnostico.entorno import Entorno
from autograder.diagnostico.fuente import Fuente
from autograder.diagnostico.hallazgo import MODIFICA, Dictamen, Hallazgo
from autograder.diagnostico.relato import Relato
from autograder.diagnostico.retoques.retoque import CLASES, Retoque
from autograder.trabajador import limites
from autograder.valores import Archivo, Tabla


def localizar(dictamen: Dictamen, ejercicio: Ejercicio, fallo: Fallo, entorno: Entorno) -> bool:
    """Cambia el dictamen. Dice si con lo que señala la función pasa todas sus comprobaciones.

    `fallo` es el de la primera que no pasa.
    """
    caso, hallazgo, fuente = dictamen.caso, dictamen.hallazgo, entorno.fuente
    if not (caso and fuente.se_puede_ensayar):
        return False
    banco = Banco(ejercicio, fuente, limites.PASOS_DE_ENSAYOS)
    relato, ensayos = Relato(dictamen, banco, entorno), Ensayos(banco, caso, fallo)
    respuesta = ejercicio.responder(caso)
    se_sabe = not (hallazgo.vago or codigo.crea_un_error(fuente.funcion))
    if hallazgo.nombre == MODIFICA:
        relato.que_modifica()
    elif respuesta.costosa or respuesta.corte:
        return relato.que_no_termina() and _buscar_la_causa(dictamen, ensayos, relato)
    elif se_sabe and (dictamen.lugar or hallazgo.nombre == "lee_variable_global"):
        return False
    elif se_sabe and hallazgo.catalogado and not dictamen.otros:
        _buscar_la_linea(dictamen, ensayos, entorno.en_clase)
    else:
        relato.de_donde_sale_none()
        return _buscar_la_causa(dictamen, ensayos, relato)
    return False


def _buscar_la_linea(dictamen: Dictamen, ensayos: Ensayos, en_clase: bool) -> None:
    """El catálogo ya da la causa, y su texto no cambia."""
    if _senalar_la_unica(dictamen, ensayos.fuente):
        return
    if en_clase:
        # Con tablas, o si hay que repetir una estadística, no cabría ni un ensayo.
        con_tablas = any(isinstance(a, Tabla | Archivo) for a in ensayos.caso.argumentos)
        if con_tablas or ensayos.ejercicio.acierta(ensayos.caso):
            return
        ensayos.banco.pasos = limites.PASOS_CON_NOMBRE_EN_CLASE
    if variante := ensayos.linea():
        _senalar(dictamen, variante, ensayos.fuente)


def _senalar_la_unica(dictamen: Dictamen, fuente: Fuente) -> bool:
    """Si la función es una sola línea, no hay otra que cambiar."""
    match fuente.arbol.raiz.body:
        case [ast.FunctionDef(body=[ast.Return() as unica])] if unica.lineno == unica.end_lineno:
            dictamen.hallazgo = replace(dictamen.hallazgo, lineas=(fuente.linea(unica.lineno),))
            return True
    return False


def _senalar(dictamen: Dictamen, variante: Variante, fuente: Fuente) -> None:
    lineas = [linea for r in variante.retoques for linea in _hallazgo(r, fuente).lineas]
    dictamen.hallazgo = replace(dictamen.hallazgo, lineas=tuple(lineas))


def _buscar_la_causa(dictamen: Dictamen, ensayos: Ensayos, relato: Relato) -> bool:
    variante = ensayos.causa(_lo_que_queda)
    # Un cambio que rehace la lógica explica menos que el descuido que se ve en un bucle.
    if not variante or (not variante.retoques[0].se_combina and relato.descuido()):
        relato.sin_arreglo()
        if not dictamen.lineas:
            _senalar_la_unica(dictamen, ensayos.fuente)
        return False
    *hallados, ultimo = (_hallazgo(retoque, ensayos.fuente) for retoque in variante.retoques)
    hallados.append(replace(ultimo, consejo=f"{ultimo.consejo} {_prueba(variante)}".strip()))
    if not dictamen.otros:
        dictamen.hallazgo = dictamen.hallazgo.con_su_causa(hallados[0])
        dictamen.otros = [*hallados[1:], *variante.resto]
    elif variante.basta and not hallados[1:]:  # un solo cambio: no había varias causas
        dictamen.hallazgo, dictamen.otros = hallados[0], []
    else:
        _senalar(dictamen, variante, ensayos.fuente)
    return variante.basta


def _prueba(variante: Variante) -> str:
    """Lo que se ha comprobado de esos cambios."""
    cuantos = "esos dos cambios" if variante.retoques[1:] else "ese solo cambio"
    if variante.basta:
        return f"Con {cuantos}, tu función pasa todas las comprobaciones."
    queda = variante.fallos and not variante.resto
    return f"Con {cuantos} se arregla este caso, aunque no todos." if queda else ""


def _hallazgo(retoque: Retoque, fuente: Fuente) -> Hallazgo:
    numeros = dict.fromkeys(r.senala.lineno for r in (retoque, *retoque.ademas))
    lineas = tuple(map(fuente.linea, numeros))[:3]
    iguales = ", y los demás sitios en que haces lo mismo" * bool(retoque.ademas)
    observado = f"Mira «{fuente.trozo(retoque.senala)}», en {lineas[0].lugar}{iguales}."
    if retoque.clase == "falta_return" and isinstance(retoque.viejo, ast.FunctionDef):
        observado = ""  # no hay nada que cambiar en esa línea, sino tras ella
    causa = retoque.causa or CLASES[retoque.clase]
    return Hallazgo(retoque.clase, causa, retoque.consejo, observado, lineas=lineas)


def _lo_que_queda(retocada: Ejercicio) -> list[Hallazgo]:
    """Sin lo observado, que es de un código que el estudiante no ha visto."""
    grupo, casos = sintomas.primer_grupo(retocada)
    if not casos or not all(retocada.responder(caso).termino for caso in casos):
        return []
    hallazgos = sintomas.por_sus_valores(retocada, grupo, casos, Entorno())
    if any(hallazgo.vago for hallazgo in hallazgos):
        return []
    return [hallazgo.sin_lo_observado() for hallazgo in hallazgos]
