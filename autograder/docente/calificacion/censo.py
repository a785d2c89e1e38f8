"""Quiénes forman la clase, y de quién es lo que trae cada descarga."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace

from autograder.docente.calificacion.listas import juntar_listas, nombres_de_grupo
from autograder.docente.motivos import Causa, Motivo, motivo
from autograder.docente.personas import (
    CANVAS,
    MOODLE,
    Persona,
    anonimo,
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
    es_una_persona: bool = False
    """Si se ha unido a alguien de la hoja o de la lista."""

    @property
    def ficha(self) -> Persona:
        """La más reciente, con el `estudiante` de la primera. Una anónima cede ante las demás."""
        fichas = [recibida.autor for recibida in self.recibidas.values()]
        fichas = [ficha for ficha in fichas if not anonimo(ficha.nombre)] or fichas
        return replace(fichas[-1], estudiante=fichas[0].estudiante)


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
    de_la_hoja = [quien.persona for quien in tarea.participantes.values()]
    lista = juntar_listas(list(tarea.todas("lista")), [a.ficha for a in autores] + de_la_hoja)
    alumnos = [Alumno(persona, grupo=persona.grupo) for persona in de_la_hoja]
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
    adjuntos: dict[int, Autor] = {}
    for i, paso in enumerate(tarea.pasos):
        for recibida in paso.descarga.entregas if paso.descarga else ():
            clave, quien = (*recibida.clave, ""), recibida.autor
            if (
                quien.plataforma == MOODLE
                and clave in autores
                and _es_otro(recibida, autores[clave])
            ):
                clave = (*recibida.clave, quien.nombre)
            # Al revelar las identidades, Canvas cambia el número de cada uno, y no el del adjunto.
            suyos = [n for e in recibida.envios for n in e.numeros if quien.plataforma == CANVAS]
            antes = next((adjuntos[n] for n in suyos if n in adjuntos), None)
            if antes is None or anonimo(antes.ficha.nombre) == anonimo(quien.nombre):
                antes = Autor({})
            autores.setdefault(clave, antes).recibidas[i] = recibida
            adjuntos |= dict.fromkeys(suyos, autores[clave])
    return list(dict.fromkeys(autores.values()))


def _es_otro(recibida: Recibida, autor: Autor) -> bool:
    """Si con el mismo número de Moodle llegan otro nombre y otros archivos."""
    huellas = {envio.huella for antes in autor.recibidas.values() for envio in antes.envios}
    otro_nombre = not es_el_de_antes(recibida.autor.nombre, autor.ficha.nombre)
    return otro_nombre and recibida.envios[-1].huella not in huellas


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
            autor.es_una_persona = True
        elif autor in grupos and veces[grupos[autor][0]] == 1:
            for miembro in grupos[autor][1]:
                miembro.de_su_grupo.append(autor)
                miembro.grupo = grupos[autor][0]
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
    con_grupo = [(a, a.de_la_lista) for a in alumnos if a.de_la_lista and a.de_la_lista.grupo]
    nombres = nombres_de_grupo([persona for _, persona in con_grupo])
    equipos: dict[str, tuple[str, list[Alumno]]] = {}
    de_cada_uno = {}
    for (alumno, persona), nombre in zip(con_grupo, nombres, strict=True):
        equipo = equipos.setdefault(clave_de_grupo(nombre), (nombre, []))
        equipo[1].append(alumno)
        de_cada_uno[persona.plataforma, persona.id_plataforma] = persona.grupo, equipo
    grupos = {}
    for autor in autores:
        ficha, escrito = autor.ficha, clave_de_grupo(autor.ficha.nombre)
        if ficha.plataforma == CANVAS and (suyo := de_cada_uno.get((CANVAS, ficha.id_plataforma))):
            sin_otro = escrito not in equipos and parece_un_grupo(ficha.nombre)
            if escrito == clave_de_grupo(suyo[0]) or sin_otro:
                grupos[autor] = suyo[1]
        elif escrito in equipos:
            grupos[autor] = equipos[escrito]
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
