"""Lo que funciona con pandas 2, que es el de Colab, y deja de funcionar con pandas 3.

Quien comprueba con una versión anterior a la de la calificación recibe un aviso, y al calificar,
los puntos que pudo costar el cambio de versión quedan por revisar.
"""

from __future__ import annotations

import ast
import re
import sys
from collections.abc import Iterator

from autograder.comprobaciones.ejercicio import Ejercicio
from autograder.entrega.sentencias import Sentencia
from autograder.resultado import Lugar
from autograder.texto import recortado
from autograder.valores import Archivo, Tabla, etiquetas_de

AVISO = "Ojo: aquí funciona, pero al calificar se usa pandas"
_RETIRADOS = {"applymap": "usa map", "swapaxes": "usa transpose"}
_OPCIONES_RETIRADAS = {
    ("fillna", "method"): "usa ffill o bfill",
    ("fillna", "downcast"): "quita esa opción",
    ("groupby", "axis"): "quita esa opción",
    ("to_datetime", "infer_datetime_format"): "indica el formato",
    ("read_csv", "infer_datetime_format"): "convierte después, con to_datetime",
    ("read_csv", "date_parser"): "convierte después, con to_datetime",
    ("read_csv", "delim_whitespace"): "usa sep",
}
_EN_UNA_COPIA = (
    "cambiar una columna suelta ya no cambia su tabla: asigna a tabla[columna], o usa loc"
)
_SIN_OBJECT = "una columna de textos ya no es de tipo object: usa pd.api.types.is_numeric_dtype"
_POR_LA_EXCEPCION = {
    r"Invalid value .* for dtype": "una columna ya no cambia de tipo al asignarle otros valores",
    r"is read-only": "el array que da una tabla ya no se puede modificar",
    r"dtype 'str'|StringArray|StringDtype": "los textos tienen un tipo propio",
}


def _cambio(nodo: ast.AST) -> str | None:
    """Qué hace distinto pandas 3 con ese trozo de código, y cómo evitarlo."""
    match nodo:
        case ast.Call(ast.Attribute(dueno, metodo) | (ast.Name(metodo) as dueno), _, opciones):
            dadas = {opcion.arg: getattr(opcion.value, "value", None) for opcion in opciones}
            if metodo in _RETIRADOS and getattr(dueno, "id", "") != "np":
                return f"{metodo} ya no existe: {_RETIRADOS[metodo]}"
            for opcion in dadas:
                if remedio := _OPCIONES_RETIRADAS.get((metodo, str(opcion))):
                    return f"{metodo} ya no admite {opcion}: {remedio}"
            if metodo in ("to_numeric", "to_datetime") and dadas.get("errors") == "ignore":
                return f'{metodo} ya no admite errors="ignore": quita esa opción'
            if dadas.get("inplace") is True and isinstance(dueno, ast.Subscript | ast.Attribute):
                return _EN_UNA_COPIA
            if dadas.get("dayfirst") is True and "mixed" in dadas.values():
                return "dayfirst invierte también las fechas AAAA-MM-DD: lee cada formato aparte"
            return _SIN_OBJECT if metodo == "is_object_dtype" else None
        case ast.Subscript(ast.Subscript() | ast.Attribute(ast.Subscript()), _, ast.Store()):
            return _EN_UNA_COPIA if re.search(r"\['[^']*'\]", ast.unparse(nodo)) else None
        case ast.Compare() if re.search(r"dtype.*(\bobject\b|'O')", ast.unparse(nodo)):
            return _SIN_OBJECT
    return None


def _columnas_sueltas(funcion: ast.AST) -> Iterator[ast.Name]:
    """Donde se cambia una variable como `columna = tabla[c]`, que después ya no se lee.

    Solo tiene sentido si se espera que cambie la tabla, como pasaba con pandas 2.
    """
    sueltas, cambiadas, leidas = set(), [], []
    for nodo in ast.walk(funcion):
        match nodo:
            case ast.Assign([ast.Name(nombre)], ast.Subscript() | ast.Attribute()):
                sueltas.add(nombre)
            case ast.For(ast.Tuple([_, ast.Name(nombre)]), ast.Call(ast.Attribute(_, "items"))):
                sueltas.add(nombre)
            case ast.Call(ast.Attribute(ast.Name() as variable), _, opciones):
                if "inplace=True" in map(ast.unparse, opciones):
                    cambiadas.append((variable, nodo.end_lineno or nodo.lineno))
            case ast.Assign(
                [
                    ast.Subscript(ast.Name() as variable)
                    | ast.Subscript(ast.Attribute(ast.Name() as variable))
                ]
            ):
                cambiadas.append((variable, nodo.end_lineno or nodo.lineno))
            case ast.Name(_, ast.Load()):
                leidas.append(nodo)
    for variable, fin in cambiadas:
        if variable.id in sueltas and not any(
            n.id == variable.id and n.lineno > fin for n in leidas
        ):
            yield variable


