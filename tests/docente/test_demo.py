"""La demostración, de principio a fin y con el motor de verdad."""

import subprocess
import sys
from decimal import Decimal

import pytest

from autograder import cargar
from autograder.docente.demo import LIBRO, clase_de_muestra, demo, generar_clase
from autograder.docente.parecidos.busqueda import REFERENCIA
from autograder.errores import ErrorDeUso
from tests.docente.apoyo import leer_csv


@pytest.mark.recorrido
def test_demo(tmp_path):
    subprocess.run([sys.executable, "-m", "autograder", "demo"], cwd=tmp_path, check=True)
    salida = tmp_path / "salida" / "demo"
    por_id = {fila["id_plataforma"]: fila for fila in leer_csv(salida / "notas.csv")}
    filas = [por_id[str(quien.participante)] for quien in clase_de_muestra(cargar())]
    assert len(filas) == 18
    assert [i for i, fila in enumerate(filas) if fila["estado"] == "revisar"] == [0, 1, 2]
    assert [i for i, fila in enumerate(filas) if not fila["nota"]] == [0, 1, 12, 13]
    assert (filas[4]["puntos"], filas[4]["nota"]) == ("100", "20")
    assert [fila["descuento"] for fila in filas[7:11]] == ["0", "10", "20", "0"]
    assert Decimal(filas[11]["puntos_finales"]) == min(100, Decimal(filas[11]["puntos"]) + 3)
    subidas = [fila["Calificación"] for fila in leer_csv(salida / "subir" / "moodle.csv")]
    assert subidas == ["" if fila["estado"] == "revisar" else fila["nota"] for fila in filas]
    informe = (salida / "informe.html").read_text(encoding="utf-8")
    assert all(parte in informe for parte in ("Lección:", "Atajos con bibliotecas", "sintética"))
    pares = [{p["estudiante_a"], p["estudiante_b"]} for p in leer_csv(salida / "parecidos.csv")]
    assert len(pares) == 2
    assert {filas[14]["estudiante"], filas[15]["estudiante"]} in pares
    assert {filas[16]["estudiante"], REFERENCIA} in pares
    libro = {fila["correo"]: fila for fila in leer_csv(salida / LIBRO / "notas.csv")}
    del_periodo = [libro.pop(quien.correo) for quien in clase_de_muestra(cargar())]
    assert not libro
    assert [i for i, fila in enumerate(del_periodo) if not fila["nota"]] == [0, 1]
    assert del_periodo[0]["semana2"] == "14"
    en_grupo = Decimal(del_periodo[16]["semana1"])  # a solas entrega las soluciones
    assert abs(Decimal(del_periodo[16]["nota"]) - (en_grupo + 3 * 20) / 4) <= Decimal("0.05")
    assert del_periodo[12]["sin_entregar"] == "semana2, demo"
    assert [f["intentos"] for f in leer_csv(salida / "periodo/semana2/notas.csv")].count("2") == 1


@pytest.mark.parametrize("formato", ["py", "ipynb"])
def test_la_clase_sintetica_es_repetible_y_no_tiene_dos_entregas_iguales(formato):
    clase = list(generar_clase(12, cargar(), formato))
    assert clase[:3] == list(generar_clase(3, cargar(), formato))
    archivos = [(nombre, datos) for quien in clase for nombre, datos in quien.archivos.items()]
    assert len(set(archivos)) == len(archivos)
    assert all(nombre.endswith(formato) for nombre, _ in archivos)


def test_la_demo_no_pisa_una_clase_de_verdad(tmp_path):
    (tmp_path / "notas.csv").write_text("mías", encoding="utf-8")
    with pytest.raises(ErrorDeUso, match="otra clase"):
        demo(tmp_path, cargar())
    assert [ruta.name for ruta in tmp_path.iterdir()] == ["notas.csv"]
