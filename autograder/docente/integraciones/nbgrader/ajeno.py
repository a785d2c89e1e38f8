"""Un curso que no consta como propio solo se carga si no trae código ni se sale de su carpeta.

La carpeta de un estudiante puede imitar un curso, y por dentro no se distinguen.
"""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from nbgrader.coursedir import CourseDirectory

from autograder.disco import PRIVADA
from autograder.docente.confianza import CURSO, CursoAjeno, es_propia
from autograder.docente.integraciones.nbgrader.configuracion_simple import primera_linea_con_codigo
from autograder.docente.integraciones.nbgrader.curso import SQLITE, abrir_libro, cargar_curso
from autograder.docente.integraciones.nbgrader.enlace import carpeta_enlazada
from autograder.docente.tarea.cursos import CONFIGURACION, PASOS
from autograder.errores import ErrorDeUso


def cargar_para_calificar(raiz: Path, temario: Path | None) -> CourseDirectory:
    """`temario` es el que nombra la orden: de ese responde quien la da."""
    exigir_una_configuracion_de_fiar(raiz)
    curso, dentro = cargar_curso(raiz), raiz.resolve()
    if not Path(curso.root).resolve().is_relative_to(dentro):  # como en la copia de un curso
        raise ErrorDeUso(
            f"La configuración de {raiz} dice que el curso está en {curso.root}. Corrige "
            "CourseDirectory.root, o califica esa otra carpeta."
        )
    if es_propia(raiz, CURSO):
        return curso
    if not curso.db_url.startswith(SQLITE) or "?" in curso.db_url:
        raise CursoAjeno(raiz, "abriría la base de datos que dice su configuración")
    for ruta in _rutas(curso):
        if not ruta.resolve().is_relative_to(dentro):
            raise CursoAjeno(raiz, f"saldría de su carpeta para usar {ruta.resolve()}")
    suyo = carpeta_enlazada(Path(curso.root))
    if suyo and suyo != (temario and temario.expanduser().resolve()):
        raise CursoAjeno(raiz, f"ejecutaría el temario {suyo}")
    return curso


def exigir_una_configuracion_de_fiar(raiz: Path) -> None:
    """Lo es la de un curso propio, y la que no trae código."""
    if es_propia(raiz, CURSO):
        return
    if (archivo := raiz / CONFIGURACION).exists():
        if linea := primera_linea_con_codigo(archivo.read_bytes()):
            raise CursoAjeno(raiz, f"ejecutaría la línea {linea} de su {CONFIGURACION}")
    if (otro := archivo.with_suffix(".json")).exists():
        raise CursoAjeno(raiz, f"cargaría lo que diga su {otro.name}")


def _rutas(curso: CourseDirectory) -> Iterator[Path]:
    """Las que se leen o se escriben al calificar. Cada una se usa después de darla por buena."""
    raiz = Path(curso.root)
    yield Path(curso.db_url.removeprefix(SQLITE))
    yield from (raiz / PRIVADA, *(raiz / PRIVADA).rglob("*"))
    with abrir_libro(curso) as libro:
        tareas = {t.name: [cuaderno.name for cuaderno in t.notebooks] for t in libro.assignments}
    for paso in PASOS:
        nombre = getattr(curso, f"{paso}_directory")
        # Un enlace dentro de una entrega nunca se sigue, y no debe parar a la clase.
        patrones = ("*", "*/*") if paso == "submitted" else ("**/*",)
        yield (carpeta := raiz / nombre)
        yield from (ruta for p in patrones for ruta in carpeta.glob(p) if ruta.is_symlink())
        for tarea, cuadernos in tareas.items():
            yield (carpeta := Path(curso.format_path(nombre, ".", tarea)))
            yield from (carpeta / f"{cuaderno}.ipynb" for cuaderno in cuadernos)
