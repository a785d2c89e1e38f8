"""Lo que una persona dice de una nota. Venga de donde venga, es una `Decision`.

`archivo` lee las del informe; `historial`, las de `autograder abrir`; y `plataforma`, las notas
puestas en Moodle o en Canvas. `reparto` lleva cada una a su estudiante, `vigencia` descarta las
superadas, y `celdas` y `aplicacion` juntan el resto.
"""
