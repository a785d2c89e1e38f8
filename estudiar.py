"""Abre el curso en JupyterLab: `python estudiar.py`. Vale en Windows, macOS y Linux.

La primera vez instala en `.venv` lo necesario. Tus cuadernos quedan en `mi_trabajo/ejercicios`, y
repetir la orden no los pisa. Las opciones que añadas pasan a JupyterLab.
"""

import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

RAIZ = Path(__file__).resolve().parent
ENTORNO, TRABAJO = RAIZ / ".venv", RAIZ / "mi_trabajo"
PROGRAMAS = ENTORNO / ("Scripts" if os.name == "nt" else "bin")


def python(*argumentos: object, desde: Path = RAIZ, callado: bool = False) -> None:
    """Ejecuta un módulo con el Python del entorno, como si estuviera activado.

    No importa nada de la carpeta `desde`, que puede tener entregas, y no sobrevive a este proceso.
    """
    variables = {**os.environ, "PATH": os.pathsep.join([str(PROGRAMAS), *os.get_exec_path()])}
    orden = [str(parte) for parte in (PROGRAMAS / "python", "-Pm", *argumentos)]
    salida = subprocess.DEVNULL if callado else None
    # Mientras arranca, la señal solo se anota: aún no habría a quién terminar.
    senales: list[int] = []
    signal.signal(signal.SIGTERM, lambda senal, _: senales.append(senal))
    proceso = subprocess.Popen(orden, cwd=desde, env=variables, stdout=salida)
    try:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        if senales:
            raise KeyboardInterrupt
        if proceso.wait():
            raise subprocess.CalledProcessError(proceso.returncode, orden)
    finally:
        proceso.terminate()
        proceso.wait()


def instalar() -> None:
    """Solo la primera vez, o si una versión nueva del proyecto pide otras bibliotecas."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Hace falta Python 3.11 o posterior: descárgalo de python.org.")
    marca = ENTORNO / "instalado"
    if marca.exists() and marca.stat().st_mtime >= (RAIZ / "pyproject.toml").stat().st_mtime:
        return
    print("Instalando las bibliotecas. Tarda unos minutos, y solo hace falta una vez.", flush=True)
    if not any(PROGRAMAS.glob("pip*")):
        venv.create(ENTORNO, with_pip=True, symlinks=os.name != "nt")
    python("pip", "install", "--quiet", "--editable", RAIZ)
    marca.touch()


def main() -> None:
    try:
        instalar()
        # Después de la primera vez, JupyterLab recuerda qué cuadernos quedaron abiertos.
        abrir = [] if TRABAJO.exists() else ["e1_perdida.ipynb"]
        python("autograder", "iniciar", TRABAJO, "--formato", "ipynb", callado=True)
        print("Abriendo JupyterLab. Deja abierta esta ventana; para salir, Ctrl+C.", flush=True)
        python("jupyterlab", *abrir, *sys.argv[1:], desde=TRABAJO / "ejercicios")
    except subprocess.CalledProcessError:
        sys.exit("No se pudo abrir el curso. La causa está en las líneas de arriba.")
    except KeyboardInterrupt:
        pass


if __name__ == "__main__":
    main()
