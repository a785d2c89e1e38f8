"""Qué decir de una función que acierta con lo básico y falla con un grupo de casos límite."""

from __future__ import annotations

from autograder.comprobaciones.ejercicio import Ejercicio
from autograder.diagnostico.hallazgo import Hallazgo
from autograder.diagnostico.sencillos import es_sencillo
from autograder.diagnostico.vocabulario import vocabulario

_CON_ARRAYS = {
    "enteros": ("los datos son enteros", "Convierte a float antes de operar o de guardar."),
    "una_fila": ("hay una sola fila", "Mira si algún eje de tamaño 1 desaparece o se confunde."),
    "una_columna": ("hay una sola columna", "Mira si algún eje de tamaño 1 desaparece."),
    "cuadrada": ("hay tantas filas como columnas", "No deduzcas de la forma cuál es cada eje."),
    "numero": ("recibe un número suelto", "Un número no tiene len, shape ni índices."),
    "matriz": ("el array tiene varios ejes", "Debe servir con dos, tres o más."),
    "vector": ("recibe un solo vector", "Un vector tiene un único eje: trata también ese caso."),
    "como_array": ("recibe un array", "No uses nada que solo sirva para listas."),
    "huecos": ("hay celdas vacías", "Relee qué pide el enunciado para cada hueco."),
}
_BORDES = {
    "un_elemento": ("hay un solo elemento", "Mira qué supones sobre cuántos hay."),
    "por_defecto": ("se omiten los argumentos opcionales", "Conserva sus valores por defecto."),
}


def por_borde(grupo: str, ejercicio: Ejercicio, consejo: str = "") -> Hallazgo:
    """Cuándo falla y qué mirar, en las palabras de su temario o, sin ellas, con ese `consejo`."""
    generales = _BORDES | ({} if es_sencillo(ejercicio.grupos[grupo][0]) else _CON_ARRAYS)
    bordes = generales | vocabulario(ejercicio).get("bordes", {})
    cuando, consejo = bordes.get(grupo) or (
        f"llegan los casos del grupo «{grupo.replace('_', ' ')}»",
        consejo or "Relee qué dice el enunciado de un caso como este.",
    )
    tiene_puntos = None in ejercicio.comprobadas.values()
    causa = (
        f"Acierta con lo básico, pero no cuando {cuando}."
        if tiene_puntos
        else f"Falla cuando {cuando}."
    )
    return Hallazgo(f"falla_con_{grupo}", causa, consejo, vago=True)
