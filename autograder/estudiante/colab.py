"""`autograder iniciar --formato colab`: el curso en un solo cuaderno, con el corrector dentro."""

from __future__ import annotations

import base64
import hashlib
import io
import json
import lzma
import re
import tarfile
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path
from string import Template
from typing import Any

from autograder import disco
from autograder.errores import ErrorDeUso
from autograder.estudiante import kit, preguntas
from autograder.temario import Temario, Unidad

ARCHIVO = "curso.ipynb"
MAXIMO = 8_000_000
"""Caracteres de la celda del corrector. Jupyter no envía al núcleo mensajes de más de 10 MiB."""

Celda = dict[str, Any]

_BIBLIOTECAS = ("numpy", "pandas", "matplotlib", "pytest", "beautifulsoup4")
_MARCA = "cuaderno_unico"
_TITULO = "# @title Prepara el corrector y los datos"
# Al calificar, `autograder` ya está importado: ahí esta celda no descomprime nada.
_CORRECTOR = Template(f"""\
{_TITULO}
import sys

if "autograder" not in sys.modules:

    def _instalar(paquete):
        import base64, io, pathlib, tarfile, tempfile

        carpeta = tempfile.mkdtemp(prefix="autograder-")
        with tarfile.open(fileobj=io.BytesIO(base64.b64decode(paquete))) as archivos:
            for archivo in archivos:
                ruta = pathlib.Path(carpeta, archivo.name)
                ruta.parent.mkdir(parents=True, exist_ok=True)
                ruta.write_bytes(archivos.extractfile(archivo).read())
        sys.path.insert(0, carpeta)
        # Importar una unidad da las funciones de este mismo cuaderno.
        sys.modules.update(dict.fromkeys($unidades, sys.modules["__main__"]))
        print("Listo. Sigue con la celda de abajo.")

    _instalar("$paquete")
    del _instalar  # así `comprobar` no relee esta celda al buscar tus funciones

from autograder.estudiante.cuaderno import comprobar, pista, practicar, progreso""")
_PORTADA = Template("""\
# $titulo

Este cuaderno lo trae todo: las lecciones, los datos y el corrector.

1. **Ejecuta la celda de abajo** con ▶ o con Mayús+Intro, y sigue en orden con las demás.
2. En cada ejercicio, cambia `raise NotImplementedError` por tu código y ejecuta su celda. La
   siguiente, `comprobar($ejemplo)`, te dice si está bien y, si no, por qué.
3. Si te atascas, escribe `pista($ejemplo)` en una celda nueva. `progreso()` muestra cómo vas.

El índice, en el panel de la izquierda, lleva a cada unidad. Las opcionales se pueden saltar.

Cuando vuelvas otro día, tu código seguirá aquí, pero Python lo habrá olvidado. Ejecuta de nuevo
las celdas: en Colab, *Entorno de ejecución → Ejecutar todas*.""")
_APOYO = Template("""\
# Lo que necesitas de «$titulo»

Lo que sigue usa tus funciones de esa unidad. Pega tu código en cada una y ejecuta su celda.""")
_CIERRE = """\
# Tu progreso y tu entrega

La celda de abajo comprueba todas tus funciones. Para entregar, descarga este cuaderno y súbelo tal
cual: en Colab, *Archivo → Descargar → Descargar .ipynb*."""


def lleva_el_corrector(codigo: str) -> bool:
    """Si es el texto de la celda que lo instala."""
    return _TITULO in codigo and "_instalar(" in codigo


def unidades_de(ruta: Path) -> list[str]:
    """Las que trae el cuaderno único; ninguna, si ese archivo es otra cosa."""
    with suppress(ErrorDeUso, OSError):
        codigo = next(t for t in map(_texto, _leer(ruta)["cells"]) if lleva_el_corrector(t))
        return re.findall(r"\w+", "".join(re.findall(r"dict\.fromkeys\((\[.*?\])", codigo)))
    return []


