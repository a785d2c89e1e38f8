"""Vuelve a llamar a la función con los argumentos modificados, para ver a qué responde."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np

from autograder.comprobaciones.comparar import aplanado, iguales, indistinguibles
from autograder.comprobaciones.credito import cambiado, otro
from autograder.comprobaciones.ejercicio import Ejercicio
from autograder.diagnostico.hallazgo import Hallazgo
from autograder.temario.casos import Caso


class Sondeos:
    """Cada afirmación sobre lo que hace la función se confirma antes con nuevas llamadas."""

    def __init__(self, ejercicio: Ejercicio, casos: list[Caso]) -> None:
        self.ejercicio = ejercicio
        self.casos = casos
        self.argumentos = casos[0].por_nombre(ejercicio.parametros)

    def sondear(self) -> Hallazgo | None:
        """Cada sondeo es un retoque con el que la función acierta en todos los casos."""
        antes, ahora = (
            self.ejercicio.responder(c) for c in (self.casos[0], replace(self.casos[0]))
        )
        if ahora.termino and not iguales(aplanado(ahora.valores), aplanado(antes.valores)):
            return Hallazgo(
                "resultado_no_repetible",
                "Con los mismos argumentos devuelves cada vez algo distinto.",
                "Busca algo que empiece al azar, o que se conserve de una llamada a otra.",
            )
        for i, (nombre, valor) in enumerate(self.argumentos.items()):
            if hallazgo := self._de_un_argumento(i, nombre, valor):
                return hallazgo
        nombres = list(self.argumentos)
        for i, j in combinations(range(len(nombres)), 2):
            a, b = self.argumentos[nombres[i]], self.argumentos[nombres[j]]
            if type(a) is type(b) and self._acierta(lambda v, i=i, j=j: {i: v[j], j: v[i]}):  # type: ignore[misc]
                return Hallazgo(
                    "argumentos_intercambiados",
                    f"Usas {nombres[i]} donde va {nombres[j]}, y al revés.",
                    "Revisa el orden de los parámetros, también en las funciones que llamas.",
                )
        matrices = [*self.argumentos.values(), self.casos[0].esperado]
        if all(isinstance(v, np.ndarray) and v.ndim == 2 for v in matrices):
            traspuestos = [
                Caso(tuple(a.T for a in c.argumentos), np.transpose(c.esperado)) for c in self.casos
            ]
            if all(map(self.ejercicio.acierta, traspuestos)):
                causa = "Haces por columnas lo que va por filas, o al revés."
                return Hallazgo("eje_equivocado", causa, "Revisa el axis de cada operación.")
        return None

    def _de_un_argumento(self, i: int, nombre: str, valor: Any) -> Hallazgo | None:
        def con(retoque: Callable[[Any], Any]) -> bool:
            return self._acierta(lambda argumentos: {i: retoque(argumentos[i])})

        if type(valor) is int:
            consejo = f"Revisa dónde empieza y dónde termina lo que cuentas con {nombre}."
            for cambio, sobra, falta in ((-1, "mas", "más"), (1, "menos", "menos")):
                if con(lambda n, cambio=cambio: n + cambio):  # type: ignore[misc]
                    causa = f"Tratas {nombre} como si valiera 1 {falta}."
                    return Hallazgo(f"{nombre}_de_{sobra}", causa, consejo)
        elif isinstance(valor, float):
            consejo = f"Revisa cada sitio en que aparece {nombre}."
            if con(lambda x: -x):
                causa = (
                    f"Sumas donde hay que restar, o al revés: aciertas si {nombre} cambia de signo."
                )
                return Hallazgo("signo_invertido", causa, consejo)
            if con(lambda x: x / 2):
                return Hallazgo(
                    f"{nombre}_doble", f"El efecto de {nombre} es el doble del debido.", consejo
                )
            if con(lambda x: x * 2):
                return Hallazgo(
                    f"{nombre}_a_la_mitad",
                    f"El efecto de {nombre} es la mitad del debido.",
                    consejo,
                )
        elif isinstance(valor, np.ndarray) and valor.ndim == 1 and con(lambda v: v[:, None]):
            return Hallazgo(
                "columna_contra_vector",
                f"Combinas una columna (n, 1) con {nombre}, que es (n,), y sale una tabla (n, n).",
                "Trabaja con vectores de una sola dimensión, sin convertirlos en columnas.",
            )
        return None

    def _acierta(self, cambios: Callable[[tuple[Any, ...]], dict[int, Any]]) -> bool:
        """También con los casos que ya acertaba: si no, el cambio solo tapa el error."""
        for caso in self.ejercicio.grupos["valores"]:
            if len(caso.argumentos) != len(self.argumentos):
                continue
            sonda = cambiado(caso, cambios(caso.argumentos))
            respuesta = self.ejercicio.responder(sonda)
            if not respuesta.termino:
                return False
            tuyo, bueno = aplanado(respuesta.valores[0]), aplanado(caso.esperado)
            if not (self.ejercicio.acierta(sonda) or (bueno.size and iguales(tuyo, bueno))):
                return False
        return True

    def ignorados(self) -> list[int]:
        """Las posiciones de los argumentos que se pueden cambiar sin que cambie el resultado."""
        return [i for i in range(len(self.argumentos)) if self._ignora(i)]

    def _ignora(self, i: int) -> bool:
        for caso in self.casos:
            if not aplanado(caso.argumentos[i]).size:
                return False
            antes = self.ejercicio.responder(caso)
            ahora = self.ejercicio.responder(cambiado(caso, {i: otro(caso.argumentos[i])}))
            if not (ahora.termino and indistinguibles(ahora.valores[0], antes.valores[0])):
                return False
        return True

    def sin_calcular(self, sin_leer: Collection[int] = ()) -> Hallazgo | None:
        """La función devuelve un argumento o una constante, o no usa algún parámetro.

        Que unos pocos cambios no se noten no prueba lo último: el código tampoco debe leerlo.
        """
        ejercicio, casos = self.ejercicio, self.ejercicio.grupos["valores"]
        if not all(ejercicio.responder(caso).termino for caso in casos):
            return None
        salidas = [ejercicio.responder(caso).valores[0] for caso in casos]
        consejo = "Comprueba que guardas lo que calculas, y que es eso lo que devuelves."
        for i, nombre in enumerate(self.argumentos):
            if all(iguales(s, c.argumentos[i]) for s, c in zip(salidas, casos, strict=True)):
                causa = f"Devuelves {nombre} tal como llegó."
                return Hallazgo("devuelve_el_argumento", causa, consejo, vago=True)
        if len(casos) > 1 and all(iguales(salida, salidas[0]) for salida in salidas):
            todos = [caso for grupo in ejercicio.grupos.values() for caso in grupo]
            if all(iguales(ejercicio.responder(c).distintos, (salidas[0],)) for c in todos):
                causa = "Devuelves el mismo valor con todos los argumentos que he probado."
                return Hallazgo("devuelve_una_constante", causa, vago=True)
        for i, nombre in enumerate(self.argumentos):
            if i in sin_leer and self._ignora(i):
                return Hallazgo(
                    f"ignora_{nombre.lower()}",
                    f"No usas {nombre}: el resultado no cambia aunque cambien sus valores.",
                    "Busca dónde debería intervenir ese argumento.",
                    vago=True,
                )
        return None
