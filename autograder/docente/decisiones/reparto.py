"""Lleva cada decisión al estudiante que nombra, y solo a él."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from autograder.docente.calificacion.claves import sugerencia
from autograder.docente.decisiones.archivo import ArchivoDeDecisiones
from autograder.docente.modelo import Decision, Entrega
from autograder.docente.personas import Directorio
from autograder.docente.tarea.hechos import Legado, Tarea
from autograder.errores import ErrorDeUso
from autograder.texto import enumerar, recortado


@dataclass(frozen=True)
class Reparto:
    """Las decisiones de una clase, por `estudiante`."""

    decisiones: dict[str, list[Decision]] = field(default_factory=lambda: defaultdict(list))
    conocidas: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """Los identificadores de las del informe, también de las anuladas."""
    avisos: list[str] = field(default_factory=list)


def repartir(
    entregas: Sequence[Entrega],
    excepciones: Sequence[Decision],
    archivos: Sequence[ArchivoDeDecisiones],
    tarea: Tarea,
) -> Reparto:
    """Reparte las de los ajustes y las del informe. Una errata en los ajustes es un error."""
    reparto, legado = Reparto(), tarea.legado or Legado(0)
    directorio = Directorio([(entrega, *entrega.otras_fichas) for entrega in entregas])
    if ajenas := sum(excepcion.id in legado.ajenas for excepcion in excepciones):
        reparto.avisos.append(
            f"Bloques [[excepcion]] que eran de una tarea de anteriores/, y no se aplican: "
            f"{ajenas}. Bórralos de los ajustes, o cambia algo en los que deban valer."
        )
    for excepcion in (e for e in excepciones if e.id not in legado.ajenas):
        _de_los_ajustes(excepcion, entregas, directorio, reparto)

    huellas = {intento.envio.huella for entrega in entregas for intento in entrega.intentos}
    huellas |= {nota.huella for notas in tarea.todas("notas") for nota in notas.values() if nota}
    anuladas = {anulada for archivo in archivos for anulada in archivo.anuladas}
    for decision in (d for a in archivos for d in a.decisiones if d.id in legado.tajantes):
        anuladas.update(decision.sustituye)
    for archivo in archivos:
        es_ajeno = bool(archivo.testigos) and huellas.isdisjoint(archivo.testigos)
        for decision in archivo.decisiones:
            posibles = [entregas[i] for i in directorio.personas(decision.estudiante)]
            if len(posibles) > 1:  # se decidió sobre un grupo antes de saber quiénes lo forman
                posibles = [e for e in posibles if e.grupo and e.huella == decision.huella]
            if not posibles:
                reparto.avisos.append(
                    f"{archivo.nombre} decide sobre «{recortado(decision.estudiante, 80)}», que no "
                    "está en la clase: no se aplica."
                )
            for entrega in posibles:
                reparto.conocidas[entrega.estudiante] |= {decision.id, *decision.sustituye}
                suyas = reparto.decisiones[entrega.estudiante]
                if decision.id not in anuladas and decision not in suyas:
                    suyas.append(replace(decision, de_otra_tarea=es_ajeno))
    return reparto


def _de_los_ajustes(
    excepcion: Decision, entregas: Sequence[Entrega], directorio: Directorio, reparto: Reparto
) -> None:
    """Un bloque a nombre de un grupo vale para cada uno de sus miembros."""
    quien = excepcion.estudiante
    personas, miembros = directorio.personas(quien), directorio.miembros(quien)
    de_grupo = bool(miembros) and personas in ([], miembros)
    if len(personas) > 1 and not de_grupo:
        opciones = enumerar(f"«{entregas[i].estudiante}»" for i in personas)
        raise ErrorDeUso(f"En los ajustes, «{quien}» vale para {opciones}: escribe uno.")
    if not personas and not de_grupo:
        parecido = sugerencia(quien, [n for e in entregas for n in (e.estudiante, e.nombre)])
        problema = f"Los ajustes nombran a «{quien}», que no está en la clase{parecido}."
        # Quien tiene una prórroga puede no haber entregado aún; todo lo demás es una errata.
        if parecido or excepcion.comentario or excepcion.entregado:
            raise ErrorDeUso(
                f"{problema} Si no ha entregado, añade la lista con --lista o --moodle."
            )
        reparto.avisos.append(f"{problema} Su prórroga no se aplicó a nadie.")
    for entrega in (entregas[i] for i in (miembros if de_grupo else personas)):
        suyas = reparto.decisiones[entrega.estudiante]
        for dato in ("prorroga", "entregado", "nota"):
            iguales = [otra for otra in (*suyas, excepcion) if getattr(otra, dato) is not None]
            if excepcion in iguales[1:] and any(o.de_grupo == de_grupo for o in iguales[:-1]):
                raise ErrorDeUso(f"En los ajustes, «{quien}» tiene dos veces «{dato}».")
        nombre = entrega.estudiante if de_grupo else quien
        suyas.append(replace(excepcion, estudiante=nombre, de_grupo=de_grupo))
