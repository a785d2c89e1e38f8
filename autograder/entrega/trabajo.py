"""Una entrega leída: sus archivos de código, y en cuáles buscar cada función del curso."""

from __future__ import annotations

import ast
import math
import os
import re
from functools import cached_property

from autograder.entrega import exportados, rastros
from autograder.entrega.archivos import Archivos
from autograder.entrega.celdas import leer_celdas
from autograder.entrega.modulo import Modulo
from autograder.entrega.sentencias import Sentencia
from autograder.errores import EntregaIlegible
from autograder.resultado import Lugar
from autograder.temario import Temario, Unidad
from autograder.texto import recortado

SIN_FUNCIONES = "No hay ninguna función del curso en los archivos que se pudieron leer."


class Trabajo:
    """`abierto` es el cuaderno en marcha: lo que define manda sobre lo que hay guardado."""

    def __init__(self, archivos: Archivos, temario: Temario, abierto: Modulo | None = None) -> None:
        self.temario = temario
        self.archivos = archivos
        self.abierto = abierto
        self.ilegibles = list(archivos.ilegibles)
        self.modulos: list[Modulo] = [abierto] if abierto else []
        codigo = archivos.codigo
        self.anexos = {n: datos for n, datos in archivos.contenido.items() if n not in codigo}
        for nombre, datos in sorted(codigo.items()):
            if not self._es_del_curso(nombre, datos):
                self._leer(nombre, datos)
        entregados = {f"{modulo.nombre}.py" for modulo in self.modulos}
        for nombre, datos in temario.modulos().items():  # el estudiante los tiene en su kit
            if nombre not in entregados:
                self._leer(nombre, datos)
        self.de_la_unidad = {n: self._por_preferencia(u) for n, u in self.temario.unidades.items()}
        self.candidatos = {
            nombre: [m for m in self.de_la_unidad[f.unidad] if self._es_candidato(m, nombre)]
            for nombre, f in self.temario.funciones.items()
        }
        """Se ejecutan por este orden, hasta dar con uno que defina la función."""
        self.elegidos = {f: m[0] for f in self.candidatos if (m := self.la_escriben(f))}
        if not (abierto or self.elegidos or any(map(self._aparece, self.temario.funciones))):
            raise EntregaIlegible(" ".join(self.ilegibles[:3]) or SIN_FUNCIONES)

    def _es_del_curso(self, nombre: str, datos: bytes) -> bool:
        """Un módulo de `datos/`, entregado tal como venía, no es trabajo del estudiante."""
        *carpetas, propio = nombre.split("/")
        original = self.temario.datos / propio
        if carpetas[-1:] != ["datos"] or not os.path.isfile(original):
            return False
        return original.read_bytes().split() == datos.split()

    def _leer(self, nombre: str, datos: bytes) -> None:
        visible = recortado(nombre)
        try:
            celdas = leer_celdas(nombre, datos)
        except EntregaIlegible as causa:
            self.ilegibles.append(f"{visible} {causa}.")
            return
        self.modulos.append(Modulo(visible, [c for c in celdas if not c.escribe]))
        for celda in reversed(celdas):
            if celda.escribe and celda.escribe.endswith(".py"):
                self.modulos.append(Modulo(visible, [celda], celda.escribe))
            elif celda.escribe:
                ruta = "/".join([*nombre.split("/")[:-1], celda.escribe])
                self.anexos.setdefault(ruta, celda.texto.lstrip("\n").encode(errors="replace"))

    def _por_preferencia(self, unidad: Unidad) -> list[Modulo]:
        def preferencia(modulo: Modulo) -> tuple[object, ...]:
            nombre, suyo = modulo.nombre.lower(), unidad.nombre.lower()
            # `autograder entregar` numera sus zips, y lo que está suelto es aún más reciente.
            paquete = re.search(r"entrega(?:-(\d{1,6})(\.zip)?|\.zip)/", modulo.archivo)
            return (
                modulo is not self.abierto,
                suyo not in nombre,
                -sum(funcion in modulo.escritas for funcion in unidad.funciones),
                nombre != suyo,
                -int(paquete[1] or 1) if paquete else -math.inf,
                modulo.archivo.count("/"),
            )

        return sorted(self.modulos, key=preferencia)

    def _es_candidato(self, modulo: Modulo, funcion: str) -> bool:
        """No lo es si ahí es un ayudante homónimo: en otra unidad, y con otros parámetros."""
        datos = self.temario.funciones[funcion]
        unidades = [u for u in self.temario.unidades if u.lower() in modulo.nombre.lower()]
        if modulo is self.abierto:
            return funcion in modulo.posibles
        if datos.unidad in unidades:  # en su archivo cuenta también `from biblioteca import f`
            suyas = (s for s in modulo.sentencias if not s.es_plantilla)
            return funcion in modulo.posibles or any(funcion in s.define for s in suyas)
        match [sentencia.nodo for sentencia in modulo.escritas.get(funcion, [])]:
            case [*_, ast.FunctionDef(args=firma)] if unidades and not firma.vararg:
                return 0 <= len(firma.args) - len(datos.parametros) <= len(firma.defaults)
        return funcion in modulo.posibles

    def la_escriben(self, funcion: str) -> list[Modulo]:
        """Los archivos en que se lee una definición suya, del preferido en adelante."""
        return [modulo for modulo in self.candidatos[funcion] if funcion in modulo.escritas]

    def definicion(self, funcion: str) -> Sentencia | None:
        """Sin ejecutar nada: su última definición en el archivo preferido, o su plantilla."""
        if modulo := self.elegidos.get(funcion):
            return modulo.escritas[funcion][-1]
        return next((s for m in self.modulos if (s := m.plantilla(funcion))), None)

    def citar(self, lugar: Lugar) -> str:
        """El texto de una línea de la entrega."""
        celdas = (c for modulo in self.modulos for c in modulo.celdas if c.numero == lugar.celda)
        return next(filter(None, (celda.citar(lugar) for celda in celdas)), "")

    def nombradas(self, funcion: str) -> list[str]:
        """Sin ejecutar nada: ella y las del curso a las que parece llamar, directamente o no."""
        nombradas = [funcion]
        for actual in nombradas:  # la lista crece mientras se recorre
            nombradas += [f for f in self._llamadas[actual] if f not in nombradas]
        return nombradas

    @cached_property
    def _llamadas(self) -> dict[str, list[str]]:
        textos = {f: getattr(self.definicion(f), "texto", "") for f in self.candidatos}
        return {f: [otra for otra in textos if f"{otra}(" in textos[f]] for f in textos}

    def rastro(self, funcion: str) -> str:
        """Dónde está escrita la función sin que Python la vea; vacío si en ningún sitio."""
        return (
            self.exportado(funcion)
            or rastros.como_texto(self.modulos, funcion)
            or rastros.en_anexos(self.anexos, funcion)
            or rastros.con_otro_nombre(self.modulos, funcion, self.temario)
        )

    def exportado(self, funcion: str) -> str:
        """Qué decir si la función está escrita en un archivo que exportó otro editor."""
        causas = self._exportados.items()
        return next((causa for m, causa in causas if rastros.la_resuelve(m, funcion)), "")

    @cached_property
    def _exportados(self) -> dict[Modulo, str]:
        return {m: causa for m in self.modulos if (causa := exportados.causa(m))}

    def _aparece(self, funcion: str) -> bool:
        """Una variable que solo se llama igual, como en `f = 0.1`, no hace de esto una entrega."""
        recibe_algo = re.compile(
            rf"((def|import|as) +|setattr\(.*\b){funcion}\b"
            rf"""|(?<![\w.]){funcion}(['"]\])? *= *[^\W\d]"""
        )
        textos = (s.texto for modulo in self.candidatos[funcion] for s in modulo.sentencias)
        return bool(
            self.definicion(funcion) or any(map(recibe_algo.search, textos)) or self.rastro(funcion)
        )
