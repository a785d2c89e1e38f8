"""Las páginas HTML: el informe del docente y el de cada estudiante."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from autograder.docente.informes import fichas, resumen
from autograder.docente.informes.acta import Acta
from autograder.docente.informes.entorno import plantilla
from autograder.docente.informes.parecidos import a_la_vista
from autograder.docente.modelo import Calificacion


def pagina_del_docente(acta: Acta, descargas: list[str]) -> bytes:
    """El informe de la clase, o de una sección, con enlaces a esos archivos."""
    return plantilla("docente.html").render(del_informe(acta), descargas=descargas).encode()


def del_informe(acta: Acta) -> dict[str, Any]:
    """Lo que recibe la plantilla del informe."""
    pares = a_la_vista(acta)
    parecidos = {quien for _, par in pares for quien in par.uno.estudiantes + par.otro.estudiantes}
    return {
        "acta": acta,
        "ajustes": acta.ajustes,
        "temario": acta.temario,
        "datos": fichas.datos(acta, parecidos),
        "numeros": {fila.entrega.estudiante: numero for numero, fila in enumerate(acta.filas)},
        "revisar": sorted((f for f in acta.filas if f.motivos), key=resumen.solo_por_puntuar),
        "pares": sorted(pares, key=lambda par: par[0] in acta.parecidos_vistos),
        "reparto": resumen.reparto(acta),
        "errores": resumen.errores_comunes(acta),
        "maximos": resumen.maximos(acta),
        "logros": resumen.logros(acta),
        "aciertos": resumen.aciertos(acta),
        "senales": resumen.senales(acta),
    }


def pagina_del_estudiante(fila: Calificacion, acta: Acta, avisos: Sequence[str] = ()) -> bytes:
    """La plantilla recibe solo lo suyo: ni la semilla, ni la clase, ni los motivos de revisión."""
    assert fila.intento
    resultado, anotado = fila.correccion.resultado, fila.intento.anotado
    es_un_grupo = fila.entrega.nombre == fila.entrega.grupo
    pagina = plantilla("estudiante.html").render(
        titulo=acta.ajustes.titulo,
        escala=acta.ajustes.escala,
        pesos={} if anotado else acta.ajustes.pesos,
        temario=acta.temario,
        nombre=fila.entrega.nombre,
        distintivo=acta.distintivos.get(fila.entrega.estudiante) if not es_un_grupo else None,
        grupo=fila.entrega.grupo,
        exenta=fila.decidido.exenta,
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
        cambios=list(
            filter(None, [resumen.retraso_con_sus_fechas(fila), *resumen.ajustes_manuales(fila)])
        ),
    )
    return pagina.encode()
