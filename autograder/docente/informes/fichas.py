"""Lo que el informe del docente sabe de cada estudiante para filtrar, revisar y decidir."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from urllib.parse import quote

from autograder.docente.decisiones.archivo import VERSION
from autograder.docente.decisiones.vigencia import nombre_de
from autograder.docente.informes import resumen
from autograder.docente.informes.acta import Acta
from autograder.docente.modelo import AJUSTES, PLATAFORMA, Calificacion, Intento
from autograder.docente.motivos import POR_PUNTUAR, Causa, Motivo
from autograder.docente.parecidos.molde import definiciones
from autograder.docente.recepcion.codigo import codigo_entregado
from autograder.resultado import ResultadoFuncion

_FUNCIONES_A_LA_VISTA, _LINEAS_DE_UN_ARCHIVO = 4, 150
_TESTIGOS = 40


@dataclass(frozen=True)
class CodigoARevisar:
    """El código que hace falta para decidir sobre una entrega."""

    funciones: dict[str, ResultadoFuncion]
    archivos: dict[str, str]


def codigo_a_revisar(fila: Calificacion) -> CodigoARevisar:
    """Las funciones en duda o, si no hay ninguna, las que pierden puntos."""
    resultado = fila.correccion.resultado
    escritas = {n: f for n, f in resultado.funciones.items() if f.codigo} if resultado else {}
    escritas = {nombre: f for nombre, f in escritas.items() if not f.a_mano}  # van en su página
    en_duda = {motivo.funcion for motivo in fila.motivos}
    nombradas = [nombre for nombre in escritas if nombre in en_duda]
    falladas = [nombre for nombre, f in escritas.items() if f.estado == "mal"]
    archivos = {}
    for archivo, texto, suyas in _archivos_de(fila.intento):
        # De una función en duda interesa lo que hay de ella fuera del archivo que se corrigió.
        otras = [
            suyas[nombre]
            for nombre in sorted(en_duda & suyas.keys())
            if nombre not in escritas or suyas[nombre].strip() not in escritas[nombre].codigo
        ]
        if otras or not resultado:
            lineas = ("\n\n".join(otras) or texto).split("\n")
            lineas = [linea[:400] for linea in lineas if not linea.startswith("#")]
            archivos[archivo] = "\n".join(lineas[:_LINEAS_DE_UN_ARCHIVO]).strip()
    if any(motivo.causa is Causa.RIVAL_SIN_PUNTUAR for motivo in fila.motivos):
        archivos |= _respuestas_de_otros_intentos(fila)
    elegidas = (nombradas or falladas or list(escritas))[:_FUNCIONES_A_LA_VISTA]
    return CodigoARevisar({nombre: escritas[nombre] for nombre in elegidas}, archivos)


@lru_cache(maxsize=128)
def _archivos_de(intento: Intento | None) -> list[tuple[str, str, dict[str, str]]]:
    """El código de cada uno, y sus funciones. La aplicación los muestra tras cada decisión."""
    return [(n, texto, definiciones(texto)) for n, texto in codigo_entregado(intento).items()]


def _respuestas_de_otros_intentos(fila: Calificacion) -> dict[str, str]:
    """Las que siguen sin puntuar: su página solo muestra las del que cuenta."""
    return {
        f"{nombre}, de su intento {numero}": celda.respuesta
        for numero, otro in enumerate(fila.intentos, 1)
        if otro.intento is not fila.intento and otro.correccion.resultado
        for nombre, celda in otro.correccion.resultado.funciones.items()
        if celda.por_puntuar
    }


def se_acepta_de_un_clic(fila: Calificacion) -> bool:
    """No si tiene una celda sin puntuar, o una decisión sin aplicar que se daría por descartada."""
    if any(motivo.causa in POR_PUNTUAR for motivo in fila.motivos):
        return False
    return bool(fila.motivos) and fila.nota is not None and not _sin_aplicar(fila.motivos)


def _sin_aplicar(motivos: Iterable[Motivo]) -> bool:
    return any(motivo.causa in (Causa.NO_SE_APLICA, Causa.CONFLICTO) for motivo in motivos)


def estados(fila: Calificacion, acta: Acta, parecidos: Collection[str]) -> list[str]:
    """Los estados por los que se puede filtrar la tabla."""
    cuales = {
        "por revisar": fila.motivos,
        "decidida": not fila.motivos and fila.decidido.del_informe,
        "calificada": fila.estado == "calificada",
        "exenta": fila.decidido.exenta,
        "sin nota": fila.intento and fila.nota is None and not fila.decidido.exenta,
        "sin entrega": not fila.intento,
        "en blanco": resumen.en_blanco(fila),
        "tardía": resumen.retraso(fila),
        "nota a mano": fila.con_nota_fijada,
        "con ajuste": fila.decidido.ajustes and not fila.decidido.manda,
        "con parecido": fila.entrega.estudiante in parecidos,
        "no aprueba": fila.nota is not None and fila.nota < acta.ajustes.escala.aprobado,
    }
    return [estado for estado, lo_tiene in cuales.items() if lo_tiene]


def datos(acta: Acta, parecidos: Collection[str]) -> dict[str, Any]:
    """Lo que lee el JavaScript del informe, con una ficha por fila de la tabla."""
    return {
        "version": VERSION,
        "escala": nombre_de(acta.ajustes.escala),
        # Con unas cuantas huellas de la clase, un archivo de decisiones dice de qué tarea es.
        "testigos": sorted({fila.entrega.huella for fila in acta.filas} - {""})[:_TESTIGOS],
        "fichas": [_ficha(fila, acta, parecidos) for fila in acta.filas],
    }


def _celdas(fila: Calificacion) -> list[dict[str, Any]]:
    """Las que se puntúan a mano, cada una con el motivo que queda resuelto al puntuarla."""
    resultado = fila.correccion.resultado
    claves = {m.funcion: m.clave for m in fila.motivos if m.causa is Causa.CELDA_SIN_PUNTUAR}
    return [
        {"nombre": nombre, "maximo": celda.maximo, "clave": claves.get(nombre)}
        | {"intento": fila.intento.envio.version if fila.intento else ""}
        | {"puntos": None if celda.por_puntuar else celda.puntos}
        for nombre, celda in (resultado.funciones.items() if resultado else ())
        if celda.a_mano
    ]


def _ficha(fila: Calificacion, acta: Acta, parecidos: Collection[str]) -> dict[str, Any]:
    entrega, suyas, manda = fila.entrega, fila.decidido.del_informe, fila.decidido.manda
    senas = (entrega.nombre, entrega.estudiante, entrega.correo, entrega.codigo, entrega.grupo)
    sumados = {ajuste.puntos for ajuste in fila.decidido.ajustes}
    puntos = next((d.puntos for d in suyas if d.puntos and d.puntos in sumados), None)
    nota = manda.nota if manda in suyas and manda else None
    return {
        "estudiante": entrega.estudiante,
        "nombre": acta.nombre_de(fila),
        "senas": " ".join(dict.fromkeys(senas)),
        "secciones": [acta.seccion] if acta.seccion else entrega.secciones,
        "grupo": entrega.grupo,
        "pagina": quote(acta.pagina_de(fila)) or None,
        "huella": entrega.huella,
        "nota": None if fila.nota is None else str(fila.nota),
        "admitePuntos": bool(fila.maximo) and not (manda and manda.fuente == PLATAFORMA),
        "admiteDeshacer": bool(puntos or (manda and manda.fuente != AJUSTES)),
        "estados": estados(fila, acta, parecidos),
        "errores": [f"{funcion} {error}" for funcion, error in resumen.errores_de(fila)],
        "motivos": fila.revisar,
        "claves": [motivo.clave for motivo in fila.motivos],
        "aceptada": bool(fila.resueltos),
        "sinAplicar": _sin_aplicar(fila.motivos + fila.resueltos),
        "conocidas": sorted(acta.conocidas.get(entrega.estudiante, ())),
        "celdas": [] if acta.en_nbgrader else _celdas(fila),
        "vigente": {
            "nota": None if nota is None else float(nota),
            "exenta": bool(manda and manda.exenta and manda in suyas),
            "puntos": None if puntos is None else float(puntos),
            "prorroga": next((f"{d.prorroga:%Y-%m-%d}" for d in suyas if d.prorroga), ""),
            "comentario": " ".join(dict.fromkeys(d.comentario for d in suyas if d.comentario)),
        },
    }
