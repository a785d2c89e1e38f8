"""Qué carpetas de resultados y qué cursos de nbgrader son de quien usa esta cuenta.

Unos resultados nombran su temario o su curso, que son código y corren sin confinar, y pueden venir
dentro de una entrega. Una carpeta propia lleva el sello de la cuenta: un archivo vacío de nombre
secreto. Así lo sigue siendo si se mueve, y no lo es otra que ocupe su sitio.
"""

from __future__ import annotations

import os
import secrets
from pathlib import Path

from autograder import disco
from autograder.docente.calificacion.salida import INTERNA, LIBRO
from autograder.docente.tarea.cursos import CONFIGURACION, LIBRO_DEL_CURSO, entrega_suelta
from autograder.docente.tarea.opciones import ubicar
from autograder.docente.tarea.orden import escrita
from autograder.docente.tarea.registro import leer_tarea
from autograder.errores import ErrorDeUso

RESULTADOS, CURSO = f"{INTERNA}/sellos", f"{disco.PRIVADA}/sellos"
"""Dónde guarda sus sellos cada clase de carpeta. Una compartida tiene uno por cuenta."""
_anotadas: set[Path] = set()
"""Las de este proceso que no se han podido sellar."""


class Ajena(ErrorDeUso):
    """No se ha abierto una carpeta de resultados, porque no consta que sea propia."""

    def __init__(self, carpeta: Path) -> None:
        self.carpeta = carpeta
        self.riesgo = (
            f"No consta que hayas calificado tú en «{carpeta}», y abrirla puede ejecutar código "
            "con tus permisos. Si venía en una entrega, no la abras."
        )
        super().__init__(f"{self.riesgo}\n{_como_confiar(carpeta)}")


class CursoAjeno(ErrorDeUso):
    """No se ha usado un curso, porque no consta que sea propio y hacerlo tendría un riesgo."""

    def __init__(self, carpeta: Path, haria: str) -> None:
        self.carpeta = carpeta
        self.riesgo = (
            f"No consta que el curso {carpeta} sea tuyo, y al usarlo {haria}, con tus "
            "permisos. Si esa carpeta te la entregó un estudiante, no sigas."
        )
        super().__init__(f"{self.riesgo}\n{_como_confiar(carpeta)}")


def es_propia(carpeta: Path, clase: str) -> bool:
    """Si la ha sellado esta cuenta. `clase` es `RESULTADOS` o `CURSO`."""
    sellos = carpeta.resolve() / clase
    if sellos in _anotadas:
        return True
    sellada = any(os.path.exists(sellos / sello) for sello in _sellos_de_la_cuenta())
    return sellada and not _es_un_enlace(carpeta, clase)


def dar_por_propia(carpeta: Path, clase: str) -> None:
    """Si no se puede escribir, vale hasta que acabe este proceso."""
    try:
        _sellar(carpeta, clase)
    except (OSError, ErrorDeUso):
        _anotadas.add(carpeta.resolve() / clase)


def confiar(carpeta: Path) -> list[Path]:
    """`autograder confiar`. Devuelve las carpetas selladas, y no calla un error al escribir."""
    clases = [RESULTADOS] * ((carpeta / INTERNA).is_dir() and not (carpeta / LIBRO).exists())
    clases += [CURSO] * any(
        (carpeta / marca).is_file() for marca in (CONFIGURACION, LIBRO_DEL_CURSO)
    )
    if not clases:
        raise ErrorDeUso(f"{carpeta} no es una carpeta de resultados ni un curso de nbgrader.")
    for clase in clases:
        _sellar(carpeta, clase)
    if RESULTADOS in clases and (curso := curso_de(carpeta)):
        _sellar(curso, CURSO)
        return [carpeta.resolve(), curso]
    return [carpeta.resolve()]


def curso_de(resultados: Path) -> Path | None:
    """Aquel con que se hicieron, si sigue ahí. Quien se fía de ellos se fía también de él."""
    rutas = leer_tarea(resultados).opciones.curso
    return curso if rutas and (curso := ubicar(rutas, resultados)).is_dir() else None


def exigir_que_sea_propia(carpeta: Path) -> None:
    """Antes de usar el temario, el curso o el permiso de no aislar que traen unos resultados."""
    if not es_propia(carpeta, RESULTADOS):
        raise Ajena(carpeta)


def exigir_que_solo_sea_un_curso(raiz: Path, temario: Path | None = None) -> None:
    """Antes de usar su configuración, que entre unas entregas puede ser de un estudiante."""
    if not es_propia(raiz, CURSO) and (suelta := entrega_suelta(raiz, temario)):
        marca = CONFIGURACION if (raiz / CONFIGURACION).exists() else LIBRO_DEL_CURSO
        raise ErrorDeUso(
            f"No he ejecutado nada. La carpeta {raiz} tiene un {marca}, y usarlo ejecuta código "
            f"con tus permisos; pero tiene también «{suelta.name}», que puede ser una entrega. "
            f"Si ese {marca} lo entregó un estudiante, sácalo de ahí.\n{_como_confiar(raiz)}"
        )


def _como_confiar(carpeta: Path) -> str:
    orden = escrita("confiar", str(carpeta))
    return f"Si la carpeta es tuya o de un colega, escribe esto y repite la orden:\n  {orden}"


def _sellar(carpeta: Path, clase: str) -> None:
    if _es_un_enlace(carpeta, clase):
        raise ErrorDeUso(f"{carpeta / clase} lleva a otra carpeta: quita ese enlace.")
    if not _sellos_de_la_cuenta():
        _poner(secrets.token_hex(16), disco.en_la_cache("sellos"))
    if not es_propia(carpeta, clase):
        _poner(min(_sellos_de_la_cuenta()), carpeta / clase)


def _es_un_enlace(carpeta: Path, clase: str) -> bool:
    """Con uno, una carpeta ajena tomaría prestados los sellos de otra."""
    return (carpeta / clase).resolve() != carpeta.resolve() / clase


def _poner(sello: str, donde: Path) -> None:
    donde.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Quien viera el sello podría imitarlo, y un curso suele acabar en un repositorio público.
    (donde / ".gitignore").write_text("*\n", "ascii")
    (donde / sello).touch()


def _sellos_de_la_cuenta() -> list[str]:
    """Uno, salvo que dos órdenes lo hayan sorteado a la vez."""
    return [ruta.name for ruta in disco.en_la_cache("sellos").glob("[0-9a-f]" * 32)]
