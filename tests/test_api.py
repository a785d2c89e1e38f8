"""Los nombres públicos, y un motor que no sabe nada de este curso."""

import re
import subprocess
import sys
from importlib.metadata import packages_distributions, requires
from pathlib import Path

import autograder

RAIZ = Path(__file__).parents[1]


def test_importar_autograder_no_importa_nada_mas():
    codigo = "import sys, autograder; print([m for m in sys.modules if m.startswith(('autograder.', 'numpy', 'pytest'))])"
    assert subprocess.check_output([sys.executable, "-c", codigo], text=True).strip() == "[]"


def test_cada_nombre_publico_existe_y_esta_documentado():
    pagina = (RAIZ / "docs/api.md").read_text("utf-8")
    for nombre in autograder.__all__:
        texto = getattr(autograder, nombre).__doc__
        assert texto and not texto.startswith(f"{nombre}("), nombre
        assert re.search(rf"`(raise )?{nombre}\b", pagina), nombre


def test_el_motor_no_nombra_unidades_ni_funciones_de_este_curso():
    temario = autograder.cargar()
    # Las que son también palabras corrientes solo delatan si van escritas como código,
    # salvo de clave de un diccionario.
    corrientes = ["paso", "prepara", "adelante", "atras", "escalar", "perdida", "predecir"]
    propias = [n for n in [*temario.unidades, *temario.funciones] if n not in corrientes]
    patron = re.compile(
        rf"\b({'|'.join(propias)}|pérdida|neurona|entropía|logits?|épocas?|tasa)\b|[`\"']({'|'.join(corrientes)})[`\"'(](?!:)"
        r"|from soluciones\b"
    )
    hallados = [
        f"{ruta.relative_to(RAIZ)}: {hallado[0]}"
        for ruta in (RAIZ / "autograder").rglob("*.*")
        if "__pycache__" not in ruta.parts
        for hallado in patron.finditer(ruta.read_text("utf-8"))
        if not (hallado[2] and ruta.suffix == ".html")  # ahí son nombres de clases y de filtros
    ]
    assert hallados == []


def test_este_curso_solo_usa_nombres_documentados():
    pagina = (RAIZ / "docs/api.md").read_text("utf-8")
    rutas = [*RAIZ.glob("soluciones/*/*.py"), RAIZ / "soluciones/piezas.py"]
    codigo = "\n".join(ruta.read_text("utf-8") for ruta in rutas)
    importes = re.findall(r"from (autograder\S*) import (\([^)]*|.*)", codigo)
    assert {modulo for modulo, _ in importes} == {"autograder", "autograder.comprobaciones"}
    nombres = {nombre for _, suyos in importes for nombre in re.findall(r"\w+", suyos)} - {"as"}
    nombres.update(re.findall(r"\b(?:ejercicio|azar|credito)\.\w+", codigo))
    assert [nombre for nombre in nombres if not re.search(rf"\b{nombre}\b", pagina)] == []


def test_se_declara_cada_biblioteca_que_se_importa():
    declaradas = {
        re.split(r"[^\w-]", r)[0].lower() for r in requires("cuesta-abajo") if "extra" not in r
    }
    codigo = "\n".join(ruta.read_text("utf-8") for ruta in (RAIZ / "autograder").rglob("*.py"))
    importados = set(re.findall(r"(?m)^ *(?:from|import) (\w+)", codigo)) - {"autograder"}
    paquetes = packages_distributions()
    assert {paquetes[m][0].lower() for m in importados if m in paquetes} <= declaradas


def test_preparar_las_ordenes_no_importa_numpy():
    """El lanzador arranca después, y lo importa a la vez que el corrector."""
    codigo = "import sys, autograder.cli as c; c.analizador(); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", codigo]).returncode == 0
