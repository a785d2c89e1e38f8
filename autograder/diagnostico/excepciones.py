"""Lee en español llano una excepción, un corte o un error de sintaxis."""

# ruff: noqa: E501  (la tabla de lecturas se lee mejor con una por línea)

from __future__ import annotations

import difflib
import re
from dataclasses import replace

from autograder.diagnostico.hallazgo import Hallazgo
from autograder.diagnostico.retoques.retoque import CLASES
from autograder.entrega.sintaxis import Roto
from autograder.resultado import Lugar
from autograder.texto import recortado
from autograder.trabajador.respuesta import Excepcion

_MEMORIA = Hallazgo(
    "memoria_agotada",
    "Tu función agota la memoria.",
    "Busca una lista que crezca sin fin o un array desmesurado.",
)
CORTES = {
    "tiempo": Hallazgo(
        "no_termina",
        "Tu función no termina en el tiempo permitido.",
        "Busca un bucle cuya condición de salida no llegue a cumplirse.",
    ),
    "memoria": _MEMORIA,
    "disco": Hallazgo(
        "escribe_demasiado",
        "Tu función llena el disco de archivos.",
        "No necesita escribir ninguno.",
    ),
    "caida": Hallazgo(
        "cierra_python",
        "Python se cierra de golpe dentro de tu función.",
        "Quita cualquier salida forzada: una función termina con return.",
    ),
}

