"""Los ejemplos y las preguntas dicen la verdad, y bastan para terminar el curso sin regalarlo."""

import ast
import doctest
import inspect
import io
import re
from contextlib import redirect_stdout, suppress
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from autograder import cargar
from autograder.comprobaciones.comparar import iguales
from autograder.docente.autoria import fuentes, preguntas
from autograder.docente.secreto import calificar_entrega
from autograder.entrega.archivos import Archivos
from autograder.valores import codificar, decodificar
from tests.soluciones.lectura import UNIDADES, celdas_de_texto, ejecutada

NOVATO = Path(__file__).with_name("novato.py").read_text("utf-8")
cada_unidad = pytest.mark.parametrize("unidad", UNIDADES)


def bloques(texto, lenguaje):
    return re.findall(rf"(?s)```{lenguaje}\n(.*?)```", texto)


@cada_unidad
def test_los_ejemplos_dan_lo_que_muestran(unidad):
    ejemplos = bloques("\n".join(celdas_de_texto(unidad)), "pycon")
    assert ejemplos
    for ejemplo in ejemplos:
        prueba = doctest.DocTestParser().get_doctest(ejemplo, {"np": np, "pd": pd}, unidad, None, 0)
        assert doctest.DocTestRunner(verbose=False).run(prueba).failed == 0


@cada_unidad
def test_hay_dos_o_tres_preguntas_y_su_codigo_imprime_la_respuesta_correcta(unidad):
    todas = [p for celda in celdas_de_texto(unidad) if (p := preguntas.leer(celda, unidad, 1))]
    assert 2 <= len(todas) <= 3
    for pregunta in (p for p in todas if p.enunciado.startswith("¿Qué imprime")):
        with redirect_stdout(io.StringIO()) as salida:
            exec(*bloques(pregunta.enunciado, "python"), dict(vars(ejecutada(unidad)[0])))
        for opcion in pregunta.opciones.values():
            assert (opcion.texto.strip("`") == salida.getvalue().strip()) == opcion.correcta


@cada_unidad
def test_ningun_experimento_define_un_ejercicio_ni_algo_que_lo_resuelva(unidad):
    temario = cargar()
    assert not re.search(
        r"\b(def|lambda) ", "".join(bloques("".join(celdas_de_texto(unidad)), "py\\w+"))
    )
    for experimento in ejecutada(unidad)[1]:
        # En un solo cuaderno, una variable con el nombre de un ejercicio lo taparía.
        assert not vars(experimento).keys() & temario.funciones.keys()
        propias = [
            f
            for f in vars(experimento).values()
            if inspect.isfunction(f)
            and f.__module__ == "__main__"
            and f.__name__ not in temario.funciones
        ]
        for propia in propias:
            for funcion in temario.funciones:
                caso, obtenido = temario.publicos(funcion).grupos["valores"][0], None
                with suppress(Exception), np.errstate(all="ignore"):
                    obtenido = decodificar(
                        codificar(propia(*decodificar(codificar(caso.argumentos))))
                    )
                assert obtenido is None or not iguales(obtenido, caso.esperado), (propia, funcion)


def test_el_novato_solo_usa_lo_que_ya_le_mostraron():
    """Sin contar los experimentos, las pistas ni las unidades opcionales que pudo saltarse."""
    temario, mostrado, sin_mostrar = cargar(), "", {}
    definiciones = {n.name: n for n in ast.parse(NOVATO).body if isinstance(n, ast.FunctionDef)}
    assert list(definiciones) == list(temario.funciones)
    for unidad in temario.unidades.values():
        visto = mostrado
        for tipo, celda in fuentes.celdas_de(unidad.nombre, cargar()):
            if tipo == "markdown":
                visto += " ".join(re.findall(r">>> .*|`[^`\n]+`", celda))
            elif funcion := re.match(r"def (\w+)", celda):
                nodos = ast.walk(definiciones[funcion[1]])
                usados = {
                    getattr(n, "attr", None) or n.arg
                    for n in nodos
                    if isinstance(n, ast.Attribute | ast.keyword)
                }
                if faltan := usados - set(re.findall(r"\w+", visto)):
                    sin_mostrar[funcion[1]] = faltan
        if not unidad.opcional:
            mostrado = visto
    assert sin_mostrar == {}


def test_el_novato_lo_tiene_todo_bien():
    listas = "".join(
        f"{n} = {getattr(ejecutada('e5_ventas')[0], n)}\n" for n in ("NUMERICAS", "CATEGORICAS")
    )
    codigo = re.sub(r"from autograder.*\n\n.*", listas, NOVATO)
    resultado = calificar_entrega(Archivos({"todo.py": codigo.encode()}), 5, UNIDADES)
    assert {n: f.estado for n, f in resultado.funciones.items()} == dict.fromkeys(
        cargar().funciones, "bien"
    )


def test_los_calentamientos_solo_anuncian_diagnosticos_que_existen():
    temario = cargar()
    rutas = [
        *Path(temario.carpeta.parent, "autograder").rglob("*.py"),
        *temario.carpeta.glob("*/errores.toml"),
    ]
    existentes = set(re.findall(r"\w+", "".join(ruta.read_text("utf-8") for ruta in rutas)))
    anunciados = {
        parte
        for u in temario.unidades.values()
        for nombre in u.ensena
        for parte in nombre.split(".")
    }
    assert anunciados
    assert anunciados - existentes == set()
