"""Completa un dictamen con la línea que hay que cambiar o, si no da con ella, con el recorrido."""

from __future__ import annotations

import ast
from dataclasses import replace
from functools import cached_property

from autograder.comprobaciones.ejercicio import Ejercicio, Fallo
from autograder.diagnostico import bucles, codigo, salidas, secuencias, sin_efecto, sintomas, tiempo
from autograder.diagnostico.banco import Banco
from autograder.diagnostico.ensayos import Ensayos, Variante
from autograder.diagnostico.entorno import Entorno
from autograder.diagnostico.hallazgo import MODIFICA, SIN_CAUSA, SIN_RETURN, Dictamen, Hallazgo
from autograder.diagnostico.recorrido import Bucle, Recorrido
from autograder.diagnostico.retoques.retoque import CLASES, Retoque
from autograder.diagnostico.sencillos import es_sencillo, longitud
from autograder.resultado import Linea
from autograder.temario.casos import Caso
from autograder.trabajador import limites
from autograder.trabajador.seguimiento import abreviado
from autograder.valores import Archivo, Tabla

_CASOS_QUE_SE_SIGUEN = 40
_PEQUENOS = ("valores", "una_fila", "un_elemento")


class Localizador:
    """Cambia el `dictamen` que recibe. `fallo` es el de la primera comprobación que no pasa."""

    def __init__(
        self, dictamen: Dictamen, ejercicio: Ejercicio, fallo: Fallo, entorno: Entorno
    ) -> None:
        self.dictamen, self.ejercicio, self.fallo = dictamen, ejercicio, fallo
        self.entorno, self.fuente = entorno, entorno.fuente
        self.banco = Banco(ejercicio, self.fuente, limites.PASOS_DE_ENSAYOS)

    @property
    def caso(self) -> Caso:
        assert self.dictamen.caso
        return self.dictamen.caso

    def localizar(self) -> bool:
        """Dice si con los cambios que señala la función pasa todas sus comprobaciones."""
        dictamen, hallazgo = self.dictamen, self.dictamen.hallazgo
        if not (dictamen.caso and self.fuente.se_puede_ensayar):
            return False
        respuesta = self.ejercicio.responder(self.caso)
        se_sabe = not (hallazgo.vago or codigo.crea_un_error(self.fuente.funcion))
        if hallazgo.nombre == MODIFICA:
            self._senalar(salidas.que_modifica(self._recorrido) if self._recorrido else None)
        elif respuesta.costosa or respuesta.corte:
            return self._si_no_termina() and self._con_ensayos()
        elif se_sabe and (dictamen.lugar or hallazgo.nombre == "lee_variable_global"):
            pass
        elif se_sabe and hallazgo.catalogado and not dictamen.otros:
            self._solo_la_linea()
        else:
            if hallazgo is SIN_RETURN and self._recorrido:
                dictamen.hallazgo = salidas.con_none(self._recorrido)
            return self._con_ensayos()
        return False

    @cached_property
    def _recorrido(self) -> Recorrido | None:
        instantes = self.banco.seguir(self.caso)
        return Recorrido(self.fuente, instantes) if instantes else None

    def _senalar(self, *numeros: int | None) -> None:
        lineas = tuple(self.fuente.linea(numero) for numero in numeros if numero)
        self.dictamen.hallazgo = replace(self.dictamen.hallazgo, lineas=lineas)

    def _solo_la_linea(self) -> None:
        """El catálogo ya da la causa. Si la función es una sola línea, no hay otra que cambiar."""
        match self.fuente.arbol.raiz.body:
            case [ast.FunctionDef(body=[ast.Return() as unica])] if (
                unica.lineno == unica.end_lineno
            ):
                self._senalar(unica.lineno)
                return
        if self.entorno.en_clase:
            # Con tablas, o si hay que repetir una estadística, no cabría ni un ensayo.
            con_tablas = any(isinstance(a, Tabla | Archivo) for a in self.caso.argumentos)
            if con_tablas or self.ejercicio.acierta(self.caso):
                return
            self.banco.pasos = limites.PASOS_CON_NOMBRE_EN_CLASE
        if variante := Ensayos(self.banco, self.caso, self.fallo).linea():
            self.dictamen.hallazgo = replace(self.dictamen.hallazgo, lineas=self._lineas(variante))

    def _si_no_termina(self) -> bool:
        """Nombra el bucle. Dice si lo ha encontrado."""
        dictamen, recorrido = self.dictamen, self._recorrido
        if not (recorrido and (bucle := bucles.el_que_no_termina(recorrido))):
            return False
        if not (visto := bucles.sin_fin(recorrido, bucle, dictamen.hallazgo is tiempo.LENTA)):
            return False
        antes = visto if dictamen.hallazgo is tiempo.LENTA else dictamen.hallazgo
        observado = f"{antes.causa} {replace(visto, consejo='', evidente=visto.vago).texto}"
        dictamen.hallazgo = replace(
            visto,
            nombre=dictamen.hallazgo.nombre,
            causa=antes.causa,
            observado=observado,
            evidente=True,
        )
        self._mostrar(bucle, 4)
        return True

    def _con_ensayos(self) -> bool:
        dictamen = self.dictamen
        variante = Ensayos(self.banco, self.caso, self.fallo).causa(_lo_que_queda)
        if not variante:
            self._sin_arreglo()
            return False
        hallados = [*map(self._hallazgo, variante.retoques)]
        cuantos = "esos dos cambios" if hallados[1:] else "ese solo cambio"
        if variante.basta:
            prueba = f"Con {cuantos}, tu función pasa todas las comprobaciones."
        else:
            queda = variante.fallos and not variante.resto
            prueba = f"Con {cuantos} se arregla este caso, aunque no todos." if queda else ""
        hallados[-1] = replace(hallados[-1], consejo=f"{hallados[-1].consejo} {prueba}".strip())
        if not dictamen.otros:
            dictamen.hallazgo = _con_su_linea(dictamen.hallazgo, hallados[0])
            dictamen.otros = [*hallados[1:], *variante.resto]
        elif variante.basta and not hallados[1:]:  # un solo cambio: no había varias causas
            dictamen.hallazgo, dictamen.otros = hallados[0], []
        else:
            dictamen.hallazgo = replace(dictamen.hallazgo, lineas=self._lineas(variante))
        return variante.basta

    def _lineas(self, variante: Variante) -> tuple[Linea, ...]:
        return tuple(x for retoque in variante.retoques for x in self._hallazgo(retoque).lineas)

    def _hallazgo(self, retoque: Retoque) -> Hallazgo:
        numeros = dict.fromkeys(r.senala.lineno for r in (retoque, *retoque.ademas))
        lineas = tuple(map(self.fuente.linea, numeros))[:3]
        iguales = ", y los demás sitios en que haces lo mismo" * bool(retoque.ademas)
        observado = f"Mira «{self.fuente.trozo(retoque.senala)}», en {lineas[0].lugar}{iguales}."
        if retoque.clase == "falta_return" and isinstance(retoque.viejo, ast.FunctionDef):
            observado = ""  # no hay nada que cambiar en esa línea, sino tras ella
        causa = retoque.causa or CLASES[retoque.clase]
        return Hallazgo(retoque.clase, causa, retoque.consejo, observado, lineas=lineas)

    def _sin_arreglo(self) -> None:
        """Enseña el recorrido con la entrada más pequeña que falla igual."""
        dictamen = self.dictamen
        if not dictamen.hallazgo.vago or self.ejercicio.se_cuelga:
            return
        self._reducir()
        if not (recorrido := self._recorrido):
            return
        if descuido := bucles.descuido(recorrido):
            dictamen.hallazgo = _con_su_linea(dictamen.hallazgo, descuido[0])
            self._mostrar(descuido[1])
            return
        bucle, hasta = _el_que_cuenta(recorrido), None
        if not dictamen.lugar and (visto := self._sin_efecto()):
            dictamen.hallazgo = _con_su_linea(dictamen.hallazgo, visto)
        respuesta, frase = self.ejercicio.responder(self.caso), ""
        if respuesta.termino and not dictamen.hallazgo.lineas:
            frase = salidas.por_donde(recorrido)
            if es_sencillo(self.caso) and isinstance(lista := self.caso.esperado, list):
                prefijos = [abreviado(lista[:i]) for i in range(len(lista) + 1)]
                frase, bucle, hasta = salidas.primer_desvio(recorrido, prefijos) or (
                    frase,
                    bucle,
                    None,
                )
        if frase:
            antes = dictamen.hallazgo
            consejo = "" if antes.consejo == SIN_CAUSA.consejo else antes.consejo
            dictamen.hallazgo = replace(antes, consejo=f"{consejo} {frase}".strip())
        if bucle:
            self._mostrar(bucle, hasta)

    def _sin_efecto(self) -> Hallazgo | None:
        """Un argumento cuyo valor no se lee, o una condición que no se cumple con ningún caso."""
        if not es_sencillo(self.caso):
            return None
        casos = [c for c in self.ejercicio.casos.previstos if es_sencillo(c)][:_CASOS_QUE_SE_SIGUEN]
        recorridos = (Recorrido(self.fuente, self.banco.seguir(caso)) for caso in casos)
        return sin_efecto.argumento(
            self.fuente, len(self.caso.argumentos) - len(self.caso.nombres)
        ) or sin_efecto.condicion(self.fuente, recorridos)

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
        if not (menores and self.banco.medir([self.caso, *menores])):
            return
        for caso in menores:
            final, antes = self.banco.originales[caso], self.banco.originales[self.caso]
            if self.banco.distancia(final, caso) and final.error == antes.error:
                otro = self._describir(caso)
                if (otro.hallazgo.nombre, otro.lugar) == (sintoma.nombre, dictamen.lugar):
                    vars(dictamen).update(
                        vars(otro), hallazgo=sintoma if sin_causa else otro.hallazgo
                    )
                    vars(self).pop("_recorrido", None)
                    return

    def _describir(self, caso: Caso) -> Dictamen:
        dictamen = sintomas.describir(self.ejercicio, Fallo(caso=caso), self.entorno)
        if dictamen.hallazgo is SIN_RETURN and (instantes := self.banco.seguir(caso)):
            dictamen.hallazgo = salidas.con_none(Recorrido(self.fuente, instantes))
        elif dictamen.hallazgo is SIN_CAUSA:
            dictamen.hallazgo = secuencias.comparar(self.ejercicio, caso) or SIN_CAUSA
        return dictamen


