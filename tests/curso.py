"""El temario que trae el paquete, que es con el que se hacen casi todas las pruebas."""

from autograder import cargar

OBLIGATORIAS = {nombre: u for nombre, u in cargar().unidades.items() if not u.opcional}
