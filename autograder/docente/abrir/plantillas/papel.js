// Guarda las letras de cada estudiante al salir de su casilla, de una en una y en orden.
let guardando = Promise.resolve();
let porGuardar = 0;

async function guardarLetras(casilla, letras) {
  const estado = $("[role=status]", casilla.parentElement);
  try {
    const enviado = { estudiante: casilla.name, letras, antes: casilla.defaultValue };
    const hecho = await pedir($(".letras").dataset.direccion, enviado);
    casilla.defaultValue = hecho.letras;
    const partes = new DOMParser().parseFromString(hecho.html, "text/html");
    if (casilla.value === letras) casilla.value = hecho.letras;
    casilla.ariaInvalid = null;
    estado.textContent = $("p", partes).textContent;
    $("#conversar").replaceChildren(...$("section", partes).childNodes);
  } catch (error) {
    casilla.ariaInvalid = "true";
    estado.textContent = error.message;
  }
  porGuardar--;
}

al("change", ".letras input", (casilla) => {
  const letras = casilla.value;
  porGuardar++;
  guardando = guardando.then(() => guardarLetras(casilla, letras));
});
al("keydown", ".letras input", (casilla, evento) => {
  if (evento.key !== "Enter") return;
  const casillas = $$(".letras input");
  casilla.blur();
  casillas[casillas.indexOf(casilla) + 1]?.select();
  casillas[casillas.indexOf(casilla) + 1]?.focus();
});
addEventListener("beforeunload", (evento) => porGuardar && evento.preventDefault());
