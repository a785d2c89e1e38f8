"""Los valores que cruzan entre procesos y se guardan en los casos: datos planos, sin código.

`codificar` reduce cualquier objeto a JSON etiquetado, con los números de cada array en `bytes`.
`decodificar` no se fía de lo que recibe. Ninguno de los dos importa pandas.
"""

from __future__ import annotations

import json
import numbers
import sys
from binascii import a2b_base64, b2a_base64
from collections import deque
from collections.abc import Iterator
from dataclasses import astuple, dataclass, field
from datetime import date, datetime
from typing import Any

import numpy as np

MAXIMO_DE_ELEMENTOS = 500_000
_EN_UN_CONJUNTO = 10_000
_ENORME = 2**130
_TIPOS = {"b": "|b1", "i": "<i8", "u": "<i8", "f": "<f8"}
_SIMPLES = {type(None), bool, float, str}


class DatosInvalidos(ValueError):
    """Lo recibido no lo produjo `codificar`."""


@dataclass(frozen=True)
class Etiquetas:
    """El índice de una Series, o el de un DataFrame si no es el que trae por defecto."""

    valores: tuple[Any, ...]
    nombres: tuple[Any, ...]
    """El de cada nivel del índice."""
    con_sentido: bool
    """Si nombran grupos, fechas o columnas, y no son los números de fila que deja un filtro."""
    en_orden: bool = False
    """En un valor esperado, si también se exige que los valores vayan ordenados como los suyos."""
    por_defecto: bool = False
    """Si es el 0, 1, 2… que pone pandas cuando nadie le da otro."""
    serie: Any = None
    """El nombre de la Series. No se compara."""


class Serie(np.ndarray):
    """Los números de una Series con etiquetas. Para todo lo demás, es un array."""

    etiquetas: Etiquetas | None = None


def etiquetas_de(valor: Any) -> Etiquetas | None:
    """Las que trae un valor ya decodificado."""
    return valor.etiquetas if isinstance(valor, Serie | Tabla | Objetos) else None


def indice_que_llega(valor: Any) -> Etiquetas | None:
    """Las etiquetas con que una función recibe el valor. Una tabla pierde sus números de fila."""
    etiquetas = etiquetas_de(valor)
    es_de_filas = isinstance(valor, Tabla) and etiquetas and not etiquetas.con_sentido
    return None if es_de_filas else etiquetas


@dataclass
class Tabla:
    """Un DataFrame. Una celda vacía es `None`."""

    columnas: dict[str, list[Any]]
    etiquetas: Etiquetas | None = field(default=None, compare=False, repr=False)

    @property
    def filas(self) -> int:
        return len(next(iter(self.columnas.values()), []))


@dataclass(frozen=True)
class Archivo:
    """Llega a la función como la ruta de un archivo con este texto."""

    texto: str


@dataclass(frozen=True)
class Semilla:
    """Llega a la función como un `numpy.random.Generator`."""

    numero: int


@dataclass(frozen=True)
class Curva:
    """Llega a la función como `f(w)`, la suma de `coeficientes · sen(frecuencia · w)` y de un
    término que mezcla todas las coordenadas."""

    coeficientes: np.ndarray
    frecuencia: float = 1.0

    def __call__(self, w: Any) -> float:
        w = np.asarray(w)
        if w.shape != self.coeficientes.shape:
            raise ValueError(f"f espera la forma {self.coeficientes.shape} y recibió {w.shape}")
        return float((self.coeficientes * np.sin(self.frecuencia * w)).sum() + np.cos(w.sum()))


@dataclass(frozen=True)
class Opaco:
    """Un objeto de un tipo desconocido: solo viaja el nombre del tipo."""

    tipo: str


class Objetos(list[Any]):
    """Los elementos de un array de `dtype=object`."""

    etiquetas: Etiquetas | None = None


def codificar(valor: Any) -> Any:
    """El valor como JSON etiquetado. Lo que no sabe representar queda en un `Opaco`."""
    tipo = type(valor)
    if tipo in _SIMPLES:
        return valor
    if tipo is np.ndarray:
        return _array(valor)
    if isinstance(valor, int):
        return int(valor) if abs(valor) < _ENORME else {"opaco": "entero enorme"}
    if tipo in (Serie, Tabla, Objetos) and valor.etiquetas:
        return {
            "con_etiquetas": [codificar(sin_etiquetas(valor)), codificar(astuple(valor.etiquetas))]
        }
    if isinstance(valor, datetime) and valor == valor:  # NaT también es un datetime
        return {"fecha": valor.isoformat()}
    if isinstance(valor, np.ndarray):
        return _array(valor)
    if isinstance(valor, (list, tuple, range, deque)):
        if len(valor) > MAXIMO_DE_ELEMENTOS:
            return {"opaco": "secuencia enorme"}
        elementos = [codificar(v) for v in valor]
        if isinstance(valor, Objetos):
            return {"objetos": elementos}
        return {"tupla": elementos} if isinstance(valor, tuple) else elementos
    if (
        isinstance(valor, set | frozenset)
        and len(valor) <= _EN_UN_CONJUNTO
        and all(map(_es_clave, valor))
    ):
        return {"conjunto": sorted(map(codificar, valor), key=repr)}
    if isinstance(valor, dict):
        if all(isinstance(clave, str) for clave in valor):
            return {"dict": {str(clave): codificar(v) for clave, v in valor.items()}}
        if all(map(_es_clave, valor)):
            return {"pares": [[codificar(clave), codificar(v)] for clave, v in valor.items()]}
    return _otro(valor)


