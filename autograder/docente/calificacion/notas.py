"""De los puntos del motor a la nota: pesos, retraso, lo decidido y escala, en ese orden."""

from __future__ import annotations

from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from autograder.docente.calificacion.ajustes import Ajustes
from autograder.docente.calificacion.escala import Escala, redondear
from autograder.docente.calificacion.plazo import Plazo
from autograder.docente.modelo import Anotado, Calificacion, Correccion, Fechas, Intento, Tramo
from autograder.docente.motivos import Causa, Motivo, motivo
from autograder.docente.personas import MOODLE
from autograder.docente.tarea.hechos import HEREDADO
from autograder.resultado import Resultado
from autograder.texto import contar, enumerar


def calcular_nota(fila: Calificacion, ajustes: Ajustes) -> Calificacion:
    """Completa una fila que ya tiene su intento, su corrección y lo decidido sobre ella.

    Le da la nota, los pasos hasta ella y los motivos por los que el cálculo podría no valer.
    """
    intento, decidido, resultado = fila.intento, fila.decidido, fila.correccion.resultado
    if resultado:
        puntos, maximo = (redondear(exacto(p)) for p in (resultado.puntos, resultado.maximo))
        fila = replace(fila, puntos=puntos, maximo=maximo)
    motivos = _de_la_correccion(fila.correccion)
    if intento and intento.anotado:
        a_mano = intento.anotado.a_mano and intento.anotado.completo
        fila = _segun_el_libro(fila, intento.anotado, ajustes.escala)
        return replace(fila, motivos=() if a_mano else tuple(motivos))
    if intento:
        plazo = ajustes.plazo
        if plazo.limite and fila.entrega.limite:
            plazo = replace(plazo, limite=fila.entrega.limite)
        dias, del_plazo = _retraso(fila, intento, plazo)
        fila = replace(fila, dias_de_retraso=dias, descuento=plazo.descuento(dias))
        fila = replace(fila, fechas=_fechas(fila, intento, plazo)) if dias else fila
        motivos += del_plazo if resultado else []
    if resultado:
        fila = _con_sus_puntos(fila, resultado, ajustes)
        esperan = [
            n for n, celda in resultado.funciones.items() if celda.por_puntuar and celda.maximo
        ]
        motivos += [
            motivo(Causa.CELDA_SIN_PUNTUAR, "", n, celdas=enumerar(esperan)) for n in esperan
        ]
        en_blanco = any(f.maximo and not f.escrita for f in resultado.funciones.values())
        if en_blanco and intento and intento.envio.avisos:
            motivos.append(motivo(Causa.TEXTO_SIN_LEER))
    if decidido.exenta:
        return replace(fila, nota=None, pasos=())
    if decidido.nota is not None:
        fila, motivos = _con_nota_puesta(fila, decidido.nota, ajustes.escala), []
    if decidido.puntos and not resultado:
        motivos.append(motivo(Causa.PUNTOS_SIN_BASE))
    return replace(fila, motivos=tuple(motivos))


def _con_sus_puntos(fila: Calificacion, resultado: Resultado, ajustes: Ajustes) -> Calificacion:
    maximo = exacto(resultado.maximo)
    extra = fila.decidido.puntos if fila.decidido.nota is None else Decimal(0)
    ponderados = maximo * _proporcion(resultado, ajustes.pesos)
    descontados = ponderados * (1 - Fraction(fila.descuento) / 100)
    finales = min(max(descontados + Fraction(extra), Fraction(0)), maximo)
    nota = ajustes.escala.nota(finales / maximo)
    tramos = [
        (True, "Puntos de los ejercicios", exacto(resultado.puntos)),
        (ajustes.pesos, "Con el peso de cada unidad", ponderados),
        (fila.descuento, _con_retraso(fila), descontados),
        (extra, f"Con el ajuste del docente ({extra:+})", finales),
    ]
    pasos = [
        Tramo(texto, redondear(valor), redondear(maximo)) for hay, texto, valor in tramos if hay
    ]
    pasos.append(Tramo("Nota", nota, ajustes.escala.maxima))
    return replace(fila, nota=nota, finales=redondear(finales), pasos=tuple(pasos))


def _con_nota_puesta(fila: Calificacion, nota: Decimal, escala: Escala) -> Calificacion:
    """Los puntos que se le sumen valen lo mismo que los de una función."""
    pasos = [Tramo("Nota puesta por el docente", nota, escala.maxima)]
    if (extra := fila.decidido.puntos) and fila.maximo:
        proporcion = escala.proporcion(Fraction(nota)) + Fraction(extra) / Fraction(fila.maximo)
        nota = escala.nota(min(max(proporcion, Fraction(0)), Fraction(1)))
        pasos.append(Tramo(f"Con el ajuste del docente ({extra:+} puntos)", nota, escala.maxima))
    return replace(fila, nota=nota, pasos=tuple(pasos))


