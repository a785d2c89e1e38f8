"""Los puntos que una persona da a una celda o a una pregunta escrita. Van antes del retraso."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import replace

from autograder.docente.cuadernos.manuales import con_puntos
from autograder.docente.decisiones.vigencia import no_se_aplica
from autograder.docente.marcas import Marca
from autograder.docente.modelo import Correccion, Decidido, Decision
from autograder.docente.tarea.hechos import Envio
from autograder.resultado import Comprobacion, ResultadoFuncion

_Marcas = dict[tuple[str, str], Marca]
"""Por su celda y la huella de la respuesta."""


def huella_de(celda: ResultadoFuncion) -> str:
    """La de lo que se lee para puntuarla. Dos respuestas iguales comparten sus puntos."""
    leido = (celda.respuesta, celda.figuras) if celda.a_mano else celda.codigo
    return hashlib.sha256(ascii(leido).encode()).hexdigest()[:16]


def con_sus_celdas(
    correcciones: Mapping[Envio, Correccion],
    vista: Correccion,
    decidido: Decidido,
    en_pie: Sequence[Decision],
) -> tuple[dict[Envio, Correccion], Decidido]:
    """Las correcciones de sus intentos con las marcas de esas decisiones, y lo que queda decidido.

    `vista` es la del intento que muestra el informe. Una marca vale para todos los que repiten la
    respuesta que se leyó.
    """
    leidas, marcas, motivos = [], _Marcas(), list(decidido.motivos)
    for decision, marca in ((d, marca) for d in en_pie for marca in d.celdas):
        if celda := _la_leida(marca, vista, correcciones):
            marca = marca.a_escala(celda.maximo)
            leidas.append((decision, marca, celda.maximo, (marca.celda, huella_de(celda))))
        elif not marca.intento:  # si lo trae, la pregunta ya no cuenta, o cambió lo que iba aparte
            causa = f"su corrección no tiene la celda {marca.celda}"
            motivos.append(no_se_aplica(decision, causa, marca.celda))
    for decision, marca, maximo, cual in leidas:
        superada = any(decision.id in otra.sustituye for otra, *_, suya in leidas if suya == cual)
        if superada or (puntos := marca.total(maximo)) is None:
            continue
        if not 0 <= puntos <= maximo:
            causa = f"{marca.celda} vale de 0 a {maximo:g} puntos"
        elif (tenia := marcas.setdefault(cual, marca).total(maximo)) != puntos:
            causa = f"{marca.celda} ya tiene {tenia:g} puntos en los ajustes o en otra decisión"
        else:
            continue
        motivos.append(no_se_aplica(decision, causa, marca.celda))
    puntuadas = {envio: _puntuada(c, marcas) for envio, c in correcciones.items()}
    return puntuadas, replace(decidido, marcas=marcas, motivos=tuple(motivos))


def _la_leida(
    marca: Marca, vista: Correccion, todas: Mapping[Envio, Correccion]
) -> ResultadoFuncion | None:
    """La respuesta que se puntuó. Si en la vista está en blanco, fue la última que escribió."""
    posibles = [c for envio, c in todas.items() if marca.intento in ("", envio.version)]
    if not marca.intento:
        posibles = [*posibles, vista] if vista.resultado else []
    resultados = (c.resultado.funciones for c in reversed(posibles) if c.resultado)
    suyas = [funciones[marca.celda] for funciones in resultados if marca.celda in funciones]
    return max(suyas, key=lambda suya: suya.a_mano, default=None)


def _puntuada(correccion: Correccion, marcas: _Marcas) -> Correccion:
    if not (resultado := correccion.resultado):
        return correccion
    suyas = resultado.funciones
    nuevas = {
        nombre: _con_su_marca(suyas[nombre], marca)
        for (nombre, respuesta), marca in marcas.items()
        if nombre in suyas and huella_de(suyas[nombre]) == respuesta
    }
    resueltas = {duda for nombre in nuevas for duda in suyas[nombre].dudas}
    dudas = [duda for duda in resultado.dudas if duda not in resueltas]
    return Correccion(replace(resultado, funciones=suyas | nuevas, dudas=dudas))


def _con_su_marca(celda: ResultadoFuncion, marca: Marca) -> ResultadoFuncion:
    """Cada criterio pasa a ser una de sus comprobaciones, que es donde lo lee el estudiante."""
    partes = [(criterio.comentario, float(criterio.puntos)) for criterio in marca.criterios]
    if marca.solo_resta:
        partes.insert(0, ("Puntos de partida.", celda.maximo))
    if partes and marca.puntos:
        partes.append(("Ajuste de tu docente.", float(marca.puntos)))
    puntuada = con_puntos(celda, marca.total(celda.maximo) or 0.0)
    return replace(
        puntuada,
        explicacion=marca.comentario or puntuada.explicacion,
        comprobaciones=[Comprobacion(texto, puntos, puntos) for texto, puntos in partes],
    )
