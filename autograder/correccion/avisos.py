"""Lo que se cuenta de una corrección y no cambia los puntos: avisos, consejos y señales."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from functools import lru_cache

from autograder.comprobaciones.ejercicio import Ejercicio
from autograder.diagnostico.vocabulario import vocabulario
from autograder.entrega.modulo import Modulo
from autograder.entrega.programa import Programa
from autograder.entrega.sentencias import Sentencia
from autograder.entrega.sintaxis import Roto
from autograder.entrega.trabajo import Trabajo
from autograder.resultado import Senal
from autograder.texto import enumerar
from autograder.trabajador.plan import es_experimento
from autograder.trabajador.respuesta import Excepcion

_ATAJOS = {"scipy": "SciPy", "sklearn": "scikit-learn"}
"""Las que se pueden importar al calificar, aunque un kit no las instale."""
_TIPOS = ("float16", "float32", "una lista", "una tupla")


def disputas(trabajo: Trabajo, usadas: dict[str, Sentencia]) -> list[str]:
    """Qué archivo se usó para las funciones que están escritas en varios."""
    grupos: dict[tuple[str, str], list[str]] = {}
    for funcion, usada in usadas.items():
        if otros := {modulo.archivo for modulo in trabajo.la_escriben(funcion)} - {usada.archivo}:
            grupos.setdefault((usada.archivo, enumerar(sorted(otros))), []).append(funcion)
    return [
        f"Para {enumerar(funciones)} se usó {usado}, y no {otros}."
        for (usado, otros), funciones in grupos.items()
    ]


def otras_definiciones(programa: Programa, modulo: Modulo, usada: Sentencia) -> Iterator[str]:
    """Cuál cuenta, cuando el archivo la define de dos maneras y eso puede sorprender."""
    funcion, version = programa.funcion, programa.version
    escritas = modulo.escritas.get(funcion, [])
    if escritas and escritas[-1] is not usada and isinstance(escritas[-1].compilada, Roto):
        yield (
            f"La definición de {funcion} en {escritas[-1].lugar} tiene un error de sintaxis: "
            "cuenta la anterior."
        )
    elif isinstance(version, int):
        yield (
            f"Una celda posterior empeora {funcion}: cuenta como estaba antes, con su definición "
            f"en {usada.lugar}."
        )
    elif usada in escritas[1:] and (punto := modulo.punto_de_control(funcion)) is not None:
        anteriores = [s for s in modulo.sentencias[: punto + 1] if s in escritas]
        if anteriores and anteriores[-1].texto != usada.texto:
            yield (
                f"{funcion} está definida de dos maneras: cuenta la última, en {usada.lugar}, y "
                f"no la de {anteriores[-1].lugar}."
            )


def sin_ejecutar(definicion: Sentencia) -> str:
    """Qué decir de un `def` por el que Python no llega a pasar."""
    donde = 'bajo if __name__ == "__main__"' if definicion.experimento else "dentro de un bloque"
    return f"Su definición, en {definicion.lugar}, está {donde} y no llega a ejecutarse: sácala."


def de_numpy(ejercicio: Ejercicio) -> list[str]:
    """Un consejo, si la función acierta pero provoca un aviso que el temario no da por normal."""
    palabras = vocabulario(ejercicio)
    avisos = (aviso for respuesta in ejercicio.respuestas.values() for aviso in respuesta.avisos)
    for aviso in (a for a in avisos if a not in palabras.get("avisos", ())):
        propios = (texto for parte, texto in palabras.get("consejos", {}).items() if parte in aviso)
        como = next(
            propios, "Suele venir de un cálculo que luego se descarta, como una rama de np.where."
        )
        return [f"NumPy avisa «{aviso}», aunque el valor es correcto y no pierdes puntos. {como}"]
    return []


def sobre_su_tipo(funcion: str, tipos_inusuales: set[str]) -> list[str]:
    """Un consejo, si la función acierta con un tipo que suele estorbar a quien la usa."""
    return (
        [consejo_de_tipo(funcion, tipos_inusuales)] if tipos_inusuales.intersection(_TIPOS) else []
    )


def consejo_de_tipo(funcion: str, tipos_inusuales: set[str]) -> str:
    tipo = next((tipo for tipo in _TIPOS if tipo in tipos_inusuales), "otro tipo")
    if tipo.startswith("float"):
        hace, remedio = f"calcula con pocos decimales, como {tipo}", "usa float64"
    elif tipo == "otro tipo":
        hace, remedio = "no devuelve justo el tipo del enunciado", "conviértelo"
    else:
        hace, remedio = f"devuelve {tipo} donde se espera un array", "conviértela con np.array"
    return (
        f"{funcion} {hace}. Está bien y no te cuesta puntos, ni ahí ni en las funciones que la "
        f"usan; para que tus experimentos no fallen, {remedio}."
    )


def por_pocos_decimales(apoyos: list[str]) -> str:
    return (
        f"Casi acierta, pero se apoya en {enumerar(apoyos)}, con pocos decimales, como los de "
        "float32. Aquí no se puede repetir la comprobación con una versión exacta; al calificar "
        "sí, y no perderás puntos por esto. Con float64 podrás comprobarla también aquí."
    )


def por_prestarse(apoyos: Collection[str]) -> list[str]:
    texto = "Se corrigió con la solución de {}: lo tuyo está bien, pero aquí no bastaba."
    return [texto.format(enumerar(sorted(apoyos)))] if apoyos else []


def si_falla_en_un_apoyo(excepciones: list[Excepcion], buenos: Collection[str]) -> list[str]:
    """En el kit no hay con qué repetir lo que falla dentro de un apoyo correcto."""
    dentro = [m.funcion for e in excepciones[:1] for m in e.marcos if m.funcion in buenos]
    return [
        f"Al calificar, esto se repite con la solución de {apoyo}: si con ella pasa, no perderás "
        "puntos."
        for apoyo in dentro[:1]
    ]


def atajos(ejercicio: Ejercicio, definicion: Sentencia | None) -> list[Senal]:
    """Si usa una biblioteca que el temario no pide. No cuesta puntos: lo ve el docente."""
    trabajo, funcion, temario = ejercicio.programa.trabajo, ejercicio.funcion, ejercicio.temario
    if not definicion:
        return []
    pedidas = {re.split(r"[^\w-]", paquete)[0].lower() for paquete in temario.dependencias}
    pedidas.update(temario.unidades[temario.funciones[funcion].unidad].bibliotecas)
    ajenas = {r: nombre for r, nombre in _ATAJOS.items() if pedidas.isdisjoint((r, nombre.lower()))}
    todas, modulo = _con_atajos(trabajo), ejercicio.llamador.origen.modulo
    suyo = "\n".join(s.texto for s in modulo.sentencias) if modulo and todas and ajenas else ""
    if not any(nombre in suyo for sentencia in todas for nombre in sentencia.define):
        return []
    nombres = set(ejercicio.llamador.entorno.leidas)
    nombres |= set() if definicion.es_def else set(re.findall(r"\w+", definicion.texto))
    suyas = [s for s in todas if s.define & nombres - trabajo.temario.funciones.keys()]
    return [
        Senal("biblioteca", funcion, nombre)
        for raiz, nombre in ajenas.items()
        if any(re.search(rf"\b(import|from) +{raiz}\b", s.texto) for s in [definicion, *suyas])
    ]


@lru_cache(maxsize=1)
def _con_atajos(trabajo: Trabajo) -> list[Sentencia]:
    todas = (s for modulo in trabajo.modulos for s in modulo.sentencias)
    nombran = (s for s in todas if any(raiz in s.texto for raiz in _ATAJOS))
    return [s for s in nombran if not es_experimento(s, trabajo.temario)]
