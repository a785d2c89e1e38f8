"""Corrige los intentos de una clase, todos con los mismos casos secretos.

Así, unos mismos archivos valen lo mismo lleguen cuando lleguen. Pero una página muestra alguno de
esos casos, y quien entrega después podría copiar su respuesta: el código que no estaba en la
primera descarga pasa además unos casos de control, que no se muestran nunca.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import replace

from autograder.docente.modelo import Correccion, Entrega, Intento
from autograder.docente.tarea.hechos import HEREDADO, Envio
from autograder.entrega.archivos import Archivos
from autograder.errores import ErrorDeUso
from autograder.resultado import Resultado, ResultadoFuncion

CorregirLectores = Callable[[dict[str, Callable[[], Archivos]], int], dict[str, Correccion]]
"""Recibe cómo leer unos archivos, por su huella, y una semilla."""

_HEREDADO = "Este resultado es de una versión anterior del corrector, y no se ha repetido."


def derivar(semilla: int, para: int | str) -> int:
    """Otra semilla, que no deja adivinar la primera. Con 0, la misma."""
    if para == 0:
        return semilla
    return int.from_bytes(hashlib.sha256(f"{semilla}/{para}".encode()).digest()[:8]) >> 1


def corregir_intentos(
    entregas: Sequence[Entrega], semilla: int, corregir: CorregirLectores
) -> dict[Envio, Correccion]:
    """La corrección de cada envío. Los que tienen la misma huella se corrigen una vez."""
    todos = [intento for entrega in entregas for intento in entrega.intentos]
    legibles = [i for i in todos if i.envio.huella != HEREDADO and not i.envio.causa]
    hechas = corregir({intento.envio.huella: intento.leer for intento in legibles}, semilla)
    primer_paso = min((intento.paso for intento in todos), default=0)
    conocidas = {
        sena
        for intento in legibles
        if intento.paso == primer_paso
        for sena in _con_puntos(hechas[intento.envio.huella])
    }
    nuevos = {
        i.envio.huella: i.leer for i in legibles if _con_puntos(hechas[i.envio.huella]) - conocidas
    }
    for huella, control in corregir(nuevos, derivar(semilla, "control")).items() if nuevos else ():
        hechas[huella] = _contrastada(hechas[huella], control, conocidas)
    return {i.envio: hechas.get(i.envio.huella) or _sin_archivos(i) for i in todos}


def _sena(nombre: str, funcion: ResultadoFuncion) -> tuple[str, str, float]:
    return nombre, funcion.codigo, funcion.puntos


def _con_puntos(correccion: Correccion) -> set[tuple[str, str, float]]:
    funciones = correccion.resultado.funciones if correccion.resultado else {}
    return {_sena(nombre, funcion) for nombre, funcion in funciones.items() if funcion.puntos}


def _contrastada(
    correccion: Correccion, control: Correccion, conocidas: set[tuple[str, str, float]]
) -> Correccion:
    """De cada función nueva vale el peor de sus dos resultados."""
    if not (correccion.resultado and control.resultado):
        return control
    funciones = dict(correccion.resultado.funciones)
    dudas = list(correccion.resultado.dudas)
    for nombre, otra in control.resultado.funciones.items():
        if (
            otra.puntos < funciones[nombre].puntos
            and _sena(nombre, funciones[nombre]) not in conocidas
        ):
            funciones[nombre] = _sin_su_caso(otra)
            dudas += [duda for duda in otra.dudas if duda not in dudas]
    return Correccion(replace(correccion.resultado, funciones=funciones, dudas=dudas))


def _sin_su_caso(funcion: ResultadoFuncion) -> ResultadoFuncion:
    """Un caso de control no se enseña, y la explicación y lo impreso pueden citar sus valores."""
    if not funcion.evidencia:
        return funcion
    explicacion = f"Falla con otros casos del mismo tipo, que no se muestran. {funcion.causa}"
    return replace(funcion, evidencia=None, explicacion=explicacion.strip(), consejos=[])


def _sin_archivos(intento: Intento) -> Correccion:
    envio = intento.envio
    if envio.huella != HEREDADO:
        return Correccion(causa=envio.causa, fallo=envio.fallo)
    guardado = json.loads(envio.resultado)
    try:
        resultado = Resultado.de_json(guardado)
    except (ErrorDeUso, KeyError, TypeError):
        return Correccion(causa=guardado.get("causa") or "No queda su resultado anterior.")
    return Correccion(replace(resultado, avisos=[*resultado.avisos, _HEREDADO]))
