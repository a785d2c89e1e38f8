"""Con cuál de cuatro entradas falla una función que no está bien."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from autograder.comprobaciones.comparar import iguales
from autograder.control import escritura
from autograder.control.cambios import Cambio
from autograder.control.entradas import Entrada
from autograder.control.escritura import llave
from autograder.control.llamadas import Escritor
from autograder.control.mesa import Mesa
from autograder.control.pregunta import LETRAS, Opcion, Pregunta, barajadas
from autograder.control.traza import Mira, Traza
from autograder.temario.casos import Caso

_LARGO = 150


def preguntas(mesa: Mesa) -> Iterator[Pregunta]:
    """Cada opción dice lo que debería dar, así que no hace falta recordar el enunciado."""
    if mesa.bien:
        return
    aciertos, fallos = [], []
    for entrada, esperado in mesa.esperados.items():
        traza, debido = mesa.con_valores[entrada], escritura.valor(esperado, aproximado=True)
        texto = f"{' '.join(map(str.strip, entrada.lineas))} → {debido}"
        if not debido or len(texto) > _LARGO or not traza.se_sigue(Mira(de_forma=True)):
            continue
        # Debe verse en el papel: dos Series pueden ser iguales con sus valores en otro orden.
        se_ve_igual = llave(suyo := _lo_que_da(traza) or "") == llave(f"da {debido}")
        if _acierta(traza, esperado):
            aciertos += [(entrada, Opcion(texto, "Con esa llamada da lo que debe."))] * se_ve_igual
        elif suyo and not se_ve_igual:
            fallos.append((entrada, Opcion(texto, f"Con esa llamada {suyo}.")))
    # Van primero las que se siguen hasta el final, y las corrientes: un caso límite se adivina.
    fallos.sort(key=lambda par: par[0].origen not in mesa.casos.grupos["valores"])
    fallos.sort(key=lambda par: not mesa.con_valores[par[0]].se_sigue(Mira()))
    exactas = {e for e, esperado in mesa.esperados.items() if escritura.valor(esperado)}
    a_mano = {entrada for entrada in exactas if mesa.con_valores[entrada].leer(Mira())}
    for entrada, correcta in fallos:
        # Si el fallo es dar otra cifra, hay que poder sacar las de las cuatro llamadas.
        validas = mesa.esperados.keys() if _sintoma(mesa.con_valores[entrada]) else a_mano
        otras = _parecidas(mesa, entrada, [par for par in aciertos if par[0] in validas])
        entradas = [entrada, *(suya for suya, _ in otras)]
        completa = entrada in validas and len(entradas) == len(LETRAS)
        if (
            completa
            and _es_su_error(mesa, entrada)
            and all(_siempre_igual(mesa, e) for e in entradas)
        ):
            redondeado = not exactas.issuperset(entradas)
            de_otro_tipo = any(
                _lo_que_da(mesa.con_valores[e]) != f"da {escritura.valor(mesa.esperados[e], True)}"
                for e, _ in otras
            )
            enunciado = (
                f"Tras cada flecha va lo que debería devolver `{mesa.funcion}`"
                f"{', redondeado' * redondeado}. ¿Con qué llamada falla la tuya?"
                f"{' Cuentan los valores, y no su tipo.' * de_otro_tipo}"
            )
            yield Pregunta(
                *("fallo", mesa.funcion, f"fallo {mesa.funcion}", enunciado),
                **barajadas(correcta, [opcion for _, opcion in otras], mesa.azar),
            )


def _es_su_error(mesa: Mesa, entrada: Entrada) -> bool:
    """Su síntoma debe ser el del caso entero: reducirlo puede sacarlo del enunciado."""
    if not (sintoma := _sintoma(mesa.con_valores[entrada])):
        return True
    with suppress(ValueError):  # no se sabe escribir
        escritor = Escritor()
        texto = escritor.llamada(entrada.origen, mesa.listado)
        entera = Entrada(texto, escritor.archivos, entrada.origen, entrada.origen)
        traza = mesa.correr([mesa.listado.texto], [entera])[0][0]
        return traza.acabo and _sintoma(traza) == sintoma
    return False


def _sintoma(traza: Traza) -> str:
    """Lo que se ve mal sin hacer ninguna cuenta. Vacío si da un valor corriente."""
    if traza.error or traza.devuelto is None:
        return traza.error or "None"
    return "" if escritura.es_finito(traza.devuelto) else "nan o inf"


def _parecidas(
    mesa: Mesa, fallida: Entrada, aciertos: list[tuple[Entrada, Opcion]]
) -> list[tuple[Entrada, Opcion]]:
    """Si falla un caso límite, las demás también deben parecerlo, cada una a su manera."""
    corrientes, vistos = mesa.casos.grupos["valores"], Counter[Caso]()

    def distancia(par: tuple[Entrada, Opcion]) -> tuple[bool, int, int]:
        entrada = par[0]
        vistos[entrada.origen] += 1
        de_otra_clase = (entrada.origen in corrientes) != (fallida.origen in corrientes)
        return de_otra_clase, vistos[entrada.origen], abs(len(entrada.texto) - len(fallida.texto))

    return sorted(aciertos, key=distancia)[: len(LETRAS) - 1]


def no_arregla_nada(mesa: Mesa, cambio: Cambio) -> bool:
    """Si con ese cambio la función sigue fallando, y con todas las entradas con que fallaba."""
    esperados = mesa.esperados
    (trazas,) = mesa.correr([cambio.texto], list(esperados))
    ahora = {e for e, traza in zip(esperados, trazas, strict=True) if _acierta(traza, esperados[e])}
    antes = all(_acierta(mesa.con_valores[entrada], esperados[entrada]) for entrada in ahora)
    return antes and len(ahora) < len(esperados)


def _acierta(traza: Traza, esperado: Any) -> bool:
    return traza.acabo and not traza.error and iguales(traza.devuelto, esperado)


def _lo_que_da(traza: Traza) -> str | None:
    if traza.error:
        return f"lanza un {traza.error}" if traza.leer(Mira(de_forma=True)) else None
    return (texto := escritura.valor(traza.devuelto, aproximado=True)) and f"da {texto}"


def _siempre_igual(mesa: Mesa, entrada: Entrada) -> bool:
    suyo = _lo_que_da(mesa.con_valores[entrada])
    return all(_lo_que_da(otra) == suyo for otra in mesa.repetidas(mesa.listado.texto, entrada))
