"""Las órdenes del docente. Toda orden importa este módulo, así que lo pesado se importa dentro."""

from __future__ import annotations

import argparse
import os
import sys
from pathlib import Path
from typing import Any

from autograder.docente.autoria import ordenes as autoria
from autograder.docente.integraciones.gradescope import ordenes as gradescope
from autograder.errores import ErrorDeUso

_MAXIMO_DE_PROCESOS_POR_DEFECTO = 8


def registrar(subparsers: Any) -> None:
    """Añade las órdenes del docente a las de `autograder`."""
    ayuda = "abre en el navegador la aplicación para repartir, calificar, revisar y subir las notas"
    orden = subparsers.add_parser("abrir", help=ayuda, description=ayuda)
    orden.add_argument(
        "carpeta",
        type=Path,
        nargs="?",
        default=Path(),
        metavar="DIR",
        help="la carpeta con las tareas del periodo (por defecto, esta)",
    )
    orden.add_argument("--sin-navegador", action="store_true", help="solo escribe su dirección")
    _con_temario_y_procesos(orden, autoria.AYUDA)
    orden.set_defaults(ejecutar=_abrir)

    ayuda = "califica una clase con casos secretos y escribe sus informes"
    orden = subparsers.add_parser("calificar", help=ayuda, description=ayuda)
    orden.add_argument(
        "entregas",
        type=Path,
        nargs="?",
        metavar="ENTREGAS",
        help="la descarga de Moodle, Canvas, Blackboard, Teams o Google Forms, una carpeta con una "
        "entrega por estudiante o un curso de nbgrader; sin ella, las que ya guarda DIR",
    )
    for opcion, valor, que in (
        ("--salida", "DIR", "la carpeta de la tarea, que recuerda sus entregas y sus opciones"),
        ("--ajustes", "TOML", "escala, plazo y ajustes manuales (por defecto, DIR/ajustes.toml)"),
        ("--lista", "TABLA", "la lista de la clase o el libro de Canvas, en CSV o XLSX"),
        ("--moodle", "HOJA", "la hoja de calificaciones de Moodle, para devolverla con las notas"),
    ):
        orden.add_argument(opcion, type=Path, metavar=valor, help=que, required=valor == "DIR")
    orden.add_argument("--tarea", metavar="NOMBRE", help="en nbgrader o en Teams, cuál calificar")
    _con_unidades(orden, "las que cuentan en esta tarea, o «todas»")
    orden.add_argument(
        "--decisiones",
        type=Path,
        nargs="+",
        action="extend",
        default=[],
        metavar="JSON",
        help="archivos de decisiones descargados del informe; se guardan en DIR y siguen valiendo",
    )
    for opcion, que in (
        (
            "--misma-tarea",
            "suma esta descarga a la tarea de DIR, aunque nada pruebe que es suya",
        ),
        ("--sobrescribir", "sustituye también las notas que alguien puso en Moodle o en Canvas"),
        ("--sin-aislar", "califica aunque el sistema no pueda aislar el código de las entregas"),
    ):
        orden.add_argument(opcion, action="store_true", help=que)
    _con_temario_y_procesos(orden, autoria.AYUDA)
    orden.set_defaults(ejecutar=_calificar)

    ayuda = "escribe un control en papel, con preguntas sobre el código que entregó cada estudiante"
    orden = subparsers.add_parser("control", help=ayuda, description=ayuda)
    orden.add_argument(
        "notas", type=Path, metavar="NOTAS", help="la carpeta de la tarea calificada"
    )
    for opcion, valor, que in (
        ("--salida", "DIR", "dónde dejar las hojas, la clave y, después, las notas del control"),
        ("--respuestas", "TABLA", "las letras de cada estudiante, si no van en DIR/respuestas.csv"),
    ):
        orden.add_argument(opcion, type=Path, metavar=valor, help=que, required=valor == "DIR")
    orden.add_argument(
        "--convocatoria",
        type=int,
        metavar="N",
        help="con 2, 3…, otras preguntas, que van en otra carpeta (por defecto, 1)",
    )
    _con_procesos(orden)
    orden.set_defaults(ejecutar=_control)

    ayuda = "junta las entregas ya calificadas en el libro de notas del periodo"
    orden = subparsers.add_parser("libro", help=ayuda, description=ayuda)
    orden.add_argument(
        "notas",
        type=Path,
        nargs="+",
        metavar="NOTAS",
        help="sus carpetas, la de un control o un CSV o XLSX con notas de fuera, en orden",
    )
    for opcion, valor, que in (
        ("--salida", "DIR", "dónde dejar el libro"),
        ("--ajustes", "TOML", "pesos, descartes y escala (por defecto, DIR/ajustes.toml)"),
    ):
        orden.add_argument(opcion, type=Path, metavar=valor, help=que, required=valor == "DIR")
    orden.add_argument(
        "--plataforma",
        type=Path,
        action="append",
        default=[],
        metavar="TABLA",
        help="las calificaciones del curso, exportadas de Moodle o de Canvas; se puede repetir",
    )
    orden.add_argument(
        "--sobrescribir",
        action="store_true",
        help="sustituye las notas puestas en la plataforma que el libro ya te haya mostrado",
    )
    orden.set_defaults(ejecutar=_libro)

    ayuda = "escribe un curso de nbgrader, o añade la tarea a uno que ya existe"
    orden = subparsers.add_parser("curso", help=ayuda, description=ayuda)
    orden.add_argument("carpeta", type=Path, metavar="DIR", help="la carpeta del curso")
    reparto = orden.add_mutually_exclusive_group()
    reparto.add_argument(
        "--tarea",
        default="cuesta_abajo",
        metavar="NOMBRE",
        help="el nombre de la tarea (por defecto, cuesta_abajo)",
    )
    reparto.add_argument("--semanal", action="store_true", help="una tarea por unidad")
    orden.add_argument(
        "--preguntas",
        action="store_true",
        help="añade a cada unidad una pregunta escrita, que se puntúa a mano",
    )
    orden.add_argument(
        "--temario",
        type=Path,
        metavar="DIR",
        help="la carpeta de otro temario; el curso lo recuerda",
    )
    _con_unidades(
        orden, "reparte solo esas (por defecto, las no opcionales); al repetir la orden, se suman"
    )
    orden.set_defaults(ejecutar=_curso)

    ayuda = "da por tuyos un curso de nbgrader o unos resultados, que podrán ejecutar su código"
    orden = subparsers.add_parser("confiar", help=ayuda, description=ayuda)
    orden.add_argument("carpeta", type=Path, metavar="DIR", help="su carpeta")
    orden.set_defaults(ejecutar=_confiar)

    ayuda = "califica un periodo de una clase sintética y deja sus informes"
    orden = subparsers.add_parser("demo", help=ayuda, description=ayuda)
    orden.add_argument(
        "--salida",
        type=Path,
        default=Path("salida/demo"),
        metavar="DIR",
        help="dónde dejarlo (por defecto, salida/demo)",
    )
    _con_temario_y_procesos(orden, "la carpeta de otro temario")
    orden.set_defaults(ejecutar=_demo)

    gradescope.registrar(subparsers)
    autoria.registrar(subparsers)


