"""Pasa a una función sus comprobaciones y redacta lo que se le dice al estudiante."""

from __future__ import annotations

import logging
from dataclasses import dataclass

from autograder.comprobaciones.ejercicio import Ejercicio, Fallo
from autograder.correccion.pruebas import pruebas_de
from autograder.diagnostico.dictamen import Dictamen, dictaminar
from autograder.diagnostico.entorno import Entorno
from autograder.diagnostico.hallazgo import Hallazgo
from autograder.diagnostico.vocabulario import vocabulario
from autograder.errores import FalloDelCorrector, mostrar_traza
from autograder.resultado import Comprobacion, Estado, ResultadoFuncion
from autograder.temario import Temario
from autograder.texto import enumerar


@dataclass
class Intento:
    """Una pasada de todas las comprobaciones de una función."""

    ejercicio: Ejercicio
    fallos: list[Fallo]
    resultado: ResultadoFuncion

    @property
    def sin_escribir(self) -> bool:
        """Si todas las llamadas acaban en `NotImplementedError`."""
        respuestas = self.ejercicio.respuestas.values()
        inacabadas = [
            r for r in respuestas if r.excepcion and r.excepcion.tipo == "NotImplementedError"
        ]
        return (
            not self.resultado.puntos and any(inacabadas) and not any(r.termino for r in respuestas)
        )


def sin_puntos(
    funcion: str, estado: Estado, temario: Temario, explicacion: str = ""
) -> ResultadoFuncion:
    comprobaciones = [Comprobacion(p.etiqueta, 0.0, p.puntos) for p in pruebas_de(funcion, temario)]
    maximo = sum(comprobacion.maximo for comprobacion in comprobaciones)
    unidad = temario.funciones[funcion].unidad
    return ResultadoFuncion(unidad, estado, 0.0, maximo, explicacion, comprobaciones=comprobaciones)


def juzgar(ejercicio: Ejercicio) -> Intento:
    resultado = sin_puntos(ejercicio.funcion, "mal", temario=ejercicio.temario)
    fallos = []
    for prueba, comprobacion in zip(
        pruebas_de(ejercicio.funcion, ejercicio.temario), resultado.comprobaciones, strict=True
    ):
        if fallo := prueba.pasar(ejercicio):
            fallos.append(fallo)
        else:
            comprobacion.puntos = prueba.puntos
    resultado.puntos = sum(comprobacion.puntos for comprobacion in resultado.comprobaciones)
    if not fallos:
        resultado.estado, resultado.explicacion = "bien", "Pasa todas las comprobaciones."
        avisos = [a for respuesta in ejercicio.respuestas.values() for a in respuesta.avisos]
        if avisos:
            previstos = vocabulario(ejercicio).get("avisos", ())
            resultado.consejos = [_consejo(a) for a in avisos if a not in previstos][:1]
    return Intento(ejercicio, fallos, resultado)


def _consejo(aviso: str) -> str:
    como = (
        "Lo evitas si no calculas la exponencial de un número grande y positivo."
        if "overflow" in aviso
        else "Suele venir de un cálculo que luego se descarta, como una rama de np.where."
    )
    return f"NumPy avisa «{aviso}», aunque el valor es correcto y no pierdes puntos. {como}"


def diagnosticar(intento: Intento, entorno: Entorno) -> Dictamen:
    """Busca la causa con los casos públicos, que el estudiante puede repetir en su kit."""
    ejercicio = intento.ejercicio
    try:
        return dictaminar(ejercicio, intento.fallos, entorno)
    except FalloDelCorrector:
        raise
    except Exception:
        # Los puntos ya están dados: que falle el diagnóstico no debe dejar a nadie sin nota.
        mostrar_traza()
        logging.getLogger(__name__).warning("No se pudo diagnosticar %s.", ejercicio.funcion)
        etiqueta = next(c.etiqueta for c in intento.resultado.comprobaciones if not c.puntos)
        return Dictamen(Hallazgo(None, f"No pasa la comprobación «{etiqueta}»."))


def anotar(resultado: ResultadoFuncion, dictamen: Dictamen) -> None:
    hallazgo = dictamen.hallazgo
    resultado.explicacion = dictamen.texto
    resultado.diagnostico, resultado.diagnosticos = hallazgo.nombre, dictamen.nombres
    resultado.causa = hallazgo.causa if hallazgo.nombre else ""
    resultado.evidencia, resultado.lugar = dictamen.evidencia, dictamen.lugar
    if dictamen.impreso:
        resultado.consejos.append(f"Tu función imprimió: {dictamen.impreso}")


def bloquear(
    resultado: ResultadoFuncion, rotas: list[str], hechas: dict[str, ResultadoFuncion]
) -> None:
    culpables = [f for f in rotas if hechas[f].estado != "bloqueada"] or rotas
    verbo = "está" if len(culpables) == 1 else "están"
    resultado.estado, resultado.bloqueada_por = "bloqueada", culpables
    resultado.explicacion = f"Se apoya en {enumerar(culpables)}, que aún no {verbo} bien."
