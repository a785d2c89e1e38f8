// Recorre las respuestas a una pregunta. Cada marca se ve al momento, y se guarda en orden.
let datos = JSON.parse($("#datos").textContent);
const direccion = (que, otros) => `puntuar/${que}?${new URLSearchParams({ pregunta: datos.pregunta, ...otros })}`;
const claveDe = ({ estudiantes, intento }) => `${intento} ${estudiantes[0]}`;
const propio = $("#propio").elements;
// De cada respuesta, la marca que aún no ha confirmado el servidor.
const sinConfirmar = new Map();
let guardados = Promise.resolve();
let orden = [];
let clave = null;

const buscar = (cual) => datos.respuestas.find((respuesta) => claveDe(respuesta) === cual);
const marcaDe = (respuesta) => sinConfirmar.get(claveDe(respuesta)) ?? respuesta.marca;
const estaVacia = ({ criterios, puntos }) => !criterios.length && puntos === "";
const espera = (respuesta) => !respuesta.enBlanco && estaVacia(marcaDe(respuesta));

function decirElProblema(texto) {
  Object.assign($("#problema"), { textContent: texto, hidden: !texto });
}

// Las que están en blanco, al final. Sin nombres, el orden alfabético delataría a cada uno.
function ordenar() {
  const todas = [...datos.respuestas];
  if ($("#anonimo").checked) todas.sort((una, otra) => una.intento.localeCompare(otra.intento));
  orden = todas.sort((una, otra) => una.enBlanco - otra.enBlanco).map(claveDe);
}

function mostrar() {
  const [respuesta, puesto, faltan] = [buscar(clave), orden.indexOf(clave), datos.respuestas.filter(espera).length];
  const marca = marcaDe(respuesta);
  $("#quien").textContent = $("#anonimo").checked ? `Respuesta ${puesto + 1}` : respuesta.nombres;
  $("#detalle").textContent = [
    respuesta.estudiantes.length > 1 && `Vale para los ${respuesta.estudiantes.length} de su grupo.`,
    respuesta.numero && `Es de su intento ${respuesta.numero}, que podría ser el mejor.`,
  ].filter(Boolean).join(" ");
  $("#puesto").textContent = `${puesto + 1} de ${orden.length} · ${faltan} sin puntuar`;
  $("#anterior").disabled = puesto === 0;
  $("#siguiente").disabled = puesto === orden.length - 1;
  $("#por-puntuar").hidden = !faltan;
  $("#terminada").hidden = faltan > 0 || sinConfirmar.size > 0;
  const total = respuesta.total ?? (respuesta.enBlanco ? "0" : null);
  $("#total").textContent = sinConfirmar.has(clave) ? "Guardando…" : total === null ? "Sin puntuar" : `${total} de ${datos.maximo}`;
  Object.assign($("#cuenta"), { textContent: respuesta.cuenta, hidden: !respuesta.cuenta || sinConfirmar.has(clave) });
  for (const casilla of $$("#criterios input")) casilla.checked = marca.criterios.includes(casilla.value);
}

function mostrarLaRubrica() {
  $("#sin-criterios").hidden = datos.criterios.length > 0;
  const filas = datos.criterios.map((criterio, numero) => {
    const [fila, etiqueta] = [elemento("li"), elemento("label", { className: "opcion" })];
    const texto = elemento("span");
    texto.append(elemento("b", { textContent: criterio.puntos }), ` ${criterio.comentario}`);
    etiqueta.append(elemento("kbd", { textContent: numero + 1, hidden: numero > 8 }), elemento("input", { type: "checkbox", value: criterio.id }), texto);
    const editar = elemento("button", { textContent: "Editar", className: "enlace", ariaLabel: `Editar: ${criterio.comentario}` });
    editar.addEventListener("click", () => editarCriterio(criterio));
    fila.append(etiqueta, editar);
    return fila;
  });
  $("#criterios").replaceChildren(...filas);
}

function recibir(nuevos) {
  const cambiaLaRubrica = JSON.stringify(nuevos.criterios) !== JSON.stringify(datos.criterios);
  const cambianLasRespuestas = `${nuevos.respuestas.map(claveDe)}` !== `${datos.respuestas.map(claveDe)}`;
  datos = nuevos;
  if (cambiaLaRubrica) mostrarLaRubrica();
  if (cambianLasRespuestas) ordenar();
  if (buscar(clave)) mostrar();
  else ir(orden[0]);
}