def _con_unidades(orden: argparse.ArgumentParser, ayuda: str) -> None:
    orden.add_argument(
        "--unidades", nargs="+", action="extend", default=[], metavar="U", help=ayuda
    )


def _con_temario_y_procesos(orden: argparse.ArgumentParser, ayuda: str) -> None:
    orden.add_argument("--temario", type=Path, metavar="DIR", help=ayuda)
    _con_procesos(orden)


def _con_procesos(orden: argparse.ArgumentParser) -> None:
    orden.add_argument(
        "--procesos",
        metavar="N",
        help="cuántas entregas corregir a la vez (por defecto, una por núcleo, hasta "
        f"{_MAXIMO_DE_PROCESOS_POR_DEFECTO})",
    )


def _procesos(pedidos: str | None) -> int:
    if pedidos is None:
        nucleos = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else None
        return min(nucleos or os.cpu_count() or 1, _MAXIMO_DE_PROCESOS_POR_DEFECTO)
    if not pedidos.isdecimal() or int(pedidos) < 1:
        raise ErrorDeUso(f"--procesos debe ser un entero mayor que cero, no «{pedidos}».")
    return int(pedidos)


def _abrir(args: argparse.Namespace) -> int:
    from autograder.docente.abrir.servidor import servir
    from autograder.docente.abrir.sesion import Sesion

    temario = args.temario and args.cargar_cualquiera(args.temario).carpeta
    servir(Sesion(args.carpeta, temario, _procesos(args.procesos)), not args.sin_navegador)
    return 0


