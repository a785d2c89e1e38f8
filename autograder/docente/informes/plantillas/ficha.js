// La ficha de un estudiante: sus motivos de revisión, su página y el formulario para decidir.
const dialogo = $("#ficha");
const formulario = $("#decidir");
const campos = formulario.elements;
// Los estudiantes por los que pasan las flechas.
let recorrido = [];
let actual = null;
let sinGuardar = false;
// Los campos en que se ha escrito desde que se rellenó el formulario.
const tocados = new Set();

const decir = (texto) => ($("#ficha-estado").textContent = texto);
const ancla = ({ celdas }) => (celdas.length ? `#${encodeURIComponent(celdas[0].nombre)}` : "");
const casillasDeCeldas = () => $$("#celdas input");
const grupoDe = (ficha) =>
  fichas.filter((otra) => otra === ficha || (ficha.grupo && otra.grupo === ficha.grupo && otra.huella === ficha.huella));
const alcanzadas = () => (campos.grupo.checked ? grupoDe(actual) : [actual]);

// Se recorre la lista desde la que se abrió: la de revisión o la tabla, con su orden y sus filtros.
function abrirFicha(numero, desdeRevisar) {
  const porDecidir = $$("#por-decidir > li").map((asunto) => Number(asunto.dataset.asunto));
  const numeros = [desdeRevisar ? porDecidir : [], filtradas, ordenadas].find((lista) => lista.includes(numero));
  recorrido = numeros.map((otro) => fichas[otro].estudiante);
  if (!dialogo.open) dialogo.showModal();
  mostrarFicha(numero);
}

function mostrarFicha(numero) {
  presentar(numero);
  rellenar();
  $(".cuerpo", dialogo).scrollTop = 0;
  if (!dialogo.contains(document.activeElement) || document.activeElement.disabled) $("#ficha-nombre").focus();
  vista.ficha = actual.estudiante;
  recordar();
}

// Todo menos el formulario.
function presentar(numero) {
  const ficha = (actual = fichas[numero]);
  const puesto = recorrido.indexOf(ficha.estudiante);
  $("#ficha-nombre").textContent = ficha.nombre;
  $("#puesto").textContent = `${puesto + 1} de ${recorrido.length}`;
  $("#anterior").disabled = puesto === 0;
  $("#siguiente").disabled = puesto === recorrido.length - 1;
  const resumen = [ficha.nota && `nota ${ficha.nota}`, ...ficha.estados, ...ficha.secciones.map((s) => `sección ${s}`), ficha.grupo];
  $("#ficha-resumen").textContent = resumen.filter(Boolean).join(" · ");
  const codigo = $$(`[data-asunto="${numero}"] .codigo`).map((bloque) => bloque.cloneNode(true));
  const motivos = ficha.motivos.map((textContent) => elemento("p", { textContent, className: "alerta" }));
  $("#ficha-motivos").replaceChildren(...motivos, ...codigo);
  $("#aparte").hidden = !ficha.pagina;
  $("#aparte").href = ficha.pagina ?? "";
  // Un marco nuevo cada vez: cambiar la dirección del mismo llenaría el historial.
  $("#ficha-pagina").replaceChildren(
    ficha.pagina
      ? elemento("iframe", { src: ficha.pagina + ancla(ficha), title: `La página de ${ficha.nombre}` })
      : elemento("p", { textContent: "No entregó, así que no tiene página." }),
  );
}

