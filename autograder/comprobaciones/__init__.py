"""Las herramientas de las comprobaciones, que son pruebas de pytest y viven en su temario.

Cada prueba recibe un `Ejercicio`. `comparar` dice qué valores son iguales y `azar` juzga los
sorteos.
"""