def _calificar(args: argparse.Namespace) -> int:
    from autograder.docente.aislamiento import SinAislamiento
    from autograder.docente.api import calificar
    from autograder.docente.confianza import CURSO, CursoAjeno, dar_por_propia
    from autograder.docente.informes.terminal import contar

    opciones: dict[str, Any] = vars(args) | {"procesos": _procesos(args.procesos)}
    del opciones["ejecutar"], opciones["cargar"], opciones["cargar_cualquiera"]
    while True:
        try:
            return contar(calificar(**opciones), args.salida)
        except CursoAjeno as error:
            _pedir_permiso(error, error.riesgo, "¿Es un curso tuyo o de un colega?")
            dar_por_propia(error.carpeta, CURSO)
        except SinAislamiento as error:
            _pedir_permiso(error, error.riesgo, "¿Calificar aquí de todos modos?")
            opciones["sin_aislar"] = True


def _pedir_permiso(error: ErrorDeUso, riesgo: str, pregunta: str) -> None:
    """Sin terminal no hay a quién preguntar, y el error dice qué orden escribir."""
    if not _hay_terminal():
        raise error
    print(riesgo)
    if not _dice_que_si(pregunta):
        raise ErrorDeUso("No he calificado nada.") from None


def _hay_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def _dice_que_si(pregunta: str) -> bool:
    try:
        return input(f"{pregunta} [s/N] ").strip().lower() in ("s", "si", "sí")
    except EOFError:
        return False


def _control(args: argparse.Namespace) -> int:
    from autograder.docente.control.orden import contar, hacer_el_control

    opciones = args.convocatoria, args.respuestas, _procesos(args.procesos)
    return contar(*hacer_el_control(args.notas, args.salida, *opciones), args.salida)


def _libro(args: argparse.Namespace) -> int:
    from autograder.docente.periodo.informe import contar
    from autograder.docente.periodo.libro import llevar_libro

    libro = llevar_libro(args.notas, args.salida, args.ajustes, args.plataforma, args.sobrescribir)
    return contar(libro, args.salida, con_exportacion=bool(args.plataforma))


def _curso(args: argparse.Namespace) -> int:
    from autograder.docente.integraciones.nbgrader.crear import crear_curso

    tarea, temario = (
        None if args.semanal else args.tarea,
        args.temario and args.cargar(args.temario),
    )
    print(crear_curso(args.carpeta, tarea, args.preguntas, temario, args.unidades))
    return 0


def _confiar(args: argparse.Namespace) -> int:
    from autograder.docente.confianza import confiar

    for carpeta in confiar(args.carpeta):
        print(f"Anotado: {carpeta} es de confianza.")
    return 0


def _demo(args: argparse.Namespace) -> int:
    from autograder.docente.demo import LIBRO, demo
    from autograder.docente.informes.terminal import contar

    acta = demo(args.salida, args.cargar(args.temario), _procesos(args.procesos))
    codigo = contar(acta, args.salida)
    print(f"Libro del periodo: {args.salida / LIBRO / 'informe.html'}")
    return codigo
