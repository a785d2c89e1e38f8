// En la aplicación, cada decisión se ensaya mientras se escribe y se aplica al guardarla.
let guardando = false;
let ultimaRenovacion = 0;

function avisar(...partes) {
  // Con la ficha abierta, el resto de la página no se puede pulsar.
  const [destino, otro] = dialogo.open ? [$("#ficha-estado"), $("#bandeja")] : [$("#bandeja"), $("#ficha-estado")];
  destino.replaceChildren(...partes);
  otro.replaceChildren();
  $("#bandeja").hidden = dialogo.open || !partes.length;
}

// Trae el informe de ahora, y conserva los filtros, lo desplegado y lo escrito en la ficha.
async function renovar() {
  const mia = ++ultimaRenovacion;
  const nueva = new DOMParser().parseFromString(await pedir(location.pathname, null, avisar), "text/html");
  if (mia !== ultimaRenovacion) return;
  const desplegados = $$("main details[id][open]").map(({ id }) => `#${id}`);
  desplegados.push(...$$("section:has(.todos:checked)").map(({ id }) => `#${id} .todos`));
  for (const parte of ["header", "main", "#datos"]) $(parte).replaceWith($(parte, nueva));
  for (const cual of desplegados) Object.assign($(cual) ?? {}, { open: true, checked: true });
  leerLaClase();
  ordenar();
  ponerFiltros(vista.filtros);
  if (dialogo.open && numeroDe.has(actual.estudiante)) renovarLaFicha();
}

// Un campo sin tocar toma el valor de ahora: con el antiguo, guardar desharía lo de otra persona.
function renovarLaFicha() {
  if (tocados.has("nota") || tocados.has("puntos")) tocados.add("accion");
  const escritos = [...tocados].map((cual) => [cual, cual === "grupo" ? campos.grupo.checked : campos[cual].value]);
  presentar(numeroDe.get(actual.estudiante));
  rellenar();
  for (const [cual, valor] of escritos.filter(([cual]) => campos[cual])) {
    campos[cual][cual === "grupo" ? "checked" : "value"] = valor;
    campos.accion.value ||= "pendiente";
    tocados.add(cual);
    sinGuardar = true;
  }
  validar();
}

// Hace un cambio y renueva la página. Devuelve lo que respondió el servidor, o nada si falló.
async function cambiar(direccion, cuerpo) {
  if (guardando) return null;
  guardando = formulario.inert = true;
  avisar("Guardando…");
  let respuesta = null;
  try {
    respuesta = await pedir(direccion, cuerpo, avisar);
    await renovar();
  } catch (error) {
    if (error.desfasada) await renovar().catch(() => {});
    avisar(elemento("span", { textContent: error.message, className: "alerta", role: "alert" }));
  }
  guardando = formulario.inert = false;
  return respuesta;
}

let contarLoGuardado = () => {};

async function guardar(cambio) {
  const hecho = await cambiar("decidir", cambio);
  if (!hecho) return false;
  const deshacer = elemento("button", { type: "button", textContent: "Deshacer" });
  deshacer.addEventListener("click", async () => {
    if (!(await cambiar("deshacer", { cual: hecho.entrada }))) return;
    if (dialogo.open) rellenar();
    avisar("Deshecho.");
    (dialogo.open ? $("#ficha-nombre") : $("#revisar h2")).focus({ preventScroll: true });
  });
  contarLoGuardado = () => avisar(elemento("b", { textContent: "Guardado." }), listaDeEfectos(hecho.efectos), deshacer);
  contarLoGuardado();
  return true;
}

// Aquí no hay borradores: descartar solo vacía el formulario.
function descartar() {}

dialogo.addEventListener("guardado", () => contarLoGuardado());
formulario.addEventListener(
  "input",
  ensayoEn($("#ensayo"), async () => {
    if (guardando || !sinGuardar || $(":invalid", formulario)) return null;
    const cuerpo = { decisiones: decisionesDelFormulario() };
    const { efectos } = await pedir("ensayar", cuerpo).catch(async (error) => {
      if (!error.desfasada) throw error;
      if (guardando || !sinGuardar) return {}; // el cambio es el que se acaba de guardar aquí
      await renovar();
      throw new Error("Otra persona, otra pestaña o una orden acaba de cambiar esta ficha. Arriba está cómo ha quedado.");
    });
    return efectos && sinGuardar && [elemento("b", { textContent: "Al guardar:" }), listaDeEfectos(efectos)];
  }),
);