# El patrón se busca en «Tipo: texto» y sus grupos rellenan el consejo. Gana el primero.
_LECTURAS = [
    (r"exceptions must derive from BaseException", "raise_en_vez_de_return", CLASES["raise_en_vez_de_return"], "Ese raise era de la plantilla: cámbialo."),
    (r"^ValueError: (?:list\.remove|\w+\.index)\(x\): x not in|^ValueError: .* is not in list", "elemento_que_no_esta", "Buscas o quitas un elemento que no está en la secuencia.", "Mira qué valor le llega, y qué queda en ella en ese momento."),
    (r"^IndexError: pop from empty|arg(ument)? is (an )?empty", "secuencia_vacia", "Pides un elemento a una secuencia vacía.", "Mira cuándo puede llegar ahí sin ninguno."),
    (r"^NameError: name '(np|pd|math|numpy|pandas)'", "falta_import", "Usas una biblioteca que no has importado con ese nombre.", "Revisa el import de {0}."),
    (r"^UnboundLocalError: .*'(\w+)'", "variable_sin_valor", "Lees una variable antes de darle valor.", "Con esta entrada, antes no se ejecuta ninguna línea que asigne {0}."),
    (r"^NameError: .*?'(\w+)'", "nombre_no_definido", "Usas un nombre que no está definido.", "Mira si {0} está bien escrito y dónde recibe su valor."),
    (r"'(?:function|method|builtin_function_or_method)' object has no attribute '(\w+)'", "falta_llamar", "Usas una función o un método como si fuera su resultado.", "A lo que va delante de .{0} le faltan los paréntesis de la llamada."),
    (r"unexpected keyword argument '(\w+)'", "argumentos_de_la_llamada", "Una llamada pasa un argumento con un nombre que esa función no tiene.", "Mira en su ayuda cómo se llama lo que escribes como {0}."),
    (r"__call__\(\) (takes|missing)", "argumentos_de_la_llamada", "Llamas a la función que recibes con más argumentos, o con menos, de los que admite.", "Mira en el enunciado qué hay que pasarle."),
    (r"same number of dimensions", "formas_incompatibles", "Juntas arrays con distinto número de ejes, como una matriz y un vector.", "Para poner un vector junto a una matriz, dale forma de columna o usa np.column_stack."),
    (r"sort\(\) takes no positional|sorted expected 1 arg", "argumentos_de_la_llamada", "Pasas sin su nombre una opción de la ordenación.", "El criterio y el sentido se dan con su nombre: key y reverse."),
    (r"clip\(\) missing", "argumentos_de_la_llamada", "A clip le falta un argumento.", "Pide el array y sus dos límites; si no quieres uno de ellos, pon None."),
    (r"list\.append\(\) takes exactly one", "argumentos_de_la_llamada", "append añade una sola cosa cada vez.", "Para añadir una pareja, ponla entre sus propios paréntesis."),
    (r"'tuple' object has no attribute '(\w+)'", "atributo_inexistente", "Tratas una tupla como si fuera un array o una lista.", "Una tupla no tiene {0}: mira si querías usar uno de sus elementos."),
    (r"list assignment index out of range", "indice_fuera_de_rango", "Asignas a una posición que la lista aún no tiene.", "Una lista no crece al asignarle: añade con append, o créala ya con su tamaño."),
    (r"'tuple' object cannot be interpreted as an integer", "se_espera_un_entero", "Usas una tupla donde va un solo entero.", "shape, por ejemplo, es una tupla con todos los tamaños: elige uno."),
    (r"'[<>]' not supported between instances of '(str' and 'float|float' and 'str)'", "opera_con_textos", "Ordenas o comparas textos entre los que hay un número: un hueco, NaN, lo es.", "Quita o rellena los huecos antes."),
    (r"^(ModuleNotFound|Import)Error", "modulo_no_disponible", "Importas algo que no está disponible al corregir.", "Con NumPy y pandas basta; si es un archivo tuyo, entrégalo también."),
    (r"^TypeError: .*?(\w+)\(\) (missing \d+ required|takes .* positional|got multiple)", "argumentos_de_la_llamada", "Una llamada no pasa los argumentos que la función espera.", "Compara la llamada a {0} con su definición: cuántos argumentos recibe, y si alguno va dentro de una lista."),
    (r"only (length-1|size-1|0-dimensional) arrays can be converted", "array_donde_va_un_numero", "Pasas un array a algo que solo admite un número.", "Las funciones de math, float e int trabajan de uno en uno; las de NumPy, con arrays enteros."),
    (r"truth value of (an array|a Series|a DataFrame)", "condicion_sobre_un_array", "Usas un array entero donde Python espera un solo sí o no.", "if, and, or, max y min no van elemento a elemento; NumPy tiene sus equivalentes."),
    (r"bitwise_xor|operand type\(s\) for \^", "potencia_con_circunflejo", "Usas ^ como potencia.", "En Python, la potencia se escribe con dos asteriscos."),
    (r"Cannot cast ufunc .* output", "opera_en_el_sitio_con_enteros", "Operas en el sitio sobre un array de enteros, que no admite decimales.", "Con -=, += o /= el array conserva su tipo: crea uno nuevo."),
    (r"negative integer powers", "potencia_negativa_de_enteros", "NumPy no eleva enteros a una potencia negativa.", "Convierte a float, o divide."),
    (r"matmul: |shapes .* not aligned", "producto_con_formas_incompatibles", "En un producto de matrices, las columnas del primer factor no son tantas como las filas del segundo.", "Escribe la forma de cada factor, y revisa su orden y cuál va traspuesto."),
    (r"could not be broadcast|could not broadcast|non-broadcastable", "formas_incompatibles", "Combinas elemento a elemento dos arrays cuyas formas no encajan.", "Escribe la forma de cada uno: quizá querías un producto de matrices, otro eje o conservar una dimensión."),
    (r"cannot reshape|does not result in an equal division", "reparto_no_exacto", "Pides una forma o un reparto en que los elementos no caben justos.", "Mira cuántos elementos hay y cuántos supones."),
    (r"^AxisError", "eje_inexistente", "Pides un eje que ese array no tiene.", "Un vector solo tiene el eje 0; el eje -1 es siempre el último."),
    (r"^(?!.*not (tuple|list)).*indices must be (of )?integer|as indices must be|are valid indices|cannot be interpreted as an integer", "se_espera_un_entero", "Usas como índice o como tamaño algo que no es un entero.", "Mira abajo de qué tipo es cada valor: /, np.ceil y np.floor dan decimales. Revisa también el orden de los argumentos."),
    (r"Cannot interpret '.*' as a data type", "forma_sin_tupla", "Pasas las dimensiones de un array sueltas, y NumPy toma la segunda por un tipo de dato.", "La forma va entera en un solo argumento, entre sus propios paréntesis."),
    (r"too many indices|invalid index to scalar", "demasiados_indices", "Indexas un array con más ejes de los que tiene.", "Mira qué forma tiene en ese punto."),
    (r"^IndexError: .*out of (bounds|range)", "indice_fuera_de_rango", "Pides una posición que no existe.", "Las posiciones van de 0 al tamaño menos 1; mira también de qué eje tomas el tamaño."),
    (r"values to unpack|cannot unpack non-iterable (?!NoneType)", "desempaqueta_mal", "Repartes un valor en un número de variables que no le corresponde.", "Cuenta cuántas partes tiene lo que repartes."),
    (r"NoneType", "usa_un_none", "Usas un None como si fuera un dato.", "Suele venir de una función sin return, o de un método que cambia su dato sin devolverlo, como shuffle, sort, append o uno con inplace."),
    (r"can't multiply sequence|operand type\(s\) for .*'list'|can only concatenate list|unary -: 'list'|not supported between instances of 'list'|list indices must be integers or slices, not (tuple|list)", "lista_en_vez_de_array", "Haces cuentas con una lista como si fuera un array.", "Si es de números, conviértela antes en un array de NumPy; si guarda arrays, recórrela y opera con cada uno."),
    (r"'tuple' object does not support item assignment", "asigna_en_una_tupla", "Intentas cambiar un elemento de una tupla.", "Una tupla no se puede cambiar por dentro: solo sustituirla entera."),
    (r"object is not callable", "llama_a_un_dato", "Pones paréntesis tras algo que no es una función.", "Puede faltar un signo de multiplicar, o querías corchetes para elegir elementos."),
    (r"^AttributeError: .*has no attribute '(\w+)'", "atributo_inexistente", "Pides a un objeto un método o un atributo que no tiene.", "Mira abajo de qué tipo es ese objeto, y si {0} es de otro."),
    (r"^KeyError", "columna_inexistente", "Pides una columna o una etiqueta que no está.", "Revisa su nombre, y si existe ya en ese punto."),
    (r"could not convert string to float|Unable to parse string|invalid literal for int", "texto_que_no_es_un_numero", "Conviertes a número un texto que no lo es.", "Mira qué columna o qué valor le llega, y límpialo antes."),
    (r"time data .* match format|DateParseError|unconverted data remains", "formato_de_fecha", "Una fecha no tiene el formato con que la lees.", "En el formato, %d es el día, %m el mes y %Y el año: compáralo con la fecha que falla."),
    (r"'range' object does not support item assignment", "range_no_se_modifica", "Intentas barajar o cambiar un range, que no se puede modificar.", "Conviértelo antes en un array, con np.arange."),
    (r"'(int|float|numpy\.\w+)' object does not support item assignment", "indexa_un_numero", "Asignas por posición en un número suelto, que no tiene posiciones.", "Mira dónde se creó esa variable: debería ser un array."),
    (r"'(function|method|builtin_function_or_method|numpy\.ufunc|numpy\._ArrayFunctionDispatcher)' object|operand type\(s\) for .*'(function|method|builtin_function_or_method)'|instances of .*'(function|method|builtin_function_or_method)'", "falta_llamar", "Usas una función o un método como si fuera un dato.", "Mira si querías llamarla, con paréntesis, o escribir otro nombre."),
    (r"'(int|float|numpy\.\w+)' object is not iterable|iteration over a 0-d", "recorre_un_numero", "Recorres un número suelto como si fuera una lista.", "Para repetir algo n veces hace falta range(n)."),
    (r"'(int|float|numpy\.\w+)' object is not subscriptable|has no len\(\)|len\(\) of unsized", "indexa_un_numero", "Pides la longitud o una posición de algo que no las tiene, como un número suelto.", "Mira abajo qué es cada valor de esa línea."),
    (r"inhomogeneous", "array_donde_va_un_numero", "Juntas en un array cosas de distinto tamaño, o le pasas a NumPy una lista de ellas.", "Déjalas en una lista, o elige solo la que necesitas."),
    (r"setting an array element with a sequence", "array_donde_va_un_numero", "Guardas varios números donde cabe uno.", "Mira la forma de lo que guardas."),
    (r"cannot convert the series|(int|float)\(\) argument must be .*'(Series|DataFrame|list|tuple)'", "array_donde_va_un_numero", "Pasas muchos valores a int o a float, que convierten uno solo.", "Una columna o un array se convierten con su método astype."),
    (r"only integer scalar arrays can be converted", "array_como_indice_de_lista", "Usas un array donde hace falta un solo entero, como el índice de una lista o un tamaño.", "Solo los arrays de NumPy admiten varios índices a la vez."),
    (r"boolean index did not match|shape mismatch|Length of values|must match exactly|must have the same shape", "formas_incompatibles", "Juntas o emparejas cosas que no tienen el mismo tamaño.", "Compara las formas que se muestran abajo."),
    (r"larger sample than population", "muestra_mayor_que_el_total", "Pides sin repetición más elementos de los que hay.", "Revisa el orden de los argumentos: primero entre cuántos se elige, y después cuántos."),
    (r"Can only use \.(str|dt) accessor", "columna_de_otro_tipo", "Usas .str en una columna que no es de textos, o .dt en una que no es de fechas.", "Mira de qué tipo es la columna en ese punto: .{0} no le sirve."),
    (r"Cannot convert non-finite|cannot convert float NaN|Cannot convert .*NA", "hueco_a_entero", "Conviertes a entero un valor ausente o infinito.", "Un entero no puede estar vacío: deja esa columna con decimales."),
    (r"operand type\(s\) for .*'str'|can only concatenate str|instances of .*'str'|string dtype|dtype '?str|Could not convert|Cannot convert .* to numeric", "opera_con_textos", "Haces cuentas o comparaciones con un texto como si fuera un número.", "Mira qué columna o qué valor es un texto, o un hueco entre textos."),
    (r"loop of ufunc does not support|not supported for the input types", "tipo_no_numerico", "Una operación de NumPy recibe un tipo de dato con el que no trabaja.", "Mira abajo de qué tipo es cada valor; & y | solo sirven entre comparaciones con sus paréntesis."),
    (r"^TypeError: .*(takes|missing|required argument|expected at (most|least)|return arrays must)", "argumentos_de_la_llamada", "Una llamada no pasa los argumentos que la función espera.", "Mira en su ayuda cuántos recibe y cómo se llaman."),
    (r"operand type\(s\)|bad operand type|not supported between", "tipos_incompatibles", "Operas con dos valores cuyos tipos no se pueden combinar así.", "Mira abajo qué es cada uno."),
    (r"assignment destination is read-only", "array_de_solo_lectura", "Escribes en un array que es de solo lectura, como el que comparte sus datos con una tabla.", "Trabaja sobre una copia."),
    (r"^(FileNotFound|URL)Error", "ruta_fija", "Abres un archivo que no existe al corregir.", "Usa solo lo que llega en los argumentos."),
    (r"^OverflowError", "desbordamiento", "Un cálculo da un número demasiado grande.", "Evita la exponencial de un número grande y positivo."),
    (r"math domain error|expected a positive input", "logaritmo_de_cero", "Tomas el logaritmo o la raíz de algo que no lo admite, como log(0).", "Mira qué valor le llega."),
    (r"^ZeroDivisionError", "divide_entre_cero", "Divides entre cero.", "Mira cuándo vale 0 ese divisor."),
    (r"^RecursionError", "recursion_sin_fin", "Tu función se llama a sí misma sin parar.", "Mira cuál es el caso que la detiene y si cada llamada se acerca a él, o si querías llamar a otra función."),
    (r"^EOFError|StdinNotImplemented", "pide_teclado", "Tu función pide datos con input(), y al corregir nadie teclea.", "Todo lo que necesita llega en sus argumentos."),
    (r"^SystemExit", "cierra_python", "Tu función intenta cerrar Python.", "Una función termina con return."),
    (r"^SalidaExcesiva", "imprime_sin_parar", "Tu función imprime sin parar.", "Busca un bucle que no termine."),
    (r"^PermissionError", "accion_denegada", "Tu función intenta algo que no se permite al corregir.", "No necesita otros archivos, la red ni otros programas."),
    (r"^NotImplementedError", None, "La función llega a una parte que sigue sin escribir.", "Cuando la completes, quita el raise NotImplementedError."),
]  # fmt: skip
# Con datos sencillos, estas van antes: no hablan de arrays, de ejes ni de tablas.
_SIN_ARRAYS = [
    (r"can only concatenate (list|tuple|str)", "tipos_incompatibles", "Unes con + dos cosas de distinto tipo.", "Una lista solo se une con otra lista, una tupla con otra tupla y un texto con otro texto."),
    (r"NoneType", "usa_un_none", "Usas un None como si fuera un dato.", "Suele venir de una función sin return, o de un método que cambia su dato sin devolverlo, como sort o append."),
    (r"(operand type|not supported between|can't multiply sequence)(?!.*(function|method|\^))", "tipos_incompatibles", "Operas con dos valores cuyos tipos no se pueden combinar así.", "Mira abajo qué es cada uno."),
    (r"indices must be integers|cannot be interpreted as an integer", "se_espera_un_entero", "Usas como posición o como tamaño algo que no es un entero.", "Mira abajo de qué tipo es cada valor."),
    (r"^IndexError: (?!list assignment).*out of range", "indice_fuera_de_rango", "Pides una posición que no existe.", "Las posiciones van de 0 al tamaño menos 1."),
    (r"'tuple' object has no attribute '(\w+)'", "atributo_inexistente", "Pides a una tupla un método que no tiene.", "Una tupla no se puede cambiar, y no tiene {0}."),
    (r"'(?:int|float)' object does not support item assignment", "indexa_un_numero", "Asignas por posición en un número, que no tiene posiciones.", "Mira de dónde sale esa variable."),
    (r"'(?:int|float)' object is not iterable", "recorre_un_numero", "Usas un número suelto donde hace falta una secuencia.", "Mira abajo qué es cada valor de esa línea."),
    (r"'range' object does not support item assignment", "range_no_se_modifica", "Intentas cambiar un range, que no se puede modificar.", "Conviértelo antes en una lista."),
    (r"(?:int|float)\(\) argument must be", "tipos_incompatibles", "Conviertes a número algo que no es un número ni un texto.", "Mira abajo qué le llega."),
    (r"could not convert string to float|invalid literal for int", "texto_que_no_es_un_numero", "Conviertes a número un texto que no lo es.", "Mira qué texto le llega."),
    (r"^KeyError", "clave_inexistente", "Buscas una clave que no está.", "Si es la primera vez que aparece, dale antes un valor."),
]  # fmt: skip
_OPCIONES = [
    *["axis", "keepdims", "dtype", "size", "replace", "ddof", "loc", "scale", "shape", "format"],
    *["errors", "ascending", "inplace", "columns", "subset", "dayfirst", "encoding", "decimal"],
]
_CON_SUGERENCIA = ("nombre_no_definido", "atributo_inexistente", "columna_inexistente")

