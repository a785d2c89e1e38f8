"""Une la clase de ahora con la que ya tenía un control, sin cambiar de dueño una hoja."""

from __future__ import annotations

from dataclasses import replace

from autograder.docente.control.guardado import Examinado
from autograder.docente.personas import Persona, anonimo, emparejar, se_parecen
from autograder.errores import ErrorDeUso


def juntar(ahora: list[Examinado], antes: list[Examinado]) -> tuple[list[Examinado], list[str]]:
    """La clase, en el orden de `ahora`, y sus avisos. Al final va quien tuvo hoja y ya no está."""
    sueltos = {quien.persona.estudiante: quien for quien in antes}
    previos = [sueltos.pop(quien.persona.estudiante, None) for quien in ahora]
    nuevos, restantes = [i for i, previo in enumerate(previos) if not previo], [*sueltos]
    fichas = [[ahora[i].persona] for i in nuevos], [[sueltos[e].persona] for e in restantes]
    for i, j in emparejar(*fichas).parejas.items():
        previos[nuevos[i]] = sueltos.pop(restantes[j])
    clase = [
        _con_lo_suyo(q, previo) if previo else q for q, previo in zip(ahora, previos, strict=True)
    ]
    antiguas = sum(suyo.huella != quien.huella for suyo, quien in zip(clase, ahora, strict=True))
    aviso = f"Hojas de una entrega anterior: {antiguas}. Para renovarlas, haz otra convocatoria."
    return clase + [quien for quien in sueltos.values() if quien.hoja], [aviso] * bool(antiguas)


def _con_lo_suyo(quien: Examinado, previo: Examinado) -> Examinado:
    if (previo.hoja or previo.letras) and _es_otra(quien.persona, previo.persona):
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


def _es_otra(ahora: Persona, antes: Persona) -> bool:
    """No lo es si solo se corrige su nombre, ni si antes no constaba más que el de su archivo."""
    sin_nombre = anonimo(antes.nombre) or antes.nombre == antes.estudiante
    otro_correo = ahora.correo and antes.correo and ahora.correo.lower() != antes.correo.lower()
    return not sin_nombre and bool(otro_correo or not se_parecen(ahora.nombre, antes.nombre))
