"""Lo que dicen de una excepción las líneas del estudiante por las que pasó, y sus valores."""

from __future__ import annotations

import ast
import re
from dataclasses import replace
from itertools import combinations

from autograder.comprobaciones.ejercicio import Ejercicio
from autograder.diagnostico import excepciones
from autograder.diagnostico.hallazgo import Hallazgo
from autograder.diagnostico.retoques.retoque import CLASES
from autograder.resultado import Linea
from autograder.texto import enumerar
from autograder.trabajador.respuesta import Excepcion, Marco, Retrato
from autograder.trabajador.traza import retrato


def descrito(valor: Retrato) -> str:
    """`array de decimales (3, 2)`, `lista de 4 elementos`, `None`."""
    clase, forma = valor
    if not forma:
        return clase
    if clase not in ("lista", "tupla"):
        return f"{clase} {forma}"
    return f"{clase} de {forma[0]} elemento{'s' * (forma[0] > 1)}" if forma[0] else f"{clase} vacía"


def traza(marcos: list[Marco]) -> list[str]:
    """Cada línea con su lugar y, debajo, qué valía cada cosa en ella."""
    lineas = []
    distintos = {marco.lugar: marco for marco in marcos if marco.codigo}
    for marco in list(distintos.values())[:4]:
        dentro = f", en {marco.funcion}" if marco.funcion.isidentifier() else ""
        lineas += [f"{marco.lugar}{dentro}:", f"  > {marco.codigo}"]
        valores = [(n, v) for n, v in marco.valores.items() if v[0] != "función"]
        lineas += [f"    {n}: {descrito(v)}" for n, v in valores if not _es_literal(n)][:8]
    return lineas


def _es_literal(texto: str) -> bool:
    return not re.match(r"[-(\[]*[^\W\d]", texto) or texto in ("None", "True", "False")


def explicar(ejercicio: Ejercicio, excepcion: Excepcion) -> tuple[Hallazgo, list[Marco]] | None:
    """La causa, si los marcos la demuestran, y los marcos que hay que mostrar."""
    for i, marco in enumerate(excepcion.marcos):
        if hallazgo := _llamada_a_un_apoyo(ejercicio, excepcion, marco):
            return hallazgo, excepcion.marcos[: i + 1]
    for causa in (
        (_nombre_tapado, _reparto, _fuera_de_rango, _corchetes) if excepcion.marcos else ()
    ):
        if hallazgo := causa(ejercicio, excepcion):
            return hallazgo, excepcion.marcos
    return None


def _fuera_de_rango(ejercicio: Ejercicio, excepcion: Excepcion) -> Hallazgo | None:
    """Qué posición se pide a una lista o a una tupla, y cuántas tiene."""
    marco = excepcion.marcos[-1]
    if excepcion.tipo != "IndexError" or not isinstance(corte := _arbol(marco), ast.Subscript):
        return None
    lista, indice = ast.unparse(corte.value), ast.unparse(corte.slice)
    clase, forma = marco.valores.get(lista, ("", None))
    if clase not in ("lista", "tupla") or not forma or "assignment" in excepcion.texto:
        return None
    consejo = "Trata ese caso antes de llegar a esa línea."
    visto = f"{lista} no tiene ningún elemento, así que {marco.expresion} no existe."
    if forma[0]:
        valor = re.search(r"\((-?\d+)\)", marco.valores.get(indice, ("",))[0])
        visto = f"{indice} vale {valor[1]}, y " if valor and valor[1] != indice else ""
        visto += f"{lista} solo llega hasta la posición {forma[0] - 1}."
        consejo = "Mira hasta dónde llega ese índice."
    es_recursiva = [otro.funcion for otro in excepcion.marcos].count(marco.funcion) > 1
    donde = "Ahí, tras llamarse a sí misma" if es_recursiva else "Ahí"
    observado = f"{excepciones.cita(excepcion)} {donde}, {visto}"
    causa = "Pides una posición que no existe."
    return Hallazgo("indice_fuera_de_rango", causa, consejo, observado, True, vago=True)