_SINTOMAS = {
    *["formas_incompatibles", "producto_con_formas_incompatibles", "indice_fuera_de_rango"],
    *["se_espera_un_entero", "eje_inexistente", "demasiados_indices", "reparto_no_exacto"],
    *["recorre_un_numero", "indexa_un_numero", "tipos_incompatibles", "array_como_indice_de_lista"],
    *["array_donde_va_un_numero", "desempaqueta_mal", "divide_entre_cero", "usa_un_none"],
    *["lista_en_vez_de_array", "tipo_no_numerico", "llama_a_un_dato", "atributo_inexistente"],
    *["elemento_que_no_esta", "secuencia_vacia", "variable_sin_valor", "recursion_sin_fin"],
    *["clave_inexistente", "texto_que_no_es_un_numero"],
}
"""Las lecturas de un fallo que puede tener muchas causas, en esa línea o en otra anterior."""

CONCLUYENTES = {
    *["falta_import", "nombre_no_definido", "modulo_no_disponible", "error_de_sintaxis"],
    *["memoria_agotada", "recursion_sin_fin", "pide_teclado", "cierra_python"],
    *["imprime_sin_parar", "accion_denegada", "nombre_tapado", "argumento_que_no_encaja"],
    *["asignacion_encadenada", "argumentos_de_la_llamada"],
    *["raise_en_vez_de_return", "corchetes_de_mas"],
}
"""Las lecturas que ya dan la causa, aparezca la excepción con el caso que aparezca."""