async function ir(cual) {
  const respuesta = buscar((clave = cual));
  propio.puntos.value = marcaDe(respuesta).puntos;
  propio.comentario.value = marcaDe(respuesta).comentario;
  $("#respuesta").replaceChildren();
  mostrar();
  $("#quien").focus({ preventScroll: true });
  try {
    const { texto, figuras } = await pedir(direccion("respuesta", { estudiante: respuesta.estudiantes[0], intento: respuesta.intento }));
    if (cual !== clave) return;
    $("#respuesta").replaceChildren(
      elemento("p", { textContent: respuesta.enBlanco ? "Está en blanco: vale 0, salvo que la puntúes." : texto, className: respuesta.enBlanco ? "tenue" : "" }),
      ...figuras.map((src, numero) => elemento("img", { src, alt: `Figura ${numero + 1} de la respuesta` })),
    );
  } catch (error) {
    decirElProblema(error.message);
  }
}

// Con un comentario y sin puntos no habría nada que guardar, y se perdería al pasar a otra.
function puedeIrse() {
  const perdido = propio.comentario.value.trim() && estaVacia(marcaDe(buscar(clave)));
  if (perdido) decirElProblema("Para guardar el comentario, marca algún criterio o escribe sus puntos. Si no, bórralo.");
  return !perdido;
}

function marcar(criterios) {
  const cual = clave;
  const marca = { criterios, puntos: propio.puntos.value.trim(), comentario: propio.comentario.value.trim() };
  if (estaVacia(marca)) marca.comentario = "";
  if (JSON.stringify(marca) === JSON.stringify(marcaDe(buscar(cual)), Object.keys(marca))) return;
  sinConfirmar.set(cual, marca);
  decirElProblema("");
  mostrar();
  guardados = guardados.then(async () => {
    if (sinConfirmar.get(cual) !== marca) return; // ya hay otra más nueva
    const { estudiantes, intento, marca: antes } = buscar(cual);
    let nuevos = datos;
    try {
      nuevos = await pedir(direccion("marca"), { estudiantes, intento, antes, marca });
    } catch (error) {
      nuevos = await pedir(direccion("estado")).catch(() => datos);
      if (cual !== clave) ir(cual);
      decirElProblema(error.message);
    }
    if (sinConfirmar.get(cual) === marca) sinConfirmar.delete(cual);
    recibir(nuevos);
  });
}

const marcarLoQueSeVe = () => marcar($$("#criterios :checked").map(({ value }) => value));

function avanzar(cuanto) {
  const otra = orden[orden.indexOf(clave) + cuanto];
  if (otra && puedeIrse()) ir(otra);
}

function irALaQueFalta() {
  const puesto = orden.indexOf(clave) + 1;
  const otra = [...orden.slice(puesto), ...orden.slice(0, puesto)].find((cual) => espera(buscar(cual)));
  if (otra && puedeIrse()) ir(otra);
}

al("change", "#criterios, #propio", marcarLoQueSeVe);
al("submit", "#propio", (_, evento) => {
  evento.preventDefault();
  marcarLoQueSeVe();
  irALaQueFalta();
});
al("click", "#anterior", () => avanzar(-1));
al("click", "#siguiente", () => avanzar(1));
al("click", "#por-puntuar", irALaQueFalta);
al("change", "#anonimo", ({ checked }) => {
  sessionStorage.anonimo = checked ? "si" : "";
  ordenar();
  mostrar();
});
document.addEventListener("keydown", (evento) => {
  const { key, target } = evento;
  if (!clave || evento.ctrlKey || evento.altKey || evento.metaKey || $("#editor").open) return;
  if (target.closest("#propio")) return key === "Escape" && $("#quien").focus({ preventScroll: true });
  const casilla = /^[1-9]$/.test(key) && $$("#criterios input")[key - 1];
  const accion = casilla ? () => casilla.click() : {
    ArrowLeft: () => avanzar(-1),
    ArrowRight: () => avanzar(1),
    Enter: !target.matches("a, button, summary") && irALaQueFalta,
    n: () => editarCriterio({}),
  }[key];
  if (!accion) return;
  evento.preventDefault();
  if (!evento.repeat || !casilla) accion();
});
addEventListener("beforeunload", (evento) => clave && (sinConfirmar.size || !puedeIrse()) && evento.preventDefault());

$("#anonimo").checked = Boolean(sessionStorage.anonimo);
$("#mesa").hidden = !($("#sin-respuestas").hidden = datos.respuestas.length > 0);
ordenar();
mostrarLaRubrica();
if (orden.length) ir(orden.find((cual) => espera(buscar(cual))) ?? orden[0]);
