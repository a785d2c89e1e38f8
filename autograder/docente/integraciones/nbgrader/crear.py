"""`autograder curso`: escribe un curso de nbgrader, o añade la tarea a uno que ya existe."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from nbgrader.coursedir import CourseDirectory

from autograder import disco
from autograder.docente.calificacion.ajustes import AJUSTES
from autograder.docente.confianza import CURSO, dar_por_propia
from autograder.docente.integraciones.nbgrader.curso import abrir_libro, cargar_curso
from autograder.docente.integraciones.nbgrader.enlace import enlazado, enlazar
from autograder.docente.integraciones.nbgrader.fuentes import fuente
from autograder.docente.tarea.cursos import CONFIGURACION, LIBRO_DEL_CURSO
from autograder.errores import ErrorDeUso
from autograder.estudiante import kit
from autograder.temario import Temario
from autograder.texto import enumerar

_CURSO_NUEVO = """\
from pathlib import Path

c = get_config()  # noqa: F821

# Los estudiantes necesitan estos dos valores en su propio nbgrader_config.py.
c.CourseDirectory.course_id = "cuesta_abajo"
c.Exchange.root = str(Path(__file__).resolve().parent / "intercambio")
"""
_ENGANCHE = """
# Cuesta Abajo corrige sus propios cuadernos y no toca el resto. Deja este bloque al final.
from autograder.docente.integraciones.nbgrader.configuracion import configurar  # noqa: E402

configurar(get_config())  # noqa: F821
"""
_YA_ENGANCHADO = re.compile(rb"autograder\.docente\.(integraciones\.nbgrader|curso)")
"""La segunda ruta es la que escribía la versión 1.0."""


def crear_curso(
    raiz: Path,
    tarea: str | None,
    preguntas: bool = False,
    temario: Temario | None = None,
    unidades: Sequence[str] = (),
) -> str:
    """Escribe esas unidades, o las no opcionales. Devuelve lo que hay que contar al docente.

    Sin `tarea`, hace una por unidad. Sin `temario`, usa el que ya tuviera el curso.
    """
    if tarea is not None and not re.fullmatch(r"[A-Za-z0-9][\w-]*", tarea, re.ASCII):
        raise ErrorDeUso("El nombre de la tarea solo admite letras sin tilde, cifras, «-» y «_».")
    raiz, manifiesto = raiz.resolve(), raiz / disco.PRIVADA / "curso.json"
    escritos = disco.leer_estado(manifiesto)
    if temario:
        _exigir_un_solo_temario(raiz, escritos, temario)
    temario = temario or enlazado(raiz)
    unidades = [u for u in temario.elegir(unidades) if unidades or not temario.unidades[u].opcional]
    if not unidades:
        raise ErrorDeUso("Todas las unidades son opcionales: elige algunas con --unidades.")
    raiz.mkdir(parents=True, exist_ok=True)
    dar_por_propia(raiz, CURSO)
    curso = cargar_curso(raiz)
    es_nuevo = not any(
        (raiz / n).exists() for n in (CONFIGURACION, curso.source_directory, LIBRO_DEL_CURSO)
    )
    tareas = {tarea: unidades} if tarea else {u: [u] for u in unidades}
    archivos: dict[str, bytes] = {}
    avisos = []
    for nombre, suyas in tareas.items():
        carpeta = Path(curso.format_path(curso.source_directory, ".", nombre))
        prefijo = Path(os.path.relpath(carpeta, raiz)).as_posix() + "/"
        suyos = {f"{unidad}.ipynb": fuente(unidad, temario, preguntas) for unidad in suyas}
        suyos |= kit.archivos_de_datos(temario, suyas) | temario.modulos(suyas)
        suyos = {prefijo + ruta: datos for ruta, datos in suyos.items()}
        if any(carpeta.glob("*.ipynb")):
            if not any(escrito.startswith(prefijo) for escrito in escritos):
                raise ErrorDeUso(
                    f"El curso ya tiene otra tarea {nombre}: elige un nombre con --tarea."
                )
            # Quitar un cuaderno también es editar la tarea.
            suyos = {n: d for n, d in suyos.items() if n not in escritos or (raiz / n).exists()}
            nuevos = [n for n in suyos if n.endswith(".ipynb") and not (raiz / n).exists()]
            if nuevos and _tiene_notas(curso, nombre):
                avisos.append(
                    f"{nombre} ya tiene entregas calificadas, y nbgrader no la generará con más "
                    "cuadernos. Quita de ella los nuevos y repártelos con otro nombre en --tarea."
                )
        archivos |= suyos
    if not (raiz / AJUSTES).exists():
        archivos[AJUSTES] = Path(__file__).with_name("ajustes.toml").read_bytes()
    if conservados := disco.escribir_sin_pisar(raiz, archivos, manifiesto):
        avisos.append(f"No se tocó lo que ya tenía cambios: {enumerar(conservados)}.")
    enlazar(raiz, temario)
    _enganchar(raiz, es_nuevo)
    primera = next(iter(tareas))
    lineas = [f"Curso listo en {raiz}", f"Tareas: {enumerar(tareas)}.", *avisos]
    lineas += ["Desde esa carpeta, sigue como siempre:"]
    lineas += [f"  nbgrader {paso}_assignment {primera}" for paso in ("generate", "release")]
    return "\n".join(lineas)


def _exigir_un_solo_temario(raiz: Path, escritos: Iterable[str], temario: Temario) -> None:
    """Cambiarlo por uno sin las unidades ya repartidas las dejaría sin corrector."""
    repartidas = {Path(n).stem for n in escritos if n.endswith(".ipynb") and (raiz / n).exists()}
    if repartidas and not repartidas & temario.unidades.keys():
        raise ErrorDeUso(
            f"El curso ya tiene unidades de otro temario: {enumerar(sorted(repartidas))}. "
            "Crea otro curso para este."
        )


def _tiene_notas(curso: CourseDirectory, tarea: str) -> bool:
    with abrir_libro(curso) as libro:
        return any(g.submissions for g in libro.assignments if g.name == tarea)


def _enganchar(raiz: Path, es_nuevo: bool) -> None:
    """Lo que hubiera en la configuración queda byte a byte: solo se le añade un bloque."""
    ruta = raiz / CONFIGURACION
    if es_nuevo:
        (raiz / "intercambio").mkdir(exist_ok=True)
        ruta.write_text(_CURSO_NUEVO, "utf-8")
    if not ruta.exists() or not _YA_ENGANCHADO.search(ruta.read_bytes()):
        with ruta.open("a", encoding="ascii") as archivo:
            archivo.write("\n" + _ENGANCHE)
