"""Quién es quién de una entrega a otra. Ante la duda, dos filas por revisar."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

from autograder.docente.calificacion.claves import sugerencia
from autograder.docente.periodo.tareas import TareaDelPeriodo
from autograder.docente.personas import (
    CANVAS,
    MOODLE,
    Fichas,
    Persona,
    anonimo,
    emparejar,
    giros,
    parece_un_grupo,
    reconocer,
    se_parecen,
)
from autograder.docente.recepcion.textos import junto, palabras
from autograder.docente.tarea.hechos import Publicada
from autograder.errores import ErrorDeUso


@dataclass(eq=False)
class Identidad:
    """Las filas que son, con seguridad, de un mismo estudiante."""

    filas: dict[TareaDelPeriodo, Publicada]
    declarada: bool = False
    """El docente dijo cuáles son sus filas."""
    dudas: list[str] = field(default_factory=list)

    @property
    def fichas(self) -> list[Persona]:
        """Cómo figura en cada entrega, sin lo que en otra podría ser de otra persona."""
        return [_estable(fila.persona) for fila in self.filas.values()]

    @property
    def nombres(self) -> set[str]:
        return {ficha.nombre for ficha in self.fichas} - {""}

    @property
    def persona(self) -> Persona:
        """Su nombre más completo y, de lo demás, lo más reciente."""
        fichas = self.fichas[::-1]
        de_clase = {_estable(f.persona).nombre for t, f in self.filas.items() if not t.de_fuera}
        nombres = de_clase - {""} or self.nombres or {ficha.estudiante for ficha in fichas}
        numero = next((f.id_plataforma for f in fichas if f.plataforma == CANVAS), "")
        return Persona(
            max(nombres, key=lambda nombre: (" " in nombre, len(nombre), nombre)),
            next((ficha.codigos for ficha in fichas if ficha.codigos), ()),
            next((ficha.correo for ficha in fichas if ficha.correo), ""),
            next((ficha.secciones for ficha in fichas if ficha.secciones), ()),
            plataforma=CANVAS * numero.isdecimal(),
            id_plataforma=numero,
        )


def _estable(persona: Persona) -> Persona:
    """El número de Moodle cambia con cada tarea, y «Grupo 1» o «Participante» no son nadie."""
    if persona.plataforma == MOODLE or anonimo(persona.id_plataforma):
        persona = replace(persona, id_plataforma="")
    if anonimo(persona.nombre) or parece_un_grupo(persona.nombre):
        return replace(persona, nombre="")
    return persona


def identificar(
    tareas: Sequence[TareaDelPeriodo], declaradas: Sequence[Sequence[str]]
) -> list[Identidad]:
    """Une las filas por lo que dice el docente y, después, como se une una entrega con la lista."""
    sueltas = [Identidad({tarea: fila}) for tarea in tareas for fila in tarea.filas]
    for nombres in declaradas:
        sueltas = _declarar(sueltas, nombres)
    personas = [persona for persona in sueltas if persona.declarada]
    # Las entregas que más dicen de cada uno van primero, porque pueden unir a las otras.
    for tarea in sorted(tareas, key=_cuanto_dice, reverse=True):
        nuevas = [
            persona for persona in sueltas if not persona.declarada and tarea in persona.filas
        ]
        libres = [persona for persona in personas if tarea not in persona.filas]
        cruce = emparejar([p.fichas for p in nuevas], [p.fichas for p in libres], _admite)
        erradas = _con_el_nombre_de_otro(nuevas, libres, cruce.parejas) if tarea.de_fuera else ()
        for i, nueva in enumerate(nuevas):
            if i in cruce.parejas and i not in erradas:
                libres[cruce.parejas[i]].filas |= nueva.filas
            else:
                personas.append(nueva)
    for persona in personas:
        persona.filas = {t: persona.filas[t] for t in tareas if t in persona.filas}
    _dudar([persona for persona in personas if not persona.declarada], tareas)
    _dejar_sin_nota_a_quien_no_le_tocaba(personas, tareas)
    return personas


def _con_el_nombre_de_otro(
    filas: list[Identidad], clase: list[Identidad], parejas: dict[int, int]
) -> set[int]:
    """Las filas escritas a mano cuyo código o cuyo correo es de uno, y su nombre, de otro."""
    nombres = [Persona(fila.persona.nombre) for fila in filas]
    por_nombre = reconocer(nombres, [persona.fichas for persona in clase])
    return {i for i, j in parejas.items() if por_nombre[i] and j not in por_nombre[i]}


def _dejar_sin_nota_a_quien_no_le_tocaba(
    personas: list[Identidad], tareas: Sequence[TareaDelPeriodo]
) -> None:
    """Faltar en una entrega no es un cero si parece ser la de otra sección."""
    juntas = {(una, otra) for p in personas for una in p.filas for otra in p.filas}
    secciones = {(t, s) for p in personas for s in p.persona.secciones for t in p.filas}
    causa = (
        "No figura en ella, que puede ser solo de otra sección. Junta las de todas en una, anota "
        "que no se presentó o exímele."
    )
    for persona in (persona for persona in personas if not persona.dudas):
        suyas, quien = list(persona.filas), persona.persona
        for tarea in (tarea for tarea in tareas if tarea not in suyas):
            sin_su_seccion = quien.secciones and all(
                (tarea, s) not in secciones for s in quien.secciones
            )
            if any((tarea, otra) not in juntas for otra in suyas) or (
                tarea.de_fuera and sin_su_seccion
            ):
                persona.filas[tarea] = Publicada(quien, estado="sin nota", causa=causa)


def _cuanto_dice(tarea: TareaDelPeriodo) -> tuple[bool, float]:
    fichas = [_estable(fila.persona) for fila in tarea.filas]
    datos = sum(bool(f.correo) + bool(f.codigos) + bool(f.id_plataforma) for f in fichas)
    return not tarea.de_fuera, datos / len(fichas)


def _declarar(personas: list[Identidad], nombres: Sequence[str]) -> list[Identidad]:
    todos = [ficha.estudiante for persona in personas for ficha in persona.fichas]
    if falta := next((nombre for nombre in nombres if nombre not in todos), None):
        raise ErrorDeUso(
            f"Un bloque [[persona]] nombra a «{falta}», que no está en la columna «estudiante» de "
            f"ninguna entrega{sugerencia(falta, todos)}."
        )
    suyas = [p for p in personas if any(ficha.estudiante in nombres for ficha in p.fichas)]
    filas = {tarea: fila for p in suyas for tarea, fila in p.filas.items() if _tiene_algo(fila)}
    for tarea, fila in (par for persona in suyas for par in persona.filas.items()):
        # Una fila «sin entrega» cede ante la que trae su trabajo.
        if filas.setdefault(tarea, fila) is not fila and _tiene_algo(fila):
            raise ErrorDeUso(
                f"Un bloque [[persona]] junta dos entregas de {tarea.nombre}: "
                f"«{fila.persona.estudiante}» y «{filas[tarea].persona.estudiante}»."
            )
    return [persona for persona in personas if persona not in suyas] + [Identidad(filas, True)]


def _tiene_algo(fila: Publicada) -> bool:
    return bool(fila.pagina) or fila.nota is not None


def _admite(unas: Fichas, otras: Fichas, criterio: str) -> bool:
    if criterio in ("cuenta", "correo"):
        return True
    if criterio in ("nombre", "giro"):
        return _nada_las_distingue(unas, otras)
    # Un «código» puede ser un número de orden, que en otra lista es de otra persona.
    unos, otros = (
        {
            f.nombre
            for f in fichas
            if f.nombre not in ("", f.id_plataforma, *f.codigos)
            and not any(map(str.isdigit, f.nombre))
        }
        for fichas in (unas, otras)
    )
    es_un_codigo = any(
        junto(una.nombre)
        in map(junto, (otra.id_plataforma, otra.correo.partition("@")[0], *otra.codigos))
        for a, b in ((unas, otras), (otras, unas))
        for una in a
        for otra in b
        if junto(una.nombre)
    )
    return (
        es_un_codigo or not unos or not otros or any(se_parecen(x, y) for x in unos for y in otros)
    )


def _nada_las_distingue(unas: Fichas, otras: Fichas) -> bool:
    def datos(fichas: Fichas) -> list[set[str]]:
        correos = {ficha.correo.casefold() for ficha in fichas}
        codigos = {junto(codigo).lstrip("0") for ficha in fichas for codigo in ficha.codigos}
        numeros = {ficha.id_plataforma for ficha in fichas if ficha.plataforma == CANVAS}
        return [valores - {""} for valores in (correos, codigos, numeros)]

    return all(a & b or not (a and b) for a, b in zip(datos(unas), datos(otras), strict=True))


def _dudar(personas: list[Identidad], tareas: Sequence[TareaDelPeriodo]) -> None:
    """Anota a quién le puede faltar una entrega solo porque figura en ella de otro modo."""
    incompletas = [p for p in personas if sum(map(_tiene_algo, p.filas.values())) < len(tareas)]
    con_carpetas = not all(tarea.de_fuera for tarea in tareas)
    huerfanas = set()
    for persona in (persona for persona in incompletas if len(persona.filas) < len(tareas)):
        if not persona.nombres:
            persona.dudas.append(
                "No sé de quién es: revela las identidades, o da la hoja con los miembros de cada "
                "grupo, y califica otra vez esa entrega."
            )
        elif con_carpetas and all(tarea.de_fuera for tarea in persona.filas):
            persona.dudas.append(
                f"Solo figura en {next(iter(persona.filas)).nombre}: corrige ahí su nombre, o di "
                "quién es con un bloque [[persona]]."
            )
        else:
            continue
        huerfanas |= {tarea for tarea, fila in persona.filas.items() if _tiene_algo(fila)}
    por_trozo = defaultdict(list)
    for persona in (persona for persona in incompletas if persona.nombres):
        for tarea in (tarea for tarea in tareas if tarea in huerfanas):
            suya = persona.filas.get(tarea)
            if not suya or not (tarea.de_fuera or _tiene_algo(suya)):
                persona.dudas.append(f"En {tarea.nombre} hay notas sin dueño: ¿es suya alguna?")
        for trozo in {t for n in persona.nombres for t in (junto(n)[:4], *_finales(n))}:
            por_trozo[trozo].append(persona)
    vistas = set()
    for a, b in (par for trozo in sorted(por_trozo) for par in combinations(por_trozo[trozo], 2)):
        if _se_complementan(a, b) and (a, b) not in vistas and _pueden_ser_una(a, b):
            vistas.add((a, b))
            for una, otra in ((a, b), (b, a)):
                tarea, fila = next(iter(otra.filas.items()))
                una.dudas.append(
                    f"¿Es también «{fila.persona.estudiante}», de {tarea.nombre}? Dilo con un "
                    "bloque [[persona]] en los ajustes."
                )


def _finales(nombre: str) -> list[str]:
    return [palabra[-4:] for palabra in (*palabras(nombre), junto(nombre))]


def _se_complementan(a: Identidad, b: Identidad) -> bool:
    """Solo coinciden en una entrega si una figura como ausente y la otra quedó por revisar."""
    return all(
        {a.filas[tarea].estado, b.filas[tarea].estado} == {"sin entrega", "revisar"}
        and _nada_las_distingue(a.fichas, b.fichas)
        for tarea in a.filas
        if tarea in b.filas
    )


def _pueden_ser_una(a: Identidad, b: Identidad) -> bool:
    # Con el mismo nombre, hasta un correo distinto puede ser solo un cambio de correo.
    if any(giros(uno) & giros(otro) for uno in a.nombres for otro in b.nombres):
        return True
    return _nada_las_distingue(a.fichas, b.fichas) and any(
        se_parecen(x, y) for x in a.nombres for y in b.nombres
    )