def como_json(planos: Any) -> str:
    """El texto con que se guarda lo codificado. Los `bytes` quedan en base64."""
    return json.dumps(
        planos,
        default=lambda datos: b2a_base64(datos, newline=False).decode(),
        ensure_ascii=False,
        separators=(",", ":"),
    )


def sin_etiquetas(valor: Any) -> Any:
    """Los datos de una `Serie`, una `Tabla` o unos `Objetos`."""
    if isinstance(valor, Tabla):
        return Tabla(valor.columnas)
    return Objetos(valor) if isinstance(valor, Objetos) else np.asarray(valor)


def apilar(valores: list[Any]) -> Any:
    """Como `codificar`, para una lista de sorteos: los arrays de igual forma viajan en uno solo."""
    tipos = set(map(type, valores))
    if len(valores) > 1 and tipos == {np.ndarray} and valores[0].size and valores[0].ndim:
        if len({(valor.dtype, valor.shape) for valor in valores}) == 1:
            if "array" in (pila := _array(np.array(valores))):
                return {"pila": pila}
    elif len(valores) > 1 and tipos in ({list}, {tuple}) and len(set(map(len, valores))) == 1:
        if partes := [apilar(list(parte)) for parte in zip(*valores, strict=True)]:
            return {"listas" if tipos == {list} else "tuplas": partes}
    return codificar(valores)


def _es_clave(clave: Any) -> bool:
    if isinstance(clave, tuple):
        return all(map(_es_clave, clave))
    return clave is None or isinstance(clave, str | numbers.Real | np.bool_ | date)


def _array(valor: np.ndarray) -> Any:
    if valor.size > MAXIMO_DE_ELEMENTOS:
        return {"opaco": "array enorme"}
    if valor.dtype.kind == "O":
        return {"objetos": codificar(valor.tolist())} if valor.ndim else codificar(valor.item())
    if (tipo := _TIPOS.get(valor.dtype.kind)) is None:
        return {"opaco": f"array de {valor.dtype.name}"}
    if type(valor) is not np.ndarray and isinstance(valor, np.ma.MaskedArray):
        return _array(np.ma.filled(valor.astype(float), np.nan))
    return {"array": [tipo, list(valor.shape), np.asarray(valor, tipo).tobytes()]}


def _celda(valor: Any) -> Any:
    plano = valor if type(valor) in _SIMPLES else codificar(valor)
    return plano if plano == plano else None


def _con_su_indice(datos: Any, de_pandas: Any) -> Any:
    indice = de_pandas.index
    es_recuento = de_pandas.ndim == 1 and de_pandas.name in ("count", "proportion")
    con_nombre = any(nombre is not None for nombre in indice.names)
    con_sentido = es_recuento or con_nombre or indice.dtype.kind not in "iu"
    valores = indice.tolist()
    es_rango = isinstance(indice, sys.modules["pandas"].RangeIndex)
    por_defecto = es_rango and not con_sentido and valores == [*range(len(valores))]
    if "opaco" in datos or not de_pandas.size or (por_defecto and de_pandas.ndim > 1):
        return datos
    etiquetas = tuple(map(_etiqueta, valores)), tuple(map(_etiqueta, indice.names))
    serie = _etiqueta(de_pandas.name) if de_pandas.ndim == 1 else None
    campos = (*etiquetas, con_sentido, False, por_defecto, serie)
    return {"con_etiquetas": [datos, codificar(campos)]}


def _etiqueta(valor: Any) -> Any:
    """Un intervalo o un periodo se comparan por su texto; una etiqueta ausente es `None`."""
    if isinstance(valor, tuple):
        return tuple(map(_etiqueta, valor))
    if valor is None or sys.modules["pandas"].isna(valor) is True:
        return None
    return valor if _es_clave(valor) else str(valor)