_SINTAXIS = {
    "expected ':'": "faltan los dos puntos al final de la línea",
    "never closed": "hay un paréntesis o un corchete sin cerrar",
    "unmatched|does not match opening": "sobra o está cambiado un paréntesis o un corchete de cierre",
    "expected an indented block": "falta la sangría del bloque",
    "tabs": "la sangría mezcla tabuladores y espacios; bórrala y escríbela solo con espacios",
    r"U\+00A0": "hay un espacio de no separación, que parece un espacio y no lo es; suele venir de copiar y pegar, así que borra los espacios de esa línea y escríbelos de nuevo",
    r"U\+(2212|201[3489CD]|00D7|00B[27])": "hay un signo tipográfico, como −, ×, ² o unas comillas curvas, en lugar del signo del teclado",
    "indent": "la sangría no coincide con la de las líneas vecinas",
    "unterminated": "hay unas comillas sin cerrar",
    "outside function": "el return está fuera de la función: le falta la sangría",
    "forgot a comma": "falta una coma o un operador",
    "invalid (non-printable )?character": "hay un carácter que Python no admite en el código",
    "invalid decimal": "falta un operador entre un número y un nombre",
    "'=='": "hay un = donde no se puede asignar",
}


def cita(excepcion: Excepcion) -> str:
    """La excepción tal como la escribe Python, con su lugar."""
    donde = f"En {excepcion.lugar}" if excepcion.lugar else "Al llamarla"
    texto = f": {recortado(excepcion.texto, 160)}" if excepcion.texto else ""
    return f"{donde} salta «{excepcion.tipo}{texto}»."


