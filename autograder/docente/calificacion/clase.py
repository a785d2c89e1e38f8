"""De los hechos de una tarea a su clase: una `Entrega` por estudiante, con sus intentos."""

from __future__ import annotations

import statistics
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import datetime

from autograder.docente.calificacion.ajustes import Ajustes
from autograder.docente.calificacion.censo import Alumno, censar
from autograder.docente.calificacion.grupos import compartir
from autograder.docente.calificacion.intentos import intentos_de
from autograder.docente.calificacion.plazo import Plazo
from autograder.docente.modelo import Entrega
from autograder.docente.motivos import Causa, motivo
from autograder.docente.personas import CANVAS, MOODLE, Persona, anonimo, nombre_libre
from autograder.docente.recepcion.textos import junto, sin_numero_de_copia
from autograder.docente.tarea.hechos import Hoja, Tarea
from autograder.docente.tarea.registro import Almacen
from autograder.texto import enumerar, recortado

_NADIE = Persona("")
_Fechas = dict[str, datetime]


def entregas_de(tarea: Tarea, ajustes: Ajustes, almacen: Almacen) -> list[Entrega]:
    """Una por cada persona que nombra alguna descarga, hoja o lista, haya entregado o no."""
    alumnos = censar(tarea, ajustes.en_grupo)
    compartir(alumnos, ajustes.en_grupo)
    alumnos = _con_sus_dudas(alumnos, tarea)
    _senalar_tocayos(alumnos)
    (prorrogas, limites), usados = _plazos_propios(tarea.hojas, ajustes.plazo), set[str]()
    discutidos = _segun_el_orden(tarea, ajustes.plazo)
    # Quien entregó conserva el nombre que lleva en la descarga; los demás toman uno libre.
    alumnos.sort(key=lambda a: min(a.propios[0].recibidas) if a.propios else len(tarea.pasos))
    entregas = []
    for alumno in alumnos:
        numero = alumno.de_la_hoja.id_plataforma if alumno.de_la_hoja else ""
        recibidas = {paso: r for autor in alumno.autores for paso, r in autor.recibidas.items()}
        intentos, de_orden = intentos_de(recibidas, numero, tarea, almacen)
        if intentos and (datos := discutidos.get(numero)):
            de_orden += (motivo(Causa.HOJA_ANTIGUA, datos, datos=datos),)
        entrega = _con_sus_datos(alumno, bool(tarea.participantes), usados)
        entrega = replace(entrega, prorroga=prorrogas.get(numero), limite=limites.get(numero))
        entregas.append(replace(entrega, intentos=intentos, motivos_de_orden=de_orden))
    return entregas


def _con_sus_dudas(alumnos: list[Alumno], tarea: Tarea) -> list[Alumno]:
    """Anota quién falta en la hoja o en la lista, y quién puede ser otro del censo.

    Si hay tantas entregas con un nombre como filas suyas en la lista, esas filas sobran.
    """
    hay_lista = tarea.ultima("lista") is not None
    de_canvas = {f.nombre for alumno in alumnos for f in alumno.fichas if f.plataforma == CANVAS}
    pretendientes = defaultdict(list)
    for alumno in alumnos:
        for otro in alumno.posibles:
            pretendientes[otro].append(alumno)
        for recibida in (autor.recibidas[max(autor.recibidas)] for autor in alumno.autores):
            causas = [Causa[duda] for duda in recibida.dudas]
            if Causa.FALSO_CANVAS in causas and (alumno.de_la_lista or len(de_canvas) > 1):
                causas.remove(Causa.FALSO_CANVAS)  # era la descarga de una sola persona
            alumno.motivos += [motivo(causa, nombre=recibida.autor.nombre) for causa in causas]
        if alumno.autores and tarea.participantes and not alumno.de_la_hoja:
            alumno.motivos.append(motivo(Causa.FUERA_DE_LA_HOJA))
        if hay_lista and not alumno.de_la_lista and (alumno.posibles or alumno.autores):
            causa = Causa.HOMONIMO if alumno.posibles else Causa.FUERA_DE_LA_LISTA
            alumno.motivos.append(motivo(causa))
        por_canvas = any(autor.ficha.plataforma == CANVAS for autor in alumno.autores)
        if por_canvas and not any(ficha.plataforma == CANVAS for ficha in alumno.fichas):
            alumno.motivos.append(motivo(Causa.SIN_ID_DE_CANVAS))
    sobran = set()
    for alumno, otros in pretendientes.items():
        if not alumno.autores:
            alumno.motivos.append(motivo(Causa.ENTREGA_SIN_DUENO))
            if not alumno.de_la_hoja and len(otros) >= max(len(otro.posibles) for otro in otros):
                sobran.add(alumno)
    return [alumno for alumno in alumnos if alumno not in sobran]


