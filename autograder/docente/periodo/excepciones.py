"""A quién del libro se refiere cada `[[excepcion]]`, y si su `nota` sigue valiendo."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

from autograder.docente.calificacion.claves import sugerencia
from autograder.docente.calificacion.escala import Escala
from autograder.docente.informes.formato import cifra
from autograder.docente.periodo.ajustes import ExcepcionDelPeriodo
from autograder.docente.periodo.notas import FilaDelPeriodo
from autograder.docente.personas import Directorio, Fichas
from autograder.docente.recepcion.textos import junto
from autograder.errores import ErrorDeUso
from autograder.texto import enumerar


def repartir(
    excepciones: Sequence[ExcepcionDelPeriodo], clase: Sequence[Fichas], escala: Escala
) -> list[ExcepcionDelPeriodo]:
    """Una por cada uno de la clase, que junta todos sus bloques."""
    directorio = Directorio(clase)
    suyas = [ExcepcionDelPeriodo(fichas[0].estudiante) for fichas in clase]
    for bloque, nueva in enumerate(excepciones):
        quien, nota = nueva.estudiante, nueva.nota
        if not (posibles := directorio.personas(quien)):
            parecido = sugerencia(quien, [suya.estudiante for suya in suyas])
            raise ErrorDeUso(f"Los ajustes nombran a «{quien}», que no está en el libro{parecido}.")
        if len(posibles) > 1:
            opciones = enumerar(f"«{suyas[i].estudiante}»" for i in posibles)
            raise ErrorDeUso(f"En los ajustes, «{quien}» vale para {opciones}: escribe uno.")
        antes = suyas[posibles[0]]
        suya = replace(antes, exento=antes.exento + nueva.exento, subir=antes.subir and nueva.subir)
        if nota is not None:
            if antes.nota not in (None, nota):
                raise ErrorDeUso(
                    f"Los ajustes ponen a «{quien}» un {antes.nota} y un {nota}: deja uno."
                )
            if causa := escala.por_que_no_cabe(nota, quien):
                raise ErrorDeUso(f"En los ajustes, {causa}.")
            suya = replace(suya, nota=nota, bloque=bloque)
        suyas[posibles[0]] = suya
    return suyas


@dataclass(frozen=True)
class AlPonerla:
    """Lo que había en el libro cuando apareció una `nota` de los ajustes."""

    media: Decimal | None
    escala: Escala


def revisar_las_puestas(
    filas: Sequence[FilaDelPeriodo],
    excepciones: Sequence[ExcepcionDelPeriodo],
    escala: Escala,
    recordadas: Mapping[str, AlPonerla],
) -> dict[str, AlPonerla]:
    """Deja por revisar a quien tiene una `nota` que se puso con otra media o en otra escala.

    Devuelve lo que hay que recordar. Va por el texto del bloque, porque el nombre de una fila
    puede cambiar al añadir una entrega.
    """
    puestas = {}
    for fila, suya in ((f, excepciones[f.bloque]) for f in filas if f.bloque is not None):
        nota, confirma = suya.nota or Decimal(0), suya.media is not None
        llave = " ".join(
            [junto(suya.estudiante), cifra(nota), *[cifra(suya.media or 0)] * confirma]
        )
        ahora = AlPonerla(suya.media if confirma else fila.media, escala)
        antes = puestas[llave] = recordadas.get(llave, ahora)
        aqui = escala.nota(antes.escala.proporcion(Fraction(nota)))
        if antes.escala.maxima != escala.maxima and aqui != nota:
            fila.propuesta = aqui
            fila.revisar.append(
                f"Le pusiste un {cifra(nota)} sobre {cifra(antes.escala.maxima)}, y ahora el libro "
                f"va sobre {cifra(escala.maxima)}: equivale a `nota = {cifra(aqui)}`."
                + _como_confirmar(f"Si debe seguir siendo un {cifra(nota)}", fila, suya)
            )
        elif fila.media is not None and fila.media not in (antes.media, nota):
            fila.propuesta = nota
            cuando = (
                "cuando aún no tenía media"
                if antes.media is None
                else f"con `media = {cifra(antes.media)}`"
                if confirma
                else f"cuando su media era {cifra(antes.media)}"
            )
            fila.revisar.append(
                f"Le pusiste un {cifra(nota)} {cuando}, y ahora es {cifra(fila.media)}."
                + _como_confirmar("Si sigue valiendo", fila, suya)
            )
    return puestas


def _como_confirmar(condicion: str, fila: FilaDelPeriodo, suya: ExcepcionDelPeriodo) -> str:
    if fila.media is None or fila.media == suya.media:
        return f" {condicion}, quita esa nota, repite la orden y ponla otra vez."
    return f" {condicion}, escribe `media = {cifra(fila.media)}` en su `[[excepcion]]`."