def leer(
    excepcion: Excepcion, propias: dict[str, dict[str, str]] | None = None, sin_arrays: bool = False
) -> Hallazgo:
    """Qué significa la excepción. `propias` son las lecturas del temario, que van primero."""
    observado = cita(excepcion)
    if "MemoryError" in excepcion.tipos:
        return _MEMORIA
    if excepcion.lugar is None and re.search(r"positional argument", excepcion.texto):
        causa = "Tu función no admite los argumentos que pide el enunciado."
        consejo = "Deja la línea del def como venía, con sus valores por defecto."
        return Hallazgo("firma_cambiada", causa, consejo, observado)
    texto = f"{excepcion.tipo}: {excepcion.texto}"
    for propio, lectura in (propias or {}).items():
        if re.search(lectura["patron"], texto):
            return Hallazgo(propio, lectura["causa"], lectura.get("consejo", ""), observado)
    if propia := _por_su_nombre(excepcion) or _por_la_plantilla(excepcion):
        return replace(propia, observado=observado)
    for patron, nombre, causa, consejo in _SIN_ARRAYS * sin_arrays + _LECTURAS:
        if encaje := re.search(patron, texto):
            consejo = consejo.format(*encaje.groups())
            vago = nombre in _SINTOMAS and not excepcion.sugerencia
            de_numpy = nombre == "atributo_inexistente" and excepcion.sugerencia.startswith("np.")
            if excepcion.sugerencia and nombre in _CON_SUGERENCIA and not (sin_arrays and de_numpy):
                consejo = f"Lo que sí existe es {_sugerido(excepcion)}: ¿querías escribir eso?"
            return Hallazgo(nombre, causa, consejo, observado, vago=vago)
    if excepcion.marcos and excepcion.marcos[-1].codigo.startswith(("raise", "assert")):
        causa = "Tu propio código rechaza una entrada que es válida."
        return Hallazgo(
            "rechaza_entrada_valida", causa, "Revisa la condición.", observado, vago=True
        )
    return Hallazgo(None, "", "Prueba tu función con esta entrada.", observado, vago=True)


