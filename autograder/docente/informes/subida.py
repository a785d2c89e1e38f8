"""Los archivos que se suben a Moodle y a Canvas. Nada que esté por revisar entra en ellos."""

from __future__ import annotations

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from decimal import Decimal

from autograder.docente.calificacion.ajustes import Ajustes
from autograder.docente.decisiones.plataforma import Cuenta, Puesta
from autograder.docente.informes.acta import Acta, ColumnaDeCanvas, nombre_de_archivo
from autograder.docente.informes.formato import a_csv, cifra, como_texto
from autograder.docente.modelo import Calificacion
from autograder.docente.personas import CANVAS, MOODLE, Persona
from autograder.docente.recepcion.lista import TAREA_DE_CANVAS, numero_de_tarea
from autograder.docente.recepcion.textos import clave
from autograder.docente.tarea.hechos import Tarea
from autograder.entrega.archivos import comprimir
from autograder.temario import Temario
from autograder.texto import enumerar

CERO_DE_MOODLE = "0.00001"
"""Moodle 5 toma un 0 de la hoja por una casilla vacía. Esto lo importa, y lo muestra como 0,00."""


def de_plataforma(acta: Acta, plataforma: str) -> list[Calificacion]:
    """Las filas que esa plataforma puede reconocer por su número."""
    filas = (fila for fila in acta.filas if fila.entrega.plataforma == plataforma)
    return [fila for fila in filas if fila.entrega.id_plataforma.isdecimal()]


def notas(acta: Acta) -> dict[str, Decimal]:
    """Las que se suben, sobre el máximo de la plataforma y por el número de cada uno en ella."""
    if acta.hoja:
        filas, maxima = de_plataforma(acta, MOODLE), acta.hoja.maxima
        filas = [fila for fila in filas if fila.entrega.id_plataforma in acta.hoja.participantes]
    elif acta.columna:
        filas, maxima = de_plataforma(acta, CANVAS), acta.columna.maxima
    else:
        return {}
    return {
        fila.entrega.id_plataforma: acta.ajustes.escala.sobre(fila.nota, maxima)
        for fila in filas
        if fila.nota is not None and not (fila.motivos or fila.conservada)
    }


def columna_de_canvas(tarea: Tarea, ajustes: Ajustes, temario: Temario) -> ColumnaDeCanvas | None:
    """La de esta tarea: la que nombra `titulo`, o la única del libro.

    `None` si no se sabe cuál es, o sobre cuántos puntos va.
    """
    con_titulo = ajustes.titulo != temario.titulo
    titulo = ajustes.titulo if con_titulo else f"{temario.titulo}, entrega {_sena(tarea)}"
    if not (libros := tarea.libros_de_canvas):
        return ColumnaDeCanvas(titulo, ajustes.escala.maxima)
    libro, titulos = libros[-1], {clave(titulo), clave(ajustes.titulo)}
    # Una tarea que cambia de nombre en Canvas conserva su número.
    numeros = {
        numero_de_tarea(cabecera)
        for cabecera in (cabecera for columnas in libros for cabecera in columnas)
        if titulos & {clave(cabecera), clave(TAREA_DE_CANVAS.sub(r"\1", cabecera))}
    }
    if not numeros and not con_titulo:  # la que era la única sigue siendo la suya
        numeros = set(map(numero_de_tarea, libros[0]))
    posibles = [cabecera for cabecera in libro if numero_de_tarea(cabecera) in numeros]
    if len(posibles) != 1 or len(numeros) != 1 or not (maxima := libro[posibles[0]].maxima):
        return None
    return ColumnaDeCanvas(posibles[0], maxima)


def _sena(tarea: Tarea) -> str:
    """Distingue una tarea de las demás por su primera descarga, así que no cambia con el tiempo."""
    entregas = [recibida for descarga in tarea.descargas[:1] for recibida in descarga.entregas]
    envios = sorted((envio.huella, envio.numeros) for r in entregas for envio in r.envios)
    return hashlib.sha256(ascii(envios).encode()).hexdigest()[:6]


def alertas(acta: Acta) -> list[str]:
    """Lo que impide escribir un archivo para subir."""
    if acta.columna or not de_plataforma(acta, CANVAS):
        return []
    libro = acta.tarea.libros_de_canvas[-1]
    if all(columna.maxima is None for columna in libro.values()):
        return [
            "No hay subir/canvas.csv, porque no sé sobre cuántos puntos va la tarea: al libro de "
            "Canvas le falta la fila «Points Possible». Dámelo otra vez, tal como se exporta."
        ]
    columnas = enumerar(f"«{cabecera}»" for cabecera in libro)
    return [
        "No hay subir/canvas.csv, porque no sé cuál es la columna de esta tarea, o vale 0 puntos. "
        f"Escribe en «titulo», en los ajustes, el nombre de una de estas: {columnas}."
    ]


