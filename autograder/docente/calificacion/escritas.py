"""Las preguntas escritas de un kit. En un resultado, cada una es una celda que se puntúa a mano."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace

from autograder.docente.calificacion.ajustes import Ajustes, preguntas_de
from autograder.docente.cuadernos.manuales import por_puntuar
from autograder.docente.modelo import Correccion, Entrega
from autograder.docente.motivos import Causa, motivo
from autograder.docente.recepcion.respuestas import Escrito, respuestas
from autograder.docente.tarea.hechos import Envio
from autograder.entrega.archivos import Archivos
from autograder.resultado import Resultado, ResultadoFuncion
from autograder.temario import Temario

PUNTOS_POR_PREGUNTA = 2
_NO_ESTA = "No encuentro la pregunta en esta entrega. La respuesta puede estar en otro sitio."
_EN_LA_PLATAFORMA = "La dejó en blanco, pero escribió un texto en la plataforma."


def con_sus_respuestas(
    motor: Callable[[Archivos], Resultado], temario: Temario, archivos: Archivos
) -> Resultado:
    """Lo que dice el motor, con una celda más por cada pregunta que aparece en los archivos."""
    resultado, escritas = motor(archivos), respuestas(archivos, temario)
    celdas = {n: _celda(u, escritas[u]) for n, u in preguntas_de(temario).items() if u in escritas}
    return replace(resultado, funciones=resultado.funciones | celdas)


def _celda(unidad: str, escrito: Escrito) -> ResultadoFuncion:
    en_blanco = ResultadoFuncion(unidad, "pendiente", 0, PUNTOS_POR_PREGUNTA, "Sin respuesta.")
    return por_puntuar(en_blanco, escrito.texto, escrito.figuras) if escrito.texto else en_blanco


def con_las_que_faltan(
    correccion: Correccion, ejercicios: Mapping[str, str], envio: Envio, temario: Temario
) -> Correccion:
    """Una pregunta que cuenta y no aparece solo vale 0 sin mirarla si falta toda su unidad."""
    cuentan = {nombre: u for nombre, u in preguntas_de(temario).items() if nombre in ejercicios}
    if not cuentan or (resultado := correccion.resultado) is None:
        return correccion
    funciones = dict(resultado.funciones)
    # Con la huella, lo que se le ponga a un aviso no vale para otro intento que lleve el mismo.
    cual = f" (Entrega {envio.huella[:8]}.)"
    for nombre, unidad in cuentan.items():
        if nombre not in funciones:
            trabajada = any(f.escrita for f in funciones.values() if f.unidad == unidad)
            funciones[nombre] = _celda(unidad, Escrito((_NO_ESTA + cual) * trabajada))
        elif envio.avisos and not funciones[nombre].escrita:
            funciones[nombre] = _celda(unidad, Escrito(_EN_LA_PLATAFORMA + cual))
    return Correccion(replace(resultado, funciones=funciones))


def con_su_duda(
    entrega: Entrega, hechas: Mapping[Envio, Correccion], ajustes: Ajustes, temario: Temario
) -> Entrega:
    """La entrega queda por revisar si contesta una pregunta, y los ajustes no dicen si cuentan."""
    resultado = hechas[entrega.intentos[-1].envio].resultado if entrega.intentos else None
    if ajustes.preguntas is not None or not resultado:
        return entrega
    suyas = {nombre for nombre, celda in resultado.funciones.items() if celda.a_mano}
    contestadas = suyas & preguntas_de(temario).keys()
    if not contestadas or contestadas.isdisjoint(
        replace(ajustes, preguntas=True).ejercicios(temario)
    ):
        return entrega
    return replace(entrega, motivos=(*entrega.motivos, motivo(Causa.PREGUNTAS_SIN_CONFIRMAR)))
