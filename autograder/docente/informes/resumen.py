"""Lo que se saca en limpio de una clase: el reparto de notas, los errores comunes y las señales."""

from __future__ import annotations

import statistics
from collections import defaultdict
from dataclasses import dataclass, field
from decimal import Decimal

from autograder.docente.informes.acta import Acta
from autograder.docente.informes.formato import cifra, con_signo
from autograder.docente.modelo import Calificacion
from autograder.docente.motivos import POR_PUNTUAR
from autograder.resultado import Resultado, ResultadoFuncion
from autograder.texto import contar

_TRAMOS = 10


@dataclass(frozen=True)
class Barra:
    desde: Decimal
    hasta: Decimal
    aprobados: int
    desaprobados: int

    @property
    def total(self) -> int:
        return self.aprobados + self.desaprobados


@dataclass(frozen=True)
class Distribucion:
    cuantas: int
    aprobadas: int
    media: Decimal
    mediana: Decimal
    tramos: list[Barra]


@dataclass
class ErrorComun:
    funcion: str
    unidad: str
    diagnostico: str | None
    causa: str
    quienes: list[Calificacion] = field(default_factory=list)


def reparto(acta: Acta) -> Distribucion | None:
    """Cuántas notas caen en cada tramo de la escala; `None` si no hay ninguna."""
    notas = [fila.nota for fila in acta.filas if fila.nota is not None]
    if not notas:
        return None
    escala = acta.ajustes.escala
    recorrido = escala.maxima - escala.minima
    cuantos = _TRAMOS if recorrido % 5 == 0 or recorrido % 3 else 12
    ancho = recorrido / cuantos
    cuentas = [[0, 0] for _ in range(cuantos)]
    for nota in notas:
        cuentas[min(cuantos - 1, int((nota - escala.minima) / ancho))][nota < escala.aprobado] += 1
    tramos = [
        Barra(escala.minima + i * ancho, escala.minima + (i + 1) * ancho, *cuenta)
        for i, cuenta in enumerate(cuentas)
    ]
    aprobadas = sum(tramo.aprobados for tramo in tramos)
    return Distribucion(
        len(notas), aprobadas, statistics.mean(notas), statistics.median(notas), tramos
    )


def en_blanco(fila: Calificacion) -> bool:
    """Si la entrega se pudo leer entera y no tiene escrita ninguna función."""
    resultado = fila.correccion.resultado
    if resultado is None or resultado.ilegibles:
        return False
    return not any(f.escrita or f.puntos for f in resultado.funciones.values())


def solo_por_puntuar(fila: Calificacion) -> bool:
    """Si lo único que la retiene es alguna respuesta que espera sus puntos."""
    return all(motivo.causa in POR_PUNTUAR for motivo in fila.motivos)


def fallada(funcion: ResultadoFuncion) -> bool:
    """Si la escribió y tiene un error propio. No lo es la que solo arrastraba el de otra."""
    completa = funcion.puntos >= funcion.maximo > 0
    return funcion.estado in ("mal", "bloqueada") and not completa and not funcion.a_mano


def siguiente(resultado: Resultado) -> str | None:
    """La función de la tarea en la que conviene trabajar: nunca una con todos sus puntos."""
    faltan = {nombre: f for nombre, f in resultado.funciones.items() if f.puntos < f.maximo}
    faltan = {nombre: f for nombre, f in faltan.items() if not f.a_mano}
    for nombre, funcion in faltan.items():
        return next((apoyo for apoyo in funcion.bloqueada_por if apoyo in faltan), nombre)
    return None


def errores_de(fila: Calificacion) -> list[tuple[str, str]]:
    """Cada función con cada error suyo, o con "" si no se reconoció. Los heredados no cuentan."""
    resultado = fila.correccion.resultado
    return [
        (nombre, error)
        for nombre, f in (resultado.funciones.items() if resultado else ())
        if f.estado == "mal" or (f.estado == "bloqueada" and f.diagnostico and f.puntos < f.maximo)
        if not f.a_mano
        for error in f.diagnosticos or [""]
    ]


def errores_comunes(acta: Acta) -> list[ErrorComun]:
    """De más a menos frecuente."""
    errores: dict[tuple[str, str], ErrorComun] = {}
    for fila in acta.filas:
        funciones = fila.correccion.resultado.funciones if fila.correccion.resultado else {}
        for nombre, cual in errores_de(fila):
            f = funciones[nombre]
            error = errores.setdefault(
                (nombre, cual), ErrorComun(nombre, f.unidad, cual or None, "")
            )
            error.quienes.append(fila)
            if cual == f.diagnostico:  # el resultado solo guarda la causa del primero
                error.causa = error.causa or f.causa
    return sorted(
        errores.values(), key=lambda e: (-len(e.quienes), e.unidad, e.funcion, e.diagnostico or "")
    )


