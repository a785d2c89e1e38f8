"""Qué es un retoque, qué se dice de cada clase y con qué se construyen.

Lo que se dice de un retoque nombra el sitio y la clase de cambio, y nunca el código nuevo.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

CLASES = {
    "falta_raise": "Creas el error, pero no lo lanzas: eso se hace con raise.",
    "raise_en_vez_de_return": "raise lanza un error. Un resultado se devuelve con return.",
    "corchetes_de_mas": "Esos corchetes no agrupan, como en una fórmula: crean una lista.",
    "formato_de_fecha": "Ese formato confunde alguna parte de la fecha.",
    "compara_con_otro_tipo": "Una lista vacía y una tupla vacía no son iguales entre sí.",
    "return_dentro_del_bucle": "Ese return está dentro del bucle, y debería ir después de él.",
    "comparacion_equivocada": "Esa condición no dice lo que debe.",
    "cambia_la_lista_que_recorre": "Cambias esa lista mientras el bucle la recorre.",
    "intercambio_que_pisa": "Así no intercambias: esa línea pisa el valor que lee la siguiente.",
    "sobra_una_linea": "Esa línea estropea el resultado: ahí sobra.",
    "sangria_de_mas": "Una línea queda dentro de un bloque, y debería ir después.",
    "falta_sangria": "Una línea queda fuera de un bloque, y debería ir dentro.",
    "va_antes_del_bucle": "Esa línea se repite en cada vuelta, y debería ir antes del bucle.",
    "va_dentro_del_bucle": "Esa línea se ejecuta una sola vez, y hace falta en cada vuelta.",
    "lineas_en_otro_orden": "Esa línea y la siguiente están en el orden contrario.",
    "recorre_otra_cosa": "Ese bucle no recorre lo que después usas.",
    "pisa_en_vez_de_acumular": "Esa asignación borra lo que llevabas de las vueltas anteriores.",
    "acumula_en_vez_de_asignar": "Esa línea arrastra el valor anterior, y debe sustituirlo.",
    "resultado_sin_guardar": "Calculas algo y no lo guardas, así que esa línea no cambia nada.",
    "guarda_un_none": "Ese método cambia su dato y devuelve None: no uses su resultado.",
    "falta_llamar": "Nombras ese método sin llamarlo: le faltan los paréntesis.",
    "falta_return": "Ahí falta devolver el resultado.",
    "corte_mal_escrito": "Ese corte no elige el tramo que necesitas.",
    "tamano_de_otro_eje": "Tomas el tamaño que no es.",
    "eje_equivocado": "Ahí trabajas con el eje que no es.",
    "indice_equivocado": "Ese índice no elige el elemento que necesitas.",
    "limite_equivocado": "Ahí hay un límite, un índice o un número que falla por 1.",
    "falta_keepdims": "Esa operación pierde un eje que después hace falta: mira keepdims.",
    "fila_por_columna": "Con un solo índice eliges una fila, y ahí hace falta una columna.",
    "forma_como_tamano": "shape es una tupla con todos los tamaños, y ahí hace falta uno solo.",
    "funcion_equivocada": "Esa función o ese método no hace lo que ahí se necesita.",
    "orden_equivocado": "Eso no ordena como pide el enunciado.",
    "trasposicion": "Ahí falta o sobra trasponer.",
    "operador_equivocado": "Esa operación no es la que hace falta.",
    "union_equivocada": "Esas condiciones no se unen así: mira si va and o va or.",
    "parentesis_mal_puestos": "Los paréntesis no agrupan lo que deben.",
    "orden_de_los_operandos": "Ahí hay dos valores que van en el orden contrario.",
    "vector_sin_alinear": "Un vector se empareja con las columnas, y ese tiene un valor por fila.",
    "indexa_con_parentesis": "Los elementos se eligen con corchetes, no con paréntesis.",
    "control_equivocado": "Ahí el programa no sigue por donde debe.",
    "falta_actualizar": "Ahí falta una línea que ponga al día una variable.",
    "falta_elegir": "Usas todos los elementos donde solo va una parte.",
    "sobra_un_indice": "Tomas una parte donde hace falta el elemento entero.",
    "falta_copiar": "Darle otro nombre a un dato no lo copia: los dos cambian a la vez.",
    "falta_convertir": "Ese valor no es del tipo que ahí hace falta.",
    "valor_inicial": "Esa variable no empieza con el valor debido.",
    "texto_equivocado": "Usas un nombre o un texto en lugar de otro.",
    "sobra_una_operacion": "Ahí sobra una operación.",
    "variable_equivocada": "Usas una variable en lugar de otra.",
    "devuelve_otra_cosa": "Ese return no devuelve lo que corresponde.",
    "falta_una_operacion": "A esa cuenta le falta una operación.",
}
"""La causa de cada clase de retoque, en el orden en que se prueban."""

CONSERVAN = {
    *["guarda_un_none", "corte_mal_escrito", "limite_equivocado", "eje_equivocado", "trasposicion"],
    *["falta_keepdims", "fila_por_columna", "forma_como_tamano", "funcion_equivocada"],
    *["operador_equivocado", "orden_de_los_operandos", "vector_sin_alinear", "falta_convertir"],
    *["tamano_de_otro_eje", "indexa_con_parentesis", "corchetes_de_mas", "raise_en_vez_de_return"],
}
"""Las clases que no descartan nada de lo calculado. Las demás pueden tapar un error con otro."""

DAN_NONE = ("append", "sort", "shuffle", "reverse", "insert", "extend", "remove")
"""Los métodos que cambian su dato sin devolverlo."""

OTRO_SENTIDO = "Revisa en qué sentido compara."

Cambios = Iterator[tuple[Any, ...]]
"""Para un nodo: la clase de cada retoque, el nodo nuevo y, si los hay, su consejo y su causa."""


@dataclass(eq=False)
class Retoque:
    """Poner `nuevo` donde está `viejo`."""

    clase: str
    viejo: ast.AST
    nuevo: ast.AST
    senala: Any
    """El trozo de código que se le muestra al estudiante."""
    consejo: str = ""
    causa: str = ""
    """Si la de su clase no lo describe bien."""
    ademas: tuple[Retoque, ...] = ()
    """El mismo cambio en otros sitios."""

    @property
    def se_combina(self) -> bool:
        """Si puede ser uno de dos. Con los que rehacen la lógica se acierta dando un rodeo."""
        return self.clase == "falta_return" or not (
            self.clase == "control_equivocado"
            or isinstance(self.senala, ast.If)
            or llamada_a(self.nuevo) == "reversed"
            or isinstance(getattr(self.nuevo, "op", None), ast.Not)
        )


class Arbol:
    """Un código que se puede retocar. No cambia: cada retoque da otro, que comparte lo demás."""

    def __init__(self, raiz: ast.Module) -> None:
        self.raiz = raiz

    @cached_property
    def padres(self) -> dict[ast.AST, ast.AST]:
        """El nodo que contiene a cada uno."""
        return {hijo: n for n in ast.walk(self.raiz) for hijo in ast.iter_child_nodes(n)}

    def con(self, retoque: Retoque) -> Arbol:
        """El código con ese cambio."""
        nuevos = {r.viejo: r.nuevo for r in (retoque, *retoque.ademas)}
        camino: set[ast.AST] = set()
        for nodo in nuevos:
            while nodo not in camino and nodo in self.padres:
                camino.add(nodo)
                nodo = self.padres[nodo]
        return Arbol(_sustituir(self.raiz, nuevos, camino))


def _sustituir(nodo: Any, nuevos: dict[Any, Any], camino: set[ast.AST]) -> Any:
    """Solo copia los nodos del `camino`, que son los que llevan a alguno de los `nuevos`."""
    if nodo in nuevos:
        return nuevos[nodo]
    copia = con(nodo)
    for campo in nodo._fields:
        if type(valor := getattr(nodo, campo, None)) is list:
            valor = [_sustituir(h, nuevos, camino) if h in camino else h for h in valor]
            setattr(copia, campo, valor)
        elif valor in camino:
            setattr(copia, campo, _sustituir(valor, nuevos, camino))
    return copia


def con(nodo: Any, **campos: Any) -> Any:
    """Una copia del nodo con esos campos cambiados."""
    nuevo = nodo.__class__.__new__(nodo.__class__)
    nuevo.__dict__ = vars(nodo) | campos
    return nuevo


def en(lista: list[Any], i: int, *nuevos: Any, cuantos: int = 1) -> list[Any]:
    """La lista con `nuevos` en lugar de `cuantos` elementos, desde la posición `i`."""
    return [*lista[:i], *nuevos, *lista[i + cuantos :]]


def como(molde: str, *partes: Any) -> Any:
    """La expresión o la sentencia que resulta de poner esas partes en los `{}` del molde.

    Los nodos del molde quedan en la línea 0: así se distinguen de los del estudiante.
    """
    raiz, huecos, camino = _molde(molde)
    puestas = {
        hueco: con(parte, ctx=hueco.ctx) if hasattr(parte, "ctx") else con(parte)
        for hueco, parte in zip(huecos, partes, strict=True)
    }
    return _sustituir(raiz, puestas, camino)


@lru_cache(maxsize=2000)
def _molde(molde: str) -> tuple[ast.AST, list[ast.Name], set[ast.AST]]:
    huecos = [f"_hueco{i}" for i in range(molde.count("{}"))]
    (sentencia,) = ast.parse(molde.format(*huecos)).body
    nodos = [nodo for nodo in ast.walk(sentencia) if hasattr(nodo, "lineno")]
    for nodo in nodos:
        vars(nodo).update(lineno=0, end_lineno=0)
    de_nombre = {nodo.id: nodo for nodo in nodos if isinstance(nodo, ast.Name)}
    raiz = sentencia.value if isinstance(sentencia, ast.Expr) else sentencia
    return raiz, [de_nombre[hueco] for hueco in huecos], set(nodos)


def suelta(expresion: ast.expr) -> ast.stmt:
    """La sentencia que solo calcula esa expresión."""
    return ast.copy_location(ast.Expr(expresion), expresion)


def nombres(nodo: ast.AST, contexto: type = ast.expr_context) -> set[str]:
    """Los de las variables que aparecen; con `ast.Store` o `ast.Load`, solo en ese papel."""
    return {n.id for n in ast.walk(nodo) if isinstance(n, ast.Name) and isinstance(n.ctx, contexto)}


def llamada_a(nodo: ast.AST | None) -> str:
    """El nombre de la función o del método, si el nodo es una llamada."""
    funcion = nodo.func if isinstance(nodo, ast.Call) else None
    return getattr(funcion, "attr", getattr(funcion, "id", ""))


class Ambito:
    """Una definición del estudiante, y lo que tiene a mano para retocarla."""

    def __init__(self, definicion: ast.stmt, hermanas: dict[str, int], con_arrays: bool) -> None:
        self.definicion, self.con_arrays = definicion, con_arrays
        self.hermanas = hermanas
        """Las funciones a las que podría llamar, y cuántos argumentos recibe cada una."""
        todos = list(ast.walk(definicion))
        self.nodos = [nodo for nodo in todos if getattr(nodo, "lineno", 0)]
        """Los que escribió el estudiante, y no otro retoque."""
        self.nace = {nodo.arg: 0 for nodo in todos if isinstance(nodo, ast.arg)}
        """La primera línea que da valor a cada variable; 0 si es un parámetro."""
        self.parametros = [p.arg for p in getattr(getattr(definicion, "args", None), "args", ())]
        for nodo in self.nodos:
            if isinstance(nodo, ast.Name) and isinstance(nodo.ctx, ast.Store) and nodo.id != "_":
                self.nace[nodo.id] = min(self.nace.get(nodo.id, nodo.lineno), nodo.lineno)
        for nodo in todos:  # en una comprensión de varias líneas, se usa antes de escribir su `for`
            if isinstance(nodo, ast.ListComp | ast.GeneratorExp | ast.SetComp | ast.DictComp):
                for nombre in nombres(nodo, ast.Store) & self.nace.keys():
                    self.nace[nombre] = min(self.nace[nombre], nodo.lineno)
