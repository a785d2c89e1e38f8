"""Las herramientas de las comprobaciones, que son pruebas de pytest y viven en su temario.

Cada prueba recibe un `Ejercicio`. `comparar` dice qué valores son iguales, `credito` reparte
los puntos parciales y `azar` juzga los sorteos.
"""

from autograder.comprobaciones.comparar import (
    Diferencia,
    aplanado,
    como_array,
    contiene_objetos,
    elementos,
)
from autograder.comprobaciones.formas import ajustar

__all__ = ["Diferencia", "ajustar", "aplanado", "como_array", "contiene_objetos", "elementos"]
