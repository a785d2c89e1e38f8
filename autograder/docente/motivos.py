"""Por qué una fila queda por revisar. Su texto se puede reescribir sin reabrir lo ya decidido."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, unique


@unique
class Causa(Enum):
    """Cada clase de motivo, con su texto. Los nombres se guardan en las decisiones: no cambian."""

    # La corrección
    SIN_RESULTADO = "{causa}"
    FALLO = "Falló el corrector, no la entrega: {causa}"
    ARCHIVO_ILEGIBLE = "Se calificó el resto, pero {causa}"
    DUDA_DEL_CORRECTOR = "{duda}"
    SIN_PUNTUAR = "Falta puntuar en Formgrader: {cuadernos}."
    MANUAL_SIN_PUNTUAR = "Falta puntuar en Formgrader, o en la aplicación: {cuadernos}."
    CELDA_SIN_PUNTUAR = "Falta puntuar a mano: {celdas}."
    TEXTO_SIN_LEER = (
        "Dejó algo en blanco, y escribió en la plataforma un texto que no se califica: puede ser "
        "su respuesta."
    )
    SIN_UNIDADES = (
        "Su nota es sobre el curso entero, y la mayoría dejó unidades en blanco: di cuáles cuentan "
        "en los ajustes, o con --unidades, que admite «todas»."
    )
    PREGUNTAS_SIN_CONFIRMAR = (
        "Contesta una pregunta escrita, y los ajustes no dicen si cuentan: escribe en ellos "
        "preguntas = true o preguntas = false."
    )

    # De quién es
    NOMBRE_DEL_KIT = "Se llama como parte del kit: ¿de quién es?"
    FALSO_CANVAS = (
        "Los archivos se leyeron como una descarga de Canvas, todos de «{nombre}». Si no vienen "
        "de Canvas, pon los de cada estudiante en su propia carpeta."
    )
    COPIAS_NUMERADAS = (
        "Trae varias copias de un mismo archivo, que pueden ser de personas distintas. Si lo "
        "son, pon los archivos de cada una en su carpeta."
    )
    MISMO_NOMBRE = "{nombres} se calificaron por separado: ¿son la misma persona?"
    FUERA_DE_LA_HOJA = "No tiene fila en la hoja de Moodle: pon su nota a mano."
    FUERA_DE_LA_LISTA = "No está en la lista, o figura con otro nombre."
    HOMONIMO = "Su nombre se repite, y no sé qué fila de la lista es la suya."
    ENTREGA_SIN_DUENO = "Hay una entrega con este nombre, que puede ser suya o no."

    # Los grupos
    GRUPO_PREDETERMINADO = (
        "«{grupo}» reúne a quienes no tienen grupo, y todos comparten una entrega: ¿es suya?"
    )
    VARIOS_GRUPOS = "En la lista figura en {grupos}: deja solo uno, y añádela otra vez (--lista)."
    VARIAS_ENTREGAS = "«{grupo}» tiene varias entregas: no sé cuál es la de todos."
    GRUPO_SIN_CONFIRMAR = (
        "No entregó, pero sí alguien de «{grupo}». Si la tarea es en grupo, escribe en_grupo = "
        "true en los ajustes; si no, en_grupo = false."
    )
    COMPANERO_DUDOSO = (
        "No entregó, pero sí «{nombre}», y no sé si es su grupo: puede ser otro, o el de otra "
        "sección. Si lo es, da a cada grupo un nombre distinto en la lista, o añade la sección "
        "al de la entrega."
    )
    SIN_ID_DE_CANVAS = "La lista no trae su «ID» de Canvas: su nota no va en canvas.csv."

    # Los intentos
    BORRADOR = "En Moodle es un borrador que no llegó a enviar: se calificó igual."
    REABIERTA = "Su entrega se reabrió, y la descarga no trae la anterior."
    SIN_ARCHIVOS = "La hoja de Moodle le da {que}, pero no hallo sus archivos."
    ENTREGA_MAS_NUEVA = "Puede tener en Moodle una entrega más nueva que la calificada."
    HOJA_MAS_NUEVA = (
        "La hoja le da una entrega más nueva, pero sus archivos son los de antes. Si el zip es "
        "anterior a la hoja, descárgalo otra vez."
    )
    ZIP_MAS_NUEVO = (
        "Sus archivos son nuevos, pero llevan la fecha de su intento anterior. Si la hoja es "
        "anterior al zip, descárgala otra vez."
    )
    HOJA_ANTIGUA = (
        "La última hoja que añadiste parece anterior a otra, y no coinciden en {datos}: vale lo "
        "que dice la otra. Añade otra vez la más reciente, o compruébalo en Moodle."
    )
    VUELVE_ATRAS = (
        "La última descarga trae los archivos de un intento anterior suyo, y sin fecha: se tomó "
        "como un intento nuevo. Si la descarga era antigua, califica otra vez la más reciente."
    )
    SIN_ORDEN = (
        "Envió el formulario varias veces, y los nombres no dicen cuál fue la última. Comprueba "
        'cuál cuenta, o escribe intentos = "mejor" en los ajustes.'
    )
    INTENTO_HEREDADO = (
        "Su intento {numero} sacó más con una versión anterior del corrector, y no quedan sus "
        "archivos para repetirlo: califica de nuevo esa descarga, o pon su nota."
    )
    RIVAL_SIN_PUNTUAR = "Su intento {numero} podría ser el mejor, y falta puntuarlo a mano."
    INTENTO_RIVAL = "Su intento {numero} podría ser el mejor. {motivo}"

    # El plazo
    RETRASO_DISCUTIDO = (
        "Por su fecha llega {por_fecha}, y según Moodle, {de_moodle}. Cuenta como {aplicado}. "
        "Comprueba que «zona» es la de tu perfil de Moodle y «limite», el de la tarea; o pon en "
        '[plazo] segun = "moodle" o "fecha".'
    )
    TARDE_SIN_FECHA = (
        "{plataforma} la marca como tardía sin decir cuánto, y no lleva descuento: indica "
        "«entregado» en una [[excepcion]]."
    )
    SIN_FECHA = (
        "No consta cuándo entregó, y hay descuento por retraso: descarga la hoja de Moodle, y "
        "añádela (--moodle)."
    )
    SOLO_DIAS = (
        "De su entrega solo constan los días de retraso, así que no sé si entra en su prórroga: "
        "añade la hoja (--moodle), o indica «entregado» en una [[excepcion]]."
    )
    PRORROGA_SIN_FECHA = (
        "Lleva descuento, pero Moodle dice que tiene una prórroga: indica «prorroga» en una "
        "[[excepcion]]."
    )

    # Las decisiones
    NO_SE_APLICA = "No se aplica lo de {origen} ({decision}): {causa}."
    CONFLICTO = "Hay decisiones en conflicto, y no se aplica ninguna: {versiones}. Decide de nuevo."
    PRORROGA_MAS_CORTA = (
        "Vale la prórroga que ya tenía, hasta el {fecha}, y no la más corta de {origen}."
    )
    ENTREGO_DESPUES = (
        "Entregó después de que pusieras su «{dato}» en los ajustes, que sigue mandando: cambia o "
        "borra esa [[excepcion]] si no vale para lo nuevo."
    )
    PUNTOS_SIN_BASE = "Tiene un ajuste de «puntos», que no cuenta sin una corrección: usa «nota»."
    EXTRA_EN_DUDA = (
        "Le diste puntos extra cuando sus funciones sacaban {antes}, y ahora sacan {ahora}. Si "
        "eran para compensar una comprobación, quítalos en Formgrader."
    )

    # Las notas puestas en la plataforma
    NOTA_CAMBIADA = (
        "La nota que le pusiste se cambió después en {plataforma}, y vale la de allí. Para volver "
        "a la tuya, ponla otra vez en su ficha (o usa --sobrescribir)."
    )
    PUNTOS_SOBRE_NOTA_AJENA = "Su ajuste de «puntos» no cuenta: manda su nota de {plataforma}."
    NOTA_ANTERIOR = "Entregó después de que se le pusiera a mano su nota de {plataforma}."
    NOTA_DESAPARECIDA = (
        "Se conserva la nota que tenía en {plataforma}, y esta hoja no la trae. Si la hoja es "
        "antigua, descárgala otra vez; si la nota se borró, vuelve a la calculada (o usa "
        "--sobrescribir)."
    )
    NOTA_DE_OTRA_SUBIDA = (
        "Se conserva su {nota} de {plataforma}, que puede estar puesto a mano o ser anterior a la "
        "última subida. Acéptalo, o vuelve a la nota calculada."
    )
    SIN_COLUMNA = (
        "Tiene notas en el libro de Canvas, y no sé cuál es la columna de esta tarea o cuánto "
        "vale: escribe en los ajustes su «titulo», y da el libro tal como se exporta."
    )
    NOTA_SIN_CIFRA = "En {plataforma} tiene «{nota}», que no es un número, y la subida no lo toca."


DE_DUENO_DUDOSO = (
    *(Causa.NOMBRE_DEL_KIT, Causa.FALSO_CANVAS, Causa.COPIAS_NUMERADAS),
    *(Causa.GRUPO_PREDETERMINADO, Causa.VARIAS_ENTREGAS, Causa.HOMONIMO),
)
"""Las de una entrega que puede traer el código de otra persona."""
POR_PUNTUAR = (Causa.CELDA_SIN_PUNTUAR, Causa.MANUAL_SIN_PUNTUAR, Causa.RIVAL_SIN_PUNTUAR)
"""Las de una respuesta que espera los puntos de una persona."""


@dataclass(frozen=True)
class Motivo:
    """Algo que el docente debe mirar antes de que la nota salga. Puede nombrar a otros."""

    causa: Causa
    texto: str
    sobre: str = ""
    """Distingue dos motivos de una misma causa. Si cambia, lo aceptado vuelve a revisión."""
    funcion: str = ""
    """La que está en duda, si es una en concreto."""

    @property
    def clave(self) -> str:
        """Con lo que una decisión dice que lo resuelve."""
        return f"{self.causa.name.lower()}:{self.funcion}:{self.sobre}"


def motivo(cual: Causa, /, sobre: object = "", funcion: str = "", **datos: object) -> Motivo:
    """El motivo de esa causa, con los datos que pide su texto."""
    return Motivo(cual, cual.value.format(**datos), str(sobre), funcion)
