"""Los intentos de un estudiante, en orden y con su fecha, a partir de las descargas y las hojas.

Moodle da los archivos en el zip y las fechas en la hoja, que pueden ser de días distintos. Unos
archivos nuevos toman la fecha que ningún otro intento tiene. Si falta una fecha o sobra, se revisa.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial

from autograder.docente.modelo import Intento
from autograder.docente.motivos import Causa, Motivo, motivo
from autograder.docente.personas import FORMS
from autograder.docente.recepcion.estado_moodle import Estado
from autograder.docente.tarea.hechos import HEREDADO, Envio, Participante, Recibida, Tarea
from autograder.docente.tarea.registro import Almacen


def intentos_de(
    recibidas: Mapping[int, Recibida], numero: str, tarea: Tarea, almacen: Almacen
) -> tuple[tuple[Intento, ...], tuple[Motivo, ...]]:
    """Los intentos, y por qué el último podría ser otro.

    `recibidas` es lo que llegó a su nombre en cada paso, y `numero`, el que tiene en la hoja.
    """
    historia = _Historia(tarea, almacen)
    # De una misma entrega vale lo que dice la hoja más reciente, llegue cuando llegue.
    suyas = (hoja.participantes[numero] for hoja in tarea.hojas if numero in hoja.participantes)
    recientes = {(suya.fecha, suya.estado.reabierta): suya for suya in suyas}
    for i, paso in enumerate(tarea.pasos):
        fila = paso.hoja.participantes.get(numero) if paso.hoja else None
        if fila:
            historia.ver_fila(recientes[fila.fecha, fila.estado.reabierta])
        if paso.descarga:
            historia.ver_descarga(i, recibidas.get(i))
        if fila or i in recibidas:
            historia.fechar()
    return historia.cerrar(any(r.autor.plataforma == FORMS for r in recibidas.values()))


@dataclass
class _Historia:
    """Lo que se sabe de un estudiante tras leer unos cuantos pasos."""

    tarea: Tarea
    almacen: Almacen
    intentos: list[Intento] = field(default_factory=list)
    actual: int | None = None
    """Cuál de ellos trae la última descarga, si trae alguno."""
    fila: Participante | None = None
    fechas: dict[datetime, Estado] = field(default_factory=dict)
    """Las de entrega que han dado las hojas."""
    vuelve_atras: bool = False
    """Si el último repite unos archivos anteriores, y ninguna otra descarga lo ha confirmado."""

    def ver_fila(self, fila: Participante) -> None:
        self.fila = fila
        if fila.fecha and not fila.estado.reabierta:  # si no, es la fecha de la reapertura
            self.fechas[fila.fecha] = fila.estado
            self.intentos = [
                replace(intento, estado=fila.estado) if intento.fecha == fila.fecha else intento
                for intento in self.intentos
            ]

    def ver_descarga(self, paso: int, recibida: Recibida | None) -> None:
        self.actual, envios = None, recibida.envios if recibida else ()
        for envio in envios:
            iguales = [i for i, otro in enumerate(self.intentos) if _es_el_mismo(otro.envio, envio)]
            sin_orden = len(envios) == 1 and not (envio.fecha or envio.numeros)
            if iguales and not (sin_orden and self._lo_repite(self.intentos[iguales[-1]], paso)):
                self.actual, previo = iguales[-1], self.intentos[iguales[-1]]
                envio = replace(
                    self._con_su_edicion(envio, previo.envio, paso), dias=previo.envio.dias
                )
                leer, fecha = partial(self.almacen.leer, envio), envio.fecha or previo.fecha
                self.intentos[self.actual] = replace(previo, envio=envio, leer=leer, fecha=fecha)
            else:
                self.actual, leer = len(self.intentos), partial(self.almacen.leer, envio)
                self.intentos.append(Intento(envio, leer, paso, envio.fecha))
                self.vuelve_atras &= bool(iguales)

    def _con_su_edicion(self, envio: Envio, previo: Envio, paso: int) -> Envio:
        """Con el mismo código, otro texto u otro PDF no son otro intento, pero hay que leerlos."""
        # La versión 1 no anotaba esa huella: de sus envíos solo se nota que ganan un texto.
        no_consta = not previo.aparte and bool(envio.avisos) == bool(previo.avisos)
        if no_consta or previo.huella == HEREDADO or envio.aparte == previo.aparte:
            return replace(envio, edicion=previo.edicion)
        if self._ya_vista(paso):
            return previo
        return replace(envio, edicion=previo.edicion + 1)

    def _ya_vista(self, paso: int) -> bool:
        descarga = self.tarea.pasos[paso].descarga
        return any(anterior.descarga == descarga for anterior in self.tarea.pasos[:paso])

    def _lo_repite(self, previo: Intento, paso: int) -> bool:
        """Si volvió a entregar esos archivos después de otros, o es la descarga la que es vieja."""
        if self.vuelve_atras and previo is not self.intentos[-1]:
            self.intentos.pop()  # venía de una descarga antigua
        ultimo, descarga = _en_orden(self.intentos)[-1], self.tarea.pasos[paso].descarga
        self.vuelve_atras = False
        if previo is ultimo:
            return False
        ya_vista = self._ya_vista(paso)
        if ultimo.fecha:
            return not ya_vista and self._fecha_libre() is not None
        suya = self.tarea.pasos[ultimo.paso].descarga
        misma_ruta = bool(suya and descarga and suya.origen == descarga.origen)
        self.vuelve_atras = misma_ruta or not ya_vista
        return self.vuelve_atras

    def _tomadas(self) -> list[datetime]:
        return [intento.fecha for intento in self.intentos if intento.fecha]

    def _fecha_libre(self) -> datetime | None:
        """La más reciente de las hojas, si es posterior a la de todos sus intentos."""
        ultima = max(map(_sin_zona, self._tomadas()), default=datetime.min)
        return max((f for f in self.fechas if _sin_zona(f) > ultima), key=_sin_zona, default=None)

    def fechar(self) -> None:
        """Da la fecha de la hoja al intento de la descarga, si aún no tiene una definitiva."""
        if not (self.intentos and self.fila and self.fila.fecha):
            return
        cual = len(self.intentos) - 1 if self.actual is None else self.actual
        intento, fecha, estado = self.intentos[cual], self.fila.fecha, self.fila.estado
        if self.actual is None:
            # Sin sus archivos delante, un retraso que no constaba puede ser de otra entrega.
            if intento.fecha or estado.reabierta or (estado.retraso and not intento.envio.dias):
                return
        elif intento.fecha and not (intento.fecha_prestada or intento.es_borrador):
            return
        if intento.fecha or fecha in self._tomadas():
            fecha = self._fecha_libre() or intento.fecha or fecha
        elif cual < len(self.intentos) - 1:
            return  # es una descarga vieja, y la fecha es de lo último que entregó
        if fecha != intento.fecha:
            prestada, estado = fecha in self._tomadas(), self.fechas.get(fecha, estado)
            self.intentos[cual] = replace(
                intento, fecha=fecha, estado=estado, fecha_prestada=prestada
            )

    def cerrar(self, de_forms: bool) -> tuple[tuple[Intento, ...], tuple[Motivo, ...]]:
        intentos, motivos = _en_orden(self.intentos), []
        # Lo que no se pudo leer por culpa de la máquina no es un intento, si después llegó otro.
        intentos = [i for i in intentos if not i.envio.fallo or i is intentos[-1]]
        libre = self._fecha_libre()
        if not intentos:
            if self.fila and self.fila.estado.reabierta:
                motivos.append(motivo(Causa.REABIERTA))
            elif libre:
                que = (
                    "un borrador sin enviar" if self.fechas[libre].borrador else "fecha de entrega"
                )
                motivos.append(motivo(Causa.SIN_ARCHIVOS, libre, que=que))
        elif libre:
            causa = Causa.ENTREGA_MAS_NUEVA if self.actual is None else Causa.HOJA_MAS_NUEVA
            motivos.append(motivo(causa, libre))
        if self.vuelve_atras:
            motivos.append(motivo(Causa.VUELVE_ATRAS))
        if de_forms and sum(intento.paso == intentos[-1].paso for intento in intentos) > 1:
            motivos.append(motivo(Causa.SIN_ORDEN))
        return tuple(intentos), tuple(motivos)


def _es_el_mismo(sabido: Envio, nuevo: Envio) -> bool:
    if sabido.huella == HEREDADO:
        return nuevo.es_el_heredado
    senas = ((sabido.fecha, nuevo.fecha), (sabido.numeros, nuevo.numeros))
    return sabido.huella == nuevo.huella and all(a == b for a, b in senas if a and b)


def _en_orden(intentos: list[Intento]) -> list[Intento]:
    """Por fecha o por número si todos lo tienen, y si no, por orden de llegada."""
    if all(intento.fecha for intento in intentos):
        return sorted(intentos, key=lambda intento: str(intento.fecha))
    if all(intento.envio.numeros for intento in intentos):
        return sorted(intentos, key=lambda intento: max(intento.envio.numeros))
    return intentos


def _sin_zona(fecha: datetime) -> datetime:
    return fecha.replace(tzinfo=None)
