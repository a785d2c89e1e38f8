"""Por dónde sale una llamada y con qué, según su recorrido."""

from __future__ import annotations

import ast
from dataclasses import replace

from autograder.diagnostico import codigo
from autograder.diagnostico.hallazgo import SIN_RETURN, Hallazgo
from autograder.diagnostico.recorrido import Bucle, Llamada, Paso, Recorrido, en_su_cuerpo
from autograder.diagnostico.retoques.retoque import DAN_NONE, llamada_a, nombres
from autograder.entrega.sentencias import es_relleno
from autograder.texto import enumerar, recortado


def con_none(recorrido: Recorrido) -> Hallazgo:
    """De dónde sale el `None`: de un `return`, o de acabar sin pasar por ninguno."""
    fuente, llamada = recorrido.fuente, _la_que_da_none(recorrido)
    ultima = recorrido.sentencia(llamada.pasos[-1].linea)
    donde, lineas = fuente.donde(ultima), (fuente.linea(ultima.lineno),)
    if not isinstance(ultima, ast.Return):
        return _sin_return(recorrido, llamada)
    if ultima.value is None or isinstance(ultima.value, ast.Constant):
        cuerpo = getattr(fuente.funcion, "body", [])
        if cuerpo[:1] == [ultima]:
            causa = "Tu función aún no calcula nada: empieza con un return que devuelve None."
            consejo = "Escribe su código, y pon el resultado detrás del return."
            return Hallazgo("devuelve_none", causa, consejo, lineas=lineas)
        observado = f"Con esta entrada sales por el return de {donde}, que devuelve None."
        consejo = f"{_porque(recorrido, llamada)} Mira qué hay que devolver en ese caso.".strip()
        causa = "Un return devuelve None en lugar del resultado."
        return Hallazgo("devuelve_none", causa, consejo, observado, True, True, lineas)
    valor = f"«{recortado(ast.unparse(ultima.value), 60)}»"
    nombre = getattr(ultima.value, "id", None)
    if origen := next((paso for paso in llamada.pasos[::-1] if nombre in paso.cambia), None):
        lineas = (fuente.linea(origen.linea),)
        valor = f"{nombre}, que desde {fuente.donde(recorrido.sentencia(origen.linea))}"
    observado = f"En {donde} devuelves {valor}{', que' * (not origen)} vale None."
    fuente_del_none = recorrido.sentencia(origen.linea) if origen else ultima
    llamado = llamada_a(getattr(fuente_del_none, "value", None))
    consejo = f"{llamado} hace su trabajo, pero no devuelve nada." * (
        llamado in ("print", *DAN_NONE)
    )
    return replace(SIN_RETURN, observado=observado, consejo=consejo, evidente=True, lineas=lineas)


def _la_que_da_none(recorrido: Recorrido) -> Llamada:
    """Si la función solo devuelve lo que le da un ayudante, o ella misma, la culpa es de este."""
    propias = {getattr(d, "name", "") for d in recorrido.fuente.arbol.raiz.body}
    actual = recorrido.llamadas[0]
    for otra in recorrido.llamadas[1:]:
        ultima = recorrido.sentencia(actual.pasos[-1].linea)
        if isinstance(ultima, ast.Return) and llamada_a(ultima.value) in propias - {""}:
            actual = otra if otra.devuelve and otra.devuelve.texto == "None" else actual
    return actual


def _sin_return(recorrido: Recorrido, llamada: Llamada) -> Hallazgo:
    hacen_algo = [p for p in llamada.pasos if not es_relleno(recorrido.sentencia(p.linea))]
    fuente, paso = recorrido.fuente, (hacen_algo or llamada.pasos)[-1]
    ultima = recorrido.sentencia(paso.linea)
    lineas = (fuente.linea(ultima.lineno),)
    if sin_ninguno := codigo.sin_ningun_return(fuente.funcion):
        return replace(sin_ninguno[0], vago=True, lineas=lineas)
    if bucle := next((b for b in llamada.bucles[::-1] if b.nodo is ultima), None):
        vacias = [n for n in sorted(nombres(_cabecera(bucle))) if _esta_vacia(paso, n)]
        cuantas = {0: "no da ninguna vuelta", 1: "da su única vuelta"}.get(len(bucle.vueltas))
        cuantas = cuantas or f"da sus {len(bucle.vueltas)} vueltas sin llegar a un return"
        que = f"el bucle de {fuente.donde(ultima)} {cuantas}"
        que += f" ({vacias[0]} no tiene elementos)" if vacias and not bucle.vueltas else ""
    elif isinstance(ultima, ast.If):
        que = f"no se cumple la condición de {fuente.donde(ultima)}"
    else:
        que = f"lo último que se ejecuta es {fuente.donde(ultima)}"
    observado = f"Con esta entrada, {que}, y la función acaba sin devolver nada: da None."
    consejo = "Mira qué debería devolver, y por qué no llega a hacerlo."
    return replace(SIN_RETURN, observado=observado, consejo=consejo, evidente=True, lineas=lineas)


