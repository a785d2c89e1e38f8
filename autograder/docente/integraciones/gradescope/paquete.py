"""`autograder gradescope`: el zip con el corrector, el temario y una semilla secreta."""

from __future__ import annotations

import io
import json
import re
import secrets
import stat
import sys
import zipfile
from collections.abc import Iterator, Sequence
from importlib.metadata import packages_distributions, requires, version
from pathlib import Path

from autograder import disco
from autograder.correccion.pruebas import pruebas_de
from autograder.docente.calificacion.ajustes import Ajustes, con_unidades, leer_ajustes
from autograder.docente.cuadernos.temario import TemarioDeCuadernos
from autograder.docente.integraciones.gradescope.resultados import (
    AJUSTES,
    CUADERNOS,
    TEMARIO,
    VERSION,
)
from autograder.errores import ErrorDeUso
from autograder.temario import Temario

_GUIONES = ("setup.sh", "run_autograder")
_MOTOR = Path(__file__).parents[3]
_FIJADAS = ("numpy", "pandas", "scipy", "scikit-learn")
"""Con otra versión de estas, una misma entrega podría dar otros números."""
_SOBRAN = ("nbgrader", "jupyterlab", "flask", "werkzeug", "waitress", "tomlkit")


def escribir_paquete(
    destino: Path,
    temario: Temario,
    unidades: Sequence[str] = (),
    ajustes: Path | None = None,
) -> dict[str, float]:
    """Escribe el paquete para esas unidades, o las no opcionales. Devuelve los puntos que lleva."""
    if destino.suffix.lower() != ".zip":
        raise ErrorDeUso(f"Gradescope espera un zip: prueba con {destino.name}.zip.")
    curso = con_unidades(_leer(ajustes, temario), unidades and temario.elegir(unidades), temario)
    puntos = {f: float(curso.puntos.get(f, _puntos(f, temario))) for f in curso.funciones(temario)}
    guardada = _semilla(destino)
    semilla = guardada if curso.semilla is None else curso.semilla
    archivos = {
        AJUSTES: json.dumps({"version": VERSION, "semilla": semilla, "puntos": puntos}).encode(),
        "python.txt": "{}.{}\n".format(*sys.version_info).encode(),
        "requirements.txt": "".join(f"{linea}\n" for linea in _requisitos(temario)).encode(),
        **dict(_archivos(_MOTOR, _MOTOR.name)),
        **dict(_del_temario(temario)),
    }
    for guion in _GUIONES:  # en un clon de Windows acaban en CRLF, y bash no los entendería
        archivos[guion] = Path(__file__).with_name(guion).read_text("utf-8").encode()
    disco.reemplazar(destino, _comprimir(archivos), secreto=True)
    return puntos


def _puntos(funcion: str, temario: Temario) -> float:
    if (de_la_celda := temario.funciones[funcion].puntos) is not None:
        return de_la_celda
    return sum(prueba.puntos for prueba in pruebas_de(funcion, temario))


def _del_temario(temario: Temario) -> Iterator[tuple[str, bytes]]:
    """Unos cuadernos viajan ya generados, porque allí no se instala nbgrader."""
    if isinstance(temario, TemarioDeCuadernos):
        yield CUADERNOS, json.dumps({"version": VERSION} | temario.a_json()).encode()
        yield from ((f"{TEMARIO}/{n}", ruta.read_bytes()) for n, ruta in temario.adjuntos.items())
        return
    if temario.datos.is_dir():
        yield from _archivos(temario.datos, f"{TEMARIO}/datos")
    yield from _archivos(temario.carpeta, TEMARIO)


def _leer(ruta: Path | None, temario: Temario) -> Ajustes:
    """Un ajuste que cambiaría la nota y no se aplica no debe pasar por aplicado."""
    ajustes = leer_ajustes(ruta, temario) if ruta else Ajustes()
    validos = {c: getattr(ajustes, c) for c in ("titulo", "unidades", "puntos", "semilla")}
    if ajustes != Ajustes(**validos):
        raise ErrorDeUso(
            f"{ruta}: en Gradescope solo se usan «unidades», «puntos» y «semilla». Quita lo demás."
        )
    return ajustes


def _semilla(destino: Path) -> int:
    """La del paquete que se sustituye, si lo hay: así, recalificar no cambia los casos."""
    if not destino.exists():
        return secrets.randbits(63)
    try:
        with zipfile.ZipFile(destino) as anterior:
            return int(json.loads(anterior.read(AJUSTES))["semilla"])
    except (zipfile.BadZipFile, KeyError, ValueError):
        raise ErrorDeUso(
            f"{destino} ya existe y no es un paquete de Gradescope mío: elige otro nombre."
        ) from None


def _requisitos(temario: Temario) -> Iterator[str]:
    yield from temario.dependencias
    if isinstance(temario, TemarioDeCuadernos):
        paquetes = packages_distributions()
        suyos = {
            p for modulo in temario.bibliotecas for p in paquetes.get(modulo.split(".")[0], ())
        }
        # `torch==2.13.0+cpu` no está en el índice de paquetes.
        yield from (f"{paquete}=={version(paquete).partition('+')[0]}" for paquete in sorted(suyos))
    for requisito in requires("cuesta-abajo") or []:
        nombre = re.split(r"[^\w.-]", requisito)[0]
        if nombre not in _SOBRAN and "extra ==" not in requisito:
            yield f"{nombre}=={version(nombre)}" if nombre in _FIJADAS else requisito


def _archivos(carpeta: Path, nombre: str) -> Iterator[tuple[str, bytes]]:
    """Los de la carpeta, sin cachés, entornos de Python ni paquetes anteriores."""
    for ruta in sorted(carpeta.iterdir()):
        if ruta.name.startswith((".", "__pycache__")) or (ruta / "pyvenv.cfg").exists():
            continue
        if ruta.is_dir():
            yield from _archivos(ruta, f"{nombre}/{ruta.name}")
        elif ruta.suffix != ".zip" or "/" in nombre:
            yield f"{nombre}/{ruta.name}", ruta.read_bytes()


def _comprimir(archivos: dict[str, bytes]) -> bytes:
    contenido = io.BytesIO()
    with zipfile.ZipFile(contenido, "w") as paquete:
        for nombre, datos in archivos.items():
            ficha = zipfile.ZipInfo(nombre)
            ficha.create_system = 3  # Unix: sin esto, los permisos no cuentan
            ficha.external_attr = (stat.S_IFREG | (0o755 if nombre in _GUIONES else 0o600)) << 16
            paquete.writestr(ficha, datos, zipfile.ZIP_DEFLATED)
    return contenido.getvalue()
