"""Las notas de una carpeta de la versión 1, que solo constan en `notas.csv` y `estudiantes/`."""

from __future__ import annotations

import json
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any

from autograder.docente.calificacion import claves
from autograder.docente.calificacion.ajustes import AJUSTES, leer_escala
from autograder.docente.calificacion.escala import ESCALAS, Escala
from autograder.docente.calificacion.salida import INTERNA, Salida
from autograder.docente.personas import BLACKBOARD, CANVAS, MOODLE, Persona
from autograder.docente.recepcion.codigo import codigo_de
from autograder.docente.recepcion.descarga import Lectores
from autograder.docente.recepcion.tablas import leer_tabla
from autograder.docente.recepcion.textos import clave
from autograder.docente.tarea.hechos import HEREDADO, Descarga, Envio, Lista, Publicada, Tarea
from autograder.docente.tarea.publicadas import errores_vistos
from autograder.errores import ErrorDeUso
from autograder.resultado import Resultado

FICHA = f"{INTERNA}/acta.json"
_TEXTOS = [
    "estudiante",
    "nombre",
    "id_plataforma",
    "codigo",
    "correo",
    "seccion",
    "grupo",
    "estado",
    "causa",
    "informe",
]
_CIFRAS = ["nota", "puntos", "puntos_finales", "dias_de_retraso", "descuento", "intentos"]


@dataclass(frozen=True)
class FilaAntigua:
    """Una de `notas.csv`, con el JSON que acompaña a su página."""

    nota: Publicada
    resultado: dict[str, Any]
    finales: Decimal | None
    dias: int

    @property
    def funciones(self) -> list[str]:
        return list(self.resultado.get("funciones", ()))


def leer_filas(carpeta: Path) -> list[FilaAntigua]:
    """Las de su `notas.csv`, aunque haya pasado por una hoja de cálculo."""
    tabla = leer_tabla(
        carpeta / "notas.csv",
        {columna: columna.replace("_", " ") for columna in _TEXTOS + _CIFRAS},
        {"estudiante", "nota", "estado", "informe"}.issubset,
        "las columnas que escribe «autograder calificar»",
    )
    ficha, filas = _ficha(carpeta), []
    plataforma = ficha.get("plataforma") or _plataforma(carpeta)
    for linea, fila in tabla.filas.items():
        celdas = {dato: fila[indices[0]].strip() for dato, indices in tabla.columnas.items()}
        datos: dict[str, Any] = {
            d: re.sub(r"^'(?=\s*[-=+@])", "", celdas.get(d, "")) for d in _TEXTOS
        }
        if not clave(datos["estado"]):  # una fila de totales
            continue
        for dato in _CIFRAS:
            if not re.fullmatch(r"(\d+([.,]\d+)?(E[+-]\d\d)?)?", escrita := celdas.get(dato, "")):
                raise ErrorDeUso(f"{tabla.ruta}, fila {linea}: «{escrita}» no vale como {dato}.")
            datos[dato] = Decimal(escrita.replace(",", ".")) if escrita else None
        if not datos["estudiante"]:
            raise ErrorDeUso(f"{tabla.ruta}, fila {linea}: falta el estudiante.")
        huella = ficha.get("huellas", {}).get(
            datos["estudiante"], HEREDADO * bool(datos["informe"])
        )
        filas.append(_fila(datos, carpeta, plataforma, huella))
    if len(filas) < max(1, len(ficha.get("huellas", ()))):
        raise ErrorDeUso(
            f"A {tabla.ruta} le faltan filas. Restáuralo, o bórralo y califica de nuevo la "
            "descarga."
        )
    return filas


def _fila(datos: dict[str, Any], carpeta: Path, plataforma: str, huella: str) -> FilaAntigua:
    pagina, numero, crudo, errores = datos["informe"], datos["id_plataforma"], {}, None
    with suppress(OSError, ValueError, TypeError, KeyError, ErrorDeUso):
        if re.fullmatch(r"estudiantes/[^/]+\.html", pagina):
            crudo = dict(json.loads(Salida(carpeta).leer(f"{pagina[:-5]}.json")))
            errores = errores_vistos(Resultado.de_json(crudo))
    codigos, secciones, grupos = (
        (datos[d],) * bool(datos[d]) for d in ("codigo", "seccion", "grupo")
    )
    suya = (CANVAS if numero.startswith("anon_") else plataforma) * bool(numero)
    persona = Persona(
        datos["nombre"],
        codigos,
        datos["correo"],
        secciones,
        grupos,
        suya,
        numero,
        datos["estudiante"],
    )
    nota = Publicada(
        *(persona, datos["nota"], clave(datos["estado"]), datos["causa"], pagina, huella),
        puntuada=huella if (datos["intentos"] or 1) == 1 else "",
        puntos=datos["puntos"],
        maximo=round(Decimal(str(crudo["maximo"])), 2) if crudo.get("maximo") else None,
        descuento=datos["descuento"] or Decimal(0),
        errores=errores or (),
    )
    return FilaAntigua(nota, crudo, datos["puntos_finales"], int(datos["dias_de_retraso"] or 0))


