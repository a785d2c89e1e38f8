"""Quiénes forman la clase, y de quién es lo que trae cada descarga."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace

from autograder.docente.calificacion.listas import juntar_listas
from autograder.docente.motivos import Causa, Motivo, motivo
from autograder.docente.personas import (
    CANVAS,
    MOODLE,
    Persona,
    clave_de_grupo,
    emparejar,
    es_el_de_antes,
    parece_un_grupo,
)
from autograder.docente.recepcion.textos import junto
from autograder.docente.tarea.hechos import Recibida, Tarea

_PREDETERMINADO = re.compile(r"(grupo|equipo)(predeterminado|pordefecto)|defaultgroup")


@dataclass(eq=False)
class Autor:
    """Una persona o un grupo, tal como figura en las descargas."""

    recibidas: dict[int, Recibida]
    """Lo que llegó a su nombre en cada paso."""

    @property
    def ficha(self) -> Persona:
        """La más reciente, con el `estudiante` de la primera, que es el que conoce el docente."""
        primera, *_ = fichas = [recibida.autor for recibida in self.recibidas.values()]
        return replace(fichas[-1], estudiante=primera.estudiante)


@dataclass(eq=False)
class Alumno:
    """Lo que se va sabiendo de alguien mientras se hace el censo."""

    de_la_hoja: Persona | None = None
    de_la_lista: Persona | None = None
    propios: list[Autor] = field(default_factory=list)
    de_su_grupo: list[Autor] = field(default_factory=list)
    grupo: str = ""
    """Solo si consta que entrega con él."""
    posibles: list[Alumno] = field(default_factory=list)
    """Otros del censo que podrían ser él mismo."""
    motivos: list[Motivo] = field(default_factory=list)

    @property
    def fichas(self) -> list[Persona]:
        oficiales = [ficha for ficha in (self.de_la_hoja, self.de_la_lista) if ficha]
        return oficiales + [autor.ficha for autor in self.propios]

    @property
    def autores(self) -> list[Autor]:
        """De quién son los archivos que se le califican."""
        return self.propios or self.de_su_grupo


def censar(tarea: Tarea, en_grupo: bool | None) -> list[Alumno]:
    """Todos los que nombra alguna hoja, lista o descarga, cada uno una vez y con sus entregas."""
    autores = _autores(tarea)
    de_canvas = [autor.ficha for autor in autores if autor.ficha.plataforma == CANVAS]
    lista = juntar_listas(tarea.todas("lista"), de_canvas)
    alumnos = [Alumno(p.persona, grupo=p.persona.grupo) for p in tarea.participantes.values()]
    cruce = emparejar([alumno.fichas for alumno in alumnos], [[persona] for persona in lista])
    for i, j in cruce.parejas.items():
        alumnos[i].de_la_lista = lista[j]
    unidas = set(cruce.parejas.values())
    libres = {j: Alumno(de_la_lista=persona) for j, persona in enumerate(lista) if j not in unidas}
    for i, opciones in cruce.posibles.items():
        alumnos[i].posibles = [libres[j] for j in opciones if j in libres]
    alumnos += libres.values()
    sueltos = []
    for paso in sorted({min(autor.recibidas) for autor in autores}):
        nuevos = [autor for autor in autores if min(autor.recibidas) == paso]
        sueltos += _repartir(nuevos, paso, alumnos, en_grupo is not False)
    return alumnos + [s for s in sueltos if not _renombrado(s.propios[0], alumnos)]


def _autores(tarea: Tarea) -> list[Autor]:
    autores: dict[tuple[str, ...], Autor] = {}
    for i, paso in enumerate(tarea.pasos):
        for recibida in paso.descarga.entregas if paso.descarga else ():
            clave, quien = (*recibida.clave, ""), recibida.autor
            antes = autores[clave].ficha.nombre if clave in autores else ""
            if quien.plataforma == MOODLE and not es_el_de_antes(quien.nombre, antes):
                clave = (*recibida.clave, quien.nombre)  # el mismo número, y otra persona
            autores.setdefault(clave, Autor({})).recibidas[i] = recibida
    return list(autores.values())


def _repartir(
    nuevos: list[Autor], paso: int, alumnos: list[Alumno], con_grupos: bool
) -> list[Alumno]:
    """Da a su dueño lo que llega por primera vez en ese paso. Devuelve a los que no lo tienen."""
    de_la_hoja = _a_los_grupos_de_la_hoja(nuevos, alumnos)
    nuevos = [autor for autor in nuevos if autor not in de_la_hoja]
    grupos = _de_los_grupos_de_la_lista(nuevos, alumnos) if con_grupos else {}
    # Canvas pone a la entrega de un grupo el número de uno de sus miembros.
    de_uno = [a for a in nuevos if a not in grupos or a.ficha.plataforma != CANVAS]
    libres = [
        alumno
        for alumno in alumnos
        if not (alumno.de_la_hoja and alumno.de_su_grupo)
        and not any(paso in autor.recibidas for autor in alumno.propios)
    ]
    cruce = emparejar([[autor.ficha] for autor in de_uno], [alumno.fichas for alumno in libres])
    duenos = {de_uno[i]: libres[j] for i, j in cruce.parejas.items()}
    posibles = {de_uno[i]: [libres[j] for j in js] for i, js in cruce.posibles.items()}
    veces, sueltos = Counter(grupos[a][0] for a in grupos if a not in duenos), []
    for autor in nuevos:
        if autor in duenos:
            duenos[autor].propios.append(autor)
        elif autor in grupos and veces[grupos[autor][0]] == 1:
            for miembro in grupos[autor][1]:
                miembro.de_su_grupo.append(autor)
                miembro.grupo = miembro.de_la_lista.grupo if miembro.de_la_lista else ""
        else:
            sueltos.append(Alumno(propios=[autor], posibles=posibles.get(autor, [])))
    return sueltos


def _a_los_grupos_de_la_hoja(autores: list[Autor], alumnos: list[Alumno]) -> set[Autor]:
    """Se unen por el nombre: el número del zip es el del grupo, y la hoja no lo trae."""
    miembros = defaultdict(list)
    for alumno in (alumno for alumno in alumnos if alumno.de_la_hoja and junto(alumno.grupo)):
        miembros[junto(alumno.grupo)].append(alumno)
    nombres, repartidos = [autor.ficha.nombre for autor in autores], set()
    veces = Counter(map(junto, nombres))
    for autor, nombre in zip(autores, nombres, strict=True):
        suyos = miembros.get(junto(nombre), [])
        if suyos and (veces[junto(nombre)] > 1 or len({alumno.grupo for alumno in suyos}) > 1):
            suyos = [
                alumno for alumno in suyos if alumno.grupo == nombre and nombres.count(nombre) == 1
            ]
        for alumno in suyos:
            alumno.de_su_grupo.append(autor)
            repartidos.add(autor)
            if _PREDETERMINADO.fullmatch(junto(nombre)):
                alumno.motivos.append(motivo(Causa.GRUPO_PREDETERMINADO, grupo=alumno.grupo))
    return repartidos


def _de_los_grupos_de_la_lista(
    autores: list[Autor], alumnos: list[Alumno]
) -> dict[Autor, tuple[str, list[Alumno]]]:
    """Los autores que se llaman como un grupo de la lista, con ese grupo y sus miembros."""
    miembros, del_numero = defaultdict(list), {}
    for alumno in alumnos:
        if (persona := alumno.de_la_lista) and persona.grupo:
            miembros[clave_de_grupo(persona.grupo)].append(alumno)
            del_numero[persona.plataforma, persona.id_plataforma] = clave_de_grupo(persona.grupo)
    grupos = {}
    for autor in autores:
        ficha = autor.ficha
        grupo = clave_de_grupo(ficha.nombre)
        suyo = del_numero.get((CANVAS, ficha.id_plataforma)) if ficha.plataforma == CANVAS else None
        if suyo and grupo not in miembros and parece_un_grupo(ficha.nombre):
            grupo = suyo
        if grupo in miembros and suyo in (None, grupo):
            grupos[autor] = grupo, miembros[grupo]
    return grupos


def _renombrado(suelto: Autor, alumnos: list[Alumno]) -> bool:
    """Si el docente puso a unos archivos sin dueño el nombre de alguien de la clase.

    Lo prueba una descarga posterior, que trae esos archivos a ese nombre y también a los demás.
    """
    ultimo = max(suelto.recibidas)
    envio = suelto.recibidas[ultimo].envios[-1]
    if suelto.ficha.plataforma or envio.causa:
        return False
    duenos = {autor for alumno in alumnos for autor in alumno.autores}
    for autor in duenos:
        otro = autor.recibidas[paso := min(autor.recibidas)].envios[-1]
        if paso > ultimo and (
            otro.huella == envio.huella or otro.contenido == envio.contenido != ""
        ):
            if all(paso in a.recibidas for a in duenos if ultimo in a.recibidas):
                return True
    return False