def _el_que_cuenta(recorrido: Recorrido) -> Bucle | None:
    """El bucle dentro del cual acaba la llamada o, si no, el último de fuera que da vueltas."""
    todos = [bucle for bucle in recorrido.llamadas[0].bucles if bucle.vueltas]
    if en_curso := [bucle for bucle in todos if bucle.en_curso]:
        return max(en_curso, key=lambda bucle: len(bucle.vueltas))
    de_fuera = [
        b
        for b in todos
        if not any(o.contiene(b.nodo.lineno) and o.nodo is not b.nodo for o in todos)
    ]
    return de_fuera[-1] if de_fuera else None


def _con_su_linea(sintoma: Hallazgo, causa: Hallazgo) -> Hallazgo:
    """El síntoma conserva su nombre, si lo tiene, y cambia su consejo por la línea que lo causa."""
    if sintoma.nombre == causa.nombre and sintoma.lineas:
        causa = replace(causa, evidente=bool(causa.observado and causa.consejo))
    if sintoma.nombre:
        return replace(sintoma, consejo=causa.texto, lineas=causa.lineas, vago=False)
    visto = SIN_CAUSA.observado if sintoma.consejo == SIN_CAUSA.consejo else sintoma.observado
    return replace(causa, observado=f"{sintoma.causa or visto} {causa.observado}")


def _lo_que_queda(retocada: Ejercicio) -> list[Hallazgo]:
    """Sin lo observado, que es de un código que el estudiante no ha visto."""
    grupo, casos = sintomas.primer_grupo(retocada)
    if not casos or not all(retocada.responder(caso).termino for caso in casos):
        return []
    hallazgos = sintomas.por_sus_valores(retocada, grupo, casos, Entorno())
    if any(hallazgo.vago for hallazgo in hallazgos):
        return []
    return [replace(hallazgo, observado="", evidente=False) for hallazgo in hallazgos]
