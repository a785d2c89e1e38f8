"""`autograder iniciar`: el kit del estudiante, con ejercicios, datos y corrector."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterator, Sequence
from importlib.metadata import version
from pathlib import Path
from string import Template
from typing import Any

from autograder import __version__, disco
from autograder.errores import ErrorDeUso
from autograder.estudiante import carpetas, preguntas
from autograder.temario import PUBLICO, Temario
from autograder.temario.modulos import con_sus_apoyos

_PAQUETE = PUBLICO.parents[1]
_MOLDES = Path(__file__).with_name("moldes")
_PARA_CUADERNOS = ("jupyterlab>=4.2", "ipywidgets>=7.7")
_EMPEZAR = {
    "py": """\
Abre `ejercicios/{unidad}.py` con tu editor, lee la lección y cambia cada
`raise NotImplementedError` por tu código. Deja en marcha `autograder comprobar --vigilar`: cada vez
que guardes verás qué está bien y, si algo falla, por qué. Los experimentos de la lección se ven con
`python ejercicios/{unidad}.py`, desde otra terminal.""",
    "ipynb": """\
Escribe `jupyter lab ejercicios`, abre `{unidad}.ipynb` y ejecuta sus celdas en orden, con
Mayús+Intro. Cambia cada `raise NotImplementedError` por tu código: la celda siguiente te dice si
está bien y, si no, por qué. Guarda cada cuaderno antes de pasar a otro.""",
}


def archivos_de(paquete: Path) -> Iterator[tuple[str, bytes]]:
    """Los de un paquete instalado, salvo los del docente."""
    for ruta in sorted(paquete.rglob("*")):
        partes = ruta.relative_to(paquete.parent).parts
        if ruta.is_file() and not any(
            p == "docente" or p.startswith((".", "__py")) for p in partes
        ):
            yield "/".join(partes), ruta.read_bytes()


def archivos_de_datos(temario: Temario, unidades: Sequence[str] = ()) -> dict[str, bytes]:
    """La carpeta `datos/`, sin los archivos que son solo de otras unidades."""
    ajenos = {f"datos/{n}" for unidad in temario.unidades.values() for n in unidad.datos}
    ajenos -= {
        f"datos/{n}" for u in unidades or temario.unidades for n in temario.unidades[u].datos
    }
    return {n: contenido for n, contenido in temario.archivos_de_datos().items() if n not in ajenos}


def corrector(temario: Temario, unidades: Sequence[str] = ()) -> dict[str, bytes]:
    """El paquete `autograder` del estudiante, con la parte pública de esas unidades o de todas."""
    dentro = carpetas.TEMARIO
    archivos = {n: d for n, d in archivos_de(_PAQUETE) if not n.startswith(dentro)}
    claves = ("titulo", "dependencias", "propio", "experimentos_retirados")
    portada = {c: getattr(temario, c) for c in claves} | {"pandas": _pandas(temario)}
    archivos[f"{dentro}/temario.toml"] = "".join(
        f"{clave} = {json.dumps(valor, ensure_ascii=False)}\n" for clave, valor in portada.items()
    ).encode()
    for unidad in unidades or temario.unidades:
        publicos = sorted((temario.carpeta / unidad).glob("publico/*.json"))
        for ruta in [*con_sus_apoyos(temario.comprobaciones(unidad)), *publicos]:
            if ruta.is_relative_to(temario.carpeta):
                nombre = ruta.relative_to(temario.carpeta).as_posix()
                archivos[f"{dentro}/{nombre}"] = ruta.read_bytes()
        if unidad in temario.preguntas:  # sin su respuesta, que está en el mismo archivo
            pregunta = json.dumps(temario.preguntas[unidad], ensure_ascii=False)
            archivos[f"{dentro}/{unidad}/unidad.toml"] = f"pregunta = {pregunta}\n".encode()
    return archivos


def _pandas(temario: Temario) -> int:
    """La versión con que se califica: la de aquí, salvo que esto ya sea un kit."""
    return temario.pandas or int(version("pandas").partition(".")[0])


def contenido(
    formato: str, temario: Temario, unidades: Sequence[str] = (), con_pregunta: Collection[str] = ()
) -> dict[str, bytes]:
    """Todos los archivos de un kit con esas unidades, o con todas."""
    elegidas = [temario.unidades[nombre] for nombre in unidades or temario.unidades]
    archivos = {
        f"{carpetas.EJERCICIOS}/{u.nombre}.{formato}": (
            preguntas.plantilla_con_pregunta(u.nombre, formato, temario)
            if u.nombre in con_pregunta
            else temario.plantilla(u.nombre, formato)
        ).encode()
        for u in elegidas
    }
    archivos |= {f"{carpetas.EJERCICIOS}/{n}": d for n, d in temario.modulos(unidades).items()}
    datos = archivos_de_datos(temario, unidades)
    primera = min(elegidas, key=lambda unidad: unidad.opcional)
    otras = [*(_PARA_CUADERNOS if formato == "ipynb" else ()), *temario.dependencias]
    valores = {
        "version": __version__,
        "titulo": temario.titulo,
        "unidad": primera.nombre,
        "funcion": primera.funciones[0],
        "empezar": _EMPEZAR[formato].format(unidad=primera.nombre),
        "unidades": "\n".join(
            f"- `{u.nombre}`: {u.titulo}{' (opcional, sin puntos)' if u.opcional else ''}"
            for u in elegidas
        ),
        "pandas": _pandas(temario),
        "otras": "".join(f"\n    {json.dumps(dependencia)}," for dependencia in otras),
        "paquetes": json.dumps(["autograder", "datos"] if datos else ["autograder"]),
    }
    for molde in sorted(_MOLDES.glob("*.molde")):
        archivos[molde.stem] = Template(molde.read_text("utf-8")).substitute(valores).encode()
    return archivos | datos | corrector(temario, unidades)


def iniciar(
    destino: Path,
    formato: str,
    temario: Temario,
    unidades: Sequence[str] = (),
    con_preguntas: bool = False,
) -> list[str]:
    """Escribe el kit y devuelve los archivos que dejó como estaban por tener trabajo de alguien.

    Con `unidades`, reparte esas y las que el kit ya tuviera. La que ya traía su pregunta escrita
    la conserva.
    """
    if (destino / "autograder" / "docente").exists() or (destino / "temario.toml").exists():
        raise ErrorDeUso(f"{destino} tiene las soluciones: elige otra carpeta para el kit.")
    anterior = Temario(destino / carpetas.TEMARIO)
    if anterior.unidades and anterior.propio and not temario.propio:
        raise ErrorDeUso(
            f"El kit de {destino} es del temario «{anterior.titulo}»: indica su carpeta con "
            "--temario."
        )
    pedidas = temario.elegir(unidades)
    tiene = {ruta.stem for ruta in destino.glob(f"{carpetas.EJERCICIOS}/*")} | {*anterior.unidades}
    unidades = [nombre for nombre in temario.unidades if nombre in pedidas or nombre in tiene]
    lecciones = (r for r in destino.glob(f"{carpetas.EJERCICIOS}/*") if r.stem in temario.preguntas)
    ya_escrito = "".join(disco.leer_texto(ruta) for ruta in lecciones if ruta.is_file())
    con_pregunta = preguntas.cuales(temario, pedidas if con_preguntas else [], ya_escrito)
    conservados = disco.escribir_sin_pisar(
        destino,
        contenido(formato, temario, unidades, con_pregunta),
        destino / carpetas.MANIFIESTO,
        retirar="autograder/",
    )
    if temario.propio or unidades != list(temario.unidades):
        carpetas.confiar_en(anterior.carpeta)
    return conservados


def repartir(destino: Path, tarea: Any, unidades: Sequence[str] = ()) -> list[str]:
    """Como `iniciar`, con un `TemarioDeCuadernos`: sus cuadernos y sus datos, sin corrector."""
    fuente = tarea.carpeta if tarea.carpeta.is_dir() else tarea.carpeta.parent
    if fuente.is_relative_to(destino.resolve()):
        raise ErrorDeUso(f"{destino} tiene las soluciones: elige otra carpeta para la tarea.")
    manifiesto = destino / disco.PRIVADA / "reparto.json"
    return disco.escribir_sin_pisar(destino, tarea.reparto(unidades), manifiesto)
