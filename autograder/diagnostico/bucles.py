"""Los errores de un bucle que se ven en su recorrido."""

from __future__ import annotations

import ast

from autograder.diagnostico.hallazgo import Hallazgo
from autograder.diagnostico.recorrido import Bucle, Recorrido
from autograder.diagnostico.retoques.retoque import llamada_a, nombres
from autograder.texto import enumerar

_ULTIMAS = 10
"""En cuántas vueltas se mira qué cambia."""


def el_que_no_termina(recorrido: Recorrido) -> Bucle | None:
    """De los que seguían en marcha al cortarse la llamada, el que más vueltas llevaba."""
    largos = [b for b in recorrido.bucles() if b.en_curso and len(b.vueltas) > _ULTIMAS + 1]
    return max(largos, key=lambda bucle: len(bucle.vueltas), default=None)


def sin_fin(recorrido: Recorrido, bucle: Bucle, quiza_lenta: bool) -> Hallazgo | None:
    """Qué no cambia en el bucle. Si la función puede ser solo lenta, tiene que no cambiar nada."""
    fuente, nodo = recorrido.fuente, bucle.nodo
    if isinstance(nodo, ast.For):
        return _su_lista_cambia(recorrido, bucle)
    ultimas = bucle.vueltas[-_ULTIMAS - 1 : -1]
    estados = [pasos[-1].despues for pasos in ultimas]
    leidas = sorted(nombres(nodo.test) & estados[0].keys())
    cambian = {nombre for pasos in ultimas for paso in pasos for nombre in paso.cambia}
    if quiza_lenta and any(estado != estados[0] for estado in estados):
        return None
    sigue = f"El bucle de {fuente.donde(nodo)} sigue después de {len(bucle.vueltas) - 1} vueltas"
    consejo = "Mira qué línea debería acercarlo a su final, y si se ejecuta en cada vuelta."
    if leidas and not cambian.intersection(leidas):
        cuales = f"{enumerar(leidas)}, que en las últimas no cambia{'n' * bool(leidas[1:])}"
        observado = f"{sigue}. Su condición depende de {cuales}."
    elif isinstance(nodo.test, ast.Constant):
        observado = f"{sigue}, y en ninguna llega a un break ni a un return."
    else:
        observado = f"{sigue}, y «{ast.unparse(nodo.test)[:60]}» no deja de cumplirse."
    lineas = (fuente.linea(nodo.lineno),)
    return Hallazgo("no_termina", "", consejo, observado, lineas=lineas)


def descuido(recorrido: Recorrido) -> tuple[Hallazgo, Bucle] | None:
    """El primero que se ve en algún bucle, y cuál es este. Solo uno explica una excepción."""
    termina = recorrido.llamadas[0].devuelve is not None
    for causa in (_su_lista_cambia, *((_una_vuelta, _su_variable_despues) if termina else ())):
        for bucle in recorrido.bucles():
            if hallazgo := causa(recorrido, bucle):
                return hallazgo, bucle
    return None


def _su_variable_despues(recorrido: Recorrido, bucle: Bucle) -> Hallazgo | None:
    """Tras un `for` que no puede acabar antes de tiempo, su variable guarda el último valor."""
    nodo, fuente = bucle.nodo, recorrido.fuente
    if not (isinstance(nodo, ast.For) and bucle.terminado and bucle.vueltas[1:]):
        return None
    if any(isinstance(parte, ast.Break | ast.Return) for parte in ast.walk(nodo)):
        return None
    pasos = next(llamada.pasos for llamada in recorrido.llamadas if bucle in llamada.bucles)
    suyas = nombres(nodo.target)
    for paso in pasos[pasos.index(bucle.vueltas[-1][-1]) + 2 :]:
        sentencia = recorrido.sentencia(paso.linea)
        parte = getattr(sentencia, "test", getattr(sentencia, "iter", sentencia))
        suyas -= nombres(getattr(sentencia, "target", parte), ast.Store)
        for nombre in sorted(suyas & nombres(parte, ast.Load) & paso.antes.keys()):
            return Hallazgo(
                "variable_del_bucle_despues",
                "Usas la variable de un bucle cuando este ya ha terminado.",
                "Siempre es la de la última vuelta, pase lo que pase dentro. Si buscas otra, "
                "guárdala al encontrarla.",
                f"En {fuente.donde(sentencia)} usas {nombre} después del bucle de "
                f"{fuente.donde(nodo)}. La primera vez, ahí vale {paso.antes[nombre].texto}.",
                evidente=True,
                lineas=(fuente.linea(paso.linea),),
            )
    return None