def _en_el_codigo(ejercicio: Ejercicio, definicion: Sentencia) -> Iterator[tuple[Lugar, str]]:
    """Los cambios que afectan a la función, o a los ayudantes propios a los que llama."""
    entorno = ejercicio.llamador.entorno
    ayudantes = entorno.leidas.keys() - ejercicio.temario.funciones.keys()
    otras = (s for m in entorno.ejecutados for s in m.sentencias if s.escribe & ayudantes)
    for sentencia in (definicion, *otras):
        if not isinstance(sentencia.nodo, ast.AST):
            continue
        for nodo in ast.walk(sentencia.nodo):
            if isinstance(nodo, ast.expr) and (cambio := _cambio(nodo)):
                yield sentencia.celda.lugar(nodo.lineno), cambio
        for variable in _columnas_sueltas(sentencia.nodo):
            yield sentencia.celda.lugar(variable.lineno), _EN_UNA_COPIA


def _usa_pandas(ejercicio: Ejercicio, definicion: Sentencia) -> bool:
    caso = ejercicio.grupos["valores"][0]
    datos = (*caso.argumentos, caso.esperado)
    con_tablas = any(isinstance(dato, Tabla | Archivo) or etiquetas_de(dato) for dato in datos)
    return con_tablas or bool(re.search(r"\b(pd|pandas)\.", definicion.texto))


def pandas_instalado() -> int:
    """El primer número de su versión. No lo importa, porque tarda."""
    from importlib.metadata import version

    cargado = getattr(sys.modules.get("pandas"), "__version__", None)
    return int((cargado or version("pandas")).partition(".")[0])


def avisos(ejercicio: Ejercicio, definicion: Sentencia | None) -> list[str]:
    """Para una función que acierta: lo que podría fallar con el pandas de quien califica."""
    suyo = ejercicio.temario.pandas
    if not (suyo and definicion and _usa_pandas(ejercicio, definicion)):
        return []
    if not pandas_instalado() < 3 <= suyo:
        return []
    hallados = dict(_en_el_codigo(ejercicio, definicion))
    for respuesta in ejercicio.respuestas.values():
        for marco in respuesta.obsoletas:
            hallados.setdefault(marco.lugar, f"pandas ya avisa de que cambia: «{marco.codigo}»")
    return [
        f"{AVISO} {suyo}, y podrías perder puntos. En {lugar}, {cambio}."
        for lugar, cambio in list(hallados.items())[:4]
    ]


def dudas(ejercicio: Ejercicio, definicion: Sentencia | None) -> list[str]:
    """Para una función que falla: por qué pudo funcionarle al estudiante con pandas 2."""
    if not (definicion and _usa_pandas(ejercicio, definicion)):
        return []
    hallados = list(_en_el_codigo(ejercicio, definicion))
    hallados += [
        (m.lugar, _EN_UNA_COPIA) for r in ejercicio.respuestas.values() for m in r.perdidas
    ]
    for excepcion in ejercicio.excepciones:
        hallados += [
            (excepcion.lugar or definicion.lugar, f"{cambio} ({recortado(excepcion.texto, 80)})")
            for patron, cambio in _POR_LA_EXCEPCION.items()
            if re.search(patron, excepcion.texto)
        ]
        if "astype(str)" in definicion.texto and "float" in excepcion.texto:
            hallados.append((definicion.lugar, "astype(str) ya no convierte los huecos en textos"))
    # Un cambio que aquí no se conoce se nota en que el cuaderno la dio por buena.
    hallados += [
        (celda.lugar(1), "la salida guardada dice que estaba bien")
        for modulo in ejercicio.programa.trabajo.modulos
        for celda in modulo.celdas
        if ejercicio.funcion in celda.aprobadas
    ]
    if not hallados or pandas_instalado() < 3:
        return []
    lugar, cambio = hallados[0]
    return [
        f"{ejercicio.funcion} pierde puntos con pandas {pandas_instalado()}, y pudo funcionar con "
        f"pandas 2, el de Colab. En {lugar}, {cambio}."
    ]
