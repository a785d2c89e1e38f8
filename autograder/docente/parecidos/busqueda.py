"""Busca en una clase calificada los pares que merecen una mirada."""

from __future__ import annotations

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from itertools import pairwise

import numpy as np

from autograder.docente.modelo import Calificacion, Entrega
from autograder.docente.parecidos.candidatos import candidatos
from autograder.docente.parecidos.indicios import Frecuencias, Indicios, PiezasPorFuncion
from autograder.docente.parecidos.memoria import Memoria, Piezas
from autograder.docente.parecidos.molde import Linea, Molde, definiciones
from autograder.docente.recepcion.codigo import codigo_entregado
from autograder.resultado import Resultado
from autograder.temario import Temario

REFERENCIA, OTRA_SECCION = "(solución de referencia)", "(otra sección)"
_molde = cache(Molde)
_lado_a_lado = lru_cache(maxsize=2000)(Molde.lado_a_lado)  # la aplicación repite los mismos


@dataclass
class Firmante:
    """Un estudiante, un grupo que entregó junto o, sin entregas, la solución de referencia."""

    entregas: list[Entrega]
    codigos: dict[str, str] = field(default_factory=dict)
    trabajo: PiezasPorFuncion = field(default_factory=dict)
    archivos: str = ""
    """La huella de su contenido."""
    de_otra_seccion: bool = False
    """Si en este informe no se puede decir quién es, ni mostrar su código."""

    @property
    def estudiantes(self) -> list[str]:
        nadie = OTRA_SECCION if self.de_otra_seccion else REFERENCIA
        return [entrega.estudiante for entrega in self.entregas] or [nadie]


@dataclass(frozen=True)
class Parecido:
    uno: Firmante
    otro: Firmante
    indicios: Indicios
    molde: Molde
    identico: bool = False
    """Si escriben las mismas funciones, y todas letra por letra."""

    @cached_property
    def clave(self) -> str:
        """Identifica al par mientras no cambie el código de ninguno de los dos."""
        lados = sorted(json.dumps([a.estudiantes, a.codigos]) for a in (self.uno, self.otro))
        return hashlib.sha256("".join(lados).encode()).hexdigest()[:16]

    def lado_a_lado(self, funcion: str) -> tuple[list[Linea], list[Linea]]:
        """El código de los dos, con las líneas que comparten marcadas."""
        uno, otro = self.uno.codigos[funcion], self.otro.codigos[funcion]
        return _lado_a_lado(self.molde, funcion, uno, otro)


def buscar_parecidos(
    filas: Sequence[Calificacion], temario: Temario, memoria: Memoria | None = None
) -> list[Parecido]:
    """Los pares de entregas parecidas, y las que se parecen a la referencia, de más a menos."""
    molde = _molde(temario)
    autores = [autor for autor in _autores(filas, molde, memoria) if autor.trabajo]
    if not autores:
        return []
    clase, parecidos = Frecuencias([autor.trabajo for autor in autores]), []
    copias = _con_los_mismos_archivos(autores)
    pares = candidatos([_todos_los_rasgos(autor.trabajo) for autor in autores])
    for i, j in sorted(pares | copias.keys()):
        uno, otro = autores[i], autores[j]
        if uno.entregas[0].grupo and uno.entregas[0].grupo == otro.entregas[0].grupo:
            continue
        indicios = clase.indicios(uno.trabajo, otro.trabajo)
        if not indicios and (i, j) in copias:
            indicios = clase.de_unos_mismos_archivos(uno.trabajo, copias[i, j])
        if indicios:
            parecidos.append(Parecido(uno, otro, indicios, molde, uno.codigos == otro.codigos))
    referencia = _referencia(clase.escritas, molde)
    for autor in autores:
        if indicios := clase.con_la_referencia(autor.trabajo, referencia.trabajo):
            parecidos.append(Parecido(autor, referencia, indicios, molde))
    return sorted(parecidos, key=lambda parecido: -parecido.indicios.peso)


def _con_los_mismos_archivos(autores: Sequence[Firmante]) -> dict[tuple[int, int], int]:
    """Cada uno con el siguiente que entrega sus mismos archivos, y cuántos los entregan."""
    iguales = defaultdict(list)
    for i, autor in enumerate(autores):
        if autor.archivos:
            iguales[autor.archivos, *autor.trabajo].append(i)
    return {par: len(suyos) for suyos in iguales.values() for par in pairwise(suyos)}


def _autores(
    filas: Sequence[Calificacion], molde: Molde, memoria: Memoria | None
) -> Iterable[Firmante]:
    autores: dict[object, Firmante] = {}
    for fila in filas:
        entrega, resultado = fila.entrega, fila.correccion.resultado
        if resultado:
            codigos = [funcion.codigo for funcion in resultado.funciones.values()]
            clave = (entrega.grupo, *codigos) if entrega.grupo else entrega.estudiante
            if clave in autores:
                autores[clave].entregas.append(entrega)
            else:
                autores[clave] = _autor(fila, resultado, molde, memoria)
    return autores.values()


def _autor(
    fila: Calificacion, resultado: Resultado, molde: Molde, memoria: Memoria | None
) -> Firmante:
    @cache
    def suyas() -> dict[str, str]:
        """Solo se releen los archivos de quien usa funciones auxiliares."""
        return definiciones("\n".join(codigo_entregado(fila.intento).values()))

    escritas = [
        (nombre, funcion.codigo, funcion.diagnosticos)
        for nombre, funcion in resultado.funciones.items()
        if funcion.escrita and funcion.codigo
    ]

    def calcular() -> Piezas:
        return {
            nombre: molde.pieza(nombre, codigo, lambda n: suyas().get(n, ""), errores)
            for nombre, codigo, errores in escritas
        }

    huella = fila.intento and fila.intento.envio.huella
    piezas = memoria.piezas([huella, escritas], calcular) if memoria else calcular()
    autor = _con_piezas([fila.entrega], piezas)
    return replace(autor, archivos=fila.intento.envio.contenido if fila.intento else "")


def _referencia(funciones: Iterable[str], molde: Molde) -> Firmante:
    def buscar(nombre: str) -> str:
        return molde.soluciones.get(nombre, "")

    return _con_piezas([], {f: molde.pieza(f, buscar(f), buscar) for f in funciones})


def _con_piezas(entregas: list[Entrega], piezas: Piezas) -> Firmante:
    autor = Firmante(entregas)
    for funcion, (codigo, pieza) in piezas.items():
        if pieza.rasgos:
            autor.codigos[funcion], autor.trabajo[funcion] = codigo, pieza
    return autor


def _todos_los_rasgos(trabajo: PiezasPorFuncion) -> np.ndarray:
    """El mismo rasgo en dos funciones distintas cuenta como dos rasgos."""
    return np.concatenate(
        [
            np.frombuffer(pieza.rasgos, np.int64) ^ int.from_bytes(funcion.encode()[-7:])
            for funcion, pieza in trabajo.items()
        ]
    )
