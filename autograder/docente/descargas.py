"""La clase de una tarea cuyas entregas llegan en descargas: de un zip, una carpeta o la propia."""

from __future__ import annotations

from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from autograder.docente.aislamiento import exigir_permiso
from autograder.docente.calificacion import alcance, escritas
from autograder.docente.calificacion.ajustes import Ajustes
from autograder.docente.calificacion.casos import corregir_intentos, derivar
from autograder.docente.calificacion.clase import entregas_de
from autograder.docente.calificacion.correccion import corregir_clase
from autograder.docente.calificacion.plazo import Plazo
from autograder.docente.calificacion.salida import Salida
from autograder.docente.calificacion.semilla import semilla_secreta
from autograder.docente.cuadernos.temario import TemarioDeCuadernos
from autograder.docente.decisiones.historial import Decisiones
from autograder.docente.decisiones.reparto import Reparto, repartir
from autograder.docente.modelo import Correccion, Entrega
from autograder.docente.motivos import Causa, motivo
from autograder.docente.personas import MOODLE, TEAMS
from autograder.docente.recepcion.descarga import Lectores, abrir_descarga
from autograder.docente.recepcion.hoja_moodle import leer_hoja
from autograder.docente.recepcion.lista import leer_lista
from autograder.docente.tarea.hechos import Envio, Hoja, Paso, Tarea
from autograder.docente.tarea.notas_antiguas import con_los_heredados
from autograder.docente.tarea.opciones import ajustes_de, opciones_en_vigor
from autograder.docente.tarea.orden import Orden
from autograder.docente.tarea.pertenencia import exigir_que_sea_suyo
from autograder.docente.tarea.registro import Almacen
from autograder.errores import ErrorDeUso
from autograder.temario import Temario

if TYPE_CHECKING:
    from autograder.docente.integraciones.nbgrader.clase import CursoCorregido


@dataclass(frozen=True)
class Clase:
    """Lo que dan las descargas, o un curso de nbgrader: las entregas, ya corregidas."""

    tarea: Tarea
    """Con un último paso, que trae lo nuevo de esta orden."""
    ajustes: Ajustes
    temario: Temario
    entregas: list[Entrega]
    correcciones: dict[Envio, Correccion]
    decisiones: Decisiones
    reparto: Reparto
    avisos: list[str] = field(default_factory=list)
    alertas: list[str] = field(default_factory=list)
    almacen: Almacen | None = None
    """Si trae una descarga, dónde guardar sus archivos."""
    ajustes_sustituidos: str | None = None
    """Si el `ajustes.toml` de la carpeta pasa a tener los que rigen, lo que tenía al leerlo."""
    curso: CursoCorregido | None = None

    def con(self, decisiones: Decisiones, anotada: Tarea) -> Clase:
        """La misma clase, ya `anotada`, con otras decisiones. No vuelve a corregir nada."""
        tarea = anotada.con(Paso())
        if self.curso:
            return self.curso.clase(tarea, decisiones)
        reparto = repartir(self.entregas, self.ajustes.excepciones, decisiones.todos, tarea)
        sin_novedades = replace(self, almacen=None, ajustes_sustituidos=None)
        return replace(sin_novedades, tarea=tarea, decisiones=decisiones, reparto=reparto)


def clase_de_las_descargas(
    orden: Orden,
    antes: Tarea,
    decisiones: Decisiones,
    salida: Salida,
    procesos: int,
    abiertos: ExitStack,
) -> Clase:
    """Lee lo que trae la orden, comprueba que es de esta tarea y corrige todos los intentos."""
    leidos = ajustes_de(orden.salida)
    opciones, ajustes, temario = opciones_en_vigor(orden, antes)
    _exigir_puntos(ajustes, temario)
    _exigir_que_no_se_repartan(orden, temario)
    permiso = exigir_permiso(orden, antes.opciones, ajustes.sin_aislar)
    opciones = replace(opciones, sin_aislar=permiso)
    descarga, lectores = None, Lectores()
    if orden.entregas:
        abierta = abrir_descarga(orden.entregas, temario, opciones.tarea)
        descarga, lectores = abiertos.enter_context(abierta)
        descarga = con_los_heredados(descarga, lectores, antes)
        if orden.tarea and descarga.entregas[0].autor.plataforma != TEAMS:
            raise ErrorDeUso(f"--tarea es para nbgrader o para Teams, y no para {orden.entregas}.")
    hoja = leer_hoja(orden.moodle) if orden.moodle else None
    lista = leer_lista(orden.lista) if orden.lista else None
    paso = antes.lo_nuevo(Paso(opciones, descarga, hoja, lista, orden.sobrescribir))
    exigir_que_sea_suyo(paso, ajustes.funciones(temario), antes, orden)

    tarea, almacen = antes.con(paso), Almacen(salida.carpeta, lectores)
    entregas = entregas_de(tarea, ajustes, almacen)
    if hoja:
        _exigir_que_cuadre(hoja, entregas, orden)
    if ajustes.plazo.limite and (ultima := tarea.ultima("hoja")) and ultima.fecha_ilegible:
        raise ErrorDeUso(f"{ultima.fecha_ilegible}, o usa la hoja tal como la da Moodle.")
    reparto = repartir(entregas, ajustes.excepciones, decisiones.todos, tarea)
    avisos = [*tarea.descargas[-1].avisos, *_avisos_del_plazo(entregas, reparto, ajustes.plazo)]

    editados = bool(orden.edicion) and opciones.ajustes == opciones.ajustes_de_la_carpeta
    clase = Clase(tarea, ajustes, temario, entregas, {}, decisiones, reparto, avisos)
    sustituidos = leidos if opciones.es_copia or editados else None
    clase = replace(clase, almacen=almacen, ajustes_sustituidos=sustituidos)
    return _corregida(clase, orden, salida, procesos)