def _retraso(fila: Calificacion, intento: Intento, plazo: Plazo) -> tuple[int, list[Motivo]]:
    """Los días que se descuentan, y por qué podrían ser otros."""
    fecha, estado, prorroga = intento.fecha, intento.estado, fila.decidido.prorroga
    if fecha is None:
        return intento.envio.dias if plazo.limite else 0, _sin_fecha(fila, intento, plazo)
    if plazo.limite is None:
        return 0, []
    dias = plazo.dias_de_retraso(fecha, prorroga)
    motivos = [motivo(Causa.ZIP_MAS_NUEVO)] * intento.fecha_prestada
    if estado and plazo.segun != "fecha":
        por_fecha, de_moodle = dias, plazo.dias_segun(estado, fecha, prorroga)
        discrepan = plazo.descuento(por_fecha) != plazo.descuento(de_moodle)
        if plazo.segun == "moodle":
            dias = de_moodle
        # Sin ninguna marca en toda la hoja, puede que la tarea no tenga fecha límite en Moodle.
        elif estado.con_plazo or not discrepan:
            dias = min(por_fecha, de_moodle)
        if discrepan and not plazo.segun:
            textos = {"por_fecha": por_fecha, "de_moodle": de_moodle, "aplicado": dias}
            datos = {cual: _cuan_tarde(cuantos) for cual, cuantos in textos.items()}
            motivos.append(motivo(Causa.RETRASO_DISCUTIDO, f"{por_fecha} {de_moodle}", **datos))
    if plazo.descuento(dias) and estado and estado.prorrogada and not prorroga:
        motivos.append(motivo(Causa.PRORROGA_SIN_FECHA))
    return dias, motivos


def _fechas(fila: Calificacion, intento: Intento, plazo: Plazo) -> Fechas:
    """Si el retraso es el de Moodle y no cuadra con la fecha, esta puede ser de otra zona."""
    fecha, prorroga = intento.fecha, fila.decidido.prorroga
    cuadra = fecha and plazo.dias_de_retraso(fecha, prorroga) == fila.dias_de_retraso
    entrega = plazo.en_el_reloj(fecha) if fecha and cuadra else None
    return Fechas(plazo.fin(prorroga), entrega, str(plazo.zona))


def _sin_fecha(fila: Calificacion, intento: Intento, plazo: Plazo) -> list[Motivo]:
    envio, plataforma = intento.envio, fila.entrega.plataforma
    if not plazo.descuento_por_dia:
        return []
    if envio.dias:
        return [motivo(Causa.SOLO_DIAS)] * bool(plazo.limite and fila.decidido.prorroga)
    if envio.tarde:
        return [motivo(Causa.TARDE_SIN_FECHA, plataforma=plataforma)]
    se_puede_saber = plazo.limite and plataforma == MOODLE and envio.huella != HEREDADO
    return [motivo(Causa.SIN_FECHA)] * bool(se_puede_saber)


def _cuan_tarde(dias: int) -> str:
    return {0: "a tiempo", 1: "1 día tarde"}.get(dias, f"{dias} días tarde")


def _con_retraso(fila: Calificacion) -> str:
    dias = contar(fila.dias_de_retraso, "día")
    return f"Con {dias} de retraso (−{fila.descuento.normalize():f} %)"


def _segun_el_libro(fila: Calificacion, anotado: Anotado, escala: Escala) -> Calificacion:
    puntos, maximo = exacto(anotado.puntos), exacto(anotado.maximo)
    descuento = redondear(100 * exacto(anotado.penalizacion) / puntos) if puntos > 0 else Decimal(0)
    fila = replace(
        fila, dias_de_retraso=anotado.dias_de_retraso, descuento=descuento, fechas=anotado.fechas
    )
    if not (fila.correccion.resultado or anotado.a_mano):
        return fila
    finales = exacto(max(anotado.puntos - anotado.penalizacion, 0))
    nota = escala.nota(min(finales / maximo, Fraction(1)) if maximo else Fraction(0))
    pasos = [Tramo("Puntos en nbgrader", redondear(puntos), redondear(maximo))]
    if anotado.penalizacion:
        pasos.append(Tramo(_con_retraso(fila), redondear(finales), redondear(maximo)))
    pasos.append(Tramo("Nota", nota, escala.maxima))
    return replace(fila, nota=nota, finales=redondear(finales), pasos=tuple(pasos))


def _de_la_correccion(correccion: Correccion) -> list[Motivo]:
    if (resultado := correccion.resultado) is None:
        causa = Causa.FALLO if correccion.fallo else Causa.SIN_RESULTADO
        return [motivo(causa, causa=correccion.causa)] * bool(correccion.causa)
    motivos = [
        motivo(Causa.ARCHIVO_ILEGIBLE, len(resultado.ilegibles), causa=causa)
        for causa in resultado.ilegibles
    ]
    for duda in resultado.dudas:
        funciones = [nombre for nombre, f in resultado.funciones.items() if duda in f.dudas]
        for nombre in funciones or [""]:
            motivos.append(motivo(Causa.DUDA_DEL_CORRECTOR, funcion=nombre, duda=duda))
    return motivos


@lru_cache(maxsize=4096)
def exacto(puntos: float) -> Fraction:
    """Los puntos son fracciones sencillas: tres tercios deben sumar uno al redondear."""
    return Fraction(puntos).limit_denominator(10**6)


def _proporcion(resultado: Resultado, pesos: dict[str, Decimal]) -> Fraction:
    if not pesos:
        return exacto(resultado.puntos) / exacto(resultado.maximo)
    unidades = resultado.por_unidad()
    logrado = sum(Fraction(peso) * _proporcion(unidades[u], {}) for u, peso in pesos.items())
    return logrado / Fraction(sum(pesos.values()))
