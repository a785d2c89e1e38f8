"""La orden `autograder`. Cada parte registra sus subórdenes; aquí solo se reparten."""

from __future__ import annotations

import argparse
import atexit
import codecs
import gc
import io
import os
import re
import sys
import unicodedata
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NoReturn

from autograder import __version__
from autograder.api import cargar
from autograder.errores import ErrorDeUso, FalloDelCorrector, del_sistema
from autograder.temario import de_funciones
from autograder.texto import limpio

# El kit del estudiante no trae `autograder.docente`.
_PARTES = ("autograder.estudiante", "autograder.docente")

_DE_ARGPARSE = {
    r"the following arguments are required: ": "falta indicar ",
    r"unrecognized arguments: ": "no entiendo ",
    r"invalid choice: (.*) \(choose from (.*)\)": r"no existe \1; elige entre \2",
    r"invalid \w+ value: ": "no es un valor válido: ",
    r"expected (at least )?one argument": "le falta su valor",
    r"ambiguous option: (.*) could match": r"\1 puede ser",
    r"ignored explicit argument": "no lleva valor, y recibe",
    r"not allowed with argument": "no se puede usar con",
    r"^argument ": "",
}
_ASCII = str.maketrans("✓✗◐·«»¿¡−×→", '+x~.""  -x>')


class _Analizador(argparse.ArgumentParser):
    """`argparse`, en español."""

    def __init__(self, **opciones: Any) -> None:
        super().__init__(add_help=False, **opciones)
        self._positionals.title, self._optionals.title = "argumentos", "opciones"
        self.add_argument("-h", "--help", "--ayuda", action="help", help="muestra esta ayuda")

    def format_help(self) -> str:
        return super().format_help().replace("usage: ", "  uso: ", 1)

    def error(self, message: str) -> NoReturn:
        for patron, texto in _DE_ARGPARSE.items():
            message = re.sub(patron, texto, message)
        self.exit(2, f"{self.prog}: {limpio(message)}. Más ayuda: {self.prog} --help\n")


def analizador() -> argparse.ArgumentParser:
    principal = _Analizador(
        prog="autograder", description="Cuesta Abajo: ejercicios sobre cómo aprende una red."
    )
    principal.add_argument(
        "--version", action="version", version=__version__, help="muestra la versión"
    )
    # Regenerar un --temario es cosa del docente, y las órdenes del estudiante no lo importan.
    principal.set_defaults(cargar=lambda ruta: de_funciones(cargar(ruta)), cargar_cualquiera=cargar)
    ordenes = principal.add_subparsers(title="órdenes", metavar="ORDEN", required=True)
    for parte in filter(find_spec, _PARTES):
        import_module(f"{parte}.ordenes").registrar(ordenes)
    return principal


def _parecido(error: Any) -> tuple[str, int]:
    """Lo más parecido en ASCII a lo que la codificación de la salida no puede escribir."""
    texto = unicodedata.normalize("NFKD", error.object[error.start : error.end].translate(_ASCII))
    sin_tildes = "".join(letra for letra in texto if not unicodedata.combining(letra))
    return sin_tildes.encode("ascii", "replace").decode(), error.end


def _preparar_la_salida() -> None:
    """En Windows, una salida redirigida usa una codificación sin «✓»: se pasa a UTF-8."""
    codecs.register_error("parecido", _parecido)
    for flujo in (sys.stdout, sys.stderr):
        if isinstance(flujo, io.TextIOWrapper):
            fijada = flujo.isatty() or os.environ.get("PYTHONIOENCODING")
            flujo.reconfigure(encoding=None if fijada else "utf-8", errors="parecido")


def main(argumentos: list[str] | None = None) -> int:
    _preparar_la_salida()
    # Aquí no hay matrices grandes, y los hilos de BLAS solo retrasan el arranque.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000)  # corregir crea millones de objetos, y casi ningún ciclo
    atexit.register(gc.freeze)  # buscar ciclos en todos ellos al salir tardaría décimas de segundo
    # nbformat importa jsonschema, y este, si puede, un validador de IRI que tarda segundos.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    opciones = analizador().parse_args(argumentos)
    try:
        return int(opciones.ejecutar(opciones))
    except ErrorDeUso as error:
        motivo = str(error)
    except FalloDelCorrector as error:
        motivo = f"Ha fallado el corrector, no tu código. {error}"
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 2
    except OSError as error:
        motivo = del_sistema(error)
    except KeyboardInterrupt:
        print("Interrumpido.", file=sys.stderr)
        return 130
    except Exception as error:
        if os.environ.get("AUTOGRADER_DEPURAR"):
            raise
        motivo = (
            f"Ha fallado el corrector, no tu código ({error!r}). "
            "Con AUTOGRADER_DEPURAR=1 se ven los detalles."
        )
    print(limpio(motivo), file=sys.stderr)
    return 2
