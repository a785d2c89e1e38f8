// El editor de un criterio. Antes de guardarlo dice cuántos lo llevan y a quién le cambia la nota.
const editor = $("#editor");
const campos = $("form", editor).elements;
let editado = {};

const escrito = () => ({ id: editado.id, puntos: campos.puntos.value, comentario: campos.comentario.value });

function aQuienAlcanza(final = "") {
  const cuantas = datos.respuestas.filter(({ marca }) => marca.criterios.includes(editado.id)).length;
  return elemento("p", { textContent: `${cuantas === 1 ? "Lo lleva 1 respuesta" : `Lo llevan ${cuantas} respuestas`}. ${final}` });
}

const ensayar = ensayoEn($("#ensayo"), async () => {
  if (!editado.id || $(":invalid", editor)) return null;
  const { efectos } = await pedir(direccion("criterio"), { ...escrito(), borrar: editado.borrar, ensayo: true });
  const final = editado.borrar ? "La que no tenga otro volverá a estar sin puntuar." : "";
  const sinNombres = efectos.map((efecto) => ({ ...efecto, nombre: "Una nota", revisar: [] }));
  return [aQuienAlcanza(final), listaDeEfectos($("#anonimo").checked ? sinNombres : efectos)];
});

function editarCriterio(criterio) {
  editado = { ...criterio };
  $("#editor-titulo").textContent = criterio.id ? "Editar el criterio" : "Nuevo criterio";
  campos.puntos.value = criterio.puntos ?? "";
  campos.comentario.value = criterio.comentario ?? "";
  Object.assign($("#borrar"), { hidden: !criterio.id, textContent: "Borrar el criterio" });
  $("#ensayo").replaceChildren(...(criterio.id ? [aQuienAlcanza()] : []));
  const deOtras = datos.deOtras.map(({ puntos, comentario }) => new Option(`${puntos} ${comentario}`));
  campos.otro.replaceChildren(new Option("No"), ...deOtras);
  $("#copiar").hidden = Boolean(criterio.id) || !deOtras.length;
  editor.showModal();
  campos.puntos.focus();
}

function guardarCriterio(cambio) {
  if (editor.inert) return;
  editor.inert = true;
  guardados = guardados.then(async () => {
    try {
      recibir(await pedir(direccion("criterio"), cambio));
      editor.close();
    } catch (error) {
      $("#ensayo").replaceChildren(elemento("p", { textContent: error.message, className: "alerta" }));
    }
    editor.inert = false;
    (editor.open ? campos.puntos : $("#quien")).focus({ preventScroll: true });
  });
}

campos.otro.addEventListener("change", () => {
  const { puntos = "", comentario = "" } = datos.deOtras[campos.otro.selectedIndex - 1] ?? {};
  campos.puntos.value = puntos;
  campos.comentario.value = comentario;
});
editor.addEventListener("input", ensayar);
editor.addEventListener("submit", (evento) => {
  evento.preventDefault();
  guardarCriterio(escrito());
});
campos.comentario.addEventListener("keydown", (evento) => {
  if (evento.key !== "Enter" || evento.shiftKey) return;
  evento.preventDefault();
  campos.comentario.form.requestSubmit();
});
al("click", "#nuevo", () => editarCriterio({}));
al("click", "#cancelar", () => editor.close());
// La primera vez enseña lo que pasaría.
al("click", "#borrar", (boton) => {
  if (editado.borrar) return guardarCriterio({ id: editado.id, borrar: true });
  seAcabaDeIr = editado.borrar = true;
  boton.textContent = "Sí, borrarlo";
  ensayar();
});
