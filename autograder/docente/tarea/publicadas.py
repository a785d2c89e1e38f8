"""Las notas dadas: cómo se anota una fila en la tarea, y cuáles cambiaron la última vez."""

from __future__ import annotations

from decimal import Decimal

from autograder.docente.modelo import Calificacion, Cambio
from autograder.docente.personas import emparejar
from autograder.docente.tarea.hechos import HEREDADO, ErrorVisto, Publicada, Tarea
from autograder.resultado import Resultado


def publicada(fila: Calificacion, pagina: str) -> Publicada:
    """Lo que el libro del periodo y las siguientes ejecuciones necesitan saber de una fila."""
    resultado = fila.correccion.resultado
    return Publicada(
        fila.entrega.persona,
        *(fila.nota, fila.estado, fila.causa, pagina, fila.entrega.huella),
        puntuada=fila.intento.envio.huella if fila.intento else "",
        puntos=fila.puntos,
        maximo=fila.maximo,
        descuento=fila.descuento,
        errores=errores_vistos(resultado) if resultado else (),
        a_mano=fila.con_nota_fijada,
    )


def errores_vistos(resultado: Resultado) -> tuple[ErrorVisto, ...]:
    """Los que cuestan puntos y son de la propia función. Solo el primero lleva su causa."""
    return tuple(
        ErrorVisto(nombre, error, f.causa if error == f.diagnostico else "")
        for nombre, f in resultado.funciones.items()
        if f.puntos < f.maximo
        and not f.a_mano
        and (f.estado == "mal" or (f.estado == "bloqueada" and f.diagnostico))
        for error in f.diagnosticos or [""]
    )


def ultimos_cambios(tarea: Tarea) -> tuple[int, list[Cambio]]:
    """El último paso en que cambió alguna nota, y sus cambios. Una fila nueva no es un cambio."""
    notas: dict[str, Publicada] = {}
    ultimos: tuple[int, list[Cambio]] = (-1, [])
    for numero, paso in enumerate(tarea.pasos):
        ahora = [nota for nota in paso.notas.values() if nota]
        nuevas = [nota.persona for nota in ahora if nota.persona.estudiante not in notas]
        renombradas = [notas.pop(quien) for quien, nota in paso.notas.items() if nota is None]
        cruce = emparejar([[quien] for quien in nuevas], [[nota.persona] for nota in renombradas])
        notas |= {nuevas[i].estudiante: renombradas[j] for i, j in cruce.parejas.items()}
        cambios = [
            Cambio(n.persona.estudiante, n.persona.nombre, antes.nota, n.nota, _motivo(antes, n))
            for n in ahora
            if (antes := notas.get(n.persona.estudiante)) and _distintas(antes.nota, n.nota)
        ]
        notas |= {nota.persona.estudiante: nota for nota in ahora}
        ultimos = (numero, cambios) if cambios else ultimos
    return ultimos


def _distintas(una: Decimal | None, otra: Decimal | None) -> bool:
    return len({nota and round(nota, 4) for nota in (una, otra)}) > 1


def _motivo(antes: Publicada, ahora: Publicada) -> str:
    if ahora.a_mano:
        return "Nota puesta a mano."
    if ahora.huella and not antes.huella:
        return "Llegó su entrega."
    if antes.huella not in (HEREDADO, ahora.huella):
        return "Hay un intento nuevo." if ahora.huella else "La entrega ya no consta como suya."
    if _distintas(antes.puntos, ahora.puntos):
        return "Cambian sus puntos: lo puntuado a mano, los ajustes, el intento o el corrector."
    if antes.descuento != ahora.descuento:
        return "Cambia su descuento por retraso."
    return "Cambian los ajustes o las decisiones."
