"""El informe de la clase, en el que cada decisión se ensaya y se aplica al momento."""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

from flask import Blueprint, Response, abort, request

from autograder.docente.abrir import manuales
from autograder.docente.abrir.abierta import Abierta, Desfasada
from autograder.docente.abrir.cambios import efectos
from autograder.docente.abrir.paginas.comun import abrir, descarga, pagina, sesion
from autograder.docente.decisiones.archivo import leer_decision, leer_parecidos
from autograder.docente.decisiones.historial import Entrada
from autograder.docente.informes.paginas import del_informe, pagina_del_estudiante
from autograder.docente.motivos import POR_PUNTUAR
from autograder.errores import ErrorDeUso

rutas = Blueprint("informe", __name__)
# Lleva texto del estudiante: se muestra sin guiones, y como si viniera de otro sitio.
_SIN_DERECHOS = (
    "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'"
)


@rutas.get("/tareas/<tarea>/")
def ver(tarea: str) -> str:
    """El mismo de `informe.html`."""
    abierta = abrir(tarea)
    acta = abierta.acta
    esperan = sum(any(m.causa in POR_PUNTUAR for m in fila.motivos) for fila in acta.filas)
    esperan *= bool(manuales.preguntas(abierta.clase))
    return pagina("informe.html", **del_informe(acta), descargas=[], por_puntuar=esperan)


@rutas.get("/tareas/<tarea>/estudiantes/<nombre>.html")
def estudiante(tarea: str, nombre: str) -> Response:
    """Su página, con la nota de este momento."""
    acta = abrir(tarea).acta
    suyas = (fila for fila in acta.filas if acta.pagina_de(fila) == f"estudiantes/{nombre}.html")
    contenido = pagina_del_estudiante(next(suyas, None) or abort(404), acta)
    return Response(contenido, headers={"Content-Security-Policy": _SIN_DERECHOS})


@rutas.get("/tareas/<tarea>/<any('notas.csv', 'notas.xlsx', 'parecidos.csv'):nombre>")
def tabla(tarea: str, nombre: str) -> Response:
    """Una de las tablas de la clase."""
    return descarga(nombre, abrir(tarea).archivos()[nombre])


@rutas.post("/tareas/<tarea>/ensayar")
def ensayar(tarea: str) -> dict[str, Any]:
    """Cómo quedaría cada estudiante al que alcanzan unas decisiones."""
    with (abierta := abrir(tarea)).candado:
        entrada, quienes = _entrada(abierta)
        filas = abierta.ensayar(entrada, quienes)
        return {
            "efectos": list(map(asdict, efectos(abierta.acta.tarea, filas, abierta.acta, quienes)))
        }


@rutas.post("/tareas/<tarea>/decidir")
def decidir(tarea: str) -> dict[str, Any]:
    """Las aplica, y dice cómo han quedado."""
    with (abierta := abrir(tarea)).candado:
        (entrada, quienes), antes = _entrada(abierta), abierta.acta.tarea
        abierta.guardar(entrada)
        cambian = efectos(antes, abierta.acta.filas, abierta.acta, quienes)
        return {"entrada": entrada.id, "efectos": list(map(asdict, cambian))}


def _entrada(abierta: Abierta) -> tuple[Entrada, set[str]]:
    """Lo que envía la página, si se decidió viendo lo que hay ahora; y a quiénes nombra."""
    enviado, acta = request.get_json(), abierta.acta
    try:
        crudas, pares = (
            list(enviado.get("decisiones", [])),
            leer_parecidos(enviado.get("parecidos", {})),
        )
        decisiones = [leer_decision(cruda, "", {}) for cruda in crudas]
    except (ValueError, TypeError, AttributeError) as error:
        raise ErrorDeUso(f"No entiendo esa decisión: {error}.") from None
    if abierta.clase.curso:
        from autograder.docente.integraciones.nbgrader.clase import solo_acepta

        if not all(map(solo_acepta, decisiones)):
            raise ErrorDeUso("En un curso de nbgrader, eso se pone en Formgrader.")
    huellas = {fila.entrega.estudiante: fila.entrega.huella for fila in acta.filas}
    for decision in decisiones:
        al_tanto = acta.conocidas.get(decision.estudiante, set()) <= set(decision.sustituye)
        if huellas.get(decision.estudiante) != decision.huella or not al_tanto:
            raise Desfasada
    if any(veces != acta.miradas.get(par, 0) + 1 for par, veces in pares.items()):
        raise Desfasada
    return sesion().entrada(decisiones=crudas, parecidos=pares), {d.estudiante for d in decisiones}
