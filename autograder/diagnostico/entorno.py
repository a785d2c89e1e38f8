"""Causas que están fuera de la función: una variable global, o algo que no se pudo cargar."""

from __future__ import annotations

import ast
import re
from dataclasses import dataclass, field

from autograder.diagnostico import excepciones
from autograder.diagnostico.fuente import Fuente
from autograder.diagnostico.hallazgo import Hallazgo
from autograder.entrega.modulo import Modulo
from autograder.entrega.sintaxis import Roto
from autograder.resultado import Lugar
from autograder.trabajador.llamador import InformeDeEntorno
from autograder.trabajador.respuesta import Excepcion


@dataclass
class Entorno:
    globales: dict[str, str] = field(default_factory=dict)
    """Las variables globales que lee la función: `datos`, `numero`, `otra` o `sin_valor`."""
    no_cargados: dict[str, tuple[Hallazgo, Lugar]] = field(default_factory=dict)
    fuente: Fuente = field(default_factory=lambda: Fuente([]))
    """El código que se corrige."""
    en_clase: bool = False
    """Si hay más entregas esperando, y no un estudiante delante."""

    def culpa_de(self, excepcion: Excepcion) -> tuple[Hallazgo, Lugar | None] | None:
        """Explica un nombre que falta aunque la entrega lo define, o una forma que viene de él."""
        if excepcion.tipo in ("ValueError", "IndexError"):
            en_la_linea = re.findall(r"(?<![\w.])\w+", self._linea(excepcion.lugar))
            datos = [n for n in self.sospechosas([]) if n in en_la_linea]
            return (self.lee_global(datos[0]), excepcion.lugar) if datos else None
        if excepcion.tipo != "NameError" or not (encaje := re.search(r"'(\w+)'", excepcion.texto)):
            return None
        if encaje[1] in self.globales and not _es_constante(encaje[1]):
            return self.lee_global(encaje[1]), excepcion.lugar
        return self.no_cargados.get(encaje[1])

    def _linea(self, lugar: Lugar | None) -> str:
        numero = self.fuente.numero(lugar)
        return self.fuente.linea(numero).codigo if numero else ""

    def lee_global(self, nombre: str) -> Hallazgo:
        """Señala la primera línea que la lee."""
        usos = [
            n.lineno for n in self.fuente.arbol.padres if isinstance(n, ast.Name) and n.id == nombre
        ]
        return Hallazgo(
            "lee_variable_global",
            "Tu función lee una variable global en lugar de usar sus argumentos.",
            "Con otros datos deja de acertar: calcula todo a partir de lo que recibe.",
            f"{nombre} no es un argumento: viene de fuera de la función.",
            lineas=tuple(map(self.fuente.linea, sorted(usos)[:1])),
        )

    def sospechosas(self, parametros: list[str]) -> list[str]:
        """Las globales que guardan datos, o que se llaman como un argumento o como `n`."""
        nombres = {p.lower() for p in parametros} | {"n", "m", "d", "k"}
        return [
            nombre
            for nombre, clase in self.globales.items()
            if not _es_constante(nombre)
            and (clase == "datos" or (clase != "otra" and nombre.lower() in nombres))
        ]


def _es_constante(nombre: str) -> bool:
    return len(nombre) > 2 and nombre.isupper()


def entorno_de(informe: InformeDeEntorno, modulo: Modulo | None) -> Entorno:
    """`modulo` es el archivo de la función."""
    entorno = Entorno({n: c for n, c in informe.leidas.items() if c not in ("codigo", "sin_valor")})
    # El suyo, al final: si dos archivos definen un mismo nombre, cuenta lo que pasó en él.
    for archivo in sorted(informe.ejecutados, key=lambda archivo: archivo is modulo):
        for sentencia in archivo.sentencias:
            apartada = sentencia.experimento and not archivo.es_cuaderno  # no llega a compilarse
            if isinstance(roto := sentencia.nodo if apartada else sentencia.compilada, Roto):
                linea = "".join(sentencia.celda.lineas[roto.linea - 1 : roto.linea])
                fallo = excepciones.de_sintaxis(roto, sentencia.lugar, linea)
                entorno.no_cargados |= dict.fromkeys(sentencia.define, fallo)
            elif sentencia in informe.fallos:
                fallo = _por_que(informe.fallos[sentencia]), sentencia.lugar
                entorno.no_cargados |= dict.fromkeys(sentencia.define, fallo)
            if archivo is modulo and sentencia.es_variable:
                faltan = [n for n in sentencia.define if informe.leidas.get(n) == "sin_valor"]
                entorno.globales |= dict.fromkeys(faltan, "sin_valor")
    return entorno


def _por_que(excepcion: Excepcion) -> Hallazgo:
    if excepcion.tipo == "Agotado":
        return Hallazgo(
            "no_termina",
            "Tu función necesita una sentencia que no termina a tiempo, o que cierra Python.",
            "Deja fuera de las funciones solo lo que se calcule al instante.",
        )
    return excepciones.leer(excepcion)