def _por_su_nombre(excepcion: Excepcion) -> Hallazgo | None:
    """Una opción mal escrita, o una clave que no se busca en una tabla."""
    opcion = re.search(r"unexpected keyword argument '(\w+)'", excepcion.texto)
    if opcion and opcion[1] not in _OPCIONES:
        for buena in difflib.get_close_matches(opcion[1], _OPCIONES, 1, 0.7):
            causa = "Una llamada pasa un argumento con un nombre que esa función no tiene."
            return Hallazgo("argumentos_de_la_llamada", causa, f"¿Querías escribir {buena}?")
    if excepcion.tipo != "KeyError" or not excepcion.marcos:
        return None
    marco = excepcion.marcos[-1]
    clase, _ = marco.valores.get(marco.expresion.rpartition("[")[0], ("", None))
    if clase == "dict":
        causa = "Lees de un diccionario una clave que no tiene."
        consejo = "Si es la primera vez que aparece, dale antes un valor, o léela con get."
        return Hallazgo("clave_inexistente", causa, consejo)
    if clase.startswith(("Series", "DataFrame")) and re.fullmatch(r"-?\d+", excepcion.texto):
        causa = "Buscas por posición, y en pandas los corchetes buscan por etiqueta o por columna."
        return Hallazgo("columna_inexistente", causa, "Para las posiciones está iloc.")
    return None


