"""Los casos del calentamiento de pandas."""

from typing import Any

from autograder import Casos, Tabla

from ..piezas import Azar, caso, entre

_LECTORES = ["Luz", "Eva", "Luz", "Teo", "Eva", "Luz", "Teo", "Eva"]
_ESTANTES = [" b-{}", "A-{} ", "c-{}", "D-{}-b", "  a-{} ", "B{}", "e-{}", "C-{}"]
# Con estos días la media no es la mediana, y solo los cuatro primeros se pueden leer como meses.
_DIAS = [3, 12, 7, 40, 15, 22, 9, 31]
_DEL_MES = [2, 11, 5, 9, 25, 13, 28, 17]


def _prestamos(rng: Azar, n: int, **cambios: dict[int, Any]) -> Tabla:
    """Una tabla de hasta ocho filas. Cada cambio da, por fila, otro valor a una columna."""
    extra = entre(rng, 0, 2)
    columnas: dict[str, list[Any]] = {
        "lector": _LECTORES[:n],
        "estante": [estante.format(entre(rng, 1, 9)) for estante in _ESTANTES[:n]],
        "fecha": [f"{dia:02}-{rng.choice([3, 4, 6, 10, 12]):02}-2024" for dia in _DEL_MES[:n]],
        "dias": [float(dias + extra) for dias in _DIAS[:n]],
        "multa": [entre(rng, 2, 19) for _ in range(n)],
    }
    for columna, valores in cambios.items():
        for fila, valor in valores.items():
            columnas[columna][fila] = valor
    return Tabla(columnas)


def _grupos(rng: Azar, *resto: Any, **cambios: dict[int, Any]) -> Casos:
    con_huecos = _prestamos(rng, 7, dias={1: None, 4: 0.0, 5: None}, estante={2: None})
    return Casos(
        {
            "valores": [caso(_prestamos(rng, n, **cambios), *resto) for n in (4, 8)],
            "huecos": [caso(con_huecos, *resto)],
            "una_fila": [caso(_prestamos(rng, 1), *resto)],
        }
    )


def rellenar_dias(rng: Azar) -> Casos:
    return _grupos(rng, dias={2: None})


def limpiar_estantes(rng: Azar) -> Casos:
    return _grupos(rng)


def leer_fechas(rng: Azar) -> Casos:
    return _grupos(rng)


def acumular_multas(rng: Azar) -> Casos:
    return _grupos(rng)


def perdonar_multas(rng: Azar) -> Casos:
    plazo = entre(rng, 18, 21)
    casos = _grupos(rng, plazo)
    justo = entre(rng, 5, 9)
    casos.grupos["en_el_plazo"] = [caso(_prestamos(rng, 3, dias={2: float(justo)}), justo)]
    return casos
