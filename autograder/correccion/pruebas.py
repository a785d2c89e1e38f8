"""Las comprobaciones de un temario, que son pruebas de pytest, listas para muchas entregas.

Una sesión de pytest por entrega costaría más que corregirla, así que se recogen una sola vez y
después se llaman directamente. Solo las que usan fixtures o clases abren su propia sesión.
"""

from __future__ import annotations

import inspect
import math
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import pytest

from autograder.comprobaciones import credito
from autograder.comprobaciones.ejercicio import Ejercicio, Fallo
from autograder.errores import ErrorDeUso, FalloDelCorrector, mostrar_traza
from autograder.temario import Temario
from autograder.temario.casos import Caso
from autograder.temario.modulos import donde

MARCA = "comprueba(funcion, puntos): la función que juzga una comprobación, y cuánto vale"


@dataclass(frozen=True)
class Prueba:
    """Una comprobación: qué función juzga, qué lee el estudiante y cuánto vale."""

    funcion: str
    etiqueta: str
    puntos: float
    cuerpo: Callable[..., object]
    lugar: str = ""
    """El archivo y la línea en que está escrita."""

    def pasar(self, ejercicio: Ejercicio) -> Fallo | None:
        """El fallo, si lo hay. Si se rompe la propia comprobación, lanza `FalloDelCorrector`."""
        if self not in ejercicio.comprobadas:
            ejercicio.comprobadas[self] = self._ejecutar(ejercicio)
        return ejercicio.comprobadas[self]

    def _ejecutar(self, ejercicio: Ejercicio) -> Fallo | None:
        try:
            devuelto = self.cuerpo(ejercicio=ejercicio)
        except Fallo as fallo:
            # Su traza apunta al ejercicio que lo guarda: ese ciclo retendría toda la entrega.
            fallo.__context__ = None
            return fallo.with_traceback(None)
        except (FalloDelCorrector, ErrorDeUso):
            raise
        except (pytest.skip.Exception, pytest.xfail.Exception) as error:
            raise FalloDelCorrector(
                f"{donde(error, ejercicio.temario) or self.lugar}: una comprobación que se salta a "
                "medias no da ni quita puntos. Para apartarla, usa @pytest.mark.skip."
            ) from error
        except (AssertionError, pytest.fail.Exception) as error:
            texto = str(error)
            propio = texto and not texto.startswith(("DID NOT RAISE", "Regex pattern"))
            return Fallo(texto if propio else f"No se cumple: {self.etiqueta}.")
        except (Exception, SystemExit) as error:
            if "NoneType" in str(error) and (caso := _sin_return(ejercicio)):
                return Fallo(caso=caso)
            mostrar_traza()
            raise FalloDelCorrector(
                f"{donde(error, ejercicio.temario) or self.lugar}: {_que_paso(error, ejercicio)}"
            ) from error
        if devuelto is not None:
            raise FalloDelCorrector(f"{self.lugar}: devuelve un valor. Usa assert, y no return.")
        return None


def _sin_return(ejercicio: Ejercicio) -> Caso | None:
    """La última llamada, si no devolvió nada: que la comprobación tropiece no es culpa suya."""
    if (caso := ejercicio.ultimo) and caso.regla == "libre":
        if (respuesta := ejercicio.responder(caso)).termino and respuesta.valores[0] is None:
            return caso
    return None


def _que_paso(error: BaseException, ejercicio: Ejercicio) -> str:
    if isinstance(error, pytest.FixtureLookupError):
        return f"no hay ninguna fixture «{error.argname}». Defínela en este archivo."
    causa = f"la comprobación lanza {error!r}."
    if isinstance(error, KeyError):
        causa += f" Los grupos de casos de {ejercicio.funcion} son: {', '.join(ejercicio.grupos)}."
    return f"{causa} Con AUTOGRADER_DEPURAR=1 se ve la traza."


