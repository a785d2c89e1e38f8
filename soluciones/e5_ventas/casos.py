import csv
import io
from datetime import datetime, timedelta
from typing import Any

from autograder import Archivo, Caso, Casos, Tabla, resolver

from ..piezas import Azar, binarias, caso, entre, tasa

Fila = dict[str, Any]

# En orden alfabético. La del medio será la moda de entrena.
_CATEGORIAS = {
    "ciudad": ["arequipa", "lima", "trujillo"],
    "segmento": ["Empresa", "Mayorista", "Minorista"],
    "canal": ["app", "tienda", "web"],
    "categoria": ["abarrotes", "bebidas", "limpieza"],
}
_CIUDADES_SUCIAS = [
    *[" Lima", "CUSCO ", "Huánuco", "San Martín", " Cañete ", "JAÉN", "Concepción"],
    *["Virú", "ÁNCASH", "FERREÑAFE", "APURÍMAC", "  Madre de Dios", "MORROPÓN", "VIRÚ"],
    "Güeppí",
]


def _visitas(rng: Azar, n: int, moda: int = 1) -> list[Fila]:
    """Visitas limpias, desordenadas y sin huecos. Casi todas las fechas se pueden leer al revés."""
    clientes = [entre(rng, 3, 9), entre(rng, 10, 29), entre(rng, 100, 199)]
    fechas = [
        datetime(2023 + i % 2, mes, dia)
        for i, (mes, dia) in enumerate([(m, d) for m in range(1, 13) for d in (2, 7, 11, 25)])
        if mes != dia
    ]
    orden = rng.permutation(len(fechas))
    compras = binarias(rng, n)
    filas = []
    for i in range(n):
        fecha = fechas[orden[i]]
        filas.append(
            {
                "cliente_id": clientes[(2, 0, 1, 0, 2, 0)[i % 6]],
                "fecha": fecha,
                **{
                    columna: valores[((i + j) % n + 1) % 3 if (i + j) % n < 5 else moda]
                    for j, (columna, valores) in enumerate(_CATEGORIAS.items())
                },
                "unidades": 1 + (3 * i + entre(rng, 0, 1)) % 11,
                "monto": round(float(rng.uniform(20, 900)), 2),
                "descuento": round(0.01 * (1 + (7 * i) % 23) + 0.001 * entre(rng, 0, 9), 3),
                "satisfaccion": float((5, 1, 4, 4, 2, 5, 3)[i % 7]),
                "fecha_ultima_compra": fechas[orden[-1 - i]] - timedelta(days=730),
                "compro": int(compras[i]),
            }
        )
    return filas


def _poner(filas: list[Fila], valor: Any, **donde: list[int]) -> list[Fila]:
    for columna, posiciones in donde.items():
        for posicion in posiciones:
            filas[posicion][columna] = valor
    return filas


def _con_huecos(filas: list[Fila]) -> list[Fila]:
    return _poner(filas, None, descuento=[0, 3], satisfaccion=[1], fecha_ultima_compra=[0, 2])


def _tabla(filas: list[Fila]) -> Tabla:
    return Tabla({columna: [fila[columna] for fila in filas] for columna in filas[0]})


def _sucias(rng: Azar, n: int, desfase: int = 0) -> list[Fila]:
    filas = _visitas(rng, n)
    for i, fila in enumerate(filas):
        fila["ciudad"] = _CIUDADES_SUCIAS[i % len(_CIUDADES_SUCIAS)]
        monto = f"{fila['monto']:.2f}"
        fila["monto"] = (monto.replace(".", ","), monto, monto[:-3], monto[:-1].replace(".", ","))[
            i % 4
        ]
        for j, columna in enumerate(("fecha", "fecha_ultima_compra"), desfase):
            fila[columna] = fila[columna].strftime(("%Y-%m-%d", "%d/%m/%Y")[(i + j) % 2])
    # Pase lo que pase con el sorteo, en cada columna y formato hay una fecha ambigua y otra no.
    for j, columna in enumerate(("fecha", "fecha_ultima_compra"), desfase):
        for i, (mes, dia) in enumerate([(4, 3), (5, 9), (6, 28), (10, 19)]):
            formato = ("%Y-%m-%d", "%d/%m/%Y")[(i + j) % 2]
            filas[i][columna] = datetime(2022 - j, mes, dia).strftime(formato)
    return filas


def _archivo(filas: list[Fila]) -> Caso:
    texto = io.StringIO()
    escritor = csv.DictWriter(texto, list(filas[0]), lineterminator="\n")
    escritor.writeheader()
    escritor.writerows(filas)
    return caso(Archivo(texto.getvalue()))


def carga_limpia(rng: Azar) -> Casos:
    huecos = _poner(
        _con_huecos(_sucias(rng, 7, 1)), None, ciudad=[4], monto=[5], canal=[2], segmento=[6]
    )
    a, b, c, d = _poner(_sucias(rng, 4), None, descuento=[1])
    distintas = [a | {columna: c[columna]} for columna in a if a[columna] != c[columna]]
    otra = a | {"compro": 1 - a["compro"]}
    # La misma visita que `a`, con una sola celda escrita de otra manera.
    reescritas = [
        a | {"ciudad": "LIMA"},
        a | {"monto": a["monto"].replace(",", ".")},
        a | {"fecha": "/".join(reversed(a["fecha"].split("-")))},
    ]
    tablas = {
        "valores": _sucias(rng, len(_CIUDADES_SUCIAS)),
        "huecos": _poner(huecos, 0.0, descuento=[4], satisfaccion=[5]),
        "duplicados": [a, b, b, c, a, d, a, *distintas, otra, b],
        "casi_duplicados": [a, b, *reescritas, c, d, b],
    }
    # «valores» va aparte: sin huecos, las columnas llegan con otros tipos.
    cubiertos = ("huecos", "duplicados", "casi_duplicados")
    return Casos(
        {grupo: [_archivo(filas)] for grupo, filas in tablas.items()},
        densos=[_archivo([fila for grupo in cubiertos for fila in tablas[grupo]])],
        cubiertos=cubiertos,
    )


