"""Lee las letras que marcó cada estudiante, tal como las teclea el docente."""

from __future__ import annotations

import re
from collections.abc import Container
from pathlib import Path

from autograder.control.pregunta import LETRAS
from autograder.docente.control import guardado
from autograder.docente.control.guardado import AUSENTE, EN_BLANCO, EXENTO, Control, Examinado
from autograder.docente.personas import Directorio, Persona, anonimo, reconocer, se_parecen
from autograder.docente.recepcion.lista import NO_SE_PRESENTO, SE_EXIME, TITULOS
from autograder.docente.recepcion.tablas import HojaLeida, leer_tabla
from autograder.docente.recepcion.textos import clave, junto
from autograder.errores import ErrorDeUso
from autograder.texto import contar, enumerar, recortado

TABLA = "respuestas.csv"
_SUELTAS = [str(numero) for numero in range(1, 7)]
_TITULOS = (
    TITULOS
    | {"hoja": "(codigo de (la )?)?hoja", "letras": "respuestas?|letras"}
    | {numero: f"(p|r|q|preg|resp|pregunta|respuesta|item)? ?{numero}" for numero in _SUELTAS}
)
_SENAS = ("correo", "codigo", "usuario", "completo")


def leer_letras(escrito: str, quien: Examinado) -> str:
    """De «A, b, -, d» o «1a 2b 3x 4d», «abxd». Lanza `ValueError` con la causa."""
    texto, cuantas = escrito.strip().lower().removeprefix("'"), len(quien.clave)
    if clave(texto) in (*NO_SE_PRESENTO, *SE_EXIME):
        return EXENTO if clave(texto) in SE_EXIME else AUSENTE
    if not texto:
        return ""
    if not cuantas:
        raise ValueError("no tiene hoja, así que solo admite NP o EX")
    numeros = r"([1-6])\s*(?:[.):=]|-(?=\s*[a-dx]))?"
    if re.findall(numeros, texto) == _SUELTAS[:cuantas]:
        texto = re.sub(numeros, "", texto)
    letras = re.sub(r"[\s,;/|.)]", "", texto)
    if re.fullmatch(rf"(\w-){{{cuantas - 1}}}\w", letras):
        letras = letras[::2]
    letras = re.sub("[-–_?0]", EN_BLANCO, letras)
    if set(letras) - {*LETRAS, EN_BLANCO}:
        raise ValueError(
            f"no entiendo «{recortado(escrito, 30)}»: escribe a, b, c o d por cada pregunta, o x "
            "si la dejó en blanco; NP si no se presentó, o EX si no le cuenta"
        )
    if len(letras) != cuantas:
        raise ValueError(
            f"su hoja tiene {cuantas} preguntas, y hay {contar(len(letras), 'letra')}; una en "
            "blanco se escribe x"
        )
    return letras


def abrir(carpeta: Path) -> Control:
    """El control, con lo que se haya escrito en su tabla desde la última vez. No guarda nada.

    Una casilla vacía no borra: puede ser de una copia anterior de la tabla.
    """
    control = guardado.leer(carpeta)
    if (carpeta / TABLA).exists():
        for posicion, letras in _de_una_tabla(carpeta / TABLA, control).items():
            if letras and letras != (quien := control.clase[posicion]).en_la_tabla:
                quien.anotar(letras)
                quien.en_la_tabla = letras
    return control


def anotar_una_tabla(ruta: Path, control: Control) -> list[str]:
    """Devuelve sus avisos. Ni una casilla vacía ni una ya corregida cambian lo anotado."""
    cambiadas, antiguas = [], []
    for posicion, letras in _de_una_tabla(ruta, control).items():
        quien = control.clase[posicion]
        if letras in ("", quien.letras):
            continue
        if quien.letras and letras in quien.sustituidas:
            antiguas.append(f"{quien.nombre} («{quien.letras}», y no «{letras}»)")
            continue
        cambiadas += [f"{quien.nombre} (de «{quien.letras}» a «{letras}»)"] * bool(quien.letras)
        quien.anotar(letras)
    avisos = [f"La tabla cambia lo anotado de {enumerar(cambiadas)}."] if cambiadas else []
    if antiguas:
        avisos.append(
            "La tabla trae letras que ya corregiste, y conservo la corrección: "
            f"{enumerar(antiguas)}. Para volver a ellas, escríbelas en la aplicación o en {TABLA}."
        )
    return avisos