def _corchetes(ejercicio: Ejercicio, excepcion: Excepcion) -> Hallazgo | None:
    """Una fórmula copiada con sus corchetes opera con una lista de un solo elemento."""
    operandos: list[ast.expr] = []
    match _arbol(excepcion.marcos[-1]):
        case ast.UnaryOp(_, operando):
            operandos = [operando]
        case ast.BinOp(uno, operador, otro) if not isinstance(operador, ast.Add):
            operandos = [uno, otro]
    cuentas = (o.elts for o in operandos if isinstance(o, ast.List))
    if excepcion.tipo != "TypeError" or [ast.BinOp] not in [list(map(type, c)) for c in cuentas]:
        return None
    consejo = "En Python solo agrupan los paréntesis."
    nombre = "corchetes_de_mas"
    return Hallazgo(nombre, CLASES[nombre], consejo, excepciones.cita(excepcion))


def _reparto(ejercicio: Ejercicio, excepcion: Excepcion) -> Hallazgo | None:
    """Reparte en otro número de variables lo que devuelve una función del temario."""
    llamada = re.fullmatch(r"[\w, ()]+= *(\w+)\([^()]*\)", excepcion.marcos[-1].codigo)
    if not (llamada and "values to unpack" in excepcion.texto):
        return None
    if not ejercicio.temario.anteriores(ejercicio.funcion, [apoyo := llamada[1]]):
        return None
    casos = ejercicio.temario.publicos(apoyo)
    if not (casos.partes and isinstance(casos.grupos["valores"][0].esperado, tuple)):
        return None
    consejo = f"{apoyo} devuelve {len(casos.partes)} cosas: ({', '.join(casos.partes)})."
    return replace(excepciones.leer(excepcion), consejo=consejo, vago=False)


def _arbol(marco: Marco) -> ast.expr | None:
    try:
        return ast.parse(marco.expresion, mode="eval").body
    except (SyntaxError, ValueError):
        return None


def _nombre_tapado(ejercicio: Ejercicio, excepcion: Excepcion) -> Hallazgo | None:
    marco = excepcion.marcos[-1]
    if excepcion.tipo == "UnboundLocalError":
        nombre = marco.expresion
    elif "object is not callable" in excepcion.texto and isinstance(
        arbol := _arbol(marco), ast.Call
    ):
        nombre = ast.unparse(arbol.func)
    else:
        return None
    if nombre not in marco.tapados and nombre not in ejercicio.temario.funciones:
        return None
    return Hallazgo(
        "nombre_tapado",
        "Una variable tuya se llama igual que una función, y la tapa.",
        f"Al asignar algo a {nombre}, ese nombre deja de ser la función: llama a la variable de "
        "otra manera.",
        excepciones.cita(excepcion),
    )


def _llamada_a_un_apoyo(
    ejercicio: Ejercicio, excepcion: Excepcion, marco: Marco
) -> Hallazgo | None:
    """Una función anterior del temario ya pasó sus comprobaciones: si falla, es por la llamada."""
    if not isinstance(llamada := _arbol(marco), ast.Call):
        return None
    apoyo = ast.unparse(llamada.func).rpartition(".")[2]
    if not ejercicio.temario.anteriores(ejercicio.funcion, [apoyo]) or apoyo in marco.tapados:
        return None
    if excepcion.tipo in ("NameError", "NotImplementedError") or "not callable" in excepcion.texto:
        if marco is excepcion.marcos[-1] or excepcion.tipo != "TypeError":
            return None
    parametros = ejercicio.temario.funciones[apoyo].parametros
    firma = f"{apoyo}({', '.join(parametros)})"
    cita = excepciones.cita(replace(excepcion, lugar=marco.lugar))
    if re.search(rf"\b{apoyo}\(\) (missing|takes|got)", excepcion.texto):
        causa = "Una llamada no pasa los argumentos que la función espera."
        return Hallazgo("argumentos_de_la_llamada", causa, f"Se llama así: {firma}.", cita)
    dados = dict(zip(parametros, map(ast.unparse, llamada.args), strict=False))
    dados |= {k.arg: ast.unparse(k.value) for k in llamada.keywords if k.arg in parametros}
    motivo = _desordenados(dados, parametros) or _no_encaja(ejercicio, apoyo, dados, marco)
    return Hallazgo(
        "argumento_que_no_encaja",
        "Llamas a una función que está bien con argumentos que no le sirven.",
        f"{motivo} Se llama así: {firma}. Arregla la llamada, no {apoyo}.".strip(),
        cita,
        vago=not motivo,
    )


