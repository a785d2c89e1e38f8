"""Las comprobaciones de un temario, que son pruebas de pytest, listas para muchas entregas.

Una sesión de pytest por entrega costaría más que corregirla, así que se recogen una sola vez y
después se llaman directamente. Solo las que usan fixtures o clases abren su propia sesión, y un
archivo de pruebas `sencillas` ni siquiera importa pytest.
"""

from __future__ import annotations

import inspect
import math
import sys
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from autograder.comprobaciones.ejercicio import Ejercicio, Fallo
from autograder.correccion import sencillas
from autograder.errores import ErrorDeUso, FalloDelCorrector, mostrar_traza
from autograder.temario import Temario
from autograder.temario.casos import Caso
from autograder.temario.modulos import donde

if TYPE_CHECKING:
    import pytest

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
        if self not in ejercicio.veredictos:
            ejercicio.veredictos[self] = self._ejecutar(ejercicio)
        return ejercicio.veredictos[self]

    def _ejecutar(self, ejercicio: Ejercicio) -> Fallo | None:
        try:
            devuelto = self.cuerpo(ejercicio=ejercicio)
        except Fallo as fallo:
            return fallo
        except (FalloDelCorrector, ErrorDeUso):
            raise
        except _saltos() as error:
            raise FalloDelCorrector(
                f"{donde(error, ejercicio.temario) or self.lugar}: una comprobación que se salta a "
                "medias no da ni quita puntos. Para apartarla, usa @pytest.mark.skip."
            ) from error
        except _fallos() as error:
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


# Si pytest no está importado, ninguna comprobación ha podido lanzar sus excepciones.
def _saltos() -> tuple[type[BaseException], ...]:
    pytest = sys.modules.get("pytest")
    return (pytest.skip.Exception, pytest.xfail.Exception) if pytest else ()


def _fallos() -> tuple[type[BaseException], ...]:
    pytest = sys.modules.get("pytest")
    return (AssertionError, pytest.fail.Exception) if pytest else (AssertionError,)


def _sin_return(ejercicio: Ejercicio) -> Caso | None:
    """La última llamada, si no devolvió nada: que la comprobación tropiece no es culpa suya."""
    for caso, respuesta in list(ejercicio.respuestas.items())[-1:]:
        if caso.regla == "libre" and respuesta.termino and respuesta.valores[0] is None:
            return caso
    return None


def _que_paso(error: BaseException, ejercicio: Ejercicio) -> str:
    if (pytest := sys.modules.get("pytest")) and isinstance(error, pytest.FixtureLookupError):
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
        ejercicio.coincide(grupo)

    prueba.__name__ = f"test_{funcion}_{grupo}"
    prueba.__doc__ = f"Acierta con los casos «{grupo.replace('_', ' ')}»"
    return prueba


def sin_pytest(unidad: str, temario: Temario) -> list[Prueba] | None:
    """Las comprobaciones de la unidad, si son sencillas y están bien marcadas."""
    ruta, pruebas = temario.comprobaciones(unidad), []
    if (marcadas := sencillas.leer(ruta, temario)) is None:
        return None
    for cuerpo, linea, argumentos, opciones in marcadas:
        try:
            funcion, puntos = _leer_marca(*argumentos, **opciones)
        except (TypeError, ValueError):
            return None
        etiqueta = _etiqueta(cuerpo, cuerpo.__name__)
        pruebas.append(Prueba(funcion, etiqueta, puntos, cuerpo, f"{ruta}:{linea}"))
    juzgadas = {prueba.funcion for prueba in pruebas}
    if not juzgadas <= set(temario.unidades[unidad].funciones):
        return None
    return [*pruebas, *automaticas(unidad, juzgadas, temario)]


def con_pytest(unidades: list[str], temario: Temario) -> list[Prueba]:
    """Las comprobaciones de esas unidades, recogidas en una sola sesión."""
    from autograder.correccion import sesion

    return list(filter(None, map(prueba_de, sesion.recoger(unidades, temario))))


_recogidas: dict[tuple[str, Temario], list[Prueba]] = {}


def recoger(funciones: list[str], temario: Temario) -> None:
    """Deja listas las comprobaciones de las unidades de esas funciones."""
    unidades = {temario.funciones[f].unidad for f in funciones if (f, temario) not in _recogidas}
    directas = {unidad: sin_pytest(unidad, temario) for unidad in sorted(unidades)}
    pruebas = [prueba for suyas in directas.values() for prueba in suyas or ()]
    if faltan := [unidad for unidad, suyas in directas.items() if suyas is None]:
        pruebas += con_pytest(faltan, temario)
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
