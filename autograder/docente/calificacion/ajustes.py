"""El archivo de ajustes del curso: leerlo, y rechazar con su nombre lo que esté mal."""

from __future__ import annotations

import zoneinfo
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, time, tzinfo
from decimal import Decimal
from functools import partial
from pathlib import Path
from string import Template
from typing import Any

from autograder.docente import modelo
from autograder.docente.calificacion import claves
from autograder.docente.calificacion.claves import (
    bloque,
    cifras_de,
    elegir,
    entero,
    entre,
    lista,
    texto,
)
from autograder.docente.calificacion.escala import ESCALAS, Escala
from autograder.docente.calificacion.plazo import Plazo
from autograder.docente.marcas import Marca
from autograder.docente.modelo import Decision
from autograder.docente.recepcion.textos import a_fecha, a_numero, clave
from autograder.errores import ErrorDeUso
from autograder.temario import Temario
from autograder.texto import enumerar

AJUSTES = "ajustes.toml"
TODAS = "todas"
PLANTILLA = Path(__file__).with_name("ajustes.toml")


@dataclass(frozen=True)
class Ajustes:
    """Lo que el docente decide sobre una tarea."""

    titulo: str = "Cuesta Abajo"
    unidades: tuple[str, ...] = ()
    """Vacío: todas las que no son opcionales."""
    pesos: dict[str, Decimal] = field(default_factory=dict)
    semilla: int | None = None
    escala: Escala = ESCALAS["0-100"]
    plazo: Plazo = Plazo()
    excepciones: tuple[Decision, ...] = ()
    puntos: dict[str, Decimal] = field(default_factory=dict)
    """Lo que vale cada función, si no es lo que dice el temario. Con cero, no entra."""
    dispensas: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """De algunas funciones, las etiquetas de las comprobaciones que se le dan a todos."""
    preguntas: bool | None = None
    """Si cuenta la pregunta escrita de cada unidad. Sin decirlo, quien la contesta se revisa."""
    intentos: str = "ultimo"
    en_grupo: bool | None = None
    """Si los grupos de la lista entregan juntos. Sin decirlo, nadie recibe el trabajo de otro."""
    sin_aislar: bool = False
    """El permiso para calificar donde el núcleo no confina. nbgrader no tiene cómo preguntarlo."""

    def funciones(self, temario: Temario) -> list[str]:
        """Las que cuentan, en el orden del curso."""
        return [f for f in temario.seleccion(self.unidades) if self.puntos.get(f) != 0]

    def ejercicios(self, temario: Temario) -> dict[str, str]:
        """La unidad de cada función que cuenta y, tras las de cada unidad, la de su pregunta."""
        ejercicios, funciones = dict[str, str](), self.funciones(temario)
        preguntas = preguntas_de(temario) if self.preguntas else {}
        for unidad in self.unidades_que_cuentan(temario):
            suyos = [f for f in funciones if temario.funciones[f].unidad == unidad]
            suyos += [p for p, de in preguntas.items() if de == unidad and self.puntos.get(p) != 0]
            ejercicios |= dict.fromkeys(suyos, unidad)
        return ejercicios

    def unidades_que_cuentan(self, temario: Temario) -> list[str]:
        """Las que conservan alguna función."""
        return list(dict.fromkeys(temario.funciones[f].unidad for f in self.funciones(temario)))


def preguntas_de(temario: Temario) -> dict[str, str]:
    """La unidad de cada pregunta escrita, por el nombre que lleva entre las funciones."""
    return {f"pregunta_{unidad}": unidad for unidad in temario.preguntas}


def comprobaciones_de(funcion: str, temario: Temario) -> list[str]:
    """Las etiquetas de las que se le pueden dispensar. La prueba de un cuaderno va entera."""
    if (suya := temario.funciones[funcion]).puntos is not None:
        return [] if suya.a_mano else [TODAS]
    from autograder.correccion.pruebas import pruebas_de  # importa pytest

    return [prueba.etiqueta for prueba in pruebas_de(funcion, temario)]


def plantilla(temario: Temario) -> str:
    """El archivo de ajustes con todo comentado, y con ejemplos de ese temario."""
    unidades, funciones = list(temario.unidades), temario.seleccion()
    unidades = [u for u in unidades if not temario.unidades[u].opcional] or unidades
    ejemplos = {
        "TITULO": temario.titulo,
        "UNIDADES": ", ".join(f'"{unidad}"' for unidad in unidades[:2]),
        "PESOS": ", ".join(f"{u} = {p}" for u, p in zip(unidades, (40, 60), strict=False)),
        "FUNCION": funciones[0],
        "PUNTOS": ", ".join(f"{f} = {p}" for f, p in zip(funciones, (6, 0), strict=False)),
    }
    return Template(PLANTILLA.read_text("utf-8")).substitute(ejemplos)


