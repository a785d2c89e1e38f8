"""Los motivos por los que no se llega a dar un resultado."""

import errno
import os
import traceback

_DEL_SISTEMA = {
    errno.ENOENT: "no existe",
    errno.EACCES: "falta permiso",
    errno.EPERM: "falta permiso",
    errno.EEXIST: "ya existe, y no es una carpeta",
    errno.ENOTDIR: "una parte de la ruta no es una carpeta",
    errno.EISDIR: "es una carpeta",
    errno.ENOSPC: "no queda espacio en el disco",
    errno.EROFS: "es de solo lectura",
    errno.ENAMETOOLONG: "el nombre es demasiado largo",
}


class ErrorDeUso(Exception):
    """Algo que quien usa el programa puede arreglar. Su texto es una línea en español."""


class EntregaIlegible(ErrorDeUso):
    """La entrega no se puede leer, así que no lleva nota: ni siquiera un cero."""


class FalloDelCorrector(Exception):
    """El fallo es del corrector o de la máquina, y nunca se atribuye al estudiante."""


def del_sistema(error: OSError) -> str:
    """El error de un archivo o del disco, en español."""
    causa = _DEL_SISTEMA.get(error.errno or 0, error.strerror or str(error))
    return f"No se puede usar {error.filename or 'un archivo'}: {causa}."


def mostrar_traza() -> None:
    """Con `AUTOGRADER_DEPURAR`, escribe la traza de la excepción que se está atendiendo."""
    if os.environ.get("AUTOGRADER_DEPURAR"):
        traceback.print_exc()
