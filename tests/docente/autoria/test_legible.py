"""Las fórmulas y las preguntas de una lección, en cada formato."""

import json
import re

import pytest

from autograder import cargar
from autograder.docente.autoria import legible, preguntas
from autograder.docente.autoria.formulas import sin_latex
from autograder.errores import ErrorDeUso

PREGUNTA = "### Pregunta\n\n¿Es $2^2$ mayor?\n\n- [ ] `a <b> 5`\n  Cuenta\n  otra vez.\n- [x] Sí\n  Dos parejas."


@pytest.mark.parametrize(
    ("latex", "texto"),
    [
        (r"$\sigma(z) = \frac{1}{1 + e^{-z}}$", "σ(z) = 1 / (1 + e^(-z))"),
        (r"$\frac{a - b}{2h} \cdot c$", "((a - b) / (2h)) · c"),
        (r"$\frac{e^{-z}}{(1 + e^{-z})^2}$", "e^(-z) / (1 + e^(-z))²"),
        (r"$\frac{e^{z_j}}{2h^2}$", "e^(z_j) / (2h²)"),
        (r"$\frac{(a + b)^2}{(a)(b)}$", "(a + b)² / ((a)(b))"),
        (r"$a = -\frac{y}{p} + \frac{1 - y}{1 - p}$", "a = -y / p + (1 - y) / (1 - p)"),
        (r"$\frac{\frac{a}{b}}{c}$", "((a / b) / c)"),
        (r"$\frac{\partial L}{\partial w_j}$", "∂L / ∂w_j"),
        (r"$A_{l-1}^T$ y $x^{ab}$ y $x^2$", "A_(l-1)ᵀ y x^(ab) y x²"),
        (r"$\sqrt{d + 1}$ y $\sqrt[3]{x}$", "√(d + 1) y x^(1/3)"),
        (r"$w \leftarrow w - \eta \cdot dw$", "w ← w - η · dw"),
        ("$$\n a = b \n$$", "    a = b"),
        (r"$\frac{1}$ y $a{$", r"\frac{1} y a{"),
    ],
)
def test_una_formula_conserva_su_significado(latex, texto):
    assert sin_latex(latex) == texto


@pytest.mark.parametrize("texto", ["De $5 a $8.", "`$x$` y `echo $A$B`", r"\$x\$", "```\n$x$\n```"])
def test_los_precios_y_el_codigo_no_son_formulas(texto):
    assert sin_latex(texto) == texto


def test_el_script_lleva_la_pregunta_sin_respuestas_y_el_codigo_intacto():
    celda = "# %% [markdown]\n" + "".join(f"# {linea}\n" for linea in PREGUNTA.split("\n"))
    codigo = '\n# %%\n# $a^2$\nx = "$a^2$"\n'
    script = legible.para_script(celda + "\n" + celda + codigo, "u1")
    assert script.endswith("responder u1 2 LETRA\n" + codigo)
    assert "# ¿Es 2² mayor?\n#\n#   a) `a <b> 5`\n#   b) Sí\n" in script
    assert not re.search(r"Cuenta|parejas|\[x\]", script)


def test_en_el_cuaderno_cada_opcion_esconde_su_razon():
    pagina = preguntas.leer(PREGUNTA, "u1", 1).para_cuaderno()
    assert "<summary>a) <code>a &lt;b&gt; 5</code></summary>\n\n> ✗ No. Cuenta otra vez." in pagina
    assert "<summary>b) Sí</summary>\n\n> ✓ Eso es. Dos parejas." in pagina


@pytest.mark.parametrize(
    ("antes", "despues", "mensaje"),
    [
        ("[x]", "[ ]", "solo una"),
        ("[ ]", "[X]", "solo una"),
        ("  Cuenta\n  otra vez.\n", "", "por qué"),
    ],
)
def test_una_pregunta_mal_escrita_se_rechaza(antes, despues, mensaje):
    with pytest.raises(ErrorDeUso, match=f"u1.py, pregunta 2.*{mensaje}"):
        preguntas.leer(PREGUNTA.replace(antes, despues), "u1", 2)


@pytest.mark.parametrize("unidad", cargar().unidades)
def test_las_plantillas_del_curso_se_leen_en_su_formato(unidad):
    script, cuaderno = (cargar().plantilla(unidad, formato) for formato in ("py", "ipynb"))
    comentarios = "\n".join(re.findall(r"(?m)^#.*", script))
    assert not re.search(r"\$|\\[a-z]|[_^]\{|\[x\]|✓", comentarios)
    desplegables = [c for c in json.loads(cuaderno)["cells"] if "<details>" in "".join(c["source"])]
    assert len(desplegables) == script.count("autograder responder") >= 2
