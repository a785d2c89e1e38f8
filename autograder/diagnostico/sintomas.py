"""Dice qué falla a partir de lo que la función devuelve o lanza, sin mirar aún dónde."""

from __future__ import annotations

from dataclasses import replace

from autograder.comprobaciones.ejercicio import Ejercicio, Fallo
from autograder.diagnostico import codigo, conocidos, excepciones, marcos, secuencias, tiempo
from autograder.diagnostico.bordes import por_borde
from autograder.diagnostico.entorno import Entorno
from autograder.diagnostico.evidencia import evidencia_de
from autograder.diagnostico.hallazgo import MODIFICA, SIN_CAUSA, SIN_RETURN, Dictamen, Hallazgo
from autograder.diagnostico.partes import Partes
from autograder.diagnostico.relaciones import proporcion
from autograder.diagnostico.sencillos import es_sencillo, longitud
from autograder.diagnostico.sondeos import Sondeos
from autograder.diagnostico.vocabulario import con_sus_palabras, vocabulario
from autograder.temario.casos import Caso
from autograder.texto import enumerar

_QUEDA_ALGO = Hallazgo(None, "Aparte de eso, hay valores que no son los esperados.", vago=True)
_DE_ETIQUETAS = {
    "etiquetas": Hallazgo(
        "etiquetas_equivocadas",
        "Las etiquetas del resultado no son las esperadas, o no van con su valor.",
        "Cada valor debe llevar en el índice el nombre de su grupo: no lo quites ni lo reasignes.",
    ),
    "orden": Hallazgo(
        "sin_ordenar",
        "Cada etiqueta tiene su valor, pero los valores no van en el orden que se pide.",
    ),
}


def primer_grupo(ejercicio: Ejercicio) -> tuple[str, list[Caso]]:
    """El primero que falla, y sus casos que fallan; ninguno si solo falla una repetición."""
    for grupo in conocidos.juzgados(ejercicio):
        if casos := [caso for caso in ejercicio.grupos[grupo] if not ejercicio.acierta(caso)]:
            return grupo, casos
    return "valores", []


def por_los_casos(
    ejercicio: Ejercicio, grupo: str, casos: list[Caso], entorno: Entorno
) -> Dictamen:
    """Los `casos` son los que fallan de ese grupo. Todo lo que se dice vale del que se muestra."""
    if es_sencillo(casos[0]) and not ejercicio.se_cuelga:
        casos = sorted(casos, key=longitud)
    vacios = [c for c in casos if _da_none(ejercicio, c)]
    caso = next(iter(vacios), casos[0])
    dictamen = describir(ejercicio, Fallo(caso=caso), entorno)
    respuesta = ejercicio.responder(caso)
    if respuesta.corte or dictamen.hallazgo.nombre == "lee_variable_global":
        return dictamen
    if respuesta.excepcion:
        if dictamen.hallazgo.nombre in excepciones.CONCLUYENTES and not dictamen.hallazgo.vago:
            return dictamen
        hallazgos = conocidos.en_el_grupo(ejercicio, grupo)
        if not hallazgos and grupo != "valores":
            hallazgos = [por_borde(grupo, ejercicio, dictamen.hallazgo.consejo)]
        observado = replace(dictamen.hallazgo, consejo="").texto
        hallazgos[:1] = [replace(hallazgo, observado=observado) for hallazgo in hallazgos[:1]]
    elif dictamen.hallazgo is SIN_RETURN:
        pareja = conocidos.en_el_grupo(ejercicio, grupo) if len(vacios) < len(casos) else []
        hallazgos = pareja if "falta_return" in [hallazgo.nombre for hallazgo in pareja] else []
    else:
        hallazgos = por_sus_valores(ejercicio, grupo, casos, entorno)
        if perdida := marcos.asignacion_perdida(ejercicio):
            # Lo que el catálogo vea en la columna afectada es solo la consecuencia.
            hallazgos = [perdida]
        hallazgos = hallazgos or [_sin_causa(ejercicio)]
    if hallazgos:
        dictamen.hallazgo, *dictamen.otros = hallazgos
    return dictamen


def _da_none(ejercicio: Ejercicio, caso: Caso) -> bool:
    """Si devuelve `None`, y no es eso lo que se espera."""
    se_espera = caso.regla == "igual" and caso.esperado is None
    return not se_espera and any(valor is None for valor in ejercicio.responder(caso).distintos)


