"""Explica un resultado por partes: primero su forma, y después cada valor o cada columna."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from autograder.comprobaciones.comparar import Diferencia, Ruta, como_array, indistinguibles, juzgar
from autograder.comprobaciones.ejercicio import Ejercicio
from autograder.comprobaciones.formas import hojas
from autograder.diagnostico.conocidos import dicen_poco, hallazgo_de
from autograder.diagnostico.evidencia import nombre_de_parte, que_es, tal_cual
from autograder.diagnostico.hallazgo import MODIFICA, Hallazgo
from autograder.diagnostico.reglas import DE_ARRAYS, DE_FORMA
from autograder.diagnostico.relaciones import relacionar
from autograder.diagnostico.sencillos import es_sencillo
from autograder.diagnostico.vocabulario import vocabulario
from autograder.temario.casos import Caso, ErrorConocido
from autograder.texto import enumerar
from autograder.valores import Tabla

Fallos = dict[tuple[Caso, Ruta], Diferencia]


class Partes:
    """Las diferencias de un grupo de casos. Cada paso retira de `pendientes` las que explica."""

    def __init__(self, ejercicio: Ejercicio, grupo: str, casos: list[Caso]) -> None:
        self.ejercicio, self.grupo, self.casos = ejercicio, grupo, casos
        self.pendientes: Fallos = {(c, d.ruta): d for c in casos for d in self._diferencias(c)}
        self.rutas = {ruta for _, ruta in self.pendientes}

    def _diferencias(self, caso: Caso) -> list[Diferencia]:
        return (self.ejercicio.sin_forma if self._arreglos(caso) else self.ejercicio.diferencias)(
            caso
        )

    def _arreglos(self, caso: Caso) -> dict[str, Ruta]:
        """Lo que hay que recolocar. Solo se dice que falta algo si lo demás está en su sitio."""
        ejercicio = self.ejercicio
        arreglos = dict(ejercicio.recolocados(caso)[0].arreglos)
        if es_sencillo(caso) and not ejercicio.partes:
            return {}
        resto = [d for d in ejercicio.sin_forma(caso) if d.clase != "nada"]
        faltan = {nombre for nombre in arreglos if nombre.startswith("falta_")}
        dudoso = any(d.donde is None or faltan != {"falta_una_parte"} for d in resto)
        return {} if faltan and dudoso else arreglos

    def de_forma(self) -> list[Hallazgo]:
        """Lo que hay que recolocar en el primer caso, y en la mayoría de los demás."""
        arreglos = list(map(self._arreglos, self.casos))
        hallazgos = []
        for nombre, ruta in arreglos[0].items():
            if 2 * sum(nombre in suyos for suyos in arreglos) <= len(arreglos):
                continue
            causa, consejo = DE_FORMA[nombre]
            consejo = "" if es_sencillo(self.casos[0]) and nombre in DE_ARRAYS else consejo
            if nombre.startswith("falta_"):
                self.pendientes = {c: d for c, d in self.pendientes.items() if d.clase != "nada"}
            if self.ejercicio.partes and nombre in ("falta_una_parte", "par_intercambiado"):
                consejo = f"El enunciado pide ({', '.join(self.ejercicio.partes)}), en ese orden."
            hallazgos.append(Hallazgo(nombre, causa, consejo, self._mira([ruta])))
        sin_tocar = len(hallazgos) == 1 and hallazgos[0].nombre != "sobra_un_elemento"
        if sin_tocar and not self.pendientes:
            observado = f"Los valores que das son correctos. {hallazgos[0].observado}".strip()
            return [replace(hallazgos[0], observado=observado)]
        return hallazgos

    def del_catalogo(self) -> list[Hallazgo]:
        """Los errores conocidos que estropean una parte justo como está estropeada."""
        errores = self.ejercicio.temario.errores_conocidos(self.ejercicio.funcion)
        encajes = [
            (error, *self._encaje(error))
            for error in errores
            if next(iter(error.salidas), None) == self.grupo and error.nombre != MODIFICA
        ]
        # Primero, los que se ven enteros; entre ellos, los que más explican.
        encajes.sort(key=lambda encaje: (not encaje[2], -len(encaje[1])))
        hallazgos: dict[str, Hallazgo] = {}
        for error, claves, entero in encajes:
            if not claves or not claves <= self.pendientes.keys():
                continue
            rivales = {
                e.nombre for e, suyas, igual in encajes if (suyas, igual) == (claves, entero)
            }
            if len(rivales) == 1 and (entero or self.grupo == "valores"):
                donde = "" if entero else self._mira([ruta for _, ruta in claves])
                hallazgos[error.nombre] = replace(hallazgo_de(error), observado=donde)
                self.pendientes = {c: d for c, d in self.pendientes.items() if c not in claves}
        return list(hallazgos.values())

    def _encaje(self, error: ErrorConocido) -> tuple[set[tuple[Caso, Ruta]], bool]:
        """Las partes en que el error da lo mismo en todos los casos, y si son todas las suyas."""
        suyas: Fallos = {}
        casos = self.ejercicio.grupos[self.grupo]
        for caso, salidas in zip(casos, error.salidas[self.grupo], strict=True):
            if salidas is not None and (len(salidas) != 1 or isinstance(salidas[0], dict)):
                return set(), False
            suyas |= {(caso, d.ruta): d for d in juzgar(salidas or [], caso)}
        distintas = {
            ruta
            for (caso, ruta), suya in suyas.items()
            if not _misma(self.pendientes.get((caso, ruta)), suya)
        }
        claves = {clave for clave in suyas if clave[1] not in distintas}
        valores = [_como_valor(suyas[clave]) for clave in claves]
        if dicen_poco(valores) and (distintas or () in self.rutas):
            return set(), False
        return claves, not distintas

    def por_relaciones(self) -> list[Hallazgo]:
        """Una relación con lo esperado, común a todo lo pendiente o propia de cada parte."""
        hallazgos = []
        for final in [None, *dict.fromkeys(ruta[-1:] for _, ruta in self.pendientes)]:
            claves = [clave for clave in self.pendientes if final in (None, clave[1][-1:])]
            if self._no_es_casual({caso for caso, _ in claves}):
                fallos = [(clave[0], self.pendientes[clave]) for clave in claves]
                if suyos := relacionar(self.ejercicio, fallos):
                    donde = suyos[0].observado or self._mira([ruta for _, ruta in claves])
                    hallazgos += [replace(suyos[0], observado=donde), *suyos[1:]]
                    self.pendientes = {c: d for c, d in self.pendientes.items() if c not in claves}
        return hallazgos

    def _no_es_casual(self, casos: set[Caso]) -> bool:
        """Entre enteros pequeños abundan las casualidades: ahí hacen falta todos los casos."""
        todos = self.ejercicio.grupos[self.grupo]
        if es_sencillo(todos[0]):
            return casos >= {caso for caso in todos if caso.esperado} | {self.casos[0]}
        return self.casos[0] in casos and 2 * len(casos) > len(todos)

    def donde_falla(self) -> list[Hallazgo]:
        """Sin conocer la causa: qué parte falla, si hay otras que no."""
        return [
            replace(hallazgo, vago=(hallazgo.nombre or "revisa").startswith("revisa"))
            for hallazgo in self._donde_falla()
        ]

    def _donde_falla(self) -> list[Hallazgo]:
        fallos = list(self.pendientes.values())
        if not any(caso is self.casos[0] for caso, _ in self.pendientes):
            return []
        rutas, esperado = list(dict.fromkeys(d.ruta for d in fallos)), self.casos[0].esperado
        solo = "Solo falla" if set(rutas) == self.rutas else "También falla"
        if isinstance(esperado, Tabla) and () not in rutas:
            return self._en_la_tabla(fallos, solo)
        if deforme := next(
            (d for d in self.ejercicio.diferencias(self.casos[0]) if d.donde is None), None
        ):
            if causa := self._otra_forma(tal_cual(self.ejercicio, self.casos[0], deforme)):
                return [Hallazgo(None, causa)]
        if () in rutas:
            return []
        finales = {ruta[-1] for ruta in rutas}
        if len(finales) == 1 and self.ejercicio.partes and isinstance(i := min(finales), int):
            if isinstance(esperado, tuple) or all(len(ruta) == 2 for ruta in rutas):
                parte = self.ejercicio.partes[i]
                consejo = f"Revisa cómo calculas {parte}."
                return [Hallazgo(f"revisa_{parte.lower()}", f"{solo} {parte}.", consejo)]
        if isinstance(esperado, list) and set(rutas) == self.rutas:
            ultimo = {ruta[0] == len(caso.esperado) - 1 for caso, ruta in self.pendientes}
            if ultimo == {True}:
                causa = "Solo falla el último elemento de la lista."
                return [Hallazgo("revisa_el_ultimo", causa, "Revisa qué tiene de distinto.")]
            if ultimo == {False} and self.ejercicio.partes:
                causa = "El último elemento de la lista está bien, y los anteriores no."
                return [Hallazgo("revisa_los_anteriores", causa, "Revisa qué tienen de distinto.")]
        return self._en_las_columnas(fallos)

    def _otra_forma(self, deforme: Diferencia) -> str:
        if (self.casos[0], deforme.ruta) not in self.pendientes and deforme.ruta:
            return ""  # ya se explicó
        de = nombre_de_parte(self.ejercicio, deforme.ruta) if deforme.ruta else "tu resultado"
        tuyo, bueno = deforme.obtenido, deforme.esperado
        if all(getattr(como_array(v), "ndim", 0) == 1 for v in (tuyo, bueno)):
            return f"El tamaño de {de} es {len(tuyo)}, y debe ser {len(bueno)}."
        if que_es(tuyo) == que_es(bueno) or {type(tuyo), type(bueno)} <= {list, tuple}:
            return ""
        if es_sencillo(self.casos[0]):
            return f"El tipo de {de} no es el pedido: {que_es(tuyo)} en vez de {que_es(bueno)}."
        return f"La forma de {de} no es la pedida: {que_es(tuyo)} en vez de {que_es(bueno)}."

    def _en_la_tabla(self, fallos: list[Diferencia], solo: str) -> list[Hallazgo]:
        hallazgos = []
        de = {
            clase: list(dict.fromkeys(str(d.ruta[-1])[:30] for d in fallos if d.clase == clase))
            for clase in ("nada", "sobra", "valores")
        }
        if faltan := de["nada"]:
            causa = f"Falta la columna {enumerar(faltan)}."
            causa = f"Faltan las columnas {enumerar(faltan)}." if faltan[1:] else causa
            traes = f"Traes, en cambio, {enumerar(de['sobra'][:5])}. " if de["sobra"] else ""
            consejo = f"{traes}Revisa los nombres, y que guardas cada columna en lo que devuelves."
            hallazgos.append(Hallazgo(f"falta_columna_{faltan[0]}", causa, consejo))
        elif de["sobra"]:
            causa = "Tu tabla tiene columnas que no se piden."
            consejo = "Quita las auxiliares, y no conviertas el índice viejo en una columna."
            observado = f"Sobra{'n' if de['sobra'][1:] else ''} {enumerar(de['sobra'][:5])}."
            hallazgos.append(Hallazgo("columna_de_mas", causa, consejo, observado))
        if 0 < len(malas := de["valores"]) <= len(hojas(self.casos[0].esperado)) / 3:
            cuales = f"n las columnas {enumerar(malas)}" if malas[1:] else f" la columna {malas[0]}"
            causa = f"{'También falla' if hallazgos else solo}{cuales}."
            consejo = "Compara con lo esperado la fila que se muestra."
            hallazgos.append(Hallazgo(f"revisa_columna_{malas[0]}", causa, consejo))
        return hallazgos

    def _en_las_columnas(self, fallos: list[Diferencia]) -> list[Hallazgo]:
        """Qué columnas de una matriz fallan, si el temario les da nombre."""
        nombres = vocabulario(self.ejercicio).get("columnas", {}).get(self.ejercicio.funcion)
        mascaras = [d.donde for d in fallos if d.donde is not None and d.donde.ndim == 2]
        if not nombres or len(mascaras) < len(fallos):
            return []
        malas = sorted({int(j) for mascara in mascaras for j in np.nonzero(mascara)[1]})
        cuales = enumerar(dict.fromkeys(nombres[min(j, len(nombres) - 1)] for j in malas))
        causa = f"Solo fallan las columnas de {cuales}."
        return [Hallazgo("revisa_unas_columnas", causa, "Revisa qué tienen en común.")]

    def _mira(self, rutas: list[Ruta]) -> str:
        nombres = sorted({nombre_de_parte(self.ejercicio, ruta) for ruta in rutas if ruta})
        return f"Mira {enumerar(nombres)}." if 0 < len(nombres) <= 3 else ""


def _como_valor(diferencia: Diferencia) -> Any:
    if diferencia.ruta and isinstance(diferencia.ruta[-1], str) and diferencia.obtenido:
        return Tabla({"": diferencia.obtenido})
    return diferencia.obtenido


def _misma(tuya: Diferencia | None, suya: Diferencia) -> bool:
    if tuya is None or tuya.clase != suya.clase:
        return False
    return indistinguibles(_como_valor(tuya), _como_valor(suya))