def maximos(acta: Acta) -> dict[str, float]:
    """Los puntos que vale cada unidad. Vacío si no se corrigió ninguna entrega."""
    for fila in acta.filas:
        if resultado := fila.correccion.resultado:
            return {nombre: unidad.maximo for nombre, unidad in resultado.por_unidad().items()}
    return {}


def aciertos(acta: Acta) -> dict[str, int]:
    """El porcentaje de las entregas corregidas que logra todos los puntos de cada función."""
    plenos = defaultdict(list)
    for fila in acta.filas:
        resultado = fila.correccion.resultado
        for nombre, funcion in resultado.funciones.items() if resultado else ():
            plenos[nombre].append(funcion.puntos >= funcion.maximo)
    return {nombre: 100 * sum(veces) // len(veces) for nombre, veces in plenos.items()}


def logros(acta: Acta) -> dict[str, int]:
    """El porcentaje de los puntos de cada unidad que logra la clase."""
    partes = defaultdict(list)
    for fila in acta.filas:
        resultado = fila.correccion.resultado
        for nombre, unidad in resultado.por_unidad().items() if resultado else ():
            partes[nombre].append(unidad.puntos / (unidad.maximo or 1))
    return {nombre: round(100 * statistics.fmean(todas)) for nombre, todas in partes.items()}


def senales(acta: Acta) -> dict[str, list[tuple[Calificacion, str]]]:
    """Por cada clase de señal que aparece, de quién es y qué dice."""
    grupos: dict[str, list[tuple[Calificacion, str]]] = {
        titulo: []
        for titulo in (
            *("Código que toca las pruebas", "Acciones denegadas", "Atajos con bibliotecas"),
            *("Entregas tardías", "Ajustes manuales", "Intentos y archivos"),
        )
    }
    trampas, denegadas, atajos, tardias, manuales, otras = grupos.values()
    por_tipo = {"manipulacion": trampas, "denegado": denegadas, "biblioteca": atajos}
    for fila in acta.filas:
        resultado = fila.correccion.resultado
        for senal in resultado.senales if resultado else ():
            por_tipo[senal.tipo].append(
                (fila, f"{senal.funcion}: {senal.detalle}".removeprefix(": "))
            )
        if tardanza := retraso_con_sus_fechas(fila):
            tardias.append((fila, tardanza))
        manuales += [(fila, texto) for texto in ajustes_manuales(fila)]
        otras += [(fila, aviso) for aviso in (fila.intento.envio.avisos if fila.intento else ())]
        otras += [(fila, aviso) for aviso in (resultado.avisos if resultado else ())]
    return {titulo: grupo for titulo, grupo in grupos.items() if grupo}


def retraso(fila: Calificacion) -> str:
    """Cuánto se retrasó y cuánto le cuesta; vacío si llegó a tiempo."""
    if dias := fila.dias_de_retraso:
        cuesta = fila.descuento and fila.nota is not None and not fila.con_nota_fijada
        descuento = f"descuento del {cifra(fila.descuento)} %" if cuesta else "sin descuento"
        return f"{contar(dias, 'día')} de retraso, {descuento}."
    if fila.intento and fila.intento.envio.tarde and not fila.intento.fecha:
        return f"Tardía según {fila.entrega.plataforma}, sin descuento."
    return ""


def retraso_con_sus_fechas(fila: Calificacion) -> str:
    """Lo mismo, con cuándo vencía el plazo y cuándo llegó la entrega."""
    if not (fechas := fila.fechas):
        return retraso(fila)
    formato = "%Y-%m-%d a las %H:%M"
    llego = f"la entrega llegó el {fechas.entrega:{formato}}" if fechas.entrega else ""
    return (
        f"{retraso(fila)} El plazo vencía el {fechas.limite:{formato}}, hora de {fechas.zona}, y "
        f"{llego or 'el retraso es el que marcó la plataforma'}."
    )


def ajustes_manuales(fila: Calificacion) -> list[str]:
    """Cada decisión del docente, con su motivo."""
    textos = []
    for ajuste in fila.decidido.ajustes:
        if ajuste.nota is not None:
            textos.append(f"Nota fijada en {cifra(ajuste.nota)}: {ajuste.motivo}")
        elif ajuste.puntos and fila.nota is not None:
            unidad = "punto" if abs(ajuste.puntos) == 1 else "puntos"
            textos.append(f"{con_signo(ajuste.puntos)} {unidad}: {ajuste.motivo}")
        else:
            textos.append(ajuste.motivo)
    if fila.decidido.prorroga:
        textos.append(f"Prórroga hasta el {fila.decidido.prorroga:%Y-%m-%d %H:%M}.")
    return textos