def leer_ajustes(ruta: Path, temario: Temario) -> Ajustes:
    """Los ajustes de ese archivo. Los nombres de unidades y funciones son los del temario."""
    return claves.leer_archivo(ruta, partial(_ajustes, temario=temario))


def interpretar_ajustes(contenido: str, ruta: Path, temario: Temario) -> Ajustes:
    """Los ajustes de ese texto. `ruta` es el archivo que nombra un error."""
    return claves.leer_texto(contenido, ruta, partial(_ajustes, temario=temario))


def con_unidades(ajustes: Ajustes, unidades: Sequence[str], temario: Temario) -> Ajustes:
    """Los ajustes con las unidades de `--unidades`, si hay alguna, en lugar de las suyas."""
    if not unidades:
        return ajustes
    try:
        elegidas = _unidades(" ".join(unidades).replace(",", " ").split(), temario)
        pesos = {u: peso for u, peso in ajustes.pesos.items() if u in elegidas}
        return _validar(replace(ajustes, unidades=elegidas, pesos=pesos), temario)
    except ValueError as error:
        raise ErrorDeUso(f"Con --unidades, {error}.") from None


def _ajustes(datos: dict[str, Any], temario: Temario) -> Ajustes:
    leidos = bloque(
        datos,
        titulo=texto,
        unidades=lambda nombres: _unidades(nombres, temario),
        pesos=cifras_de(temario.unidades),
        puntos=cifras_de([*temario.funciones, *preguntas_de(temario)]),
        dispensas=lambda cuales: bloque(
            cuales, **{f: partial(_dispensadas, f, temario) for f in temario.funciones}
        ),
        preguntas=claves.si_o_no,
        intentos=lambda cual: elegir(cual, ("ultimo", "mejor"), "el valor"),
        en_grupo=claves.si_o_no,
        sin_aislar=claves.si_o_no,
        semilla=entero(0, 2**63 - 1),
        escala=leer_escala,
        plazo=_plazo,
        excepcion=lambda bloques: tuple(_excepcion(uno, temario) for uno in lista(bloques)),
    )
    leidos.setdefault("titulo", temario.titulo)
    ajustes = _validar(Ajustes(excepciones=leidos.pop("excepcion", ()), **leidos), temario)
    for excepcion in ajustes.excepciones:
        _validar_excepcion(excepcion, ajustes)
    return ajustes


def _validar(ajustes: Ajustes, temario: Temario) -> Ajustes:
    cuentan = set(ajustes.unidades_que_cuentan(temario))
    if not cuentan:
        raise ValueError("«puntos» deja en cero todas las funciones de la tarea")
    if ajustes.pesos:
        if sueltas := set(ajustes.pesos) ^ cuentan:
            raise ValueError(
                "«pesos» debe nombrar todas las unidades que cuentan y solo esas; sobran o faltan "
                + ", ".join(sorted(sueltas))
            )
        if not any(ajustes.pesos.values()):
            raise ValueError("todos los «pesos» son cero")
    return ajustes


def _validar_excepcion(excepcion: Decision, ajustes: Ajustes) -> None:
    if causa := ajustes.escala.por_que_no_cabe(excepcion.nota, excepcion.estudiante):
        raise ValueError(causa)
    if (excepcion.prorroga or excepcion.entregado) and ajustes.plazo.zona is None:
        raise ValueError(f"la fecha de «{excepcion.estudiante}» necesita la «zona» de [plazo]")


def leer_escala(datos: object) -> Escala:
    """El bloque `[escala]`, o solo su nombre."""
    leidos = bloque(
        datos if isinstance(datos, dict) else {"nombre": datos},
        nombre=lambda nombre: elegir(nombre, ESCALAS, "la escala"),
        minima=entre(0, 10**6),
        aprobado=entre(0, 10**6),
        maxima=entre(0, 10**6),
        decimales=entero(0, 4),
        exigencia=entre(1, 99),
    )
    escala = replace(ESCALAS[leidos.pop("nombre", "0-100")], **leidos)
    if not escala.minima < escala.aprobado < escala.maxima:
        raise ValueError(
            f"«aprobado» ({escala.aprobado}) debe quedar entre «minima» ({escala.minima}) y "
            f"«maxima» ({escala.maxima})"
        )
    return escala


def _plazo(datos: object) -> Plazo:
    plazo = Plazo(
        **bloque(
            datos,
            limite=_fin_de_plazo,
            zona=_zona,
            segun=lambda cual: elegir(cual, ("fecha", "moodle"), "el valor"),
            descuento_por_dia=_porcentaje,
            descuento_maximo=_porcentaje,
        )
    )
    if plazo.limite and not (plazo.zona or plazo.limite.tzinfo):
        raise ValueError('falta la zona horaria del límite, por ejemplo zona = "America/Lima"')
    return replace(plazo, zona=plazo.zona or (plazo.limite.tzinfo if plazo.limite else None))


