"""`practicar()`: las preguntas en el cuaderno. Cada opción despliega su razón."""

from __future__ import annotations

import re
from html import escape

from autograder.control.pagina import Hoja
from autograder.control.pregunta import LETRAS, NOTACION, Pregunta
from autograder.entrega.celdas import Celda
from autograder.entrega.modulo import Modulo
from autograder.entrega.trabajo import Trabajo
from autograder.estudiante import historial, practica
from autograder.estudiante.en_vivo import evaluar_todas
from autograder.estudiante.importador import vecinos
from autograder.estudiante.vista_html import COLORES, codigo, mostrar, parrafo, recuadro
from autograder.trabajador.procesos import Lanzador

_INSTRUCCIONES = (
    "Piensa cada respuesta sin ejecutar nada, y pulsa tu opción. No dan puntos. Para tener otras "
    f"preguntas, ejecuta de nuevo esta celda. {NOTACION}"
)
_CODIGO = '<code style="white-space:pre-wrap">'
"""Dos opciones pueden distinguirse solo por sus espacios."""


def practicar(nombre: str) -> None:
    """Con esa unidad o, sin ella, con la última que está bien de las que se han ejecutado."""
    temario = vecinos().temario
    unidad = practica.unidad_de(nombre, temario) if nombre else ""
    unidades = [unidad] if unidad else {temario.funciones[f].unidad for f in historial.definiciones}
    resultados = evaluar_todas(temario.seleccion(unidades))
    unidad = practica.elegir(unidad, resultados, temario)
    # Una función con una línea cambiada puede llenar la memoria: no corre en este proceso.
    with Lanzador([temario.carpeta]) as lanzador:
        trabajo = Trabajo(vecinos().archivos(), temario, _lo_ejecutado())
        hoja = practica.hoja_de(unidad, trabajo, resultados, lanzador)
    mostrar(_como_texto(hoja), _como_html(unidad, hoja))


def _lo_ejecutado() -> Modulo:
    """Las celdas en el orden en que se ejecutaron, con sus constantes y sus importaciones."""
    textos = enumerate(historial.variables().get("In", []), 1)
    return Modulo("", [Celda(texto, numero) for numero, texto in textos if len(texto) < 50_000], "")


def _lineas(hoja: Hoja, funcion: str) -> str:
    bloques = (enumerate(bloque.lineas, bloque.inicio) for bloque in hoja.los_que_usa(funcion))
    return "\n\n".join("\n".join(f"{n:3}  {linea}" for n, linea in bloque) for bloque in bloques)


def _datos(pregunta: Pregunta) -> str:
    cambio = [f"Línea nueva:\n  {pregunta.cambio}"] * bool(pregunta.cambio)
    return "\n".join([*cambio, "Ejecutas:", *(f"  {linea}" for linea in pregunta.llamadas)])


def _como_texto(hoja: Hoja) -> str:
    partes, razones = [], ["Respuestas:"]
    for numero, pregunta in enumerate(hoja.preguntas, 1):
        opciones = (f"{a}) {o.texto}" for a, o in zip(LETRAS, pregunta.opciones, strict=True))
        partes += [_lineas(hoja, pregunta.funcion), f"{numero}. {pregunta.enunciado}"]
        partes += [_datos(pregunta), *opciones, ""]
        razones.append(f"{numero}. {pregunta.letra}) {pregunta.opciones[pregunta.correcta].razon}")
    return "\n".join([*partes, *razones])


def _prosa(texto: str) -> str:
    return re.sub(r"`([^`]+)`", rf"{_CODIGO}\1</code>", escape(texto))


def _como_html(unidad: str, hoja: Hoja) -> str:
    partes = [f"<b>Practica con tu código de {escape(unidad)}</b>", parrafo(_INSTRUCCIONES)]
    anterior = ""
    for numero, pregunta in enumerate(hoja.preguntas, 1):
        if pregunta.funcion != anterior:
            partes += ["<hr>", codigo(_lineas(hoja, anterior := pregunta.funcion))]
        partes.append(
            f'<p style="margin:1em 0 .3em"><b>{numero}.</b> {_prosa(pregunta.enunciado)}</p>'
        )
        partes.append(codigo(_datos(pregunta)))
        for i, opcion in enumerate(pregunta.opciones):
            estado, veredicto = ("bien", "✓ Sí.") if i == pregunta.correcta else ("mal", "✗ No.")
            partes.append(
                f'<details><summary style="cursor:pointer">{LETRAS[i]}) '
                f"{_CODIGO}{escape(opcion.texto)}</code></summary>"
                '<p style="margin:.2em 0 .5em 1.5em"><b style="color:'
                f'{COLORES[estado]}">{veredicto}</b> {_prosa(opcion.razon)}</p></details>'
            )
    return recuadro("".join(partes))
