"""A quién del libro se refiere cada `[[excepcion]]`, y si su `nota` sigue valiendo."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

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


def revisar_las_puestas(
    filas: Sequence[FilaDelPeriodo],
    excepciones: Sequence[ExcepcionDelPeriodo],
    recordadas: Mapping[str, Decimal | None],
) -> dict[str, Decimal | None]:
    """Deja por revisar a quien tiene una `nota` que se puso cuando su media era otra.

    Devuelve las medias que hay que recordar. Van por el texto del bloque, porque el nombre de una
    fila puede cambiar al añadir una entrega.
    """
    medias = {}
    for fila, suya in ((f, excepciones[f.bloque]) for f in filas if f.bloque is not None):
        llave = f"{junto(suya.estudiante)} {cifra(suya.nota or 0)}"
        antes = recordadas.get(llave, fila.media) if suya.media is None else suya.media
        medias[llave] = antes
        if fila.media is not None and fila.media not in (antes, suya.nota):
            cuando = "aún no tenía media" if antes is None else f"su media era {cifra(antes)}"
            fila.revisar.append(
                f"Le pusiste un {cifra(suya.nota or 0)} cuando {cuando}, y ahora es "
                f"{cifra(fila.media)}. Si sigue valiendo, añade "
                f"`media = {cifra(fila.media)}` a su `[[excepcion]]`."
            )
            fila.propuesta = suya.nota
    return medias
