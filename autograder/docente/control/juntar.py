"""Une la clase de ahora con la que ya tenía un control, sin cambiar de dueño una hoja."""

from __future__ import annotations

from dataclasses import replace

from autograder.docente.control.guardado import Examinado
from autograder.docente.personas import Persona, anonimo, emparejar, se_parecen
from autograder.errores import ErrorDeUso


def juntar(ahora: list[Examinado], antes: list[Examinado]) -> tuple[list[Examinado], list[str]]:
    """La clase, en el orden de `ahora`, y sus avisos. Al final va quien tuvo hoja y ya no está."""
    cuales = parejas([quien.persona for quien in ahora], [quien.persona for quien in antes])
    previos = [antes[cuales[i]] if i in cuales else None for i in range(len(ahora))]
    sueltos = [antes[j] for j in sorted({*range(len(antes))} - {*cuales.values()})]
    clase = [
        _con_lo_suyo(q, previo) if previo else q for q, previo in zip(ahora, previos, strict=True)
    ]
    antiguas = sum(suyo.huella != quien.huella for suyo, quien in zip(clase, ahora, strict=True))
    aviso = f"Hojas de una entrega anterior: {antiguas}. Para renovarlas, haz otra convocatoria."
    return clase + [quien for quien in sueltos if quien.hoja], [aviso] * bool(antiguas)


def parejas(ahora: list[Persona], antes: list[Persona]) -> dict[int, int]:
    """Dónde estaba cada uno. El `estudiante` de quien no había entregado cambia al entregar."""
    sueltos = {persona.estudiante: j for j, persona in enumerate(antes)}
    halladas = {
        i: sueltos.pop(p.estudiante) for i, p in enumerate(ahora) if p.estudiante in sueltos
    }
    nuevos, restantes = [i for i in range(len(ahora)) if i not in halladas], [*sueltos.values()]
    # En este orden, un «Participante 7» de Moodle se une con quien resultó ser.
    cruce = emparejar([[antes[j]] for j in restantes], [[ahora[i]] for i in nuevos])
    return halladas | {nuevos[i]: restantes[j] for j, i in cruce.parejas.items()}


def _con_lo_suyo(quien: Examinado, previo: Examinado) -> Examinado:
    if (previo.hoja or previo.letras) and es_otra(quien.persona, previo.persona):
        raise ErrorDeUso(
            f"La entrega «{quien.persona.estudiante}» era de {previo.nombre} al hacer este "
            f"control, y ahora es de {quien.nombre}. No lo he tocado: haz otra convocatoria."
        )
    if not previo.hoja:
        letras = quien.letras if previo.exento else previo.letras or quien.letras
        return replace(quien, letras=letras, en_la_tabla=previo.en_la_tabla)
    puntuada = quien if quien.huella == previo.huella else previo
    previo = replace(previo, persona=quien.persona, nombre=quien.nombre)
    return replace(previo, puntos=puntuada.puntos, maximo=puntuada.maximo)


def es_otra(ahora: Persona, antes: Persona) -> bool:
    """No lo es si se corrige un dato suyo, ni si solo constaba el nombre de su archivo."""
    sin_nombre = anonimo(antes.nombre) or antes.nombre == antes.estudiante
    otro_correo = ahora.correo and antes.correo and ahora.correo.lower() != antes.correo.lower()
    otro_correo = otro_correo and set(ahora.codigos).isdisjoint(antes.codigos)
    return not sin_nombre and bool(otro_correo or not se_parecen(ahora.nombre, antes.nombre))
