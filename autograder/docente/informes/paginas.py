"""Las páginas HTML: el informe del docente y el de cada estudiante."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from autograder.docente.informes import fichas, resumen
from autograder.docente.informes.acta import Acta
from autograder.docente.informes.entorno import plantilla
from autograder.docente.informes.parecidos import a_la_vista
from autograder.docente.modelo import Calificacion


def pagina_del_docente(acta: Acta, descargas: list[str]) -> bytes:
    """El informe de la clase, o de una sección, con enlaces a esos archivos."""
    nombres = Counter(fila.entrega.nombre for fila in acta.filas)
    pares = a_la_vista(acta)
    parecidos = {quien for _, par in pares for quien in par.uno.estudiantes + par.otro.estudiantes}
    pagina = plantilla("docente.html").render(
        acta=acta,
        ajustes=acta.ajustes,
        temario=acta.temario,
        descargas=descargas,
        datos=fichas.datos(acta, parecidos),
        numeros={fila.entrega.estudiante: numero for numero, fila in enumerate(acta.filas)},
        homonimos={nombre for nombre, veces in nombres.items() if veces > 1},
        pares=sorted(pares, key=lambda par: par[0] in acta.parecidos_vistos),
        reparto=resumen.reparto(acta),
        errores=resumen.errores_comunes(acta),
        maximos=resumen.maximos(acta),
        logros=resumen.logros(acta),
        aciertos=resumen.aciertos(acta),
        senales=resumen.senales(acta),
    )
    return pagina.encode()


def pagina_del_estudiante(fila: Calificacion, acta: Acta, avisos: Sequence[str] = ()) -> bytes:
    """La plantilla recibe solo lo suyo: ni la semilla, ni la clase, ni los motivos de revisión."""
    assert fila.intento
    resultado, anotado = fila.correccion.resultado, fila.intento.anotado
    pagina = plantilla("estudiante.html").render(
        titulo=acta.ajustes.titulo,
        escala=acta.ajustes.escala,
        pesos={} if anotado else acta.ajustes.pesos,
        temario=acta.temario,
        nombre=fila.entrega.nombre,
        grupo=fila.entrega.grupo,
        nota=fila.nota,
        pasos=fila.pasos,
        intentos=fila.intentos,
        cuenta=fila.intento,
        provisional=bool(fila.revisar),
        fijada=fila.con_nota_fijada,
        retocada=bool(anotado and anotado.a_mano),
        en_blanco=resumen.en_blanco(fila),
        siguiente=resultado and resumen.siguiente(resultado),
        correccion=fila.correccion,
        avisos=[*fila.intento.envio.avisos, *avisos],
        cambios=list(filter(None, [resumen.retraso(fila), *resumen.ajustes_manuales(fila)])),
    )
    return pagina.encode()
