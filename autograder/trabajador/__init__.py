"""Donde corre el código del estudiante, y cómo se le llama desde fuera.

Fuera: un `llamador` pide los casos de una función a través de un `transporte`, que envía el `plan`
de la entrega a un trabajador arrancado y vigilado por `procesos`. `local` es el transporte sin
otro proceso. El veredicto nunca se calcula dentro, y de lo que contesta el trabajador solo se
aceptan datos planos (`respuesta`). Los mensajes van por un `canal`, con su `formato`.

Dentro: `lanzador` lo crea con su `confinamiento`, y `servidor` pasa cada pedido a la `sesion`.
La entrega la ejecutan `carga`, `espacio`, `importacion` y `magias`; cada llamada, `ejecucion`,
con su `reloj`. `apoyos`, `prestamo` y `tipos` cambian las funciones en que otra se apoya.

Para el diagnóstico, `ensayo` ejecuta variantes del código y `seguimiento` anota el recorrido de
una llamada. `observacion` anota sus valores, para las preguntas de un control. Fuera lo lee
`ensayado`.

Los plazos y los topes de ambos lados están en `limites`.
"""
