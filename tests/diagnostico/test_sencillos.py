"""Programas de principiante con listas y textos, escritos para estas pruebas."""

import ast
import re
import textwrap

import pytest

from autograder import calificar
from autograder.correccion.corrector import corregir
from autograder.entrega.archivos import Archivos
from autograder.entrega.trabajo import Trabajo
from autograder.resultado import Resultado
from autograder.trabajador import limites
from autograder.trabajador.procesos import Lanzador

# La línea que hay que señalar lleva un `#`, seguido de lo que debe decir el mensaje.
CON_ARREGLO = [
    """
    def cuantos_antes(limite, notas):
        for i in range(len(notas)):
            if limite < notas[i]:  # cuando limite es igual a notas[i]
                return i
        return len(notas)
    """,
    """
    def cuantos_antes(limite, notas):
        for i, nota in enumerate(notas):  # Falta un return al final de cuantos_antes
            if limite <= nota:
                return i
    """,
    """
    def cuantos_antes(limite, notas):
        if notas == []:  # Una lista vacía y una tupla vacía no son iguales
            return 0
        return 0 if limite <= notas[0] else len([nota for nota in notas if nota < limite])
    """,
    """
    def es_unico(nombre, alumnos):
        veces = 0
        for alumno in alumnos:
            veces += alumno[0] == nombre
        return veces <= 1  # cuando veces es menor que 1
    """,
    """
    def es_unico(nombre, alumnos):
        veces = 0
        for alumno in alumnos:
            if alumno[0] == nombre:
                veces += 1
            return veces == 1  # dentro del bucle
    """,
    """
    def contar(nombre, alumnos):
        return sum(alumno[1] == nombre for alumno in alumnos)  # Ese índice no elige

    def es_unico(nombre, alumnos):
        return contar(nombre, alumnos) == 1
    """,
    """
    def sin_repetidos(notas):
        for nota in notas:
            nuevas = []  # debería ir antes del bucle
            if nota not in nuevas:
                nuevas.append(nota)
        return nuevas
    """,
    """
    def mejores(notas, k):
        elegidas = []
        for _ in range(k):
            mayor = notas[0]
            for nota in notas:
                mayor = max(mayor, nota)
                elegidas.append(mayor)  # Esa línea y la siguiente deberían ir después
                notas.remove(mayor)
        return elegidas
    """,
    """
    def mejores(notas, k):
        elegidas = []
        for _ in range(k - 1):  # falla por 1
            elegidas.append(max(notas))
            notas.remove(max(notas))
        return elegidas
    """,
    """
    def mejores(notas, k):
        elegidas = []
        for _ in range(k):
            elegidas.append(notas.pop(notas.index(min(notas))))  # Mira qué hace min
        return elegidas
    """,
    """
    def por_nota(alumnos):
        return alumnos.sort(key=lambda alumno: -alumno[1])  # cambia su dato y devuelve None
    """,
    """
    def por_nota(alumnos):
        for i in range(len(alumnos)):
            for j in range(i, len(alumnos)):
                if alumnos[i][1] < alumnos[j][1]:
                    alumnos[i] = alumnos[j]  # Así no intercambias
                    alumnos[j] = alumnos[i]
        return alumnos
    """,
    """
    def por_nota(alumnos):
        ordenados = []
        while alumnos:
            mejor = alumnos[0]
            for alumno in alumnos:
                if alumno[1] < mejor[1]:  # en qué sentido compara
                    mejor = alumno
            ordenados += mejor  # Con esos dos cambios
            alumnos.remove(mejor)
        return ordenados
    """,
]
SIN_ARREGLO = [
    """
    def cuantos_antes(limite, notas):
        if limite <= notas[0]:  # notas no tiene ningún elemento, así que notas[0] no existe
            return 0
        return [*(nota < limite for nota in notas), False].index(False) + 0 * notas[0]
    """,
    """
    def mejores(notas, k):
        if k > 0:
            return None  # sales por el return de la línea 3, que devuelve None
        return []
    """,
    """
    def mejores(notas, k):
        return  # aún no calcula nada
    """,
    """
    def sin_repetidos(notas):
        for nota in notas:
            if notas.count(nota) > 1:
                notas.remove(nota)  # en mitad del bucle de la línea 2
        return notas
    """,
    """
    def es_unico(nombre, alumnos):
        for alumno in alumnos:
            if alumno[0] == nombre:
                return True
            else:
                return False  # en la primera vuelta
    """,
    """
    def mejores(notas, k):
        for nota in notas:
            k = k + 1
        return [nota, k]  # usas nota después del bucle de la línea 2
    """,
    """
    def es_unico(nombre, alumnos):
        if nombre in alumnos:  # no se cumple ni una vez
            return False
        return True
    """,
]