def prueba_de(item: pytest.Item) -> Prueba | None:
    """La comprobación que hay en una prueba de pytest; `None` si no lleva la marca."""
    from autograder.correccion import sesion

    if (marca := item.get_closest_marker("comprueba")) is None:
        return None
    funcion, lugar = item.obj, sesion.lugar_de(item)  # type: ignore[attr-defined]
    try:
        nombre, puntos = _leer_marca(*marca.args, **marca.kwargs)
    except (TypeError, ValueError):
        raise FalloDelCorrector(
            f'{lugar}: la marca se escribe @pytest.mark.comprueba("funcion", puntos=2).'
        ) from None
    nombre_de_prueba, _, variante = item.name.partition("[")
    etiqueta = _etiqueta(funcion, nombre_de_prueba) + (f" ({variante[:-1]})" if variante else "")
    if (argumentos := sesion.argumentos_directos(item)) is None:
        return Prueba(nombre, etiqueta, puntos, partial(sesion.ejecutar, item), lugar)
    return Prueba(nombre, etiqueta, puntos, partial(funcion, **argumentos), lugar)


def _etiqueta(prueba: Callable[..., object], nombre: str) -> str:
    return inspect.getdoc(prueba) or nombre.removeprefix("test_").replace("_", " ")


def _leer_marca(funcion: Any, puntos: Any = 1) -> tuple[str, float]:
    if not isinstance(funcion, str) or not 0 <= puntos < math.inf:
        raise ValueError
    return funcion, float(puntos)


def modulo_de(ruta: Path, padre: pytest.Collector, temario: Temario) -> pytest.Module | None:
    """Para `pytest_pycollect_makemodule`: importa las comprobaciones como parte de su temario."""
    from autograder.correccion.sesion import Comprobaciones

    for unidad in temario.unidades:
        if ruta == temario.comprobaciones(unidad):
            return Comprobaciones.from_parent(padre, path=ruta, unidad=unidad, temario=temario)
    return None


def automaticas(unidad: str, juzgadas: Collection[Any], temario: Temario) -> Iterator[Prueba]:
    """Una comprobación por cada grupo de casos de las funciones que no están entre las juzgadas."""
    for funcion in temario.unidades[unidad].funciones:
        if funcion not in juzgadas:
            casos, lugar = temario.publicos(funcion), str(temario.carpeta / unidad / "casos.py")
            puntos = casos.puntos / len(casos.grupos) if casos.puntos else 1.0
            for grupo in casos.grupos:
                prueba = _automatica(funcion, grupo)
                yield Prueba(funcion, str(prueba.__doc__), puntos, prueba, lugar)


def _automatica(funcion: str, grupo: str) -> Callable[[Ejercicio], None]:
    def prueba(ejercicio: Ejercicio) -> None:
        credito.grupo(ejercicio, grupo)

    prueba.__name__ = f"test_{funcion}_{grupo}"
    prueba.__doc__ = f"Acierta con los casos «{grupo.replace('_', ' ')}»"
    return prueba


_recogidas: dict[tuple[str, Temario], list[Prueba]] = {}


def recoger(funciones: list[str], temario: Temario) -> None:
    """Deja listas las comprobaciones de las unidades de esas funciones."""
    unidades = {temario.funciones[f].unidad for f in funciones if (f, temario) not in _recogidas}
    if not unidades:
        return
    from autograder.correccion import sesion

    pruebas = list(filter(None, map(prueba_de, sesion.recoger(sorted(unidades), temario))))
    for funcion in (f for unidad in unidades for f in temario.unidades[unidad].funciones):
        suyas = [prueba for prueba in pruebas if prueba.funcion == funcion]
        if not any(prueba.puntos for prueba in suyas):
            raise FalloDelCorrector(
                f"{temario.comprobaciones(temario.funciones[funcion].unidad)}: {funcion} se queda "
                "sin puntos. Déjale alguna comprobación que los dé."
            )
        _recogidas[funcion, temario] = suyas


def pruebas_de(funcion: str, temario: Temario) -> list[Prueba]:
    """Las comprobaciones de una función, en el orden de su archivo."""
    if (funcion, temario) not in _recogidas:
        recoger([funcion], temario)
    return _recogidas[funcion, temario]