def prepara(rng: Azar) -> Casos:
    def desordenadas(n: int) -> list[Fila]:
        """Las visitas de un cliente no llegan en orden de fecha, ni en el inverso."""
        filas = _visitas(rng, n)
        primera, segunda, tercera = sorted(filas[i]["fecha"] for i in (1, 3, 5))
        filas[1]["fecha"], filas[3]["fecha"], filas[5]["fecha"] = segunda, tercera, primera
        return _con_huecos(filas)

    filas = _poner(desordenadas(entre(rng, 8, 10)), None, monto=[4], ciudad=[6])
    ceros = _poner(desordenadas(6), 0.0, descuento=[1], satisfaccion=[2], monto=[4])
    grupos = {
        "valores": [caso(_tabla(filas))],
        "ceros": [caso(_tabla(ceros))],
        "una_fila": [caso(_tabla(_visitas(rng, 1)))],
        # Con 16 filas o menos, ordenar dos veces con un método inestable puede salir bien.
        "muchas_filas": [caso(_tabla(desordenadas(24)))],
    }
    todo = _poner(desordenadas(24), None, monto=[4], ciudad=[6])
    denso = caso(_tabla(_poner(todo, 0.0, descuento=[1], satisfaccion=[2], monto=[7])))
    return Casos(grupos, densos=[denso], cubiertos=("valores", "ceros", "muchas_filas"))


def _tablas(entrena: list[Fila], prueba: list[Fila]) -> tuple[Tabla, Tabla]:
    return resolver("prepara", _tabla(entrena)), resolver("prepara", _tabla(prueba))


def _entrena(rng: Azar) -> list[Fila]:
    return _con_huecos(_visitas(rng, entre(rng, 11, 13)))


def _prueba(rng: Azar) -> list[Fila]:
    """Con otra moda que entrena, y sin una de las ciudades ni uno de los canales."""
    filas = _con_huecos(_visitas(rng, 7, moda=2))
    return _poner(_poner(filas, "lima", ciudad=[2]), "web", canal=[0, 3])


def a_matrices(rng: Azar) -> Casos:
    entrena = _poner(_entrena(rng), None, ciudad=[7], canal=[6], monto=[5])
    prueba = _poner(_prueba(rng), None, ciudad=[0], segmento=[3], categoria=[1], monto=[4])
    # Con las dos tablas juntas, la moda de categoria es otra que en entrena.
    _poner(entrena, "limpieza", categoria=[2, 3])
    _poner(prueba, "limpieza", categoria=[0, 2, 3, 4, 5, 6])
    nuevas = _poner(_poner(_prueba(rng), "cusco", ciudad=[1]), "Vecino", segmento=[2, 4])
    completas = _poner(_visitas(rng, 11), 4, unidades=list(range(11)))
    grupos = {
        "valores": [caso(*_tablas(_entrena(rng), _prueba(rng)))],
        "huecos": [caso(*_tablas(entrena, prueba))],
        "categoria_nueva": [caso(*_tablas(_entrena(rng), nuevas))],
        "columna_constante": [caso(*_tablas(completas, _prueba(rng)))],
    }
    denso = caso(*_con_todas_las_dificultades(rng))
    return Casos(grupos, ("X_entrena", "X_prueba"), densos=[denso], cubiertos=tuple(grupos))


def _con_todas_las_dificultades(rng: Azar) -> tuple[Tabla, Tabla]:
    """Huecos, también en columnas que entrena trae completas; categorías nuevas; y constantes."""
    entrena = _poner(_visitas(rng, 13), None, ciudad=[7], canal=[6], monto=[5])
    _poner(entrena, None, descuento=[0, 3], fecha_ultima_compra=[0, 2])
    _poner(_poner(entrena, "limpieza", categoria=[2, 3]), 4, unidades=list(range(13)))
    prueba = _poner(
        _prueba(rng), None, ciudad=[0], segmento=[3], categoria=[1], canal=[5], monto=[4]
    )
    _poner(prueba, "limpieza", categoria=[0, 2, 3, 4, 5, 6])
    return _tablas(entrena, _poner(_poner(prueba, "cusco", ciudad=[1]), "Vecino", segmento=[2, 4]))


def probabilidad_de_compra(rng: Azar) -> Casos:
    entrena, prueba = _tablas(_entrena(rng), _prueba(rng))
    sin_compro = Tabla({n: c[1:2] for n, c in prueba.columnas.items() if n != "compro"})
    # Aquí no hay casos densos: con menos de tres llamadas se escapan errores del catálogo.
    return Casos(
        {
            "valores": [caso(entrena, prueba, tasa(rng), entre(rng, 11, 14))],
            "sin_compro": [caso(entrena, sin_compro, 0.5 + tasa(rng), entre(rng, 3, 6))],
            "cero_vueltas": [caso(entrena, prueba, tasa(rng), 0)],
            "por_defecto": [caso(entrena, prueba)],
        },
        a_demanda=("por_defecto",),
    )
