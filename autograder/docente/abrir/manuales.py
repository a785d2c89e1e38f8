"""Lo que se puntúa a mano en una tarea: cada pregunta, con las respuestas de toda la clase."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from autograder.docente.autoria import fuentes
from autograder.docente.calificacion.ajustes import preguntas_de
from autograder.docente.calificacion.escritas import PUNTOS_POR_PREGUNTA
from autograder.docente.cuadernos.original import CeldaOriginal, Original
from autograder.docente.cuadernos.temario import TemarioDeCuadernos
from autograder.docente.decisiones.celdas import huella_de
from autograder.docente.descargas import Clase
from autograder.docente.informes.acta import Acta
from autograder.docente.marcas import Marca
from autograder.docente.modelo import Calificacion
from autograder.resultado import ResultadoFuncion


@dataclass(frozen=True)
class PreguntaManual:
    """Una pregunta escrita de un kit, o una celda manual de un cuaderno."""

    nombre: str
    titulo: str
    enunciado: str
    guia: str
    """La respuesta del docente."""
    maximo: float


@dataclass
class Respuesta:
    """La de un estudiante, o la de los miembros de un grupo que la tienen puntuada igual."""

    filas: list[Calificacion]
    intento: str
    marca: Marca | None
    en_blanco: bool
    """Entonces vale 0 sin que nadie la puntúe."""
    numero: int = 0
    """El de su intento, si es de uno que ahora no cuenta y podría ser el mejor."""

    @property
    def espera(self) -> bool:
        """Si falta puntuarla."""
        return self.marca is None and not self.en_blanco


def preguntas(clase: Clase) -> dict[str, PreguntaManual]:
    """Las que cuentan, por su nombre."""
    if clase.curso:
        from autograder.docente.integraciones.nbgrader.formgrader import celdas_manuales

        manuales = celdas_manuales(clase.curso).items()
        return {n: _de_un_cuaderno(n, m.cuaderno, m.celda, m.celda.puntos) for n, m in manuales}
    temario, puntos, todas = clase.temario, clase.ajustes.puntos, []
    for nombre, unidad in preguntas_de(temario).items():
        guia = (fuentes.pregunta(unidad, temario) or {}).get("respuesta", "")
        titulo, maximo = temario.unidades[unidad].titulo, puntos.get(nombre, PUNTOS_POR_PREGUNTA)
        todas.append(PreguntaManual(nombre, titulo, temario.preguntas[unidad], guia, float(maximo)))
    if isinstance(temario, TemarioDeCuadernos):
        todas += [
            _de_un_cuaderno(nombre, cuaderno, celda, float(puntos.get(nombre, celda.puntos)))
            for cuaderno in temario.originales
            for celda in cuaderno.con_puntos
            if celda.es_manual and (nombre := temario.nombres[celda])
        ]
    cuentan = clase.ajustes.ejercicios(temario)
    return {pregunta.nombre: pregunta for pregunta in todas if pregunta.nombre in cuentan}


def _de_un_cuaderno(
    nombre: str, cuaderno: Original, celda: CeldaOriginal, maximo: float
) -> PreguntaManual:
    """El enunciado de una tarea es su propio texto, y el de una respuesta, el de más arriba."""
    if not celda.es_respuesta:
        return PreguntaManual(nombre, nombre, celda.completa, "", maximo)
    encima = cuaderno.celdas[: cuaderno.celdas.index(celda)]
    textos = [otra.publicada for otra in encima if otra.tipo != "code" and not otra.es_respuesta]
    return PreguntaManual(nombre, nombre, "".join(textos[-1:]), celda.resuelta, maximo)


def respuestas(clase: Clase, acta: Acta, nombre: str) -> list[Respuesta]:
    """Las de esa pregunta, en el orden de la clase."""
    juntas: dict[object, Respuesta] = {}
    for suya in (_del_curso if clase.curso else _de_las_descargas)(clase, acta, nombre):
        quien = suya.filas[0].entrega
        cual = quien.grupo or (quien.estudiante,), suya.intento, suya.marca
        if (primera := juntas.setdefault(cual, suya)) is not suya:
            primera.filas += suya.filas
    return list(juntas.values())


def _de_las_descargas(clase: Clase, acta: Acta, nombre: str) -> Iterator[Respuesta]:
    for fila in acta.filas:
        intentos = [fila.intento] if fila.intento else []
        if acta.ajustes.intentos == "mejor":
            intentos += fila.entrega.intentos
        vistas = set()
        for numero, intento in enumerate(intentos):
            resultado = clase.correcciones[intento.envio].resultado
            if (
                not resultado
                or (huella := huella_de(celda := resultado.funciones[nombre])) in vistas
            ):
                continue
            vistas.add(huella)
            if celda.a_mano or not numero:
                marca = fila.decidido.marcas.get((nombre, huella))
                yield Respuesta([fila], intento.envio.version, marca, not celda.a_mano, numero)


def _del_curso(clase: Clase, acta: Acta, nombre: str) -> Iterator[Respuesta]:
    from autograder.docente.integraciones.nbgrader.formgrader import puntuadas

    assert clase.curso
    suyas = puntuadas(clase.curso, nombre, clase.decisiones.historial)
    for fila in acta.filas:
        if fila.entrega.estudiante in suyas:
            yield Respuesta([fila], fila.entrega.huella, *suyas[fila.entrega.estudiante])


def leer(clase: Clase, nombre: str, fila: Calificacion, intento: str) -> ResultadoFuncion | None:
    """Lo que escribió ese estudiante en ese intento."""
    if clase.curso:
        from autograder.docente.integraciones.nbgrader.formgrader import respuesta_de

        return respuesta_de(clase.curso, nombre, fila.entrega.estudiante)
    envios = (suyo.envio for suyo in fila.entrega.intentos if suyo.envio.version == intento)
    resultados = filter(None, (clase.correcciones[envio].resultado for envio in envios))
    return next((resultado.funciones[nombre] for resultado in resultados), None)
