// Las decisiones que se toman en la página. Qué se hace con ellas lo dicen `guardar` y `descartar`:
// en el informe, borradores.js las reúne en un archivo; en la aplicación, en_vivo.js las aplica.

// De cada ficha, sus decisiones sin aplicar, en orden. Cada una trae solo lo que cambia.
const borradores = new Map();
const borradoresDe = (ficha) => borradores.get(ficha) ?? [];

// `cambios` lleva la acción y, si cambian, el valor, las celdas, la prórroga y el comentario.
const decisionSobre = (ficha, cambios) => ({
  id: crypto.getRandomValues(new Uint32Array(2)).join("-"),
  estudiante: ficha.estudiante,
  escala: datos.escala,
  huella: ficha.huella,
  motivos: ficha.claves,
  sustituye: [...ficha.conocidas, ...borradoresDe(ficha).map(({ id }) => id)],
  ...cambios,
});

const puntosDe = (marca) => marca.puntos ?? marca;

// Lo que valdrá cuando se apliquen sus borradores.
function estadoDe(ficha) {
  const estado = { ...ficha.vigente, revisada: !ficha.motivos.length };
  estado.celdas = Object.fromEntries(ficha.celdas.map(({ nombre, puntos }) => [nombre, puntos]));
  for (const { accion, valor, prorroga, comentario, celdas = {} } of borradoresDe(ficha)) {
    for (const [nombre, marca] of Object.entries(celdas)) estado.celdas[nombre] = puntosDe(marca);
    if (["nota", "calculada", "eximir"].includes(accion)) {
      Object.assign(estado, { nota: null, puntos: null, exenta: accion === "eximir" });
    }
    if (accion === "nota" || accion === "puntos") estado[accion] = valor;
    if (accion !== "pendiente") estado.revisada = accion !== "reabrir";
    estado.prorroga = prorroga ?? estado.prorroga;
    estado.comentario = comentario ?? estado.comentario;
  }
  // Una celda que espera sus puntos no se resuelve aceptando, y con ellos no hace falta aceptar.
  const esperaban = ficha.celdas.filter(({ clave }) => clave);
  if (esperaban.some(({ nombre }) => estado.celdas[nombre] === null)) {
    estado.revisada &&= estado.nota !== null || estado.exenta;
  } else if (esperaban.length === ficha.claves.length && esperaban.length) estado.revisada = true;
  return estado;
}

function describir(ficha) {
  const textos = {
    aceptar: "aceptar tal cual",
    sin_nota: "dejar sin nota",
    eximir: "eximir",
    calculada: "volver a la nota calculada",
    reabrir: "volver a revisión",
  };
  const partes = borradoresDe(ficha).flatMap(({ accion, valor, prorroga, comentario, anula, celdas = {} }) => [
    ...Object.entries(celdas).map(([nombre, marca]) => `${nombre} ${puntosDe(marca)}`),
    anula && "descartar lo ya descargado",
    valor == null ? textos[accion] : `${accion} ${accion === "puntos" && valor > 0 ? "+" : ""}${valor}`,
    prorroga === "" ? "quitar la prórroga" : prorroga && `prórroga hasta el ${prorroga}`,
    comentario ? `«${comentario}»` : comentario === "" && ficha.vigente.comentario && "quitar el comentario",
  ]);
  return partes.filter(Boolean).join(", ") || "no cambiar nada";
}

// El botón pulsado cambia de lista: el foco sigue por el que ocupa su sitio.
async function resolverDesde(boton, cambio, anuncio) {
  const [lista, seccion] = [boton.closest("ul"), boton.closest("section").id];
  const puesto = [...lista.children].indexOf(boton.closest("li"));
  seAcabaDeIr = true;
  if (!(await guardar(cambio))) return;
  const siguiente = lista.id && $(`#${lista.id}`).children[puesto];
  ((siguiente && $("button", siguiente)) || $(`#${seccion} h2`)).focus({ preventScroll: true });
  $("#anuncio").textContent = anuncio;
}

al("click", "[data-aceptar]", (boton) => {
  const ficha = fichas[boton.dataset.aceptar];
  const decisiones = [decisionSobre(ficha, { accion: "aceptar" })];
  resolverDesde(boton, { decisiones }, `Aceptada la entrega de ${ficha.nombre}.`);
});
al("click", "[data-visto]", (boton) => {
  const { par, miradas } = boton.closest("li").dataset;
  resolverDesde(boton, { parecidos: { [par]: Number(miradas) + 1 } }, "Anotado.");
});
