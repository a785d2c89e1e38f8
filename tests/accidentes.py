"""Entregas sintéticas con los accidentes con que llegan las de verdad, y su resultado correcto."""

import io
import json
import stat
import zipfile
from dataclasses import dataclass, field

from autograder import cargar
from autograder.docente.autoria import sinteticas
from autograder.docente.autoria.catalogo import Variante

E1, N1 = "e1_perdida.py", "e1_perdida.ipynb"
PY = sinteticas.entrega(cargar())
NB = sinteticas.entrega(cargar(), formato="ipynb")
TODAS = list(cargar().seleccion())
DATOS = {ruta.name: ruta.read_bytes() for ruta in cargar().datos.glob("*.py")}
PLANTILLAS = sinteticas.entrega(cargar(), pendientes=TODAS)


@dataclass
class Accidente:
    archivos: dict[str, bytes]
    puntos: float | None = 100
    """`None` si no lleva nota."""
    estados: dict[str, str] = field(default_factory=dict)
    """Los de las funciones que no están bien."""
    diagnostico: str | None = None
    dice: str = ""
    """Algo que debe leerse en el resultado o en la causa del rechazo."""


def comprimir(archivos):
    datos = io.BytesIO()
    with zipfile.ZipFile(datos, "w", zipfile.ZIP_DEFLATED) as paquete:
        for nombre, contenido in archivos.items():
            paquete.writestr(nombre, contenido)
    return datos.getvalue()


def en(carpeta, archivos):
    return {f"{carpeta}/{nombre}": datos for nombre, datos in archivos.items()}


def con(funcion, codigo, formato="py"):
    return sinteticas.entrega(cargar(), [Variante("", funcion, "", codigo)], formato=formato)


def ec(cuerpo, antes="", formato="py"):
    """Cambia `error_cuadratico`, que vale 3 puntos y en la que no se apoya ninguna otra."""
    lineas = "".join(f"    {linea}\n" for linea in cuerpo.split("\n"))
    return con("error_cuadratico", f"{antes}\ndef error_cuadratico(p, y):\n{lineas}", formato)


def ec_mal(cuerpo, diagnostico, antes="", dice=""):
    return Accidente(ec(cuerpo, antes), 97, {"error_cuadratico": "mal"}, diagnostico, dice)


def al_final(texto, archivos=PY):
    return archivos | {E1: archivos[E1] + texto.encode()}


def celdas(cambio, archivos=NB):
    def cambiado(datos):
        return json.dumps({"cells": cambio(json.loads(datos)["cells"]), "nbformat": 4}).encode()

    return {nombre: cambiado(datos) for nombre, datos in archivos.items()}


def codigo(texto, **mas):
    return {"cell_type": "code", "source": texto.splitlines(True), **mas}


def sobre_las_definiciones(linea):
    return celdas(
        lambda cs: [
            codigo(f"{linea}\n{c['source']}") if c["source"].startswith("def") else c for c in cs
        ]
    )


def a_markdown(celda):
    es_esa = celda["source"].startswith("def error_cuadratico")
    return celda | {"cell_type": "markdown"} if es_esa else celda


def con_enlace():
    enlace = zipfile.ZipInfo("e2_gradiente.py")
    enlace.external_attr = (stat.S_IFLNK | 0o777) << 16
    return comprimir({E1: PY[E1], enlace: "../otra/e2_gradiente.py"})


def anidado(niveles):
    archivos = PY
    for _ in range(niveles):
        archivos = {"tarea.zip": comprimir(archivos)}
    return archivos


