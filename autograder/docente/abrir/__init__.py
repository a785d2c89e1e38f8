"""`autograder abrir`: la aplicación local del docente. No calcula ninguna nota por su cuenta.

`servidor` la protege y la sirve, y `paginas` tiene una por cada pantalla. `sesion` guarda lo que
comparten: las tareas que hay en `carpetas`, las que están en memoria (`abierta`), los `recuerdos` y
la `cola` de lo que tarda. Lo que trae archivos o cambia los ajustes es una de las `llegadas`, que
espera en disco a que alguien la confirme.
"""
