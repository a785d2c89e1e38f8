"""En un curso de nbgrader, lo que se puntúa en la aplicación y en Formgrader es lo mismo."""

from autograder.docente.abrir.carpetas import identificador
from autograder.docente.integraciones.nbgrader.crear import crear_curso
from tests.docente.abrir.cliente import Cliente
from tests.docente.integraciones.nbgrader.apoyo import TAREA, editar, entregar, generar, libro

P = f"{TAREA}/respuesta"


def test_las_marcas_y_las_de_formgrader_son_las_mismas(tmp_path):
    crear_curso(tmp_path, TAREA, preguntas=True, unidades=["e1"])
    generar(tmp_path)
    (tmp_path / "ajustes.toml").write_text("[plazo]\ndescuento_por_dia = 50")
    with libro(tmp_path) as abierto:
        abierto.update_or_create_assignment(TAREA, duedate="2026-10-02 00:00:00 UTC")
    for quien, dia in (("ana", 1), ("eva", 1), ("luis", 2)):
        carpeta = entregar(tmp_path, quien, fecha=f"2026-10-0{dia} 12:00:00.000000 UTC")
        editar(carpeta / "e1_perdida.ipynb", lambda c, q=quien: c[-1].update(source=f"La de {q}."))
    entregar(tmp_path, "zoe")

    def en_formgrader(quien, puntos=None, comentario=None):
        """Lo que tiene allí, tras ponerle esos puntos y ese comentario."""
        with libro(tmp_path) as abierto:
            nota = abierto.find_grade("respuesta", "e1_perdida", TAREA, quien)
            suyo = abierto.find_comment("respuesta", "e1_perdida", TAREA, quien)
            if puntos is not None:
                nota.manual_score, nota.needs_manual_grade = puntos, False
                suyo.manual_comment = comentario
                abierto.db.commit()
            return nota.manual_score, nota.needs_manual_grade, suyo.manual_comment

    def finales():
        return [
            p if e == "calificada" else e
            for p, e in cliente.notas("puntos_finales", "estado").values()
        ]

    cliente = Cliente(tmp_path)
    cliente.ver("/")
    assert "por puntuar en 3 entregas" in cliente.pulsar("Calificar")
    cliente.tarea = f"/tareas/{identificador(tmp_path / f'notas de {TAREA}')}/"
    assert "Un modelo da probabilidad 0.001" in cliente.ver("puntuar")
    assert (
        cliente.pedir(f"puntuar/respuesta?pregunta={P}&estudiante=eva&intento=")[1]["texto"]
        == "La de eva."
    )
    cliente.decidir("ana", "aceptar")
    assert finales() == ["revisar", "revisar", "revisar", "12"]

    en_formgrader("eva", 0.66666, "Escrito en Formgrader.")
    assert [r["total"] for r in cliente.respuestas(P)] == [None, "0.6667", None, None]
    criterio = cliente.criterio(P, "1", "Bien visto.")
    for quien in ("ana", "eva", "luis"):
        cliente.marcar(P, quien, criterio)
    assert en_formgrader("eva") == (1, False, "▸ Bien visto. (+1)\nEscrito en Formgrader.")
    assert finales() == ["13", "13", "6.5", "12"]
    assert "Bien visto. (+1)" in cliente.ver("estudiantes/luis.html")
    assert "vencía el 2026-10-02 a las 00:00, hora de UTC, y la entrega llegó el" in cliente.texto

    en_formgrader("ana", 0.25, "Lo cambio aquí.")
    cliente.criterio(P, "2", "Muy bien visto.", id=criterio)
    assert en_formgrader("ana") == (0.25, False, "Lo cambio aquí.")
    assert finales() == ["12.25", "14", "7", "12"]
    for boton in ("Deshacer: eva: ", "Deshacer: luis: "):
        cliente.ver("historial")
        cliente.pulsar(boton)
    assert en_formgrader("eva") == (0.66666, False, "Escrito en Formgrader.")
    assert en_formgrader("luis") == (None, True, None)
    assert cliente.pedir("decidir", decisiones=[cliente.decision("ana", "nota", 5)])[0] == 422
    cliente.sesion.cerrar()
