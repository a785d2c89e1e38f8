"""El resultado de una celda de prueba: los puntos que le da nbgrader, y por qué no los tiene."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from autograder.correccion.dudas import de_la_maquina, del_confinamiento, nombre_que_falta
from autograder.diagnostico import excepciones, marcos
from autograder.diagnostico.hallazgo import Hallazgo
from autograder.docente.cuadernos.codigo import define
from autograder.docente.cuadernos.encaje import CeldaEntregada
from autograder.docente.cuadernos.pasada import Pasada
from autograder.resultado import POR_ESCRIBIR, Evidencia, ResultadoFuncion
from autograder.texto import limpio, recortado
from autograder.trabajador.nucleo import Ejecucion
from autograder.trabajador.respuesta import Excepcion

_MAXIMO_DE_CODIGO = 20_000
_CORTES = {
    "tiempo": Hallazgo(
        "no_termina",
        "No termina en el tiempo permitido.",
        "Mira si hay un bucle que no acaba, o si repite trabajo de más.",
    ),
    "memoria": Hallazgo("memoria_agotada", "Agota la memoria."),
    "disco": Hallazgo("escribe_demasiado", "Llena su carpeta de archivos."),
    "caida": Hallazgo("cierra_python", "Python se cierra de golpe."),
}
_PARECE_UNA_NOTA = re.compile(r"(np\.\w+\(|tensor\()?(-?[\d.]+(e-?\d+)?|nan)\)?|(np\.)?False_?")


def puntuar(hecha: Ejecucion, maximo: float) -> tuple[float, str]:
    """Los puntos según `nbgrader.utils.determine_grade`, y por qué podrían no ser justos."""
    puntos, duda = _segun_nbgrader(hecha, maximo)
    if hecha.ordenes and maximo:  # sin su salida, la prueba puede pasar sin comprobar nada
        duda = _sin_terminal(hecha.ordenes[0])
    return puntos, duda


def _segun_nbgrader(hecha: Ejecucion, maximo: float) -> tuple[float, str]:
    for salida in hecha.salidas:
        if salida.tipo == "stderr":
            aviso = recortado(re.sub(r"<celda \d+>:\d+: ", "", salida.texto.strip()).split("\n")[0])
            clase = re.search(r"\b[A-Z]\w*Warning(?=: )", aviso)
            cual = f"un aviso, {clase[0]}" if clase else "un aviso"
            duda = f"la prueba escribe {cual}, y por eso nbgrader le da 0 («{aviso}»)"
            return 0, "" if hecha.excepcion else duda
        if salida.tipo == "valor" and not hecha.corte:
            return _parciales(salida.texto, maximo)
    return (0 if hecha.excepcion or hecha.corte else maximo), ""


def _parciales(texto: str, maximo: float) -> tuple[float, str]:
    try:
        if 0 <= (valor := float(texto)) <= maximo:
            return valor, ""
        if valor > maximo:
            return 0, f"da {valor:g} puntos, y vale {maximo:g}: nbgrader se negaría a puntuarla"
    except ValueError:
        pass
    nota = _PARECE_UNA_NOTA.fullmatch(texto)
    if maximo and nota and nota[2] not in (f"{maximo:g}", f"{maximo}"):
        return maximo, f"termina con {texto}, que nbgrader no lee como nota: le da todos los puntos"
    return maximo, ""


def percances(hecha: Ejecucion) -> Iterator[str]:
    """Lo que le pasó a una celda aquí, y pudo no pasarle en la máquina del estudiante."""
    if hecha.corte == "tiempo":
        yield "agota su tiempo, y puede que solo sea lenta"
    for error in (hecha.excepcion, *hecha.atrapadas):
        if causa := del_confinamiento(error, hecha.corte) or (error and de_la_maquina(error)):
            yield causa
    yield from (f"intenta algo que al corregir se impide ({que})" for que in hecha.denegadas)
    yield from map(_sin_terminal, hecha.ordenes)


def _sin_terminal(orden: str) -> str:
    return f"da una orden de terminal, que aquí no corre («{recortado(orden, 60)}»)"


def sin_lo_oculto(causa: str, celda: CeldaEntregada) -> str:
    """El estudiante lee las dudas, y su detalle, entre paréntesis, puede citar una línea oculta."""
    return causa.partition(" (")[0] if celda.original and celda.original.ocultas else causa


def resultado_de(
    prueba: CeldaEntregada, pasada: Pasada, unidad: str, con_modulos: bool
) -> ResultadoFuncion:
    """Sin sus dudas. `con_modulos` dice si la entrega trae algún `.py` propio."""
    assert prueba.original
    hecha, maximo = pasada.hechas[prueba], prueba.original.puntos
    puntos = puntuar(hecha, maximo)[0]
    resultado = ResultadoFuncion(unidad, "bien", puntos, maximo, "Pasa la prueba.")
    respuestas, son_propias = respuestas_a(prueba, pasada)
    escritas = [celda for celda in respuestas if celda.es_trabajo]
    if escritas and son_propias:
        texto = "\n\n".join(celda.texto for celda in escritas)
        resultado.codigo = limpio(texto[:_MAXIMO_DE_CODIGO].expandtabs(4))
        resultado.inicio = pasada.lugar_de(escritas[0]) if len(escritas) == 1 else None
    if puntos == maximo and (maximo or not (hecha.excepcion or hecha.corte)):
        return resultado
    culpable = _culpable(prueba, pasada)
    if not (escritas or puntos) and _sin_escribir(culpable, respuestas, pasada, con_modulos):
        return replace(resultado, estado="pendiente", explicacion=POR_ESCRIBIR)
    resultado.estado = "mal"
    _explicar(resultado, prueba, culpable, pasada)
    return resultado


def _sin_escribir(
    culpable: CeldaEntregada, respuestas: list[CeldaEntregada], pasada: Pasada, con_modulos: bool
) -> bool:
    """Con las celdas de respuesta intactas, aún pudo contestar en otra, o en un módulo."""
    hecha = pasada.hechas[culpable]
    if culpable.es_trabajo or hecha.corte:
        return False
    if hecha.excepcion and hecha.excepcion.tipo == "NotImplementedError":
        return True
    if hecha.excepcion and (celda := pasada.celda_de(hecha.excepcion.lugar)) and celda.es_trabajo:
        return False
    if any(pasada.hechas[celda].excepcion for celda in respuestas):  # salta su plantilla
        return True
    en_blanco = not any(celda.es_trabajo for celda in pasada.hechas)
    return not con_modulos and (bool(respuestas) or en_blanco)


def respuestas_a(prueba: CeldaEntregada, pasada: Pasada) -> tuple[list[CeldaEntregada], bool]:
    """Las celdas en que se contesta a esa prueba, y si es la primera que las comprueba."""
    respuestas: list[CeldaEntregada] = []
    comprobadas = False
    for celda in pasada.hechas:
        if celda is prueba:
            break
        suya = celda.original
        if suya and suya.puntua:
            comprobadas = True
        elif suya and suya.es_respuesta or celda.es_trabajo:
            respuestas, comprobadas = [celda] if comprobadas else [*respuestas, celda], False
    return respuestas, not comprobadas


def _culpable(celda: CeldaEntregada, pasada: Pasada) -> CeldaEntregada:
    """Si le falta un nombre, la celda que falló antes de definirlo, o la culpable de esa."""
    if not (falta := nombre_que_falta(pasada.hechas[celda].excepcion)):
        return celda
    anteriores = list(pasada.hechas.items())[: list(pasada.hechas).index(celda)]
    for otra, hecha in reversed(anteriores):
        es_prueba = otra.original and otra.original.es_prueba
        if (hecha.excepcion or hecha.corte) and not es_prueba and define(otra.texto, falta):
            return _culpable(otra, pasada)
    return celda


def _explicar(
    resultado: ResultadoFuncion, prueba: CeldaEntregada, culpable: CeldaEntregada, pasada: Pasada
) -> None:
    hecha, traza = pasada.hechas[culpable], list[str]()
    if hecha.excepcion and not (hecha.corte and not hecha.excepcion.marcos):
        suya = _sin_lo_del_docente(hecha.excepcion, pasada)
        traza = [] if culpable is not prueba else _linea_visible(hecha.excepcion, prueba, pasada)
        traza += marcos.traza(suya.marcos)
        resultado.lugar = suya.lugar
    if hecha.corte:
        hallazgo = _CORTES[hecha.corte]
    elif hecha.excepcion:
        hallazgo = _leer(hecha.excepcion, pasada)
    elif any(salida.tipo == "stderr" for salida in hecha.salidas) and not resultado.puntos:
        causa = "Durante la prueba se escribe un aviso, y eso cuenta como un fallo."
        hallazgo = Hallazgo("aviso_en_la_prueba", causa)
    else:
        observado = f"La prueba da {resultado.puntos:g} de {resultado.maximo:g} puntos."
        hallazgo = Hallazgo(
            "puntos_parciales", "La prueba no da todos sus puntos.", "", observado, True
        )
    antes = ""
    if culpable is not prueba:
        antes = f"La prueba necesita algo de {pasada.senas(culpable)}, que falla antes. "
    resultado.explicacion = pasada.sin_secretos(antes + hallazgo.texto)
    resultado.diagnostico, resultado.causa = hallazgo.nombre, hallazgo.causa
    resultado.diagnosticos = [hallazgo.nombre] if hallazgo.nombre else []
    resultado.evidencia = Evidencia([], traza=[*map(pasada.sin_secretos, traza)]) if traza else None


def _leer(error: Excepcion, pasada: Pasada) -> Hallazgo:
    """De un error que salta en una línea oculta solo se dice el tipo: su texto puede citarla."""
    suyo = _sin_lo_del_docente(error, pasada)
    if "SyntaxError" in error.tipos and suyo.lugar:
        causa = "Con un error de sintaxis, esa celda no se puede ejecutar."
        consejo, observado = "Mira esa línea y la anterior.", f"Python no entiende {suyo.lugar}."
        return Hallazgo("error_de_sintaxis", causa, consejo, observado)
    if suyo.lugar and not pasada.es_del_docente(error.lugar):
        leido = excepciones.leer(suyo)
        return leido if leido.causa else replace(leido, consejo="")
    es_oculta = _pasa_por_lo_oculto(error, pasada)
    falta = nombre_que_falta(error)
    publicado = "\n".join(celda.publicada for celda in pasada.original.celdas)
    if falta and re.search(rf"\b{falta}\b", publicado):
        causa = "La prueba usa un nombre que tu cuaderno no define antes de ella."
        return Hallazgo("nombre_no_definido", causa, f"Mira dónde y cómo has escrito {falta}.")
    cual = "una prueba oculta" if es_oculta else "la prueba"
    detalle = f": {recortado(error.texto, 200)}" if error.texto and not es_oculta else ""
    if "AssertionError" in error.tipos:
        causa = f"Tu resultado no es el que espera {cual}"
        consejo = "Relee el enunciado, y prueba con otros casos." if es_oculta else ""
        nombre = "falla_una_prueba_oculta" if es_oculta else "falla_la_prueba"
        return Hallazgo(nombre, f"{causa}.", consejo, f"{causa}{detalle.rstrip('.')}.", True)
    causa = f"Lo que defines no se puede usar como lo usa {cual}."
    consejo = "Revisa los nombres, los argumentos y qué devuelve."
    return Hallazgo("no_encaja_con_la_prueba", causa, consejo, f"Salta «{error.tipo}{detalle}».")


def _sin_lo_del_docente(error: Excepcion, pasada: Pasada) -> Excepcion:
    suyos = [marco for marco in error.marcos if not pasada.es_del_docente(marco.lugar)]
    lugar = error.lugar
    if pasada.es_del_docente(lugar):
        lugar = suyos[-1].lugar if suyos else None
    return replace(error, marcos=suyos, lugar=lugar)


def _pasa_por_lo_oculto(error: Excepcion, pasada: Pasada) -> bool:
    """Sin marcos no se sabe por dónde pasó, y se supone que sí."""
    for lugar in [marco.lugar for marco in error.marcos] + [error.lugar]:
        celda = pasada.celda_de(lugar)
        if lugar and celda and celda.original and lugar.linea in celda.original.ocultas:
            return True
    return not error.marcos


def _linea_visible(error: Excepcion, prueba: CeldaEntregada, pasada: Pasada) -> list[str]:
    """La línea de la prueba por la que pasó el error, si el estudiante ya la tiene."""
    if _pasa_por_lo_oculto(error, pasada) or pasada.celda_de(error.marcos[0].lugar) is not prueba:
        return []
    linea = "".join(prueba.texto.split("\n")[error.marcos[0].lugar.linea - 1 :][:1]).strip()
    return ["En la prueba:", *marcos.traza([replace(error.marcos[0], codigo=recortado(linea))])[1:]]
