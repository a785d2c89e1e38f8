"""Las pantallas de la aplicación. Cada una tiene un módulo y una plantilla con su nombre."""

from __future__ import annotations

from flask import Flask

from autograder.docente.abrir.paginas import (
    ajustes,
    control,
    errores,
    historial,
    informe,
    inicio,
    libro,
    llegada,
    puntuar,
    repartir,
    subir,
)


def registrar(aplicacion: Flask) -> None:
    """Le añade todas."""
    modulos = (
        ajustes,
        control,
        errores,
        historial,
        informe,
        inicio,
        libro,
        llegada,
        puntuar,
        repartir,
        subir,
    )
    for modulo in modulos:
        aplicacion.register_blueprint(modulo.rutas)
