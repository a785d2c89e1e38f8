"""`autograder calificar`: añade a la tarea lo que trae la orden, y escribe lo que sale de ella.

Las entregas vienen de unas descargas o de un curso de nbgrader. Desde ahí, el camino es uno solo.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import TypeVar

from autograder.docente import secreto
from autograder.docente.calificacion.ajustes import AJUSTES
from autograder.docente.calificacion.fila import calificar_fila
from autograder.docente.calificacion.salida import Salida, abrir_salida
from autograder.docente.confianza import RESULTADOS, dar_por_propia, exigir_que_sea_propia
from autograder.docente.decisiones.historial import Decisiones, leer_decisiones
from autograder.docente.decisiones.plataforma import con_alguna_nota, notas_puestas
from autograder.docente.descargas import Clase, clase_de_las_descargas
from autograder.docente.informes import subida
from autograder.docente.informes.acta import Acta
from autograder.docente.informes.escritura import archivos_de
from autograder.docente.modelo import Calificacion
from autograder.docente.motivos import Causa, motivo
from autograder.docente.parecidos.busqueda import buscar_parecidos
from autograder.docente.parecidos.memoria import Memoria
from autograder.docente.recepcion.textos import clave
from autograder.docente.tarea.cursos import CONFIGURACION
from autograder.docente.tarea.hechos import Paso, Tarea
from autograder.docente.tarea.opciones import ajustes_de, hallar
from autograder.docente.tarea.orden import Orden
from autograder.docente.tarea.publicadas import publicada, ultimos_cambios
from autograder.docente.tarea.registro import guardar_tarea, leer_tarea
from autograder.errores import ErrorDeUso

T = TypeVar("T")


def calificar(orden: Orden, procesos: int = 1) -> Acta:
    """Califica, y deja en `orden.salida` los hechos nuevos y todo lo que se calcula con ellos."""
    with corregida(orden, procesos) as (salida, clase, acta):
        acta = anotar(clase, acta, salida)
        salida.publicar(archivos_de(acta))
    return acta


@contextmanager
def corregida(
    orden: Orden, procesos: int = 1, avisar: Callable[[int, int], None] | None = None
) -> Iterator[tuple[Salida, Clase, Acta]]:
    """Las notas que daría la orden, con su carpeta reservada. Sin `anotar`, no cambia nada."""
    _comprobar(orden)
    with abrir_salida(orden.salida, orden.entradas) as salida, ExitStack() as abiertos:
        salida, antes = replace(salida, avisar=avisar), leer_tarea(orden.salida)
        decisiones = leer_decisiones(orden.salida, orden.decisiones)
        with salida.a_prueba():  # un error en lo que dio el docente no deja huella
            clase = _clase(orden, antes, decisiones, salida, procesos, abiertos)
            acta = levantar_acta(clase, salida)
        yield salida, clase, acta


def anotar(clase: Clase, acta: Acta, salida: Salida) -> Acta:
    """Guarda los hechos nuevos y las notas dadas. Devuelve el acta con las que han cambiado."""
    antes = clase.tarea.sin_el_ultimo()
    tarea, opciones = _con_lo_calculado(acta, antes), clase.tarea.opciones
    dar_por_propia(salida.carpeta, RESULTADOS)
    # El registro va después de los archivos que nombra, y antes de las notas que salen de él.
    if clase.almacen:
        clase.almacen.guardar()
    for archivo in clase.decisiones.archivos:
        salida.escribir(archivo.nombre, archivo.datos)
    if clase.ajustes_sustituidos == ajustes_de(salida.carpeta):  # pudo editarse al calificar
        salida.escribir(AJUSTES, opciones.ajustes.encode())
    guardar_tarea(tarea, salida.carpeta)
    paso, cambios = ultimos_cambios(tarea)
    de_ahora = cambios * (paso == len(antes.pasos))
    return replace(acta, tarea=tarea, ultimos_cambios=cambios, cambios=de_ahora)


def _comprobar(orden: Orden) -> None:
    if orden.entregas and not orden.es_de_un_curso:
        if orden.salida.resolve().is_relative_to(orden.entregas.resolve()):
            raise ErrorDeUso(
                f"En {orden.entregas} no escribo nada: elige para --salida una carpeta de fuera."
            )
        # Un cuaderno que sirve de temario se lee con la configuración que tenga al lado.
        if orden.temario and orden.temario.resolve().is_relative_to(orden.entregas.resolve()):
            if (orden.entregas / CONFIGURACION).exists():
                raise ErrorDeUso(
                    f"{orden.temario} está entre las entregas, y una se llama {CONFIGURACION}: "
                    "guárdalo en otra carpeta."
                )
    for ruta in (*orden.entradas, *orden.decisiones):
        if not ruta.exists():
            raise ErrorDeUso(f"No existe {ruta}.")


def _clase(
    orden: Orden,
    antes: Tarea,
    decisiones: Decisiones,
    salida: Salida,
    procesos: int,
    abiertos: ExitStack,
) -> Clase:
    if antes.opciones.temario and not orden.temario:
        exigir_que_sea_propia(orden.salida)
    if not orden.entregas and antes.opciones.curso:
        exigir_que_sea_propia(orden.salida)
        orden = replace(orden, entregas=hallar(antes.opciones.curso, orden.salida, "el curso"))
    if orden.es_de_un_curso:
        from autograder.docente.integraciones.nbgrader.calificar import clase_del_curso

        return clase_del_curso(orden, antes, decisiones, salida, procesos)
    if not orden.entregas and not antes.descargas:
        raise ErrorDeUso(f"{orden.salida} no guarda ninguna entrega: indica cuáles calificar.")
    return clase_de_las_descargas(orden, antes, decisiones, salida, procesos, abiertos)


def filas_de(clase: Clase) -> list[Calificacion]:
    """La de cada estudiante de la clase, por su nombre."""
    tarea, ajustes = clase.tarea, clase.ajustes
    columna = subida.columna_de_canvas(tarea, ajustes, clase.temario)
    puestas = notas_puestas(tarea, columna.titulo if columna else "")
    en_duda = set() if columna else con_alguna_nota(tarea)
    entregas = [
        replace(e, motivos=(*e.motivos, motivo(Causa.SIN_COLUMNA)))
        if (e.plataforma, e.id_plataforma) in en_duda
        else e
        for e in clase.entregas
    ]
    return [
        calificar_fila(
            entrega,
            clase.correcciones,
            clase.reparto.decisiones[entrega.estudiante],
            puestas.get((entrega.plataforma, entrega.id_plataforma)),
            tarea,
            ajustes,
        )
        for entrega in sorted(entregas, key=lambda e: (clave(e.nombre), e.estudiante))
    ]


def levantar_acta(clase: Clase, salida: Salida, anterior: Acta | None = None) -> Acta:
    """Lo que muestran los informes. `anterior` es el de esa misma clase, con otras decisiones."""
    tarea, ajustes, reparto, filas = clase.tarea, clase.ajustes, clase.reparto, filas_de(clase)
    columna = subida.columna_de_canvas(tarea, ajustes, clase.temario)
    puestas = notas_puestas(tarea, columna.titulo if columna else "")
    if anterior and _las_que_cuentan(anterior.filas) == _las_que_cuentan(filas):
        parecidos = anterior.parecidos
    else:
        memoria = Memoria(salida.interna / "rasgos", secreto.huella_del_corrector(clase.temario))
        parecidos = buscar_parecidos(filas, clase.temario, memoria)
    acta = Acta(
        *(filas, ajustes, clase.temario, tarea, columna),
        protecciones_ausentes=secreto.protecciones_ausentes(),
        parecidos=parecidos,
        miradas=clase.decisiones.parecidos,
        conocidas=reparto.conocidas,
    )
    avisos = [*dict.fromkeys(reparto.avisos), *clase.avisos, *subida.avisos(acta, puestas)]
    return replace(acta, avisos=avisos, alertas=clase.alertas + subida.alertas(acta))


def _las_que_cuentan(filas: list[Calificacion]) -> list[str]:
    return [fila.intento.envio.huella if fila.intento else "" for fila in filas]


def _con_lo_calculado(acta: Acta, antes: Tarea) -> Tarea:
    """Completa el último paso con las notas que cambian. Si queda vacío, la tarea sigue igual."""
    notas = {fila.entrega.estudiante: publicada(fila, acta.pagina_de(fila)) for fila in acta.filas}
    contextos = {cual: contexto for fila in acta.filas for cual, contexto in fila.contextos.items()}
    funciones, escala = tuple(acta.funciones), acta.ajustes.escala
    paso = replace(
        acta.tarea.pasos[-1],
        decisiones=_diferencia(antes.contextos, contextos),
        funciones=funciones if funciones != antes.ultima("funciones") else None,
        escala=escala if escala != antes.ultima("escala") else None,
        notas=_diferencia(antes.notas, notas),
        subidas={n: nota for n, nota in subida.notas(acta).items() if nota != antes.subidas.get(n)},
    )
    return antes.con(paso) if paso != Paso() or antes.recien_migrada else antes


def _diferencia(antes: dict[str, T], ahora: dict[str, T]) -> dict[str, T | None]:
    """Lo que es nuevo o distinto, y `None` por cada clave que ya no está."""
    return {k: ahora.get(k) for k in sorted({*antes, *ahora}) if ahora.get(k) != antes.get(k)}