def _senalar_tocayos(alumnos: list[Alumno]) -> None:
    """«José», «jose» y «José (1)» se califican por separado, pero pueden ser una persona."""
    tocayos = defaultdict(list)
    for alumno in alumnos:
        if alumno.propios and not anonimo(nombre := alumno.propios[0].ficha.nombre):
            tocayos[junto(sin_numero_de_copia(nombre)) or nombre].append(alumno)
    for iguales in (iguales for iguales in tocayos.values() if len(iguales) > 1):
        autores = [alumno.propios[0] for alumno in iguales]
        # Dos números de Moodle son dos personas si vienen en una misma descarga.
        juntos = set.intersection(*(set(autor.recibidas) for autor in autores))
        con_cuenta = all(
            a.ficha.id_plataforma and (juntos or a.ficha.plataforma != MOODLE) for a in autores
        )
        if not con_cuenta and not all(a.de_la_hoja or a.de_la_lista for a in iguales):
            nombres = [f"«{autor.ficha.estudiante}»" for autor in autores]
            duda = motivo(
                Causa.MISMO_NOMBRE, len(iguales), nombres=recortado(enumerar(nombres), 200)
            )
            for alumno in iguales:
                alumno.motivos.append(duda)


def _segun_el_orden(tarea: Tarea, plazo: Plazo) -> dict[str, str]:
    """Qué cambiaría de cada participante si la última hoja en llegar fuera la más reciente.

    Una hoja no trae su fecha: puede parecer antigua porque en Moodle se deshizo un cambio.
    """

    def datos(hojas: list[Hoja]) -> Iterator[tuple[str, Mapping[str, object]]]:
        filas = [(n, quien, hoja) for hoja in hojas for n, quien in hoja.participantes.items()]
        yield "su grupo", {n: quien.persona.grupo for n, quien, _ in filas}
        yield "la nota máxima", {n: hoja.maxima for n, _, hoja in filas}
        if plazo.limite:
            yield from zip(
                ("su prórroga", "su fecha de entrega"), _plazos_propios(hojas, plazo), strict=True
            )

    cambian = defaultdict(list)
    ordenes = datos(tarea.hojas), datos(list(tarea.todas("hoja")))
    for (dato, unos), (_, otros) in zip(*ordenes, strict=True):
        for numero in (n for n in tarea.participantes if unos.get(n) != otros.get(n)):
            cambian[numero].append(dato)
    return {numero: enumerar(suyos) for numero, suyos in cambian.items()}


def _plazos_propios(hojas: list[Hoja], plazo: Plazo) -> tuple[_Fechas, _Fechas]:
    """Las prórrogas de Moodle y sus fechas de entrega propias, por el número de cada participante.

    Una hoja que no las trae no las anula, porque puede ser anterior a ellas. La fecha general es
    la de los ajustes si alguien la tiene, y si no, la más común.
    """
    prorrogas, limites, propios = _Fechas(), _Fechas(), _Fechas()
    for hoja in hojas:
        filas = hoja.participantes.items()
        prorrogas |= {n: quien.estado.prorroga for n, quien in filas if quien.estado.prorroga}
        limites |= {n: quien.limite for n, quien in filas if quien.limite}
        fechas = sorted(limites.values(), key=str)
        general = plazo.limite and plazo.en_el_reloj(plazo.limite)
        if fechas and general not in fechas:
            general = statistics.mode(fechas)
        propios |= {n: limite for n, limite in limites.items() if limite != general}
    return prorrogas, propios


def _con_sus_datos(alumno: Alumno, hay_hoja: bool, usados: set[str]) -> Entrega:
    """Toma cada dato de la ficha que mejor lo sabe: la hoja, la lista o la descarga."""
    hoja, lista = alumno.de_la_hoja or _NADIE, alumno.de_la_lista or _NADIE
    propio = alumno.propios[0].ficha if alumno.propios else _NADIE
    if alumno.de_la_hoja:
        hoja = replace(hoja, estudiante=f"{hoja.nombre or 'Participante'}_{hoja.id_plataforma}")
    fichas = [hoja, *(autor.ficha for autor in alumno.propios), lista]
    cuenta = next((ficha for ficha in fichas if ficha.id_plataforma), propio)
    if cuenta.plataforma == MOODLE and hay_hoja and not alumno.de_la_hoja:
        cuenta = replace(cuenta, id_plataforma="")  # puede ser el de un grupo, o de otra tarea
    nombres = [hoja.nombre, lista.nombre, propio.nombre]
    if cuenta.plataforma == MOODLE or lista.nombre in lista.codigos:
        nombres = [hoja.nombre, propio.nombre, lista.nombre]
    grupo = [a for a in alumno.de_su_grupo if not a.es_una_persona]
    recibidas = [r for autor in alumno.propios + grupo for r in autor.recibidas.values()]
    autores = tuple(dict.fromkeys(recibida.autor.estudiante for recibida in recibidas))
    de_moodle = [a.ficha.id_plataforma for a in grupo if a.ficha.plataforma == MOODLE]
    return Entrega(
        next(filter(None, nombres), "Participante"),
        lista.codigos or hoja.codigos,
        hoja.correo or lista.correo,
        lista.secciones or hoja.secciones,
        (alumno.grupo,) if alumno.grupo else (),
        cuenta.plataforma,
        cuenta.id_plataforma,
        nombre_libre(propio.estudiante or hoja.estudiante or lista.nombre, usados),
        otras_fichas=(*fichas, *(Persona("", estudiante=autor) for autor in autores)),
        autores=autores,
        id_de_grupo=de_moodle[-1] if de_moodle else "",
        motivos=tuple(dict.fromkeys(alumno.motivos)),
    )
