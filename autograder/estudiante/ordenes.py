"""Las órdenes del estudiante. Cada una importa lo suyo al ejecutarse, para arrancar deprisa."""

from __future__ import annotations

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from autograder import disco
from autograder.errores import ErrorDeUso
from autograder.temario import Temario
from autograder.texto import enumerar


def registrar(ordenes: Any) -> None:
    def nueva(nombre: str, ayuda: str, ejecutar: Callable[[Namespace], int]) -> ArgumentParser:
        orden: ArgumentParser = ordenes.add_parser(nombre, help=ayuda, description=ayuda)
        orden.set_defaults(ejecutar=ejecutar)
        return orden

    def con_ruta(orden: ArgumentParser, que: str = "una carpeta, un zip o un archivo") -> None:
        ayuda = f"{que} (por defecto, ejercicios/)"
        orden.add_argument("ruta", nargs="?", type=Path, metavar="RUTA", help=ayuda)

    def con_temario(orden: ArgumentParser, ayuda: str = "la carpeta de otro temario") -> None:
        orden.add_argument("--temario", type=Path, metavar="DIR", help=ayuda)

    orden = nueva("iniciar", "escribe el kit de un estudiante", _iniciar)
    orden.add_argument("carpeta", type=Path, metavar="DIR", help="dónde escribirlo")
    orden.add_argument(
        "--formato",
        type=str.lower,
        choices=["py", "ipynb", "colab"],
        help="archivos de Python (por defecto), cuadernos, o un solo cuaderno con todo dentro",
    )
    con_temario(orden, "la carpeta de otro temario, un cuaderno de nbgrader o una carpeta de ellos")
    orden.add_argument(
        "--unidades",
        nargs="+",
        action="extend",
        default=[],
        metavar="U",
        help="reparte solo esas; al repetir la orden, se suman a las que el kit ya tiene",
    )
    orden.add_argument(
        "--preguntas",
        action="store_true",
        help="añade a cada unidad una pregunta escrita, que puntúa el docente",
    )

    orden = nueva("comprobar", "comprueba tus ejercicios con los casos públicos", _comprobar)
    con_ruta(orden)
    orden.add_argument(
        "--solo",
        action="append",
        default=[],
        metavar="NOMBRE",
        help="una unidad o una función; se puede repetir",
    )
    orden.add_argument("--json", action="store_true", help="escribe el resultado en JSON")
    orden.add_argument("--vigilar", action="store_true", help="comprueba cada vez que guardes")
    con_temario(orden)

    orden = nueva("pista", "muestra la siguiente pista de una función", _pista)
    orden.add_argument(
        "funcion", nargs="?", metavar="FUNCION", help="por defecto, la primera que aún no está bien"
    )

    orden = nueva("responder", "corrige tu respuesta a una pregunta de una lección", _responder)
    orden.add_argument("unidad", metavar="UNIDAD", help="la unidad de la pregunta")
    orden.add_argument("numero", type=int, metavar="NUMERO", help="su número en la unidad")
    orden.add_argument("letra", metavar="LETRA", help="la de la opción que eliges")

    orden = nueva("practicar", "te pregunta por tu código de una unidad terminada", _practicar)
    orden.add_argument("unidad", nargs="?", metavar="UNIDAD", help="por defecto, la última")
    con_ruta(orden)
    con_temario(orden)

    orden = nueva("restaurar", "vuelve a la plantilla y guarda una copia de lo tuyo", _restaurar)
    orden.add_argument("nombre", metavar="NOMBRE", help="una función, o una unidad entera")
    con_ruta(orden, "la carpeta de los ejercicios")

    con_ruta(nueva("entregar", "prepara el zip de tu entrega y muestra su recibo", _entregar))


def _iniciar(opciones: Namespace) -> int:
    from autograder.estudiante import carpetas, colab, kit, terminal

    carpeta: Path = opciones.carpeta
    temario = opciones.cargar_cualquiera(opciones.temario)
    if temario.de_cuadernos:
        if opciones.formato == "py":
            raise ErrorDeUso("Una tarea de nbgrader se reparte como cuaderno: quita --formato.")
        if opciones.preguntas:
            raise ErrorDeUso(
                "Una tarea de nbgrader ya trae sus celdas manuales: quita --preguntas."
            )
        conservados = kit.repartir(carpeta, temario, opciones.unidades)
        print(
            f"Tarea lista en {carpeta}, como la publicaría nbgrader. Se abre con Jupyter o Colab."
        )
        print(temario.contar_el_reparto(opciones.unidades))
        _decir_los_conservados(conservados)
        return 0
    solo_el_cuaderno = (carpeta / colab.ARCHIVO).exists() and not (carpeta / "autograder").exists()
    if opciones.formato == "colab" or (solo_el_cuaderno and not opciones.formato):
        ruta = colab.iniciar(carpeta, temario, opciones.unidades, opciones.preguntas)
        print(f"Cuaderno listo en {ruta}")
        print("Ábrelo en Colab (Archivo → Subir cuaderno) o en JupyterLab. Lleva el corrector.")
        return 0
    ya_con_cuadernos = any((carpeta / carpetas.EJERCICIOS).glob("*.ipynb"))
    formato = opciones.formato or ("ipynb" if ya_con_cuadernos else "py")
    conservados = kit.iniciar(carpeta, formato, temario, opciones.unidades, opciones.preguntas)
    print(f"Kit listo en {carpeta}")
    if opciones.unidades:
        tiene = Temario(carpeta / carpetas.TEMARIO).unidades
        print(*terminal.parrafo(f"Unidades: {enumerar(tiene)}."), sep="\n")
        for unidad in tiene.values():
            if faltan := [otra for otra in unidad.usa if otra not in tiene]:
                print(f"Ojo: {unidad.nombre} usa {enumerar(faltan)}, y el kit no lo trae.")
    _decir_los_conservados(conservados)
    print("Su README.md cuenta cómo instalarlo. Después, desde esa carpeta:")
    print("  jupyter lab ejercicios" if formato == "ipynb" else "  autograder comprobar --vigilar")
    return 0


