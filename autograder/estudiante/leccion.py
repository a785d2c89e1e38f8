"""Lo que usa una lección mientras se ejecuta."""

from __future__ import annotations

import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from autograder.errores import ErrorDeUso, FalloDelCorrector
from autograder.estudiante import en_vivo
from autograder.estudiante.importador import consola, vecinos
from autograder.resultado import ResultadoFuncion
from autograder.texto import enumerar, recortado
from autograder.trabajador import limites, reloj
from autograder.trabajador.ejecucion import sin_teclado
from autograder.trabajador.figuras import cerrar_las_nuevas, figuras_abiertas


@contextmanager
def experimento(decir: Callable[[str], object] = print) -> Iterator[None]:
    """Si el bloque falla o no termina por una función del estudiante, dice cuál y sigue la lección.

    Una función que aún no está bien tiene el mismo plazo que al comprobarla. Si están bien todas,
    un error del propio experimento se lanza como siempre.
    """
    abiertas, suspensas = figuras_abiertas(), _suspensas()
    try:
        with ExitStack() as pila:
            if suspensas:
                pila.enter_context(sin_teclado())
            if not reloj.en_curso():
                pila.enter_context(reloj.Cronometro(_plazo(suspensas), apremiadas=suspensas))
            yield
    except (Exception, reloj.Agotado) as error:
        cerrar_las_nuevas(abiertas)  # quedarían a medio dibujar
        ajeno = isinstance(error, reloj.Agotado) and reloj.en_curso()
        if ajeno or not (causa := _causa(error, suspensas)):
            raise
        decir(causa)


def _suspensas() -> dict[str, ResultadoFuncion]:
    """Las funciones que hay en memoria y no están bien. Al corregir una entrega no se miran."""
    with suppress(ErrorDeUso, FalloDelCorrector):
        if not reloj.en_curso():
            return {f: suyo for f, suyo in en_vivo.recientes().items() if suyo.estado != "bien"}
    return {}


def _plazo(suspensas: dict[str, ResultadoFuncion]) -> float:
    suyos = (vecinos().temario.funciones[funcion].segundos or 0 for funcion in suspensas)
    return max([limites.SEGUNDOS_POR_LLAMADA, *suyos])


def _causa(error: BaseException, suspensas: dict[str, ResultadoFuncion]) -> str:
    """Qué función hay que mirar, y por qué; nada, si no puede ser culpa de ninguna."""
    marcos, del_curso = traceback.extract_tb(error.__traceback__), vecinos().temario.funciones
    if isinstance(error, NotImplementedError) and not _trae_una_respuesta(
        marcos[-1].name, suspensas
    ):
        # La plantilla lanza el error sin texto. Una función de otro cuaderno dice en él dónde está.
        motivo = (
            str(error) or f"{marcos[-1].name} está sin escribir. Complétala y vuelve a ejecutarlo."
        )
        return f"Este experimento espera a una función tuya: {motivo}"
    if isinstance(error, NameError) and error.name in del_curso:
        return f"Este experimento espera a una función tuya. {en_vivo.por_que_falta(error.name)}"
    suyos = [marco for marco in marcos if marco.name in del_curso]
    culpable = next(reversed([m for m in suyos if m.name in suspensas] or suyos), None)
    if isinstance(error, reloj.Agotado):
        return _por_tardar(culpable.name if culpable else "", suspensas)
    salta = f"«{recortado(f'{type(error).__name__}: {error}', 160)}»"
    if culpable:
        linea = f"\n{culpable.lineno} | {culpable.line}" if culpable.line else ""
        mira = _remision(culpable.name) if culpable.name in suspensas else ""
        donde = f"en tu función {culpable.name}"
        return f"Este experimento se detiene {donde}: salta {salta}.{linea}{mira}"
    if not (escritas := [f for f, suyo in suspensas.items() if suyo.escrita]):
        return ""
    codigos = (marco.f_code for marco, _ in traceback.walk_tb(error.__traceback__))
    nombradas = [f for f in en_vivo.nombradas(*codigos) if f in escritas] or escritas
    aun_no = f"Aún no está{'n' * bool(nombradas[1:])} bien {enumerar(nombradas)}."
    return f"Este experimento se detiene con {salta}. {aun_no}{_remision(nombradas[0])}"


def _trae_una_respuesta(funcion: str, suspensas: dict[str, ResultadoFuncion]) -> bool:
    return funcion in suspensas and suspensas[funcion].estado == "mal"


def _por_tardar(funcion: str, suspensas: dict[str, ResultadoFuncion]) -> str:
    if funcion not in suspensas:
        minutos = _plazo(suspensas) * limites.VECES_EN_UN_EXPERIMENTO / 60
        donde = f", dentro de tu función {funcion}" if funcion else ""
        return f"Este experimento se detiene porque lleva más de {minutos:g} minutos{donde}."
    suyo = suspensas[funcion]
    explicacion = [suyo.explicacion, *suyo.citadas] if suyo.diagnostico == "no_termina" else []
    tarda = f"tu función {funcion} lleva más de {_plazo(suspensas):g} segundos en marcha"
    return "\n".join([f"Este experimento se detiene: {tarda}.", *explicacion]) + _remision(funcion)


def _remision(funcion: str) -> str:
    orden = f"comprobar({funcion})" if consola() else f"autograder comprobar --solo {funcion}"
    return f"\nMira lo que dice {orden}, corrígela y vuelve a ejecutar el experimento."