function rellenar() {
  const estado = estadoDe(actual);
  const { nota, puntos, exenta, prorroga, comentario, revisada } = estado;
  formulario.reset();
  // Con algo por revisar no hay nada marcado: un comentario no debe darlo por visto.
  if (revisada) campos.accion.value = puntos !== null ? "puntos" : nota !== null ? "nota" : "pendiente";
  campos.nota.value = nota ?? "";
  $("#celdas").hidden = !actual.celdas.length;
  $("#celdas").replaceChildren($("#celdas legend"), ...actual.celdas.map((celda) => casillaDe(celda, estado.celdas[celda.nombre])));
  campos.puntos.value = puntos ?? "";
  campos.prorroga.value = prorroga;
  campos.comentario.value = comentario;
  campos.puntos.disabled = $("[value=puntos]", formulario).disabled = !actual.admitePuntos;
  $("#calculada").hidden = !actual.admiteDeshacer && nota === null && puntos === null && !exenta;
  $("#reabrir").hidden = !actual.aceptada;
  // Si alguien del grupo tiene algo propio, lo que se guarde no se extiende sin pedirlo.
  const grupo = grupoDe(actual);
  const senas = (ficha) => JSON.stringify([ficha.nota, ficha.conocidas.length, estadoDe(ficha)]);
  const igual = (otra) => !otra.sinAplicar && senas(otra) === senas(actual);
  campos.grupo.checked = grupo.length > 1 && grupo.every(igual);
  $("#al-grupo").hidden = grupo.length < 2;
  $("#aceptar").hidden = actual.nota === null && (Boolean(actual.pagina) || revisada);
  $("#sin-nota").hidden = actual.nota !== null || !actual.pagina || exenta;
  $("#tal-cual").textContent = actual.nota === null ? "Queda sin entrega." : `Queda con ${actual.nota}.`;
  $("#pendiente").textContent = actual.celdas.length ? "No cambiar nada más" : revisada ? "Solo comentar" : "Dejar pendiente";
  sinGuardar = false;
  tocados.clear();
  $("#ensayo").replaceChildren();
  validar();
  decir(borradores.has(actual) ? `Guardado, sin aplicar: ${describir(actual)}.` : "");
}

function casillaDe({ nombre, maximo }, puntos) {
  const campo = elemento("input", { id: `celda-${nombre}`, inputMode: "decimal", size: 5, value: puntos ?? "" });
  Object.assign(campo.dataset, { celda: nombre, minimo: 0, maximo });
  const fila = elemento("div");
  fila.append(elemento("label", { htmlFor: campo.id, textContent: nombre }), campo);
  fila.append(elemento("span", { textContent: `de ${maximo}`, className: "tenue" }));
  return fila;
}

function cifraDe(campo) {
  const texto = campo.value.trim().replace(",", ".").replace("−", "-");
  const { minimo, maximo } = campo.dataset;
  const valor = /^[+-]?\d*\.?\d{1,4}$/.test(texto) ? Number(texto) : NaN;
  if (!(valor >= Number(minimo) && valor <= Number(maximo))) {
    campo.setCustomValidity(`Escribe un número entre ${minimo} y ${maximo}.`);
  }
  return valor;
}

// La nota o los puntos elegidos, con coma o con punto decimal; `null` si la acción no lleva cifra.
function validar() {
  let valor = null;
  for (const campo of [campos.nota, campos.puntos, ...casillasDeCeldas()]) {
    campo.setCustomValidity("");
    if (campo.dataset.celda && campo.value.trim()) cifraDe(campo);
    else if (campo.name && campos.accion.value === campo.name) valor = cifraDe(campo);
  }
  return valor;
}

formulario.addEventListener("input", ({ target }) => {
  if (target === campos.nota || target === campos.puntos) campos.accion.value = target.name;
  if (!campos.accion.value) campos.accion.value = "pendiente";
  sinGuardar = true;
  tocados.add(target.name || target.id);
  validar();
});

