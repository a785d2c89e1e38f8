"""Dice por qué falla una función, y dónde. Un diagnóstico nunca cambia los puntos.

El `dictamen` sale de dos pasos:

1. `sintomas` mira lo que devuelve o lanza: los errores `conocidos`, solos o de dos en dos; las
   `partes` del resultado, sus `relaciones` con lo esperado y sus `secuencias`; los `sondeos` con
   otros argumentos, y las `excepciones` con sus `marcos`. El `vocabulario` lo pone cada temario.
2. `localizar` busca la línea en la `fuente`. La `criba` prueba `retoques` del propio código en un
   `banco`, y los `ensayos` eligen uno. Si ninguno sirve, un `relato` cuenta el `recorrido` de una
   llamada: sus `bucles`, sus `salidas` y lo que queda `sin_efecto`.
"""