def avisos(acta: Acta, puestas: Mapping[Cuenta, Puesta]) -> list[str]:
    """Lo que conviene saber antes de subir nada."""
    hoja, escala, suben, textos = acta.hoja, acta.ajustes.escala, notas(acta), []
    de_moodle, de_canvas = de_plataforma(acta, MOODLE), de_plataforma(acta, CANVAS)
    for fila in de_moodle + de_canvas:
        quien = fila.entrega
        puesta = puestas.get((quien.plataforma, quien.id_plataforma))
        if puesta and suben.get(quien.id_plataforma, puesta.casilla.nota) != puesta.casilla.nota:
            textos.append(
                f"La subida sustituye el {puesta.texto} de {quien.nombre} en {quien.plataforma}."
            )
    destino = hoja or (acta.columna if de_canvas else None)
    if destino and destino.maxima != escala.maxima:
        textos.append(
            f"La tarea de {MOODLE if hoja else CANVAS} va sobre {cifra(destino.maxima)} y las "
            f"notas sobre {cifra(escala.maxima)}: se suben en proporción."
        )
    if de_canvas and acta.columna and not acta.tarea.libros_de_canvas:
        textos.append(
            f"canvas.csv va a la columna «{acta.columna.titulo}», y sustituye lo que haya en ella. "
            "Si añades el libro de Canvas (--lista), va a la de la tarea y respeta sus notas."
        )
    if any(fila.entrega.plataforma == CANVAS for fila in acta.filas) and not de_canvas:
        textos.append("La tarea de Canvas es anónima: sus notas no se pueden subir con un CSV.")
    if hoja and any(f.descuento and f.entrega.id_plataforma in suben for f in de_moodle):
        textos.append(
            "Hay notas con descuento por retraso. Moodle 5 puede aplicar además el suyo, y la hoja "
            "no lo dice: si allí la tarea tiene penalizaciones, desactívalas o quita el de aquí."
        )
    sin_seccion = [fila for fila in acta.filas if acta.secciones and not fila.entrega.secciones]
    retenidas = [fila for fila in de_moodle + de_canvas if fila.motivos]
    filas_de_la_hoja = hoja.participantes if hoja else {}
    bloqueadas = [quien for quien in filas_de_la_hoja.values() if quien.bloqueada]
    con_nota = {fila.entrega.id_plataforma for fila in de_moodle if hoja and fila.nota is not None}
    sin_zip = sum(bool(fila.intento) for fila in de_moodle) - sum(map(len, _destinatarios(acta)))
    recuentos = {
        "Estudiantes sin sección, que no salen en secciones/": len(sin_seccion),
        "Estudiantes cuya nota no se sube hasta que los revises": len(retenidas),
        "Notas bloqueadas en Moodle, que la subida no podrá cambiar": len(bloqueadas),
        "Notas sin fila en esta hoja, que no van en moodle.csv": len(
            con_nota - {*filas_de_la_hoja}
        ),
        "Páginas que no van en el zip, por ser de un grupo sin número en Moodle": sin_zip,
    }
    return textos + [f"{que}: {cuantos}." for que, cuantos in recuentos.items() if cuantos]


def _destinatarios(acta: Acta) -> list[list[Calificacion]]:
    """Quiénes reciben cada página en Moodle: un participante, o todo un grupo.

    En una tarea por grupos, Moodle lee el número del archivo como el de un grupo. El de un
    participante llevaría la página a otra gente, y el grupo predeterminado no tiene número.
    """
    filas = [fila for fila in de_plataforma(acta, MOODLE) if fila.intento]
    por_grupos = any(quien.persona.grupo for quien in acta.tarea.participantes.values())
    reparto = defaultdict(list)
    for fila in filas:
        reparto[fila.entrega.id_de_grupo if por_grupos else fila.entrega.id_plataforma].append(fila)
    return [suyas for numero, suyas in reparto.items() if numero]


def destinatarios(acta: Acta) -> list[list[Calificacion]]:
    """Quiénes reciben cada página que ya puede salir. La de un grupo espera a todos."""
    return [filas for filas in _destinatarios(acta) if not any(fila.motivos for fila in filas)]


def hoja_de_moodle(acta: Acta) -> bytes:
    """La hoja del docente con solo las notas que hay que poner. Moodle se salta una vacía."""
    assert acta.hoja
    suben, presentes = notas(acta), {f.entrega.id_plataforma for f in de_plataforma(acta, MOODLE)}
    filas = [list(acta.hoja.cabecera)]
    for numero, quien in acta.hoja.participantes.items():
        if numero in presentes:
            filas.append([celda if celda == "-" else como_texto(celda) for celda in quien.celdas])
            nota = cifra(suben[numero]) if numero in suben else ""
            filas[-1][acta.hoja.columna_de_nota] = CERO_DE_MOODLE if nota == "0" else nota
    return a_csv(filas, "utf-8-sig")


def libro_de_canvas(columna: ColumnaDeCanvas, notas: Iterable[tuple[Persona, Decimal]]) -> bytes:
    """Solo con quienes tienen nota que subir: en Canvas, una celda vacía borra la que haya."""
    filas = [
        ["Student", "ID", "Section", como_texto(columna.titulo)],
        ["Points Possible", "", "", cifra(columna.maxima)],
    ]
    for quien, nota in notas:
        filas.append(
            [como_texto(quien.nombre), quien.id_plataforma, como_texto(quien.seccion), cifra(nota)]
        )
    return a_csv(filas)


def retroalimentacion(paginas: Iterable[tuple[Persona, bytes]]) -> bytes:
    """Sin carpetas: es la forma de nombrar que aceptan todas las versiones de Moodle."""

    def nombre(persona: Persona) -> str:
        # Moodle parte el nombre por «_» y se salta los que empiezan por «~».
        quien = nombre_de_archivo(persona.nombre.replace("_", " ").replace("~", ""))
        return f"{quien}_{persona.id_plataforma}_assignsubmission_file_correccion.html"

    return comprimir((nombre(persona), pagina) for persona, pagina in paginas)
