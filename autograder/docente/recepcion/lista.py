"""La lista de la clase, que puede ser el libro de calificaciones de Canvas."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from autograder.docente.personas import CANVAS, Persona, clave_de_grupo, se_parecen
from autograder.docente.recepcion.tablas import HojaLeida, leer_tabla
from autograder.docente.recepcion.textos import a_numero, clave
from autograder.docente.tarea.hechos import Casilla, Columna, Lista
from autograder.errores import ErrorDeUso

_DE = r"( del?)?( la)?( (estudiante|alumn[oa])( a)?)?"
_NUMERO = r"((n ?o?|nro|num|numero|nombre)( del?)? )?"
SECCION = rf"{_NUMERO}(seccion(es)?|sections?|secc?|paralelo|comision)"
TITULOS = {
    "completo": r"(estudiante|alumn[oa]|participante)s?( a)?|student( name)?|full ?name"
    rf"|(nombre completo|nombres?( s)?( y)? apellidos?( s)?|apellidos?( y)? nombres?){_DE}",
    "nombre": rf"nombres?( s)?{_DE}|(first ?)?name|(primer|segundo) nombre",
    "apellidos": rf"((primer|segundo) )?apellidos?( s| paterno| materno| \d)?{_DE}"
    r"|last ?name|surname",
    "codigo": rf"(id|cod|codigo|matricula|carne|carnet|dni|rut|documento|cedula){_DE}"
    r"|numero de id|id number|student id|(sis|canvas) user id",
    "usuario": r"(nombre de )?usuario|user ?name|(sis )?login( id)?",
    "correo": r"(direccion de )?(correo( electronico| institucional)?|e ?mail( address)?)",
    "id": r"id|(id (de )?)?canvas( user)?( id)?",
    "seccion": SECCION,
    "grupo": rf"{_NUMERO}(grupo|equipo)s?( de trabajo)?|(groups?|team)( name)?",
}
NO_SE_PRESENTO = ("np", "n p", "nsp", "ausente", "no presentado", "no presentada", "sin entrega")
SE_EXIME = ("ex", "exento", "exenta")
"""Lo que se escribe en una tabla en lugar de una nota."""
_MAXIMOS = "points possible|puntos posibles"
# Una fila sin letras ni cifras, las que añade Canvas al exportar y la de quien suma una columna.
_NO_ES_NADIE = re.compile(
    rf"|{_MAXIMOS}|student test|test student|(estudiante de prueba|prueba estudiante de)"
    r"|(total|promedio|media)( \d+)?"
)
TAREA_DE_CANVAS = re.compile(r"(.*\S) ?[(（](\d+)[)）]", re.S)
"""Canvas titula cada tarea con su nombre y su número: «Tarea 1 (8801)»."""


def numero_de_tarea(cabecera: str) -> str:
    """El que lleva esa cabecera del libro de Canvas; vacío si no es la de una tarea."""
    return hallado[2] if (hallado := TAREA_DE_CANVAS.fullmatch(cabecera)) else ""


def leer_lista(ruta: Path) -> Lista:
    """Lee la lista de la clase, en CSV o XLSX. Quien sale en varias filas queda en una."""
    tabla = leer_tabla(
        ruta,
        TITULOS,
        lambda datos: bool(datos - {"seccion", "grupo"}),
        "la cabecera: necesito una columna como «nombre», «apellidos», «codigo» o «correo»",
    )
    filas = leer_personas(tabla)
    maximos = next(filter(_es_la_de_los_maximos, tabla.filas.values()), None)
    columnas = {
        titulo: Columna(
            leer_casilla(maximos[i]).nota if maximos else None,
            {p.id_plataforma: leer_casilla(tabla.filas[n][i]) for n, p in filas.items()},
        )
        for i, titulo in enumerate(tabla.cabecera)
        if TAREA_DE_CANVAS.fullmatch(titulo) and {"id", "seccion"} <= tabla.columnas.keys()
    }
    # Dos filas son de la misma persona si algo más que el nombre lo dice.
    iguales: dict[object, list[Persona]] = defaultdict(list)
    for linea, p in filas.items():
        senas: object = p.correo.casefold() or p.codigos or linea
        if senas in iguales and not se_parecen(p.nombre, iguales[senas][0].nombre):
            senas = f"{senas} {clave(p.nombre)}"  # un código puede ser un número de orden
        iguales[senas].append(p)
    personas = [
        replace(
            suyas[0],
            secciones=tuple(dict.fromkeys(s for p in suyas for s in p.secciones)),
            grupos=tuple({clave_de_grupo(g): g for p in suyas for g in p.grupos}.values()),
            plataforma=CANVAS if columnas else "",
        )
        for suyas in iguales.values()
    ]
    return Lista(tuple(personas), columnas)


def leer_personas(tabla: HojaLeida) -> dict[int, Persona]:
    """La de cada fila que es de alguien, por su número en el archivo."""

    def celdas(fila: list[str], *datos: str) -> list[str]:
        valores = (" ".join(fila[i].split()) for d in datos for i in tabla.columnas.get(d, []))
        return [re.sub(r"^(\d+)[.,]0$", r"\1", valor) for valor in valores if valor]

    def celda(fila: list[str], dato: str) -> str:
        return next(filter(clave, celdas(fila, dato)), "")

    secciones, grupos = (
        separar(celda(fila, dato) for fila in tabla.filas.values()) for dato in ("seccion", "grupo")
    )
    personas = {}
    for linea, fila in tabla.filas.items():
        por_partes = " ".join(celdas(fila, "nombre", "apellidos"))
        completo, correo = celda(fila, "completo"), celda(fila, "correo")
        codigos = celdas(fila, "codigo", "usuario") + [completo] * bool(completo and por_partes)
        nombre = por_partes or completo or next(iter(codigos), correo)
        if not _NO_ES_NADIE.fullmatch(clave(nombre)):
            personas[linea] = Persona(
                *(nombre, tuple(codigos), correo),
                *(secciones[celda(fila, "seccion")], grupos[celda(fila, "grupo")]),
                id_plataforma=celda(fila, "id"),
            )
    if not personas:
        raise ErrorDeUso(f"{tabla.ruta} no tiene ningún estudiante.")
    return personas


def separar(celdas: Iterable[str]) -> dict[str, tuple[str, ...]]:
    """Las secciones o los grupos que nombra cada celda de una columna. «a» y «A» son la misma.

    «Sección A y Sección B» son dos, porque empiezan igual o porque una sale sola en otra fila.
    «Ciencias y Letras» es una.
    """
    textos = dict.fromkeys(celdas)
    enteras, formas, separadas = set(map(clave, textos)), dict[str, str](), {}
    for texto in textos:
        partes = [
            p for p in re.split(r"\s*[,;]\s*(?:(?:y|e|and) )?| (?:y|e|and) ", texto) if clave(p)
        ]
        empiezan_igual = len({clave(parte).split()[0] for parte in partes}) == 1
        if not (empiezan_igual or enteras & set(map(clave, partes))):
            partes = [texto] * bool(partes)
        separadas[texto] = tuple(dict.fromkeys(formas.setdefault(clave(p), p) for p in partes))
    return separadas


def _es_la_de_los_maximos(fila: list[str]) -> bool:
    return any(re.fullmatch(_MAXIMOS, clave(celda)) for celda in fila)


def leer_casilla(celda: str) -> Casilla:
    """Lo que una plataforma exporta como nota de alguien."""
    with suppress(ValueError):
        return Casilla(a_numero(celda))
    # Canvas escribe «N/A» en la casilla de quien no tiene asignada la tarea.
    return Casilla(texto="" if clave(celda) in ("", "n a") else celda.strip())
