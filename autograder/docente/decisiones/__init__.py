"""Lo que una persona dice de una nota. Venga de donde venga, es una `Decision`.

`archivo` lee las del informe, y `plataforma`, las notas puestas en Moodle o en Canvas. `reparto`
lleva cada una a su estudiante, `vigencia` descarta las superadas y `aplicacion` junta el resto.
"""
