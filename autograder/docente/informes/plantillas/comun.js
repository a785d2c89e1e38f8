// Lo que comparten el informe de la clase, el libro y la aplicación.
const $ = (selector, dentro = document) => dentro.querySelector(selector);
const $$ = (selector, dentro = document) => [...dentro.querySelectorAll(selector)];
const plegar = (texto) => texto.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const palabrasDe = (texto) => plegar(texto).split(/[\s,;]+/);
const elemento = (etiqueta, propiedades) => Object.assign(document.createElement(etiqueta), propiedades);

// Atiende un evento en los elementos que cumplan el selector, también en los que lleguen después.
function al(tipo, selector, atender) {
  document.addEventListener(tipo, (evento) => {
    const origen = evento.target.closest?.(selector);
    if (origen) atender(origen, evento);
  });
}

// Tras pulsar un botón que se va de su sitio, el resto de un doble clic caería en el siguiente.
let seAcabaDeIr = false;
addEventListener("click", (evento) => {
  seAcabaDeIr &&= evento.detail > 1;
  if (!seAcabaDeIr) return;
  evento.preventDefault();
  evento.stopPropagation();
}, true);
al("keydown", "button", (_, evento) => evento.repeat && evento.key === "Enter" && evento.preventDefault());

let plegados = [];
addEventListener("beforeprint", () => {
  plegados = $$("details:not([open], .codigo)");
  for (const bloque of plegados) bloque.open = true;
});
addEventListener("afterprint", () => {
  for (const bloque of plegados) bloque.open = false;
});