def _excepcion(datos: object, temario: Temario) -> Decision:
    leidos = bloque(
        datos,
        estudiante=texto,
        prorroga=_fin_de_plazo,
        entregado=a_fecha,
        puntos=a_numero,
        nota=a_numero,
        celdas=lambda puntos: _celdas(puntos, temario),
        motivo=texto,
    )
    if "estudiante" not in leidos:
        raise ValueError("a un bloque le falta «estudiante»")
    quien, comentario = leidos["estudiante"], leidos.pop("motivo", None)
    if comentario is None and leidos.keys() & {"puntos", "nota"}:
        raise ValueError(f"al ajuste de «{quien}» le falta su «motivo»")
    if leidos.keys() >= {"puntos", "nota"}:
        raise ValueError(f"«{quien}» lleva «puntos» y «nota»; ponlos en dos bloques")
    # El identificador cambia con cualquier dato del bloque, que pasa a ser una decisión nueva.
    senas = [quien, leidos.get("prorroga"), leidos.get("entregado")]
    senas += [comentario, leidos.get("puntos", 0), leidos.get("nota")] if comentario else []
    senas += leidos.get("celdas", ())
    leidos["celdas"] = tuple(Marca(*celda) for celda in leidos.get("celdas", ()))
    identificador = " ".join(map(str, senas))
    return Decision(
        identificador, fuente=modelo.AJUSTES, origen="los ajustes", comentario=comentario, **leidos
    )


def _celdas(datos: object, temario: Temario) -> tuple[tuple[str, Decimal], ...]:
    if temario.de_cuadernos:
        return tuple(cifras_de(temario.funciones)(datos).items())
    try:
        return tuple(cifras_de(preguntas_de(temario))(datos).items())
    except ValueError as error:
        raise ValueError(
            f"{error}. Fuera de las preguntas escritas, solo tiene celdas un cuaderno de nbgrader: "
            "usa «puntos»"
        ) from None


def _dispensadas(funcion: str, temario: Temario, escritas: object) -> tuple[str, ...]:
    """Cada una se nombra por su etiqueta, o por un trozo que solo esté en ella."""
    if not (etiquetas := comprobaciones_de(funcion, temario)):
        raise ValueError("no hay comprobaciones: se puntúa a mano")
    elegidas = set()
    for escrita in map(clave, map(texto, lista(escritas))):
        posibles = [e for e in etiquetas if escrita in (clave(e), TODAS)]
        parecidas = [e for e in etiquetas if escrita and escrita in clave(e)]
        if not posibles and len(parecidas) != 1:
            opciones = enumerar(f"«{etiqueta}»" for etiqueta in parecidas or etiquetas)
            raise ValueError(f"no sé qué comprobación es «{escrita}»; elige entre {opciones}")
        elegidas.update(posibles or parecidas)
    return tuple(etiqueta for etiqueta in etiquetas if etiqueta in elegidas)


def _unidades(datos: object, temario: Temario) -> tuple[str, ...]:
    def completo(escrito: object) -> object:
        """`u1` y `u1_tema.py` valen por `u1_tema`, si no hay otra que empiece igual."""
        corto = clave(Path(str(escrito)).stem)
        posibles = [u for u in temario.unidades if f"{clave(u)} ".startswith(f"{corto} ")]
        return posibles[0] if len(posibles) == 1 else escrito

    elegidas = set()
    for nombre in lista(datos):
        if clave(str(nombre)) == TODAS:
            elegidas |= {u.nombre for u in temario.unidades.values() if not u.opcional}
        else:
            elegidas.add(elegir(completo(nombre), temario.unidades, "la unidad"))
    if not elegidas:
        raise ValueError("debe contar al menos una unidad")
    return tuple(nombre for nombre in temario.unidades if nombre in elegidas)


def _zona(nombre: object) -> tzinfo:
    try:
        return zoneinfo.ZoneInfo(texto(nombre))
    except (zoneinfo.ZoneInfoNotFoundError, ValueError, OSError):
        zonas = {clave(zona): zona for zona in zoneinfo.available_timezones()}
        if clave(str(nombre)) not in zonas:
            raise ValueError(
                f'no conozco «{nombre}»; escríbela como "America/Lima" o "Europe/Madrid"'
            ) from None
        return zoneinfo.ZoneInfo(zonas[clave(str(nombre))])


def _fin_de_plazo(valor: object) -> datetime:
    return a_fecha(valor, sin_hora=time.max)


def _porcentaje(valor: object) -> Decimal:
    if isinstance(valor, str) and valor.strip().endswith("%"):
        return entre(0, 100)(valor.strip().removesuffix("%"))
    numero = entre(0, 100)(valor)
    if 0 < numero < 1:
        raise ValueError(
            f'{numero} es dudoso: escribe "{numero * 100:.0f} %" o "{numero} %", con comillas'
        )
    return numero