def senaladas(codigo):
    lineas = enumerate(codigo.strip("\n").split("\n"), 1)
    return {numero: linea.partition("  # ")[2] for numero, linea in lineas if "  # " in linea}


@pytest.mark.parametrize("codigo", CON_ARREGLO + SIN_ARREGLO)
def test_senala_la_linea_y_dice_que_le_pasa(intentar, codigo):
    resultado = intentar(re.sub("  # .*", "", codigo))
    assert {linea.lugar.linea for linea in resultado.lineas} == senaladas(codigo).keys()
    assert resultado.lugar.linea in senaladas(codigo)
    for frase in senaladas(codigo).values():
        assert frase in resultado.explicacion
    assert ("pasa todas las comprobaciones" in resultado.mensaje) == (codigo in CON_ARREGLO)
    assert not re.search(r"array|\beje|axis|NumPy", resultado.mensaje)
    # Todo el código que se cita es del estudiante: el arreglado no sale nunca.
    citas = re.findall(r"Mira «(.*?)»", resultado.explicacion)
    assert all(cita in codigo for cita in citas)
    assert Resultado.de_json(Resultado({"f": resultado}).a_json()).funciones["f"] == resultado


@pytest.mark.parametrize(
    ("codigo", "falso"),
    [
        ("def por_nota(alumnos):\n    return list(max(alumnos, key=lambda a: a[1]))", "correctos|una parte|None"),
        ("def por_nota(alumnos):\n    return [alumnos]", "correctos|una parte|None"),
        ("def mejores(notas, k):\n    return notas[-1:] if k == 5 else notas[:k]", "tamaño"),
        ("def es_unico(nombre, alumnos):\n    return True", "1 más|número"),
        ("def mejores(notas, k):\n    return None", "falta un return|Falta un return"),
        ("def mejores(notas, k):\n    return notas[k][k]", "mismo valor"),
        ("def mejores(notas, k):\n    return notas + k", "array"),
        ("def mejores(notas, k):\n    return notas.max()", "np\\."),
        ("def mejores(notas, k):\n    for i, nota in notas:\n        k = i", "igual"),
        ("def sin_repetidos(n):\n    for i in range(len(n)):\n        n.append(n.pop(i))\n    return n", "en mitad"),
        ("def sin_repetidos(notas):\n    return len(notas)", "array|eje"),
        ("def sin_repetidos(notas):\n    return [[nota] for nota in dict.fromkeys(notas)]", "array|reshape"),
    ],
)  # fmt: skip
def test_no_dice_lo_que_no_vale_de_la_entrada_que_muestra(intentar, codigo, falso):
    resultado = intentar(codigo)
    assert resultado.estado == "mal"
    assert not re.search(falso, resultado.mensaje)


def test_sin_arreglo_reduce_la_entrada_y_ensena_las_vueltas_hasta_que_se_tuerce(intentar):
    resultado = intentar("""
        def por_nota(alumnos):
            ordenados = []
            for alumno in alumnos:
                ordenados.append(alumno)
            return ordenados
    """)
    entrada = ast.literal_eval(resultado.evidencia.entrada[0].partition(" = ")[2])
    assert len(entrada) <= 3
    assert resultado.evidencia.filas == [
        ["resultado", str(entrada), str(sorted(entrada, key=lambda alumno: -alumno[1]))]
    ]
    assert (resultado.diagnostico, resultado.lugar) == ("elementos_en_otro_orden", None)
    titulos, _, *vueltas = resultado.evidencia.vueltas
    assert titulos == ["vuelta", "alumno", "ordenados"]
    assert vueltas[0] == ["1", str(entrada[0]), str(entrada[:1])]
    assert f"En la vuelta {len(vueltas)}, la línea 4 deja ordenados" in resultado.explicacion


