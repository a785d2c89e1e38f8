"""Saca los hechos de una carpeta de la versión 1, y guarda una copia de lo que sustituye.

Hay dos formas. La primera solo tiene `notas.csv` y `estudiantes/`: de cada entrega queda su
resultado. La segunda añade `intentos.json`, `acta.json` y los archivos de cada intento.
"""

from __future__ import annotations

import json
import shutil
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from itertools import zip_longest
from pathlib import Path
from typing import Any

from autograder.docente.calificacion.ajustes import AJUSTES
from autograder.docente.calificacion.salida import INTERNA, PRODUCTOS
from autograder.docente.decisiones.archivo import leer_archivos
from autograder.docente.personas import CANVAS, MOODLE, Persona
from autograder.docente.recepcion.estado_moodle import Estado
from autograder.docente.recepcion.hoja_moodle import leer_hoja
from autograder.docente.tarea.hechos import (
    HEREDADO,
    Casilla,
    Descarga,
    Envio,
    Hoja,
    Legado,
    Opciones,
    Participante,
    Paso,
    Recibida,
    Tarea,
)
from autograder.docente.tarea.notas_antiguas import (
    FICHA,
    FilaAntigua,
    escala_de,
    leer_filas,
    lista_de,
)
from autograder.errores import ErrorDeUso
from autograder.texto import a_texto

COPIA = f"{INTERNA}/version_1"
_INTENTOS, _USADOS = f"{INTERNA}/intentos.json", f"{INTERNA}/ajustes_usados.toml"
_RETIRADOS = (_INTENTOS, _USADOS, FICHA, f"{INTERNA}/con--*")


def leer(carpeta: Path) -> Tarea:
    """La tarea de esa carpeta; vacía si nunca se calificó en ella."""
    filas = leer_filas(carpeta) if (carpeta / "notas.csv").exists() else []
    con_intentos = (carpeta / _INTENTOS).exists()
    if not filas and not con_intentos:
        return Tarea()
    ultimo = Paso(
        funciones=next((tuple(f.funciones) for f in filas if f.funciones), None),
        escala=escala_de(carpeta, filas),
        notas={fila.nota.persona.estudiante: fila.nota for fila in filas},
    )
    marcas = {ruta.name.removeprefix("con--") for ruta in carpeta.glob(f"{INTERNA}/con--*")}
    tajantes = tuple(d.id for archivo in leer_archivos(carpeta) for d in archivo.decisiones)
    legado, hoja = Legado(0, tajantes=tajantes), _hoja_devuelta(carpeta)
    propios = (_INTENTOS, AJUSTES, f"{INTERNA}/semilla.json")
    if not marcas and not any((carpeta / propio).exists() for propio in propios):
        return Tarea((ultimo,), replace(legado, pasos=1))  # es la de un curso de nbgrader
    opciones = _opciones(carpeta, "ajustes" in marcas)
    if con_intentos:
        try:
            registro = json.loads((carpeta / _INTENTOS).read_bytes())
            if registro["version"] != 1:
                raise ValueError
            pasos = _de_los_intentos(registro, hoja)
            legado = replace(
                legado,
                ronda=min((e["ronda"] for e in _envios(registro)), default=0),
                excepciones=dict(registro["excepciones"]),
                ajenas=tuple(registro["ajenas"]),
            )
            if "unidades" in marcas:
                opciones = replace(opciones, unidades=tuple(registro["unidades"]))
        except (ValueError, KeyError, TypeError, AttributeError, ArithmeticError):
            raise ErrorDeUso(
                f"{carpeta / _INTENTOS} está dañado. Restáuralo, o bórralo para quedarte solo con "
                "el intento que cuenta de cada estudiante."
            ) from None
    else:
        pasos = _de_las_notas(filas, hoja)
        legado = replace(
            legado, sin_ajustes="ajustes" in marcas and not (carpeta / _USADOS).exists()
        )
    lista = lista_de(filas) if "lista" in marcas else None
    de_canvas = {
        nota.persona.id_plataforma: nota.nota
        for nota in (fila.nota for fila in filas)
        if nota.persona.plataforma == CANVAS and nota.nota is not None
    }
    pasos.append(replace(ultimo, opciones=opciones, lista=lista, subidas=de_canvas))
    return Tarea(tuple(pasos), replace(legado, pasos=len(pasos)))


def copiar(carpeta: Path) -> None:
    """Deja en `COPIA` los archivos que la versión 2 va a reescribir o a retirar."""
    if (carpeta / COPIA).exists():
        return
    borrador = carpeta / f"{COPIA}.a_medias"
    shutil.rmtree(borrador, ignore_errors=True)
    (borrador / INTERNA).mkdir(parents=True)
    for ruta in (r for patron in (*PRODUCTOS, AJUSTES, *_RETIRADOS) for r in carpeta.glob(patron)):
        copia = shutil.copytree if ruta.is_dir() else shutil.copy2
        copia(ruta, borrador / ruta.relative_to(carpeta))
    borrador.rename(carpeta / COPIA)


def retirar(carpeta: Path) -> None:
    """Borra los archivos de la versión 1 cuyo contenido ya está en `tarea.json`."""
    for ruta in [ruta for patron in _RETIRADOS for ruta in carpeta.glob(patron)]:
        ruta.unlink()


def _opciones(carpeta: Path, con_otro_archivo: bool) -> Opciones:
    """Los ajustes de la última ejecución. Si eran los de la carpeta, se notará si se editaron."""
    suyos = a_texto((carpeta / AJUSTES).read_bytes()) if (carpeta / AJUSTES).exists() else ""
    usados = a_texto((carpeta / _USADOS).read_bytes()) if (carpeta / _USADOS).exists() else suyos
    con_otros = con_otro_archivo and usados != suyos
    return Opciones(usados, suyos if con_otro_archivo else usados, con_otros=con_otros)


