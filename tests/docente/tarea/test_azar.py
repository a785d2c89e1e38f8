"""Un periodo jugado al azar: entregas, descargas, decisiones, notas escritas a mano y cortes."""

import json
import random
from contextlib import suppress
from datetime import datetime, timedelta
from decimal import Decimal
from pathlib import Path

import pytest

from autograder.docente.periodo.libro import llevar_libro
from tests.docente.apoyo import foto, leer_csv, notas
from tests.docente.moodle import AUSENTE, descarga, fila, hoja

NOMBRES = ["Ana", "Luis", "Eva", "Paz", "Iván"]
LOGROS = ["0", "0.25", "0.5", "0.75", "1", "ilegible"]


class Corte(BaseException):
    """El proceso muere: nadie lo recoge para deshacer nada."""


class Juego:
    """Una plataforma simulada, y un docente que hace con ella cualquier cosa."""

    def __init__(self, aula, plataforma, semilla, monkeypatch):
        self.aula, self.en_moodle, self.monkeypatch = aula, plataforma == "Moodle", monkeypatch
        self.azar, self.turno = random.Random(semilla), 0
        self.entregas = {"Ana": ("0.5", 0)}  # el texto, y el turno en que llegó
        self.casillas = {}  # la nota, y el turno en que se puso
        self.a_mano, self.vistas, self.escritas = {}, {}, {}
        self.vistos, self.historia, self.descargas = set(), set(), []

    def fecha(self, turno):
        return f"{datetime(2026, 12, 1) + timedelta(hours=turno):%Y-%m-%d %H:%M}"

    def hoja(self):
        self.vistas = {quien: nota for quien, (nota, _) in self.casillas.items()}
        if not self.en_moodle:
            filas = [f"{q},{n},A,{self.vistas.get(q, '')}" for n, q in enumerate(NOMBRES, 1)]
            return {
                "lista": "\n".join(["Student,ID,Section,T (9)", "Points Possible,,,100", *filas])
            }
        filas = []
        for numero, quien in enumerate(NOMBRES, 1):
            datos = (
                {"fecha": self.fecha(self.entregas[quien][1])}
                if quien in self.entregas
                else AUSENTE
            )
            if quien in self.casillas:
                nota, turno = self.casillas[quien]
                datos = datos | {"nota": f"{nota:.2f}", "calificada": self.fecha(turno)}
            filas.append(fila(numero, quien, **datos))
        return {"moodle": hoja(*filas)}

    def zip(self, quienes):
        suyas = [(q, NOMBRES.index(q) + 1, *self.entregas[q]) for q in quienes]
        if self.en_moodle:
            return descarga(**{f"{q}_{n}": texto for q, n, texto, _ in suyas})
        return {f"{q.lower()}_{n}_{1000 + 10 * turno + n}_t.py": t for q, n, t, turno in suyas}

    def calificar(self, *clase, **opciones):
        filas = self.aula.calificar(*clase, **opciones)
        self.vistos |= {f["nombre"] for f in filas.values() if f["informe"]}
        assert sorted(f["nombre"] for f in filas.values()) == sorted(NOMBRES)
        assert {f["nombre"] for f in filas.values() if f["informe"]} == self.vistos
        por_revisar = {f["nombre"] for f in filas.values() if f["estado"] == "revisar"}
        assert not por_revisar & self.para_subir().keys()
        self.escritas |= self.para_subir()
        self.historia |= self.escritas.items()

    def para_subir(self):
        archivo, quien, nota = (
            ("moodle.csv", "Nombre completo", "Calificación")
            if self.en_moodle
            else ("canvas.csv", "Student", "T (9)")
        )
        filas = leer_csv(self.aula.salida / "subir" / archivo)
        return {
            f[quien]: round(Decimal(f[nota]), 2) for f in filas if f[nota] and f[quien] in NOMBRES
        }

    def entregar(self):
        self.entregas[self.azar.choice(NOMBRES)] = self.azar.choice(LOGROS), self.turno

    def descargar(self):
        quienes = self.azar.sample(list(self.entregas), self.azar.randint(1, len(self.entregas)))
        self.descargas.append((self.zip(quienes), f"{self.turno}.zip"))
        self.calificar(*self.descargas[-1], misma_tarea=True, unidades=["e1"], **self.hoja())
        assert set(quienes) <= self.vistos

    def repetir_una_descarga_vieja(self):
        self.calificar(*self.azar.choice(self.descargas), misma_tarea=True)

    def repetir(self):
        antes = foto(self.aula.salida)
        self.calificar()
        assert foto(self.aula.salida) == antes

    def cambiar_los_ajustes(self):
        self.calificar(ajustes=f"intentos = '{self.azar.choice(['mejor', 'ultimo'])}'")

    def escribir_en_la_plataforma(self):
        viejas = sorted(self.historia - self.escritas.items())  # las más fáciles de confundir
        otra = self.azar.choice(NOMBRES), Decimal(self.azar.choice([0, 25, 33, 50, 75, 100]))
        quien, nota = self.azar.choice([*viejas, otra])
        # Escribir la última nota que salió de aquí, o sin fecha la que ya se veía, no deja ningún rastro.
        sin_rastro = (
            self.casillas.get(quien, [None])[0] if self.en_moodle else self.vistas.get(quien)
        )
        if nota not in (self.escritas.get(quien), sin_rastro):
            self.casillas[quien], self.a_mano[quien] = (nota, self.turno), nota

    def subir(self):
        self.calificar(**self.hoja())
        for quien, nota in self.para_subir().items():
            assert self.a_mano.get(quien, nota) == nota
            if nota != self.vistas.get(quien):
                self.casillas[quien] = nota, self.turno

    def decidir(self):
        self.calificar(**self.hoja())
        suya = self.azar.choice(self.aula.acta.filas)
        accion, valor = self.azar.choice(
            [("aceptar", None), ("puntos", 3), ("nota", 60), ("pendiente", None)]
        )
        decision = {"id": f"{self.turno}", "estudiante": suya.entrega.estudiante, "accion": accion}
        decision |= {"valor": valor, "huella": suya.entrega.huella, "escala": "0 a 100"}
        decision["motivos"] = [motivo.clave for motivo in suya.motivos]
        decision["sustituye"] = sorted(self.aula.acta.conocidas[suya.entrega.estudiante])
        ruta = self.aula.carpeta / f"{self.turno}.json"
        ruta.write_text(json.dumps({"version": 2, "decisiones": [decision]}))
        self.calificar(decisiones=[ruta])
        if accion == "nota":  # el docente la pone viendo la de la plataforma
            self.a_mano.pop(suya.entrega.nombre, None)
        elif valor is None:
            (ahora,) = (f for f in self.aula.acta.filas if f.entrega == suya.entrega)
            assert ahora.nota == suya.nota

    def cortar(self):
        quedan, reemplazar = [self.azar.randint(1, 8)], Path.replace

        def o_morir(origen, destino):
            quedan[0] -= 1
            if quedan[0] < 1:
                raise Corte
            return reemplazar(origen, destino)

        with self.monkeypatch.context() as parche, suppress(Corte):
            parche.setattr(Path, "replace", o_morir)
            self.aula.calificar(self.zip(self.entregas), misma_tarea=True, **self.hoja())
        self.calificar(self.zip(self.entregas), misma_tarea=True, **self.hoja())

    def subir_una_nota_del_periodo(self):
        examenes = [{q: self.azar.randrange(10, 30) for q in NOMBRES} for _ in range(2)]
        pesos = ", ".join(f"{n} = {self.azar.choice([1, 6])}" for n in ("salida", "x0", "x1"))
        (ajustes := self.aula.carpeta / "libro.toml").write_text(
            f"descartar = 1\npesos = {{{pesos}}}"
        )
        libros, rutas = [], [self.aula.carpeta / f"x{n}.csv" for n in range(2)]
        for _ in range(2):
            for ruta, examen in zip(rutas, examenes, strict=True):
                filas = "".join(f"{quien},{nota}\n" for quien, nota in examen.items())
                ruta.write_text(f"nombre,nota\n{filas}", encoding="utf-8")
            llevar_libro([self.aula.salida, *rutas], self.aula.carpeta / "libro", ajustes)
            libros.append(notas(self.aula.carpeta / "libro"))
            examenes[0] = {q: nota + self.azar.randrange(15) for q, nota in examenes[0].items()}
        for quien in NOMBRES:
            antes, ahora = (Decimal(libro[quien]["nota"] or -1) for libro in libros)
            assert ahora >= antes


@pytest.mark.parametrize("plataforma", ["Moodle", "Canvas"])
@pytest.mark.parametrize("semilla", range(6))
def test_pase_lo_que_pase_no_se_pierde_a_nadie_ni_ninguna_nota(
    aula, monkeypatch, plataforma, semilla
):
    juego = Juego(aula, plataforma, semilla, monkeypatch)
    jugadas = [
        *[juego.entregar, juego.descargar, juego.escribir_en_la_plataforma, juego.subir] * 3,
        *[juego.decidir, juego.repetir] * 2,
        *(juego.repetir_una_descarga_vieja, juego.cambiar_los_ajustes, juego.cortar),
        juego.subir_una_nota_del_periodo,
    ]
    juego.descargar()
    for turno in range(1, 50):
        juego.turno = turno
        juego.azar.choice(jugadas)()
    juego.repetir()
