"""Lo que se muestra cuando una pantalla tiene que esperar, o no puede hacer lo que se le pide."""

from __future__ import annotations

from typing import Any

from flask import Blueprint, Response, g, jsonify, make_response, request, url_for
from werkzeug.exceptions import HTTPException

from autograder.docente.abrir.abierta import Desfasada
from autograder.docente.abrir.cola import EnCurso
from autograder.docente.abrir.paginas.comun import DEMASIADO, pagina, sesion, sin_rutas
from autograder.docente.aislamiento import SinAislamiento
from autograder.docente.confianza import Ajena, CursoAjeno
from autograder.errores import ErrorDeUso, del_sistema, mostrar_traza

rutas = Blueprint("errores", __name__)


@rutas.get("/avance/<clave>")
def avance(clave: str) -> dict[str, Any]:
    """Por dónde va un encargo."""
    if not (encargo := sesion().cola.encargos.get(clave)) or encargo.futuro.done():
        return {"listo": True}
    return {"texto": encargo.avance, "hechas": encargo.hechas, "total": encargo.total}


def _lo_pide_un_guion() -> bool:
    return request.accept_mimetypes.best == "application/json"


@rutas.app_errorhandler(EnCurso)
def esperar(espera: EnCurso) -> Response:
    """La página se vuelve a pedir cuando termina. Un guion repite su petición."""
    if _lo_pide_un_guion():
        return make_response(
            jsonify(error=f"{espera.encargo.titulo}. {espera.encargo.avance}"), 503
        )
    sondeo = url_for("errores.avance", clave=espera.encargo.clave)
    return make_response(pagina("espera.html", encargo=espera.encargo, sondeo=sondeo), 202)


def explicar(error: Exception) -> str:
    """Qué ha pasado, en una frase."""
    if isinstance(error, Ajena | CursoAjeno):
        return sin_rutas(error.riesgo)
    if isinstance(error, ErrorDeUso):
        return sin_rutas(error)
    if isinstance(error, OSError):
        return sin_rutas(del_sistema(error))
    mostrar_traza()
    return f"Ha fallado la aplicación ({error!r}). Lo ya guardado sigue ahí."


@rutas.app_errorhandler(Exception)
def fallar(error: Exception) -> Response | HTTPException:
    """El error, en una frase. El docente nunca ve una traza."""
    if isinstance(error, HTTPException):
        if (codigo := error.code or 500) < 400:
            return error
        textos = {404: "Eso ya no está aquí, o nunca estuvo.", 413: DEMASIADO}
        texto = textos.get(codigo, "No entiendo esa petición.")
    else:
        codigo = (
            409 if isinstance(error, Desfasada) else 422 if isinstance(error, ErrorDeUso) else 500
        )
        texto = explicar(error)
    if _lo_pide_un_guion():
        return make_response(jsonify(error=texto), codigo)
    riesgo = error.riesgo if isinstance(error, SinAislamiento) else ""
    ajena = error.carpeta if isinstance(error, Ajena) else None
    ajena = g.get("carpeta") if isinstance(error, CursoAjeno) else ajena
    return make_response(
        pagina("error.html", texto=riesgo or texto, sin_aislar=bool(riesgo), ajena=ajena), codigo
    )