def _otro(valor: Any) -> Any:
    if pd := sys.modules.get("pandas"):
        if valor is pd.NA or valor is pd.NaT:
            return None
        if isinstance(valor, pd.DataFrame):
            celdas = valor.to_numpy(object).T.tolist()
            tabla = Tabla(dict(zip(map(str, valor.columns), celdas, strict=True)))
            return _con_su_indice(_otro(tabla), valor)
        if isinstance(valor, pd.Series | pd.Index):
            datos = _array(valor.to_numpy(object if valor.dtype.kind == "M" else None))
            return _con_su_indice(datos, valor) if isinstance(valor, pd.Series) else datos
    match valor:
        case Tabla(columnas):
            return {"tabla": {n: list(map(_celda, c)) for n, c in columnas.items()}}
        case np.bool_() | np.integer():
            return valor.item()
        case numbers.Real():
            return float(valor)
        case str():
            return str(valor)
        case date():
            return {"fecha": valor.isoformat()}
        case Archivo(texto):
            return {"archivo": texto}
        case Semilla(numero):
            return {"semilla": numero}
        case Curva(coeficientes, frecuencia):
            return {"curva": [codificar(coeficientes), frecuencia]}
        case Opaco(tipo):
            return {"opaco": tipo}
        case Iterator():
            return {"opaco": "iterador"}
    if type(valor).__name__ == "Decimal":
        return float(valor)
    return {"opaco": type(valor).__name__}


def decodificar(datos: Any) -> Any:
    """El valor que describe ese JSON. Lanza `DatosInvalidos` si no salió de `codificar`."""
    try:
        return _decodificar(datos, 0)
    except (ValueError, TypeError, OverflowError) as error:
        raise DatosInvalidos(str(error)) from None


def _decodificar(datos: Any, nivel: int) -> Any:
    if nivel > 40:
        raise ValueError("demasiados niveles")
    if isinstance(datos, list):
        return [v if type(v) in _SIMPLES else _decodificar(v, nivel + 1) for v in datos]
    if not isinstance(datos, dict):
        if type(datos) is bytes or (isinstance(datos, int) and abs(datos) >= _ENORME):
            raise ValueError("bytes sueltos, o un entero demasiado grande")
        return datos
    (etiquetado,) = datos.items()
    match etiquetado:
        case "array", ["|b1" | "<i8" | "<f8" as tipo, list(forma), crudos]:
            numeros = np.frombuffer(crudos if type(crudos) is bytes else a2b_base64(crudos), tipo)
            return numeros.reshape(forma).copy()
        case "fecha", str(texto):
            fecha = datetime.fromisoformat(texto)
            return fecha.replace(tzinfo=None) if fecha.tzinfo else fecha
        case "tupla", list(elementos):
            return tuple(_decodificar(elementos, nivel))
        case "pila", {"array": [_, [_, _, *_], _]} as pila:
            if 0 < (sorteos := _decodificar(pila, nivel + 1)).size <= MAXIMO_DE_ELEMENTOS:
                return list(sorteos)
        case "listas" | "tuplas" as clase, list(partes):
            filas = zip(*_decodificar(partes, nivel), strict=True)
            return list(map(list, filas)) if clase == "listas" else list(filas)
        case "objetos", list(elementos):
            return Objetos(_decodificar(elementos, nivel))
        case "conjunto", list(elementos) if len(elementos) <= _EN_UN_CONJUNTO:
            return set(_decodificar(elementos, nivel))
        case "con_etiquetas", [_, _] as partes:
            return _etiquetado(*_decodificar(partes, nivel))
        case "dict", dict(pares):
            return {clave: _decodificar(v, nivel + 1) for clave, v in pares.items()}
        case "pares", list(pares):
            return dict(_decodificar(pares, nivel))
        case "tabla", dict(columnas) if all(isinstance(c, list) for c in columnas.values()):
            if len({len(c) for c in columnas.values()}) <= 1:
                return Tabla({n: _decodificar(c, nivel + 1) for n, c in columnas.items()})
        case "archivo", str(texto):
            return Archivo(texto)
        case "semilla", int(numero):
            return Semilla(numero)
        case "curva", [{"array": _} as coeficientes, float(frecuencia)]:
            return Curva(_decodificar(coeficientes, nivel + 1), frecuencia)
        case "opaco", str(tipo):
            return Opaco(tipo)
    raise ValueError("etiqueta desconocida")


def _etiquetado(valor: Any, campos: Any) -> Any:
    etiquetas = Etiquetas(*campos)
    hash(etiquetas)  # solo valen etiquetas que sirvan de claves
    valor = valor.view(Serie) if isinstance(valor, np.ndarray) and valor.ndim == 1 else valor
    if not (isinstance(valor, Serie | Tabla | Objetos) and isinstance(etiquetas.valores, tuple)):
        raise ValueError("eso no lleva etiquetas")
    if len(etiquetas.valores) != (valor.filas if isinstance(valor, Tabla) else len(valor)):
        raise ValueError("hace falta una etiqueta por fila")
    valor.etiquetas = etiquetas
    return valor