def por_sus_valores(
    ejercicio: Ejercicio, grupo: str, fallan: list[Caso], entorno: Entorno
) -> list[Hallazgo]:
    """Lo que delatan los valores que devuelve con los casos que `fallan`."""
    casos = [caso for caso in fallan if ejercicio.responder(caso).termino]
    sondeos = Sondeos(ejercicio, casos)
    globales = entorno.sospechosas(ejercicio.parametros)
    if globales and all(caso.regla == "igual" for caso in casos) and sondeos.ignorados():
        return [entorno.lee_global(globales[0])]
    if hallazgos := conocidos.en_el_grupo(ejercicio, grupo):
        return [replace(hallazgos[0], observado=proporcion(ejercicio, casos[0])), *hallazgos[1:]]
    if globales:
        return [entorno.lee_global(globales[0])]
    if clase := next(
        (d.clase for c in casos for d in ejercicio.diferencias(c) if d.clase in _DE_ETIQUETAS), None
    ):
        return [_DE_ETIQUETAS[clase]]
    definicion, descuidos = entorno.fuente.funcion, codigo.descuidos(ejercicio, entorno.fuente)
    partes = Partes(ejercicio, grupo, casos)
    if grupo != "valores":
        return partes.del_catalogo() or descuidos or [por_borde(grupo, ejercicio)]
    if es_sencillo(casos[0]) and not ejercicio.partes:
        hallazgos = partes.del_catalogo() or _de_datos_sencillos(ejercicio, partes)
        if hallazgos:
            return [con_sus_palabras(ejercicio, hallazgo) for hallazgo in hallazgos]
    else:
        hallazgos = [*partes.de_forma(), *partes.del_catalogo(), *partes.por_relaciones()]
    # Un sondeo con el que la función acierta lo explica todo, y gana a una explicación a medias.
    if partes.pendientes and casos == fallan and 2 * len(casos) > len(ejercicio.grupos[grupo]):
        sin_leer = codigo.sin_leer(definicion) if definicion else []
        if sondeo := sondeos.sondear() or (
            not hallazgos and not descuidos and sondeos.sin_calcular(sin_leer)
        ):
            return [con_sus_palabras(ejercicio, sondeo)]
    if partes.pendientes:
        hallazgos += descuidos or partes.donde_falla() or ([_QUEDA_ALGO] if hallazgos else [])
    return [con_sus_palabras(ejercicio, hallazgo) for hallazgo in hallazgos]


def _de_datos_sencillos(ejercicio: Ejercicio, partes: Partes) -> list[Hallazgo]:
    """Una lista se compara por sus elementos y, si son otros, como los demás resultados."""
    vistos = [secuencias.comparar(ejercicio, caso) for caso in partes.casos]
    if not vistos[0]:
        return partes.por_relaciones()
    if vistos[0].nombre == "orden_invertido" and len(set(vistos)) > 1:
        return [secuencias.EN_OTRO_ORDEN]  # con pocos elementos, quedan al revés de casualidad
    return [vistos[0]]


def _sin_causa(ejercicio: Ejercicio) -> Hallazgo:
    """Dice al menos lo que ya está bien."""
    pasadas = [prueba for prueba, fallo in ejercicio.comprobadas.items() if fallo is None]
    textos = [str(getattr(prueba, "etiqueta", prueba)) for prueba in pasadas]
    if etiquetas := [f"«{texto}»" for texto in textos if "«" not in texto][:3]:
        return replace(
            SIN_CAUSA, observado=f"{SIN_CAUSA.observado} Ya cumple {enumerar(etiquetas)}."
        )
    return SIN_CAUSA


def demostrado(ejercicio: Ejercicio, fallo: Fallo) -> Hallazgo:
    """Lo que dice la propia comprobación, con el consejo del catálogo si lo hay."""
    for error in ejercicio.temario.errores_conocidos(ejercicio.funcion):
        if error.nombre == fallo.diagnostico:
            return Hallazgo(
                error.nombre, error.causa, error.consejo, fallo.texto, True, catalogado=True
            )
    return Hallazgo(fallo.diagnostico, fallo.texto, vago=fallo.diagnostico != MODIFICA)


def describir(ejercicio: Ejercicio, fallo: Fallo, entorno: Entorno) -> Dictamen:
    """Lo que se puede decir de un fallo sin hacer más llamadas."""
    if fallo.caso is None:
        return Dictamen(Hallazgo(fallo.diagnostico, fallo.texto))
    suyos = [p.arg for p in entorno.fuente.funcion.args.args] if entorno.fuente.funcion else []
    parametros = suyos if len(suyos) == len(ejercicio.parametros) else ejercicio.parametros
    respuesta = ejercicio.responder(fallo.caso)
    evidencia = evidencia_de(ejercicio, fallo.caso, parametros)
    dictamen = Dictamen(SIN_CAUSA, evidencia, impreso=respuesta.impreso, caso=fallo.caso)
    if excepcion := respuesta.excepcion:
        dictamen.lugar, evidencia.traza = excepcion.lugar, marcos.traza(excepcion.marcos)
    if fallo.texto:
        dictamen.hallazgo = demostrado(ejercicio, fallo)
    elif respuesta.corte == "tiempo" and tiempo.es_lenta(ejercicio):
        dictamen.hallazgo = tiempo.LENTA
    elif respuesta.corte:
        dictamen.hallazgo = excepciones.CORTES[respuesta.corte]
    elif excepcion and (culpa := entorno.culpa_de(excepcion)):
        dictamen.hallazgo, dictamen.lugar = culpa
    elif excepcion and (explicada := marcos.explicar(ejercicio, excepcion)):
        dictamen.hallazgo, visibles = explicada
        dictamen.lugar, evidencia.traza = visibles[-1].lugar, marcos.traza(visibles)
    elif (
        excepcion
        and excepcion.tipo == "KeyError"
        and (perdida := marcos.asignacion_perdida(ejercicio))
    ):
        dictamen.hallazgo = perdida
    elif excepcion:
        propias = vocabulario(ejercicio).get("lecturas", {})
        dictamen.hallazgo = excepciones.leer(excepcion, propias, es_sencillo(fallo.caso))
    elif _da_none(ejercicio, fallo.caso):
        dictamen.hallazgo = SIN_RETURN
    return dictamen
