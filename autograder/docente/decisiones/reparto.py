"""Lleva cada decisión al estudiante que nombra, y solo a él."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from autograder.docente.calificacion.claves import sugerencia
from autograder.docente.decisiones.archivo import ArchivoDeDecisiones
from autograder.docente.modelo import Decision, Entrega
from autograder.docente.personas import Directorio, Persona, reconocer
from autograder.docente.tarea.hechos import Legado, Publicada, Tarea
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
    del_informe = [decision for archivo in archivos for decision in archivo.decisiones]
    seguidas = _seguir([*excepciones, *del_informe], entregas, tarea)
    for excepcion in (e for e in excepciones if e.id not in legado.ajenas):
        _de_los_ajustes(excepcion, seguidas.get(excepcion.clave), entregas, directorio, reparto)

    huellas = {intento.envio.huella for entrega in entregas for intento in entrega.intentos}
    huellas |= {nota.huella for notas in tarea.todas("notas") for nota in notas.values() if nota}
    anuladas = {anulada for archivo in archivos for anulada in archivo.anuladas}
    for decision in (d for d in del_informe if d.id in legado.tajantes):
        anuladas.update(decision.sustituye)
    for archivo in archivos:
        es_ajeno = bool(archivo.testigos) and huellas.isdisjoint(archivo.testigos)
        for decision in archivo.decisiones:
            numeros = seguidas.get(decision.clave) or directorio.personas(decision.estudiante)
            posibles = [entregas[i] for i in numeros]
            # Si son varios, solo vale si se decidió sobre su grupo antes de saber quiénes eran.
            reparo = ""
            if len(posibles) > 1 and not all(decision.estudiante in e.autores for e in posibles):
                reparo = "puede ser de otra persona con su nombre"
            elif es_ajeno and not any(e.huella == decision.huella != "" for e in posibles):
                reparo = "el archivo parece de otra tarea"
            if not posibles:
                reparto.avisos.append(
                    f"{archivo.nombre} decide sobre «{recortado(decision.estudiante, 80)}», que no "
                    "está en la clase: no se aplica."
                )
            for entrega in posibles:
                reparto.conocidas[entrega.estudiante] |= {decision.id, *decision.sustituye}
                suyas = reparto.decisiones[entrega.estudiante]
                if decision.id not in anuladas and decision not in suyas:
                    suyas.append(replace(decision, reparo=reparo) if reparo else decision)
    return reparto


def _seguir(
    decisiones: Sequence[Decision], entregas: Sequence[Entrega], tarea: Tarea
) -> dict[str, list[int]]:
    """Quién es hoy la fila que cada decisión nombraba cuando apareció, por su clave.

    Una fila cambia de `estudiante` cuando llega su entrega o se revela su nombre, y el que deja
    puede pasar a ser el de un tocayo.
    """
    historia: dict[str, list[tuple[int, Publicada]]] = defaultdict(list)
    for numero, paso in enumerate(tarea.pasos):
        for quien, nota in paso.notas.items():
            historia[quien] += [(numero, nota)] if nota else []
    nombradas: dict[str, Persona] = {}
    for decision in (d for d in decisiones if historia[d.estudiante]):
        contexto, filas = tarea.contextos.get(decision.clave), historia[decision.estudiante]
        antes = [nota for paso, nota in filas if contexto is None or paso < contexto.paso]
        nombradas[decision.clave] = (antes[-1] if antes else filas[0][1]).persona
    por_autor = defaultdict(list)
    for i, entrega in enumerate(entregas):
        for autor in entrega.autores:
            por_autor[autor].append(i)
    personas, por_persona = list(dict.fromkeys(nombradas.values())), {}
    posibles = reconocer(personas, [(e, *e.otras_fichas) for e in entregas])
    for persona, suyos in zip(personas, posibles, strict=True):
        iguales = [i for i in suyos if entregas[i].estudiante == persona.estudiante]
        por_persona[persona] = por_autor.get(persona.estudiante) or iguales or suyos
    return {clave: por_persona[persona] for clave, persona in nombradas.items()}


def _de_los_ajustes(
    excepcion: Decision,
    seguidas: list[int] | None,
    entregas: Sequence[Entrega],
    directorio: Directorio,
    reparto: Reparto,
) -> None:
    """Un bloque a nombre de un grupo vale para cada uno de sus miembros."""
    quien = excepcion.estudiante
    personas, miembros = seguidas or directorio.personas(quien), directorio.miembros(quien)
    miembros = miembros or [i for i in personas if personas[1:] and quien in entregas[i].autores]
    de_grupo = bool(miembros) and personas in ([], miembros)
    if len(personas) > 1 and not de_grupo:
        opciones = enumerar(f"«{entregas[i].estudiante}»" for i in personas)
        raise ErrorDeUso(f"En los ajustes, «{quien}» vale para {opciones}: escribe uno.")
    if not personas and not de_grupo:
        parecido = sugerencia(quien, [n for e in entregas for n in (e.estudiante, e.nombre)])
        problema = f"Los ajustes nombran a «{quien}», que no está en la clase{parecido}."
        # Quien tiene una prórroga puede no haber entregado aún; todo lo demás es una errata.
        if parecido or excepcion.comentario or excepcion.entregado or excepcion.celdas:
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
