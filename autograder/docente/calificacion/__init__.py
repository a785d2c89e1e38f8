"""De los hechos de una tarea a la nota de cada estudiante.

`clase` dice quién entregó qué, con `listas`, `censo`, `grupos` e `intentos`. `casos` y `correccion`
pasan los intentos por el motor. `fila` elige el que cuenta y le aplica lo decidido, y `notas` hace
la cuenta.
"""