def _de_una_tabla(ruta: Path, control: Control) -> dict[int, str]:
    """Las letras de cada estudiante que figura en ella, por su posición en la clase."""
    tabla = leer_tabla(
        ruta,
        _TITULOS,
        lambda datos: bool(datos & {"letras", "1"}) and bool(datos & {*_SENAS, "nombre", "hoja"}),
        "la cabecera: necesito una columna «respuestas» y otra como «estudiante» u «hoja»",
        trae_notas=True,
    )
    fichas = [[quien.persona] for quien in control.clase]
    codigos = [Persona("", (tabla.valor(fila, "codigo"),)) for fila in tabla.filas.values()]
    directorio, por_codigo = Directorio(fichas), reconocer(codigos, fichas)
    leidas: dict[int, str] = {}
    for (linea, fila), con_su_codigo in zip(tabla.filas.items(), por_codigo, strict=True):
        escritas = [tabla.valor(fila, dato) for dato in ("letras", *_SUELTAS)]
        try:
            posicion = _de_quien(tabla, fila, control, directorio, con_su_codigo)
        except ValueError as causa:
            if any(escritas):
                raise ErrorDeUso(f"{ruta}, fila {linea}: {causa}.") from None
            continue
        quien = control.clase[posicion]
        try:
            letras = _de_una_fila(escritas[0], escritas[1:], tabla.columnas, quien)
            if letras and leidas.get(posicion, "") not in ("", letras):
                raise ValueError("ya tiene otras respuestas en una fila anterior")
        except ValueError as causa:
            raise ErrorDeUso(f"{ruta}, fila {linea} ({quien.nombre}): {causa}.") from None
        leidas[posicion] = letras or leidas.get(posicion, "")
    return leidas


def _de_una_fila(
    juntas: str, sueltas: list[str], columnas: Container[str], quien: Examinado
) -> str:
    """Pueden venir en una casilla, o en una columna por pregunta."""
    if juntas and any(sueltas):
        raise ValueError("tiene sus respuestas juntas y también por separado")
    distintas = set(filter(None, map(clave, sueltas)))
    if len(distintas) == 1 and distintas <= {*NO_SE_PRESENTO, *SE_EXIME}:
        return leer_letras(distintas.pop(), quien)
    if any(sueltas[1:]) or len(sueltas[0]) == 1:
        if faltan := [n for n in _SUELTAS[: len(quien.clave)] if n not in columnas]:
            raise ValueError(
                f"su hoja tiene {len(quien.clave)} preguntas, y no encuentro la columna de la "
                f"{faltan[0]}; titúlala «{faltan[0]}» o «P{faltan[0]}»"
            )
        suyas, sobran = sueltas[: len(quien.clave)], sueltas[len(quien.clave) :]
        if any(len(clave(letra)) > 1 for letra in sueltas):
            raise ValueError("en la columna de cada pregunta va una sola letra")
        juntas = " ".join([*(letra or EN_BLANCO for letra in suyas), *filter(clave, sobran)])
    return leer_letras(juntas or sueltas[0], quien)


def _de_quien(
    tabla: HojaLeida, fila: list[str], control: Control, directorio: Directorio, codigo: list[int]
) -> int:
    """`codigo` son los que tienen el de la fila, aunque Excel le haya quitado los ceros."""
    escritas = {dato: tabla.valor(fila, dato) for dato in _SENAS}
    escritas["nombre"] = f"{tabla.valor(fila, 'nombre')} {tabla.valor(fila, 'apellidos')}".strip()
    por_dato = {dato: set(directorio.personas(sena)) for dato, sena in escritas.items()}
    por_codigo = set(codigo) or por_dato["codigo"]
    escrito = junto(escritas["codigo"])
    if not any(escrito in map(junto, control.clase[i].persona.codigos) for i in codigo):
        por_dato["codigo"] = set()  # un «ID» puede ser solo el número de la fila
    hallados = [suyos for suyos in por_dato.values() if suyos]
    if hoja := tabla.valor(fila, "hoja"):
        duenos = {i for i, quien in enumerate(control.clase) if junto(quien.codigo) == junto(hoja)}
        if not duenos:
            raise ValueError(f"la hoja «{recortado(hoja, 20)}» no es de este control")
        hallados.append(duenos)
    if por_codigo.intersection(*hallados):
        hallados.append(por_codigo)
    quien = recortado(next(filter(None, escritas.values()), hoja), 60)
    if not hallados:
        raise ValueError(f"«{quien}» no está en la clase")
    if len(posibles := set.intersection(*hallados)) != 1:
        que = "vale para varios estudiantes" if posibles else "trae datos de dos estudiantes"
        raise ValueError(f"«{quien}» {que}; comprueba su nombre y su «hoja»")
    nombres, dueno = [escritas["completo"], escritas["nombre"]], control.clase[min(posibles)]
    if not (por_dato["completo"] or por_dato["nombre"]) and _son_de_otro(nombres, dueno.persona):
        nombre = recortado(max(nombres, key=len), 60)
        raise ValueError(f"pone «{nombre}», y sus demás datos son de {dueno.nombre}")
    return min(posibles)


def _son_de_otro(nombres: list[str], persona: Persona) -> bool:
    """No se puede saber si de ella solo consta un código, un usuario o el nombre de un archivo."""
    es_un_nombre = " " in persona.nombre and not re.search(r"\d", persona.nombre)
    if not es_un_nombre or anonimo(persona.nombre) or not any(nombres):
        return False
    return not any(se_parecen(nombre, persona.nombre) for nombre in nombres)
