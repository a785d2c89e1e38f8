"""Lo que una carpeta de resultados sabe de su tarea: hechos, que solo se añaden.

`hechos` los define y `registro` los guarda. `opciones` y `pertenencia` deciden qué añade una orden,
y `migracion` saca los hechos de una carpeta de la versión 1.
"""
