// Lo que comparten las pantallas de la aplicación: pedir algo al servidor y subir archivos.
const LIMITES = {{ LIMITES | tojson }};
const CERRADA = "La aplicación no responde. Si la has cerrado, ábrela otra vez y usa su dirección nueva.";

// Con `cuerpo`, lo envía. Si la tarea se está abriendo, avisa con `mientras` y lo repite.
async function pedir(direccion, cuerpo, mientras = () => {}) {
  const headers = { Accept: "application/json", "Content-Type": "application/json" };
  const opciones = cuerpo ? { method: "POST", body: JSON.stringify(cuerpo) } : {};
  const respuesta = await fetch(direccion, { headers, ...opciones }).catch(() => null);
  if (!respuesta || respuesta.status === 403) throw new Error(CERRADA);
  const esJSON = respuesta.headers.get("Content-Type") === "application/json";
  const recibido = await (esJSON ? respuesta.json() : respuesta.text());
  if (respuesta.status === 503) {
    mientras(recibido.error);
    return pedir(direccion, cuerpo, mientras);
  }
  if (!respuesta.ok) throw Object.assign(new Error(recibido.error), { desfasada: respuesta.status === 409 });
  return recibido;
}

// A quién alcanza un cambio, con la nota que tiene y la que le queda.
function listaDeEfectos(efectos) {
  const lista = elemento("ul", { className: "efectos" });
  for (const { nombre, antes, ahora, revisar } of efectos.slice(0, 12)) {
    const linea = elemento("li");
    linea.append(`${nombre}: ${antes === ahora ? "sigue igual, " : `${antes} → `}`, elemento("b", { textContent: ahora }));
    if (efectos.length < 6) linea.append(...revisar.map((textContent) => elemento("p", { textContent, className: "tenue" })));
    lista.append(linea);
  }
  if (efectos.length > 12) lista.append(elemento("li", { textContent: `Y ${efectos.length - 12} más.` }));
  return lista;
}

// Llama a `ensayar` cuando se deja de escribir, y muestra solo lo que responde a lo último.
function ensayoEn(destino, ensayar) {
  let turno = 0;
  return async () => {
    const mio = ++turno;
    destino.replaceChildren();
    await new Promise((seguir) => setTimeout(seguir, 150));
    if (mio !== turno) return;
    const partes = await ensayar().catch((error) => [elemento("p", { textContent: error.message, className: "alerta" })]);
    if (mio === turno && partes) destino.replaceChildren(...partes);
  };
}

function subir(formulario) {
  const archivos = [...$("[type=file]", formulario).files];
  const bytes = archivos.reduce((suma, archivo) => suma + archivo.size, 0);
  const demasiado = bytes >= LIMITES.bytes - 2 ** 20 || archivos.length > LIMITES.archivos;
  $("[role=status]", formulario).textContent = demasiado ? LIMITES.aviso : archivos.length ? "Leyendo los archivos…" : "";
  $("[name=fecha]", formulario).value = Math.min(...archivos.map((archivo) => archivo.lastModified));
  if (archivos.length && !demasiado) formulario.submit();
}

al("change", ".soltar", subir);
// Un archivo soltado fuera de su sitio se abriría en lugar de la página.
addEventListener("dragover", (evento) => evento.dataTransfer.types.includes("Files") && evento.preventDefault());
addEventListener("drop", (evento) => {
  if (!evento.dataTransfer.files.length) return;
  evento.preventDefault();
  const formulario = evento.target.closest(".soltar") ?? $(".soltar:has([name=archivos])");
  if (!formulario) return;
  if ([...evento.dataTransfer.items].some((cosa) => cosa.webkitGetAsEntry()?.isDirectory)) {
    $("[role=status]", formulario).textContent = "Eso es una carpeta: comprímela en un zip, y suelta el zip.";
    return;
  }
  $("[type=file]", formulario).files = evento.dataTransfer.files;
  subir(formulario);
});

// Un doble clic enviaría dos veces el formulario.
let enviando = false;
al("submit", "form[method=post]", (_, evento) => {
  if (enviando) evento.preventDefault();
  enviando = seAcabaDeIr = true;
});
addEventListener("pageshow", () => (enviando = false));

for (const grupo of $$("[data-alguna]")) {
  const exigir = () => $("[type=checkbox]", grupo).setCustomValidity($(":checked", grupo) ? "" : "Marca al menos una unidad.");
  grupo.addEventListener("change", exigir);
  addEventListener("pageshow", exigir);
}
// La zona del navegador se propone al escribir un plazo, a la vista y antes de guardar.
// La fecha se repite con letras, porque un navegador en inglés pide el mes antes que el día.
al("input", "[name='plazo.limite']", ({ form, value }) => {
  $("#en-letras").textContent = value && `Vence el ${new Date(value).toLocaleString("es", { dateStyle: "full", timeStyle: "short" })}.`;
  form.elements["plazo.zona"].value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
});
