"""Los grupos de la lista: cuándo vale para todos lo que un miembro entregó a su propio nombre."""

from __future__ import annotations

from collections import defaultdict

from autograder.docente.calificacion.censo import Alumno
from autograder.docente.calificacion.listas import nombres_de_grupo
from autograder.docente.motivos import Causa, motivo
from autograder.docente.personas import MOODLE, Persona, clave_de_grupo, giros
from autograder.texto import enumerar

_Miembros = list[tuple[Alumno, Persona]]


def compartir(alumnos: list[Alumno], en_grupo: bool | None) -> None:
    """Una columna «grupo» puede ser de secciones, así que solo se comparte con `en_grupo`.

    Sin decirlo, si ningún grupo tiene dos entregas, los compañeros de quien entregó quedan por
    revisar, y sin sus archivos.
    """
    if en_grupo is False:
        return
    con_grupo = [(a, a.de_la_lista) for a in alumnos if a.de_la_lista and a.de_la_lista.grupos]
    en_varios = _senalar_a_quien_esta_en_varios(con_grupo)
    # En Moodle, es la hoja la que dice si la tarea es en grupo.
    if not en_grupo and any(ficha.plataforma == MOODLE for a in alumnos for ficha in a.fichas):
        return
    for alumno in (a for a, _ in con_grupo if a.propios and a.de_su_grupo):
        alumno.motivos.append(motivo(Causa.VARIAS_ENTREGAS, grupo=alumno.grupo))
        alumno.grupo = ""
    equipos = _equipos([(a, p) for a, p in con_grupo if not a.de_su_grupo and a not in en_varios])
    if not en_grupo and any(sum(bool(a.propios) for a in m) > 1 for m in equipos.values()):
        return
    for nombre, miembros in equipos.items():
        autores = [alumno for alumno in miembros if alumno.propios]
        for alumno in miembros if autores else ():
            if len(autores) > 1:
                alumno.motivos.append(motivo(Causa.VARIAS_ENTREGAS, grupo=nombre))
            elif en_grupo:
                alumno.grupo, alumno.de_su_grupo = nombre, autores[0].propios
            elif not alumno.propios:
                alumno.motivos.append(motivo(Causa.GRUPO_SIN_CONFIRMAR, grupo=nombre))
    _senalar_a_quien_puede_tener_entrega(con_grupo, alumnos)


def _senalar_a_quien_esta_en_varios(con_grupo: _Miembros) -> set[Alumno]:
    """Dos filas con el mismo nombre, y sin código ni correo, pueden ser de una sola persona."""

    def quien(persona: Persona) -> object:
        return persona if persona.codigos or persona.correo else frozenset(giros(persona.nombre))

    grupos: dict[object, dict[str, str]] = defaultdict(dict)
    for _, persona in con_grupo:
        grupos[quien(persona)] |= {clave_de_grupo(grupo): grupo for grupo in persona.grupos}
    senalados = set()
    for alumno, persona in con_grupo:
        if len(suyos := grupos[quien(persona)]) > 1:
            nombres = enumerar(f"«{grupo}»" for grupo in suyos.values())
            alumno.motivos.append(motivo(Causa.VARIOS_GRUPOS, sorted(suyos), grupos=nombres))
            alumno.grupo, alumno.de_su_grupo = "", []
            senalados.add(alumno)
    return senalados


def _equipos(miembros: _Miembros) -> dict[str, list[Alumno]]:
    """Cada grupo por su nombre. Si un «Grupo 1» entrega en dos secciones, son dos grupos."""
    entregan = {(clave_de_grupo(p.grupo), p.seccion) for alumno, p in miembros if alumno.propios}
    por_seccion = len(entregan) > len({grupo for grupo, _ in entregan})
    nombres = nombres_de_grupo([persona for _, persona in miembros], por_seccion)
    equipos = defaultdict(list)
    for (alumno, _), nombre in zip(miembros, nombres, strict=True):
        equipos[nombre].append(alumno)
    return equipos


def _senalar_a_quien_puede_tener_entrega(con_grupo: _Miembros, alumnos: list[Alumno]) -> None:
    """Alguien entregó por un grupo que se llama como el suyo, y no consta que sea el suyo."""
    sin_dueno = [a.propios[0].ficha.nombre for a in alumnos if a.propios and not a.de_la_lista]
    entregas = {clave_de_grupo(nombre): nombre for nombre in sin_dueno}
    con_entrega = [(p, alumno.autores[0].ficha.nombre) for alumno, p in con_grupo if alumno.autores]
    entregas |= {clave_de_grupo(g): nombre for p, nombre in con_entrega for g in p.grupos}
    for alumno, persona in con_grupo:
        nombre = entregas.get(clave_de_grupo(persona.grupo))
        if nombre and not alumno.autores and not alumno.motivos:
            alumno.motivos.append(motivo(Causa.COMPANERO_DUDOSO, nombre=nombre))
