"""Cómo se nombra un sitio del código, y cómo se cuenta lo que pasa en una línea."""

from __future__ import annotations

from autograder.control import escritura
from autograder.control.cambios import Cambio
from autograder.control.entradas import Entrada
from autograder.control.mesa import Mesa
from autograder.control.traza import Mira, Traza
from autograder.texto import enumerar

_ORDINALES = ("primera", "segunda", "tercera", "cuarta", "quinta", "sexta")
MAXIMO_DE_VECES = len(_ORDINALES)
_VALORES_EN_UNA_RAZON = 5


def por_vez(mira: Mira, traza: Traza) -> str:
    """« por segunda vez»; nada, si por ese sitio solo se pasa una."""
    return f" por {_ORDINALES[mira.vez - 1]} vez" * (traza.veces(mira.clave) > 1)


def con_cambio(mesa: Mesa, cambio: Cambio) -> str:
    """La razón de una opción que sale de ese otro código."""
    return f"Saldría si {mesa.listado.donde(cambio.linea)} fuera `{cambio.nueva}`."


def en_la_linea(mesa: Mesa, texto: str, entrada: Entrada, linea: int, mira: Mira) -> str:
    """«Ahí `p` vale 0.5 y `p - y` vale -0.5.»: la última vez que se pasa, hasta la `mira`."""
    traza = mesa.correr([texto], [entrada], con_nombres=True)[0][0]
    hasta = traza.posiciones.get((mira.clave, mira.vez), 0)
    vistos: dict[str, str] = {}
    for clave, dato in traza.vistos[:hasta]:
        clase, donde, codigo = [*clave.split(" ", 2), "", ""][:3]
        if donde == str(linea) and clase == "paso":
            vistos = {}
        elif donde == str(linea) and clase != "variable" and len(codigo) < 45:
            es_array = mira.de_forma and escritura.forma(dato) not in (None, "()")
            escrito = escritura.forma(dato) if es_array else escritura.valor(dato, aproximado=True)
            if escrito and (es_array or not mira.de_forma or isinstance(dato, int)):
                vistos[codigo] = f"`{codigo}` {'tiene forma' if es_array else 'vale'} {escrito}"
    partes = list(vistos.values())
    if len(partes) > _VALORES_EN_UNA_RAZON:
        partes = [*partes[: _VALORES_EN_UNA_RAZON - 2], *partes[-2:]]
    return f"Ahí {enumerar(partes)}." if partes else ""
