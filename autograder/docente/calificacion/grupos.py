"""Los grupos de la lista: cuándo vale para todos lo que un miembro entregó a su propio nombre."""

from __future__ import annotations

from collections import defaultdict

from autograder.docente.calificacion.censo import Alumno
from autograder.docente.motivos import Causa, motivo
from autograder.docente.personas import MOODLE, Persona, clave_de_grupo
from autograder.docente.recepcion.textos import junto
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
    _senalar_a_quien_esta_en_varios(con_grupo)
    # En Moodle, es la hoja la que dice si la tarea es en grupo.
    if not en_grupo and any(ficha.plataforma == MOODLE for a in alumnos for ficha in a.fichas):
        return
    todos: dict[str, _Miembros] = defaultdict(list)
    for alumno, persona in con_grupo:
        if alumno.propios and alumno.de_su_grupo:
            alumno.motivos.append(motivo(Causa.VARIAS_ENTREGAS, grupo=alumno.grupo))
            alumno.grupo = ""
        for grupo in persona.grupos if not alumno.de_su_grupo else ():
            todos[clave_de_grupo(grupo)].append((alumno, persona))
    equipos = _equipos(todos)
    if not en_grupo and any(sum(bool(a.propios) for a, _ in m) > 1 for m in equipos.values()):
        return
    for nombre, miembros in equipos.items():
        autores = [alumno for alumno, _ in miembros if alumno.propios]
        for alumno, _ in miembros if autores else ():
            if len(autores) > 1:
                alumno.motivos.append(motivo(Causa.VARIAS_ENTREGAS, grupo=nombre))
            elif en_grupo:
                alumno.grupo, alumno.de_su_grupo = nombre, autores[0].propios
            elif not alumno.propios:
                alumno.motivos.append(motivo(Causa.GRUPO_SIN_CONFIRMAR, grupo=nombre))
    for miembros in todos.values():
        otros = [persona.nombre for alumno, persona in miembros if alumno.propios]
        for alumno, _ in miembros:
            if otros and not alumno.autores and not alumno.motivos:
                alumno.motivos.append(motivo(Causa.COMPANERO_DUDOSO, nombre=otros[0]))


def _senalar_a_quien_esta_en_varios(con_grupo: _Miembros) -> None:
    """Dos filas con el mismo nombre, y sin código ni correo, pueden ser de una sola persona."""

    def quien(persona: Persona) -> object:
        return persona if persona.codigos or persona.correo else junto(persona.nombre)

    grupos: dict[object, dict[str, str]] = defaultdict(dict)
    for _, persona in con_grupo:
        grupos[quien(persona)] |= {clave_de_grupo(grupo): grupo for grupo in persona.grupos}
    for alumno, persona in con_grupo:
        if len(suyos := grupos[quien(persona)]) > 1:
            nombres = enumerar(f"«{grupo}»" for grupo in suyos.values())
            alumno.motivos.append(motivo(Causa.VARIOS_GRUPOS, sorted(suyos), grupos=nombres))
            alumno.grupo, alumno.de_su_grupo = "", []


def _equipos(todos: dict[str, _Miembros]) -> dict[str, _Miembros]:
    """Cada grupo por su nombre, sin quienes están en varios.

    Cada sección puede numerar los suyos. Lo parece si un «Grupo 1» entrega en dos secciones, o si
    tiene al menos dos miembros en cada una.
    """
    por_seccion: dict[str, dict[str, _Miembros]] = defaultdict(lambda: defaultdict(list))
    for grupo, miembros in todos.items():
        for alumno, persona in miembros:
            if not any(m.causa is Causa.VARIOS_GRUPOS for m in alumno.motivos):
                por_seccion[grupo][persona.seccion].append((alumno, persona))
    se_repiten = any(
        sum(any(alumno.propios for alumno, _ in parte) for parte in partes.values()) > 1
        for partes in por_seccion.values()
    )
    equipos: dict[str, _Miembros] = defaultdict(list)
    for partes in por_seccion.values():
        nombre = next(iter(partes.values()))[0][1].grupo
        aparte = se_repiten or (len(partes) > 1 and min(map(len, partes.values())) > 1)
        for seccion, miembros in partes.items():
            equipos[f"{nombre} ({seccion})" if aparte and seccion else nombre] += miembros
    return equipos
