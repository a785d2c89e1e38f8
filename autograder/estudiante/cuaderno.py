"""Lo que usa un cuaderno: `comprobar`, `pista`, `progreso`, `practicar` y sus vecinos."""

from __future__ import annotations

import io
import math
import os
from contextlib import redirect_stderr
from typing import Any

from autograder.errores import ErrorDeUso
from autograder.estudiante import (
    carpetas,
    en_vivo,
    frases,
    historial,
    importador,
    pistas,
    practica,
    repaso,
    validar,
)
from autograder.estudiante.progreso import oferta_de_practica, progreso
from autograder.estudiante.vista_html import html, mostrar, parrafo, recuadro
from autograder.trabajador import reloj

__all__ = ["comprobar", "exigir", "pista", "practicar", "progreso"]

importador.instalar()
historial.seguir_las_celdas()
validar.saltar_los_experimentos()


class FaltaAlgo(AssertionError):
    """El fallo de una celda de prueba. IPython muestra su texto, sin la traza del corrector."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


def comprobar(funcion: Any = ...) -> None:
    """Comprueba una de tus funciones tal como está ahora: `comprobar(mi_funcion)`.

    Sin nombre, comprueba la última que has definido o, si aún no hay ninguna, todas.
    """
    if funcion is not ...:
        _comprobar(funcion)
    elif historial.definiciones:
        _comprobar(next(reversed(historial.definiciones)))
    else:
        progreso()


def exigir(funcion: str) -> None:
    """Como `comprobar`, pero la celda falla si la función no está bien: es lo que mira nbgrader."""
    bien, texto = _comprobar(funcion)
    if not bien:  # «Validate» solo muestra el error, así que ahí lleva el diagnóstico entero
        validando = os.environ.get("NBGRADER_EXECUTION") == "validate"
        raise FaltaAlgo(texto if validando else f"{funcion} aún no está bien.")


def _comprobar(funcion: Any) -> tuple[bool, str]:
    if reloj.en_curso():  # la llama un cuaderno vecino mientras se importa
        return True, ""
    try:
        nombre = _nombre(funcion)
        if isinstance(funcion, str):
            funcion = historial.variables().get(nombre)
        resultado = en_vivo.evaluar(funcion, nombre)
    except ErrorDeUso as error:
        texto = str(error)
    except Exception as error:
        texto = f"Ha fallado el corrector, no tu código. {error}"
    except KeyboardInterrupt:
        texto = "Comprobación interrumpida. Si tu función no terminaba, revisa sus bucles."
    else:
        if resultado.estado == "mal":
            resultado.consejos.append(f"¿Una pista? Ejecuta pista({nombre})")
        if resultado.estado == "bien" and _cierra_su_unidad(nombre):
            resultado.consejos.append(oferta_de_practica(resultado.unidad))
        if oferta := repaso.oferta(carpetas.temario_de(), nombre, resultado):
            resultado.consejos.append(oferta)
        with redirect_stderr(io.StringIO()):  # matplotlib avisa la primera vez que busca fuentes
            texto, pagina = frases.texto(nombre, resultado), html(nombre, resultado)
        mostrar(texto, pagina)
        return resultado.estado == "bien", texto
    _decir(texto)
    return False, texto


def _cierra_su_unidad(nombre: str) -> bool:
    """Solo se mira en la última función, para no corregir las demás cada vez."""
    temario = carpetas.temario_de()
    unidad = temario.unidades[temario.funciones[nombre].unidad]
    if nombre != unidad.funciones[-1] or os.environ.get("NBGRADER_EXECUTION"):
        return False
    return unidad.nombre in practica.terminadas(en_vivo.recientes(unidad.funciones), temario)


def practicar(unidad: Any = "") -> None:
    """Te pregunta por tu código de una unidad que ya está bien: `practicar("mi_unidad")`.

    Sin nombre, por el de la última que has terminado.
    """
    if reloj.en_curso() or os.environ.get("NBGRADER_EXECUTION"):  # nadie va a contestar
        return
    from autograder.estudiante import practica_en_cuaderno

    try:
        practica_en_cuaderno.practicar(unidad if isinstance(unidad, str) else _nombre(unidad))
    except ErrorDeUso as error:
        _decir(str(error))
    except Exception as error:
        _decir(f"Ha fallado el corrector, no tu código. {error}")


def pista(funcion: Any = None) -> None:
    """Muestra las pistas de una función: `pista(mi_funcion)`. Para ver otra, repite la celda.

    Sin nombre, son las de la función en que estás trabajando.
    """
    try:
        nombre = _nombre(funcion) if funcion is not None else _la_que_toca()
        vistas = pistas.pedir(nombre, al_menos=_peticiones.al_menos(nombre))
    except ErrorDeUso as error:
        _decir(str(error))
    except OSError:
        _decir("No se puede anotar la pista: no es posible escribir en esta carpeta.")
    else:
        final = ["Ejecuta de nuevo esta celda para ver otra."] * pistas.quedan(nombre, vistas)
        inicio = [f"Vas por {nombre}."] * (funcion is None)
        _decir(*inicio, *(f"{titulo}. {texto}" for titulo, texto in vistas), *final)


class _Peticiones:
    """Distingue pedir otra pista de volver a pasar por su celda, como al ejecutarlas todas."""

    def __init__(self) -> None:
        self.funcion, self.ejecucion, self.seguidas = "", 0, 0

    def al_menos(self, funcion: str) -> int | None:
        """Cuántas pistas se han pedido seguidas; `None` si se repite la celda, y toca una más."""
        celdas = historial.celdas
        hace = len(celdas) - self.ejecucion if funcion == self.funcion else math.inf
        self.funcion, self.ejecucion = funcion, len(celdas)
        self.seguidas = self.seguidas + 1 if hace <= 1 else 1
        return None if hace == 1 and celdas[-2:-1] == celdas[-1:] else self.seguidas


_peticiones = _Peticiones()


def _la_que_toca() -> str:
    """La última que se definió, si es una respuesta que falla, o la primera que no está bien."""
    resultados = en_vivo.recientes()
    ultimas = [f for f in reversed(historial.definiciones) if f in resultados][:1]
    fallan = [f for f in ultimas if resultados[f].estado == "mal"]
    fallan += sorted(
        (f for f, suyo in resultados.items() if suyo.estado != "bien"),
        key=lambda f: resultados[f].estado != "mal" and _es_opcional(f),
    )
    if not fallan:
        ejemplo = next(iter(carpetas.temario_de().funciones))
        raise ErrorDeUso(
            f"No falla ninguna de las funciones que has ejecutado. Di de cuál quieres una pista: "
            f"por ejemplo, pista({ejemplo})."
        )
    return fallan[0]


def _es_opcional(funcion: str) -> bool:
    temario = carpetas.temario_de()
    return temario.unidades[temario.funciones[funcion].unidad].opcional


def _nombre(funcion: Any) -> str:
    return pistas.una_funcion(funcion) if isinstance(funcion, str) else en_vivo.nombre_de(funcion)


def _decir(*parrafos: str) -> None:
    mostrar("\n".join(parrafos), recuadro("".join(map(parrafo, parrafos))))
