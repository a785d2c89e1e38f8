"""nbgrader carga `nbgrader_config.py` antes de que una orden nuestra pueda ponerlo al día."""

from autograder.docente.integraciones.nbgrader.configuracion import configurar

__all__ = ["configurar"]