// Las decisiones que saldrían de guardar el formulario: una por cada estudiante al que alcanza.
function decisionesDelFormulario() {
  const [accion, valor, antes] = [campos.accion.value, validar(), estadoDe(actual)];
  const cambiados = ["prorroga", "comentario"].filter((cual) => campos[cual].value !== antes[cual]);
  const celdas = casillasDeCeldas()
    .filter((campo) => campo.value.trim() && cifraDe(campo) !== antes.celdas[campo.dataset.celda])
    .map((campo) => [campo.dataset.celda, { puntos: cifraDe(campo), sobre: Number(campo.dataset.maximo), intento: actual.celdas[0].intento }]);
  return alcanzadas().map((ficha) => {
    const suyo = estadoDe(ficha);
    // De otro miembro solo quedan vistos los motivos que se han tenido delante.
    const cambios = { accion, valor, motivos: ficha.claves.filter((clave) => actual.claves.includes(clave)) };
    // Los puntos propios de otro miembro se conservan, y su comentario también.
    if (accion === "puntos" && ![null, antes.puntos].includes(suyo.puntos)) {
      cambios.valor = Number((suyo.puntos + valor - (antes.puntos ?? 0)).toFixed(2));
    }
    if (valor !== null && cambios.valor === suyo[accion] && (accion === "puntos" || suyo.puntos === null)) {
      Object.assign(cambios, { accion: suyo.revisada ? "pendiente" : "aceptar", valor: null });
    } else if (valor !== null && !suyo.comentario) {
      cambios.comentario = ""; // para que no vuelva el de una decisión que no llegó a aplicarse
    }
    if (celdas.length) cambios.celdas = Object.fromEntries(celdas);
    for (const cual of cambiados) cambios[cual] = campos[cual].value.trim();
    if (cambiados.includes("comentario") && suyo.comentario !== antes.comentario) {
      cambios.comentario = `${suyo.comentario} ${cambios.comentario}`.trim();
    }
    return decisionSobre(ficha, cambios);
  });
}

formulario.addEventListener("submit", async (evento) => {
  evento.preventDefault();
  const alGrupo = campos.grupo.checked;
  if (!(await guardar({ decisiones: decisionesDelFormulario() }))) return;
  rellenar();
  campos.grupo.checked = alGrupo;
  $("#ficha-nombre").focus({ preventScroll: true }); // dentro de un campo, las flechas no pasan de ficha
  dialogo.dispatchEvent(new Event("guardado"));
});

$("#descartar").addEventListener("click", () => {
  if (!sinGuardar) descartar(alcanzadas());
  rellenar();
});

function puedeIrse() {
  if (sinGuardar) {
    decir("Guarda o descarta los cambios antes de seguir.");
    $("#guardar").focus();
  }
  return !sinGuardar;
}

function avanzar(cuanto) {
  const numero = numeroDe.get(recorrido[recorrido.indexOf(actual.estudiante) + cuanto]);
  if (numero === undefined || !puedeIrse()) return;
  mostrarFicha(numero);
}

$("#anterior").addEventListener("click", () => avanzar(-1));
$("#siguiente").addEventListener("click", () => avanzar(1));
$("#cerrar").addEventListener("click", () => puedeIrse() && dialogo.close());
dialogo.addEventListener("cancel", (evento) => puedeIrse() || evento.preventDefault());
document.addEventListener("keydown", (evento) => {
  const paso = dialogo.open && { ArrowLeft: -1, ArrowRight: 1 }[evento.key];
  if (paso && !evento.altKey && !evento.metaKey && !evento.target.matches("input, textarea")) avanzar(paso);
});
addEventListener("beforeunload", (evento) => sinGuardar && evento.preventDefault());
dialogo.addEventListener("close", () => {
  // El navegador no deja cancelar un segundo Esc.
  if (sinGuardar && !dialogo.open) dialogo.showModal();
  if (!puedeIrse() || dialogo.open) return;
  $("#ficha-pagina").replaceChildren();
  vista.ficha = null;
  recordar();
  // El botón que la abrió puede haber pasado a la lista de las decididas.
  if (!document.activeElement.closest("main")) $("#revisar h2").focus({ preventScroll: true });
});

al("click", "[data-ficha]", (origen, evento) => {
  if (evento.ctrlKey || evento.metaKey || evento.shiftKey) return;
  evento.preventDefault();
  history.pushState(vista, "");
  abrirFicha(Number(origen.dataset.ficha), origen.closest("#por-decidir"));
});

function restaurar() {
  // El libro enlaza con la ficha de un estudiante.
  const pedida = new URLSearchParams(location.hash.slice(1)).get("ficha");
  const { columna, signo, filtros, ficha } = history.state ?? { ...vista, ficha: pedida };
  Object.assign(vista, { columna, signo, ficha: null });
  ordenar();
  ponerFiltros(filtros);
  if (numeroDe.has(ficha)) abrirFicha(numeroDe.get(ficha), false);
  else dialogo.close();
}

// Con algo sin guardar, «Atrás» deja la ficha como está.
addEventListener("popstate", () => (puedeIrse() ? restaurar() : history.pushState(vista, "")));
