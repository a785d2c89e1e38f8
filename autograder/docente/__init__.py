"""La parte del docente. No viaja en el kit del estudiante.

Se entra por `ordenes` o por `api`, y `calificar` encadena los pasos. Los datos van en un sentido:

    recepcion ──► tarea ──► calificacion y decisiones ──► informes
    (lee archivos)  (hechos)  (el acta, que sale de ellos)   periodo

`personas` dice quién es quién, y `motivos`, por qué algo queda por revisar.
"""
