// Reúne las decisiones del informe en un archivo. Hasta que se aplican, el navegador las recuerda.
const ALMACEN = `decisiones ${location.pathname}`;
const asuntos = $$("[data-asunto]");
// De cada par, cuántas veces había cambiado de lista al escribirse el informe, y las de ahora.
const pares = new Map($$("[data-par]").map((par) => [par, Number(par.dataset.miradas)]));
let miradas = {};
// Los estudiantes y los pares de los que ya se ha descargado algo.
const descargadas = new Set();
let sinCopia = false;

const anotar = (ficha, decision) => borradores.set(ficha, [...borradoresDe(ficha), decision]);

function cargarBorradores() {
  let guardado;
  try {
    guardado = JSON.parse(localStorage.getItem(ALMACEN));
  } catch {
    return;
  }
  // La misma carpeta puede tener ahora otra tarea.
  const huellas = new Set(fichas.map((ficha) => ficha.huella));
  if (!guardado?.testigos.some((huella) => huellas.has(huella))) return;
  borradores.clear();
  for (const decision of guardado.decisiones) {
    const ficha = fichas[numeroDe.get(decision.estudiante)];
    if (ficha?.huella === decision.huella && !ficha.conocidas.includes(decision.id)) {
      anotar(ficha, decision);
      if (guardado.descargadas.includes(ficha.estudiante)) descargadas.add(ficha.estudiante);
    }
  }
  miradas = {};
  for (const [{ dataset }, aplicadas] of pares) {
    // Hasta la versión 2 se guardaba la lista de los vistos.
    const veces = guardado.parecidos?.[dataset.par] ?? Number(guardado.parecidos_vistos?.includes(dataset.par));
    if (!(veces > aplicadas)) continue;
    miradas[dataset.par] = veces;
    if (guardado.descargadas.includes(dataset.par)) descargadas.add(dataset.par);
  }
  $("#autor").value = guardado.autor ?? "";
}

function archivoDeDecisiones() {
  const { version, testigos } = datos;
  const todas = [...borradores.values()].flat();
  return {
    version,
    autor: $("#autor").value.trim(),
    fecha: new Date().toLocaleString("sv").slice(0, 16),
    decisiones: todas.map(({ anula, ...decision }) => decision),
    anuladas: todas.flatMap((decision) => decision.anula ?? []),
    parecidos: miradas,
    testigos,
  };
}

function guardar({ decisiones = [], parecidos = {} }) {
  for (const decision of decisiones) anotar(fichas[numeroDe.get(decision.estudiante)], decision);
  for (const [par, veces] of Object.entries(parecidos)) {
    if (par in miradas && !descargadas.has(par)) delete miradas[par];
    else miradas[par] = veces;
  }
  try {
    const todas = [...borradores.values()].flat();
    localStorage.setItem(ALMACEN, JSON.stringify({ ...archivoDeDecisiones(), decisiones: todas, descargadas: [...descargadas] }));
  } catch {
    sinCopia = true;
  }
  mostrarBorradores();
  return true;
}

// Si ya se descargaron, borrarlas de aquí no basta: el próximo archivo tiene que anularlas.
function descartar(cuales) {
  for (const ficha of cuales) {
    const anula = borradoresDe(ficha).flatMap(({ id, anula = [] }) => [id, ...anula]);
    borradores.delete(ficha);
    if (descargadas.has(ficha.estudiante) && anula.length) anotar(ficha, decisionSobre(ficha, { accion: "pendiente", anula }));
  }
  guardar({});
}

// Lleva cada elemento a su lista, y muestra la de los ya resueltos solo si tiene alguno.
function repartir(elementos, estaResuelto, pendientes, plegable) {
  const resueltos = $("ul", plegable);
  for (const uno of elementos) (estaResuelto(uno) ? resueltos : pendientes).append(uno);
  $("summary span", plegable).textContent = resueltos.children.length;
  plegable.hidden = !resueltos.children.length;
}

function guardada(quien, que, quitar) {
  const [fila, texto] = [elemento("li"), elemento("span")];
  texto.append(quien, `: ${que}.`);
  const boton = elemento("button", { textContent: "Quitar", ariaLabel: `Quitar lo de ${quien.textContent}` });
  boton.addEventListener("click", () => {
    seAcabaDeIr = true;
    quitar();
    ($("#bandeja").hidden ? $("#revisar h2") : $("#bandeja summary")).focus({ preventScroll: true });
  });
  fila.append(texto, boton);
  return fila;
}

function mostrarBorradores() {
  const resuelto = (asunto) => {
    const ficha = fichas[asunto.dataset.asunto];
    $(".borrador", asunto).hidden = !borradores.has(ficha);
    $(".borrador", asunto).textContent = `Sin aplicar: ${describir(ficha)}.`;
    return estadoDe(ficha).revisada;
  };
  repartir(asuntos, resuelto, $("#por-decidir"), $("#decididas"));
  const guardadas = [...borradores.keys()].map((ficha) => {
    const enlace = elemento("a", { href: "#estudiantes", textContent: ficha.nombre });
    enlace.dataset.ficha = numeroDe.get(ficha.estudiante);
    return guardada(enlace, describir(ficha), () => descartar([ficha]));
  });
  for (const [par, aplicadas] of pares) {
    const veces = (par.dataset.miradas = miradas[par.dataset.par] ?? aplicadas);
    $("[data-visto]", par).textContent = veces % 2 ? "Volver a la lista" : "Marcar como visto";
    if (veces === aplicadas) continue;
    const quienes = elemento("span", { textContent: $("h3", par).textContent });
    const quitar = () => guardar({ parecidos: { [par.dataset.par]: veces + 1 } });
    guardadas.push(guardada(quienes, veces % 2 ? "par visto" : "par devuelto a la lista", quitar));
  }
  repartir(pares.keys(), (par) => par.dataset.miradas % 2, $("#por-mirar"), $("#vistos"));
  const quedan = $("#por-decidir").children.length;
  $("#cuantas").textContent = quedan;
  $("#al-dia").hidden = quedan > 0;
  $("#guardadas").replaceChildren(...guardadas);
  $("#bandeja").hidden = !guardadas.length;
  $("#sin-aplicar").textContent = `${guardadas.length} ${guardadas.length === 1 ? "decisión" : "decisiones"} sin aplicar.`;
}

$("#descargar").addEventListener("click", () => {
  const texto = JSON.stringify(archivoDeDecisiones(), null, 1);
  const href = URL.createObjectURL(new Blob([texto], { type: "application/json" }));
  elemento("a", { href, download: `decisiones-${new Date().toLocaleString("sv").replace(/\D/g, "-")}.json` }).click();
  for (const ficha of borradores.keys()) descargadas.add(ficha.estudiante);
  for (const par of Object.keys(miradas)) descargadas.add(par);
  guardar({});
  sinCopia = false;
});
$("#autor").addEventListener("change", () => guardar({}));
addEventListener("beforeunload", (evento) => sinCopia && evento.preventDefault());
// El mismo informe puede estar abierto en otra pestaña.
addEventListener("storage", () => {
  cargarBorradores();
  mostrarBorradores();
});
cargarBorradores();
mostrarBorradores();
