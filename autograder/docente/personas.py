"""Quién es quién. Toda unión de una entrega, una fila o un nombre con alguien pasa por aquí."""

from __future__ import annotations

import difflib
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from autograder.docente.recepcion.textos import clave, junto, palabras
from autograder.texto import enumerar

MOODLE, CANVAS, BLACKBOARD = "Moodle", "Canvas", "Blackboard"
TEAMS, FORMS = "Teams", "Google Forms"
CRITERIOS = ("cuenta", "correo", "codigo", "codigo sin ceros", "nombre", "giro", "usuario")
"""Lo que pueden compartir dos fichas de una persona, de la prueba más firme a la que menos."""


@dataclass(frozen=True)
class Persona:
    """Lo que una descarga, una hoja o una lista dice de alguien. Lo que no dice queda vacío."""

    nombre: str
    codigos: tuple[str, ...] = ()
    correo: str = ""
    secciones: tuple[str, ...] = ()
    grupos: tuple[str, ...] = ()
    plataforma: str = ""
    id_plataforma: str = ""
    """En Moodle es el número de participante o de grupo, y solo vale para una tarea."""
    estudiante: str = ""
    """El nombre con que figura en la descarga y en `notas.csv`."""

    @property
    def codigo(self) -> str:
        return self.codigos[0] if self.codigos else ""

    @property
    def seccion(self) -> str:
        return enumerar(self.secciones) if self.secciones else ""

    @property
    def grupo(self) -> str:
        """Su grupo. Vacío si no tiene, o si figura en más de uno."""
        return self.grupos[0] if len(self.grupos) == 1 else ""


Fichas = Sequence[Persona]
"""Todo lo que se sabe que es de una misma persona."""


@dataclass(frozen=True)
class Cruce:
    """El resultado de `emparejar`. Las claves son índices de `unos`; los valores, de `otros`."""

    parejas: dict[int, int]
    posibles: dict[int, list[int]]
    """De quien quedó sin pareja, con quiénes comparte algo. No están los que no comparten nada."""


def emparejar(
    unos: Sequence[Fichas],
    otros: Sequence[Fichas],
    admite: Callable[[Fichas, Fichas, str], bool] = lambda uno, otro, criterio: True,
) -> Cruce:
    """Une a cada uno con su otro, criterio a criterio, y solo si ninguno tiene otra opción.

    `admite` puede vetar una unión que se apoya en cierto criterio.
    """
    parejas: dict[int, int] = {}
    posibles: dict[int, set[int]] = defaultdict(set)
    for criterio in CRITERIOS:
        if len(parejas) == len(unos):
            break
        indice, ocupados = _indice(otros, criterio), set(parejas.values())
        libres: dict[int, set[int]] = {}
        for i in (i for i in range(len(unos)) if i not in parejas):
            hallados = _comparten(unos[i], otros, indice, criterio)
            hallados = {j for j in hallados if admite(unos[i], otros[j], criterio)}
            posibles[i] |= hallados
            libres[i] = hallados - ocupados
        pretendientes = Counter(j for opciones in libres.values() for j in opciones)
        for i, opciones in libres.items():
            if len(opciones) == 1 and pretendientes[min(opciones)] == 1:
                parejas[i] = min(opciones)
    return Cruce(parejas, {i: sorted(js) for i, js in posibles.items() if js and i not in parejas})


def reconocer(unos: Sequence[Persona], otros: Sequence[Fichas]) -> list[list[int]]:
    """Quiénes puede ser cada uno, según el criterio más firme que dé alguien.

    A diferencia de `emparejar`, varios pueden ser el mismo: sus fichas de distintos días.
    """
    hallados: list[list[int]] = [[] for _ in unos]
    for criterio in CRITERIOS:
        if all(hallados):
            break
        indice = _indice(otros, criterio)
        for i, uno in enumerate(unos):
            hallados[i] = hallados[i] or sorted(_comparten([uno], otros, indice, criterio))
    return hallados


def _comparten(
    uno: Fichas, otros: Sequence[Fichas], indice: dict[str, set[int]], criterio: str
) -> set[int]:
    suyas = _llaves(uno, "codigo" if criterio == "usuario" else criterio)
    hallados = {j for llave in suyas for j in indice.get(llave, ())}
    return {j for j in hallados if not _cuentas_distintas(uno, otros[j])}


def _indice(personas: Sequence[Fichas], criterio: str) -> dict[str, set[int]]:
    indice = defaultdict(set)
    for j, fichas in enumerate(personas):
        for llave in _llaves(fichas, criterio):
            indice[llave].add(j)
    if criterio == "usuario":  # una carpeta «ana» no es de ana@… si en la clase hay otra Ana
        for j, fichas in enumerate(personas):
            for palabra in {p for ficha in fichas for p in palabras(ficha.nombre)} & indice.keys():
                if j not in indice[palabra]:
                    del indice[palabra]
    return indice


def _llaves(fichas: Fichas, criterio: str) -> set[str]:
    return set().union(*(_llaves_de(ficha)[criterio] for ficha in fichas)) - {""}


