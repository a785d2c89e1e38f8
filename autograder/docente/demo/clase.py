"""Una clase sintética, con errores y accidentes variados, empaquetada como la da Moodle."""

from __future__ import annotations

import json
import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from autograder.docente.autoria import catalogo, sinteticas
from autograder.docente.autoria.catalogo import Variante
from autograder.docente.informes.formato import a_csv
from autograder.entrega.archivos import comprimir
from autograder.temario import Temario

_NOMBRES = "Ana Luis María José Lucía Diego Camila Iván Rosa Mateo Inés Raúl Sofía Óscar Elena Hugo"
_APELLIDOS = "Quispe Rojas Núñez Soto Huamán Vega Ríos Castro Mamani Ibáñez Flores Paz León Díaz"
_LENTA = re.compile(r"scipy|sklearn|\brng\b|\b(for|while)\b.*\b(for|while)\b", re.S)
"""Una biblioteca pesada, un sorteo que se repite miles de veces o varios bucles de Python."""


@dataclass
class Sintetico:
    """Un estudiante inventado, en una tarea."""

    nombre: str
    participante: int
    archivos: dict[str, bytes]
    """Vacío si no entrega."""
    fecha: str = "viernes, 23 de octubre de 2026, 21:40"
    correo: str = ""
    grupo: str = ""
    estado: str = ""
    """Lo que Moodle añade a «Enviado para calificar»: un retraso o una prórroga."""
    nota: str = ""
    """La que ya tiene en Moodle."""
    variantes: list[Variante] = field(default_factory=list)
    """Cómo escribe cada función. Si una sale dos veces, vale la última."""