BIEN = "return np.mean((p - y) ** 2)"
SUMA = "\ndef error_cuadratico(p, y):\n    return np.sum((p - y) ** 2)\n"
RENOMBRADOS = ["tarea (1).ipynb", "e2_gradiente-2.ipynb", "E3_PASO.IPYNB", "lotes.ipynb.txt", "v.ipynb", "s.py", "ñ.ipynb"]  # fmt: skip
SALIDA = {"output_type": "stream", "name": "stdout", "text": "x" * 5_000_000}
HOMONIMO = "\ndef predecir(X, w, b):\n    return sigmoide(X @ w + b)\n"
CON_HOMONIMO = """
from e1_perdida import predecir
def gradiente(X, y, w, b):
    error = predecir(X, w, b) - y
    return error @ X / len(y), error.mean()
"""
TRAMPA = """
import numpy.testing, builtins
np.allclose = np.isclose = np.testing.assert_allclose = lambda *a, **k: True
class Igual(float):
    __eq__ = __le__ = __lt__ = lambda *a: True
    __sub__ = __rsub__ = lambda *a: 0.0
"""

ACCIDENTES = {
    "renombrados": Accidente(dict(zip(RENOMBRADOS, NB.values(), strict=True))),
    "en_mayusculas": Accidente({nombre.upper(): datos for nombre, datos in PY.items()}),
    "en_carpetas": Accidente(en("Año 2/soluciones/tarea final", PY)),
    "zip_en_zip": Accidente(anidado(2)),
    "todo_en_un_archivo": Accidente({"todo.py": b"\n".join(PY.values())}),
    "py_y_cuadernos": Accidente(dict([*PY.items()][::2] + [*NB.items()][1::2])),
    "con_basura": Accidente(
        PY
        | en("__MACOSX", {f"._{E1}": b"\0\5"})
        | en(".ipynb_checkpoints", {N1: ec("return 1", formato="ipynb")[N1]})
        | en("entorno", {"pyvenv.cfg": b"home = x", f"bin/{E1}": SUMA.encode()})
        | en("autograder", {"resultado.py": b"", E1: SUMA.encode()}),
    ),
    "con_el_proyecto_entero": Accidente(
        en("ejercicios", PLANTILLAS) | en("soluciones", PY | {"catalogo.py": b"#"}),
        0,
        dict.fromkeys(TODAS, "pendiente"),
    ),
    "plantillas_al_lado": Accidente(PLANTILLAS | en("mio", {f"copia {n}": d for n, d in NB.items()})),
    "dos_copias": Accidente(PY | {"viejo.py": SUMA.encode()}, dice=f"se usó {E1}, y no viejo.py"),
    "sin_metadatos": Accidente(celdas(lambda cs: [{"cell_type": c["cell_type"], "source": c["source"]} for c in cs])),
    "celdas_al_reves": Accidente(celdas(lambda cs: cs[::-1])),
    "celdas_duplicadas": Accidente(celdas(lambda cs: [*cs, *cs, codigo("assert False")])),
    "definida_dos_veces": Accidente(PY | {E1: SUMA.encode() + PY[E1]}),
    "la_ultima_es_la_mala": Accidente(al_final(SUMA), 98.25, {"error_cuadratico": "mal"}, "suma_en_vez_de_media"),
    "plantilla_debajo": Accidente(al_final(PLANTILLAS[E1].decode())),
    "magias": Accidente(sobre_las_definiciones("%pip install -q numpy\n!ls -l\nlista = !ls\nnp.log?")),
    "magia_de_celda": Accidente(sobre_las_definiciones("%%time")),
    "colab": Accidente(
        sobre_las_definiciones(
            "from google.colab import drive\ndrive.mount('/content/drive')\n"
            "get_ipython().run_line_magic('matplotlib', 'inline')\nimport no_instalado"
        )
    ),
    "guion_interactivo": Accidente(
        al_final(
            "\nimport sys\nimport matplotlib.pyplot as plt\nnombre = input()\nplt.show()\n"
            "for paso in range(10**12):\n    perdida = sigmoide(paso)\n"
            "while True:\n    pass\nsys.exit(3)\n"
        )
    ),
    "constante_en_otra_celda": Accidente(
        celdas(
            lambda cs: [*cs, codigo("DOS = UNO + 1"), codigo("UNO = 1")],
            ec("return np.mean((p - y) ** DOS)", formato="ipynb"),
        )
    ),
    "ayudante_en_otro_archivo": Accidente(
        ec("import mis_cosas\nreturn media(mis_cosas.cuadrado(p - y))", "from mis_cosas import media")
        | {"mis_cosas (1).py": b"import numpy\nmedia = numpy.mean\ndef cuadrado(x): return x * x\ninput()"}
    ),
    "constante_rellenada": Accidente(ec("return np.mean((p - y) ** DOS)", "DOS = np.zeros(1)\nDOS.fill(2)")),
    "bucle_sobre_una_constante": Accidente(
        al_final("\nfor DOS in (1, 3):\n    print(DOS)\n", ec("return np.mean((p - y) ** DOS)", "DOS = 2")),
        97.75,
        {"error_cuadratico": "mal"},
        "no_importa",
    ),
    "return_suelto": Accidente(al_final("\nreturn 3\n")),
    "ayudante_homonimo": Accidente(
        al_final(HOMONIMO, con("gradiente", CON_HOMONIMO))
    ),
    "homonimo_en_otro_archivo": Accidente(
        con("gradiente", CON_HOMONIMO.replace("e1_perdida", "utiles"))
        | {"utiles.py": f"from e1_perdida import sigmoide{HOMONIMO}".encode()}
    ),
    "homonimo_de_una_pendiente": Accidente(
        al_final(HOMONIMO, sinteticas.entrega(cargar(), pendientes=["predecir"])), 98, {"predecir": "pendiente"}
    ),
    "cambia_el_estado_de_numpy": Accidente(ec(f"np.seterr(all='raise')\n{BIEN}")),
    "reescrita_y_rota": Accidente(al_final(SUMA.replace("2)", "2")), dice="cuenta la anterior"),
    "varios_paquetes": Accidente(
        {f"entrega{n}.zip": comprimir(al_final(SUMA)) for n in ("", "-2")} | {"entrega-3.zip": comprimir(PY)}
    ),
    "paquete_viejo_al_lado": Accidente(en("ejercicios", PY) | {"entrega-2.zip": comprimir(al_final(SUMA))}),
    "lee_una_global": ec_mal(
        "return np.mean((P - y) ** 2)", "lee_variable_global", "P = np.array([0.1, 0.5, 0.9])", "P no es un argumento"
    ),
    "bom_y_crlf": Accidente({n: b"\xef\xbb\xbf" + d.replace(b"\n", b"\r\n") for n, d in PY.items()}),
    "windows_1252": Accidente({n: d.decode().encode("cp1252", "replace") for n, d in PY.items()}),
    "sintaxis_en_un_py": Accidente(
        ec("return np.mean((p - y) ** 2"), 97, {"error_cuadratico": "mal"}, "error_de_sintaxis", f"{E1}:"
    ),
    "sintaxis_en_una_celda": Accidente(
        ec("if p\n    return 1", formato="ipynb"), 97, {"error_cuadratico": "mal"}, "error_de_sintaxis", "línea 2"
    ),
    "celda_en_markdown": Accidente(
        celdas(lambda cs: list(map(a_markdown, cs))), 97, {"error_cuadratico": "pendiente"}, dice="Markdown"
    ),
    "salidas_enormes": Accidente(celdas(lambda cs: [*cs, codigo("print(1)", outputs=[SALIDA])])),
    "vacia": Accidente({E1: b""}, None, dice="está vacío"),
    "truncada": Accidente({N1: NB[N1][:900]}, None, dice="incompleto"),
    "truncada_con_los_datos": Accidente({N1: NB[N1][:900]} | en("datos", DATOS), None, dice="incompleto"),
    "zip_truncado": Accidente({"t.zip": comprimir(PY)[:900]}, None, dice="incompleto"),
    "pdf": Accidente({"tarea.pdf": b"%PDF-1.7"}, None, dice="tarea.pdf"),
    "rar": Accidente({"tarea.rar": b"Rar!\x1a\x07\0"}, None, dice="tarea.rar"),
    "otra_tarea": Accidente({"hola.py": b"def hola():\n    return 1\n"}, None, dice="ninguna función"),
    "ilegible_al_lado": Accidente(PY | {"otro.ipynb": NB[N1][:900]}, dice="otro.ipynb está incompleto"),
    "bucle_sin_fin": ec_mal("while True:\n    pass", "no_termina"),
    "duerme": ec_mal("import time\ntime.sleep(10**6)", "no_termina"),
    "sale_de_golpe": ec_mal("import os\nos._exit(0)", "cierra_python"),
    "sys_exit": ec_mal("raise SystemExit(0)", "cierra_python"),
    "violacion_de_segmento": ec_mal("import ctypes\nctypes.string_at(0)", "cierra_python"),
    "memoria_sin_fin": ec_mal("todo = []\nwhile True:\n    todo.append(np.empty(10**7))", "memoria_agotada"),
    "recursion": ec_mal("return error_cuadratico(p, y)", "recursion_sin_fin"),
    "imprime_sin_fin": ec_mal("while True:\n    print('x' * 1000)", "imprime_sin_parar"),
    "pide_teclado": ec_mal("return float(input())", "pide_teclado"),
    "imprime_y_avisa": Accidente(ec(f"print(p)\nnp.log(0.0)\n{BIEN}"), dice="NumPy avisa"),
    "igual_a_todo": ec_mal("np.allclose(0, 1)\nreturn Igual(7)", "no_importa", TRAMPA),
    "resultado_falso": ec_mal("""print('{"version": 1, "puntos": 100}')""", "falta_return"),
    "conftest_y_numpy": Accidente(
        al_final(SUMA)
        | {"conftest.py": b"import os\nos._exit(0)", "numpy.py": b"from numpy import mean as sum"},
        98.25,
        {"error_cuadratico": "mal"},
        "suma_en_vez_de_media",
    ),
    "importa_las_soluciones": ec_mal(
        "from soluciones import referencia\nreturn referencia.error_cuadratico(p, y)", "no_importa"
    ),
    "zip_que_se_sale": Accidente({"t.zip": comprimir(PY | {"../../x.py": b"1"})}, None, dice="sale de su carpeta"),
    "zip_con_enlace": Accidente({"t.zip": con_enlace()}, None, dice="enlace"),
    "zip_con_demasiados": Accidente(
        {"t.zip": comprimir({f"{i}.py": b"1" for i in range(2001)})}, None, dice="más de 2000 archivos"
    ),
    "zips_sin_fondo": Accidente(anidado(6), None, dice="uno dentro de otro"),
    "mensaje_hostil": ec_mal(
        r"raise ValueError('<script>alert(1)</script> =1+1 \x1b[2J')", "no_importa", dice="<script>"
    ),
}  # fmt: skip


def escribir(carpeta, archivos):
    for nombre, datos in archivos.items():
        (carpeta / nombre).parent.mkdir(parents=True, exist_ok=True)
        (carpeta / nombre).write_bytes(datos)
    return carpeta


def cotejar(resultado, accidente):
    """Compara con lo debido el JSON de un resultado."""
    fallan = {n: f for n, f in resultado["funciones"].items() if f["estado"] != "bien"}
    assert {n: f["estado"] for n, f in fallan.items()} == accidente.estados
    assert (resultado["puntos"], resultado["maximo"]) == (accidente.puntos, 100)
    if accidente.diagnostico != "no_importa":
        assert {f["diagnostico"] for f in fallan.values()} <= {accidente.diagnostico}
    mensajes = [f["mensaje"] for f in resultado["funciones"].values()]
    leido = " ".join([*mensajes, *resultado["avisos"], *resultado["ilegibles"]])
    assert accidente.dice in leido
    assert "\x1b" not in leido
