"""Las respuestas a las preguntas escritas de un kit. Cada una es una celda que se puntúa a mano.

Es respuesta todo lo que sigue a la pregunta y no venía en la plantilla, hasta la unidad siguiente:
da igual que esté en su celda, en otra nueva o en unos comentarios.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from autograder.docente.calificacion.ajustes import Ajustes, preguntas_de
from autograder.docente.cuadernos.manuales import figuras_guardadas, por_puntuar
from autograder.docente.modelo import Correccion, Entrega
from autograder.docente.motivos import Causa, motivo
from autograder.docente.tarea.hechos import Envio
from autograder.entrega.archivos import Archivos
from autograder.entrega.celdas import celdas_crudas, es_cuaderno, fuente_de
from autograder.estudiante import preguntas
from autograder.resultado import Resultado, ResultadoFuncion
from autograder.temario import Temario
from autograder.texto import a_texto, con_saltos_simples

PUNTOS_POR_PREGUNTA = 2
_NO_ESTA = "No encuentro la pregunta en esta entrega. La respuesta puede estar en otro sitio."
_EN_LA_PLATAFORMA = "La dejó en blanco, pero escribió un texto en la plataforma."
_Linea = tuple[str, dict[str, Any]]
"""Su texto y, en un cuaderno, la celda en que está."""


def con_sus_respuestas(
    motor: Callable[[Archivos], Resultado], temario: Temario, archivos: Archivos
) -> Resultado:
    """Lo que dice el motor, con una celda más por cada pregunta que aparece en los archivos."""
    resultado = motor(archivos)
    return replace(resultado, funciones=resultado.funciones | respuestas(archivos, temario))


def respuestas(archivos: Archivos, temario: Temario) -> dict[str, ResultadoFuncion]:
    """Las de las preguntas que aparecen. Si dos archivos contestan una, se leen los dos."""
    halladas = {}
    for nombre, unidad in preguntas_de(temario).items():
        senas = [preguntas.titulo(unidad), preguntas.rotulo(unidad), preguntas.variable(unidad)]
        tramos = {
            archivo: tramo
            for archivo, datos in archivos.contenido.items()
            if any(sena.encode() in datos for sena in senas)
            if (tramo := _tramo(list(_lineas(datos)), senas, temario))
        }
        if tramos:
            halladas[nombre] = _respuesta(tramos, unidad, temario)
    return halladas


def _lineas(datos: bytes) -> Iterator[_Linea]:
    texto = a_texto(datos)
    if not es_cuaderno(datos):
        yield from ((linea, {}) for linea in con_saltos_simples(texto).split("\n"))
        return
    with suppress(ValueError, TypeError, KeyError, AttributeError, RecursionError):
        for celda in celdas_crudas(texto):
            yield from ((linea, celda) for linea in [*fuente_de(celda).splitlines(), ""])


def _tramo(lineas: list[_Linea], senas: list[str], temario: Temario) -> list[_Linea]:
    """Desde cada línea que trae una de las señas hasta que empieza otra unidad o su pregunta."""
    suya = re.compile(rf"({'|'.join(map(re.escape, senas))})(?!\w)")
    titulos = "|".join(re.escape(unidad.titulo) for unidad in temario.unidades.values())
    otra = re.compile(
        rf"(# )?(# (Unidad \w+: )?({titulos})\s*$|# Lo que necesitas de «|# Tu progreso y tu "
        rf"|## {preguntas.titulo('')})"
    )
    tramo, dentro = [], False
    for linea in lineas:
        dentro = bool(suya.search(linea[0])) or (dentro and not otra.match(linea[0]))
        tramo += [linea] * dentro
    return tramo


def _respuesta(tramos: dict[str, list[_Linea]], unidad: str, temario: Temario) -> ResultadoFuncion:
    textos = {archivo: _lo_suyo(tramo, unidad, temario) for archivo, tramo in tramos.items()}
    de_cada_texto = {texto: archivo for archivo, texto in textos.items() if texto}
    en_blanco = ResultadoFuncion(unidad, "pendiente", 0, PUNTOS_POR_PREGUNTA, "Sin respuesta.")
    if not de_cada_texto:
        return en_blanco
    if len(de_cada_texto) > 1:
        texto = "\n\n".join(f"En {archivo}:\n{suyo}" for suyo, archivo in de_cada_texto.items())
    else:
        (texto,) = de_cada_texto
    celdas = {id(celda): celda for tramo in tramos.values() for _, celda in tramo if celda}
    figuras = [
        figura
        for celda in celdas.values()
        for figura in figuras_guardadas(
            fuente_de(celda), celda.get("outputs"), celda.get("attachments")
        )
    ]
    return por_puntuar(en_blanco, texto, figuras)


def _lo_suyo(tramo: list[_Linea], unidad: str, temario: Temario) -> str:
    """El texto del tramo, sin lo que traía la plantilla en cualquiera de sus formatos."""
    plantillas = [*preguntas.textos_de_cuaderno(unidad, temario).values(), "progreso()"]
    plantillas.append(preguntas.texto_de_guion(unidad, temario))
    dadas = {linea.lstrip("# ").strip() for texto in plantillas for linea in texto.split("\n")}
    adornos = re.compile(
        rf"{preguntas.variable(unidad)} *= *r?['\"]*|\**{re.escape(preguntas.rotulo(unidad))}\**"
        rf"|{preguntas.HUECO}|\"{{3}}|'{{3}}|^# In\[.*"
    )
    suyas = []
    for linea, celda in tramo:
        if not linea.strip("# ") or linea.lstrip("# ").strip() not in dadas:
            suyas.append(adornos.sub("", linea).removeprefix("" if celda else "#").strip())
    return re.sub(r"\n{3,}", "\n\n", "\n".join(suyas)).strip()


def con_las_que_faltan(
    correccion: Correccion, ejercicios: Mapping[str, str], envio: Envio, temario: Temario
) -> Correccion:
    """Una pregunta que cuenta y no aparece solo vale 0 sin mirarla si falta toda su unidad."""
    cuentan = {nombre: u for nombre, u in preguntas_de(temario).items() if nombre in ejercicios}
    if not cuentan or (resultado := correccion.resultado) is None:
        return correccion
    funciones = dict(resultado.funciones)
    for nombre, unidad in cuentan.items():
        celda = ResultadoFuncion(unidad, "pendiente", 0, PUNTOS_POR_PREGUNTA, "Sin respuesta.")
        if nombre not in funciones:
            trabajada = any(f.escrita for f in funciones.values() if f.unidad == unidad)
            # Con la huella, lo que se le ponga no vale para otro intento al que también le falte.
            aviso = f"{_NO_ESTA} (Entrega {envio.huella[:8]}.)"
            funciones[nombre] = por_puntuar(celda, aviso, []) if trabajada else celda
        elif envio.avisos and not funciones[nombre].escrita:
            funciones[nombre] = por_puntuar(celda, _EN_LA_PLATAFORMA, [])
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
