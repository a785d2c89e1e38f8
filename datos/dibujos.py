"""Los dibujos de las lecciones. Aquí solo se pinta: las cuentas las hacen tus funciones."""

import base64
import io
import sys
from collections.abc import Callable, Sequence
from html import escape
from itertools import pairwise, product
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

_NARANJA = "#d55e00"
_AZUL = "#0072b2"
_PASOS = 40
# Los deslizadores no se guardan con el cuaderno. Al reabrirlo se ve esto, y el estilo oculta el
# aviso de error que JupyterLab deja en su lugar.
_IMAGEN_FIJA = """\
<style>.jp-OutputArea:has(.{marca}) .jp-OutputArea-output.jupyter-widgets:not(:has(*)) {{
display: none }}</style>
<div class="{marca}">{imagen}<p>Ejecuta la celda para mover los deslizadores.</p></div>"""


class Cerro:
    """La pérdida de una neurona de dos pesos, medida en una cuadrícula.

    El sesgo vale 0. Los caminos empiezan en `inicio`, y cada peso se dibuja entre menos y más su
    valor en `alcance`.
    """

    def __init__(
        self,
        X: np.ndarray,
        y: np.ndarray,
        sigmoide: Callable,
        perdida: Callable,
        inicio: Sequence[float] = (-3, 3),
        alcance: Sequence[float] = (4, 4),
        nombres: Sequence[str] = ("primer peso", "segundo peso"),
    ) -> None:
        self.X, self.y = X, y
        self.altura = lambda w: float(perdida(np.asarray(sigmoide(X @ w)), y))
        self.inicio, self.nombres = np.array(inicio, dtype=float), nombres
        self.malla = np.meshgrid(*(np.linspace(-tope, tope, 41) for tope in alcance))
        self.alturas = np.array([[self.altura(w) for w in fila] for fila in np.dstack(self.malla)])
        self.fondo = self._afinar_el_fondo(np.array(alcance) / 20)

    def _afinar_el_fondo(self, casilla: np.ndarray) -> np.ndarray:
        """Los pesos de menor pérdida, con cuadrículas cada vez más finas alrededor del mejor."""
        mejor = np.array([pesos.flat[self.alturas.argmin()] for pesos in self.malla])
        vecinos = np.array(list(product(range(-3, 4), repeat=2)))
        for veces in (2, 4, 8, 16):
            mejor = min(mejor + vecinos * casilla / veces, key=self.altura)
        return mejor

    def en_relieve(self) -> None:
        """Muestra el cerro en tres dimensiones, junto a su mapa."""
        figura = plt.figure(figsize=(11, 4.5), layout="constrained")
        eje = figura.add_subplot(1, 2, 1, projection="3d")
        eje.plot_surface(*self.malla, self.alturas, cmap="YlGnBu", edgecolor="gray", linewidth=0.2)
        eje.set(title="El cerro", xlabel=self.nombres[0], ylabel=self.nombres[1], zlabel="pérdida")
        eje.view_init(25, -70)
        eje.locator_params(nbins=4)
        eje.yaxis.labelpad = 10
        eje.set_box_aspect(None, zoom=0.95)
        self.mapa(figura.add_subplot(1, 2, 2), "El mismo cerro, desde arriba")
        plt.show()

    def mapa(self, eje: Axes, titulo: str) -> None:
        """Dibuja las curvas de nivel, con una estrella en el fondo del valle."""
        fondo, cima = self.alturas.min(), self.alturas.max()
        niveles = fondo + (cima - fondo + 1e-9) * np.linspace(0, 1, 11) ** 2  # más juntas abajo
        eje.contourf(*self.malla, self.alturas, niveles, cmap="YlGnBu", alpha=0.6)
        curvas = eje.contour(*self.malla, self.alturas, niveles, colors="dimgray", linewidths=0.5)
        eje.clabel(curvas, fmt="%.2f", fontsize=8, colors="black")
        eje.plot(*self.fondo, "*", color="white", markeredgecolor="black", markersize=17)
        eje.set(title=titulo, xlabel=self.nombres[0], ylabel=self.nombres[1])
        eje.locator_params(nbins=5)
        eje.autoscale(False)  # un camino que se sale no debe encoger el mapa

    def bajar(self, eje: Axes, titulo: str, avanzar: Callable, **ajustes: Any) -> list[float]:
        """Dibuja 40 pasos de `w = avanzar(X, y, w, **ajustes)` y devuelve sus alturas."""
        camino = [self.inicio]
        for _ in range(_PASOS):
            camino.append(np.array(avanzar(self.X, self.y, camino[-1].copy(), **ajustes)))
        alturas = [self.altura(w) for w in camino]
        self.mapa(eje, f"{titulo}\npérdida: de {alturas[0]:.2f} a {alturas[-1]:.2f}")
        eje.plot(*np.transpose(camino), "o-", color=_NARANJA, markersize=3.5, linewidth=1.2)
        eje.plot(*self.inicio, "s", color="black")
        return alturas

    def explorar(self, avanzar: Callable, **opciones: Sequence[float]) -> None:
        """Como `bajar`, con un deslizador por ajuste. Cada uno empieza en su opción central."""

        def dibujar(figura: Figure, **ajustes: float) -> None:
            mapa, curva = figura.subplots(1, 2)
            titulo = ", ".join(f"{nombre} = {valor:g}" for nombre, valor in ajustes.items())
            curva.plot(self.bajar(mapa, titulo, avanzar, **ajustes), "o-", color=_NARANJA, ms=3.5)
            curva.set(title="La altura en cada paso", xlabel="paso", ylabel="pérdida")
            curva.set_ylim(bottom=0)
            curva.grid(alpha=0.3)

        _con_deslizadores(dibujar, opciones)


