"""El permiso para calificar en una máquina cuyo núcleo no confina a las entregas."""

from __future__ import annotations

import platform
import sys
from dataclasses import replace

from autograder.docente import secreto
from autograder.docente.confianza import exigir_que_sea_propia
from autograder.docente.tarea.hechos import Opciones
from autograder.docente.tarea.orden import Orden
from autograder.docente.tarea.registro import REGISTRO
from autograder.errores import ErrorDeUso
from autograder.texto import enumerar

_REMEDIOS = {
    "win32": "califica dentro de WSL2 («wsl --install»), con Python y tus archivos fuera de /mnt/c",
    "darwin": "instala nono-py («pip install nono-py») o califica en un Linux",
    "linux": "usa Linux 5.13 o posterior, con Landlock activo y el paquete libseccomp2; en WSL2, "
    "deja Python fuera de /mnt/c",
}


class SinAislamiento(ErrorDeUso):
    """No se ha ejecutado ninguna entrega, porque el núcleo no las confina y nadie dio permiso."""

    def __init__(self, como_seguir: str) -> None:
        self.riesgo = (
            "No he ejecutado ninguna entrega: en esta máquina, el sistema no le impide a su código "
            f"{enumerar(secreto.protecciones_ausentes())}. El corrector frena los accidentes y "
            "los intentos corrientes, pero no a quien sepa saltárselo.\n"
            f"Para aislarlas, {_REMEDIOS.get(sys.platform, 'califica en un Linux')}."
        )
        super().__init__(f"{self.riesgo}\nPara calificar aquí de todos modos, {como_seguir}")


def exigir_permiso(orden: Orden, antes: Opciones, en_los_ajustes: bool) -> str:
    """Se para si falta el permiso. Devuelve el que debe recordar la carpeta de resultados.

    Solo vale para la máquina en que se dio: la carpeta puede acabar en la de un colega.
    """
    maquina = platform.node() or sys.platform
    if orden.son_sinteticas or not secreto.protecciones_ausentes():
        return antes.sin_aislar
    if not orden.sin_aislar:
        ya_calificada = (orden.salida / REGISTRO).exists()
        # El `ajustes.toml` de una carpeta sin estrenar lo ha podido dejar cualquiera.
        valen_los_ajustes = ya_calificada or orden.ajustes or orden.es_de_un_curso
        if not (en_los_ajustes and valen_los_ajustes) and antes.sin_aislar != maquina:
            raise SinAislamiento(f"escribe:\n  {replace(orden, sin_aislar=True)}")
        if ya_calificada:  # el permiso puede venir escrito en resultados ajenos
            exigir_que_sea_propia(orden.salida)
    return antes.sin_aislar if en_los_ajustes else maquina
