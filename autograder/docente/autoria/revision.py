"""Prueba una unidad con el corrector antes de que llegue a nadie.

La solución y las alternativas deben ganar todos los puntos; las plantillas, ninguno; y cada error
conocido debe perder alguno.
"""

from __future__ import annotations

import ast
import re
import sys
from collections.abc import Iterator
from contextlib import closing
from functools import partial

from autograder.correccion.corrector import Corrector
from autograder.correccion.pruebas import pruebas_de
from autograder.docente.autoria import catalogo, fuentes, sinteticas, soluciones
from autograder.docente.autoria.catalogo import Variante
from autograder.docente.autoria.erratas import culpando, rechazar
from autograder.entrega.archivos import Archivos
from autograder.entrega.trabajo import Trabajo
from autograder.resultado import ResultadoFuncion
from autograder.temario import Temario
from autograder.temario.modulos import importar
from autograder.texto import enumerar
from autograder.trabajador.plan import bibliotecas_de
from autograder.trabajador.procesos import Lanzador
from autograder.trabajador.transporte import Remoto
from autograder.valores import como_json

_SEMILLAS = (soluciones.SEMILLA_PUBLICA, 1, 2, 3)


def revisar_casos(unidad: str, temario: Temario) -> None:
    """Exige que cada función tenga casos, que se puedan comparar y que dependan solo de `rng`."""
    ruta = fuentes.archivo(unidad, "casos.py", temario)
    for funcion in temario.unidades[unidad].funciones:
        lugar = fuentes.linea_con(ruta, rf"^def {funcion}\b")
        with culpando(lugar, temario):
            if not ruta.exists() or not hasattr(importar(ruta, temario), funcion):
                rechazar(
                    _definicion(funcion, temario),
                    f"{funcion} no tiene casos. Escribe en {ruta} una función {funcion}(rng) que "
                    "devuelva una lista de caso(…).",
                )
            casos = [soluciones.generar(semilla, funcion, temario) for semilla in _SEMILLAS]
            textos = [como_json(suyos.a_json()) for suyos in casos]
            otra_vez = soluciones.generar.__wrapped__(_SEMILLAS[0], funcion, temario)
        if como_json(otra_vez.a_json()) != textos[0]:
            rechazar(lugar, "los casos cambian con la misma semilla: saca todo el azar de rng.")
        if any(list(suyos.grupos) != list(casos[0].grupos) for suyos in casos):
            rechazar(lugar, "los grupos cambian con la semilla: deben ser siempre los mismos.")
        if "veces" in (parametros := temario.funciones[funcion].parametros):
            if any(
                c.veces != 1 and "veces" not in c.por_nombre(parametros) for c in casos[0].todos
            ):
                rechazar(lugar, "veces es una opción de caso(…): pasa tu argumento por posición.")
        if (puntos := casos[0].puntos) is not None:
            if not isinstance(puntos, int | float) or not 0 < puntos < float("inf"):
                rechazar(lugar, "puntos debe ser un número mayor que cero.")


def problemas(unidad: str, temario: Temario, lanzador: Lanzador) -> Iterator[str]:
    """Lo que el autor debe arreglar en la unidad, cada cosa con su archivo y su línea."""
    datos = temario.unidades[unidad]
    resueltas = {f"{u}.py": fuentes.leccion(u, temario).encode() for u in [*datos.usa, unidad]}
    plantilla = resueltas | {f"{unidad}.py": temario.plantilla(unidad, "py").encode()}
    distintos_en_el_kit: list[Variante] = []
    for funcion in datos.funciones:
        probar = partial(_probar, funcion, temario, lanzador)
        lugar, pruebas = _definicion(funcion, temario), pruebas_de(funcion, temario)
        if mal := next(
            (r for s in _SEMILLAS if (r := probar(resueltas, s)).estado != "bien"), None
        ):
            yield f"{lugar}: la solución {_no_pasa(mal)} Corrige una de las dos."
            continue
        puntos = temario.publicos(funcion).puntos
        if puntos and abs(puntos - sum(prueba.puntos for prueba in pruebas)) > 1e-9:
            yield (
                f"{pruebas[0].lugar}: los puntos de {funcion} son los de sus comprobaciones. "
                "Quita los de su Casos(…)."
            )
        if probar(plantilla).puntos:
            yield f"{lugar}: la plantilla ya gana puntos. Deja más código dentro de la solución."
        firma = ", ".join(temario.funciones[funcion].parametros)
        rota = Variante(unidad, funcion, "", f"def {funcion}({firma}):\n    return _sin_definir")
        notas = probar(sinteticas.entrega_minima(rota, temario)).comprobaciones
        for prueba in (p for p, nota in zip(pruebas, notas, strict=True) if nota.puntos):
            yield f"{prueba.lugar}: da puntos a una función rota. Haz que juzgue lo que devuelve."
        for clase, variante in _variantes(funcion, temario):
            if motivo := _pega(variante, clase, temario, lanzador, distintos_en_el_kit):
                yield f"{_entrada(variante, clase, temario)}: {motivo}"
    if distintos_en_el_kit:
        nombres = enumerar(dict.fromkeys(variante.nombre for variante in distintos_en_el_kit))
        print(
            f"{_entrada(distintos_en_el_kit[0], 'errores', temario)}: la nota no cambia con la "
            f"semilla, pero el kit anuncia otros puntos parciales para {nombres}. Para que "
            "coincidan, haz que cada grupo de casos delate un error siempre, o nunca.",
            file=sys.stderr,
        )