def _con_deslizadores(dibujar: Callable, opciones: dict[str, Sequence[float]]) -> None:
    """Muestra `dibujar(figura, **valores)`. Sin cuaderno o sin ipywidgets, la imagen queda fija."""
    iniciales = {nombre: valores[len(valores) // 2] for nombre, valores in opciones.items()}
    formato: dict[str, Any] = {"figsize": (10, 4.4), "layout": "constrained"}
    if not (widgets := _widgets()):
        dibujar(plt.figure(**formato), **iniciales)
        print("Aquí no hay deslizadores: cambia los valores en el código y vuelve a ejecutarlo.")
        plt.show()
        return

    from IPython.display import display

    from autograder.estudiante.leccion import experimento

    mandos = {
        nombre: widgets.SelectionSlider(
            options=valores, value=iniciales[nombre], description=nombre, continuous_update=False
        )
        for nombre, valores in opciones.items()
    }
    # `widgets.Image` viaja en mensajes binarios, que a Colab le han dado problemas; el HTML, no.
    imagen = widgets.HTML()

    marca = f"cerro-{imagen.model_id}"

    def pintada() -> str:
        figura, png = Figure(**formato), io.BytesIO()
        dibujar(figura, **{nombre: mando.value for nombre, mando in mandos.items()})
        figura.savefig(png, format="png", dpi=100)
        return (
            f'<img src="data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}" '
            'alt="El camino sobre el cerro" style="width:900px;max-width:100%">'
        )

    def poner(contenido: str) -> None:
        # Mientras los deslizadores funcionan, ocultan la imagen fija de más abajo.
        imagen.value = f"<style>.{marca} {{ display: none }}</style>{contenido}"

    def decir(causa: str) -> None:
        poner(f'<pre style="white-space:pre-wrap;line-height:1.4">{escape(causa)}</pre>')

    def redibujar(_: object) -> None:
        try:
            with experimento(decir):
                poner(pintada())
        except Exception as error:  # aquí no hay ninguna celda que muestre el error
            decir(f"No se puede dibujar con esos valores: {error!r}")

    poner(primera := pintada())
    for mando in mandos.values():
        mando.observe(redibujar, "value")
    panel = widgets.VBox([*mandos.values(), imagen])
    vista = {"version_major": 2, "version_minor": 0, "model_id": panel.model_id}
    display({"application/vnd.jupyter.widget-view+json": vista, "text/plain": ""}, raw=True)
    display({"text/html": _IMAGEN_FIJA.format(marca=marca, imagen=primera)}, raw=True)


def _widgets() -> Any:
    """El módulo ipywidgets, si está instalado y esto es un cuaderno."""
    ipython = sys.modules.get("IPython")
    if not (ipython and hasattr(ipython.get_ipython(), "kernel")):
        return None
    try:
        import ipywidgets
    except ImportError:
        return None
    return ipywidgets


def red(tamanos: Sequence[int]) -> None:
    """Muestra una red pequeña, con la forma de cada matriz."""
    _, eje = plt.subplots(figsize=(10, 4.8), layout="constrained")
    alturas = [np.arange(cuantas) - (cuantas - 1) / 2 for cuantas in tamanos]
    borde, ultima = max(tamanos) / 2, len(tamanos) - 1
    for capa, (entradas, salidas) in enumerate(pairwise(tamanos), start=1):
        for desde in alturas[capa - 1]:
            for hasta in alturas[capa]:
                eje.plot([capa - 1, capa], [desde, hasta], color="silver", linewidth=0.8, zorder=1)
        formas = f"$W_{capa}$: ({entradas}, {salidas})\n$b_{capa}$: ({salidas},)"
        eje.text(capa - 0.5, -borde, formas, ha="center", va="top", fontsize=12, color=_NARANJA)
    for capa, cuantas in enumerate(tamanos):
        papel = {0: "entrada", ultima: "salida: softmax"}.get(capa, "oculta: sigmoide")
        alias = {0: " = X", ultima: " = S"}.get(capa, "")
        color = "white" if capa == 0 else _AZUL
        eje.scatter([capa] * cuantas, alturas[capa], s=420, color=color, edgecolor="black")
        eje.text(capa, borde, f"{papel}\n$A_{capa}{alias}$: (n, {cuantas})", ha="center", size=12)
    eje.set(xlim=(-0.35, ultima + 0.35), ylim=(-borde - 1, borde + 1))
    eje.axis("off")
    plt.show()


def frontera(
    eje: Axes,
    titulo: str,
    probabilidad: Callable,
    X: np.ndarray,
    y: np.ndarray,
    de_fondo: tuple[np.ndarray, np.ndarray] | None = None,
) -> None:
    """Colorea el plano según `probabilidad(puntos)`, la de la clase 1, y pone encima los datos.

    Los puntos y las clases de `de_fondo` se dibujan en pequeño.
    """
    margen = 0.07 * np.ptp(X)
    marcas = np.linspace(X.min() - margen, X.max() + margen, 70)
    plano = np.dstack(np.meshgrid(marcas, marcas)).reshape(-1, 2)
    mapa = np.reshape(probabilidad(plano), (len(marcas), -1))
    eje.pcolormesh(marcas, marcas, mapa, cmap="coolwarm", vmin=-0.7, vmax=1.7, shading="gouraud")
    if mapa.min() < 0.5 < mapa.max():
        eje.contour(marcas, marcas, mapa, [0.5], colors="black", linewidths=1)
    area = 200 if len(X) < 10 else 30
    for clase, color, forma in ((0, _AZUL, "o"), (1, _NARANJA, "^")):
        if de_fondo:
            eje.plot(*de_fondo[0][de_fondo[1] == clase].T, ".", color=color, ms=3, zorder=1)
        x0, x1 = X[y == clase].T
        eje.scatter(x0, x1, area, color, marker=forma, edgecolor="white", linewidth=0.5)
    eje.set(title=titulo, xticks=[], yticks=[], aspect="equal")
