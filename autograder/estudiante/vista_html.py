"""El resultado de una función como fragmento de HTML.

No fija el color del texto ni el del fondo, así que se lee en un tema claro y en uno oscuro.
"""

from __future__ import annotations

import base64
import io
from html import escape

from autograder.estudiante.frases import MARCAS, puntos
from autograder.estudiante.importador import consola
from autograder.resultado import Evidencia, Linea, ResultadoFuncion

COLORES = {"bien": "#2e9e5b", "mal": "#e5534b", "pendiente": "#8b949e", "bloqueada": "#c98a12"}
_CODIGO = "margin:.4em 0;padding:.4em .6em;background:rgba(128,128,128,.13);white-space:pre-wrap"
_SENALADA = ";background:rgba(229,83,75,.16);font-weight:bold"


def html(nombre: str, resultado: ResultadoFuncion, con_grafico: bool = True) -> str:
    color = COLORES[resultado.estado]
    partes = [
        f'<div><b><span style="color:{color}">{MARCAS[resultado.estado]}</span> {escape(nombre)}'
        f"</b>: {resultado.estado} · {puntos(resultado)}</div>",
        *map(parrafo, resultado.explicacion.split("\n")),
    ]
    # El resultado de una prueba de nbgrader trae el lugar, pero no su texto.
    sin_texto = (
        [Linea(resultado.lugar, "")] if resultado.lugar and resultado.estado == "mal" else []
    )
    for linea in resultado.lineas or sin_texto:
        partes.append(parrafo(f"Dónde: {linea.lugar}."))
        partes.append(codigo(str(linea) if linea.codigo else "", _SENALADA))
    if evidencia := resultado.evidencia:
        partes.append(codigo("\n".join(evidencia.lineas())))
        partes.append(_grafico(evidencia) if con_grafico else "")
    partes += map(parrafo, resultado.consejos)
    return recuadro("".join(partes), color)


def mostrar(texto: str, pagina: str) -> None:
    """Escribe lo uno o lo otro, según dónde se esté ejecutando."""
    if consola():
        from IPython.display import display

        display({"text/plain": texto, "text/html": pagina}, raw=True)
    else:
        print(texto)


def recuadro(contenido: str, color: str = COLORES["pendiente"]) -> str:
    # Con esas clases, MathJax no toma por una fórmula lo que haya entre dos `$`.
    return (
        '<div class="tex2jax_ignore mathjax_ignore" style="max-width:52em;padding:.3em .9em;'
        f'border-left:4px solid {color}">{contenido}</div>'
    )


def parrafo(texto: str) -> str:
    return f'<p style="margin:.4em 0">{escape(texto)}</p>' if texto else ""


def codigo(texto: str, estilo: str = "") -> str:
    return f'<pre style="{_CODIGO}{estilo}">{escape(texto)}</pre>' if texto else ""


def _grafico(evidencia: Evidencia) -> str:
    if not evidencia.serie:
        return ""
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    figura = Figure(figsize=(5.2, 2.4), layout="constrained", facecolor="white")
    ejes = figura.subplots()
    for valores, trazo, color, etiqueta in (
        (evidencia.esperado, "o-", "#0072b2", "esperado"),
        (evidencia.tuyo, "x--", "#d55e00", "tuyo"),
    ):
        # Cerca del máximo de un decimal, matplotlib no consigue calcular los ejes.
        serie = [v if v is not None and abs(v) < 1e150 else float("nan") for v in valores]
        ejes.plot(serie, trazo, color=color, label=etiqueta, markersize=5)
    ejes.set_xlabel("posición")
    ejes.set_ylabel(evidencia.serie, parse_math=False)
    ejes.xaxis.set_major_locator(MaxNLocator(integer=True))
    ejes.legend()
    imagen = io.BytesIO()
    figura.savefig(imagen, format="png", dpi=130, facecolor="white")
    datos = base64.b64encode(imagen.getvalue()).decode()
    texto = escape(f"Gráfico de {evidencia.serie}: lo tuyo junto a lo esperado")
    return f'<img src="data:image/png;base64,{datos}" alt="{texto}" width="520">'