def _desordenados(dados: dict[str, str], parametros: list[str]) -> str:
    raices = {parametro: re.split(r"[\[.]", texto)[0] for parametro, texto in dados.items()}
    cruzados = [p for p, raiz in raices.items() if raiz != p and raiz in parametros]
    frases = [f"{dados[p]} donde va {p}" for p in cruzados]
    return f"Pasas {enumerar(frases)}." if len(frases) > 1 else ""


def _no_encaja(ejercicio: Ejercicio, apoyo: str, dados: dict[str, str], marco: Marco) -> str:
    """Compara lo que recibe el apoyo con lo que recibe en sus casos públicos."""
    parametros = ejercicio.temario.funciones[apoyo].parametros
    ejemplos = [
        dict(zip(parametros, map(retrato, caso.argumentos), strict=False))
        for casos in ejercicio.temario.publicos(apoyo).grupos.values()
        for caso in casos
    ]
    tuyos = {p: marco.valores[texto] for p, texto in dados.items() if texto in marco.valores}
    for parametro, tuyo in tuyos.items():
        validos = {_genero(*e[parametro]) for e in ejemplos if parametro in e}
        entero = _genero(tuyo[0].replace("entero", "decimal"), tuyo[1])
        if validos and not validos & {_genero(*tuyo), entero}:
            como = dados[parametro] if dados[parametro] != parametro else "el tuyo"
            es = "una función: le faltan los paréntesis" if tuyo[0] == "función" else descrito(tuyo)
            return f"El argumento {parametro} debe ser {min(validos)}; {como} es {es}."
    ejes = [(p, k) for p, (_, forma) in tuyos.items() for k in range(len(forma or ()))]
    for (p, k), (q, m) in combinations(ejes, 2):
        formas = [(e[p][1] or [], e[q][1] or []) for e in ejemplos if p in e and q in e]
        pares = {(a[k], b[m]) for a, b in formas if k < len(a) and m < len(b)}
        if len(pares) > 1 and all(a == b for a, b in pares):
            una, otra = tuyos[p][1] or (), tuyos[q][1] or ()
            if una[k] != otra[m]:
                return (
                    f"{dados[p]} tiene forma {una} y {dados[q]}, {otra}: ese {una[k]} y ese "
                    f"{otra[m]} deben ser el mismo número."
                )
    return ""


def _genero(clase: str, forma: list[int] | tuple[int, ...] | None) -> str:
    """La clase de un valor, sin sus tamaños."""
    if clase.startswith("array"):
        ejes = len(forma or ())
        return f"un {clase} con {ejes} eje{'s' * (ejes > 1)}"
    clase = clase.partition(" (")[0]
    return f"{'una' if clase in ('lista', 'tupla', 'función') else 'un'} {clase}"


def asignacion_perdida(ejercicio: Ejercicio) -> Hallazgo | None:
    """Si pandas avisó de que una asignación escribe en una copia."""
    for respuesta in ejercicio.respuestas.values():
        for marco in respuesta.perdidas:
            return Hallazgo(
                "asignacion_encadenada",
                "Eliges una parte de la tabla y escribes en ella en un segundo paso: pandas "
                "cambia una copia, y la tabla se queda igual.",
                "Hazlo en un solo paso, con tabla.loc[filas, columna] = valor, o asigna la "
                "columna entera.",
                f"En {marco.lugar}, «{marco.codigo}» no cambia la tabla.",
                lineas=(Linea(marco.lugar, marco.codigo),),
            )
    return None
