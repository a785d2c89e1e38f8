"""El formulario de los ajustes. Guardarlo es editar su texto, con los comentarios que tuviera."""

from __future__ import annotations

import re
from collections.abc import Mapping, MutableMapping
from decimal import Decimal
from typing import Any

import tomlkit
from werkzeug.datastructures import MultiDict

from autograder.docente.calificacion.ajustes import Ajustes
from autograder.docente.calificacion.escala import ESCALAS
from autograder.docente.recepcion.textos import a_numero, clave
from autograder.errores import ErrorDeUso
from autograder.temario import Temario

Valores = dict[str, Any]
"""Por el nombre de cada ajuste, con un punto tras el de su bloque. `None` si no se indica."""
_CAMPOS = (
    *("titulo", "unidades", "preguntas", "escala", "intentos", "en_grupo", "plazo"),
    *("puntos", "dispensas", "pesos", "descartar"),
)


def valores_de(ajustes: Ajustes, temario: Temario) -> Valores:
    """Lo que muestra el formulario para esos ajustes."""
    plazo = ajustes.plazo
    elegidas = [u.nombre for u in temario.unidades.values() if not u.opcional]
    valores: Valores = {
        "titulo": ajustes.titulo,
        "unidades": list(ajustes.unidades or ajustes.pesos or elegidas),
        "preguntas": ajustes.preguntas,
        "escala": next((nombre for nombre, e in ESCALAS.items() if e == ajustes.escala), None),
        "intentos": ajustes.intentos,
        "en_grupo": ajustes.en_grupo,
        "plazo.limite": plazo.limite and f"{plazo.en_el_reloj(plazo.limite):%Y-%m-%d %H:%M}",
        "plazo.zona": plazo.zona and str(plazo.zona),
        "plazo.descuento_por_dia": _porcentaje(plazo.descuento_por_dia),
        "plazo.descuento_maximo": _porcentaje(plazo.descuento_maximo),
    }
    valores |= {f"puntos.{nombre}": float(p) for nombre, p in ajustes.puntos.items()}
    return valores | {f"dispensas.{nombre}": list(d) for nombre, d in ajustes.dispensas.items()}


def _porcentaje(numero: Decimal) -> float | str:
    """Sin su signo, los ajustes no sabrían si un 0.5 es la mitad."""
    return f"{numero.normalize():f} %" if 0 < numero < 1 else float(numero)


def leer_formulario(enviado: MultiDict[str, str], valores: Valores) -> None:
    """Pasa a `valores` los campos que trae. Una casilla sin marcar llega como un campo vacío.

    Si alguno está mal, los pasa todos antes de lanzar su error: así no hay que repetirlos.
    """
    problemas = []
    for campo in enviado:
        textos = [texto.strip() for texto in enviado.getlist(campo) if texto.strip()]
        try:
            if campo.partition(".")[0] in _CAMPOS:
                valores[campo] = _valor(campo, textos)
        except ValueError as error:
            valores[campo] = textos[-1]
            problemas.append(f"En «{campo.partition('.')[2] or campo}», {error}.")
    if valores.get("unidades", True) is None:
        problemas.append("Marca al menos una unidad.")
    if valores.get("plazo.descuento_por_dia") and not valores.get("plazo.limite"):
        problemas.append("Para descontar por retraso hace falta la fecha límite.")
    if problemas:
        raise ErrorDeUso(" ".join(problemas))


def _valor(campo: str, textos: list[str]) -> object:
    if campo.startswith("plazo.descuento"):
        texto = textos[-1] if textos else "100" if campo.endswith("maximo") else "0"
        return _porcentaje(numero_escrito(texto.removesuffix("%")))
    if not textos:
        return None
    if campo == "unidades" or campo.startswith("dispensas."):
        return textos
    if campo in ("preguntas", "en_grupo"):
        return textos[-1] == "si"
    if campo.startswith(("puntos.", "pesos.", "descartar")):
        return float(numero_escrito(textos[-1]))
    return textos[-1].replace("T", " ") if campo == "plazo.limite" else textos[-1]


