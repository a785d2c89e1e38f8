"""`progreso()`: cómo van todas las funciones del cuaderno abierto."""

from __future__ import annotations

from html import escape

from autograder.correccion import versiones
from autograder.estudiante import carpetas, frases, practica
from autograder.estudiante.en_vivo import evaluar_todas
from autograder.estudiante.historial import variables
from autograder.estudiante.vista_html import COLORES, mostrar, parrafo, recuadro
from autograder.resultado import MARCAS, Resultado, ResultadoFuncion
from autograder.texto import enumerar

_CELDA = "text-align:left;vertical-align:top;padding:.25em 1.2em .25em 0"


def progreso() -> None:
    """Comprueba tus funciones tal como están ahora, y dice cuál toca."""
    temario = carpetas.temario_de()
    try:
        todo = Resultado(evaluar_todas(list(temario.funciones)))
    except KeyboardInterrupt:
        print("Comprobación interrumpida. Si alguna función no terminaba, revisa sus bucles.")
        return
    # Si el cuaderno solo trae unidades opcionales, el total es el suyo.
    cuentan = Resultado({f: todo.funciones[f] for f in temario.seleccion() or temario.funciones})
    total = f"Llevas {frases.puntos(cuentan)}."
    notas = [f"Siguiente: {cuentan.siguiente}." if cuentan.siguiente else "¡Todo está bien!"]
    if any(nombre not in variables() for nombre in cuentan.funciones):
        notas.append(
            "De las celdas que no has ejecutado cuenta lo que haya guardado en esta carpeta."
        )
    if en_riesgo := [
        f for f, r in todo.funciones.items() if versiones.AVISO in "".join(r.consejos)
    ]:
        notas.append(
            f"Al calificar se usa otra versión de pandas, y podrías perder puntos en "
            f"{enumerar(en_riesgo)}: lee el aviso de su celda comprobar."
        )
    notas += map(oferta_de_practica, practica.terminadas(todo.funciones, temario)[-1:])
    notas.append(" · ".join(f"{marca} {estado}" for estado, marca in MARCAS.items()))
    lineas, filas = [], []
    for nombre, parte in todo.por_unidad().items():
        unidad = temario.unidades[nombre]
        puntos = "opcional" if unidad.opcional else frases.puntos(parte)
        marcadas = (f"{MARCAS[r.estado]} {f}" for f, r in parte.funciones.items())
        lineas.append(f"{unidad.titulo} ({puntos}): {'  '.join(marcadas)}")
        funciones = " ".join(_marcada(f, r) for f, r in parte.funciones.items())
        celdas = (escape(unidad.titulo), puntos.replace(" ", "&nbsp;"), funciones)
        filas.append("".join(f'<td style="{_CELDA}">{celda}</td>' for celda in celdas))
    pagina = (
        f'<b>{total}</b> <progress value="{cuentan.puntos}" max="{cuentan.maximo}"></progress>'
        f'<table style="table-layout:auto;margin:.4em 0"><tr>{"</tr><tr>".join(filas)}</tr></table>'
    )
    mostrar("\n".join([total, *lineas, *notas]), recuadro(pagina + "".join(map(parrafo, notas))))


def oferta_de_practica(unidad: str) -> str:
    """La frase para quien la ha terminado. Dice cómo importar `practicar`, si no la tiene."""
    importar = "from autograder.estudiante.cuaderno import practicar; " * (
        "practicar" not in variables()
    )
    orden = f'{importar}practicar("{unidad}")'
    return f"Has terminado {unidad}. ¿Sabrías seguir tu código a mano? Ejecuta {orden}"


def _marcada(nombre: str, resultado: ResultadoFuncion) -> str:
    marca = f'<b style="color:{COLORES[resultado.estado]}">{MARCAS[resultado.estado]}</b>'
    return f'<span style="white-space:nowrap;margin-right:.8em">{marca} {escape(nombre)}</span>'
