"""Por qué una función que pierde puntos podría merecerlos: la entrega queda por revisar."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator

from autograder.comprobaciones.comparar import iguales
from autograder.comprobaciones.ejercicio import Ejercicio
from autograder.comprobaciones.etiquetas import con_los_grupos_en_orden, etiquetas
from autograder.diagnostico.tiempo import es_lenta
from autograder.entrega import rastros
from autograder.entrega.sentencias import Sentencia
from autograder.entrega.sintaxis import Roto, parece_mas_reciente
from autograder.entrega.trabajo import Trabajo
from autograder.texto import recortado
from autograder.trabajador.llamador import InformeDeEntorno
from autograder.trabajador.respuesta import Excepcion
from autograder.valores import Archivo, Tabla, etiquetas_de, sin_etiquetas

_DE_LA_MAQUINA = {
    "ImportError": "importa algo que no está instalado ni entregado",
    "OSError": "usa un archivo o un recurso que no está al corregir",
    "EOFError": "pide datos por teclado",
    "MemoryError": "agota la memoria",
    "Agotado": "no termina a tiempo o cierra Python",
}
_CORTES = {
    "memoria": "agota la memoria",
    "disco": "llena su carpeta",
    "caida": "cierra Python de golpe",
}
_DE_UN_TOPE = re.compile(
    r"PermissionError|MemoryError|Al corregir no se puede|[Pp]ermission denied|not permitted"
    r"|allocate memory|File too large|Too many open files|start new thread|not allowed to raise"
)
"""Una biblioteca puede envolver el error en uno suyo, así que se busca también en su texto."""


def dudas_de(
    trabajo: Trabajo,
    funcion: str,
    definicion: Sentencia | None,
    informe: InformeDeEntorno,
    excepciones: list[Excepcion],
) -> Iterator[str]:
    """`excepciones` son las que lanzó la función al llamarla."""
    for modulo in trabajo.la_escriben(funcion) if definicion else ():
        otra = modulo.escritas[funcion][-1]
        if definicion and otra.archivo != definicion.archivo and otra.texto != definicion.texto:
            yield f"{funcion} pierde puntos, y en {otra.archivo} hay otra versión sin corregir."
            break
    if exportado := trabajo.exportado(funcion):
        yield f"{funcion} pierde puntos. {exportado}"
        return
    if rastro := rastros.en_anexos(trabajo.anexos, funcion):
        yield f"{funcion} pierde puntos. {rastro}"
    for excepcion in excepciones:
        if "ImportError" in excepcion.tipos:
            yield f"{funcion} {_DE_LA_MAQUINA['ImportError']}: {recortado(excepcion.texto, 100)}."
    faltan = set(map(nombre_que_falta, excepciones))
    for sentencia in _de_las_que_depende(trabajo, funcion, informe, excepciones):
        if causa := _causa(sentencia, informe.fallos.get(sentencia), faltan):
            yield f"{funcion} pierde puntos, y depende de {sentencia.lugar}, que {causa}."


def por_los_limites(ejercicio: Ejercicio) -> Iterator[str]:
    """La duda de quien choca con el confinamiento o con un tope, que en su máquina no tiene."""
    for respuesta in ejercicio.respuestas.values():
        if causa := del_confinamiento(respuesta.excepcion, respuesta.corte):
            yield f"{ejercicio.funcion} pierde puntos: {causa}."
            return
    if any(r.corte == "tiempo" for r in ejercicio.respuestas.values()) and es_lenta(ejercicio):
        yield f"{ejercicio.funcion} agota su tiempo, y puede que solo sea lenta."


def por_un_archivo(ejercicio: Ejercicio) -> Iterator[str]:
    """La duda de quien abre un archivo suyo, que no entregó o no cupo.

    No la hay si la función recibe el que debe leer: abrir otro es un error de lógica.
    """
    if any(isinstance(a, Archivo) for caso in ejercicio.grupos["valores"] for a in caso.argumentos):
        return
    for excepcion in ejercicio.excepciones:
        if "FileNotFoundError" in excepcion.tipos:
            yield f"{ejercicio.funcion} pierde puntos: {de_la_maquina(excepcion)}."
            return


def del_confinamiento(excepcion: Excepcion | None, corte: str | None) -> str:
    """Con qué choca un código que falla así; vacío si fallaría igual en cualquier máquina."""
    if corte in _CORTES:
        return _CORTES[corte]
    if excepcion and _DE_UN_TOPE.search(texto := f"{' '.join(excepcion.tipos)} {excepcion.texto}"):
        que = "agota la memoria" if "emory" in texto else "intenta algo que al corregir se impide"
        texto = re.sub(r"^\[\w+ \d+\] (Al corregir no se puede )?", "", excepcion.texto)
        return que + f" ({recortado(texto, 100)})" * bool(texto)
    return ""


def de_la_maquina(fallo: Excepcion) -> str:
    """Lo que le falta aquí a un código que lanza eso; vacío si no es cosa de la máquina."""
    if tipo := next((t for t in fallo.tipos if t in _DE_LA_MAQUINA), None):
        return _DE_LA_MAQUINA[tipo] + f" ({recortado(fallo.texto, 100)})" * bool(fallo.texto)
    return ""


def por_el_orden(ejercicio: Ejercicio) -> Iterator[str]:
    """La duda de quien acierta cada grupo de una tabla, pero los da en otro orden."""
    for caso in ejercicio.grupos["valores"]:
        if ejercicio.responder(caso).termino and not ejercicio.acierta(caso):
            tuya, buena = ejercicio.responder(caso).valores[0], caso.esperado
            for datos in (dato for dato in caso.argumentos if isinstance(dato, Tabla)):
                if iguales(con_los_grupos_en_orden(tuya, buena, datos), buena):
                    yield (
                        f"{ejercicio.funcion} pierde puntos por dar los grupos en otro orden, "
                        "que quizá el enunciado no pide."
                    )
                    return


def por_el_indice(ejercicio: Ejercicio) -> Iterator[str]:
    """La duda de quien acierta los valores, pero no un índice que quizá solo numera filas.

    Unos enteros sin nombre no siempre dejan saberlo. No hay duda si trae esas mismas etiquetas
    en otro orden: entonces las puso en las filas equivocadas.
    """
    for caso in ejercicio.grupos["valores"]:
        for diferencia in ejercicio.diferencias(caso) if ejercicio.responder(caso).termino else ():
            tuyo, bueno = diferencia.obtenido, diferencia.esperado
            if (buenas := etiquetas_de(bueno)) is None or buenas.nombres != (None,):
                continue
            tuyas = list(etiquetas(tuyo) or ())
            cambiadas = set(tuyas) == set(buenas.valores) and tuyas != list(range(len(tuyas)))
            son_enteros = all(type(etiqueta) is int for etiqueta in buenas.valores)
            if son_enteros and not cambiadas and iguales(tuyo, sin_etiquetas(bueno)):
                yield (
                    f"{ejercicio.funcion} da los valores esperados y pierde puntos por su índice, "
                    "que quizá el enunciado no pide."
                )
                return


def por_el_prestamo(ejercicio: Ejercicio) -> Iterator[str]:
    """La duda de quien falla con un apoyo prestado cuyos datos no pasaron intactos."""
    nombradas = {f for respuesta in ejercicio.respuestas.values() for f in respuesta.mal_prestadas}
    for apoyo in sorted(nombradas & ejercicio.programa.prestadas):
        yield (
            f"{ejercicio.funcion} pierde puntos, y no se pudo probar bien con la solución de "
            f"{apoyo}: recibe o devuelve algo que no pasa intacto de un proceso a otro."
        )


def _de_las_que_depende(
    trabajo: Trabajo, funcion: str, informe: InformeDeEntorno, excepciones: list[Excepcion]
) -> list[Sentencia]:
    """Las que definen algo que lee o echa en falta o tocan un dato suyo, y las de esas."""
    datos = {n for n, clase in informe.leidas.items() if clase != "codigo"}
    faltan = set(map(nombre_que_falta, excepciones))
    buscados = {*informe.leidas, *faltan} - set(trabajo.temario.funciones)
    buscados |= {funcion, "*"} if any(faltan) else {funcion}
    sentencias = [s for modulo in informe.ejecutados for s in modulo.sentencias]
    halladas = [
        s
        for s in sentencias
        if not s.es_def and s in informe.fallos
        if datos.intersection(re.findall(r"\w+", s.texto))
    ]
    vistos: set[str] = set()
    while nuevos := buscados - vistos:
        vistos |= nuevos
        halladas += [s for s in sentencias if s.define & nuevos]
        buscados |= {nombre_que_falta(informe.fallos[s]) for s in halladas if s in informe.fallos}
    return halladas


def nombre_que_falta(excepcion: Excepcion | None) -> str:
    """El que no encuentra un `NameError`; vacío con cualquier otra cosa."""
    if not excepcion or excepcion.tipo != "NameError":
        return ""
    nombre = re.search(r"'(\w+)'", excepcion.texto)
    return nombre[1] if nombre else ""


def _causa(sentencia: Sentencia, fallo: Excepcion | None, faltan: set[str]) -> str:
    """Por qué la sentencia pudo funcionarle al estudiante, y aquí no; vacío si no pudo."""
    if isinstance(roto := sentencia.compilada, Roto):
        linea = "".join(sentencia.celda.lineas[roto.linea - 1 : roto.linea])
        if re.match("'(await|async [a-z]+)' outside", roto.motivo):
            return "usa await fuera de una función, como solo permite un cuaderno en marcha"
        version = f"{sys.version_info[0]}.{sys.version_info[1]}"
        causa = f"parece usar una sintaxis posterior a Python {version}, con el que se corrige"
        return causa if parece_mas_reciente(linea) else ""
    if fallo and (causa := de_la_maquina(fallo)):
        return causa
    if fallo and sentencia.define & faltan:  # puede deberse a cualquier diferencia con su máquina
        return f"aquí falla con {fallo.tipo} ({recortado(fallo.texto, 100)})"
    return ""
