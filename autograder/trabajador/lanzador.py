"""El proceso del que nacen los trabajadores. Solo ha importado bibliotecas.

Un hijo puede leer toda la memoria de su padre: por eso no se bifurca el corrector, que guarda
los valores esperados y la semilla. Donde no hay `fork` fiable, este proceso es el trabajador.
"""

from __future__ import annotations

import contextlib
import gc
import importlib
import io
import json
import os
import shutil
import signal
import socket
import sys
import tempfile
from functools import cache
from pathlib import Path

from autograder.trabajador.canal import Canal, CanalRoto
from autograder.trabajador.confinamiento import Confinamiento
from autograder.trabajador.servidor import trabajar

# Lo que se importa aquí una vez no lo paga cada trabajador. Nunca un nombre que elija la entrega.
_PRECARGAS = {
    "matplotlib": ["matplotlib.pyplot", "matplotlib.backends.backend_agg"],
    "scipy": ["scipy.special"],
    "sklearn": [f"sklearn.{m}" for m in ("compose", "impute", "linear_model", "metrics")],
}


@cache
def _precargar(biblioteca: str) -> None:
    with contextlib.suppress(Exception):
        for modulo in _PRECARGAS.get(biblioteca, []):
            importlib.import_module(modulo)
        if biblioteca == "pandas":
            _estrenar_pandas()
        if biblioteca == "sklearn":
            _estrenar_sklearn()
        if biblioteca == "matplotlib":  # la primera figura carga las fuentes y los estilos
            sys.modules["matplotlib.pyplot"].plot([0, 1])
            sys.modules["matplotlib.pyplot"].close()


def _estrenar_pandas() -> None:
    """Buena parte de pandas se importa y se prepara con el primer uso."""
    import pandas as pd

    for _ in range(3):
        tabla = pd.read_csv(io.StringIO("a,b,c\n1,x,2000-01-02\n2,,2000-01-03"))
        tabla["c"] = pd.to_datetime(tabla["c"], format="%Y-%m-%d")
        tabla["b"].str.normalize("NFD").str.replace("x", "y").mode()
        tabla.drop_duplicates().sort_values(["a", "c"]).groupby("a").size()
        pd.concat([tabla.fillna({"b": "x"}), pd.get_dummies(tabla["b"])], axis=1).to_numpy()


def _estrenar_sklearn() -> None:
    """Puede no estar instalada: el kit no la pide."""
    compose, impute, pd = map(
        importlib.import_module, ("sklearn.compose", "sklearn.impute", "pandas")
    )
    columnas = compose.make_column_transformer((impute.SimpleImputer(), ["a"]))
    columnas.fit_transform(pd.DataFrame({"a": [1.0]}))


def _bifurcar(control: socket.socket, vetadas: list[str], usuario: str | None) -> None:
    raiz = os.path.realpath(tempfile.mkdtemp(prefix="cuesta-abajo-"))
    confinamiento = Confinamiento(vetadas, raiz, usuario)
    canal = Canal(control, responde=True)
    hijos: dict[int, str] = {}
    try:
        while True:
            pedido = canal.esperar()
            if "terminar" in pedido:
                _terminar(pedido["terminar"], hijos)
                canal.enviar({})
                continue
            for biblioteca in pedido["bibliotecas"]:
                _precargar(biblioteca)
            gc.freeze()  # si el recolector del hijo tocara estos objetos, habría que copiarlos
            carpeta = tempfile.mkdtemp(dir=raiz)
            nuestro, suyo = socket.socketpair()
            if (pid := os.fork()) == 0:
                control.close()
                nuestro.close()
                trabajar(suyo, Path(carpeta), confinamiento.aplicar)
            hijos[pid] = carpeta
            suyo.close()
            with nuestro:
                socket.send_fds(control, [b"."], [nuestro.fileno()])
            canal.enviar({"pid": pid, "carpeta": carpeta, "ausentes": confinamiento.ausentes})
    except (CanalRoto, OSError):
        pass
    finally:
        for pid in list(hijos):
            _terminar(pid, hijos)
        shutil.rmtree(raiz, ignore_errors=True)
        os._exit(0)


def _terminar(pid: int, hijos: dict[int, str]) -> None:
    os.kill(pid, signal.SIGKILL)
    os.waitpid(pid, 0)
    shutil.rmtree(hijos.pop(pid), ignore_errors=True)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C es para el corrector, que nos cerrará
    gc.set_threshold(20_000)  # cada pasada del recolector se le cobraría a una llamada
    orden = json.loads(sys.stdin.readline())
    if "descriptor" in orden:
        _bifurcar(socket.socket(fileno=orden["descriptor"]), orden["vetadas"], orden["usuario"])
    conexion = socket.create_connection(("127.0.0.1", orden["puerto"]))
    conexion.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    confinamiento = Confinamiento(orden["vetadas"], orden["carpeta"], orden["usuario"])
    saludo = {"clave": orden["clave"], "pid": os.getpid(), "ausentes": confinamiento.ausentes}
    Canal(conexion, responde=True).enviar(saludo)
    trabajar(conexion, Path(orden["carpeta"]), confinamiento.aplicar)


if __name__ == "__main__":
    main()
