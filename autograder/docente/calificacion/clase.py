"""De los hechos de una tarea a su clase: una `Entrega` por estudiante, con sus intentos."""

from __future__ import annotations

from collections import Counter, defaultdict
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
from autograder.docente.tarea.hechos import Tarea
from autograder.docente.tarea.registro import Almacen
from autograder.texto import enumerar

_NADIE = Persona("")


def entregas_de(tarea: Tarea, ajustes: Ajustes, almacen: Almacen) -> list[Entrega]:
    """Una por cada persona que nombra alguna descarga, hoja o lista, haya entregado o no."""
    alumnos = censar(tarea, ajustes.en_grupo)
    compartir(alumnos, ajustes.en_grupo)
    alumnos = _con_sus_dudas(alumnos, tarea)
    _senalar_tocayos(alumnos)
    general, usados = _limite_general(tarea, ajustes.plazo), set[str]()
    # Quien entregó conserva el nombre que lleva en la descarga; los demás toman uno libre.
    alumnos.sort(
        key=lambda alumno: min((min(a.recibidas) for a in alumno.propios), default=len(tarea.pasos))
    )
    return [_entrega(alumno, tarea, almacen, general, usados) for alumno in alumnos]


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
            alumno.motivos.append(
                motivo(Causa.HOMONIMO if alumno.posibles else Causa.FUERA_DE_LA_LISTA)
            )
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
            nombres[3:] = [f"{len(nombres) - 3} más"] if nombres[4:] else nombres[3:]
            for alumno in iguales:
                alumno.motivos.append(
                    motivo(Causa.MISMO_NOMBRE, len(iguales), nombres=enumerar(nombres))
                )


def _limite_general(tarea: Tarea, plazo: Plazo) -> datetime | None:
    """La fecha de entrega que Moodle da a quien no tiene una propia."""
    veces = Counter(quien.limite for quien in tarea.participantes.values() if quien.limite)
    if plazo.limite and plazo.en_el_reloj(plazo.limite) in veces:
        return plazo.en_el_reloj(plazo.limite)
    return min(veces, key=lambda limite: (-veces[limite], str(limite)), default=None)


def _entrega(
    alumno: Alumno, tarea: Tarea, almacen: Almacen, general: datetime | None, usados: set[str]
) -> Entrega:
    hoja, lista = alumno.de_la_hoja or _NADIE, alumno.de_la_lista or _NADIE
    propio = alumno.propios[0].ficha if alumno.propios else _NADIE
    if alumno.de_la_hoja:
        hoja = replace(hoja, estudiante=f"{hoja.nombre or 'Participante'}_{hoja.id_plataforma}")
    cuentas = [hoja, *(autor.ficha for autor in alumno.propios), lista]
    cuenta = next((ficha for ficha in cuentas if ficha.id_plataforma), propio)
    if cuenta.plataforma == MOODLE and tarea.participantes and not alumno.de_la_hoja:
        cuenta = replace(cuenta, id_plataforma="")  # puede ser el de un grupo, o de otra tarea
    de_lista = (
        lista.nombre if lista.nombre not in lista.codigos and cuenta.plataforma != MOODLE else ""
    )
    recibidas = {paso: r for autor in alumno.autores for paso, r in autor.recibidas.items()}
    intentos, de_orden = intentos_de(
        dict(sorted(recibidas.items())), hoja.id_plataforma, tarea, almacen
    )
    filas = [
        h.participantes[n]
        for h in tarea.todas("hoja")
        if (n := hoja.id_plataforma) in h.participantes
    ]
    del_grupo = [
        a.ficha for a in alumno.de_su_grupo if junto(a.ficha.nombre) == junto(alumno.grupo)
    ]
    de_moodle = [ficha.id_plataforma for ficha in del_grupo if ficha.plataforma == MOODLE]
    return Entrega(
        hoja.nombre or de_lista or propio.nombre or lista.nombre or "Participante",
        lista.codigos or hoja.codigos,
        hoja.correo or lista.correo,
        lista.secciones or hoja.secciones,
        (alumno.grupo,) * bool(alumno.grupo),
        cuenta.plataforma,
        cuenta.id_plataforma,
        nombre_libre(propio.estudiante or hoja.estudiante or lista.nombre, usados),
        intentos=intentos,
        otras_fichas=(*cuentas, *(Persona("", estudiante=f.estudiante) for f in del_grupo)),
        id_de_grupo=de_moodle[-1] if de_moodle else "",
        # Una hoja anterior a la prórroga no la anula.
        prorroga=next((f.estado.prorroga for f in reversed(filas) if f.estado.prorroga), None),
        limite=filas[-1].limite if filas and filas[-1].limite != general else None,
        motivos=tuple(dict.fromkeys(alumno.motivos)),
        motivos_de_orden=de_orden,
    )
