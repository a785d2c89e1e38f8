"""`autograder practicar`: hace las preguntas de una en una, y da la razón de cada respuesta."""

from __future__ import annotations

from pathlib import Path

from autograder.control.pagina import Hoja
from autograder.control.pregunta import LETRAS, NOTACION, Pregunta
from autograder.correccion.corrector import corregir
from autograder.entrega.trabajo import Trabajo
from autograder.estudiante import carpetas, practica
from autograder.estudiante.comprobar import que_comprobar
from autograder.estudiante.terminal import parrafo
from autograder.temario import Temario
from autograder.texto import limpio
from autograder.trabajador.procesos import Lanzador


def practicar(nombre: str | None, ruta: Path | None, temario: Temario | None) -> None:
    """Con esa unidad o, sin ella, con la última que está bien."""
    ruta, funciones, temario = que_comprobar(ruta, (), temario)
    unidad = practica.unidad_de(nombre, temario) if nombre else ""
    with Lanzador([temario.carpeta]) as lanzador:
        trabajo = Trabajo(carpetas.leer_trabajo(ruta), temario)
        funciones = temario.unidades[unidad].funciones if unidad else funciones
        resultados = corregir(trabajo, lanzador, funciones).funciones
        unidad = practica.elegir(unidad, resultados, temario)
        print(f"Preparo unas preguntas sobre tu código de {unidad}…", flush=True)
        hoja = practica.hoja_de(unidad, trabajo, resultados, lanzador)
    print(*parrafo(f"Contesta sin ejecutar nada. No dan puntos. {NOTACION}"), sep="\n")
    aciertos, anterior = 0, ""
    for numero, pregunta in enumerate(hoja.preguntas, 1):
        if pregunta.funcion != anterior:
            _mostrar_el_codigo(hoja, anterior := pregunta.funcion)
        _mostrar(numero, pregunta)
        elegida = _pedir_una_letra()
        aciertos += elegida == pregunta.correcta
        _explicar(pregunta, elegida)
    print(f"\nAciertos: {aciertos} de {len(hoja.preguntas)}. Repite la orden para tener otras.")


def _mostrar_el_codigo(hoja: Hoja, funcion: str) -> None:
    for bloque in hoja.los_que_usa(funcion):
        numeradas = enumerate(bloque.lineas, bloque.inicio)
        print("", *(limpio(f"{numero:4}  {linea}") for numero, linea in numeradas), sep="\n")


def _mostrar(numero: int, pregunta: Pregunta) -> None:
    lineas = ["", *parrafo(pregunta.enunciado, f"{numero}. ", "   ", "titulo")]
    lineas += [f"   Línea nueva: {limpio(pregunta.cambio)}"] * bool(pregunta.cambio)
    lineas += ["   Ejecutas:", *(f"     {limpio(linea)}" for linea in pregunta.llamadas)]
    lineas += [f"   {a}) {limpio(o.texto)}" for a, o in zip(LETRAS, pregunta.opciones, strict=True)]
    print(*lineas, sep="\n")


def _pedir_una_letra() -> int | None:
    """`None` si la deja en blanco, o si no hay teclado."""
    while True:
        try:
            letra = input("Tu respuesta (a, b, c o d; Intro, para verla): ").lower().strip(" ).")
        except EOFError:
            letra = ""
            print()
        if letra in ("", *LETRAS):
            return LETRAS.index(letra) if letra else None


def _explicar(pregunta: Pregunta, elegida: int | None) -> None:
    razon = pregunta.opciones[pregunta.correcta].razon
    if elegida == pregunta.correcta:
        print(*parrafo(f"✓ Sí. {razon}", "   ", "     ", "bien"), sep="\n")
        return
    if elegida is not None:
        print(
            *parrafo(f"✗ No. {pregunta.opciones[elegida].razon}", "   ", "     ", "mal"), sep="\n"
        )
    print(*parrafo(f"La correcta es la {pregunta.letra}. {razon}", "     "), sep="\n")