@pytest.mark.parametrize(
    ("condicion", "dice"),
    [
        ("i < k", "Su condición depende de i y k, que en las últimas no cambian"),
        ("True", "en ninguna llega a un break ni a un return"),
        ("total >= 0", "«total >= 0» no deja de cumplirse"),
    ],
)
def test_un_bucle_sin_fin_se_nombra_por_su_linea(intentar, monkeypatch, condicion, dice):
    monkeypatch.setattr(limites, "SEGUNDOS_POR_LLAMADA", 0.3)
    resultado = intentar(f"""
        def mejores(notas, k):
            i = total = 0
            while {condicion}:
                total += notas[i]
            return total
    """)
    assert (resultado.diagnostico, resultado.lugar.linea) == ("no_termina", 3)
    assert dice in resultado.explicacion
    assert resultado.evidencia.vueltas[0][-1] == "total"


def test_un_arreglo_que_solo_acierta_los_casos_publicos_no_se_da_por_bueno(intentar):
    """Comparando solo las iniciales, «Eloy» cuenta como «Eva» y sale False, que es lo esperado."""
    resultado = intentar("""
        def es_unico(nombre, alumnos):
            visto = False
            for suyo, _ in alumnos:
                if nombre == suyo:
                    if visto:
                        return False
                    visto = [suyo]
            return True
    """)
    assert resultado.estado == "mal"
    assert 4 not in [linea.lugar.linea for linea in resultado.lineas]


@pytest.mark.parametrize("nombre", ["mejóres", "Mejores", "mejore", "me_jores"])
def test_un_nombre_casi_igual_se_dice_y_va_a_revision(intentar, nombre):
    resultado = intentar(f"def {nombre}(notas, k):\n    return sorted(notas)[::-1][:k]", "mejores")
    assert f"Hay una función {nombre}, en u1.py:1," in resultado.explicacion
    assert (resultado.puntos, len(resultado.dudas)) == (0, 1)


def test_otra_funcion_cualquiera_no_pasa_por_la_que_falta(intentar):
    resultado = intentar("def peores(a):\n    return 1\ndef por_nota(a):\n    return a", "mejores")
    assert (resultado.explicacion, resultado.dudas) == ("No está en la entrega.", [])


def test_los_ensayos_no_cambian_los_datos_de_los_que_depende_otra_funcion(basico):
    """Uno de los retoques de `sin_repetidos` añade a `vistas`, que es la lista de fuera."""
    codigo = b"""
NINGUNA = []

def sin_repetidos(notas):
    vistas, nuevas = NINGUNA, []
    for nota in notas:
        nuevas.append(nota * nota + len(vistas))
    return nuevas

def mejores(notas, k):
    return NINGUNA + sorted(notas, reverse=True)[:k]
"""
    with Lanzador([basico.carpeta]) as lanzador:
        trabajo = Trabajo(Archivos({"u1.py": codigo}), basico)
        funciones = corregir(trabajo, lanzador, ["sin_repetidos", "mejores"]).funciones
    assert [suyo.estado for suyo in funciones.values()] == ["mal", "bien"]


def test_no_manda_dar_la_vuelta_a_una_comparacion_solo_para_no_entrar_en_su_rama(intentar):
    resultado = intentar("""
        def cuantos_antes(limite, notas):
            for i in range(len(notas)):
                if limite < notas[i]:
                    return i
                if i + 1 < len(notas) and notas[i] < limite <= notas[i + 1]:
                    return i
            return len(notas)
    """)
    assert "en qué sentido" not in resultado.explicacion
    assert {linea.lugar.linea for linea in resultado.lineas} == {3, 6}


def test_la_pagina_marca_las_lineas_tambien_de_un_ayudante_y_trae_las_vueltas(basico, tmp_path):
    (tmp_path / "entregas").mkdir()
    codigos = [CON_ARREGLO[5], CON_ARREGLO[0], SIN_ARREGLO[3]]
    codigo = "".join(textwrap.dedent(re.sub("  # .*", "", codigo)) for codigo in codigos)
    (tmp_path / "entregas" / "ana.py").write_text(codigo)
    calificar(tmp_path / "entregas", tmp_path / "notas", temario=basico, procesos=1)
    pagina = (tmp_path / "notas" / "estudiantes" / "ana.html").read_text("utf-8")
    assert [linea.strip() for linea in re.findall(r"▸</i>(.*?)</mark>", pagina)] == [
        "if limite &lt; notas[i]:",
        "return sum(alumno[1] == nombre for alumno in alumnos)",
        "notas.remove(nota)",
    ]
    assert pagina.count("vuelta a vuelta") == 1