def iniciar(
    destino: Path, temario: Temario, unidades: Sequence[str] = (), con_preguntas: bool = False
) -> Path:
    """Escribe el cuaderno. Si ya existe, le añade las unidades que falten y conserva lo demás."""
    ruta = destino / ARCHIVO
    previo = _leer(ruta) if ruta.exists() else None
    textos = "\n".join(map(_texto, previo["cells"])) if previo else ""
    presentes = {f.unidad for n, f in temario.funciones.items() if f"\ncomprobar({n})" in textos}
    if previo and not presentes and not any(f"def {n}(" in textos for n in temario.funciones):
        raise ErrorDeUso(f"{ruta} es de otro temario: elige otra carpeta.")
    pedidas = temario.elegir(unidades)
    con_pregunta = preguntas.cuales(temario, pedidas if con_preguntas else [], textos)
    nuevo = cuaderno(temario, [*presentes, *pedidas], con_pregunta)
    if previo and previo["metadata"].get(_MARCA, {}).get("huella") != _huella(previo["cells"]):
        _completar(previo, nuevo["cells"], presentes)
        nuevo = previo
    disco.reemplazar(ruta, json.dumps(nuevo, indent=1).encode() + b"\n")
    return ruta


def cuaderno(
    temario: Temario, unidades: Sequence[str], con_pregunta: Collection[str] = ()
) -> dict[str, Any]:
    """El cuaderno con esas unidades y, sin su lección, las funciones anteriores que usan."""
    incluidas = temario.con_las_que_usan(unidades)
    celdas = []
    for unidad in incluidas:
        celdas += _celdas_de(unidad, temario, unidad in unidades)
        textos = preguntas.textos_de_cuaderno(unidad, temario) if unidad in con_pregunta else {}
        celdas += [_celda("markdown", nombre, texto, unidad) for nombre, texto in textos.items()]
    # Esas funciones ya están definidas más arriba. Con `as` se deja la importación, que funciona.
    importacion = rf"(?m)^from ({'|'.join(incluidas)}) import (?!.*\bas\b)(\([^)]*\)|.*)\n?"
    for celda in (celda for celda in celdas if celda["cell_type"] == "code"):
        celda["source"] = re.sub(importacion, "", _texto(celda)).strip("\n")
    primera = min(
        (u for n, u in temario.unidades.items() if n in unidades), key=lambda u: u.opcional
    )
    celdas = [
        _celda("markdown", "portada", _portada(temario, primera)),
        _celda_del_corrector(temario, incluidas),
        *(celda for celda in celdas if celda["source"]),
        _celda("markdown", "entrega", _CIERRE),
        _celda("code", "progreso", "progreso()"),
    ]
    metadatos = {
        "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
        "colab": {"provenance": [], "toc_visible": True},
        _MARCA: {"version": 1, "huella": _huella(celdas)},
    }
    return {"cells": celdas, "metadata": metadatos, "nbformat": 4, "nbformat_minor": 5}


def _portada(temario: Temario, primera: Unidad) -> str:
    portada = _PORTADA.substitute(titulo=temario.titulo, ejemplo=primera.funciones[0])
    paquetes = " ".join(map(json.dumps, [*_BIBLIOTECAS, *temario.dependencias]))
    return f"{portada}\n\nFuera de Colab puede faltar alguna biblioteca: `%pip install {paquetes}`."


def textos_propios(temario: Temario) -> list[str]:
    """Los que el cuaderno puede traer además de las lecciones, lleve las unidades que lleve."""
    unidades = temario.unidades.values()
    apoyos = [_APOYO.substitute(titulo=unidad.titulo) for unidad in unidades]
    return [*(_portada(temario, unidad) for unidad in unidades), *apoyos, _CIERRE]


def _celdas_de(unidad: str, temario: Temario, con_leccion: bool) -> list[Celda]:
    celdas = []
    if not con_leccion:
        texto = _APOYO.substitute(titulo=temario.unidades[unidad].titulo)
        celdas.append(_celda("markdown", f"apoyo-{unidad}", texto, unidad))
    for celda in json.loads(temario.plantilla(unidad, "ipynb"))["cells"]:
        tipo, nombre = celda["cell_type"], celda["id"]
        papel = nombre.partition("-")[0]
        es_definicion = tipo == "code" and papel in ("celda", "solucion")
        if papel not in ("preparacion", "progreso") and (con_leccion or es_definicion):
            nombre = nombre if papel in ("solucion", "comprobar") else f"{nombre}-{unidad}"
            celdas.append(celda | _celda(tipo, nombre, _texto(celda), unidad))
    return celdas