def _por_la_plantilla(excepcion: Excepcion) -> Hallazgo | None:
    """La respuesta quedó dentro del `raise NotImplementedError` que había que cambiar."""
    linea = excepcion.marcos[-1].codigo if excepcion.marcos else ""
    if not re.match(r"""raise NotImplementedError\( *(?!f?["')])""", linea):
        return None
    nombre = "raise_en_vez_de_return"
    return Hallazgo(nombre, CLASES[nombre], "Quita también el NotImplementedError.")


def _sugerido(excepcion: Excepcion) -> str:
    """El nombre que existe, con su dueño delante si es corto: `np.log`."""
    expresion = excepcion.marcos[-1].expresion if excepcion.marcos else ""
    if excepcion.tipo == "AttributeError" and not excepcion.sugerencia.startswith("np."):
        if dueno := re.fullmatch(r"(\w+\.)\w+", expresion):
            return dueno[1] + excepcion.sugerencia
    return excepcion.sugerencia


def de_sintaxis(roto: Roto, inicio: Lugar, linea: str = "") -> tuple[Hallazgo, Lugar]:
    """Qué le pasa a una sentencia que Python no entiende, y dónde. `linea` es la que falla."""
    lugar = replace(inicio, linea=roto.linea)
    # Si hay un carácter invisible en la sangría, Python puede quejarse solo de su tamaño.
    queja = roto.motivo
    if "indent" in queja and (invisible := re.match(r" *([\t\xa0])", linea)):
        queja = "tabs" if invisible[1] == "\t" else "U+00A0"
    motivo = next(
        (texto for patron, texto in _SINTAXIS.items() if re.search(patron, queja)),
        f"«{recortado(roto.motivo, 100)}»",
    )
    hallazgo = Hallazgo(
        "error_de_sintaxis",
        "Con un error de sintaxis, esa definición no se puede ejecutar.",
        "Mira esa línea y la anterior.",
        f"Python no entiende {lugar}: {motivo}.",
    )
    return hallazgo, lugar