def _decir_los_conservados(conservados: list[str]) -> None:
    from autograder.estudiante import terminal

    if conservados:
        aviso = f"No se tocó lo que ya tenía cambios: {enumerar(conservados)}."
        print(*terminal.parrafo(aviso), sep="\n")


def _comprobar(opciones: Namespace) -> int:
    from autograder.estudiante import terminal
    from autograder.estudiante.comprobar import comprobar, que_comprobar

    elegido = opciones.temario and opciones.cargar(opciones.temario)
    ruta, funciones, temario = que_comprobar(opciones.ruta, opciones.solo, elegido)
    if opciones.vigilar:
        from autograder.estudiante.vigilar import vigilar
        from autograder.trabajador.procesos import Lanzador

        with Lanzador([temario.carpeta]) as lanzador, suppress(KeyboardInterrupt):
            vigilar(ruta, funciones, lanzador, temario, opciones.json)
        return 0
    resultado = comprobar(ruta, funciones, temario)
    print(
        json.dumps(resultado.a_json()) if opciones.json else terminal.completo(resultado, temario)
    )
    return 0 if resultado.siguiente is None else 1


def _pista(opciones: Namespace) -> int:
    from autograder.estudiante import pistas, terminal

    if opciones.funcion:
        funcion = pistas.una_funcion(opciones.funcion)
    elif actual := pistas.funcion_actual():
        funcion = actual
        print(f"Vas por {funcion}.")
    else:
        print("Todo está bien: no necesitas ninguna pista.")
        return 0
    vistas = pistas.pedir(funcion)
    for titulo, texto in vistas:
        print(titulo, *terminal.parrafo(texto, "  "), sep="\n")
    print("Repite la orden para ver otra." if pistas.quedan(funcion, vistas) else "No hay más.")
    return 0


def _responder(opciones: Namespace) -> int:
    from autograder.estudiante import carpetas, terminal
    from autograder.estudiante.respuestas import responder

    temario = carpetas.temario_de()
    correcta, texto = responder(temario, opciones.unidad, opciones.numero, opciones.letra)
    print(*terminal.parrafo(texto), sep="\n")
    return 0 if correcta else 1


def _practicar(opciones: Namespace) -> int:
    from autograder.estudiante.practica_en_terminal import practicar

    practicar(
        opciones.unidad, opciones.ruta, opciones.temario and opciones.cargar(opciones.temario)
    )
    return 0


def _restaurar(opciones: Namespace) -> int:
    from autograder.estudiante import carpetas
    from autograder.estudiante.restaurar import restaurar

    ruta = _ruta(opciones)
    if not ruta.is_dir():
        raise ErrorDeUso(f"{ruta} es un archivo: indica la carpeta de los ejercicios.")
    archivo, copia = restaurar(opciones.nombre, carpetas.de_trabajo(ruta))
    print(f"{opciones.nombre} está como al principio en {archivo}")
    if copia:
        print(f"Lo que tenías queda en {carpetas.cercana(copia)}")
        print("Si tienes el archivo abierto, vuelve a cargarlo antes de guardar.")
    return 0


def _entregar(opciones: Namespace) -> int:
    from autograder.correccion.corrector import corregir
    from autograder.entrega.archivos import comprimir
    from autograder.entrega.trabajo import Trabajo
    from autograder.estudiante import carpetas
    from autograder.estudiante.recibo import recibo
    from autograder.trabajador.procesos import Lanzador

    ruta = _ruta(opciones)
    temario = carpetas.temario_de(ruta)
    archivos = carpetas.leer_trabajo(ruta.parent if carpetas.es_de_un_kit(ruta, temario) else ruta)
    with Lanzador([temario.carpeta]) as lanzador:
        resultado = corregir(Trabajo(archivos, temario), lanzador)
    destino = carpetas.raiz() / carpetas.PAQUETE
    paquete = disco.crear_sin_pisar(destino, comprimir(sorted(archivos.contenido.items())))
    print(recibo(carpetas.cercana(paquete), archivos, resultado))
    return 0


def _ruta(opciones: Namespace) -> Path:
    from autograder.estudiante import carpetas

    ruta: Path = opciones.ruta or carpetas.de_trabajo()
    if not ruta.exists():
        raise ErrorDeUso(f"No existe {ruta}.")
    return ruta
