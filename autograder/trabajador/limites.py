"""Todos los límites del código de una entrega: de tiempo, de memoria y de disco.

Los segundos son de cálculo o de sueño. No cuenta la espera por un turno de CPU, de modo que una
máquina cargada no cambia una nota.
"""

from typing import NamedTuple

# Al ejecutar los archivos.
SEGUNDOS_POR_SENTENCIA = 1.0
SEGUNDOS_POR_ENTREGA = 3.0
"""Para todas las sentencias sueltas juntas."""
SEGUNDOS_SIN_PRESUPUESTO = 0.05
"""Lo que aún tiene cada sentencia tras gastarse el total: de sobra para una constante."""
SEGUNDOS_PARA_IMPORTAR = 60.0
SENTENCIAS_DESCARTADAS = 12
"""Si más sentencias que estas cuelgan o cierran Python, la entrega se da por ilegible."""

# Al llamar a una función.
SEGUNDOS_POR_LLAMADA = 4.0
SEGUNDOS_POR_TANDA = 0.3
"""Pasados estos, el trabajador contesta lo que lleva, y se le vuelve a pedir el resto."""
CUELGUES_CON_PLAZO_ENTERO = 2
"""Después de tantos en una entrega, se acorta el plazo de sus demás llamadas."""
LLAMADAS_A_PRESTADAS = 200_000
CARACTERES_IMPRESOS = 20_000_000
DE_ENTRENAR = ("sklearn", "torch", "xgboost", "lightgbm", "statsmodels", "keras", "tensorflow")
VECES_AL_ENTRENAR = 10
"""El tiempo que pasa dentro de esas bibliotecas cuenta tantas veces menos."""
VECES_EN_UN_EXPERIMENTO = 150
"""Lo mismo, para lo que tarda un experimento fuera de las funciones que aún no están bien."""

# Al ejecutar un cuaderno de nbgrader.
SEGUNDOS_POR_CELDA = 30.0
"""Los mismos que da nbgrader."""
CELDAS_COLGADAS_CON_PLAZO_ENTERO = 5
"""Después de tantas en un cuaderno, las demás tienen la décima parte."""
BYTES_DE_UN_CUADERNO = 2 * 2**30

# Al buscar el cambio que arregla una función. No afectan a los puntos.
PASOS_DE_ENSAYOS = 600_000
"""Un paso es una línea o una llamada de Python, y viene a costar un microsegundo."""
PASOS_CON_NOMBRE_EN_CLASE = 20_000
"""Al calificar, cuando el catálogo ya dio la causa y solo falta la línea."""
PASOS_POR_VARIANTE, PASOS_POR_LLAMADA = 150, 15
"""Lo que cuesta compilar cada variante, y preparar cada llamada."""
LINEAS_DE_UNA_LLAMADA, LINEAS_DE_UN_RECORRIDO = 20_000, 2000
SEGUNDOS_POR_ENSAYO = 0.25
SEGUNDOS_DE_ENSAYOS = 1.2
"""Estos dos solo actúan cuando el tiempo se va dentro de una biblioteca."""

# Al ejecutar el código de una hoja de control.
SEGUNDOS_POR_OBSERVACION = 4.0
"""Para un código, con todas las entradas de un pedido."""
LINEAS_OBSERVADAS, VALORES_OBSERVADOS, ELEMENTOS_OBSERVADOS = 1500, 400, 400
"""Por llamada, las que puede ejecutar y los que se anotan; y los de cada uno de esos valores."""

# Los que se vigilan desde fuera del trabajador.
SEGUNDOS_DE_ARRANQUE = 120.0
SEGUNDOS_DE_MARGEN = 0.6
"""Lo que se espera, antes de matarlo, a que el trabajador se corte él solo."""
SEGUNDOS_POR_PEDIDO = 300.0
"""Estos sí son de reloj: acotan a un trabajador que no para de enviar mensajes."""
BYTES_POR_MENSAJE = 16 * 2**20
BYTES_DE_LAS_BIBLIOTECAS = 2**30
"""Lo que puede ocupar en memoria por encima de su cupo."""
BYTES_EN_DISCO = 64 * 2**20
ARCHIVOS_EN_DISCO = 1000

# Los que impone el núcleo: el primero, el de Linux y el de Windows; los demás, el de Linux.
BYTES_DE_MEMORIA = 2**30
"""Además de los que ya ocupan las bibliotecas."""
BYTES_POR_ARCHIVO = 16 * 2**20
SEGUNDOS_DE_UN_HUERFANO = 900
"""Solo actúa si muere quien vigila al trabajador."""


class Cupo(NamedTuple):
    """Lo que necesita un trabajador, y hay que saber antes de crearlo."""

    bibliotecas: tuple[str, ...] = ()
    """Las que encuentra ya importadas. Se importan sin confinar: no las elige la entrega."""
    memoria: int = BYTES_DE_MEMORIA
    segundos: float = 0
    """Los que puede calcular en total, además de los de un huérfano."""
    con_consola: bool = False
    """Si va a ejecutar las celdas de un cuaderno con IPython."""


def plazo(
    segundos: float | None, veces: int, con_prestadas: bool, con_prisa: bool, es_el_primero: bool
) -> float:
    """Los que tiene un caso que llama `veces` a la función, si el temario le da esos `segundos`.

    Cientos de llamadas seguidas, con un `print` en cada una, necesitan más margen, y llamar a
    una función prestada cuesta mucho más que llamar a una propia. Con prisa, lo que más se
    acorta es el primer caso de cada función: es el más pequeño, y delata un bucle sin fin.
    """
    segundos = segundos or SEGUNDOS_POR_LLAMADA
    if con_prisa:
        segundos *= 0.075 if es_el_primero else 0.25
    return segundos * (2 if veces >= 20 else 1) * (3 if con_prestadas else 1)
