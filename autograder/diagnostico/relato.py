"""Añade a un dictamen lo que se ve al seguir, línea a línea, la llamada que muestra."""

from __future__ import annotations

from dataclasses import replace

from autograder.comprobaciones.ejercicio import Fallo
from autograder.diagnostico import bucles, salidas, secuencias, sin_efecto, sintomas, tiempo
from autograder.diagnostico.banco import Banco
from autograder.diagnostico.entorno import Entorno
from autograder.diagnostico.hallazgo import SIN_CAUSA, SIN_RETURN, Dictamen, Hallazgo
from autograder.diagnostico.recorrido import Bucle, Recorrido
from autograder.diagnostico.sencillos import es_sencillo, longitud
from autograder.temario.casos import Caso
from autograder.trabajador.seguimiento import abreviado

_CASOS_QUE_SE_SIGUEN = 40
_PEQUENOS = ("valores", "una_fila", "un_elemento")


class Relato:
    """Cada método cambia el `dictamen`, si el recorrido se puede reproducir y enseña algo."""

    def __init__(self, dictamen: Dictamen, banco: Banco, entorno: Entorno) -> None:
        assert dictamen.caso
        self.dictamen, self.banco, self.entorno, self.caso = dictamen, banco, entorno, dictamen.caso
        self.ejercicio, self.fuente = banco.ejercicio, banco.fuente
        self._recorridos: dict[Caso, Recorrido | None] = {}

    def _seguir(self, caso: Caso) -> Recorrido | None:
        if caso not in self._recorridos:
            instantes = self.banco.seguir(caso)
            self._recorridos[caso] = Recorrido(self.fuente, instantes) if instantes else None
        return self._recorridos[caso]

    def que_modifica(self) -> None:
        """Señala la línea que cambia un argumento."""
        if (recorrido := self._seguir(self.caso)) and (numero := salidas.que_modifica(recorrido)):
            lineas = (self.fuente.linea(numero),)
            self.dictamen.hallazgo = replace(self.dictamen.hallazgo, lineas=lineas)

    def de_donde_sale_none(self) -> None:
        """Si la función devuelve `None`, dice por qué."""
        self.dictamen.hallazgo = self._con_su_none(self.dictamen.hallazgo, self.caso)

    def _con_su_none(self, hallazgo: Hallazgo, caso: Caso) -> Hallazgo:
        recorrido = self._seguir(caso) if hallazgo is SIN_RETURN else None
        return salidas.con_none(recorrido) if recorrido else hallazgo

    def que_no_termina(self) -> bool:
        """Nombra el bucle. Dice si lo ha encontrado."""
        corte, recorrido = self.dictamen.hallazgo, self._seguir(self.caso)
        if not (recorrido and (bucle := bucles.el_que_no_termina(recorrido))):
            return False
        if not (visto := bucles.sin_fin(recorrido, bucle, quiza_lenta=corte is tiempo.LENTA)):
            return False
        observado = f"{corte.causa} {replace(visto, consejo='').texto}"
        self.dictamen.hallazgo = replace(
            corte, consejo=visto.consejo, observado=observado, evidente=True, lineas=visto.lineas
        )
        self._mostrar(bucle, 4)
        return True

    def descuido(self) -> tuple[Hallazgo, Bucle] | None:
        """El de un bucle, si al dictamen aún le falta la causa. No lo cambia."""
        recorrido = self._seguir(self.caso) if self.dictamen.hallazgo.vago else None
        return bucles.descuido(recorrido) if recorrido else None

    def sin_arreglo(self) -> None:
        """Enseña el recorrido con la entrada más pequeña que falla igual."""
        dictamen = self.dictamen
        if not dictamen.hallazgo.vago or self.ejercicio.se_cuelga:
            return
        if not self.descuido():
            self._reducir()
        if not (recorrido := self._seguir(self.caso)):
            return
        causa, bucle = self.descuido() or (self._sin_efecto(), recorrido.bucle_principal())
        hasta = None
        if causa:
            dictamen.hallazgo = dictamen.hallazgo.con_su_causa(causa)
        elif not (dictamen.lugar or dictamen.lineas):
            frase = salidas.por_donde(recorrido)
            if es_sencillo(self.caso) and isinstance(lista := self.caso.esperado, list):
                prefijos = [abreviado(lista[:i]) for i in range(len(lista) + 1)]
                if desvio := salidas.primer_desvio(recorrido, prefijos):
                    frase, bucle, hasta = desvio
            antes = dictamen.hallazgo.consejo
            antes = "" if frase and antes == SIN_CAUSA.consejo else antes
            dictamen.hallazgo = replace(dictamen.hallazgo, consejo=f"{antes} {frase}".strip())
        if bucle:
            self._mostrar(bucle, hasta)

    def _sin_efecto(self) -> Hallazgo | None:
        """Un argumento cuyo valor no se lee, o una condición que no se cumple con ningún caso."""
        caso, dictamen = self.caso, self.dictamen
        if dictamen.lugar or dictamen.hallazgo.nombre == "devuelve_none" or not es_sencillo(caso):
            return None
        if argumento := sin_efecto.argumento(self.fuente, len(caso.argumentos) - len(caso.nombres)):
            return argumento
        casos = [*filter(es_sencillo, self.ejercicio.casos.previstos)][:_CASOS_QUE_SE_SIGUEN]
        return sin_efecto.condicion(self.fuente, filter(None, map(self._seguir, [caso, *casos])))

    def _mostrar(self, bucle: Bucle, hasta: int | None = None) -> None:
        if (evidencia := self.dictamen.evidencia) and (tabla := bucle.tabla(hasta)):
            evidencia.bucle, evidencia.vueltas = self.fuente.donde(bucle.nodo), tabla

    def _reducir(self) -> None:
        """Cambia el caso por el más pequeño de los públicos del que se diga lo mismo."""
        dictamen, sintoma = self.dictamen, self.dictamen.hallazgo
        publicos = self.ejercicio.temario.publicos(self.ejercicio.funcion)
        sin_causa = sintoma.consejo == SIN_CAUSA.consejo
        if dictamen.otros or self.caso not in publicos.grupos["valores"]:
            return
        if not (sin_causa or sintoma.nombre or dictamen.lugar):
            return  # lo que dice es de las formas de este caso
        casos = [c for grupo in _PEQUENOS for c in publicos.grupos.get(grupo, ()) if sin_causa]
        casos += publicos.contraste.get("valores", [])
        menores = sorted((c for c in casos if longitud(c) < longitud(self.caso)), key=longitud)
        for caso in menores if menores and self.banco.medir([self.caso, *menores]) else ():
            final, antes = self.banco.originales[caso], self.banco.originales[self.caso]
            if not self.banco.distancia(final, caso) or final.error != antes.error:
                continue
            otro = sintomas.describir(self.ejercicio, Fallo(caso=caso), self.entorno)
            visto = self._con_su_none(otro.hallazgo, caso)
            if visto is SIN_CAUSA and es_sencillo(caso):
                visto = secuencias.comparar(self.ejercicio, caso) or visto
            if (visto.nombre, otro.lugar) == (sintoma.nombre, dictamen.lugar):
                self.caso = dictamen.caso = caso
                dictamen.evidencia, dictamen.impreso = otro.evidencia, otro.impreso
                dictamen.hallazgo = sintoma if sin_causa else visto
                return
