"""A quién del libro se refiere cada `[[excepcion]]`."""

from __future__ import annotations

from collections.abc import Sequence

from autograder.docente.calificacion.claves import sugerencia
from autograder.docente.calificacion.escala import Escala
from autograder.docente.periodo.ajustes import ExcepcionDelPeriodo
from autograder.docente.personas import Directorio, Fichas
from autograder.errores import ErrorDeUso
from autograder.texto import enumerar


def repartir(
    excepciones: Sequence[ExcepcionDelPeriodo], clase: Sequence[Fichas], escala: Escala
) -> list[ExcepcionDelPeriodo]:
    """Una por cada uno de la clase, que junta todos sus bloques."""
    directorio = Directorio(clase)
    suyas = [ExcepcionDelPeriodo(fichas[0].estudiante) for fichas in clase]
    for nueva in excepciones:
        quien, nota = nueva.estudiante, nueva.nota
        if not (posibles := directorio.personas(quien)):
            parecido = sugerencia(quien, [suya.estudiante for suya in suyas])
            raise ErrorDeUso(f"Los ajustes nombran a «{quien}», que no está en el libro{parecido}.")
        if len(posibles) > 1:
            opciones = enumerar(f"«{suyas[i].estudiante}»" for i in posibles)
            raise ErrorDeUso(f"En los ajustes, «{quien}» vale para {opciones}: escribe uno.")
        antes = suyas[posibles[0]]
        if nota is None:
            nota = antes.nota
        elif antes.nota not in (None, nota):
            raise ErrorDeUso(
                f"Los ajustes ponen a «{quien}» un {antes.nota} y un {nota}: deja uno."
            )
        elif causa := escala.por_que_no_cabe(nota, quien):
            raise ErrorDeUso(f"En los ajustes, {causa}.")
        suyas[posibles[0]] = ExcepcionDelPeriodo(
            antes.estudiante, antes.exento + nueva.exento, nota
        )
    return suyas