def _recorridas(bucle: Bucle) -> list[str]:
    """Las secuencias de las que un `for` toma sus elementos o su número de vueltas."""
    leidas = nombres(bucle.nodo.iter) if isinstance(bucle.nodo, ast.For) else set()
    return [n for n in sorted(leidas) if n in bucle.al_llegar and bucle.al_llegar[n].longitud]


def _su_lista_cambia(recorrido: Recorrido, bucle: Bucle) -> Hallazgo | None:
    if not isinstance(bucle.nodo, ast.For):
        return None
    datos, fuente = bucle.nodo.iter, recorrido.fuente
    if not (isinstance(datos, ast.Name) or llamada_a(datos) in ("range", "enumerate")):
        return None  # recorre una copia
    por_posicion = llamada_a(datos) == "range"
    # Un cambio no estorba si tras él no hay más vueltas porque el bucle se deja a propósito.
    vueltas = bucle.vueltas if bucle.terminado and not por_posicion else bucle.vueltas[:-1]
    for paso, vuelta in ((paso, pasos) for pasos in vueltas for paso in pasos):
        for lista in paso.cambia.intersection(_recorridas(bucle)):
            if vuelta[0].antes[lista].longitud == vuelta[-1].despues[lista].longitud:
                continue  # repone en la misma vuelta lo que quita
            antes, ahora = paso.antes[lista].longitud or 0, paso.despues[lista].longitud or 0
            es_otra = lista in nombres(recorrido.sentencia(paso.linea), ast.Store)
            if ahora < antes if por_posicion else ahora != antes and not es_otra:
                observado = (
                    f"En {fuente.donde(recorrido.sentencia(paso.linea))}, {lista} pasa de {antes} "
                    f"a {ahora} elementos, en mitad del bucle de {fuente.donde(bucle.nodo)}."
                )
                consejo = (
                    "El range se calculó con el tamaño de antes, y sus posiciones ya no coinciden."
                    if por_posicion
                    else "Así el bucle se salta elementos."
                    if ahora < antes
                    else "Así el bucle recorre también lo que añades."
                )
                causa = "Cambias una lista mientras la recorres."
                lineas = (fuente.linea(paso.linea),)
                return Hallazgo(
                    "cambia_la_lista_que_recorre", causa, consejo, observado, lineas=lineas
                )
    return None


def _una_vuelta(recorrido: Recorrido, bucle: Bucle) -> Hallazgo | None:
    hay_mas = any((bucle.al_llegar[lista].longitud or 0) > 1 for lista in _recorridas(bucle))
    if len(bucle.vueltas) != 1 or not (bucle.en_curso and hay_mas):
        return None
    salida, fuente = recorrido.sentencia(bucle.vueltas[0][-1].linea), recorrido.fuente
    saltos = (n for n in ast.walk(bucle.nodo) if isinstance(n, ast.Continue))
    if not (isinstance(salida, ast.Return) and _siempre_sale(bucle.nodo.body)) or any(saltos):
        return None
    return Hallazgo(
        "return_dentro_del_bucle",
        "El return está dentro del bucle, que termina en su primera pasada.",
        "Lo que depende de todas las vueltas se devuelve después del bucle.",
        f"Sales por {fuente.donde(salida)} en la primera vuelta del bucle de "
        f"{fuente.donde(bucle.nodo)}.",
        lineas=(fuente.linea(salida.lineno),),
    )


def _siempre_sale(cuerpo: list[ast.stmt]) -> bool:
    return any(
        isinstance(s, ast.Return)
        or (isinstance(s, ast.If) and _siempre_sale(s.body) and _siempre_sale(s.orelse))
        for s in cuerpo
    )
