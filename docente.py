"""Abre la aplicación del docente: `python docente.py`. Vale en Windows, macOS y Linux.

La primera vez instala en `.venv` lo necesario. Tus tareas quedan en `mis_clases`, o en la carpeta
que indiques. Las opciones que añadas pasan a `autograder abrir`.
"""

import subprocess
import sys
from pathlib import Path

from estudiar import RAIZ, instalar, python


def main() -> None:
    opciones = sys.argv[1:]
    con_carpeta = bool(opciones) and not opciones[0].startswith("-")
    try:
        instalar()
        carpeta = [] if con_carpeta else [RAIZ / "mis_clases"]
        python("autograder", "abrir", *carpeta, *opciones, desde=Path.cwd())
    except subprocess.CalledProcessError:
        sys.exit("No se pudo abrir la aplicación. La causa está en las líneas de arriba.")
    except KeyboardInterrupt:
        pass


if __name__ == "__main__":
    main()