@lru_cache(maxsize=20_000)
def _llaves_de(quien: Persona) -> dict[str, set[str]]:
    codigos, nombres = set(quien.codigos), set() if anonimo(quien.nombre) else {quien.nombre}
    if quien.plataforma == BLACKBOARD:
        codigos.add(quien.id_plataforma)
    elif not quien.plataforma and not quien.codigos:
        # Un archivo puede llamarse `20261234`, `20261234 Ana` o `entrega - Ana Ruiz`.
        codigos |= {*nombres, *re.findall(r"\d{5,}", quien.nombre)}
        nombres |= {nombre.rpartition(" - ")[2] for nombre in nombres}
    correos = {texto.casefold() for texto in (quien.correo, quien.nombre) if "@" in texto}
    tiene_cuenta = quien.plataforma and quien.id_plataforma
    return {
        "cuenta": {f"{quien.plataforma} {quien.id_plataforma}"} if tiene_cuenta else set(),
        "correo": correos,
        "codigo": set(map(junto, codigos)),
        "codigo sin ceros": {junto(codigo).lstrip("0") for codigo in codigos},
        "nombre": set(map(junto, nombres)),
        "giro": set().union(*map(giros, nombres)),
        "usuario": {junto(correo.partition("@")[0]) for correo in correos},
    }


def _cuentas_distintas(unas: Fichas, otras: Fichas) -> bool:
    """Si una misma plataforma las tiene por dos personas."""
    return any(
        una.id_plataforma != otra.id_plataforma
        or (una.plataforma == MOODLE and not es_su_nombre(una.nombre, otra.nombre))
        for una in unas
        for otra in otras
        if una.plataforma and una.plataforma == otra.plataforma
        if una.id_plataforma and otra.id_plataforma
    )


class Directorio:
    """Encuentra a quién nombra el docente con un texto: por su nombre, su código o su grupo."""

    def __init__(self, clase: Sequence[Fichas]) -> None:
        """La primera ficha de cada uno es la de su fila de notas."""
        self._exactos = {fichas[0].estudiante: i for i, fichas in enumerate(clase)}
        self._personas: dict[str, set[int]] = defaultdict(set)
        self._grupos: dict[str, set[int]] = defaultdict(set)
        for i, fichas in enumerate(clase):
            for f in fichas:
                for sena in (f.estudiante, f.id_plataforma, f.correo, *f.codigos):
                    self._personas[junto(sena)].add(i)
                for giro in giros(f.nombre):
                    self._personas[giro].add(i)
            self._grupos[clave_de_grupo(fichas[0].grupo)].add(i)

    def personas(self, texto: str) -> list[int]:
        """A quiénes puede referirse. Si son varios, el texto es ambiguo."""
        if texto in self._exactos:
            return [self._exactos[texto]]
        return sorted(self._personas.get(junto(texto), ())) if junto(texto) else []

    def miembros(self, texto: str) -> list[int]:
        """Los del grupo que se llama así."""
        return sorted(self._grupos.get(clave_de_grupo(texto), ())) if junto(texto) else []


def giros(nombre: str) -> set[str]:
    """«Ana Pérez», «Pérez, Ana» y el «perezana» de Canvas comparten uno."""
    partes = palabras(nombre)[:12]
    return {"".join(partes[i:] + partes[:i]) for i in range(len(partes))}


def se_parecen(uno: str, otro: str) -> bool:
    """Si un nombre es parte del otro, una errata suya o su inicial con un apellido.

    Sirve para dudar, y nunca basta para dar a alguien una entrega.
    """
    corto, largo = sorted((palabras(uno), palabras(otro)), key=len)
    if not corto or set(corto) <= set(largo) or giros(uno) & giros(otro):
        return bool(corto)
    abreviados = {x for a in largo for b in largo if a != b for x in (a[0] + b, a + b)}
    if len(corto) == 1 and corto[0] in abreviados:
        return True
    return difflib.SequenceMatcher(None, junto(uno), junto(otro)).ratio() >= 0.85


def es_su_nombre(en_zip: str, en_hoja: str) -> bool:
    """Si un número del zip de Moodle es el de esa persona, y no el de un grupo que coincide."""
    if anonimo(en_zip):
        return True
    if anonimo(en_hoja) or (parece_un_grupo(en_zip) and junto(en_hoja) not in junto(en_zip)):
        return False
    # Moodle quita signos al nombrar la carpeta: «O'Neil» pasa a ser «ONeil».
    partes = palabras(en_hoja)
    return any(parte in junto(en_zip) for parte in [p for p in partes if len(p) > 2] or partes)


def es_el_de_antes(ahora: str, antes: str) -> bool:
    """Si un número de Moodle sigue siendo de quien era, aunque entonces fuera anónimo."""
    return ahora == antes or anonimo(antes) or es_su_nombre(ahora, antes)


def anonimo(nombre: str) -> bool:
    """Si es de los nombres que pone una plataforma cuando oculta el verdadero."""
    return bool(re.fullmatch(r"(participante?( ?\d+)?|anon \w+)?", clave(nombre)))


def parece_un_grupo(nombre: str) -> bool:
    """Si el nombre es de los que se ponen a un grupo, y no a una persona."""
    return bool(re.search(r"\b(grupo|group|equipo|team)(?![a-z])", clave(nombre)))


def clave_de_grupo(nombre: str) -> str:
    """Lo que tienen en común «Grupo 1», «grupo_1» y «1»."""
    return re.sub(r"^(grupo|group|equipo|team)?0*(?=.)", "", junto(nombre))


def nombre_libre(nombre: str, usados: set[str]) -> str:
    """El nombre, numerado si ya está en `usados`, donde queda anotado."""
    libre, numero = nombre, 1
    while libre in usados:
        numero += 1
        libre = f"{nombre} ({numero})"
    usados.add(libre)
    return libre