def _variantes(funcion: str, temario: Temario) -> Iterator[tuple[str, Variante]]:
    catalogos = {"alternativas": catalogo.alternativas, "errores": catalogo.errores}
    for clase, leer in catalogos.items():
        yield from ((clase, variante) for variante in leer(temario) if variante.funcion == funcion)


def _pega(
    variante: Variante,
    clase: str,
    temario: Temario,
    lanzador: Lanzador,
    distintos_en_el_kit: list[Variante],
) -> str | None:
    nombre = variante.nombre
    try:
        arbol = ast.parse(variante.codigo)
    except SyntaxError as error:
        return f"el código de {nombre} no es Python válido: corrige «{(error.text or '').strip()}»."
    if variante.funcion not in {getattr(n, "name", getattr(n, "id", "")) for n in ast.walk(arbol)}:
        return f"el código de {nombre} debe definir {variante.funcion}."
    archivos = sinteticas.entrega_minima(variante, temario)
    trabajo = Trabajo(Archivos(archivos), temario)
    maximo = sum(prueba.puntos for prueba in pruebas_de(variante.funcion, temario))
    with closing(Remoto(lanzador, bibliotecas_de(trabajo, [variante.funcion]))) as transporte:
        en_el_kit, *al_calificar = puntos = [
            _corrector(trabajo, transporte, semilla).puntos(variante.funcion)
            for semilla in _SEMILLAS
        ]
    if clase == "alternativas":
        for semilla in (s for s, suyos in zip(_SEMILLAS, puntos, strict=True) if suyos < maximo):
            resultado = _probar(variante.funcion, temario, lanzador, archivos, semilla)
            return f"la alternativa {nombre} {_no_pasa(resultado)} Corrige una de las dos."
    elif maximo in puntos:
        cuando = " con alguna semilla" if min(puntos) < maximo else ""
        return (
            f"el error {nombre} gana todos los puntos{cuando}. "
            "Si es una respuesta correcta, pásalo a alternativas.toml; si no, añade un caso que lo "
            "delate con cualquier semilla."
        )
    elif len(set(al_calificar)) > 1:
        return (
            f"los puntos del error {nombre} cambian con la semilla. Haz que no dependan del azar."
        )
    elif en_el_kit != al_calificar[0]:
        distintos_en_el_kit.append(variante)
    return None


def _corrector(trabajo: Trabajo, transporte: Remoto, semilla: int) -> Corrector:
    """El de un kit, con la semilla pública; con otra, el de una clase, sin prestar nada."""
    if semilla == soluciones.SEMILLA_PUBLICA:
        return Corrector(trabajo, transporte)
    secretos, fijos = (
        partial(soluciones.generar, cual, temario=trabajo.temario)
        for cual in (semilla, soluciones.SEMILLA_FIJA)
    )
    if semilla == soluciones.SEMILLA_FIJA:
        return Corrector(trabajo, transporte, secretos)
    return Corrector(trabajo, transporte, secretos, casos_fijos=fijos)


def _probar(
    funcion: str,
    temario: Temario,
    lanzador: Lanzador,
    archivos: dict[str, bytes],
    semilla: int = soluciones.SEMILLA_PUBLICA,
) -> ResultadoFuncion:
    with closing(Remoto(lanzador)) as transporte:
        corrector = _corrector(Trabajo(Archivos(archivos), temario), transporte, semilla)
        return corrector.resultado([funcion]).funciones[funcion]


def _no_pasa(resultado: ResultadoFuncion) -> str:
    etiqueta = next((c.etiqueta for c in resultado.comprobaciones if c.puntos < c.maximo), "")
    return f"no pasa la comprobación «{etiqueta}» ({' '.join(resultado.mensaje.split())})."


def _definicion(funcion: str, temario: Temario) -> str:
    leccion = temario.carpeta / f"{temario.funciones[funcion].unidad}.py"
    return fuentes.linea_con(leccion, rf"^def {funcion}\b")


def _entrada(variante: Variante, clase: str, temario: Temario) -> str:
    ruta = fuentes.archivo(variante.unidad, f"{clase}.toml", temario)
    nombre = rf"(^|\.) *{re.escape(variante.nombre)} *[]=]"
    return fuentes.linea_con(ruta, rf"^\[{variante.funcion}\b", nombre)