def _hoja_devuelta(carpeta: Path) -> Hoja | None:
    """Lo único que queda de la última hoja de Moodle es la que se escribió para subir."""
    with suppress(ErrorDeUso, FileNotFoundError):
        return leer_hoja(carpeta / "subir" / "moodle.csv")
    return None


def _de_las_notas(filas: list[FilaAntigua], hoja: Hoja | None) -> list[Paso]:
    entregas = []
    for fila in (fila for fila in filas if fila.nota.pagina):
        quien = fila.nota.persona
        autor = Persona(quien.nombre, estudiante=quien.estudiante)
        # Una entrega suelta también lleva número, si se unió a una fila de la hoja.
        if quien.plataforma != MOODLE or quien.estudiante.endswith(f"_{quien.id_plataforma}"):
            autor = replace(autor, plataforma=quien.plataforma, id_plataforma=quien.id_plataforma)
        envio = Envio(HEREDADO, resultado=json.dumps(fila.resultado), dias=fila.dias)
        entregas.append(Recibida(autor, (envio,)))
    subidas = {}
    if hoja:
        con_nota = {f.nota.persona.id_plataforma for f in filas if f.nota.nota is not None}
        subidas = {n: nota for n, nota in _notas_de(hoja).items() if n in con_nota}
        sin_las_nuestras = {n: replace(hoja.participantes[n], casilla=None) for n in subidas}
        hoja = replace(hoja, participantes=hoja.participantes | sin_las_nuestras)
    return [Paso(descarga=Descarga(tuple(entregas)), hoja=hoja, subidas=subidas)]


def _notas_de(hoja: Hoja) -> dict[str, Decimal]:
    casillas = {numero: quien.casilla for numero, quien in hoja.participantes.items()}
    return {n: c.nota for n, c in casillas.items() if c and c.nota is not None}


def _envios(registro: dict[str, Any]) -> list[dict[str, Any]]:
    return [envio for autor in registro["autores"].values() for envio in autor["envios"]]


def _de_los_intentos(registro: dict[str, Any], hoja: Hoja | None) -> list[Paso]:
    """Un paso con el primer intento de cada uno, otro con el segundo…, y después sus notas."""
    todos = {numero: _participante(numero, p) for numero, p in registro["participantes"].items()}
    autores, pasos = list(registro["autores"].values()), []
    for envios in zip_longest(*(autor["envios"] for autor in autores)):
        suyos = [(autor, envio) for autor, envio in zip(autores, envios, strict=True) if envio]
        fechados = {
            numero: replace(
                todos[numero], fecha=_fecha(marca["fecha"]), estado=_estado(marca, envio)
            )
            for _, envio in suyos
            for numero, marca in envio["marcas"].items()
        }
        descarga = Descarga(tuple(_recibida(*par) for par in suyos), registro["tarea"])
        pasos.append(Paso(descarga=descarga, hoja=Hoja(fechados) if fechados else None))
    for notas in zip_longest(*registro["subidas"].values()):
        escritas = zip(registro["subidas"], notas, strict=True)
        pasos.append(Paso(subidas={numero: Decimal(nota) for numero, nota in escritas if nota}))
    if hoja:
        pasos.append(Paso(subidas=_notas_de(hoja)))
        for numero, quien in hoja.participantes.items():
            persona = todos.get(numero, quien).persona  # la hoja devuelta no lleva la sección
            todos[numero] = replace(quien, persona=persona, casilla=None)
    hoja = hoja or Hoja({})
    for numero, (nota, maxima, cuando, *_) in registro["manuales"].items():
        casilla = Casilla(Decimal(nota), datetime.fromisoformat(cuando) if cuando else None)
        todos[numero] = replace(todos.get(numero) or _participante(numero, {}), casilla=casilla)
        hoja = replace(hoja, maxima=Decimal(maxima))
    return [*pasos, Paso(hoja=replace(hoja, participantes=todos))] if todos else pasos


def _recibida(autor: dict[str, Any], envio: dict[str, Any]) -> Recibida:
    persona = Persona(**{dato: valor for dato, valor in autor.items() if dato != "envios"})
    nuevo = Envio(
        envio["huella"],
        fecha=None if envio["marcas"] else _fecha(envio["fecha"]),
        tarde=envio["tarde"],
        avisos=tuple(envio["avisos"]),
        causa=envio["causa"],
        resultado=json.dumps(envio["resultado"]) if envio["huella"] == HEREDADO else "",
        dias=envio["dias"],
    )
    return Recibida(persona, (nuevo,))


def _participante(numero: str, datos: dict[str, Any]) -> Participante:
    codigos, secciones, grupos = (
        (datos[dato],) if datos.get(dato) else () for dato in ("codigo", "seccion", "grupo")
    )
    nombre, correo = datos.get("nombre", ""), datos.get("correo", "")
    persona = Persona(nombre, codigos, correo, secciones, grupos, MOODLE, numero)
    return Participante(persona, Estado(prorroga=_fecha(datos.get("prorroga"))))


def _estado(marca: dict[str, Any], envio: dict[str, Any]) -> Estado:
    return Estado(
        borrador=envio["borrador"],
        con_plazo=marca["segundos"] is not None,
        retraso=marca["segundos"] or 0,
        precision=marca["precision"],
        prorroga=_fecha(marca["prorroga"]),
    )


def _fecha(guardada: dict[str, str] | None) -> datetime | None:
    return datetime.fromisoformat(guardada["instante"]) if guardada else None