def _celda(tipo: str, nombre: str, texto: str, unidad: str = "") -> Celda:
    # Jupyter guarda el identificador en la celda; Colab, en sus metadatos.
    nombre = nombre[:64]
    metadatos = {"id": nombre} | ({"unidad": unidad} if unidad else {})
    celda = {"cell_type": tipo, "id": nombre, "metadata": metadatos, "source": texto}
    return celda | ({"outputs": [], "execution_count": None} if tipo == "code" else {})


def _celda_del_corrector(temario: Temario, unidades: list[str]) -> Celda:
    contenido = io.BytesIO()
    archivos = kit.corrector(temario, unidades) | kit.archivos_de_datos(temario, unidades)
    archivos |= temario.modulos(unidades)
    with tarfile.open(fileobj=contenido, mode="w") as paquete:
        for nombre, datos in sorted(archivos.items()):
            ficha = tarfile.TarInfo(nombre)
            ficha.size = len(datos)
            paquete.addfile(ficha, io.BytesIO(datos))
    comprimido = base64.b64encode(lzma.compress(contenido.getvalue())).decode()
    if len(comprimido) > MAXIMO:
        raise ErrorDeUso(
            f"El corrector y los datos ocupan {len(comprimido) // 1000} kB, y en un cuaderno caben "
            f"{MAXIMO // 1000}. Reparte menos unidades o menos datos, o usa --formato ipynb."
        )
    codigo = _CORRECTOR.substitute(unidades=json.dumps(unidades), paquete=comprimido)
    celda = _celda("code", "corrector", codigo)
    celda["metadata"] |= {"cellView": "form", "jupyter": {"source_hidden": True}}
    return celda


def _leer(ruta: Path) -> dict[str, Any]:
    try:
        leido = json.loads(ruta.read_bytes())
        if any(lleva_el_corrector(_texto(celda)) for celda in leido["cells"]):
            return {"metadata": {}, **leido}
    except (ValueError, KeyError, TypeError):
        pass
    raise ErrorDeUso(f"{ruta} ya existe y no es un cuaderno del curso: elige otra carpeta.")


def _completar(previo: dict[str, Any], deseadas: list[Celda], presentes: set[str]) -> None:
    """Pone al día el corrector e intercala las unidades y las preguntas nuevas. No toca más."""
    celdas = previo["cells"]
    sitio, escrito = len(celdas), "\n".join(map(_texto, celdas))
    for deseada in reversed(deseadas):
        unidad = deseada["metadata"].get("unidad")
        iguales = [i for i, celda in enumerate(celdas) if _es_la_misma(celda, deseada)]
        if iguales:
            sitio = min(sitio, iguales[0])
        elif unidad and (unidad not in presentes or _es_una_pregunta_nueva(deseada, escrito)):
            celdas.insert(sitio, dict(deseada))
            if previo.get("nbformat_minor", 0) < 5:  # hasta esa versión, una celda no lleva `id`
                del celdas[sitio]["id"]
    for celda in celdas:
        if lleva_el_corrector(_texto(celda)):
            celda["source"] = next(d["source"] for d in deseadas if d["id"] == "corrector")


def _es_una_pregunta_nueva(celda: Celda, escrito: str) -> bool:
    papel, _, unidad = celda["id"].partition("-")
    return papel in ("pregunta", "respuesta") and preguntas.titulo(unidad) not in escrito


def _es_la_misma(celda: Celda, deseada: Celda) -> bool:
    papel, _, funcion = deseada["id"].partition("-")
    return deseada["id"] in (celda.get("id"), celda.get("metadata", {}).get("id")) or (
        papel == "solucion" and f"def {funcion}(" in _texto(celda)
    )


def _texto(celda: Celda) -> str:
    return "".join(celda["source"])


def _huella(celdas: list[Celda]) -> str:
    return hashlib.sha256(json.dumps(list(map(_texto, celdas))).encode()).hexdigest()
