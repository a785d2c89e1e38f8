import pytest

from autograder.docente.periodo.libro import llevar_libro
from tests.docente.apoyo import notas


class Periodo:
    def __init__(self, aula):
        self.aula, self.carpetas, self.salida = aula, [], aula.carpeta / "libro"

    def entrega(self, clase, **opciones):
        self.aula.salida = self.aula.carpeta / f"s{len(self.carpetas) + 1}"
        self.carpetas.append(self.aula.salida)
        self.aula.calificar(clase, **opciones)

    def de_fuera(self, nombre, texto):
        self.carpetas.append(self.aula.carpeta / nombre)
        self.carpetas[-1].write_text(texto, encoding="utf-8")

    def libro(self, ajustes="", exportacion="", sobrescribir=False):
        (tabla := self.aula.carpeta / "exportacion.csv").write_text(exportacion, encoding="utf-8")
        (archivo := self.aula.carpeta / "libro.toml").write_text(ajustes, encoding="utf-8")
        self.hecho = llevar_libro(
            self.carpetas, self.salida, archivo, [tabla] * bool(exportacion), sobrescribir
        )
        return notas(self.salida)


@pytest.fixture
def periodo(aula):
    return Periodo(aula)
