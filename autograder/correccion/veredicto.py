"""Lo que se concluye de una función: sus puntos, sus fallos y lo que hay que contar de ella."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from autograder.comprobaciones.ejercicio import Ejercicio, Fallo
from autograder.correccion.pruebas import pruebas_de
from autograder.diagnostico.hallazgo import Dictamen
from autograder.entrega.sentencias import Sentencia
from autograder.resultado import Comprobacion, Estado, Linea, Lugar, ResultadoFuncion, Senal
from autograder.temario import Temario


@dataclass
class Veredicto:
    """El resultado de una función, y lo que necesitan saber de ella las que la usan."""

    resultado: ResultadoFuncion
    ejercicio: Ejercicio | None = None
    """Las llamadas de las que sale. No hay ninguna si la función no está definida."""
    fallos: list[Fallo] = field(default_factory=list)
    """Uno por cada comprobación que no pasa."""
    apoyos_incorrectos: list[str] = field(default_factory=list)
    definicion: Sentencia | None = None
    archivos: set[str] = field(default_factory=set)
    """Los que se habían ejecutado al acabar de juzgarla."""
    avisos: list[str] = field(default_factory=list)
    senales: list[Senal] = field(default_factory=list)

    @property
    def bien(self) -> bool:
        return self.resultado.estado == "bien"

    @property
    def puntos(self) -> float:
        return self.resultado.puntos

    @property
    def tipos_inusuales(self) -> set[str]:
        """En qué se aparta del tipo habitual lo que devuelve: `una lista`, `float32`…"""
        respuestas = self.ejercicio.respuestas.values() if self.ejercicio else ()
        return {tipo for respuesta in respuestas for tipo in respuesta.tipos_inusuales}

    def anotar(self, dictamen: Dictamen, citar: Callable[[Lugar], str]) -> None:
        """Pasa al resultado la causa que se encontró. `citar` da el texto de una línea."""
        resultado, hallazgo = self.resultado, dictamen.hallazgo
        resultado.explicacion = dictamen.texto
        resultado.diagnostico, resultado.diagnosticos = hallazgo.nombre, dictamen.nombres
        resultado.causa = hallazgo.causa if hallazgo.nombre else ""
        resultado.evidencia, resultado.lineas = dictamen.evidencia, dictamen.lineas
        if dictamen.lugar and not hallazgo.lineas:
            donde_salta = Linea(dictamen.lugar, citar(dictamen.lugar))
            resultado.lineas = list(dict.fromkeys([donde_salta, *resultado.lineas]))
        resultado.lugar = resultado.lineas[0].lugar if resultado.lineas else None
        if dictamen.impreso:
            resultado.consejos.append(f"Tu función imprimió: {dictamen.impreso}")


def sin_puntos(
    funcion: str, estado: Estado, temario: Temario, explicacion: str = ""
) -> ResultadoFuncion:
    """El resultado de una función que no pasa ninguna de sus comprobaciones."""
    comprobaciones = [Comprobacion(p.etiqueta, 0.0, p.puntos) for p in pruebas_de(funcion, temario)]
    maximo = sum(comprobacion.maximo for comprobacion in comprobaciones)
    unidad = temario.funciones[funcion].unidad
    return ResultadoFuncion(unidad, estado, 0.0, maximo, explicacion, comprobaciones=comprobaciones)


def juzgar(ejercicio: Ejercicio) -> Veredicto:
    """Pide de una vez los casos de la función, y pasa a sus respuestas cada comprobación."""
    ejercicio.pedir_todo()
    veredicto = Veredicto(sin_puntos(ejercicio.funcion, "mal", ejercicio.temario), ejercicio)
    resultado, pruebas = veredicto.resultado, pruebas_de(ejercicio.funcion, ejercicio.temario)
    for i, prueba in enumerate(pruebas):
        if fallo := prueba.pasar(ejercicio):
            veredicto.fallos.append(fallo)
        else:
            resultado.comprobaciones[i] = Comprobacion(
                prueba.etiqueta, prueba.puntos, prueba.puntos
            )
    resultado.puntos = sum(comprobacion.puntos for comprobacion in resultado.comprobaciones)
    if not veredicto.fallos:
        resultado.estado, resultado.explicacion = "bien", "Pasa todas las comprobaciones."
    return veredicto


def parece_fallar(ejercicio: Ejercicio) -> bool:
    """Se para en el primer fallo. Si es de un caso denso, `juzgar` aún podría darla por buena."""
    if ejercicio.casos.densos and not ejercicio.empieza_bien():
        return True
    ejercicio.pedir_todo()
    return any(p.pasar(ejercicio) for p in pruebas_de(ejercicio.funcion, ejercicio.temario))
