"""Una clase pequeña con de todo, para probar los informes sin pasar por el motor."""

import random

from autograder.docente.parecidos.molde import definiciones
from autograder.resultado import Evidencia, Lugar, Senal
from benchmarks import disfraces
from benchmarks.parecidos import FUNCIONES, copiar, independientes
from tests.docente.apoyo import Aula, resultado

HOSTIL = "<img src=x onerror=alert(1)></script>\"'#?%41"
DUDA = "perdida pierde puntos, y en otra.py hay otra versión sin corregir."
SUMA = {
    "estado": "mal",
    "puntos": 1.0,
    "diagnostico": "suma_en_vez_de_media",
    "diagnosticos": ["suma_en_vez_de_media", "sin_recorte"],
    "causa": "Suma en vez de promediar",
    "explicacion": f"Tu `perdida` es 4 veces la esperada. {HOSTIL}",
    "codigo": f"def perdida(p, y):\n    return total  # {HOSTIL}",
    "inicio": Lugar("t.py", 40),
    "lugar": Lugar("t.py", 41),
    "evidencia": Evidencia(
        ["y = [1, 0]"],
        [["valor", "2.77", "0.69"]],
        "pérdida",
        [1, None, 3, 4],
        [1, 0.5, 0.2, 0],
        ["t.py:41, con total de forma (2,)"],
    ),
}
AJUSTES = """\
# Escrito a mano.
escala = "peru"
[plazo]
limite = "2026-10-25"
zona = "America/Lima"
descuento_por_dia = 10
[[excepcion]]
estudiante = "Berta Ríos"
entregado = "2026-10-27 10:00"
"""
LISTA = """\
nombre,seccion
Ana Pérez,A
Álvaro Soto,A
Berta Ríos,B
Carla Paz,B
Dora León,A
Elena Vega,A
Félix Díaz,B
Zoe Núñez,B
"""


def entregas():
    """Álvaro y Carla esperan una decisión, Berta llega tarde, Dora deja la plantilla y Félix copia."""
    original = independientes("s03")[0]
    copia = copiar(original, FUNCIONES, disfraces.BASICOS, random.Random(0))
    return {
        "Ana Pérez/t.py": "# suma",
        "Álvaro Soto/t.py": "# suma y duda",
        "Álvaro Soto/otra.py": f"def perdida(p, y):\n    return media  # {HOSTIL}",
        "Berta Ríos/t.py": "# atajo",
        "Carla Paz/t.py": "ilegible",
        "Dora León/t.py": "# en blanco",
        "Elena Vega/t.py": "# original\n" + "\n\n".join(original.values()),
        "Félix Díaz/t.py": "# copia\n" + "\n\n".join(copia.values()).replace("yo,", HOSTIL),
    }


class AulaConCodigo(Aula):
    """La primera línea de `t.py` dice qué le pasa a la entrega; el resto es su código."""

    def _motor(self, archivos, **opciones):
        texto = archivos.contenido.get("t.py", b"").decode()
        if not texto.startswith("#"):
            return super()._motor(archivos, **opciones)
        orden = texto.partition("\n")[0]
        cambios = {f: {"codigo": codigo} for f, codigo in definiciones(texto).items()}
        if "suma" in orden:
            cambios["perdida"] = SUMA
            cambios["entrenar"] = {"estado": "bloqueada", "bloqueada_por": ["perdida"]}
        if "blanco" in orden:
            cambios = dict.fromkeys(FUNCIONES, {"estado": "pendiente", "puntos": 0.0})
        hecho = resultado(**cambios)
        hecho.dudas = [DUDA] * ("duda" in orden)
        hecho.funciones["perdida"].dudas = hecho.dudas
        hecho.senales = [Senal("biblioteca", "sigmoide", "usa scipy")] * ("atajo" in orden)
        return hecho

    def la_clase(self, cambios=(), ajustes=AJUSTES, **opciones):
        return self.calificar(entregas() | dict(cambios), ajustes=ajustes, lista=LISTA, **opciones)
