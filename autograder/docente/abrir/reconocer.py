"""Lo que se le cuenta al docente de los archivos que ha subido, antes de ejecutar ninguno."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from autograder.docente.decisiones.archivo import leer_archivos
from autograder.docente.informes.formato import cifra
from autograder.docente.parecidos.molde import definiciones
from autograder.docente.personas import MOODLE
from autograder.docente.recepcion.codigo import codigo_de
from autograder.docente.recepcion.descarga import abrir_descarga
from autograder.docente.recepcion.hoja_moodle import leer_hoja
from autograder.docente.recepcion.lista import leer_lista
from autograder.docente.recepcion.respuestas import respuestas
from autograder.docente.tarea.hechos import Descarga, Hoja, Lista, Tarea
from autograder.docente.tarea.orden import Orden
from autograder.entrega.archivos import Archivos
from autograder.errores import EntregaIlegible
from autograder.temario import Temario
from autograder.texto import contar, enumerar

_MUESTRA = 40
"""Cuántas entregas se miran para proponer las unidades."""


@dataclass
class Reconocido:
    """Lo que traen los archivos de una orden."""

    frases: list[tuple[str, str]] = field(default_factory=list)
    """El nombre de cada archivo, y qué es."""
    descarga: Descarga | None = None
    hoja: Hoja | None = None
    lista: Lista | None = None
    trabajadas: dict[str, int] = field(default_factory=dict)
    """El porcentaje de las entregas que escribe algo de cada unidad."""
    con_preguntas: bool = False

    @property
    def falta_la_hoja(self) -> bool:
        """Si son entregas de Moodle, y no viene la hoja con que se suben sus notas."""
        entregas = self.descarga.entregas if self.descarga else ()
        return not self.hoja and any(e.autor.plataforma == MOODLE for e in entregas)

    def repite_a(self, tarea: Tarea) -> bool:
        """Si la mayoría de sus entregas ya está en esa tarea, o lleva un número de su hoja."""
        sabidos = {e.huella for d in tarea.descargas for r in d.entregas for e in r.envios}
        en_su_hoja = {(n, quien.persona.nombre) for n, quien in tarea.participantes.items()}
        suyas = [
            r.envios[-1].huella in sabidos or (r.autor.id_plataforma, r.autor.nombre) in en_su_hoja
            for r in (self.descarga.entregas if self.descarga else ())
        ]
        return 2 * sum(suyas) > len(suyas)


def reconocer(orden: Orden, temario: Temario) -> Reconocido:
    """Lee los archivos de la orden como lo haría al calificar."""
    visto = Reconocido()
    if orden.entregas and not orden.es_de_un_curso:
        with abrir_descarga(orden.entregas, temario, orden.tarea) as (visto.descarga, lectores):
            _mirar_por_encima(list(lectores.values())[:_MUESTRA], temario, visto)
        visto.frases.append((orden.entregas.name, _de_la_descarga(visto.descarga)))
    if orden.moodle:
        visto.hoja = hoja = leer_hoja(orden.moodle)
        cuantos = contar(len(hoja.participantes), "participante")
        frase = (
            f"La hoja de calificaciones de Moodle: {cuantos}, con nota sobre {cifra(hoja.maxima)}."
        )
        visto.frases.append((orden.moodle.name, frase))
    if orden.lista:
        visto.lista = lista = leer_lista(orden.lista)
        que = "El libro de calificaciones de Canvas" if lista.columnas else "La lista de la clase"
        visto.frases.append(
            (orden.lista.name, f"{que}: {contar(len(lista.personas), 'estudiante')}.")
        )
    for ruta in orden.decisiones:
        (archivo,) = leer_archivos(ruta, [ruta])
        cuantas = contar(len(archivo.decisiones) + len(archivo.parecidos), "decisión", "decisiones")
        visto.frases.append(
            (ruta.name, f"{cuantas}{f' de {archivo.autor}' * bool(archivo.autor)}.")
        )
    return visto


def _de_la_descarga(descarga: Descarga) -> str:
    plataformas = sorted({recibida.autor.plataforma for recibida in descarga.entregas} - {""})
    de_donde = f"de {enumerar(plataformas)}" if plataformas else "con el nombre de cada estudiante"
    frases = [f"{contar(len(descarga.entregas), 'entrega')} {de_donde}."]
    if ilegibles := sum(bool(recibida.envios[-1].causa) for recibida in descarga.entregas):
        frases.append(f"Entre ellas hay {contar(ilegibles, 'ilegible')}, que decidirás tú.")
    return " ".join([*frases, *descarga.avisos])


def _mirar_por_encima(
    lectores: Iterable[Callable[[], Archivos]], temario: Temario, visto: Reconocido
) -> None:
    """Una función está trabajada si ya no lanza lo que lanzaba la plantilla. Solo es una pista."""
    veces, con_preguntas, leidas = Counter[str](), 0, 0
    for leer in lectores:
        with suppress(EntregaIlegible):
            archivos = leer()
            codigos = (definiciones(f"{codigo}\n") for codigo in codigo_de(archivos).values())
            unidades = {
                temario.funciones[nombre].unidad
                for funciones in codigos
                for nombre, codigo in funciones.items()
                if nombre in temario.funciones
                and not re.search(r"(?m)^\s*raise NotImplementedError", codigo)
            }
            veces.update(unidades)
            leidas += bool(unidades)
            con_preguntas += bool(respuestas(archivos, temario))
    visto.trabajadas = {unidad: round(100 * n / leidas) for unidad, n in veces.items()}
    visto.con_preguntas = 2 * con_preguntas > leidas