def numero_escrito(texto: str) -> Decimal:
    """Aquí nada llega a mil, así que «6.125» no tiene otra lectura."""
    return a_numero(re.sub(r"([.,]\d{3})\s*$", r"\g<1>0", texto))


def editar(texto: str, antes: Mapping[str, Any], ahora: Mapping[str, Any]) -> str:
    """El texto con solo los valores que han cambiado."""
    cambios = {campo: valor for campo, valor in ahora.items() if valor != antes.get(campo)}
    documento = _documento(texto)
    for campo in cambios:
        if "." not in campo and _escrita(documento, campo) not in documento:
            documento = tomlkit.parse(_con_su_linea(tomlkit.dumps(documento), campo))
    for campo, valor in cambios.items():
        bloque, _, nombre = campo.partition(".")
        if campo == "escala":
            _poner_la_escala(documento, valor)
        elif not nombre:
            _poner(documento, bloque, valor)
        else:
            if _escrita(documento, bloque) not in documento:
                documento[bloque] = tomlkit.table()
            _poner(documento[_escrita(documento, bloque)], nombre, valor)
    return re.sub(r"\n{3,}(?=\[)", "\n\n", tomlkit.dumps(documento)) if cambios else texto


def con_excepcion(
    texto: str, bloque: int | None, estudiante: str, valores: Mapping[str, Any]
) -> str:
    """El texto con esos valores en ese bloque `[[excepcion]]` o, si es `None`, en uno nuevo.

    Un valor `None` se quita, y también el bloque que ya no dice nada.
    """
    documento = _documento(texto)
    bloques = documento.setdefault(_escrita(documento, "excepcion"), tomlkit.aot())
    if bloque is None:
        bloque = len(bloques)
        bloques.append({"estudiante": estudiante})
    for campo, valor in valores.items():
        _poner(bloques[bloque], campo, float(valor) if isinstance(valor, Decimal) else valor)
    if set(map(clave, bloques[bloque])) <= {"estudiante", "motivo"}:
        del bloques[bloque]
    return tomlkit.dumps(documento)


def _documento(texto: str) -> tomlkit.TOMLDocument:
    return tomlkit.parse("\n".join(texto.replace("\xa0", " ").splitlines()) + "\n")


def _con_su_linea(texto: str, nombre: str) -> str:
    """Bajo su ejemplo, o antes de los bloques: tras uno comentado, sería suya al descomentarlo."""
    bloque = re.search(r"(?m)^(#.*\n)*[# ]*\[", texto)
    cabecera = texto[: bloque.start()] if bloque else texto
    ejemplo = re.search(rf"(?m)^# {nombre} = .*\n", cabecera)
    donde = ejemplo.end() if ejemplo else len(cabecera.rstrip("\n")) + bool(cabecera.strip("\n"))
    return f"{texto[:donde]}{nombre} = 0\n{texto[donde:]}"


def _poner_la_escala(documento: Any, nombre: str | None) -> None:
    if not isinstance(bloque := documento.get(_escrita(documento, "escala")), MutableMapping):
        _poner(documento, "escala", nombre)
        return
    for retoque in list(bloque):
        del bloque[retoque]
    _poner(bloque, "nombre", nombre)


def _poner(bloque: Any, nombre: str, valor: object) -> None:
    escrita = _escrita(bloque, nombre)
    if valor is None:
        bloque.pop(escrita, None)
    else:
        bloque[escrita] = int(valor) if isinstance(valor, float) and valor.is_integer() else valor


def _escrita(bloque: Mapping[str, Any], nombre: str) -> str:
    """Los ajustes admiten una clave con otras mayúsculas o con tildes."""
    return (
        nombre
        if nombre in bloque
        else next((c for c in bloque if clave(c) == clave(nombre)), nombre)
    )
