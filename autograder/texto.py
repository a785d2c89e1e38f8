"""Texto en español, y texto ajeno que no debe dar órdenes a la terminal."""

from collections.abc import Iterable


def a_texto(datos: bytes, heredada: str = "windows-1252") -> str:
    """El texto de un archivo de un usuario, en UTF-8, en UTF-16 o en la codificación `heredada`."""
    from bs4.dammit import UnicodeDammit

    leido = datos and UnicodeDammit(datos, user_encodings=["utf-8", heredada]).unicode_markup
    return leido or ""


def con_saltos_simples(texto: str) -> str:
    """El texto con los saltos de línea de Windows y de los Mac antiguos cambiados por `\\n`."""
    return texto.replace("\r\n", "\n").replace("\r", "\n")


def codificable(texto: str) -> str:
    """El texto con una interrogación en lugar de lo que no se puede escribir en UTF-8."""
    return texto.encode(errors="replace").decode()


def limpio(texto: str) -> str:
    """Cambia por su escape visible cada carácter de control, salvo el salto de línea."""
    if texto.replace("\n", "").isprintable():
        return texto
    return "".join(
        c if c.isprintable() or c == "\n" else c.encode("unicode_escape").decode() for c in texto
    )


def recortado(texto: str, largo: int = 200) -> str:
    """El texto en una sola línea, limpio y de `largo` caracteres como mucho."""
    linea = limpio(" ".join(texto[: 4 * largo].split()))
    return linea if len(linea) <= largo else linea[: largo - 1] + "…"


def en_puntos(puntos: float) -> str:
    """«1 punto», «2.5 puntos»."""
    return f"{puntos:g} punto{'s' * (puntos != 1)}"


def contar(cuantos: int, singular: str, plural: str = "") -> str:
    """«1 entrega», «2 entregas»."""
    return f"{cuantos} {singular if cuantos == 1 else plural or singular + 's'}"


def enumerar(cosas: Iterable[str]) -> str:
    """`a, b y c`."""
    *primeras, ultima = cosas
    if not primeras:
        return ultima
    conjuncion = "e" if ultima.lower().startswith("i") else "y"
    return f"{', '.join(primeras)} {conjuncion} {ultima}"
