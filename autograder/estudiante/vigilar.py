"""`comprobar --vigilar`: al guardar, vuelve a corregir lo que cambió."""

from __future__ import annotations

import json
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from watchfiles import watch

from autograder.correccion.corrector import Corrector
from autograder.correccion.veredicto import Veredicto
from autograder.entrega.trabajo import Trabajo
from autograder.errores import ErrorDeUso
from autograder.estudiante import carpetas, terminal
from autograder.resultado import Resultado
from autograder.temario import Temario
from autograder.trabajador.procesos import Lanzador
from autograder.trabajador.transporte import Remoto


class Vigia:
    """Recuerda la última corrección, y conserva de ella lo que no puede haber cambiado."""

    def __init__(self, lanzador: Lanzador, funciones: list[str]) -> None:
        self.lanzador = lanzador
        self.funciones = funciones
        self.actual: str | None = None
        """La que se acaba de editar, mientras siga mal; si no, la siguiente del curso."""
        self._trabajo: Trabajo | None = None
        self._veredictos: dict[str, Veredicto] = {}

    def corregir(
        self, trabajo: Trabajo, adelanto: Callable[[Resultado], None] | None = None
    ) -> Resultado:
        """`adelanto` recibe antes lo de la unidad editada, con lo anterior en las demás."""
        antes = {f: self._veredictos[f].resultado for f in self.funciones if self._veredictos}
        with closing(Remoto(self.lanzador)) as transporte:
            corrector = Corrector(trabajo, transporte)
            corrector.veredictos = self._vigentes(trabajo)
            editadas = [f for f in antes if _texto(trabajo, f) != _texto(self._trabajo, f)]
            if adelanto and editadas:
                unidad = trabajo.temario.funciones[editadas[0]].unidad
                suyas = corrector.resultado([f for f in antes if antes[f].unidad == unidad])
                suyas.funciones = antes | suyas.funciones
                self._apuntar(suyas, editadas)
                adelanto(suyas)
            resultado = corrector.resultado(self.funciones)
        self._trabajo, self._veredictos = trabajo, corrector.veredictos
        self._apuntar(resultado, editadas)
        return resultado

    def _apuntar(self, resultado: Resultado, editadas: list[str]) -> None:
        malas = {f for f, suyo in resultado.funciones.items() if suyo.estado == "mal"}
        self.actual = next((f for f in [*editadas, self.actual] if f in malas), resultado.siguiente)

    def _vigentes(self, trabajo: Trabajo) -> dict[str, Veredicto]:
        """Los anteriores a la primera función que tiene que ver con un archivo cambiado."""
        viejo, nuevos = self._trabajo, trabajo.archivos.contenido
        if viejo is None or viejo.archivos.contenido.keys() != nuevos.keys():
            return {}
        cambiados = {n for n, datos in nuevos.items() if datos != viejo.archivos.contenido[n]}
        if not cambiados <= {modulo.archivo for modulo in trabajo.modulos}:
            return {}
        vigentes = {}
        for funcion in filter(self._veredictos.get, trabajo.temario.funciones):
            suyos = {m.archivo for t in (viejo, trabajo) for m in t.candidatos[funcion]}
            veredicto = self._veredictos[funcion]
            if (
                cambiados & (suyos | veredicto.archivos)
                or veredicto.resultado.estado == "pendiente"
            ):
                break
            vigentes[funcion] = veredicto
        return vigentes


def _texto(trabajo: Trabajo | None, funcion: str) -> str:
    definicion = trabajo and trabajo.definicion(funcion)
    return definicion.texto if definicion else ""


def vigilar(
    ruta: Path,
    funciones: list[str],
    lanzador: Lanzador,
    temario: Temario,
    en_json: bool = False,
) -> None:
    """No termina hasta Ctrl+C."""
    vigia, anterior, en_pantalla = Vigia(lanzador, funciones), None, [""]

    def mostrar(resultado: Resultado) -> None:
        if (texto := terminal.actual(resultado, vigia.actual, temario)) != en_pantalla[0]:
            en_pantalla[0] = texto
            _mostrar(texto, temario.funciones[vigia.actual].unidad if vigia.actual else None)

    # Muchos editores guardan en otro archivo y lo renombran: se vigila la carpeta. El plazo cubre
    # los discos compartidos, que no avisan de los cambios.
    carpeta = ruta if ruta.is_dir() else ruta.parent
    cambios = watch(
        carpeta,
        step=15,
        rust_timeout=1000,
        yield_on_timeout=True,
        recursive=ruta.is_dir(),
        ignore_permission_denied=True,
    )
    while True:
        try:
            archivos = carpetas.leer_trabajo(ruta)
            if (estado := archivos.huella()) != anterior:
                en_pantalla[0] = ""
                resultado = vigia.corregir(Trabajo(archivos, temario), None if en_json else mostrar)
                if en_json:
                    print(json.dumps(resultado.a_json()), flush=True)
                else:
                    mostrar(resultado)
        except ErrorDeUso as error:
            if (estado := str(error)) != anterior and not en_json:
                _mostrar("\n".join(terminal.parrafo(f"Ahora no puedo comprobar. {error}")), None)
        anterior = estado
        next(cambios)


def _mostrar(texto: str, unidad: str | None) -> None:
    borrar = "\033[H\033[2J" if terminal.admite_escapes() else "\n"
    archivo = unidad or "un archivo"
    pie = f"{time.strftime('%H:%M:%S')} · Guarda {archivo} para comprobar. Ctrl+C para salir."
    print(f"{borrar}{texto}\n{pie}", flush=True)