def _corregida(clase: Clase, orden: Orden, salida: Salida, procesos: int) -> Clase:
    ajustes, legado = clase.ajustes, clase.tarea.legado
    funciones = ajustes.funciones(clase.temario)
    semilla = semilla_secreta(salida.interna) if ajustes.semilla is None else ajustes.semilla
    enteras = funciones == clase.temario.seleccion(ajustes.unidades)
    pedidas = ajustes.unidades if enteras else tuple(funciones)
    vetadas = tuple(ruta.resolve() for ruta in (orden.salida, *orden.entradas))

    def corregir(lectores: Lectores, semilla: int) -> dict[str, Correccion]:
        motor = semilla, clase.temario, pedidas, vetadas, procesos
        return corregir_clase(lectores, salida, *motor, por_huella=True)

    hechas = corregir_intentos(
        clase.entregas, derivar(semilla, legado.ronda if legado else 0), corregir
    )
    entregas = [escritas.con_su_duda(e, hechas, ajustes, clase.temario) for e in clase.entregas]
    ejercicios = ajustes.ejercicios(clase.temario)
    for envio, correccion in hechas.items():
        correccion = escritas.con_las_que_faltan(correccion, ejercicios, envio, clase.temario)
        correccion = alcance.dispensar(correccion, ajustes.dispensas)
        hechas[envio] = alcance.recortar(correccion, list(ejercicios), ajustes.puntos)
    ultimas = [hechas[entrega.intentos[-1].envio] for entrega in entregas if entrega.intentos]
    # Quien da sus cuadernos como temario ya ha dicho qué cuenta.
    if not (ajustes.unidades or ajustes.pesos or clase.temario.de_cuadernos) and (
        duda := alcance.duda_de_unidades(ultimas, orden)
    ):
        if not legado:
            raise duda
        # Una carpeta migrada debe abrirse con sus notas, pero no salen hasta saberlo.
        sin_unidades = motivo(Causa.SIN_UNIDADES)
        entregas = [
            replace(e, motivos=(*e.motivos, sin_unidades)) if e.intentos else e for e in entregas
        ]
    return replace(clase, entregas=entregas, correcciones=hechas, alertas=alcance.alertas(ultimas))


def _exigir_puntos(ajustes: Ajustes, temario: Temario) -> None:
    """Una celda de nbgrader puede valer 0, y de 0 puntos no sale ninguna nota."""
    funciones = [temario.funciones[nombre] for nombre in ajustes.funciones(temario)]
    valen = {f.unidad for f in funciones if ajustes.puntos.get(f.nombre, f.puntos) != 0}
    if vacias := set(ajustes.pesos) - valen if valen else {f.unidad for f in funciones}:
        raise ErrorDeUso(
            f"Todas las celdas de {min(vacias)} valen 0. Dales puntos en el cuaderno, o con "
            "«puntos» en los ajustes."
        )


def _exigir_que_no_se_repartan(orden: Orden, temario: Temario) -> None:
    """Cada entrega puede leer los archivos que acompañan a un cuaderno, y mostrarlos."""
    adjuntos = temario.adjuntos.values() if isinstance(temario, TemarioDeCuadernos) else ()
    for ruta in (*orden.entradas, *orden.decisiones):
        if any(adjunto.resolve().is_relative_to(ruta.resolve()) for adjunto in adjuntos):
            raise ErrorDeUso(
                f"{ruta} está entre los archivos de la tarea {temario.carpeta}, que lee el código "
                "de cada estudiante: guárdalo en otro sitio, o da a --temario solo el cuaderno."
            )


def _exigir_que_cuadre(hoja: Hoja, entregas: list[Entrega], orden: Orden) -> None:
    de_moodle = (e for e in entregas if e.intentos and e.plataforma == MOODLE)
    if not any(entrega.id_plataforma in hoja.participantes for entrega in de_moodle):
        raise ErrorDeUso(
            f"Ninguna entrega coincide con los participantes de {orden.moodle}: ¿es la hoja de "
            "otra tarea?"
        )


def _avisos_del_plazo(entregas: list[Entrega], reparto: Reparto, plazo: Plazo) -> list[str]:
    """Un plazo que no se pudo aplicar no debe pasar por aplicado."""
    if plazo.limite is None:
        aviso = "Hay un descuento por retraso, pero [plazo] no tiene «limite»: no se aplica."
        return [aviso] if plazo.descuento_por_dia else []
    sin_fecha = sum(
        not (entrega.intentos[-1].fecha or entrega.intentos[-1].envio.dias)
        and not any(decision.entregado for decision in reparto.decisiones[entrega.estudiante])
        for entrega in entregas
        if entrega.intentos
    )
    aviso = (
        f"No consta la fecha de {sin_fecha} de las entregas, y sin ella no hay descuento por "
        "retraso. En Moodle, añade la hoja de calificaciones (--moodle); si no, indica "
        "«entregado» en una [[excepcion]] de los ajustes."
    )
    return [aviso] if sin_fecha else []
