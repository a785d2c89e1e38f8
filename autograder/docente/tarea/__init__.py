"""Lo que una carpeta de resultados sabe de su tarea: hechos, que solo se añaden.

`hechos` los define y `registro` los guarda. De una `orden`, `opciones` y `pertenencia` deciden qué
se añade, y `publicadas` anota las notas que da. `migracion` y `notas_antiguas` sacan los hechos de
una carpeta de la versión 1.
"""
