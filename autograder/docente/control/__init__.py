"""`autograder control`: una prueba en papel sobre el código que entregó cada estudiante.

`orden` da los pasos. `preparar` hace las hojas con `autograder.control`, y `guardado` las conserva
con sus respuestas. `respuestas` lee las letras que se teclean, y `carpeta` escribe lo que se
imprime y las notas.
"""