def _cabecera(bucle: Bucle) -> ast.expr:
    return bucle.nodo.iter if isinstance(bucle.nodo, ast.For) else bucle.nodo.test


def _esta_vacia(paso: Paso, nombre: str) -> bool:
    return nombre in paso.antes and paso.antes[nombre].longitud == 0


def por_donde(recorrido: Recorrido) -> str:
    """Por qué `return` sale, si la función tiene varios, y qué condición la lleva a él."""
    llamada, funcion = recorrido.llamadas[0], recorrido.fuente.funcion
    ultima = recorrido.sentencia(llamada.pasos[-1].linea)
    salidas = [n for n in ast.walk(funcion) if isinstance(n, ast.Return)] if funcion else []
    if ultima not in salidas or not salidas[1:]:
        return ""
    donde = recorrido.fuente.donde(ultima)
    return f"Con esta entrada sales por el return de {donde}. {_porque(recorrido, llamada)}".strip()


def _porque(recorrido: Recorrido, llamada: Llamada) -> str:
    """La condición que se evaluó justo antes de la última línea, y lo que valían sus variables."""
    *anteriores, ultimo = llamada.pasos
    previa = recorrido.sentencia(anteriores[-1].linea) if anteriores else None
    if isinstance(previa, ast.For | ast.While):
        nunca = [si for si, visto in recorrido.decisiones().items() if visto == {False}]
        cuales = [f"«{recorrido.fuente.trozo(si.test)}»" for si in nunca if si in previa.body]
        return f"Llegas ahí sin que en ninguna vuelta se cumpla {cuales[0]}." if cuales else ""
    if not isinstance(si := previa, ast.If):
        return ""
    se_cumple = en_su_cuerpo(si, ultimo.linea)
    valores = [
        f"{nombre} = {valor.texto}"
        for nombre in sorted(nombres(si.test))
        if (valor := ultimo.antes.get(nombre)) and len(valor.texto) < 30
    ]
    condicion = recortado(recorrido.fuente.trozo(si.test), 70)
    con = f", con {enumerar(valores[:4])}" if valores else ""
    return f"Llegas ahí porque {'se' if se_cumple else 'no se'} cumple «{condicion}»{con}."


def primer_desvio(recorrido: Recorrido, esperado: list[str]) -> tuple[str, Bucle, int] | None:
    """La vuelta en que la lista que se devuelve recibe su primer elemento equivocado.

    `esperado` son los textos de la lista correcta cortada tras 0, 1, 2… elementos.
    """
    llamada = recorrido.llamadas[0]
    ultima = recorrido.sentencia(llamada.pasos[-1].linea)
    lista = getattr(getattr(ultima, "value", None), "id", "")
    cambios = [paso for paso in llamada.pasos if lista in paso.cambia & paso.antes.keys()]
    if not all(p.despues[lista].texto.startswith(p.antes[lista].texto[:-1]) for p in cambios):
        return None  # no crece solo por el final, así que lo que ya tiene aún puede moverse
    paso = next((p for p in cambios if p.despues[lista].texto not in esperado), None)
    for bucle in llamada.bucles if paso and paso.antes[lista].texto in esperado else ():
        for numero in (n for n, pasos in enumerate(bucle.vueltas, 1) if paso in pasos):
            assert paso
            donde = recorrido.fuente.donde(recorrido.sentencia(paso.linea))
            deja = f"{donde} deja {lista} en {paso.despues[lista].texto}"
            return f"En la vuelta {numero}, {deja}, y lo esperado no empieza así.", bucle, numero
    return None


def que_modifica(recorrido: Recorrido) -> int | None:
    """La línea tras la cual un argumento deja de estar como llegó, y ya no se recupera."""
    instantes = recorrido.instantes
    intactos = [i for i, instante in enumerate(instantes) if not instante.modificados]
    return instantes[intactos[-1]].linea if intactos and instantes[-1].modificados else None
