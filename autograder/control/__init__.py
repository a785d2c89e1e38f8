"""Preguntas sobre el código que escribió un estudiante, cuya respuesta sale de ejecutarlo.

`listado` reúne el código que se le muestra, y `entradas` reduce los casos del temario hasta que se
pueden seguir a mano. `mesa` ejecuta ese código en un trabajador, con los `sitios` anotados o con
uno de sus `cambios`, y devuelve cada `traza`. De ahí sale cada clase de `preguntas`, y `hoja` elige
las que caben en una página. `escritura` dice cómo se escribe un valor. `dudas` descarta sitios;
`verosimiles`, cambios; y `alterar`, las respuestas que a mano saldrían distintas.

Lo usan `autograder control`, para toda una clase, y la práctica del estudiante.
"""