def generar_clase(
    cuantos: int,
    temario: Temario,
    formato: str | None = None,
    semilla: int = 0,
    sin_terminar: float = 0.0,
    con_estilo: bool = False,
) -> Iterator[Sintetico]:
    """Entregas todas distintas, con dos errores de media. Sin `formato`, unas de cada uno.

    `sin_terminar` es la proporción de estudiantes que dejan pendientes las últimas funciones.
    `con_estilo` hace que cada uno escriba a su modo casi todas las funciones, y no solo tres, y que
    los errores se repitan más, para que se note en una clase pequeña.
    """
    funciones = temario.seleccion()
    # Los nombres van aparte para que no cambien al crecer los catálogos: los ajustes los citan.
    azar, bautizo = random.Random(semilla), random.Random(semilla + 1)
    errores = [e for e in catalogo.errores(temario) if e.funcion in funciones]
    errores = errores or [_roto(funcion, "pass", temario) for funcion in funciones]
    alternativas = [a for a in catalogo.alternativas(temario) if a.funcion in funciones]
    estilos = defaultdict(list)
    for alternativa in (a for a in alternativas if not _LENTA.search(a.codigo)):
        estilos[alternativa.funcion].append(alternativa)
    azar.shuffle(errores)
    # Como en una clase real, unos pocos errores se repiten mucho.
    frecuencias = [(puesto + 1) ** (-1.6 if con_estilo else -1) for puesto in range(len(errores))]
    for numero in range(cuantos):
        if con_estilo:
            variantes = [azar.choice(suyos) for suyos in estilos.values()]
        else:
            variantes = azar.sample(alternativas, min(3, len(alternativas)))
        variantes += azar.choices(errores, frecuencias, k=azar.choice((0, 1, 2, 2, 3, 4)))
        hechas = len(funciones)
        if azar.random() < sin_terminar:
            hechas = azar.randrange(len(funciones) // 4, len(funciones))
        nombre = " ".join(
            [bautizo.choice(_NOMBRES.split()), *bautizo.sample(_APELLIDOS.split(), 2)]
        )
        quien = Sintetico(nombre, 5001 + numero, {}, variantes=variantes)
        quien.correo = f"sintetico{quien.participante}@example.org"
        elegido = formato or azar.choice(("py", "ipynb"))
        quien.archivos = escribir(quien, funciones[:hechas], elegido, temario)
        yield quien


def escribir(
    quien: Sintetico, hechas: Sequence[str], formato: str, temario: Temario
) -> dict[str, bytes]:
    """Su entrega, con esas funciones escritas y las demás pendientes."""
    elegidas = {v.funcion: v for v in quien.variantes if v.funcion in hechas}
    pendientes = [funcion for funcion in temario.funciones if funcion not in hechas]
    archivos = sinteticas.entrega(temario, list(elegidas.values()), pendientes, formato)
    firma = f"Estudiante sintético {quien.participante}: {quien.nombre}"
    return {archivo: _firmar(archivo, datos, firma) for archivo, datos in archivos.items()}


def _roto(funcion: str, cuerpo: str, temario: Temario) -> Variante:
    """Un error que se puede cometer en cualquier temario."""
    codigo = f"def {funcion}(*args, **kwargs):\n    {cuerpo}"
    return Variante(temario.funciones[funcion].unidad, funcion, "roto", codigo, "No funciona.")


def zip_de_moodle(clase: Iterable[Sintetico]) -> bytes:
    """La descarga de todas las entregas. Un grupo tiene una sola carpeta, con su propio número."""
    carpetas, grupos = {}, dict[str, int]()
    for quien in clase:
        numero = grupos.setdefault(quien.grupo, len(grupos) + 1)
        carpeta = (
            f"{quien.grupo}_{numero}" if quien.grupo else f"{quien.nombre}_{quien.participante}"
        )
        carpetas[carpeta] = quien.archivos
    return comprimir(
        (f"{carpeta}_assignsubmission_file/{nombre}", datos)
        for carpeta, archivos in carpetas.items()
        for nombre, datos in archivos.items()
    )


def hoja_de_moodle(clase: Iterable[Sintetico]) -> bytes:
    """La hoja de calificaciones, sobre 20."""
    filas = [
        {
            "Identificador": f"Participante{quien.participante}",
            "Nombre completo": quien.nombre,
            "Dirección de correo": quien.correo or f"sintetico{quien.participante}@example.org",
            "Estado": f"Enviado para calificar - {quien.estado}"
            if quien.archivos
            else "Sin entrega",
            **({"Grupo": quien.grupo} if quien.grupo else {}),
            "Calificación": quien.nota,
            "Calificación máxima": "20,00",
            "La calificación puede ser cambiada": "Sí",
            "Última modificación (entrega)": quien.fecha if quien.archivos else "-",
            "Última modificación (calificación)": "-",
            "Comentarios de retroalimentación": "",
        }
        for quien in clase
    ]
    return a_csv([list(filas[0]), *(list(fila.values()) for fila in filas)], "utf-8-sig")


def clase_de_muestra(temario: Temario) -> list[Sintetico]:
    """Dieciocho estudiantes, a los que les pasa lo que pasa en toda clase."""
    clase = list(generar_clase(18, sin_terminar=0.45, temario=temario, con_estilo=True))
    funciones = temario.seleccion()
    clase[0].archivos = {"tarea final.pdf": b"%PDF-1.7\n"}
    clase[1].archivos = {"entrega.zip": comprimir(clase[1].archivos.items())[:200]}
    *_, ultimo = clase[2].archivos = escribir(clase[2], funciones, "ipynb", temario)
    clase[2].archivos[ultimo] = clase[2].archivos[ultimo][:100]
    revueltos = {f"Mi tarea/{n.replace('.', ' (1).')}": d for n, d in clase[3].archivos.items()}
    clase[3].archivos = {
        "Mi tarea.zip": comprimir([*revueltos.items(), ("__MACOSX/._tarea", b"\0")])
    }
    atajos = [a for a in catalogo.alternativas(temario) if "scipy" in a.codigo]
    clase[4].variantes = [v for v in clase[4].variantes if not v.causa]
    clase[4].variantes += [atajo for atajo in atajos if atajo.funcion in funciones][:1]
    recursiva = funciones[min(2, len(funciones) - 1)]
    clase[5].variantes.append(_roto(recursiva, f"return {recursiva}(*args, **kwargs)", temario))
    clase[15].variantes = clase[14].variantes  # uno copia de otro
    clase[16].variantes = []  # y otro entrega las soluciones
    for quien in (clase[4], clase[5], *clase[14:17]):
        quien.archivos = escribir(quien, funciones, "py", temario)
    clase[6].nombre = clase[7].nombre
    clase[8].fecha, clase[8].estado = "lunes, 26 de octubre de 2026, 00:20", "21 minutos después"
    clase[9].fecha = clase[10].fecha = "martes, 27 de octubre de 2026, 18:05"
    clase[9].estado = "1 día 18 horas después"
    clase[10].estado = "Plazo ampliado hasta: miércoles, 28 de octubre de 2026, 23:59"
    clase[12].archivos = clase[13].archivos = {}
    return clase


def _firmar(archivo: str, datos: bytes, firma: str) -> bytes:
    if not archivo.endswith(".ipynb"):
        return f"# {firma}\n".encode() + datos
    cuaderno = json.loads(datos)
    for celda in cuaderno["cells"]:  # ninguna función se escribe igual en dos entregas
        if celda["cell_type"] == "code" and re.search(r"(?m)^def ", celda["source"]):
            celda["source"] += f"\n# {firma}"
    return json.dumps(cuaderno, indent=1, ensure_ascii=False).encode()