def _ficha(carpeta: Path) -> dict[str, Any]:
    with suppress(FileNotFoundError, ValueError, TypeError):
        return dict(json.loads((carpeta / FICHA).read_bytes()))
    return {}


def _plataforma(carpeta: Path) -> str:
    if any((carpeta / "subir" / a).exists() for a in ("moodle.csv", "retroalimentacion.zip")):
        return MOODLE
    return CANVAS if (carpeta / "subir" / "canvas.csv").exists() else BLACKBOARD


def escala_de(carpeta: Path, filas: list[FilaAntigua]) -> Escala | None:
    """La que dejó anotada o, si no, la primera que lleva de sus puntos a sus notas."""
    if anotada := _ficha(carpeta).get("escala"):
        return leer_escala({dato: float(valor) for dato, valor in anotada.items()})
    propias = []
    with suppress(ErrorDeUso, FileNotFoundError):
        propias.append(
            claves.leer_archivo(carpeta / AJUSTES, lambda d: leer_escala(d.get("escala", {})))
        )
    pares = [
        (Fraction(fila.finales) / Fraction(fila.nota.maximo), Fraction(fila.nota.nota))
        for fila in filas
        if fila.nota.nota is not None and fila.finales is not None and fila.nota.maximo
    ]
    for escala in (*propias, *ESCALAS.values()):
        # Las notas puestas a mano no salen de los puntos: basta con que cuadre la mitad.
        margen = Fraction(1, 10**escala.decimales) + Fraction(escala.maxima) / 500
        if 2 * sum(abs(escala.exacta(p) - nota) <= margen for p, nota in pares) >= len(pares):
            return escala
    return None


def lista_de(filas: list[FilaAntigua]) -> Lista:
    """La lista de la clase, rehecha con las filas que estaban en ella."""
    personas = []
    for nota in (fila.nota for fila in filas):
        if not re.search("No está en la lista|Su nombre se repite", nota.causa):
            quien = nota.persona
            # Su entrega pudo unirse a la lista por una columna, como el usuario, que no se guardó.
            usuario = (quien.estudiante,) * bool(quien.codigos and nota.pagina)
            quien = replace(quien, codigos=quien.codigos + usuario, estudiante="")
            de_canvas = quien.plataforma == CANVAS
            personas.append(quien if de_canvas else replace(quien, plataforma="", id_plataforma=""))
    return Lista(tuple(personas))


def con_los_heredados(descarga: Descarga, lectores: Lectores, tarea: Tarea) -> Descarga:
    """Señala los envíos que son los archivos de un resultado heredado, según su código."""
    heredados = {
        recibida.clave: json.loads(envio.resultado)
        for anterior in tarea.descargas
        for recibida in anterior.entregas
        for envio in recibida.envios
        if envio.huella == HEREDADO
    }

    def senalado(envio: Envio, resultado: dict[str, Any]) -> Envio:
        if envio.causa or not (funciones := resultado.get("funciones")):
            es = not resultado.get("funciones") and envio.causa in ("", resultado.get("causa"))
        else:
            textos = [_apretado(texto) for texto in codigo_de(lectores[envio.huella]()).values()]
            es = all(_sigue_igual(n, f.get("codigo", ""), textos) for n, f in funciones.items())
        return replace(envio, es_el_heredado=es)

    entregas = (
        replace(r, envios=tuple(senalado(envio, heredados[r.clave]) for envio in r.envios))
        if r.clave in heredados
        else r
        for r in descarga.entregas
    )
    return replace(descarga, entregas=tuple(entregas))


def _sigue_igual(funcion: str, codigo: str, textos: list[str]) -> bool:
    """Si ese código sigue siendo su última definición en algún archivo, o sigue sin haber una."""
    cabecera = f"def{funcion}("
    if not codigo:
        return not any(cabecera in texto for texto in textos)
    partidos = (texto.rpartition(_apretado(codigo)) for texto in textos)
    return any(hallado and cabecera not in despues for _, hallado, despues in partidos)


def _apretado(codigo: str) -> str:
    return re.sub(r"[^!-~]+", "", codigo)
