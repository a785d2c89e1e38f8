"""Los datos son lo que su README dice, y sus recetas los reproducen."""

import runpy
import sys

import numpy as np
import pandas as pd
import pytest

import datos
from autograder import referencia

CARPETA = datos.RUTA_VENTAS.parent


def test_las_recetas_reproducen_los_archivos(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["recetas", str(tmp_path)])
    runpy.run_module("datos.recetas", run_name="__main__")

    nombres = sorted(ruta.name for ruta in tmp_path.iterdir())
    assert nombres == sorted(ruta.name for ruta in CARPETA.glob("*.csv"))
    for nombre in nombres:
        # El último decimal de un sorteo puede cambiar de un procesador a otro.
        nuevo, guardado = pd.read_csv(tmp_path / nombre), pd.read_csv(CARPETA / nombre)
        pd.testing.assert_frame_equal(nuevo, guardado, rtol=1e-13, atol=1e-13, obj=nombre)


@pytest.mark.parametrize(
    ("cargar", "forma", "clases"),
    [
        (datos.cargar_neurona, (200, 3), 2),
        (datos.cargar_dos_escalas, (500, 2), 2),
        (datos.cargar_espirales, (640, 2), 2),
        (datos.cargar_digitos, (1797, 64), 10),
    ],
)
def test_se_cargan_desde_cualquier_carpeta(cargar, forma, clases, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    X, y = cargar()
    assert (X.shape, y.shape) == (forma, forma[:1])
    assert (X.dtype.kind, y.dtype.kind) == ("f", "i")
    assert np.unique(y).tolist() == list(range(clases))


def test_las_ventas_traen_la_suciedad_prometida():
    texto = pd.read_csv(datos.RUTA_VENTAS, dtype=str)
    assert len(texto) == 3140
    assert texto.duplicated().sum() == 60
    assert texto["ciudad"].nunique() == 42
    assert texto["monto"].dropna().str.contains(",").any()
    for columna in ("fecha", "fecha_ultima_compra"):
        assert set(texto[columna].dropna().str.contains("/")) == {True, False}
    con_huecos = {"ciudad", "canal", "monto", "descuento", "satisfaccion", "fecha_ultima_compra"}
    assert set(texto.columns[texto.isna().any()]) == con_huecos


def test_las_ventas_limpias_son_coherentes():
    ventas = referencia.prepara(referencia.carga_limpia(datos.RUTA_VENTAS))
    assert (len(ventas), ventas["cliente_id"].nunique()) == (3080, 750)
    assert ventas[referencia.CATEGORICAS].nunique().tolist() == [8, 3, 3, 5]
    assert not ventas.duplicated(["cliente_id", "fecha"]).any()
    assert (ventas["fecha"].dt.year == 2024).all()
    assert (ventas["unidades"] > 0).all()
    # Si la última compra pudiera ser la de esa misma visita, delataría la respuesta.
    assert not (ventas["fecha_ultima_compra"] >= ventas["fecha"]).any()
